// Integers and handles from text, for JSON and the inspector.
#pragma once

#include <charconv>
#include <string_view>

#include "type.hpp"

namespace sloop::detail {

/// Returns false unless the whole text is an integer that fits.
template <class Integer>
bool parse_all(std::string_view text, Integer& value, int base = 10) noexcept {
    const auto [rest, error] = std::from_chars(text.data(), text.data() + text.size(), value, base);
    return error == std::errc{} && rest == text.data() + text.size();
}

/// Parses `index:generation`. Leading zeros are refused, so that a handle has only one spelling.
inline bool parse_handle(std::string_view text, HandleParts& handle) noexcept {
    const auto parse = [](std::string_view digits, std::uint32_t& number) {
        return (digits.size() == 1 || !digits.starts_with('0')) && parse_all(digits, number);
    };
    const std::size_t colon = text.find(':');
    return colon != std::string_view::npos && parse(text.substr(0, colon), handle.index) &&
           parse(text.substr(colon + 1), handle.generation);
}

}  // namespace sloop::detail
