// The order of a tick, and what its systems share.
#include "rules.hpp"

namespace broadside {
namespace {

void drift(World& world) {
    using enum Kind;
    world.view<pose, sloop::readonly(velocity)>().each([](Pose& place, Vec2 speed) { place.at += speed; });
    world.view<velocity, sloop::any_of(puff, loot, sinking)>().each([](Vec2& speed) { speed = speed * 0.95F; });
}

void age(World& world) {
    using enum Kind;
    for (auto [entity, time, place] : world.view<life, pose>()) {
        if (++time.age < time.span) continue;
        if (world.has<shot>(entity)) emit_puff(world, {Look::splash, 16}, place.at, {}, 40);
        world.destroy(entity);  // a wreck takes its turrets along
    }
}

void follow(World& world) {
    using enum Kind;
    const Entity hero = players_ship(world);
    if (!hero) return;
    Vec2& focus = world.fetch<voyage>().focus;
    focus += (world.fetch<pose>(hero).at + world.fetch<velocity>(hero) * 30 - focus) * 0.05F;
}

/// `keys` has an element for each player.
void run_systems(World& world, std::span<const Keys> keys) {
    ++world.fetch<Kind::voyage>().tick;
    launch_ships(world);
    obey(world, keys);
    hunt(world, keys.size());
    sail(world);
    drift(world);
    collide(world);
    fire_broadsides(world);
    aim_turrets(world);
    land_shots(world);
    sink(world);
    plunder(world, keys.size());
    if (keys.size() > 1) refloat(world);
    age(world);
    follow(world);
}

}  // namespace

void step(World& world, Keys keys) {
    run_systems(world, {&keys, 1});
}

void step_for_two(World& world, Keys first, Keys second) {
    run_systems(world, std::array{first, second});
}

Entity nearest_player(const World& world, Vec2 at, std::size_t players) {
    using enum Kind;
    const auto distance = [&](Entity entity) { return length(world.fetch<pose>(entity).at - at); };
    Entity nearest;
    for (const Entity entity : world.query({player, ship, hull, pose, velocity}, {sinking})) {
        if (!nearest || distance(entity) < distance(nearest)) nearest = entity;
        if (--players == 0) break;
    }
    return nearest;
}

float random(World& world) {
    std::uint32_t& seed = world.fetch<Kind::voyage>().seed;
    seed = seed * 1664525 + 1013904223;
    return static_cast<float>(seed >> 16) / 32768 - 1;
}

void emit_puff(World& world, Puff particle, Vec2 at, Vec2 drift, unsigned span) {
    using enum Kind;
    static_cast<void>(world.try_spawn<puff, pose, velocity, life>(particle, {at, unit(drift)}, drift, {span}));
}

void burst(World& world, Puff particle, Vec2 at, int count, float speed, unsigned span) {
    for (int i = 0; i < count; ++i) emit_puff(world, particle, at, Vec2{random(world), random(world)} * speed, span);
}

}  // namespace broadside
