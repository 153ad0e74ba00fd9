// One axis of a grid of floats: which cell a coordinate is in, and how far apart two coordinates are.
#pragma once

#include <cmath>
#include <limits>

#include "../../base/panic.hpp"
#include "interval.hpp"

namespace sloop::detail {

/// Makes the compiler round `value` now. It could otherwise fuse a product with the next sum, on some CPUs only.
template <class T>
SLOOP_INLINE T rounded(T value) noexcept {
#if defined(__SSE2_MATH__) && !defined(__FMA__) && !defined(__FMA4__)
    return value;
#elif defined(__GNUC__) && defined(__SSE2_MATH__)
    __asm__("" : "+x"(value));
    return value;
#elif defined(__GNUC__) && defined(__aarch64__)
    __asm__("" : "+w"(value));
    return value;
#else
    const volatile T stored = value;
    return stored;
#endif
}

template <class T>
class FloatAxis {
    using Limits = std::numeric_limits<T>;
    static constexpr bool single = sizeof(T) == 4;

public:
    using Cell = UnsignedOf<sizeof(T) * 8>;
    using Square = T;

    /// All floats from this one up are whole numbers.
    static constexpr T whole = 1 / Limits::epsilon();

    /// The square of any distance. One that would underflow or overflow is rescaled, and has a `tier` of -1 or 1.
    struct Distance {
        int tier;
        T square;

        friend bool operator<(Distance a, Distance b) noexcept {
            return a.tier != b.tier ? a.tier < b.tier : a.square < b.square;
        }
    };

    constexpr FloatAxis() noexcept = default;

    /// It wraps unless the edges are equal.
    constexpr FloatAxis(T cell_size, T low, T high) : low_(low), high_(high), length_(high - low) {
        require(cell_size > 0 && cell_size <= Limits::max(), Fault::bad_cell_size);
        require(length_ >= 0 && length_ <= Limits::max(), Fault::bad_edges);
        cells_per_unit_ = 1 / (cell_size < Limits::min() ? Limits::min() : cell_size);
        if (wraps()) slack_ = (high > -low ? high : -low) * (8 * Limits::epsilon());
    }

    [[nodiscard]] SLOOP_INLINE constexpr bool wraps() const noexcept { return length_ != 0; }

    [[nodiscard]] SLOOP_INLINE static bool is_finite(T x) noexcept { return magnitude_bits(x) < bits_of(infinity); }

    /// The same place, between the edges.
    [[nodiscard]] SLOOP_INLINE T folded(T x) const noexcept {
        return !wraps() || (low_ <= x && x < high_) ? x : fold(x);
    }

    /// Never decreases as `x` grows. Adding `whole` rounds to a cell, and the sum's bits count the cells.
    /// Further out, each float is the next cell, so all of the range fits.
    [[nodiscard]] SLOOP_INLINE Cell cell(T x) const noexcept {
        constexpr unsigned sign = sizeof(Cell) * 8 - 1;
        const Cell steps = bits_of(std::fabs(rounded(x * cells_per_unit_)) + whole) - bits_of(whole);
        const Cell negative = 0 - (bits_of(x) >> sign);
        return (Cell{1} << sign) + ((steps ^ negative) - negative);
    }

    [[nodiscard]] SLOOP_INLINE T cells_per_unit() const noexcept { return cells_per_unit_; }

    /// A slightly larger radius, because rounding can bring a point that is just beyond the radius within it.
    SLOOP_INLINE static T padded(T radius) noexcept { return rounded(radius * (1 + 8 * Limits::epsilon())); }

    /// The cells within `radius` of `x`, as if there were no edges.
    [[nodiscard]] SLOOP_INLINE Interval<Cell> cells_around(T x, T radius) const noexcept {
        const T reach = padded(radius);
        return {cell(x - reach), cell(x + reach)};
    }

    [[nodiscard]] SLOOP_INLINE bool reaches_edge(T x, T radius) const noexcept {
        const T reach = padded(radius) + slack_;
        return wraps() && (x - reach <= low_ || x + reach >= high_);
    }

    /// The cells within `radius` of `x`, also across an edge.
    [[nodiscard]] Intervals<Cell> all_cells_around(T x, T radius) const noexcept {
        if (!reaches_edge(x, radius)) return one_interval(cells_around(x, radius));
        const T reach = padded(radius) + slack_, below = x - low_, above = high_ - x;
        const Interval<Cell> all{cell(low_), cell(high_)};
        if (reach >= length_ / 2) return one_interval(all);
        if (below < above) return both_ends(all, cell(x + reach), cell(high_ - (reach - below)));
        return both_ends(all, cell(low_ + (reach - above)), cell(x - reach));
    }

    /// Whether comparing with the square of `radius` can neither underflow nor overflow.
    [[nodiscard]] SLOOP_INLINE static bool is_ordinary(T radius) noexcept {
        return radius >= 1 / ordinary && radius <= ordinary;
    }

    /// One axis's share of a squared distance, with no regard for edges, to compare with an ordinary radius.
    [[nodiscard]] SLOOP_INLINE static Square square(T a, T b) noexcept {
        const T gap = rounded(a - b);
        return rounded(gap * gap);
    }

    /// The shortest way, which may cross edges.
    template <std::size_t dimensions>
    [[nodiscard]] static Distance distance(const FloatAxis (&axes)[dimensions], const T* a, const T* b) noexcept {
        const auto sum = [&](T before, T after) {
            T total = 0;
            for (std::size_t i = 0; i < dimensions; ++i)
                total = rounded(total + square(rounded(axes[i].gap(a[i], b[i], before) * after), 0));
            return total;
        };
        const T plain = sum(1, 1);
        if (plain > ordinary * ordinary) return {1, sum(shrink, 1)};
        if (plain < 1 / (ordinary * ordinary)) return {-1, sum(1, enlarge)};
        return {0, plain};
    }

private:
    static constexpr T infinity = Limits::infinity();
    // Powers of two, so that scaling by them is exact.
    static constexpr T ordinary = static_cast<T>(single ? 0x1p40 : 0x1p400);
    static constexpr T shrink = static_cast<T>(single ? 0x1p-70 : 0x1p-600);
    static constexpr T enlarge = static_cast<T>(single ? 0x1p100 : 0x1p800);

    SLOOP_INLINE static Cell bits_of(T x) noexcept { return __builtin_bit_cast(Cell, x); }
    SLOOP_INLINE static Cell magnitude_bits(T x) noexcept { return bits_of(x) & (~Cell{0} >> 1); }

    [[nodiscard]] T gap(T a, T b, T scale) const noexcept {
        const T direct = std::fabs(rounded(rounded(a * scale) - rounded(b * scale)));
        if (!wraps()) return direct;
        const T around = rounded(rounded(length_ * scale) - direct);
        return around < direct ? around : direct;
    }

    [[nodiscard]] SLOOP_NOINLINE T fold(T x) const noexcept {
        const auto remainder = [&](T value) {
            const T rest = std::fmod(value, length_);
            return rest < 0 ? rest + length_ : rest;
        };
        const T inside = low_ + remainder(remainder(x) - remainder(low_));
        return inside < high_ ? inside : low_;
    }

    T cells_per_unit_ = 0;
    T low_ = 0, high_ = 0, length_ = 0;
    T slack_ = 0;  // more than the rounding error of a distance across the edge
};

}  // namespace sloop::detail
