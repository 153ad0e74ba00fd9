// The targets for migration: saves of an older layout, with forged descriptions, read into one that differs in every
// way. `--target=migrated_json` picks the text, and `--seeds=FOLDER` first writes seeds there.
#include <cstdio>
#include <cstdlib>
#include <optional>
#include <vector>

#include <sloop/json.hpp>
#include <sloop/multi.hpp>
#include <sloop/snapshot.hpp>

#include "../saving/ordinary.hpp"
#include "repair.hpp"

namespace before {

enum class Rig { raft, junk, brig };

struct Chart {
    int depth;
    std::vector<Chart> parts;
    std::optional<ordinary::Goods> cache;
};

struct Ship {
    float sails;
    std::variant<Rig, Chart> old;
    Rig rig;
    std::uint8_t planks;
};

struct Order {
    std::variant<ordinary::Chase, float, std::string> task;
    std::map<Rig, short> counts;
    bool hatches[2];
    Ship ship;
};

enum class Kind { goods, chart, orders };
using World = sloop::World<sloop::Layout<sloop::Column<Kind::goods, ordinary::Goods>,
                                         sloop::Pool<Kind::chart, Chart, 2>, sloop::Multi<Kind::orders, Order, 4>>,
                           8>;

}  // namespace before

namespace {

struct Chart {
    std::vector<Chart> parts;
    double fathoms;
};

struct Order {
    ordinary::Ship ship;
    std::bitset<5> hatches;
    std::map<ordinary::Rig, float> counts;
    std::variant<std::string, int, ordinary::Chase> task;
};

enum class Kind { map, orders, goods };
using World = sloop::World<sloop::Layout<sloop::Column<Kind::goods, ordinary::Goods>, sloop::Pool<Kind::map, Chart, 2>,
                                         sloop::Multi<Kind::orders, Order, 4>>,
                           8>;

constexpr sloop::Migration migrations[] = {sloop::renamed("chart", "map"), sloop::renamed("map.depth", "map.fathoms"),
                                           "chart.cache", "orders.ship.old"};
bool as_text = false;

void expect(bool holds, const char* promise) {
    if (holds) return;
    std::fprintf(stderr, "broken: %s\n", promise);
    std::abort();
}

template <class AnyWorld>
std::string write(const AnyWorld& world) {
    if (as_text) return sloop::to_json(world);
    std::string bytes(sloop::snapshot_size(world), '\0');
    expect(!!sloop::save(world, std::as_writable_bytes(std::span(bytes))), "a world can be saved");
    return bytes;
}

sloop::Result read(World& world, std::string_view input) {
    if (as_text) return sloop::from_json(world, input, migrations);
    const std::vector<std::byte> bytes = fuzz::repaired(std::as_bytes(std::span(input)));
    const auto source = [&](std::size_t offset, std::span<std::byte> part) {
        if (offset > bytes.size() || part.size() > bytes.size() - offset) return false;
        std::copy_n(bytes.data() + offset, part.size(), part.data());
        return true;
    };
    return input.size() % 2 == 0 ? sloop::load(world, bytes, migrations) : sloop::load(world, source, migrations);
}

void write_seed(const std::string& folder) {
    using enum before::Kind;
    using before::Rig;
    before::World world;
    const sloop::Entity anne = world.spawn();
    const before::Chart reef{3, {{4, {}, {}}}, ordinary::sample(anne, {})};
    world.spawn<goods, chart>(ordinary::sample({}, anne), reef);
    sloop::append<orders>(
        world, anne, {ordinary::Chase{anne, 2}, {{Rig::junk, 1}, {Rig::brig, 2}}, {true}, {3, reef, Rig::brig, 9}});
    sloop::append<orders>(world, anne, {"wait", {}, {}, {0, Rig::raft, Rig::raft, 0}});
    const std::string seed = write(world);
    World migrated;
    const sloop::Result result = read(migrated, seed);
    expect(!!result, result.message());
    std::FILE* const file = std::fopen((folder + "/seed").c_str(), "wb");
    expect(file != nullptr && std::fwrite(seed.data(), seed.size(), 1, file) == 1 && std::fclose(file) == 0,
           "the seed can be written");
}

}  // namespace

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int LLVMFuzzerInitialize(const int* count, char*** arguments) {
    for (const std::string_view argument : std::span(*arguments, static_cast<std::size_t>(*count))) {
        if (argument == "--target=migrated_json") as_text = true;
        if (argument.starts_with("--seeds=")) write_seed(std::string(argument.substr(argument.find('=') + 1)));
    }
    return 0;
}

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    World world;
    world.spawn<Kind::goods>(ordinary::Goods{});
    const std::uint64_t original = sloop::checksum(world);
    if (!read(world, {reinterpret_cast<const char*>(data), size})) {
        expect(sloop::checksum(world) == original, "a refusal leaves the world as it was");
        return 0;
    }
    World copy;
    expect(!!read(copy, write(world)), "an accepted world can be saved and loaded");
    expect(sloop::checksum(copy) == sloop::checksum(world), "it comes back the same");
    return 0;
}
