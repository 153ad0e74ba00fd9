// Taking components from entities.
#pragma once

#include "../pass/access.hpp"
#include "add.hpp"
#include "destroy.hpp"

namespace sloop::detail {

/// False for what is going already. Panics where the removal would be a misuse.
template <class Entry, class State>
SLOOP_INLINE bool may_remove(const State& state, [[maybe_unused]] Slot slot) {
    if (!may_end(state)) return false;
    if constexpr (State::reentrant) {
        if (state.calls.idle()) return true;
        if (state.is_dying(slot) || state.is_removing(slot, State::template rank<Entry>)) return false;
        require_settled<Entry>(state, slot);
    }
    return true;
}

template <class Entry, class World, class Entity>
SLOOP_INLINE bool remove(World& world, Entity entity) {
    using State = StateOf<World>;
    constexpr auto own = State::Schema::template set_of<Entry::kind>();
    auto& state = state_of(world);
    const Slot slot = entity.index();
    if (!entity_has<Entry>(state, entity) || !may_remove<Entry>(state, slot)) return false;

    if constexpr (State::calls_back(own)) {
        OnFailure stay_alive{[&state, slot] { state.calls.dying.reset(slot); }};
        {
            ListedCall<State> call(state, Job::removing, slot);
            call.removing = own;
            if constexpr (State::Settings::observed) report_removing(world, call);
            call.half_built = true;
            state.template end<Entry>(slot);
        }
        stay_alive.dismiss();
        if (state.is_dying(slot) && !state.calls.any_on(slot, Job::removing)) end_with_dependents(world, slot);
    } else {
        state.template end<Entry>(slot);
    }
    return true;
}

/// Removes a kind that is chosen at run time. One that users cannot remove counts as absent.
template <class World, class Entity, class Kind>
bool remove_kind(World& world, Entity entity, Kind kind) {
    using State = StateOf<World>;
    using Schema = typename State::Schema;
    const std::size_t rank = Schema::rank_of(kind);
    return [&]<class... Entries>(List<Entries...>) {
        return ((rank == State::template rank<Entries> && remove<Entries>(world, entity)) || ...);
    }(typename State::template EntriesIn<Schema::all - Schema::shared - Schema::derived>{});
}

/// Clears a bit throughout a block, but for the slots that have one of the `spared` kinds.
template <auto spared, class State>
void erase_in_block(State& state, std::size_t block, std::size_t rank) noexcept {
    BlockMask slots_to_clear =
        state.signatures.template match_block<MatchTest<State::Schema::slices>::of({}, spared)>(block);
    if (slots_to_clear == whole_block) return state.signatures.erase_in_block(block, rank);
    for (; slots_to_clear != 0; slots_to_clear &= slots_to_clear - 1)
        state.signatures.erase(block * block_size + lowest_set(slots_to_clear), rank);
}

template <class Entry, class World>
void remove_all(World& world) {
    using State = StateOf<World>;
    using Schema = typename State::Schema;
    constexpr auto spared = Entry::waits_while_hidden ? Schema::hidden : typename State::Set{};
    using Owners =
        FixedFilter<typename State::Traits, Newcomers::included, Schema::template set_of<Entry::kind>(), spared>;
    constexpr std::size_t rank = State::template rank<Entry>;
    auto& state = state_of(world);
    if (!may_end(state)) return;
    if constexpr (State::reentrant) {
        state.calls.any([&](const auto& call) {
            if (state.template has<Entry>(call.slot) && !state.is_removing(call.slot, rank))
                require_settled<Entry>(state, call.slot);
            return false;
        });
    }

    constexpr bool heard = State::template watched<Entry> || (State::Settings::observed && Entry::reported);
    if constexpr (heard || State::ending.has(rank)) {
        each_slot<Owners>(state, [&](Slot slot) { remove<Entry>(world, state.table.handle(slot)); });
    } else {
        for (std::size_t block = state.table.next_block(0); block != none; block = state.table.next_block(block + 1))
            erase_in_block<spared>(state, block, rank);
        state.passes.note_change();
    }
}

}  // namespace sloop::detail
