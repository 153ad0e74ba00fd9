// Users' code that runs in the middle of a call sees one consistent world, and can save it.
#include "support/testing.hpp"

#include <functional>

#include <sloop/clone.hpp>
#include <sloop/computed.hpp>
#include <sloop/hierarchy.hpp>
#include <sloop/history.hpp>
#include <sloop/observer.hpp>
#include <sloop/snapshot.hpp>
#include <sloop/transient.hpp>

#include "support/tracked.hpp"
#include "support/worlds.hpp"

using namespace testing;
using sloop::Entity;

namespace {

enum Kind { aboard, life, parrot, berth };

struct Lookout {
    void on_remove(sloop::KindOf<life>, auto&, Entity) {
        if (const auto once = std::exchange(meanwhile, {})) once();
    }
    std::function<void()> meanwhile;
};

unsigned berth_of(Entity ship) {
    return ship.index();
}

using World = sloop::World<
    sloop::Layout<sloop::Parent<aboard>, sloop::Column<life, int>, sloop::Transient<sloop::Column<parrot, Tracked>>,
                  sloop::Computed<berth, unsigned, berth_of, aboard>>,
    8, sloop::Observer<Lookout>>;

struct Scene {
    Ledger ledger;
    World world;
    Entity ship = world.spawn();
    int looks = 0;
    std::function<void()> look = [this] {
        ++looks;
        CHECK(sloop::children<aboard>(world, ship).count() == world.count<aboard>());
    };
};

}  // namespace

TEST_CASE("a parent's children are those that have the kind, in every hook, constructor and destructor") {
    Scene s;
    SUBCASE("an observer of what a bundle replaces") {
        s.world.observer<Lookout>().meanwhile = s.look;
        s.world.add<life, aboard>(s.world.spawn<life>(1), 2, s.ship);
    }
    SUBCASE("the destructor of what a bundle replaces") {
        const Entity crate = s.world.spawn<parrot>(1);
        s.ledger.when(Step::ended, 1, s.look);
        s.world.add<aboard, parrot>(crate, s.ship, 2);
    }
    SUBCASE("a constructor in a spawn") {
        s.ledger.when(Step::moved, 1, s.look);
        s.world.spawn<aboard, parrot>(s.ship, 1);
    }
    SUBCASE("a constructor in a clone") {
        const Entity crate = s.world.spawn<aboard, parrot>(s.ship, 1);
        s.ledger.when(Step::copied, 1, s.look);
        sloop::clone(s.world, crate);
    }
    CHECK(s.looks == 1);
    s.look();
}

TEST_CASE("a bundle is refused if a hook destroys the parent that it names") {
    Scene s;
    const Entity crate = s.world.spawn<life>(1);
    s.world.observer<Lookout>().meanwhile = [&] { s.world.destroy(s.ship); };
    CHECK_FALSE(s.world.try_add<life, aboard>(crate, 2, s.ship));
    CHECK_FALSE(s.world.has<aboard>(crate));
}

TEST_CASE("a save, a copy and a recorded frame leave out a link whose parent a hook has just destroyed") {
    Scene s;
    const Entity captain = s.world.spawn<aboard, life>(s.ship, 1);
    std::byte file[512];
    World copy;
    sloop::History<World, 1> history;
    s.world.observer<Lookout>().meanwhile = [&] {
        s.world.destroy(s.ship);
        REQUIRE(s.world.spawn().index() == s.ship.index());
        CHECK(sloop::save(s.world, file));
        copy.copy_from(s.world);
        history.record(0, s.world);
        CHECK(sloop::checksum(copy) == sloop::checksum(s.world));
    };
    s.world.remove<life>(captain);

    World loaded;
    REQUIRE(sloop::load(loaded, file));
    REQUIRE(history.restore(0, s.world));
    for (const World* world : {&loaded, &copy, &s.world}) {
        CHECK(world->signature(captain) == World::Mask{life});
        CHECK(sloop::checksum(*world) == sloop::checksum(loaded));
    }
}
