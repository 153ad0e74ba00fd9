// The storage behind Parent: each slot's parent, and its children as a ring in the order attached.
#pragma once

#include "bitmap.hpp"
#include "entry.hpp"
#include "panic.hpp"
#include "scope.hpp"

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
    /// Down a subtree: 1 for the outermost such walk, 2 for one inside it, and so on. Zero if it is not listed.
    std::uint8_t level = 0;
    /// The forest's, when the walk began.
    std::size_t revision = 0;
    TreeWalk* other = nullptr;
};

template <auto kind, class Entity, std::size_t capacity>
class Forest : public Holds<Entity> {
    using Index = std::conditional_t<capacity == dynamic, UnsignedOf<Entity::index_bits>, UnsignedFor<capacity - 1>>;

public:
    using Reference = const Entity&;
    using Pointer = const Entity*;
    static constexpr bool vets = true;

    constexpr void bind(Arena& arena, std::size_t count) noexcept {
        parents_.bind(arena, count);
        links_.bind(arena, count);
        linked_in_walk_.bind(arena, count);
        linked_at_level_.bind(arena, count);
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
        return next == slot || next == first_child(parent(slot)) ? none : next;
    }

    /// The slot after this one, parents first, or `none` at the end of the tree under `root`.
    [[nodiscard]] Slot next_below(Slot root, Slot slot) const noexcept {
        const Slot child = first_child(slot);
        return child != none ? child : next_past(root, slot);
    }

    /// An entity with no children cannot close a cycle, so a chain that grows at either end costs one step a link.
    template <class State>
    [[nodiscard]] Fault vet(const State& state, Slot slot, Entity new_parent) const noexcept {
        if (!state.table.contains(new_parent) || state.is_dying(new_parent.index())) return Fault::dead_parent;
        if (slot == new_parent.index()) return Fault::cycle;
        if (slot == none || first_child(slot) == none) return no_fault;
        for (Entity above = new_parent; state.table.contains(above); above = reach(above.index()))
            if (above.index() == slot) return Fault::cycle;
        return no_fault;
    }

    void construct(Slot slot, Entity new_parent = {}) noexcept {
        parents_.items[slot] = new_parent;
        const Slot first = first_child(new_parent.index());
        if (first == none) {
            set_first_child(new_parent.index(), slot);
            join(slot, slot);
        } else {
            join(links_.items[first].previous, slot);
            join(slot, first);
        }
        ++revision_;
        if (descents_ == 0) return;
        linked_in_walk_.set(slot);
        linked_at_level_.items[slot] = level();
    }

    void destroy(Slot slot) noexcept {
        leave_ring(slot);
        parents_.items[slot] = {};
    }

    /// It ends every walk, since the trees that they were in are gone.
    template <class From>
    void copy_stretch(const From& from, Slot first, Slot last) noexcept {
        ++revision_;
        for (TreeWalk* walk = walks_; walk != nullptr; walk = walk->other) walk->at = none;
        for (Slot slot = first; slot < last; ++slot) {
            const auto& link = from.links_.items[slot];
            parents_.items[slot] = from.reach(slot);
            links_.items[slot] = {static_cast<Index>(link.first_child), static_cast<Index>(link.next),
                                  static_cast<Index>(link.previous)};
        }
    }

    // Cascades. A link whose removal has begun no longer binds.

    template <class State>
    [[nodiscard]] Slot master(const State& state, Slot slot) const noexcept {
        return state.table.contains(reach(slot)) && !is_going(state, slot) ? parent(slot) : none;
    }

    template <class State>
    [[nodiscard]] Slot dependent(const State& state, Slot slot) const noexcept {
        Slot child = first_child(slot);
        while (child != none && (state.is_dying(child) || is_going(state, child))) child = next_sibling(child);
        return child;
    }

    void orphan(Slot slot) noexcept {
        while (first_child(slot) != none) leave_ring(first_child(slot));
        for (TreeWalk* walk = walks_; walk != nullptr; walk = walk->other)
            if (walk->root == slot) walk->at = none;
    }

    // Walks.

    /// Advances whenever a link is made or broken.
    [[nodiscard]] std::size_t revision() const noexcept { return revision_; }

    void enlist(TreeWalk& walk) noexcept {
        push_record(walks_, walk, walk.other);
        if (walk.root == none) return;
        ++descents_;
        walk.level = level();
    }

    void discharge(const TreeWalk& walk) noexcept {
        TreeWalk** link = &walks_;
        while (*link != &walk) link = &(*link)->other;
        *link = walk.other;
        if (walk.root == none) return;
        --descents_;
        if (walk.revision == revision_) return;
        // The links that this walk saw made are still new to the walks around it, but not to the next one.
        for (Slot slot = linked_in_walk_.first(); slot != none; slot = linked_in_walk_.next(slot + 1))
            if (linked_at_level_.items[slot] > level()) linked_at_level_.items[slot] = level();
        if (descents_ == 0) linked_in_walk_.clear();
    }

    /// Moves a walk to the next slot of its subtree, or to `none`. It follows no link that was made since it began, or
    /// a walk that relinks what it visits would never end.
    void step_down(TreeWalk& walk) const noexcept {
        do {
            walk.at = walk.below_done ? next_past(walk.root, walk.at) : next_below(walk.root, walk.at);
            walk.below_done = walk.at != none && walk.level != 0 && linked_at_level_.items[walk.at] >= walk.level;
        } while (walk.below_done);
    }

private:
    template <auto, class, std::size_t>
    friend class Forest;
    template <class, class>
    friend class Counterparts;

    struct Links {
        Index first_child;  // xor the slot's own index, so that zero means none
        Index next;
        Index previous;
    };

    template <class State>
    static bool is_going(const State& state, Slot slot) noexcept {
        return state.is_going(slot, State::Schema::template rank<kind>);
    }

    /// Like `next_below`, but it skips what is below `slot`.
    [[nodiscard]] Slot next_past(Slot root, Slot slot) const noexcept {
        for (; slot != root && parent(slot) != none; slot = parent(slot))
            if (const Slot next = next_sibling(slot); next != none) return next;
        return none;
    }

    /// Walks nested more than 255 deep share a level, and so pass over each other's new links.
    [[nodiscard]] std::uint8_t level() const noexcept {
        return static_cast<std::uint8_t>(descents_ < 255 ? descents_ : 255);
    }

    void set_first_child(Slot slot, Slot child) noexcept {
        links_.items[slot].first_child = child == none ? Index{0} : static_cast<Index>(slot ^ child);
    }

    void join(Slot before, Slot after) noexcept {
        links_.items[before].next = static_cast<Index>(after);
        links_.items[after].previous = static_cast<Index>(before);
    }

    /// It may be called twice: an orphan is a ring of one that no parent lists.
    void leave_ring(Slot slot) noexcept {
        const Slot above = parent(slot);
        const bool first = first_child(above) == slot;
        if (!first && links_.items[slot].next == slot) return;
        ++revision_;
        for (TreeWalk* walk = walks_; walk != nullptr; walk = walk->other) move_off(*walk, slot, first);
        if (first) set_first_child(above, next_sibling(slot));
        join(links_.items[slot].previous, links_.items[slot].next);
        join(slot, slot);
    }

    void move_off(TreeWalk& walk, Slot slot, bool first) const noexcept {
        const Slot previous = links_.items[slot].previous;
        if (walk.root == none) {
            if (walk.at == slot) walk.at = slot == walk.last ? none : next_sibling(slot);
            else if (walk.last == slot) walk.last = previous;
            return;
        }
        Slot above = walk.at;
        if (first_child(slot) != none)
            while (above != none && above != slot && above != walk.root) above = parent(above);
        if (above != slot || slot == walk.root) return;
        walk.at = first ? parent(slot) : previous;
        walk.below_done = !first;
    }

    TreeWalk* walks_ = nullptr;
    std::size_t revision_ = 0;
    std::size_t descents_ = 0;  // the listed walks that go down a subtree
    SlotSet<capacity> linked_in_walk_;
    Array<std::uint8_t, capacity> linked_at_level_;  // how many running descents are older than the slot's link
    Array<Entity, capacity> parents_;
    Array<Links, capacity> links_;
};

}  // namespace sloop::detail
