// What it costs to record, hash, save, load and send the game in the middle of a battle.
#include <memory>
#include <vector>

#include <sloop/delta.hpp>
#include <sloop/history.hpp>
#include <sloop/rewind.hpp>

#if BENCH_ZSTD
#include <zstd.h>
#endif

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
        for (int tick = 0; tick < 20; ++tick) play();
    }

    void play() {
        ++world.fetch<strategy::Kind::tick>();
        run_economy(world);
        run_movement(world);
        run_combat(world);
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

enum class Change { frame, one_float, nothing };

/// Two states of the battle, and a buffer for the delta from `base` to `world`.
struct Sending : Battle {
    Sending(std::size_t population, Change change) : Battle(population), bytes(sloop::snapshot_size(world)) {
        base.copy_from(world);
        if (change == Change::frame) play();
        if (change == Change::one_float)
            world.fetch<strategy::Kind::position>(world.query({strategy::Kind::soldier}).first()).x += 1;
    }

    [[nodiscard]] std::size_t bytes_written() const override { return size; }

    World base;
    World received;
    std::vector<std::byte> bytes;
    std::size_t size = 0;
};

template <Change change>
struct SaveDelta : Sending {
    explicit SaveDelta(std::size_t population) : Sending(population, change) { save(); }

    void step() override { save(); }

    std::uint64_t result() override {
        received.copy_from(base);
        load();
        return sloop::checksum(received);
    }

    void save() { size = sloop::save_delta(base, world, bytes).size; }
    void load() { expect(static_cast<bool>(sloop::load_delta(received, bytes)), "the delta is loaded"); }
};

struct LoadDelta final : SaveDelta<Change::frame> {
    using SaveDelta::SaveDelta;

    void prepare() override { received.copy_from(base); }
    void step() override { load(); }
};

/// It records the two states in turn.
struct Rewinding final : Sending {
    explicit Rewinding(std::size_t population) : Sending(population, Change::frame) { rewind.record(0, world); }

    void step() override {
        ++frame;
        expect(rewind.record(frame, frame % 2 == 0 ? world : base), "a frame fits");
    }

    std::uint64_t result() override {
        step();
        frame -= frame % 2;
        expect(rewind.restore(frame, received), "the frame is held");
        return sloop::checksum(received);
    }

    sloop::Rewind<World, 1 << 20> rewind;
    std::uint64_t frame = 0;
};

#if BENCH_ZSTD
/// What `zstd -19 --patch-from` does with the two snapshots, which are saved off the clock.
template <Change change>
struct Patch final : Sending {
    explicit Patch(std::size_t population) : Sending(population, change), before(saved(base)), after(saved(world)) {
        ZSTD_CCtx_setParameter(packer.get(), ZSTD_c_compressionLevel, 19);
        ZSTD_CCtx_setParameter(packer.get(), ZSTD_c_checksumFlag, 1);
    }

    void step() override {
        ZSTD_CCtx_refPrefix(packer.get(), before.data(), before.size());
        size = ZSTD_compress2(packer.get(), bytes.data(), bytes.size(), after.data(), after.size());
        expect(ZSTD_isError(size) == 0, "zstd makes a patch");
    }

    std::uint64_t result() override {
        const std::unique_ptr<ZSTD_DCtx, decltype(&ZSTD_freeDCtx)> unpacker(ZSTD_createDCtx(), ZSTD_freeDCtx);
        std::vector<std::byte> patched(after.size());
        ZSTD_DCtx_refPrefix(unpacker.get(), before.data(), before.size());
        ZSTD_decompressDCtx(unpacker.get(), patched.data(), patched.size(), bytes.data(), size);
        expect(static_cast<bool>(sloop::load(received, patched)), "the patched snapshot is loaded");
        return sloop::checksum(received);
    }

    static std::vector<std::byte> saved(const World& state) {
        std::vector<std::byte> snapshot(sloop::snapshot_size(state));
        expect(static_cast<bool>(sloop::save(state, snapshot)), "the game is saved");
        return snapshot;
    }

    std::vector<std::byte> before;
    std::vector<std::byte> after;
    std::unique_ptr<ZSTD_CCtx, decltype(&ZSTD_freeCCtx)> packer{ZSTD_createCCtx(), ZSTD_freeCCtx};
};
#endif

template <Change change>
Case enter_sending(const char* name, std::size_t population) {
    Case sending{.name = name, .population = population, .ageing = 1};
    enter<SaveDelta<change>>(sending, "save_delta");
#if BENCH_ZSTD
    enter<Patch<change>>(sending, "zstd");
#endif
    return sending;
}

const Family family([] {
    const Case battle{.name = "battle", .population = 5000};
    enter<Record>(battle, "record");
    enter<Checksum>(battle, "checksum");
    enter<Snapshot<false>>(battle, "save");
    enter<Snapshot<true>>(battle, "load");

    enter_sending<Change::one_float>("send_one_float", 1000);
    enter_sending<Change::nothing>("send_nothing", 1000);
    Case frame = enter_sending<Change::frame>("send_frame", 5000);
    enter<Rewinding>(frame, "rewind");
    frame.prepares = true;
    enter<LoadDelta>(frame, "load_delta");
});

}  // namespace
}  // namespace bench
