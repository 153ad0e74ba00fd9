// Launching ships, steering them, and their collisions.
#include <algorithm>
#include <sloop/prefab.hpp>

#include "rules.hpp"

namespace broadside {
namespace {

/// A vector that steers away from islands and the edge of the map, more strongly the nearer they are.
Vec2 sea_room(const World& world, Vec2 at) {
    using enum Kind;
    Vec2 away = unit(at) * -clamp((length(at) + 150 - world.fetch<voyage>().sea_radius) / 60, 0, 3);
    for (auto [entity, radius, shore] : world.view<island, pose>())
        away += unit(at - shore.at) * clamp((radius + 110 - length(at - shore.at)) / 45, 0, 3);
    return away;
}

constexpr float hardest_push = 6;

/// The move that takes `at` to a distance from `centre`, if it is nearer.
Vec2 push_out(Vec2 at, Vec2 centre, float distance) {
    return unit(at - centre) * clamp(distance - length(at - centre), 0, hardest_push);
}

/// Pushes overlapping ships apart. Each push affects the next, so the pairs are sorted by index, and the search reaches
/// far enough to include ships that only touch after a push.
void part_ships(World& world) {
    using enum Kind;
    const auto afloat = world.view<pose, sloop::with(ship), sloop::without(sinking)>();
    float longest = 0;
    afloat.each([&](Entity entity, Pose&) { longest = std::max(longest, world.fetch<ship>(entity).length); });
    const float reach = longest + hardest_push * static_cast<float>(afloat.count());

    std::pair<Entity, Entity> pairs[most_ships * (most_ships - 1) / 2];
    std::size_t count = 0;
    Chart(afloat).each_pair(reach, [&](Entity a, Entity b) { pairs[count++] = {a, b}; });
    std::sort(pairs, pairs + count);
    for (const auto& [a, b] : std::span(pairs, count)) {
        Vec2& first = world.fetch<pose>(a).at;
        Vec2& second = world.fetch<pose>(b).at;
        const Vec2 push = push_out(first, second, (world.fetch<ship>(a).length + world.fetch<ship>(b).length) * 0.4F);
        first += push * 0.5F;
        second += push * -0.5F;
    }
}

/// Clones `model` with its turrets, at `place`. Null if there is no room.
Entity put_to_sea(World& world, Entity model, Pose place) {
    using enum Kind;
    const Entity copy = sloop::clone_tree<part_of>(world, world, model);
    if (!world.try_add<pose, velocity, helm>(copy, place, {}, {})) {
        world.destroy(copy);
        return {};
    }
    world.remove<prefab>(copy);
    emit_puff(world, {Look::splash, 70}, place.at, {}, 60);
    return copy;
}

Helm orders_for(Keys keys) {
    const auto held = [keys](Key key) { return (keys & key) != 0 ? 1.0F : 0.0F; };
    return {held(key_right) - held(key_left), 0.6F + 0.4F * held(key_faster) - 0.45F * held(key_slower),
            held(key_fire_port) > 0, held(key_fire_starboard) > 0};
}

}  // namespace

bool seat_two_players(World& world) {
    using enum Kind;
    for (auto [entity, order, place] : world.view<launch, pose>()) {
        if (!world.has<player>(order.prefab)) continue;
        put_to_sea(world, order.prefab, place);
        world.destroy(entity);
    }
    const Entity first = ship_in_seat(world, 0);
    if (!first) return false;
    const Pose& place = world.fetch<pose>(first);
    if (!put_to_sea(world, first, {place.at + starboard(place.heading) * 130, place.heading})) return false;
    world.fetch<ship>(ship_in_seat(world, 1)).sails = {52, 104, 214};
    return true;
}

void launch_ships(World& world) {
    using enum Kind;
    const Voyage& log = world.fetch<voyage>();
    std::size_t afloat = world.query({ship}, {player, sinking}).count();
    for (auto [entity, order, place] : world.view<launch, pose>()) {
        if (order.wait > 0 && --order.wait > 0) continue;
        const bool foe = !world.has<player>(order.prefab);
        if (foe && afloat >= log.foes + log.sunk / 3) continue;
        if (!put_to_sea(world, order.prefab, place)) continue;
        if (foe) ++afloat;
        order.wait = order.every;
        if (order.every == 0) world.destroy(entity);
    }
}

void obey(World& world, std::span<const Keys> keys) {
    using enum Kind;
    const Entity second = keys.size() > 1 ? ship_in_seat(world, 1) : Entity{};
    world.view<helm, player>().each(
        [&](Entity entity, Helm& orders) { orders = orders_for(keys[entity == second ? 1 : 0]); });
}

/// A foe closes in, then turns its side to the nearest player and circles.
void hunt(World& world, std::size_t players) {
    using enum Kind;
    for (auto [entity, orders, place] : world.view<helm, pose, sloop::without(player)>()) {
        const Entity hero = nearest_player(world, place.at, players);
        const Vec2 prey = hero ? world.fetch<pose>(hero).at + world.fetch<velocity>(hero) * 20 : Vec2{};
        const float distance = length(prey - place.at);
        const Vec2 bearing = unit(prey - place.at);
        const float side = dot(starboard(place.heading), bearing);
        const Vec2 circling = starboard(bearing) * (side > 0 ? -1.0F : 1.0F);
        const Vec2 course = circling + bearing * clamp((distance - 220) / 90, -1, 4);
        const bool in_range = hero && distance < gun_range;
        orders = {rudder_towards(place.heading, unit(unit(course) + sea_room(world, place.at))), in_range ? 0.7F : 1,
                  in_range && side < -0.97F, in_range && side > 0.97F};
    }
}

void sail(World& world) {
    using enum Kind;
    const unsigned tick = world.fetch<voyage>().tick;
    for (auto [entity, vessel, orders, place, speed] : world.view<ship, helm, pose, velocity>()) {
        place.heading = turned(place.heading, orders.rudder * vessel.turn);
        speed += (place.heading * (vessel.speed * orders.sail) - speed) * 0.05F;
        if ((tick + entity.index()) % 4 == 0)
            emit_puff(world, {Look::wake, vessel.length * 0.17F}, place.at - place.heading * (vessel.length * 0.3F),
                      speed * 0.05F, 100);
    }
}

void collide(World& world) {
    using enum Kind;
    part_ships(world);
    for (auto [entity, place, vessel] : world.view<pose, sloop::maybe(ship), sloop::any_of(ship, loot)>()) {
        for (auto [rock, radius, shore] : world.view<island, pose>())
            place.at += push_out(place.at, shore.at, radius + (vessel != nullptr ? vessel->length * 0.4F : 12));
        place.at += unit(place.at) * -clamp(length(place.at) - world.fetch<voyage>().sea_radius, 0, 6);
    }
}

}  // namespace broadside
