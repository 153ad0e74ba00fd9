// The pass loop for builds that optimise for size (`small_code`). All passes over a world share one scanner, which
// reads a pass's terms from a table and hands out runs of neighbouring matches. Each pass then costs little more flash
// than a loop around its callback.
//
//     terms   | 2 | position | velocity | 1 | sunk |      how many kinds a match has, their ranks, and those it lacks
#pragma once

#include "filter.hpp"

namespace sloop::detail {

/// The filter for a table of terms.
template <class Rank>
struct TableFilter {
    template <class State>
    [[nodiscard]] SLOOP_ALWAYS_INLINE MachineWord matches(const State& state, std::size_t index) const noexcept {
        MachineWord found = state.table.alive_at(index) & ~state.passes.newcomers_at(index);
        const Rank* term = terms;
        for (const Rank* const last = term + *term; term != last;) found &= state.signatures.word_at(*++term, index);
        ++term;
        for (const Rank* const last = term + *term; term != last;) found &= ~state.signatures.word_at(*++term, index);
        return found;
    }

    template <class State>
    [[nodiscard]] MachineWord candidates(const State& state, std::size_t index) const noexcept {
        MachineWord found = state.table.open_blocks(index);
        for (std::size_t i = 1; i <= terms[0]; ++i) found &= state.signatures.blocks_with(terms[i], index);
        return found;
    }

    const Rank* terms;
};

template <class Rank, std::size_t... numbers>
inline constexpr Rank term_table[] = {static_cast<Rank>(numbers)...};

/// Converts a filter to a `TableFilter` where that is possible, so that many passes can share one scanner's code.
template <class Traits, std::size_t... include, std::size_t... exclude>
SLOOP_ALWAYS_INLINE auto shareable(
    FixedFilter<Newcomers::skipped, std::index_sequence<include...>, std::index_sequence<exclude...>>) noexcept {
    using Rank = UnsignedFor<Traits::Schema::count>;
    return TableFilter<Rank>{term_table<Rank, sizeof...(include), include..., sizeof...(exclude), exclude...>};
}

template <class Traits, class Filter>
SLOOP_ALWAYS_INLINE Filter shareable(Filter filter) noexcept {
    return filter;
}

template <class State, class Filter>
class Scanner {
public:
    // NOLINTNEXTLINE(*-member-init): the first `find` sets the rest
    SLOOP_ALWAYS_INLINE Scanner(const State& state, Filter filter) noexcept : state_(state), filter_(filter) {}

    /// The lowest match from `slot` up, or `none`. It shifts from slot to slot, since a small chip may have no
    /// instruction that finds a set bit.
    SLOOP_NOINLINE Slot find(Slot slot) noexcept {
        MachineWord ahead = 0;
        for (;; slot = (slot | (word_size - 1)) + 1) {
            if constexpr (State::indexed)
                if (const std::size_t block = next_candidate(state_, filter_, slot / block_size);
                    block != slot / block_size)
                    slot = block == none ? none : block * block_size;
            if (slot >= state_.table.capacity()) return none;
            if (index_ != slot / word_size || epoch_ != state_.passes.epoch()) {
                index_ = slot / word_size;
                epoch_ = state_.passes.epoch();
                matches_ = filter_.matches(state_, index_);
            }
            if ((ahead = matches_ >> slot % word_size) != 0) break;
        }
        for (; (ahead & 1) == 0; ahead >>= 1) ++slot;
        for (end = slot; (ahead & 0xf) == 0xf; ahead >>= 4) end += 4;
        for (; (ahead & 1) != 0; ahead >>= 1) ++end;
        return slot;
    }

    /// The match with the lowest index, or null.
    SLOOP_ONCE static typename State::Entity first(const State& state, Filter filter) noexcept {
        const Slot slot = Scanner(state, filter).find(0);
        return slot == none ? typename State::Entity{} : state.handle(slot);
    }

    /// All slots from the last one found up to this one match, for as long as the structure does not change.
    Slot end = 0;

protected:
    [[nodiscard]] SLOOP_ALWAYS_INLINE const State& state() const noexcept { return state_; }

private:
    const State& state_;
    SLOOP_NO_UNIQUE_ADDRESS Filter filter_;
    // The word that was read last, and when.
    std::size_t index_ = none;
    MachineWord matches_;
    Epoch epoch_;
};

/// A scanner that holds a pass open until it finds no more.
template <class State, class Filter>
class ScanningPass : public Scanner<std::remove_const_t<State>, Filter> {
public:
    SLOOP_NOINLINE ScanningPass(State& state, Filter filter) noexcept : ScanningPass::Scanner(state, filter) {
        if constexpr (!std::is_const_v<State>)
            if (counts_passes(state)) state.passes.open();
    }

    SLOOP_NOINLINE Slot find(Slot slot) noexcept {
        slot = ScanningPass::Scanner::find(slot);
        if (slot == none) close();
        return slot;
    }

    /// For a pass that is left early.
    SLOOP_ALWAYS_INLINE void close() noexcept {
        if constexpr (!std::is_const_v<State>)
            if (counts_passes(this->state())) const_cast<State&>(this->state()).passes.close();
    }
};

/// Visits the matches from `slot` on, in the blocks below `last`.
template <class Scan, class Visit>
SLOOP_ALWAYS_INLINE void walk_briefly(Scan& scanner, Slot slot, std::size_t last, Visit& visit) {
    for (;; ++slot) {
        if (slot >= scanner.end && ((slot = scanner.find(slot)) == none || (last != none && slot / block_size >= last)))
            return;
        if (visit(slot)) scanner.end = 0;
    }
}

template <class State, class Filter, class Visit>
SLOOP_ALWAYS_INLINE void walk_as_pass(State& state, Filter filter, Visit& visit) {
    ScanningPass pass(state, shareable<typename State::Traits>(filter));
    OnFailure left_early{[&pass] { pass.close(); }};
    walk_briefly(pass, 0, none, visit);
    left_early.dismiss();
}

}  // namespace sloop::detail
