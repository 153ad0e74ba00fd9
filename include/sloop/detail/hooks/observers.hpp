// Telling the options that listen about an entity's life: kinds by rank, and for each kind the options as listed.
#pragma once

#include "../state/state.hpp"

namespace sloop::detail {

/// The listener of type T, const or not as the listeners are.
template <class T, class All, class... Options>
T& find_listener([[maybe_unused]] All& listeners, List<Options...>) noexcept {
    constexpr std::size_t position = nth_true<std::is_same_v<typename Options::Listener, std::remove_const_t<T>>...>(0);
    static_assert(position != none, "sloop: the World has no Observer of this type");
    if constexpr (position == none) {
        panic(Fault::unknown_kind);
    } else {
        using Holder = Held<Nth<position, Options...>>;
        return static_cast<std::conditional_t<std::is_const_v<All>, const Holder, Holder>&>(listeners).listener;
    }
}

/// Calls `tell(option, listener)` for each option that listens.
template <class State, class Tell>
void each_listener(State& state, Tell tell) {
    [&]<class... Options>(List<Options...>) {
        (tell(Options{}, static_cast<Held<Options>&>(state.listeners).listener), ...);
    }(typename State::Settings::Listening{});
}

/// Calls `f(entry)` for those of `kinds` that are among the `candidates`.
template <class State, auto candidates, class F>
void each_entry_in(const typename State::Set& kinds, F f) {
    [&]<class... Entries>(List<Entries...>) {
        ((kinds.has(State::template rank<Entries>) ? f(Entries{}) : void()), ...);
    }(typename State::template EntriesIn<candidates>{});
}

/// A derived kind can come and go with a kind that is not reported, unheard. So it is never reported either.
template <class Schema>
inline constexpr auto audible = Schema::reported - Schema::template derived_from<Schema::all - Schema::reported>;

template <class World, class Entity>
void report_spawn(World& world, Entity entity) {
    each_listener(state_of(world), [&](auto option, auto& listener) { option.spawned(listener, world, entity); });
}

template <class World, class Entity>
void report_destroy(World& world, Entity entity) {
    each_listener(state_of(world), [&](auto option, auto& listener) { option.destroying(listener, world, entity); });
}

template <class World, class Entity, class Set>
void report_adds(World& world, Entity entity, const Set& kinds) {
    using State = StateOf<World>;
    each_entry_in<State, audible<typename State::Schema>>(kinds, [&]<class Entry>(Entry) {
        each_listener(state_of(world), [&](auto option, auto& listener) {
            option.template added<Entry::kind>(listener, world, entity);
        });
    });
}

template <class World, class Entity, class Set>
void report_removals(World& world, Entity entity, const Set& kinds) {
    using State = StateOf<World>;
    each_entry_in<State, audible<typename State::Schema>>(kinds, [&]<class Entry>(Entry) {
        each_listener(state_of(world), [&](auto option, auto& listener) {
            option.template removing<Entry::kind>(listener, world, entity);
        });
    });
}

/// Reports the kinds that `call` is removing, after the derived kinds that will go with them. A listener may take
/// away another input of those, so each is claimed only as its turn comes, and by one call only.
template <class World, class Set>
void report_going(World& world, Call<Set>& call) {
    using State = StateOf<World>;
    using Schema = typename State::Schema;
    auto& state = state_of(world);
    const auto entity = state.table.handle(call.slot);
    const Set direct = call.going;
    if constexpr (!Schema::derived.empty()) {
        const Set derived = Schema::followers_of(direct, typename State::template EntriesIn<Schema::derived>{});
        for (std::size_t index = 0; index < derived.size(); ++index) {
            Set one;
            one.insert(derived.nth(index));
            const Set due = (one & state.signatures.of(call.slot)) - state.calls.going(call.slot);
            call.going = call.going | one;
            report_removals(world, entity, due);
        }
    }
    report_removals(world, entity, direct);
}

}  // namespace sloop::detail
