// Links between parents and children, and loops over them.
#include "support/testing.hpp"

#include <functional>

#include <sloop/hierarchy.hpp>

#include "support/worlds.hpp"

using namespace testing;
using sloop::Entity;

enum Kind { aboard, asleep };

using Layout = sloop::Layout<sloop::Parent<aboard>, sloop::Hidden<asleep>>;
using World = sloop::World<Layout, 32>;
struct Fixed : World {};
using Sized = Dynamic<Layout, 32>;
TYPE_TO_STRING(Fixed);
TYPE_TO_STRING(Sized);

/// ship ( mast ( nest, sail ), hold ( chest ), helm )
template <class AnyWorld = World>
struct Tree {
    using Body = std::function<void(Entity)>;

    Entity under(Entity parent) { return world.template spawn<aboard>(parent); }

    Entities children(Entity parent, const Body& body = {}) {
        Entities visited;
        for (const Entity child : sloop::children<aboard>(world, parent)) {
            visited.push_back(child);
            if (body) body(child);
        }
        return visited;
    }

    Entities subtree(Entity root, const Body& body = {}) {
        Entities visited;
        sloop::descend<aboard>(world, root, [&](Entity entity) {
            visited.push_back(entity);
            REQUIRE(visited.size() <= world.capacity());
            if (body) body(entity);
        });
        return visited;
    }

    /// A body that acts at one entity.
    static Body at(Entity wanted, const std::function<void()>& action) {
        return [=](Entity entity) { entity == wanted ? action() : void(); };
    }

    AnyWorld world;
    const Entity ship = world.spawn();
    const Entity mast = under(ship), hold = under(ship), helm = under(ship);
    const Entity nest = under(mast), sail = under(mast), chest = under(hold);
    const Entities whole = {ship, mast, nest, sail, hold, chest, helm};
};

TEST_CASE_TEMPLATE("add links or relinks, remove only detaches, and destroy takes the subtree", AnyWorld, Fixed,
                   Sized) {
    Tree<AnyWorld> tree;
    auto& world = tree.world;
    static_assert(std::is_same_v<decltype(world.template edit<aboard>(tree.mast)), const Entity&>);
    CHECK(world.template fetch<aboard>(tree.nest) == tree.mast);
    CHECK(tree.subtree(tree.ship) == tree.whole);

    world.template add<aboard>(tree.mast, tree.ship);
    CHECK(tree.children(tree.ship) == Entities{tree.hold, tree.helm, tree.mast});
    world.template add<aboard>(tree.helm, tree.mast);
    CHECK(tree.subtree(tree.mast) == Entities{tree.mast, tree.nest, tree.sail, tree.helm});

    CHECK(world.template remove<aboard>(tree.hold));
    CHECK(world.destroy(tree.ship));
    CHECK(listed(world.query({})) == Entities{tree.hold, tree.chest});
    CHECK(tree.children(tree.hold) == Entities{tree.chest});
}

TEST_CASE("a copy of a children's iterator goes its own way, and hears of changes too") {
    Tree tree;
    auto ahead = sloop::children<aboard>(tree.world, tree.ship).begin();
    auto copy = ahead;
    auto assigned = sloop::children<aboard>(tree.world, tree.mast).begin();
    assigned = ahead;
    ahead++;
    CHECK(*ahead == tree.hold);
    CHECK(*copy == tree.mast);
    tree.world.destroy(tree.hold);
    CHECK(*++copy == tree.helm);
    CHECK(*++assigned == tree.helm);
}

TEST_CASE_TEMPLATE("a cycle and a dead parent are refused, and the tree is as it was", AnyWorld, Fixed, Sized) {
    Tree<AnyWorld> tree;
    auto& world = tree.world;
    for (const Entity parent : {tree.ship, tree.mast, tree.sail}) {
        CHECK_PANICS(cycle, world.template add<aboard>(tree.ship, parent));
        CHECK(world.template try_add<aboard>(tree.ship, parent) == nullptr);
    }
    CHECK_PANICS(cycle, world.template add<aboard>(tree.helm, tree.helm));
    CHECK_FALSE(world.template try_add<asleep, aboard>(tree.mast, tree.nest));

    const Entity wreck = world.spawn();
    world.destroy(wreck);
    for (const Entity parent : {wreck, Entity{}, Entity::from_bits(~0ULL)}) {
        CHECK_PANICS(dead_parent, world.template add<aboard>(tree.mast, parent));
        CHECK_PANICS(dead_parent, tree.under(parent));
        CHECK(world.template try_add<aboard>(tree.mast, parent) == nullptr);
        CHECK(tree.children(parent).empty());
        CHECK(tree.subtree(parent).empty());
    }
    CHECK(tree.subtree(tree.ship) == tree.whole);
    CHECK(world.query({}).count() == tree.whole.size());
}

TEST_CASE_FIXTURE(Tree<>, "children has a first and a count, and a reused slot inherits none") {
    CHECK(sloop::children<aboard>(world, ship).first() == mast);
    CHECK(sloop::children<aboard>(std::as_const(world), ship).count() == 3);
    world.clear();
    const Entity raft = world.spawn();
    REQUIRE(raft.index() == ship.index());
    CHECK(sloop::children<aboard>(world, raft).first() == Entity{});
}

TEST_CASE_FIXTURE(Tree<>, "hiding does not cascade, and hidden children are listed and destroyed like others") {
    world.add<asleep>(mast);
    CHECK(world.query({aboard}).contains(nest));
    CHECK(children(ship) == Entities{mast, hold, helm});
    CHECK(subtree(ship) == whole);
    world.destroy(ship);
    CHECK(world.size() == 0);
}

TEST_CASE_FIXTURE(Tree<>, "a pass that destroys a parent does not visit its subtree") {
    Entities visited;
    world.view<aboard>().each([&](Entity entity, const Entity&) {
        visited.push_back(entity);
        if (entity == mast) world.destroy(mast);
    });
    CHECK(visited == Entities{mast, hold, helm, chest});
}

TEST_CASE_FIXTURE(Tree<>, "a copy keeps the order of attachment, and nothing of the tree that it replaces") {
    world.add<aboard>(mast, ship);
    Tree<Sized> copy;
    copy.under(copy.helm);
    copy.world.copy_from(world);
    CHECK(copy.subtree(ship) == Entities{ship, hold, chest, helm, mast, nest, sail});
}

TEST_CASE_FIXTURE(Tree<>, "a loop over children skips those that leave, and those that arrive") {
    const Entities three = {mast, hold, helm};
    SUBCASE("each is destroyed") {
        CHECK(children(ship, [&](Entity e) { world.destroy(e); }) == three);
    }
    SUBCASE("each moves to the end") {
        CHECK(children(ship, [&](Entity e) { world.add<aboard>(e, ship); }) == three);
    }
    SUBCASE("each gets a sibling") {
        CHECK(children(ship, [&](Entity) { under(ship); }) == three);
    }
    SUBCASE("the next is destroyed, and its slot goes to a new child") {
        CHECK(children(ship, at(mast, [&] { world.destroy(hold) && under(ship); })) == Entities{mast, helm});
    }
    SUBCASE("the last moves elsewhere") {
        CHECK(children(ship, at(mast, [&] { world.add<aboard>(helm, mast); })) == Entities{mast, hold});
    }
    SUBCASE("the parent is destroyed") {
        CHECK(children(ship, [&](Entity) { world.destroy(ship); }) == Entities{mast});
    }
}

TEST_CASE_FIXTURE(Tree<>, "descend skips what leaves the subtree, and follows no new link") {
    SUBCASE("the visited one is destroyed") {
        CHECK(subtree(ship, at(mast, [&] { world.destroy(mast); })) == Entities{ship, mast, hold, chest, helm});
    }
    SUBCASE("its parent is detached") {
        CHECK(subtree(ship, at(nest, [&] { world.remove<aboard>(mast); })) ==
              Entities{ship, mast, nest, hold, chest, helm});
    }
    SUBCASE("it moves ahead of the walk") {
        CHECK(subtree(ship, at(sail, [&] { world.add<aboard>(sail, helm); })) == whole);
    }
    SUBCASE("the root is destroyed, and its slot goes to another parent") {
        CHECK(subtree(ship, at(nest, [&] { world.destroy(ship) && under(world.spawn()); })) ==
              Entities{ship, mast, nest});
    }
    SUBCASE("the root moves") {
        CHECK(subtree(mast, at(nest, [&] { world.add<aboard>(mast, hold); })) == Entities{mast, nest, sail});
    }
    SUBCASE("each gets a child") {
        CHECK(subtree(ship, [&](Entity e) { under(e); }) == whole);
        CHECK(subtree(ship).size() == 2 * whole.size());
    }
}

TEST_CASE_FIXTURE(Tree<>, "a descend inside another follows the links that are older than itself") {
    const auto extend = [&](Entity e) {
        const Entity flag = under(e);
        Entity pennant;
        CHECK(subtree(flag, [&](Entity) { pennant = under(flag); }) == Entities{flag});
        CHECK(subtree(flag) == Entities{flag, pennant});
        std::size_t seen_by_a_reader = 0;
        sloop::descend<aboard>(std::as_const(world), flag, [&](Entity) { ++seen_by_a_reader; });
        CHECK(seen_by_a_reader == 2);
    };
    CHECK(subtree(ship, extend) == whole);
}

TEST_CASE_FIXTURE(Tree<>, "they are not passes: a spawn shows at once, and a copy over the world ends them") {
    World saved;
    saved.copy_from(world);
    children(hold, [&](Entity) { CHECK(world.query({}).contains(world.spawn())); });
    CHECK(children(ship, [&](Entity) { world.copy_from(saved); }) == Entities{mast});
    CHECK(subtree(ship, at(nest, [&] { world.copy_from(saved); })) == Entities{ship, mast, nest});
}

TEST_CASE_FIXTURE(Tree<>, "over a const world, a change to the tree panics") {
    const World& reader = world;
    const auto loop = [&] {
        for (const Entity child : sloop::children<aboard>(reader, ship)) world.destroy(child);
    };
    SUBCASE("children") {
        CHECK_PANICS(world_in_use, loop());
    }
    SUBCASE("descend, when an ancestor moves away") {
        CHECK_PANICS(world_in_use, sloop::descend<aboard>(reader, ship, at(nest, [&] { world.remove<aboard>(mast); })));
    }
}

TEST_CASE("a tree may fill every slot that a narrow handle can name") {
    sloop::World<Layout, 256, sloop::Handle<sloop::BasicEntity<8, 8>>> world;
    const auto root = world.spawn();
    while (!world.full()) world.spawn<aboard>(root);
    CHECK(sloop::children<aboard>(world, root).count() == 255);
    world.destroy(root);
    CHECK(world.size() == 0);
}

TEST_CASE("insert_before puts a child at a position, under the sibling's parent") {
    Tree tree;
    auto& world = tree.world;
    sloop::insert_before<aboard>(world, tree.helm, tree.mast);
    sloop::insert_before<aboard>(world, tree.chest, tree.hold);
    sloop::insert_before<aboard>(world, tree.hold, tree.hold);
    const Entity boat = world.spawn();
    sloop::insert_before<aboard>(world, boat, tree.helm);
    const Entities expected{boat, tree.helm, tree.mast, tree.chest, tree.hold};
    CHECK(tree.children(tree.ship) == expected);
    CHECK(tree.children(tree.hold).empty());

    CHECK_PANICS(cycle, sloop::insert_before<aboard>(world, tree.mast, tree.sail));
    CHECK_PANICS(missing_component, sloop::insert_before<aboard>(world, boat, tree.ship));
    CHECK_PANICS(stale_handle, sloop::insert_before<aboard>(world, Entity{}, boat));
    CHECK(tree.children(tree.ship) == expected);
}

TEST_CASE("a loop skips a child that is inserted ahead of it") {
    Tree tree;
    const auto move_back = [&](Entity child) {
        if (child == tree.mast || child == tree.hold) sloop::insert_before<aboard>(tree.world, child, tree.helm);
    };
    CHECK(tree.children(tree.ship, move_back) == Entities{tree.mast, tree.hold, tree.helm});
    CHECK(tree.subtree(tree.ship, move_back) == Entities{tree.ship, tree.mast, tree.hold, tree.helm});
    CHECK(tree.children(tree.ship) == Entities{tree.mast, tree.hold, tree.helm});
}
