#include "world.hpp"

#include <memory>
#include <vector>

#include <sloop/budget.hpp>
#include <sloop/erased.hpp>
#include <sloop/sync_test.hpp>

namespace strategy {
namespace {

using enum Kind;

TEST_CASE("a game that uses every way to find entities replays exactly after rollbacks and loads") {
    const auto world = std::make_unique<World>();
    const auto history = std::make_unique<sloop::History<World, 4>>();
    found_towns(*world);
    std::size_t most_fighting = 0;
    std::size_t most_fleeing = 0;
    const auto step = [&](World& it, std::uint64_t) {
        play_tick(it);
        REQUIRE(it.observer<Roll>().in_battle == it.count<fighting>());
        it.view<target>().each([&](Entity foe) { REQUIRE(it.contains(foe)); });
        REQUIRE(it.count<marching>() + it.count<fighting>() + it.count<fleeing>() == it.count<health>());
        most_fighting = std::max(most_fighting, it.count<fighting>());
        most_fleeing = std::max(most_fleeing, it.count<fleeing>());
    };
    std::vector<std::byte> buffer(sloop::max_snapshot_size<World>);
    CHECK(std::string(sloop::sync_test(*world, *history, 100, step, buffer).message()) == "ok");

    CHECK(most_fighting > 5);
    CHECK(most_fleeing > 0);
    CHECK(world->count<health>() < world->fetch<next_id>() / 2);
    CHECK(world->observer<Roll>().replaced > 100);
    CHECK(history->find(100)->observer<Roll>().replaced == 0);
}

TEST_CASE("a tool changes links, ids and states, and the searches follow") {
    const auto world = std::make_unique<World>();
    const Entity foe = world->spawn();
    const Entity soldier = world->spawn<net_id, marching>(1U);
    const sloop::AnyWorld any(*world);
    const auto rank = [](Kind kind) { return static_cast<std::size_t>(kind); };
    REQUIRE(any.add(soldier, rank(target), std::as_bytes(std::span(&foe, 1))) == sloop::Outcome::ok);
    REQUIRE(any.add(soldier, rank(fighting)) == sloop::Outcome::ok);
    REQUIRE(any.set_field(soldier, rank(net_id), 0, "", std::uint64_t{2}) == sloop::Outcome::ok);
    CHECK(sloop::find<net_id>(*world, 2) == soldier);
    CHECK(world->signature(soldier) == World::Mask{net_id, target, fighting});

    std::vector<Entity> attackers;
    any.each_child(foe, rank(target), [&](Entity entity) { attackers.push_back(entity); });
    CHECK(attackers == std::vector{soldier});
    REQUIRE(any.destroy(foe) == sloop::Outcome::ok);
    CHECK(any.add(soldier, rank(target), std::as_bytes(std::span(&foe, 1))) == sloop::Outcome::bad_parent);
}

TEST_CASE("a save from before the ids were indexed loads, and a cycle of links is no tree") {
    sloop::World<sloop::Layout<sloop::Column<net_id, std::uint32_t>, sloop::Link<in_squad>>, 512> old;
    const Entity soldier = old.spawn<net_id>(7U);
    const auto world = std::make_unique<World>();
    std::byte bytes[256];
    REQUIRE(sloop::save(old, bytes));
    REQUIRE(sloop::load(*world, bytes));

    old.add<in_squad>(soldier, old.spawn<in_squad>(soldier));
    REQUIRE(sloop::save(old, bytes));
    CHECK(sloop::load(*world, bytes).error == sloop::Error::corrupt);
    CHECK(sloop::find<net_id>(*world, 7) == soldier);
}

TEST_CASE("the budget names the new entries, and counts their indexes") {
    constexpr auto budget = sloop::budget<World>();
    CHECK(budget.total() == sizeof(World));
    CHECK(std::string(budget.of(fleeing).storage) == "OneOf");
    CHECK(std::string(budget.of(target).storage) == "Link");
    CHECK(budget.of(target).bytes / World::capacity() == 22);
    CHECK(budget.of(net_id).bytes / World::capacity() == 22);
}

}  // namespace
}  // namespace strategy
