#include "world.hpp"

#include <memory>
#include <vector>

#include <sloop/budget.hpp>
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
