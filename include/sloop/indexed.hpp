// Finding entities by a value: a network id, a team, a tile.
#pragma once

#include "detail/base/enter.hpp"

#include "detail/extra/storage/members.hpp"
#include "detail/extra/storage/value_index.hpp"

namespace sloop {
namespace detail {

/// A function, because after a failed static_assert in a class, Clang drops its members and reports more errors.
template <auto kind, class T>
constexpr bool check_key() noexcept {
    static_assert(holds_for<TheKind<kind>, is_key<T>()>,
                  "sloop: an Indexed value is an integer, an enum, a handle or an aggregate of those");
    return true;
}

template <class World, auto kind>
concept IsIndexed = StateOf<World>::template Storage<EntryOf<StateOf<World>, kind>>::is_index;

template <class World, auto kind>
constexpr bool check_indexed() noexcept {
    constexpr bool registered = StateOf<World>::Schema::template check_registered<kind>();
    constexpr bool sound = IsIndexed<World, kind> || !registered;
    static_assert(holds_for<TheKind<kind>, sound>, "sloop: this kind is not Indexed");
    return IsIndexed<World, kind>;
}

}  // namespace detail

/// A column that `find` and `find_all` can search. The component is read-only: change it with `add`.
template <auto kind, class T>
struct Indexed : detail::Entry<kind> {
    static_assert(detail::check_key<kind, std::remove_cv_t<T>>());

    using Checked = Indexed;
    static constexpr const char* storage_name = "Indexed";

    template <class Shape>
    using Storage = detail::ValueIndex<kind, std::remove_cv_t<T>, Shape::capacity>;
};

/// The entities that have this value, hidden or not, by ascending index. A loop over them may change anything: it
/// skips those that have lost the value by their turn, and those that were given it since it began.
template <auto kind, detail::IsWorld World>
[[nodiscard]] auto find_all(World& world, detail::ValueOf<detail::StateOf<World>, kind> value) noexcept {
    return detail::SortedMembers<detail::check_indexed<World, kind>(), World, kind>(world, value);
}

/// The first of `find_all`, or null.
template <auto kind, detail::IsWorld World>
[[nodiscard]] SLOOP_INLINE typename World::Entity find(
    const World& world, const detail::ValueOf<detail::StateOf<World>, kind>& value) noexcept {
    return sloop::find_all<kind>(world, value).first();
}

}  // namespace sloop

#include "detail/base/leave.hpp"
