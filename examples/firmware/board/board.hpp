// What a program and the machine under it know of each other. bare_metal.cpp is a chip's side, and host.cpp a PC's.
#pragma once

#include <cstdint>

#include <sloop/fault.hpp>

/// The program. The board prints its result, and what it cost.
std::uint32_t run();

namespace board {

/// Prints one line: the label, and the value in hexadecimal.
void print(const char* label, std::uint32_t value);

[[noreturn]] void stop(bool success);

/// Calls `f`, and gives the bytes of stack that it took. A PC gives 0.
std::uint32_t stack_taken_by(void (*f)());

/// For `-DSLOOP_PANIC=board::panic`. Without it, misuse traps.
[[noreturn]] inline void panic(sloop::Fault fault, const char* kind) {
    print(kind, static_cast<std::uint32_t>(fault));
    stop(false);
}

}  // namespace board
