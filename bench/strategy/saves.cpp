// Saved games. This file's time to compile is that of `save`, `load` and `checksum`.
#include <vector>

#include <sloop/snapshot.hpp>

#include "world.hpp"

namespace strategy {

bool copy_through_a_save(const World& from, World& to) {
    std::vector<std::byte> bytes(sloop::snapshot_size(from));
    return sloop::save(from, bytes) && sloop::load(to, bytes);
}

std::uint64_t fingerprint(const World& world) {
    return sloop::checksum(world);
}

}  // namespace strategy
