// Code that hears at once when entities and components come and go.
#pragma once

#include "detail/base/enter.hpp"

#include "detail/base/zero.hpp"
#include "detail/hooks/observers.hpp"

namespace sloop {

/// Tells an observer's `on_add` and `on_remove` overloads apart. It converts to the kind.
template <auto kind>
struct KindOf : std::integral_constant<decltype(kind), kind> {};

namespace detail {

/// Becomes whichever struct derived from the world an observer asks for.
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

struct HookNames {
    int on_spawn, on_destroy, on_add, on_remove;
};

/// A hook that can never be called is a mistake that would otherwise pass in silence.
template <class T, class World, class... Entries>
constexpr void check_hooks(List<Entries...>) noexcept {
    using Entity = typename World::Entity;
    static_assert(
        requires { &NameProbe<T, HookNames>::on_spawn; } || has_hook<OnSpawn<Entity>, T, World>(),
        "sloop: on_spawn takes the world and the entity");
    static_assert(
        requires { &NameProbe<T, HookNames>::on_destroy; } || has_hook<OnDestroy<Entity>, T, World>(),
        "sloop: on_destroy takes the world and the entity");
    static_assert(
        requires { &NameProbe<T, HookNames>::on_add; } || (has_hook<OnAdd<Entries::kind, Entity>, T, World>() || ...),
        "sloop: on_add takes the KindOf a reported kind, the world and the entity");
    static_assert(
        requires { &NameProbe<T, HookNames>::on_remove; } ||
            (has_hook<OnRemove<Entries::kind, Entity>, T, World>() || ...),
        "sloop: on_remove takes the KindOf a reported kind, the world and the entity");
}

}  // namespace detail

/// An option that stores a T in the world, as `world.observer<T>()`, and calls whichever it has of
/// `on_spawn(world, e)`, `on_destroy(world, e)`, `on_add(KindOf<k>, world, e)` and `on_remove(KindOf<k>, world, e)`.
template <class T>
struct Observer : detail::Option {
    using ObserverType = T;
    static constexpr bool zero_initialised = detail::starts_as_zero<T>();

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
