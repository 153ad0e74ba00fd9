// The matches of several blocks, as a list. A loop over the bits of a match word ends at a point that no processor can
// guess, once in every block. The list is written with no branch on the bits, and one loop then goes through it all.
#pragma once

#include <cstring>

#include "bits.hpp"

namespace sloop::detail {

/// A list holds each slot as its distance from the start of a block, which is at most 64 blocks back.
using Distance = std::uint16_t;
inline constexpr std::size_t longest_match_list = 512;

/// For each byte, the number of its set bits and their positions, which are laid out as eight `Distance`s.
struct BitPositions {
    alignas(16) Word quarters[256][2]{};
    std::uint8_t counts[256]{};

    constexpr BitPositions() noexcept {
        for (unsigned byte = 0; byte < 256; ++byte) {
            for (unsigned rest = byte; rest != 0; rest &= rest - 1) {
                const unsigned index = counts[byte]++;
                const unsigned quarter = std::endian::native == std::endian::little ? index % 4 : 3 - index % 4;
                quarters[byte][index / 4] |= Word{lowest_set(rest)} << 16 * quarter;
            }
        }
    }
};

inline constexpr BitPositions bit_positions;

/// Appends `distance` plus the position of each set bit, and gives the new end. It may write a block's worth.
SLOOP_INLINE Distance* list_matches(Distance* end, std::size_t distance, Word matches) noexcept {
    constexpr Word each_quarter = 0x0001000100010001;
    Word distances = distance * each_quarter;
#pragma GCC unroll 8
    for (int byte = 0; byte < 8; ++byte, matches >>= 8, distances += 8 * each_quarter) {
        const Word low = bit_positions.quarters[matches & 0xff][0] + distances;
        const Word high = bit_positions.quarters[matches & 0xff][1] + distances;
        std::memcpy(end, &low, sizeof low);
        std::memcpy(end + 4, &high, sizeof high);
        end += bit_positions.counts[matches & 0xff];
    }
    return end;
}

}  // namespace sloop::detail
