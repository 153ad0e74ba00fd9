// Copying one entity, within a world or from a world of prefabs.
#pragma once

#include "detail/base/enter.hpp"

#include "detail/extra/rebuild/clone_entity.hpp"

namespace sloop {

/// Spawns a copy of an entity of `source`, all or nothing. A parent link is kept only within one world. Panics if the
/// handle is stale, if there is no room, or if a component cannot be copied.
template <detail::IsWritableWorld World, detail::IsWorld Source>
typename World::Entity clone(World& world, const Source& source, typename Source::Entity original) {
    return detail::clone<detail::OnRefusal::panic>(world, source, original);
}

template <detail::IsWritableWorld World>
typename World::Entity clone(World& world, typename World::Entity original) {
    return detail::clone<detail::OnRefusal::panic>(world, world, original);
}

/// Returns null, and changes nothing, where `clone` would panic.
template <detail::IsWritableWorld World, detail::IsWorld Source>
typename World::Entity try_clone(World& world, const Source& source, typename Source::Entity original) {
    return detail::clone<detail::OnRefusal::give_up>(world, source, original);
}

template <detail::IsWritableWorld World>
typename World::Entity try_clone(World& world, typename World::Entity original) {
    return detail::clone<detail::OnRefusal::give_up>(world, world, original);
}

}  // namespace sloop

#include "detail/base/leave.hpp"
