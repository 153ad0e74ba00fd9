// Plays the script. It is linked with the game or with its twin.
#include "../../firmware/board/board.hpp"
#include "extras.hpp"
#include "script.hpp"

using namespace handheld;

namespace {

/// Not inline, so that the picture takes stack only while it is needed.
[[gnu::noinline]] std::uint32_t look(std::uint32_t sum) {
    Screen screen;
    draw(screen);
    return fold(sum, screen, status());
}

}  // namespace

std::uint32_t run() {
    std::uint32_t sum = 0;
    new_game();
    for (std::uint32_t frame = 0; frame < script_frames; ++frame) {
        step(scripted_keys(frame));
        use_extra(frame);
        sum = look(sum);
    }
    return sum;
}
