// A small strategy game in several files. It is here to time the compiler on a layout of a real game's size: 53 kinds
// and an observer. Two armies march on each other's towns, while their workers gather and their barracks recruit.
#pragma once

#include <sloop/hierarchy.hpp>
#include <sloop/multi.hpp>
#include <sloop/observer.hpp>
#include <sloop/singleton.hpp>
#include <sloop/sloop.hpp>
#include <sloop/transient.hpp>

#include <cstdint>

namespace strategy {

using sloop::Entity;

// clang-format off
struct Vec2 { float x, y; };
struct Health { int points, max; };
struct Weapon { int damage, reload, wait; float range; };
struct Sprite { std::uint16_t sheet, frame; };
struct Cargo { int load, limit; };
struct Barracks { int period, wait; };
struct Deposit { int left; };
struct Farm { int yield; };
struct Tower { int damage; };
struct Wall { float length; };
struct Market { int price; };
struct Hero { int level; };
struct Healer { int points; };
struct Banner { int morale; };
struct Arrow { Entity victim; int damage, flight; };
struct Town { int people; };
struct Wound { int damage, ticks; };
struct PerSide { int of[2]; };
struct Map { float width, height; };
struct Weather { float wind, mud; };
struct Balance { int soldier_cost, army_limit; };

enum class Kind {
    position, velocity, heading, goal, speed, radius, health, armour, weapon, target, side, sight, morale, stamina,
    experience, sprite, upkeep,
    cargo, barracks, deposit, farm, tower, wall, market, hero, healer, banner, arrow, town,
    in_town, in_squad,
    waypoint, wound,
    soldier, worker, building, idle, fighting, fleeing, veteran, mounted, selected, dead,
    tick, dice, gold, food, losses, map, weather, balance,
    on_screen, voice
};

struct Layout : sloop::Layout<
    sloop::Column<Kind::position, Vec2>,
    sloop::Column<Kind::velocity, Vec2>,
    sloop::Column<Kind::heading, Vec2>,
    sloop::Column<Kind::goal, Vec2>,
    sloop::Column<Kind::speed, float>,
    sloop::Column<Kind::radius, float>,
    sloop::Column<Kind::health, Health>,
    sloop::Column<Kind::armour, int>,
    sloop::Column<Kind::weapon, Weapon>,
    sloop::Column<Kind::target, Entity>,
    sloop::Column<Kind::side, std::uint8_t>,
    sloop::Column<Kind::sight, float>,
    sloop::Column<Kind::morale, int>,
    sloop::Column<Kind::stamina, float>,
    sloop::Column<Kind::experience, int>,
    sloop::Column<Kind::sprite, Sprite>,
    sloop::Column<Kind::upkeep, int>,

    sloop::Pool<Kind::cargo, Cargo, 1024>,
    sloop::Pool<Kind::barracks, Barracks, 16>,
    sloop::Pool<Kind::deposit, Deposit, 64>,
    sloop::Pool<Kind::farm, Farm, 64>,
    sloop::Pool<Kind::tower, Tower, 32>,
    sloop::Pool<Kind::wall, Wall, 128>,
    sloop::Pool<Kind::market, Market, 8>,
    sloop::Pool<Kind::hero, Hero, 64>,
    sloop::Pool<Kind::healer, Healer, 64>,
    sloop::Pool<Kind::banner, Banner, 256>,
    sloop::Pool<Kind::arrow, Arrow, 2048>,
    sloop::Pool<Kind::town, Town, 8>,

    sloop::Parent<Kind::in_town>,
    sloop::Parent<Kind::in_squad>,
    sloop::Multi<Kind::waypoint, Vec2, 8192>,
    sloop::Multi<Kind::wound, Wound, 4096>,

    sloop::Tag<Kind::soldier>,
    sloop::Tag<Kind::worker>,
    sloop::Tag<Kind::building>,
    sloop::Tag<Kind::idle>,
    sloop::Tag<Kind::fighting>,
    sloop::Tag<Kind::fleeing>,
    sloop::Tag<Kind::veteran>,
    sloop::Tag<Kind::mounted>,
    sloop::Tag<Kind::selected>,
    sloop::Tag<Kind::dead>,

    sloop::Singleton<Kind::tick, int>,
    sloop::Singleton<Kind::dice, std::uint32_t>,
    sloop::Singleton<Kind::gold, PerSide>,
    sloop::Singleton<Kind::food, PerSide>,
    sloop::Singleton<Kind::losses, PerSide>,
    sloop::Singleton<Kind::map, Map>,
    sloop::Singleton<Kind::weather, Weather>,
    sloop::Singleton<Kind::balance, Balance>,

    sloop::Transient<sloop::Column<Kind::on_screen, Vec2>>,
    sloop::Transient<sloop::Pool<Kind::voice, int, 32>>> {};
// clang-format on

/// Counts the soldiers who come and go, for the screen at the end.
struct Roll {
    int enlisted, fallen;

    void on_add(sloop::KindOf<Kind::soldier>, auto&, Entity) { ++enlisted; }
    void on_remove(sloop::KindOf<Kind::soldier>, auto&, Entity) { ++fallen; }
};

using World = sloop::World<Layout, 8192, sloop::Observer<Roll>>;

/// From 0 up to `limit`.
inline std::uint32_t roll(std::uint32_t& dice, std::uint32_t limit) {
    dice = dice * 1664525 + 1013904223;
    return (dice >> 8) % limit;
}

// level.cpp
bool load_level(World& world);

// economy.cpp
void populate(World& world, std::size_t entities);
void run_economy(World& world);

// movement.cpp
void run_movement(World& world);

// combat.cpp
void run_combat(World& world);

// saves.cpp
bool copy_through_a_save(const World& from, World& to);
std::uint64_t fingerprint(const World& world);

}  // namespace strategy

// world.cpp
extern template class sloop::World<strategy::Layout, 8192, sloop::Observer<strategy::Roll>>;
