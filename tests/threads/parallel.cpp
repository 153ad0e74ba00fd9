// parallel_each.
#include "support/testing.hpp"

#include <sloop/algorithm.hpp>
#include <sloop/commands.hpp>
#include <sloop/parallel.hpp>
#include <sloop/system.hpp>

#include "convoy.hpp"

namespace {

using namespace harbour;
using testing::executors;
using testing::in_reverse;
using testing::Threads;

using Deed = void (*)(World&);

/// Does it once, on a worker.
void on_a_worker(World& world, Deed deed) {
    sloop::parallel_each(Threads{2}, world.view<readonly(hull)>(), [&](int planks) {
        if (planks == 0) deed(world);
    });
}

/// The indices that one range was given.
struct Range {
    std::size_t first = 0;
    std::size_t count = 0;
    bool ascending = true;
};

std::vector<Range> ranges_of(const World& world, const Threads& executor, std::size_t count) {
    std::vector<Range> ranges(count);
    sloop::parallel_each(executor, world.query({hull}), ranges, [](Range& range, Entity ship) {
        if (range.count == 0) range.first = ship.index();
        range.ascending = range.ascending && ship.index() == range.first + range.count;
        ++range.count;
    });
    return ranges;
}

void recruit(World& world, const Threads& executor) {
    sloop::parallel_each(executor, world.view<crew, sloop::without(sunk)>(), [](int& hands) { ++hands; });
}

}  // namespace

TEST_CASE("every match is visited once, and tagged, whatever the number of entities") {
    for (const Threads& executor : executors) {
        for (const int ships : {0, 3, 64, 65, 600}) {
            World world(ships);
            const std::size_t left_out = ships == 0 ? 0 : 2;
            world.try_add<sunk>(world.entity_at(0));
            world.try_add<moored>(world.entity_at(1));
            recruit(world, executor);
            std::size_t right = 0;
            for (std::size_t index = 0; index < world.size(); ++index) {
                const Entity ship = world.entity_at(index);
                const bool matched = index >= left_out;
                if (world.fetch<crew>(ship) == (matched ? 2 : 1) && world.has<mustered>(ship) == matched) ++right;
            }
            CHECK(right == world.size());
        }
    }
}

TEST_CASE("locals get ascending ranges of whole blocks, even if there are more of them than blocks") {
    const World world(600);
    for (const std::size_t count : {1U, 3U, 10U, 25U}) {
        std::size_t next = 0;
        std::size_t used = 0;
        for (const Range& range : ranges_of(world, Threads{3}, count)) {
            if (range.count == 0) continue;
            CHECK((range.first == next && range.first % 64 == 0 && range.ascending));
            next += range.count;
            ++used;
        }
        CHECK(next == 600);
        CHECK(used == (count < 10 ? count : 10));
    }
    CHECK_PANICS(short_buffer, ranges_of(world, in_reverse, 0));
}

TEST_CASE("the ranges depend on neither the executor nor the population") {
    const World world(400);
    for (const Threads& executor : executors) {
        const std::vector<Range> ranges = ranges_of(world, executor, 2);
        CHECK(ranges[0].count == 320);
        CHECK(ranges[1].count == 80);
    }
}

TEST_CASE("a worker that writes an input reads the new Computed, cached before or not") {
    World world(2);
    CHECK(world.fetch<wages>(world.entity_at(0)) == 4);
    const World& seen = world;
    sloop::parallel_each(Threads{2}, world.view<crew, rum, rations>(), [&](Entity ship, int& hands, int& out, int old) {
        hands = 10;
        out = seen.fetch<wages>(ship) + old;
    });
    CHECK(world.fetch<rum>(world.entity_at(0)) == 42);
    CHECK(world.fetch<rum>(world.entity_at(1)) == 42);
    CHECK(world.fetch<wages>(world.entity_at(0)) == 40);
}

TEST_CASE("a singleton comes as const") {
    World world(1);
    bool is_const = false;
    sloop::parallel_each(in_reverse, world.view<day>(), [&]<class T>(T&) { is_const = std::is_const_v<T>; });
    CHECK(is_const);
}

TEST_CASE("inside another pass it skips the newcomers, and leaves that pass open") {
    World world(1);
    for (const Entity ship : world.query({hull})) {
        const Entity newcomer = world.spawn<hull, crew, rum>(1, 1, 0);
        recruit(world, Threads{2});
        CHECK(world.fetch<crew>(ship) == 2);
        CHECK(world.fetch<crew>(newcomer) == 1);
        CHECK_FALSE(world.at_rest());
    }
    CHECK(world.at_rest());
}

TEST_CASE("a worker may split a pass of its own") {
    World world(2);
    on_a_worker(world, [](World& shared) {
        sloop::parallel_each(Threads{2}, shared.view<rum>(), [](int& barrels) { ++barrels; });
    });
    CHECK(world.fetch<rum>(world.entity_at(1)) == 1);
    CHECK(world.at_rest());
}

TEST_CASE("a structural change from a worker panics") {
    const Deed changes[] = {
        [](World& world) { world.spawn(); },
        [](World& world) { static_cast<void>(world.try_spawn()); },
        [](World& world) { world.destroy(world.entity_at(1)); },
        [](World& world) { world.add<sunk>(world.entity_at(1)); },
        [](World& world) { world.add<rum>(world.entity_at(1), 3); },
        [](World& world) { world.remove<rum>(world.entity_at(1)); },
        [](World& world) { world.remove_all<mustered>(); },
        [](World& world) { world.clear(); },
        [](World& world) { sloop::append<cargo>(world, world.entity_at(1), 3); },
        [](World& world) { world.fetch<cargo>(world.entity_at(1)).erase(0); },
        [](World& world) {
            sloop::Commands<World, 64> commands;
            commands.destroy(world.entity_at(1));
            commands.flush(world);
        },
    };
    World world(2);
    for (const int crate : {1, 2}) sloop::append<cargo>(world, world.entity_at(1), crate);
    for (const Deed& change : changes) CHECK_PANICS(change_in_worker, on_a_worker(world, change));
    CHECK(world.size() == 2);
    CHECK(world.at_rest());
}

TEST_CASE("so does every way for a worker to write a watched kind that it was not handed") {
    const Deed writes[] = {
        [](World& world) { world.edit<crew>(world.entity_at(1)) = 0; },
        [](World& world) { world.view<crew>().each([](int&) {}); },
        [](World& world) { world.view<crew>().each_run([](std::span<int>) {}); },
        [](World& world) { static_cast<void>(*world.view<crew>().begin()); },
        [](World& world) { sloop::assign<sunk>(world.view<crew>(), [](int&) { return false; }); },
        [](World& world) { sloop::system<crew>([](int&) {}).run(world); },
        [](World& world) { recruit(world, in_reverse); },
    };
    World world(2);
    for (const Deed& write : writes) CHECK_PANICS(change_in_worker, on_a_worker(world, write));
    CHECK(world.count<mustered>() == 0);
}

#if defined(__cpp_exceptions)

struct Broken {
    static void run(std::size_t, const auto&) { throw 1; }
};

TEST_CASE("the exception that a serial pass would meet first reaches the caller, and no write goes untagged") {
    for (const Threads& executor : executors) {
        World world(500);
        int thrown = 0;
        try {
            sloop::parallel_each(executor, world.view<readonly(hull), crew>(), [](int planks, int& hands) {
                ++hands;
                if (planks % 100 == 70) throw int{planks};
            });
        } catch (int number) {
            thrown = number;
        }
        CHECK(thrown == 70);
        CHECK(world.fetch<rations>(world.entity_at(499)) == 2);  // after 470, in the same block
        CHECK(world.fetch<rations>(world.entity_at(448)) == 4);
        CHECK(world.count<mustered>() == 500);
        CHECK(world.at_rest());
    }
}

TEST_CASE("an executor that throws leaves the world at rest") {
    World world(1);
    CHECK_THROWS_AS(sloop::parallel_each(Broken{}, world.view<rum>(), [](int&) {}), int);
    CHECK(world.at_rest());
}

#endif
