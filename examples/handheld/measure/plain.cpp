// The game of ../game.cpp without sloop, to measure it against: an array for each component, and a mask for each slot.
// It has the same systems and algorithms, and checks only what the rules need: whether there is room, and whether a
// rocket's target is still alive.
#include "../levels.hpp"
#include "designs.hpp"

namespace handheld {
namespace {

/// Everything has a position, a velocity and a sprite, so one bit stands for those. Enemies have health and points.
enum Bit : std::uint16_t {
    alive = 1 << 0,
    animation = 1 << 1,
    damage = 1 << 2,
    lifetime = 1 << 3,
    gun = 1 << 4,
    wave = 1 << 5,
    boss = 1 << 6,
    pickup = 1 << 7,
    target = 1 << 8,
    player = 1 << 9,
    enemy = 1 << 10,
    shot = 1 << 11,
    seeker = 1 << 12,
    flashing = 1 << 13,
};

using Slot = std::size_t;
constexpr Slot none = capacity;

struct Handle {
    std::uint8_t slot, generation;
};

constinit Game state{};
constinit Slot first_free = 0;  // no slot below it is free
constinit std::uint16_t masks[capacity]{};
constinit std::uint8_t generations[capacity]{};
constinit Vec2 positions[capacity]{}, velocities[capacity]{};
constinit Sprite sprites[capacity]{};
constinit Box boxes[capacity]{};
constinit Timer animations[capacity]{}, guns[capacity]{};
constinit std::uint8_t healths[capacity]{}, damages[capacity]{}, lifetimes[capacity]{}, points[capacity]{};
constinit Wave waves[capacity]{};
constinit Pickup pickups[capacity]{};
constinit Handle targets[capacity]{};
constinit Boss kraken{};  // there is one at most

constexpr std::size_t actors = sizeof designs / sizeof(Design);

/// The mask that each actor starts with.
constexpr auto first_masks = [] {
    constexpr int by_role[] = {0, player, shot, shot | seeker, enemy, enemy | boss, 0, pickup};
    struct {
        std::uint16_t of[actors];
    } table{};
    for (std::size_t actor = 0; actor < actors; ++actor) {
        const Design& design = designs[actor];
        int mask = alive | by_role[static_cast<int>(design.role)];
        if (design.animation != 0) mask |= animation;
        if (design.damage != 0) mask |= damage;
        if (design.lifetime != 0) mask |= lifetime;
        if (design.reload != 0) mask |= gun;
        if (design.wave != 0) mask |= wave;
        table.of[actor] = static_cast<std::uint16_t>(mask);
    }
    return table;
}();

/// A macro, so that the test is inline at every optimisation level.
#define FOR_EACH(slot, all, but)                                                              \
    for (Slot slot = 0; (slot) < capacity; ++(slot)) /* NOLINT(bugprone-macro-parentheses) */ \
        if ((masks[slot] & ((all) | (but))) == (all))

Slot first_with(Bit bit) {
    Slot slot = 0;
    while (slot < capacity && (masks[slot] & bit) == 0) ++slot;
    return slot;
}

/// Takes the lowest free slot, or gives `none`.
Slot spawn(Actor actor, Vec2 at) {
    Slot slot = first_free;
    while (slot < capacity && masks[slot] != 0) ++slot;
    first_free = slot;
    if (slot == none) return none;
    const Design& design = designs[static_cast<int>(actor)];
    masks[slot] = first_masks.of[static_cast<int>(actor)];
    ++generations[slot];
    positions[slot] = at;
    velocities[slot] = design.velocity;
    sprites[slot] = {actor, 0};
    boxes[slot] = {design.box.x, design.box.y};
    animations[slot] = {design.animation, 0};
    healths[slot] = design.health;
    damages[slot] = design.damage;
    lifetimes[slot] = design.lifetime;
    points[slot] = design.points;
    guns[slot] = {design.reload, 0};
    waves[slot] = {design.wave, 0};
    pickups[slot] = {design.points, design.power};
    if (design.role == Role::boss) kraken = {};
    return slot;
}

void destroy(Slot slot) {
    masks[slot] = 0;
    if (slot < first_free) first_free = slot;
}

void launch(Actor actor, Vec2 at, Vec2 speed) {
    if (const Slot slot = spawn(actor, at); slot != none) velocities[slot] = speed;
}

void explode(Vec2 at) {
    spawn(Actor::blast, at);
    for (int i = 0; i < 4; ++i) launch(Actor::spark, at, {scatter(state), scatter(state)});
}

void arrive() {
    if (state.frame % 8 == 0) {
        const Vec2 at = vec((screen_width + 4) * pixel, (16 + state.roll(7)) * pixel);
        launch(Actor::star, at, vec(-pixel - state.roll(7), 0));
    }
    if (first_with(boss) == none) advance_level(state, spawn);
}

void sail(Slot ship, Keys keys) {
    const Vec2 at = positions[ship];
    velocities[ship] = helm(keys, at);
    if ((keys & key::a) != 0 && state.frame % 8 == 0)
        for (int i = -state.power; i <= state.power; i += 2) launch(Actor::ball, at, vec(4 * pixel, i * pixel / 4));
    if ((keys & key::b) != 0 && state.frame % 16 == 4) spawn(Actor::rocket, at);
}

void sway() {
    FOR_EACH(slot, wave, 0) velocities[slot].y = swing(waves[slot]);
}

void rage() {
    const Slot slot = first_with(boss);
    if (slot == none) return;
    velocities[slot] = patrol(kraken, positions[slot]);
    if (++kraken.age % 64 != 0) return;
    for (int i = -3; i <= 3; ++i) launch(Actor::ink, positions[slot], vec(-pixel, i * pixel / 4));
}

void seek() {
    FOR_EACH(rocket, seeker, target) {
        Slot nearest = none;
        int least = sight;
        FOR_EACH(foe, enemy, 0) {
            if (distance(positions[rocket], positions[foe]) >= least) continue;
            least = distance(positions[rocket], positions[foe]);
            nearest = foe;
        }
        if (nearest == none) continue;
        targets[rocket] = {static_cast<std::uint8_t>(nearest), generations[nearest]};
        masks[rocket] |= target;
    }
}

void steer() {
    FOR_EACH(rocket, target, 0) {
        const Handle& foe = targets[rocket];
        if (masks[foe.slot] != 0 && generations[foe.slot] == foe.generation)
            velocities[rocket] = homing(velocities[rocket], positions[rocket], positions[foe.slot]);
        else masks[rocket] ^= target;
    }
}

void fire(Vec2 ship_at) {
    FOR_EACH(slot, gun, 0) {
        if (guns[slot].tick()) launch(Actor::ink, positions[slot], towards(positions[slot], ship_at, 2 * pixel));
    }
}

void move() {
    FOR_EACH(slot, alive, 0) positions[slot] = positions[slot] + velocities[slot];
}

void strike() {
    for (std::uint16_t& mask : masks) mask &= static_cast<std::uint16_t>(~flashing);
    Targets foes;
    FOR_EACH(foe, enemy, 0) foes.add(static_cast<std::uint16_t>(foe), positions[foe], boxes[foe]);
    FOR_EACH(ball, shot, 0) {
        const Targets::Target* const hit = foes.hit_by(positions[ball], boxes[ball]);
        if (hit == nullptr) continue;
        wound(healths[hit->id], damages[ball]);
        masks[hit->id] |= flashing;
        destroy(ball);
    }
}

void collect(Slot ship) {
    FOR_EACH(item, pickup, 0) {
        if (!overlap(positions[ship], boxes[ship], positions[item], boxes[item])) continue;
        reward(state, pickups[item]);
        destroy(item);
    }
}

void crash(Slot ship) {
    if (state.shield != 0) {
        if (--state.shield % 8 >= 4) masks[ship] |= flashing;
        return;
    }
    bool hit = false;
    FOR_EACH(slot, damage, shot) hit = hit || overlap(positions[ship], boxes[ship], positions[slot], boxes[slot]);
    if (!hit) return;
    explode(positions[ship]);
    state.shield = shield_frames;
    if (--state.lives == 0) destroy(ship);
}

void sink() {
    FOR_EACH(foe, enemy, 0) {
        if (healths[foe] != 0) continue;
        const Vec2 at = positions[foe];
        state.score += points[foe];
        if ((masks[foe] & boss) != 0) ++state.level;
        destroy(foe);
        explode(at);
        if (const int luck = state.roll(4); luck < 5) spawn(luck < 2 ? Actor::keg : Actor::coin, at);
    }
}

void age() {
    FOR_EACH(slot, lifetime, 0) {
        if (--lifetimes[slot] == 0) destroy(slot);
    }
}

void cull() {
    FOR_EACH(slot, alive, 0) {
        if (off_screen(positions[slot])) destroy(slot);
    }
}

void animate() {
    FOR_EACH(slot, animation, 0) {
        if (animations[slot].tick()) sprites[slot].pose ^= 1;
    }
}

}  // namespace

void new_game() {
    for (std::uint16_t& mask : masks) mask = 0;
    first_free = 0;
    state = first_state;
    spawn(Actor::ship, harbour);
}

void step(Keys keys) {
    const Slot ship = first_with(player);
    arrive();
    if (ship != none) sail(ship, keys);
    sway();
    rage();
    steer();
    seek();
    if (ship != none) fire(positions[ship]);
    move();
    strike();
    if (ship != none) collect(ship);
    if (ship != none) crash(ship);
    sink();
    age();
    cull();
    animate();
    ++state.frame;
}

void draw(Screen& screen) {
    screen.count = 0;
    FOR_EACH(slot, alive, 0) screen.put(positions[slot], sprites[slot], (masks[slot] & flashing) != 0);
}

const Game& status() {
    return state;
}

}  // namespace handheld
