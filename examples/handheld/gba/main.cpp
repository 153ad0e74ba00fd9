// The game on a Game Boy Advance: each frame's work, and the keys that pause, rewind and save.
#include "cartridge.hpp"
#include "hardware.hpp"
#include "last_frame.hpp"
#include "worker.hpp"

using namespace handheld;
using video::Banner;
using worker::Job;

constinit LastFrame last_frame{};

namespace {

constexpr std::uint32_t frames_per_record = 6;

/// What is shown while the game is paused, or `none` while it runs.
constinit Banner pause = Banner::paused;
/// What the player has asked for. The game stands still until it is done.
constinit Job wanted = Job::none;
constinit bool started = false;

/// Skips the record if the worker is still busy.
void record() {
    if (!worker::busy()) worker::start(Job::record, world);
}

/// Hands the wanted job to the worker as soon as it is free, and takes the result when it is free again.
void see_job_through() {
    if (worker::busy()) return;
    started = !started;
    if (started) return worker::start(wanted, world);
    if (wanted == Job::save) pause = worker::succeeded() ? Banner::saved : Banner::not_saved;
    else if (worker::succeeded()) world.copy_from(worker::result());
    wanted = Job::none;
}

/// Does one frame's work, and returns the banner to show.
Banner play(Keys held, Keys pressed) {
    const bool sunk = status().lives == 0;
    if (wanted == Job::none && (held & key::l) != 0) wanted = Job::go_back;
    if (wanted == Job::none && (pressed & key::select) != 0 && !sunk) wanted = Job::save;
    if (wanted != Job::none) {
        const Banner banner = wanted == Job::save ? Banner::saving : Banner::rewinding;
        if (pause != Banner::none) pause = Banner::paused;
        see_job_through();
        return banner;
    }

    if ((pressed & key::r) != 0 && (pause != Banner::none || sunk)) {
        new_game();
        record();
        return pause = Banner::none;
    }
    if ((pressed & key::start) != 0) pause = pause == Banner::none ? Banner::paused : Banner::none;
    if (pause != Banner::none) return pause;

    step(held);
    if (status().lives == 0) return Banner::sunk;  // unrecorded, so that a rewind goes straight to the last life
    if (status().frame % frames_per_record == 0) record();
    return Banner::none;
}

}  // namespace

/// The interrupt that comes when the screen has been drawn.
extern "C" void on_vblank() {
    static constinit Keys before = 0;
    gba::acknowledge_vblank();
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

int main() {
    gba::set_cartridge_speed();
    if (!cartridge::load(world)) new_game();
    record();
    video::start();
    gba::enable_vblank_interrupt();
    worker::run();
}
