// The storage for rare or large kinds: a limited number of cells, and a small index for every slot.
//
//     slot       0  1  2  3  4 ...              cell     0       1
//     cell_of_   -  1  -  -  0                  cells_   slot 4's  slot 1's
#pragma once

#include "detail/base/enter.hpp"

#include "detail/base/cells.hpp"
#include "detail/layout/storage_concept.hpp"
#include "detail/state/cell_index.hpp"
#include "limit.hpp"

namespace sloop {
namespace detail {

template <auto limit>
constexpr std::size_t pool_cells(std::size_t capacity) noexcept {
    const std::size_t wanted = cells_for<limit>(capacity);
    return wanted < capacity ? wanted : capacity;
}

template <auto limit, std::size_t capacity>
struct PoolShape {
    static constexpr std::size_t size = pool_cells<limit>(capacity);
    static constexpr std::size_t most = pool_cells<limit>(capacity == dynamic ? 0xfffffffe : capacity);
    static constexpr bool few = most <= longest_shortlist && capacity > small_world;
    /// Rounding the size up takes no memory, and gives most pools of a small world the same type.
    using Index = CellIndex<capacity, padded(size), UnsignedFor<most - 1>, few ? most : 0>;
};

}  // namespace detail

/// At most `limit` entities have the kind at once. The limit is a number, or `one_in(n)` of the capacity.
template <auto kind, class T, auto limit>
struct Pool : detail::Entry<kind> {
    using Checked = Pool;
    static constexpr const char* storage_name = "Pool";

    template <class Shape>
    class Storage : public detail::Holds<T>, public detail::PoolShape<limit, Shape::capacity>::Index {
        using Slot = detail::Slot;
        static constexpr std::size_t size = detail::PoolShape<limit, Shape::capacity>::size;
        static constexpr bool few = detail::PoolShape<limit, Shape::capacity>::few;
        using Cells = detail::Cells<T, size>;

    public:
        /// The limit in a world of that capacity.
        static constexpr std::size_t cells_at(std::size_t capacity) noexcept {
            return detail::pool_cells<limit>(capacity);
        }

        constexpr void bind(detail::Arena& arena, std::size_t capacity) noexcept {
            size_.size = cells_at(capacity);
            cells_.bind(arena, size_.size);
            this->free_.bind(arena, size_.size);
            this->cell_of_.bind(arena, capacity);
        }

        [[nodiscard]] std::size_t room() const noexcept { return size_.get() - this->count_; }
        [[nodiscard]] SLOOP_INLINE bool has_room() const noexcept { return this->count_ < size_.get(); }

        template <class... Arguments>
        SLOOP_INLINE void construct(Slot slot, Arguments&&... arguments) {
            cells_.construct(this->cell_of_.items[slot], static_cast<Arguments&&>(arguments)...);
        }

        [[nodiscard]] SLOOP_INLINE T& reach(Slot slot) noexcept { return cells_[this->cell_of_.items[slot]]; }
        [[nodiscard]] SLOOP_INLINE const T& reach(Slot slot) const noexcept {
            return cells_[this->cell_of_.items[slot]];
        }

        void destroy(Slot slot) noexcept requires Cells::need_ending { cells_.destroy(this->cell_of_.items[slot]); }

        [[nodiscard]] std::size_t count() const noexcept requires few { return this->count_; }
        [[nodiscard]] const std::uint32_t* shortlist() const noexcept requires few { return this->shortlist_.members; }

    private:
        SLOOP_NO_UNIQUE_ADDRESS detail::Extent<size, Storage> size_;
        Cells cells_;

    public:
        using LastingParts = detail::PartList<&Storage::count_, &Storage::free_, &Storage::shortlist_,
                                              &Storage::cell_of_, &Storage::cells_>;
    };
};

}  // namespace sloop

#include "detail/base/leave.hpp"
