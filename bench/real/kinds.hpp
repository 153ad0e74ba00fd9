// The real frame's 48 kinds, and the 24 bundles that it spawns.
#pragma once

#include <cstdint>

#include "../ecs/schema.hpp"

namespace bench::real {

// The fields of a component are all floats or all integers.
// clang-format off
struct Position { float x, y, z; };
struct Velocity { float x, y, z; };
struct Acceleration { float x, y, z; };
struct Rotation { float angle; };
struct Spin { float rate; };
struct Scale { float factor; };
struct Transform { float a, b, c, d, tx, ty; };
struct Bounds { float x0, y0, x1, y1; };
struct Sprite { std::int32_t id, frame; };
struct Tint { float r, g, b, a; };
struct Animation { float time, rate; };
struct Lifetime { float left; };
struct Health { std::int32_t hp, max; };
struct Regen { std::int32_t rate; };
struct Armour { std::int32_t points; };
struct Shield { float charge, limit; };
struct Damage { std::int32_t points; };
struct Team { std::int32_t id; };
struct Collider { float radius; };
struct Mass { float kg; };
struct Drag { float k; };
struct Brain { std::int32_t state, timer, fear, goal; };
struct Target { float x, y, z; };
struct Path { float points[16]; };
struct Weapon { float cooldown, period; };
struct Ammo { std::int32_t rounds; };
struct Inventory { std::int32_t items[16]; };
struct Loot { std::int32_t item, count; };
struct Light { float r, g, b, power; };
struct Sound { float volume, pitch; };
struct Emitter { float rate, owed; };
struct Trail { float x, y, z; };
struct Owner { std::int32_t id; };
struct Trigger { float x0, y0, x1, y1; };
struct Dialogue { std::int32_t lines[8]; };
struct Net { std::int32_t id, tick; };
// clang-format on

// Tags that are given at spawn.
struct Fixed {};
struct Enemy {};
struct Ally {};
struct Projectile {};
struct Pickup {};
struct Falls {};
struct Shadow {};
struct Boss {};

// Tags that come and go.
struct Stunned {};
struct Burning {};
struct Hidden {};
struct Sleeping {};

using Statuses = List<Stunned, Burning, Hidden, Sleeping>;

using Kinds = List<Position, Velocity, Acceleration, Rotation, Spin, Scale, Transform, Bounds, Sprite, Tint, Animation,
                   Lifetime, Health, Regen, Armour, Shield, Damage, Team, Collider, Mass, Drag, Brain, Target, Path,
                   Weapon, Ammo, Inventory, Loot, Light, Sound, Emitter, Trail, Owner, Trigger, Dialogue, Net, Fixed,
                   Enemy, Ally, Projectile, Pickup, Falls, Shadow, Boss, Stunned, Burning, Hidden, Sleeping>;

using Spark = Bundle<List<Position, Velocity, Tint, Lifetime>>;
using Bullet = Bundle<List<Position, Velocity, Sprite, Lifetime, Damage, Collider, Owner>, Projectile>;
using Grass = Bundle<List<Position, Bounds, Sprite>, Fixed>;
using Smoke = Bundle<List<Position, Velocity, Scale, Sprite, Tint, Lifetime, Drag>>;
using Grunt = Bundle<List<Position, Velocity, Acceleration, Rotation, Transform, Bounds, Sprite, Animation, Health,
                          Team, Collider, Brain, Target, Weapon>,
                     Enemy, Shadow>;
using Rock = Bundle<List<Position, Rotation, Scale, Transform, Bounds, Sprite, Collider>, Fixed, Shadow>;
using Debris = Bundle<List<Position, Velocity, Rotation, Spin, Sprite, Lifetime, Mass>, Falls>;
using Coin = Bundle<List<Position, Sprite, Animation, Collider, Loot>, Pickup>;
using Tree = Bundle<List<Position, Scale, Bounds, Sprite, Animation, Health>, Fixed, Shadow>;
using Decal = Bundle<List<Position, Rotation, Sprite, Tint, Lifetime>>;
using Archer = Bundle<List<Position, Velocity, Acceleration, Rotation, Transform, Bounds, Sprite, Animation, Health,
                           Team, Collider, Brain, Target, Path, Weapon, Ammo>,
                      Enemy, Shadow>;
using Crate =
    Bundle<List<Position, Velocity, Rotation, Transform, Bounds, Sprite, Health, Collider, Mass, Drag, Loot>, Falls>;
using Missile = Bundle<
    List<Position, Velocity, Acceleration, Rotation, Sprite, Lifetime, Damage, Collider, Target, Emitter, Trail, Owner>,
    Projectile>;
using Torch = Bundle<List<Position, Sprite, Animation, Light, Emitter>, Fixed>;
using Villager = Bundle<List<Position, Velocity, Rotation, Transform, Bounds, Sprite, Animation, Health, Regen, Team,
                             Collider, Brain, Path, Inventory, Dialogue>,
                        Ally, Shadow>;
using Critter = Bundle<List<Position, Velocity, Sprite, Animation, Health, Brain>>;
using Grenade = Bundle<List<Position, Velocity, Rotation, Spin, Sprite, Lifetime, Damage, Collider, Mass, Owner>,
                       Projectile, Falls>;
using Turret = Bundle<List<Position, Rotation, Transform, Bounds, Sprite, Health, Armour, Team, Target, Weapon, Ammo>,
                      Fixed, Enemy>;
using Speaker = Bundle<List<Position, Sound>>;
using Zone = Bundle<List<Position, Trigger>, Fixed>;
using Knight = Bundle<List<Position, Velocity, Acceleration, Rotation, Transform, Bounds, Sprite, Animation, Health,
                           Regen, Armour, Shield, Team, Collider, Brain, Target, Weapon>,
                      Ally, Shadow>;
using Cart = Bundle<List<Position, Velocity, Acceleration, Rotation, Transform, Bounds, Sprite, Health, Collider, Mass,
                         Drag, Inventory, Sound, Net>>;
using Ogre = Bundle<List<Position, Velocity, Acceleration, Rotation, Transform, Bounds, Sprite, Animation, Health,
                         Regen, Armour, Shield, Team, Collider, Brain, Target, Weapon, Loot, Light, Sound>,
                    Enemy, Shadow, Boss>;
using Player = Bundle<List<Position, Velocity, Acceleration, Rotation, Transform, Bounds, Sprite, Animation, Health,
                           Regen, Armour, Shield, Team, Collider, Brain, Target, Weapon, Ammo, Inventory, Light, Net>,
                      Ally, Shadow>;

/// From the most common to the rarest.
using Bundles = List<Spark, Bullet, Grass, Smoke, Grunt, Rock, Debris, Coin, Tree, Decal, Archer, Crate, Missile, Torch,
                     Villager, Critter, Grenade, Turret, Speaker, Zone, Knight, Cart, Ogre, Player>;

using Rules = Schema<Kinds, Bundles, Statuses>;

}  // namespace bench::real
