// A network game from its start to its goodbyes, in a window or without one.
#pragma once

#include <vector>

#include "peer.hpp"

namespace broadside {

/// Keys in place of a keyboard: a byte for each frame.
using Script = std::optional<std::vector<std::byte>>;

/// Returns when the player quits, or when both sides have verified the script's last frame. If the game ends in
/// another way, it says why on `stderr`, and the window stays open with the message.
Problem play_online(Peer& peer, const Script& script);

/// The same with no window, so it returns when the game ends. It plays a script at four times the usual speed.
void play_headless(Peer& peer, const Script& script);

}  // namespace broadside
