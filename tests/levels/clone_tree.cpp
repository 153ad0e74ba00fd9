// clone_tree: a subtree is copied whole, and the copy points into itself.
#include "support/testing.hpp"

#include <ctime>
#include <memory>

#include <sloop/prefab.hpp>
#include <sloop/snapshot.hpp>

#include "harbour.hpp"
#include "heap.hpp"
#include "support/tracked.hpp"

namespace harbour {

inline Entities subtree(const World& world, Entity root) {
    Entities all;
    sloop::descend<aboard>(world, root, [&](Entity entity) { all.push_back(entity); });
    return all;
}

/// A ship in a fleet, whose crew name each other, an outsider and a former occupant of the ship's slot.
struct Galleon {
    Galleon() {
        world.destroy(stale);
        hull = world.spawn<position>({4, 5});
        fleet = world.spawn();
        cook = world.spawn<asleep, texture>(7);
        captain = world.spawn();
        parrot = world.spawn<chart>({fleet, {{hull, {{captain, {}}}}}});
        world.add<aboard>(hull, fleet);
        world.add<aboard>(captain, hull);
        world.add<aboard>(cook, hull);
        world.add<aboard>(parrot, captain);
        Ship& made = world.add<ship>(hull, ship_named("Pearl", parrot));
        made.rival = cook;
        made.escorts = {fleet, stale};
        for (const Entity order : {hull, fleet, Entity{}}) sloop::append<orders>(world, captain, order);
        world.add<follows>(parrot, cook);
        world.add<follows>(captain, cook);
        world.add<follows>(cook, fleet);
        world.remove_all<moved>();
    }

    /// `outsider` and `former` are what the handles that point outside must have become.
    static void check_copy(const World& target, Entity root, Entity outsider, Entity former) {
        const Entities all = subtree(target, root);
        REQUIRE(all.size() == 4);
        const Entity new_captain = all[1];
        const Entity new_parrot = all[2];
        const Entity new_cook = all[3];
        CHECK(children_of<aboard>(target, root) == Entities{new_captain, new_cook});
        CHECK(children_of<follows>(target, new_cook) == Entities{new_parrot, new_captain});
        const Ship& copied = target.fetch<ship>(root);
        CHECK(copied.name == "Pearl");
        CHECK(copied.target == new_parrot);
        CHECK(copied.rival == new_cook);
        CHECK(copied.escorts == std::array{outsider, former});
        const auto given = target.fetch<orders>(new_captain);
        CHECK(Entities{given[0], given[1], given[2]} == Entities{root, outsider, {}});
        CHECK(target.fetch<chart>(new_parrot).mark == outsider);
        CHECK(target.fetch<chart>(new_parrot).parts.at(0).parts.at(0).mark == new_captain);
        CHECK(target.has<asleep>(new_cook));
        CHECK(target.fetch<texture>(new_cook) == 7);
        CHECK(target.fetch<east>(root) == 4);
        CHECK(target.has<aboard>(root) == !!outsider);
        CHECK(target.has<follows>(new_cook) == !!outsider);
    }

    World world;
    Entity stale = world.spawn();
    Entity hull, fleet, cook, captain, parrot;
};

TEST_CASE_FIXTURE(Galleon, "within a world, handles into the subtree are remapped and the others are kept") {
    const Entity copy = sloop::clone_tree<aboard>(world, world, hull);
    CHECK(world.size() == 9);
    check_copy(world, copy, fleet, stale);
    check_copy(world, hull, fleet, stale);
    CHECK(world.has<moved>(copy));
    CHECK(children_of<aboard>(world, fleet) == Entities{hull, copy});
    CHECK(children_of<follows>(world, fleet) == Entities{cook, subtree(world, copy)[3]});
    world.destroy(copy);
    CHECK(world.size() == 5);
}

TEST_CASE_FIXTURE(Galleon, "across worlds, handles and links to the outside become null") {
    World game(1000);
    for (int i = 0; i < 3; ++i) game.spawn();
    check_copy(game, sloop::clone_tree<aboard>(game, world, hull), {}, {});
    CHECK(game.size() == 7);
}

TEST_CASE("a fixed world of prefabs serves a dynamic one") {
    FixedWorld prefabs;
    const Entity hull = prefabs.spawn();
    prefabs.spawn<aboard, orders>(hull, hull);
    World game;
    game.spawn();
    const Entity copy = sloop::clone_tree<aboard>(game, std::as_const(prefabs), hull);
    CHECK(game.fetch<orders>(subtree(game, copy).at(1))[0] == copy);
}

TEST_CASE_FIXTURE(Galleon, "a subtree that lacks one slot or one cell is refused, and changes nothing") {
    const auto needs_one_more = [&](auto fill) {
        World game(8);
        const Entity last = fill(game);
        const std::uint64_t before = sloop::checksum(game);
        CHECK_FALSE(sloop::clone_tree<aboard>(game, world, hull));
        CHECK(sloop::checksum(game) == before);
        game.destroy(last);
        CHECK(sloop::clone_tree<aboard>(game, world, hull));
    };
    needs_one_more([](World& game) {
        for (int i = 0; i < 4; ++i) game.spawn();
        return game.spawn();
    });
    needs_one_more([](World& game) {
        game.spawn<chart>({});
        return game.spawn<chart>({});
    });
    needs_one_more([](World& game) {
        const Entity busy = game.spawn();
        for (int i = 0; i < 5; ++i) sloop::append<orders>(game, busy, busy);
        return game.spawn<orders>(busy);
    });

    // There is a cell for either chart, but not for both.
    World game;
    game.spawn<chart>({});
    world.add<chart>(cook, {});
    CHECK_FALSE(sloop::clone_tree<aboard>(game, world, hull));
    CHECK_FALSE(sloop::clone_tree<aboard>(game, world, stale));
    CHECK_FALSE(sloop::clone_tree<aboard>(game, world, {}));
    CHECK(game.size() == 1);
}

TEST_CASE_FIXTURE(Galleon, "observers hear of the copies once the tree is whole, and passes see them afterwards") {
    Entities spawned;
    world.observer<Lookout>().hear = [&](Entity entity, std::optional<Kind> kind) {
        check_copy(world, world.entity_at(5), fleet, stale);
        if (!kind) spawned.push_back(entity);
    };
    for (const Entity original : world.query({ship})) CHECK(sloop::clone_tree<aboard>(world, world, original));
    CHECK(spawned == subtree(world, world.entity_at(5)));
    CHECK(world.query({ship}).count() == 2);
}

TEST_CASE("a chain 100,000 deep is remapped without the heap, at a cost for each entity that hardly grows") {
    const auto ticks_each = [](std::size_t depth) {
        World world(2 * depth + 256);
        const Entity root = world.spawn();
        Entity last = root;
        for (std::size_t i = 1; i < depth; ++i) last = world.spawn<aboard, orders>(last, last);
        sloop::append<orders>(world, root, last);

        const long allocations = heap::allocations;
        const std::clock_t start = std::clock();
        const Entity copy = sloop::clone_tree<aboard>(world, world, root);
        const auto ticks = static_cast<double>(std::clock() - start + 1);
        CHECK(heap::allocations - allocations == 0);

        const Entities all = subtree(world, copy);
        REQUIRE(all.size() == depth);
        std::size_t right = 0;
        for (std::size_t i = 0; i < depth; ++i) right += world.fetch<orders>(all[i])[0] == all[(i + depth - 1) % depth];
        CHECK(right == depth);
        return ticks / static_cast<double>(depth);
    };
    // A quadratic cost would make it 50 times as much.
    CHECK(ticks_each(100000) < 10 * ticks_each(2000));
}

using Small = sloop::BasicEntity<8, 2>;

/// Counts how often its `Fields` writes it.
template <class T>
struct Sealed {
    T held{};
    int writes = 0;
};

struct Leash {
    Sealed<Small> holder;
    Sealed<int> length;
};

}  // namespace harbour

template <class T>
struct sloop::Fields<harbour::Sealed<T>> {
    static void visit(auto& field, auto& sealed) {
        field("held", sealed.held);
        if constexpr (requires { ++sealed.writes; }) ++sealed.writes;
    }
};

namespace harbour {

enum class Part { above, value, key, leash };
using Brittle =
    sloop::World<sloop::Layout<sloop::Parent<Part::above>, sloop::Pool<Part::value, testing::Tracked, 8>,
                               sloop::Column<Part::key, std::unique_ptr<int>>, sloop::Column<Part::leash, Leash>>,
                 8, sloop::Handle<Small>, sloop::WrapGenerations>;

TEST_CASE("a Fields is written only if it shows a handle") {
    Brittle world;
    const auto root = world.spawn();
    world.add<Part::leash>(root, {{root}, {3}});
    const auto copy = sloop::clone_tree<Part::above>(world, world, root);
    const Leash& leash = world.fetch<Part::leash>(copy);
    CHECK(leash.holder.held == copy);
    CHECK(leash.holder.writes == 1);
    CHECK(leash.length.writes == 0);
}

TEST_CASE("a component that cannot be copied refuses the whole subtree") {
    Brittle world;
    const auto root = world.spawn();
    const auto child = world.spawn<Part::above, Part::key>(root, std::make_unique<int>(1));
    CHECK_FALSE(sloop::clone_tree<Part::above>(world, world, root));
    CHECK(world.size() == 2);
    world.remove<Part::key>(child);
    CHECK(sloop::clone_tree<Part::above>(world, world, root));
}

#if defined(__cpp_exceptions)
TEST_CASE("whichever copy throws, the world is as it was, down to a generation that had just wrapped") {
    for (int throwing = 1; throwing <= 3; ++throwing) {
        testing::Ledger ledger;
        Brittle world;
        const auto root = world.spawn<Part::value>(1);
        world.spawn<Part::above, Part::value>(world.spawn<Part::above, Part::value>(root, 2), 3);
        for (int i = 0; i < 3; ++i) world.destroy(world.spawn());
        const auto generation_of = [&](std::size_t slot) {
            return sloop::detail::state_of(world).table.handle(slot).generation();
        };

        ledger.when(testing::Step::copied, throwing, [] { throw testing::Mishap{}; });
        CHECK_THROWS_AS(sloop::clone_tree<Part::above>(world, world, root), testing::Mishap);
        CHECK(ledger.alive() == 3);
        CHECK(world.size() == 3);
        CHECK(generation_of(3) == 3);
        CHECK(generation_of(4) == 0);
        world.destroy(sloop::clone_tree<Part::above>(world, world, root));
        CHECK(ledger.alive() == 3);
    }
}
#endif

}  // namespace harbour
