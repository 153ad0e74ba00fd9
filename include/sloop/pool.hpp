// The storage for rare or large kinds: a limited number of cells, and a small index for every slot.
//
//     slot       0  1  2  3  4 ...              cell     0       1
//     cell_of_   -  1  -  -  0                  cells_   slot 4's  slot 1's
#pragma once

#include "detail/base/enter.hpp"

#include "detail/base/bitmap.hpp"
#include "detail/base/cells.hpp"
#include "detail/layout/storage_concept.hpp"
#include "detail/state/shortlist.hpp"
#include "limit.hpp"

namespace sloop {

/// At most `limit` exist at once.
template <auto kind, class T, auto limit>
struct Pool : detail::Entry<kind> {
    using Checked = Pool;
    static constexpr const char* storage_name = "Pool";

    template <class Shape>
    class Storage : public detail::Holds<T> {
        using Slot = detail::Slot;

    public:
        /// The limit in a world of that capacity.
        static constexpr std::size_t cells_at(std::size_t capacity) noexcept {
            const std::size_t wanted = detail::cells_for<limit>(capacity);
            return wanted < capacity ? wanted : capacity;
        }

    private:
        static constexpr std::size_t size = cells_at(Shape::capacity);
        using Cells = detail::Cells<T, size>;
        static constexpr std::size_t most = cells_at(Shape::capacity == dynamic ? 0xfffffffe : Shape::capacity);
        static constexpr bool few = most <= detail::longest_shortlist && Shape::capacity > detail::small_world;
        using CellIndex = detail::UnsignedFor<most - 1>;

    public:
        constexpr void bind(detail::Arena& arena, std::size_t capacity) noexcept {
            size_.size = cells_at(capacity);
            cells_.bind(arena, size_.size);
            free_.bind(arena, size_.size);
            cell_of_.bind(arena, capacity);
        }

        [[nodiscard]] std::size_t room() const noexcept { return size_.get() - count_; }
        [[nodiscard]] bool has_room() const noexcept { return count_ < size_.get(); }

        void acquire(Slot slot) noexcept {
            cell_of_.items[slot] = static_cast<CellIndex>(free_.take());
            if constexpr (few) shortlist_.insert(slot, count_);
            ++count_;
        }

        template <class... Arguments>
        void construct(Slot slot, Arguments&&... arguments) {
            cells_.construct(cell_of_.items[slot], static_cast<Arguments&&>(arguments)...);
        }

        [[nodiscard]] SLOOP_INLINE T& reach(Slot slot) noexcept { return cells_[cell_of_.items[slot]]; }
        [[nodiscard]] SLOOP_INLINE const T& reach(Slot slot) const noexcept { return cells_[cell_of_.items[slot]]; }

        void destroy(Slot slot) noexcept requires Cells::need_ending { cells_.destroy(cell_of_.items[slot]); }

        void release(Slot slot) noexcept {
            free_.give_back(cell_of_.items[slot]);
            if constexpr (few) shortlist_.erase(slot, count_);
            --count_;
        }

        [[nodiscard]] std::size_t count() const noexcept requires few { return count_; }
        [[nodiscard]] const std::uint32_t* shortlist() const noexcept requires few { return shortlist_.members; }

    private:
        std::size_t count_ = 0;
        SLOOP_NO_UNIQUE_ADDRESS detail::Extent<size, Storage> size_;
        detail::Vacancies<size> free_;
        SLOOP_NO_UNIQUE_ADDRESS detail::When<few, detail::Shortlist<few ? most : 1>> shortlist_;
        detail::Array<CellIndex, Shape::capacity> cell_of_;
        Cells cells_;

    public:
        using LastingParts = detail::Parts<&Storage::count_, &Storage::free_, &Storage::shortlist_, &Storage::cell_of_,
                                           &Storage::cells_>;
    };
};

}  // namespace sloop

#include "detail/base/leave.hpp"
