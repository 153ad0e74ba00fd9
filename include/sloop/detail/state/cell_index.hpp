// Which cell of a pool each slot holds. It knows neither the kind nor its type, so pools share its code.
#pragma once

#include "../base/bitmap.hpp"
#include "shortlist.hpp"

namespace sloop::detail {

/// It serves up to `cells` cells, and keeps a shortlist of `listed` owners unless that is 0.
template <std::size_t capacity, std::size_t cells, class Index, std::size_t listed>
class CellIndex {
public:
    SLOOP_ONCE void acquire(Slot slot) noexcept {
        cell_of_.items[slot] = static_cast<Index>(free_.take());
        if constexpr (listed != 0) shortlist_.insert(slot, count_);
        ++count_;
    }

    SLOOP_ONCE void release(Slot slot) noexcept {
        free_.give_back(cell_of_.items[slot]);
        if constexpr (listed != 0) shortlist_.erase(slot, count_);
        --count_;
    }

protected:
    // NOLINTBEGIN(readability-identifier-naming): they are private to the pool that derives from this
    std::size_t count_ = 0;
    Vacancies<cells, cells <= block_size ? 1 : levels_for(cells)> free_;
    SLOOP_NO_UNIQUE_ADDRESS When<listed != 0, Shortlist<listed != 0 ? listed : 1>> shortlist_;
    Array<Index, capacity> cell_of_;
    // NOLINTEND(readability-identifier-naming)
};

}  // namespace sloop::detail
