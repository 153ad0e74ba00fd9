// Calls every extra, in a fixed and in a dynamic world, so that its object file shows what they need from outside.
#include <sloop/algorithm.hpp>
#include <sloop/changed.hpp>
#include <sloop/clone.hpp>
#include <sloop/commands.hpp>
#include <sloop/computed.hpp>
#include <sloop/delta.hpp>
#include <sloop/difference.hpp>
#include <sloop/grid.hpp>
#include <sloop/hierarchy.hpp>
#include <sloop/indexed.hpp>
#include <sloop/link.hpp>
#include <sloop/multi.hpp>
#include <sloop/observer.hpp>
#include <sloop/one_of.hpp>
#include <sloop/rewind.hpp>
#include <sloop/singleton.hpp>
#include <sloop/sloop.hpp>
#include <sloop/watch.hpp>

enum Kind { crew, cargo, aboard, rations, recount, day, prey, team, moored, adrift };
using sloop::Entity;

int rations_for(int hands) {
    return 2 * hands;
}

struct Purser {
    void on_add(sloop::KindOf<crew>, auto& world, Entity) { ++world.template fetch<day>(); }
};

using Layout = sloop::Layout<sloop::Column<crew, int>, sloop::Multi<cargo, int, 8>, sloop::Parent<aboard>,
                             sloop::Computed<rations, int, rations_for, crew>, sloop::Changed<recount, crew>,
                             sloop::Singleton<day, int>, sloop::Link<prey>, sloop::Indexed<team, int>,
                             sloop::OneOf<moored, adrift>>;

template <std::size_t capacity>
using World = sloop::World<Layout, capacity, sloop::Observer<Purser>>;

template <std::size_t capacity>
void sail(World<capacity>& world, auto& commands, auto& watch) {
    const Entity ship = world.template spawn<crew>(28);
    const auto feed = [&](Entity entity) { sloop::append<cargo>(world, entity, world.template fetch<rations>(ship)); };
    commands.template spawn<crew, aboard>(1, ship);
    commands.call([ship](auto& it) { it.template add<prey, team, adrift>(ship, ship, 1); });
    commands.flush(world);
    for (const Entity hunter : sloop::sources<prey>(world, sloop::find<team>(world, 1))) feed(hunter);
    world.template view<sloop::via(prey, adrift)>().each(feed);
    for (const Entity child : sloop::children<aboard>(world, ship)) sloop::clone(world, child);
    sloop::descend<aboard>(world, ship, feed);
    watch.update(world, feed, feed);
    world.template fetch<cargo>(ship).erase_if([](int weight) { return weight > 0; });

    const auto view = world.template view<crew>();
    const auto fewer = [](int a, int b) { return a < b; };
    Entity scratch[8];
    sloop::each_pair(view, [&](Entity, Entity other) { feed(other); });
    sloop::each_sorted(view, scratch, fewer, feed);
    sloop::assign<crew>(view, [](int hands) { return std::optional(hands + 1); });
    sloop::destroy_all(view);
#ifdef SORT_WITH_A_BUFFER
    std::stable_sort(scratch, scratch + 8);
#endif
}

void look_out(const auto& world, auto& grid) {
    grid.build(world.template view<crew>(), [](int hands) { return std::array{hands, 0}; });
    grid.each_within({0, 0}, 1, [](Entity) {});
    grid.each_pair(1, [](Entity, Entity) {});
    static_cast<void>(grid.nearest({0, 0}, 1, [](Entity) { return true; }));
}

bool send_and_rewind(World<8>& world, const World<8>& base, sloop::Rewind<World<8>, 256>& rewind) {
    std::byte bytes[256];
    return rewind.record(1, world) && sloop::save_delta(world, base, bytes, {crew}) &&
           sloop::load_delta(world, bytes, {crew}) && sloop::difference(world, base) && rewind.restore(0, world);
}

void in_a_fixed_world() {
    World<8> world;
    sloop::Commands<World<8>, 64> commands;
    sloop::Watch<World<8>, recount> watch;
    sloop::Grid<World<8>, int, 2> grid{1};
    look_out(world, grid);
    sail(world, commands, watch);
}

void in_a_dynamic_world(std::span<std::byte> (*take)(std::size_t)) {
    using Dynamic = World<sloop::dynamic>;
    using Watch = sloop::Watch<Dynamic, recount>;
    Dynamic world(take(Dynamic::bytes_for(8)), 8);
    sloop::Commands<Dynamic, sloop::dynamic> commands(take(64));
    Watch watch(take(Watch::bytes_for(8)), 8);
    sloop::Grid<Dynamic, int, 2> grid(take(512), 8, 1);
    look_out(world, grid);
    sail(world, commands, watch);
}
