// Components' destructors, and what they may do to the world that runs them.
#include "support/testing.hpp"

#include "support/paths.hpp"
#include "support/tracked.hpp"

namespace {

using namespace testing;
using sloop::Entity;

using World = sloop::World<Fleet<Tracked, 4>, 8>;

/// A world in which `pearl` has a crew of 1 and a treasure of 2.
struct Scene {
    Ledger ledger;
    World world;
    Entity pearl = world.spawn<crew, treasure>(1, 2);

    /// Ends one of the Pearl's kinds, and runs `action` in its destructor.
    void end(const Ender<World>& ender, std::function<void()> action) {
        ledger.when(Step::ended, id_of(ender.kind), std::move(action));
        ender.run(world, pearl);
        CHECK(ledger.times(Step::ended, id_of(ender.kind)) == 1);
    }

    static int id_of(Kind kind) { return kind == crew ? 1 : 2; }
};

}  // namespace

#define FOR_EVERY_ENDER(scene)                \
    for (const auto& ender : enders<World>()) \
        if (CAPTURE(ender.name); true)        \
            if (Scene scene; true)

TEST_CASE("a value ends during the call, and by then nothing can reach it") {
    FOR_EVERY_ENDER(s) {
        s.end(ender, [&] {
            CHECK(value_of(s.world, s.pearl, ender.kind) == absent);
            CHECK(listed(s.world.query({ender.kind})).empty());
        });
        CHECK(s.ledger.alive() == (ender.ends_entity() ? 0 : 1));
    }
}

TEST_CASE("removing or destroying what is already going returns false") {
    FOR_EVERY_ENDER(s) {
        s.end(ender, [&] {
            CHECK_FALSE(s.world.remove(s.pearl, ender.kind));
            if (!ender.ends_entity()) return;
            CHECK_FALSE(s.world.destroy(s.pearl));
            CHECK_FALSE(s.world.remove<crew>(s.pearl));
            CHECK_FALSE(s.world.remove<treasure>(s.pearl));
        });
    }
}

TEST_CASE("a dying entity accepts no component, nor a living one the kind that it is losing") {
    FOR_EVERY_ENDER(s) {
        s.end(ender, [&] {
            for (const auto& adder : adders<World>()) {
                if (adder.kind != ender.kind) continue;
                CAPTURE(adder.name);
                if (adder.panics) CHECK_PANICS(dying, adder.run(s.world, s.pearl, 3));
                else CHECK_FALSE(adder.run(s.world, s.pearl, 3));
            }
            CHECK(s.world.try_add<sunk>(s.pearl) != ender.ends_entity());
            CHECK((s.world.try_add<rum>(s.pearl, 4) == nullptr) == ender.ends_entity());
        });
        CHECK(value_of(s.world, s.pearl, rum) == (ender.ends_entity() ? absent : 4));
    }
}

TEST_CASE("a slot and a pool's cell stay taken until the destructor returns") {
    FOR_EVERY_ENDER(s) {
        if (ender.scope == Scope::world) continue;
        const Tracked* const cell = &s.world.fetch<treasure>(s.pearl);
        s.end(ender, [&] {
            CHECK(s.world.contains(s.pearl));
            const Entity heir = s.world.spawn<parrot>(3);
            CHECK(heir.index() != s.pearl.index());
            CHECK(&s.world.add<treasure>(heir, 4) != cell);
        });
        CHECK(s.world.count<parrot>() == 1);
    }
}

TEST_CASE("a dying entity's tags and plain components stay readable") {
    Ledger ledger;
    using Mixed = sloop::Layout<sloop::Column<crew, int>, sloop::Pool<treasure, int, 1>, sloop::Column<parrot, Tracked>,
                                sloop::Tag<sunk>>;
    sloop::World<Mixed, 2> world;
    const Entity pearl = world.spawn<crew, treasure, parrot, sunk>(28, 250, 1);
    ledger.when(Step::ended, 1, [&] {
        CHECK(world.has<sunk>(pearl));
        CHECK((world.has<crew>(pearl) && world.fetch<crew>(pearl) == 28));
        CHECK((world.has<treasure>(pearl) && world.fetch<treasure>(pearl) == 250));
    });
    world.destroy(pearl);
}

TEST_CASE("a destructor may end anything in any way, and each value still ends once") {
    for (const auto& inner : enders<World>()) {
        CAPTURE(inner.name);
        for (const bool own_entity : {false, true}) {
            FOR_EVERY_ENDER(s) {
                const Entity revenge = s.world.spawn<crew, treasure>(3, 4);
                const Entity target = own_entity ? s.pearl : revenge;
                s.end(ender, [&] { inner.run(s.world, target); });
                CHECK(value_of(s.world, target, inner.kind) == absent);
                if (inner.ends_entity()) CHECK_FALSE(s.world.contains(target));
                CHECK(s.ledger.alive() == s.world.count<crew>() + s.world.count<treasure>());
                s.world.clear();
                for (const int id : {1, 2, 3, 4}) CHECK(s.ledger.times(Step::ended, id) == 1);
                for (unsigned slot = 0; slot < 4; ++slot) CHECK(s.world.spawn<crew, treasure>(5, 6).index() == slot);
            }
        }
    }
}

TEST_CASE("an entity that is destroyed during a removal from it ends when that removal is done") {
    FOR_EVERY_ENDER(s) {
        if (ender.ends_entity()) continue;
        s.end(ender, [&] {
            CHECK(s.world.destroy(s.pearl));
            CHECK_FALSE(s.world.destroy(s.pearl));
            CHECK(s.world.spawn().index() != s.pearl.index());
        });
        CHECK_FALSE(s.world.contains(s.pearl));
        CHECK(s.ledger.alive() == 0);
    }
}

TEST_CASE("entities that destroy each other in a ring all end once") {
    Ledger ledger;
    World world;
    Entities ring;
    for (int id = 1; id <= 4; ++id) ring.push_back(world.spawn<parrot>(id));
    for (std::size_t next = 1; next <= 4; ++next)
        ledger.when(Step::ended, static_cast<int>(next),
                    [&, next] { CHECK(world.destroy(ring[next % 4]) == (next < 4)); });
    world.destroy(ring[0]);
    CHECK(world.size() == 0);
    CHECK(ledger.alive() == 0);
}

TEST_CASE("clear refuses spawns while it runs, and no longer") {
    Scene s;
    s.ledger.when(Step::ended, 1, [&] {
        s.world.clear();
        CHECK(s.world.try_spawn() == Entity{});
        CHECK_PANICS(spawn_in_clear, s.world.spawn());
    });
    s.world.clear();
    CHECK(s.world.size() == 0);
    CHECK(static_cast<bool>(s.world.try_spawn()));
}

TEST_CASE("the destructor of a replaced value cannot end what is being added, but may change the rest") {
    for_each_of<crew, treasure>([]<Kind kind>() {
        Scene s;
        const Entity revenge = s.world.spawn<parrot>(3);
        s.ledger.when(Step::ended, Scene::id_of(kind), [&] {
            CHECK_PANICS(unfinished_add, s.world.destroy(s.pearl));
            CHECK_PANICS(unfinished_add, s.world.clear());
            CHECK_FALSE(s.world.remove<kind>(s.pearl));
            CHECK(s.world.try_add<kind>(s.pearl, 4) == nullptr);
            CHECK(s.world.remove(s.pearl, kind == crew ? treasure : crew));
            CHECK(s.world.destroy(revenge));
        });
        CHECK(s.world.add<kind>(s.pearl, 5) == 5);
        CHECK(s.world.signature(s.pearl) == World::Mask{kind});
        CHECK(s.ledger.alive() == 1);
    });
}

TEST_CASE("the destructor of a replaced value cannot take the room that the rest of its bundle needs") {
    Scene s;
    s.ledger.when(Step::ended, 1, [&] {
        CHECK_PANICS(unfinished_add, s.world.add<parrot>(s.pearl, 9));
        while (s.world.try_spawn<parrot>(3)) {
        }
    });
    s.world.add<crew, parrot>(s.pearl, 4, 5);
    CHECK(value_of(s.world, s.pearl, parrot) == 5);
    CHECK(s.world.count<parrot>() == 4);
}

TEST_CASE("every pass follows what a destructor does to the world") {
    for (const auto& way : ways<World>()) {
        CAPTURE(way.name);
        Scene s;
        s.world.add<sunk>(s.pearl);
        const Entity wreck = s.world.spawn<crew, treasure, sunk>(3, 4);
        const Entity revenge = s.world.spawn<crew, treasure, sunk>(5, 6);
        s.ledger.when(Step::ended, 1, [&] {
            s.world.destroy(wreck);
            s.world.spawn<crew, treasure, sunk>(7, 8);
        });
        Entities visited;
        way.walk(s.world, [&](Entity entity) {
            visited.push_back(entity);
            s.world.destroy(entity);
        });
        CHECK(visited == Entities{s.pearl, revenge});
        CHECK(way.list(s.world).size() == 1);
    }
}

TEST_CASE("a world ends its values with itself, and their destructors cannot change it") {
    Ledger ledger;
    {
        World world;
        const Entity pearl = world.spawn<crew, treasure>(1, 2);
        world.add<asleep>(world.spawn<crew, treasure>(3, 4));
        ledger.when(Step::ended, 1, [&world, pearl] {
            CHECK_FALSE(world.destroy(pearl));
            CHECK_FALSE(world.remove<treasure>(pearl));
            CHECK_PANICS(change_in_teardown, world.spawn());
            CHECK_PANICS(change_in_teardown, world.add<rum>(pearl, 5));
        });
    }
    for (const int id : {1, 2, 3, 4}) CHECK(ledger.times(Step::ended, id) == 1);
}
