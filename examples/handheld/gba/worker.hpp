// Recording, rewinding and saving each take longer than a frame. So the main loop does them, on a copy of the world,
// in the time that the game's interrupt leaves over. The two never touch the same world at once.
#pragma once

#include "../world.hpp"

namespace handheld::worker {

enum class Job { none, record, go_back, save };

/// The main loop.
[[noreturn]] void run();

// These are for the interrupt. While `busy` is true, it must call none of the others.

bool busy();
/// Hands over a copy of the world.
void start(Job job, const World& now);
/// Whether the last job worked. Going back fails once there is no earlier record.
bool succeeded();
/// The world that `Job::go_back` reached.
const World& result();

}  // namespace handheld::worker
