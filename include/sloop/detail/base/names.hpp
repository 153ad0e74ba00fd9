// The names of kinds, for panics and for compile errors. An enumerator's name is read at compile time from the
// compiler's text for a function's signature, such as `__PRETTY_FUNCTION__`.
#pragma once

#include "basics.hpp"

namespace sloop::detail {

struct Spelling {
    const char* text;
    std::size_t size;
};

/// The last identifier or number before the `trailer` characters that end a function's signature.
constexpr Spelling last_word(const char* text, std::size_t size, std::size_t trailer) noexcept {
    const std::size_t last = size - trailer;
    std::size_t first = last;
    while (text[first - 1] != ':' && text[first - 1] != ' ' && text[first - 1] != ')' && text[first - 1] != '<')
        --first;
    return {text + first, last - first};
}

template <auto value>
constexpr auto spelling_of() noexcept {
#if defined(__GNUC__) || defined(__clang__)
    return last_word(__PRETTY_FUNCTION__, sizeof(__PRETTY_FUNCTION__), sizeof("]"));
#else
    return last_word(__FUNCSIG__, sizeof(__FUNCSIG__), sizeof(">(void) noexcept"));
#endif
}

template <std::size_t size>
struct Text {
    char text[size + 1]{};

    constexpr explicit Text(const char* from) noexcept {
        for (std::size_t i = 0; i < size; ++i) text[i] = from[i];
    }
};

/// An enumerator's name, or its number if it has none. It is a copy, so that the rest of the signature stays out of the
/// binary.
template <auto kind>
inline constexpr Text<spelling_of<kind>().size> name_of{spelling_of<kind>().text};

// A `static_assert` has a fixed message, but compilers print its condition beside that. These templates put the kind's
// name, or the expected signature of a callback, into the condition.

template <auto kind>
struct TheKind;

template <class Culprit, bool holds>
inline constexpr bool holds_for = holds;

template <class Signature, bool holds>
inline constexpr bool callback_is = holds;

}  // namespace sloop::detail
