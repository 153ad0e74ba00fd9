// The storage behind Multi: a ring of cells for each owner, drawn from one limited supply.
//
//     rings_[slot] = {last: 4, length: 3}      cell     0    1    2    3    4
//                                              next_    2         4         0
//                                              cells_   rum  -    tea  -    salt      the list is rum, tea, salt
#pragma once

#include "../../../instances.hpp"
#include "../../../limit.hpp"
#include "../../base/bitmap.hpp"
#include "../../base/cells.hpp"

namespace sloop::detail {

/// A slot knows its last cell, whose successor is its first, so that appending is one step. `kind` is there only to
/// give each kind's storage a type of its own.
template <auto kind, class T, auto limit, std::size_t capacity>
class Lists {
    static constexpr std::size_t size = cells_for<limit>(capacity);
    using Index = UnsignedFor<cells_for<limit>(capacity == dynamic ? 0xfffffffe : capacity)>;

public:
    constexpr void bind(Arena& arena, std::size_t slot_count) noexcept {
        size_.size = cells_for<limit>(slot_count);
        cells_.bind(arena, size_.size);
        next_.bind(arena, size_.size);
        free_.bind(arena, size_.size);
        rings_.bind(arena, slot_count);
    }

    /// The limit in a world of that capacity.
    static constexpr std::size_t cells_at(std::size_t slot_count) noexcept { return cells_for<limit>(slot_count); }

    [[nodiscard]] T& front(Slot slot) noexcept { return cells_[next_.items[rings_.items[slot].last]]; }

    [[nodiscard]] std::size_t room() const noexcept { return size_.get() - used_; }
    [[nodiscard]] bool has_room() const noexcept { return room() > 0; }
    [[nodiscard]] std::size_t length(Slot slot) const noexcept { return rings_.items[slot].length; }

    /// An owner holds one cell from `acquire` to `release`, so that a replacement always has room.
    void acquire(Slot slot) noexcept {
        rings_.items[slot].last = take_cell();
        rings_.items[slot].length = 0;
    }

    void release(Slot slot) noexcept { give_back(rings_.items[slot].last); }

    /// Builds the first value.
    template <class... Arguments>
    void construct(Slot slot, Arguments&&... arguments) {
        Ring& ring = rings_.items[slot];
        cells_.construct(ring.last, static_cast<Arguments&&>(arguments)...);
        next_.items[ring.last] = ring.last;
        ring.length = 1;
    }

    /// Builds a value after the others. There must be room.
    template <class... Arguments>
    T& append(Slot slot, Arguments&&... arguments) {
        const Index cell = take_cell();
        OnFailure undo{[this, cell] { give_back(cell); }};
        cells_.construct(cell, static_cast<Arguments&&>(arguments)...);
        undo.dismiss();
        Ring& ring = rings_.items[slot];
        next_.items[cell] = std::exchange(next_.items[ring.last], cell);
        ring.last = cell;
        ++ring.length;
        return cells_[cell];
    }

    /// Ends all values, first to last.
    void destroy(Slot slot) noexcept {
        for (Bookmark start; length(slot) > 1;) erase(slot, 0, start);
        note_loss(slot);
        rings_.items[slot].length = 0;
        cells_.destroy(rings_.items[slot].last);
    }

    /// Ends one value of several. It leaves the ring first, so its destructor may do anything to the rest.
    void erase(Slot slot, std::size_t position, Bookmark& bookmark) noexcept {
        Ring& ring = rings_.items[slot];
        const std::size_t before = cell_before(slot, position, bookmark);
        const Index cell = next_.items[before];
        next_.items[before] = next_.items[cell];
        if (ring.last == cell) ring.last = static_cast<Index>(before);
        --ring.length;
        note_loss(slot);
        bookmark.losses = ring.losses;
        bookmark.all_losses = losses_;
        cells_.destroy(cell);
        give_back(cell);
    }

    [[nodiscard]] const T& at(Slot slot, std::size_t position, Bookmark& bookmark) const noexcept {
        return cells_[next_.items[cell_before(slot, position, bookmark)]];
    }

    template <class From>
    [[nodiscard]] bool has_room_for(const From& from, Slot from_slot) const noexcept {
        return from.length(from_slot) <= room();
    }

    template <class From>
    void copy(Slot slot, const From& from, Slot from_slot) {
        Bookmark bookmark;
        construct(slot, from.at(from_slot, 0, bookmark));
        OnFailure undo{[this, slot] { destroy(slot); }};
        for (std::size_t position = 1; position < from.length(from_slot); ++position)
            append(slot, from.at(from_slot, position, bookmark));
        undo.dismiss();
    }

    /// Makes every bookmark out of date, by counting more losses than a list's own count can hold.
    void note_overwritten() noexcept {
        losses_ += std::size_t{static_cast<Index>(-1)} + 2;
        for (Ring& ring : rings_.items) ring.losses = static_cast<Index>(losses_);
    }

private:
    struct Ring {
        Index last;
        Index length;
        Index losses;  // how many values have left it; the count wraps
    };

    [[nodiscard]] Index take_cell() noexcept {
        ++used_;
        return static_cast<Index>(free_.take());
    }

    void give_back(std::size_t cell) noexcept {
        --used_;
        free_.give_back(cell);
    }

    void note_loss(Slot slot) noexcept {
        ++rings_.items[slot].losses;
        ++losses_;
    }

    /// The cell before a position. It continues from the bookmark if the list has lost no value since that was set. The
    /// list's own count of losses wraps, so it is trusted only while all lists together have lost too few for that.
    /// Walking from the start then takes fewer steps than those losses did.
    [[nodiscard]] std::size_t cell_before(Slot slot, std::size_t position, Bookmark& bookmark) const noexcept {
        const Ring& ring = rings_.items[slot];
        const bool intact = bookmark.losses == ring.losses && losses_ - bookmark.all_losses <= static_cast<Index>(-1);
        if (bookmark.position == 0 || bookmark.position > position || !intact) bookmark = {0, ring.last, ring.losses};
        bookmark.all_losses = losses_;
        for (; bookmark.position < position; ++bookmark.position)
            bookmark.cell_before = next_.items[bookmark.cell_before];
        return bookmark.cell_before;
    }

    std::size_t used_ = 0;
    std::size_t losses_ = 0;  // how many values have left any ring
    SLOOP_NO_UNIQUE_ADDRESS Extent<size, Lists> size_;
    Vacancies<size> free_;
    Array<Ring, capacity> rings_;
    Array<Index, size> next_;
    Cells<T, size> cells_;

public:
    using LastingParts = PartList<&Lists::used_, &Lists::free_, &Lists::rings_, &Lists::next_, &Lists::cells_>;
};

}  // namespace sloop::detail
