// The changes to the numbers inside a block's values. They go field by field, and each field names the slots in which
// it changed, so what stayed costs nothing. docs/formats.md specifies the bytes.
//
//     slots 3, 4 and 9 of struct {float x, y; int hull}      x: all three, +512 -77 +30      hull: slot 4, -1
#pragma once

#include "comparison.hpp"

namespace sloop::detail {

/// A scalar as the number whose change is sent. A handle's generation goes above its index, since it changes less.
SLOOP_INLINE std::uint64_t number_of(const Type& type, const std::byte* value) noexcept {
    if (type.form != Form::handle) return bits_of(type, value);
    const HandleParts handle = handle_at(type, value);
    return std::uint64_t{handle.generation} << type.bits | handle.index;
}

/// Turns such a number into the scalar's bits. False if the type cannot hold it.
inline bool to_bits(const Type& type, std::uint64_t& number) noexcept {
    if (type.form <= Form::enumeration) return extended(number, type.bits, type.is_signed) == number;
    if (type.form != Form::handle) return type.size == 8 || number >> 32 == 0;
    const std::uint64_t generation = number >> type.bits;
    number = (number - (generation << type.bits)) << type.count | generation;
    return generation >> type.count == 0;
}

/// `Writer::varint`, but quick in small code too.
SLOOP_INLINE void put_number(Writer& out, std::uint64_t number) {
    if (out.room() >= longest_varint) out.cursor() = put_varint(out.cursor(), number);
    else out.varint(number);
}

/// `change(position)` is never 0, so a 0 says that one change follows for all the slots.
template <class Change>
SLOOP_ALWAYS_INLINE void put_changes(Writer& out, BlockMask slots, Change change) {
    std::uint64_t first = 0;
    std::size_t count = 0;
    const bool alike = each_member(slots, [&](std::size_t i) SLOOP_INLINE_LAMBDA {
        const std::uint64_t own = change(i);
        if (count++ == 0) first = own;
        return own == first;
    });
    if (alike && count > 2) {
        out.byte(0);
        return out.varint(first);
    }
    each_member(slots, [&](std::size_t i) SLOOP_INLINE_LAMBDA { return put_number(out, change(i)), true; });
}

SLOOP_NOINLINE inline void put_scalar_edits(Writer& out, const ValuePairs& given, const Type& type, std::size_t offset,
                                            BlockMask slots) {
    if (!small_code && type.form == Form::float32) {
        const ValuePairs values = given;
        return put_changes(out, slots, [&](std::size_t i) SLOOP_INLINE_LAMBDA {
            return zigzag(std::int64_t{load_as<std::uint32_t>(values.now.at(i) + offset)} -
                          load_as<std::uint32_t>(values.base.at(i) + offset));
        });
    }
    put_changes(out, slots, [&](std::size_t i) {
        return zigzag(static_cast<std::int64_t>(number_of(type, given.now.at(i) + offset) -
                                                number_of(type, given.base.at(i) + offset)));
    });
}

/// The part at that offset must differ in each of the slots.
template <Needs needs>
void put_edits(Writer& out, const ValuePairs& values, const Type& type, std::size_t offset, BlockMask slots) {
    if (type.is_scalar()) return put_scalar_edits(out, values, type, offset, slots);
    std::size_t next = 0;
    for (std::size_t i = 0; i < type.count; ++i) {
        const Part part = part_of(type, i);
        const BlockMask changed = differing<needs>(values, part.type, offset + part.offset, slots, Among::numbers);
        if (changed == 0) continue;
        out.varint((i + 1 - next) << 1 | (changed == slots ? 1 : 0));
        if (changed != slots) put_subset(out, changed, slots);
        put_edits<needs>(out, values, part.type, offset + part.offset, changed);
        next = i + 1;
    }
    if (next != type.count) out.byte(0);
}

/// Checks the edits of one block's values, and makes them if it `writes`.
class EditReader {
public:
    EditReader(Reader& in, const BlockValues& values, bool writes) noexcept
        : in_(in), values_(values), writes_(writes) {}

    bool read(const Type& type, std::size_t offset, BlockMask slots) {
        if (type.calls != nullptr) return in_.corrupt("it edits a value that can only be replaced");
        if (type.is_scalar()) return read_scalars(type, offset, slots);
        for (std::size_t next = 0; next != type.count;) {
            std::uint64_t step = 0;
            if (!in_.varint(step)) return false;
            if (step == 0) return next != 0 || in_.corrupt("an edit changes nothing");
            if ((step >> 1) - 1 >= type.count - next) return in_.corrupt("it edits a field that is not there");
            next += static_cast<std::size_t>(step >> 1);
            const Part part = part_of(type, next - 1);
            BlockMask changed = slots;
            if (((step & 1) == 0 && !read_subset(in_, slots, changed)) ||
                !read(part.type, offset + part.offset, changed))
                return false;
        }
        return true;
    }

private:
    bool read_scalars(const Type& type, std::size_t offset, BlockMask slots) {
        std::uint64_t change = 0;
        if (!in_.varint(change)) return false;
        const bool alike = change == 0;
        bool known = !alike;
        return each_member(slots, [&](std::size_t i) {
            if (!std::exchange(known, alike) && !in_.varint(change)) return false;
            std::byte* const value = values_.at(i) + offset;
            std::uint64_t number = number_of(type, value) + static_cast<std::uint64_t>(unzigzag(change));
            if (!to_bits(type, number)) return in_.corrupt("a number leaves its type's range");
            if (writes_) set_bits(type, value, number);
            return true;
        });
    }

    Reader& in_;
    const BlockValues& values_;
    bool writes_;
};

}  // namespace sloop::detail
