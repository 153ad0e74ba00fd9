// The game's components and layout. All state that affects play is in the world, so a copy of it is a moment to
// rewind to, and a snapshot is a saved game. Times are in ticks, and speeds are per tick.
#pragma once

#include <sloop/changed.hpp>
#include <sloop/hierarchy.hpp>
#include <sloop/singleton.hpp>
#include <sloop/sloop.hpp>

#include "vec.hpp"

namespace broadside {

using sloop::Entity;

inline constexpr unsigned ticks_per_second = 60;
inline constexpr std::size_t most_ships = 32, most_shots = 160;

struct Colour {
    std::uint8_t r = 255, g = 255, b = 255, a = 255;
};

struct Pose {
    Vec2 at;
    Vec2 heading{1, 0};
};

struct Ship {
    float length = 70, speed = 2, turn = 0.02F;
    std::uint8_t masts = 2;
    Colour sails;
    unsigned bounty = 100;
};

/// The cannons along both sides.
struct Guns {
    std::uint8_t per_side = 3;
    float damage = 5;
    unsigned reload = 120, port_wait = 0, starboard_wait = 0;
};

/// What a captain wants this tick, be it the player or not.
struct Helm {
    float rudder = 0, sail = 0;
    bool fire_port = false, fire_starboard = false;
};

struct Hull {
    float strength = 50, damage = 0;
};

/// A swivel gun that aims by itself. It is `part_of` a ship, and `mount` is its place on the deck.
struct Turret {
    Vec2 mount, aim{1, 0};
    float range = 260, damage = 2;
    unsigned reload = 70, wait = 0;
};

struct Shot {
    float damage = 0;
    bool players = false;  ///< fired by a player's ship
};

struct Loot {
    unsigned gold = 0;
    float repair = 0;
};

enum class Look : std::uint8_t { wake, splash, smoke, fire, splinter, glint };

/// A particle. It is in the world so that it runs backwards with the rest.
struct Puff {
    Look look = Look::smoke;
    float size = 0;
};

/// The entity is destroyed when `age` reaches `span`.
struct Life {
    unsigned span = 60, age = 0;
};

/// Clones `prefab` at its own pose after `wait` ticks, and again `every` so many unless that is 0.
struct Launch {
    Entity prefab;
    unsigned wait = 0, every = 0;
};

struct Voyage {
    float sea_radius = 1100;
    unsigned foes = 4;  ///< how many may be afloat at once; one more for every third that sinks
    std::uint32_t seed = 1;
    unsigned tick = 0, score = 0, sunk = 0;
    Vec2 focus;  ///< where the camera looks
};

// clang-format off
enum class Kind {
    pose, velocity, life, ship, guns, helm, hull, struck, player, sinking, part_of, turret, shot, loot, puff, island,
    launch, prefab, voyage
};

/// Every pool has its own limit, so that smoke can never take the room of a ship.
using Layout = sloop::Layout<
    sloop::Column<Kind::pose, Pose>,
    sloop::Column<Kind::velocity, Vec2>,
    sloop::Column<Kind::life, Life>,
    sloop::Pool<Kind::ship, Ship, most_ships>,
    sloop::Pool<Kind::guns, Guns, 32>,
    sloop::Pool<Kind::helm, Helm, 32>,
    sloop::Pool<Kind::hull, Hull, 32>,
    sloop::Changed<Kind::struck, Kind::hull>,
    sloop::Tag<Kind::player>,
    sloop::Tag<Kind::sinking>,
    sloop::Parent<Kind::part_of>,
    sloop::Pool<Kind::turret, Turret, 64>,
    sloop::Pool<Kind::shot, Shot, most_shots>,
    sloop::Pool<Kind::loot, Loot, 64>,
    sloop::Pool<Kind::puff, Puff, 640>,
    sloop::Pool<Kind::island, float, 32>,  // its radius
    sloop::Pool<Kind::launch, Launch, 32>,
    sloop::Hidden<Kind::prefab>,
    sloop::Singleton<Kind::voyage, Voyage>>;
// clang-format on

struct World : sloop::World<Layout, 1024> {};

/// Null once it is sinking.
inline Entity players_ship(const World& world) {
    using enum Kind;
    return world.query({player, ship, hull, pose, velocity}, {sinking}).first();
}

/// In a game for two, the player's ship of lower index is in seat 0, and the other in seat 1. They are never destroyed,
/// so they keep their seats. Null if there is no such ship.
inline Entity ship_in_seat(const World& world, std::size_t seat) {
    using enum Kind;
    for (const Entity entity : world.query({player, ship, hull, pose}))
        if (seat-- == 0) return entity;
    return {};
}

}  // namespace broadside
