// One axis of a grid of integers: which cell a coordinate is in, and how far apart two coordinates are.
#pragma once

#include <compare>

#include "../../base/panic.hpp"
#include "interval.hpp"

namespace sloop::detail {

/// A sum of squares of 64-bit numbers, exactly.
struct WideSquare {
    std::uint64_t top = 0, high = 0, low = 0;

    void add_square_of(std::uint64_t value) noexcept {
        const std::uint64_t upper = value >> 32, lower = value & 0xffffffff, mixed = upper * lower;
        add(upper * upper, lower * lower);
        add(mixed >> 31, mixed << 33);
    }

    friend auto operator<=>(const WideSquare&, const WideSquare&) noexcept = default;

private:
    void add(std::uint64_t more_high, std::uint64_t more_low) noexcept {
        low += more_low;
        more_high += low < more_low ? 1U : 0U;
        high += more_high;
        top += high < more_high ? 1U : 0U;
    }
};

/// It has the members of `FloatAxis`. All sums are on unsigned numbers, so nothing overflows.
template <class T>
class IntegerAxis {
public:
    using Cell = std::conditional_t<sizeof(T) <= 4, std::uint32_t, std::uint64_t>;
    using Square = std::uint64_t;
    using Distance = WideSquare;

    constexpr IntegerAxis() noexcept = default;

    /// It wraps unless the edges are equal.
    constexpr IntegerAxis(T cell_size, T low, T high)
        : cell_size_(widened(cell_size)), low_(rank(low)), length_(rank(high) - rank(low)) {
        require(cell_size > 0, Fault::bad_cell_size);
        require(low <= high, Fault::bad_edges);
        shift_ = std::has_single_bit(cell_size_) ? std::countr_zero(cell_size_) : -1;
    }

    [[nodiscard]] SLOOP_INLINE constexpr bool wraps() const noexcept { return length_ != 0; }

    [[nodiscard]] SLOOP_INLINE static bool is_finite(T /*x*/) noexcept { return true; }

    /// The same place, between the edges.
    [[nodiscard]] SLOOP_INLINE T folded(T x) const noexcept {
        const Cell at = rank(x);
        if (!wraps() || at - low_ < length_) return x;
        const Cell offset = at >= low_ ? (at - low_) % length_ : length_ - 1 - (low_ - at - 1) % length_;
        return static_cast<T>(low_ + offset - bias);
    }

    [[nodiscard]] SLOOP_INLINE Cell cell(T x) const noexcept { return cell_at(rank(x)); }

    /// The cells within `radius` of `x`, as if there were no edges.
    [[nodiscard]] SLOOP_INLINE Interval<Cell> cells_around(T x, T radius) const noexcept {
        const Cell at = rank(x), reach = widened(radius);
        return {cell_at(at < reach ? 0 : at - reach), cell_at(~at < reach ? ~Cell{0} : at + reach)};
    }

    [[nodiscard]] SLOOP_INLINE bool reaches_edge(T x, T radius) const noexcept {
        const Cell below = rank(x) - low_, reach = widened(radius);
        return wraps() && (below < reach || length_ - below <= reach);
    }

    /// The cells within `radius` of `x`, also across an edge.
    [[nodiscard]] Intervals<Cell> all_cells_around(T x, T radius) const noexcept {
        if (!reaches_edge(x, radius)) return one_interval(cells_around(x, radius));
        const Cell at = rank(x), reach = widened(radius);
        const Interval<Cell> all{cell_at(low_), cell_at(low_ + length_ - 1)};
        if (reach >= length_ / 2) return one_interval(all);
        if (at - low_ < reach) return both_ends(all, cell_at(at + reach), cell_at(at - reach + length_));
        return both_ends(all, cell_at(at + reach - length_), cell_at(at - reach));
    }

    /// Whether `radius` is below the gap at which `square` saturates.
    [[nodiscard]] SLOOP_INLINE static bool is_ordinary(T radius) noexcept { return widened(radius) < ordinary; }

    /// One axis's share of a squared distance, with no regard for edges, to compare with an ordinary radius.
    [[nodiscard]] SLOOP_INLINE static Square square(T a, T b) noexcept {
        const Cell direct = direct_gap(a, b);
        const Square gap = direct < ordinary ? direct : ordinary;
        return gap * gap;
    }

    /// The shortest way, which may cross edges.
    template <std::size_t dimensions>
    [[nodiscard]] static Distance distance(const IntegerAxis (&axes)[dimensions], const T* a, const T* b) noexcept {
        Distance total;
        for (std::size_t i = 0; i < dimensions; ++i) {
            const Cell direct = direct_gap(a[i], b[i]), around = axes[i].length_ - direct;
            total.add_square_of(axes[i].wraps() && around < direct ? around : direct);
        }
        return total;
    }

private:
    static constexpr Cell bias = std::is_signed_v<T> ? Cell{1} << (sizeof(Cell) * 8 - 1) : 0;
    static constexpr Cell ordinary = Cell{1} << 31;  // three of its squares fit in 64 bits

    // NOLINTNEXTLINE(bugprone-signed-char-misuse): an int8_t is a number here
    SLOOP_INLINE static constexpr Cell widened(T x) noexcept { return static_cast<Cell>(x); }

    /// Maps a coordinate to an unsigned number, keeping the order.
    SLOOP_INLINE static constexpr Cell rank(T x) noexcept { return widened(x) + bias; }

    SLOOP_INLINE static Cell direct_gap(T a, T b) noexcept {
        const Cell difference = widened(a) - widened(b), negative = 0 - Cell{a < b};
        return (difference ^ negative) - negative;
    }

    /// A power of two spares the division, which some chips do in software.
    [[nodiscard]] SLOOP_INLINE Cell cell_at(Cell at) const noexcept {
        return shift_ >= 0 ? at >> shift_ : at / cell_size_;
    }

    Cell cell_size_ = 1;
    int shift_ = 0;  // its logarithm, or -1 if that is not whole
    Cell low_ = 0, length_ = 0;
};

}  // namespace sloop::detail
