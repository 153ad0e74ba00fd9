// The units that every other file counts in.
#pragma once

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

/// How many groups of `size` hold `count` things. A count that is `dynamic` stays so.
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
