// A system is a callback and the terms of the view that it runs over. The terms also tell a Schedule which kinds it
// reads and writes.
#pragma once

#include "detail/base/enter.hpp"

#include "detail/extra/threads/systems.hpp"

namespace sloop {

/// Declares kinds that a system reads on other entities, or outside its terms. It filters nothing.
template <detail::Enum Kind, class... More>
constexpr detail::Term<detail::Role::declare_read, Kind, 1 + sizeof...(More)> reads(Kind kind, More... more) noexcept {
    return {{kind, more...}};
}

/// The same for kinds that it writes.
template <detail::Enum Kind, class... More>
constexpr detail::Term<detail::Role::declare_write, Kind, 1 + sizeof...(More)> writes(Kind kind,
                                                                                      More... more) noexcept {
    return {{kind, more...}};
}

/// Makes a system from a copy of `f`. The terms are those of a view, plus `reads` and `writes`. If `f` spawns,
/// destroys, adds or removes, it panics.
template <auto... terms, class F>
[[nodiscard]] constexpr detail::System<F, terms...> system(F f) {
    return detail::System<F, terms...>(std::move(f));
}

/// Makes a system that gets the whole world, may spawn, destroy, add and remove, and never runs beside another.
template <class F>
[[nodiscard]] constexpr detail::Exclusive<F> exclusive(F f) {
    return detail::Exclusive<F>(std::move(f));
}

}  // namespace sloop

#include "detail/base/leave.hpp"
