// Adding and replacing components. A call checks everything, then builds, then sets the bits, then reports.
#pragma once

#include "../base/cells.hpp"
#include "../hooks/observers.hpp"
#include "../layout/bundle.hpp"
#include "construction.hpp"

namespace sloop::detail {

/// Whether the storage takes this value. `slot` is `none` for an entity that is yet to be spawned.
template <OnRefusal policy, class Entry, class State, class... Arguments>
SLOOP_INLINE bool is_valid([[maybe_unused]] const State& state, [[maybe_unused]] Slot slot,
                           [[maybe_unused]] const Arguments&... arguments) {
    if constexpr (Validates<typename State::template Storage<Entry>>) {
        const typename State::template Value<Entry> value{arguments...};
        const Fault fault = state.template storage<Entry>().validate(state, slot, value);
        return allow<policy, Entry::kind>(fault == no_fault, fault);
    } else {
        return true;
    }
}

template <OnRefusal policy, class Entry, class State, class... Arguments>
SLOOP_INLINE bool admits(const State& state, Slot slot, const Arguments&... arguments) {
    const bool replaces = slot != none && state.template has<Entry>(slot);
    return allow<policy, Entry::kind>(replaces || state.template has_room<Entry>(), Fault::storage_full) &&
           is_valid<policy, Entry>(state, slot, arguments...);
}

/// False if ending this kind would end what an unfinished call is adding.
template <class Entry, class State>
bool is_settled(const State& state, Slot slot) noexcept {
    using Schema = typename State::Schema;
    constexpr auto own = Schema::template set_of<Entry::kind>();
    const bool present = state.template has<Entry>(slot);
    const auto ending = present ? own | Schema::template derived_from<own> : own;
    return (state.calls.adding(slot) & ending).empty() && !state.calls.is_unreported(slot);
}

template <class Entry, class State>
void require_settled(const State& state, Slot slot) {
    require<Entry::kind>(is_settled<Entry>(state, slot), Fault::unfinished_add);
}

template <OnRefusal policy, class Entry, class State>
bool fits_unfinished_calls(const State& state, Slot slot) {
    if (!allow<policy, Entry::kind>(!state.is_removing(slot, State::template rank<Entry>), Fault::dying)) return false;
    if constexpr (!Entry::is_tag) require_settled<Entry>(state, slot);
    return true;
}

/// Whether the entity can be given these kinds, leaving their values aside.
template <OnRefusal policy, class State, class First, class... Rest>
SLOOP_INLINE bool accepts(const State& state, typename State::Entity entity, List<First, Rest...>) {
    state.require_unlocked();
    if (!allow<policy, First::kind>(state.table.contains(entity), Fault::stale_handle)) return false;
    if constexpr (State::reentrant) {
        const Slot slot = entity.index();
        if (state.calls.idle()) return true;
        return allow<policy, First::kind>(!state.is_dying(slot), Fault::dying) &&
               allow<policy, First::kind>(!state.calls.is_unreported(slot), Fault::unfinished_add) &&
               fits_unfinished_calls<policy, First>(state, slot) &&
               (fits_unfinished_calls<policy, Rest>(state, slot) && ...);
    }
    return true;
}

/// Builds a replacement aside, while the value that it may refer to is still there.
template <class Entry, class State, class Value>
SLOOP_INLINE ValueOf<State, Entry::kind> stage(State& state, Value&& value) {
    const Scoped locked{state.lock, Fault::change_in_constructor};
    return make<ValueOf<State, Entry::kind>>(static_cast<Value&&>(value));
}

/// Moves staged values in, of which some replace others. Nothing is built until the hooks and destructors of the old
/// values have run, so those never meet a value without its bit. They could use up the room, so new kinds take their
/// cells first. They could also spoil a value, so each is vetted again.
template <OnRefusal policy, class World, class Set, class... Entries, class... Values>
bool replace_all(World& world, Call<Set>& call, List<Entries...>, Values&&... staged) {
    using State = StateOf<World>;
    auto& state = state_of(world);
    const Slot slot = call.slot;
    const Set old = state.signatures.of(slot) & call.adding;
    const auto replaced = [&]<class Entry>(Entry) { return old.has(State::template rank<Entry>); };

    Construction<State, List<Entries...>> construction(state, slot);
    ((replaced(Entries{}) ? void() : construction.template hold_cell<Entries>()), ...);
    call.removing = old;
    if constexpr (State::Settings::observed) {
        const Scoped whole{call.half_built, false};
        report_removing(world, call);
    }
    ((replaced(Entries{}) ? construction.template vacate<Entries>() : void()), ...);
    call.removing = {};
    if (!(is_valid<policy, Entries>(state, slot, staged) && ...)) return false;
    construction.build_all(std::move(staged)...);
    return true;
}

/// Sets the bundle's bits. A tag that was there already is no event.
template <class Bundle, bool fresh, class State, class... Watched>
SLOOP_INLINE void set_kinds(State& state, Slot slot, List<Watched...>) noexcept {
    [[maybe_unused]] const bool was_there[] = {(!fresh && Watched::is_tag && state.template has<Watched>(slot))...,
                                               false};
    [[maybe_unused]] std::size_t index = 0;
    state.signatures.template insert<Bundle::all, fresh>(slot);
    (state.template notify_loan<Watched>(slot, false), ...);
    ((was_there[index++] ? void() : state.template notify_watchers<Watched>(slot, Event::added)), ...);
}

/// The end of every add, once the values are built.
template <class Bundle, class World, class Set>
SLOOP_INLINE void publish(World& world, Call<Set>& call) {
    auto& state = state_of(world);
    state.passes.note_change();
    if constexpr (StateOf<World>::Settings::observed) {
        const Set before = state.signatures.of(call.slot);
        set_kinds<Bundle, false>(state, call.slot, typename Bundle::Watched{});
        const Set added = (state.signatures.of(call.slot) - before) - state.calls.removing(call.slot);
        call.adding = call.adding | (added & Bundle::Schema::reported);
        call.half_built = false;
        report_adds(world, state.table.handle(call.slot), added);
    } else {
        set_kinds<Bundle, false>(state, call.slot, typename Bundle::Watched{});
    }
}

/// Whether a new value can simply be written over the old one.
template <class State, class Entry, class Value>
inline constexpr bool overwrites = !State::Settings::observed && !Ends<typename State::template Storage<Entry>> &&
                                   std::is_trivially_constructible_v<typename State::template Value<Entry>, Value> &&
                                   std::is_trivially_move_constructible_v<typename State::template Value<Entry>>;

template <class Entry, class State, class Value>
SLOOP_INLINE void overwrite(State& state, Slot slot, Value&& value) {
    auto staged = make<ValueOf<State, Entry::kind>>(static_cast<Value&&>(value));
    if (!state.template has<Entry>(slot)) state.template acquire<Entry>(slot);
    state.template construct<Entry>(slot, std::move(staged));
}

template <OnRefusal policy, class Bundle, class World, class Entity, class... Entries, class... Values>
SLOOP_INLINE bool add_bundle(World& world, Entity entity, List<Entries...> valued, Values&&... values) {
    using State = StateOf<World>;
    auto& state = state_of(world);
    const Slot slot = entity.index();
    if (!accepts<policy>(state, entity, typename Bundle::Named{})) return false;
    if (!(admits<policy, Entries>(state, slot, values) && ...)) return false;

    ListedCall<State, Bundle::calls_back> call(state, Job::adding, slot);
    call.adding = Bundle::valued;
    call.half_built = true;
    if constexpr ((overwrites<State, Entries, Values> && ...)) {
        (overwrite<Entries>(state, slot, static_cast<Values&&>(values)), ...);
    } else if ((state.template has<Entries>(slot) || ...)) {
        if (!replace_all<policy>(world, call, valued, stage<Entries>(state, static_cast<Values&&>(values))...))
            return false;
    } else {
        Construction<State, List<Entries...>>(state, slot).build_all(static_cast<Values&&>(values)...);
    }
    publish<Bundle>(world, call);
    return true;
}

template <OnRefusal policy, auto... kinds, class World, class Entity, class... Values>
SLOOP_INLINE bool add(World& world, Entity entity, Values&&... values) {
    using Added = Bundle<typename StateOf<World>::Traits, kinds...>;
    return add_bundle<policy, Added>(world, entity, typename Added::Valued{}, static_cast<Values&&>(values)...);
}

template <OnRefusal policy, auto kind, class World, class Entity, class... Arguments>
bool emplace(World& world, Entity entity, Arguments&&... arguments) {
    using State = StateOf<World>;
    using Entry = typename State::template EntryOf<kind>;
    using Added = Bundle<typename State::Traits, kind>;
    auto& state = state_of(world);
    const Slot slot = entity.index();
    const bool present = state.table.contains(entity) && state.template has<Entry>(slot);
    if (!allow<policy, kind>(!present, Fault::already_present)) return false;
    if (!accepts<policy>(state, entity, List<Entry>{}) || !admits<policy, Entry>(state, slot, arguments...))
        return false;

    ListedCall<State, Added::calls_back> call(state, Job::adding, slot);
    call.adding = Added::valued;
    call.half_built = true;
    Construction<State, List<Entry>> construction(state, slot);
    construction.template build<Entry>(static_cast<Arguments&&>(arguments)...);
    construction.finish();
    publish<Added>(world, call);
    return true;
}

/// Adds a tag that is chosen at run time.
template <OnRefusal policy, class World, class Entity, class Kind>
bool add_tag(World& world, Entity entity, Kind kind) {
    using State = StateOf<World>;
    using Schema = typename State::Schema;
    const std::size_t rank = Schema::rank_of(kind);
    require(rank != none, Fault::unknown_kind);
    if (!Schema::tags.has(rank)) {
        if constexpr (panics_have_names) panic(Fault::not_a_tag, Schema::name_at(rank));
        else panic(Fault::not_a_tag);
    }
    return [&]<class... Tags>(List<Tags...>) {
        return ((rank == State::template rank<Tags> && add<policy, Tags::kind>(world, entity)) || ...);
    }(typename State::template EntriesIn<Schema::tags>{});
}

}  // namespace sloop::detail
