#include "support/testing.hpp"

#include <functional>

#include <sloop/changed.hpp>
#include <sloop/observer.hpp>
#include <sloop/one_of.hpp>
#include <sloop/sloop.hpp>
#include <sloop/snapshot.hpp>
#ifdef WITH_JSON
#include <sloop/json.hpp>
#endif

namespace {

using sloop::Entity;

enum Kind { idle, calm, sailing, stormy, sunk, hull, docked };
using Layout = sloop::Layout<sloop::OneOf<idle, sailing, sunk>, sloop::OneOf<calm, stormy>, sloop::Column<hull, int>,
                             sloop::Changed<docked, idle>>;
using World = sloop::World<Layout, 200>;

TEST_CASE("adding a state removes the one before, of that machine only") {
    World world;
    const auto ship = world.spawn<idle, calm>();
    world.remove_all<docked>();
    world.add<sailing>(ship);
    CHECK(world.signature(ship) == World::Mask{sailing, calm, docked});
    world.add<hull, sunk, stormy>(ship, 0);
    CHECK(world.signature(ship) == World::Mask{hull, sunk, stormy, docked});
    world.add(ship, idle);
    world.remove<stormy>(ship);
    CHECK(world.signature(ship) == World::Mask{hull, idle, docked});
}

struct Log {
    void on_add(auto kind, auto&, Entity) { note('+', kind); }
    void on_remove(auto kind, auto&, Entity) { note('-', kind); }
    void on_replace(auto&) { text += '!'; }

    void note(char sign, Kind kind) {
        text += sign + std::to_string(kind);
        meddle();
    }

    std::string text;
    std::function<void()> meddle = [] {};
};
using Observed = sloop::World<Layout, 200, sloop::Observer<Log>>;

TEST_CASE("observers hear of the old state's end and then of the new one, and cannot add a third meanwhile") {
    Observed world;
    const auto ship = world.spawn<idle>();
    world.observer<Log>().meddle = [&] {
        CHECK(world.has<idle>(ship) != world.has<sailing>(ship));
        CHECK(!world.try_add<sunk>(ship));
    };
    world.add<sailing>(ship);
    world.add<sailing>(ship);
    CHECK(world.observer<Log>().text == "+0-0+2");
}

TEST_CASE("a snapshot with two states of one machine is refused by name, and changes nothing") {
    sloop::World<sloop::Layout<sloop::Tag<idle>, sloop::Tag<calm>, sloop::Tag<sunk>>, 200> old;
    Entity last;
    for (int i = 0; i < 150; ++i) last = i % 2 == 0 ? old.spawn<sunk>() : old.spawn<idle, calm>();
    std::byte bytes[1024];
    Observed world;
    REQUIRE(sloop::save(old, bytes));
    REQUIRE(sloop::load(world, bytes));

    old.add<sunk>(last);
    REQUIRE(sloop::save(old, bytes));
    CHECK(std::string(sloop::load(world, bytes).message()) ==
          "sunk: an entity has this state and another of its OneOf");
    CHECK(world.count<sunk>() == 75);
    CHECK(world.observer<Log>().text == "!");
}

#ifdef WITH_JSON
TEST_CASE("in JSON a state replaces that of the base, and two are refused") {
    Observed world;
    REQUIRE(sloop::from_json(world, R"({"entities": [{"id": "raft", "idle": true, "calm": true},
                                                     {"$base": "raft", "sailing": true, "sunk": false}]})"));
    CHECK(world.view<sailing, calm, sloop::without(idle)>().count() == 1);

    const std::string message = sloop::from_json(world, R"({"entities": [{"idle": true, "sunk": true}]})").message();
    CAPTURE(message);
    CHECK(message.find("sunk") != std::string::npos);
    CHECK(message.find("also has idle") != std::string::npos);
    CHECK(world.size() == 2);
    CHECK(world.observer<Log>().text == "!");
}
#endif

}  // namespace
