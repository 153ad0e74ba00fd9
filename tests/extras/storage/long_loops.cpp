// Loops whose cost must not depend on changes elsewhere. Each takes a moment if it is linear. If it were quadratic it
// would take some 10^10 steps, and the test would time out.
#include "support/testing.hpp"

#include <sloop/hierarchy.hpp>
#include <sloop/multi.hpp>

#include "support/ranges.hpp"
#include "support/worlds.hpp"

using namespace testing;
using sloop::Entity;

namespace {

constexpr int many = 200'000;

enum Kind { aboard, friends };
using Layout = sloop::Layout<sloop::Parent<aboard>, sloop::Multi<friends, Entity, 2 * many>>;
using World = Dynamic<Layout, 2 * many + 8>;

}  // namespace

TEST_CASE("a loop over one list, while other lists lose values") {
    World world;
    const Entity hub = world.spawn();
    for (int i = 0; i < many; ++i) sloop::append<friends>(world, hub, world.spawn<friends>(hub));
    const auto all = world.fetch<friends>(hub);
    CHECK(std::count_if(all.begin(), all.end(), [&](Entity spoke) { return world.contains(spoke); }) == many);
    for (const Entity spoke : all) world.destroy(spoke);
    CHECK(world.size() == 1);
}

TEST_CASE("a place in a list is not trusted when the list's count of losses has wrapped") {
    sloop::World<sloop::Layout<sloop::Multi<friends, int, 8>>, 2> world;
    const Entity hub = world.spawn<friends>(0);
    for (int value = 1; value < 5; ++value) sloop::append<friends>(world, hub, value);
    const auto held = world.fetch<friends>(hub);
    CHECK(held[2] == 2);
    for (int value = 5; value < 5 + 256; ++value) {
        sloop::append<friends>(world, hub, value);
        world.fetch<friends>(hub).erase(0);
    }
    CHECK(held[2] == 258);
}

TEST_CASE("descents inside descents, of which the innermost link") {
    World world;
    const Entity sea = world.spawn();
    const Entity fleet = world.spawn<aboard>(sea);
    for (int i = 0; i < many; ++i) world.spawn<aboard>(fleet);
    int visits = 0;
    sloop::descend<aboard>(world, sea, [&](Entity outer) {
        ++visits;
        if (outer != sea) return;
        sloop::descend<aboard>(world, fleet, [&](Entity ship) {
            if (ship != fleet) sloop::descend<aboard>(world, ship, [&](Entity part) { world.spawn<aboard>(part); });
        });
    });
    CHECK(visits == many + 2);
    CHECK(world.size() == 2 * many + 2);
}

TEST_CASE("after a thousand inner descents in a small world, each walk still knows which links are newer") {
    sloop::World<sloop::Layout<sloop::Parent<aboard>>, 16> world;
    const Entity sea = world.spawn();
    const auto count_below = [&](Entity root, auto at_root) {
        int count = 0;
        sloop::descend<aboard>(world, root, [&](Entity e) { e == root ? at_root() : void(++count); });
        return count;
    };
    const auto wind_the_clock = [&] {
        for (int i = 0; i < 1000; ++i) count_below(sea, [] {});
    };
    const int outer = count_below(sea, [&] {
        world.spawn<aboard>(sea);
        const int middle = count_below(sea, [&] {
            wind_the_clock();
            world.spawn<aboard>(sea);
            wind_the_clock();
            CHECK(count_below(sea, [] {}) == 2);
        });
        CHECK(middle == 1);
    });
    CHECK(outer == 0);
}

TEST_CASE("a descent down a long chain, while a small tree elsewhere is relinked to it") {
    World world;
    const Entity top = world.spawn();
    for (Entity link = top; world.size() < many;) link = world.spawn<aboard>(link);
    const Entity boat = world.spawn();
    world.spawn<aboard>(boat);
    int visits = 0;
    sloop::descend<aboard>(world, top, [&](Entity link) { ++visits, world.add<aboard>(boat, link); });
    CHECK(visits == many);
}

TEST_CASE("lists and children work with the standard algorithms") {
    sloop::World<sloop::Layout<sloop::Parent<aboard>, sloop::Multi<friends, Entity, 8>>, 8> world;
    const Entity ship = world.spawn();
    Entities crew;
    for (int i = 0; i < 4; ++i) sloop::append<friends>(world, ship, crew.emplace_back(world.spawn<aboard>(ship)));
    check_range(sloop::children<aboard>(world, ship), crew);
    check_range(sloop::children<aboard>(std::as_const(world), ship), crew);
    check_range(sloop::children<aboard>(world, crew[0]), Entities{});
    check_range(world.fetch<friends>(ship), crew);
    check_range(std::as_const(world).fetch<friends>(ship), crew);
    CHECK(world.fetch<friends>(ship).end() == sloop::Instances<Entity>::End{});
}
