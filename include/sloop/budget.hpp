// Where a world's bytes go: a constexpr table with a row for each kind and for the bookkeeping.
#pragma once

#include "detail/base/enter.hpp"

#include "detail/extra/budget/rows.hpp"

namespace sloop {

/// The rows add up to `sizeof(World)`.
template <class World>
[[nodiscard]] constexpr auto budget() {
    return detail::budget<World, false>(0);
}

/// For a dynamic world. The rows add up to `sizeof(World) + World::bytes_for(capacity)`. Panics if no world can have
/// that capacity.
template <class World>
[[nodiscard]] constexpr auto budget(std::size_t capacity) {
    return detail::budget<World, true>(capacity);
}

}  // namespace sloop

#include "detail/base/leave.hpp"
