// Plays the script. It is linked with the game or with its twin.
#include "../../firmware/board/board.hpp"
#include "extras.hpp"
#include "script.hpp"

using namespace handheld;

std::uint32_t run() {
    static constinit Screen screen{};
    std::uint32_t sum = 0;
    new_game();
    for (std::uint32_t frame = 0; frame < script_frames; ++frame) {
        step(scripted_keys(frame));
        use_extra(frame);
        draw(screen);
        sum = fold(sum, screen, status());
    }
    return sum;
}
