// Each call of a world: what it does, what it does with a stale handle, and what it does when there is no room.
#include "support/testing.hpp"

#include "support/paths.hpp"
#include "support/tracked.hpp"

using namespace testing;
using sloop::Entity;
using sloop::Fault;

using PlainFixed = sloop::World<Fleet<int, 2>, 4>;
using TrackedDynamic = Dynamic<Fleet<Tracked, 2>, 4>;
TYPE_TO_STRING(PlainFixed);
TYPE_TO_STRING(TrackedDynamic);

#define WORLD_TEST(name) TEST_CASE_TEMPLATE(name, World, PlainFixed, TrackedDynamic)

static_assert(PlainFixed::capacity() == 4);
static_assert(!std::is_copy_constructible_v<PlainFixed> && !std::is_move_constructible_v<PlainFixed>);
static_assert(!std::is_copy_assignable_v<PlainFixed> && !std::is_move_assignable_v<PlainFixed>);

TEST_CASE("each call returns a reference, a pointer or a bool, and a const world gives const") {
    PlainFixed world;
    const PlainFixed& reader = world;
    const Entity pearl = world.spawn();
    static_assert(std::is_same_v<decltype(world.add<crew>(pearl, 1)), int&>);
    static_assert(std::is_same_v<decltype(world.emplace<treasure>(pearl, 1)), int&>);
    static_assert(std::is_same_v<decltype(world.try_add<sunk>(pearl)), bool>);
    static_assert(std::is_same_v<decltype(world.try_add<crew, rum>(pearl, 1, 2)), bool>);
    static_assert(std::is_same_v<decltype(reader.fetch<crew>(pearl)), const int&>);
    static_assert(std::is_same_v<decltype(reader.try_fetch<treasure>(pearl)), const int*>);

    for_each_of<crew, treasure>([&]<Kind kind>() {
        const int* const cell = &world.add<kind>(pearl, 1);
        CHECK(&world.fetch<kind>(pearl) == cell);
        CHECK(&reader.fetch<kind>(pearl) == cell);
        CHECK(&world.edit<kind>(pearl) == cell);
        CHECK(&world.fetch_or_add<kind>(pearl, 2) == cell);
        CHECK(world.try_fetch<kind>(pearl) == cell);
        CHECK(world.try_add<kind>(pearl, 3) == cell);
        world.edit<kind>(pearl) += 4;
        CHECK(*cell == 7);
    });
}

WORLD_TEST("spawn takes one value for each kind that is not a tag, in the order named") {
    const Ledger ledger;
    World world;
    const Entity bare = world.spawn();
    const Entity pearl = world.template spawn<treasure, sunk, rum, crew>(250, {14}, 28);
    CHECK(world.contains(bare));
    CHECK(world.signature(bare).empty());
    CHECK(world.signature(pearl) == typename World::Mask{crew, rum, treasure, sunk});
    CHECK(value_of(world, pearl, crew) == 28);
    CHECK(value_of(world, pearl, rum) == 14);
    CHECK(value_of(world, pearl, treasure) == 250);
}

WORLD_TEST("every way to add gives the kind to that entity alone") {
    const Ledger ledger;
    for (const auto& adder : adders<World>()) {
        CAPTURE(adder.name);
        World world;
        const Entity other = world.spawn();
        const Entity pearl = world.spawn();
        CHECK(adder.run(world, pearl, 7));
        CHECK(value_of(world, pearl, adder.kind) == 7);
        CHECK(world.has(pearl, adder.kind));
        CHECK(world.signature(other).empty());
    }
}

WORLD_TEST("add replaces, fetch_or_add keeps, and emplace refuses what is there") {
    const Ledger ledger;
    World world;
    const Entity pearl = world.spawn();
    for_each_of<crew, treasure>([&]<Kind kind>() {
        const auto* const cell = &world.template add<kind>(pearl, 1);
        CHECK(&world.template add<kind>(pearl, 2) == cell);
        CHECK(&world.template fetch_or_add<kind>(pearl, 3) == cell);
        CHECK(world.template try_emplace<kind>(pearl, 4) == nullptr);
        CHECK_PANICS(already_present, world.template emplace<kind>(pearl, 5));
        CHECK(value_of(world, pearl, kind) == 2);
        CHECK(world.template count<kind>() == 1);
    });
}

WORLD_TEST("a bundle replaces the kinds that are there and adds the rest") {
    const Ledger ledger;
    World world;
    const Entity pearl = world.template spawn<treasure, sunk, rum, crew>(1, 2, 3);
    world.template add<parrot, sunk, crew, burning, treasure>(pearl, 4, {5}, 6);
    CHECK(world.signature(pearl) == typename World::Mask{crew, rum, treasure, parrot, sunk, burning});
    CHECK(value_of(world, pearl, rum) == 2);
    CHECK(value_of(world, pearl, parrot) == 4);
    CHECK(value_of(world, pearl, crew) == 5);
    CHECK(value_of(world, pearl, treasure) == 6);
}

WORLD_TEST("a tag is added by name or at run time, any number of times") {
    World world;
    const Entity pearl = world.spawn();
    for (int round = 0; round < 2; ++round) {
        world.template add<sunk>(pearl);
        world.add(pearl, asleep);
        CHECK(world.template try_add<burning>(pearl));
        CHECK(world.try_add(pearl, docked));
    }
    CHECK(world.signature(pearl) == typename World::Mask{sunk, burning, asleep, docked});
    CHECK(world.template count<sunk>() == 1);
    CHECK_PANICS(not_a_tag, world.add(pearl, crew));
    CHECK_PANICS(not_a_tag, world.add(pearl, treasure));
    CHECK_PANICS(unknown_kind, world.add(pearl, kraken));
}

WORLD_TEST("remove tells whether the kind was there, and leaves the others") {
    const Ledger ledger;
    World world;
    for_each_of<crew, treasure, sunk>([&]<Kind kind>() {
        const Entity pearl = world.template spawn<treasure, sunk, rum, crew>(1, 2, 3);
        const Entity revenge = world.template spawn<treasure, sunk, rum, crew>(4, 5, 6);
        CHECK(world.template has<kind>(pearl));
        CHECK(world.template remove<kind>(pearl));
        CHECK_FALSE(world.template remove<kind>(pearl));
        CHECK_FALSE(world.template has<kind>(pearl));
        CHECK(world.signature(pearl).size() == 3);
        CHECK(world.remove(revenge, kind));
        CHECK_FALSE(world.remove(revenge, kind));
        CHECK(world.signature(revenge) == world.signature(pearl));
        world.clear();
    });
}

WORLD_TEST("after every way to end a kind, it cannot be fetched and can be added again") {
    const Ledger ledger;
    for (const auto& ender : enders<World>()) {
        CAPTURE(ender.name);
        World world;
        Entity pearl = world.template spawn<treasure, sunk, rum, crew>(1, 2, 3);
        ender.run(world, pearl);
        CHECK(world.contains(pearl) != ender.ends_entity());
        if (ender.ends_entity()) pearl = world.spawn();
        CHECK(world.signature(pearl).size() == (ender.ends_entity() ? 0 : 3));
        CHECK(value_of(world, pearl, ender.kind) == absent);
        if (ender.kind == crew) CHECK_PANICS(missing_component, world.template fetch<crew>(pearl));
        else CHECK_PANICS(missing_component, world.template fetch<treasure>(pearl));
        world.template add<parrot, sunk, crew, burning, treasure>(pearl, 9, 9, 9);
        CHECK(value_of(world, pearl, ender.kind) == 9);
    }
}

WORLD_TEST("remove_all and clear reach hidden entities, and the counts take them in") {
    const Ledger ledger;
    World world;
    for_each_of<crew, treasure, sunk>([&]<Kind kind>() {
        world.template spawn<treasure, sunk, rum, crew>(1, 2, 3);
        world.add(world.template spawn<treasure, sunk, rum, crew>(4, 5, 6), asleep);
        CHECK(world.template count<kind>() == 2);
        world.template remove_all<kind>();
        CHECK(world.template count<kind>() == 0);
        CHECK(world.template count<rum>() == 2);
        CHECK(world.size() == 2);
        world.clear();
        CHECK(world.size() == 0);
        CHECK(world.template count<rum>() == 0);
    });
}

WORLD_TEST("entity_at gives the handle in a slot, or null") {
    World world;
    const Entity wreck = world.spawn();
    const Entity pearl = world.spawn();
    CHECK(world.destroy(wreck));
    CHECK(world.entity_at(pearl.index()) == pearl);
    for (const std::size_t slot : {std::size_t{0}, std::size_t{3}, std::size_t{4}, ~std::size_t{0}})
        CHECK(world.entity_at(slot) == Entity{});
}

WORLD_TEST("a kind that is not registered is false in has and remove") {
    World world;
    const Entity pearl = world.spawn();
    world.add(pearl, sunk);
    for (const Kind stranger : {kraken, static_cast<Kind>(-1), static_cast<Kind>(256 + static_cast<int>(sunk))}) {
        CHECK_FALSE(world.has(pearl, stranger));
        CHECK_FALSE(world.remove(pearl, stranger));
    }
    CHECK(world.has(pearl, sunk));
}

WORLD_TEST("a null, dead, reused or invented handle reaches nothing") {
    const Ledger ledger;
    World world;
    const Entity reused = world.spawn();
    const Entity dead = world.template spawn<treasure, sunk, rum, crew>(1, 2, 3);
    world.clear();
    const Entity pearl = world.template spawn<treasure, sunk, rum, crew>(4, 5, 6);
    const auto before = contents(world);

    for (const Entity stale :
         {Entity{}, reused, dead, Entity::from_bits(pearl.bits() + 1), Entity::from_bits(std::uint64_t{3} << 32),
          Entity::from_bits(std::uint64_t{4} << 32 | 1), Entity::from_bits(~std::uint64_t{0})}) {
        CAPTURE(stale);
        for (const auto& adder : adders<World>()) {
            CAPTURE(adder.name);
            if (adder.panics) CHECK_PANICS(stale_handle, adder.run(world, stale, 7));
            else CHECK_FALSE(adder.run(world, stale, 7));
        }
        CHECK_PANICS(stale_handle, world.template add<sunk>(stale));
        CHECK_PANICS(stale_handle, world.add(stale, burning));
        CHECK_FALSE(world.template try_add<burning>(stale));
        CHECK_FALSE(world.try_add(stale, burning));
        for_each_of<crew, treasure>([&]<Kind kind>() {
            CHECK_PANICS(stale_handle, world.template fetch<kind>(stale));
            CHECK_PANICS(stale_handle, world.template edit<kind>(stale));
            CHECK(world.template try_fetch<kind>(stale) == nullptr);
        });
        for_each_of<crew, treasure, sunk>([&]<Kind kind>() {
            CHECK_FALSE(world.template has<kind>(stale));
            CHECK_FALSE(world.has(stale, kind));
            CHECK_FALSE(world.template remove<kind>(stale));
            CHECK_FALSE(world.remove(stale, kind));
        });
        CHECK_FALSE(world.contains(stale));
        CHECK(world.signature(stale).empty());
        CHECK_FALSE(world.destroy(stale));
    }
    CHECK(contents(world) == before);
}

WORLD_TEST("a full world refuses a spawn and stays as it was") {
    const Ledger ledger;
    World world;
    while (!world.full()) world.spawn();
    CHECK(world.size() == world.capacity());
    const auto before = contents(world);
    CHECK_PANICS(world_full, world.spawn());
    CHECK_PANICS(world_full, world.template spawn<treasure, sunk, rum, crew>(1, 2, 3));
    CHECK(world.try_spawn() == Entity{});
    CHECK(world.template try_spawn<treasure>(1) == Entity{});
    CHECK(contents(world) == before);

    world.destroy(world.entity_at(2));
    CHECK(world.template try_spawn<treasure>(1).index() == 2);
    CHECK(world.template count<treasure>() == 1);
}

TEST_CASE("a panic names the kind that it concerns, and no kind if it concerns none") {
    PlainFixed world;
    const Entity pearl = world.spawn<treasure, sunk, rum, crew>(1, 2, 3);
    world.spawn<treasure, sunk, rum, crew>(1, 2, 3);
    const Entity bare = world.spawn();
    world.spawn();
    CHECK(panic_of([&] { static_cast<void>(world.fetch<crew>(bare)); }).kind == "crew");
    CHECK(panic_of([&] { static_cast<void>(world.fetch<treasure>({})); }).kind == "treasure");
    CHECK(panic_of([&] { world.emplace<crew>(pearl, 1); }).kind == "crew");
    CHECK(panic_of([&] { world.add(pearl, parrot); }).kind == "parrot");
    CHECK(panic_of([&] { world.add<parrot, sunk, crew, burning, treasure>(bare, 1, 2, 3); }).kind == "treasure");
    const Panic full = panic_of([&] { world.spawn(); });
    CHECK(full.fault == Fault::world_full);
    CHECK(full.kind.empty());
}

TEST_CASE("each fault has a description of its own") {
    const int last = static_cast<int>(Fault::unsteady_point);
    for (int a = 0; a <= last; ++a)
        for (int b = 0; b < a; ++b)
            CHECK(std::string(sloop::describe(static_cast<Fault>(a))) != sloop::describe(static_cast<Fault>(b)));
}
