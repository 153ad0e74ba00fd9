// Converts floats to and from text with the C library, for standard libraries whose <charconv> handles only integers.
#pragma once

#include <clocale>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <limits>
#include <string>
#include <string_view>
#include <type_traits>

namespace sloop::detail::json {

/// `digits` must use the locale's decimal point.
template <class Float>
Float parse_local(const char* digits) noexcept {
    if constexpr (std::is_same_v<Float, float>) return std::strtof(digits, nullptr);
    else return std::strtod(digits, nullptr);
}

inline std::string with_point_replaced(std::string digits, std::string_view from, std::string_view to) {
    const std::size_t at = digits.find(from);
    if (at != std::string::npos) digits.replace(at, from.size(), to);
    return digits;
}

/// Parses a JSON number to the nearest float, which may be infinite.
template <class Float>
Float c_float(std::string_view digits) {
    return parse_local<Float>(with_point_replaced(std::string(digits), ".", std::localeconv()->decimal_point).c_str());
}

/// Formats a finite value as std::to_chars would: with the fewest digits that parse back to it.
template <class Float>
std::string c_digits(Float value) {
    char text[48];
    int decimals = 0;
    for (;; ++decimals) {
        std::snprintf(text, sizeof text, "%.*e", decimals, static_cast<double>(value));
        if (decimals + 1 == std::numeric_limits<Float>::max_digits10 || parse_local<Float>(text) == value) break;
        // Floats are twice as far apart above a power of two as below it. So rounding the last digit up may parse back
        // correctly when rounding to the nearest does not.
        char& last = std::strrchr(text, 'e')[-1];
        if (last != '9' && (++last, parse_local<Float>(text) == value)) break;
    }
    const std::string_view point = std::localeconv()->decimal_point;
    std::string scientific = with_point_replaced(text, point, ".");

    const int places = decimals - static_cast<int>(std::strtol(std::strrchr(text, 'e') + 1, nullptr, 10));
    // If the fixed form overflows `text` it is truncated, but is still longer than the scientific one, and so unused.
    if (std::snprintf(text, sizeof text, "%.*f", places > 0 ? places : 0, static_cast<double>(value)) < 0)
        return scientific;
    std::string fixed = with_point_replaced(text, point, ".");
    return fixed.size() <= scientific.size() ? fixed : scientific;
}

}  // namespace sloop::detail::json
