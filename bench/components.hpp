// The components that the workloads share. Each is a type of its own, since EnTT tells components apart by type.
#pragma once

#include <sloop/allocate.hpp>
#include <sloop/sloop.hpp>

#include "harness.hpp"

#if BENCH_ENTT
#include "ecs/entt_forms.hpp"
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

/// A callback that adds each entity's digest to `sum`.
inline auto digest_into(std::uint64_t& sum) {
    return [&sum](const Transform& t, const Position& p, const Rotation& r, const Velocity& v) {
        sum += digest(p.x, p.y, p.z, r.x, r.y, r.z, v.x, v.y, v.z);
        for (const float cell : t.cells) sum += digest(cell);
    };
}

}  // namespace suite

/// A world on the heap. `slots` is the capacity of a dynamic one, and a fixed one ignores it.
template <class Layout, std::size_t capacity>
auto make_world([[maybe_unused]] std::size_t slots) {
    if constexpr (capacity == sloop::dynamic) return sloop::allocate_world<Layout>(slots);
    else return std::make_unique<sloop::World<Layout, capacity>>();
}

template <class Layout, std::size_t capacity>
using Owned = decltype(make_world<Layout, capacity>(0));

}  // namespace bench
