// For extras, whose free functions are given a World or a struct derived from one.
#pragma once

#include "../../../world.hpp"
#include "holding.hpp"

namespace sloop::detail {

template <class Layout, std::size_t capacity, class... Options>
constexpr World<Layout, capacity, Options...>& base_of(World<Layout, capacity, Options...>& world) noexcept {
    return world;
}

template <class Layout, std::size_t capacity, class... Options>
constexpr const World<Layout, capacity, Options...>& base_of(
    const World<Layout, capacity, Options...>& world) noexcept {
    return world;
}

template <class T>
concept IsWorld = requires(T& world) {
    detail::base_of(world);
};

template <class T>
concept IsWritableWorld = IsWorld<T> && !std::is_const_v<T>;

/// An entry need not have the member at all.
template <class Entry>
concept IsTransient = Entry::transient;

template <class T>
using BaseOf = std::remove_reference_t<decltype(detail::base_of(std::declval<T&>()))>;

}  // namespace sloop::detail
