// Which values differ between two worlds. It compares bits, as the checksum does, and never padding.
#pragma once

#include "../snapshot/checksum.hpp"
#include "../snapshot/flat.hpp"
#include "sides.hpp"
#include "subsets.hpp"

namespace sloop::detail {

/// Values that can only be visited cannot be walked together, so their checksums are compared.
template <Needs needs>
bool same_sums(const Checksum<needs>& a, const Checksum<needs>& b) noexcept {
    return a.value() == b.value() && !a.too_deep && !b.too_deep;
}

/// A call of `memcmp` would cost more than comparing a few numbers does.
SLOOP_INLINE bool same_bytes(const std::byte* a, const std::byte* b, std::size_t size) noexcept {
    if (small_code) {
        for (; size > 0; --size)
            if (*a++ != *b++) return false;
        return true;
    }
    if (size == 8) return load_as<std::uint64_t>(a) == load_as<std::uint64_t>(b);
    if (size == 4) return load_as<std::uint32_t>(a) == load_as<std::uint32_t>(b);
    return size == 1 ? *a == *b : std::memcmp(a, b, size) == 0;
}

template <Needs needs>
bool are_equal(const Type& type, const std::byte* a, const std::byte* b) {
    if (type.dense) return same_bytes(a, b, type.size);
    if (needs.calls && type.calls != nullptr) {
        if (is_contiguous(type) && type.parts.element->dense) {
            const std::size_t length = length_of(type, a);
            return length == length_of(type, b) &&
                   (length == 0 ||
                    same_bytes(elements_of(type, a), elements_of(type, b), length * type.parts.element->size));
        }
        Checksum<needs> ours;
        Checksum<needs> theirs;
        ours.add(type, a);
        theirs.add(type, b);
        return same_sums(ours, theirs);
    }
    for (std::size_t i = 0; i < type.count; ++i) {
        const Part part = part_of(type, i);
        if (!are_equal<needs>(part.type, a + part.offset, b + part.offset)) return false;
    }
    return true;
}

/// The same slots of one kind in two worlds.
struct ValuePairs {
    [[nodiscard]] bool lie_in_arrays() const noexcept { return base.stride() != 0 && now.stride() != 0; }

    BlockValues base;
    BlockValues now;
};

/// The slots that differ in a part with no padding. Most columns do not change at all, which `memcmp` finds sooner than
/// a loop.
template <std::size_t size>
BlockMask differing_bytes(const ValuePairs& values, std::size_t offset, BlockMask members) {
    const std::size_t stride = values.now.stride();
    if (!values.lie_in_arrays())
        return members_where(members, [&](std::size_t i) SLOOP_INLINE_LAMBDA {
            return std::memcmp(values.base.at(i) + offset, values.now.at(i) + offset, size) != 0;
        });
    BlockMask found = 0;
    while (members != 0) {
        const std::size_t first = lowest_set(members);
        const std::size_t count = take_stretch(members);
        const std::byte* const before = values.base.at(first) + offset;
        const std::byte* const after = values.now.at(first) + offset;
        if (stride == size && count >= 4 && std::memcmp(before, after, count * size) == 0) continue;
        BlockMask bits = 0;
        for (std::size_t at = count * stride; at != 0;) {
            at -= stride;
            bits = 2 * bits + (std::memcmp(before + at, after + at, size) != 0 ? 1 : 0);
        }
        found |= bits << first;
    }
    return found;
}

/// The same for `small_code`, and any size. It uses few variables, so that they fit in a small chip's registers.
SLOOP_NOINLINE inline MachineWord differing_in_word(const std::byte* before, const std::byte* after, std::size_t size,
                                                    std::size_t stride, MachineWord members) noexcept {
    for (MachineWord member = 1, left = members; left != 0;
         member <<= 1, left >>= 1, before += stride, after += stride) {
        if ((left & 1) == 0) continue;
        std::size_t at = 0;
        while (at != size && before[at] == after[at]) ++at;
        if (at == size) members ^= member;
    }
    return members;
}

/// Which parts of a value to compare: the numbers in structures, arrays and vectors, which a delta can edit in place,
/// or all the others.
enum class Among : bool { numbers, others };

/// The slots whose values differ in the part at that offset.
template <Needs needs>
SLOOP_NOINLINE BlockMask differing(const ValuePairs& values, const Type& type, std::size_t offset, BlockMask members,
                                   Among among) {
    if (needs.calls && is_like_array(type))
        return members_where(members, [&](std::size_t i) {
            const std::byte* const before = values.base.at(i) + offset;
            const std::byte* const after = values.now.at(i) + offset;
            const std::size_t length = length_of(type, after);
            if (length != length_of(type, before)) return true;
            return length != 0 && differing<needs>({{type, before}, {type, after}},
                                                   array_of(*type.parts.element, length), 0, 1, among) != 0;
        });
    if (!needs.calls || type.plain || type.calls != nullptr) {
        if (type.plain != (among == Among::numbers)) return 0;
        if (!small_code && type.dense) {
            if (type.size == 1) return differing_bytes<1>(values, offset, members);
            if (type.size == 4) return differing_bytes<4>(values, offset, members);
            if (type.size == 8) return differing_bytes<8>(values, offset, members);
            if (type.size == 12) return differing_bytes<12>(values, offset, members);
            if (type.size == 16) return differing_bytes<16>(values, offset, members);
        }
        if (small_code && type.dense && values.lie_in_arrays())
            return join_words(0, [&](std::size_t word) {
                const std::size_t first = word * word_size;
                const auto own = static_cast<MachineWord>(members >> first);
                return own == 0 ? 0
                                : differing_in_word(values.base.at(first) + offset, values.now.at(first) + offset,
                                                    type.size, values.now.stride(), own);
            });
        return members_where(members, [&](std::size_t i) {
            return !are_equal<needs>(type, values.base.at(i) + offset, values.now.at(i) + offset);
        });
    }
    BlockMask found = 0;
    for (std::size_t i = 0; i < type.count && found != members; ++i) {
        const Part part = part_of(type, i);
        found |= differing<needs>(values, part.type, offset + part.offset, members & ~found, among);
    }
    return found;
}

/// Compares a slot's values for a kind that must be visited: a list, or one whose storage returns a temporary.
template <Needs needs>
bool same_visited(const WorldReader& base, const KindRow& before, const WorldReader& now, const KindRow& after,
                  Slot slot) {
    const Type& type = *after.type;
    constexpr std::size_t most_listed = 16;
    const std::byte* listed[most_listed];
    std::size_t count = 0;
    std::size_t compared = 0;
    bool same = true;
    auto compare = [&](void* value) {
        return same = compared < count && are_equal<needs>(type, listed[compared++], byte_at(value, 0));
    };
    const Fill comparer = Fill::to(compare);
    auto list = [&](void* value) {
        listed[count++] = byte_at(value, 0);
        if (after.holding != Holding::list) after.call.each(now.state, slot, &comparer);
        return count < most_listed;
    };
    const Fill lister = Fill::to(list);
    const std::size_t length = before.call.each(base.state, slot, &lister);
    if (after.holding != Holding::list) return same;
    if (length <= most_listed) return after.call.each(now.state, slot, &comparer) == length && same;

    Checksum<needs> ours;
    Checksum<needs> theirs;
    base.each_value(before, slot, [&](void* value) { ours.add(type, value); });
    now.each_value(after, slot, [&](void* value) { theirs.add(type, value); });
    return same_sums(ours, theirs);
}

}  // namespace sloop::detail
