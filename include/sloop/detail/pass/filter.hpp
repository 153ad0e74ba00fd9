// Filters say which slots a pass visits. Each gives the matches in one machine word of slots, and the blocks that can
// have any, a machine word of blocks at a time.
#pragma once

#include "../state/state.hpp"

namespace sloop::detail {

/// Whether a filter matches the entities that were spawned inside a pass that is still open.
enum class Newcomers { skipped, included };

/// A filter that is known at compile time, as packs of ranks. A match has all of `Include`, none of `Exclude`, and at
/// least one kind of each of `AnyOf`.
template <Newcomers newcomers, class Include, class Exclude, class... AnyOf>
struct FixedFilter;

template <Newcomers newcomers, std::size_t... include, std::size_t... exclude, class... AnyOf>
struct FixedFilter<newcomers, std::index_sequence<include...>, std::index_sequence<exclude...>, AnyOf...> {
    template <class State>
    [[nodiscard]] SLOOP_ALWAYS_INLINE static MachineWord matches(const State& state, std::size_t index) noexcept {
        MachineWord found = (~MachineWord{0} & ... & state.signatures.word_at(include, index));
        ((found &= ~state.signatures.word_at(exclude, index)), ...);
        ((found &= any(state, index, AnyOf{})), ...);
        // If some kind is required, a free slot already fails by its empty signature.
        if constexpr (sizeof...(include) + sizeof...(AnyOf) == 0) found &= state.table.alive_at(index);
        if constexpr (newcomers == Newcomers::skipped) found &= ~state.passes.newcomers_at(index);
        return found;
    }

    template <class State>
    [[nodiscard]] SLOOP_INLINE static MachineWord candidates(const State& state, std::size_t index) noexcept {
        if constexpr (State::indexed && sizeof...(include) > 0)
            return (state.signatures.blocks_with(include, index) & ...);
        else if constexpr (State::indexed && sizeof...(AnyOf) > 0) return (any_blocks(state, index, AnyOf{}) & ...);
        else return state.table.open_blocks(index);
    }

private:
    template <class State, std::size_t... ranks>
    SLOOP_ALWAYS_INLINE static MachineWord any(const State& state, std::size_t index,
                                               std::index_sequence<ranks...>) noexcept {
        return (MachineWord{0} | ... | state.signatures.word_at(ranks, index));
    }

    template <class State, std::size_t... ranks>
    static MachineWord any_blocks(const State& state, std::size_t index, std::index_sequence<ranks...>) noexcept {
        return (MachineWord{0} | ... | state.signatures.blocks_with(ranks, index));
    }
};

/// Every entity that has the kinds, including those that are hidden or were spawned inside a pass.
template <class Traits, auto... kinds>
using Having = FixedFilter<Newcomers::included, std::index_sequence<Traits::Schema::template rank<kinds>...>,
                           std::index_sequence<>>;

/// A filter that is known only at run time.
template <class Traits>
class MaskFilter {
    using Set = typename Traits::Set;

public:
    constexpr MaskFilter() noexcept = default;
    /// It also excludes the kinds that hide an entity, unless it includes them.
    SLOOP_ALWAYS_INLINE MaskFilter(const Set& include, const Set& exclude) noexcept
        : include_(include), exclude_(exclude | (Traits::Schema::hidden - include)) {}

    template <class State>
    [[nodiscard]] SLOOP_ALWAYS_INLINE MachineWord matches(const State& state, std::size_t index) const noexcept {
        MachineWord found = state.table.alive_at(index) & ~state.passes.newcomers_at(index);
        include_.each([&](std::size_t rank) SLOOP_INLINE_LAMBDA { found &= state.signatures.word_at(rank, index); });
        exclude_.each([&](std::size_t rank) SLOOP_INLINE_LAMBDA { found &= ~state.signatures.word_at(rank, index); });
        return found;
    }

    template <class State>
    [[nodiscard]] SLOOP_INLINE MachineWord candidates(const State& state, std::size_t index) const noexcept {
        MachineWord found = state.table.open_blocks(index);
        if constexpr (State::indexed)
            include_.each([&](std::size_t rank)
                              SLOOP_INLINE_LAMBDA { found &= state.signatures.blocks_with(rank, index); });
        return found;
    }

private:
    Set include_;
    Set exclude_;
};

/// A filter may have a further test, `admits(state, slot)`, which is made on each of its matches as the turn comes.
template <class Filter>
concept TestsSlots = Filter::tests_slots;

template <class State, class Filter>
[[nodiscard]] SLOOP_ALWAYS_INLINE bool slot_matches(const State& state, const Filter& filter, Slot slot) noexcept {
    const bool found = (filter.matches(state, slot / word_size) >> slot % word_size & 1) != 0;
    if constexpr (TestsSlots<Filter>) return found && Filter::admits(state, slot);
    else return found;
}

/// The lowest block from `from` up that can have a match, or `none`.
template <class State, class Filter>
[[nodiscard]] SLOOP_INLINE std::size_t next_candidate(const State& state, [[maybe_unused]] const Filter& filter,
                                                      std::size_t from) noexcept {
    if constexpr (State::indexed) {
        for (; from < state.table.untouched(); from += word_size - from % word_size)
            if (const MachineWord blocks = filter.candidates(state, from / word_size) >> from % word_size)
                return from + lowest_set(blocks);
        return none;
    } else {
        return from < state.table.untouched() ? from : none;
    }
}

}  // namespace sloop::detail
