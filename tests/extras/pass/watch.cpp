// Who began and who stopped matching.
#include "support/testing.hpp"

#include <sloop/watch.hpp>

#include "support/worlds.hpp"

using namespace testing;
using sloop::Entity;

namespace {

enum Kind { sprite, sunk, asleep };

using Layout = sloop::Layout<sloop::Column<sprite, int>, sloop::Tag<sunk>, sloop::Hidden<asleep>>;
struct World : sloop::World<Layout, 300> {};
using Sized = Dynamic<Layout, 300>;

template <class AnyWorld>
using Afloat = sloop::Watch<AnyWorld, sprite, sloop::without(sunk)>;

/// Those that entered, and those that left.
using News = std::pair<Entities, Entities>;

template <class Watch, class AnyWorld>
News update(Watch& watch, AnyWorld& world) {
    News news;
    watch.update(
        world, [&](Entity entity) { news.first.push_back(entity); },
        [&](Entity entity) {
            CHECK_MESSAGE(news.first.empty(), "all leave before any enters");
            news.second.push_back(entity);
        });
    return news;
}

struct Fixed {
    World world;
    Afloat<World> watch;
};

struct InCallersMemory {
    Sized world;
    DirtyMemory memory{1 + Afloat<Sized>::bytes_for(300)};
    Afloat<Sized> watch{std::span(memory.dirty_bytes).subspan(1), 300};
};

}  // namespace

TYPE_TO_STRING(Fixed);
TYPE_TO_STRING(InCallersMemory);

TEST_CASE_TEMPLATE("each update reports the difference from the last", Setting, Fixed, InCallersMemory) {
    Setting setting;
    auto& world = setting.world;
    Entities ships;
    while (!world.full()) ships.push_back(world.template spawn<sprite>(1));
    CHECK(update(setting.watch, world) == News{ships, {}});
    CHECK(update(setting.watch, std::as_const(world)) == News{});

    world.template remove<sprite>(ships[0]);
    world.template add<sunk>(ships[63]);
    world.template add<asleep>(ships[64]);
    world.destroy(ships[299]);
    const Entity heir = world.template spawn<sprite>(2);
    CHECK(update(setting.watch, world) == News{{heir}, {ships[0], ships[63], ships[64], ships[299]}});

    world.template remove<asleep>(ships[64]);
    CHECK(update(setting.watch, world) == News{{ships[64]}, {}});
}

TEST_CASE_FIXTURE(Fixed, "what came and went between two updates is not reported") {
    const Entity pearl = world.spawn<sprite>(1);
    update(watch, world);
    world.destroy(world.spawn<sprite>(2));
    world.remove<sprite>(pearl);
    world.add<sprite>(pearl, 3);
    CHECK(update(watch, world) == News{});
}

TEST_CASE_FIXTURE(Fixed, "the callbacks may change the world, and what they spawn waits for the next update") {
    const Entity first = world.spawn<sprite>(1);
    const Entity second = world.spawn<sprite>(2);
    Entity spawned;
    int calls = 0;
    const auto entered = [&](Entity) {
        ++calls;
        world.destroy(first);
        world.destroy(second);
        spawned = world.spawn<sprite>(3);
    };
    watch.update(world, entered, [](Entity) {});
    CHECK(calls == 1);
    CHECK(update(watch, world) == News{{spawned}, {first}});
}

TEST_CASE_FIXTURE(Fixed, "after a restore, reset reports everyone as gone, though a handle may have come back") {
    const World before;
    const Entity pearl = world.spawn<sprite>(1);
    update(watch, world);
    world.copy_from(before);
    REQUIRE(world.spawn<sprite>(2) == pearl);
    Entities gone;
    watch.reset([&](Entity entity) { gone.push_back(entity); });
    CHECK(gone == Entities{pearl});
    CHECK(update(watch, world) == News{{pearl}, {}});
}

TEST_CASE_FIXTURE(InCallersMemory, "short memory and a world of another capacity are refused") {
    std::vector<std::byte> too_short(Afloat<Sized>::bytes_for(300) - 1);
    CHECK_PANICS(short_buffer, Afloat<Sized>(too_short, 300));
    Sized larger(301);
    CHECK_PANICS(capacity_mismatch, update(watch, larger));
}
