// libFuzzer's entry points. `--target=NAME` picks the reader, and `--seeds=FOLDER` first writes seeds for it there.
#include "trial.hpp"

#include <cstdio>
#include <cstdlib>
#include <cstring>

#include <sloop/snapshot.hpp>

#include "../levels/play.hpp"

namespace fuzz {
namespace {

const Target* target = nullptr;

void write_seeds(const std::string& folder) {
    Random random;
    for (const std::size_t capacity : {8U, 70U, 300U}) {
        World world(capacity);
        prepare(world);
        for (int round = 0; round < 2; ++round) {
            play(world, random, 40);
            const Bytes seed = (target->seed != nullptr ? target->seed : target->write)(world);
            const std::string path = folder + "/seed-" + std::to_string(capacity) + "-" + std::to_string(round);
            std::FILE* const file = std::fopen(path.c_str(), "wb");
            expect(file != nullptr && std::fwrite(seed.data(), 1, seed.size(), file) == seed.size() &&
                       std::fclose(file) == 0,
                   "the seeds can be written");
            World fresh(capacity);
            prepare(fresh);
            expect(!!target->read(fresh, seed), "a seed is accepted");
        }
    }
}

void check_accepted(World& world) {
    World copy(world.capacity());
    prepare(copy);
    expect(!!target->reread(copy, target->write(world)), "an accepted world can be saved and loaded");
    expect(sloop::checksum(copy) == sloop::checksum(world), "it comes back the same");

    Random random;
    Random twin;
    expect(play(world, random, 24) == play(copy, twin, 24), "it goes on with the same handles");
    expect(sloop::checksum(copy) == sloop::checksum(world), "it goes on in the same way");
    expect(!!load(copy, snapshot_of(world)), "it can still be saved");
    world.clear();
    expect(world.size() == 0 && world.count<harbour::ship>() + world.count<harbour::orders>() == 0,
           "it can be emptied");
}

void try_input(Input input, std::size_t capacity) {
    World world(capacity);
    prepare(world);
    const std::uint64_t before = sloop::checksum(world);
    const sloop::Result result = target->read(world, input);
    if (result) return check_accepted(world);
    expect(sloop::checksum(world) == before, "a refusal leaves the world as it was");
    expect(*result.message() != '\0', "a refusal has a message");
}

}  // namespace

void expect(bool holds, const char* promise) {
    if (holds) return;
    std::fprintf(stderr, "broken: %s\n", promise);
    std::abort();
}

void prepare(World& world) {
    Random random;
    play(world, random, 48);
}

Bytes snapshot_of(const World& world) {
    Bytes bytes(sloop::snapshot_size(world));
    expect(!!sloop::save(world, bytes), "a world can be saved");
    return bytes;
}

sloop::Result load(World& world, Input input) {
    return sloop::load(world, input, {"old"});
}

}  // namespace fuzz

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int LLVMFuzzerInitialize(const int* count, char*** arguments) {
    const char* seeds = nullptr;
    for (const std::string_view argument : std::span(*arguments, static_cast<std::size_t>(*count))) {
        if (argument.starts_with("--seeds=")) seeds = argument.data() + std::strlen("--seeds=");
        for (const fuzz::Target& each : fuzz::targets)
            if (argument == std::string("--target=") + each.name) fuzz::target = &each;
    }
    fuzz::expect(fuzz::target != nullptr, "--target names one of this program's");
    if (seeds != nullptr) fuzz::write_seeds(seeds);
    return 0;
}

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    // Only the larger has lanes.
    fuzz::try_input(std::as_bytes(std::span(data, size)), size % 4 == 0 ? 70 : 300);
    return 0;
}
