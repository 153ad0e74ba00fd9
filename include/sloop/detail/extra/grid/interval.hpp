// The cells that a search covers along one axis of a grid.
#pragma once

#include "../../base/basics.hpp"

namespace sloop::detail {

/// Both ends are included.
template <class Cell>
struct Interval {
    Cell first, last;
};

/// One interval, or two where a search crosses an edge that wraps. They never overlap.
template <class Cell>
struct Intervals {
    Interval<Cell> parts[2];
    std::size_t count;

    /// How many cells they hold, or some number above `limit` if that is more.
    [[nodiscard]] std::uint64_t size(std::uint32_t limit) const noexcept {
        std::uint64_t total = 0;
        for (std::size_t i = 0; i < count; ++i) {
            const std::uint64_t further = parts[i].last - parts[i].first;
            total += (further < limit ? further : limit) + 1;
        }
        return total;
    }
};

template <class Cell>
Intervals<Cell> one_interval(Interval<Cell> cells) noexcept {
    return {{cells, {}}, 1};
}

/// The cells of `whole` up to `low_end`, and those from `high_start` on.
template <class Cell>
Intervals<Cell> both_ends(Interval<Cell> whole, Cell low_end, Cell high_start) noexcept {
    if (low_end >= high_start) return one_interval(whole);
    if (low_end < whole.first) low_end = whole.first;
    if (high_start > whole.last) high_start = whole.last;
    return {{{whole.first, low_end}, {high_start, whole.last}}, 2};
}

}  // namespace sloop::detail
