// Farms feed the army, workers mine the gold, and barracks turn it into soldiers.
#include "world.hpp"

namespace strategy {
namespace {

using enum Kind;
using sloop::readonly;

/// Somewhere on a side's own half of the map.
Vec2 place_for(World& world, std::uint8_t own) {
    const Map land = world.fetch<map>();
    const auto share = [&] { return static_cast<float>(roll(world.fetch<dice>(), 1000)) / 1000; };
    return {(share() + static_cast<float>(own)) * land.width / 2, share() * land.height};
}

Entity recruit(World& world, std::uint8_t own, Vec2 at) {
    const Entity unit = world.spawn<position, velocity, heading, goal, speed, radius, health, armour, weapon, target,
                                    side, sight, morale, stamina, experience, sprite, upkeep, soldier, idle>(
        at, {}, {}, at, 2.0F, 0.5F, {30, 30}, 1, {4, 5, 0, 60}, {}, own, 80.0F, 6, 1.0F, 0, {own, 0}, 1);
    sloop::append<waypoint>(world, unit, place_for(world, own == 0 ? 1 : 0));
    return unit;
}

}  // namespace

/// In squads of 80 soldiers, of whom ten ride, with a hero's banner and 19 workers.
void populate(World& world, std::size_t entities) {
    Entity squad;
    for (std::size_t i = 0; world.size() < entities; ++i) {
        const std::uint8_t own = i / 100 % 2;
        const Vec2 at = place_for(world, own);
        if (i % 100 == 0) {
            squad = world.spawn<position, side, hero, banner, healer>(at, own, {1}, {6}, {2});
        } else if (i % 100 < 20) {
            world.spawn<position, side, cargo, worker>(at, own, {0, static_cast<int>(i % 100)});
        } else {
            const Entity unit = recruit(world, own, at);
            world.add<in_squad>(unit, squad);
            if (i % 100 >= 90) world.add<mounted>(unit);
        }
    }
}

void run_economy(World& world) {
    PerSide& purse = world.fetch<gold>();
    PerSide& larder = world.fetch<food>();
    world.view<readonly(farm), readonly(side)>().each(
        [&](const Farm& field, std::uint8_t own) { larder.of[own] += field.yield; });
    world.view<readonly(upkeep), readonly(side)>().each([&](int meal, std::uint8_t own) { larder.of[own] -= meal; });
    world.view<readonly(market), readonly(side)>().each([&](const Market& stalls, std::uint8_t own) {
        if (larder.of[own] >= 0) return;
        purse.of[own] += larder.of[own] / stalls.price;
        larder.of[own] = 0;
    });

    if (Deposit* mine = world.try_fetch<deposit>(world.query({deposit}).first())) {
        world.view<cargo, readonly(side), worker>().each([&](Cargo& sack, std::uint8_t own) {
            if (mine->left == 0) return;
            --mine->left;
            if (++sack.load < sack.limit) return;
            purse.of[own] += sack.load;
            sack.load = 0;
        });
    }

    world.view<barracks, readonly(side), readonly(position), readonly(in_town), readonly(balance)>().each(
        [&](Barracks& yard, std::uint8_t own, const Vec2& at, Entity home, const Balance& rules) {
            if (--yard.wait > 0 || purse.of[own] < rules.soldier_cost) return;
            if (static_cast<int>(world.count<soldier>()) >= rules.army_limit) return;
            yard.wait = yard.period;
            purse.of[own] -= rules.soldier_cost;
            --world.fetch<town>(home).people;
            recruit(world, own, at);
        });
}

}  // namespace strategy
