// The fields of the structures that have no fixed offsets: a type with `Fields`, a tuple and a duration.
#pragma once

#include "forms.hpp"

namespace sloop::detail {

/// A name that is put together at compile time.
template <std::size_t capacity>
struct MadeName {
    char text[capacity]{};
    std::size_t size = 0;

    constexpr MadeName& add(const char* letters, std::size_t count = none) noexcept {
        for (std::size_t i = 0; i < count && letters[i] != '\0'; ++i) text[size++] = letters[i];
        return *this;
    }

    constexpr MadeName& add_number(std::uint64_t number) noexcept {
        if (number >= 10) add_number(number / 10);
        text[size++] = static_cast<char>('0' + number % 10);
        return *this;
    }
};

template <std::size_t position>
inline constexpr MadeName<4> position_name = MadeName<4>().add_number(position);

/// A duration's one field is named for its unit, so that a change of unit is refused like a renamed field.
template <std::uint64_t above, std::uint64_t below>
inline constexpr MadeName<48> unit_name = [] {
    MadeName<48> name;
    if (above == 1 && below == 1'000'000'000) return name.add("nanoseconds");
    if (above == 1 && below == 1'000'000) return name.add("microseconds");
    if (above == 1 && below == 1000) return name.add("milliseconds");
    if (above == 1 && below == 1) return name.add("seconds");
    if (above == 60 && below == 1) return name.add("minutes");
    if (above == 3600 && below == 1) return name.add("hours");
    return name.add("ticks_").add_number(above).add("_").add_number(below);
}();

template <std::size_t>
void get() = delete;  // so that `get<i>(value)` is looked up beside the value

/// Calls `field(name, member)` for each field.
template <class Self, class Field>
constexpr void visit_fields(Field& field, Self& value) {
    using T = std::remove_const_t<Self>;
    if constexpr (HasFields<T>) {
        Fields<T>::visit(field, value);
    } else if constexpr (Duration<T>) {
        typename T::rep count = value.count();
        field(unit_name<T::period::num, T::period::den>.text, count);
        if constexpr (!std::is_const_v<Self>) value = T(count);
    } else {
        [&]<std::size_t... index>(std::index_sequence<index...>) {
            (field(position_name<index>.text, get<index>(value)), ...);
        }
        (std::make_index_sequence<ArgumentsOf<T>::size>{});
    }
}

/// What a variant's alternative is called in a file: its type's own name, or a word that is the same on every platform.
template <class T>
constexpr auto type_label() noexcept {
    constexpr Form form = form_of<T>;
    constexpr Spelling own = unqualified(type_spelling<T>());
    MadeName<own.size + 12> name;
    if (form == Form::string) return name.add("string");
    if (form == Form::handle) return name.add("entity");
    if (std::is_integral_v<T> && form >= Form::signed_byte && form <= Form::unsigned_integer)
        return name.add(std::is_signed_v<T> ? "int" : "uint").add_number(8 * sizeof(T));
    return name.add(own.text, own.size);
}

/// The second alternative of one name has `_2` after it, and so on.
template <std::size_t index, class... Alternatives>
inline constexpr auto alternative_name = [] {
    auto name = type_label<std::remove_cv_t<Nth<index, Alternatives...>>>();
    const auto same = [&](const auto& other) { return other.size == name.size && starts_with(other.text, name.text); };
    const bool twins[] = {same(type_label<std::remove_cv_t<Alternatives>>())...};
    std::size_t earlier = 0;
    for (std::size_t i = 0; i != index; ++i) earlier += twins[i] ? 1U : 0U;
    return earlier == 0 ? name : name.add("_").add_number(earlier + 1);
}();

}  // namespace sloop::detail
