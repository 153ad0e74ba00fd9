// What it costs to record, hash, save and load the game in the middle of a battle.
#include <memory>
#include <vector>

#include <sloop/history.hpp>
#include <sloop/snapshot.hpp>

#include "../expect.hpp"
#include "../harness.hpp"
#include "world.hpp"

namespace bench {
namespace {

using strategy::World;

class Battle : public Workload {
public:
    explicit Battle(std::size_t population) {
        expect(load_level(world), "the level loads");
        populate(world, population);
        for (int tick = 0; tick < 20; ++tick) {
            run_economy(world);
            run_movement(world);
            run_combat(world);
        }
    }

    World world;
};

struct Record final : Battle {
    using Battle::Battle;

    void step() override { history.record(++frame, world); }
    std::uint64_t result() override { return sloop::checksum(*history.find(frame)); }

    sloop::History<World, 8> history;
    std::uint64_t frame = 0;
};

struct Checksum final : Battle {
    using Battle::Battle;

    void step() override { sum = sloop::checksum(world); }
    std::uint64_t result() override { return sum; }

    std::uint64_t sum = 0;
};

/// A step either saves or loads.
template <bool loads>
struct Snapshot final : Battle {
    explicit Snapshot(std::size_t population) : Battle(population), bytes(sloop::snapshot_size(world)) { save(); }

    void step() override { loads ? load() : save(); }

    std::uint64_t result() override {
        load();
        return sloop::checksum(loaded);
    }

    void save() { expect(static_cast<bool>(sloop::save(world, bytes)), "the game is saved"); }
    void load() { expect(static_cast<bool>(sloop::load(loaded, bytes)), "the game is loaded"); }

    std::vector<std::byte> bytes;
    World loaded;
};

const Family family([] {
    const Case battle{.name = "battle", .population = 5000};
    enter<Record>(battle, "record");
    enter<Checksum>(battle, "checksum");
    enter<Snapshot<false>>(battle, "save");
    enter<Snapshot<true>>(battle, "load");
});

}  // namespace
}  // namespace bench
