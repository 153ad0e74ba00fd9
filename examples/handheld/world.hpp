// The game's world: 20 kinds in 128 slots.
//
// Two macros serve only to measure what an extra costs. WITHOUT_LINK keeps a rocket's target as a plain handle, and
// WITH_PARENT adds a kind.
#pragma once

#include <sloop/link.hpp>
#include <sloop/singleton.hpp>
#include <sloop/sloop.hpp>
#ifdef WITH_PARENT
#include <sloop/hierarchy.hpp>
#endif

#include "rules.hpp"

namespace handheld {

enum Kind {
    position,
    velocity,
    sprite,
    box,
    animation,
    health,
    damage,  // to enemies if it is a shot, and otherwise to the ship
    lifetime,
    points,
    gun,
    wave,
    boss,
    pickup,
    target,
    player,
    enemy,
    shot,
    seeker,    // a shot that looks for a target
    flashing,  // hit in this frame
    game,
#ifdef WITH_PARENT
    part_of,
#endif
};

using Entity = sloop::BasicEntity<8, 8>;

// clang-format off
struct Layout : sloop::Layout<
    sloop::Column<position, Vec2>,
    sloop::Column<velocity, Vec2>,
    sloop::Column<sprite, Sprite>,
    sloop::Column<box, Box>,
    sloop::Column<animation, Timer>,
    sloop::Column<health, std::uint8_t>,
    sloop::Column<damage, std::uint8_t>,
    sloop::Column<lifetime, std::uint8_t>,
    sloop::Column<points, std::uint8_t>,
    sloop::Pool<gun, Timer, 16>,
    sloop::Pool<wave, Wave, 48>,
    sloop::Pool<boss, Boss, 1>,
    sloop::Pool<pickup, Pickup, 24>,
#ifdef WITHOUT_LINK
    sloop::Pool<target, Entity, 8>,
#else
    sloop::Link<target>,
#endif
#ifdef WITH_PARENT
    sloop::Parent<part_of>,
#endif
    sloop::Tag<player>,
    sloop::Tag<enemy>,
    sloop::Tag<shot>,
    sloop::Tag<seeker>,
    sloop::Tag<flashing>,
    sloop::Singleton<game, Game>> {};
// clang-format on

/// Generations may wrap, since no handle is kept for more than a frame after its entity has gone.
using World = sloop::World<Layout, capacity, sloop::Handle<Entity>, sloop::WrapGenerations>;

extern World world;

}  // namespace handheld
