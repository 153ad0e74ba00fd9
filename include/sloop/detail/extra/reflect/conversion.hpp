// Converts a number to another type, if that loses nothing. It works on bits, so a chip needs no floating-point
// library.
#pragma once

#include <bit>

#include "type.hpp"

namespace sloop::detail {

/// The integers of any width, and the floats.
constexpr bool is_number(Form form) noexcept {
    return (form >= Form::character && form <= Form::unsigned_integer) || form == Form::float32 ||
           form == Form::float64;
}

/// An IEEE 754 format: a sign, an exponent that runs up to `top`, and a fraction.
struct FloatLayout {
    constexpr explicit FloatLayout(Form form) noexcept
        : fraction(form == Form::float32 ? 23 : 52),
          top(form == Form::float32 ? 255 : 2047),
          sign(form == Form::float32 ? 31 : 63) {}

    /// The power of two that the lowest bit of a denormal stands for.
    [[nodiscard]] constexpr int lowest() const noexcept { return 1 - top / 2 - fraction; }

    int fraction;
    int top;
    int sign;
};

/// `digits` times two to the `power`.
struct ExactNumber {
    std::uint64_t digits;
    int power = 0;
    bool negative = false;
    /// An infinity or a NaN, whose `digits` are its fraction, from the top bit down.
    bool special = false;

    constexpr ExactNumber(Form form, std::uint64_t bits) noexcept : digits(bits) {
        if (form >= Form::float32) {
            const FloatLayout layout(form);
            const int exponent = static_cast<int>(bits >> layout.fraction) & layout.top;
            negative = bits >> layout.sign != 0;
            special = exponent == layout.top;
            digits = bits << (64 - layout.fraction);
            if (special) return;
            digits = (digits >> 1 | std::uint64_t{exponent != 0} << 63) >> (63 - layout.fraction);
            power = layout.lowest() + (exponent != 0 ? exponent - 1 : 0);
        } else if ((form == Form::signed_byte || form == Form::signed_integer) && bits >> 63 != 0) {
            negative = true;
            digits = 0 - bits;
        }
        if (digits == 0) power = 0;
        for (; digits != 0 && (digits & 1) == 0; digits >>= 1) ++power;
    }

    [[nodiscard]] constexpr int width() const noexcept { return 64 - std::countl_zero(digits); }

    constexpr bool to_integer(bool is_signed, std::uint64_t& bits) const noexcept {
        if (special || power < 0 || width() + power > 64) return false;
        bits = negative ? 0 - (digits << power) : digits << power;
        return digits == 0 || (is_signed ? (bits >> 63 != 0) == negative : !negative);
    }

    constexpr bool to_float(FloatLayout layout, std::uint64_t& bits) const noexcept {
        int exponent = 0;
        bits = 0;
        if (special) {
            if (digits << layout.fraction != 0) return false;
            exponent = layout.top;
            bits = digits >> (64 - layout.fraction);
        } else if (digits != 0) {
            // The leading 1 of a normal number lands on the exponent, and adds one to it.
            exponent = power + width() - 1 - layout.fraction - layout.lowest();
            if (exponent < 0) exponent = 0;
            const int shift = power - layout.lowest() - exponent;
            if (shift < 0 || exponent + 1 >= layout.top) return false;
            bits = digits << shift;
        }
        bits += static_cast<std::uint64_t>(exponent) << layout.fraction | std::uint64_t{negative} << layout.sign;
        return true;
    }
};

/// Converts a number's bits to another form, or returns false if that is not exact. The caller checks an integer's
/// range with `holds_bits`.
template <Needs needs = Needs{}>
SLOOP_COLD bool convert_number(Form from, const Type& to, std::uint64_t& bits) noexcept {
    const ExactNumber number(from, bits);
    return needs.floats && to.form >= Form::float32 ? number.to_float(FloatLayout(to.form), bits)
                                                    : number.to_integer(to.is_signed, bits);
}

}  // namespace sloop::detail
