// The names of an enum's values from -128 to 255, all read from the compiler's description of one function.
#pragma once

#include "type_names.hpp"

namespace sloop::detail {

template <class T>
using Underlying = typename std::conditional_t<std::is_enum_v<T>, std::underlying_type<T>, std::type_identity<T>>::type;

/// The integer type behind an enum, or the type itself. A char counts from 0 to 255 on every platform.
template <class T>
using IntegerOf = std::conditional_t<std::is_same_v<Underlying<T>, char>, unsigned char, Underlying<T>>;

inline constexpr int lowest_named = -128;
inline constexpr int highest_named = 255;
inline constexpr std::size_t most_enumerators = highest_named - lowest_named + 1;

/// Whether the enum can hold that number. For an enum with no fixed underlying type, newer Clang refuses a constant
/// that needs more bits than its enumerators do.
template <class Enum, int number>
concept HasValue = static_cast<long long>(static_cast<IntegerOf<Enum>>(number)) == number &&
                   (number >= 0 || std::is_signed_v<IntegerOf<Enum>>)
#if defined(__clang__)
                   &&requires {
    typename std::integral_constant<Enum, static_cast<Enum>(number)>;
}
#endif
;

/// Halves a bound until the enum has that value.
template <class Enum, int bound>
constexpr int value_within() noexcept {
    if constexpr (bound == 0 || HasValue<Enum, bound>) return bound;
    else return value_within<Enum, bound / 2>();
}

/// A list such as `{Rig::brig, (Rig)1, Rig::junk}`, up to the end of its last value.
template <auto... values>
constexpr auto values_spelling() noexcept {
#if defined(__GNUC__) || defined(__clang__)
    return Spelling{__PRETTY_FUNCTION__, sizeof(__PRETTY_FUNCTION__) - sizeof("}]")};
#else
    return Spelling{__FUNCSIG__, sizeof(__FUNCSIG__) - sizeof(">(void) noexcept")};
#endif
}

template <class Enum, int lowest, int... step>
constexpr Spelling spell_values(std::integer_sequence<int, step...>) noexcept {
    return values_spelling<__builtin_bit_cast(Enum, static_cast<IntegerOf<Enum>>(lowest + step))...>();
}

/// The values that have a name, from the highest down.
struct FoundEnumerators {
    Spelling names[most_enumerators]{};
    int numbers[most_enumerators]{};
    std::size_t count = 0;
    std::size_t letters = 0;
};

/// How far it is from a word back to the end of the value before it.
constexpr std::size_t distance_to_comma(const char* word) noexcept {
    const char* at = word - 1;
    for (int depth = 0; depth > 0 || *at != ','; --at)
        depth += *at == ')' || *at == '>' ? 1 : *at == '(' || *at == '<' ? -1 : 0;
    return static_cast<std::size_t>(word - at);
}

/// Parses the list from its end. All names share one prefix and all numbers another, so each prefix is measured once.
constexpr FoundEnumerators parse_values(Spelling list, int lowest, int highest) noexcept {
    FoundEnumerators found;
    std::size_t prefixes[2]{};
    const char* last = list.text + list.size;
    for (int number = highest; number >= lowest; --number) {
        const char* first = last;
        while (in_identifier(first[-1]) || first[-1] == '-') --first;
        const bool named = *first != '-' && (*first < '0' || *first > '9');
        if (named) {
            found.names[found.count] = {first, static_cast<std::size_t>(last - first)};
            found.letters += found.names[found.count].size + 1;
            found.numbers[found.count++] = number;
        }
        if (number == lowest) break;
        std::size_t& prefix = prefixes[named ? 1 : 0];
        if (prefix == 0 || *(first - prefix) != ',') prefix = distance_to_comma(first);
        last = first - prefix;
    }
    return found;
}

/// Clang has no names for an enum in a class template until one of them is used. So that all compilers agree, such an
/// enum is given no names.
template <class Enum>
constexpr FoundEnumerators find_enumerators() noexcept {
    if constexpr (lies_in_template(type_spelling<Enum>())) {
        return {};
    } else {
        constexpr int lowest = value_within<Enum, lowest_named>();
        constexpr int highest = value_within<Enum, highest_named>();
        return parse_values(spell_values<Enum, lowest>(std::make_integer_sequence<int, highest - lowest + 1>{}), lowest,
                            highest);
    }
}

struct Enumerator {
    const char* name;
    int number;
};

/// `list` has `count` enumerators, by ascending number.
template <class Enum>
class Enumerators {
    static constexpr FoundEnumerators found = find_enumerators<Enum>();

    // A copy, so that the compiler's description stays out of the program.
    struct Letters {
        char at[found.letters + 1]{};

        constexpr Letters() noexcept {
            for (std::size_t i = 0, end = 0; i < found.count; ++i, ++end)
                for (std::size_t j = 0; j < found.names[i].size; ++j) at[end++] = found.names[i].text[j];
        }
    };
    static constexpr Letters letters{};

    struct List {
        Enumerator at[found.count == 0 ? 1 : found.count]{};

        constexpr List() noexcept {
            for (std::size_t i = 0, first = 0; i < found.count; first += found.names[i++].size + 1)
                at[found.count - 1 - i] = {letters.at + first, found.numbers[i]};
        }
    };

public:
    static constexpr std::size_t count = found.count;
    static constexpr List list{};
};

}  // namespace sloop::detail
