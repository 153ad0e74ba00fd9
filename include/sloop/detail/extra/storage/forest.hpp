// The storage behind Parent: each slot's parent, and its children as a ring in the order attached.
//
//                   ship
//       first_child  |  ^ parents_
//                    v  |
//          ... <-> cannon <-> mast <-> boat <-> ...      `next` and `previous` close the ring
#pragma once

#include "../../base/bitmap.hpp"
#include "../../base/panic.hpp"
#include "../../base/scope.hpp"
#include "../../layout/storage_concept.hpp"
#include "rings.hpp"

namespace sloop::detail {

/// A walk over a forest that changes under it. The forest moves the walk off any slot that it unlinks.
struct TreeWalk {
    /// For a walk down a subtree. `none` for one along a parent's children.
    Slot root = none;
    /// Down a subtree: the slot to go on from. Along children: the next to visit.
    Slot at = none;
    /// Along children: the last to visit.
    Slot last = none;
    /// Down a subtree: what is below `at` has been visited.
    bool below_done = false;
    /// The walk skips the links made at or after this time on the forest's clock. Zero means that it is not timed. A
    /// walk along children is timed only once a child is inserted, since any other new child lies past `last`.
    std::uint32_t began = 0;
    /// The forest's `revision()` when the walk began.
    std::size_t revision = 0;
    /// The next walk in the forest's list.
    TreeWalk* other = nullptr;
    /// Set with `began`. It is a pointer so that a program which times no walk has no code for that.
    void (*stop_timing)(void* forest) noexcept = nullptr;
};

template <auto kind, class Entity, std::size_t capacity>
class Forest : public Holds<Entity> {
    using Index = std::conditional_t<capacity == dynamic, UnsignedOf<Entity::index_bits>, UnsignedFor<capacity - 1>>;
    using Time = Index;
    static constexpr Time last_time = static_cast<Time>(~Time{0});

public:
    using Reference = const Entity&;
    using Pointer = const Entity*;
    static constexpr bool is_tree = true;

    constexpr void bind(Arena& arena, std::size_t count) noexcept {
        parents_.bind(arena, count);
        links_.bind(arena, count);
        linked_in_walk_.bind(arena, count);
        linked_at_.bind(arena, count);
    }

    [[nodiscard]] const Entity& reach(Slot slot) const noexcept { return parents_.items[slot]; }

    [[nodiscard]] Slot parent(Slot slot) const noexcept { return reach(slot) ? reach(slot).index() : none; }

    [[nodiscard]] Slot first_child(Slot slot) const noexcept {
        return links_.items[slot].first_child == 0 ? none : slot ^ links_.items[slot].first_child;
    }

    [[nodiscard]] Slot last_child(Slot slot) const noexcept {
        return first_child(slot) == none ? none : links_.items[first_child(slot)].previous;
    }

    /// `slot` must have a parent.
    [[nodiscard]] Slot next_sibling(Slot slot) const noexcept {
        const Slot next = links_.items[slot].next;
        return next == slot || next == first_child(reach(slot).index()) ? none : next;
    }

    /// The slot after this one, parents first, or `none` at the end of the tree under `root`.
    [[nodiscard]] Slot next_below(Slot root, Slot slot) const noexcept {
        const Slot child = first_child(slot);
        return child != none ? child : next_past(root, slot);
    }

    template <class State>
    [[nodiscard]] Fault validate(const State& state, Slot slot, Entity new_parent) const noexcept {
        if (!state.contains(new_parent) || state.is_dying(new_parent.index())) return Fault::dead_parent;
        if (slot == new_parent.index()) return Fault::cycle;
        return slot != none && lies_below(slot, new_parent.index(), none) ? Fault::cycle : no_fault;
    }

    void construct(Slot slot, Entity new_parent = {}) noexcept {
        parents_.items[slot] = new_parent;
        const Slot first = first_child(new_parent.index());
        if (first == none) set_first_child(new_parent.index(), slot);
        enter_ring(links_.items, slot, first);
        ++revision_;
        stamp_link(slot);
    }

    /// Moves a child that has just been linked to the place before one of its siblings.
    void move_before(Slot slot, Slot sibling) noexcept {
        for (TreeWalk* walk = walks_; walk != nullptr; walk = walk->other)
            if (walk->began == 0) start_timing(*walk);
        exit_ring(links_.items, slot);
        enter_ring(links_.items, slot, sibling);
        if (const Slot above = reach(slot).index(); first_child(above) == sibling) set_first_child(above, slot);
        stamp_link(slot);
    }

    void destroy(Slot slot) noexcept {
        leave_ring(slot);
        parents_.items[slot] = {};
    }

    /// Ends every walk, since the trees that they were in are gone.
    void note_overwritten() noexcept {
        ++revision_;
        for (TreeWalk* walk = walks_; walk != nullptr; walk = walk->other) walk->at = none;
    }

    template <class From>
    void copy_range(const From& from, Slot first, Slot last) noexcept {
        note_overwritten();
        for (Slot slot = first; slot < last; ++slot) {
            const auto& link = from.links_.items[slot];
            parents_.items[slot] = from.reach(slot);
            links_.items[slot] = {static_cast<Index>(link.first_child), static_cast<Index>(link.next),
                                  static_cast<Index>(link.previous)};
        }
    }

    // Cascades. A child whose link is being removed is not destroyed with its parent.

    template <class State>
    [[nodiscard]] Slot owner_of(const State& state, Slot slot) const noexcept {
        return state.contains(reach(slot)) && !state.template is_removing<kind>(slot) ? parent(slot) : none;
    }

    template <class State>
    [[nodiscard]] Slot dependent(const State& state, Slot slot) const noexcept {
        Slot child = first_child(slot);
        while (child != none && (state.is_dying(child) || state.template is_removing<kind>(child)))
            child = next_sibling(child);
        return child;
    }

    void orphan(Slot slot) noexcept {
        while (first_child(slot) != none) leave_ring(first_child(slot));
        for (TreeWalk* walk = walks_; walk != nullptr; walk = walk->other)
            if (walk->root == slot) walk->at = none;
    }

    /// Whether the slot's parent has ended. That lasts only while a call on the child is unfinished.
    template <class State>
    [[nodiscard]] bool dangles(const State& state, Slot slot) const noexcept {
        return !state.contains(reach(slot));
    }

    // Walks.

    /// Advances whenever a link is made or broken.
    [[nodiscard]] std::size_t revision() const noexcept { return revision_; }

    void enlist(TreeWalk& walk) noexcept {
        if (walk.began != 0) ++timed_walks_;
        push_record(walks_, walk, walk.other);
    }

    void unlist(const TreeWalk& walk) noexcept {
        TreeWalk** link = &walks_;
        while (*link != &walk) link = &(*link)->other;
        *link = walk.other;
        if (walk.began != 0 && --timed_walks_ == 0) walk.stop_timing(this);
    }

    /// Makes a listed walk skip the links that are made from now on.
    void start_timing(TreeWalk& walk) noexcept {
        if (clock_ == last_time) rewind_clock();
        if (clock_ != last_time) ++clock_;
        walk.began = clock_;
        walk.stop_timing = [](void* forest) noexcept { static_cast<Forest*>(forest)->stop_clock(); };
        ++timed_walks_;
    }

    [[nodiscard]] bool is_at_new_link(const TreeWalk& walk) const noexcept {
        return walk.at != none && walk.began != 0 && linked_at_.items[walk.at] >= walk.began;
    }

    /// Moves a walk to the next slot of its subtree, or to `none`. It follows no link that was made since it began, or
    /// a walk that relinks what it visits would never end.
    void step_down(TreeWalk& walk) const noexcept {
        do {
            walk.at = walk.below_done ? next_past(walk.root, walk.at) : next_below(walk.root, walk.at);
            walk.below_done = is_at_new_link(walk);
        } while (walk.below_done);
    }

private:
    template <auto, class, std::size_t>
    friend class Forest;
    friend class Scratch<Forest>;

    /// The cells of a slot that is reserved and not linked yet, which `clone_tree` borrows. They are zero otherwise.
    struct SpareCells {
        Entity& handle;
        Index& first;
        Index& second;
        Index& third;
        Index& fourth;
    };

    SpareCells lend(Slot slot) noexcept {
        Links& links = links_.items[slot];
        return {parents_.items[slot], links.first_child, links.next, links.previous, linked_at_.items[slot]};
    }

    void take_back(Slot slot) noexcept {
        parents_.items[slot] = {};
        links_.items[slot] = {};
        linked_at_.items[slot] = 0;
    }
    static void take_back() noexcept {}

    struct Links {
        Index first_child;  // xor the slot's own index, so that zero means none
        Index next;
        Index previous;
    };

    /// Like `next_below`, but it skips what is below `slot`.
    [[nodiscard]] Slot next_past(Slot root, Slot slot) const noexcept {
        for (; slot != root && parent(slot) != none; slot = parent(slot))
            if (const Slot next = next_sibling(slot); next != none) return next;
        return none;
    }

    /// Whether `slot` is `top` or lies below it. It climbs from `slot`, no higher than `ceiling`, and stops early when
    /// it has taken as many steps as the tree under `top` has slots. So it takes as many steps as the smaller of the
    /// two.
    [[nodiscard]] bool lies_below(Slot top, Slot slot, Slot ceiling) const noexcept {
        for (Slot below = top; below != none && slot != none; below = next_below(top, below)) {
            if (slot == top) return true;
            slot = slot != ceiling && is_listed(slot) ? parent(slot) : none;
        }
        return false;
    }

    /// Whether a parent has the slot among its children. An orphan is a ring of one that no parent lists.
    [[nodiscard]] bool is_listed(Slot slot) const noexcept {
        return parent(slot) != none && (links_.items[slot].next != slot || first_child(parent(slot)) == slot);
    }

    /// How many of the timed walks had begun by that time.
    [[nodiscard]] Time timed_walks_at(std::uint32_t time) const noexcept {
        Time count = 0;
        for (const TreeWalk* walk = walks_; walk != nullptr; walk = walk->other)
            if (walk->began != 0 && walk->began <= time && count != last_time) ++count;
        return count;
    }

    /// Gives the links and the timed walks the lowest times that keep their order. The clock has as many times as there
    /// are slots, so this is rare. Walks that are nested deeper than that share the last time, and so pass over each
    /// other's new links.
    void rewind_clock() noexcept {
        for (Slot slot = linked_in_walk_.first(); slot != none; slot = linked_in_walk_.next(slot + 1))
            linked_at_.items[slot] = timed_walks_at(linked_at_.items[slot]);
        clock_ = timed_walks_at(last_time);
        // A listed walk does not use its `revision`, which holds the new time until all the old ones have been read.
        for (TreeWalk* walk = walks_; walk != nullptr; walk = walk->other) walk->revision = timed_walks_at(walk->began);
        for (TreeWalk* walk = walks_; walk != nullptr; walk = walk->other)
            walk->began = static_cast<Time>(walk->revision);
    }

    void set_first_child(Slot slot, Slot child) noexcept {
        links_.items[slot].first_child = child == none ? Index{0} : static_cast<Index>(slot ^ child);
    }

    /// Records when a slot was linked, so that the timed walks can skip it.
    SLOOP_ALWAYS_INLINE void stamp_link(Slot slot) noexcept {
        if (timed_walks_ == 0) return;
        linked_in_walk_.set(slot);
        linked_at_.items[slot] = clock_;
    }

    void stop_clock() noexcept {
        for (Slot slot = linked_in_walk_.first(); slot != none; slot = linked_in_walk_.next(slot + 1))
            linked_at_.items[slot] = 0;
        linked_in_walk_.clear();
        clock_ = 0;
    }

    /// It may be called twice for an orphan.
    void leave_ring(Slot slot) noexcept {
        if (!is_listed(slot)) return;
        const Slot above = reach(slot).index();
        const bool first = first_child(above) == slot;
        ++revision_;
        for (TreeWalk* walk = walks_; walk != nullptr; walk = walk->other) move_off(*walk, slot, first);
        if (first) set_first_child(above, next_sibling(slot));
        exit_ring(links_.items, slot);
    }

    void move_off(TreeWalk& walk, Slot slot, bool first) const noexcept {
        const Slot previous = links_.items[slot].previous;
        if (walk.root == none) {
            if (walk.at == slot) walk.at = slot == walk.last ? none : next_sibling(slot);
            else if (walk.last == slot) walk.last = previous;
            return;
        }
        if (slot == walk.root || !lies_below(slot, walk.at, walk.root)) return;
        walk.at = first ? parent(slot) : previous;
        walk.below_done = !first;
    }

    TreeWalk* walks_ = nullptr;
    std::size_t revision_ = 0;
    std::size_t timed_walks_ = 0;
    SlotSet<capacity> linked_in_walk_;
    Array<Time, capacity> linked_at_;  // the time of each link that was made during a timed walk, else zero
    Time clock_ = 0;                   // advances when a walk starts to be timed
    Array<Entity, capacity> parents_;
    Array<Links, capacity> links_;

public:
    using LastingParts = PartList<&Forest::parents_, &Forest::links_>;
};

}  // namespace sloop::detail
