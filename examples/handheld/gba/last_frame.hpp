// What the last frame produced. The next one shows it, and a test or a debugger can read it from RAM.
#pragma once

#include "../rules.hpp"
#include "video.hpp"

namespace handheld {

struct LastFrame {
    std::uint32_t number;  // counts the frames shown, also while the game is paused
    std::uint32_t cycles;  // from the vertical blank to the end of its work
    video::Banner banner;
    Game state;
    Screen screen;
};

}  // namespace handheld
