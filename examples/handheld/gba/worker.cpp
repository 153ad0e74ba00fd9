#include "worker.hpp"

#include <atomic>

#include <sloop/rewind.hpp>

#include "cartridge.hpp"
#include "hardware.hpp"

namespace handheld::worker {
namespace {

/// While there is a job, the interrupt must not touch the variables below.
constinit volatile Job current = Job::none;

IN_LARGE_RAM constinit World copy;
IN_LARGE_RAM constinit sloop::Rewind<World, 128 * 1024> past;  // numbered in sequence, not by the game's frame
constinit std::uint32_t recorded_frame = 0;                    // the game's frame in the latest record
constinit bool worked = false;

bool work(Job job) {
    if (job == Job::save) return cartridge::save(copy);
    if (job == Job::record) {
        past.record(past.latest() + 1, copy);
    } else {
        const bool at_latest = copy.fetch<game>().frame == recorded_frame;
        if (!past.restore(past.latest() - (at_latest ? 1 : 0), copy)) return false;
    }
    recorded_frame = copy.fetch<game>().frame;
    return true;
}

/// Stops the compiler from moving a read or a write past this point.
void barrier() {
    std::atomic_signal_fence(std::memory_order_seq_cst);
}

}  // namespace

void run() {
    for (;;) {
        while (current == Job::none) gba::wait_for_interrupt();
        barrier();
        worked = work(current);
        barrier();
        current = Job::none;
    }
}

bool busy() {
    return current != Job::none;
}

void start(Job job, const World& now) {
    copy.copy_from(now);
    current = job;
}

bool succeeded() {
    return worked;
}

const World& result() {
    return copy;
}

}  // namespace handheld::worker
