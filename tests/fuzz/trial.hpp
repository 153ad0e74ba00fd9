// What every fuzz target asks of a reader, whatever its input.
#pragma once

#include <span>

#include <sloop/result.hpp>

#include "../levels/harbour.hpp"

namespace fuzz {

using Bytes = std::vector<std::byte>;
using Input = std::span<const std::byte>;
using harbour::World;

struct Target {
    const char* name;
    sloop::Result (*read)(World&, Input);
    /// Makes the seeds. An accepted world must come back from it through `reread`.
    Bytes (*write)(const World&);
    sloop::Result (*reread)(World&, Input);
    /// Makes the seeds in place of `write`.
    Bytes (*seed)(const World&) = nullptr;
};

/// Each fuzzer defines its own.
extern const std::span<const Target> targets;

void expect(bool holds, const char* promise);

/// Gives a new world the state in which a reader meets it.
void prepare(World& world);

Bytes snapshot_of(const World& world);
sloop::Result load(World& world, Input input);

}  // namespace fuzz
