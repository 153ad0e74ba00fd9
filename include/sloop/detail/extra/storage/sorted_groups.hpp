// Groups of slots, each in ascending order. That order does not depend on how a group came about, so saves need not
// hold it. A slot is in one group at most, and has one node:
//
//     | below[0] | below[1] | next | previous | joined |
//
// `next` and `previous` are the group's ring. `below` is a tree that finds a slot's place in the ring. A node is the
// lowest slot of its subtree, and the others go left or right by one bit of their index, from the top bit down. So the
// tree is no deeper than an index has bits, and needs no balancing. With 8 slots:
//
//                 root -> 1
//            0xx  /       \  1xx
//                2         4                 the ring is 1, 2, 3, 4, 5, 7
//           01x   \   10x / \ 11x
//                  3     5   7
#pragma once

#include "../../base/array.hpp"
#include "rings.hpp"

namespace sloop::detail {

template <std::size_t capacity>
class SortedGroups {
public:
    /// A slot plus one, so that zero is `none`. The owner keeps one for each group: its root, and so its first member.
    using Branch = std::conditional_t<capacity == dynamic, std::uint32_t, UnsignedFor<capacity>>;
    /// Advances with each change, and wraps around.
    using Time = std::uint32_t;

    [[nodiscard]] SLOOP_INLINE static constexpr Slot slot_of(Branch branch) noexcept { return Slot{branch} - 1; }

    constexpr void bind(Arena& arena, std::size_t count) noexcept {
        nodes_.bind(arena, count);
        size_.size = count;
    }

    [[nodiscard]] SLOOP_INLINE std::size_t size() const noexcept { return size_.get(); }

    void join(Branch& root, Slot slot) noexcept {
        Place place{&root, top_bit()};
        const Slot after = descend(place, slot);
        enter_ring(nodes_.items, slot, after != none ? after : slot_of(root));
        tick();
        nodes_.items[slot].joined = now_;
        // It takes the place of a higher slot, which moves one level down, and so on.
        for (Slot lower = slot_of(*place.branch); lower != none; lower = slot_of(*place.branch)) {
            Node& node = nodes_.items[slot];
            node.below[0] = nodes_.items[lower].below[0];
            node.below[1] = nodes_.items[lower].below[1];
            *place.branch = static_cast<Branch>(slot + 1);
            place = {&node.below[(lower & place.bit) != 0 ? 1 : 0], place.bit / 2};
            slot = lower;
        }
        nodes_.items[slot].below[0] = nodes_.items[slot].below[1] = 0;
        *place.branch = static_cast<Branch>(slot + 1);
    }

    /// Does nothing if the slot is not in that group.
    void leave(Branch& root, Slot slot) noexcept {
        Place place{&root, top_bit()};
        descend(place, slot);
        if (slot_of(*place.branch) != slot) return;
        exit_ring(nodes_.items, slot);
        tick();
        // The lowest slot below it moves one level up, and so on.
        Branch* gap = place.branch;
        Branch left = nodes_.items[slot].below[0];
        Branch right = nodes_.items[slot].below[1];
        while ((*gap = left != 0 ? left : right) != 0) {
            Node& node = nodes_.items[slot_of(*gap)];
            const bool from_left = left != 0;
            gap = &node.below[from_left ? 0 : 1];
            left = std::exchange(node.below[0], Branch{0});
            right = std::exchange(node.below[1], from_left ? right : Branch{0});
        }
    }

    /// The lowest member that is at least `from`, or `none`.
    [[nodiscard]] Slot seek(Branch root, Slot from) const noexcept {
        if (from >= size()) return none;
        Slot after = none;
        for (std::size_t bit = top_bit(); slot_of(root) < from; bit /= 2) {
            const Node& node = nodes_.items[slot_of(root)];
            if ((from & bit) == 0 && node.below[1] != 0) after = slot_of(node.below[1]);
            root = node.below[(from & bit) != 0 ? 1 : 0];
        }
        return root != 0 ? slot_of(root) : after;
    }

    /// The member after this one, or `none`.
    [[nodiscard]] SLOOP_INLINE Slot next(Slot member) const noexcept {
        const Slot after = nodes_.items[member].next;
        return after > member ? after : none;
    }

    [[nodiscard]] SLOOP_INLINE Time now() const noexcept { return now_; }

    [[nodiscard]] SLOOP_INLINE bool joined_since(Slot member, Time time) const noexcept {
        return age(nodes_.items[member].joined) < age(time);
    }

    /// Every member counts as new, so that a loop which is under way ends.
    void note_overwritten() noexcept {
        tick();
        for (Slot slot = 0; slot < size(); ++slot) nodes_.items[slot].joined = now_;
    }

private:
    struct Node {
        Branch below[2];
        Branch next;
        Branch previous;
        Time joined;
    };

    /// A branch, and the bit that divides the slots below its node.
    struct Place {
        Branch* branch;
        std::size_t bit;
    };

    static constexpr Time long_ago = Time{1} << 30;

    [[nodiscard]] std::size_t top_bit() const noexcept { return std::bit_floor(size() - 1); }
    [[nodiscard]] SLOOP_INLINE Time age(Time time) const noexcept { return now_ - time; }

    /// Moves down to where the slot is or belongs, and gives what `seek` does.
    Slot descend(Place& place, Slot slot) noexcept {
        Slot after = none;
        while (slot_of(*place.branch) < slot) {
            Node& node = nodes_.items[slot_of(*place.branch)];
            const bool right = (slot & place.bit) != 0;
            after = !right && node.below[1] != 0 ? slot_of(node.below[1]) : after;
            place = {&node.below[right ? 1 : 0], place.bit / 2};
        }
        return *place.branch != 0 ? slot_of(*place.branch) : after;
    }

    /// Old times are pulled forward now and then, so that none looks recent when the clock has wrapped around.
    void tick() noexcept {
        if (++now_ % long_ago != 0) return;
        for (Slot slot = 0; slot < size(); ++slot)
            if (age(nodes_.items[slot].joined) > long_ago) nodes_.items[slot].joined = now_ - long_ago;
    }

    Array<Node, capacity> nodes_;
    Time now_ = 0;
    SLOOP_NO_UNIQUE_ADDRESS Extent<capacity, SortedGroups> size_;

public:
    using LastingParts = PartList<&SortedGroups::nodes_>;
};

}  // namespace sloop::detail
