// What observers hear, in which order, and what they may do about it.
#include "support/testing.hpp"

#include <functional>

#include <sloop/changed.hpp>
#include <sloop/clone.hpp>
#include <sloop/commands.hpp>
#include <sloop/computed.hpp>
#include <sloop/hierarchy.hpp>
#include <sloop/multi.hpp>
#include <sloop/observer.hpp>

#include "support/worlds.hpp"

using namespace testing;
using sloop::Entity;

namespace {

enum Kind { crew, cargo, aboard, sunk, rations, recount, overdue };

const char* const names[] = {"crew", "cargo", "aboard", "sunk", "rations", "recount", "overdue"};

/// Writes down each report, and runs `action` inside the one that `cue` names.
struct Scribe {
    void on_spawn(auto&, Entity entity) { note("spawn", entity); }
    void on_destroy(auto&, Entity entity) { note("destroy", entity); }
    void on_add(Kind kind, auto&, Entity entity) { note(std::string("+") + names[kind], entity); }
    void on_remove(Kind kind, auto&, Entity entity) { note(std::string("-") + names[kind], entity); }

    void note(std::string word, Entity entity) {
        word += std::to_string(entity.index());
        *log += log->empty() ? word : " " + word;
        if (word == cue && action) std::exchange(action, {})();
    }

    std::string* log = nullptr;
    std::string cue;
    std::function<void()> action;
};

constexpr auto twice = [](int hands) { return 2 * hands; };
constexpr auto once = [] { return 1; };

using Layout = sloop::Layout<sloop::Tag<sunk>, sloop::Parent<aboard>, sloop::Multi<cargo, int, 4>,
                             sloop::Column<crew, int>, sloop::Computed<rations, int, +twice, crew>,
                             sloop::Changed<recount, crew>, sloop::Computed<overdue, int, +once, recount>>;
using World = sloop::World<Layout, 8, sloop::Observer<Scribe>>;

struct Logged {
    Logged() { world.observer<Scribe>().log = &log; }

    /// The reports since the last time of asking.
    std::string heard() { return std::exchange(log, {}); }

    void at(const char* cue, std::function<void()> action) {
        world.observer<Scribe>().cue = cue;
        world.observer<Scribe>().action = std::move(action);
    }

    std::string log;
    World world;
};

}  // namespace

TEST_CASE_FIXTURE(Logged, "on_spawn comes before the adds and on_destroy before the removals, with kinds by rank") {
    const Entity pearl = world.spawn<sunk, cargo, crew>(1, 2);
    CHECK(heard() == "spawn0 +crew0 +cargo0 +sunk0 +rations0");
    world.destroy(pearl);
    CHECK(heard() == "destroy0 -crew0 -cargo0 -sunk0 -rations0");
}

TEST_CASE_FIXTURE(Logged, "an add is reported once all is built, and a removal while the entity is whole") {
    int sum = 0;
    const auto read = [&] {
        sum += world.fetch<rations>(world.entity_at(0)) + world.fetch<cargo>(world.entity_at(0))[0];
    };
    at("spawn0", read);
    const Entity pearl = world.spawn<sunk, cargo, crew>(1, 10);
    CHECK(std::exchange(sum, 0) == 21);
    at("-crew0", read);
    world.add<crew, cargo>(pearl, 20, 2);
    CHECK(std::exchange(sum, 0) == 21);
    at("+crew0", read);
    world.add<crew, cargo>(pearl, 30, 3);
    CHECK(std::exchange(sum, 0) == 63);
    at("-rations0", read);
    world.destroy(pearl);
    CHECK(sum == 63);
}

TEST_CASE_FIXTURE(Logged, "a replacement is a removal and an add, and a computed kind goes before its input") {
    const Entity pearl = world.spawn();
    heard();
    world.emplace<crew>(pearl, 1);
    CHECK(heard() == "+crew0 +rations0");
    world.add<crew>(pearl, 2);
    CHECK(heard() == "-rations0 -crew0 +crew0 +rations0");
    world.remove<crew>(pearl);
    CHECK(heard() == "-rations0 -crew0");
}

TEST_CASE_FIXTURE(Logged, "a Multi reports its first value and the loss of its last") {
    const Entity pearl = world.spawn();
    sloop::append<cargo>(world, pearl, 1);
    CHECK(heard() == "spawn0 +cargo0");
    sloop::append<cargo>(world, pearl, 2);
    world.fetch<cargo>(pearl).erase(0);
    CHECK(heard().empty());
    world.fetch<cargo>(pearl).erase(0);
    CHECK(heard() == "-cargo0");
}

TEST_CASE_FIXTURE(Logged, "clones, commands, cascades, remove_all and clear all report") {
    const Entity ship = world.spawn();
    const Entity mast = world.spawn<aboard>(ship);
    heard();
    sloop::clone(world, mast);
    CHECK(heard() == "spawn2 +aboard2");

    sloop::Commands<World, 64> commands;
    commands.add<sunk>(mast);
    commands.destroy(ship);
    commands.flush(world);
    CHECK(heard() == "+sunk1 destroy1 -aboard1 -sunk1 destroy2 -aboard2 destroy0");

    world.add(world.spawn(), sunk);
    world.remove_all<sunk>();
    world.clear();
    CHECK(heard() == "spawn0 +sunk0 -sunk0 destroy0");
}

TEST_CASE_FIXTURE(Logged, "writes, refusals, Changed tags and what is computed from those are not reported") {
    const Entity pearl = world.spawn<sunk, cargo, crew>(1, 2);
    heard();
    world.add<sunk>(pearl);
    CHECK(world.try_add<aboard>(pearl, pearl) == nullptr);
    world.remove_all<recount>();
    world.edit<crew>(pearl) = 3;
    CHECK(world.has<overdue>(pearl));
    world.remove<recount>(pearl);
    world.add<recount>(pearl);
    CHECK(heard().empty());
}

TEST_CASE_FIXTURE(Logged, "a copy and the world's end report nothing, and a copy leaves the observer alone") {
    world.spawn<sunk, cargo, crew>(1, 2);
    heard();
    std::string other_log;
    {
        World other;
        other.observer<Scribe>().log = &other_log;
        other.spawn();
        other.copy_from(world);
        CHECK(std::as_const(other).observer<Scribe>().log == &other_log);
    }
    CHECK(other_log == "spawn0");
    CHECK(heard().empty());
}

TEST_CASE_FIXTURE(Logged, "an observer's own changes are reported inside the call that it heard of") {
    const Entity pearl = world.spawn();
    at("+sunk0", [&] { world.add<crew>(world.spawn<aboard>(pearl), 1); });
    world.add<sunk>(pearl);
    CHECK(heard() == "spawn0 +sunk0 spawn1 +aboard1 +crew1 +rations1");

    at("-sunk0", [&] {
        CHECK_FALSE(world.remove<sunk>(pearl));
        CHECK_PANICS(dying, world.add<sunk>(pearl));
        CHECK(world.destroy(pearl));
    });
    world.remove<sunk>(pearl);
    CHECK(heard() == "-sunk0 destroy1 -crew1 -aboard1 -rations1 destroy0");
}

TEST_CASE_FIXTURE(Logged, "an observer cannot end what is being added, by any path") {
    const Entity ship = world.spawn();
    const Entity mast = world.spawn<aboard>(ship);
    at("+crew1", [&] {
        CHECK_PANICS(unfinished_add, world.remove<crew>(mast));
        CHECK_PANICS(unfinished_add, world.add<crew>(mast, 3));
        CHECK_PANICS(unfinished_add, world.fetch<cargo>(mast).erase(0));
        CHECK_PANICS(unfinished_add, world.remove_all<crew>());
        CHECK_PANICS(unfinished_add, world.destroy(mast));
        CHECK_PANICS(unfinished_add, world.destroy(ship));
        CHECK_PANICS(unfinished_add, world.clear());
        CHECK_PANICS(world_in_use, world.copy_from(World()));
    });
    world.add<crew, cargo>(mast, 1, 2);
    CHECK(heard() == "spawn0 spawn1 +aboard1 +crew1 +cargo1 +rations1");
}

TEST_CASE_FIXTURE(Logged, "an observer cannot add to a dying entity, nor spawn during clear") {
    const Entity pearl = world.spawn();
    at("destroy0", [&] {
        CHECK_PANICS(dying, sloop::append<cargo>(world, pearl, 1));
        CHECK_PANICS(spawn_in_clear, sloop::clone(world, pearl));
    });
    world.clear();
    CHECK(heard() == "spawn0 destroy0");
}

TEST_CASE_FIXTURE(Logged,
                  "a child that is being relinked survives its old parent, and is detached if the new one dies") {
    const Entity wreck = world.spawn();
    const Entity raft = world.spawn();
    const Entity ship = world.spawn();
    const Entity cook = world.spawn<aboard>(wreck);
    at("-aboard3", [&] { world.destroy(wreck); });
    CHECK(world.add<aboard>(cook, raft) == raft);
    at("-aboard3", [&] { world.destroy(ship); });
    CHECK(world.try_add<aboard>(cook, ship) == nullptr);
    CHECK(world.contains(cook));
    CHECK_FALSE(world.has<aboard>(cook));
}

namespace {

struct Harbour;

/// It takes the derived world, which is not defined yet, and hears of one kind only.
struct Purser {
    void on_add(sloop::KindOf<crew>, Harbour& harbour, Entity entity);
    int turn;
};

struct Bosun {
    void on_add(sloop::KindOf<crew>, auto& world, Entity) { turn = ++world.template observer<Purser>().turn; }
    int turn;
};

using Small = sloop::Layout<sloop::Column<crew, int>, sloop::Tag<sunk>>;

struct Harbour : Dynamic<Small, 4, sloop::Observer<Purser>, sloop::Observer<Bosun>> {
    int hands = 0;
};

void Purser::on_add(sloop::KindOf<crew>, Harbour& harbour, Entity entity) {
    harbour.hands += harbour.fetch<crew>(entity);
    turn = 10;
}

}  // namespace

TEST_CASE("observers are called as listed, for the hooks that they have, with the struct that derives from the world") {
    Harbour harbour;
    harbour.destroy(harbour.spawn<crew, sunk>(28));
    CHECK(harbour.hands == 28);
    CHECK(harbour.observer<Bosun>().turn == 11);
    static_assert(sloop::World<Small, 4, sloop::Observer<Purser>>::zero_initialised);
    static_assert(!World::zero_initialised);
}
