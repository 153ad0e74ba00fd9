// Destroying subtrees: their order, their depth, and what may happen meanwhile.
#include "support/testing.hpp"

#include <functional>
#include <memory>

#include <sloop/commands.hpp>
#include <sloop/hierarchy.hpp>
#include <sloop/observer.hpp>

#include "support/worlds.hpp"

using namespace testing;
using sloop::Entity;

namespace {

enum Kind { aboard, led_by, shackle };

constexpr std::size_t length = 100'000;

struct Shackle {
    explicit Shackle(std::size_t* counter) : ended(counter) {}
    Shackle(const Shackle&) = delete;
    ~Shackle() { ++*ended; }
    std::size_t* ended;
};

struct Lookout {
    void on_destroy(auto&, Entity entity) {
        const auto frame = reinterpret_cast<std::uintptr_t>(__builtin_frame_address(0));
        lowest_frame = frame < lowest_frame ? frame : lowest_frame;
        highest_frame = frame > highest_frame ? frame : highest_frame;
        destroyed.push_back(entity);
        if (meanwhile) meanwhile(entity);
    }

    Entities destroyed;
    std::function<void(Entity)> meanwhile;
    std::uintptr_t lowest_frame = ~std::uintptr_t{0};
    std::uintptr_t highest_frame = 0;
};

using Layout = sloop::Layout<sloop::Parent<aboard>, sloop::Parent<led_by>, sloop::Column<shackle, Shackle>>;
using World = Dynamic<Layout, 8, sloop::Observer<Lookout>>;
struct Fixed : sloop::World<Layout, length, sloop::Observer<Lookout>> {};
struct Sized : World {
    Sized() : ::World(length) {}
};

}  // namespace

TYPE_TO_STRING(Fixed);
TYPE_TO_STRING(Sized);

TEST_CASE_TEMPLATE("a chain 100,000 deep ends from its tip, once each, on a stack that does not grow", Large, Fixed,
                   Sized) {
    for (const bool by_command : {false, true}) {
        CAPTURE(by_command);
        // Between them the two worlds try each way to destroy on a chain of one kind, and on one of two.
        const bool alternating = by_command == std::is_same_v<Large, Fixed>;
        std::size_t ended = 0;
        const auto world = std::make_unique<Large>();
        Entities chain{world->spawn()};
        while (chain.size() < length) {
            const bool other = alternating && chain.size() % 2 == 0;
            chain.push_back(other ? world->template spawn<led_by>(chain.back())
                                  : world->template spawn<aboard>(chain.back()));
            world->template emplace<shackle>(chain.back(), &ended);
        }
        std::size_t visited = 0;
        sloop::descend<aboard>(*world, chain.front(), [&](Entity) { ++visited; });
        CHECK(visited == (alternating ? 2 : length));

        sloop::Commands<Large, 32> commands;
        if (by_command) CHECK((commands.destroy(chain.front()) && commands.flush(*world).applied == 1));
        else CHECK(world->destroy(chain.front()));

        const Lookout& lookout = world->template observer<Lookout>();
        CHECK(world->size() == 0);
        CHECK(ended == length - 1);
        CHECK((lookout.destroyed == Entities(chain.rbegin(), chain.rend())));
        CHECK(lookout.highest_frame - lookout.lowest_frame < 1024);
    }
}

TEST_CASE("children end before their parent, in the order attached, while the parent is still whole") {
    World world;
    const Entity ship = world.spawn();
    const Entity helm = world.spawn();
    const Entity mast = world.spawn<aboard>(ship);
    const Entity nest = world.spawn<aboard>(mast);
    world.add<aboard>(helm, ship);
    world.observer<Lookout>().meanwhile = [&](Entity entity) {
        if (entity != ship) CHECK(world.contains(world.fetch<aboard>(entity)));
    };
    world.destroy(ship);
    CHECK(world.observer<Lookout>().destroyed == Entities{nest, mast, helm, ship});
}

TEST_CASE("two kinds of link may form a ring, and each entity in it ends once") {
    World world;
    const Entity ship = world.spawn();
    const Entity captain = world.spawn<aboard>(ship);
    const Entity mate = world.spawn<aboard, led_by>(ship, captain);
    world.add<led_by>(ship, mate);
    world.destroy(captain);
    CHECK(world.observer<Lookout>().destroyed == Entities{ship, mate, captain});
}

TEST_CASE("during a cascade a sibling can be rescued, but a dying parent takes no child") {
    World world;
    const Entity ship = world.spawn();
    const Entity raft = world.spawn();
    const Entity mast = world.spawn<aboard>(ship);
    const Entity cook = world.spawn<aboard>(ship);
    world.observer<Lookout>().meanwhile = [&](Entity entity) {
        if (entity != mast) return;
        CHECK_FALSE(world.destroy(ship));
        CHECK_PANICS(dead_parent, world.add<aboard>(raft, ship));
        world.add<aboard>(cook, raft);
    };
    world.destroy(ship);
    CHECK(listed(world.query({})) == Entities{raft, cook});
}

#if defined(__cpp_exceptions)
TEST_CASE("if an observer throws during a cascade, those that are left are alive and can be destroyed later") {
    World world;
    const Entity ship = world.spawn();
    const Entity mast = world.spawn<aboard>(ship);
    const Entity nest = world.spawn<aboard>(mast);
    auto& meanwhile = world.observer<Lookout>().meanwhile;
    meanwhile = [&](Entity entity) {
        if (entity == mast) throw 1;
    };
    CHECK_THROWS_AS(world.destroy(ship), int);
    CHECK_FALSE(world.contains(nest));
    CHECK(world.try_spawn<aboard>(mast));
    meanwhile = {};
    CHECK(world.destroy(ship));
    CHECK(world.size() == 0);
}
#endif
