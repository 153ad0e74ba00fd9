// The units that every other file counts in. A slot is an entity's index, and a block is 64 neighbouring slots.
#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <type_traits>
#include <utility>

#include "config.hpp"

namespace sloop {

/// In place of a size: the size is given at start-up, and the memory is the caller's.
inline constexpr std::size_t dynamic = ~std::size_t{0};

namespace detail {

using Slot = std::size_t;
/// No slot, block or cell.
inline constexpr std::size_t none = ~std::size_t{0};

/// One bit for each slot of a block.
using BlockMask = std::uint64_t;
inline constexpr std::size_t block_size = 64;
inline constexpr BlockMask whole_block = ~BlockMask{0};

/// The machine's own word, so that a 32-bit chip does no 64-bit arithmetic. A block has one or two.
using MachineWord = std::size_t;
inline constexpr std::size_t word_size = sizeof(MachineWord) * 8;
inline constexpr std::size_t words_in_block = block_size / word_size;

/// The bits of a block, from `word_at(index)`, which gives those of one machine word.
template <class Word>
SLOOP_ALWAYS_INLINE BlockMask join_words(std::size_t block, Word word_at) noexcept {
    if constexpr (words_in_block == 1) return word_at(block);
    else return word_at(2 * block) | BlockMask{word_at(2 * block + 1)} << block_size / 2;
}

/// The position of the lowest set bit. `bits` must not be zero. The builtin is one instruction in a debug build too.
template <class Unsigned>
SLOOP_INLINE constexpr std::size_t lowest_set(Unsigned bits) noexcept {
#if defined(__GNUC__) || defined(__clang__)
    if constexpr (sizeof(Unsigned) <= sizeof(unsigned)) return static_cast<unsigned>(__builtin_ctz(bits));
    else return static_cast<unsigned>(__builtin_ctzll(bits));
#else
    return static_cast<std::size_t>(std::countr_zero(bits));
#endif
}

template <class Unsigned>
constexpr std::size_t count_set(Unsigned bits) noexcept {
    return static_cast<std::size_t>(std::popcount(bits));
}

/// `count` divided by `size`, rounded up. A `dynamic` count gives `dynamic`.
constexpr std::size_t groups_of(std::size_t size, std::size_t count) noexcept {
    return count == dynamic ? dynamic : count / size + (count % size != 0 ? 1 : 0);
}

/// `count`, rounded up to whole blocks.
constexpr std::size_t padded(std::size_t count) noexcept {
    return count == dynamic ? dynamic : groups_of(block_size, count) * block_size;
}

template <unsigned bits>
using UnsignedOf = std::conditional_t<
    bits <= 8, std::uint8_t,
    std::conditional_t<bits <= 16, std::uint16_t, std::conditional_t<bits <= 32, std::uint32_t, std::uint64_t>>>;

/// The narrowest type that holds 0 to `highest`.
template <std::size_t highest>
using UnsignedFor = UnsignedOf<highest <= 0xff         ? 8
                               : highest <= 0xffff     ? 16
                               : highest <= 0xffffffff ? 32
                                                       : 64>;

}  // namespace detail
}  // namespace sloop
