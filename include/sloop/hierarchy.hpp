// Parents and children: a ship and its turrets, a bag and its contents.
#pragma once

#include "detail/base/enter.hpp"

#include "detail/extra/storage/tree_walks.hpp"

namespace sloop {

/// The component is the parent's handle, and is read-only: `add` links or relinks, and `remove` detaches.
/// Destroying a parent destroys its subtree, children first.
template <auto kind>
struct Parent : detail::Entry<kind> {
    using Checked = Parent;
    static constexpr const char* storage_name = "Parent";
    /// A clone in another world leaves the link out.
    static constexpr bool local = true;

    template <class Shape>
    using Storage = detail::Forest<kind, typename Shape::Entity, Shape::capacity>;
};

/// The children's handles, hidden or not, in the order attached. A loop over them may change anything: it skips the
/// children that have left by their turn, and those attached since it began.
template <auto kind, detail::IsWorld World>
[[nodiscard]] auto children(World& world, typename World::Entity parent) {
    if constexpr (detail::check_parent<World, kind>())
        return detail::Children<detail::BaseOf<World>, kind>(world, parent);
    else return detail::SortedMembers<false, World, kind>(world, {});
}

/// Links or relinks `child` as `add` does, to the parent of `sibling` and just before it. Panics where `add` would, or
/// if `sibling` has no parent. Putting a child before itself changes nothing.
template <auto kind, detail::IsWritableWorld World>
void insert_before(World& world, typename World::Entity child, typename World::Entity sibling) {
    if constexpr (detail::check_parent<World, kind>())
        detail::insert_before<kind>(detail::base_of(world), child, sibling);
}

/// Calls `f(entity)` on `root` and all below it, parents first, with no recursion. `f` may change anything: what it
/// destroys or detaches is skipped, and links that it makes are not followed.
template <auto kind, detail::IsWorld World, class F>
void descend(World& world, typename World::Entity root, F&& f) {
    constexpr bool fits = std::is_invocable_v<F&, typename World::Entity>;
    static_assert(fits, "sloop: descend's callback takes the entity");
    if constexpr (detail::check_parent<World, kind>() && fits) {
        if (!world.contains(root)) return;
        detail::ListedWalk<detail::BaseOf<World>, kind> walk(world, {root.index(), root.index()});
        walk.start_timing();
        while (walk.at != detail::none) {
            f(walk.state().handle(walk.at));
            walk.require_on_track();
            if (walk.at != detail::none) walk.forest().step_down(walk);
        }
    }
}

}  // namespace sloop

#include "detail/base/leave.hpp"
