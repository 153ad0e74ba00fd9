// The first place where two worlds of one type differ.
#pragma once

#include "../common/failure.hpp"
#include "../snapshot/checksum.hpp"

namespace sloop::detail {

/// Calls its visitor on the parts of a value, or on the values of a list, until that returns false.
using Parts = Callback<Visitor>;

inline bool same_value(const Type& type, const void* a, const void* b, Failure& failure);

/// Compares two equally long lists of parts. A visit cannot be paused, so the two cannot be walked together. Instead a
/// binary search finds the first difference, by comparing checksums of the parts before some position.
inline bool same_parts(Parts a, Parts b, bool indexed, Failure& failure) {
    std::size_t count = 0;
    const auto checksum_before = [&count](Parts parts, std::size_t end) {
        Checksum<> sum;
        count = 0;
        auto add = [&](const char*, const Type& type, void* part) { return sum.add(type, part), ++count < end; };
        parts(Visitor::to(add));
        return sum.value();
    };
    const auto agree_before = [&](std::size_t end) { return checksum_before(a, end) == checksum_before(b, end); };
    if (agree_before(none)) return true;
    std::size_t first = 0;
    for (std::size_t end = count; end - first > 1;) {
        const std::size_t middle = first + (end - first) / 2;
        (agree_before(middle) ? first : end) = middle;
    }
    auto find_ours = [&, before_ours = first](const char* name, const Type& type, void* ours) mutable {
        auto find_theirs = [&, before = first](const char*, const Type& other, void* theirs) mutable {
            return before-- != 0 || (&other == &type && same_value(type, ours, theirs, failure), false);
        };
        if (before_ours-- != 0) return true;
        b(Visitor::to(find_theirs));
        return name != nullptr ? failure.in_field(name) : indexed && failure.in_element(first);
    };
    a(Visitor::to(find_ours));
    return false;
}

/// Compares bits, as the checksum does. Where they differ, the path to the field is left in `failure`.
inline bool same_value(const Type& type, const void* a, const void* b, Failure& failure) {
    if (type.is_scalar()) return bits_of(type, a) == bits_of(type, b);
    if (type.form != Form::structure && length_of(type, a) != length_of(type, b)) return false;
    if (type.form == Form::string)
        return std::memcmp(elements_of(type, a), elements_of(type, b), length_of(type, a)) == 0;
    auto ours = [&](Visitor visitor) { return each_part(type, a, Visit::show, type.version(), visitor); };
    auto theirs = [&](Visitor visitor) { return each_part(type, b, Visit::show, type.version(), visitor); };
    return same_parts(Parts::to(ours), Parts::to(theirs), type.form != Form::optional, failure);
}

/// The same for the values that a slot has in both worlds.
inline bool same_component(const WorldReader& a, const WorldReader& b, const KindRow& kind, Slot slot,
                           Failure& failure) {
    const KindRow& twin = b.kinds.first[a.kinds.position_of(kind)];
    const bool is_list = kind.holding == Holding::list;
    if (is_list && kind.call.each(a.state, slot, nullptr) != twin.call.each(b.state, slot, nullptr)) return false;
    const auto values_in = [&](const WorldReader& world, const KindRow& own) {
        return [&](Visitor visitor) {
            world.each_value(own, slot, [&](void* value) { return visitor(nullptr, *kind.type, value); });
        };
    };
    auto ours = values_in(a, kind);
    auto theirs = values_in(b, twin);
    return same_parts(Parts::to(ours), Parts::to(theirs), is_list, failure);
}

/// `slot` is `none` for a singleton. `kind` is empty if the slot holds different entities. If both are unset, the
/// worlds differ only in where they will place entities, or not at all.
struct Difference {
    Slot slot = none;
    const char* kind = "";
};

inline Difference find_difference(const WorldReader& a, const WorldReader& b, Failure& failure) {
    SavedBlock ours;
    SavedBlock theirs;
    for (Slot slot = 0; slot < a.used || slot < b.used; ++slot) {
        const std::size_t block = slot / block_size;
        const std::size_t i = slot % block_size;
        if (i == 0) a.calls->read_block(a.state, block, ours);
        if (i == 0) b.calls->read_block(b.state, block, theirs);
        if (ours.generations[i] != theirs.generations[i] || ((ours.alive ^ theirs.alive) >> i & 1) != 0) return {slot};
        if ((ours.alive >> i & 1) == 0) continue;
        for (const KindRow& kind : a.kinds) {
            const BlockMask owners = a.owners(kind, block);
            if (((owners ^ b.owners(kind, block)) >> i & 1) != 0) return {slot, kind.name};
            if ((owners >> i & 1) == 0 || kind.holding == Holding::tag) continue;
            const KindRow& twin = b.kinds.first[a.kinds.position_of(kind)];
            if (kind.holding == Holding::link
                    ? kind.call.tree->link(a.state, slot) != twin.call.tree->link(b.state, slot)
                    : !same_component(a, b, kind, slot, failure))
                return {slot, kind.name};
        }
    }
    for (const KindRow& kind : a.kinds)
        if (kind.holding == Holding::shared && !same_component(a, b, kind, 0, failure)) return {none, kind.name};
    return {};
}

}  // namespace sloop::detail
