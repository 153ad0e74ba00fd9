// Checks that an executor's threads compute as its caller does. It needs no doctest, so it also runs on other CPUs.
#pragma once

#include <atomic>
#include <bit>
#include <cfenv>
#include <chrono>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <thread>

namespace testing {

struct FloatMode {
    int rounding = FE_TONEAREST;
    std::uint32_t control_bits = 0;  ///< of the CPU's own register, for what <cfenv> has no call for
};

#if defined(__SSE__)
inline constexpr std::uint32_t flush_to_zero = 1U << 15;
inline constexpr std::uint32_t denormals_are_zero = 1U << 6;
inline void set_control_bits(std::uint32_t bits) {
    __builtin_ia32_ldmxcsr((__builtin_ia32_stmxcsr() & ~(flush_to_zero | denormals_are_zero)) | bits);
}
inline constexpr FloatMode unusual_modes[] = {{FE_UPWARD, 0},
                                              {FE_TONEAREST, flush_to_zero},
                                              {FE_TONEAREST, denormals_are_zero},
                                              {FE_DOWNWARD, flush_to_zero | denormals_are_zero}};
#elif defined(__aarch64__)
inline constexpr std::uint32_t flush_to_zero = 1U << 24;  // of inputs and results alike
inline void set_control_bits(std::uint32_t bits) {
    std::uint64_t fpcr = 0;
    asm volatile("mrs %0, fpcr" : "=r"(fpcr));
    asm volatile("msr fpcr, %0" : : "r"((fpcr & ~std::uint64_t{flush_to_zero}) | bits));
}
inline constexpr FloatMode unusual_modes[] = {
    {FE_UPWARD, 0}, {FE_TONEAREST, flush_to_zero}, {FE_DOWNWARD, flush_to_zero}};
#else
inline void set_control_bits(std::uint32_t) {}
inline constexpr FloatMode unusual_modes[] = {{FE_UPWARD, 0}, {FE_DOWNWARD, 0}};
#endif

inline void set_mode(FloatMode mode) {
    std::fesetround(mode.rounding);
    set_control_bits(mode.control_bits);
}

/// A digest of four results, which is different in each mode.
inline std::uint64_t arithmetic() {
    const volatile float one = 1;
    const volatile float smallest_normal = std::numeric_limits<float>::min();
    const volatile float denormal = std::numeric_limits<float>::denorm_min();
    const volatile float results[] = {one + 1e-10F, one - 1e-10F, smallest_normal / 2, denormal * 1e30F};
    std::uint64_t digest = 0;
    for (const float result : results) digest = digest * 31 + std::bit_cast<std::uint32_t>(result);
    return digest;
}

/// Whether two tasks, on two threads, both compute `expected`.
bool two_threads_compute(const auto& executor, std::uint64_t expected) {
    const auto deadline = std::chrono::steady_clock::now() + std::chrono::seconds(30);
    std::atomic<int> arrived = 0;
    std::atomic<int> agreed = 0;
    executor.run(2, [&](std::size_t) {
        for (++arrived; arrived < 2 && std::chrono::steady_clock::now() < deadline;) std::this_thread::yield();
        if (arrived == 2 && arithmetic() == expected) ++agreed;
    });
    return agreed == 2;
}

/// Changes the caller's mode between runs, and counts what goes wrong. `runtime` reaches the same threads as
/// `executor`, but without sloop, and so shows the mode that they were left in.
int float_mode_faults(const auto& executor, const auto& runtime) {
    const std::uint64_t usual = arithmetic();
    // Start the threads now, since a new one inherits its creator's mode.
    int faults = two_threads_compute(executor, usual) ? 0 : 1;
    for (const FloatMode mode : unusual_modes) {
        set_mode(mode);
        const std::uint64_t unusual = arithmetic();
        if (unusual == usual) ++faults;
        if (!two_threads_compute(executor, unusual)) ++faults;
        if (arithmetic() != unusual) ++faults;
        set_mode({});
        if (!two_threads_compute(runtime, usual)) ++faults;
        if (!two_threads_compute(executor, usual)) ++faults;
    }
    return faults;
}

#if defined(_OPENMP)
struct PlainOpenMp {
    void run(std::size_t count, const auto& f) const {
#pragma omp parallel for num_threads(2)
        for (std::size_t index = 0; index < count; ++index) f(index);
    }
};
#endif

}  // namespace testing
