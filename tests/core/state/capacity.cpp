// Capacities at the edges of a block, and the memory that a dynamic world is given.
#include "support/testing.hpp"

#include "support/fleet.hpp"

namespace {

using namespace testing;
using sloop::Entity;

using Layout = sloop::Layout<sloop::Column<crew, std::size_t>, sloop::Pool<treasure, std::size_t, sloop::one_in(1)>>;
using Bare = sloop::World<Layout, sloop::dynamic>;

/// What each, range-for and each_run saw, and `count` said, all of which must be the entities in `expected`.
template <class World>
void check_walks(World& world, const Entities& expected) {
    std::vector<std::size_t> indices;
    for (const Entity entity : expected) indices.push_back(entity.index());
    std::vector<std::size_t> seen[3];
    world.template view<crew>().each([&](std::size_t value) { seen[0].push_back(value); });
    world.template view<treasure>().each([&](std::size_t value) { seen[1].push_back(value); });
    world.template view<crew>().each_run([&](std::span<std::size_t> run) {
        for (const std::size_t value : run) seen[2].push_back(value);
    });
    const bool agree = seen[0] == indices && seen[1] == indices && seen[2] == indices;
    CHECK(agree);
    CHECK(listed(world.query({})) == expected);
    CHECK(world.query({}, {crew}).count() == 0);
}

template <class World>
void check_every_slot(World&& world, std::size_t capacity) {
    CAPTURE(capacity);
    Entities all;
    while (const Entity entity = world.template try_spawn<crew, treasure>(all.size(), all.size()))
        all.push_back(entity);
    REQUIRE(all.size() == capacity);
    check_walks(world, all);

    Entities visited;
    world.template view<crew>().each([&](Entity entity, std::size_t) {
        visited.push_back(entity);
        if (entity != all.back()) world.destroy(entity);
    });
    CHECK(visited == all);
    check_walks(world, {all.back()});
    world.destroy(all.back());
    check_walks(world, {});
}

}  // namespace

TEST_CASE("a fixed world uses and walks every slot, and none past the last") {
    for_each_of<1U, 63U, 64U, 65U, 4097U>(
        []<unsigned capacity>() { check_every_slot(sloop::World<Layout, capacity>(), capacity); });
}

TEST_CASE("a dynamic world uses and walks every slot, and none past the last") {
    for (const std::size_t capacity : {1U, 63U, 64U, 65U, 256U, 257U, 4096U, 4097U}) {
        std::vector<std::byte> memory(Bare::bytes_for(capacity), std::byte{0xff});
        check_every_slot(Bare(memory, capacity), capacity);
    }
}

TEST_CASE("bytes_for is enough at any alignment, and the world writes nothing outside") {
    constexpr std::size_t bytes = Bare::bytes_for(65);
    constexpr std::byte guard{0x5a};
    for (std::size_t offset = 0; offset < 64; ++offset) {
        std::vector<std::byte> memory(bytes + 128, guard);
        check_every_slot(Bare(std::span(memory).subspan(offset, bytes), 65), 65);
        std::size_t spoilt = 0;
        for (std::size_t i = 0; i < memory.size(); ++i)
            if ((i < offset || i >= offset + bytes) && memory[i] != guard) ++spoilt;
        CHECK(spoilt == 0);
    }
}

TEST_CASE("memory that one world has used makes a new, empty world") {
    std::vector<std::byte> memory(Bare::bytes_for(300));
    const Entity first = Bare(memory, 300).try_spawn<crew, treasure>(1U, 2U);
    Bare world(memory, 300);
    CHECK(world.capacity() == 300);
    CHECK_FALSE(world.contains(first));
    CHECK(world.try_spawn<crew, treasure>(1U, 2U) == first);
}

TEST_CASE("a short buffer is refused") {
    std::vector<std::byte> memory(Bare::bytes_for(100) - 1);
    CHECK_PANICS(short_buffer, Bare(memory, 100));
    CHECK_PANICS(short_buffer, Bare({}, 1));
}

TEST_CASE("a capacity past the index bits is refused") {
    using Narrow = sloop::World<Layout, sloop::dynamic, sloop::Handle<sloop::BasicEntity<8, 8>>>;
    std::vector<std::byte> memory(Narrow::bytes_for(257));
    CHECK(Narrow(memory, 256).capacity() == 256);
    CHECK_PANICS(capacity_too_large, Narrow(memory, 257));
    CHECK_PANICS(capacity_too_large, Narrow(memory, ~std::size_t{0}));
}
