// The loops behind `each`. `visit(slot)` handles one match, and returns whether that changed the world's structure.
//
// A pass begins with a fast walk, which finds many matches at once and trusts them. At the first change it hands over
// to the careful walk, which looks again after each. Where the compiler sees that the callback can make no change, it
// drops the careful walk and every test for one.
#pragma once

#include "cursor.hpp"
#include "match_list.hpp"
#include "scan.hpp"
#include "scattered.hpp"

namespace sloop::detail {

/// The fast walk takes 1 KiB of stack and a table of 4 KiB, and pays only in a build that is optimised for speed on a
/// large processor. It is also on under AddressSanitizer, so that the tests check it.
#if SLOOP_HAS_OS && (defined(__OPTIMIZE__) || defined(_MSC_VER) || SLOOP_ASAN)
constexpr bool has_fast_walk = !small_code;
#else
constexpr bool has_fast_walk = false;
#endif

/// Visits the matches in one machine word of slots, from `slot` on.
template <class State, class Filter, class Visit>
SLOOP_ALWAYS_INLINE void walk_word(const State& state, const Filter& filter, Slot slot, Visit& visit) {
    const std::size_t index = slot / word_size;
    MachineWord ahead = filter.matches(state, index) & ~MachineWord{0} << slot % word_size;
    // After a change, `bit` is that of the next slot. Testing it with a branch lets the CPU predict that slot, and not
    // wait for the matches to be read again.
    for (MachineWord bit = 0;;) {
        if ((ahead & bit) == 0) {
            if (ahead == 0) return;
            slot = index * word_size + lowest_set(ahead);
            bit = ahead & (0 - ahead);
        }
        if (visit(slot++)) {
            bit <<= 1;
            ahead = filter.matches(state, index) & (0 - bit);
        } else {
            ahead ^= bit;
        }
    }
}

/// Visits the matches from the slot `from` on, in the blocks below `last`.
template <class State, class Filter, class Visit>
SLOOP_ALWAYS_INLINE void walk_carefully(const State& state, const Filter& filter, Slot from, std::size_t last,
                                        Visit& visit) {
    for (;; from += word_size - from % word_size) {
        if constexpr (State::indexed) {
            const std::size_t block = next_candidate(state, filter, from / block_size);
            if (block >= last) return;
            if (block != from / block_size) from = block * block_size;
        } else if (from / block_size >= last || from >= state.table.capacity()) {
            return;
        }
        walk_word(state, filter, from, visit);
    }
}

/// Runs of neighbouring matches are cut to a multiple of this length, so that compilers vectorise them with no
/// remainder loop. It is less than a block, so that a partly filled block gains too.
inline constexpr std::size_t run_step = 16;

/// The length of the run that a block begins with.
SLOOP_INLINE constexpr std::size_t run_in(BlockMask matches) noexcept {
    return matches == whole_block ? block_size : lowest_set(~matches) / run_step * run_step;
}

SLOOP_INLINE constexpr bool begins_with_run(BlockMask matches) noexcept {
    return (~matches & ((BlockMask{1} << run_step) - 1)) == 0;
}

/// Whether a block has enough scattered matches to gain from a list. Four in a row is a cheap sign of that.
SLOOP_INLINE constexpr bool is_crowded(BlockMask matches) noexcept {
    const BlockMask pairs = matches & matches >> 1;
    return (pairs & pairs >> 2) != 0;
}

/// Visits a block's matches one by one. If a visit changes the structure, it stops and returns the next slot. Otherwise
/// it returns `none`.
template <class Visit>
SLOOP_INLINE Slot walk_bits(std::size_t block, BlockMask matches, Visit& visit) {
    for (; matches != 0; matches &= matches - 1)
        if (const Slot slot = block * block_size + lowest_set(matches); visit(Scattered{slot})) return slot + 1;
    return none;
}

/// The same for a run, in one plain loop over plain arrays.
template <bool within_block, class Visit>
SLOOP_INLINE Slot walk_run(std::size_t block, std::size_t steps, Visit& visit) {
#if defined(__GNUC__) && !defined(__clang__)
#pragma GCC unroll 2
#endif
    for (std::size_t offset = 0; offset != steps * run_step; ++offset) {
        const Slot slot = block * block_size + offset;
        if constexpr (within_block) {
            if (visit(SlotInRun{block, offset})) return slot + 1;
        } else if (visit(slot)) {
            return slot + 1;
        }
    }
    return none;
}

/// Visits the matches in the candidate `blocks`, of which the first is `origin`. Each round takes the next matches in
/// the way that suits them: a few one by one, neighbours as a run, or many scattered ones through a list. It gives what
/// `walk_bits` does.
///
/// `Marks` is `Plan::Marks` if the visits set tags, and else `NoMarks`. With tags, each block is a run of its own, and
/// `Marks::expect` comes before it.
template <class Marks, class State, class Filter, class Visit>
SLOOP_INLINE Slot walk_blocks(State& state, const Filter& filter, std::size_t origin, MachineWord blocks,
                              Visit& visit) {
    const auto scan = [&](std::size_t block) SLOOP_INLINE_LAMBDA {
        return join_words(origin + block,
                          [&](std::size_t index) SLOOP_INLINE_LAMBDA { return filter.matches(state, index); });
    };
    constexpr bool may_list = State::fixed_capacity >= fewest_slots_to_list;
    // `listing` says that the last list filled up, so the next block goes straight into a new one.
    for (bool listing = false; blocks != 0;) {
        std::size_t block = lowest_set(blocks);
        BlockMask matches = scan(block);
        blocks &= blocks - 1;
        if constexpr (may_list) {
            if (!listing && !is_crowded(matches)) {
                if (const Slot next = walk_bits(origin + block, matches, visit); next != none) return next;
                continue;
            }
        }

        if (State::fixed_capacity >= block_size && begins_with_run(matches)) {
            const std::size_t first = block;
            for (; !Marks::any && matches == whole_block && (blocks >> block & 2) != 0; blocks &= blocks - 1)
                matches = scan(++block);
            const std::size_t length = run_in(matches);
            Marks::expect(state, origin + first);
            const Slot next =
                walk_run<Marks::any>(origin + first, ((block - first) * block_size + length) / run_step, visit);
            if (next != none) return next;
            if (length == block_size || (matches = matches >> length << length) == 0) continue;
        }

        if constexpr (may_list) {
            Distance list[longest_match_list];
            Distance* end = list_matches(list, block * block_size, matches);
            for (listing = false; blocks != 0 && !listing; blocks &= blocks - 1) {
                matches = scan(block = lowest_set(blocks));
                if (begins_with_run(matches)) break;
                end = list_matches(end, block * block_size, matches);
                listing = end > list + (longest_match_list - block_size);
            }
            for (const Distance* at = list; at != end; ++at)
                if (const Slot slot = origin * block_size + *at; visit(Scattered{slot})) return slot + 1;
        } else if (const Slot next = walk_bits(origin + block, matches, visit); next != none) {
            return next;
        }
    }
    return none;
}

struct NoMarks {
    static constexpr bool any = false;
    SLOOP_INLINE static void expect(const auto&, std::size_t) noexcept {}
};

/// Visits the matches in a range of blocks, whose `last` may be `none`.
template <class Marks = NoMarks, class State, class Filter, class Visit>
SLOOP_ALWAYS_INLINE void walk(State& state, const Filter& filter, Blocks range, Visit visit) {
    Slot from = range.first * block_size;
    if constexpr (has_fast_walk) {
        if (!state.passes.any_newcomer()) [[likely]] {
            const std::size_t last = range.last < state.table.untouched() ? range.last : state.table.untouched();
            from = none;
            for (std::size_t origin = range.first - range.first % word_size; origin < last && from == none;
                 origin += word_size) {
                MachineWord blocks = filter.candidates(state, origin / word_size);
                if (origin < range.first) blocks &= ~MachineWord{0} << range.first % word_size;
                if (range.last != none && range.last - origin < word_size)
                    blocks &= ~(~MachineWord{0} << (range.last - origin));
                from = walk_blocks<Marks>(state, filter, origin, blocks, visit);
            }
            if (from == none) return;
        }
    }
    if constexpr (small_code) {
        Scanner scanner(std::as_const(state), shareable<typename State::Traits>(filter));
        walk_briefly(scanner, from, range.last, visit);
    } else {
        walk_carefully(state, filter, from, range.last, visit);
    }
}

/// The same for a filter that requires a kind whose storage lists its owners.
template <class State, class Filter, class Storage, class Visit>
SLOOP_INLINE void walk_owners(const State& state, const Filter& filter, const Storage& storage, Visit visit) {
    if constexpr (Shortlists<Storage>) {
        Slot from = 0;
        if (!state.passes.any_newcomer()) [[likely]] {
            const std::uint32_t* const last = storage.shortlist() + storage.count();
            for (const std::uint32_t* owner = storage.shortlist(); from == 0; ++owner) {
                if (owner == last) return;
                if (const Slot slot = *owner; slot_matches(state, filter, slot) && visit(Scattered{slot}))
                    from = slot + 1;
            }
        }
        walk_carefully(state, filter, from, none, visit);
    } else {
        for (Slot slot = storage.owners().first(); slot != none; slot = storage.owners().next(slot + 1))
            if (slot_matches(state, filter, slot)) visit(slot);
    }
}

}  // namespace sloop::detail
