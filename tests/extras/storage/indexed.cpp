#include "support/testing.hpp"

#include <array>
#include <random>

#include <sloop/budget.hpp>
#include <sloop/indexed.hpp>

#include "support/ranges.hpp"
#include "support/worlds.hpp"

namespace {

using sloop::Entity;
using testing::Entities, testing::listed;

enum class Floor : char { cellar, attic };

/// It has padding, and no operators.
struct Tile {
    Floor floor;
    std::array<int, 2> at;
    Entity house;
};

enum Kind { team, tile, asleep };
using Layout = sloop::Layout<sloop::Indexed<team, int>, sloop::Indexed<tile, Tile>, sloop::Hidden<asleep>>;
using World = sloop::World<Layout, 256>;

static_assert(World::zero_initialised);
static_assert(sloop::budget<World>().of(tile).pool_limit == 0);
static_assert(std::is_same_v<decltype(std::declval<World&>().edit<team>({})), const int&>);

TEST_CASE("entities are found by their value, hidden or not, and follow its changes") {
    World world;
    const auto anne = world.spawn<team, asleep>(1);
    const auto mary = world.spawn<team>(2);
    const auto jack = world.spawn<team>(1);
    testing::check_range(sloop::find_all<team>(world, 1), Entities{anne, jack});
    CHECK(!sloop::find<team>(world, 3));

    world.add<team>(mary, world.fetch<team>(jack));
    world.destroy(anne);
    CHECK(listed(sloop::find_all<team>(world, 1)) == Entities{mary, jack});
    CHECK(sloop::find<team>(std::as_const(world), 1) == mary);
    CHECK(sloop::find_all<team>(world, 2).count() == 0);
}

TEST_CASE("an aggregate is compared member by member") {
    World world;
    const auto inn = world.spawn();
    const auto rat = world.spawn<tile>({Floor::cellar, {1, -2}, inn});
    CHECK(sloop::find<tile>(world, {Floor::cellar, {1, -2}, inn}) == rat);
    CHECK(!sloop::find<tile>(world, {Floor::attic, {1, -2}, inn}));
    CHECK(!sloop::find<tile>(world, {Floor::cellar, {-2, 1}, inn}));
    CHECK(!sloop::find<tile>(world, {Floor::cellar, {1, -2}, rat}));
}

TEST_CASE("a loop over a value may move each entity to another, and recruit") {
    World world;
    const Entities crew{world.spawn<team>(1), world.spawn<team>(1), world.spawn<team>(1)};
    for (const Entity pirate : sloop::find_all<team>(world, 1)) {
        world.add<team>(pirate, 2);
        world.spawn<team>(1);
    }
    CHECK(listed(sloop::find_all<team>(world, 2)) == crew);
    CHECK(sloop::find_all<team>(world, 1).count() == 3);
}

template <class AnyWorld>
void compare_with_a_scan(AnyWorld& world, unsigned teams) {
    std::mt19937 random(teams);
    const auto some_team = [&] { return static_cast<int>(random() % teams * 2'000'003U % 100'003U) - 50'000; };
    testing::Dynamic<Layout, 1> copy(world.capacity());
    while (!world.full()) world.spawn();
    for (int step = 0; step < 3000; ++step) {
        const Entity entity = world.entity_at(random() % world.capacity());
        if (random() % 4 != 0) world.template add<team>(entity, some_team());
        else world.template remove<team>(entity);

        const int wanted = some_team();
        Entities scanned;
        for (const auto [member, value] : world.template view<team>())
            if (value == wanted) scanned.push_back(member);
        REQUIRE(listed(sloop::find_all<team>(world, wanted)) == scanned);
        if (step % 100 != 0) continue;

        copy.copy_from(world);
        Entities emptied;
        for (const Entity member : sloop::find_all<team>(copy, wanted)) {
            emptied.push_back(member);
            if (random() % 2 == 0) copy.destroy(member);
        }
        REQUIRE(emptied == scanned);
    }
}

TEST_CASE("after random changes, find_all gives what a scan does, in a copy too") {
    for (const unsigned teams : {1U, 5U, 400U}) {
        CAPTURE(teams);
        World fixed;
        compare_with_a_scan(fixed, teams);
        for (const std::size_t capacity : {1U, 2U, 65U}) {
            testing::Dynamic<Layout, 1> dynamic(capacity);
            compare_with_a_scan(dynamic, teams);
        }
    }
}

}  // namespace
