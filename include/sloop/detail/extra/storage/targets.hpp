// The storage of a Link: whom each entity points at, and the way back. Here 2 and 3 point at 0.
//
//     targets_   | null | null | handle of 0 | handle of 0 |
//     sources_   |  2   | none |    none     |    none     |      the root of each target's group in `groups_`
#pragma once

#include "../../base/panic.hpp"
#include "../../layout/storage_concept.hpp"
#include "sorted_groups.hpp"

namespace sloop::detail {

template <auto kind, class Entity, std::size_t capacity>
class Targets : public Holds<Entity> {
    using Groups = SortedGroups<capacity>;
    using Branch = typename Groups::Branch;

public:
    using Reference = const Entity&;
    using Pointer = const Entity*;
    static constexpr bool is_graph = true;

    constexpr void bind(Arena& arena, std::size_t count) noexcept {
        targets_.bind(arena, count);
        sources_.bind(arena, count);
        groups_.bind(arena, count);
    }

    [[nodiscard]] SLOOP_INLINE const Entity& reach(Slot slot) const noexcept { return targets_.items[slot]; }

    template <class State>
    [[nodiscard]] Fault validate(const State& state, Slot, Entity target) const noexcept {
        return state.contains(target) && !state.is_dying(target.index()) ? no_fault : Fault::dead_parent;
    }

    void construct(Slot slot, Entity target = {}) noexcept {
        targets_.items[slot] = target;
        groups_.join(sources_.items[target.index()], slot);
    }

    void destroy(Slot slot) noexcept {
        groups_.leave(sources_.items[reach(slot).index()], slot);
        targets_.items[slot] = {};
    }

    [[nodiscard]] Slot next_source(Slot target, Slot from) const noexcept {
        return groups_.seek(sources_.items[target], from);
    }

    void forget_sources(Slot target) noexcept {
        for (Branch& root = sources_.items[target]; root != 0;) groups_.leave(root, Groups::slot_of(root));
    }

    template <class State>
    [[nodiscard]] bool dangles(const State& state, Slot slot) const noexcept {
        return !state.contains(reach(slot));
    }

    // For `SortedIterator`.

    [[nodiscard]] const Groups& groups() const noexcept { return groups_; }

    template <class State>
    [[nodiscard]] Branch group_of(const State& state, Entity target) const noexcept {
        return state.contains(target) ? sources_.items[target.index()] : Branch{0};
    }

private:
    Array<Entity, capacity> targets_;
    Array<Branch, capacity> sources_;
    Groups groups_;

public:
    using LastingParts = PartList<&Targets::targets_, &Targets::sources_, &Targets::groups_>;
};

}  // namespace sloop::detail
