// A set of small numbers, one bit each. Summaries above the bits find a member without reading the gaps.
#pragma once

#include "array.hpp"
#include "bits.hpp"

namespace sloop::detail {

/// The machine's own word, so that a 32-bit chip does no 64-bit arithmetic.
using MachineWord = std::size_t;
inline constexpr std::size_t word_size = sizeof(MachineWord) * 8;

/// The levels that bring `size` bits down to one unit. Three serve a dynamic size: 262,144 bits a unit.
constexpr unsigned levels_for(std::size_t size) noexcept {
    if (size == dynamic) return 3;
    return size <= word_size ? 1 : 1 + levels_for(groups_of(word_size, size));
}

/// Up to this many slots, a world reads whole bitmaps and keeps no summary of anything.
inline constexpr std::size_t small_world = 256;

template <std::size_t size, unsigned levels = levels_for(size)>
class Bitmap {
    static constexpr bool summarised = levels > 1;

    static constexpr std::size_t words_for(std::size_t bits) noexcept { return groups_of(word_size, padded(bits)); }

public:
    constexpr void bind(Arena& arena, std::size_t bits) noexcept {
        // Not `words_for`: GCC at -O3 follows its case for `dynamic`, and warns of an impossible size.
        count_.size = (bits + (block_size - 1)) / block_size * (block_size / word_size);
        words_.bind(arena, count_.size);
        if constexpr (summarised) summary_.bind(arena, count_.size);
    }

    [[nodiscard]] SLOOP_INLINE bool test(std::size_t member) const noexcept {
        return (words_.items[member / word_size] >> member % word_size & 1) != 0;
    }

    SLOOP_INLINE void set(std::size_t member) noexcept {
        word_of(member) |= MachineWord{1} << member % word_size;
        if constexpr (summarised) summary_.set(member / word_size);
    }

    /// Takes a condition so that no level has to branch.
    SLOOP_INLINE void reset(std::size_t member, bool condition = true) noexcept {
        const MachineWord left = word_of(member) &= ~(MachineWord{condition} << member % word_size);
        if constexpr (summarised) summary_.reset(member / word_size, left == 0);
    }

    /// The same for the lowest member, which needs no shift.
    SLOOP_INLINE void reset_first(std::size_t member, bool condition = true) noexcept {
        const MachineWord left = word_of(member) &= word_of(member) - MachineWord{condition};
        if constexpr (summarised) summary_.reset_first(member / word_size, left == 0);
    }

    [[nodiscard]] SLOOP_INLINE MachineWord word_at(std::size_t index) const noexcept { return words_.items[index]; }

    [[nodiscard]] SLOOP_INLINE BlockMask block(std::size_t index) const noexcept {
        if constexpr (word_size == block_size) return words_.items[index];
        else return words_.items[2 * index] | BlockMask{words_.items[2 * index + 1]} << block_size / 2;
    }

    void insert_block(std::size_t index, BlockMask members) noexcept {
        for (std::size_t part = 0; part < block_size / word_size; ++part) {
            const std::size_t at = index * (block_size / word_size) + part;
            words_.items[at] |= static_cast<MachineWord>(members >> part * word_size);
            if constexpr (summarised)
                if (words_.items[at] != 0) summary_.set(at);
        }
    }

    /// The lowest member, or `none`.
    [[nodiscard]] SLOOP_INLINE std::size_t first() const noexcept {
        const std::size_t index = first_word();
        return index == none ? none : lowest_in(index);
    }

    /// The lowest member that is at least `from`, or `none`.
    [[nodiscard]] SLOOP_INLINE std::size_t next(std::size_t from) const noexcept {
        if (from / word_size >= count_.get()) return none;
        // As a branch, the usual answer is guessed and need not be waited for.
        if (!small_code && test(from)) [[likely]]
            return from;
        if (const MachineWord rest = words_.items[from / word_size] >> from % word_size) return from + lowest_set(rest);
        const std::size_t index = next_word(from / word_size + 1);
        return index == none ? none : lowest_in(index);
    }

    /// Calls `stop(member)` from `from` upwards until it returns true, which it must if it changed the set.
    template <class Stop>
    SLOOP_INLINE bool each_until(std::size_t from, Stop stop) const {
        const auto in_word = [this, from, stop](std::size_t index) SLOOP_INLINE_LAMBDA {
            MachineWord bits = words_.items[index];
            if (index == from / word_size) bits &= ~MachineWord{0} << from % word_size;
            for (; bits != 0; bits &= bits - 1)
                if (stop(index * word_size + lowest_set(bits))) return true;
            return false;
        };
        if constexpr (summarised) {
            return summary_.each_until(from / word_size, in_word);
        } else {
            for (std::size_t index = from / word_size; index < count_.get(); ++index)
                if (in_word(index)) return true;
            return false;
        }
    }

    void clear() noexcept {
        if constexpr (summarised) {
            for (std::size_t index = first_word(); index != none; index = next_word(index + 1)) words_.items[index] = 0;
            summary_.clear();
        } else {
            // Without the test this is a call of memset, which costs a small image 160 bytes.
            for (std::size_t index = 0; index < count_.get(); ++index)
                if (!small_code || words_.items[index] != 0) words_.items[index] = 0;
        }
    }

    /// Costs by the members of both sets, not by their size.
    template <std::size_t other_size, unsigned other_levels>
    void copy(const Bitmap<other_size, other_levels>& from) noexcept {
        clear();
        for (std::size_t index = from.first_word(); index != none; index = from.next_word(index + 1)) {
            words_.items[index] = from.word_at(index);
            if constexpr (summarised) summary_.set(index);
        }
    }

    /// Copies blocks 0 up to `blocks` of a set that has no summary.
    template <std::size_t other_size>
    void copy(const Bitmap<other_size, 1>& from, std::size_t blocks) noexcept requires(!summarised) {
        for (std::size_t index = 0; index < blocks * (block_size / word_size); ++index)
            words_.items[index] = from.word_at(index);
    }

private:
    template <std::size_t, unsigned>
    friend class Bitmap;

    [[nodiscard]] SLOOP_ALWAYS_INLINE MachineWord& word_of(std::size_t member) noexcept {
        return words_.items[size <= word_size ? 0 : member / word_size];
    }

    [[nodiscard]] SLOOP_INLINE std::size_t lowest_in(std::size_t index) const noexcept {
        return index * word_size + lowest_set(words_.items[index]);
    }

    [[nodiscard]] SLOOP_INLINE std::size_t first_word() const noexcept {
        if constexpr (summarised) return summary_.first();
        else return next_word(0);
    }

    [[nodiscard]] SLOOP_INLINE std::size_t next_word(std::size_t index) const noexcept {
        if constexpr (summarised) {
            return summary_.next(index);
        } else {
            for (; index < count_.get(); ++index)
                if (words_.items[index] != 0) return index;
            return none;
        }
    }

    Array<MachineWord, words_for(size)> words_;
    SLOOP_NO_UNIQUE_ADDRESS When<summarised, Bitmap<words_for(size), levels - 1>> summary_;
    SLOOP_NO_UNIQUE_ADDRESS Extent<words_for(size), Bitmap> count_;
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
