// The members of a plain aggregate: how many, with what types, names and offsets, all found by the compiler.
#pragma once

#include <initializer_list>

#include "../../base/copyable.hpp"
#include "type_names.hpp"

namespace sloop::detail {

inline constexpr std::size_t most_members = 32;

#if defined(__GNUC__) || defined(__clang__)
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wmissing-field-initializers"
#pragma GCC diagnostic ignored "-Wmissing-braces"
#pragma GCC diagnostic ignored "-Wconversion"
#endif

// The language cannot make a list of `{}` or of bindings from a number, so both are written out.
// clang-format off

/// Whether a T can be built from `count` pairs of empty braces and then the `Next`, if there is one. Each `{}`
/// initialises exactly one member, even a C array. A value would initialise only the array's first element.
template <std::size_t count, class T, class... Next>
inline constexpr bool takes = count == 0 && requires { T{Next{}...}; };

#define SLOOP_TAKES(n, ...) template <class T, class... Next> inline constexpr bool takes<n, T, Next...> = requires { T{__VA_ARGS__, Next{}...}; };
SLOOP_TAKES(1, {})
SLOOP_TAKES(2, {},{})
SLOOP_TAKES(3, {},{},{})
SLOOP_TAKES(4, {},{},{},{})
SLOOP_TAKES(5, {},{},{},{},{})
SLOOP_TAKES(6, {},{},{},{},{},{})
SLOOP_TAKES(7, {},{},{},{},{},{},{})
SLOOP_TAKES(8, {},{},{},{},{},{},{},{})
SLOOP_TAKES(9, {},{},{},{},{},{},{},{},{})
SLOOP_TAKES(10, {},{},{},{},{},{},{},{},{},{})
SLOOP_TAKES(11, {},{},{},{},{},{},{},{},{},{},{})
SLOOP_TAKES(12, {},{},{},{},{},{},{},{},{},{},{},{})
SLOOP_TAKES(13, {},{},{},{},{},{},{},{},{},{},{},{},{})
SLOOP_TAKES(14, {},{},{},{},{},{},{},{},{},{},{},{},{},{})
SLOOP_TAKES(15, {},{},{},{},{},{},{},{},{},{},{},{},{},{},{})
SLOOP_TAKES(16, {},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{})
SLOOP_TAKES(17, {},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{})
SLOOP_TAKES(18, {},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{})
SLOOP_TAKES(19, {},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{})
SLOOP_TAKES(20, {},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{})
SLOOP_TAKES(21, {},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{})
SLOOP_TAKES(22, {},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{})
SLOOP_TAKES(23, {},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{})
SLOOP_TAKES(24, {},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{})
SLOOP_TAKES(25, {},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{})
SLOOP_TAKES(26, {},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{})
SLOOP_TAKES(27, {},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{})
SLOOP_TAKES(28, {},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{})
SLOOP_TAKES(29, {},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{})
SLOOP_TAKES(30, {},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{})
SLOOP_TAKES(31, {},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{})
SLOOP_TAKES(32, {},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{})
SLOOP_TAKES(33, {},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{})
#undef SLOOP_TAKES

/// It stops early at a member that refuses `{}`.
template <class T, std::size_t count = 0>
constexpr std::size_t count_members() noexcept {
    if constexpr (takes<count + 1, T>) return count_members<T, count + 1>();
    else return count;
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

// clang-format off
/// Whether the aggregate has a base class. The second test rules out a first member that can be built from anything.
template <class T>
concept HasBase = requires { T{AnyBaseOf<T>{}}; } && !requires { T{Absent<T>{}}; };
// clang-format on

/// GCC spells an anonymous union like the type of `union {...} member`. Only GCC 12 tells them apart, by giving the
/// anonymous one no copy assignment.
template <class T>
constexpr bool is_anonymous_union() noexcept {
    if constexpr (!std::is_union_v<T>) return false;
#if defined(__GNUC__) && __GNUC__ == 12
    else if constexpr (std::is_copy_assignable_v<T>) return false;
#endif
    else return contains(type_spelling<T>(), "(anonymous union") || contains(type_spelling<T>(), "<unnamed union>");
}

/// Initialises any member but an anonymous union, for which a structured binding would be a raw compiler error.
/// It is never called, but Clang wants a body, as for `AnyMember`.
struct NamedMember {
    template <class T>
    requires(!is_anonymous_union<T>()) operator T() const&& { panic(Fault::not_copyable); }  // NOLINT(*-explicit-*)

private:
    template <class T>
    requires(is_anonymous_union<T>()) operator T() && { panic(Fault::not_copyable); }  // NOLINT(*-explicit-*)
};

template <std::size_t index, class T>
concept NamedAt = takes<index, T, NamedMember> || !takes<index, T, AnyMember>;

/// Whether the indices cover all the members, and none is an anonymous union.
template <class T, std::size_t... index>
constexpr bool can_bind(std::index_sequence<index...>) noexcept {
    return sizeof...(index) <= most_members && !takes<sizeof...(index), T, AnyMember> && (NamedAt<index, T> && ...);
}

/// A first member that refuses `{}` makes the count zero, which must not pass for a type with nothing to save.
template <class T>
concept PlainAggregate =
    std::is_class_v<T> && std::is_aggregate_v<T> && takes<0, T> && !HasBase<T> &&
    (count_members<T>() > 0 || std::is_empty_v<T>)&&can_bind<T>(std::make_index_sequence<count_members<T>()>{});

#if defined(__GNUC__) || defined(__clang__)
#pragma GCC diagnostic pop
#endif

struct ListTypes {
    template <class... Members>
    constexpr List<Members...> operator()(Members&...) const noexcept {
        return {};
    }
};

/// Const members keep their `const`.
template <class T>
using MemberTypes = decltype(with_members(std::declval<T&>(), ListTypes{}));

/// Gives the members addresses at compile time without building a T, which may not be possible there.
template <class T>
union Unbuilt {
    char nothing;
    T value;
    char bytes[sizeof(T)];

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

/// Where a member of `unbuilt<T>.value` lies. Addresses can be compared at compile time but not subtracted, so it
/// searches outwards from a guess.
template <class T>
constexpr std::size_t offset_in(const void* member, std::size_t guess) noexcept {
    for (std::size_t distance = 0; distance <= sizeof(T); ++distance)
        for (const std::size_t offset : {guess + distance, guess - distance})
            if (offset < sizeof(T) && member == &unbuilt<T>.bytes[offset]) return offset;
    return 0;
}

/// Where a member lies, and what it is called.
struct Position {
    const char* name;
    std::size_t offset;
};

/// The members of a type that lie at fixed offsets: their `Types`, and their `positions` in the same order. A
/// specialisation lists them for a type that is no aggregate.
template <class T>
struct MemberList {};

template <class T, class Types, class Indices>
struct ReflectedMembers;

template <class T, class... Members, std::size_t... index>
struct ReflectedMembers<T, List<Members...>, std::index_sequence<index...>> {
    using Types = List<Members...>;

    struct Positions {
        Position at[sizeof...(index) + 1];
    };

    static constexpr Positions found = [] {
        [[maybe_unused]] std::size_t end = 0;
        [[maybe_unused]] const auto next = [&end](const void* member, std::size_t size) {
            const std::size_t offset = size == 0 ? 0 : offset_in<T>(member, end);
            if (size != 0) end = offset + size;
            return offset;
        };
        return Positions{{{member_name<T, index>.text, next(pick_address<index>(member_addresses<T>).pointer,
                                                            std::is_empty_v<Members> ? 0 : sizeof(Members))}...}};
    }();
    static constexpr const Position* positions = found.at;
};

template <class T>
concept ListsMembers = requires {
    typename MemberList<T>::Types;
};

template <class T>
constexpr auto find_members() noexcept {
    if constexpr (ListsMembers<T>) return MemberList<T>{};
    else return ReflectedMembers<T, MemberTypes<T>, std::make_index_sequence<count_members<T>()>>{};
}

template <class T>
using MembersOf = decltype(find_members<T>());

template <class First, class Second>
requires(std::is_object_v<First>&& std::is_object_v<Second>) struct MemberList<std::pair<First, Second>> {
    using Pair = std::pair<First, Second>;
    using Types = List<First, Second>;
    static constexpr bool positional = true;
    static constexpr Position positions[] = {
        {"first", offset_in<Pair>(__builtin_addressof(unbuilt<Pair>.value.first), 0)},
        {"second", offset_in<Pair>(__builtin_addressof(unbuilt<Pair>.value.second), sizeof(First))}};
};

}  // namespace sloop::detail
