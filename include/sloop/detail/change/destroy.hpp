// Destroys an entity: destroy its dependents, remove the links to it, tell the observers, end its values, free its
// slot.
#pragma once

#include "../hooks/cascade.hpp"
#include "../hooks/observers.hpp"
#include "../pass/cursor.hpp"
#include "unlink.hpp"

namespace sloop::detail {

/// Whether a destroy or a remove may go ahead. It panics if the world is locked, but in a teardown it only returns
/// false, since everything is being destroyed anyway.
template <class State>
SLOOP_INLINE bool may_end(const State& state) {
    if constexpr (State::reentrant)
        if (state.lock == Lock::teardown) return false;
    state.require_unlocked();
    return true;
}

/// Destroys one value of a dying entity. If no destructor or watcher could notice, small code leaves the kind's bit set
/// for `erase_all` to clear.
template <class Entry, class State>
SLOOP_ALWAYS_INLINE void end_component(State& state, Slot slot) noexcept {
    if constexpr (small_code && State::Schema::watching.empty() &&
                  !State::destructing.has(State::template rank<Entry>)) {
        state.template destroy<Entry>(slot);
        state.template release<Entry>(slot);
    } else {
        state.template end<Entry>(slot);
    }
}

template <class State, class... Ending>
SLOOP_INLINE void end_components([[maybe_unused]] State& state, [[maybe_unused]] Slot slot, List<Ending...>) noexcept {
    ((state.template has<Ending>(slot) ? end_component<Ending>(state, slot) : void()), ...);
}

/// Runs the destructors by rank and frees the slot. Plain values end last, so that every destructor can read them.
template <class State>
SLOOP_INLINE void free_slot(State& state, Slot slot) noexcept {
    end_components(state, slot, typename State::template EntriesIn<State::destructing>{});
    end_components(state, slot, typename State::template EntriesIn<State::ending - State::destructing>{});
    state.signatures.erase_all(slot);
    state.table.release(slot);
    state.passes.note_change();
}

template <class World>
void end_with_dependents(World& world, Slot root);

/// If a component of the entity is being removed, that call still needs its cell. This then arranges for it to destroy
/// the entity when it is done, and returns true.
template <class World>
SLOOP_INLINE bool leave_to_removal(World& world, Slot slot) noexcept {
    if constexpr (!StateOf<World>::nests) return false;
    auto* const removal = state_of(world).calls.outermost(Job::removing, slot);
    if (removal != nullptr)
        removal->end_entity = [](void* it, Slot root) { end_with_dependents(*static_cast<World*>(it), root); };
    return removal != nullptr;
}

/// Ends a dying entity and, before it, all that depend on it. The stack does not grow with their depth.
template <class World>
void end_with_dependents(World& world, const Slot root) {
    using State = StateOf<World>;
    constexpr typename State::template EntriesIn<State::cascading> cascading;
    State& state = state_of(world);
    ListedCall<State> call(state, Job::destroying, root);
    Slot& slot = call.slot;
    const auto way_back = [&] { return slot == root ? none : step_back(state, slot, cascading); };
    // If an observer throws, the entities that have not ended yet live on.
    OnFailure stay_alive{[&] {
        for (; slot != none; slot = way_back()) state.calls.dying.reset(slot);
    }};

    while (slot != none) {
        if (const Slot dependent = step_to_dependent(state, slot, cascading); dependent != none) {
            if constexpr (State::nests)
                require(!state.calls.outermost(Job::adding, dependent) && !state.calls.is_unreported(dependent),
                        Fault::unfinished_add);
            state.calls.dying.set(dependent);
            if (!leave_to_removal(world, dependent)) slot = dependent;
            continue;
        }
        if constexpr (!State::referring.empty())
            unlink_sources(world, slot, typename State::template EntriesIn<State::referring>{});
        if constexpr (State::Settings::observed) Reports<World>::destroying(world, call);
        const Slot next = way_back();
        const Scoped half_built{call.half_built, true};
        orphan(state, slot, cascading);
        if constexpr (!State::referring.empty())
            forget_sources(state, slot, typename State::template EntriesIn<State::referring>{});
        free_slot(state, slot);
        if constexpr (!State::referring.empty()) call.removing = {};
        state.calls.dying.reset(slot);
        slot = next;
    }
    stay_alive.dismiss();
}

/// Why an unfinished call stands in the way of destroying a live entity, or `no_fault`.
template <class State>
Fault why_not_destroy([[maybe_unused]] const State& state, [[maybe_unused]] Slot slot) noexcept {
    if constexpr (State::nests) {
        if (state.is_dying(slot)) return Fault::dying;
        const auto would_end = [&](const auto& call) {
            return call.job == Job::adding &&
                   depends_on(state, call.slot, slot, typename State::template EntriesIn<State::cascading>{});
        };
        if (state.calls.any(would_end) || state.calls.is_unreported(slot)) return Fault::unfinished_add;
        if constexpr (!State::referring.empty())
            if (is_being_linked_to(state, slot, typename State::template EntriesIn<State::referring>{}))
                return Fault::unfinished_add;
    }
    return no_fault;
}

/// A cascade through links of several kinds can still meet an unfinished add, and panic half way. This tells whether
/// that is possible at all.
template <class State>
bool may_panic_in_cascade([[maybe_unused]] const State& state, [[maybe_unused]] Slot slot) noexcept {
    if constexpr (State::nests)
        return state.calls.outermost(Job::adding) != nullptr &&
               has_dependent(state, slot, typename State::template EntriesIn<State::cascading>{});
    else return false;
}

template <class World, class Entity>
SLOOP_SHARED bool destroy(World& world, Entity entity) {
    auto& state = state_of(world);
    const Slot slot = entity.index();
    if (!state.contains(entity) || (StateOf<World>::nests && state.is_dying(slot)) || !may_end(state)) return false;
    if constexpr (StateOf<World>::reentrant) {
        allow<OnRefusal::panic>(why_not_destroy(state, slot));
        state.calls.dying.set(slot);
        if (!leave_to_removal(world, slot)) end_with_dependents(world, slot);
    } else {
        free_slot(state, slot);
    }
    return true;
}

template <class World>
SLOOP_ONCE void clear(World& world) {
    using State = StateOf<World>;
    auto& state = state_of(world);
    const auto destroy_all = [&] {
        each_slot<Having<typename State::Traits>>(state, [&](Slot slot) { destroy(world, state.handle(slot)); });
    };
    if (!may_end(state)) return;
    if constexpr (State::nests) {
        require(state.calls.outermost(Job::adding) == nullptr, Fault::unfinished_add);
        const Scoped clearing{state.calls.clearing, true};
        destroy_all();
    } else {
        destroy_all();
    }
}

}  // namespace sloop::detail
