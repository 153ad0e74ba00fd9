// Which copy belongs to which original while a subtree is being cloned.
//
// There is no heap for a map, but each copy's cells in the hierarchy are unused until the end. So they hold:
//
//     | the original's handle | the next copy | left branch | right branch | whether its generation wrapped |
//
// The branches form a search tree on the bits of the original's index. A branch that names its own slot is empty.
#pragma once

#include "../../state/slot_table.hpp"
#include "../storage/forest.hpp"

namespace sloop::detail {

template <class Forest, class Entity>
class CloneMap {
public:
    explicit CloneMap(Forest& forest) noexcept : cells_(forest) {}

    void add(Entity original, Reservation reservation) noexcept {
        const Slot copy = reservation.slot;
        auto [handle, next, left, right, wrapped] = cells_.get(copy);
        const auto own = static_cast<std::remove_reference_t<decltype(next)>>(copy);
        handle = original;
        left = right = own;
        wrapped = reservation.wrapped;
        if (first_ == none) {
            first_ = copy;
        } else {
            search(original, [own](auto& branch) { branch = own; });
            cells_.get(last_).first = own;
        }
        last_ = copy;
    }

    /// The original's copy, or `none`.
    [[nodiscard]] Slot find(Entity original) const noexcept {
        return search(original, [](auto&) {});
    }

    /// The copies in the order added.
    [[nodiscard]] Slot first() const noexcept { return first_; }
    [[nodiscard]] Slot after(Slot copy) const noexcept { return copy == last_ ? none : cells_.get(copy).first; }

    [[nodiscard]] Entity original(Slot copy) const noexcept { return cells_.get(copy).handle; }

    /// Empties the map. In the order added, it clears each copy's cells and then calls `f(reservation, original)`.
    template <class F>
    void dissolve(F f) noexcept {
        for (Slot copy = std::exchange(first_, none); copy != none;) {
            const Slot next = after(copy);
            const Entity from = original(copy);
            const Reservation reservation{copy, cells_.get(copy).fourth != 0};
            cells_.give_back(copy);
            f(reservation, from);
            copy = next;
        }
    }

private:
    /// Returns the original's copy. If there is none, it calls `missing` on the empty branch where that would be
    /// inserted, and returns `none`.
    template <class Missing>
    Slot search(Entity wanted, Missing missing) const noexcept {
        Slot at = first_;
        for (std::uint32_t bits = wanted.index(); original(at) != wanted; bits >>= 1) {
            auto& branch = (bits & 1) != 0 ? cells_.get(at).second : cells_.get(at).third;
            if (branch == at) return missing(branch), none;
            at = branch;
        }
        return at;
    }

    Scratch<Forest> cells_;
    Slot first_ = none;
    Slot last_ = none;
};

}  // namespace sloop::detail
