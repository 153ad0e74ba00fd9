// Ending entities.
#pragma once

#include "../hooks/cascade.hpp"
#include "../hooks/observers.hpp"
#include "../pass/cursor.hpp"

namespace sloop::detail {

/// Panics where the world must not change. In a teardown all is going already, so it is merely false.
template <class State>
SLOOP_INLINE bool may_end(const State& state) {
    if constexpr (State::reentrant)
        if (state.lock == Fault::change_in_teardown) return false;
    state.require_unlocked();
    return true;
}

template <class State, class... Ending>
SLOOP_INLINE void end_components([[maybe_unused]] State& state, [[maybe_unused]] Slot slot, List<Ending...>) noexcept {
    ((state.template has<Ending>(slot) ? state.template end<Ending>(slot) : void()), ...);
}

/// Runs the destructors by rank and frees the slot. Plain values end last, so that every destructor can read them.
template <class State>
SLOOP_INLINE void free_slot(State& state, Slot slot) noexcept {
    end_components(state, slot, typename State::template EntriesIn<State::destructing>{});
    end_components(state, slot, typename State::template EntriesIn<State::ending - State::destructing>{});
    state.signatures.assign(slot, {});
    state.table.release(slot);
    state.passes.note_change();
}

/// Ends a dying entity and, before it, all that depend on it. The stack does not grow with their depth.
template <class World>
void end_with_dependents(World& world, const Slot root) {
    using State = StateOf<World>;
    constexpr typename State::template EntriesIn<State::cascading> cascading;
    auto& state = state_of(world);
    ListedCall<State> call(state, Job::destroying, root);
    Slot& slot = call.slot;
    const auto way_back = [&] { return slot == root ? none : step_back(state, slot, cascading); };
    OnFailure stay_alive{[&] {
        for (; slot != none; slot = way_back()) state.calls.dying.reset(slot);
    }};

    while (slot != none) {
        if (const Slot dependent = step_to_dependent(state, slot, cascading); dependent != none) {
            require(!state.calls.any_on(dependent, Job::adding), Fault::unfinished_add);
            state.calls.dying.set(dependent);
            if (!state.calls.any_on(dependent, Job::removing)) slot = dependent;
            continue;
        }
        if constexpr (State::Settings::observed) {
            report_destroy(world, state.table.handle(slot));
            report_removals(world, state.table.handle(slot), state.signatures.of(slot));
        }
        const Slot next = way_back();
        const Scoped half_built{call.half_built, true};
        orphan(state, slot, cascading);
        free_slot(state, slot);
        state.calls.dying.reset(slot);
        slot = next;
    }
    stay_alive.dismiss();
}

template <class World, class Entity>
SLOOP_INLINE bool destroy(World& world, Entity entity) {
    using State = StateOf<World>;
    auto& state = state_of(world);
    const Slot slot = entity.index();
    if (!state.table.contains(entity) || state.is_dying(slot) || !may_end(state)) return false;
    if constexpr (State::reentrant) {
        const auto spoilt = [&](const auto& call) {
            return call.job == Job::adding &&
                   depends_on(state, call.slot, slot, typename State::template EntriesIn<State::cascading>{});
        };
        require(!state.calls.any(spoilt) && !state.calls.is_unreported(slot), Fault::unfinished_add);
        state.calls.dying.set(slot);
        // A removal that is under way still needs its cell. It ends the entity as soon as it is done.
        if (!state.calls.any_on(slot, Job::removing)) end_with_dependents(world, slot);
    } else {
        free_slot(state, slot);
    }
    return true;
}

template <class World>
void clear(World& world) {
    using State = StateOf<World>;
    auto& state = state_of(world);
    const auto destroy_all = [&] {
        each_slot<Having<typename State::Traits>>(state, [&](Slot slot) { destroy(world, state.table.handle(slot)); });
    };
    if (!may_end(state)) return;
    if constexpr (State::reentrant) {
        require(!state.calls.any([](const auto& call) { return call.job == Job::adding; }), Fault::unfinished_add);
        const Scoped clearing{state.calls.clearing, true};
        destroy_all();
    } else {
        destroy_all();
    }
}

}  // namespace sloop::detail
