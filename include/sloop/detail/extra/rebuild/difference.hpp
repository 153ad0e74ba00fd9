// The first place where two worlds of one type differ.
#pragma once

#include <cstring>

#include "../common/failure.hpp"
#include "persistence.hpp"

namespace sloop::detail {

/// Compares bits, as the checksum does. Where they differ, the path to the field is left in `failure`.
template <class T>
bool same_value(const T& a, const T& b, Failure& failure) {
    constexpr Form form = saved_form<T>();
    if constexpr (form == Form::array || form == Form::sequence) {
        if constexpr (form == Form::sequence)
            if (a.size() != b.size()) return false;
        std::size_t index = 0;
        auto other = std::begin(b);
        for (const auto& element : a) {
            if (!same_value<ElementOf<T>>(element, *other, failure)) return failure.in_element(index);
            ++other;
            ++index;
        }
        return true;
    } else if constexpr (form == Form::optional) {
        return a.has_value() == b.has_value() && (!a.has_value() || same_value(*a, *b, failure));
    } else if constexpr (form == Form::structure) {
        // A visit shows one value at a time, so each field of `a` looks for its twin in a visit of `b`.
        std::size_t position = 0;
        return each_field(a, [&]<class Member>(const char* name, const Member& member) {
            std::size_t to_pass = position++;
            const auto compare = [&]<class Other>(const char*, const Other& other) {
                if (to_pass-- != 0) return true;
                if constexpr (std::is_same_v<Member, Other>) return same_value(member, other, failure);
                else return false;
            };
            return each_field(b, compare) || failure.in_field(name);
        });
    } else if constexpr (form == Form::string) {
        return a == b;
    } else {
        return std::memcmp(&a, &b, sizeof a) == 0;  // NOLINT(bugprone-suspicious-memory-comparison): NaN, -0
    }
}

/// The same for what one slot has of a kind.
template <class Entry, class State>
bool same_component(const State& a, const State& b, Slot slot, [[maybe_unused]] Failure& failure) {
    constexpr Holding holding = holding_of<State, Entry>();
    if constexpr (holding != Holding::shared) {
        if (a.template has<Entry>(slot) != b.template has<Entry>(slot)) return false;
        if (!a.template has<Entry>(slot)) return true;
    }
    if constexpr (holding == Holding::tag) {
        return true;
    } else {
        const auto& ours = a.template storage<Entry>();
        const auto& theirs = b.template storage<Entry>();
        if constexpr (holding == Holding::link) {
            return ours.reach(slot) == theirs.reach(slot) && ours.next_sibling(slot) == theirs.next_sibling(slot);
        } else if constexpr (holding == Holding::list) {
            Bookmark bookmark;
            std::size_t position = 0;
            return ours.length(slot) == theirs.length(slot) && each_value<Entry>(a, slot, [&](const auto& value) {
                       const std::size_t at = position++;
                       return same_value(value, theirs.at(slot, at, bookmark), failure) || failure.in_element(at);
                   });
        } else {
            return same_value(ours.reach(slot), theirs.reach(slot), failure);
        }
    }
}

/// `slot` is `none` for a kind of the world's, and `kind` is empty if the slot's occupants differ. With neither,
/// the worlds differ only in where they will place entities, or not at all.
struct Difference {
    Slot slot = none;
    const char* kind = "";
};

template <class State, class... Entries>
Difference find_difference(const State& a, const State& b, Failure& failure, List<Entries...>) {
    Difference found;
    [[maybe_unused]] const auto differs = [&]<class Entry>(Entry, bool shared, Slot slot) {
        if (Entry::shared != shared || same_component<Entry>(a, b, slot, failure)) return false;
        found = {shared ? none : slot, kind_name<Entry>};
        return true;
    };
    for (Slot slot = 0; slot < a.table.capacity(); ++slot) {
        if (a.table.handle(slot) != b.table.handle(slot) || a.table.alive(slot) != b.table.alive(slot)) return {slot};
        if ((differs(Entries{}, false, slot) || ...)) return found;
    }
    static_cast<void>((differs(Entries{}, true, 0) || ...));
    return found;
}

}  // namespace sloop::detail
