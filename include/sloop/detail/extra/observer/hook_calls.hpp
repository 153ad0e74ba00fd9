// Finds out which hooks a user's observer has, and calls them.
#pragma once

#include "../../hooks/observers.hpp"

namespace sloop {
template <auto kind>
struct KindOf;
}  // namespace sloop

namespace sloop::detail {

/// Converts to whichever struct derived from the world an observer's hook takes.
template <class World>
struct AsDerived {
    World& world;

    template <class Derived>
    requires std::is_base_of_v<World, Derived>
    operator Derived&() const noexcept { return static_cast<Derived&>(world); }  // NOLINT(*-explicit-*)
};

/// `hook(observer, world)` makes one call on the observer, and is callable only where that compiles.
template <class Hook, class T, class World>
constexpr bool has_hook() noexcept {
    if constexpr (std::is_invocable_v<Hook, T&, World&>) return true;
    else return std::is_invocable_v<Hook, T&, AsDerived<World>>;
}

template <class Hook, class T, class World>
void call_hook([[maybe_unused]] Hook hook, [[maybe_unused]] T& observer, [[maybe_unused]] World& world) {
    if constexpr (std::is_invocable_v<Hook, T&, World&>) hook(observer, world);
    else if constexpr (has_hook<Hook, T, World>()) hook(observer, AsDerived<World>{world});
}

template <class Entity>
struct OnSpawn {
    Entity entity;
    auto operator()(auto& observer, auto&& world) const -> decltype(void(observer.on_spawn(world, entity))) {
        observer.on_spawn(world, entity);
    }
};

template <class Entity>
struct OnDestroy {
    Entity entity;
    auto operator()(auto& observer, auto&& world) const -> decltype(void(observer.on_destroy(world, entity))) {
        observer.on_destroy(world, entity);
    }
};

template <auto kind, class Entity>
struct OnAdd {
    Entity entity;
    auto operator()(auto& observer, auto&& world) const
        -> decltype(void(observer.on_add(KindOf<kind>{}, world, entity))) {
        observer.on_add(KindOf<kind>{}, world, entity);
    }
};

template <auto kind, class Entity>
struct OnRemove {
    Entity entity;
    auto operator()(auto& observer, auto&& world) const
        -> decltype(void(observer.on_remove(KindOf<kind>{}, world, entity))) {
        observer.on_remove(KindOf<kind>{}, world, entity);
    }
};

struct OnReplace {
    auto operator()(auto& observer, auto&& world) const -> decltype(void(observer.on_replace(world))) {
        observer.on_replace(world);
    }
};

struct HookNames {
    int on_spawn, on_destroy, on_add, on_remove, on_replace;
};

/// Rejects a hook that has the right name and the wrong parameters, which would otherwise never be called.
template <class T, class World, class... Entries>
constexpr void check_hooks(List<Entries...>) noexcept {
    using Entity = typename World::Entity;
    static_assert(!SLOOP_HAS_NAME(T, HookNames, on_spawn) || has_hook<OnSpawn<Entity>, T, World>(),
                  "sloop: on_spawn takes the world and the entity");
    static_assert(!SLOOP_HAS_NAME(T, HookNames, on_destroy) || has_hook<OnDestroy<Entity>, T, World>(),
                  "sloop: on_destroy takes the world and the entity");
    static_assert(!SLOOP_HAS_NAME(T, HookNames, on_replace) || has_hook<OnReplace, T, World>(),
                  "sloop: on_replace takes the world");
    static_assert(!SLOOP_HAS_NAME(T, HookNames, on_add) || (has_hook<OnAdd<Entries::kind, Entity>, T, World>() || ...),
                  "sloop: on_add takes the KindOf a reported kind, the world and the entity");
    static_assert(
        !SLOOP_HAS_NAME(T, HookNames, on_remove) || (has_hook<OnRemove<Entries::kind, Entity>, T, World>() || ...),
        "sloop: on_remove takes the KindOf a reported kind, the world and the entity");
}

}  // namespace sloop::detail
