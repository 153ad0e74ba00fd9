// One value as bytes. docs/formats.md specifies them.
#pragma once

#include "../reflect/forms.hpp"
#include "output.hpp"

namespace sloop::detail {

/// The bytes of a T's fields, if they are the same in memory as in a file; otherwise zero.
template <class T>
constexpr std::size_t verbatim_bytes() noexcept {
    constexpr Form form = form_of<T>;
    if constexpr (form == Form::character || form == Form::signed_byte || form == Form::unsigned_byte) {
        return 1;
    } else if constexpr (form == Form::float32 || form == Form::float64) {
        return std::endian::native == std::endian::little ? sizeof(T) : 0;
    } else if constexpr (form == Form::array) {
        return ArrayOf<T>::size * verbatim_bytes<ElementOf<T>>();
    } else if constexpr (form == Form::structure && !HasFields<T> && std::is_trivially_copyable_v<T>) {
        // Sizes alone would not do: an empty member may take no room in memory, and takes a byte in a file.
        return []<class... Members>(List<Members...>) {
            return ((verbatim_bytes<Members>() != 0) && ...) ? (verbatim_bytes<Members>() + ... + 0) : 0;
        }(MemberTypes<T>{});
    } else {
        return 0;
    }
}

/// It has no padding and needs no conversion, so whole runs of it can be copied.
template <class T>
inline constexpr bool verbatim = verbatim_bytes<std::remove_cv_t<T>>() == sizeof(T);

/// Returns false if sequences and optionals lie deeper than `most_depth`.
template <class Out, class T>
bool put_value(Out& out, const T& value, [[maybe_unused]] unsigned depth = 0) {
    constexpr Form form = saved_form<T>();
    if constexpr (verbatim<T>) {
        out.bytes(__builtin_addressof(value), sizeof(T));
    } else if constexpr (form == Form::boolean) {
        out.byte(value ? 1 : 0);
    } else if constexpr (form == Form::signed_integer || form == Form::enumeration) {
        // As bytes, since a loaded enum may lie outside the range of its enumerators.
        out.varint(zigzag(static_cast<std::int64_t>(__builtin_bit_cast(IntegerOf<T>, value))));
    } else if constexpr (form == Form::unsigned_integer) {
        out.varint(value);
    } else if constexpr (form == Form::float32 || form == Form::float64) {
        FloatBits<T> bits = 0;
        std::memcpy(&bits, &value, sizeof bits);
        out.fixed(bits);
    } else if constexpr (form == Form::handle) {
        out.varint(value.index());
        out.varint(value.generation());
    } else if constexpr (form == Form::string) {
        out.varint(value.size());
        out.bytes(value.data(), value.size());
    } else if constexpr (form == Form::array) {
        for (const auto& element : value)
            if (!put_value(out, element, depth)) return false;
    } else if constexpr (form == Form::sequence) {
        out.varint(value.size());
        for (const auto& element : value)
            if (depth == most_depth || !put_value<Out, ElementOf<T>>(out, element, depth + 1)) return false;
    } else if constexpr (form == Form::optional) {
        out.byte(value.has_value() ? 1 : 0);
        return !value.has_value() || (depth < most_depth && put_value(out, *value, depth + 1));
    } else if constexpr (form == Form::structure) {
        bool any = false;
        const bool whole = each_field(value, [&](const char*, const auto& member) {
            any = true;
            return put_value(out, member, depth);
        });
        // Every value takes a byte at least, which bounds a length by the size of the file.
        if (!any) out.byte(0);
        return whole;
    }
    return true;
}

}  // namespace sloop::detail
