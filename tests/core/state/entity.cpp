// Handles as values, and the generations that keep a stale one from reaching another entity.
#include "support/testing.hpp"

#include <cstring>

#include "support/worlds.hpp"

namespace {

using sloop::Entity;

enum class Kind { crew };
using Layout = sloop::Layout<sloop::Column<Kind::crew, int>>;

/// Four slots of three generations each, so that every bit pattern can be tried.
using Tiny = sloop::BasicEntity<2, 2>;
using TinyWorld = sloop::World<Layout, 4, sloop::Handle<Tiny>>;

static_assert(std::is_same_v<Entity, sloop::BasicEntity<32, 32>>);
static_assert(std::is_same_v<sloop::World<Layout, 4>::Entity, Entity>);
static_assert(std::is_same_v<TinyWorld::Entity, Tiny>);
static_assert(std::is_trivially_copyable_v<Entity>);
static_assert(!std::is_convertible_v<Entity, int>);
static_assert(sizeof(Entity) == 8 && sizeof(sloop::BasicEntity<16, 16>) == 4 && sizeof(sloop::BasicEntity<8, 8>) == 2);

}  // namespace

TEST_CASE("all zero is null, and null tests false") {
    const Entity null;
    const unsigned char zeros[sizeof null] = {};
    CHECK(std::memcmp(&null, zeros, sizeof null) == 0);
    CHECK(null == Entity::from_bits(0));
    CHECK_FALSE(static_cast<bool>(null));
    CHECK(static_cast<bool>(Entity::from_bits(1)));
}

TEST_CASE_TEMPLATE("a handle survives the trip through its bits", Handle, Entity, Tiny, sloop::BasicEntity<16, 16>,
                   sloop::BasicEntity<20, 12>, sloop::BasicEntity<32, 1>) {
    const auto highest = Handle::from_bits(static_cast<decltype(Handle{}.bits())>(-1));
    CHECK(highest.index() == (std::uint64_t{1} << Handle::index_bits) - 1);
    CHECK(highest.generation() == (std::uint64_t{1} << Handle::generation_bits) - 1);
    CHECK(Handle::from_bits(highest.bits()) == highest);
}

TEST_CASE("handles are ordered by index and then by generation") {
    TinyWorld world;
    const Tiny old = world.spawn();
    const Tiny neighbour = world.spawn();
    world.destroy(old);
    const Tiny young = world.spawn();
    CHECK(Tiny{} < old);
    CHECK(old < young);
    CHECK(young < neighbour);
    CHECK(old != young);
}

TEST_CASE("a handle stays dead after its slot is reused, however the entity ended") {
    TinyWorld world;
    const Tiny wreck = world.spawn<Kind::crew>(1);
    SUBCASE("destroy") {
        world.destroy(wreck);
    }
    SUBCASE("clear") {
        world.clear();
    }
    const Tiny pearl = world.spawn<Kind::crew>(2);
    REQUIRE(pearl.index() == wreck.index());
    CHECK(pearl.generation() == wreck.generation() + 1);
    CHECK(world.try_fetch<Kind::crew>(wreck) == nullptr);
    CHECK_FALSE(world.destroy(wreck));
    CHECK(world.fetch<Kind::crew>(pearl) == 2);
}

TEST_CASE("of all bit patterns, only a live entity's reaches anything") {
    sloop::World<Layout, 3, sloop::Handle<Tiny>> world;
    world.destroy(world.spawn<Kind::crew>(1));
    const Tiny pearl = world.spawn<Kind::crew>(2);
    world.destroy(world.spawn<Kind::crew>(3));
    for (unsigned bits = 0; bits < 256; ++bits) {
        const Tiny forged = Tiny::from_bits(static_cast<std::uint8_t>(bits));
        if (forged == pearl) continue;
        CAPTURE(bits);
        CHECK_FALSE(world.contains(forged));
        CHECK(world.try_fetch<Kind::crew>(forged) == nullptr);
        CHECK(world.try_add<Kind::crew>(forged, 4) == nullptr);
        CHECK_FALSE(world.destroy(forged));
    }
    CHECK(world.fetch<Kind::crew>(pearl) == 2);
}

TEST_CASE("every slot retires in the end, the highest too, and no handle repeats or is null") {
    TinyWorld world;
    bool by_clear = false;
    SUBCASE("destroy") {}
    SUBCASE("clear") {
        by_clear = true;
    }

    bool issued[16] = {};
    for (std::size_t spawns = 0; spawns < 12; ++spawns) {
        CHECK(world.retired() == spawns / 3);
        CHECK_FALSE(world.full());
        const Tiny entity = world.spawn<Kind::crew>(1);
        CHECK(static_cast<bool>(entity));
        CHECK_FALSE(std::exchange(issued[entity.bits()], true));
        CHECK(world.full() == (spawns >= 9));
        if (by_clear) world.clear();
        else world.destroy(entity);
        CHECK_FALSE(world.contains(entity));
    }
    world.clear();
    CHECK(world.retired() == 4);
    CHECK(world.size() == 0);
    CHECK(world.full());
    CHECK(world.entity_at(3) == Tiny{});
    CHECK(world.query({}).count() == 0);
    CHECK(world.try_spawn() == Tiny{});
    CHECK_PANICS(world_full, world.spawn());
}

TEST_CASE("a large world uses every generation of every slot before it is full") {
    using Handle = sloop::BasicEntity<9, 2>;
    for (const std::size_t capacity : {257U, 512U}) {
        testing::Dynamic<Layout, 0, sloop::Handle<Handle>> world(capacity);
        std::vector<int> issued(2048);
        std::size_t spawns = 0;
        for (; !world.full(); ++spawns) {
            const Handle entity = spawns % 2 == 0 ? world.spawn() : world.spawn<Kind::crew>(1);
            REQUIRE(issued[entity.bits()]++ == 0);
            REQUIRE(world.query({}).first() == entity);
            world.destroy(entity);
        }
        CHECK(spawns == 3 * capacity);
        CHECK(world.retired() == capacity);
        CHECK(issued[0] == 0);
    }
}

TEST_CASE("a handle one past the last slot reaches nothing, whatever lies after the world's arrays") {
    using Handle = sloop::BasicEntity<8, 8>;
    testing::Dynamic<Layout, 0, sloop::Handle<Handle>> world(64);
    while (!world.full()) world.spawn<Kind::crew>(-1);
    for (std::uint16_t generation = 0; generation < 256; ++generation) {
        const Handle beyond = Handle::from_bits(static_cast<std::uint16_t>(64 << 8 | generation));
        CHECK_FALSE(world.contains(beyond));
        CHECK(world.try_fetch<Kind::crew>(beyond) == nullptr);
    }
}

TEST_CASE("WrapGenerations reuses a slot for ever, and still issues no null") {
    sloop::World<Layout, 1, sloop::WrapGenerations, sloop::Handle<Tiny>> world;
    for (unsigned spawns = 0; spawns < 10; ++spawns) {
        const Tiny entity = world.spawn();
        CHECK(entity.generation() == 1 + spawns % 3);
        CHECK_FALSE(world.contains({}));
        world.destroy(entity);
        CHECK_FALSE(world.contains(entity));
        CHECK_FALSE(world.contains({}));
    }
    CHECK(world.retired() == 0);
}
