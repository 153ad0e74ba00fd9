// A pass taken one step at a time: for range-for, for `each_run`, and for loops whose speed matters less than their
// size.
#pragma once

#include "filter.hpp"

namespace sloop::detail {

/// The matches in one machine word of slots. `base` is its first slot, or `none` past the last match.
struct Matches {
    Slot base;
    MachineWord bits;
};

/// The first word with a match at or above `from`, without the matches below `from`.
template <class State, class Filter>
Matches find_matches(const State& state, const Filter filter, Slot from) noexcept {
    for (; from < state.table.capacity(); from += word_size - from % word_size) {
        if (const MachineWord bits = filter.matches(state, from / word_size) & ~MachineWord{0} << from % word_size)
            return {from - from % word_size, bits};
        if constexpr (State::indexed) {
            if ((from | (word_size - 1)) % block_size != block_size - 1) continue;
            const std::size_t block = next_candidate(state, filter, from / block_size + 1);
            if (block == none) break;
            from = block * block_size - 1;
        }
    }
    return {none, 0};
}

template <class State, class Filter>
std::size_t count_matches(const State& state, const Filter& filter) noexcept {
    std::size_t count = 0;
    for (Matches found = find_matches(state, filter, 0); found.bits != 0;
         found = find_matches(state, filter, found.base + word_size)) {
        if constexpr (TestsSlots<Filter>) {
            for (; found.bits != 0; found.bits &= found.bits - 1)
                if (Filter::admits(state, found.base + lowest_set(found.bits))) ++count;
        } else {
            count += count_set(found.bits);
        }
    }
    return count;
}

template <class State, class Filter>
class Cursor {
public:
    Cursor() noexcept = default;

    SLOOP_ALWAYS_INLINE Cursor(const State& state, const Filter& filter) noexcept : state_(&state), filter_(filter) {
        epoch_ = state.passes.epoch();
        scan_from(0);
        if constexpr (TestsSlots<Filter>) skip_refused();
    }

    /// The current match, or `none` at the end.
    [[nodiscard]] SLOOP_INLINE Slot slot() const noexcept { return slot_; }

    /// Whether the world has kept its structure since the cursor last moved.
    [[nodiscard]] SLOOP_INLINE bool undisturbed() const noexcept { return epoch_ == state_->passes.epoch(); }

    [[nodiscard]] SLOOP_INLINE bool still_matches() const noexcept { return slot_matches(*state_, filter_, slot_); }

    /// Accepts the structural changes since the cursor last moved. They must have touched only the current slot.
    SLOOP_INLINE void overlook_changes() noexcept { epoch_ = state_->passes.epoch(); }

    SLOOP_ALWAYS_INLINE void advance() noexcept {
        step();
        if constexpr (TestsSlots<Filter>) skip_refused();
    }

private:
    void skip_refused() noexcept {
        if constexpr (TestsSlots<Filter>)
            while (slot_ != none && !Filter::admits(*state_, slot_)) step();
    }

    SLOOP_ALWAYS_INLINE void step() noexcept {
        if (undisturbed() && ahead_ != 0) [[likely]]
            return take_lowest();
        const Slot from = undisturbed() ? base_ + word_size : slot_ + 1;
        overlook_changes();
        scan_from(from);
    }

    SLOOP_ALWAYS_INLINE void scan_from(Slot from) noexcept {
        const Matches found = find_matches(*state_, filter_, from);
        slot_ = base_ = found.base;
        ahead_ = found.bits;
        if (ahead_ != 0) take_lowest();
    }

    SLOOP_ALWAYS_INLINE void take_lowest() noexcept {
        slot_ = base_ + lowest_set(ahead_);
        ahead_ &= ahead_ - 1;
    }

    const State* state_ = nullptr;
    SLOOP_NO_UNIQUE_ADDRESS Filter filter_{};
    Slot slot_ = none;
    Slot base_ = 0;
    MachineWord ahead_ = 0;  // the matches after `slot_` in the word that begins at `base_`
    Epoch epoch_{};
};

/// Calls `f(slot)` for each slot that matches when its turn comes. It opens no pass.
template <class Filter, class State, class F>
void each_slot(const State& state, F f) {
    if constexpr (small_code && State::fixed_capacity <= small_world) {
        for (Slot slot = 0; slot < State::fixed_capacity; ++slot)
            if (slot_matches(state, Filter{}, slot)) f(slot);
    } else {
        for (Cursor<State, Filter> cursor(state, Filter{}); cursor.slot() != none; cursor.advance()) f(cursor.slot());
    }
}

/// Calls `f(first, last)` for each maximal run of neighbouring matches.
template <class Filter, class State, class F>
void find_runs(const State& state, F f) {
    Slot first = 0;
    Slot last = 0;
    for (Matches found = find_matches(state, Filter{}, 0); found.bits != 0;
         found = find_matches(state, Filter{}, found.base + word_size)) {
        for (MachineWord bits = found.bits; bits != 0;) {
            const std::size_t start = lowest_set(bits);
            const MachineWord carried = bits + (MachineWord{1} << start);
            if (found.base + start != last) {
                if (first != last) f(first, last);
                first = found.base + start;
            }
            last = found.base + (carried == 0 ? word_size : lowest_set(carried));
            bits &= carried;
        }
    }
    if (first != last) f(first, last);
}

/// The same, refusing structural changes. A const world is checked after each run, before a stale one is handed out.
template <class Filter, class State, class F>
void each_run_of_slots(State& state, F f) {
    if constexpr (std::is_const_v<State>) {
        find_runs<Filter>(state,
                          [&](Slot first, Slot last) { while_locked(state, Lock::run, [&] { f(first, last); }); });
    } else {
        while_locked(state, lock_for_run(state.lock), [&] { find_runs<Filter>(state, f); });
    }
}

}  // namespace sloop::detail
