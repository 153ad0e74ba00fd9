#include "support/testing.hpp"

#include <functional>

#include <sloop/changed.hpp>
#include <sloop/link.hpp>
#include <sloop/observer.hpp>
#include <sloop/prefab.hpp>

#include "support/ranges.hpp"
#include "support/worlds.hpp"

namespace {

using sloop::Entity;
using testing::Entities, testing::listed;

enum Kind { hull, prey, aboard, retargeted, asleep };
using Layout = sloop::Layout<sloop::Column<hull, int>, sloop::Link<prey>, sloop::Parent<aboard>,
                             sloop::Changed<retargeted, prey>, sloop::Hidden<asleep>>;
using World = sloop::World<Layout, 16>;

TEST_CASE("destroying a target removes the links to it, and leaves their owners") {
    World world;
    const auto whale = world.spawn();
    const auto pequod = world.spawn<prey>(whale);
    const auto rachel = world.spawn<prey, asleep>(whale);
    world.add<prey>(whale, pequod);
    testing::check_range(sloop::sources<prey>(world, whale), Entities{pequod, rachel});
    world.remove_all<retargeted>();

    world.destroy(whale);
    CHECK(world.size() == 2);
    CHECK(world.count<prey>() == 0);
    CHECK(world.has<retargeted>(pequod));
    CHECK(sloop::sources<prey>(world, pequod).count() == 0);

    const auto calf = world.spawn();
    REQUIRE(calf.index() == whale.index());
    world.add<prey>(calf, calf);
    CHECK(sloop::sources<prey>(world, calf).first() == calf);
    CHECK(!sloop::sources<prey>(world, whale).first());
    CHECK(world.destroy(calf));
}

TEST_CASE("a dead target is refused, and the old link stays") {
    World world;
    const auto whale = world.spawn();
    const auto pequod = world.spawn<prey>(whale);
    const auto wreck = world.spawn();
    world.destroy(wreck);
    CHECK(world.try_add<prey>(pequod, wreck) == nullptr);
    CHECK(!world.try_spawn<prey>(Entity{}));
    CHECK_PANICS(dead_parent, world.add<prey>(pequod, wreck));
    CHECK(world.fetch<prey>(pequod) == whale);
}

TEST_CASE("a loop over sources skips those that have left and those that are new") {
    World world;
    const auto whale = world.spawn();
    const auto a = world.spawn<prey>(whale);
    const auto b = world.spawn<prey>(whale);
    const auto late = world.spawn();
    const auto c = world.spawn<prey>(whale);
    Entities seen;
    for (const Entity hunter : sloop::sources<prey>(world, whale)) {
        seen.push_back(hunter);
        world.spawn<prey>(whale);
        world.add<prey>(late, whale);
        world.destroy(b);
        world.destroy(hunter);
    }
    CHECK(seen == Entities{a, c});
    CHECK(sloop::sources<prey>(world, whale).count() == 3);
}

TEST_CASE("a cloned tree points into itself, and keeps other links only in its own world") {
    World world;
    const auto whale = world.spawn();
    const auto ship = world.spawn<prey>(whale);
    world.spawn<aboard, prey>(ship, ship);

    const auto twin = sloop::clone_tree<aboard>(world, world, ship);
    CHECK(listed(sloop::sources<prey>(world, whale)) == Entities{ship, twin});
    CHECK(world.fetch<prey>(sloop::children<aboard>(world, twin).first()) == twin);

    World other;
    const auto distant = sloop::clone_tree<aboard>(other, world, ship);
    CHECK(!other.has<prey>(distant));
    CHECK(listed(sloop::sources<prey>(other, distant)) == listed(sloop::children<aboard>(other, distant)));
}

struct Lookout {
    void on_add(sloop::KindOf<prey>, auto&, Entity entity) const { linked(entity); }
    void on_remove(sloop::KindOf<prey>, auto&, Entity entity) const { unlinked(entity); }
    void on_destroy(auto&, Entity entity) const { destroyed(entity); }

    std::function<void(Entity)> linked = [](Entity) {};
    std::function<void(Entity)> unlinked = [](Entity) {};
    std::function<void(Entity)> destroyed = [](Entity) {};
};
using Observed = testing::Dynamic<Layout, 16, sloop::Observer<Lookout>>;

TEST_CASE("links go while their target is whole, and it takes no new ones") {
    Observed world;
    const auto whale = world.spawn<hull>(7);
    const auto pequod = world.spawn<prey>(whale);
    const auto rachel = world.spawn();
    Entities told;
    world.observer<Lookout>().unlinked = [&](Entity hunter) {
        told.push_back(hunter);
        CHECK(world.fetch<hull>(world.fetch<prey>(hunter)) == 7);
        CHECK(world.try_add<prey>(rachel, whale) == nullptr);
    };
    world.destroy(whale);
    CHECK(told == Entities{pequod});
}

TEST_CASE("a dying entity loses its link to one that ends before it, and that is reported once") {
    Observed world;
    const auto ship = world.spawn();
    world.add<prey>(ship, world.spawn<aboard>(ship));
    const auto whale = world.spawn();
    const auto pequod = world.spawn<prey>(whale);
    Entities told;
    world.observer<Lookout>().unlinked = [&](Entity hunter) { told.push_back(hunter); };
    world.observer<Lookout>().destroyed = [&](Entity entity) {
        if (entity == pequod) world.destroy(whale);
        if (entity == ship || entity == pequod) CHECK(!world.has<prey>(entity));
    };
    world.destroy(ship);
    world.destroy(pequod);
    CHECK(told == Entities{ship, pequod});
    CHECK(world.size() == 0);
}

TEST_CASE("the hook of a link's removal may destroy its target") {
    Observed world;
    int reports = 0;
    world.observer<Lookout>().unlinked = [&](Entity hunter) {
        ++reports;
        world.destroy(world.fetch<prey>(hunter));
        const auto successor = world.spawn();
        CHECK(sloop::sources<prey>(world, successor).count() == 0);
        world.destroy(successor);
    };
    const auto pequod = world.spawn<prey>(world.spawn());
    CHECK(world.remove<prey>(pequod));
    CHECK(world.destroy(world.spawn<prey>(world.spawn())));
    CHECK(reports == 2);
    CHECK(world.size() == 1);
}

TEST_CASE("the target of a link that is being added cannot be destroyed") {
    Observed world;
    const auto whale = world.spawn();
    const auto pequod = world.spawn();
    world.observer<Lookout>().linked = [&](Entity) { CHECK_PANICS(unfinished_add, world.destroy(whale)); };
    world.add<prey>(pequod, whale);
    CHECK(sloop::sources<prey>(world, whale).first() == pequod);
}

}  // namespace
