// Components' constructors that throw, or that try to change the world.
#include "support/testing.hpp"

#include "support/paths.hpp"
#include "support/tracked.hpp"

using namespace testing;
using sloop::Entity;

using World = Dynamic<Fleet<Tracked, 2>, 8>;

/// A bundle's values are built by the caller, and the world moves them.
static Step step_in_cell(const Adder<World>& adder) {
    return adder.form == Form::bundle ? Step::moved : Step::built;
}

TEST_CASE("a constructor may read the world, where its value is not yet to be seen, and panics if it changes it") {
    for (const auto& adder : adders<World>()) {
        CAPTURE(adder.name);
        Ledger ledger;
        World world;
        const Entity pearl = world.spawn();
        const Entity other = world.spawn<crew, treasure>(1, 2);
        ledger.when(step_in_cell(adder), 7, [&] {
            CHECK(world.fetch<crew>(other) == 1);
            CHECK(world.signature(pearl).empty());
            CHECK(listed(world.query({adder.kind})) == Entities{other});
            CHECK_PANICS(change_in_constructor, world.spawn());
            CHECK_PANICS(change_in_constructor, world.add<sunk>(other));
            CHECK_PANICS(change_in_constructor, world.add<crew>(other, 3));
            for (const auto& ender : enders<World>()) CHECK_PANICS(change_in_constructor, ender.run(world, other));
        });
        CHECK(adder.run(world, pearl, 7));
        CHECK(world.destroy(other));
    }
}

TEST_CASE("the constructors of a spawn and of a replacement cannot change the world either") {
    Ledger ledger;
    World world;
    const auto meddle = [&] { CHECK_PANICS(change_in_constructor, world.spawn()); };
    ledger.when(Step::moved, 2, meddle);
    const Entity pearl = world.spawn<crew, treasure>(1, 2);
    ledger.when(Step::built, 3, meddle);
    ledger.when(Step::moved, 3, meddle);
    world.add<crew>(pearl, 3);
    CHECK(world.size() == 1);
}

TEST_CASE("a value is built once in its cell, and is neither copied nor moved after that") {
    const Ledger ledger;
    World world;
    const Entity wreck = world.spawn<crew, treasure>(1, 2);
    const Entity pearl = world.spawn();
    world.emplace<crew>(pearl, 7);
    world.emplace<treasure>(pearl, 7);
    world.destroy(wreck);
    world.add<burning, crew>(world.spawn(), 3);
    CHECK(ledger.times(Step::built, 7) == 2);
    CHECK(ledger.times(Step::moved, 7) == 0);
    CHECK(ledger.times(Step::copied, 7) == 0);
}

#if defined(__cpp_exceptions)

namespace {

void fail() {
    throw Mishap{};
}

std::size_t room_for_treasure(World& world) {
    std::size_t room = 0;
    while (world.try_spawn<treasure>(9)) ++room;
    return room;
}

}  // namespace

TEST_CASE("if a constructor throws in any add, no bit is set, no cell is used and no destructor runs for it") {
    for (const auto& adder : adders<World>()) {
        CAPTURE(adder.name);
        Ledger ledger;
        World world;
        const Entity pearl = world.spawn();
        const auto before = contents(world);
        ledger.when(step_in_cell(adder), 7, fail);
        CHECK_THROWS_AS(adder.run(world, pearl, 7), Mishap);
        CHECK(contents(world) == before);
        CHECK(ledger.alive() == 0);
        CHECK(room_for_treasure(world) == 2);
    }
}

TEST_CASE("if any value of a bundle throws, those before it end and the entity gains nothing") {
    for (const int failing : {1, 2, 3}) {
        Ledger ledger;
        World world;
        const Entity pearl = world.spawn();
        ledger.when(Step::moved, failing, fail);
        CHECK_THROWS_AS((world.add<treasure, sunk, crew, parrot>(pearl, 1, 2, 3)), Mishap);
        CHECK(world.signature(pearl).empty());
        CHECK(ledger.alive() == 0);
        CHECK(room_for_treasure(world) == 2);
    }
}

TEST_CASE("a spawn that throws uses no slot: the next handles are those it would have been without it") {
    for (const std::size_t capacity : {8U, 300U}) {
        for (const int failing : {1, 2}) {
            Ledger ledger;
            World world(capacity);
            World twin(capacity);
            ledger.when(Step::moved, failing, fail);
            CHECK_THROWS_AS((world.spawn<treasure, crew>(1, 2)), Mishap);
            ledger.when(Step::moved, failing, fail);
            CHECK_THROWS_AS((world.try_spawn<treasure, crew>(1, 2)), Mishap);
            CHECK(world.size() == 0);
            CHECK(ledger.alive() == 0);
            CHECK(world.spawn() == twin.spawn());
            CHECK(world.spawn<treasure, crew>(1, 2) == twin.spawn<treasure, crew>(1, 2));
            CHECK(room_for_treasure(world) == 1);
        }
    }
}

TEST_CASE("a replacement that cannot be built leaves the old value, and one that cannot be moved in leaves none") {
    for_each_of<crew, treasure>([]<Kind kind>() {
        Ledger ledger;
        World world;
        const Entity pearl = world.spawn();
        world.add<kind>(pearl, 1);
        ledger.when(Step::built, 2, fail);
        CHECK_THROWS_AS(world.add<kind>(pearl, 2), Mishap);
        CHECK(value_of(world, pearl, kind) == 1);

        ledger.when(Step::moved, 3, fail);
        CHECK_THROWS_AS(world.add<kind>(pearl, 3), Mishap);
        CHECK(world.contains(pearl));
        CHECK(world.signature(pearl).empty());
        CHECK(ledger.alive() == 0);
        CHECK(room_for_treasure(world) == 2);
    });
}

TEST_CASE("if a move into a replaced cell throws, the entity loses what the bundle replaces and gains nothing") {
    for (const int failing : {4, 5}) {
        Ledger ledger;
        World world;
        const Entity pearl = world.spawn<crew, treasure>(1, 2);
        world.emplace<rum>(pearl, 3);
        ledger.when(Step::moved, failing, fail, 1);
        CHECK_THROWS_AS((world.add<treasure, sunk, crew, parrot>(pearl, 4, 5, 6)), Mishap);
        CHECK(world.signature(pearl) == World::Mask{rum});
        CHECK(ledger.alive() == 1);
        CHECK(room_for_treasure(world) == 2);
    }
}

#endif
