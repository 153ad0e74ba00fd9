// Handles to other entities that never dangle: a hunter's prey, an item's owner.
#pragma once

#include "detail/base/enter.hpp"

#include "detail/extra/pass/via.hpp"
#include "detail/extra/storage/members.hpp"
#include "detail/extra/storage/targets.hpp"

namespace sloop {
namespace detail {

template <class World, auto kind>
constexpr bool check_link() noexcept {
    using State = StateOf<World>;
    constexpr bool registered = State::Schema::template check_registered<kind>();
    constexpr bool is_link = IsGraph<typename State::template Storage<EntryOf<State, kind>>>;
    constexpr bool sound = is_link || !registered;
    static_assert(holds_for<TheKind<kind>, sound>, "sloop: this kind is not a Link");
    return is_link;
}

}  // namespace detail

/// The component is the handle of any live entity, its target, and is read-only: `add` links or relinks. Destroying
/// the target removes the kind from all that point at it.
template <auto kind>
struct Link : detail::Entry<kind> {
    using Checked = Link;
    static constexpr const char* storage_name = "Link";
    /// A clone in another world leaves the link out.
    static constexpr bool local = true;

    template <class Shape>
    using Storage = detail::Targets<kind, typename Shape::Entity, Shape::capacity>;
};

/// The entities that point at `target`, hidden or not, by ascending index. A loop over them may change anything: it
/// skips those that have left by their turn, and those linked since it began.
template <auto kind, detail::IsWorld World>
[[nodiscard]] auto sources(World& world, typename World::Entity target) noexcept {
    if constexpr (detail::check_link<World, kind>()) return detail::SortedMembers<true, World, kind>(world, target);
    else return detail::SortedMembers<false, World, kind>(world, {});
}

/// A term that requires a Link or a Parent, and tests `terms` on the entity at its end, which may be hidden or newly
/// spawned. The components that those terms pass must be read-only.
template <detail::Enum Kind, class... Terms>
constexpr detail::Via<Kind, Terms...> via(Kind link, Terms... terms) noexcept {
    return {link, {{terms}...}};
}

}  // namespace sloop

#include "detail/base/leave.hpp"
