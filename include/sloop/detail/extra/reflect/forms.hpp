// Classifies a type as one of the `Form`s, and makes the blank value that loading starts from.
#pragma once

#include <array>

#include "../../../entity.hpp"
#include "../../../fields.hpp"
#include "members.hpp"
#include "type.hpp"

namespace sloop {

template <class T, std::size_t limit>
class Bounded;

}  // namespace sloop

namespace sloop::detail {

template <class T>
concept HasFields = !requires {
    typename Fields<T>::Unspecialised;
};

// Containers are detected by their members, so that this file needs none of their headers. A class that derives from a
// container does not count as one, because its own members would be lost.

template <class T, class Owner>
requires std::is_same_v<T, Owner>
void declared_in(void (Owner::*)());

template <class T, class Size, class Owner>
requires(Standard<Owner> && sizeof(T) > sizeof(Owner)) void declared_in_smaller(Size (Owner::*)() const);

template <class T>
concept LooksLikeSequence = requires(T& sequence, typename T::value_type&& element) {
    detail::declared_in<T>(&T::clear);
    sequence.push_back(static_cast<typename T::value_type&&>(element));
    sequence.max_size();
    sequence.begin() != sequence.end();
};

/// Whether it wraps or derives from a container, and has other data too, which saving it as a sequence would lose.
template <class T>
constexpr bool adds_to_a_container() noexcept {
    if constexpr (Reflectable<T>)
        return []<class... Members>(List<Members...>) {
            return sizeof...(Members) > 1 && (LooksLikeSequence<std::remove_cv_t<Members>> || ...);
        }(MemberTypes<T>{});
    else return requires {
            detail::declared_in_smaller<T>(&T::max_size);
        };
}

template <class T>
concept Sequence = LooksLikeSequence<T> && !adds_to_a_container<T>();

template <class T>
concept String = Sequence<T> && std::is_same_v<typename T::traits_type::char_type, char>;

// clang-format off
/// A set or a map, with or without duplicates.
template <class T>
concept Sorted = requires { typename T::key_compare; typename T::node_type; } && Standard<T>;
// clang-format on

template <class T>
concept Unordered = requires {
    typename T::hasher;
    typename T::key_equal;
};

template <class T>
inline constexpr bool wraps_its_value = false;

template <template <class> class Wrapper, class T>
inline constexpr bool wraps_its_value<Wrapper<T>> = !std::is_aggregate_v<Wrapper<T>>;

template <class T>
concept Optional = wraps_its_value<T> && requires(T& optional, typename T::value_type&& value) {
    optional.has_value();
    optional.reset();
    optional.emplace(static_cast<typename T::value_type&&>(value));
    *optional;
};

// clang-format off
template <template <class...> class Template, class... Arguments> requires (std::is_object_v<Arguments> && ...)
List<Arguments...> arguments_of(const Template<Arguments...>*);

template <class T>
using ArgumentsOf = decltype(detail::arguments_of(static_cast<T*>(nullptr)));

template <class T>
concept Tuple = std::tuple_size<T>::value == ArgumentsOf<T>::size && Standard<T> && !ListsMembers<T>;

template <class T>
concept Variant = requires(T& variant) { variant.valueless_by_exception(); } && Standard<T> &&
                  ArgumentsOf<T>::size <= most_alternatives;

template <class T>
concept Duration = requires(T& duration) { typename T::rep; typename T::period; duration.count(); } && Standard<T>;

template <class T>
concept Bitset = requires(T& bits) { bits.to_ullong(); } && Standard<T>;
// clang-format on

/// The `size` elements of type `value_type` that make up a type. All but a bitset's lie side by side.
template <class T>
struct ArrayOf {
    static constexpr std::size_t size = 0;
};

template <class T, std::size_t count>
struct ArrayOf<T[count]> {
    using value_type = T;
    static constexpr std::size_t size = count;
};

template <class T, std::size_t count>
struct ArrayOf<std::array<T, count>> {
    using value_type = T;
    static constexpr std::size_t size = count;
};

template <template <std::size_t> class Bits, std::size_t count>
requires Bitset<Bits<count>>
struct ArrayOf<Bits<count>> {
    using value_type = bool;
    static constexpr std::size_t size = count;
};

/// The most elements that a sequence can have, if its type says so.
template <class T>
inline constexpr std::size_t bound_of = none;

template <class T, std::size_t limit>
inline constexpr std::size_t bound_of<Bounded<T, limit>> = limit;

template <class T>
constexpr Form find_form() noexcept {
    if constexpr (HasFields<T>) return Form::structure;
    else if constexpr (std::is_same_v<T, bool>) return Form::boolean;
    else if constexpr (std::is_same_v<T, char>) return Form::character;
    else if constexpr (std::is_same_v<T, std::byte>) return Form::unsigned_byte;
    else if constexpr (std::is_enum_v<T> || std::is_same_v<T, wchar_t>)
        return sizeof(T) > 8 ? Form::opaque : Form::enumeration;
    else if constexpr (std::is_integral_v<T>) {
        if constexpr (sizeof(T) > 8) return Form::opaque;
        else if constexpr (sizeof(T) == 1) return std::is_signed_v<T> ? Form::signed_byte : Form::unsigned_byte;
        else return std::is_signed_v<T> ? Form::signed_integer : Form::unsigned_integer;
    } else if constexpr (std::is_same_v<T, float>) return Form::float32;
    else if constexpr (std::is_same_v<T, double>) return Form::float64;
    else if constexpr (is_handle<T>) return Form::handle;
    else if constexpr (requires { typename ArrayOf<T>::value_type; })
        return ArrayOf<T>::size > 0 ? Form::array : Form::opaque;
    else if constexpr (!std::is_class_v<T>) return Form::opaque;
    else if constexpr (String<T>) return Form::string;
    else if constexpr (Sequence<T> || Sorted<T>) return Form::sequence;
    else if constexpr (Optional<T>) return Form::optional;
    else if constexpr (ListsMembers<T> || Reflectable<T> || Tuple<T> || Duration<T>) return Form::structure;
    else if constexpr (Variant<T>) return Form::variant;
    else return Form::opaque;
}

template <class T>
inline constexpr Form form_of = find_form<std::remove_cv_t<T>>();

/// A structure whose fields are reached through a visit, and not at fixed offsets.
template <class T>
concept Visited = HasFields<T> || Tuple<T> || Duration<T>;

/// The type's form, with a compile error if it cannot be saved.
template <class T>
constexpr Form saved_form() noexcept {
    constexpr bool known = form_of<T> != Form::opaque;
    static_assert(!std::is_pointer_v<T>,
                  "sloop: a raw pointer cannot be saved; store an id, or make the kind Transient");
    static_assert(known || !Unordered<T>,
                  "sloop: an unordered container has no order that survives a load; use std::map or std::set");
    static_assert(known || std::is_pointer_v<T> || Unordered<T>,
                  "sloop: this type is not a plain aggregate; specialise sloop::Fields for it, or use SLOOP_FIELDS");
    return form_of<T>;
}

template <class T>
constexpr auto find_element() noexcept {
    if constexpr (form_of<T> == Form::array) return std::type_identity<typename ArrayOf<T>::value_type>{};
    else return std::type_identity<typename T::value_type>{};
}

/// The element type of an array, a string, a sequence or an optional.
template <class T>
using ElementOf = std::remove_cv_t<typename decltype(find_element<T>())::type>;

template <class T>
constexpr unsigned version_of() noexcept {
    if constexpr (requires { Fields<T>::version; }) {
        static_assert(Fields<T>::version >= 1, "sloop: versions start at 1");
        return Fields<T>::version;
    } else {
        return 1;
    }
}

template <class T>
concept HasMaker = requires {
    Fields<T>::make();
};

/// Not `std::is_default_constructible`, which GCC 12 gets wrong for an aggregate with a const member. Such a type has
/// no default constructor, but can be built from `{}`.
template <class T>
concept HasDefaultConstructor = requires {
    T();
};

template <class T>
concept BuildsEmpty = HasDefaultConstructor<T> || PlainAggregate<T>;

/// Whether `T()` is the blank value, so that a container can build it in place.
template <class T>
concept BlankByDefault = HasDefaultConstructor<T> && !HasMaker<T>;

template <class T>
constexpr T blank();

/// For a pair or a tuple, which has no default constructor if one of its parts has none.
template <class T, class... Parts>
constexpr T blank_parts(List<Parts...>) {
    return T(blank<std::remove_cv_t<Parts>>()...);
}

/// The value that loading starts from.
template <class T>
constexpr T blank() {
    if constexpr (HasMaker<T>) return Fields<T>::make();
    else if constexpr (HasDefaultConstructor<T>) return T();
    else if constexpr (PlainAggregate<T>) return T{};
    else if constexpr (Tuple<T> || ListsMembers<T>) return blank_parts<T>(ArgumentsOf<T>{});
    else if constexpr (Variant<T>)
        return []<class First, class... Rest>(List<First, Rest...>) { return T(blank<First>()); }(ArgumentsOf<T>{});
    else {
        static_assert(HasMaker<T>,
                      "sloop: this type has no default constructor; give its sloop::Fields a static make()");
        return blank<T>();
    }
}

/// Lets a type that cannot move be made in its place.
template <class T>
struct BlankInPlace {
    operator T() const { return blank<T>(); }  // NOLINT(*-explicit-*)
};

template <class T>
SLOOP_ALWAYS_INLINE void* address_of(const T& value) noexcept {
    return const_cast<T*>(__builtin_addressof(value));
}

}  // namespace sloop::detail
