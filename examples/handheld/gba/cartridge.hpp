// Keeps a game in the cartridge's save memory. A power cut in the middle of a save loses only that save.
#pragma once

#include "../world.hpp"

namespace handheld::cartridge {

/// Loads the last whole save, and returns false if there is none. Call it before the first `save`.
bool load(World& into);

/// False if the memory did not keep what was written.
bool save(const World& from);

}  // namespace handheld::cartridge
