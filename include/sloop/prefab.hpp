// Copying an entity with all its descendants, such as a ship with its turrets.
#pragma once

#include "detail/base/enter.hpp"

#include "clone.hpp"
#include "detail/extra/rebuild/clone_tree.hpp"
#include "hierarchy.hpp"

namespace sloop {

/// Spawns a copy of `root` and its descendants from `source`, which may be the world itself. Handles that point into
/// the tree are remapped to the copy. If `source` is another world, all other handles become null. Returns null, and
/// changes nothing, if `root` is stale, if the copy does not fit, or if a component cannot be copied.
template <auto kind, detail::IsWritableWorld World, detail::IsWorld Source>
typename World::Entity clone_tree(World& world, const Source& source, typename Source::Entity root) {
    constexpr bool alike = std::is_same_v<typename World::Mask, typename Source::Mask> &&
                           std::is_same_v<typename World::Entity, typename Source::Entity>;
    static_assert(alike, "sloop: the two worlds must have the same Layout and handle type");
    if constexpr (alike && detail::check_parent<World, kind>()) {
        using State = detail::StateOf<World>;
        auto& state = detail::state_of(world);
        if (!detail::may_spawn<detail::OnRefusal::give_up>(state) || !source.contains(root)) return {};
        typename World::Entity copy;
        if (detail::TreeCloner<detail::EntryOf<State, kind>, State, detail::StateOf<Source>> cloner(
                state, detail::state_of(source), root.index());
            cloner.fits())
            copy = cloner.build();
        if (copy) detail::report_built(detail::base_of(world));
        return copy;
    } else {
        return {};
    }
}

}  // namespace sloop

#include "detail/base/leave.hpp"
