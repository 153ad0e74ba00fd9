// Reads and writes a value's leaves by path, without knowing its type. A leaf is a field with no fields of its own,
// such as a number or a string.
#pragma once

#include <cfloat>
#include <cstring>

#include "../../../field.hpp"
#include "../../../outcome.hpp"
#include "../common/short_text.hpp"
#include "../reflect/type.hpp"

namespace sloop::detail {

template <class Handle>
constexpr sloop::Entity widen(Handle entity) noexcept {
    return make_handle<sloop::Entity>(entity.index(), entity.generation());
}

/// Returns null if the index or the generation does not fit in `Handle`.
template <class Handle>
constexpr Handle narrow(sloop::Entity entity) noexcept {
    const auto result = make_handle<Handle>(entity.index(), entity.generation());
    return widen(result) == entity ? result : Handle{};
}

inline FieldValue read_leaf(const Type& type, const void* leaf) {
    if (is_text(type)) {
        const std::string_view all(reinterpret_cast<const char*>(elements_of(type, leaf)), length_of(type, leaf));
        return type.form == Form::string ? all : all.substr(0, all.find('\0'));
    }
    if (!type.is_scalar()) return {};
    if (type.form == Form::float32) return load_as<float>(leaf);
    if (type.form == Form::float64) return load_as<double>(leaf);
    if (type.form == Form::handle)
        return make_handle<sloop::Entity>(handle_at(type, leaf).index, handle_at(type, leaf).generation);
    const std::uint64_t bits = bits_of(type, leaf);
    if (type.form == Form::boolean) return bits != 0;
    if (type.is_signed || type.form == Form::enumeration) return static_cast<std::int64_t>(bits);
    return bits;
}

inline Outcome write_text_leaf(const Type& type, void* leaf, std::string_view text) {
    if (text.size() > (type.form == Form::string ? type.calls->most() : type.count - 1)) return Outcome::out_of_range;
    if (leaf == nullptr) return Outcome::ok;
    // `text` may point into the leaf itself. It is then no longer than the leaf, so grow before the copy but shrink
    // after it.
    const bool grows = text.size() > length_of(type, leaf);
    if (grows) type.calls->resize(leaf, text.size());
    std::byte* const letters = elements_of(type, leaf);
    if (!text.empty()) std::memmove(letters, text.data(), text.size());
    if (type.form == Form::array) std::memset(letters + text.size(), 0, type.count - text.size());
    else if (!grows) type.calls->resize(leaf, text.size());
    return Outcome::ok;
}

template <class Float>
Outcome float_bits(const FieldValue& value, std::uint64_t& bits) noexcept {
    Float number = 0;
    if (const auto* const wide = std::get_if<double>(&value)) {
        if (const double size = *wide < 0 ? -*wide : *wide;
            sizeof(Float) == 4 && size > double{FLT_MAX} && size <= DBL_MAX)
            return Outcome::out_of_range;
        number = static_cast<Float>(*wide);
    } else if (const auto* const single = std::get_if<float>(&value)) number = static_cast<Float>(*single);
    else if (const auto* const whole = std::get_if<std::int64_t>(&value)) number = static_cast<Float>(*whole);
    else if (const auto* const count = std::get_if<std::uint64_t>(&value)) number = static_cast<Float>(*count);
    else return Outcome::wrong_type;
    bits = __builtin_bit_cast(UnsignedOf<sizeof(Float) * 8>, number);
    return Outcome::ok;
}

/// Converts `value` to the bits of a scalar field. A float takes any number, and an integer only an integer in range.
inline Outcome scalar_bits(const Type& type, const FieldValue& value, std::uint64_t& bits) {
    if (type.form == Form::float32) return float_bits<float>(value, bits);
    if (type.form == Form::float64) return float_bits<double>(value, bits);
    if (type.form == Form::handle) {
        const auto* const entity = std::get_if<sloop::Entity>(&value);
        if (entity == nullptr) return Outcome::wrong_type;
        bits = std::uint64_t{entity->index()} << type.count | entity->generation();
        return holds_handle(type, entity->index(), entity->generation()) ? Outcome::ok : Outcome::out_of_range;
    }
    if (type.form == Form::boolean) {
        const bool* const flag = std::get_if<bool>(&value);
        bits = flag != nullptr && *flag ? 1 : 0;
        return flag != nullptr ? Outcome::ok : Outcome::wrong_type;
    }
    const auto* const whole = std::get_if<std::int64_t>(&value);
    if (whole != nullptr) bits = static_cast<std::uint64_t>(*whole);
    else if (const auto* const count = std::get_if<std::uint64_t>(&value)) bits = *count;
    else return Outcome::wrong_type;
    // `read_leaf` returns every enum as signed, so a 64-bit enum must accept negative numbers too.
    const bool any_sign = type.is_signed == (whole != nullptr) || (type.form == Form::enumeration && type.size == 8);
    return (any_sign || bits >> 63 == 0) && holds_bits(type, bits) ? Outcome::ok : Outcome::out_of_range;
}

/// If `leaf` is null, it only checks whether the write would succeed.
inline Outcome write_leaf(const Type& type, void* leaf, const FieldValue& value) {
    if (is_text(type)) {
        const auto* const text = std::get_if<std::string_view>(&value);
        return text != nullptr ? write_text_leaf(type, leaf, *text) : Outcome::wrong_type;
    }
    std::uint64_t bits = 0;
    const Outcome outcome = scalar_bits(type, value, bits);
    if (outcome == Outcome::ok && leaf != nullptr) set_bits(type, leaf, bits);
    return outcome;
}

/// Longer paths are truncated and may then be ambiguous, so their leaves are read-only.
using Path = ShortText<256>;

/// Receives a leaf's path, type and address, and whether it may be written.
using LeafVisitor = Callback<const Path&, const Type&, void*, bool>;

/// Visits each leaf until the visitor returns false. A const member is not `writable`, nor is the key of a set or a
/// map. A variant's alternative is a field of it.
inline bool each_leaf(const Type& type, void* value, Visit visit, const Path& path, bool writable, LeafVisitor visitor,
                      unsigned depth = 0) {
    if (type.form <= Form::string || is_text(type))
        return visitor(path, type, value, writable && type.form != Form::opaque && !path.full());
    if (type.nests() && (depth++ == most_depth || type.calls->length(value) == 0))
        return visitor(path, type, value, false);
    std::uint64_t position = 0;
    return each_part(type, value, visit, [&](const char* name, const Type& inner, void* part) {
        Path longer = path;
        if (name != nullptr) {
            longer.append(path.empty() ? "" : ".");
            longer.append(name);
        } else if (type.form != Form::optional) {
            longer.append("[");
            longer.append(position);
            longer.append("]");
        }
        const bool fixed = type.form == Form::structure && type.calls == nullptr
                               ? (type.parts.members[position].offset & const_member) != 0
                               : type.is_constant;
        ++position;
        return each_leaf(inner, part, visit, longer, writable && !fixed, visitor, depth);
    });
}

inline void show_fields(const Type& type, void* value, bool writable, Callback<const Field&> callback) {
    auto show = [&](const Path& path, const Type& leaf_type, void* leaf, bool open) {
        return callback(Field{path.c_str(), read_leaf(leaf_type, leaf), open});
    };
    each_leaf(type, value, Visit::show, {}, writable, LeafVisitor::to(show));
}

/// Writes the leaf at a path. With `Visit::show` it only tells what would happen.
inline Outcome write_field(const Type& type, void* value, Visit visit, std::string_view wanted,
                           const FieldValue& replacement) {
    Outcome outcome = Outcome::unknown_name;
    auto write = [&](const Path& path, const Type& leaf_type, void* leaf, bool writable) {
        if (wanted != path.c_str()) return true;
        outcome =
            writable ? write_leaf(leaf_type, visit == Visit::edit ? leaf : nullptr, replacement) : Outcome::read_only;
        return false;
    };
    each_leaf(type, value, visit, {}, true, LeafVisitor::to(write));
    return outcome;
}

}  // namespace sloop::detail
