// A pass taken one step at a time: for range-for, for `each_run`, and for loops whose speed matters less than their
// size.
#pragma once

#include "walk.hpp"

namespace sloop::detail {

/// The matches of one block. `base` is its first slot, or `none` past the last match.
struct Matches {
    Slot base;
    BlockMask word;
};

/// The first block with a match at or above `from`, less the matches below it.
template <class State, class Filter>
Matches find_matches(const State& state, const Filter filter, Slot from) noexcept {
    const auto* const owners = filter.owners(state);
    for (;;) {
        std::size_t block = none;
        if (owners == nullptr) block = state.table.next_block(from / block_size);
        else if (const Slot owner = owners->next(from); owner != none) block = owner / block_size;
        if (block == none) return {none, 0};

        BlockMask word = filter.block(state, block);
        if (block == from / block_size) word &= whole_block << from % block_size;
        if (word != 0) return {block * block_size, word};
        from = (block + 1) * block_size;
    }
}

/// The first match at or above `from`, or `none`, found a slot at a time.
template <class State, class Filter>
SLOOP_ALWAYS_INLINE Slot find_slot(const State& state, const Filter& filter, Slot from) noexcept {
    for (Slot slot = from; slot < state.table.capacity(); ++slot)
        if (filter.slot(state, slot)) return slot;
    return none;
}

template <class State, class Filter>
std::size_t count_matches(const State& state, const Filter& filter) noexcept {
    std::size_t count = 0;
    for (Matches found = find_matches(state, filter, 0); found.word != 0;
         found = find_matches(state, filter, found.base + block_size))
        count += count_set(found.word);
    return count;
}

template <class State, class Filter>
class Cursor {
public:
    Cursor() noexcept = default;

    SLOOP_ALWAYS_INLINE Cursor(const State& state, const Filter& filter) noexcept : state_(&state), filter_(filter) {
        epoch_ = state.passes.epoch();
        if constexpr (walks_by_slot<State>) slot_ = find_slot(state, filter, 0);
        else scan_from(0);
    }

    /// The current match, or `none` at the end.
    [[nodiscard]] SLOOP_INLINE Slot slot() const noexcept { return slot_; }

    /// Whether the world has kept its structure since the cursor last moved.
    [[nodiscard]] SLOOP_INLINE bool undisturbed() const noexcept { return epoch_ == state_->passes.epoch(); }

    [[nodiscard]] SLOOP_INLINE bool still_matches() const noexcept { return filter_.slot(*state_, slot_); }

    /// Declares that the changes since then touched the current slot alone.
    SLOOP_INLINE void overlook_changes() noexcept { epoch_ = state_->passes.epoch(); }

    SLOOP_ALWAYS_INLINE void advance() noexcept {
        if constexpr (walks_by_slot<State>) {
            overlook_changes();
            slot_ = find_slot(*state_, filter_, slot_ + 1);
        } else {
            advance_in_scan();
        }
    }

private:
    SLOOP_INLINE void advance_in_scan() noexcept {
        if (undisturbed()) [[likely]] {
            if (ahead_ != 0) [[likely]]
                take_lowest();
            else scan_from(unscanned_);
        } else {
            overlook_changes();
            const Slot next = slot_ + 1;
            if (next < state_->table.capacity() && filter_.slot(*state_, next)) {
                slot_ = next;
                ahead_ = 0;
                unscanned_ = next + 1;
            } else {
                scan_from(next);
            }
        }
    }

    SLOOP_INLINE void scan_from(Slot from) noexcept {
        const Matches found = find_matches(*state_, filter_, from);
        ahead_ = found.word;
        unscanned_ = found.base + block_size;
        if (ahead_ != 0) take_lowest();
        else slot_ = none;
    }

    SLOOP_INLINE void take_lowest() noexcept {
        slot_ = unscanned_ - block_size + lowest_set(ahead_);
        ahead_ &= ahead_ - 1;
    }

    const State* state_ = nullptr;
    SLOOP_NO_UNIQUE_ADDRESS Filter filter_{};
    Slot slot_ = none;
    BlockMask ahead_ = 0;  // the matches between `slot_` and `unscanned_`, in the block that ends there
    Slot unscanned_ = 0;
    Epoch epoch_{};
};

/// Calls `f(slot)` for each slot that matches when its turn comes. It opens no pass.
template <class Filter, class State, class F>
void each_slot(const State& state, F f) {
    for (Cursor<State, Filter> cursor(state, Filter{}); cursor.slot() != none; cursor.advance()) f(cursor.slot());
}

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
        find_runs<Filter>(state,
                          [&](Slot first, Slot last) { while_locked(state, Lock::run, [&] { f(first, last); }); });
    } else {
        while_locked(state, lock_for_run(state.lock), [&] { find_runs<Filter>(state, f); });
    }
}

}  // namespace sloop::detail
