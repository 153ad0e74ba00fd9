// The loop behind `each`: by the owners of a rare kind if the filter requires one, else by blocks.
//
// `visit(slot)` returns whether the epoch moved.
#pragma once

#include "block_walk.hpp"
#include "filter.hpp"

namespace sloop::detail {

/// Under -Os, a small world is walked a slot at a time, with no scan to keep or to distrust.
template <class State>
constexpr bool walks_by_slot = (State::fixed_capacity <= small_world) && small_code;

/// Goes as far as the structure stands still, and gives the slot to go on from, or `none`.
template <class Filter, class State, class Visit, class Entry, class... Others>
SLOOP_INLINE Slot walk_shortlist(const State& state, Visit& visit, List<Entry, Others...>) {
    if constexpr (Shortlists<typename State::template Storage<Entry>>) {
        if (state.passes.any_newcomer()) return 0;
        const auto& storage = state.template storage<Entry>();
        const std::uint32_t* const last = storage.shortlist() + storage.count();
        for (const std::uint32_t* owner = storage.shortlist(); owner != last; ++owner) {
            const Slot slot = *owner;
            if (Filter::WithNewcomers::slot(state, slot) && visit(Scattered{slot})) return slot + 1;
        }
        return none;
    } else if constexpr (sizeof...(Others) > 0) {
        return walk_shortlist<Filter>(state, visit, List<Others...>{});
    } else {
        return 0;
    }
}

template <class Filter, class State, class Visit>
SLOOP_INLINE void walk_owners(const State& state, Visit& visit) {
    Slot from = 0;
    if constexpr (!small_code)
        if (from = walk_shortlist<Filter>(state, visit, typename Filter::Listing{}); from == none) return;
    const auto& owners = *Filter::owners(state);
    const auto step = [&](Slot slot) SLOOP_INLINE_LAMBDA {
        if (!Filter::slot(state, slot) || !visit(Scattered{slot})) return false;
        from = slot + 1;
        return true;
    };
    while (owners.each_until(from, step)) {
    }
}

template <class Filter, class State, class Visit>
SLOOP_INLINE void walk(const State& state, Visit visit) {
    if constexpr (walks_by_slot<State>) {
        for (Slot slot = 0; slot < state.table.capacity(); ++slot)
            if (Filter::slot(state, slot)) visit(slot);
    } else if constexpr (Filter::by_owners) {
        walk_owners<Filter>(state, visit);
    } else {
        walk_blocks(state, Filter{}, {0, none}, visit);
    }
}

}  // namespace sloop::detail
