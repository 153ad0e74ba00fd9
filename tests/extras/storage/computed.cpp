// Components that are a function of others.
#include "support/testing.hpp"

#include <sloop/algorithm.hpp>
#include <sloop/changed.hpp>
#include <sloop/computed.hpp>

#include "support/tracked.hpp"
#include "support/worlds.hpp"

using namespace testing;
using sloop::Entity;

namespace {

enum Kind { banner, guns, crew, might, flagship, rum, redraw };

int calls = 0;

int might_of(int cannon, int hands) {
    ++calls;
    return cannon * hands;
}

Tracked banner_of(int strength) {
    return strength + 1;
}

/// How often `might_of` ran since the last time of asking.
int new_calls() {
    return std::exchange(calls, 0);
}

// The banner ranks before its inputs, and the might after.
using Layout =
    sloop::Layout<sloop::Column<guns, int>, sloop::Pool<crew, int, 4>, sloop::Tag<flagship>, sloop::Column<rum, int>,
                  sloop::Computed<might, int, might_of, guns, crew>,
                  sloop::Computed<banner, Tracked, banner_of, might, flagship>, sloop::Changed<redraw, might>>;
using World = sloop::World<Layout, 8>;
struct Fixed : World {};
using Sized = Dynamic<Layout, 8>;

}  // namespace

TYPE_TO_STRING(Fixed);
TYPE_TO_STRING(Sized);

TEST_CASE_TEMPLATE("it is present exactly while all its inputs are", AnyWorld, Fixed, Sized) {
    AnyWorld world;
    const Entity pearl = world.template spawn<guns>(3);
    CHECK(world.template try_fetch<might>(pearl) == std::nullopt);
    CHECK_PANICS(missing_component, world.template fetch<might>(pearl));

    world.template add<crew>(pearl, 5);
    CHECK(world.template fetch<might>(pearl) == 15);
    CHECK(listed(world.query({might})) == Entities{pearl});
    CHECK_FALSE(world.remove(pearl, might));

    world.template remove<guns>(pearl);
    CHECK(world.template count<might>() == 0);
}

TEST_CASE_TEMPLATE("with unchanged inputs it calls its function zero times", AnyWorld, Fixed, Sized) {
    AnyWorld world;
    new_calls();
    const Entity pearl = world.template spawn<guns, crew>(3, 5);
    CHECK(new_calls() == 0);
    CHECK(world.template fetch<might>(pearl) == 15);
    CHECK(new_calls() == 1);

    world.template add<rum>(pearl, 1);
    world.template edit<guns>(world.template spawn<guns>(1)) = 2;
    int total = world.template fetch<might>(pearl) + std::as_const(world).template fetch<might>(pearl);
    world.template view<might, sloop::readonly(guns), rum>().each([&](int value, const int&, int&) { total += value; });
    CHECK(total == 45);
    CHECK(new_calls() == 0);
}

TEST_CASE("a write that the world sees end brings a new value, at the cost of one call") {
    using Write = void (*)(World&, Entity);
    const Write writes[] = {
        [](World& world, Entity e) { world.add<guns>(e, 4); },
        [](World& world, Entity e) { world.add<crew, guns>(e, 10, 2); },
        [](World& world, Entity e) { world.remove<guns>(e) && world.try_emplace<guns>(e, 4); },
        [](World& world, Entity) { world.view<guns>().each([](int& cannon) { cannon = 4; }); },
        [](World& world, Entity) { world.view<guns>().each_run([](std::span<int> run) { run[0] = 4; }); },
        [](World& world, Entity) { world.view<guns, might>().each([](int& cannon, int old) { cannon = old - 11; }); },
        [](World& world, Entity) {
            for (auto [e, old, cannon] : world.view<might, sloop::maybe(guns)>()) *cannon = old - 11;
        },
    };
    for (const Write& write : writes) {
        CAPTURE(&write - writes);
        World world;
        const Entity pearl = world.spawn<guns, crew>(3, 5);
        CHECK(world.fetch<might>(pearl) == 15);
        new_calls();
        write(world, pearl);
        CHECK(world.fetch<might>(pearl) == 20);
        CHECK(world.fetch<might>(pearl) == 20);
        CHECK(new_calls() == 1);
    }
}

TEST_CASE("it is handed out by value, and in an optional where it may be absent") {
    World world;
    const Entity pearl = world.spawn<guns, crew>(3, 5);
    world.spawn<guns>(1);
    static_assert(std::is_same_v<decltype(world.fetch<might>(pearl)), int>);
    std::vector<int> seen;
    world.view<sloop::maybe(might)>().each([&](std::optional<int> value) { seen.push_back(value.value_or(-1)); });
    CHECK(seen == std::vector{15, -1});
}

TEST_CASE("a const world computes without storing") {
    World world;
    const Entity pearl = world.spawn<guns, crew>(3, 5);
    new_calls();
    CHECK(std::as_const(world).fetch<might>(pearl) == 15);
    CHECK(std::as_const(world).fetch<might>(pearl) == 15);
    CHECK(new_calls() == 2);
}

TEST_CASE("an input may be computed or a tag, and each cached value ends once") {
    const Ledger ledger;
    World world;
    const Entity pearl = world.spawn<guns, crew>(3, 5);
    CHECK_FALSE(world.has<banner>(pearl));
    world.add<flagship>(pearl);
    CHECK(world.fetch<banner>(pearl) == 16);
    CHECK(ledger.alive() == 1);
    world.edit<crew>(pearl) = 6;
    CHECK(world.fetch<banner>(pearl) == 19);
    world.remove<crew>(pearl);
    CHECK_FALSE(world.has<banner>(pearl));
    CHECK(ledger.alive() == 0);

    world.add<crew>(pearl, 1);
    CHECK(world.fetch<banner>(pearl) == 4);
    world.destroy(pearl);
    CHECK(ledger.alive() == 0);
    CHECK(world.fetch<banner>(world.spawn<guns, crew, flagship>(2, 2)) == 5);
}

TEST_CASE("no cached value outlives its entity or a copy over its world") {
    World world;
    const Entity wreck = world.spawn<guns, crew>(3, 5);
    CHECK(world.fetch<might>(wreck) == 15);
    Sized other;
    REQUIRE(other.spawn<guns, crew>(2, 2) == wreck);
    world.copy_from(other);
    CHECK(world.fetch<might>(wreck) == 4);

    world.destroy(wreck);
    CHECK(world.fetch<might>(world.spawn<guns, crew>(1, 7)) == 7);
}

TEST_CASE("a Changed tag hears of a computed kind when its inputs change, not when it is read") {
    World world;
    const Entity pearl = world.spawn<guns>(3);
    CHECK_FALSE(world.has<redraw>(pearl));
    world.add<crew>(pearl, 5);
    CHECK(world.remove<redraw>(pearl));
    CHECK(world.fetch<might>(pearl) == 15);
    CHECK_FALSE(world.has<redraw>(pearl));
    world.edit<guns>(pearl) = 4;
    CHECK(world.remove<redraw>(pearl));
    world.remove<guns>(pearl);
    CHECK(world.has<redraw>(pearl));
}

TEST_CASE("a function that changes the world panics") {
    Ledger ledger;
    World world;
    const Entity pearl = world.spawn<guns, crew, flagship>(3, 5);
    const auto meddle = [&] {
        ledger.when(Step::built, 16, [&] { world.destroy(pearl); });
        return world.fetch<banner>(pearl);
    };
    CHECK_PANICS(change_in_constructor, meddle());
    CHECK(world.fetch<banner>(pearl) == 16);
}

TEST_CASE("a write that follows a read within one visit leaves nothing stale") {
    World world;
    const Entity pearl = world.spawn<guns, crew>(1, 10);
    const auto read_then_write = [&](int& cannon) { cannon = world.fetch<might>(pearl) / 10 + 1; };

    world.view<guns>().each(read_then_write);
    CHECK(world.fetch<might>(pearl) == 20);
    for (auto [entity, cannon] : world.view<guns>()) read_then_write(cannon);
    CHECK(world.fetch<might>(pearl) == 30);
    for (auto [entity, cannon] : world.view<guns>()) {
        read_then_write(cannon);
        break;
    }
    CHECK(world.fetch<might>(pearl) == 40);
    world.view<guns>().each_run([&](std::span<int> run) { read_then_write(run[0]); });
    CHECK(world.fetch<might>(pearl) == 50);
}

TEST_CASE("a write through the reference of an earlier edit is seen, also through another computed kind") {
    const Ledger ledger;
    World world;
    const Entity pearl = world.spawn<guns, flagship>(1);
    int& cannon = world.edit<guns>(pearl);
    // None of these ends the loan: they are about the other input, or only read.
    world.add<crew>(pearl, 10);
    world.view<crew, sloop::readonly(guns)>().each([](int&, int) {});
    for (int turn = 1; turn < 4; ++turn) {
        CHECK(world.fetch<might>(pearl) == 10 * turn);
        CHECK(world.fetch<banner>(pearl) == 10 * turn + 1);
        ++cannon;
    }
}

TEST_CASE("after an edit, the result is cached again once the input is replaced or a writable view has visited it") {
    World world;
    const Entity pearl = world.spawn<guns, crew>(1, 10);
    const auto calls_for_two_reads = [&] {
        new_calls();
        CHECK(world.fetch<might>(pearl) + world.fetch<might>(pearl) == 40);
        return new_calls();
    };
    world.edit<guns>(pearl) = 2;
    CHECK(calls_for_two_reads() == 2);
    SUBCASE("add") {
        world.add<guns>(pearl, 2);
    }
    SUBCASE("a view") {
        world.view<guns>().each([](int&) {});
    }
    CHECK(calls_for_two_reads() == 1);
}

TEST_CASE("a view's references may be written through until its pass ends") {
    const Ledger ledger;
    World world;
    const Entity pearl = world.spawn<guns, crew, flagship>(1, 10);
    world.spawn<guns>(0);
    int* kept = nullptr;
    const auto visit = [&](int& cannon) {
        if (kept == nullptr) kept = &cannon;
        world.view<guns>().each([](int&) {});
        CHECK(world.fetch<banner>(pearl) == 10 * *kept + 1);
        ++*kept;
        CHECK(world.fetch<banner>(pearl) == 10 * *kept + 1);
    };
    SUBCASE("each") {
        world.view<guns>().each(visit);
    }
    SUBCASE("range-for") {
        for (auto [entity, cannon] : world.view<guns>()) visit(cannon);
    }
    SUBCASE("each_sorted") {
        Entity scratch[2];
        sloop::each_sorted(world.view<guns>(), scratch, std::less<>{}, visit);
    }
    SUBCASE("assign") {
        sloop::assign<rum>(world.view<guns>(), [&](int& cannon) { return visit(cannon), std::optional(1); });
    }
    CHECK(world.fetch<might>(pearl) == 30);
}
