// Shows the game on a Game Boy Advance's screen.
#pragma once

#include "../rules.hpp"

namespace handheld::video {

/// The text in the middle of the screen.
enum class Banner { none, paused, sunk, rewinding, saving, saved, not_saved };

/// Loads the art, and switches the screen on.
void start();

/// Call it as the vertical blank begins, since it writes what the screen is drawn from.
void show(const Screen& screen, const Game& state, Banner banner);

}  // namespace handheld::video
