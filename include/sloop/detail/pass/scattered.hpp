// Helps GCC to vectorise within one component, such as `p.x += v.x; p.y += v.y`, where it cannot across entities.
//
// In a fixed world, the cells of one slot in two columns lie a constant distance apart. GCC takes the loads from them
// for one group, finds that too large, and loads each float alone. So each column's index passes through an empty
// `asm`, and GCC cannot tell that the indices are equal.
#pragma once

#include "../base/basics.hpp"

namespace sloop::detail {

/// The slot at which to reach the kind of that rank.
template <std::size_t rank>
SLOOP_INLINE Slot slot_in_column(Slot slot) noexcept {
    return slot;
}

#if defined(__GNUC__) && !defined(__clang__) && defined(__OPTIMIZE__) && !SLOOP_IS_SMALL
/// A slot that is visited apart from its neighbours. In a loop over neighbours, the `asm` would stop the vectoriser.
enum Scattered : Slot {};

template <std::size_t rank>
SLOOP_INLINE Slot slot_in_column(Scattered where) noexcept {
    Slot slot = where;
    __asm__("" : "+r"(slot) : "i"(rank));
    return slot;
}
#else
using Scattered = Slot;
#endif

}  // namespace sloop::detail
