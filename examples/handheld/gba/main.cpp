// The game on a Game Boy Advance: the main loop, and the keys that pause, rewind and save.
#include <sloop/rewind.hpp>

#include "cartridge.hpp"
#include "hardware.hpp"
#include "last_frame.hpp"

using namespace handheld;
using video::Banner;

constinit LastFrame last_frame{};

namespace {

constexpr std::uint32_t frames_per_record = 6;

IN_LARGE_RAM constinit sloop::Rewind<World, 128 * 1024> past;
constinit bool paused = true;

void record() {
    if (status().frame % frames_per_record == 0) past.record(status().frame, world);
}

/// Goes to the last record before this frame, if there is one.
void go_back() {
    const std::uint64_t latest = past.latest();
    past.restore(latest < status().frame ? latest : latest - frames_per_record, world);
}

void restart() {
    new_game();
    past.clear();
    record();
}

/// Does one frame's work, and says what to write over it.
Banner play(Keys held, Keys pressed) {
    if ((held & key::l) != 0) {
        if (last_frame.number % 3 == 0) go_back();  // twice as fast as the game runs
        return Banner::rewinding;
    }
    const bool sunk = status().lives == 0;
    if ((pressed & key::select) != 0) return !sunk && cartridge::save(world) ? Banner::saved : Banner::not_saved;
    if ((held & key::select) != 0) return last_frame.banner;
    if ((pressed & key::r) != 0 && (paused || sunk)) {
        restart();
        paused = false;
        return Banner::none;
    }
    if ((pressed & key::start) != 0) paused = !paused;
    if (paused) return Banner::paused;
    step(held);
    if (status().lives == 0) return Banner::sunk;  // unrecorded, so that a rewind goes straight to the last life
    record();
    return Banner::none;
}

}  // namespace

int main() {
    gba::set_cartridge_speed();
    if (!cartridge::load(world)) restart();
    video::start();
    for (Keys before = 0;;) {
        gba::wait_for_vblank();
        gba::start_stopwatch();
        video::show(last_frame.screen, last_frame.state, last_frame.banner);
        const Keys held = gba::held_keys();
        last_frame.banner = play(held, held & ~before);
        before = held;
        draw(last_frame.screen);
        last_frame.state = status();
        last_frame.cycles = gba::stop_stopwatch();
        ++last_frame.number;
    }
}
