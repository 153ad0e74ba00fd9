// Filters say which slots a pass visits. Each answers for one slot, for a block, and with the owners of a rare kind.
#pragma once

#include "../state/state.hpp"

namespace sloop::detail {

/// The owners of the rarest of these kinds that `include` names, or null.
template <class State, class... Listing>
SLOOP_INLINE const SlotSet<State::fixed_capacity>* rarest([[maybe_unused]] const State& state,
                                                          [[maybe_unused]] const typename State::Set& include,
                                                          List<Listing...>) noexcept {
    const SlotSet<State::fixed_capacity>* owners = nullptr;
    [[maybe_unused]] std::size_t fewest = none;
    [[maybe_unused]] const auto consider = [&](const auto& storage) SLOOP_INLINE_LAMBDA {
        if (owners != nullptr && storage.count() >= fewest) return;
        fewest = storage.count();
        owners = &storage.owners();
    };
    ((include.has(State::template rank<Listing>) ? consider(state.template storage<Listing>()) : void()), ...);
    return owners;
}

enum class Newcomers { skipped, included };

/// Known at compile time. A match has all of `include`, none of `exclude`, and one at least of each of `any_of`.
template <class Traits, Newcomers newcomers, auto include, auto exclude, auto... any_of>
struct FixedFilter {
    using MatchTest = detail::MatchTest<Traits::Schema::slices>;

    static constexpr bool by_owners = !(include & Traits::listing).empty();
    using Listing = typename Traits::template EntriesIn<include & Traits::listing>;
    using WithNewcomers = FixedFilter<Traits, Newcomers::included, include, exclude, any_of...>;

    template <class State>
    [[nodiscard]] SLOOP_ALWAYS_INLINE static bool slot(const State& state, Slot slot) noexcept {
        return state.signatures.template match_slot<MatchTest::of(include, exclude)>(slot) &&
               (!state.signatures.template match_slot<MatchTest::of({}, any_of)>(slot) && ...) &&
               (requires_a_kind || state.table.alive(slot)) &&
               (newcomers == Newcomers::included || !state.passes.is_newcomer(slot));
    }

    template <class State>
    [[nodiscard]] SLOOP_INLINE static BlockMask block(const State& state, std::size_t block) noexcept {
        BlockMask matches = state.signatures.template match_block<MatchTest::of(include, exclude)>(block);
        ((matches &= ~state.signatures.template match_block<MatchTest::of({}, any_of)>(block)), ...);
        if constexpr (!requires_a_kind) matches &= state.table.alive_in(block);
        if constexpr (newcomers == Newcomers::skipped) matches &= ~state.passes.newcomers_in(block);
        return matches;
    }

    template <class State>
    [[nodiscard]] SLOOP_INLINE static const SlotSet<State::fixed_capacity>* owners(const State& state) noexcept {
        return rarest(state, include, Listing{});
    }

private:
    /// Then a free slot fails by its empty signature.
    static constexpr bool requires_a_kind = !include.empty() || sizeof...(any_of) > 0;
};

/// Every entity that has the kinds, be it hidden or new.
template <class Traits, auto... kinds>
using Having =
    FixedFilter<Traits, Newcomers::included, Traits::Schema::template set_of<kinds...>(), typename Traits::Set{}>;

/// Known at run time.
template <class Traits>
class MaskFilter {
    using Set = typename Traits::Set;
    using MatchTest = detail::MatchTest<Traits::Schema::slices>;

public:
    MaskFilter() noexcept = default;
    SLOOP_INLINE MaskFilter(const Set& include, const Set& exclude) noexcept
        : test_(MatchTest::of(include, exclude | (Traits::Schema::hidden - include))) {}

    template <class State>
    [[nodiscard]] SLOOP_ALWAYS_INLINE bool slot(const State& state, Slot slot) const noexcept {
        return state.signatures.match_slot(slot, test_) && (!test_.want.empty() || state.table.alive(slot)) &&
               !state.passes.is_newcomer(slot);
    }

    template <class State>
    [[nodiscard]] SLOOP_INLINE BlockMask block(const State& state, std::size_t block) const noexcept {
        return state.signatures.match_block(block, test_) & state.table.alive_in(block) &
               ~state.passes.newcomers_in(block);
    }

    template <class State>
    [[nodiscard]] SLOOP_INLINE const SlotSet<State::fixed_capacity>* owners(const State& state) const noexcept {
        return rarest(state, test_.want, typename State::template EntriesIn<Traits::listing>{});
    }

private:
    MatchTest test_;
};

}  // namespace sloop::detail
