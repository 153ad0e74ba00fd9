// Which slot a new entity gets: the lowest free one in a small world, one among its like in a large one.
#include "support/testing.hpp"

#include <memory>

#include "support/fleet.hpp"

namespace {

using namespace testing;
using sloop::Entity;

using Layout = Fleet<int, sloop::one_in(1)>;
using World = Dynamic<Layout, 640>;

std::size_t block_of(Entity entity) {
    return entity.index() / 64;
}

/// Spawns one of four bundles.
template <class AnyWorld>
Entity launch(AnyWorld& world, std::size_t bundle) {
    switch (bundle % 4) {
    case 0: return world.template spawn<crew>(1);
    case 1: return world.template spawn<crew, treasure>(1, 2);
    case 2: return world.template spawn<crew, sunk>(1);
    default: return world.spawn();
    }
}

/// Tries to spawn one entity of each of twenty bundles, or of those from `first` up to `last`.
void launch_many(World& world, std::size_t first = 0, std::size_t last = 20) {
    std::size_t number = 0;
    const auto wanted = [&] { return ++number > first && number <= last; };
    for_each_of<sunk, burning, asleep, docked>([&]<Kind tag>() {
        if (wanted()) world.try_spawn<tag>();
        if (wanted()) world.try_spawn<tag, crew>(1);
        if (wanted()) world.try_spawn<tag, rum>(1);
        if (wanted()) world.try_spawn<tag, treasure>(1);
        if (wanted()) world.try_spawn<tag, parrot>(1);
    });
}

bool blocks_are_pure(const World& world) {
    Entity previous;
    for (std::size_t slot = 0; slot < world.capacity(); ++slot) {
        const Entity entity = world.entity_at(slot);
        if (!entity) continue;
        if (previous && block_of(previous) == block_of(entity) && world.signature(previous) != world.signature(entity))
            return false;
        previous = entity;
    }
    return true;
}

/// Spawns and destroys in a fixed but irregular pattern, and gives every handle.
template <class AnyWorld>
Entities churn(AnyWorld&& world, std::size_t population) {
    Entities issued;
    Entities alive(population);
    for (std::size_t step = 0; step < 2000; ++step) {
        Entity& place = alive[(step * step + step / 3) % population];
        world.destroy(place);
        place = launch(world, step * 7 / 5);
        issued.push_back(place);
    }
    return issued;
}

}  // namespace

TEST_CASE("a world of up to 256 slots gives the lowest free one, whatever the bundle") {
    World world(256);
    for (std::size_t slot = 0; slot < 256; ++slot) REQUIRE(launch(world, slot).index() == slot);
    for (const std::size_t slot : {200U, 3U, 64U, 255U}) world.destroy(world.entity_at(slot));
    for (const std::size_t slot : {3U, 64U, 200U, 255U}) CHECK(launch(world, slot + 1).index() == slot);
}

TEST_CASE("from 257 slots up, bundles that are spawned in turn get blocks of their own") {
    World world(257);
    for (std::size_t i = 0; i < 256; ++i) launch(world, i);
    CHECK(blocks_are_pure(world));
    CHECK(world.entity_at(256) == Entity{});
}

TEST_CASE("a bundle is the same in any order of its kinds, and with try_spawn") {
    World world;
    const Entity pearl = world.spawn<crew, treasure>(1, 2);
    CHECK(block_of(world.spawn<treasure, crew>(1, 2)) == block_of(pearl));
    CHECK(block_of(world.try_spawn<crew, treasure>(1, 2)) == block_of(pearl));
}

TEST_CASE("a hole is filled by the same bundle before a new block is opened, and by no other") {
    World world;
    Entities ships;
    for (int i = 0; i < 128; ++i) ships.push_back(launch(world, 0));
    world.destroy(ships[5]);
    CHECK(block_of(launch(world, 1)) != block_of(ships[5]));
    CHECK(launch(world, 0).index() == ships[5].index());
}

TEST_CASE("a block that has emptied is free for another bundle") {
    World world(320);
    while (!world.full()) launch(world, 0);
    for (std::size_t slot = 128; slot < 192; ++slot) world.destroy(world.entity_at(slot));
    world.destroy(world.entity_at(0));
    for (int i = 0; i < 64; ++i) CHECK(block_of(launch(world, 1)) == 2);
}

TEST_CASE("blocks stay pure under churn while there are empty ones") {
    World world(1280);
    churn(world, 300);
    CHECK(world.size() > 100);
    CHECK(blocks_are_pure(world));
}

TEST_CASE("with no empty block left a spawn takes any free slot, and fails only when the world is full") {
    World world(257);
    for (std::size_t i = 0; i < 4; ++i) launch(world, i);
    for (std::size_t i = 4; i < 257; ++i) launch(world, 1);
    CHECK(world.full());
    CHECK(world.query({}).count() == 257);
    CHECK(world.try_spawn() == Entity{});
}

TEST_CASE("many different bundles still fill a world to its last slot") {
    World world(1500);
    while (!world.full()) launch_many(world);
    CHECK(world.count<sunk>() + world.count<burning>() + world.count<asleep>() + world.count<docked>() == 1500);
}

TEST_CASE("sixteen bundles have a block each, whichever have come and gone before") {
    World world(2048);
    for (const std::size_t first : {0U, 4U, 2U}) {
        world.clear();
        for (int round = 0; round < 3; ++round) launch_many(world, first, first + 16);
        CHECK(blocks_are_pure(world));
        for (std::size_t block = 0; block < 16; ++block) CHECK(world.entity_at(64 * block + 2));
    }
}

TEST_CASE("a large world has lanes for more bundles") {
    World world(4160);
    for (int round = 0; round < 3; ++round) launch_many(world);
    CHECK(blocks_are_pure(world));
    for (std::size_t block = 0; block < 20; ++block) CHECK(world.entity_at(64 * block + 2));
}

TEST_CASE("in a large world, the blocks of a bundle lie next to each other") {
    World world(16384);
    for (std::size_t i = 0; i < std::size_t{4} * 64 * 36; ++i) launch(world, i);
    std::size_t seams = 0;
    for (std::size_t slot = 64; slot < world.capacity(); slot += 64)
        if (world.signature(world.entity_at(slot)) != world.signature(world.entity_at(slot - 64))) ++seams;
    CHECK(blocks_are_pure(world));
    CHECK(seams <= 16 + 8);  // the first four blocks of each bundle, and then two groups of sixteen
}

TEST_CASE("a copy of a large world goes on to issue the same handles") {
    World world(5000);
    for (std::size_t i = 0; i < 4000; ++i) launch(world, i / 3);
    for (std::size_t slot = 700; slot < 3300; ++slot) world.destroy(world.entity_at(slot));
    World copy(5000);
    while (!copy.full()) copy.spawn<rum>(1);
    copy.copy_from(world);
    CHECK(churn(copy, 1900) == churn(world, 1900));
}

TEST_CASE("a dynamic world issues the same handles as a fixed one of its capacity") {
    CHECK(churn(World(256), 250) == churn(sloop::World<Layout, 256>(), 250));
    CHECK(churn(World(257), 250) == churn(sloop::World<Layout, 257>(), 250));
    CHECK(churn(World(2100), 1900) == churn(*std::make_unique<sloop::World<Layout, 2100>>(), 1900));
}
