// Every type that firmware would make static links with no C++ run-time library.
#include <sloop/changed.hpp>
#include <sloop/commands.hpp>
#include <sloop/computed.hpp>
#include <sloop/hierarchy.hpp>
#include <sloop/history.hpp>
#include <sloop/multi.hpp>
#include <sloop/observer.hpp>
#include <sloop/schedule.hpp>
#include <sloop/singleton.hpp>
#include <sloop/sloop.hpp>
#include <sloop/watch.hpp>

#include "checks.hpp"

namespace {

enum Kind { key, twice, pressed, echoes, panel, score };

int doubled(int code) {
    return 2 * code;
}

struct Counter {
    void on_spawn(auto&, sloop::Entity) { ++spawns; }
    int spawns;
};

using Layout =
    sloop::Layout<sloop::Column<key, int>, sloop::Computed<twice, int, doubled, key>, sloop::Changed<pressed, key>,
                  sloop::Multi<echoes, int, 4>, sloop::Parent<panel>, sloop::Singleton<score, int>>;
using World = sloop::World<Layout, 16, sloop::Observer<Counter>>;

constinit World world;
constinit sloop::Commands<World, 64> from_interrupt;
constinit sloop::History<World, 2> history;
constinit sloop::Watch<World, key> watch;
constinit sloop::Schedule frame{sloop::system<twice, score>([](int value, int& total) { total += value; })};

static_assert(std::is_trivially_destructible_v<sloop::World<Layout, sloop::dynamic>>);
static_assert(SLOOP_HAS_OS || std::is_trivially_destructible_v<sloop::Commands<World, sloop::dynamic>>);

}  // namespace

std::uint32_t run() {
    expect(from_interrupt.spawn<key>(21) && from_interrupt.flush(world).applied == 1);
    history.record(0, world);
    watch.update(
        world, [](sloop::Entity) { frame.run(world); }, [](sloop::Entity) {});
    expect(world.fetch<score>() == 42);
    return static_cast<std::uint32_t>(world.observer<Counter>().spawns);
}
