// Whether a value starts as zero bytes, which decides if a static world costs flash.
#pragma once

#include "basics.hpp"

namespace sloop::detail {

template <std::size_t size>
struct RawBytes {
    unsigned char at[size];
};

template <class T>
constexpr RawBytes<sizeof(T)> initial_bytes() noexcept {
    return __builtin_bit_cast(RawBytes<sizeof(T)>, T{});
}

template <class T>
constexpr bool is_zero_between(std::size_t first, std::size_t last) noexcept {
    const auto bytes = initial_bytes<T>();
    for (std::size_t i = first; i < last; ++i)
        if (bytes.at[i] != 0) return false;
    return true;
}

template <class T, std::size_t first, std::size_t last>
concept Readable = requires {
    typename std::bool_constant<is_zero_between<T>(first, last)>;
};

/// As template arguments, two values are the same if all their members are. Only a type whose members are all public
/// can be one.
template <auto value>
struct AsArgument {};

template <class T>
struct Boxed {
    T value;
};

/// The T whose bytes are zero, except that all the bits of byte `index` are set, if it has such a byte.
template <class T>
constexpr Boxed<T> zero_except(std::size_t index) noexcept {
    RawBytes<sizeof(T)> bytes{};
    for (std::size_t i = 0; i < sizeof(T); ++i) bytes.at[i] = i == index ? 0xff : 0;
    return __builtin_bit_cast(Boxed<T>, bytes);
}

template <class T>
using AllZero = AsArgument<zero_except<T>(sizeof(T))>;

/// It is also false for a type that cannot be a template argument.
template <class T>
concept DiffersFromZero = !std::is_same_v<AsArgument<Boxed<T>{T{}}>, AllZero<T>>;

/// Padding cannot be read at compile time, so a range that holds some is halved until the padding stands alone. A byte
/// that bit-fields fill only in part cannot be read either, so there the whole value is compared.
template <class T, std::size_t first, std::size_t last>
constexpr bool is_zero_but_for_padding() noexcept {
    constexpr std::size_t middle = (first + last) / 2;
    if constexpr (Readable<T, first, last>) return is_zero_between<T>(first, last);
    else if constexpr (middle == first) return !DiffersFromZero<T>;
    else return is_zero_but_for_padding<T, first, middle>() && is_zero_but_for_padding<T, middle, last>();
}

/// False also where the compiler cannot tell: for a type with an initialiser and a pointer, or one that is not plain.
template <class T>
constexpr bool starts_as_zero() noexcept {
    if constexpr (std::is_trivially_default_constructible_v<T>) return true;
    else if constexpr (!std::is_trivially_copyable_v<T>) return false;
    else if constexpr (!Readable<T, 0, 0>) return false;
    else return is_zero_but_for_padding<T, 0, sizeof(T)>();
}

}  // namespace sloop::detail
