// Checks every kernel that the flags allow, and prints the name of each that passed.
#include <cstdio>

#include <sloop/detail/state/kernel.hpp>

#include "random.hpp"

namespace {

using namespace sloop::detail;
using Kernel = BlockMask (*)(const SignatureByte*, std::uint8_t, std::uint8_t);

BlockMask by_definition(const SignatureByte* bytes, std::uint8_t care, std::uint8_t want) {
    BlockMask matches = 0;
    for (unsigned i = 0; i < 64; ++i)
        if ((static_cast<unsigned>(bytes[i]) & care) == want) matches |= BlockMask{1} << i;
    return matches;
}

bool agrees(Kernel candidate, const SignatureByte* bytes, std::uint8_t care, std::uint8_t want) {
    const BlockMask matches = candidate(bytes, care, want);
    if (matches == by_definition(bytes, care, want) && matches == kernel::portable(bytes, care, want)) return true;
    std::fprintf(stderr, "wrong for care %#x and want %#x\n", care, want);
    return false;
}

/// Every test there is, at every alignment, on bytes that mix matches, misses by one bit, and noise.
bool always_agrees(Kernel candidate) {
    Random random;
    alignas(64) SignatureByte buffer[128] = {};
    for (unsigned test = 0; test < 0x10000; ++test) {
        const auto care = static_cast<std::uint8_t>(test >> 8);
        const auto want = static_cast<std::uint8_t>(test);
        SignatureByte* const bytes = buffer + random.below(64);
        const unsigned misses_in_four = random.below(5);
        for (unsigned i = 0; i < 64; ++i) {
            unsigned byte = want | (random.below(256) & ~unsigned{care});
            if (random.below(4) < misses_in_four)
                byte ^= random.below(2) == 0 ? 1U << random.below(8) : random.below(256);
            bytes[i] = static_cast<SignatureByte>(byte);
        }
        if (!agrees(candidate, bytes, care, want)) return false;
    }
    return true;
}

void check(const char* name, Kernel candidate) {
    std::printf(always_agrees(candidate) ? "%s\n" : "%s:WRONG\n", name);
}

}  // namespace

int main() {
    check("plain", kernel::plain);
    check("portable", kernel::portable);
#if defined(SLOOP_SSE2)
    check("sse2", kernel::sse2);
#endif
#if defined(__AVX2__)
    check("avx2", kernel::avx2);
#endif
#if defined(__AVX512BW__)
    check("avx512", kernel::avx512);
#endif
#if defined(SLOOP_NEON)
    check("neon", kernel::neon);
#endif
}
