// Encodes the changes to the numbers inside a block's values. It goes field by field, and each field lists the slots in
// which it changed, so unchanged data costs nothing. docs/formats.md specifies the bytes.
//
//     slots 3, 4 and 9 of struct {float x, y; int hull}      x: all three, +512 -77 +30      hull: slot 4, -1
#pragma once

#include "comparison.hpp"

namespace sloop::detail {

/// With `small_code`, integers of one or two bytes have a fast path that avoids a call and 64-bit arithmetic. Most
/// integers on a small chip are that size.
SLOOP_ALWAYS_INLINE bool is_short(const Type& type) noexcept {
    return small_code && type.size <= 2 && type.form != Form::handle;
}

SLOOP_ALWAYS_INLINE std::int32_t short_at(const Type& type, const std::byte* value) noexcept {
    const bool big = std::endian::native == std::endian::big;
    const std::byte high = value[big ? 0 : type.size - 1];
    const std::int32_t top = type.is_signed ? static_cast<std::int8_t>(high) : static_cast<std::uint8_t>(high);
    return type.size == 1 ? top : top * 256 + static_cast<std::uint8_t>(value[big ? 1 : 0]);
}

/// A scalar as the number whose difference is sent. A handle's generation goes in the high bits, because it changes
/// less than the index.
SLOOP_INLINE std::uint64_t number_of(const Type& type, const std::byte* value) noexcept {
    if (is_short(type)) return static_cast<std::uint64_t>(std::int64_t{short_at(type, value)});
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

/// A change is never 0, so a 0 says that one change follows for all the slots. That saves bytes from this many slots
/// up.
inline constexpr std::size_t fewest_alike = 3;

/// The change to a scalar, as it is written.
SLOOP_INLINE std::uint64_t change_at(const ValuePairs& values, const Type& type, std::size_t offset, std::size_t i) {
    if (is_short(type)) {
        const std::int32_t change =
            short_at(type, values.now.at(i) + offset) - short_at(type, values.base.at(i) + offset);
        return static_cast<std::uint32_t>(change) << 1 ^ static_cast<std::uint32_t>(change >> 31);
    }
    return zigzag(static_cast<std::int64_t>(number_of(type, values.now.at(i) + offset) -
                                            number_of(type, values.base.at(i) + offset)));
}

/// `put_varint` without a branch on the length, which would mispredict on a float's changes. It may write past the end
/// that it returns, but within `longest_varint`.
SLOOP_INLINE std::byte* put_change(std::byte* to, std::uint64_t change) noexcept {
    if (change >> 28 != 0) return put_varint(to, change);
    static constexpr std::uint32_t flags[] = {0, 0x80, 0x8080, 0x808080};
    // Each sum moves the bits above a byte's seven up by one.
    auto bits = static_cast<std::uint32_t>(change);
    bits += bits & ~0x7fU;
    bits += bits & ~0x7fffU;
    bits += bits & ~0x7fffffU;
    const auto more = (31U ^ static_cast<unsigned>(std::countl_zero(bits | 1))) / 8;
    write_little_endian<std::uint32_t>(to, bits | flags[more]);
    return to + more + 1;
}

/// The fast path: one loop finds the slots in which a scalar changed, and collects the changes.
class GatheredChanges {
public:
    // NOLINTNEXTLINE(*-member-init): a change is written before it is read
    SLOOP_NOINLINE GatheredChanges(const ValuePairs& values, const Type& type, std::size_t offset, BlockMask among) {
        if (type.size != 4 || type.form == Form::handle || !values.lie_in_arrays())
            gather(among, [&](std::size_t i) SLOOP_INLINE_LAMBDA { return change_at(values, type, offset, i); });
        else if (type.is_signed) gather_as<std::int32_t>(values, offset, among);
        else gather_as<std::uint32_t>(values, offset, among);
    }

    /// `changed` must not be empty.
    SLOOP_NOINLINE void put(Writer& out) const {
        std::size_t alike = 1;
        while (alike < count_ && changes_[alike] == changes_[0]) ++alike;
        const bool once = alike == count_ && count_ >= fewest_alike;
        const std::size_t count = once ? 1 : count_;
        if (once) out.byte(0);
        if (out.room() < count * longest_varint) {
            for (std::size_t i = 0; i < count; ++i) out.varint(changes_[i]);
            return;
        }
        std::byte* to = out.cursor();
        for (std::size_t i = 0; i < count; ++i) to = put_change(to, changes_[i]);
        out.cursor() = to;
    }

    BlockMask changed = 0;

private:
    template <class Change>
    SLOOP_INLINE void gather(BlockMask among, Change change_of) {
        std::uint64_t* next = changes_;
        BlockMask found = among;
        // A field mostly changes in all of the slots or in none, so this branch predicts well.
        for (; among != 0; among &= among - 1) {
            if (const std::uint64_t change = change_of(lowest_set(among))) *next++ = change;
            else found ^= among & (0 - among);
        }
        count_ = static_cast<std::size_t>(next - changes_);
        changed = found;
    }

    template <class Integer>
    SLOOP_INLINE void gather_as(const ValuePairs& values, std::size_t offset, BlockMask among) {
        const std::byte* const before = values.base.at(0) + offset;
        const std::byte* const after = values.now.at(0) + offset;
        gather(among, [before, after, stride = values.now.stride()](std::size_t i) SLOOP_INLINE_LAMBDA {
            return zigzag(std::int64_t{load_as<Integer>(after + i * stride)} - load_as<Integer>(before + i * stride));
        });
    }

    std::uint64_t changes_[block_size];
    std::size_t count_;
};

SLOOP_NOINLINE inline void put_scalar_edits(Writer& out, const ValuePairs& values, const Type& type, std::size_t offset,
                                            BlockMask members) {
    if (!small_code) return GatheredChanges(values, type, offset, members).put(out);
    // The first changes are held back for as long as they are alike.
    std::uint64_t first = 0;
    std::size_t held = 0;
    const auto put = [&](std::uint64_t change, std::size_t times) {
        for (; times > 0; --times) out.varint(change);
    };
    each_member(members, [&](std::size_t i) {
        const std::uint64_t change = change_at(values, type, offset, i);
        if (first == 0 || (held != 0 && change == first)) {
            first = change;
            ++held;
        } else {
            put(first, std::exchange(held, 0));
            out.varint(change);
        }
        return true;
    });
    if (held >= fewest_alike) out.byte(0);
    put(first, held >= fewest_alike ? 1 : held);
}

/// The part at that offset must differ in each of the slots.
template <Needs needs>
void put_edits(Writer& out, const ValuePairs& values, const Type& type, std::size_t offset, BlockMask members) {
    if (type.is_scalar()) return put_scalar_edits(out, values, type, offset, members);
    if (needs.calls && type.calls != nullptr) {
        each_member(members, [&](std::size_t i) {
            const std::byte* const after = values.now.at(i) + offset;
            const Type array = array_of(*type.parts.element, length_of(type, after));
            return put_edits<needs>(out, {{type, values.base.at(i) + offset}, {type, after}}, array, 0, 1), true;
        });
        return;
    }
    constexpr std::size_t stretch = 64;
    std::size_t next = 0;
    for (std::size_t i = 0; i < type.count; ++i) {
        const Part part = part_of(type, i);
        // In a long array, such as a tile map, unchanged elements are skipped 64 at a time.
        if (type.dense && type.form == Form::array && i % stretch == 0 && type.count - i >= stretch &&
            differing<needs>(values, array_of(part.type, stretch), offset + part.offset, members, Among::numbers) ==
                0) {
            i += stretch - 1;
            continue;
        }
        const auto announce = [&](BlockMask changed) {
            if (changed == 0) return false;
            out.varint((i + 1 - std::exchange(next, i + 1)) << 1 | (changed == members ? 1 : 0));
            if (changed != members) put_subset(out, changed, members);
            return true;
        };
        const std::size_t at = offset + part.offset;
        if (!small_code && part.type.is_scalar()) {
            if (const GatheredChanges changes(values, part.type, at, members); announce(changes.changed))
                changes.put(out);
        } else if (const BlockMask changed = differing<needs>(values, part.type, at, members, Among::numbers);
                   announce(changed)) {
            put_edits<needs>(out, values, part.type, at, changed);
        }
    }
    if (next != type.count) out.byte(0);
}

/// What a reading does with the edits.
enum class Edits : std::uint8_t { check, skip, make };

/// Reads the edits of one block's values.
template <Needs needs>
class EditReader {
public:
    EditReader(Reader& in, const BlockValues& values, Edits action) noexcept
        : in_(in), values_(values), action_(action) {}

    bool read(const Type& type, std::size_t offset, BlockMask members) {
        if (needs.calls && type.calls != nullptr) return read_sequences(type, offset, members);
        if (type.is_scalar()) return read_scalars(type, offset, members);
        for (std::size_t next = 0; next != type.count;) {
            std::uint64_t step = 0;
            if (!in_.varint(step)) return false;
            if (step == 0) return next != 0 || in_.corrupt("an edit changes nothing");
            if ((step >> 1) - 1 >= type.count - next) return in_.corrupt("it edits a field that is not there");
            next += static_cast<std::size_t>(step >> 1);
            const Part part = part_of(type, next - 1);
            BlockMask changed = members;
            if (((step & 1) == 0 && !read_subset(in_, members, changed)) ||
                !read(part.type, offset + part.offset, changed))
                return false;
        }
        return true;
    }

private:
    bool read_sequences(const Type& type, std::size_t offset, BlockMask members) {
        return each_member(members, [&](std::size_t i) {
            const std::byte* const value = values_.at(i) + offset;
            const std::size_t length = is_like_array(type) ? length_of(type, value) : 0;
            if (length == 0) return in_.corrupt("it edits a value that can only be replaced");
            const BlockValues elements(type, value);
            return EditReader(in_, elements, action_).read(array_of(*type.parts.element, length), 0, 1);
        });
    }

    bool read_scalars(const Type& type, std::size_t offset, BlockMask members) {
        std::uint64_t change = 0;
        if (!in_.varint(change)) return false;
        const bool alike = change == 0;
        bool known = !alike;
        return each_member(members, [&](std::size_t i) {
            if (!std::exchange(known, alike) && !in_.varint(change)) return false;
            if (action_ == Edits::skip) return true;
            std::byte* const value = values_.at(i) + offset;
            std::uint64_t number = number_of(type, value) + static_cast<std::uint64_t>(unzigzag(change));
            if (!to_bits(type, number)) return in_.corrupt("a number leaves its type's range");
            if (action_ == Edits::make) set_bits(type, value, number);
            return true;
        });
    }

    Reader& in_;
    const BlockValues& values_;
    Edits action_;
};

}  // namespace sloop::detail
