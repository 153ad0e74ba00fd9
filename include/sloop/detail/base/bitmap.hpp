// A set of small numbers, one bit each. Summaries above the bits find a member without reading the gaps.
#pragma once

#include "array.hpp"
#include "bits.hpp"

namespace sloop::detail {

/// The machine's own word, so that a 32-bit chip does no 64-bit arithmetic.
using Unit = std::size_t;
inline constexpr std::size_t unit_size = sizeof(Unit) * 8;

/// The levels that bring `size` bits down to one unit. Three serve a dynamic size: 262,144 bits a unit.
constexpr unsigned levels_for(std::size_t size) noexcept {
    if (size == dynamic) return 3;
    return size <= unit_size ? 1 : 1 + levels_for(groups_of(unit_size, size));
}

/// Up to this many slots, a world reads whole bitmaps and keeps no summary of anything.
inline constexpr std::size_t small_world = 256;

template <std::size_t size, unsigned levels = levels_for(size)>
class Bitmap {
    static constexpr bool summarised = levels > 1;

    static constexpr std::size_t units_for(std::size_t bits) noexcept { return groups_of(unit_size, padded(bits)); }

public:
    constexpr void bind(Arena& arena, std::size_t bits) noexcept {
        // Not `units_for`: GCC at -O3 follows its case for `dynamic`, and warns of an impossible size.
        count_.size = (bits + (block_size - 1)) / block_size * (block_size / unit_size);
        units_.bind(arena, count_.size);
        if constexpr (summarised) summary_.bind(arena, count_.size);
    }

    [[nodiscard]] SLOOP_INLINE bool test(std::size_t member) const noexcept {
        return (units_.items[member / unit_size] >> member % unit_size & 1) != 0;
    }

    SLOOP_INLINE void set(std::size_t member) noexcept {
        unit_of(member) |= Unit{1} << member % unit_size;
        if constexpr (summarised) summary_.set(member / unit_size);
    }

    /// Takes a condition so that no level has to branch.
    SLOOP_INLINE void reset(std::size_t member, bool condition = true) noexcept {
        const Unit left = unit_of(member) &= ~(Unit{condition} << member % unit_size);
        if constexpr (summarised) summary_.reset(member / unit_size, left == 0);
    }

    /// The same for the lowest member, which needs no shift.
    SLOOP_INLINE void reset_first(std::size_t member, bool condition = true) noexcept {
        const Unit left = unit_of(member) &= unit_of(member) - Unit{condition};
        if constexpr (summarised) summary_.reset_first(member / unit_size, left == 0);
    }

    [[nodiscard]] SLOOP_INLINE Unit unit(std::size_t index) const noexcept { return units_.items[index]; }

    [[nodiscard]] SLOOP_INLINE Word block(std::size_t index) const noexcept {
        if constexpr (unit_size == block_size) return units_.items[index];
        else return units_.items[2 * index] | Word{units_.items[2 * index + 1]} << block_size / 2;
    }

    void insert_block(std::size_t index, Word members) noexcept {
        for (std::size_t part = 0; part < block_size / unit_size; ++part) {
            const std::size_t at = index * (block_size / unit_size) + part;
            units_.items[at] |= static_cast<Unit>(members >> part * unit_size);
            if constexpr (summarised)
                if (units_.items[at] != 0) summary_.set(at);
        }
    }

    /// The lowest member, or `none`.
    [[nodiscard]] SLOOP_INLINE std::size_t first() const noexcept {
        const std::size_t index = first_unit();
        return index == none ? none : lowest_in(index);
    }

    /// The lowest member that is at least `from`, or `none`.
    [[nodiscard]] SLOOP_INLINE std::size_t next(std::size_t from) const noexcept {
        if (from / unit_size >= count_.get()) return none;
        // As a branch, the usual answer is guessed and need not be waited for.
        if (!short_code && test(from)) [[likely]]
            return from;
        if (const Unit rest = units_.items[from / unit_size] >> from % unit_size) return from + lowest_set(rest);
        const std::size_t index = next_unit(from / unit_size + 1);
        return index == none ? none : lowest_in(index);
    }

    /// Calls `stop(member)` from `from` upwards until it returns true, which it must if it changed the set.
    template <class Stop>
    SLOOP_INLINE bool each_until(std::size_t from, Stop stop) const {
        const auto in_unit = [this, from, stop](std::size_t index) SLOOP_INLINE_LAMBDA {
            Unit bits = units_.items[index];
            if (index == from / unit_size) bits &= ~Unit{0} << from % unit_size;
            for (; bits != 0; bits &= bits - 1)
                if (stop(index * unit_size + lowest_set(bits))) return true;
            return false;
        };
        if constexpr (summarised) {
            return summary_.each_until(from / unit_size, in_unit);
        } else {
            for (std::size_t index = from / unit_size; index < count_.get(); ++index)
                if (in_unit(index)) return true;
            return false;
        }
    }

    void clear() noexcept {
        if constexpr (summarised) {
            for (std::size_t index = first_unit(); index != none; index = next_unit(index + 1)) units_.items[index] = 0;
            summary_.clear();
        } else {
            // Without the test this is a call of memset, which costs a small image 160 bytes.
            for (std::size_t index = 0; index < count_.get(); ++index)
                if (!short_code || units_.items[index] != 0) units_.items[index] = 0;
        }
    }

    /// Costs by the members of both sets, not by their size.
    template <std::size_t other_size, unsigned other_levels>
    void copy(const Bitmap<other_size, other_levels>& from) noexcept {
        clear();
        for (std::size_t index = from.first_unit(); index != none; index = from.next_unit(index + 1)) {
            units_.items[index] = from.unit(index);
            if constexpr (summarised) summary_.set(index);
        }
    }

    /// Copies blocks 0 up to `blocks` of a set that has no summary.
    template <std::size_t other_size>
    void copy(const Bitmap<other_size, 1>& from, std::size_t blocks) noexcept requires(!summarised) {
        for (std::size_t index = 0; index < blocks * (block_size / unit_size); ++index)
            units_.items[index] = from.unit(index);
    }

private:
    template <std::size_t, unsigned>
    friend class Bitmap;

    [[nodiscard]] SLOOP_STEP Unit& unit_of(std::size_t member) noexcept {
        return units_.items[size <= unit_size ? 0 : member / unit_size];
    }

    [[nodiscard]] SLOOP_INLINE std::size_t lowest_in(std::size_t index) const noexcept {
        return index * unit_size + lowest_set(units_.items[index]);
    }

    [[nodiscard]] SLOOP_INLINE std::size_t first_unit() const noexcept {
        if constexpr (summarised) return summary_.first();
        else return next_unit(0);
    }

    [[nodiscard]] SLOOP_INLINE std::size_t next_unit(std::size_t index) const noexcept {
        if constexpr (summarised) {
            return summary_.next(index);
        } else {
            for (; index < count_.get(); ++index)
                if (units_.items[index] != 0) return index;
            return none;
        }
    }

    Array<Unit, units_for(size)> units_;
    SLOOP_OVERLAP When<summarised, Bitmap<units_for(size), levels - 1>> summary_;
    SLOOP_OVERLAP Extent<units_for(size), Bitmap> count_;
};

/// Slots that are tested one at a time or a block at a time, and never searched for.
template <std::size_t capacity>
using SlotFlags = Bitmap<capacity, 1>;

/// Slots that are searched for.
template <std::size_t capacity>
using SlotSet = Bitmap<capacity, capacity <= small_world ? 1 : levels_for(capacity)>;

/// Hands out the lowest number that is not in use. The owner sees to it that there is one.
template <std::size_t size, unsigned levels = levels_for(size)>
class Vacancies {
public:
    constexpr void bind(Arena& arena, std::size_t count) noexcept { returned_.bind(arena, count); }

    /// It is `size` when all are in use.
    [[nodiscard]] std::size_t lowest() const noexcept {
        const std::size_t number = returned_.first();
        return number == none ? untouched_ : number;
    }

    std::size_t take() noexcept {
        const std::size_t number = returned_.first();
        if (number == none) return untouched_++;
        returned_.reset(number);
        return number;
    }

    std::size_t take_untouched() noexcept { return untouched_++; }

    void clear() noexcept {
        returned_.clear();
        untouched_ = 0;
    }

    void give_back(std::size_t number) noexcept { returned_.set(number); }

    /// No number from this one up has ever been taken.
    [[nodiscard]] std::size_t untouched() const noexcept { return untouched_; }

    template <class From>
    void copy(const From& from) noexcept {
        returned_.copy(from.returned_);
        untouched_ = from.untouched_;
    }

private:
    template <std::size_t, unsigned>
    friend class Vacancies;

    Bitmap<size, levels> returned_;
    std::size_t untouched_ = 0;
};

}  // namespace sloop::detail
