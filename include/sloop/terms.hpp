// The terms of a view, besides a bare kind.
#pragma once

#include "detail/base/enter.hpp"

#include "detail/base/basics.hpp"

namespace sloop {
namespace detail {

/// What a term does. `declare_read` and `declare_write` neither filter nor pass an argument: they only declare what a
/// callback reaches by other means.
enum class Role { write, read, maybe_write, maybe_read, with, without, any_of, declare_read, declare_write };

template <Role term_role, class Kind, std::size_t count = 1>
struct Term {
    static constexpr Role role = term_role;
    Kind kinds[count];
};

template <class T>
concept Enum = std::is_enum_v<T>;

}  // namespace detail

/// Requires the kind, and passes `const T&`.
template <detail::Enum Kind>
constexpr detail::Term<detail::Role::read, Kind> readonly(Kind kind) noexcept {
    return {{kind}};
}

/// Requires nothing, and passes a `T*` that may be null, or a `bool` for a tag.
template <detail::Enum Kind>
constexpr detail::Term<detail::Role::maybe_write, Kind> maybe(Kind kind) noexcept {
    return {{kind}};
}

template <class Kind>
constexpr detail::Term<detail::Role::maybe_read, Kind> maybe(detail::Term<detail::Role::read, Kind> term) noexcept {
    return {{term.kinds[0]}};
}

/// Requires all of the kinds, and passes nothing.
template <detail::Enum Kind, class... More>
constexpr detail::Term<detail::Role::with, Kind, 1 + sizeof...(More)> with(Kind kind, More... more) noexcept {
    return {{kind, more...}};
}

/// Requires that the entity has none of the kinds.
template <detail::Enum Kind, class... More>
constexpr detail::Term<detail::Role::without, Kind, 1 + sizeof...(More)> without(Kind kind, More... more) noexcept {
    return {{kind, more...}};
}

/// Requires at least one of the kinds, and passes nothing.
template <detail::Enum Kind, class... More>
constexpr detail::Term<detail::Role::any_of, Kind, 1 + sizeof...(More)> any_of(Kind kind, More... more) noexcept {
    return {{kind, more...}};
}

}  // namespace sloop

#include "detail/base/leave.hpp"
