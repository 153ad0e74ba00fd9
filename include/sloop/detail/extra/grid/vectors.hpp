// Four floats at a time, where the CPU has SSE2. Each function gives exactly what the grid's plain code does.
#pragma once

#include "float_axis.hpp"

namespace sloop::detail {

#if defined(__GNUC__) && defined(__SSE2_MATH__)
template <class T>
inline constexpr bool has_vectors = std::is_same_v<T, float> && !small_code;
#else
template <class T>
inline constexpr bool has_vectors = false;
#endif

/// Defined only for the types for which `has_vectors` can be true.
template <class T>
struct Vectors;

#if defined(__GNUC__) && defined(__SSE2_MATH__)
template <>
struct Vectors<float> {
    using Floats [[gnu::vector_size(16)]] = float;
    using Numbers [[gnu::vector_size(16)]] = std::uint32_t;

    /// `axis.cell` for each of the four lanes.
    SLOOP_INLINE static Numbers cells(const FloatAxis<float>& axis, Floats x) noexcept {
        using Signed [[gnu::vector_size(16)]] = std::int32_t;
        constexpr float whole = FloatAxis<float>::whole;
        const Numbers magnitude = __builtin_bit_cast(Numbers, x * axis.cells_per_unit()) & 0x7fffffffU;
        const Floats sum = __builtin_bit_cast(Floats, magnitude) + whole;
        const Numbers steps = __builtin_bit_cast(Numbers, sum) - __builtin_bit_cast(std::uint32_t, whole);
        const auto negative = __builtin_bit_cast(Numbers, __builtin_bit_cast(Signed, x) >> 31);
        return 0x80000000U + ((steps ^ negative) - negative);
    }

    /// A bit for each of four entries whose squared distance from `centre` is at most `limit`.
    template <class Entry, class Point>
    SLOOP_INLINE static unsigned within(const Entry* entries, const Point& centre, float limit) noexcept {
        const Floats a = load_two(entries), b = load_two(entries + 2);
        Floats sum = square(__builtin_ia32_shufps(a, b, 0x88) - centre[0]);  // the even lanes
        sum += square(__builtin_ia32_shufps(a, b, 0xdd) - centre[1]);        // the odd lanes
        if constexpr (sizeof(Point) == 3 * sizeof(float))
            sum += square(Floats{entries[0].at[2], entries[1].at[2], entries[2].at[2], entries[3].at[2]} - centre[2]);
        return static_cast<unsigned>(__builtin_ia32_movmskps(__builtin_bit_cast(Floats, sum <= limit)));
    }

    /// Writes `first + i` for each bit `i` of four, and returns how many. It may write up to four numbers regardless.
    SLOOP_INLINE static std::size_t list(unsigned bits, std::uint32_t first, std::uint32_t* to) noexcept {
        static constexpr Numbers positions[16]{{},     {0},       {1},       {0, 1},      {2},    {0, 2},
                                               {1, 2}, {0, 1, 2}, {3},       {0, 3},      {1, 3}, {0, 1, 3},
                                               {2, 3}, {0, 2, 3}, {1, 2, 3}, {0, 1, 2, 3}};
        static constexpr std::uint8_t counts[16]{0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4};
        const Numbers listed = positions[bits] + first;
        __builtin_memcpy(to, &listed, sizeof listed);
        return counts[bits];
    }

    SLOOP_INLINE static void fill(std::uint32_t* to, std::uint32_t value) noexcept {
        const Numbers four = Numbers{} + value;
        __builtin_memcpy(to, &four, sizeof four);
    }

    SLOOP_INLINE static void prefetch(const void* address) noexcept { __builtin_prefetch(address); }

private:
    SLOOP_INLINE static Floats square(Floats gap) noexcept { return rounded(gap * gap); }

    /// The x and y of two entries.
    template <class Entry>
    SLOOP_INLINE static Floats load_two(const Entry* entries) noexcept {
        using Halves [[gnu::vector_size(16)]] = double;
        double one, other;
        __builtin_memcpy(&one, &entries[0].at, sizeof one);
        __builtin_memcpy(&other, &entries[1].at, sizeof other);
        return __builtin_bit_cast(Floats, Halves{one, other});
    }
};
#endif

}  // namespace sloop::detail
