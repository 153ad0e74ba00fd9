// Which copy belongs to which original while a subtree is being cloned.
#pragma once

#include "../storage/forest.hpp"
#include "batch.hpp"

namespace sloop::detail {

/// There is no heap for a map, but the copies' own link cells are unused until the end. Each holds its original's
/// handle, its two branches in a search tree on the bits of that index, and the copy that was made after it. A cell
/// that names its own slot names nothing. The time for walks holds the rest of the copy's reservation.
template <class Forest, class Entity>
class CloneMap {
    using Index = typename Forest::Index;

public:
    explicit CloneMap(Forest& forest) noexcept : forest_(forest) {}

    void add(Entity original, Reservation reservation) noexcept {
        const Slot copy = reservation.slot;
        const auto own = static_cast<Index>(copy);
        forest_.parents_.items[copy] = original;
        forest_.links_.items[copy] = {own, own, own};
        forest_.linked_at_.items[copy] = reservation.wrapped;
        if (first_ == none) {
            first_ = copy;
        } else {
            *search(original).branch = own;
            forest_.links_.items[last_].first_child = own;
        }
        last_ = copy;
    }

    /// The original's copy, or `none`.
    [[nodiscard]] Slot find(Entity original) const noexcept { return search(original).found; }

    /// The copies in the order added.
    [[nodiscard]] Slot first() const noexcept { return first_; }
    [[nodiscard]] Slot after(Slot copy) const noexcept {
        return copy == last_ ? none : forest_.links_.items[copy].first_child;
    }

    [[nodiscard]] Entity original(Slot copy) const noexcept { return forest_.parents_.items[copy]; }

    /// Calls `f(reservation, original)` in the order added, each time having given the copy's cells back.
    template <class F>
    void dissolve(F f) noexcept {
        for (Slot copy = std::exchange(first_, none); copy != none;) {
            const Slot next = after(copy);
            forest_.links_.items[copy] = {};
            const bool wrapped = std::exchange(forest_.linked_at_.items[copy], Index{0}) != 0;
            f(Reservation{copy, wrapped}, std::exchange(forest_.parents_.items[copy], {}));
            copy = next;
        }
    }

private:
    struct Search {
        Slot found;
        Index* branch;  // where it would hang
    };

    [[nodiscard]] Search search(Entity wanted) const noexcept {
        Slot at = first_;
        for (std::uint32_t bits = wanted.index(); original(at) != wanted; bits >>= 1) {
            Index& branch = (bits & 1) != 0 ? forest_.links_.items[at].next : forest_.links_.items[at].previous;
            if (branch == at) return {none, &branch};
            at = branch;
        }
        return {at, &forest_.links_.items[at].next};
    }

    Forest& forest_;
    Slot first_ = none;
    Slot last_ = none;
};

}  // namespace sloop::detail
