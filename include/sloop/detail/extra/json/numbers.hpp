// Numbers to and from JSON, exactly and in any locale.
// Needs: nlohmann_json
#pragma once

#include <charconv>
#include <cmath>
#include <cstring>
#include <limits>

#include "../reflect/parsing.hpp"
#include "c_floats.hpp"
#include "members.hpp"
#include "output.hpp"

namespace sloop::detail::json {

// libc++ has `to_chars` and `from_chars` for floats without defining __cpp_lib_to_chars, so each is detected on its
// own. Apple's libc++ may declare one that the target system lacks.
template <class Float>
concept HasToChars =
#if defined(_LIBCPP_AVAILABILITY_HAS_TO_CHARS_FLOATING_POINT)
    _LIBCPP_AVAILABILITY_HAS_TO_CHARS_FLOATING_POINT != 0 &&
#endif
    requires(char* text, Float value) {
    std::to_chars(text, text, value, std::chars_format::general);
};

template <class Float>
concept HasFromChars =
#if defined(_LIBCPP_AVAILABILITY_HAS_FROM_CHARS_FLOATING_POINT)
    _LIBCPP_AVAILABILITY_HAS_FROM_CHARS_FLOATING_POINT != 0 &&
#endif
    requires(const char* text, Float& value) {
    std::from_chars(text, text, value, std::chars_format::general);
};

/// Classifies floats by their bits, because -ffast-math lets the compiler assume that there are no NaNs or infinities.
template <class Float>
struct Floating {
    using Bits = UnsignedOf<sizeof(Float) * 8>;
    static constexpr Bits sign = Bits{1} << (sizeof(Float) * 8 - 1);
    static constexpr Bits infinity = __builtin_bit_cast(Bits, std::numeric_limits<Float>::infinity());
    static constexpr Bits quiet_nan = infinity | infinity >> 1;

    static constexpr bool is_nan(Bits bits) noexcept { return (bits & ~sign) > infinity; }
};

/// A small whole number prints the same as an integer, which is much faster to format. Bits are compared, because the
/// processor may be set to treat denormals as zero.
template <class Float>
bool is_small_whole(Float value) noexcept {
    if (std::fabs(value) >= 100'000) return false;
    using Bits = typename Floating<Float>::Bits;
    const auto whole = static_cast<Float>(static_cast<std::int32_t>(value));
    return __builtin_bit_cast(Bits, whole) == __builtin_bit_cast(Bits, value);
}

template <class Float>
void write_float(Output& out, const void* address) {
    using F = Floating<Float>;
    const auto bits = load_as<typename F::Bits>(address);
    const auto value = load_as<Float>(address);
    if (F::is_nan(bits)) {
        out += "\"nan:";
        out.number(bits, 16);
        out += '"';
    } else if ((bits & ~F::sign) == F::infinity) {
        out += bits == F::infinity ? "\"inf\"" : "\"-inf\"";
    } else if (bits == F::sign) {
        out += "-0.0";  // other readers take -0 for an integer, and drop the sign
    } else if (is_small_whole(value)) {
        out.number(static_cast<std::int32_t>(value));
    } else if constexpr (HasToChars<Float>) {
        out.number(value);
    } else {
        out += c_digits(value);
    }
}

template <class Float>
bool read_named_float(const Document& document, const Node& node, Float& value) {
    using F = Floating<Float>;
    const std::string_view name = document.text(node);
    typename F::Bits bits = 0;
    if (name == "inf") bits = F::infinity;
    else if (name == "-inf") bits = F::infinity | F::sign;
    else if (name == "nan") bits = F::quiet_nan;
    else if (!name.starts_with("nan:") || !parse_all(name.substr(4), bits, 16) || !F::is_nan(bits))
        return document.fail(node, Error::mismatch, "expected a number but found the string ", quoted(name).c_str());
    std::memcpy(&value, &bits, sizeof bits);
    return true;
}

/// Returns false if the number overflows to infinity. It may also do so if it underflows to zero.
template <class Float>
bool parse_float(std::string_view digits, Float& value) {
    if constexpr (HasFromChars<Float>) {
        return std::from_chars(digits.data(), digits.data() + digits.size(), value).ec == std::errc{};
    } else {
        const Float nearest = c_float<Float>(digits);
        if (nearest == 0 || !std::isfinite(nearest)) return false;
        value = nearest;
        return true;
    }
}

/// Whether converting this double to a float gives the same result as parsing its digits as a float. Rounding twice can
/// differ if the double is exactly halfway between two floats, or outside their normal range.
inline bool rounds_as_its_digits(double number) noexcept {
    const double size = std::fabs(number);
    return size >= 0x1p-126 && size < 0x1p127 && (__builtin_bit_cast(std::uint64_t, number) & 0x1fffffff) != 0x10000000;
}

template <class Float>
bool read_float(const Document& document, const Node& node, Float& value) {
    if (node.type == NodeType::string) return read_named_float(document, node, value);
    if (!expect(document, node, NodeType::number)) return false;
    // Prefer the digits to the parser's double, which depends on the locale and can round to the wrong float.
    if constexpr (std::is_same_v<Float, double>) {
        if (!node.exact && parse_float(document.text(node), value)) return true;
    } else if (!node.exact && !(document.parsed_fractions() && rounds_as_its_digits(node.number))) {
        if (parse_float(document.text(node), value)) return true;
        constexpr double rounds_to_infinity = 0x1.ffffffp127;
        if (std::fabs(node.number) >= rounds_to_infinity)
            return document.fail(node, Error::mismatch, "the number is out of range for a float");
    }
    value = static_cast<Float>(node.number);
    return true;
}

enum class Whole { yes, no, too_large };

/// Finds a JSON number's absolute value, if it is whole. It works on the digits, so that `9007199254740993.0` is exact.
inline Whole magnitude_of(std::string_view text, std::uint64_t& magnitude) {
    if (text.starts_with('-')) text.remove_prefix(1);
    if (parse_all(text, magnitude)) return Whole::yes;

    const std::size_t mark = (std::min)(text.find_first_of("eE"), text.size());
    std::int64_t exponent = 0;
    for (const char c : text.substr(mark))
        if (c >= '0' && c <= '9') exponent = std::min<std::int64_t>(exponent * 10 + (c - '0'), std::int64_t{1} << 40);
    if (text.find('-') != std::string_view::npos) exponent = -exponent;

    std::string digits(text.substr(0, mark));
    if (const std::size_t point = digits.find('.'); point != std::string::npos)
        exponent -= static_cast<std::int64_t>(digits.erase(point, 1).size() - point);
    for (; !digits.empty() && digits.back() == '0'; ++exponent) digits.pop_back();
    magnitude = 0;
    if (digits.empty()) return Whole::yes;
    if (exponent < 0) return Whole::no;
    if (exponent > 20) return Whole::too_large;
    return parse_all(digits.append(static_cast<std::size_t>(exponent), '0'), magnitude) ? Whole::yes : Whole::too_large;
}

inline bool read_whole(const Document& document, const Node& node, std::uint64_t most_below, std::uint64_t most_above,
                       std::uint64_t& bits) {
    if (!expect(document, node, NodeType::number)) return false;
    const bool negative = document.text(node).starts_with('-');
    std::uint64_t magnitude = 0;
    const Whole whole = magnitude_of(document.text(node), magnitude);
    if (whole == Whole::no) return document.fail(node, Error::mismatch, "expected a whole number");
    if (whole == Whole::too_large || magnitude > (negative ? most_below : most_above))
        return document.fail(node, Error::mismatch, "the number is out of range: ", most_below > 0 ? "-" : "",
                             most_below, " to ", most_above);
    bits = negative ? 0 - magnitude : magnitude;
    return true;
}

template <class Unsigned>
bool read_unsigned(const Document& document, const Node& node, Unsigned& value) {
    std::uint64_t bits = 0;
    const bool read = read_whole(document, node, 0, std::numeric_limits<Unsigned>::max(), bits);
    value = static_cast<Unsigned>(bits);
    return read;
}

/// For an integer or an enum.
inline bool read_integer(const Document& document, const Node& node, const Type& type, std::uint64_t& bits) {
    const std::uint64_t most = ~std::uint64_t{0} >> (64 - type.bits + (type.is_signed ? 1 : 0));
    return read_whole(document, node, type.is_signed ? most + 1 : 0, most, bits);
}

}  // namespace sloop::detail::json
