// The targets for deltas. Their base is the world that `prepare` makes.
#include <algorithm>

#include <sloop/delta.hpp>

#include "trial.hpp"

namespace fuzz {
namespace {

using enum harbour::Kind;

constexpr World::Mask drawn{position, ship, aboard, moved, logbook};

World::Mask kinds_of(bool masked) {
    return masked ? drawn : drawn | World::Mask{chart, orders, follows, sunk, asleep, motto};
}

Bytes delta_of(const World& base, const World& now, bool masked) {
    Bytes bytes;
    const auto sink = [&](std::span<const std::byte> part) {
        bytes.insert(bytes.end(), part.begin(), part.end());
        return true;
    };
    expect(!!sloop::save_delta(base, now, sink, kinds_of(masked)), "a delta can be saved");
    return bytes;
}

template <bool masked>
Bytes write(const World& world) {
    World base(world.capacity());
    prepare(base);
    return delta_of(base, world, masked);
}

/// Gives the input the header that suits the world, and the right size and seal, so that it reaches the parser.
Bytes repaired(const World& world, Input input, bool masked) {
    using namespace sloop::detail;
    constexpr std::size_t size_offset = 5;
    Bytes bytes(input.begin(), input.end());
    if (bytes.size() < delta_header_size + trailer_size) return bytes;
    std::copy_n(delta_of(world, world, masked).begin(), delta_header_size, bytes.begin());
    write_little_endian(&bytes[size_offset], static_cast<std::uint32_t>(bytes.size()));
    Hash hash;
    hash.add(bytes.data(), bytes.size() - trailer_size);
    write_little_endian(&bytes[bytes.size() - trailer_size], hash.value());
    return bytes;
}

sloop::Result load_as_it_is(World& world, Input input) {
    return sloop::load_delta(world, input);
}

sloop::Result load_repaired(World& world, Input input) {
    return sloop::load_delta(world, repaired(world, input, false));
}

sloop::Result load_masked_from_source(World& world, Input input) {
    const Bytes bytes = repaired(world, input, true);
    const auto source = [&](std::size_t offset, std::span<std::byte> part) {
        if (offset > bytes.size() || part.size() > bytes.size() - offset) return false;
        std::copy_n(bytes.data() + offset, part.size(), part.data());
        return true;
    };
    return sloop::load_delta(world, source, drawn);
}

constexpr Target all[] = {
    {"load_delta", load_as_it_is, write<false>, load_as_it_is},
    {"load_delta_repaired", load_repaired, write<false>, load_as_it_is},
    {"load_delta_masked", load_masked_from_source, write<false>, load_as_it_is, write<true>},
};

}  // namespace

const std::span<const Target> targets = all;

}  // namespace fuzz
