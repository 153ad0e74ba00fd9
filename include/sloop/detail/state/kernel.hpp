// The scan kernel: 64 signature bytes in, one bit for each out. All vector intrinsics live here.
#pragma once

#include <bit>
#include <cstring>

#include "../base/basics.hpp"

#if defined(__AVX2__)
#include <immintrin.h>
#endif
#if defined(__SSE2__) || defined(_M_X64) || (defined(_M_IX86_FP) && _M_IX86_FP >= 2)
#define SLOOP_SSE2
#include <emmintrin.h>
#elif (defined(__aarch64__) && defined(__ARM_NEON) && !defined(__ARM_BIG_ENDIAN)) || defined(_M_ARM64)
#define SLOOP_NEON
#include <arm_neon.h>
#endif

namespace sloop::detail {

/// Eight kinds of one entity. It is a type of its own so that the compiler knows no component write changes it.
enum class SignatureByte : std::uint8_t {};

// Every kernel sets bit i if `(bytes[i] & care) == want`, and takes bytes of any alignment.
namespace kernel {

inline BlockMask plain(const SignatureByte* bytes, std::uint8_t care, std::uint8_t want) noexcept {
    BlockMask matches = 0;
    for (std::size_t i = block_size; i-- > 0;)
        matches = matches << 1 | BlockMask{(static_cast<std::uint8_t>(bytes[i]) & care) == want};
    return matches;
}

/// A machine word of bytes at a time.
inline BlockMask portable(const SignatureByte* bytes, std::uint8_t care, std::uint8_t want) noexcept {
    using Group = std::size_t;
    constexpr Group ones = ~Group{0} / 0xff;
    constexpr Group low_seven = ones * 0x7f;
    // Multiplying by it gathers the low bit of every byte into the top byte, in the order of memory.
    constexpr Group gather = [] {
        Group factor = 0;
        for (std::size_t i = 0; i < sizeof(Group); ++i) {
            const std::size_t place = std::endian::native == std::endian::little ? i : sizeof(Group) - 1 - i;
            factor |= Group{1} << (8 * (sizeof(Group) - 1 - place) + i);
        }
        return factor;
    }();

    BlockMask matches = 0;
    for (std::size_t first = 0; first < block_size; first += sizeof(Group)) {
        Group group = 0;
        std::memcpy(&group, bytes + first, sizeof group);
        const Group wrong = (group & ones * care) ^ ones * want;
        const Group right = ~(((wrong & low_seven) + low_seven) | wrong) >> 7 & ones;
        matches |= BlockMask{right * gather >> 8 * (sizeof(Group) - 1) & ((1U << sizeof(Group)) - 1)} << first;
    }
    return matches;
}

#if defined(SLOOP_SSE2)
SLOOP_INLINE BlockMask sse2_part(const void* bytes, __m128i care, __m128i want) noexcept {
    const __m128i masked = _mm_and_si128(_mm_loadu_si128(static_cast<const __m128i*>(bytes)), care);
    return static_cast<std::uint32_t>(_mm_movemask_epi8(_mm_cmpeq_epi8(masked, want)));
}

SLOOP_INLINE BlockMask sse2(const SignatureByte* bytes, std::uint8_t care, std::uint8_t want) noexcept {
    const __m128i cares = _mm_set1_epi32(static_cast<int>(care * 0x01010101U));
    const __m128i wants = _mm_set1_epi32(static_cast<int>(want * 0x01010101U));
    return sse2_part(bytes, cares, wants) | sse2_part(bytes + 16, cares, wants) << 16 |
           sse2_part(bytes + 32, cares, wants) << 32 | sse2_part(bytes + 48, cares, wants) << 48;
}
#endif

#if defined(__AVX2__)
SLOOP_INLINE BlockMask avx2_part(const void* bytes, __m256i care, __m256i want) noexcept {
    const __m256i masked = _mm256_and_si256(_mm256_loadu_si256(static_cast<const __m256i*>(bytes)), care);
    return static_cast<std::uint32_t>(_mm256_movemask_epi8(_mm256_cmpeq_epi8(masked, want)));
}

SLOOP_INLINE BlockMask avx2(const SignatureByte* bytes, std::uint8_t care, std::uint8_t want) noexcept {
    const __m256i cares = _mm256_set1_epi8(static_cast<char>(care));
    const __m256i wants = _mm256_set1_epi8(static_cast<char>(want));
    return avx2_part(bytes, cares, wants) | avx2_part(bytes + 32, cares, wants) << 32;
}
#endif

#if defined(__AVX512BW__)
SLOOP_INLINE BlockMask avx512(const SignatureByte* bytes, std::uint8_t care, std::uint8_t want) noexcept {
    const __m512i masked = _mm512_and_si512(_mm512_loadu_si512(bytes), _mm512_set1_epi8(static_cast<char>(care)));
    return _mm512_cmpeq_epi8_mask(masked, _mm512_set1_epi8(static_cast<char>(want)));
}
#endif

#if defined(SLOOP_NEON)
/// NEON cannot gather one bit from each byte, so each match is given its bit's value and neighbours are summed.
SLOOP_INLINE uint8x16_t neon_part(const void* bytes, uint8x16_t care, uint8x16_t want) noexcept {
    const uint8x16_t values = vreinterpretq_u8_u64(vdupq_n_u64(0x8040201008040201));
    return vandq_u8(vceqq_u8(vandq_u8(vld1q_u8(static_cast<const std::uint8_t*>(bytes)), care), want), values);
}

SLOOP_INLINE BlockMask neon(const SignatureByte* bytes, std::uint8_t care, std::uint8_t want) noexcept {
    const uint8x16_t cares = vdupq_n_u8(care);
    const uint8x16_t wants = vdupq_n_u8(want);
    const uint8x16_t low = vpaddq_u8(neon_part(bytes, cares, wants), neon_part(bytes + 16, cares, wants));
    const uint8x16_t high = vpaddq_u8(neon_part(bytes + 32, cares, wants), neon_part(bytes + 48, cares, wants));
    const uint8x16_t sums = vpaddq_u8(low, high);
    return vgetq_lane_u64(vreinterpretq_u64_u8(vpaddq_u8(sums, sums)), 0);
}
#endif

}  // namespace kernel

/// The best kernel that the compiler's flags allow.
SLOOP_INLINE BlockMask match_bytes(const SignatureByte* bytes, std::uint8_t care, std::uint8_t want) noexcept {
#if defined(__OPTIMIZE_SIZE__)
    return kernel::plain(bytes, care, want);
#elif defined(__AVX512BW__)
    return kernel::avx512(bytes, care, want);
#elif defined(__AVX2__)
    return kernel::avx2(bytes, care, want);
#elif defined(SLOOP_SSE2)
    return kernel::sse2(bytes, care, want);
#elif defined(SLOOP_NEON)
    return kernel::neon(bytes, care, want);
#else
    return kernel::portable(bytes, care, want);
#endif
}

}  // namespace sloop::detail
