// The targets for binary snapshots.
#include <sloop/snapshot.hpp>

#include "repair.hpp"
#include "trial.hpp"

namespace fuzz {
namespace {

sloop::Result load_repaired(World& world, Input input) {
    return load(world, repaired(input));
}

/// The size in the header is left wrong for one input in eight, so that the source is asked for what it lacks.
sloop::Result load_from_source(World& world, Input input) {
    const Bytes bytes = input.size() % 8 == 0 ? Bytes(input.begin(), input.end()) : repaired(input);
    const auto source = [&](std::size_t offset, std::span<std::byte> part) {
        if (offset > bytes.size() || part.size() > bytes.size() - offset) return false;
        std::copy_n(bytes.data() + offset, part.size(), part.data());
        return true;
    };
    return sloop::load(world, source, {"old"});
}

constexpr Target all[] = {
    {"load", load, snapshot_of, load},
    {"load_repaired", load_repaired, snapshot_of, load},
    {"load_source", load_from_source, snapshot_of, load},
};

}  // namespace

const std::span<const Target> targets = all;

}  // namespace fuzz
