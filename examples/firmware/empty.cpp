// A program that does nothing. Its flash, RAM and instructions are subtracted from those of the other programs.
#include "board/board.hpp"

std::uint32_t run() {
    return 0;
}
