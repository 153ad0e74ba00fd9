// A system: a callback with the terms that it runs over, which also tell a Schedule what it touches.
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

/// Keeps a copy of `f`. The terms are a view's, with `reads` and `writes`. A structural change from it panics.
template <auto... terms, class F>
[[nodiscard]] constexpr detail::System<F, terms...> system(F f) {
    return detail::System<F, terms...>(std::move(f));
}

/// A system that gets the whole world, may change its structure, and runs alone.
template <class F>
[[nodiscard]] constexpr detail::Exclusive<F> exclusive(F f) {
    return detail::Exclusive<F>(std::move(f));
}

}  // namespace sloop

#include "detail/base/leave.hpp"
