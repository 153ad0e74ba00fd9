// Which entities a query matches, and what hiding does to every way to look.
#include "support/testing.hpp"

#include "support/paths.hpp"

using namespace testing;
using sloop::Entity;

using World = sloop::World<Fleet<int, sloop::one_in(1)>, 256>;
using Mask = World::Mask;

namespace {

Mask mask_of(unsigned bits) {
    Mask mask;
    for (const Kind kind : fleet_kinds)
        if ((bits >> static_cast<unsigned>(kind) & 1U) != 0) mask.insert(kind);
    return mask;
}

/// The entity in slot `i` has the kinds whose bits are set in `i`.
void spawn_every_signature(World& world) {
    for (unsigned bits = 0; bits < 256; ++bits) {
        const Entity entity = world.spawn<crew, rum, treasure, parrot, sunk, burning, asleep, docked>(1, 2, 3, 4);
        for (const Kind kind : fleet_kinds)
            if (!mask_of(bits).contains(kind)) world.remove(entity, kind);
    }
}

}  // namespace

TEST_CASE("a query matches all of one mask and none of the other, and is hidden only from what it does not name") {
    World world;
    spawn_every_signature(world);
    constexpr unsigned hiding = 0b1100'0000;
    for (unsigned include = 0; include < 256; ++include) {
        for (const unsigned exclude : {0U, 0b1U, 0b1'0100U, 0b100'0010U}) {
            CAPTURE(include);
            CAPTURE(exclude);
            const auto query = world.query(mask_of(include), mask_of(exclude));
            Entities expected;
            Entities contained;
            for (unsigned bits = 0; bits < 256; ++bits) {
                const Entity entity = world.entity_at(bits);
                if ((bits & include) == include && (bits & (exclude | (hiding & ~include))) == 0)
                    expected.push_back(entity);
                if (query.contains(entity)) contained.push_back(entity);
            }
            CHECK(listed(query) == expected);
            CHECK(contained == expected);
            CHECK(query.count() == expected.size());
            CHECK(query.first() == (expected.empty() ? Entity{} : expected.front()));
        }
    }
}

TEST_CASE("a query that requires nothing matches entities, not free slots") {
    World world;
    const Entity wreck = world.spawn();
    const Entity bare = world.spawn();
    const Entity hulk = world.spawn<sunk>();
    world.destroy(wreck);
    CHECK(listed(world.query({})) == Entities{bare, hulk});
    CHECK(listed(world.query({}, {sunk})) == Entities{bare});
    CHECK_FALSE(world.query({}).contains(wreck));
    CHECK_FALSE(world.query({}).contains({}));
    CHECK_FALSE(world.query({}).contains(Entity::from_bits(~std::uint64_t{0})));
}

TEST_CASE("a query that is kept sees the world as it is when used, and owns its masks") {
    World world;
    Mask wanted{sunk};
    const auto query = world.query(wanted);
    wanted.insert(burning);
    CHECK(query.first() == Entity{});
    const Entity hulk = world.spawn<sunk>();
    CHECK(listed(query) == Entities{hulk});
    world.destroy(hulk);
    CHECK(query.count() == 0);
}

TEST_CASE("every way to iterate and count agrees on a hidden entity") {
    World world;
    const World& reader = world;
    const Entity sleeper = world.spawn<crew, treasure, sunk>(1, 2);
    const Entity pearl = world.spawn<crew, treasure, sunk>(3, 4);
    const auto all_see = [&](const Entities& shown) {
        for (const auto& way : ways<World>()) CHECK_MESSAGE(way.list(world) == shown, way.name);
        for (const auto& way : ways<const World>()) CHECK_MESSAGE(way.list(reader) == shown, way.name);
        const auto agrees = [&](const auto& selection) {
            CHECK(selection.count() == shown.size());
            CHECK(selection.first() == shown.front());
            CHECK(selection.contains(sleeper) == (shown.front() == sleeper));
        };
        agrees(world.query({}));
        agrees(reader.query({treasure}));
        agrees(world.view<crew>());
        agrees(reader.view<treasure>());
        std::size_t in_runs = 0;
        world.view<crew>().each_run([&](std::span<int> crews) { in_runs += crews.size(); });
        CHECK(in_runs == shown.size());
    };

    world.add<asleep>(sleeper);
    all_see({pearl});
    CHECK(world.size() == 2);
    CHECK(world.count<crew>() == 2);
    world.fetch<crew>(sleeper) = 5;

    world.remove<asleep>(sleeper);
    all_see({sleeper, pearl});
    CHECK(world.fetch<crew>(sleeper) == 5);
}

TEST_CASE("an iterator at the end panics if it is read or advanced") {
    World world;
    auto iterator = world.query({}).begin();
    CHECK_PANICS(out_of_range, *iterator);
    CHECK_PANICS(out_of_range, ++iterator);
}
