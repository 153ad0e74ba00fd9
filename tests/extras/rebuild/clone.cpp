// Copying one entity.
#include "support/testing.hpp"

#include <sloop/changed.hpp>
#include <sloop/clone.hpp>
#include <sloop/computed.hpp>
#include <sloop/hierarchy.hpp>
#include <sloop/multi.hpp>

#include "support/tracked.hpp"
#include "support/worlds.hpp"

using namespace testing;
using sloop::Entity;

namespace {

enum Kind { crew, treasure, cargo, map, aboard, asleep, rations, recount };

struct Map {
    Map() = default;
    Map(Map&&) = default;
};

int rations_for(const Tracked& hands) {
    return 2 * hands;
}

using Layout =
    sloop::Layout<sloop::Column<crew, Tracked>, sloop::Pool<treasure, Tracked, 2>, sloop::Multi<cargo, Tracked, 5>,
                  sloop::Column<map, Map>, sloop::Parent<aboard>, sloop::Hidden<asleep>,
                  sloop::Computed<rations, int, rations_for, crew>, sloop::Changed<recount, crew>>;
struct World : sloop::World<Layout, 5> {};
using Prefabs = Dynamic<Layout, 300>;

Entity galleon(World& world) {
    const Entity ship = world.spawn<crew, treasure, cargo>(1, 2, 3);
    sloop::append<cargo>(world, ship, 4);
    return ship;
}

}  // namespace

TEST_CASE("a clone has a copy of each component, and counts as changed") {
    const Ledger ledger;
    World world;
    const Entity original = galleon(world);
    world.remove<recount>(original);
    world.add<asleep>(original);
    const Entity copy = sloop::clone(world, original);
    world.destroy(original);
    CHECK(world.signature(copy) == World::Mask{crew, treasure, cargo, asleep, rations, recount});
    CHECK(world.fetch<treasure>(copy) == 2);
    CHECK(world.fetch<cargo>(copy)[1] == 4);
    CHECK(world.fetch<rations>(copy) == 2);
    CHECK(ledger.alive() == 4);
}

TEST_CASE("a world of any capacity can be the source, and a parent link stays behind") {
    const Ledger ledger;
    World world;
    Prefabs prefabs;
    const Entity harbour = world.spawn();
    const Entity original = galleon(world);
    world.add<aboard>(original, harbour);
    REQUIRE(prefabs.spawn() == harbour);

    const Entity prefab = sloop::clone(prefabs, world, original);
    CHECK(prefabs.signature(prefab) == World::Mask{crew, treasure, cargo, rations, recount});
    const Entity copy = sloop::clone(world, std::as_const(prefabs), prefab);
    CHECK(world.fetch<cargo>(copy)[1] == 4);
    CHECK(world.signature(copy) == prefabs.signature(prefab));
}

TEST_CASE("the source may have another type of handle") {
    const Ledger ledger;
    World world;
    sloop::World<Layout, 5, sloop::Handle<sloop::BasicEntity<8, 8>>> prefabs;
    const auto prefab = prefabs.spawn<crew, aboard>(3, prefabs.spawn());
    const Entity copy = sloop::clone(world, prefabs, prefab);
    CHECK(world.fetch<rations>(copy) == 6);
    CHECK_FALSE(world.has<aboard>(copy));
}

TEST_CASE("within one world a clone is its parent's last child, and has no children") {
    World world;
    const Entity ship = world.spawn();
    const Entity mast = world.spawn<aboard>(ship);
    world.spawn<aboard>(mast);
    const Entity copy = sloop::clone(world, world, mast);
    Entities masts;
    for (const Entity child : sloop::children<aboard>(world, ship)) masts.push_back(child);
    CHECK(masts == Entities{mast, copy});
    CHECK(sloop::children<aboard>(world, copy).count() == 0);
}

TEST_CASE("a clone that cannot be made copies nothing and spends no handle") {
    const Ledger ledger;
    World world;
    Entity original = galleon(world);
    sloop::Fault fault = sloop::Fault::storage_full;
    SUBCASE("a full pool") {
        world.spawn<treasure>(5);
    }
    SUBCASE("room for only some of a Multi's values") {
        sloop::append<cargo>(world, original, 5);
    }
    SUBCASE("a component that cannot be copied") {
        world.add<map>(original, {});
        fault = sloop::Fault::not_copyable;
    }
    SUBCASE("a stale handle") {
        original = {};
        fault = sloop::Fault::stale_handle;
    }
    SUBCASE("a full world") {
        while (!world.full()) world.spawn();
        fault = sloop::Fault::world_full;
    }
    const std::size_t size = world.size();
    CHECK(panic_of([&] { sloop::clone(world, original); }).fault == fault);
    CHECK(sloop::try_clone(world, original) == Entity{});
    CHECK(sloop::try_clone(world, world, original) == Entity{});
    CHECK(ledger.times(Step::copied, 1) == 0);
    CHECK(world.size() == size);
    if (!world.full()) CHECK(world.spawn().generation() == 1);
}

TEST_CASE("a clone made in a pass is not visited by it") {
    World world;
    world.spawn();
    world.query({}).each([&](Entity entity) { sloop::clone(world, entity); });
    CHECK(world.query({}).count() == 2);
}

#if defined(__cpp_exceptions)
TEST_CASE("if any copy throws, the world is as it was") {
    for (const int id : {1, 2, 3, 4}) {
        CAPTURE(id);
        Ledger ledger;
        World world;
        const Entity original = galleon(world);
        ledger.when(Step::copied, id, [] { throw Mishap{}; });
        CHECK_THROWS_AS(sloop::clone(world, original), Mishap);
        CHECK(ledger.alive() == 4);
        CHECK(world.size() == 1);
        CHECK(sloop::clone(world, original).generation() == 1);
    }
}
#endif
