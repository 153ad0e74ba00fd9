// Cannons, hits, sinking and loot.
#include <algorithm>

#include "rules.hpp"

namespace broadside {
namespace {

void fire(World& world, Shot ball, Vec2 from, Vec2 direction, Vec2 carried, float range) {
    using enum Kind;
    const auto span = static_cast<unsigned>(clamp(range / shot_speed + 3 * random(world), 1, 600));
    const Vec2 speed = direction * shot_speed + carried;
    if (!world.try_spawn<shot, pose, velocity, life>(ball, {from, direction}, speed, {span})) return;
    const float size = clamp(ball.damage * 3, 6, 17);
    emit_puff(world, {Look::smoke, size}, from, direction * (1.6F + random(world)) + carried * 0.5F, 80);
    emit_puff(world, {Look::fire, size * 0.7F}, from + direction * 6, direction * 2 + carried, 9);
}

/// A hull is an ellipse.
bool is_aboard(Vec2 point, const Pose& place, const Ship& vessel) {
    const Vec2 offset = point - place.at;
    const Vec2 local{dot(offset, place.heading), dot(offset, starboard(place.heading)) * 2.2F};
    return length(local) < vessel.length * 0.55F;
}

/// Where hulls overlap, the lowest index takes the shot.
Entity ship_hit(const World& world, const Chart& chart, Shot ball, Vec2 at, float reach) {
    using enum Kind;
    Entity hit;
    chart.each_within({at.x, at.y}, reach, [&](Entity target) {
        if (world.has<player>(target) == ball.players || (hit && hit < target)) return;
        if (is_aboard(at, world.fetch<pose>(target), world.fetch<ship>(target))) hit = target;
    });
    return hit;
}

Entity nearest_foe(const World& world, Entity of, Vec2 at, float range) {
    using enum Kind;
    Entity nearest;
    for (auto [entity, place, ours] :
         world.view<pose, sloop::maybe(player), sloop::with(hull, velocity), sloop::without(sinking)>()) {
        if (ours == world.has<player>(of) || !(length(place.at - at) < range)) continue;
        range = length(place.at - at);
        nearest = entity;
    }
    return nearest;
}

}  // namespace

void fire_broadsides(World& world) {
    using enum Kind;
    for (auto [entity, battery, orders, vessel, place, speed] : world.view<guns, helm, ship, pose, velocity>()) {
        for (const float side : {-1.0F, 1.0F}) {
            unsigned& wait = side < 0 ? battery.port_wait : battery.starboard_wait;
            if (wait > 0) --wait;
            if (wait > 0 || !(side < 0 ? orders.fire_port : orders.fire_starboard)) continue;
            wait = battery.reload;
            for (int gun = 0; gun < battery.per_side; ++gun) {
                const float along = (static_cast<float>(gun) + 0.5F) / static_cast<float>(battery.per_side) - 0.5F;
                const Vec2 port = place.at + rotated(Vec2{along * 0.6F, side * 0.2F} * vessel.length, place.heading);
                const Vec2 direction = unit(rotated({along * 0.16F + random(world) * 0.04F, side}, place.heading));
                fire(world, {battery.damage, world.has<player>(entity)}, port, direction, speed * 0.5F, gun_range);
            }
        }
    }
}

void aim_turrets(World& world) {
    using enum Kind;
    for (auto [entity, gun, carrier] : world.view<turret, sloop::readonly(part_of)>()) {
        const Pose* const deck = world.try_fetch<pose>(carrier);
        if (deck == nullptr || !world.has<helm>(carrier)) continue;  // on a prefab or a wreck
        const Vec2 at = deck->at + rotated(gun.mount, deck->heading);
        const Entity target = nearest_foe(world, carrier, at, gun.range * 1.6F);
        const Vec2 gap = target ? world.fetch<pose>(target).at - at : deck->heading;
        const Vec2 lead = target ? world.fetch<velocity>(target) * (length(gap) / shot_speed) : Vec2{};
        const Vec2 wanted = unit(gap + lead);
        gun.aim = turned(gun.aim, rudder_towards(gun.aim, wanted) * 0.06F);
        if (gun.wait > 0) --gun.wait;
        if (gun.wait > 0 || !target || length(gap) > gun.range || dot(gun.aim, wanted) < 0.99F) continue;
        gun.wait = gun.reload;
        fire(world, {gun.damage, world.has<player>(carrier)}, at + gun.aim * 10, gun.aim, {}, gun.range * 1.2F);
    }
}

void land_shots(World& world) {
    using enum Kind;
    const auto targets = world.view<pose, sloop::with(ship, hull), sloop::without(sinking)>();
    const Chart chart(targets);
    float reach = 0;  // a level may give a heading that is not a unit long, which stretches the hull
    for (auto [target, place] : targets)
        reach = std::max(reach, 0.6F * world.fetch<ship>(target).length / length(place.heading));

    for (auto [entity, ball, flight] : world.view<shot, pose>()) {
        const Entity hit = ship_hit(world, chart, ball, flight.at, reach);
        bool spent = static_cast<bool>(hit);
        if (hit) {
            world.edit<hull>(hit).damage += ball.damage;
            burst(world, {Look::splinter, 4}, flight.at, 4, 3, 30);
            burst(world, {Look::fire, 8 + ball.damage}, flight.at, 1, 0.5F, 18);
        }
        for (auto [rock, radius, shore] : world.view<island, pose>()) {
            if (length(flight.at - shore.at) > radius * 0.8F) continue;
            burst(world, {Look::smoke, 8}, flight.at, 1, 0.5F, 30);
            spent = true;
        }
        if (spent) world.destroy(entity);
    }
}

/// Looks only at hulls that changed, by a shot or by an edit in the inspector.
void sink(World& world) {
    using enum Kind;
    Voyage& log = world.fetch<voyage>();
    for (auto [entity, timbers, vessel, place] :
         world.view<sloop::readonly(hull), ship, pose, struck, sloop::without(sinking)>()) {
        if (timbers.damage < timbers.strength) continue;
        world.remove<helm>(entity);
        world.add<sinking, life>(entity, {100});
        burst(world, {Look::smoke, 26}, place.at, 8, 2.5F, 110);
        burst(world, {Look::fire, 24}, place.at, 8, 2.5F, 36);
        burst(world, {Look::splinter, 7}, place.at, 14, 5, 90);
        emit_puff(world, {Look::splash, vessel.length * 1.5F}, place.at, {}, 70);
        if (world.has<player>(entity)) continue;
        ++log.sunk;
        log.score += vessel.bounty;
        const Loot chest{vessel.bounty / 2, 0};
        for (const Loot cargo : {chest, chest, chest, Loot{0, 20}}) {
            const Vec2 scatter = Vec2{random(world), random(world)} * 3.5F;
            static_cast<void>(world.try_spawn<loot, pose, velocity, life>(cargo, {place.at, unit(scatter)}, scatter,
                                                                          {20 * ticks_per_second}));
        }
    }
    world.remove_all<struck>();
}

/// In a game for two, a player's wreck comes up again just before it would be gone. That costs half of the score.
void refloat(World& world) {
    using enum Kind;
    for (auto [entity, time, place] : world.view<life, pose, sloop::with(player, hull)>()) {
        if (time.age + 1 < time.span) continue;
        emit_puff(world, {Look::splash, 70}, place.at, {}, 60);
        world.remove<sinking>(entity);
        world.remove<life>(entity);
        static_cast<void>(world.try_add<helm>(entity, {}));
        world.edit<hull>(entity).damage = 0;
        world.fetch<voyage>().score /= 2;
    }
}

void plunder(World& world, std::size_t players) {
    using enum Kind;
    for (auto [entity, cargo, place, speed] : world.view<loot, pose, velocity>()) {
        const Entity hero = nearest_player(world, place.at, players);
        if (!hero) return;
        const Vec2 gap = world.fetch<pose>(hero).at - place.at;
        if (length(gap) < 150) speed += unit(gap) * 0.3F;
        if (length(gap) > 30) continue;
        world.fetch<voyage>().score += cargo.gold;
        Hull& timbers = world.edit<hull>(hero);
        timbers.damage = clamp(timbers.damage - cargo.repair, 0, timbers.strength);
        burst(world, {Look::glint, 7}, place.at, 7, 3, 35);
        world.destroy(entity);
    }
}

}  // namespace broadside
