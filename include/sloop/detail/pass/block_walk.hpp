// A pass over blocks, which trusts what it has scanned for as long as the epoch stands still.
//
// `visit(slot)` returns whether the epoch moved, and each `visit_` function gives the slot at which it did, or `none`.
// Where the compiler sees that it cannot move, all that is left is the scan and a few plain loops.
#pragma once

#include "../state/slot_table.hpp"
#include "match_list.hpp"
#include "scattered.hpp"

namespace sloop::detail {

/// Neighbouring matches are taken this many at a time. Less than a block, so that a part-filled one gains too.
inline constexpr std::size_t stride = 16;

SLOOP_INLINE constexpr bool begins_with_stride(BlockMask matches) noexcept {
    return (~matches & ((BlockMask{1} << stride) - 1)) == 0;
}

template <class State>
constexpr bool takes_strides = State::fixed_capacity >= block_size;

/// A list takes 1 KiB of stack and a table of 4 KiB, and gains only on a processor that guesses far ahead.
template <class State>
constexpr bool lists_matches = (SLOOP_HAS_OS == 1) && takes_strides<State>;

/// After a block with this many scattered matches, those of the next blocks are listed. Fewer are faster unlisted.
inline constexpr std::size_t worth_listing = 8;

/// A counted loop over plain arrays, which compilers vectorise.
template <class Visit>
SLOOP_INLINE Slot visit_stride(Slot base, Visit& visit) {
    // Left alone, Clang copies the callback sixteen times, and GCC at -O2 loops over a mere four vectors.
#if defined(__clang__)
#pragma clang loop unroll(disable)
#elif defined(__GNUC__)
#pragma GCC unroll 4
#endif
    for (std::size_t i = 0; i < stride; ++i)
        if (visit(base + i)) return base + i;
    return none;
}

/// Strides up to the first gap, then takes single steps, which it counts.
template <bool strides, class Visit>
SLOOP_INLINE Slot visit_word(Slot base, BlockMask matches, Visit& visit, std::size_t& steps) {
    if constexpr (strides)
        for (; begins_with_stride(matches); matches >>= stride, base += stride)
            if (const Slot slot = visit_stride(base, visit); slot != none) return slot;
    for (; matches != 0; matches &= matches - 1, ++steps)
        if (const Slot slot = base + lowest_set(matches); visit(Scattered{slot})) return slot;
    return none;
}

struct Listed {
    const Distance* end;
    std::size_t blocks;
};

/// Lists the matches of as many blocks as fit, but stops short of one that begins with a stride. Passes share it.
template <class State, class Filter>
SLOOP_NOINLINE Listed list_blocks(const State& state, const Filter filter, Blocks range, Distance* list) noexcept {
    Distance* end = list;
    std::size_t count = 0;
    for (; range.first + count < range.last && end <= list + (longest_match_list - block_size); ++count) {
        const BlockMask matches = filter.block(state, range.first + count);
        if (begins_with_stride(matches)) break;
        if (matches != 0) end = list_matches(end, count * block_size, matches);
    }
    return {end, count};
}

/// Lists and visits the matches of some blocks after `block`, which becomes the last of those.
template <class State, class Filter, class Visit>
SLOOP_INLINE Slot visit_listed(const State& state, const Filter& filter, std::size_t& block, std::size_t last,
                               Visit& visit) {
    Distance list[longest_match_list];
    const Slot origin = (block + 1) * block_size;
    const Listed listed = list_blocks(state, filter, {block + 1, last}, list);
    block += listed.blocks;
    for (const Distance* at = list; at != listed.end; ++at)
        if (const Slot slot = origin + *at; visit(Scattered{slot})) return slot;
    return none;
}

/// A callback that changed something at `slot` is likely to go on doing so: this tests the next slots singly while
/// they match. It gives the matches that are then left in the block.
template <class State, class Filter, class Visit>
SLOOP_INLINE BlockMask retest_after_change(const State& state, const Filter& filter, std::size_t block, Slot slot,
                                           Visit& visit) {
    const Slot end = block + 1 < state.table.blocks() ? (block + 1) * block_size : state.table.capacity();
    for (++slot; slot < end && filter.slot(state, slot); ++slot) visit(slot);
    return slot == end ? 0 : filter.block(state, block) & whole_block << slot % block_size;
}

/// Visits a block, and while `listing` perhaps more below `last`. `block` becomes the last that it has finished.
template <class State, class Filter, class Visit>
SLOOP_INLINE void walk_block(const State& state, const Filter& filter, std::size_t& block,
                             [[maybe_unused]] std::size_t last, bool& listing, Visit& visit) {
    for (BlockMask matches = filter.block(state, block); matches != 0;) {
        std::size_t steps = 0;
        Slot changed = visit_word<takes_strides<State>>(block * block_size, matches, visit, steps);
        if constexpr (lists_matches<State>) {
            const bool scattered = steps >= worth_listing && !begins_with_stride(matches);
            if (changed == none && listing && scattered && block + 1 < last)
                changed = visit_listed(state, filter, block, last, visit);
            if (changed != none) block = changed / block_size;
        }
        if (changed == none) return;
        listing = false;  // one change spoils a whole list, so none is made after the first
        matches = retest_after_change(state, filter, block, changed, visit);
    }
}

/// `range.last` may be `none`.
template <class State, class Filter, class Visit>
SLOOP_INLINE void walk_blocks(const State& state, const Filter& filter, Blocks range, Visit& visit) {
    const auto& table = state.table;
    [[maybe_unused]] bool listing = lists_matches<State>;
    if constexpr (small_code) {
        // The kernel would go a slot at a time too, and there is then no scan to distrust.
        for (std::size_t block = table.next_block(range.first); block < range.last; block = table.next_block(block + 1))
            for (Slot slot = block * block_size; slot < (block + 1) * block_size; ++slot)
                if (filter.slot(state, slot)) visit(slot);
    } else if constexpr (lists_matches<State>) {
        for (Blocks run = table.next_run(range.first); run.first < range.last; run = table.next_run(run.last)) {
            if (run.last > range.last) run.last = range.last;
            for (std::size_t block = run.first; block < run.last; ++block)
                walk_block(state, filter, block, run.last, listing, visit);
        }
    } else {
        for (std::size_t block = table.next_block(range.first); block < range.last; block = table.next_block(block + 1))
            walk_block(state, filter, block, block + 1, listing, visit);
    }
}

}  // namespace sloop::detail
