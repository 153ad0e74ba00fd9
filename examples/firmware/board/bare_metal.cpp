// Runs the program on a chip, and reports through semihosting, which QEMU or a debug probe answers.
#include "board.hpp"
#include "processor.hpp"

// From sections.ld.
extern "C" std::uint32_t data_image[], data_start[], data_end[], bss_start[], bss_end[];

namespace {

void write(const char* text) {
    board::semihost(board::Request::write_text, reinterpret_cast<std::uintptr_t>(text));
}

void run_and_time() {
    board::start_clock();
    const std::uint32_t result = run();
    const std::uint32_t ticks = board::read_clock();
    board::print("result", result);
    board::print("ticks", ticks);
}

}  // namespace

void board::on_hard_fault() {
    write("hard fault\n");
    stop(false);
}

void board::print(const char* label, std::uint32_t value) {
    char digits[] = " 00000000\n";
    for (char* digit = digits + 8; value != 0; value /= 16) *digit-- = "0123456789abcdef"[value % 16];
    write(label);
    write(digits);
}

void board::stop(bool success) {
    constexpr std::uintptr_t application_exit = 0x20026;
    constexpr std::uintptr_t run_time_error = 0x20023;
    for (;;) semihost(Request::exit, success ? application_exit : run_time_error);
}

// Paints the free RAM, and looks afterwards for the lowest word that has changed.
[[gnu::noinline]] std::uint32_t board::stack_taken_by(void (*f)()) {
    constexpr std::uint32_t paint = 0xc5c5c5c5;
    volatile std::uint32_t* top = nullptr;
#if defined(__riscv)
    asm volatile("mv %0, sp" : "=r"(top));
#else
    asm volatile("mov %0, sp" : "=r"(top));
#endif
    volatile std::uint32_t* word = bss_end;
    while (word != top) *word++ = paint;
    f();
    for (word = bss_end; word != top && *word == paint;) ++word;
    if (word == bss_end) {
        write("stack overflow\n");
        stop(false);
    }
    return static_cast<std::uint32_t>(top - word) * 4;
}

// It calls no static constructors: sections.ld refuses a program that has any.
void board::start() {
    // Volatile, or these loops become calls of memcpy and memset, which every program would then get for free.
    const std::uint32_t* from = data_image;
    for (volatile std::uint32_t* word = data_start; word != data_end; ++word) *word = *from++;
    for (volatile std::uint32_t* word = bss_start; word != bss_end; ++word) *word = 0;
    print("stack", stack_taken_by(run_and_time));
    stop(true);
}
