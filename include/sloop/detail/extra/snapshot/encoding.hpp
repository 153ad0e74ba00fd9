// Encodes one value. docs/formats.md specifies the bytes.
#pragma once

#include "../rebuild/file_limits.hpp"
#include "output.hpp"

namespace sloop::detail {

template <Needs needs>
class Encoder {
public:
    Encoder(Writer& out, Failure& failure) noexcept : out_(out), failure_(failure) {}

    /// Returns false for a value that could not be loaded again: one nested too deeply, or a valueless variant.
    SLOOP_NOINLINE bool put(const Type& type, const void* value, unsigned depth = 0) {
        if (type.verbatim) out_.bytes(value, type.size);
        else if (type.is_scalar()) put_scalar(type, value);
        else if (needs.calls && type.calls != nullptr) return put_parts(type, value, depth);
        else return put_in_place(type, value, depth);
        return true;
    }

private:
    void put_scalar(const Type& type, const void* value) {
        const std::uint64_t bits = bits_of(type, value);
        if (type.form == Form::handle) {
            const HandleParts handle = handle_at(type, value);
            out_.varint(handle.index);
            out_.varint(handle.generation);
        } else if (type.form == Form::signed_integer || type.form == Form::enumeration) {
            out_.varint(zigzag(static_cast<std::int64_t>(bits)));
        } else if (type.form == Form::unsigned_integer) {
            out_.varint(bits);
        } else {
            out_.fixed(bits, type.size);
        }
    }

    /// An array or a structure, whose parts lie at fixed offsets.
    bool put_in_place(const Type& type, const void* value, unsigned depth) {
        if (type.count == 0) put_filler();
        for (std::size_t i = 0; i < type.count; ++i) {
            const Part part = part_of(type, i);
            if (!put(part.type, byte_at(value, part.offset), depth)) return false;
        }
        return true;
    }

    /// Every value takes a byte at least, which bounds a length by the size of the file.
    void put_filler() { out_.byte(0); }

    bool put_parts(const Type& type, const void* value, unsigned depth) {
        std::size_t length = type.count;
        if (type.form != Form::array && type.form != Form::structure) {
            length = type.calls->length(value);
            if (type.form == Form::variant && length >= type.count)
                return failure_.fail(Error::mismatch, "a variant has no value");
            if (type.nests() && length > 0 && depth++ == most_depth) return refuse_depth(failure_);
            out_.varint(length);
        }
        if (is_contiguous(type) && type.parts.element->verbatim) {
            out_.bytes(elements_of(type, value), length * type.parts.element->size);
            return true;
        }
        bool any = false;
        const bool whole = each_part(type, value, Visit::show, [&](const char*, const Type& inner, void* part) {
            any = true;
            return put(inner, part, depth);
        });
        if (!any && type.form == Form::structure) put_filler();
        return whole;
    }

    Writer& out_;
    Failure& failure_;
};

}  // namespace sloop::detail
