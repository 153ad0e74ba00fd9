// The loop behind `each_run`.
#pragma once

#include "../state/locking.hpp"
#include "cursor.hpp"

namespace sloop::detail {

/// Calls `f(first, last)` for each longest run of neighbouring matches.
template <class Filter, class State, class F>
void find_runs(const State& state, F f) {
    Slot first = 0;
    Slot last = 0;
    for (Matches found = find_matches(state, Filter{}, 0); found.word != 0;
         found = find_matches(state, Filter{}, found.base + block_size)) {
        for (BlockMask word = found.word; word != 0;) {
            const std::size_t start = lowest_set(word);
            const BlockMask carried = word + (BlockMask{1} << start);
            if (found.base + start != last) {
                if (first != last) f(first, last);
                first = found.base + start;
            }
            last = found.base + (carried == 0 ? block_size : lowest_set(carried));
            word &= carried;
        }
    }
    if (first != last) f(first, last);
}

/// The same, refusing structural changes. A const world is checked after each run, before a stale one is handed out.
template <class Filter, class State, class F>
void each_run_of_slots(State& state, F f) {
    if constexpr (std::is_const_v<State>) {
        find_runs<Filter>(
            state, [&](Slot first, Slot last) { while_locked(state, Fault::change_in_run, [&] { f(first, last); }); });
    } else {
        while_locked(state, lock_for_run(state.lock), [&] { find_runs<Filter>(state, f); });
    }
}

}  // namespace sloop::detail
