// Tests runs of a grid's entries against circles or spheres, and reports those inside, in order.
#pragma once

#include <array>

#include "float_axis.hpp"

namespace sloop::detail {

/// A sieve may read this many entries at once, so the last entry needs readable ones after it.
inline constexpr std::size_t sieve_width = 8;

/// Calls `f(asker, index)` for each entry within an ordinary radius, by the time that `flush` returns.
template <class Axis, class Entry, class F>
class PlainSieve {
    using Point = decltype(Entry::at);

public:
    struct Scratch {};

    SLOOP_INLINE PlainSieve(const Entry* entries, typename Axis::Square limit, F& f, Scratch& /*scratch*/) noexcept
        : entries_(entries), limit_(limit), f_(f) {}

    /// Tests entries `first` up to `last`. `asker` is any number.
    SLOOP_INLINE void test(const Point& centre, std::uint32_t asker, std::uint32_t first, std::uint32_t last) {
        for (; first < last; ++first) {
            const Point& at = entries_[first].at;
            auto sum = Axis::square(at[0], centre[0]) + Axis::square(at[1], centre[1]);
            if constexpr (std::tuple_size_v<Point> == 3) sum += Axis::square(at[2], centre[2]);
            if (sum <= limit_) f_(asker, first);
        }
    }

    SLOOP_INLINE void flush() noexcept {}

private:
    const Entry* entries_;
    typename Axis::Square limit_;
    F& f_;
};

#if defined(__GNUC__) && defined(__SSE2_MATH__)
/// The same results for floats, four at a time. A branch on each distance would be mispredicted too often, so those
/// inside are listed with no branch, and the calls are made later in one loop.
template <class Entry, class F>
class VectorSieve {
    using Point = decltype(Entry::at);
    using Floats [[gnu::vector_size(16)]] = float;
    using Indices [[gnu::vector_size(16)]] = std::uint32_t;
    static constexpr std::size_t batch = 64;

public:
    /// It lies outside the sieve, so that the other members can stay in registers.
    struct Scratch {
        std::uint32_t askers[batch + sieve_width], found[batch + sieve_width];
    };

    SLOOP_INLINE VectorSieve(const Entry* entries, float limit, F& f, Scratch& scratch) noexcept
        : entries_(entries), limit_(limit), f_(f), scratch_(scratch) {}

    SLOOP_INLINE void test(const Point& centre, std::uint32_t asker, std::uint32_t first, std::uint32_t last) {
        for (;; first += sieve_width) {
            const std::uint32_t left = last - first;
            const unsigned wanted = (1U << (left < sieve_width ? left : sieve_width)) - 1;
            for (std::uint32_t i = 0; i < sieve_width; i += 4) {
                const Indices askers = Indices{} + asker;
                __builtin_memcpy(scratch_.askers + count_ + i, &askers, sizeof askers);
            }
#pragma GCC unroll 4
            for (std::uint32_t i = 0; i < sieve_width; i += 4) list(first + i, test_four(centre, entries_ + first + i) & wanted >> i);
            if (count_ >= batch) [[unlikely]]
                flush();
            if (left <= sieve_width) return;
        }
    }

    SLOOP_INLINE void flush() {
        for (std::size_t i = 0; i < count_; ++i) f_(scratch_.askers[i], scratch_.found[i]);
        count_ = 0;
    }

private:
    /// For each set of four bits, the positions of those that are set, and how many they are.
    struct Positions {
        alignas(16) std::uint32_t of[16][4]{};
        std::uint8_t counts[16]{};

        constexpr Positions() noexcept {
            for (unsigned bits = 0; bits < 16; ++bits)
                for (unsigned i = 0; i < 4; ++i)
                    if ((bits >> i & 1) != 0) of[bits][counts[bits]++] = i;
        }
    };
    static constexpr Positions positions{};

    /// It writes four indices, and keeps as many as there are bits.
    SLOOP_INLINE void list(std::uint32_t first, unsigned bits) noexcept {
        const Indices found = __builtin_bit_cast(Indices, positions.of[bits]) + first;
        __builtin_memcpy(scratch_.found + count_, &found, sizeof found);
        count_ += positions.counts[bits];
    }

    SLOOP_INLINE static Floats square(Floats gap) noexcept { return rounded(gap * gap); }

    /// The x and y of two entries.
    SLOOP_INLINE static Floats load_two(const Entry* entries) noexcept {
        using Halves [[gnu::vector_size(16)]] = std::uint64_t;
        std::uint64_t one, other;
        __builtin_memcpy(&one, &entries[0].at, 8);
        __builtin_memcpy(&other, &entries[1].at, 8);
        return __builtin_bit_cast(Floats, Halves{one, other});
    }

    SLOOP_INLINE unsigned test_four(const Point& centre, const Entry* entries) const noexcept {
        const Floats a = load_two(entries), b = load_two(entries + 2);
        Floats sum = square(Floats{a[0], a[2], b[0], b[2]} - centre[0]);
        sum += square(Floats{a[1], a[3], b[1], b[3]} - centre[1]);
        if constexpr (std::tuple_size_v<Point> == 3)
            sum += square(Floats{entries[0].at[2], entries[1].at[2], entries[2].at[2], entries[3].at[2]} - centre[2]);
        return static_cast<unsigned>(__builtin_ia32_movmskps(__builtin_bit_cast(Floats, sum <= limit_)));
    }

    const Entry* entries_;
    float limit_;
    F& f_;
    Scratch& scratch_;
    std::size_t count_ = 0;
};

template <class Axis, class Entry, class F>
using Sieve = std::conditional_t<std::is_same_v<Axis, FloatAxis<float>> && !small_code, VectorSieve<Entry, F>,
                                 PlainSieve<Axis, Entry, F>>;
#else
template <class Axis, class Entry, class F>
using Sieve = PlainSieve<Axis, Entry, F>;
#endif

}  // namespace sloop::detail
