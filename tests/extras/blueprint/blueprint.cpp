#include "support/testing.hpp"

#include <vector>

#include <sloop/blueprint.hpp>
#include <sloop/changed.hpp>
#include <sloop/computed.hpp>
#include <sloop/hierarchy.hpp>
#include <sloop/multi.hpp>
#include <sloop/observer.hpp>
#include <sloop/one_of.hpp>
#include <sloop/singleton.hpp>
#include <sloop/sloop.hpp>

namespace {

struct Vec2 {
    int x, y;
};

/// It has no default constructor, and cannot be assigned.
struct Gun {
    constexpr explicit Gun(int shots) : rounds(shots) {}
    const int rounds;
};

enum Kind { position, hull, gun, cargo, aboard, name, enemy, sailing, docked, moved, worth, weather };

int doubled(const int& planks) {
    return 2 * planks;
}

struct Log {
    std::vector<int> events;

    void on_spawn(auto&, sloop::Entity) { events.push_back(-1); }
    template <auto kind>
    void on_add(sloop::KindOf<kind>, auto& world, sloop::Entity entity) {
        events.push_back(world.has(entity, kind) ? kind : -2);
    }
};

using Layout = sloop::Layout<sloop::Column<position, Vec2>, sloop::Column<hull, int>, sloop::Pool<gun, Gun, 2>,
                             sloop::Multi<cargo, int, 8>, sloop::Parent<aboard>, sloop::Column<name, std::string>,
                             sloop::Tag<enemy>, sloop::OneOf<sailing, docked>, sloop::Changed<moved, position>,
                             sloop::Computed<worth, int, doubled, hull>, sloop::Singleton<weather, int>>;

/// Large enough that the kinds decide an entity's block.
using World = sloop::World<Layout, 300, sloop::Observer<Log>>;
using Blueprint = sloop::Blueprint<World>;

constexpr Blueprint raider = Blueprint().with<hull>(30).with<enemy, sailing>();
constexpr Blueprint fort = raider.with<gun>(Gun(9)).with<docked>().with<position>({1, 2});
constexpr Blueprint level[] = {raider.with<position>({5, 6}), fort, Blueprint().with<cargo>(7), Blueprint(),
                               fort.with<hull>(1).without<gun, enemy>()};

}  // namespace

TEST_CASE("a table of blueprints gives the handles, kinds, values and events that spawn does") {
    World world;
    World twin;
    const sloop::Entity expected[] = {
        twin.spawn<hull, enemy, sailing, position>(30, {5, 6}),
        twin.spawn<hull, enemy, docked, gun, position>(30, Gun(9), {1, 2}),
        twin.spawn<cargo>(7),
        twin.spawn<>(),
        twin.spawn<hull, docked, position>(1, {1, 2}),
    };
    for (std::size_t row = 0; row < std::size(level); ++row) {
        CHECK(sloop::spawn(world, level[row]) == expected[row]);
        CHECK(world.signature(expected[row]) == twin.signature(expected[row]));
    }
    CHECK(world.observer<Log>().events == twin.observer<Log>().events);
    CHECK(world.has<moved>(expected[0]));
    CHECK(world.fetch<position>(expected[0]).y == 6);
    CHECK(world.fetch<gun>(expected[1]).rounds == 9);
    CHECK(world.fetch<worth>(expected[1]) == 60);
    CHECK(world.fetch<cargo>(expected[2])[0] == 7);
    CHECK(world.fetch<hull>(expected[4]) == 1);
}

TEST_CASE("a blueprint that does not fit changes nothing") {
    World world;
    sloop::spawn(world, fort);
    REQUIRE(sloop::try_spawn(world, fort));
    const auto events = world.observer<Log>().events;

    CHECK_FALSE(sloop::try_spawn(world, fort));
    const testing::Panic panic = testing::panic_of([&] { sloop::spawn(world, fort); });
    CHECK(panic.fault == sloop::Fault::storage_full);
    CHECK(panic.kind == "gun");
    CHECK(world.size() == 2);
    CHECK(world.count<hull>() == 2);
    CHECK(world.observer<Log>().events == events);

    while (!world.full()) sloop::spawn(world, raider);
    CHECK_FALSE(sloop::try_spawn(world, raider));
    CHECK_PANICS(world_full, sloop::spawn(world, raider));
}

TEST_CASE("a blueprint takes a parent at run time, and refuses a dead one") {
    World world;
    const auto ship = sloop::spawn(world, raider);
    const Blueprint turret = fort.with<aboard>(ship);
    const auto first = sloop::spawn(world, turret);
    CHECK(sloop::children<aboard>(world, ship).first() == first);
    world.destroy(ship);
    CHECK_FALSE(sloop::try_spawn(world, turret));
    CHECK_PANICS(dead_parent, sloop::spawn(world, turret));
    CHECK(world.size() == 0);
}

TEST_CASE("a pass does not visit the blueprints that it spawns, and each_run refuses them") {
    World world;
    sloop::spawn(world, raider);
    world.view<hull>().each([&](int&) { sloop::spawn(world, raider); });
    CHECK(world.size() == 2);
    CHECK_PANICS(change_in_run, world.view<hull>().each_run([&](std::span<int>) { sloop::spawn(world, raider); }));
}

TEST_CASE("a blueprint that names its kinds has room for those alone, in a dynamic world too") {
    using Plain =
        sloop::World<sloop::Layout<sloop::Column<position, Vec2>, sloop::Column<hull, int>, sloop::Tag<enemy>>,
                     sloop::dynamic>;
    struct Sea : Plain {
        using Plain::Plain;
    };
    constexpr auto wreck = sloop::Blueprint<Plain, hull>().with<hull>(4).with<enemy>();
    static_assert(sizeof wreck == 2 * sizeof(int));

    std::vector<std::byte> memory(Sea::bytes_for(8));
    Sea sea(memory, 8);
    const auto entity = sloop::spawn(sea, wreck);
    CHECK(sea.fetch<hull>(entity) == 4);
    CHECK(sea.signature(entity) == Sea::Mask{hull, enemy});
}
