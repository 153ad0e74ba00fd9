#include "support/testing.hpp"

#include <sloop/changed.hpp>
#include <sloop/hierarchy.hpp>
#include <sloop/link.hpp>
#include <sloop/parallel.hpp>
#include <sloop/schedule.hpp>
#include <sloop/watch.hpp>

#include "support/worlds.hpp"

namespace {

using sloop::Entity, sloop::readonly, sloop::via, sloop::with, sloop::without;
using testing::Entities;

enum Kind { position, heading, gold, prey, aboard, sunk, asleep, moved };
using Layout = sloop::Layout<sloop::Column<position, int>, sloop::Column<heading, int>, sloop::Pool<gold, int, 8>,
                             sloop::Link<prey>, sloop::Parent<aboard>, sloop::Tag<sunk>, sloop::Hidden<asleep>,
                             sloop::Changed<moved, gold>>;
using World = sloop::World<Layout, 128>;

TEST_CASE("via passes the target's components, and leaves out the sources whose target fails") {
    World world;
    const auto wreck = world.spawn<position, sunk>(1);
    const auto whale = world.spawn<position, asleep>(10);
    world.spawn<position, prey>(2, wreck);
    const auto pequod = world.spawn<position, prey>(3, whale);
    world.spawn<position, prey>(4, world.spawn());

    const auto hunters = world.view<position, via(prey, readonly(position), without(sunk))>();
    hunters.each([](int& own, const int& theirs) { own += theirs; });
    CHECK(world.fetch<position>(pequod) == 13);
    CHECK(hunters.count() == 1);
    CHECK(hunters.first() == pequod);
    CHECK(hunters.contains(pequod));
    CHECK(!hunters.contains(world.entity_at(2)));
    int sum = 0;
    for (const auto [hunter, own, theirs] : hunters) sum += own * theirs;
    CHECK(sum == 130);
}

TEST_CASE("via follows a Parent, nests, and takes maybe and any_of") {
    World world;
    const auto whale = world.spawn<gold>(5);
    const auto boat = world.spawn<aboard>(world.spawn<prey, sunk>(whale));
    world.spawn<aboard>(world.spawn<prey>(whale));
    Entities seen;
    std::as_const(world)
        .view<via(aboard, sloop::any_of(sunk, asleep), sloop::maybe(readonly(position)), via(prey, readonly(gold)))>()
        .each([&](Entity entity, const int* at, const int& coins) {
            seen.push_back(entity);
            CHECK(at == nullptr);
            CHECK(coins == 5);
        });
    CHECK(seen == Entities{boat});
}

TEST_CASE("the link and its target are tested when the pass reaches the source") {
    World world;
    const auto whale = world.spawn<position>(1);
    const auto shark = world.spawn<position>(2);
    Entities hunters;
    for (int i = 0; i < 70; ++i) hunters.push_back(world.spawn<prey>(i % 2 == 0 ? whale : shark));
    std::vector<int> seen;
    world.view<via(prey, readonly(position), without(sunk))>().each([&](Entity hunter, const int& at) {
        seen.push_back(at);
        if (hunter != hunters[0]) return;
        world.add<sunk>(whale);
        world.destroy(shark);
        world.add<prey>(hunters[69], world.spawn<position>(3));
    });
    CHECK(seen == std::vector{1, 3});
}

TEST_CASE("via sees a Changed tag that the pass itself has just set") {
    World world;
    const auto first = world.spawn<gold>(0);
    world.add<prey>(first, first);
    world.spawn<gold, prey>(0, first);
    const auto unmoved = world.view<gold, via(prey, without(moved))>();
    int visits = 0;
    world.remove_all<moved>();
    unmoved.each([&](int&) { ++visits; });
    world.remove_all<moved>();
    for ([[maybe_unused]] const auto row : unmoved) ++visits;
    CHECK(visits == 2);
}

TEST_CASE("a Watch sees a source enter and leave as its target changes") {
    World world;
    const auto whale = world.spawn();
    const auto pequod = world.spawn<prey>(whale);
    sloop::Watch<World, via(prey, with(sunk))> watch;
    Entities entered;
    Entities left;
    const auto update = [&] {
        watch.update(
            world, [&](Entity entity) { entered.push_back(entity); }, [&](Entity entity) { left.push_back(entity); });
    };
    update();
    CHECK(entered.empty());
    world.add<sunk>(whale);
    update();
    world.remove<sunk>(whale);
    update();
    CHECK(entered == Entities{pequod});
    CHECK(left == Entities{pequod});
}

struct InTurn {
    template <class Task>
    void run(std::size_t count, Task&& task) const {
        for (std::size_t i = 0; i < count; ++i) task(i);
    }
};

TEST_CASE("a schedule takes via as a read, and a split pass follows it") {
    const auto steer = sloop::system<heading, via(prey, readonly(position))>([](int& to, const int& at) { to = at; });
    const auto sail = sloop::system<position>([](int& at) { ++at; });
    const auto look = sloop::system<readonly(position)>([](const int&) {});
    sloop::Schedule schedule(steer, look, sail);
    CHECK(schedule.stages<World> == std::array<std::size_t, 3>{0, 0, 1});

    World world;
    const auto pequod = world.spawn<heading, prey>(0, world.spawn<position>(7));
    const auto rachel = world.spawn<heading, prey>(0, pequod);
    schedule.run(world);
    CHECK(world.fetch<heading>(pequod) == 7);
    sloop::parallel_each(InTurn{}, world.view<heading, via(prey, with(position))>(), [](int& to) { ++to; });
    CHECK(world.fetch<heading>(pequod) == 8);
    CHECK(world.fetch<heading>(rachel) == 0);
}

}  // namespace
