// Tags that the world sets when a component changes.
#include "support/testing.hpp"

#include <sloop/changed.hpp>

#include "support/worlds.hpp"

using namespace testing;
using sloop::Entity;

enum Kind { position, gold, burning, crew, asleep, moved, redraw };

using Layout = sloop::Layout<sloop::Column<position, int>, sloop::Pool<gold, int, 2>, sloop::Tag<burning>,
                             sloop::Column<crew, int>, sloop::Hidden<asleep>, sloop::Changed<moved, position>,
                             sloop::Changed<redraw, position, gold, burning>>;
using World = sloop::World<Layout, 130>;
struct Fixed : World {};
using Sized = Dynamic<Layout, 130>;
TYPE_TO_STRING(Fixed);
TYPE_TO_STRING(Sized);

/// What the tag's reader would find. It ends as a reader does.
template <Kind tag, class AnyWorld>
Entities read(AnyWorld& world) {
    Entities found = listed(world.query({tag}));
    world.template remove_all<tag>();
    return found;
}

TEST_CASE_TEMPLATE("adding, replacing, editing and removing a watched kind set the tag", AnyWorld, Fixed, Sized) {
    AnyWorld world;
    const Entity idle = world.spawn();
    const Entity pearl = world.template spawn<position>(1);
    CHECK(read<moved>(world) == Entities{pearl});
    CHECK(read<moved>(world).empty());
    world.template add<position>(pearl, 2);
    CHECK(read<moved>(world) == Entities{pearl});
    world.template edit<position>(pearl) = 3;
    CHECK(read<moved>(world) == Entities{pearl});
    CHECK(world.template fetch<position>(pearl) == 3);
    world.template remove<position>(pearl);
    CHECK(read<moved>(world) == Entities{pearl});
    world.template emplace<position>(idle, 4);
    CHECK(read<moved>(world) == Entities{idle});
    world.template remove_all<position>();
    CHECK(read<moved>(world) == Entities{idle});
}

TEST_CASE("a watched kind is const but through edit, which works on any kind") {
    World world;
    const Entity pearl = world.spawn<crew>(1);
    static_assert(std::is_same_v<decltype(world.add<position>(pearl, 1)), const int&>);
    static_assert(std::is_same_v<decltype(world.try_add<position>(pearl, 1)), const int*>);
    static_assert(std::is_same_v<decltype(world.emplace<position>(pearl, 1)), const int&>);
    static_assert(std::is_same_v<decltype(world.fetch_or_add<position>(pearl, 1)), const int&>);
    static_assert(std::is_same_v<decltype(world.fetch<position>(pearl)), const int&>);
    static_assert(std::is_same_v<decltype(world.try_fetch<position>(pearl)), const int*>);
    static_assert(std::is_same_v<decltype(world.fetch<crew>(pearl)), int&>);
    world.edit<crew>(pearl) = 28;
    CHECK(world.fetch<crew>(pearl) == 28);
    CHECK_PANICS(missing_component, world.edit<position>(pearl));
    CHECK_PANICS(stale_handle, world.edit<position>(Entity{}));
    CHECK(world.signature(pearl) == World::Mask{crew});
}

TEST_CASE("reads, refusals and calls that change nothing leave the tag clear") {
    World world;
    const Entity pearl = world.spawn<position, burning>(1);
    world.spawn<gold>(1);
    world.spawn<gold>(2);
    read<redraw>(world);

    CHECK(world.fetch_or_add<position>(pearl, 2) == 1);
    CHECK(world.try_add<gold>(pearl, 3) == nullptr);
    CHECK_FALSE(world.remove<gold>(pearl));
    world.add<burning>(pearl);
    world.add<crew>(pearl, 4);
    world.view<sloop::readonly(position), crew>().each([](const int&, int&) {});
    std::as_const(world).view<position>().each([](const int&) {});
    CHECK(world.view<position>().count() == 1);
    CHECK(read<redraw>(world).empty());
}

TEST_CASE_TEMPLATE("a writable term tags the entities that the pass visits, and no other", AnyWorld, Fixed, Sized) {
    AnyWorld world;
    Entities sailing;
    for (int i = 0; i < 128; ++i) sailing.push_back(world.template spawn<position>(i));
    world.template spawn<position, burning>(0);
    read<moved>(world);
    const auto view = world.template view<position, sloop::without(burning)>();

    view.each([](int& at) { ++at; });
    CHECK(read<moved>(world) == sailing);
    view.each_run([](std::span<int>) {});
    CHECK(read<moved>(world) == sailing);
    for (auto [entity, at] : view)
        if (at == 2) break;
    CHECK(read<moved>(world) == Entities{sailing[0], sailing[1]});
}

TEST_CASE("a maybe term tags only those that have the kind") {
    World world;
    world.spawn<crew>(1);
    const Entity rich = world.spawn<crew, gold>(1, 2);
    read<redraw>(world);
    world.view<crew, sloop::maybe(gold)>().each([](int&, int*) {});
    CHECK(read<redraw>(world) == Entities{rich});
}

TEST_CASE("each reader has a tag of its own") {
    World world;
    const Entity pearl = world.spawn<position>(1);
    const Entity torch = world.spawn<burning>();
    CHECK(read<moved>(world) == Entities{pearl});
    CHECK(read<redraw>(world) == Entities{pearl, torch});
}

TEST_CASE("a pass over the tag sees a write to a later entity at once") {
    World world;
    const Entities ships = {world.spawn<position>(0), world.spawn<position>(0), world.spawn<position>(0)};
    read<moved>(world);
    world.edit<position>(ships[0]) = 1;
    Entities visited;
    world.view<moved>().each([&](Entity entity) {
        visited.push_back(entity);
        if (entity == ships[0]) world.edit<position>(ships[2]) = 1;
    });
    CHECK(visited == Entities{ships[0], ships[2]});
}

TEST_CASE_TEMPLATE("a change made while hidden is still tagged when it is shown again", AnyWorld, Fixed, Sized) {
    AnyWorld world;
    const Entity sleeper = world.template spawn<position>(1);
    const Entity pearl = world.template spawn<position>(1);
    read<moved>(world);
    world.template add<asleep>(sleeper);
    world.template edit<position>(sleeper) = 2;
    world.template edit<position>(pearl) = 2;
    CHECK(read<moved>(world) == Entities{pearl});
    world.template remove<asleep>(sleeper);
    CHECK(read<moved>(world) == Entities{sleeper});
}

TEST_CASE("it is world state like any tag: set by hand, copied as it stands, and gone with its entity") {
    World world;
    const Entity still = world.spawn<position>(1);
    const Entity marked = world.spawn();
    CHECK(world.remove<moved>(still));
    world.add<moved>(marked);
    Sized copy;
    copy.copy_from(world);
    CHECK(read<moved>(copy) == Entities{marked});

    world.destroy(still);
    CHECK(world.signature(world.spawn()).empty());
}
