// A set of small numbers, one bit each. Each bit of a summary says whether one word below it has a member, so a search
// does not read the gaps.
//
//     summary_     0          1          0      ...
//     words_   | 000..000 | 001..100 | 000..000 | ...
#pragma once

#include "array.hpp"

namespace sloop::detail {

/// How many levels it takes to summarise `size` bits in one word. A dynamic size gets three, at which one 64-bit word
/// of the top level covers 262,144 bits.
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
        count_.size = (bits + (block_size - 1)) / block_size * words_in_block;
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

    /// Clears the bit only if `condition` is true. Passing that in keeps every level free of branches.
    SLOOP_INLINE void reset(std::size_t member, bool condition = true) noexcept {
        const MachineWord left = word_of(member) &= ~(MachineWord{condition} << member % word_size);
        if constexpr (summarised) summary_.reset(member / word_size, left == 0);
    }

    /// `reset` for a `member` that is the lowest of the set, which saves a shift.
    SLOOP_INLINE void reset_first(std::size_t member, bool condition = true) noexcept {
        const MachineWord left = word_of(member) &= word_of(member) - MachineWord{condition};
        if constexpr (summarised) summary_.reset_first(member / word_size, left == 0);
    }

    [[nodiscard]] SLOOP_INLINE MachineWord word_at(std::size_t index) const noexcept { return words_.items[index]; }

    [[nodiscard]] SLOOP_ALWAYS_INLINE const MachineWord* words() const noexcept { return words_.items; }

    [[nodiscard]] SLOOP_INLINE BlockMask block(std::size_t index) const noexcept {
        return join_words(index, [this](std::size_t at) SLOOP_INLINE_LAMBDA { return words_.items[at]; });
    }

    void insert_block(std::size_t index, BlockMask members) noexcept {
        for (std::size_t part = 0; part < words_in_block; ++part) {
            const std::size_t at = index * words_in_block + part;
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
        // Usually `from` is a member. As a branch, the CPU predicts that and does not wait for the bit scan.
        if (!small_code && test(from)) [[likely]]
            return from;
        if (const MachineWord rest = words_.items[from / word_size] >> from % word_size) return from + lowest_set(rest);
        const std::size_t index = next_word(from / word_size + 1);
        // This is `index == none`, in a form that tells GCC that any other index is within the array.
        return index >= count_.get() ? none : lowest_in(index);
    }

    void clear() noexcept {
        if constexpr (summarised) {
            for (std::size_t index = first_word(); index != none; index = next_word(index + 1)) words_.items[index] = 0;
            summary_.clear();
        } else {
            // Without the test this is a call of memset, which costs 160 bytes of flash.
            for (std::size_t index = 0; index < count_.get(); ++index)
                if (!small_code || words_.items[index] != 0) words_.items[index] = 0;
        }
    }

    /// Takes time in proportion to the members of the two sets, not to their size.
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
        for (std::size_t index = 0; index < blocks * words_in_block; ++index) words_.items[index] = from.word_at(index);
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

/// Hands out the lowest number that is not in use. The caller must make sure that one is free.
template <std::size_t size, unsigned levels = levels_for(size)>
class Vacancies {
public:
    constexpr void bind(Arena& arena, std::size_t count) noexcept { returned_.bind(arena, count); }

    std::size_t take() noexcept {
        const std::size_t number = returned_.first();
        if (number == none) return untouched_++;
        returned_.reset(number);
        return number;
    }

    void give_back(std::size_t number) noexcept { returned_.set(number); }

    /// The numbers in use are those below `untouched()` that are not among the `returned()`.
    [[nodiscard]] SLOOP_ALWAYS_INLINE const std::size_t& untouched() const noexcept { return untouched_; }
    [[nodiscard]] SLOOP_ALWAYS_INLINE const Bitmap<size, levels>& returned() const noexcept { return returned_; }

private:
    Bitmap<size, levels> returned_;
    std::size_t untouched_ = 0;
};

}  // namespace sloop::detail
