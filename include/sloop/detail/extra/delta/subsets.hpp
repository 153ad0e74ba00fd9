// Encodes some of a block's slots as a subset of a larger set that the reader already knows. The first byte picks the
// form:
//
//     0 to 7    that many slots follow, a byte each
//     8 to 15   the larger set, without the 0 to 7 slots that follow
//     16        a byte of bits for each byte in which the larger set has a slot
#pragma once

#include "../snapshot/input.hpp"

namespace sloop::detail {

/// Calls `f(position)` on the members, lowest first, until it returns false.
template <class F>
SLOOP_ALWAYS_INLINE bool each_member(BlockMask members, F f) {
    if constexpr (small_code) {
        // By bytes, since a small chip may have no instruction that finds a set bit or shifts 64 of them.
        for (std::size_t first = 0; members != 0; members >>= 8, first += 8)
            for (std::size_t i = first, left = static_cast<std::uint8_t>(members); left != 0; left >>= 1, ++i)
                if ((left & 1) != 0 && !f(i)) return false;
    } else {
        for (; members != 0; members &= members - 1)
            if (!f(lowest_set(members))) return false;
    }
    return true;
}

/// The members for which `keep(position)` is true.
template <class Keep>
SLOOP_ALWAYS_INLINE BlockMask members_where(BlockMask members, Keep keep) {
    MachineWord kept[words_in_block]{};
    each_member(members, [&](std::size_t i) SLOOP_INLINE_LAMBDA {
        kept[words_in_block == 1 ? 0 : i / word_size] |= MachineWord{keep(i)} << i % word_size;
        return true;
    });
    return join_words(0, [&](std::size_t at) SLOOP_INLINE_LAMBDA { return kept[at]; });
}

/// The slots of a block that a world of that capacity has.
constexpr BlockMask slots_in(std::size_t block, std::size_t capacity) noexcept {
    const std::size_t count = capacity - block * block_size;
    return count < block_size ? ~(whole_block << count) : whole_block;
}

inline constexpr std::uint8_t subset_without = 8;
inline constexpr std::uint8_t subset_bits = 16;

SLOOP_NOINLINE inline void put_subset(Writer& out, BlockMask subset, BlockMask whole) {
    std::uint8_t encoded[1 + sizeof subset] = {subset_bits};
    std::size_t size = 1;
    for (BlockMask left = whole, bits = subset; left != 0; left >>= 8, bits >>= 8)
        if ((left & 0xff) != 0) encoded[size++] = static_cast<std::uint8_t>(bits);

    const std::size_t inside = count_set(subset);
    const std::size_t outside = count_set(whole & ~subset);
    const bool without = outside < inside;
    if (const std::size_t listed = without ? outside : inside; listed + 1 < size) {
        encoded[0] = static_cast<std::uint8_t>(listed + (without ? subset_without : 0));
        size = 1;
        each_member(without ? whole & ~subset : subset, [&](std::size_t position) {
            encoded[size++] = static_cast<std::uint8_t>(position);
            return true;
        });
    }
    out.bytes(encoded, size);
}

SLOOP_NOINLINE inline bool read_subset(Reader& in, BlockMask whole, BlockMask& subset) {
    std::uint8_t form = 0;
    std::uint8_t piece = 0;
    if (!in.byte(form)) return false;
    if (form > subset_bits) return in.corrupt("a set of slots has no known form");
    subset = 0;
    for (std::size_t shift = 0; form == subset_bits && shift < block_size; shift += 8) {
        if ((whole >> shift & 0xff) == 0) continue;
        if (!in.byte(piece)) return false;
        subset |= BlockMask{piece} << shift;
    }
    for (std::size_t left = form % subset_without; left > 0; --left) {
        if (!in.byte(piece)) return false;
        if (piece >= block_size) return in.corrupt("a slot lies outside its block");
        subset |= BlockMask{1} << piece;
    }
    if ((subset & ~whole) != 0) return in.corrupt("it names a slot that cannot have this change");
    if (form / subset_without == 1) subset ^= whole;
    return subset != 0 || in.corrupt("a set of slots is empty");
}

}  // namespace sloop::detail
