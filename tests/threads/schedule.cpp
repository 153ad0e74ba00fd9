// Systems and schedules.
#include "support/testing.hpp"

#include <sloop/schedule.hpp>

#include "convoy.hpp"

namespace {

using namespace harbour;
using sloop::reads;
using sloop::writes;
using testing::executors;
using testing::Threads;

struct Idle {
    void operator()(const auto&...) const {}
};

template <auto... terms>
using System = decltype(sloop::system<terms...>(Idle{}));
using Exclusive = decltype(sloop::exclusive(Idle{}));

template <class A, class B>
constexpr bool share =
    sloop::Schedule<A, B>::template stage_count<World> == 1 && sloop::Schedule<B, A>::template stage_count<World> == 1;

template <class A, class B>
constexpr bool clash =
    sloop::Schedule<A, B>::template stages<World>[1] == 1 && sloop::Schedule<B, A>::template stages<World>[1] == 1;

static_assert(share<System<hull>, System<rum>>);
static_assert(share<System<readonly(hull), readonly(crew)>, System<reads(hull, crew)>>);
static_assert(share<System<hull, sunk, maybe(moored)>, System<sunk, maybe(moored), sloop::with(hull)>>);
static_assert(share<System<hull>, System<sloop::without(hull), sloop::any_of(hull, rations), mustered>>);
static_assert(share<System<hull, readonly(day)>, System<rum, readonly(day)>>);
static_assert(clash<System<hull>, System<hull>>);
static_assert(clash<System<hull>, System<readonly(hull)>>);
static_assert(clash<System<maybe(hull)>, System<maybe(readonly(hull))>>);
static_assert(clash<System<hull>, System<reads(rum, hull)>>);
static_assert(clash<System<writes(rum, hull)>, System<readonly(hull)>>);
static_assert(clash<System<cargo>, System<readonly(cargo)>>);
static_assert(clash<System<day>, System<reads(day)>>);

// These run alone.
static_assert(clash<Exclusive, System<>>);
static_assert(clash<System<crew>, System<>> && clash<System<maybe(crew)>, System<>> &&
              clash<System<writes(crew)>, System<>>);
static_assert(clash<System<rations>, System<>> && clash<System<reads(wages)>, System<>>);

// A system goes as early as the ones before it allow, and never past one that runs alone.
using Long = sloop::Schedule<System<hull>, System<readonly(hull)>, System<rum>, Exclusive, System<cargo>, System<hull>>;
static_assert(Long::stages<World> == std::array<std::size_t, 6>{0, 1, 0, 2, 3, 3});
static_assert(Long::stage_count<World> == 4);
static_assert(sloop::Schedule<>::stage_count<World> == 0);
static_assert(sloop::Schedule<System<hull>, System<hull>>::stage_count<const World> == 1);

using Deed = void (*)(World&);

/// Two systems of one stage, which call their deeds once each.
constexpr sloop::Schedule pair{sloop::system<hull>([](int planks, World& world, Deed deed, Deed) {
                                   if (planks == 0) deed(world);
                               }),
                               sloop::system<rum>([](Entity ship, int& barrels, World& world, Deed, Deed deed) {
                                   ++barrels;
                                   if (ship.index() == 0) deed(world);
                               })};

constexpr Deed rest = [](World&) {};

struct Bracketed {
    void starting(std::string& log) const { log += '('; }
    void operator()(int planks, std::string& log) const { log += std::to_string(planks); }
    void ending(std::string& log) const { log += ')'; }
};

}  // namespace

TEST_CASE("a system gets the entity if it likes, the components, and then the arguments") {
    World world(3);
    world.add<sunk>(world.entity_at(1));
    int sum = 0;
    sloop::system<readonly(hull), rum, sloop::without(sunk)>([](Entity ship, int planks, int& barrels, int by,
                                                                int& total) {
        barrels = by;
        total += planks + static_cast<int>(ship.index());
    }).run(world, 7, sum);
    CHECK(sum == 4);
    CHECK(world.fetch<rum>(world.entity_at(1)) == 0);
    CHECK(world.fetch<rum>(world.entity_at(2)) == 7);
}

TEST_CASE("reads and writes neither filter nor show the hidden") {
    World world(3);
    world.add<moored>(world.entity_at(1));
    int visits = 0;
    sloop::system<reads(cargo, moored), writes(crew)>([&] { ++visits; }).run(world);
    CHECK(visits == 2);
    CHECK(world.count<mustered>() == 0);
}

TEST_CASE("starting and ending bracket the pass, even an empty one") {
    constexpr auto system = sloop::system<readonly(hull)>(Bracketed{});
    World world(3);
    std::string log;
    system.run(std::as_const(world), log);
    world.clear();
    system.run(world, log);
    CHECK(log == "(012)()");
}

TEST_CASE("a system keeps its callback's state between runs, and the brackets may take nothing") {
    struct Counting {
        void starting() { count += 100; }
        void operator()(int, int&) { ++count; }
        void ending(int& out) const { out = count; }
        int count = 0;
    };
    sloop::Schedule schedule{sloop::system<hull>(Counting{}), sloop::system<rum>(Idle{})};
    World world(3);
    int count = 0;
    schedule.run(world, count);
    schedule.run(Threads{2}, world, count);
    CHECK(count == 206);
}

TEST_CASE("ending may take nothing, though the run has arguments") {
    struct Closing {
        void operator()(int, int& visits) const { ++visits; }
        void ending() const { *ended = true; }
        bool* ended;
    };
    World world(3);
    bool ended = false;
    int visits = 0;
    sloop::system<hull>(Closing{&ended}).run(world, visits);
    CHECK((visits == 3 && ended));
}

TEST_CASE("a schedule runs as listed, and the next system sees what an exclusive one made") {
    const auto logging = sloop::system<readonly(hull)>(Bracketed{});
    const sloop::Schedule schedule{logging, sloop::exclusive([](World& world, std::string& log) {
                                       world.spawn<hull, crew, rum>(9, 1, 0);
                                       log += '+';
                                   }),
                                   logging};
    World world(1);
    std::string log;
    schedule.run(world, log);
    schedule.run(testing::in_reverse, world, log);
    CHECK(log == "(0)+(09)(09)+(099)");
}

TEST_CASE("the systems of one stage run side by side") {
    static std::thread::id first, second;
    World world(1);
    pair.run(Threads{2}, world, world, Deed([](World&) { first = std::this_thread::get_id(); }),
             Deed([](World&) { second = std::this_thread::get_id(); }));
    CHECK((first != second && first != std::this_thread::get_id() && second != std::this_thread::get_id()));
    CHECK(world.at_rest());
}

TEST_CASE("a system that declares a write may edit a watched kind of another entity") {
    const sloop::Schedule schedule{sloop::system<hull>(Idle{}), sloop::system<writes(crew), sunk>([](World& world) {
                                       world.edit<crew>(world.entity_at(0)) = 5;
                                   })};
    World world(2);
    world.add<sunk>(world.entity_at(1));
    schedule.run(Threads{2}, world, world);
    CHECK(world.fetch<rations>(world.entity_at(0)) == 10);
    CHECK(world.count<mustered>() == 1);
}

TEST_CASE("a structural change from a system panics, with threads or without") {
    const Deed changes[] = {
        [](World& world) { world.spawn(); },
        [](World& world) { world.destroy(world.entity_at(1)); },
        [](World& world) { world.add<sunk>(world.entity_at(1)); },
        [](World& world) { world.remove<rum>(world.entity_at(1)); },
        [](World& world) { world.remove_all<mustered>(); },
        [](World& world) { world.clear(); },
    };
    World world(2);
    for (const Deed& change : changes) {
        CHECK_PANICS(change_in_system, pair.run(world, world, change, rest));
        CHECK_PANICS(change_in_worker, pair.run(Threads{2}, world, world, rest, change));
    }
    CHECK(world.size() == 2);
    CHECK(world.at_rest());
}

TEST_CASE("the brackets are under the same ban, and a const world notices afterwards") {
    struct Spawning : Idle {
        static void ending(World& world) { world.spawn(); }
    };
    World world(1);
    auto system = sloop::system<hull>(Spawning{});
    CHECK_PANICS(change_in_system, system.run(world, world));
    CHECK(world.size() == 1);
    CHECK_PANICS(change_in_system, system.run(std::as_const(world), world));
}

#if defined(__cpp_exceptions)

TEST_CASE("the exception of a stage's first system reaches the caller, and leaves the world at rest") {
    const Deed throw_1 = [](World&) { throw 1; };
    const Deed throw_2 = [](World&) { throw 2; };
    World world(2);
    CHECK_THROWS_AS(pair.run(world, world, rest, throw_2), int);
    CHECK(world.at_rest());
    for (const Threads& executor : executors) {
        int thrown = 0;
        try {
            pair.run(executor, world, world, throw_1, throw_2);
        } catch (int number) {
            thrown = number;
        }
        CHECK(thrown == 1);
        CHECK(world.at_rest());
    }
}

TEST_CASE("an exception skips ending and the later stages, but not the rest of its own stage") {
    struct Throwing : Bracketed {
        void operator()(int, std::string&) const { throw 1; }
    };
    const sloop::Schedule schedule{sloop::system<hull>(Throwing{}),
                                   sloop::system<rum>([](int& barrels, std::string&) { ++barrels; }),
                                   sloop::system<readonly(hull)>(Bracketed{})};
    World world(1);
    std::string log;
    CHECK_THROWS_AS(schedule.run(Threads{1}, world, log), int);
    CHECK(log == "(");
    CHECK(world.fetch<rum>(world.entity_at(0)) == 1);
}

#endif
