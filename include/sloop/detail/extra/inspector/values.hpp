// Formats a field's value as text that parses back exactly, parses it, and adjusts it when the user drags.
// Needs: imgui
#pragma once

#include <cerrno>
#include <cmath>
#include <cstdlib>

#include "../reflect/parsing.hpp"
#include "editor.hpp"

namespace sloop::detail::inspector {

/// Returns false unless the whole text is a number of type `T`.
template <class T>
bool parse_number(const std::string& text, T& number) {
    if constexpr (std::is_integral_v<T>) {
        return parse_all(text, number);
    } else {
        char* end = nullptr;
        errno = 0;
        if constexpr (std::is_same_v<T, float>) number = std::strtof(text.c_str(), &end);
        else number = std::strtod(text.c_str(), &end);
        return end == text.data() + text.size() && !text.empty() && !(errno == ERANGE && std::isinf(number));
    }
}

/// Accepts `index:generation`, `null`, or an index alone, which means the entity now in that slot.
inline bool parse_entity(AnyWorld world, const std::string& text, sloop::Entity& entity) {
    entity = {};
    if (text == "null") return true;
    if (HandleParts handle; parse_all(text, handle.index)) entity = world.entity_at(handle.index);
    else if (parse_handle(text, handle) && handle.generation != 0)
        entity = make_handle<sloop::Entity>(handle.index, handle.generation);
    return static_cast<bool>(entity);
}

/// Parses `text` as the type that `value` already holds. A string value then points into `text`.
inline bool parse(AnyWorld world, const std::string& text, FieldValue& value) {
    const auto read = [&]<class T>(T& held) {
        if constexpr (std::is_same_v<T, std::string_view>) return held = text, true;
        else if constexpr (std::is_same_v<T, sloop::Entity>) return parse_entity(world, text, held);
        else if constexpr (std::is_arithmetic_v<T> && !std::is_same_v<T, bool>) return parse_number(text, held);
        else return false;
    };
    return std::visit(read, value);
}

/// A float gets the fewest digits, from 6 up, that parse back to the same value.
inline std::string format(const FieldValue& value) {
    const auto write = []<class T>(const T& held) -> std::string {
        if constexpr (std::is_floating_point_v<T>) {
            char text[32];
            for (int digits = 6; digits <= 17; ++digits) {
                std::snprintf(text, sizeof text, "%.*g", digits, static_cast<double>(held));
                if (T again{}; parse_number(text, again) && again == held) break;
            }
            return text;
        } else if constexpr (std::is_same_v<T, bool>) return held ? "true" : "false";
        else if constexpr (std::is_integral_v<T>) return std::to_string(held);
        else if constexpr (std::is_same_v<T, sloop::Entity>) return text_of(held);
        else if constexpr (std::is_same_v<T, std::string_view>) return std::string(held);
        else return "(nothing to show)";
    };
    return std::visit(write, value);
}

/// For each pixel, moves an integer by 1, and a float by 1% but at least 0.01. Returns false if the value is not a
/// number, or would overflow.
inline bool nudge(FieldValue& value, int pixels) {
    const auto move = [pixels]<class T>(T& held) {
        if constexpr (std::is_floating_point_v<T>) {
            held += static_cast<T>(pixels) * std::fmax(std::fabs(held), T{1}) / 100;
            return true;
        } else if constexpr (std::is_integral_v<T> && !std::is_same_v<T, bool>) {
            const auto moved = static_cast<T>(static_cast<std::uint64_t>(held) + static_cast<std::uint64_t>(pixels));
            return (moved > held) == (pixels > 0) && (held = moved, true);
        } else {
            return false;
        }
    };
    return pixels != 0 && std::visit(move, value);
}

}  // namespace sloop::detail::inspector
