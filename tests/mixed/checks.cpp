// What must hold of a world at any moment at which users' code can look at it.
#include "world.hpp"

#include <algorithm>

#include <sloop/delta.hpp>
#include <sloop/json.hpp>

namespace mixed {
namespace {

testing::Entities everyone(const World& world) {
    testing::Entities all;
    for (std::size_t slot = 0; slot < world.capacity(); ++slot)
        if (const Entity entity = world.entity_at(slot)) all.push_back(entity);
    return all;
}

template <Kind kind>
bool is_linked(const World& world, Entity child) {
    return world.has<kind>(child) && world.contains(world.fetch<kind>(child));
}

template <Kind kind>
void check_tree(World& world, bool in_hook) {
    std::size_t links = 0;
    std::size_t listed = 0;
    for (const Entity entity : everyone(world)) {
        REQUIRE((in_hook || world.has<kind>(entity) == is_linked<kind>(world, entity)));
        if (is_linked<kind>(world, entity)) ++links;
        for (const Entity child : sloop::children<kind>(world, entity)) {
            REQUIRE(world.has<kind>(child));
            REQUIRE(world.fetch<kind>(child) == entity);
            ++listed;
        }
    }
    REQUIRE(listed == links);
}

/// Each search gives what a scan of all the entities does.
void check_searches(World& world, const testing::Entities& all, bool in_hook) {
    const auto scan = [&](auto wanted) {
        testing::Entities found;
        std::copy_if(all.begin(), all.end(), std::back_inserter(found), wanted);
        return found;
    };
    for (const Entity entity : all) {
        REQUIRE((in_hook || world.has<escort>(entity) == is_linked<escort>(world, entity)));
        REQUIRE(testing::listed(sloop::sources<escort>(world, entity)) ==
                scan([&](Entity e) { return world.has<escort>(e) && world.fetch<escort>(e) == entity; }));
        REQUIRE((world.signature(entity) & World::Mask{moored, sailing, adrift}).size() <= 1);
    }
    for (const int colour : {0, 1, 2})
        REQUIRE(testing::listed(sloop::find_all<flag>(world, colour)) ==
                scan([&](Entity e) { return world.has<flag>(e) && world.fetch<flag>(e) == colour; }));
    const auto guards = scan([&](Entity e) {
        return is_linked<escort>(world, e) && !world.has<asleep>(e) && world.has<hull>(world.fetch<escort>(e));
    });
    REQUIRE((in_hook || world.view<sloop::via(escort, sloop::with(hull))>().count() == guards.size()));
}

void check_computed(World& world, Entity entity) {
    REQUIRE(world.has<weight>(entity) == (world.has<hull>(entity) && world.has<cargo>(entity)));
    REQUIRE(world.has<draught>(entity) == world.has<weight>(entity));
    REQUIRE(world.has<berth>(entity) == world.has<aboard>(entity));
    if (world.has<berth>(entity)) REQUIRE(world.fetch<berth>(entity) == world.fetch<aboard>(entity).index());
    if (!world.has<weight>(entity)) return;
    const int tons = weight_of(world.fetch<hull>(entity), world.fetch<cargo>(entity));
    REQUIRE(world.fetch<weight>(entity) == tons);
    REQUIRE(world.fetch<draught>(entity) == draught_of(tons));
}

void check_same(World& original, World& other) {
    REQUIRE(describe(other) == describe(original));
    REQUIRE(sloop::checksum(other) == sloop::checksum(original));
    check_invariants(other, false);
}

}  // namespace

std::string describe(World& world) {
    std::string text = "turn " + std::to_string(world.fetch<turn>());
    const auto note = [&](const char* what, auto number) { text += what + std::to_string(number); };
    for (const Entity e : everyone(world)) {
        note("\nentity ", e.bits());
        for (const Kind tag : {dirty, sunk, asleep, moored, sailing, adrift}) note(" ", world.has(e, tag));
        if (world.has<hull>(e)) note(" hull ", world.fetch<hull>(e));
        if (world.has<name>(e)) text += " name " + world.fetch<name>(e);
        if (world.has<prey>(e)) note(" prey ", world.fetch<prey>(e).bits());
        if (world.has<flag>(e)) note(" flag ", world.fetch<flag>(e));
        for (const Entity ship : sloop::sources<escort>(world, e)) note(" guarded by ", ship.bits());
        if (world.has<draught>(e)) note(" draught ", world.fetch<draught>(e));
        if (world.has<weight>(e)) note(" weight ", world.fetch<weight>(e));
        if (is_linked<aboard>(world, e)) note(" berth ", world.fetch<berth>(e));
        if (world.has<cargo>(e))
            for (const int tons : world.fetch<cargo>(e)) note(" cargo ", tons);
        for (const Entity child : sloop::children<aboard>(world, e)) note(" carries ", child.bits());
        for (const Entity child : sloop::children<led_by>(world, e)) note(" leads ", child.bits());
    }
    return text;
}

void check_invariants(World& world, bool in_hook) {
    const testing::Entities all = everyone(world);
    REQUIRE(world.size() == all.size());
    check_tree<aboard>(world, in_hook);
    check_tree<led_by>(world, in_hook);
    check_searches(world, all, in_hook);
    for (const Entity entity : all) {
        check_computed(world, entity);
        if (world.has<cargo>(entity)) REQUIRE(!world.fetch<cargo>(entity).empty());
    }

    const auto owners = [&](Kind kind) {
        return static_cast<std::size_t>(
            std::count_if(all.begin(), all.end(), [&](Entity e) { return world.has(e, kind); }));
    };
    REQUIRE(world.count<name>() == owners(name));
    REQUIRE(world.count<cargo>() == owners(cargo));
    REQUIRE(world.count<dirty>() == owners(dirty));
    for (const Kind kind : {hull, name, cargo, aboard, weight}) {
        testing::Entities shown = all;
        std::erase_if(shown, [&](Entity e) { return !world.has(e, kind) || world.has<asleep>(e); });
        const testing::Entities found = testing::listed(world.query({kind}));
        // A pass hides its new entities.
        REQUIRE((in_hook ? std::includes(shown.begin(), shown.end(), found.begin(), found.end()) : shown == found));
    }
}

void follow(World& follower, World& world) {
    std::vector<std::byte> bytes(8192);
    REQUIRE(sloop::save_delta(follower, world, bytes));
    REQUIRE(std::string(sloop::load_delta(follower, bytes).message()) == "ok");
    check_same(world, follower);
}

void check_copies(World& world) {
    World other(world.capacity());
    other.copy_from(world);
    check_same(world, other);

    std::vector<std::byte> bytes(sloop::snapshot_size(world));
    REQUIRE(sloop::save(world, bytes));
    other.clear();
    REQUIRE(std::string(sloop::load(other, bytes).message()) == "ok");
    check_same(world, other);

    other.clear();
    REQUIRE(std::string(sloop::from_json(other, sloop::to_json(world)).message()) == "ok");
    check_same(world, other);
}

}  // namespace mixed
