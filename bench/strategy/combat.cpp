// Soldiers and towers shoot, arrows wound, and the dead are taken away.
#include <algorithm>
#include <cmath>
#include <vector>

#include "world.hpp"

namespace strategy {
namespace {

using enum Kind;
using sloop::readonly, sloop::without;

bool within(Vec2 a, Vec2 b, float range) {
    return std::hypot(a.x - b.x, a.y - b.y) < range;
}

/// A unit with no target tries one random enemy a tick, and takes it if it is in sight.
void choose_targets(World& world) {
    std::vector<Entity> armies[2];
    world.view<readonly(side), soldier>().each([&](Entity unit, std::uint8_t own) { armies[own].push_back(unit); });
    world.view<target, readonly(position), readonly(side), readonly(sight), dice>().each(
        [&](Entity& chosen, const Vec2& at, std::uint8_t own, float range, std::uint32_t& luck) {
            const std::vector<Entity>& enemies = armies[1 - own];
            if (world.contains(chosen) || enemies.empty()) return;
            const Entity enemy = enemies[roll(luck, static_cast<std::uint32_t>(enemies.size()))];
            if (within(at, world.fetch<position>(enemy), range)) chosen = enemy;
        });
}

void shoot(World& world) {
    world.remove_all<fighting>();
    world.view<weapon, readonly(target), readonly(position), without(fleeing)>().each(
        [&](Entity unit, Weapon& bow, Entity enemy, const Vec2& at) {
            if (!world.contains(enemy) || !within(at, world.fetch<position>(enemy), bow.range)) return;
            world.add<fighting>(unit);
            if (--bow.wait > 0) return;
            bow.wait = bow.reload;
            const Tower* height = world.try_fetch<tower>(unit);
            const int damage = bow.damage + (height ? height->damage : 0) + (world.has<veteran>(unit) ? 2 : 0);
            if (!world.try_spawn<arrow>({enemy, damage, 2})) return;
            if (int* shots = world.try_fetch<experience>(unit); shots && ++*shots == 3) world.add<veteran>(unit);
        });
}

void hurt(World& world) {
    world.view<arrow>().each([&](Entity shot, Arrow& flying) {
        if (--flying.flight > 0) return;
        if (const int* plate = world.try_fetch<armour>(flying.victim))
            (void)sloop::try_append<wound>(world, flying.victim, {std::max(1, flying.damage - *plate), 3});
        world.destroy(shot);
    });
    world.view<wound, health, morale>().each(
        [&](Entity unit, sloop::Instances<Wound> wounds, Health& body, int& nerve) {
            for (Wound& one : wounds) {
                body.points -= one.damage;
                --one.ticks;
            }
            wounds.erase_if([](const Wound& one) { return one.ticks == 0; });
            if (--nerve < 0) world.add<fleeing>(unit);
            if (body.points <= 0) world.add<dead>(unit);
        });
}

void tend_squads(World& world) {
    world.view<readonly(banner), readonly(healer)>().each([&](Entity squad, const Banner& flag, const Healer& medic) {
        for (const Entity unit : sloop::children<in_squad>(world, squad)) {
            Health& body = world.fetch<health>(unit);
            body.points = std::min(body.max, body.points + medic.points);
            world.fetch<morale>(unit) = flag.morale;
            world.remove<fleeing>(unit);
        }
    });
}

}  // namespace

void run_combat(World& world) {
    choose_targets(world);
    shoot(world);
    hurt(world);
    if (world.fetch<tick>() % 10 == 0) tend_squads(world);
    world.view<readonly(side), dead, losses>().each([&](Entity unit, std::uint8_t own, PerSide& count) {
        ++count.of[own];
        world.destroy(unit);
    });
}

}  // namespace strategy
