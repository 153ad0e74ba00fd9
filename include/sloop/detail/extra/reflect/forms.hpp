// Every type that can be saved has one of a few forms. Whatever walks over values is a case for each.
#pragma once

#include <array>

#include "../../../entity.hpp"
#include "../../../fields.hpp"
#include "members.hpp"

namespace sloop::detail {

/// The numbers are the type codes of the snapshot format. Integers wider than a byte share two forms, and enums one,
/// because their widths and signs differ between platforms.
enum class Form : std::uint8_t {
    opaque = 0,
    boolean = 1,
    character = 2,
    signed_byte = 3,
    unsigned_byte = 4,
    signed_integer = 5,
    unsigned_integer = 6,
    enumeration = 7,
    float32 = 8,
    float64 = 9,
    handle = 10,
    string = 11,
    array = 12,
    sequence = 13,
    optional = 14,
    structure = 15,
};

template <class T>
concept HasFields = !requires {
    typename Fields<T>::Unspecialised;
};

// Containers are known by what they can do, so that this file needs none of their headers. A class that derives from
// one is none, since its own members would be lost.

template <class T, class Owner>
requires std::is_same_v<T, Owner>
void declared_in(void (Owner::*)());

template <class T>
inline constexpr bool wraps_its_value = false;

template <template <class> class Wrapper, class T>
inline constexpr bool wraps_its_value<Wrapper<T>> = !std::is_aggregate_v<Wrapper<T>>;

template <class T>
concept Sequence = requires(T& sequence, typename T::value_type&& element) {
    detail::declared_in<T>(&T::clear);
    sequence.push_back(static_cast<typename T::value_type&&>(element));
    sequence.max_size();
    sequence.begin() != sequence.end();
};

template <class T>
concept String = Sequence<T> && std::is_same_v<typename T::traits_type::char_type, char>;

template <class T>
concept Optional = wraps_its_value<T> && requires(T& optional, typename T::value_type&& value) {
    optional.has_value();
    optional.reset();
    optional.emplace(static_cast<typename T::value_type&&>(value));
    *optional;
};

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
struct ArrayOf<std::array<T, count>> : ArrayOf<T[count == 0 ? 1 : count]> {
    static constexpr std::size_t size = count;
};

template <class T>
constexpr Form find_form() noexcept {
    if constexpr (HasFields<T>) return Form::structure;
    else if constexpr (std::is_same_v<T, bool>) return Form::boolean;
    else if constexpr (std::is_same_v<T, char>) return Form::character;
    else if constexpr (std::is_same_v<T, std::byte>) return Form::unsigned_byte;
    else if constexpr (std::is_enum_v<T> || std::is_same_v<T, wchar_t>) return Form::enumeration;
    else if constexpr (std::is_integral_v<T>) {
        if constexpr (sizeof(T) > 8) return Form::opaque;
        else if constexpr (sizeof(T) == 1) return std::is_signed_v<T> ? Form::signed_byte : Form::unsigned_byte;
        else return std::is_signed_v<T> ? Form::signed_integer : Form::unsigned_integer;
    } else if constexpr (std::is_same_v<T, float>) return Form::float32;
    else if constexpr (std::is_same_v<T, double>) return Form::float64;
    else if constexpr (is_handle<T>) return Form::handle;
    else if constexpr (requires { typename ArrayOf<T>::value_type; })
        return ArrayOf<T>::size > 0 ? Form::array : Form::opaque;
    else if constexpr (String<T>) return Form::string;
    else if constexpr (Sequence<T>) return Form::sequence;
    else if constexpr (Optional<T>) return Form::optional;
    else if constexpr (Reflectable<T>) return Form::structure;
    else return Form::opaque;
}

template <class T>
inline constexpr Form form_of = find_form<std::remove_cv_t<T>>();

/// The form of a type that must have one.
template <class T>
constexpr Form saved_form() noexcept {
    static_assert(!std::is_pointer_v<T>,
                  "sloop: a raw pointer cannot be saved; store an id, or make the kind Transient");
    static_assert(std::is_pointer_v<T> || form_of<T> != Form::opaque,
                  "sloop: this type is not a plain aggregate; specialise sloop::Fields for it");
    return form_of<T>;
}

/// Of an array, a sequence or an optional.
template <class T>
using ElementOf = std::remove_cv_t<
    typename std::conditional_t<form_of<T> == Form::array, ArrayOf<std::remove_cv_t<T>>, T>::value_type>;

template <class T>
using Underlying = typename std::conditional_t<std::is_enum_v<T>, std::underlying_type<T>, std::type_identity<T>>::type;

/// The integer type behind an enum, or the type itself. A char counts from 0 to 255 on every platform.
template <class T>
using IntegerOf = std::conditional_t<std::is_same_v<Underlying<T>, char>, unsigned char, Underlying<T>>;

template <class T>
using FloatBits = UnsignedOf<sizeof(T) * 8>;

/// Sequences and optionals may lie this deep inside each other, so that reading a recursive type has a bounded stack.
inline constexpr unsigned most_depth = 32;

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

/// An aggregate with a const member has none, though GCC 12's trait says otherwise. It can be built from `{}`.
template <class T>
concept HasDefaultConstructor = requires {
    T();
};

template <class T>
concept BuildsEmpty = HasDefaultConstructor<T> || PlainAggregate<T>;

/// The value that loading starts from.
template <class T>
constexpr T blank() {
    constexpr bool can = HasMaker<T> || BuildsEmpty<T>;
    static_assert(can, "sloop: this type has no default constructor; give its sloop::Fields a static make()");
    if constexpr (HasMaker<T>) return Fields<T>::make();
    else if constexpr (HasDefaultConstructor<T>) return T();
    else if constexpr (can) return T{};
    else return blank<T>();
}

/// The `field` of a `Fields::visit`. It calls `f(name, member)` until that returns false.
template <class F, bool writes>
class FieldVisitor {
public:
    constexpr FieldVisitor(F& f, unsigned version) noexcept : f_(f), version_(version) {}

    template <class Member>
    constexpr void operator()(const char* name, Member&& member) {
        static_assert(!writes || std::is_lvalue_reference_v<Member>,
                      "sloop: a temporary cannot be loaded into; pass a variable, and assign from it");
        going_ = going_ && f_(name, member);
    }

    /// The version of what is being read, or the present one.
    [[nodiscard]] constexpr unsigned version() const noexcept { return version_; }
    [[nodiscard]] constexpr bool finished() const noexcept { return going_; }

private:
    F& f_;
    unsigned version_;
    bool going_ = true;
};

/// Calls `f(name, member)` on the fields of a structure until it returns false. Returns whether none did.
template <class T, class F>
SLOOP_INLINE constexpr bool each_field(T& value, F f, unsigned version = version_of<std::remove_const_t<T>>()) {
    using Plain = std::remove_const_t<T>;
    if constexpr (HasFields<Plain>) {
        FieldVisitor<F, !std::is_const_v<T>> field(f, version);
        Fields<Plain>::visit(field, value);
        return field.finished();
    } else {
        return with_members(value, [&]<class... Members>(Members&... members) {
            return [&]<std::size_t... index>(std::index_sequence<index...>) {
                return (f(static_cast<const char*>(member_name<Plain, index>.text), members) && ...);
            }
            (std::index_sequence_for<Members...>{});
        });
    }
}

/// The same with `std::type_identity` of each member. Only a type with `Fields` is built for it.
template <class T, class F>
constexpr bool each_field_type(F f, [[maybe_unused]] unsigned version = version_of<T>()) {
    if constexpr (HasFields<T>) {
        const T value = blank<T>();
        const auto by_type = [&]<class Member>(const char* name, Member&) {
            return f(name, std::type_identity<std::remove_cv_t<Member>>{});
        };
        return each_field(value, by_type, version);
    } else {
        return [&]<class... Members, std::size_t... index>(List<Members...>, std::index_sequence<index...>) {
            return (f(static_cast<const char*>(member_name<T, index>.text), std::type_identity<Members>{}) && ...);
        }(MemberTypes<T>{}, std::make_index_sequence<MemberTypes<T>::size>{});
    }
}

/// A const member of a value that has just been built is filled in like any other, before anyone has read it.
template <class T>
constexpr std::remove_const_t<T>& as_mutable(T& member) noexcept {
    return const_cast<std::remove_const_t<T>&>(member);
}

}  // namespace sloop::detail
