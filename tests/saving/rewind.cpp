// Rewind, and what it shares with History.
#include "armada.hpp"

#include <sloop/history.hpp>
#include <sloop/rewind.hpp>

namespace armada {
namespace {

using Inner = sloop::Rewind<Base, 1500>;

struct Rewind : private Memory, Inner {
    explicit Rewind(std::size_t slots = 40) : Memory{Bytes(bytes_for(slots))}, Inner(bytes, slots) {}
};

TEST_CASE("any frame that is held comes back exactly, while the oldest make room") {
    Random random;
    for (const std::size_t capacity : {40U, 300U}) {
        World world(capacity);
        Rewind rewind(capacity);
        std::map<std::uint64_t, Bytes> truth;
        std::uint64_t frame = 0;
        std::size_t most = 0;
        int dropped = 0;
        for (int round = 0; round < 400; ++round) {
            play(world, random, 3);
            frame += 1 + random.below(3);
            rewind.record(frame, world);
            truth[frame] = testing::saved<Base>(world);
            for (; truth.begin()->first < rewind.earliest(); ++dropped) truth.erase(truth.begin());
            REQUIRE(rewind.size() == truth.size());
            REQUIRE(rewind.latest() == frame);
            most = std::max(most, rewind.size());
            if (random.below(12) != 0) continue;

            const std::uint64_t wanted = frame - random.below(12);
            const bool held = truth.contains(wanted);
            REQUIRE(rewind.contains(wanted) == held);
            REQUIRE(rewind.restore(wanted, world) == held);
            if (held) truth.erase(truth.upper_bound(frame = wanted), truth.end());
            REQUIRE(testing::saved<Base>(world) == truth[frame]);
            check_invariants(world);
        }
        CHECK(most > 10);
        CHECK(dropped > 50);
    }
}

TEST_CASE("recording an earlier frame forgets it and all after it") {
    World world;
    Rewind rewind;
    CHECK(!rewind.restore(0, world));
    for (std::uint64_t frame = 5; frame < 10; ++frame) {
        world.spawn();
        CHECK(rewind.record(frame, world));
    }
    rewind.record(7, world);
    CHECK(rewind.size() == 3);
    REQUIRE(rewind.restore(7, world));
    CHECK(world.size() == 5);
    REQUIRE(rewind.restore(6, world));
    CHECK(world.size() == 2);
    rewind.record(1, world);
    CHECK(rewind.size() == 1);
    rewind.clear();
    CHECK(!rewind.contains(1));
}

TEST_CASE("a step that does not fit leaves the latest frame alone") {
    World world;
    Rewind rewind;
    rewind.record(0, world);
    world.fetch<motto>() = std::string(2000, 'a');
    CHECK(rewind.record(1, world));
    world.fetch<motto>() = "b";
    CHECK(!rewind.record(2, world));
    CHECK(rewind.earliest() == 2);
    world.spawn();
    CHECK(rewind.record(3, world));
    REQUIRE(rewind.restore(2, world));
    CHECK(world.size() == 0);
    CHECK(world.fetch<motto>() == "b");

    World other(41);
    CHECK_PANICS(capacity_mismatch, rewind.record(2, other));
    CHECK_PANICS(capacity_mismatch, rewind.restore(2, other));
    CHECK(rewind.contains(2));
}

TEST_CASE("a restore drops transient kinds, keeps local ones, and is heard once") {
    World world;
    Rewind rewind;
    const Entity ship = world.spawn<position, texture>({1, 2}, 3);
    const int heard = Lookout::replacements;
    rewind.record(0, world);
    const Entity raft = world.spawn<sprite>(std::make_unique<int>(1));
    rewind.record(1, world);
    rewind.record(2, world);
    world.add<sprite>(ship, std::make_unique<int>(2));
    world.fetch<volume>() = 11;
    CHECK(Lookout::replacements == heard);

    SUBCASE("the latest frame") {
        REQUIRE(rewind.restore(2, world));
        CHECK(*world.fetch<sprite>(raft) == 1);
    }
    SUBCASE("an earlier one") {
        REQUIRE(rewind.restore(0, world));
        CHECK(world.count<sprite>() == 1);
    }
    CHECK(world.signature(ship) == World::Mask{position, east, moved, sprite});
    CHECK(*world.fetch<sprite>(ship) == 2);
    CHECK(world.fetch<volume>() == 11);
    CHECK(Lookout::replacements == heard + 1);
}

struct Game {
    int lives = 3;
};
using Small = sloop::World<sloop::Layout<sloop::Column<position, Vec2>, sloop::Singleton<volume, Game>>, 16>;

template <class T>
bool is_zero(const T& object) {
    const auto bytes = std::as_bytes(std::span(&object, 1));
    return std::all_of(bytes.begin(), bytes.end(), [](std::byte one) { return one == std::byte{}; });
}

TEST_CASE("a static Rewind or History starts as zero bytes, whatever its world starts as") {
    static constinit sloop::Rewind<Small, 256> rewind;
    static constinit sloop::History<Small, 2> history;
    static_assert(std::is_trivially_destructible_v<decltype(rewind)> == std::is_trivially_destructible_v<Small>);
    CHECK(is_zero(rewind));
    CHECK(is_zero(history));

    Small world;
    rewind.record(0, world);
    world.spawn<position>({1, 2});
    --world.fetch<volume>().lives;
    rewind.record(1, world);
    REQUIRE(rewind.restore(0, world));
    CHECK(world.size() == 0);
    CHECK(world.fetch<volume>().lives == 3);
}

}  // namespace
}  // namespace armada
