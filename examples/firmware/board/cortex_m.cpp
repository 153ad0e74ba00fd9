// Starts a Cortex-M, and counts its clock.
#include "processor.hpp"

extern "C" std::uint32_t stack_top[];  // from sections.ld

namespace {

volatile std::uint32_t& system_register(std::uintptr_t address) {
    return *reinterpret_cast<volatile std::uint32_t*>(address);  // NOLINT(performance-no-int-to-ptr)
}

constexpr std::uintptr_t systick_control = 0xe000e010;
constexpr std::uintptr_t systick_reload = 0xe000e014;
constexpr std::uintptr_t systick_value = 0xe000e018;
constexpr std::uint32_t systick_period = 1U << 24;

void switch_on_fpu() {
#if defined(__ARM_FP)
    constexpr std::uintptr_t coprocessor_access = 0xe000ed88;
    system_register(coprocessor_access) = 0xfU << 20;
    asm volatile("dsb\n isb" ::: "memory");
#endif
}

}  // namespace

extern "C" [[noreturn]] void on_reset() {
    switch_on_fpu();
    board::start();
}

struct Vectors {
    const void* stack;
    void (*reset)();
    void (*non_maskable)();
    void (*hard_fault)();
};

[[gnu::section(".vectors"), gnu::used]] const Vectors vectors{stack_top, on_reset, board::on_hard_fault,
                                                              board::on_hard_fault};

// The calling convention has put the two arguments where the debugger looks for them.
[[gnu::naked, gnu::noinline]] void board::semihost(Request, std::uintptr_t) {
    asm volatile("bkpt 0xab\n bx lr");
}

void board::start_clock() {
    system_register(systick_reload) = systick_period - 1;
    system_register(systick_value) = 0;
    system_register(systick_control) = 0b101;  // count the processor's clock, with no interrupt
}

std::uint32_t board::read_clock() {
    return (0 - system_register(systick_value)) % systick_period;
}
