// A scripted game, and the checksum of what it shows. Every chip and every version of the game must give the same one.
#pragma once

#include "../rules.hpp"

namespace handheld {

constexpr std::uint32_t script_frames = 1800;

/// The pilot holds both triggers, and weaves.
constexpr Keys scripted_keys(std::uint32_t frame) {
    const Keys climb = (frame + 32) / 64 % 2 == 0 ? key::up : key::down;
    const Keys surge = frame / 32 % 8 == 0 ? key::right : frame / 32 % 8 == 3 ? key::left : 0;
    return key::a | key::b | climb | surge;
}

constexpr std::uint32_t fold(std::uint32_t sum, const Screen& screen, const Game& state) {
    for (const Screen::Figure* figure = screen.figures; figure != screen.figures + screen.count; ++figure) {
        const int look = static_cast<int>(figure->sprite.actor) * 4 + figure->sprite.pose * 2 + figure->flashing;
        sum = sum * 31 + static_cast<std::uint32_t>((figure->x * 512 + figure->y) * 64 + look);
    }
    return sum * 31 + state.score * 8 + state.lives;
}

}  // namespace handheld
