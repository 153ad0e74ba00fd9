// The strategy game of bench/strategy, cut down to its armies and towns, and written with every way to find entities.
#pragma once

#include "support/testing.hpp"

#include <cstdint>

#include <sloop/hierarchy.hpp>
#include <sloop/indexed.hpp>
#include <sloop/link.hpp>
#include <sloop/observer.hpp>
#include <sloop/one_of.hpp>
#include <sloop/singleton.hpp>
#include <sloop/sloop.hpp>

namespace strategy {

using sloop::Entity;

struct Vec2 {
    int x, y;
};

enum class Side : std::uint8_t { west, east };

enum class Kind {
    position,
    health,
    target,
    marching,
    fighting,
    fleeing,
    side,
    net_id,
    town,
    home,
    in_squad,
    tick,
    next_id
};

/// What a combat module exports to any game that has these kinds.
template <class K>
using Combat = sloop::Layout<sloop::Column<K::health, int>, sloop::Link<K::target>,
                             sloop::OneOf<K::marching, K::fighting, K::fleeing>>;

struct Layout : sloop::Layout<sloop::Column<Kind::position, Vec2>, Combat<Kind>, sloop::Indexed<Kind::side, Side>,
                              sloop::Indexed<Kind::net_id, std::uint32_t>, sloop::Tag<Kind::town>,
                              sloop::Link<Kind::home>, sloop::Parent<Kind::in_squad>, sloop::Singleton<Kind::tick, int>,
                              sloop::Singleton<Kind::next_id, std::uint32_t>> {};

/// Counts the soldiers in battle, for the screen. It lies outside what a rollback restores, so it counts again then.
struct Roll {
    std::size_t in_battle;
    int replaced;

    void on_add(sloop::KindOf<Kind::fighting>, auto&, Entity) { ++in_battle; }
    void on_remove(sloop::KindOf<Kind::fighting>, auto&, Entity) { --in_battle; }
    void on_replace(auto& world) {
        in_battle = world.template count<Kind::fighting>();
        ++replaced;
    }
};

using World = sloop::World<Layout, 512, sloop::Observer<Roll>>;

// rules.cpp
void found_towns(World& world);
void play_tick(World& world);

}  // namespace strategy
