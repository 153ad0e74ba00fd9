// Which kinds each slot has. One byte array for each eight kinds, so a scan reads only the slices it asks about.
#pragma once

#include "../base/array.hpp"
#include "../layout/kind_set.hpp"
#include "kernel.hpp"

namespace sloop::detail {

/// A signature passes if `(signature & care) == want`.
template <std::size_t slices>
struct MatchTest {
    KindSet<slices> care;
    KindSet<slices> want;

    /// A kind in both sets is wanted but masked away, so that nothing passes.
    static constexpr MatchTest of(const KindSet<slices>& include, const KindSet<slices>& exclude) noexcept {
        return {include ^ exclude, include};
    }

    [[nodiscard]] SLOOP_INLINE constexpr bool reads(std::size_t slice) const noexcept {
        return (care.bytes[slice] | want.bytes[slice]) != 0;
    }
};

/// The numbers of the slices in which the set has a member. A layout has at most 32 slices.
template <std::size_t slices>
constexpr KindSet<4> occupied_slices(const KindSet<slices>& set) noexcept {
    KindSet<4> occupied;
    for (std::size_t slice = 0; slice < slices; ++slice)
        if (set.bytes[slice] != 0) occupied.insert(slice);
    return occupied;
}

template <auto occupied, std::size_t... index>
std::index_sequence<occupied.nth(index)...> list_slices(std::index_sequence<index...>);

template <auto occupied>
using SliceList = decltype(list_slices<occupied>(std::make_index_sequence<occupied.size()>{}));

template <std::size_t slices, std::size_t capacity>
struct SliceArrays {
    Array<SignatureByte, padded(capacity)> slices_[slices];  // NOLINT(readability-identifier-naming)
};

// Only in a union does GCC's vectoriser heed an array's bounds. Elsewhere it fears that a store to a signature may
// hit a cell, and gives up on a pass that writes both. Clang has no such fear, and lets a union alias everything.
#if defined(__GNUC__) && !defined(__clang__)
template <std::size_t slices, std::size_t capacity>
requires(capacity != dynamic) struct SliceArrays<slices, capacity> {
    union {
        Array<SignatureByte, padded(capacity)> slices_[slices]{};
    };
};
#endif

/// A free slot's signature is empty, and so is that of the slots which pad the last block.
template <std::size_t slices, std::size_t capacity>
class Signatures : SliceArrays<slices, capacity> {
    using SliceArrays<slices, capacity>::slices_;
    using Set = KindSet<slices>;

public:
    constexpr void bind(Arena& arena, std::size_t count) noexcept {
        for (auto& slice : slices_) slice.bind(arena, padded(count));
    }

    [[nodiscard]] SLOOP_INLINE bool has(Slot slot, std::size_t rank) const noexcept {
        return (get(rank / 8, slot) >> rank % 8 & 1) != 0;
    }

    SLOOP_INLINE void insert(Slot slot, std::size_t rank) noexcept {
        put(rank / 8, slot, get(rank / 8, slot) | 1U << rank % 8);
    }

    SLOOP_INLINE void erase(Slot slot, std::size_t rank) noexcept {
        put(rank / 8, slot, get(rank / 8, slot) & ~(1U << rank % 8));
    }

    /// Inserts a whole set. A `fresh` slot is known to be empty, so it is not read.
    template <auto set, bool fresh = false>
    SLOOP_INLINE void insert(Slot slot) noexcept {
        insert<set, fresh>(slot, SliceList<occupied_slices(set)>{});
    }

    /// The slots of a block that have the kind.
    [[nodiscard]] BlockMask block(std::size_t rank, std::size_t index) const noexcept {
        return match_slice(rank / 8, index, Set::flag(rank), Set::flag(rank));
    }

    void insert_block(std::size_t rank, std::size_t block, BlockMask owners) noexcept {
        for (std::size_t i = 0; i < block_size; ++i)
            put(rank / 8, block * block_size + i,
                get(rank / 8, block * block_size + i) | static_cast<unsigned>(owners >> i & 1) << rank % 8);
    }

    void erase_block(std::size_t rank, std::size_t block, BlockMask owners) noexcept {
        if (owners != whole_block) {
            for (; owners != 0; owners &= owners - 1) erase(block * block_size + lowest_set(owners), rank);
            return;
        }
        SignatureByte* const bytes = slices_[rank / 8].items + block * block_size;
        const unsigned kept = ~(1U << rank % 8);
        for (std::size_t i = 0; i < block_size; ++i)
            bytes[i] = static_cast<SignatureByte>(static_cast<unsigned>(bytes[i]) & kept);
    }

    [[nodiscard]] Set of(Slot slot) const noexcept {
        Set set;
        for (std::size_t slice = 0; slice < slices; ++slice)
            set.bytes[slice] = static_cast<std::uint8_t>(get(slice, slot));
        return set;
    }

    SLOOP_INLINE void assign(Slot slot, const Set& set) noexcept {
        for (std::size_t slice = 0; slice < slices; ++slice) put(slice, slot, set.bytes[slice]);
    }

    [[nodiscard]] SLOOP_INLINE bool match_slot(Slot slot, const MatchTest<slices>& test) const noexcept {
        for (std::size_t slice = 0; slice < slices; ++slice)
            if ((get(slice, slot) & test.care.bytes[slice]) != test.want.bytes[slice]) return false;
        return true;
    }

    [[nodiscard]] SLOOP_INLINE BlockMask match_block(std::size_t block, const MatchTest<slices>& test) const noexcept {
        BlockMask matches = whole_block;
        for (std::size_t slice = 0; slice < slices; ++slice)
            if (test.reads(slice)) matches &= match_slice(slice, block, test.care.bytes[slice], test.want.bytes[slice]);
        return matches;
    }

    // For a test known at compile time, the slices that it does not read leave no code.
    template <auto test>
    [[nodiscard]] SLOOP_INLINE bool match_slot(Slot slot) const noexcept {
        return match_slot<test>(slot, SliceList<occupied_slices(test.care | test.want)>{});
    }

    template <auto test>
    [[nodiscard]] SLOOP_INLINE BlockMask match_block(std::size_t block) const noexcept {
        return match_block<test>(block, SliceList<occupied_slices(test.care | test.want)>{});
    }

    template <std::size_t other_capacity>
    void copy(const Signatures<slices, other_capacity>& from, Slot first, Slot last) noexcept {
        for (std::size_t slice = 0; slice < slices; ++slice)
            std::memcpy(slices_[slice].items + first, from.slices_[slice].items + first, last - first);
    }

    void clear(Slot first, Slot last) noexcept {
        for (auto& slice : slices_) std::memset(slice.items + first, 0, last - first);
    }

private:
    template <std::size_t, std::size_t>
    friend class Signatures;

    [[nodiscard]] SLOOP_INLINE unsigned get(std::size_t slice, Slot slot) const noexcept {
        return static_cast<unsigned>(slices_[slice].items[slot]);
    }

    SLOOP_INLINE void put(std::size_t slice, Slot slot, unsigned value) noexcept {
        slices_[slice].items[slot] = static_cast<SignatureByte>(value);
    }

    [[nodiscard]] SLOOP_INLINE BlockMask match_slice(std::size_t slice, std::size_t block, std::uint8_t care,
                                                     std::uint8_t want) const noexcept {
        return match_bytes(slices_[slice].items + block * block_size, care, want);
    }

    template <auto set, bool fresh, std::size_t... slice>
    SLOOP_INLINE void insert([[maybe_unused]] Slot slot, std::index_sequence<slice...>) noexcept {
        (put(slice, slot, (fresh ? 0 : get(slice, slot)) | set.bytes[slice]), ...);
    }

    template <auto test, std::size_t... slice>
    [[nodiscard]] SLOOP_INLINE bool match_slot([[maybe_unused]] Slot slot,
                                               std::index_sequence<slice...>) const noexcept {
        return (((get(slice, slot) & test.care.bytes[slice]) == test.want.bytes[slice]) && ...);
    }

    template <auto test, std::size_t... slice>
    [[nodiscard]] SLOOP_INLINE BlockMask match_block([[maybe_unused]] std::size_t block,
                                                     std::index_sequence<slice...>) const noexcept {
        return (whole_block & ... & match_slice(slice, block, test.care.bytes[slice], test.want.bytes[slice]));
    }
};

}  // namespace sloop::detail
