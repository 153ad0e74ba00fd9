// The components that the workloads share. Each is a type of its own, since EnTT tells components apart by type.
#pragma once

#include <sloop/allocate.hpp>
#include <sloop/sloop.hpp>

#include "harness.hpp"

#if BENCH_ENTT
#include <entt/entity/registry.hpp>

namespace bench {

/// A registry of these has no signals, as under ENTT_NO_MIXIN. Changes are then faster, but there can be no group.
enum class QuietEntity : std::uint32_t {};
using QuietRegistry = entt::basic_registry<QuietEntity>;

template <class T>
using QuietStorage = entt::basic_storage<T, QuietEntity>;

}  // namespace bench

template <class T, class Allocator>
struct entt::storage_type<T, bench::QuietEntity, Allocator> {
    using type = bench::QuietStorage<T>;
};
#endif

namespace bench {

struct Position {
    float x, y;
};

struct Velocity {
    float x, y;
};

/// The entity of ecs_bench_suite.
namespace suite {

struct Transform {
    float cells[16];
};

struct Position {
    float x, y, z;
};

struct Rotation {
    float x, y, z;
};

struct Velocity {
    float x, y, z;
};

inline constexpr std::size_t population = 10'000;
inline constexpr Transform identity{{1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1}};

enum Kind { transform, position, rotation, velocity };

using Layout = sloop::Layout<sloop::Column<transform, Transform>, sloop::Column<position, Position>,
                             sloop::Column<rotation, Rotation>, sloop::Column<velocity, Velocity>>;

}  // namespace suite

/// A world on the heap. Only a dynamic one heeds `slots`.
template <class Layout, std::size_t capacity>
auto make_world([[maybe_unused]] std::size_t slots) {
    if constexpr (capacity == sloop::dynamic) return sloop::allocate_world<Layout>(slots);
    else return std::make_unique<sloop::World<Layout, capacity>>();
}

template <class Layout, std::size_t capacity>
using Owned = decltype(make_world<Layout, capacity>(0));

#if BENCH_ENTT
/// EnTT is fastest with its room reserved, and used through storages that are looked up once.
template <class T, class Entity>
auto& reserved(entt::basic_registry<Entity>& registry, std::size_t count) {
    registry.template storage<Entity>().reserve(count);
    auto& storage = registry.template storage<T>();
    storage.reserve(count);
    return storage;
}

/// The entities that have all of T, as a view or as a group that owns them.
template <bool grouped, class... T>
auto select(entt::registry& registry) {
    if constexpr (grouped) return registry.group<T...>();
    else return registry.view<T...>();
}

template <bool grouped, class... T>
using Selected = decltype(select<grouped, T...>(std::declval<entt::registry&>()));
#endif

}  // namespace bench
