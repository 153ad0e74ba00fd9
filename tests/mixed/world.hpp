// A world with every extra in its layout, and an observer that hands each event to the test.
#pragma once

#include "support/testing.hpp"

#include <functional>
#include <string>

#include <sloop/changed.hpp>
#include <sloop/computed.hpp>
#include <sloop/hierarchy.hpp>
#include <sloop/indexed.hpp>
#include <sloop/link.hpp>
#include <sloop/multi.hpp>
#include <sloop/observer.hpp>
#include <sloop/one_of.hpp>
#include <sloop/singleton.hpp>

#include "support/worlds.hpp"

namespace mixed {

using sloop::Entity;

enum Kind {
    aboard,
    hull,
    name,
    cargo,
    prey,
    led_by,
    weight,
    draught,
    berth,
    dirty,
    sunk,
    asleep,
    escort,
    flag,
    moored,
    sailing,
    adrift,
    turn
};

inline int weight_of(int planks, sloop::Instances<const int> crates) {
    for (const int tons : crates) planks += tons;
    return planks;
}

inline int draught_of(int tons) {
    return tons / 2;
}

inline unsigned berth_of(Entity ship) {
    return ship.index();
}

using Convoy = sloop::Layout<sloop::Link<escort>, sloop::Indexed<flag, int>, sloop::OneOf<moored, sailing, adrift>>;

struct Layout
    : sloop::Layout<
          sloop::Parent<aboard>, sloop::Column<hull, int>, sloop::Pool<name, std::string, 12>,
          sloop::Multi<cargo, int, 40>, sloop::Column<prey, Entity>, sloop::Parent<led_by>,
          sloop::Computed<weight, int, weight_of, hull, cargo>, sloop::Computed<draught, int, draught_of, weight>,
          sloop::Computed<berth, unsigned, berth_of, aboard>, sloop::Changed<dirty, hull, cargo, aboard, escort>,
          sloop::Tag<sunk>, sloop::Hidden<asleep>, Convoy, sloop::Singleton<turn, int>> {};

struct Lookout {
    void on_spawn(auto&, Entity entity) const { on_event(entity); }
    void on_destroy(auto&, Entity entity) const { on_event(entity); }
    void on_add(auto, auto&, Entity entity) const { on_event(entity); }
    void on_remove(auto, auto&, Entity entity) const { on_event(entity); }

    std::function<void(Entity)> on_event = [](Entity) {};
};

using World = testing::Dynamic<Layout, 24, sloop::Observer<Lookout>>;

/// All that can be read of a world, through the writable one so that caches are used. It leaves out a link to an ended
/// parent, as copies and saves do.
std::string describe(World& world);

/// `in_hook` allows what holds only while a call is unfinished: an entity that is on its way out may outlast its
/// parent.
void check_invariants(World& world, bool in_hook);

/// Brings the follower up to date by a delta. It must then read as the world does.
void follow(World& follower, World& world);

/// A copy, a loaded snapshot and loaded JSON each read as the original does.
void check_copies(World& world);

}  // namespace mixed
