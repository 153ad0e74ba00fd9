// What bare_metal.cpp needs from a processor. cortex_m.cpp and riscv.cpp each supply it.
#pragma once

#include <cstdint>

namespace board {

enum class Request { write_text = 0x04, exit = 0x18 };
/// Asks QEMU or a debug probe to do something.
void semihost(Request request, std::uintptr_t argument);

void start_clock();
/// The ticks since `start_clock`.
std::uint32_t read_clock();

// These two are bare_metal.cpp's, for the processor to call.

/// Sets up the static variables, runs the program and reports. There must be a stack.
[[noreturn]] void start();
/// An unaligned load on a Cortex-M0 ends here, and so does sloop's trap.
[[noreturn]] void on_hard_fault();

}  // namespace board
