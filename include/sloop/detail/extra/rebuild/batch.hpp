// Spawning several entities as one step, all or nothing: reserve every slot, build every value, and only then tell
// watchers and observers. The world stays locked until all is built.
#pragma once

#include "../../change/destroy.hpp"
#include "../../change/spawn.hpp"

namespace sloop::detail {

template <class Table>
std::size_t free_slots(const Table& table) noexcept {
    return table.capacity() - table.size() - table.retired();
}

struct Reservation {
    Slot slot;
    /// Its generations have just wrapped, which cannot be told later from its first use.
    bool wrapped;
};

/// Takes the slot that a spawn of these kinds would. There must be room.
template <class State>
Reservation reserve(State& state, const typename State::Set& kinds) noexcept {
    const Slot slot = state.table.take(key_of<typename State::Schema>(kinds));
    state.passes.note_spawn(slot);
    const std::uint32_t before = state.table.handle(slot).generation();
    return {slot, state.table.issue(slot).generation() <= before};
}

/// Undoes `reserve`, and ends what has been built there since.
template <class State>
void abandon(State& state, Reservation reservation) noexcept {
    using Entity = typename State::Entity;
    constexpr std::uint32_t last_generation = decltype(state.table)::last_generation;
    const auto [slot, wrapped] = reservation;
    const Scoped locked{state.lock, Fault::change_in_teardown};
    end_components(state, slot, typename State::template EntriesIn<State::ending>{});
    state.signatures.assign(slot, {});
    state.table.take_back(
        make_handle<Entity>(slot, wrapped ? last_generation : state.table.handle(slot).generation() - 1));
}

/// Tells the watchers of every kind that a new entity has.
template <class State>
void notify_all_added(State& state, Slot slot) noexcept {
    each_entry_in<State, State::Schema::all - State::Schema::derived>(
        state.signatures.of(slot),
        [&]<class Entry>(Entry) { state.template notify_watchers<Entry>(slot, Event::added); });
    state.passes.note_change();
}

/// The same, and lists the entity for `report_batch`.
template <class State>
void complete(State& state, Slot slot) noexcept {
    notify_all_added(state, slot);
    if constexpr (State::Settings::observed) state.calls.unreported.set(slot);
}

/// Reports the completed entities, by index.
template <class World>
void report_batch([[maybe_unused]] World& world) {
    if constexpr (StateOf<World>::Settings::observed) {
        auto& state = state_of(world);
        auto& unreported = state.calls.unreported;
        OnFailure release_the_rest{[&unreported] { unreported.clear(); }};
        for (Slot slot = unreported.first(); slot != none; slot = unreported.first()) {
            unreported.reset(slot);
            ListedCall<StateOf<World>> call(state, Job::adding, slot);
            report_new(world, call);
        }
        release_the_rest.dismiss();
    }
}

}  // namespace sloop::detail
