// The rules of iteration, for every way to iterate and every storage.
#include "support/testing.hpp"

#include "support/paths.hpp"
#include "support/tracked.hpp"

using namespace testing;
using sloop::Entity;

using PlainSmall = sloop::World<Fleet<int, sloop::one_in(1)>, 256>;
using TrackedLarge = Dynamic<Fleet<Tracked, sloop::one_in(1)>, 400>;
TYPE_TO_STRING(PlainSmall);
TYPE_TO_STRING(TrackedLarge);

#define WORLD_TEST(name) TEST_CASE_TEMPLATE(name, World, PlainSmall, TrackedLarge)

namespace {

/// An entity that every way matches.
template <class World>
Entity launch(World& world) {
    return world.template spawn<crew, treasure, sunk>(1, 2);
}

template <class World>
void give(World& world, Entity entity, Kind kind) {
    if (kind == crew) world.template add<crew>(entity, 3);
    else if (kind == treasure) world.template add<treasure>(entity, 4);
    else world.template add<sunk>(entity);
}

/// Two whole blocks and a ragged one.
constexpr std::size_t fleet_size = 140;

/// One way to iterate, over a new world of `fleet_size` matches.
template <class World>
struct Trial {
    explicit Trial(const Way<World>& chosen) : way(chosen) {
        while (ships.size() < fleet_size) ships.push_back(launch(world));
    }

    /// Runs a pass, and gives the entities that it visited.
    Entities pass(const Visit& visit) {
        Entities visited;
        way.walk(world, [&](Entity entity) {
            visited.push_back(entity);
            visit(entity);
        });
        return visited;
    }

    Entities list() { return way.list(world); }

    Entities ships_where(bool (*wanted)(std::size_t slot)) const {
        Entities chosen;
        for (const Entity ship : ships)
            if (wanted(ship.index())) chosen.push_back(ship);
        return chosen;
    }

    Way<World> way;
    Ledger ledger;
    World world;
    Entities ships;
};

}  // namespace

#define FOR_EVERY_WAY(trial)              \
    for (const auto& way : ways<World>()) \
        if (CAPTURE(way.name); true)      \
            if (Trial<World> trial(way); true)

WORLD_TEST("entities are visited by ascending index, whatever the order in which they came to match") {
    FOR_EVERY_WAY(t) {
        for (const Entity ship : t.ships) t.world.remove(ship, way.kind);
        for (std::size_t i = 0; i < fleet_size; ++i) give(t.world, t.ships[i * 37 % fleet_size], way.kind);
        CHECK(t.list() == t.ships);
    }
}

WORLD_TEST("matches that the first step ends or hides are not visited") {
    using Change = void (*)(World&, Entity, Kind);
    const Change changes[] = {
        [](World& world, Entity entity, Kind) { world.destroy(entity); },
        [](World& world, Entity entity, Kind kind) { world.remove(entity, kind); },
        [](World& world, Entity entity, Kind) { world.template add<asleep>(entity); },
        [](World& world, Entity, Kind) { world.clear(); },
        [](World& world, Entity, Kind kind) {
            if (kind == crew) world.template remove_all<crew>();
            else if (kind == treasure) world.template remove_all<treasure>();
            else world.template remove_all<sunk>();
        },
    };
    for (const Change change : changes) {
        FOR_EVERY_WAY(t) {
            const Entities visited = t.pass([&](Entity) {
                for (std::size_t i = 1; i < fleet_size; ++i) change(t.world, t.ships[i], way.kind);
            });
            CHECK(visited == Entities{t.ships[0]});
        }
    }
}

WORLD_TEST("a pass that takes the kind from each entity, or destroys it, still visits every match once") {
    FOR_EVERY_WAY(t) {
        const Entities visited = t.pass([&](Entity entity) {
            if (entity.index() < 100) t.world.remove(entity, way.kind);
            else t.world.destroy(entity);
        });
        CHECK(visited == t.ships);
        CHECK(t.list().empty());
    }
}

WORLD_TEST("a pass that destroys each next match visits every other one") {
    FOR_EVERY_WAY(t) {
        const Entities visited = t.pass([&](Entity entity) { t.world.destroy(t.ships[entity.index() + 1]); });
        CHECK(visited == t.ships_where([](std::size_t slot) { return slot % 2 == 0; }));
    }
}

WORLD_TEST("an entity that comes to match is visited if it lies ahead, and not if it lies behind") {
    FOR_EVERY_WAY(t) {
        for (const Entity ship : t.ships)
            if (ship.index() != 10) t.world.remove(ship, way.kind);
        const Entities visited = t.pass([&](Entity entity) {
            if (entity.index() != 10) return;
            t.world.remove(entity, way.kind);
            for (const std::size_t slot : {139U, 64U, 63U, 11U, 10U, 9U, 0U}) give(t.world, t.ships[slot], way.kind);
        });
        CHECK(visited == Entities{t.ships[10], t.ships[11], t.ships[63], t.ships[64], t.ships[139]});
    }
}

WORLD_TEST("an entity spawned in a pass is usable at once, and matches nothing until the pass ends") {
    FOR_EVERY_WAY(t) {
        const Entities visited = t.pass([&](Entity entity) {
            if (entity.index() % 50 != 0) return;
            const Entity young = launch(t.world);
            give(t.world, young, way.kind);
            CHECK(t.world.has(young, way.kind));
            CHECK(t.world.entity_at(young.index()) == young);
            CHECK(t.world.size() == fleet_size + 1 + entity.index() / 50);
            CHECK(t.world.template count<crew>() == t.world.size());
            CHECK(t.world.template count<treasure>() == t.world.size());
            CHECK_FALSE(t.world.query({}).contains(young));
            CHECK_FALSE(t.world.template view<crew>().contains(young));
            CHECK(t.world.query({way.kind}).count() == fleet_size);
        });
        CHECK(visited == t.ships);
        CHECK(t.list().size() == fleet_size + 3);
    }
}

WORLD_TEST("a newcomer is not visited in the slot of a match that it replaced") {
    FOR_EVERY_WAY(t) {
        const Entities visited = t.pass([&](Entity entity) {
            t.world.destroy(t.ships[entity.index() + 1]);
            REQUIRE(launch(t.world).index() == entity.index() + 1);
        });
        CHECK(visited == t.ships_where([](std::size_t slot) { return slot % 2 == 0; }));
        CHECK(t.list().size() == fleet_size);
    }
}

WORLD_TEST("a newcomer of an inner pass stays unseen by every way until the outermost has ended") {
    FOR_EVERY_WAY(t) {
        const Entities visited = t.pass([&](Entity outer) {
            if (outer != t.ships[0]) return;
            t.pass([&](Entity inner) {
                if (inner == t.ships[1]) launch(t.world);
            });
            for (const auto& other : ways<World>()) CHECK_MESSAGE(other.list(t.world) == t.ships, other.name);
        });
        CHECK(visited == t.ships);
        CHECK(t.list().size() == fleet_size + 1);
    }
}

WORLD_TEST("clear inside a pass ends the newcomers too, and later ones appear when it is over") {
    FOR_EVERY_WAY(t) {
        Entity survivor;
        const Entities visited = t.pass([&](Entity) {
            const Entity doomed = launch(t.world);
            t.world.clear();
            CHECK_FALSE(t.world.contains(doomed));
            survivor = launch(t.world);
            CHECK(t.world.query({}).first() == Entity{});
        });
        CHECK(visited.size() == 1);
        CHECK(t.list() == Entities{survivor});
    }
}

#if defined(__cpp_exceptions)
WORLD_TEST("a pass that an exception ends shows its newcomers") {
    FOR_EVERY_WAY(t) {
        const Visit spawn_and_throw = [&](Entity) {
            launch(t.world);
            throw Mishap{};
        };
        CHECK_THROWS_AS(t.pass([&](Entity) { t.pass(spawn_and_throw); }), Mishap);
        CHECK(t.list().size() == fleet_size + 1);
    }
}
#endif

TEST_CASE("a pass that break or return ends shows its newcomers") {
    PlainSmall world;
    launch(world);
    const auto leave_early = [&](const auto& selection) {
        const std::size_t before = selection.count();
        for ([[maybe_unused]] const auto row : selection) {
            launch(world);
            break;
        }
        CHECK(selection.count() == before + 1);
        [&] {
            for ([[maybe_unused]] const auto row : selection)
                if (launch(world)) return;
        }();
        CHECK(selection.count() == before + 2);
    };
    leave_early(world.query({crew}));
    leave_early(world.view<crew>());
    leave_early(world.view<treasure>());
}

TEST_CASE("holding a view is not a pass, and holding an iterator or its copy is one") {
    PlainSmall world;
    const auto view = world.view<crew>();
    CHECK(view.contains(launch(world)));

    Entity young;
    {
        decltype(view.begin()) copy;
        {
            const auto iterator = view.begin();
            young = launch(world);
            CHECK_FALSE(view.contains(young));
            copy = iterator;
        }
        CHECK_FALSE(view.contains(young));
        const auto moved = std::move(copy);
        CHECK_FALSE(view.contains(young));
    }
    CHECK(view.contains(young));
    CHECK(view.contains(launch(world)));
}

TEST_CASE("an iterator may be stepped by hand, but not past the end") {
    PlainSmall world;
    launch(world);
    const Entity second = launch(world);
    const auto query = world.query({crew});
    auto iterator = query.begin();
    iterator++;
    CHECK(*iterator == second);
    iterator++;
    CHECK_PANICS(out_of_range, iterator++);
}

TEST_CASE("remove_all and each_run, inside a pass, treat newcomers as counts and passes do") {
    PlainSmall world;
    launch(world);
    world.query({}).each([&](Entity) {
        const Entity young = launch(world);
        std::size_t in_runs = 0;
        world.view<crew>().each_run([&](std::span<int> crews) { in_runs += crews.size(); });
        CHECK(in_runs == 1);
        world.remove_all<crew>();
        world.remove_all<treasure>();
        world.remove_all<sunk>();
        CHECK(world.signature(young).empty());
    });
    CHECK(world.size() == 2);
}

TEST_CASE("a walk over a const world is no pass: it hides no spawn, and still skips what has gone") {
    for (const auto& way : ways<const PlainSmall>()) {
        CAPTURE(way.name);
        PlainSmall world;
        const Entity pearl = launch(world);
        const Entity wreck = launch(world);
        Entities visited;
        Entity young;
        way.walk(world, [&](Entity entity) {
            visited.push_back(entity);
            if (entity != pearl) return;
            young = launch(world);
            world.destroy(wreck);
            CHECK(world.query({}).contains(young));
        });
        CHECK(visited == Entities{pearl, young});
    }
}

TEST_CASE("a walk over a const world meets the newcomers of a pass that ends under it") {
    for (const auto& way : ways<const PlainSmall>()) {
        CAPTURE(way.name);
        PlainSmall world;
        const Entity pearl = launch(world);
        auto pass = world.query({}).begin();
        const Entity young = launch(world);
        Entities visited;
        way.walk(world, [&](Entity entity) {
            visited.push_back(entity);
            pass = {};
        });
        CHECK(visited == Entities{pearl, young});
    }
}
