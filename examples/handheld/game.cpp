// The game's fifteen systems. A flying sloop shoots its way through gulls, rays and balloons to a kraken.
#include "blueprints.hpp"
#include "levels.hpp"

namespace handheld {

constinit World world;

namespace {

using sloop::readonly, sloop::with, sloop::without;

/// Null if there is no room.
Entity spawn(Actor actor, Vec2 at) {
    const Entity entity = sloop::try_spawn(world, blueprints[static_cast<int>(actor)]);
    if (entity) world.fetch<position>(entity) = at;
    return entity;
}

void launch(Actor actor, Vec2 at, Vec2 speed) {
    if (const Entity entity = spawn(actor, at)) world.fetch<velocity>(entity) = speed;
}

void explode(Game& state, Vec2 at) {
    spawn(Actor::blast, at);
    for (int i = 0; i < 4; ++i) launch(Actor::spark, at, {scatter(state), scatter(state)});
}

/// The level waits while a boss is alive.
void arrive(Game& state) {
    if (state.frame % 8 == 0) {
        const Vec2 at = vec((screen_width + 4) * pixel, (16 + state.roll(7)) * pixel);
        launch(Actor::star, at, vec(-pixel - state.roll(7), 0));
    }
    if (!world.view<boss>().first()) advance_level(state, spawn);
}

void sail(const Game& state, Entity ship, Keys keys) {
    const Vec2 at = world.fetch<position>(ship);
    world.fetch<velocity>(ship) = helm(keys, at);
    if ((keys & key::a) != 0 && state.frame % 8 == 0)
        for (int i = -state.power; i <= state.power; i += 2) launch(Actor::ball, at, vec(4 * pixel, i * pixel / 4));
    if ((keys & key::b) != 0 && state.frame % 16 == 4) spawn(Actor::rocket, at);
}

void sway() {
    world.view<wave, velocity>().each([](Wave& path, Vec2& speed) { speed.y = swing(path); });
}

void rage() {
    world.view<boss, readonly(position), velocity>().each([](Boss& kraken, Vec2 at, Vec2& speed) {
        speed = patrol(kraken, at);
        if (++kraken.age % 64 != 0) return;
        for (int i = -3; i <= 3; ++i) launch(Actor::ink, at, vec(-pixel, i * pixel / 4));
    });
}

/// A rocket with no target takes the nearest enemy.
void seek() {
    world.view<readonly(position), with(seeker), without(target)>().each([](Entity rocket, Vec2 from) {
        Entity nearest;
        int least = sight;
        world.view<readonly(position), with(enemy)>().each([&](Entity foe, Vec2 at) {
            if (distance(from, at) >= least) return;
            least = distance(from, at);
            nearest = foe;
        });
        if (nearest) world.try_add<target>(rocket, nearest);
    });
}

#ifndef WITHOUT_LINK
/// When an enemy goes, the world takes `target` from the rockets that were chasing it.
void steer() {
    world.view<readonly(position), velocity, sloop::via(target, readonly(position))>().each(
        [](Vec2 from, Vec2& speed, Vec2 to) { speed = homing(speed, from, to); });
}
#else
void steer() {
    world.view<readonly(target), readonly(position), velocity>().each(
        [](Entity rocket, Entity foe, Vec2 from, Vec2& speed) {
            if (const Vec2* const to = world.try_fetch<position>(foe)) speed = homing(speed, from, *to);
            else world.remove<target>(rocket);
        });
}
#endif

void fire(Vec2 ship_at) {
    world.view<gun, readonly(position)>().each([&](Timer& reload, Vec2 at) {
        if (reload.tick()) launch(Actor::ink, at, towards(at, ship_at, 2 * pixel));
    });
}

void move() {
    world.view<position, readonly(velocity)>().each([](Vec2& at, Vec2 speed) { at = at + speed; });
}

void strike() {
    world.remove_all<flashing>();
    Targets foes;
    world.view<readonly(position), readonly(box), with(enemy)>().each(
        [&](Entity foe, Vec2 at, const Box& size) { foes.add(foe.bits(), at, size); });
    world.view<readonly(position), readonly(box), readonly(damage), with(shot)>().each(
        [&](Entity ball, Vec2 at, const Box& size, std::uint8_t harm) {
            const Targets::Target* const hit = foes.hit_by(at, size);
            if (hit == nullptr) return;
            const Entity foe = Entity::from_bits(hit->id);
            wound(world.fetch<health>(foe), harm);
            world.add<flashing>(foe);
            world.destroy(ball);
        });
}

void collect(Game& state, Entity ship) {
    const Vec2 ship_at = world.fetch<position>(ship);
    const Box& hull = world.fetch<box>(ship);
    world.view<readonly(pickup), readonly(position), readonly(box)>().each(
        [&](Entity item, const Pickup& prize, Vec2 at, const Box& size) {
            if (!overlap(ship_at, hull, at, size)) return;
            reward(state, prize);
            world.destroy(item);
        });
}

void crash(Game& state, Entity ship) {
    if (state.shield != 0) {
        if (--state.shield % 8 >= 4) world.add<flashing>(ship);
        return;
    }
    const Vec2 ship_at = world.fetch<position>(ship);
    const Box& hull = world.fetch<box>(ship);
    bool hit = false;
    world.view<readonly(position), readonly(box), with(damage), without(shot)>().each(
        [&](Vec2 at, const Box& size) { hit = hit || overlap(ship_at, hull, at, size); });
    if (!hit) return;
    explode(state, ship_at);
    state.shield = shield_frames;
    if (--state.lives == 0) world.destroy(ship);
}

void sink(Game& state) {
    world.view<readonly(health), readonly(points), readonly(position)>().each(
        [&](Entity foe, std::uint8_t left, std::uint8_t worth, Vec2 at) {
            if (left != 0) return;
            state.score += worth;
            if (world.has<boss>(foe)) ++state.level;
            world.destroy(foe);
            explode(state, at);
            if (const int luck = state.roll(4); luck < 5) spawn(luck < 2 ? Actor::keg : Actor::coin, at);
        });
}

void age() {
    world.view<lifetime>().each([](Entity entity, std::uint8_t& left) {
        if (--left == 0) world.destroy(entity);
    });
}

void cull() {
    world.view<readonly(position)>().each([](Entity entity, Vec2 at) {
        if (off_screen(at)) world.destroy(entity);
    });
}

void animate() {
    world.view<animation, sprite>().each([](Timer& timer, Sprite& look) {
        if (timer.tick()) look.pose ^= 1;
    });
}

}  // namespace

void new_game() {
    world.clear();
    world.fetch<game>() = first_state;
    spawn(Actor::ship, harbour);
}

void step(Keys keys) {
    Game& state = world.fetch<game>();
    const Entity ship = world.view<player>().first();
    arrive(state);
    if (ship) sail(state, ship, keys);
    sway();
    rage();
    steer();
    seek();
    if (ship) fire(world.fetch<position>(ship));
    move();
    strike();
    if (ship) collect(state, ship);
    if (ship) crash(state, ship);
    sink(state);
    age();
    cull();
    animate();
    ++state.frame;
}

void draw(Screen& screen) {
    screen.count = 0;
    world.view<readonly(position), readonly(sprite), sloop::maybe(flashing)>().each(
        [&](Vec2 at, const Sprite& look, bool lit) { screen.put(at, look, lit); });
}

const Game& status() {
    return world.fetch<game>();
}

}  // namespace handheld
