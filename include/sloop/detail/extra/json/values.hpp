// One value from JSON.
// Needs: nlohmann_json
#pragma once

#include "../rebuild/file_limits.hpp"
#include "ids.hpp"
#include "numbers.hpp"

namespace sloop::detail::json {

/// An optional of such a type is written in brackets, or null would stand for two things.
template <class T>
inline constexpr bool may_be_null = form_of<T> == Form::handle || form_of<T> == Form::optional;

/// What a value is read against.
struct Context {
    const Document& document;
    const Ids& ids;
    /// Of the world's own handles.
    unsigned index_bits;
    unsigned generation_bits;
};

/// A handle of another type than the world's belongs to another world, so it is two numbers and never an id.
template <class Entity>
bool read_handle(const Context& context, const Node& node, Entity& value) {
    const Document& document = context.document;
    Numbers found;
    if (Entity::index_bits == context.index_bits && Entity::generation_bits == context.generation_bits) {
        if (!context.ids.resolve(node, found)) return false;
    } else if (node.type != Type::null && !parse_handle(document.text(node), found)) {
        return document.fail(node, Error::mismatch,
                             "this is not the world's handle type; expected \"index:generation\"");
    }
    return fit_handle(found.index, found.generation, value, document.failure) || document.on_line_of(node);
}

template <class T>
bool read_value(const Context& context, const Node& node, T& value, unsigned depth = 0);

/// Reads one element of a sequence or an optional, and gives it to `keep`.
template <class Element, class Keep>
bool read_element(const Context& context, const Node& node, unsigned depth, Keep keep) {
    if (depth > most_depth) return refuse_depth(context.document.failure) || context.document.on_line_of(node);
    auto element = blank<Element>();
    if (!read_value(context, node, element, depth)) return false;
    keep(std::move(element));
    return true;
}

inline bool expect_length(const Document& document, const Node& node, std::uint64_t length) {
    return expect(document, node, Type::array) &&
           (node.size == length || document.fail(node, Error::mismatch, "expected ", length, " elements but found ",
                                                 std::uint64_t{node.size}));
}

template <class T>
bool read_array(const Context& context, const Node& node, T& value, unsigned depth) {
    constexpr std::size_t size = ArrayOf<T>::size;
    const Document& document = context.document;
    if constexpr (std::is_same_v<ElementOf<T>, char>) {
        if (node.type == Type::string) {
            const std::string_view text = document.text(node);
            if (text.size() >= size)
                return document.fail(node, Error::mismatch, "the text is longer than ", std::uint64_t{size - 1},
                                     " bytes");
            for (std::size_t i = 0; i < size; ++i) as_mutable(value[i]) = i < text.size() ? text[i] : '\0';
            return true;
        }
    }
    return expect_length(document, node, size) &&
           read_elements(document, node, [&](const Node& element, std::size_t index) {
               return read_value(context, element, as_mutable(value[index]), depth);
           });
}

/// A string that is not UTF-8 comes as an array of its bytes.
template <class T>
bool read_sequence(const Context& context, const Node& node, T& value, unsigned depth) {
    const Document& document = context.document;
    const bool is_text = form_of<T> == Form::string && node.type != Type::array;
    if (!expect(document, node, is_text ? Type::string : Type::array)) return false;
    if ((is_text ? node.text.size : node.size) > value.max_size())
        return document.fail(node, Error::no_room, "there are more elements than this type holds");
    value.clear();
    if constexpr (form_of<T> == Form::string) {
        if (is_text) {
            value.append(document.text(node).data(), node.text.size);
            return true;
        }
    }
    const unsigned inner = form_of<T> == Form::string ? depth : depth + 1;
    return read_elements(document, node, [&](const Node& element, std::size_t) {
        return read_element<ElementOf<T>>(context, element, inner,
                                          [&](ElementOf<T>&& read) { value.push_back(std::move(read)); });
    });
}

template <class T>
bool read_optional(const Context& context, const Node& node, T& value, unsigned depth) {
    value.reset();
    if (node.type == Type::null) return true;
    // An id needs no brackets.
    const bool wrapped =
        may_be_null<ElementOf<T>> && (form_of<ElementOf<T>> != Form::handle || node.type == Type::array);
    return (!wrapped || expect_length(context.document, node, 1)) &&
           read_element<ElementOf<T>>(context, wrapped ? *node.begin() : node, depth + 1,
                                      [&](ElementOf<T>&& read) { value.emplace(std::move(read)); });
}

/// A save leaves out version 1. In a level, a structure that names no version has the present one.
template <class T>
bool read_structure(const Context& context, const Node& node, T& value, unsigned depth) {
    const Document& document = context.document;
    unsigned version = context.ids.in_save() ? 1 : version_of<T>();
    const auto read_version = [&](const Node& member) {
        return read_integer(document, member, version) &&
               (check_version(version, version_of<T>(), document.failure) || document.on_line_of(member));
    };
    const auto read_field = [&](const char* name, auto& field) {
        return read_member(document, node, name,
                           [&](const Node& member) { return read_value(context, member, as_mutable(field), depth); });
    };
    const auto each_name = [&](Nearest& nearest) {
        each_field(
            std::as_const(value), [&](const char* name, const auto&) { return nearest(name), true; }, version);
    };
    return expect(document, node, Type::object) && read_member(document, node, "$version", read_version) &&
           each_field(value, read_field, version) &&
           refuse_the_rest(document, node, Error::mismatch,
                           version < version_of<T>() ? "field (for its \"$version\")" : "field", each_name);
}

template <class T>
bool read_value(const Context& context, const Node& node, T& value, [[maybe_unused]] unsigned depth) {
    constexpr Form form = saved_form<T>();
    const Document& document = context.document;
    if constexpr (form == Form::opaque) {
        return false;
    } else if constexpr (form == Form::boolean) {
        value = node.truth;
        return expect(document, node, Type::boolean);
    } else if constexpr (form == Form::float32 || form == Form::float64) {
        return read_float(document, node, value);
    } else if constexpr (form == Form::handle) {
        return read_handle(context, node, value);
    } else if constexpr (form == Form::array) {
        return read_array(context, node, value, depth);
    } else if constexpr (form == Form::string || form == Form::sequence) {
        return read_sequence(context, node, value, depth);
    } else if constexpr (form == Form::optional) {
        return read_optional(context, node, value, depth);
    } else if constexpr (form == Form::structure) {
        return read_structure(context, node, value, depth);
    } else {
        if constexpr (form == Form::character) {
            if (node.type == Type::string && node.text.size == 1) {
                value = document.text(node).front();
                return true;
            }
        }
        return read_integer(document, node, value);
    }
}

}  // namespace sloop::detail::json
