// Kinds of which an entity has any number.
#include "support/testing.hpp"

#include <sloop/changed.hpp>
#include <sloop/multi.hpp>

#include "support/tracked.hpp"
#include "support/worlds.hpp"

using namespace testing;
using sloop::Entity;
using sloop::Instances;
using Ids = std::vector<int>;

enum Kind { cargo, stops, rerouted };

using Layout = sloop::Layout<sloop::Multi<cargo, Tracked, 6>, sloop::Multi<stops, int, sloop::one_in(2)>,
                             sloop::Changed<rerouted, stops>>;
using World = sloop::World<Layout, 7>;
struct Fixed : World {};
using Sized = Dynamic<Layout, 7>;
TYPE_TO_STRING(Fixed);
TYPE_TO_STRING(Sized);

template <class AnyWorld>
Entity laden(AnyWorld& world, const Ids& ids) {
    const Entity entity = world.spawn();
    for (const int id : ids) sloop::append<cargo>(world, entity, id);
    return entity;
}

Ids ids_in(Instances<const Tracked> hold) {
    Ids ids;
    for (const Tracked& crate : hold) ids.push_back(crate);
    return ids;
}

TEST_CASE_TEMPLATE("values keep their order and their place, and the bit is set while there is one", AnyWorld, Fixed,
                   Sized) {
    const Ledger ledger;
    AnyWorld world;
    const Entity pearl = world.spawn();
    const Entity revenge = laden(world, {9});
    CHECK_FALSE(world.template try_fetch<cargo>(pearl).has_value());
    sloop::append<cargo>(world, pearl, 1);
    const Tracked& second = sloop::append<cargo>(world, pearl, 2);
    sloop::append<cargo>(world, revenge, 8);
    sloop::append<cargo>(world, pearl, 3);
    CHECK(world.template count<cargo>() == 2);

    const Instances<Tracked> hold = world.template fetch<cargo>(pearl);
    CHECK(hold[2] == 3);
    CHECK(hold[0] == 1);
    CHECK(hold.erase(0));
    CHECK(ledger.times(Step::ended, 1) == 1);
    sloop::append<cargo>(world, pearl, 4);
    CHECK(ids_in(hold) == Ids{2, 3, 4});
    CHECK(&hold[0] == &second);
    auto crate = hold.begin();
    crate++;
    CHECK(*crate == 3);

    CHECK(hold.erase_if([](int id) { return id % 2 == 0; }) == 2);
    CHECK(world.template has<cargo>(pearl));
    CHECK(hold.erase(0));
    CHECK_FALSE(world.template has<cargo>(pearl));
    CHECK(ids_in(world.template fetch<cargo>(revenge)) == Ids{9, 8});
}

TEST_CASE_TEMPLATE("a full Multi refuses a first value and a further one, and nothing changes", AnyWorld, Fixed,
                   Sized) {
    const Ledger ledger;
    AnyWorld world;
    const Entity pearl = laden(world, {1, 2, 3, 4, 5, 6});
    const Entity empty = world.spawn();
    for (const Entity entity : {pearl, empty}) {
        CHECK_PANICS(storage_full, sloop::append<cargo>(world, entity, 7));
        CHECK(sloop::try_append<cargo>(world, entity, 7) == nullptr);
    }
    CHECK(ledger.times(Step::built, 7) == 0);
    CHECK(ids_in(world.template fetch<cargo>(pearl)) == Ids{1, 2, 3, 4, 5, 6});
    CHECK_FALSE(world.template has<cargo>(empty));

    int room = 0;
    while (sloop::try_append<stops>(world, pearl, room) != nullptr) ++room;
    CHECK(room == 4);
}

TEST_CASE("add leaves one value, and remove, destroy and clear none; each gives the room back") {
    const Ledger ledger;
    World world;
    const Ids six = {1, 2, 3, 4, 5, 6};
    const Entity pearl = laden(world, six);
    CHECK(ids_in(world.add<cargo>(pearl, world.fetch<cargo>(pearl)[4])) == Ids{5});
    CHECK(ledger.alive() == 1);
    CHECK(world.remove<cargo>(pearl));
    CHECK(world.remove<cargo>(laden(world, six)));
    CHECK(world.destroy(laden(world, six)));
    laden(world, six);
    world.clear();
    CHECK(ledger.alive() == 0);
    laden(world, six);
}

TEST_CASE("a stale handle and a position past the end are refused") {
    const Ledger ledger;
    World world;
    const Entity wreck = laden(world, {1, 2});
    const Instances<Tracked> hold = world.fetch<cargo>(wreck);
    CHECK_PANICS(out_of_range, hold[2]);
    CHECK_PANICS(out_of_range, hold.erase(2));

    world.destroy(wreck);
    REQUIRE(laden(world, {3}).index() == wreck.index());
    CHECK(hold.empty());
    CHECK_PANICS(out_of_range, hold[0]);
    CHECK_PANICS(stale_handle, sloop::append<cargo>(world, wreck, 4));
    CHECK(sloop::try_append<cargo>(world, wreck, 4) == nullptr);
}

TEST_CASE("views hand out Instances, read-only where the term or the world is") {
    const Ledger ledger;
    World world;
    laden(world, {1, 2, 3});
    laden(world, {});
    laden(world, {2});
    laden(world, {4});
    world.view<cargo>().each([](Instances<Tracked> hold) { hold.erase_if([](int id) { return id == 2; }); });

    std::vector<Ids> seen;
    for (auto [entity, hold] : std::as_const(world).view<sloop::maybe(cargo)>()) {
        static_assert(std::is_same_v<decltype(hold), std::optional<Instances<const Tracked>>>);
        seen.push_back(hold ? ids_in(*hold) : Ids{0});
    }
    CHECK(seen == std::vector<Ids>{{1, 3}, {0}, {0}, {4}});
}

TEST_CASE("a loop over Instances may append, erase, remove and destroy") {
    const Ledger ledger;
    World world;
    const Entity pearl = laden(world, {1, 2, 3});
    const auto visit = [&](const std::function<void(int)>& body) {
        Ids visited;
        for (const int id : world.fetch<cargo>(pearl)) {
            visited.push_back(id);
            body(id);
        }
        return visited;
    };
    const auto append_at_two = [&](int id) { id == 2 && sloop::try_append<cargo>(world, pearl, 4); };
    const auto erase_ahead = [&](int id) { id == 2 && world.fetch<cargo>(pearl).erase(2); };
    CHECK(visit(append_at_two) == Ids{1, 2, 3, 4});
    CHECK(visit(erase_ahead) == Ids{1, 2, 4});
    CHECK(visit([&](int) { world.remove<cargo>(pearl); }) == Ids{1});

    for (const int id : {5, 6}) sloop::append<cargo>(world, pearl, id);
    const auto give_up_the_slot = [&](int) { world.destroy(pearl) && laden(world, {7, 8, 9}); };
    CHECK(visit(give_up_the_slot) == Ids{5});
}

TEST_CASE("the destructor of an erased value may change the rest, or destroy the entity") {
    Ledger ledger;
    World world;
    const Entity pearl = laden(world, {1, 2, 3, 4});
    const Instances<Tracked> hold = world.fetch<cargo>(pearl);
    ledger.when(Step::ended, 3, [&] {
        CHECK(hold.erase(0));
        sloop::append<cargo>(world, pearl, 5);
    });
    CHECK(hold.erase(2));
    CHECK(ids_in(hold) == Ids{2, 4, 5});

    ledger.when(Step::ended, 2, [&] { CHECK(world.destroy(pearl)); });
    ledger.when(Step::ended, 4, [&] { CHECK(sloop::try_append<cargo>(world, pearl, 6) == nullptr); });
    CHECK(hold.erase_if([](int) { return true; }) == 1);
    CHECK(ledger.alive() == 0);
    laden(world, {1, 2, 3, 4, 5, 6});
}

TEST_CASE("appending to a watched Multi and erasing from it are writes") {
    World world;
    const Entity pearl = world.spawn<stops>(1);
    static_assert(std::is_same_v<decltype(world.fetch<stops>(pearl)), Instances<const int>>);
    static_assert(std::is_same_v<decltype(sloop::append<stops>(world, pearl, 2)), const int&>);
    const Instances<int> route = world.edit<stops>(pearl);
    world.remove<rerouted>(pearl);
    sloop::append<stops>(world, pearl, 2);
    CHECK(world.remove<rerouted>(pearl));
    route.erase(0);
    CHECK(world.has<rerouted>(pearl));
}

TEST_CASE("a copy has the same lists and the same room") {
    const Ledger ledger;
    World world;
    Sized copy;
    laden(copy, {7, 8, 9});
    const Entity pearl = laden(world, {1, 2, 3, 4, 5});
    copy.copy_from(world);
    CHECK(ids_in(copy.fetch<cargo>(pearl)) == Ids{1, 2, 3, 4, 5});
    CHECK(sloop::try_append<cargo>(copy, pearl, 6) != nullptr);
    CHECK(sloop::try_append<cargo>(copy, pearl, 7) == nullptr);
}

#if defined(__cpp_exceptions)
TEST_CASE("a value whose constructor throws takes no room") {
    Ledger ledger;
    World world;
    const Entity pearl = laden(world, {1, 2, 3, 4, 5});
    for (const Entity entity : {pearl, world.spawn()}) {
        ledger.when(Step::built, 7, [] { throw Mishap{}; });
        CHECK_THROWS_AS(sloop::append<cargo>(world, entity, 7), Mishap);
    }
    sloop::append<cargo>(world, pearl, 6);
    CHECK(ids_in(world.fetch<cargo>(pearl)) == Ids{1, 2, 3, 4, 5, 6});
    CHECK(world.count<cargo>() == 1);
}
#endif
