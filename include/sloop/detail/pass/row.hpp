// What range-for over a view yields: a tuple that is only good for structured bindings, and far cheaper to compile.
#pragma once

#include "../base/types.hpp"

namespace sloop::detail {

template <std::size_t index, class T>
struct RowItem {
    T value;
};

template <class Indices, class... T>
struct RowOf;

template <std::size_t... indices, class... T>
struct RowOf<std::index_sequence<indices...>, T...> : RowItem<indices, T>... {
    template <std::size_t index>
    [[nodiscard]] SLOOP_INLINE Nth<index, T...> get() const {
        return static_cast<const RowItem<index, Nth<index, T...>>&>(*this).value;
    }
};

template <class... T>
using Row = RowOf<std::index_sequence_for<T...>, T...>;

}  // namespace sloop::detail

template <class Indices, class... T>
struct std::tuple_size<sloop::detail::RowOf<Indices, T...>> : std::integral_constant<std::size_t, sizeof...(T)> {};

template <std::size_t index, class Indices, class... T>
struct std::tuple_element<index, sloop::detail::RowOf<Indices, T...>> {
    using type = sloop::detail::Nth<index, T...>;
};
