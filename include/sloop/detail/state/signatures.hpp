// Which kinds each slot has. Each kind has a row of bits, one for each slot, so the matches of a query in a block of 64
// slots are the AND of a few words. An entity's signature is a column of this table.
//
//                  block 0    block 1    block 2            blocks_of_kind_
//     position   | 1111..11 | 1111..10 | 0000..00 |           1 1 0
//     velocity   | 1111..11 | 0000..00 | 0000..00 |           1 0 0
//     stunned    | 0010..00 | 0000..00 | 0000..00 |           1 0 0
//
//     kinds_of_block_ {p, v, s}    {p}         {}
//
// A large world also indexes the words that are not zero, both ways. A pass then reads only the blocks that have all
// its kinds, and destroying an entity clears only the kinds that its block has.
#pragma once

#include "../base/bitmap.hpp"
#include "../layout/kind_set.hpp"

namespace sloop::detail {

/// It is a type of its own so that the compiler knows that no write to a component changes it.
enum class SignatureWord : MachineWord {};

/// A slot in a loop over the neighbouring slots of one block. The compiler can see that they share a word.
struct SlotInRun {
    std::size_t block;
    std::size_t offset;

    SLOOP_INLINE operator Slot() const noexcept { return block * block_size + offset; }  // NOLINT(*-explicit-*)
};

/// A table of `1 << i`. Compilers can vectorise a loop that reads it, but not one that shifts.
struct SingleBits {
    MachineWord at[word_size]{};

    constexpr SingleBits() noexcept {
        for (std::size_t i = 0; i < word_size; ++i) at[i] = MachineWord{1} << i;
    }
};
inline constexpr SingleBits single_bits;

/// A free slot's signature is empty, and so is that of the slots which pad the last block.
template <std::size_t kinds, std::size_t capacity>
class Signatures {
    using Set = KindSet<kinds>;

    static constexpr std::size_t blocks_for(std::size_t count) noexcept { return groups_of(block_size, count); }
    static constexpr std::size_t for_each_kind(std::size_t row) noexcept {
        return row == dynamic ? dynamic : kinds * row;
    }

    /// The words in one kind's row. Rows that lie a multiple of 512 bytes apart would crowd into a few cache sets, so
    /// those are padded.
    static constexpr std::size_t row_for(std::size_t count) noexcept {
        if (count == dynamic) return dynamic;
        return (blocks_for(count) + (blocks_for(count) % 64 == 0 && count > 0 ? 8 : 0)) * words_in_block;
    }

public:
    /// The index pays where there are many blocks for a pass to skip, or many kinds for `destroy` to skip.
    static constexpr bool indexed = capacity > 1024 || (capacity > small_world && kinds > 64);

    constexpr void bind(Arena& arena, std::size_t count) noexcept {
        row_.size = row_for(count);
        index_row_.size = groups_of(word_size, blocks_for(count));
        words_.bind(arena, kinds * row_.size);
        blocks_of_kind_.bind(arena, kinds * index_row_.size);
        kinds_of_block_.bind(arena, blocks_for(count));
    }

    /// The bits of one machine word of slots.
    [[nodiscard]] SLOOP_ALWAYS_INLINE MachineWord word_at(std::size_t rank, std::size_t index) const noexcept {
        return static_cast<MachineWord>(words_.items[rank * row_.get() + index]);
    }

    [[nodiscard]] SLOOP_ALWAYS_INLINE const SignatureWord* row(std::size_t rank) const noexcept {
        return words_.items + rank * row_.get();
    }

    [[nodiscard]] SLOOP_INLINE BlockMask block(std::size_t rank, std::size_t index) const noexcept {
        return join_words(index, [&](std::size_t at) SLOOP_INLINE_LAMBDA { return word_at(rank, at); });
    }

    /// One machine word of the blocks that may have the kind. Only an `indexed` table can tell.
    [[nodiscard]] SLOOP_ALWAYS_INLINE MachineWord blocks_with(std::size_t rank, std::size_t index) const noexcept {
        return static_cast<MachineWord>(blocks_of_kind_.items[rank * index_row_.get() + index]);
    }

    [[nodiscard]] SLOOP_SHARED bool has(Slot slot, std::size_t rank) const noexcept {
        return (word_at(rank, slot / word_size) >> slot % word_size & 1) != 0;
    }

    /// Those of `among` that a slot has.
    [[nodiscard]] Set of(Slot slot, Set among) const noexcept {
        if constexpr (indexed) among = among & kinds_of_block_.items[slot / block_size];
        Set found;
        among.each([&](std::size_t rank) {
            found.parts[rank / Set::width] |=
                static_cast<typename Set::Part>(MachineWord{has(slot, rank)} << rank % Set::width);
        });
        return found;
    }

    [[nodiscard]] Set of(Slot slot) const noexcept {
        constexpr Set all = every_kind();
        return of(slot, all);
    }

    SLOOP_INLINE void insert(Slot slot, std::size_t rank) noexcept {
        if constexpr (indexed)
            if (word_at(rank, slot / word_size) == 0) [[unlikely]]
                expect(rank, slot / block_size);
        set_bits(rank, slot / word_size, MachineWord{1} << slot % word_size);
    }

    /// The caller has called `expect` for the block.
    SLOOP_INLINE void insert(SlotInRun slot, std::size_t rank) noexcept {
        if constexpr (words_in_block == 1) set_bits(rank, slot.block, single_bits.at[slot.offset]);
        else insert(Slot{slot}, rank);
    }

    /// Inserts a constant set, whose members are the `ranks`.
    template <std::size_t... ranks>
    SLOOP_ALWAYS_INLINE void insert_all([[maybe_unused]] Slot slot, std::index_sequence<ranks...>) noexcept {
        if constexpr (small_code && sizeof...(ranks) > 0) {
            constexpr Set set = Set::of({ranks...});
            insert_all(slot, set);
        } else if constexpr (indexed && sizeof...(ranks) > 1) {
            constexpr Set set = Set::of({ranks...});
            if (!(set - kinds_of_block_.items[slot / block_size]).empty()) [[unlikely]]
                expect_all(set, slot / block_size);
            (set_bits(ranks, slot / word_size, MachineWord{1} << slot % word_size), ...);
        } else {
            (insert(slot, ranks), ...);
        }
    }

    SLOOP_ONCE void insert_all(Slot slot, Set set) noexcept {
        set.each([&](std::size_t rank) { insert(slot, rank); });
    }

    void insert_block(std::size_t rank, std::size_t index, BlockMask owners) noexcept {
        if (owners != 0) expect(rank, index);
        for (std::size_t part = 0; part < words_in_block; ++part)
            set_bits(rank, index * words_in_block + part, static_cast<MachineWord>(owners >> part * word_size));
    }

    /// Notes in the index that a block is about to have the kind.
    SLOOP_INLINE void expect([[maybe_unused]] std::size_t rank, [[maybe_unused]] std::size_t index) noexcept {
        if constexpr (indexed) {
            index_word(rank, index) =
                SignatureWord{blocks_with(rank, index / word_size) | MachineWord{1} << index % word_size};
            kinds_of_block_.items[index].insert(rank);
        }
    }

    SLOOP_INLINE void erase(Slot slot, std::size_t rank) noexcept {
        clear_bits(rank, slot / word_size, MachineWord{1} << slot % word_size);
        forget_if_empty(rank, slot / block_size);
    }

    void erase_block(std::size_t rank, std::size_t index, BlockMask owners) noexcept {
        for (std::size_t part = 0; part < words_in_block; ++part)
            clear_bits(rank, index * words_in_block + part, static_cast<MachineWord>(owners >> part * word_size));
        forget_if_empty(rank, index);
    }

    SLOOP_INLINE void erase_all(Slot slot) noexcept {
        if constexpr (indexed && kinds > 8) {
            Set(kinds_of_block_.items[slot / block_size]).each([&](std::size_t rank) SLOOP_INLINE_LAMBDA {
                erase(slot, rank);
            });
        } else if constexpr (small_code && !indexed) {
            for (std::size_t rank = 0; rank < kinds; ++rank)
                clear_bits(rank, slot / word_size, MachineWord{1} << slot % word_size);
        } else if constexpr (small_code || kinds > 32) {
            for (std::size_t rank = 0; rank < kinds; ++rank) erase(slot, rank);
        } else {
            erase_each(slot, std::make_index_sequence<kinds>{});
        }
    }

    /// Copies some blocks over empty ones, all but the `skipped` kinds.
    template <Set skipped, std::size_t other_capacity>
    void copy(const Signatures<kinds, other_capacity>& from, Slot first, Slot last) noexcept {
        from.each_kind_between(first, last, [&](std::size_t rank, std::size_t index) {
            if (!is_in<skipped>(rank)) insert_block(rank, index, from.block(rank, index));
        });
    }

    /// Empties some blocks of all but the `skipped` kinds.
    template <Set skipped = Set{}>
    void clear(Slot first, Slot last) noexcept {
        each_kind_between(first, last, [&](std::size_t rank, std::size_t index) {
            if (!is_in<skipped>(rank)) erase_block(rank, index, whole_block);
        });
    }

private:
    template <std::size_t, std::size_t>
    friend class Signatures;

    static constexpr Set every_kind() noexcept {
        Set set;
        for (std::size_t rank = 0; rank < kinds; ++rank) set.insert(rank);
        return set;
    }

    template <Set set>
    SLOOP_INLINE static bool is_in([[maybe_unused]] std::size_t rank) noexcept {
        if constexpr (set.empty()) return false;
        else return set.has(rank);
    }

    template <class F>
    SLOOP_INLINE void each_kind_in([[maybe_unused]] std::size_t index, F f) const {
        if constexpr (indexed) Set(kinds_of_block_.items[index]).each(f);
        else
            for (std::size_t rank = 0; rank < kinds; ++rank) f(rank);
    }

    /// Calls `f(rank, block)` for the kinds of each block from slot `first` up to `last`.
    template <class F>
    SLOOP_INLINE void each_kind_between(Slot first, Slot last, F f) const {
        const std::size_t end = blocks_for(last);
        // GCC 16.2 vectorises this outer loop with aligned stores even where the words are not aligned, which crashes.
#if defined(__GNUC__) && __GNUC__ >= 14
#pragma GCC novector
#endif
        for (std::size_t index = first / block_size; index < end; ++index)
            each_kind_in(index, [&](std::size_t rank) { f(rank, index); });
    }

    SLOOP_ALWAYS_INLINE void set_bits(std::size_t rank, std::size_t index, MachineWord bits) noexcept {
        words_.items[rank * row_.get() + index] = SignatureWord{word_at(rank, index) | bits};
    }

    SLOOP_ALWAYS_INLINE void clear_bits(std::size_t rank, std::size_t index, MachineWord bits) noexcept {
        words_.items[rank * row_.get() + index] = SignatureWord{word_at(rank, index) & ~bits};
    }

    SLOOP_INLINE SignatureWord& index_word(std::size_t rank, std::size_t index) noexcept {
        return blocks_of_kind_.items[rank * index_row_.get() + index / word_size];
    }

    SLOOP_NOINLINE void expect_all(const Set& set, std::size_t index) noexcept {
        set.each([&](std::size_t rank) { expect(rank, index); });
    }

    SLOOP_INLINE void forget_if_empty([[maybe_unused]] std::size_t rank, [[maybe_unused]] std::size_t index) noexcept {
        if constexpr (indexed) {
            if (block(rank, index) != 0) [[likely]]
                return;
            index_word(rank, index) =
                SignatureWord{blocks_with(rank, index / word_size) & ~(MachineWord{1} << index % word_size)};
            kinds_of_block_.items[index].erase(rank);
        }
    }

    /// With few kinds, clearing them all is quicker than a loop whose length the processor must guess.
    template <std::size_t... ranks>
    SLOOP_INLINE void erase_each(Slot slot, std::index_sequence<ranks...>) noexcept {
        const MachineWord bit = MachineWord{1} << slot % word_size;
        const bool empties_a_word = indexed && (int{word_at(ranks, slot / word_size) == bit} | ...) != 0;
        (clear_bits(ranks, slot / word_size, bit), ...);
        if (empties_a_word) [[unlikely]]
            forget_empty(slot / block_size);
    }

    SLOOP_NOINLINE void forget_empty(std::size_t index) noexcept {
        each_kind_in(index, [&](std::size_t rank) { forget_if_empty(rank, index); });
    }

    static constexpr std::size_t index_row = groups_of(word_size, blocks_for(capacity));

    Array<SignatureWord, for_each_kind(row_for(capacity))> words_;
    SLOOP_NO_UNIQUE_ADDRESS When<indexed, Array<SignatureWord, for_each_kind(index_row)>> blocks_of_kind_;
    SLOOP_NO_UNIQUE_ADDRESS When<indexed, Array<Set, blocks_for(capacity)>> kinds_of_block_;
    SLOOP_NO_UNIQUE_ADDRESS Extent<row_for(capacity), Signatures> row_;
    SLOOP_NO_UNIQUE_ADDRESS Extent<index_row, Set> index_row_;

public:
    using LastingParts = PartList<&Signatures::words_, &Signatures::blocks_of_kind_, &Signatures::kinds_of_block_>;
};

}  // namespace sloop::detail
