// Puts many entities into a world as one step, all or nothing. Every loader and `clone_tree` goes through it.
//
// The world stays locked while slots are reserved and values are built. Watchers and observers are notified only once
// everything is there.
#pragma once

#include "../common/world_types.hpp"

namespace sloop::detail {

/// Whether a loader may build a blank value in its cell and then fill it in. If not, the storage must see the whole
/// value as it is constructed, to check it, index it or pack it.
template <class Storage>
concept FillsInPlace = !Validates<Storage> && !Cascades<Storage> && requires(Storage & storage, Slot slot) {
    { storage.reach(slot) } -> std::same_as<typename Storage::Value&>;
};

/// A kind whose values need destroying or releasing.
template <class State>
struct Ending {
    void (*end)(State&, Slot);
    std::size_t rank;
};

/// Removes a slot's value without notifying watchers.
template <class State, class Entry>
void end_value(State& state, Slot slot) {
    state.signatures.erase(slot, State::template rank<Entry>);
    state.template destroy<Entry>(slot);
    state.template release<Entry>(slot);
}

template <class State, class Entries = typename State::template EntriesIn<State::ending>>
struct EndingTable;

/// The kinds in order of rank, and then a row of zeros.
template <class State, class... Entries>
struct EndingTable<State, List<Entries...>> {
    static constexpr Ending<State> rows[] = {{end_value<State, Entries>, State::template rank<Entries>}..., {}};
};

/// Removes all of a slot's components, and leaves it alive. The world must be locked for a teardown.
template <class State>
void end_values(State& state, Slot slot) noexcept {
    for (const Ending<State>* kind = EndingTable<State>::rows; kind->end != nullptr; ++kind)
        if (state.signatures.has(slot, kind->rank)) kind->end(state, slot);
    state.signatures.erase_all(slot);
}

/// Adds entities to a world, and keeps it locked meanwhile.
template <class State>
class Builder {
public:
    explicit Builder(State& state, Lock reason = Lock::teardown) noexcept
        : state_(state), locked_(state.lock, reason) {}

    /// Takes the slot that a spawn of these kinds would. There must be room.
    Reservation reserve(const typename State::Set& kinds) noexcept {
        return detail::reserve(state_, key_of<typename State::Schema>(kinds));
    }

    /// Undoes `reserve`, and destroys any values that have been built in the slot.
    void abandon(Reservation reservation) noexcept {
        const Locked locked{state_.lock, Lock::teardown};
        end_values(state_, reservation.slot);
        state_.table.cancel(reservation);
    }

    /// Gives a slot a value that is built from the arguments. There must be room, and the value must be valid.
    template <class Entry, class... Arguments>
    void add(Slot slot, Arguments&&... arguments) {
        Construction<State, Entry> construction(state_, slot);
        construction.template build<Entry>(static_cast<Arguments&&>(arguments)...);
        construction.finish();
        state_.signatures.insert(slot, State::template rank<Entry>);
    }

    /// Tells the watchers of every kind that a new entity has, and lists the entity for `report_built`.
    void complete(Slot slot) noexcept {
        notify_all_added(state_, slot);
        if constexpr (State::Settings::observed) state_.calls.unreported.set(slot);
    }

private:
    State& state_;
    Locked locked_;
};

/// Notifies the observers of each completed entity, in slot order. The Builder must have been destroyed, because they
/// may change the world.
template <class World>
void report_built([[maybe_unused]] World& world) {
    using State = StateOf<World>;
    if constexpr (State::Settings::observed) {
        auto& unreported = state_of(world).calls.unreported;
        OnFailure release_the_rest{[&unreported] { unreported.clear(); }};
        for (Slot slot = unreported.first(); slot != none; slot = unreported.first()) {
            unreported.reset(slot);
            ListedCall<State> call(state_of(world), Job::adding, slot);
            Reports<World>::template spawned<State::Schema::all>(world, call);
        }
        release_the_rest.dismiss();
    }
}

}  // namespace sloop::detail
