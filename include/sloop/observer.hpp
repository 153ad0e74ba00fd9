// Callbacks that run as soon as an entity is spawned or destroyed, or a component is added or removed.
#pragma once

#include "detail/base/enter.hpp"

#include "detail/base/zero.hpp"
#include "detail/extra/observer/hook_calls.hpp"

namespace sloop {

/// Tells an observer's `on_add` and `on_remove` overloads apart. It converts to the kind.
template <auto kind>
struct KindOf : std::integral_constant<decltype(kind), kind> {};

/// An option that stores a T in the world, as `world.observer<T>()`, and calls whichever it has of
/// `on_spawn(world, e)`, `on_destroy(world, e)`, `on_add(KindOf<k>, world, e)`, `on_remove(KindOf<k>, world, e)` and
/// `on_replace(world)`, which follows a copy, a restore or a load.
template <class T>
struct Observer : detail::Option {
    using ObserverType = T;
    static constexpr bool zero_initialised = detail::starts_as_zero<T>();

    template <auto kind, class World>
    static constexpr bool observes = detail::has_hook<detail::OnAdd<kind, typename World::Entity>, T, World>() ||
                                     detail::has_hook<detail::OnRemove<kind, typename World::Entity>, T, World>();

    template <class World>
    static void spawned(T& observer, World& world, typename World::Entity entity) {
        using State = detail::StateOf<World>;
        detail::check_hooks<T, World>(typename State::template EntriesIn<detail::observable<typename State::Schema>>{});
        detail::call_hook(detail::OnSpawn<typename World::Entity>{entity}, observer, world);
    }

    template <class World>
    static void destroying(T& observer, World& world, typename World::Entity entity) {
        detail::call_hook(detail::OnDestroy<typename World::Entity>{entity}, observer, world);
    }

    template <class World>
    static void replaced(T& observer, World& world) {
        detail::call_hook(detail::OnReplace{}, observer, world);
    }

    template <auto kind, class World>
    static void added(T& observer, World& world, typename World::Entity entity) {
        detail::call_hook(detail::OnAdd<kind, typename World::Entity>{entity}, observer, world);
    }

    template <auto kind, class World>
    static void removing(T& observer, World& world, typename World::Entity entity) {
        detail::call_hook(detail::OnRemove<kind, typename World::Entity>{entity}, observer, world);
    }
};

}  // namespace sloop

#include "detail/base/leave.hpp"
