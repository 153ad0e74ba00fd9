// A pool's limit, and what is refused at it.
#include "support/testing.hpp"

#include <random>
#include <set>

#include "support/paths.hpp"
#include "support/tracked.hpp"

using namespace testing;
using sloop::Entity;

using World = sloop::World<Fleet<Tracked, 2>, 8>;

TEST_CASE("a full pool refuses every way to add, and nothing changes") {
    const Ledger ledger;
    World world;
    world.spawn<treasure>(1);
    world.spawn<treasure>(2);
    const Entity pearl = world.spawn();
    const auto before = contents(world);
    for (const auto& adder : adders<World>()) {
        if (adder.kind != treasure) continue;
        CAPTURE(adder.name);
        if (adder.panics) CHECK_PANICS(storage_full, adder.run(world, pearl, 3));
        else CHECK_FALSE(adder.run(world, pearl, 3));
        CHECK(contents(world) == before);
        CHECK(ledger.alive() == 2);
    }
}

TEST_CASE("a full pool in the middle of a bundle leaves no value replaced, no cell taken and no handle spent") {
    const Ledger ledger;
    World world;
    world.spawn<treasure>(1);
    world.spawn<treasure>(2);
    const Entity pearl = world.spawn<crew>(3);
    const auto before = contents(world);
    CHECK_PANICS(storage_full, world.add<crew, parrot, sunk, treasure, rum>(pearl, 4, 5, 6, 7));
    CHECK_PANICS(storage_full, world.spawn<parrot, treasure, crew>(4, 5, 6));
    CHECK_FALSE(world.try_add<crew, parrot, sunk, treasure, rum>(pearl, 4, 5, 6, 7));
    CHECK(world.try_spawn<parrot, treasure, crew>(4, 5, 6) == Entity{});
    CHECK(contents(world) == before);

    const Entity next = world.spawn<parrot>(8);
    CHECK(next.index() == 3);
    CHECK(next.generation() == pearl.generation());
    CHECK(static_cast<bool>(world.try_spawn<parrot>(9)));
}

TEST_CASE("a full pool still lets an owner replace its value") {
    const Ledger ledger;
    World world;
    world.spawn<treasure>(1);
    const Entity pearl = world.spawn<treasure>(2);
    CHECK(world.add<treasure>(pearl, 3) == 3);
    CHECK(world.try_add<burning, treasure>(pearl, 4));
    CHECK(world.fetch_or_add<treasure>(pearl, 5) == 4);
    CHECK(world.try_spawn<treasure>(6) == Entity{});
}

TEST_CASE("every way to end a component gives its cell back") {
    const Ledger ledger;
    World world;
    for (const auto& ender : enders<World>()) {
        if (ender.kind != treasure) continue;
        CAPTURE(ender.name);
        const Entity first = world.spawn<treasure>(1);
        const Entity second = world.spawn<treasure>(2);
        ender.run(world, first);
        ender.run(world, second);
        CHECK(static_cast<bool>(world.try_spawn<treasure>(3)));
        CHECK(static_cast<bool>(world.try_spawn<treasure>(4)));
        CHECK(world.try_spawn<treasure>(5) == Entity{});
        world.clear();
    }
}

namespace {

template <auto limit>
using OnePool = sloop::Layout<sloop::Pool<treasure, std::size_t, limit>>;

/// Fills the pool and gives the number that fitted. Each must keep a cell of its own.
template <class AnyWorld>
std::size_t fill(AnyWorld&& world) {
    Entities owners;
    while (const Entity entity = world.template try_spawn<treasure>(owners.size())) owners.push_back(entity);
    for (std::size_t i = 0; i < owners.size(); ++i) REQUIRE(world.template fetch<treasure>(owners[i]) == i);
    return owners.size();
}

}  // namespace

TEST_CASE("one_in follows the capacity, and rounds up") {
    using Tenth = OnePool<sloop::one_in(10)>;
    CHECK(fill(sloop::World<Tenth, 2561>()) == 257);
    CHECK(fill(Dynamic<Tenth, 0>(2561)) == 257);
    CHECK(fill(Dynamic<Tenth, 0>(100)) == 10);
    CHECK(fill(Dynamic<Tenth, 0>(1)) == 1);
}

TEST_CASE("a limit that is a number holds at any capacity") {
    CHECK(fill(Dynamic<OnePool<256>, 0>(1000)) == 256);
    CHECK(fill(Dynamic<OnePool<256>, 0>(10)) == 10);
}

TEST_CASE("a pool costs by its limit, not by the capacity") {
    struct Hoard {
        char coins[1000];
    };
    CHECK(sizeof(sloop::World<sloop::Layout<sloop::Pool<treasure, Hoard, 4>>, 1000>) < 20 * sizeof(Hoard));
}

TEST_CASE("a pass over a small pool in a large world visits each owner as it is reached, through any change") {
    constexpr std::size_t capacity = 1000;
    sloop::World<OnePool<8>, capacity> world;
    while (world.size() < 900) world.spawn();
    std::minstd_rand random(7);
    std::set<std::size_t> owners;
    const auto change = [&] {
        const std::size_t slot = random() % 900;
        if (const auto next = owners.lower_bound(slot); next != owners.end() && random() % 2 == 0) {
            REQUIRE(world.remove<treasure>(world.entity_at(*next)));
            owners.erase(next);
        } else if (world.try_add<treasure>(world.entity_at(slot), slot) != nullptr) {
            owners.insert(slot);
        }
    };

    std::size_t visits = 0;
    for (int round = 0; round < 500; ++round) {
        change();
        std::size_t from = 0;
        world.view<treasure>().each([&](std::size_t slot) {
            REQUIRE(slot == *owners.lower_bound(from));
            from = slot + 1;
            ++visits;
            if (random() % 8 == 0) change();
        });
        REQUIRE(owners.lower_bound(from) == owners.end());
    }
    CHECK(visits > 1000);

    world.remove_all<treasure>();
    for ([[maybe_unused]] const auto pass : world.query({})) {
        world.spawn<treasure>(0U);
        world.view<treasure>().each([](std::size_t) { FAIL("a newcomer was visited"); });
        break;
    }
}
