// The matches of several blocks, as a list. A loop over the bits of a match word mispredicts its exit once in every
// block. The list is written with no branch on the bits, and one loop then goes through it all.
//
//     matches   block 0: ...100101   block 1: ...000110      list   | 0 | 2 | 5 | 65 | 66 |
#pragma once

#include <cstring>

#include "../base/basics.hpp"

namespace sloop::detail {

/// A list holds each slot as its distance from the start of a block, which is at most 64 blocks back.
using Distance = std::uint16_t;
inline constexpr std::size_t longest_match_list = 512;
/// A smaller world gains nothing from lists, and so is spared their code.
inline constexpr std::size_t fewest_slots_to_list = 1025;

/// For each byte, the positions of its set bits and their number.
struct BitPositions {
    alignas(16) Distance positions[256][8]{};
    std::uint8_t counts[256]{};

    constexpr BitPositions() noexcept {
        for (unsigned byte = 0; byte < 256; ++byte)
            for (unsigned rest = byte; rest != 0; rest &= rest - 1)
                positions[byte][counts[byte]++] = static_cast<Distance>(lowest_set(rest));
    }
};

inline constexpr BitPositions bit_positions;

/// Appends `distance` plus the position of each set bit, and gives the new end. It may write a block's worth. All
/// passes share this one copy.
SLOOP_NOINLINE static inline Distance* list_matches(Distance* end, std::size_t distance, BlockMask matches) noexcept {
#if defined(__GNUC__) || defined(__clang__)
    using Eight [[gnu::vector_size(16)]] = Distance;
    using TwoWords [[gnu::vector_size(16)]] = BlockMask;
    // Eight copies of `distance`. If they were written as such, GCC would build the vector again in every round.
    auto distances = __builtin_bit_cast(Eight, TwoWords{} + BlockMask{distance} * 0x0001000100010001);
#pragma GCC unroll 8
    for (int byte = 0; byte < 8; ++byte, matches >>= 8, distances += 8) {
        Eight eight;
        std::memcpy(&eight, bit_positions.positions[matches & 0xff], sizeof eight);
        eight += distances;
        std::memcpy(end, &eight, sizeof eight);
        end += bit_positions.counts[matches & 0xff];
    }
#else
    for (; matches != 0; matches &= matches - 1) *end++ = static_cast<Distance>(distance + lowest_set(matches));
#endif
    return end;
}

}  // namespace sloop::detail
