// Starts a 32-bit RISC-V, and counts its instructions.
#include <cstddef>

#include "processor.hpp"

extern "C" [[noreturn, gnu::aligned(4)]] void on_trap() {
    board::on_hard_fault();
}

extern "C" [[noreturn]] void on_stack() {
    board::start();
}

extern "C" [[gnu::naked, gnu::section(".vectors")]] void on_reset() {
    asm volatile("la sp, stack_top\n la t0, on_trap\n csrw mtvec, t0\n j on_stack");
}

// The debugger knows a request by these three instructions, which must be uncompressed and in one page.
[[gnu::naked, gnu::aligned(16)]] void board::semihost(Request, std::uintptr_t) {
    asm volatile(".option push\n .option norvc\n slli x0, x0, 0x1f\n ebreak\n srai x0, x0, 7\n .option pop\n ret");
}

void board::start_clock() {}  // it has counted since the reset

std::uint32_t board::read_clock() {
    std::uint32_t instructions = 0;
    asm volatile("csrr %0, minstret" : "=r"(instructions));
    return instructions;
}

// No C library is linked, but the compiler emits calls of these two. Volatile stops it from turning their own loops
// into such calls.

extern "C" void* memcpy(void* to, const void* from, std::size_t size) {
    for (std::size_t i = 0; i < size; ++i) static_cast<volatile char*>(to)[i] = static_cast<const char*>(from)[i];
    return to;
}

extern "C" void* memset(void* to, int value, std::size_t size) {
    for (std::size_t i = 0; i < size; ++i) static_cast<volatile char*>(to)[i] = static_cast<char>(value);
    return to;
}
