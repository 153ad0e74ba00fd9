// copy_from: what the copy holds, what the target loses, and when it is refused.
#include "support/testing.hpp"

#include "support/paths.hpp"
#include "support/tracked.hpp"

namespace {

using namespace testing;
using sloop::Entity;

using Narrow = sloop::Handle<sloop::BasicEntity<10, 2>>;
using Plain = Dynamic<Fleet<int, 20>, 300, Narrow>;
using PlainFixed = sloop::World<Fleet<int, 20>, 300, Narrow>;
using World = Dynamic<Fleet<Tracked, 20>, 300>;

/// Plays a game that the seed decides, and gives the handles that it was issued.
template <class AnyWorld>
std::vector<std::uint64_t> play(AnyWorld& world, unsigned seed, int steps) {
    std::vector<std::uint64_t> issued;
    for (int step = 1; step <= steps; ++step) {
        seed = seed * 1664525U + 1013904223U;
        switch (seed >> 30) {
        case 0: issued.push_back(world.template try_spawn<crew, sunk>(step).bits()); break;
        case 1: issued.push_back(world.template try_spawn<treasure, asleep>(step).bits()); break;
        default: world.destroy(world.entity_at((seed >> 8) % world.capacity()));
        }
    }
    return issued;
}

template <class Target, class Source>
void check_copy(Target& target, Source& source) {
    const auto before = contents(source);
    target.copy_from(source);
    CHECK(contents(target) == before);
    CHECK(contents(source) == before);
    CHECK(listed(target.query({treasure, asleep})) == listed(source.query({treasure, asleep})));
    CHECK(play(target, 3, 300) == play(source, 3, 300));
    CHECK(contents(target) == contents(source));
}

}  // namespace

TYPE_TO_STRING(Plain);
TYPE_TO_STRING(World);

TEST_CASE_TEMPLATE("a copy has the same entities and the same future, whatever the target held", Copied, Plain, World) {
    const Ledger ledger;
    for (const std::size_t capacity : {1U, 65U, 256U, 700U}) {
        for (const int source_age : {0, 30, 1500}) {
            for (const int target_age : {0, 1500}) {
                CAPTURE(capacity);
                CAPTURE(source_age);
                CAPTURE(target_age);
                Copied source(capacity);
                Copied target(capacity);
                play(source, 1, source_age);
                play(target, 2, target_age);
                check_copy(target, source);
            }
        }
    }
}

TEST_CASE("a fixed and a dynamic world of one capacity copy each other, retired slots included") {
    PlainFixed fixed;
    Plain dynamic;
    play(fixed, 1, 2500);
    REQUIRE(fixed.retired() > 0);
    check_copy(dynamic, fixed);
    play(dynamic, 4, 200);
    check_copy(fixed, dynamic);
}

TEST_CASE("a copy ends each old value once, copies each new one once, and shares nothing") {
    const Ledger ledger;
    World source;
    World target;
    const Entity pearl = source.spawn<crew, treasure>(1, 2);
    target.spawn<crew, treasure>(3, 4);
    target.copy_from(source);
    for (const int id : {1, 2}) CHECK(ledger.times(Step::copied, id) == 1);
    for (const int id : {3, 4}) CHECK(ledger.times(Step::ended, id) == 1);
    source.clear();
    CHECK(ledger.alive() == 2);
    CHECK(target.fetch<treasure>(pearl) == 2);
}

TEST_CASE("a world that copies itself stays as it was") {
    const Ledger ledger;
    World world;
    play(world, 1, 100);
    const auto before = contents(world);
    world.copy_from(world);
    CHECK(contents(world) == before);
}

TEST_CASE("worlds of different capacities are refused") {
    const Ledger ledger;
    World target;
    const World source(301);
    const Entity pearl = target.spawn<crew, treasure>(1, 2);
    CHECK_PANICS(capacity_mismatch, target.copy_from(source));
    CHECK(target.fetch<crew>(pearl) == 1);
}

TEST_CASE("inside a pass a world cannot be replaced, and a copy of it holds no trace of the pass") {
    const Ledger ledger;
    for (const auto& way : ways<World>()) {
        CAPTURE(way.name);
        World world;
        World copy;
        const Entity pearl = world.spawn<crew, treasure, sunk>(1, 2);
        way.walk(world, [&](Entity) {
            const Entity young = world.spawn<crew, treasure, sunk>(3, 4);
            CHECK_PANICS(world_in_use, world.copy_from(copy));
            copy.copy_from(world);
            CHECK(way.list(copy) == Entities{pearl, young});
            CHECK(copy.query({}).contains(copy.spawn<crew, treasure, sunk>(5, 6)));
        });
        world.copy_from(copy);
        CHECK(way.list(world).size() == 3);
    }
}

TEST_CASE("a walk over a const world does not stop a copy, and goes on over the new contents") {
    const Ledger ledger;
    World world;
    World other;
    const Entity pearl = world.spawn<crew, treasure>(1, 2);
    world.spawn<crew, treasure>(3, 4);
    other.spawn<crew, treasure>(5, 6);
    Entities visited;
    for (const Entity entity : std::as_const(world).query({crew})) {
        visited.push_back(entity);
        world.copy_from(other);
    }
    CHECK(visited == Entities{pearl});
    CHECK(world.fetch<crew>(pearl) == 5);
}

TEST_CASE("a world cannot be replaced from inside one of its own unfinished calls") {
    Ledger ledger;
    World world;
    const World other;
    ledger.when(Step::ended, 1, [&] { CHECK_PANICS(world_in_use, world.copy_from(other)); });
    world.destroy(world.spawn<crew, treasure>(1, 2));
}

TEST_CASE("the destructors that a copy runs cannot change the world") {
    Ledger ledger;
    World world;
    const World other;
    const Entity pearl = world.spawn<crew, treasure>(1, 2);
    ledger.when(Step::ended, 1, [&] {
        CHECK_FALSE(world.destroy(pearl));
        CHECK_FALSE(world.remove<treasure>(pearl));
        CHECK_PANICS(change_in_teardown, world.spawn());
        CHECK_PANICS(change_in_teardown, world.add<sunk>(pearl));
    });
    world.copy_from(other);
    CHECK(world.size() == 0);
    CHECK(ledger.alive() == 0);
}

#if defined(__cpp_exceptions)
TEST_CASE("if a copy constructor throws, the target is left empty and usable") {
    for (const int failing : {1, 2, 3, 4}) {
        Ledger ledger;
        World source;
        World target;
        source.spawn<crew, treasure>(1, 2);
        source.spawn<crew, treasure>(3, 4);
        target.spawn<crew, treasure>(5, 6);
        ledger.when(Step::copied, failing, [] { throw Mishap{}; });
        CHECK_THROWS_AS(target.copy_from(source), Mishap);
        CHECK(target.size() == 0);
        CHECK(ledger.alive() == 4);
        while (target.try_spawn<treasure, asleep>(7)) {
        }
        CHECK(target.size() == 20);
        check_copy(target, source);
    }
}
#endif
