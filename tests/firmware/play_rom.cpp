// Plays the handheld game's ROM in libmgba, with no window, and prints what it measured.
//
//     play_rom ROM ADDRESS [PICTURE]
//
// ADDRESS is that of the ROM's `last_frame`, in hexadecimal. PICTURE gets a PNG of the screen.
#include <mgba/flags.h>  // first, since the layout of mCore depends on it

#include <mgba-util/vfs.h>
#include <mgba/core/core.h>
#include <mgba/core/log.h>

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <set>
#include <span>
#include <utility>
#include <vector>

#include "../../examples/handheld/gba/hardware.hpp"
#include "../../examples/handheld/gba/last_frame.hpp"
#include "../../examples/handheld/measure/script.hpp"

using namespace handheld;
using video::Banner;

namespace {

void expect(bool condition, const char* promise) {
    if (condition) return;
    std::fprintf(stderr, "This does not hold: %s\n", promise);
    std::exit(EXIT_FAILURE);
}

void print(const char* label, std::uint32_t value) {
    std::printf("%s %08x\n", label, value);
}

/// mGBA reports a bad address or instruction, and carries on.
void on_log(mLogger*, int, mLogLevel level, const char* format, va_list arguments) {
    if ((level & (mLOG_FATAL | mLOG_ERROR | mLOG_GAME_ERROR)) == 0) return;
    std::vfprintf(stderr, format, arguments);
    std::fputc('\n', stderr);
    expect(false, "the emulator has no complaint");
}

class Console {
public:
    Console(const char* rom, std::uint32_t address) : core_(mCoreFind(rom)), address_(address) {
        expect(core_ != nullptr && core_->init(core_), "mGBA takes the file for a ROM");
        mCoreInitConfig(core_, nullptr);
        core_->setVideoBuffer(core_, pixels_.data(), screen_width);
        expect(mCoreLoadFile(core_, rom), "the ROM loads");
        core_->loadSave(core_, VFileMemChunk(nullptr, 0));
        switch_on();
    }

    Console(const Console&) = delete;
    Console& operator=(const Console&) = delete;

    ~Console() {
        mCoreConfigDeinit(&core_->config);
        core_->deinit(core_);
    }

    /// Only the save memory outlasts it.
    void switch_on() {
        core_->setKeys(core_, 0);
        core_->reset(core_);
        last = {};
        for (int frame = 0; last.number == 0; ++frame) {
            expect(frame < 60, "the game starts within a second");
            run_frame();
        }
    }

    void hold(Keys keys) {
        const std::uint32_t before = last.number;
        core_->setKeys(core_, keys);
        run_frame();
        expect(last.number == before + 1 && last.cycles < gba::cycles_per_frame, "every frame is done in time");
        most_cycles = std::max(most_cycles, last.cycles);
    }

    /// A checksum of the last frame.
    std::uint32_t picture() const { return fold(last.state.frame, last.screen, last.state); }

    std::vector<std::uint8_t> save_memory() const {
        void* bytes = nullptr;
        const std::size_t size = core_->savedataClone(core_, &bytes);
        std::vector<std::uint8_t> copy(static_cast<std::uint8_t*>(bytes), static_cast<std::uint8_t*>(bytes) + size);
        std::free(bytes);
        return copy;
    }

    void set_save_memory(std::span<const std::uint8_t> bytes) {
        expect(core_->savedataRestore(core_, bytes.data(), bytes.size(), true), "the save memory can be set");
    }

    color_t pixel_at(int x, int y) const { return pixels_[static_cast<unsigned>(y * screen_width + x)] & 0xffffff; }

    void photograph(const char* path) {
        VFile* const file = VFileOpen(path, O_WRONLY | O_CREAT | O_TRUNC);
        expect(file != nullptr && mCoreTakeScreenshotVF(core_, file), "the picture is written");
        file->close(file);
    }

    LastFrame last{};
    std::uint32_t most_cycles = 0;

private:
    /// It ends as the vertical blank begins, and so just before the game's next frame.
    void run_frame() {
        core_->runFrame(core_);
        std::uint32_t words[sizeof last / 4];
        for (std::uint32_t i = 0; i < std::size(words); ++i) words[i] = core_->busRead32(core_, address_ + 4 * i);
        std::memcpy(&last, words, sizeof last);
    }

    mCore* core_;
    std::uint32_t address_;
    std::vector<color_t> pixels_ = std::vector<color_t>(screen_width * screen_height);
};

/// The picture after each frame of the script. The first is that of a new game.
std::vector<std::uint32_t> pictures;

void expect_on_script(const Console& console, const char* promise) {
    expect(console.picture() == pictures.at(console.last.state.frame), promise);
}

/// It presses Start if the game is paused.
void play_until(Console& console, std::uint32_t frame) {
    while (console.last.state.frame < frame) {
        const std::uint32_t next = console.last.state.frame;
        console.hold(scripted_keys(next) |
                     (console.last.banner == Banner::paused || console.last.banner == Banner::saved ? key::start : 0));
        expect(console.last.state.frame == next + 1, "the game goes on");
        if (next + 1 == pictures.size()) pictures.push_back(console.picture());
        expect_on_script(console, "the same keys give the same game");
    }
}

/// The screen is a frame behind, so it holds the game still first.
void the_ship_is_drawn(Console& console) {
    console.hold(0);
    const int x = harbour.x / pixel, y = harbour.y / pixel;
    std::set<color_t> ship, sky;
    for (int i = 0; i < 256; ++i) {
        ship.insert(console.pixel_at(x - 8 + i % 16, y - 8 + i / 16));
        sky.insert(console.pixel_at(x - 24 + i % 16, y - 8 + i / 16));
    }
    expect(ship.size() >= sky.size() + 5, "the ship is on the screen, in its colours");
}

void plays_the_script(Console& console, const char* picture) {
    constexpr std::uint32_t best_view = 862;
    std::uint32_t sum = 0;
    std::uint64_t cycles = 0;
    pictures.push_back(console.picture());
    for (std::uint32_t frame = 1; frame <= script_frames; ++frame) {
        play_until(console, frame);
        sum = fold(sum, console.last.screen, console.last.state);
        cycles += console.last.cycles;
        if (frame == best_view && picture != nullptr) console.photograph(picture);
    }
    print("result", sum);
    print("mean-cycles", static_cast<std::uint32_t>(cycles / script_frames));
    print("playing", std::exchange(console.most_cycles, 0));
}

/// Presses nothing until the banner changes.
void wait_out(Console& console, Banner banner) {
    for (int frames = 0; console.last.banner == banner; ++frames) {
        expect(frames < 30, "a save or a step back takes under half a second");
        console.hold(0);
    }
}

void rewinds(Console& console) {
    console.hold(key::start);  // paused, so that no frame is played off the script when L is let go
    std::uint32_t frames = 0, oldest = script_frames;
    for (; oldest > script_frames - 600; ++frames) {
        expect(frames < 1200, "it goes back ten seconds in under twenty");
        console.hold(key::l);
        expect_on_script(console, "a rewound game is as it was");
        expect(console.last.state.frame <= oldest, "time runs backwards");
        oldest = console.last.state.frame;
    }
    print("frames-to-rewind-600", frames);
    print("rewinding", console.most_cycles);
    wait_out(console, Banner::rewinding);
    play_until(console, console.last.state.frame + 60);
}

/// Gives the frame that was saved.
std::uint32_t play_and_save(Console& console) {
    play_until(console, console.last.state.frame + 20);
    console.hold(key::select);
    wait_out(console, Banner::saving);
    expect(console.last.banner == Banner::saved, "Select saves");
    return console.last.state.frame;
}

void expect_to_start_at(Console& console, std::uint32_t frame, const char* promise) {
    console.switch_on();
    expect(console.last.state.frame == frame, promise);
    expect_on_script(console, promise);
}

void saves(Console& console) {
    console.most_cycles = 0;
    expect_to_start_at(console, play_and_save(console), "a save outlasts the power");
    const std::uint32_t second = play_and_save(console);
    const std::vector<std::uint8_t> before = console.save_memory();
    const std::uint32_t third = play_and_save(console);
    const std::vector<std::uint8_t> after = console.save_memory();
    expect_to_start_at(console, third, "the newer save is loaded");

    // The third save went over the first. Its count is the first byte that differs.
    std::vector<std::size_t> written;
    for (std::size_t i = 0; i < after.size(); ++i)
        if (before[i] != after[i]) written.push_back(i);
    expect(written.size() > 100, "a save changes the save memory");
    for (const bool counted : {false, true}) {
        std::vector<std::uint8_t> torn = before;
        for (std::size_t i = counted ? 0 : 1; i < written.size() / 2; ++i) torn[written[i]] = after[written[i]];
        console.set_save_memory(torn);
        expect_to_start_at(console, second, "a torn save leaves the one before");
    }
    expect_to_start_at(console, play_and_save(console), "a torn save can be saved over");
    print("saving", console.most_cycles);
}

/// A pilot who never fires lets the screen fill up, and is sunk.
void sinks_and_starts_again(Console& console) {
    console.most_cycles = 0;
    console.hold(key::r);
    expect(console.last.state.frame == 0, "R starts a new game");
    expect_on_script(console, "a new game is like the first");
    for (int frame = 0; console.last.banner != Banner::sunk; ++frame) {
        expect(frame < 3000, "an idle pilot is sunk");
        console.hold(0);
    }
    console.hold(key::r);
    play_until(console, 30);
    print("idling", console.most_cycles);
}

/// Any keys at any time, also in the middle of a save or a step back.
void survives_any_keys(Console& console) {
    Game dice{};
    Keys keys = 0;
    for (int frame = 0; frame < 1500; ++frame) {
        if (dice.roll(2) == 0) keys = static_cast<Keys>(dice.roll(10) & dice.roll(10) & dice.roll(10));
        console.hold(keys);
    }
    for (int frame = 0; frame < 30; ++frame) console.hold(0);
    if (console.last.banner == Banner::none) console.hold(key::start);
    console.hold(key::r);
    expect_on_script(console, "a new game is like the first");
    play_until(console, 30);
}

}  // namespace

int main(int count, char** arguments) {
    expect(count == 3 || count == 4, "the arguments are ROM ADDRESS [PICTURE]");
    mLogger logger{on_log, nullptr};
    mLogSetDefaultLogger(&logger);
    Console console(arguments[1], static_cast<std::uint32_t>(std::strtoul(arguments[2], nullptr, 16)));
    expect(console.last.banner == Banner::paused && console.last.state.frame == 0, "a blank cartridge has a new game");
    the_ship_is_drawn(console);
    plays_the_script(console, arguments[3]);
    rewinds(console);
    saves(console);
    sinks_and_starts_again(console);
    survives_any_keys(console);
}
