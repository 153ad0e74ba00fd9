// The real frame's 20 systems. None is inlined, as if each were in a file of its own.
#pragma once

#include "kinds.hpp"

namespace bench::real {

inline constexpr float dt = 1.0F / 60;

constexpr std::int32_t whole(float value) {
    return static_cast<std::int32_t>(value);
}

constexpr auto least(auto a, auto b) {
    return a < b ? a : b;
}

[[gnu::noinline]] void steer(auto& ecs) {
    each<With<>, Without<Stunned>>(ecs, [](Acceleration& a, const Target& target, const Position& p) {
        a.x = (target.x - p.x) * 0.01F;
        a.y = (target.y - p.y) * 0.01F;
        a.z = (target.z - p.z) * 0.01F;
    });
}

[[gnu::noinline]] void accelerate(auto& ecs) {
    each<With<>, Without<Stunned>>(ecs, [](Velocity& v, const Acceleration& a) {
        v.x += a.x * dt;
        v.y += a.y * dt;
        v.z += a.z * dt;
    });
}

[[gnu::noinline]] void fall(auto& ecs) {
    each<With<Falls>, Without<Sleeping>>(ecs, [](Velocity& v, const Mass& mass) { v.z -= mass.kg * dt; });
}

[[gnu::noinline]] void slow(auto& ecs) {
    each(ecs, [](Velocity& v, const Drag& drag) {
        const float k = 1.0F - drag.k * dt;
        v.x *= k;
        v.y *= k;
        v.z *= k;
    });
}

[[gnu::noinline]] void follow(auto& ecs) {
    each(ecs, [](Trail& trail, const Position& p) { trail = {p.x, p.y, p.z}; });
}

[[gnu::noinline]] void move(auto& ecs) {
    each<With<>, Without<Sleeping>>(ecs, [](Position& p, const Velocity& v) {
        p.x += v.x * dt;
        p.y += v.y * dt;
        p.z += v.z * dt;
    });
}

[[gnu::noinline]] void turn(auto& ecs) {
    each(ecs, [](Rotation& rotation, const Spin& spin) { rotation.angle += spin.rate * dt; });
}

[[gnu::noinline]] void place(auto& ecs) {
    each<With<>, Without<Fixed>>(ecs, [](Transform& transform, const Position& p, const Rotation& rotation) {
        const float c = 1.0F - rotation.angle * rotation.angle * 0.5F;
        transform = {c, rotation.angle, -rotation.angle, c, p.x, p.y};
    });
}

[[gnu::noinline]] void enclose(auto& ecs) {
    each<With<>, Without<Fixed>>(ecs, [](Bounds& bounds, const Position& p, const Collider& collider) {
        bounds = {p.x - collider.radius, p.y - collider.radius, p.x + collider.radius, p.y + collider.radius};
    });
}

[[gnu::noinline]] void age(auto& ecs) {
    each(ecs, [](Lifetime& lifetime) { lifetime.left -= dt; });
}

[[gnu::noinline]] void fade(auto& ecs) {
    each(ecs, [](Tint& tint, const Lifetime& lifetime) { tint.a = lifetime.left * 0.5F; });
}

[[gnu::noinline]] void animate(auto& ecs) {
    each<With<>, Without<Hidden>>(ecs, [](Animation& animation, Sprite& sprite) {
        animation.time += animation.rate * dt;
        sprite.frame = whole(animation.time * 8.0F) & 7;
    });
}

[[gnu::noinline]] void think(auto& ecs) {
    each<With<>, Without<Stunned, Sleeping>>(ecs, [](Brain& brain, const Health& health) {
        if (--brain.timer > 0) return;
        brain.timer = 30;
        brain.state = (brain.state + 1) & 3;
        brain.fear = health.max - health.hp;
    });
}

[[gnu::noinline]] void reload(auto& ecs) {
    each<With<>, Without<Stunned>>(ecs, [](Weapon& weapon) {
        weapon.cooldown -= dt;
        if (weapon.cooldown < 0.0F) weapon.cooldown = weapon.period;
    });
}

[[gnu::noinline]] void burn(auto& ecs) {
    each<With<Burning>>(ecs, [](Health& health) { health.hp -= 1; });
}

[[gnu::noinline]] void heal(auto& ecs) {
    each<With<>, Without<Burning>>(
        ecs, [](Health& health, const Regen& regen) { health.hp = least(health.hp + regen.rate, health.max); });
}

[[gnu::noinline]] void recharge(auto& ecs) {
    each(ecs, [](Shield& shield) { shield.charge = least(shield.charge + dt, shield.limit); });
}

[[gnu::noinline]] void flicker(auto& ecs) {
    each<With<>, Without<Hidden>>(ecs, [](Light& light) { light.power = 2.0F - light.power; });
}

[[gnu::noinline]] std::uint64_t threat(auto& ecs) {
    std::uint64_t sum = 0;
    each<With<Projectile>>(ecs, [&](const Position& p, const Damage& damage, const Collider& collider) {
        sum += static_cast<std::uint32_t>(whole(p.x + collider.radius) + damage.points);
    });
    return sum;
}

[[gnu::noinline]] std::uint64_t draw(auto& ecs) {
    std::uint64_t sum = 0;
    each<With<>, Without<Hidden>>(ecs, [&](const Position& p, const Sprite& sprite) {
        sum += static_cast<std::uint32_t>((whole(p.x) + whole(p.y)) ^ (sprite.id + sprite.frame));
    });
    return sum;
}

/// Gives the sum of what the last two compute.
std::uint64_t run_systems(auto& ecs) {
    steer(ecs);
    accelerate(ecs);
    fall(ecs);
    slow(ecs);
    follow(ecs);
    move(ecs);
    turn(ecs);
    place(ecs);
    enclose(ecs);
    age(ecs);
    fade(ecs);
    animate(ecs);
    think(ecs);
    reload(ecs);
    burn(ecs);
    heal(ecs);
    recharge(ecs);
    flicker(ecs);
    const std::uint64_t danger = threat(ecs);
    return danger + draw(ecs);
}

}  // namespace bench::real
