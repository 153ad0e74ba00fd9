// The rules: a world and the keys held give the next world. They know no clock, screen or file.
#pragma once

#include <sloop/grid.hpp>
#include <span>

#include "world.hpp"

namespace broadside {

/// A set of `Key`s.
using Keys = std::uint8_t;

enum Key : Keys {
    key_left = 1,
    key_right = 2,
    key_faster = 4,
    key_slower = 8,
    key_fire_port = 16,
    key_fire_starboard = 32,
    key_rewind = 64
};

inline constexpr float shot_speed = 7;
inline constexpr float gun_range = 340;

/// Finds ships by place. A rule builds one when it needs it, so there is nothing to rewind or save.
struct Chart : sloop::Grid<World, float, 2> {
    /// `ships` is a view of their poses.
    explicit Chart(const auto& ships) : Grid(128) {
        build(ships, [](const Pose& place) { return std::array{place.at.x, place.at.y}; });
    }
};

/// One tick.
void step(World& world, Keys keys);

/// Turns a level that has just been loaded into a game for two, with both ships afloat. False if they do not fit.
bool seat_two_players(World& world);

/// One tick of that game. The players are allies, and share the score.
void step_for_two(World& world, Keys first, Keys second);

// The systems of a tick, in sailing.cpp and combat.cpp.
void launch_ships(World& world);
void obey(World& world, std::span<const Keys> keys);
void hunt(World& world, std::size_t players);
void sail(World& world);
void collide(World& world);
void fire_broadsides(World& world);
void aim_turrets(World& world);
void land_shots(World& world);
void sink(World& world);
void plunder(World& world, std::size_t players);
void refloat(World& world);

/// The player's ship that is afloat and nearest to `at`, or null. Only the first `players` such ships count.
Entity nearest_player(const World& world, Vec2 at, std::size_t players);

/// From -1 to 1.
float random(World& world);

/// Spawns a particle, if there is room.
void emit_puff(World& world, Puff particle, Vec2 at, Vec2 drift, unsigned span);

/// Spawns particles that fly apart.
void burst(World& world, Puff particle, Vec2 at, int count, float speed, unsigned span);

}  // namespace broadside
