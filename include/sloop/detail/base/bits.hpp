// Bit counting that stays one instruction in a debug build.
#pragma once

#include <bit>

#include "basics.hpp"

namespace sloop::detail {

/// The position of the lowest set bit. `bits` must not be zero.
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

}  // namespace sloop::detail
