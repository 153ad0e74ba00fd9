// Removes components: check, tell the observers, clear the bit, end the value, release its cell.
#pragma once

#include "../pass/access.hpp"
#include "add.hpp"
#include "destroy.hpp"

namespace sloop::detail {

/// False if the entity or the kind is being removed already. Panics where the removal would be a misuse.
template <class Entry, class State>
SLOOP_INLINE bool may_remove(const State& state, Slot slot) {
    if (!may_end(state)) return false;
    const Fault fault = why_not_change<Entry>(state, slot);
    return fault != Fault::dying && allow<OnRefusal::panic, Entry::kind>(fault);
}

template <class Entry, class World, class Entity>
SLOOP_INLINE bool remove(World& world, Entity entity) {
    using State = StateOf<World>;
    constexpr auto own = State::Schema::template set_of<Entry::kind>();
    State& state = state_of(world);
    const Slot slot = entity.index();
    if (!entity_has<Entry>(state, entity) || !may_remove<Entry>(state, slot)) return false;

    if constexpr (Reports<World>::template calls_back<own>) {
        void (*end_entity)(void*, Slot) = nullptr;
        {
            OnFailure stay_alive{[&state, slot] { state.calls.dying.reset(slot); }};
            ListedCall<State> call(state, Job::removing, slot);
            call.removing = own;
            if constexpr (State::Settings::observed) Reports<World>::template removing<own>(world, call);
            call.half_built = true;
            state.template end<Entry>(slot);
            stay_alive.dismiss();
            end_entity = call.end_entity;
        }
        if (end_entity != nullptr && state.is_dying(slot)) end_entity(&world, slot);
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

/// The slots of a block on which `remove_all` leaves the kind.
template <class Entry, class State>
SLOOP_INLINE BlockMask spared_in([[maybe_unused]] const State& state, [[maybe_unused]] std::size_t block) noexcept {
    if constexpr (SparesSome<Entry>) return Entry::spared_in(state, block);
    else return 0;
}

template <class Entry, class World>
void remove_all(World& world) {
    using State = StateOf<World>;
    constexpr std::size_t rank = State::template rank<Entry>;
    State& state = state_of(world);
    if (!may_end(state)) return;
    if constexpr (State::nests) {
        const auto would_end = [&](const auto& call) {
            return state.template has<Entry>(call.slot) && !state.template is_removing<Entry::kind>(call.slot) &&
                   is_being_added<Entry>(state, call.slot);
        };
        require<Entry::kind>(!state.calls.any(would_end), Fault::unfinished_add);
    }

    if constexpr (State::template watched<Entry> || (State::Settings::observed && Entry::reported) ||
                  State::ending.has(rank)) {
        each_slot<Having<typename State::Traits, Entry::kind>>(state, [&](Slot slot) {
            if ((spared_in<Entry>(state, slot / block_size) >> slot % block_size & 1) == 0)
                remove<Entry>(world, state.handle(slot));
        });
    } else {
        constexpr Having<typename State::Traits, Entry::kind> owners;
        for (std::size_t block = next_candidate(state, owners, 0); block != none;
             block = next_candidate(state, owners, block + 1))
            state.signatures.erase_block(rank, block, ~spared_in<Entry>(state, block));
        state.passes.note_change();
    }
}

}  // namespace sloop::detail
