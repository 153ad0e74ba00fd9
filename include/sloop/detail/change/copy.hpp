// Copying one world over another.
#pragma once

#include "teardown.hpp"

namespace sloop::detail {

/// Copies the value of `from_slot` in `from` into `slot`, whose cell must already be acquired.
template <class Entry, class State, class From>
void copy_value(State& state, Slot slot, const From& from, Slot from_slot) {
    auto& storage = state.template storage<Entry>();
    const auto& source = from.template storage<Entry>();
    const Locked locked{state.lock, Lock::constructor};
    if constexpr (CopiesValues<typename State::template Storage<Entry>>) storage.copy(slot, source, from_slot);
    else storage.construct(slot, source.reach(from_slot));
}

/// The part of a storage's copy that may throw.
template <class Entry, class State, class From>
void copy_values([[maybe_unused]] State& state, [[maybe_unused]] const From& from) {
    if constexpr (Entry::shared) {
        state.template storage<Entry>().copy(from.template storage<Entry>());
    } else if constexpr (!CopiesRanges<typename State::template Storage<Entry>>) {
        each_slot<Having<typename From::Traits, Entry::kind>>(from, [&](Slot slot) {
            state.template acquire<Entry>(slot);
            OnFailure undo{[&] { state.template release<Entry>(slot); }};
            copy_value<Entry>(state, slot, from, slot);
            undo.dismiss();
            state.signatures.insert(slot, State::template rank<Entry>);
        });
    }
}

template <class Storage, class From>
void copy_range([[maybe_unused]] Storage& storage, [[maybe_unused]] const From& from, [[maybe_unused]] Slot first,
                [[maybe_unused]] Slot last) noexcept {
    if constexpr (CopiesRanges<Storage>) storage.copy_range(from, first, last);
}

/// Removes from a copy the links whose target has been destroyed, and the kinds derived from them. No watcher is told.
template <class Entry, class State>
void drop_dangling(State& state) noexcept {
    using Schema = typename State::Schema;
    constexpr auto own = Schema::template set_of<Entry::kind>();
    each_slot<Having<typename State::Traits, Entry::kind>>(state, [&](Slot slot) {
        if (state.template keeps<Entry>(slot)) return;
        (own | Schema::template derived_from<own>).each([&](std::size_t rank) { state.signatures.erase(slot, rank); });
        state.template destroy<Entry>(slot);
        state.template release<Entry>(slot);
    });
}

/// The kinds that a copy does not take from the other world: those with `copied` false, and those derived from them.
template <class State>
inline constexpr auto not_copied =
    State::Schema::uncopied | State::Schema::template derived_from<State::Schema::uncopied>;

template <class State>
using Copied = typename State::template EntriesIn<State::Schema::all - State::Schema::tags - not_copied<State>>;

/// Removes the kinds that are not copied from the entities whose handles are not alive in `from`.
template <class State, class From, class... Staying>
void drop_from_the_dead(State& state, const From& from, List<Staying...>) noexcept {
    const Locked locked{state.lock, Lock::teardown};
    (each_slot<Having<typename State::Traits, Staying::kind>>(state,
                                                              [&](Slot slot) {
                                                                  if (!from.contains(state.handle(slot)))
                                                                      state.template end<Staying>(slot);
                                                              }),
     ...);
}

/// Gives the derived kinds back to the entities that have kept their inputs.
template <class State, class... Derived>
void derive_again(State& state, List<Derived...>) noexcept {
    each_slot<Having<typename State::Traits>>(
        state, [&](Slot slot) { (Derived::on_watched_change(state, slot, Event::added), ...); });
}

/// The entries are those of `Copied`.
template <class State, class From, class... Entries>
void copy_world(State& state, const From& from, List<Entries...>) {
    constexpr bool can_copy = (copyable<typename State::template Value<Entries>> && ...);
    if constexpr (!can_copy) {
        using First = FirstOf<Keep<List<Entries...>, !copyable<typename State::template Value<Entries>>...>>;
        static_assert(holds_for<TheKind<First::kind>, can_copy>,
                      "sloop: a world can be copied only if all its components can");
    } else {
        Replacement<State>::require_idle(state);
        require_whole(from);
        require(state.table.capacity() == from.table.capacity(), Fault::capacity_mismatch);
        if (static_cast<const void*>(&state) == &from) return;

        constexpr auto staying = State::Schema::uncopied - State::Schema::shared;
        if constexpr (!staying.empty()) drop_from_the_dead(state, from, typename State::template EntriesIn<staying>{});
        Replacement<State, staying> replacement(state);
        state.table.copy(from.table);
        (copy_values<Entries>(state, from), ...);
        from.table.each_used_range([&](Slot first, Slot last) {
            state.signatures.template copy<not_copied<State>>(from.signatures, first, last);
            (copy_range(state.template storage<Entries>(), from.template storage<Entries>(), first, last), ...);
        });
        if constexpr (!State::linking.empty())
            if (!from.calls.idle())
                [&]<class... Links>(List<Links...>) {
                    (drop_dangling<Links>(state), ...);
                }(typename State::template EntriesIn<State::linking>{});
        if constexpr (constexpr auto derived = not_copied<State> - State::Schema::uncopied; !derived.empty())
            derive_again(state, typename State::template EntriesIn<derived>{});
        replacement.finish();
    }
}

}  // namespace sloop::detail
