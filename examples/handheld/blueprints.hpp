// What each actor starts with. The table is constant, so it stays in ROM.
#pragma once

#include <sloop/blueprint.hpp>

#include "world.hpp"

namespace handheld {

using Blueprint = sloop::Blueprint<World, position, velocity, sprite, box, animation, health, damage, lifetime, points,
                                   gun, wave, boss, pickup>;

/// It flies to the right at `speed`, in 64ths of a pixel a frame, and changes its pose every `period` frames.
constexpr Blueprint flier(Actor actor, int speed, std::uint8_t period) {
    return Blueprint()
        .with<position>({})
        .with<velocity>(vec(speed, 0))
        .with<sprite>({actor, 0})
        .with<animation>({period, 0});
}

constexpr Blueprint foe(Actor actor, int speed, std::uint8_t period) {
    return flier(actor, speed, period).with<damage>(1).with<enemy>();
}

// clang-format off
/// In the order of Actor.
constexpr Blueprint blueprints[] = {
    flier(Actor::ship, 0, 8).with<box>({4, 4}).with<player>(),
    flier(Actor::ball, 256, 0).without<animation>().with<box>({3, 3}).with<damage>(1).with<shot>(),
    flier(Actor::rocket, 64, 2).with<box>({3, 3}).with<damage>(2).with<lifetime>(100).with<shot, seeker>(),
    foe(Actor::gull, -96, 8).with<box>({6, 5}).with<health>(1).with<points>(10),
    foe(Actor::ray, -64, 12).with<box>({7, 5}).with<health>(3).with<points>(20).with<wave>({6, 0}),
    foe(Actor::balloon, -32, 16).with<box>({6, 7}).with<health>(8).with<points>(50).with<gun>({70, 0}).with<wave>({1, 0}),
    foe(Actor::kraken, 0, 16).with<box>({13, 14}).with<health>(120).with<points>(250).with<gun>({50, 0}).with<boss>({}),
    flier(Actor::ink, 0, 4).with<box>({2, 2}).with<damage>(1),
    flier(Actor::coin, -48, 8).with<box>({8, 8}).with<pickup>({25, 0}),
    flier(Actor::keg, -48, 8).with<box>({10, 10}).with<pickup>({5, 1}).with<wave>({2, 0}),
    flier(Actor::blast, 0, 8).with<lifetime>(15),
    flier(Actor::spark, 0, 10).with<lifetime>(20),
    flier(Actor::star, -64, 20),
};
// clang-format on

}  // namespace handheld
