// Two towns recruit squads, which march on each other, fight the nearest foe, and run home when they are hurt.
#include "world.hpp"

#include <algorithm>

#include <sloop/commands.hpp>
#include <sloop/grid.hpp>

namespace strategy {
namespace {

using enum Kind;
using sloop::readonly, sloop::via;

constexpr int full_health = 12;
constexpr int sight = 12;

void step_towards(Vec2& at, Vec2 goal) {
    at.x += std::clamp(goal.x - at.x, -1, 1);
    at.y += std::clamp(goal.y - at.y, -1, 1);
}

Entity enlist(World& world, Entity birthplace) {
    const std::uint32_t number = ++world.fetch<next_id>();
    const Vec2 gate = world.fetch<position>(birthplace);
    return world.spawn<position, health, side, net_id, home, marching>(
        {gate.x, gate.y + static_cast<int>(number * 7 % 19)}, full_health, world.fetch<side>(birthplace), number,
        birthplace);
}

/// It reads a const world, as an AI on another thread would. The banner goes to the head of its squad.
void recruit(const World& world, sloop::Commands<World, 128>& commands) {
    for (const Entity birthplace : world.query({town})) {
        if (world.fetch<tick>() % 4 != 0 || sloop::sources<home>(world, birthplace).count() > 100) continue;
        commands.call([birthplace](World& it) {
            const Entity captain = enlist(it, birthplace);
            const Entity soldier = enlist(it, birthplace);
            it.add<in_squad>(soldier, captain);
            sloop::insert_before<in_squad>(it, enlist(it, birthplace), soldier);
        });
    }
}

void choose_targets(World& world) {
    static sloop::Grid<World, int, 2> grid{sight};
    grid.build(world.view<readonly(position), sloop::with(health)>(), [](Vec2 at) { return std::array{at.x, at.y}; });
    world.view<readonly(position), side, sloop::without(town, target, fleeing)>().each(
        [&](Entity soldier, Vec2 at, Side own) {
            const auto is_foe = [&](Entity other) { return world.fetch<side>(other) != own; };
            if (const Entity foe = grid.nearest({at.x, at.y}, sight, is_foe)) world.add<target, fighting>(soldier, foe);
            else world.add<marching>(soldier);
        });
}

void move(World& world) {
    for (const Entity soldier : sloop::find_all<side>(world, Side::west))
        if (world.has<marching>(soldier)) ++world.fetch<position>(soldier).x;
    for (const Entity soldier : sloop::find_all<side>(world, Side::east))
        if (world.has<marching>(soldier)) --world.fetch<position>(soldier).x;
    world.view<position, fighting, via(target, readonly(position))>().each(step_towards);
    world.view<position, fleeing, via(home, readonly(position))>().each(step_towards);
}

void fight(World& world) {
    world.view<health>().each([&](Entity soldier, int& points) {
        points -= static_cast<int>(sloop::sources<target>(world, soldier).count());
        if (points <= 0) {
            world.destroy(soldier);
        } else if (world.has<fleeing>(soldier)) {
            if (++points == full_health) world.add<marching>(soldier);
        } else if (points < 4) {
            world.remove<target>(soldier);
            world.add<fleeing>(soldier);
        }
    });
}

}  // namespace

void found_towns(World& world) {
    world.spawn<town, position, side>({-30, 0}, Side::west);
    world.spawn<town, position, side>({30, 0}, Side::east);
}

void play_tick(World& world) {
    sloop::Commands<World, 128> commands;
    recruit(world, commands);
    commands.flush(world);
    choose_targets(world);
    move(world);
    fight(world);
    // An order from the network names a soldier by its id.
    world.destroy(sloop::find<net_id>(world, static_cast<std::uint32_t>(++world.fetch<tick>() / 3)));
}

}  // namespace strategy
