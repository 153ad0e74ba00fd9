// The parts of a Game Boy Advance that the game uses. The addresses and bits are those of the GBATEK reference.
#pragma once

#include <cstdint>

/// Puts a function in the 32 KiB of RAM on the processor's chip. It is too far from ROM for a short call.
#define IN_FAST_RAM [[gnu::section(".fast_code"), gnu::noinline]]
/// Puts a variable that starts as zeros in the 256 KiB of slower RAM.
#define IN_LARGE_RAM [[gnu::section(".bss.large")]]

namespace gba {

constexpr std::uint32_t cycles_per_frame = 280'896;

template <class T = std::uint16_t>
volatile T* at(std::uintptr_t address) {
    return reinterpret_cast<volatile T*>(address);  // NOLINT(performance-no-int-to-ptr)
}

constexpr std::uintptr_t display_control = 0x4000000, display_status = 0x4000004;
constexpr std::uintptr_t layer_control = 0x4000008;  // one for each background layer
constexpr std::uintptr_t layer_scroll = 0x4000010;   // x and y for each
constexpr std::uintptr_t timers = 0x4000100;         // a count and a control for each
constexpr std::uintptr_t keypad = 0x4000130;
constexpr std::uintptr_t interrupt_enable = 0x4000200, interrupt_flags = 0x4000202, interrupt_master = 0x4000208;
constexpr std::uintptr_t wait_control = 0x4000204;
constexpr std::uintptr_t layer_colours = 0x5000000, sprite_colours = 0x5000200;
constexpr std::uintptr_t layer_tiles = 0x6000000, sprite_tiles = 0x6010000;
constexpr std::uintptr_t sprite_table = 0x7000000;
constexpr std::uintptr_t save_memory = 0xe000000;  // 32 KiB, a byte at a time

/// Reads ROM with 3 and 1 wait states and with prefetch, and the save memory with the 8 that it needs.
inline void set_cartridge_speed() {
    *at(wait_control) = 0x4317;
}

/// A key's bit is low while it is held.
inline unsigned held_keys() {
    return ~unsigned{*at(keypad)} & 0x3ff;
}

/// From now on the BIOS calls the handler in crt0.s each time that the screen has been drawn.
inline void enable_vblank_interrupt() {
    asm volatile("" ::: "memory");  // what the handler reads is written by now
    *at(display_status) = 1 << 3;
    *at(interrupt_enable) = 1;
    *at(interrupt_master) = 1;
}

inline void acknowledge_vblank() {
    *at(interrupt_flags) = 1;
}

inline void wait_for_interrupt() {
    asm volatile("swi 0x02" ::: "memory");  // the BIOS's Halt
}

/// Timer 0 counts cycles, and timer 1 counts its overflows.
inline void start_stopwatch() {
    constexpr std::uint16_t running = 1 << 7, cascade = 1 << 2;
    at(timers)[1] = 0;
    at(timers)[3] = 0;
    at(timers)[3] = running | cascade;
    at(timers)[1] = running;
}

/// The cycles since it was started.
inline std::uint32_t stop_stopwatch() {
    at(timers)[1] = 0;
    return std::uint32_t{at(timers)[2]} << 16 | at(timers)[0];
}

}  // namespace gba
