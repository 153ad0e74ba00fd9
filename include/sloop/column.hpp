// The storage for common kinds: a dense array with a cell for every slot.
//
//     slot     0  1  2  3  4 ...
//     cells_   T  T  -  T  -          a cell is built only while its slot has the kind
#pragma once

#include "detail/base/enter.hpp"

#include "detail/base/cells.hpp"
#include "detail/layout/storage_concept.hpp"

namespace sloop {

template <auto kind, class T>
struct Column : detail::Entry<kind> {
    using Checked = Column;
    static constexpr const char* storage_name = "Column";

    template <class Shape>
    class Storage : public detail::Holds<T> {
        using Slot = detail::Slot;
        using Cells = detail::Cells<T, Shape::capacity>;

    public:
        static constexpr bool contiguous = true;

        constexpr void bind(detail::Arena& arena, std::size_t capacity) noexcept { cells_.bind(arena, capacity); }

        template <class... Arguments>
        SLOOP_INLINE void construct(Slot slot, Arguments&&... arguments) {
            cells_.construct(slot, static_cast<Arguments&&>(arguments)...);
        }

        [[nodiscard]] SLOOP_INLINE T& reach(Slot slot) noexcept { return cells_[slot]; }
        [[nodiscard]] SLOOP_INLINE const T& reach(Slot slot) const noexcept { return cells_[slot]; }

        void destroy(Slot slot) noexcept requires Cells::need_ending { cells_.destroy(slot); }

        template <class From>
        void copy_range(const From& from, Slot first, Slot last) noexcept requires Cells::copy_as_bytes {
            cells_.copy(first, __builtin_addressof(from.reach(first)), last - first);
        }

    private:
        Cells cells_;

    public:
        using LastingParts = detail::PartList<&Storage::cells_>;
    };
};

}  // namespace sloop

#include "detail/base/leave.hpp"
