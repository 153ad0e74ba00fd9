// Finds a type's padding bytes at compile time. Reading one is not a constant expression, which a concept can detect.
#pragma once

#include "../../base/zero.hpp"

namespace sloop::detail {

/// A larger type would take too long to compile.
inline constexpr std::size_t largest_searched_for_padding = 256;

template <class T>
constexpr bool read_bytes(std::size_t first, std::size_t last) noexcept {
    const auto bytes = __builtin_bit_cast(RawBytes<sizeof(T)>, __builtin_bit_cast(T, RawBytes<sizeof(T)>{}));
    for (std::size_t i = first; i < last; ++i)
        if (bytes.at[i] != 0) return false;
    return true;
}

template <class T, std::size_t first, std::size_t last>
concept HasNoPaddingIn = requires {
    typename std::bool_constant<read_bytes<T>(first, last)>;
};

/// A byte that bit-fields fill only in part cannot be read either, but setting it changes the value.
template <class T, std::size_t byte>
concept IsPadding = !HasNoPaddingIn<T, byte, byte + 1> && std::is_same_v<AsArgument<zero_except<T>(byte)>, AllZero<T>>;

template <class T, class Bytes = std::make_index_sequence<sizeof(T)>>
struct PaddingOf;

template <class T, std::size_t... byte>
struct PaddingOf<T, std::index_sequence<byte...>> {
    static constexpr bool flags[] = {IsPadding<T, byte>...};
};

/// Returns a flag for each byte, true for padding. It returns null if there is none, or if the compiler cannot tell
/// because the type is large or holds a pointer or a union. Such a type is copied whole, as is one with private
/// members.
template <class T>
constexpr const bool* padding_of() noexcept {
    if constexpr (std::has_unique_object_representations_v<T> || sizeof(T) > largest_searched_for_padding)
        return nullptr;
    else if constexpr (!HasNoPaddingIn<T, 0, 0> || HasNoPaddingIn<T, 0, sizeof(T)>) return nullptr;
    else return PaddingOf<T>::flags;
}

}  // namespace sloop::detail
