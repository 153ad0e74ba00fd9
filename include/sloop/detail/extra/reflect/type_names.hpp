// A type's name, read at compile time from the compiler's description of a function.
#pragma once

#include "../../base/names.hpp"

namespace sloop::detail {

constexpr bool in_identifier(char c) noexcept {
    return c == '_' || (c >= '0' && c <= '9') || ((c | 0x20) >= 'a' && (c | 0x20) <= 'z') || (c & 0x80) != 0;
}

constexpr bool starts_with(const char* text, const char* start) noexcept {
    for (; *start != '\0'; ++start, ++text)
        if (*text != *start) return false;
    return true;
}

constexpr bool contains(Spelling spelling, const char* part) noexcept {
    for (std::size_t at = 0; at < spelling.size; ++at)
        if (starts_with(spelling.text + at, part)) return true;
    return false;
}

/// The type's name with its scopes and template arguments, which each compiler spells in its own way.
template <class T>
constexpr auto type_spelling() noexcept {
#if defined(__GNUC__) || defined(__clang__)
    const char* first = __PRETTY_FUNCTION__;
    const char* const last = first + sizeof(__PRETTY_FUNCTION__) - sizeof("]");
    while (*first != '=') ++first;
    first += 2;
#else
    const char* first = __FUNCSIG__;
    const char* const last = first + sizeof(__FUNCSIG__) - sizeof(">(void) noexcept");
    while (*first != '<') ++first;
    ++first;
    if (starts_with(first, "class ") || starts_with(first, "struct ") || starts_with(first, "enum "))
        while (*first++ != ' ') {
        }
#endif
    return Spelling{first, static_cast<std::size_t>(last - first)};
}

/// Whether the standard library declares it. A class that derives from such a type is not one.
template <class T>
concept Standard = starts_with(type_spelling<T>().text, "std::");

/// The name alone, which every compiler gives alike: `Walk` for `ai::Walk<float>`.
constexpr Spelling unqualified(Spelling spelling) noexcept {
    std::size_t last = spelling.size;
    for (int depth = 0; last > 0 && (depth > 0 || !in_identifier(spelling.text[last - 1])); --last)
        depth += spelling.text[last - 1] == '>' ? 1 : spelling.text[last - 1] == '<' ? -1 : 0;
    std::size_t first = last;
    while (first > 0 && in_identifier(spelling.text[first - 1])) --first;
    return {spelling.text + first, last - first};
}

/// Whether a class template is among the scopes of a name. Those around a function do not count, since Clang leaves
/// them out.
constexpr bool lies_in_template(Spelling spelling) noexcept {
    bool found = false;
    int depth = 0;
    for (const char* at = spelling.text; at != spelling.text + spelling.size; ++at) {
        if (depth == 0 && *at == '<' && !starts_with(at, "<unnamed") && !starts_with(at, "<lambda")) found = true;
        if (depth == 0 && *at == '(' && at != spelling.text && at[-1] != ':') found = false;
        depth += *at == '<' || *at == '(' ? 1 : *at == '>' || *at == ')' ? -1 : 0;
    }
    return found;
}

}  // namespace sloop::detail
