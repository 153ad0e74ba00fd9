// Changes that are recorded now and applied later.
#include "support/testing.hpp"

#include <array>

#include <sloop/commands.hpp>
#include <sloop/hierarchy.hpp>

#include "support/tracked.hpp"
#include "support/worlds.hpp"

using namespace testing;
using sloop::Entity;
using sloop::Flushed;

namespace {

enum Kind { crew, treasure, sunk, aboard, chart, anchor };

struct alignas(64) Chart {
    Chart(int number) : id(number) {}  // NOLINT(google-explicit-constructor)
    Chart(Chart&& other) noexcept : id(other.id) {
        CHECK(reinterpret_cast<std::uintptr_t>(this) % alignof(Chart) == 0);
        other.spent = true;
    }
    const int id;
    bool spent = false;
};

struct Anchor {
    Anchor(int flukes, int each) : weight(flukes * each) {}
    Anchor(Anchor&&) = delete;
    int weight;
};

using Layout = sloop::Layout<sloop::Column<crew, Tracked>, sloop::Pool<treasure, int, 1>, sloop::Tag<sunk>,
                             sloop::Parent<aboard>, sloop::Pool<chart, Chart, 2>, sloop::Column<anchor, Anchor>>;
struct World : sloop::World<Layout, 3> {};
using Sized = Dynamic<Layout, 3>;
using Commands = sloop::Commands<World, 512>;

constinit Commands static_commands;

}  // namespace

TYPE_TO_STRING(World);
TYPE_TO_STRING(Sized);

template <>
struct doctest::StringMaker<Flushed> {
    static String convert(const Flushed& counts) {
        return toString(counts.applied) + "/" + toString(counts.stale) + "/" + toString(counts.no_room);
    }
};

TEST_CASE_TEMPLATE("nothing happens until the flush, which keeps the recorded order", AnyWorld, World, Sized) {
    const Ledger ledger;
    AnyWorld world;
    const Entity pearl = world.template spawn<crew>(1);
    const Entity wreck = world.spawn();
    sloop::Commands<AnyWorld, 256> commands;
    CHECK(commands.template remove<crew>(pearl));
    CHECK(commands.template add<crew, sunk>(pearl, 2));
    CHECK(commands.template remove<sunk>(pearl));
    CHECK(commands.destroy(wreck));
    CHECK(commands.template spawn<crew>(3));
    CHECK(world.template fetch<crew>(pearl) == 1);

    CHECK(commands.flush(world) == Flushed{5, 0, 0});
    CHECK(world.template fetch<crew>(pearl) == 2);
    CHECK_FALSE(world.template has<sunk>(pearl));
    CHECK(world.template fetch<crew>(world.entity_at(wreck.index())) == 3);
    CHECK(ledger.alive() == 2);
    CHECK(commands.empty());
    CHECK(commands.flush(world) == Flushed{});
}

TEST_CASE("a command whose target has died is stale; the rest still run, and its value ends once") {
    const Ledger ledger;
    World world;
    const Entity wreck = world.spawn();
    Commands& commands = static_commands;
    commands.add<crew, sunk>(wreck, 1);
    commands.remove<sunk>(wreck);
    commands.destroy(wreck);
    commands.spawn<crew>(2);
    world.destroy(wreck);
    const Entity heir = world.spawn<sunk>();
    CHECK(commands.flush(world) == Flushed{1, 3, 0});
    CHECK(world.signature(heir) == World::Mask{sunk});
    CHECK(ledger.times(Step::ended, 1) == 1);
    CHECK(ledger.alive() == 1);
}

TEST_CASE("a dead parent, a cycle and an emplace on what is there are stale too") {
    World world;
    const Entity ship = world.spawn();
    const Entity mast = world.spawn<aboard>(ship);
    Commands commands;
    commands.spawn<aboard>(Entity{});
    commands.add<aboard>(mast, Entity{});
    commands.add<aboard>(ship, mast);
    commands.emplace<anchor>(ship, 2, 50);
    commands.emplace<anchor>(ship, 4, 50);
    CHECK(commands.flush(world) == Flushed{1, 4, 0});
    CHECK(world.fetch<aboard>(mast) == ship);
    CHECK(world.fetch<anchor>(ship).weight == 100);
    CHECK(world.size() == 2);
}

TEST_CASE("a command that finds no room is counted, and changes nothing") {
    const Ledger ledger;
    World world;
    const Entity rich = world.spawn<treasure>(1);
    const Entity poor = world.spawn();
    Commands commands;
    commands.add<crew, treasure>(poor, 2, 2);
    commands.spawn<treasure>(3);
    commands.add<treasure>(rich, 4);
    commands.spawn();
    commands.spawn<crew>(5);
    CHECK(commands.flush(world) == Flushed{2, 0, 3});
    CHECK(world.signature(poor).empty());
    CHECK(world.fetch<treasure>(rich) == 4);
    CHECK(ledger.alive() == 0);
}

TEST_CASE("values that are never flushed are destroyed") {
    const Ledger ledger;
    World world;
    {
        Commands commands;
        commands.spawn<crew>(1);
        commands.clear();
        CHECK(ledger.times(Step::ended, 1) == 1);
        CHECK(commands.flush(world) == Flushed{});
        commands.spawn<crew>(2);
    }
    CHECK(ledger.times(Step::ended, 2) == 1);
}

TEST_CASE("in memory of any size and alignment, a full buffer refuses, keeps what it has, and is empty after a flush") {
    World world;
    const Entity pearl = world.spawn();
    int most = 0;
    for (std::size_t size = 0; size < 600; size += 7) {
        CAPTURE(size);
        const std::size_t offset = size % 64;
        std::vector<std::byte> memory(offset + size);
        sloop::Commands<World, sloop::dynamic> commands{std::span(memory).subspan(offset)};
        int recorded = 0;
        while (commands.add<chart>(pearl, recorded + 1)) ++recorded;
        Chart refused = 0;
        CHECK_FALSE(commands.add<chart>(pearl, std::move(refused)));
        CHECK_FALSE(refused.spent);  // NOLINT(bugprone-use-after-move)

        auto moved = std::move(commands);
        CHECK(moved.flush(world) == Flushed{static_cast<std::size_t>(recorded), 0, 0});
        if (recorded > 0) CHECK(world.fetch<chart>(pearl).id == recorded);
        CHECK(moved.add<chart>(pearl, 1) == (recorded > 0));
        most = recorded > most ? recorded : most;
    }
    CHECK(most >= 2);
}

TEST_CASE("each call returns false when the buffer is full") {
    const Ledger ledger;
    sloop::Commands<World, 4> commands;
    CHECK_FALSE(commands.spawn<crew>(1));
    CHECK_FALSE(commands.add<treasure>({}, 1));
    CHECK_FALSE(commands.emplace<anchor>({}, 2, 50));
    CHECK_FALSE(commands.remove<sunk>({}));
    CHECK_FALSE(commands.destroy({}));
    CHECK(commands.empty());
}

TEST_CASE("a flush inside a pass obeys the pass's rules, and inside a run it panics with the commands kept") {
    const Ledger ledger;
    World world;
    const Entity first = world.spawn<crew>(1);
    Commands commands;
    commands.destroy(world.spawn<crew>(2));
    commands.spawn<crew>(3);
    CHECK_PANICS(change_in_run, world.view<crew>().each_run([&](std::span<Tracked>) { commands.flush(world); }));
    Entities visited;
    for (const Entity entity : world.query({crew})) {
        visited.push_back(entity);
        CHECK(commands.flush(world) == Flushed{2, 0, 0});
    }
    CHECK(visited == Entities{first});
}

TEST_CASE("what is recorded during a flush runs in it, after the rest") {
    Ledger ledger;
    World world;
    const Entity pearl = world.spawn<crew>(1);
    Commands commands;
    commands.remove<crew>(pearl);
    commands.add<treasure>(pearl, 2);
    ledger.when(Step::ended, 1, [&] { commands.add<treasure>(pearl, 3); });
    CHECK(commands.flush(world) == Flushed{3, 0, 0});
    CHECK(world.fetch<treasure>(pearl) == 3);
}

#if defined(__cpp_exceptions)
TEST_CASE("a command that throws is spent, and the later ones wait for the next flush") {
    Ledger ledger;
    World world;
    Commands commands;
    commands.spawn<crew>(1);
    commands.spawn<crew>(2);
    ledger.when(Step::moved, 1, [] { throw Mishap{}; });
    CHECK_THROWS_AS(commands.flush(world), Mishap);
    CHECK(world.size() == 0);
    CHECK(commands.flush(world) == Flushed{1, 0, 0});
    CHECK(ledger.alive() == 1);
}
#endif

TEST_CASE("a recorded call runs in its turn, and can spawn a parent and its child") {
    const Ledger ledger;
    World world;
    sloop::Commands<World, 128> commands;
    const Entity pearl = world.spawn();
    commands.add<crew>(pearl, 3);
    CHECK(commands.call([pearl](World& it) { it.spawn<aboard, crew>(it.spawn(), it.fetch<crew>(pearl)); }));
    commands.destroy(pearl);
    CHECK(!commands.call([bulk = std::array<char, 128>{}](World& it) { it.spawn<crew>(bulk[0]); }));
    CHECK(world.size() == 1);

    CHECK(commands.flush(world) == Flushed{.applied = 3});
    CHECK(world.size() == 2);
    CHECK(world.fetch<crew>(world.query({aboard}).first()) == 3);
}
