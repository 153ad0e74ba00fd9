// Copies one entity into a new one: check, take a slot, copy the values, set the bits, tell the observers.
#pragma once

#include "../common/world_types.hpp"

namespace sloop::detail {

/// Whether this entry has the same value type in both worlds. A Parent does not if their handle types differ.
template <class Entry, class State, class From>
inline constexpr bool transferable = std::is_same_v<ValueOf<State, Entry::kind>, ValueOf<From, Entry::kind>>;

/// Why a slot's value cannot be copied into a new entity, or `no_fault`.
template <class Entry, class State, class From>
Fault why_not_copy([[maybe_unused]] const State& state, [[maybe_unused]] const From& from,
                   [[maybe_unused]] Slot from_slot) {
    if constexpr (!transferable<Entry, State, From>) return no_fault;
    else if constexpr (!copyable<ValueOf<State, Entry::kind>>) return Fault::not_copyable;
    else if constexpr (const auto& source = from.template storage<Entry>();
                       requires { source.has_room_for(source, from_slot); })
        return state.template storage<Entry>().has_room_for(source, from_slot) ? no_fault : Fault::storage_full;
    else return why_not_store<Entry>(state, none, source.reach(from_slot));
}

/// An entry says with `local` that its values mean something only in their own world.
template <class Entry>
concept IsWorldBound = Entry::local;

template <class Schema, class... Entries>
constexpr auto local_among(List<Entries...>) noexcept {
    return Schema::Set::of({IsWorldBound<Entries> ? Schema::template rank<Entries::kind> : none...});
}

/// The kinds that a copy of the entity is given. Derived kinds follow by themselves.
template <class State, class From>
typename State::Set kinds_to_clone(const State& state, const From& from, Slot from_slot) noexcept {
    using Schema = typename State::Schema;
    constexpr auto local = local_among<Schema>(typename State::template EntriesIn<Schema::all>{});
    const auto kinds = from.signatures.of(from_slot) - Schema::derived - Schema::uncopied;
    return static_cast<const void*>(&state) == &from ? kinds : kinds - local;
}

/// The entries whose values a clone may copy.
template <class State>
using Cloned = typename State::template EntriesIn<State::Schema::all - State::Schema::tags - State::Schema::shared -
                                                  State::Schema::derived - State::Schema::uncopied>;

/// Builds the copies in a slot that has nothing, and sets their bits without telling anyone.
template <class State, class From, class... Entries>
void copy_components(State& state, Slot slot, const From& from, Slot from_slot, const typename State::Set& kinds,
                     List<Entries...>) {
    Construction<State, Entries...> construction(state, slot);
    [[maybe_unused]] const auto copy = [&]<class Entry>(Entry, bool links) {
        if constexpr (copyable<ValueOf<State, Entry::kind>> && transferable<Entry, State, From>)
            if (Validates<typename State::template Storage<Entry>> == links && kinds.has(State::template rank<Entry>))
                construction.template build_with<Entry>([&] { copy_value<Entry>(state, slot, from, from_slot); });
    };
    for ([[maybe_unused]] const bool links : {false, true}) (copy(Entries{}, links), ...);  // as `build_all` does
    construction.finish();
    state.signatures.insert_all(slot, kinds);
}

/// Why an entity's values cannot be cloned, or `no_fault`. With the policy to panic, it does that and names the kind.
template <OnRefusal policy, class State, class From, class... Entries>
Fault why_not_clone(const State& state, const From& from, Slot from_slot, List<Entries...>) {
    [[maybe_unused]] const auto kinds = kinds_to_clone(state, from, from_slot);
    Fault fault = no_fault;
    [[maybe_unused]] const auto passes = [&]<class Entry>(Entry, bool lack_of_room) {
        if (!kinds.has(State::template rank<Entry>)) return true;
        const Fault found = why_not_copy<Entry>(state, from, from_slot);
        return (found == Fault::storage_full) != lack_of_room || allow<policy, Entry::kind>(fault = found);
    };
    // A lack of room is reported last, because it is the only reason that may go away later.
    static_cast<void>((passes(Entries{}, false) && ...) && (passes(Entries{}, true) && ...));
    return fault;
}

template <OnRefusal policy, class World, class Source>
typename World::Entity clone(World& world, const Source& source, typename Source::Entity original) {
    using State = StateOf<World>;
    constexpr bool alike = std::is_same_v<typename World::Mask, typename Source::Mask>;
    static_assert(alike, "sloop: the two worlds must have the same Layout");
    if constexpr (alike) {
        State& state = state_of(world);
        const auto& from = state_of(source);
        if (!allow<policy>(from.contains(original), Fault::stale_handle) || !may_spawn<policy>(state) ||
            why_not_clone<policy>(state, from, original.index(), Cloned<State>{}) != no_fault)
            return {};
        const auto kinds = kinds_to_clone(state, from, original.index());
        NewEntity<State, State::reentrant> entity(state, key_of<typename State::Schema>(kinds));
        copy_components(state, entity.slot(), from, original.index(), kinds, Cloned<State>{});
        notify_all_added(state, entity.slot());
        return entity.template finish<State::Schema::all>(base_of(world));
    } else {
        return {};
    }
}

}  // namespace sloop::detail
