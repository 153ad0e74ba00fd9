// Pairs, sorted order, pure systems and mass destruction.
#include "support/testing.hpp"

#include <functional>
#include <random>

#include <sloop/algorithm.hpp>
#include <sloop/changed.hpp>
#include <sloop/hierarchy.hpp>

#include "support/worlds.hpp"

using namespace testing;
using sloop::Entity;

namespace {

enum Kind { depth, gold, sunk, asleep, aboard, moved };

using Layout = sloop::Layout<sloop::Column<depth, int>, sloop::Pool<gold, int, 2>, sloop::Tag<sunk>,
                             sloop::Hidden<asleep>, sloop::Parent<aboard>, sloop::Changed<moved, depth>>;
using World = sloop::World<Layout, 200>;
struct Fixed : World {};
using Sized = Dynamic<Layout, 200>;

using Pairs = std::vector<std::pair<Entity, Entity>>;
using Visit = std::function<void(Entity)>;

template <class AnyWorld>
Entities at_depths(AnyWorld& world, const std::vector<int>& depths) {
    Entities spawned;
    spawned.reserve(depths.size());
    for (const int value : depths) spawned.push_back(world.template spawn<depth>(value));
    return spawned;
}

template <class Selection>
Pairs pairs_of(const Selection& selection, const std::function<void(Entity, Entity)>& body = {}) {
    Pairs pairs;
    sloop::each_pair(selection, [&](Entity a, Entity b) {
        pairs.emplace_back(a, b);
        if (body) body(a, b);
    });
    return pairs;
}

template <class Selection>
Entities sorted(const Selection& selection, const std::function<bool(int, int)>& less, const Visit& body = {}) {
    Entities scratch(selection.count());
    Entities visited;
    sloop::each_sorted(selection, scratch, less, [&](Entity entity) {
        visited.push_back(entity);
        if (body) body(entity);
    });
    return visited;
}

}  // namespace

TYPE_TO_STRING(Fixed);
TYPE_TO_STRING(Sized);

TEST_CASE_TEMPLATE("all four agree with the view on who matches", AnyWorld, Fixed, Sized) {
    AnyWorld world;
    const Entity hidden = world.template spawn<depth, asleep>(0);
    const Entities e = at_depths(world, {3, 1, 2});
    world.spawn();
    const auto view = world.template view<depth>();
    CHECK(pairs_of(view) == Pairs{{e[0], e[1]}, {e[0], e[2]}, {e[1], e[2]}});
    CHECK(sorted(view, std::less<>()) == Entities{e[1], e[2], e[0]});
    sloop::assign<sunk>(view, [](int value) { return value != 2; });
    CHECK(world.template count<sunk>() == 2);
    CHECK(sloop::destroy_all(view) == 3);
    CHECK(world.contains(hidden));
    CHECK(world.size() == 2);
}

TEST_CASE("each_pair gives every pair once across blocks, on a const world too") {
    World world;
    CHECK(pairs_of(std::as_const(world).query({depth})).empty());
    const Entities all = at_depths(world, std::vector<int>(70));
    Pairs expected;
    for (std::size_t a = 0; a < all.size(); ++a)
        for (std::size_t b = a + 1; b < all.size(); ++b) expected.emplace_back(all[a], all[b]);
    CHECK(pairs_of(std::as_const(world).query({depth})) == expected);
}

TEST_CASE("each_pair rechecks both entities, and leaves out what it spawns") {
    World world;
    const Entities e = at_depths(world, {0, 0, 0, 0, 0});
    const Pairs pairs = pairs_of(world.view<depth>(), [&](Entity a, Entity b) {
        if (a == e[0] && b == e[1]) world.remove<depth>(e[2]);
        if (a == e[0] && b == e[3]) world.destroy(a);
        world.spawn<depth>(0);
    });
    CHECK(pairs == Pairs{{e[0], e[1]}, {e[0], e[3]}, {e[1], e[3]}, {e[1], e[4]}, {e[3], e[4]}});
}

TEST_CASE("each_sorted is stable, takes n log n comparisons, and survives a comparison that is no order") {
    World world;
    std::minstd_rand random(3);
    std::vector<Entities> by_depth(8);
    while (!world.full()) {
        const auto value = random() % by_depth.size();
        by_depth[value].push_back(world.spawn<depth>(static_cast<int>(value)));
    }
    Entities expected;
    for (const Entities& level : by_depth) expected.insert(expected.end(), level.begin(), level.end());

    int comparisons = 0;
    CHECK(sorted(world.view<depth>(), [&](int a, int b) { return ++comparisons > 0 && a < b; }) == expected);
    CHECK(comparisons < 2 * 200 * 8);
    const Entities shuffled = sorted(world.view<depth>(), [&](int, int) { return random() % 2 == 0; });
    CHECK(std::is_permutation(shuffled.begin(), shuffled.end(), expected.begin(), expected.end()));
}

TEST_CASE("each_sorted rechecks each entity, and keeps the order with which it began") {
    World world;
    const Entities e = at_depths(world, {5, 4, 3, 2, 1});
    const auto meddle = [&](Entity entity) {
        if (entity != e[4]) return;
        world.destroy(e[3]);
        world.spawn<depth>(2);
        world.add<asleep>(e[2]);
        world.edit<depth>(e[0]) = 0;
    };
    CHECK(sorted(world.view<depth>(), std::less<>(), meddle) == Entities{e[4], e[1], e[0]});
}

TEST_CASE("each_sorted hands out components as a view does, and short scratch panics before any call") {
    World world;
    const Entities e = at_depths(world, {10, 20, 30});
    world.remove_all<moved>();
    Entity scratch[3];
    int calls = 0;
    const auto renumber = [&](std::span<Entity> room) {
        sloop::each_sorted(
            world.view<depth>(), room, [](Entity a, Entity b) { return a > b; }, [&](int& value) { value = ++calls; });
    };
    CHECK_PANICS(short_buffer, renumber(std::span(scratch).first(2)));
    CHECK(world.count<moved>() == 0);
    renumber(scratch);
    CHECK(world.fetch<depth>(e[2]) == 1);
    CHECK(world.fetch<depth>(e[0]) == 3);
    CHECK(world.count<moved>() == 3);
}

TEST_CASE("assign creates, updates and deletes") {
    World world;
    const Entities e = at_depths(world, {0, 1, 2, 0});
    world.add<gold>(e[0], 7);
    world.add<gold>(e[1], 7);
    sloop::assign<gold>(world.view<sloop::readonly(depth)>(),
                        [](int value) { return value > 0 ? std::optional(10 * value) : std::nullopt; });
    CHECK(listed(world.query({gold})) == Entities{e[1], e[2]});
    CHECK(world.fetch<gold>(e[1]) == 10);
    CHECK(world.fetch<gold>(e[2]) == 20);
}

TEST_CASE("assign takes a tuple for several kinds, and writes none of an entity's if one has no room") {
    World world;
    const Entities e = at_depths(world, {1, 2, 3});
    const auto salvage = [&](int deepest) {
        sloop::assign<sunk, depth, gold>(world.query({depth}), [&](Entity entity) {
            const int value = world.fetch<depth>(entity);
            using Result = std::tuple<bool, std::optional<int>, std::optional<int>>;
            return value <= deepest ? Result{true, {}, value} : Result{false, value + 1, {}};
        });
    };
    salvage(2);
    CHECK(world.signature(e[1]) == World::Mask{gold, sunk, moved});
    CHECK(world.fetch<depth>(e[2]) == 4);
    CHECK_PANICS(storage_full, salvage(4));
    CHECK(world.signature(e[2]) == World::Mask{depth, moved});
}

TEST_CASE("assign gives nothing to an entity that its function destroyed") {
    World world;
    at_depths(world, {1, 2});
    sloop::assign<sunk>(world.query({depth}), [&](Entity entity) { return world.destroy(entity) && world.spawn(); });
    CHECK(world.size() == 2);
    CHECK(world.count<sunk>() == 0);
}

TEST_CASE("destroy_all does not count what a cascade took first") {
    World world;
    const Entities e = at_depths(world, {0, 0, 0});
    world.add<aboard>(e[1], e[0]);
    CHECK(sloop::destroy_all(world.query({depth})) == 2);
    CHECK(world.size() == 0);
}
