// A cascade destroys the entities that depend on one that is being destroyed. These are its steps, over all the
// storages that have the cascade hooks.
#pragma once

#include "../state/state.hpp"

namespace sloop::detail {

/// An entity that must end before this one and is not dying yet, or `none`. With several cascading kinds, it records
/// which one led there, for `step_back`.
template <class State, class... Cascading>
Slot step_to_dependent(State& state, [[maybe_unused]] Slot slot, List<Cascading...>) noexcept {
    Slot found = none;
    [[maybe_unused]] const auto look = [&]<class Entry>(Entry) {
        found = state.template storage<Entry>().dependent(state, slot);
        if constexpr (sizeof...(Cascading) > 1)
            if (found != none) state.reached_by.items[found] = static_cast<std::uint8_t>(State::template rank<Entry>);
        return found != none;
    };
    static_cast<void>((look(Cascading{}) || ...));
    return found;
}

template <class State, class... Cascading>
bool has_dependent([[maybe_unused]] const State& state, [[maybe_unused]] Slot slot, List<Cascading...>) noexcept {
    return ((state.template storage<Cascading>().dependent(state, slot) != none) || ...);
}

/// The entity from which `step_to_dependent` came to this one.
template <class State, class... Cascading>
Slot step_back(const State& state, [[maybe_unused]] Slot slot, List<Cascading...>) noexcept {
    Slot found = none;
    [[maybe_unused]] const auto look = [&]<class Entry>(Entry) {
        if constexpr (sizeof...(Cascading) > 1)
            if (state.reached_by.items[slot] != State::template rank<Entry>) return;
        found = state.template storage<Entry>().owner_of(state, slot);
    };
    (look(Cascading{}), ...);
    return found;
}

/// Whether destroying `root` would reach `slot` through links of one kind.
template <class State, class... Cascading>
bool depends_on(const State& state, Slot slot, Slot root, List<Cascading...>) noexcept {
    [[maybe_unused]] const auto through = [&]<class Entry>(Entry) {
        Slot above = slot;
        // The count ends the climb if a storage lets its links form a ring.
        for (std::size_t left = state.table.size();
             left != 0 && above != none && above != root && !state.is_dying(above); --left)
            above = state.template storage<Entry>().owner_of(state, above);
        return above == root;
    };
    return slot == root || (through(Cascading{}) || ...);
}

/// Detaches the dependents that outlive a slot because a call on them was unfinished.
template <class State, class... Cascading>
void orphan([[maybe_unused]] State& state, [[maybe_unused]] Slot slot, List<Cascading...>) noexcept {
    (state.template storage<Cascading>().orphan(slot), ...);
}

}  // namespace sloop::detail
