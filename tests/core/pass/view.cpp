// What each term of a view matches and passes, in each, range-for and each_run.
#include "support/testing.hpp"

#include "support/paths.hpp"

using namespace testing;
using sloop::any_of;
using sloop::Entity;
using sloop::maybe;
using sloop::readonly;
using sloop::with;
using sloop::without;

using World = sloop::World<Fleet<int, sloop::one_in(1)>, 256>;

namespace {

/// One entity for each set of kinds. Its values tell its slot and the kind.
struct Everyone : World {
    Everyone() {
        for (int bits = 0; bits < 256; ++bits) {
            const Entity entity = spawn<crew, rum, treasure, parrot, sunk, burning, asleep, docked>(
                bits, 1000 + bits, 2000 + bits, 3000 + bits);
            for (const Kind kind : fleet_kinds)
                if ((bits >> static_cast<int>(kind) & 1) == 0) remove(entity, kind);
        }
    }
};

struct Has {
    bool crew, rum, treasure, parrot, sunk, burning, asleep, docked;
    [[nodiscard]] bool shown() const { return !asleep && !docked; }
};

Entities those(const World& world, bool (*wanted)(Has)) {
    Entities entities;
    for (std::size_t slot = 0; slot < world.capacity(); ++slot) {
        const auto has = [&](Kind kind) { return world.has(world.entity_at(slot), kind); };
        if (wanted(
                {has(crew), has(rum), has(treasure), has(parrot), has(sunk), has(burning), has(asleep), has(docked)}))
            entities.push_back(world.entity_at(slot));
    }
    return entities;
}

/// What `each` visits, provided that `count`, `first` and `contains` agree.
template <auto... terms>
Entities matches(World& world) {
    const auto view = world.view<terms...>();
    Entities visited;
    view.each([&](Entity entity, auto&&...) { visited.push_back(entity); });
    Entities contained;
    for (std::size_t slot = 0; slot < world.capacity(); ++slot)
        if (view.contains(world.entity_at(slot))) contained.push_back(world.entity_at(slot));
    const bool agree = contained == visited && view.count() == visited.size() &&
                       view.first() == (visited.empty() ? Entity{} : visited.front());
    CHECK(agree);
    return visited;
}

/// A callback that compiles only with arguments of exactly these types.
template <class... Expected>
struct Takes {
    template <class... Given>
    void operator()(Given&&...) {
        static_assert(std::is_same_v<void(Given...), void(Expected...)>);
        ++calls;
    }
    int calls = 0;
};

}  // namespace

TEST_CASE("a kind and readonly require, and maybe does not") {
    Everyone world;
    CHECK(matches<crew, readonly(rum), sunk>(world) ==
          those(world, [](Has e) { return e.shown() && e.crew && e.rum && e.sunk; }));
    CHECK(matches<treasure, readonly(parrot), maybe(crew)>(world) ==
          those(world, [](Has e) { return e.shown() && e.treasure && e.parrot; }));
    CHECK(matches<maybe(treasure), maybe(readonly(crew)), maybe(sunk)>(world) ==
          those(world, [](Has e) { return e.shown(); }));
}

TEST_CASE("with, without and any_of mean all, none and at least one") {
    Everyone world;
    CHECK(matches<with(crew, treasure, sunk)>(world) ==
          those(world, [](Has e) { return e.shown() && e.crew && e.treasure && e.sunk; }));
    CHECK(matches<without(crew, treasure, sunk)>(world) ==
          those(world, [](Has e) { return e.shown() && !e.crew && !e.treasure && !e.sunk; }));
    CHECK(matches<any_of(crew, treasure), any_of(parrot, sunk), without(burning)>(world) == those(world, [](Has e) {
              return e.shown() && (e.crew || e.treasure) && (e.parrot || e.sunk) && !e.burning;
          }));
}

TEST_CASE("a view sees past the hidden kinds that it names, and no others") {
    Everyone world;
    CHECK(matches<asleep>(world) == those(world, [](Has e) { return e.asleep && !e.docked; }));
    CHECK(matches<with(asleep), maybe(docked)>(world) == those(world, [](Has e) { return e.asleep; }));
    CHECK(matches<any_of(asleep, sunk)>(world) ==
          those(world, [](Has e) { return (e.asleep || e.sunk) && !e.docked; }));
}

TEST_CASE("a view that requires nothing skips free slots and stale handles") {
    World world;
    const Entity wreck = world.spawn();
    const Entity bare = world.spawn();
    world.destroy(wreck);
    CHECK(matches<>(world) == Entities{bare});
    const Entity heir = world.spawn();
    CHECK(world.view<>().contains(heir));
    CHECK_FALSE(world.view<>().contains(wreck));
    CHECK(matches<asleep>(world).empty());
}

TEST_CASE("each term passes its own type, and on a const world a read-only one") {
    World world;
    const World& reader = world;
    world.spawn<crew, treasure, sunk>(1, 2);

    Takes<int&, const int&, int*, const int*, bool> writing;
    world.view<crew, sunk, readonly(treasure), maybe(parrot), maybe(readonly(rum)), maybe(burning)>().each(writing);
    CHECK(writing.calls == 1);

    Takes<const int&, const int&, const int*> reading;
    reader.view<crew, treasure, maybe(rum)>().each(reading);
    CHECK(reading.calls == 1);

    Takes<> filtering;
    world.view<with(crew), without(rum), any_of(treasure, parrot)>().each(filtering);
    CHECK(filtering.calls == 1);
}

TEST_CASE("each and range-for hand out the entity's own components, in the order of the terms") {
    Everyone world;
    const auto view = world.view<maybe(parrot), rum, maybe(sunk), readonly(treasure), maybe(readonly(crew))>();
    std::size_t visits = 0;
    const auto check = [&](Entity entity, int* bird, int& drink, bool is_sunk, const int& gold, const int* hands) {
        CHECK(bird == world.try_fetch<parrot>(entity));
        CHECK(&drink == world.try_fetch<rum>(entity));
        CHECK(is_sunk == world.has<sunk>(entity));
        CHECK(&gold == world.try_fetch<treasure>(entity));
        CHECK(hands == world.try_fetch<crew>(entity));
        ++visits;
    };
    view.each(check);
    CHECK(visits == 16);
    for (auto [entity, bird, drink, is_sunk, gold, hands] : view) check(entity, bird, drink, is_sunk, gold, hands);
    CHECK(visits == 32);
}

TEST_CASE("writes land in whole blocks and in ragged ones, and range-for can break") {
    World world;
    for (int i = 0; i < 200; ++i) world.spawn<crew, rum>(i, 1000);
    world.add<sunk>(world.entity_at(70));
    const auto view = world.view<crew, readonly(rum), without(sunk)>();
    view.each([](int& hands, const int& drink) { hands += drink; });
    for (auto [entity, hands, drink] : view) {
        if (entity.index() == 100) break;
        hands += drink;
    }
    for (int i = 0; i < 200; ++i) {
        const int rounds = i == 70 ? 0 : i < 100 ? 2 : 1;
        CHECK(world.fetch<crew>(world.entity_at(static_cast<std::size_t>(i))) == i + 1000 * rounds);
    }
}

TEST_CASE("an iterator whose entity has gone panics in place of handing out a dead component") {
    World world;
    const Entity pearl = world.spawn<crew, rum>(1, 2);
    const auto iterator = world.view<crew, readonly(rum), without(sunk)>().begin();
    world.remove<crew>(pearl);
    CHECK_PANICS(missing_component, *iterator);
    world.destroy(pearl);
    world.spawn<crew, rum>(3, 4);
    CHECK_PANICS(stale_handle, *iterator);
}

TEST_CASE("each_run covers every match once, in order, with its columns in step") {
    World world;
    for (int i = 0; i < 256; ++i) world.spawn<crew, rum>(i, 1000 + i);
    for (const std::size_t gap : {256U, 0U, 63U, 64U, 100U, 101U, 103U, 255U}) {
        world.try_add<sunk>(world.entity_at(gap));
        const auto view = world.view<crew, readonly(rum), without(sunk)>();
        Entities covered;
        view.each_run([&](std::span<int> crews, std::span<const int> rums) {
            REQUIRE(crews.size() == rums.size());
            for (std::size_t i = 0; i < crews.size(); ++i) {
                covered.push_back(world.entity_at(static_cast<std::size_t>(crews[i])));
                REQUIRE(&crews[i] == world.try_fetch<crew>(covered.back()));
                REQUIRE(rums[i] == 1000 + crews[i]);
            }
        });
        CHECK(covered == listed(world.query({crew}, {sunk})));
    }
}

TEST_CASE("each_run filters on a pool, and gives const spans of a const world") {
    const Everyone world;
    std::size_t covered = 0;
    world.view<crew, with(treasure)>().each_run([&](auto crews) {
        static_assert(std::is_same_v<decltype(crews), std::span<const int>>);
        covered += crews.size();
    });
    CHECK(covered == 16);
}

TEST_CASE("every structural change inside each_run panics, and is allowed again after it") {
    World world;
    const Entity pearl = world.spawn<crew, treasure, sunk>(1, 2);
    const Entity bare = world.spawn();
    const auto before = contents(world);
    int runs = 0;
    world.view<crew>().each_run([&](std::span<int>) {
        for (const auto& adder : adders<World>()) CHECK_PANICS(change_in_run, adder.run(world, bare, 3));
        for (const auto& ender : enders<World>()) CHECK_PANICS(change_in_run, ender.run(world, pearl));
        CHECK_PANICS(change_in_run, world.spawn());
        CHECK_PANICS(change_in_run, world.add<sunk>(bare));
        CHECK_PANICS(change_in_run, world.remove_all<sunk>());
        CHECK(listed(world.query({crew})) == Entities{pearl});
        ++runs;
    });
    CHECK(runs == 1);
    CHECK(contents(world) == before);
    CHECK(world.destroy(pearl));

    world.spawn<crew, rum>(3, 4);
    const World& reader = world;
    CHECK_PANICS(change_in_run, reader.view<crew>().each_run([&](std::span<const int>) { world.spawn(); }));
}
