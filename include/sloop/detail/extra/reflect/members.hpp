// The members of a plain aggregate: how many, of what types and with what names, all found by the compiler.
#pragma once

#include "../../base/names.hpp"
#include "../../base/types.hpp"

namespace sloop::detail {

inline constexpr std::size_t most_members = 32;

#if defined(__GNUC__) || defined(__clang__)
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wmissing-field-initializers"
#endif

// The language cannot make a list of `{}` or of bindings from a number, so both are written out.
// clang-format off

/// Empty braces initialise one member each, also a C array, into which a value would be elided.
template <class T>
constexpr std::size_t count_members() noexcept {
    if constexpr (requires { T{{},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{}}; }) return 33;
    else if constexpr (requires { T{{},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{}}; }) return 32;
    else if constexpr (requires { T{{},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{}}; }) return 31;
    else if constexpr (requires { T{{},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{}}; }) return 30;
    else if constexpr (requires { T{{},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{}}; }) return 29;
    else if constexpr (requires { T{{},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{}}; }) return 28;
    else if constexpr (requires { T{{},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{}}; }) return 27;
    else if constexpr (requires { T{{},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{}}; }) return 26;
    else if constexpr (requires { T{{},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{}}; }) return 25;
    else if constexpr (requires { T{{},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{}}; }) return 24;
    else if constexpr (requires { T{{},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{}}; }) return 23;
    else if constexpr (requires { T{{},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{}}; }) return 22;
    else if constexpr (requires { T{{},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{}}; }) return 21;
    else if constexpr (requires { T{{},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{}}; }) return 20;
    else if constexpr (requires { T{{},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{}}; }) return 19;
    else if constexpr (requires { T{{},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{}}; }) return 18;
    else if constexpr (requires { T{{},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{}}; }) return 17;
    else if constexpr (requires { T{{},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{}}; }) return 16;
    else if constexpr (requires { T{{},{},{},{},{},{},{},{},{},{},{},{},{},{},{}}; }) return 15;
    else if constexpr (requires { T{{},{},{},{},{},{},{},{},{},{},{},{},{},{}}; }) return 14;
    else if constexpr (requires { T{{},{},{},{},{},{},{},{},{},{},{},{},{}}; }) return 13;
    else if constexpr (requires { T{{},{},{},{},{},{},{},{},{},{},{},{}}; }) return 12;
    else if constexpr (requires { T{{},{},{},{},{},{},{},{},{},{},{}}; }) return 11;
    else if constexpr (requires { T{{},{},{},{},{},{},{},{},{},{}}; }) return 10;
    else if constexpr (requires { T{{},{},{},{},{},{},{},{},{}}; }) return 9;
    else if constexpr (requires { T{{},{},{},{},{},{},{},{}}; }) return 8;
    else if constexpr (requires { T{{},{},{},{},{},{},{}}; }) return 7;
    else if constexpr (requires { T{{},{},{},{},{},{}}; }) return 6;
    else if constexpr (requires { T{{},{},{},{},{}}; }) return 5;
    else if constexpr (requires { T{{},{},{},{}}; }) return 4;
    else if constexpr (requires { T{{},{},{}}; }) return 3;
    else if constexpr (requires { T{{},{}}; }) return 2;
    else if constexpr (requires { T{{}}; }) return 1;
    else return 0;
}

#define SLOOP_BIND(n, ...) else if constexpr (count == n) { auto& [__VA_ARGS__] = value; return f(__VA_ARGS__); }

/// Returns `f(members...)`.
template <class T, class F>
SLOOP_INLINE constexpr auto with_members([[maybe_unused]] T& value, F f) {
    constexpr std::size_t count = count_members<std::remove_const_t<T>>();
    if constexpr (count == 0) return f();
    SLOOP_BIND(1, m0)
    SLOOP_BIND(2, m0,m1)
    SLOOP_BIND(3, m0,m1,m2)
    SLOOP_BIND(4, m0,m1,m2,m3)
    SLOOP_BIND(5, m0,m1,m2,m3,m4)
    SLOOP_BIND(6, m0,m1,m2,m3,m4,m5)
    SLOOP_BIND(7, m0,m1,m2,m3,m4,m5,m6)
    SLOOP_BIND(8, m0,m1,m2,m3,m4,m5,m6,m7)
    SLOOP_BIND(9, m0,m1,m2,m3,m4,m5,m6,m7,m8)
    SLOOP_BIND(10, m0,m1,m2,m3,m4,m5,m6,m7,m8,m9)
    SLOOP_BIND(11, m0,m1,m2,m3,m4,m5,m6,m7,m8,m9,m10)
    SLOOP_BIND(12, m0,m1,m2,m3,m4,m5,m6,m7,m8,m9,m10,m11)
    SLOOP_BIND(13, m0,m1,m2,m3,m4,m5,m6,m7,m8,m9,m10,m11,m12)
    SLOOP_BIND(14, m0,m1,m2,m3,m4,m5,m6,m7,m8,m9,m10,m11,m12,m13)
    SLOOP_BIND(15, m0,m1,m2,m3,m4,m5,m6,m7,m8,m9,m10,m11,m12,m13,m14)
    SLOOP_BIND(16, m0,m1,m2,m3,m4,m5,m6,m7,m8,m9,m10,m11,m12,m13,m14,m15)
    SLOOP_BIND(17, m0,m1,m2,m3,m4,m5,m6,m7,m8,m9,m10,m11,m12,m13,m14,m15,m16)
    SLOOP_BIND(18, m0,m1,m2,m3,m4,m5,m6,m7,m8,m9,m10,m11,m12,m13,m14,m15,m16,m17)
    SLOOP_BIND(19, m0,m1,m2,m3,m4,m5,m6,m7,m8,m9,m10,m11,m12,m13,m14,m15,m16,m17,m18)
    SLOOP_BIND(20, m0,m1,m2,m3,m4,m5,m6,m7,m8,m9,m10,m11,m12,m13,m14,m15,m16,m17,m18,m19)
    SLOOP_BIND(21, m0,m1,m2,m3,m4,m5,m6,m7,m8,m9,m10,m11,m12,m13,m14,m15,m16,m17,m18,m19,m20)
    SLOOP_BIND(22, m0,m1,m2,m3,m4,m5,m6,m7,m8,m9,m10,m11,m12,m13,m14,m15,m16,m17,m18,m19,m20,m21)
    SLOOP_BIND(23, m0,m1,m2,m3,m4,m5,m6,m7,m8,m9,m10,m11,m12,m13,m14,m15,m16,m17,m18,m19,m20,m21,m22)
    SLOOP_BIND(24, m0,m1,m2,m3,m4,m5,m6,m7,m8,m9,m10,m11,m12,m13,m14,m15,m16,m17,m18,m19,m20,m21,m22,m23)
    SLOOP_BIND(25, m0,m1,m2,m3,m4,m5,m6,m7,m8,m9,m10,m11,m12,m13,m14,m15,m16,m17,m18,m19,m20,m21,m22,m23,m24)
    SLOOP_BIND(26, m0,m1,m2,m3,m4,m5,m6,m7,m8,m9,m10,m11,m12,m13,m14,m15,m16,m17,m18,m19,m20,m21,m22,m23,m24,m25)
    SLOOP_BIND(27, m0,m1,m2,m3,m4,m5,m6,m7,m8,m9,m10,m11,m12,m13,m14,m15,m16,m17,m18,m19,m20,m21,m22,m23,m24,m25,m26)
    SLOOP_BIND(28, m0,m1,m2,m3,m4,m5,m6,m7,m8,m9,m10,m11,m12,m13,m14,m15,m16,m17,m18,m19,m20,m21,m22,m23,m24,m25,m26,m27)
    SLOOP_BIND(29, m0,m1,m2,m3,m4,m5,m6,m7,m8,m9,m10,m11,m12,m13,m14,m15,m16,m17,m18,m19,m20,m21,m22,m23,m24,m25,m26,m27,m28)
    SLOOP_BIND(30, m0,m1,m2,m3,m4,m5,m6,m7,m8,m9,m10,m11,m12,m13,m14,m15,m16,m17,m18,m19,m20,m21,m22,m23,m24,m25,m26,m27,m28,m29)
    SLOOP_BIND(31, m0,m1,m2,m3,m4,m5,m6,m7,m8,m9,m10,m11,m12,m13,m14,m15,m16,m17,m18,m19,m20,m21,m22,m23,m24,m25,m26,m27,m28,m29,m30)
    SLOOP_BIND(32, m0,m1,m2,m3,m4,m5,m6,m7,m8,m9,m10,m11,m12,m13,m14,m15,m16,m17,m18,m19,m20,m21,m22,m23,m24,m25,m26,m27,m28,m29,m30,m31)
}

#undef SLOOP_BIND

// clang-format on

template <class T>
struct AnyBaseOf {
    template <class Base>
    requires(std::is_base_of_v<Base, T> && !std::is_same_v<Base, T>) operator Base() const;  // NOLINT(*-explicit-*)
};

/// Whether the first thing to initialise is a base. A member that is made from anything would pass too, as it does
/// for a type that converts to nothing.
template <class T>
concept HasBase = requires {
    T{AnyBaseOf<T>{}};
}
&&!requires {
    T{Absent<T>{}};
};

/// A first member that refuses `{}` makes the count zero, which must not pass for a type with nothing to save.
template <class T>
concept PlainAggregate = std::is_class_v<T> && std::is_aggregate_v<T> && requires {
    T{};
} && !HasBase<T> && count_members<T>() <= most_members && (count_members<T>() > 0 || std::is_empty_v<T>);

#if defined(__GNUC__) || defined(__clang__)
#pragma GCC diagnostic pop
#endif

struct ListTypes {
    template <class... Members>
    constexpr List<std::remove_cv_t<Members>...> operator()(Members&...) const noexcept {
        return {};
    }
};

template <class T>
using MemberTypes = decltype(with_members(std::declval<T&>(), ListTypes{}));

/// Gives the members addresses at compile time without building a T, which may not be possible there.
template <class T>
union Unbuilt {
    char nothing;
    T value;

    constexpr Unbuilt() noexcept : nothing{} {}
    constexpr ~Unbuilt() {}  // NOLINT(modernize-use-equals-default): the default may be deleted
};

// Clang takes such a union for a literal type only if T is one. The addresses are constants either way.
#if defined(__clang__)
template <class T>
[[clang::no_destroy]] inline const Unbuilt<T> unbuilt;
#else
template <class T>
inline constexpr Unbuilt<T> unbuilt;
#endif

/// Clang takes a member's address as a template argument only inside a struct.
template <class T>
struct Address {
    const T* pointer;
};

template <std::size_t index, class T>
struct NumberedAddress : Address<T> {};

template <std::size_t index, class T>
constexpr Address<T> pick_address(const NumberedAddress<index, T>& address) noexcept {
    return address;
}

template <class Indices, class... Members>
struct Addresses;

template <std::size_t... indices, class... Members>
struct Addresses<std::index_sequence<indices...>, Members...> : NumberedAddress<indices, Members>... {};

struct TakeAddresses {
    template <class... Members>
    constexpr Addresses<std::index_sequence_for<Members...>, Members...> operator()(
        const Members&... members) const noexcept {
        return {{{__builtin_addressof(members)}}...};
    }
};

/// False for an aggregate with a bit-field.
template <class T>
concept Addressable = requires {
    typename std::bool_constant<(static_cast<void>(with_members(unbuilt<T>.value, TakeAddresses{})), true)>;
};

template <class T>
concept Reflectable = PlainAggregate<T> && Addressable<T>;

template <class T>
inline constexpr auto member_addresses = with_members(unbuilt<T>.value, TakeAddresses{});

constexpr bool in_identifier(char c) noexcept {
    return c == '_' || (c >= '0' && c <= '9') || ((c | 0x20) >= 'a' && (c | 0x20) <= 'z') || (c & 0x80) != 0;
}

/// The compiler describes the address as a path to the member, whose name is the last identifier in it.
template <auto address>
constexpr auto member_spelling() noexcept {
#if defined(__GNUC__) || defined(__clang__)
    const char* const text = __PRETTY_FUNCTION__;
    std::size_t last = sizeof(__PRETTY_FUNCTION__) - sizeof("]");
#else
    const char* const text = __FUNCSIG__;
    std::size_t last = sizeof(__FUNCSIG__) - sizeof(">(void) noexcept");
#endif
    while (!in_identifier(text[last - 1])) --last;
    std::size_t first = last;
    while (in_identifier(text[first - 1])) --first;
    return Spelling{text + first, last - first};
}

template <class T, std::size_t index>
inline constexpr Spelling spelling_of_member = member_spelling<pick_address<index>(member_addresses<T>)>();

template <class T, std::size_t index>
inline constexpr Text<spelling_of_member<T, index>.size> member_name{spelling_of_member<T, index>.text};

}  // namespace sloop::detail
