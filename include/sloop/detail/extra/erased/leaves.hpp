// A value as a flat list of named leaves, which can be read and written without knowing its type.
#pragma once

#include <cfloat>
#include <cstring>

#include "../../../field.hpp"
#include "../../../outcome.hpp"
#include "../common/short_text.hpp"
#include "../reflect/forms.hpp"

namespace sloop::detail {

template <class Handle>
constexpr sloop::Entity widen(Handle entity) noexcept {
    return make_handle<sloop::Entity>(entity.index(), entity.generation());
}

/// Null if the handle has too many bits to be one of that type.
template <class Handle>
constexpr Handle narrow(sloop::Entity entity) noexcept {
    const auto result = make_handle<Handle>(entity.index(), entity.generation());
    return widen(result) == entity ? result : Handle{};
}

template <class T>
constexpr bool is_text() noexcept {
    if constexpr (form_of<T> == Form::array) return std::is_same_v<ElementOf<T>, char>;
    else return form_of<T> == Form::string;
}

template <class T>
FieldValue read_leaf([[maybe_unused]] const T& leaf) {
    constexpr Form form = form_of<T>;
    if constexpr (form == Form::boolean || form == Form::float32 || form == Form::float64) {
        return leaf;
    } else if constexpr (form == Form::signed_byte || form == Form::signed_integer || form == Form::enumeration) {
        return static_cast<std::int64_t>(static_cast<IntegerOf<T>>(leaf));
    } else if constexpr (form == Form::unsigned_integer) {
        return static_cast<std::uint64_t>(leaf);
    } else if constexpr (form == Form::character || form == Form::unsigned_byte) {
        return std::uint64_t{static_cast<unsigned char>(leaf)};
    } else if constexpr (form == Form::handle) {
        return widen(leaf);
    } else if constexpr (form == Form::string) {
        return std::string_view(leaf.data(), leaf.size());
    } else if constexpr (is_text<T>()) {
        const std::string_view all(&leaf[0], ArrayOf<T>::size);
        return all.substr(0, all.find('\0'));
    } else {
        return {};
    }
}

template <class T, class Wide>
Outcome write_integer_leaf(T* leaf, Wide value) noexcept {
    using Narrow = IntegerOf<T>;
    const auto number = static_cast<Narrow>(value);
    // An enum is read as signed, so one of 64 bits must take that back.
    constexpr bool any_sign =
        std::is_signed_v<Narrow> == std::is_signed_v<Wide> || (std::is_enum_v<T> && sizeof(T) == 8);
    const bool flips = !any_sign && static_cast<std::int64_t>(value) < 0;
    if (static_cast<Wide>(number) != value || flips) return Outcome::out_of_range;
    if (leaf != nullptr) std::memcpy(leaf, &number, sizeof number);
    return Outcome::ok;
}

template <class T>
Outcome write_text_leaf(T* leaf, std::string_view text) {
    if constexpr (form_of<T> == Form::string) {
        if (text.size() > T().max_size()) return Outcome::out_of_range;
        if (leaf != nullptr) leaf->assign(text.data(), text.size());
    } else {
        if (text.size() >= ArrayOf<T>::size) return Outcome::out_of_range;
        if (leaf != nullptr)
            for (std::size_t i = 0; i < ArrayOf<T>::size; ++i) (*leaf)[i] = i < text.size() ? text[i] : '\0';
    }
    return Outcome::ok;
}

/// A number goes into a float, and an integer into an integer, if in range. Given null, it only checks.
template <class T, class Value>
Outcome write_leaf([[maybe_unused]] T* leaf, [[maybe_unused]] const Value& value) {
    constexpr Form form = form_of<T>;
    constexpr bool is_number = std::is_arithmetic_v<Value> && !std::is_same_v<Value, bool>;
    if constexpr (form == Form::boolean ? std::is_same_v<Value, bool> : std::is_floating_point_v<T> && is_number) {
        if constexpr (form == Form::float32 && std::is_same_v<Value, double>)
            if (const double size = value < 0 ? -value : value; size > double{FLT_MAX} && size <= DBL_MAX)
                return Outcome::out_of_range;
        if (leaf != nullptr) *leaf = static_cast<T>(value);
        return Outcome::ok;
    } else if constexpr (form != Form::boolean && std::is_integral_v<IntegerOf<T>> && is_number &&
                         std::is_integral_v<Value>) {
        return write_integer_leaf(leaf, value);
    } else if constexpr (form == Form::handle && std::is_same_v<Value, sloop::Entity>) {
        if (value && !narrow<T>(value)) return Outcome::out_of_range;
        if (leaf != nullptr) *leaf = narrow<T>(value);
        return Outcome::ok;
    } else if constexpr (is_text<T>() && std::is_same_v<Value, std::string_view>) {
        return write_text_leaf(leaf, value);
    } else {
        return Outcome::wrong_type;
    }
}

struct FindConst {
    template <class... Members>
    constexpr auto operator()(Members&...) const noexcept {
        return std::integer_sequence<bool, std::is_const_v<Members>...>{};
    }
};

/// What a `Fields` shows is taken to be writable.
template <class T>
constexpr bool is_const_member([[maybe_unused]] std::size_t position) noexcept {
    if constexpr (HasFields<T>) {
        return false;
    } else {
        return [position]<bool... flags>(std::integer_sequence<bool, flags...>) {
            constexpr bool all[] = {flags..., false};
            return all[position];
        }
        (decltype(with_members(std::declval<T&>(), FindConst{})){});
    }
}

/// Paths that are longer are cut, and so cannot be told apart. Their leaves are read-only.
using Path = ShortText<256>;

/// Calls `f(path, leaf, writable)` on each leaf until it returns false. A const member is not `writable`, whether or
/// not the value as a whole is const.
template <class T, class F>
bool each_leaf(T& value, const Path& path, bool writable, F& f, unsigned depth = 0) {
    using Plain = std::remove_const_t<T>;
    constexpr Form form = form_of<Plain>;
    if constexpr (is_text<Plain>()) {
        return f(path, value, writable);
    } else if constexpr (form == Form::array || form == Form::sequence) {
        if (depth == most_depth || std::begin(value) == std::end(value)) return f(path, value, false);
        std::uint64_t index = 0;
        for (auto&& element : value) {
            Path inner = path;
            inner.append("[");
            inner.append(index++);
            inner.append("]");
            // An element of a std::vector<bool> is no object, so a copy stands in for it.
            if constexpr (std::is_same_v<ElementOf<Plain>, bool>) {
                std::conditional_t<std::is_const_v<T>, const bool, bool> flag = element;
                const bool going = f(inner, flag, writable);
                if constexpr (!std::is_const_v<T>) element = flag;
                if (!going) return false;
            } else if (!each_leaf(element, inner, writable, f, depth + (form == Form::sequence ? 1 : 0))) {
                return false;
            }
        }
        return true;
    } else if constexpr (form == Form::optional) {
        return value.has_value() && depth < most_depth ? each_leaf(*value, path, writable, f, depth + 1)
                                                       : f(path, value, false);
    } else if constexpr (form == Form::structure) {
        std::size_t position = 0;
        return each_field(value, [&](const char* name, auto& member) {
            Path inner = path;
            inner.append(path.empty() ? "" : ".");
            inner.append(name);
            const bool open = writable && !is_const_member<Plain>(position++);
            if constexpr (std::is_const_v<T>) return each_leaf(std::as_const(member), inner, open, f, depth);
            else return each_leaf(as_mutable(member), inner, open, f, depth);
        });
    } else {
        return f(path, value, writable && form != Form::opaque);
    }
}

/// Writes the leaf at a path. A lambda would be compiled again for each component type; this is for each type of leaf.
struct LeafWriter {
    std::string_view wanted;
    const FieldValue& replacement;
    Outcome outcome = Outcome::unknown_name;

    template <class Leaf>
    bool operator()(const Path& path, [[maybe_unused]] Leaf& leaf, bool writable) {
        if (wanted != path.c_str()) return true;
        writable = writable && !path.full();
        std::remove_const_t<Leaf>* target = nullptr;
        if constexpr (!std::is_const_v<Leaf>) target = __builtin_addressof(leaf);
        outcome = writable ? write(target) : Outcome::read_only;
        return false;
    }

    template <class Leaf>
    Outcome write(Leaf* target) const {
        return std::visit([target](const auto& held) { return write_leaf(target, held); }, replacement);
    }
};

/// With a const value it only tells what would happen.
template <class T>
Outcome write_field(T& value, std::string_view wanted, const FieldValue& replacement) {
    LeafWriter writer{wanted, replacement};
    each_leaf(value, {}, true, writer);
    return writer.outcome;
}

}  // namespace sloop::detail
