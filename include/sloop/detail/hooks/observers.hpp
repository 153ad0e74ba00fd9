// Telling the options that listen about an entity's life: kinds by rank, and for each kind the options as listed.
#pragma once

#include "../state/state.hpp"

namespace sloop::detail {

/// The observer of type T, const or not as the observers are.
template <class T, class All, class... Options>
T& find_observer([[maybe_unused]] All& observers, List<Options...>) noexcept {
    constexpr std::size_t position =
        nth_true<std::is_same_v<typename Options::ObserverType, std::remove_const_t<T>>...>(0);
    static_assert(position != none, "sloop: the World has no Observer of this type");
    if constexpr (position == none) {
        panic(Fault::unknown_kind);
    } else {
        using Holder = Held<Nth<position, Options...>>;
        return static_cast<std::conditional_t<std::is_const_v<All>, const Holder, Holder>&>(observers).observer;
    }
}

/// Calls `tell(option, observer)` for each option that listens.
template <class State, class Tell>
void each_observer(State& state, Tell tell) {
    [&]<class... Options>(List<Options...>) {
        (tell(Options{}, static_cast<Held<Options>&>(state.observers).observer), ...);
    }(typename State::Settings::Observing{});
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
inline constexpr auto observable = Schema::reported - Schema::template derived_from<Schema::all - Schema::reported>;

template <class World, class Entity>
void report_spawn(World& world, Entity entity) {
    each_observer(state_of(world), [&](auto option, auto& observer) { option.spawned(observer, world, entity); });
}

template <class World, class Entity>
void report_destroy(World& world, Entity entity) {
    each_observer(state_of(world), [&](auto option, auto& observer) { option.destroying(observer, world, entity); });
}

template <class World, class Entity, class Set>
void report_adds(World& world, Entity entity, const Set& kinds) {
    using State = StateOf<World>;
    each_entry_in<State, observable<typename State::Schema>>(kinds, [&]<class Entry>(Entry) {
        each_observer(state_of(world), [&](auto option, auto& observer) {
            option.template added<Entry::kind>(observer, world, entity);
        });
    });
}

template <class World, class Entity, class Set>
void report_removals(World& world, Entity entity, const Set& kinds) {
    using State = StateOf<World>;
    each_entry_in<State, observable<typename State::Schema>>(kinds, [&]<class Entry>(Entry) {
        each_observer(state_of(world), [&](auto option, auto& observer) {
            option.template removing<Entry::kind>(observer, world, entity);
        });
    });
}

/// Reports the kinds that `call` is removing, after the derived kinds that will go with them. An observer may take
/// away another input of those, so each is claimed only as its turn comes, and by one call only.
template <class World, class Set>
void report_removing(World& world, Call<Set>& call) {
    using State = StateOf<World>;
    using Schema = typename State::Schema;
    auto& state = state_of(world);
    const auto entity = state.table.handle(call.slot);
    const Set direct = call.removing;
    if constexpr (!Schema::derived.empty()) {
        const Set derived = Schema::followers_of(direct, typename State::template EntriesIn<Schema::derived>{});
        for (std::size_t index = 0; index < derived.size(); ++index) {
            Set one;
            one.insert(derived.nth(index));
            const Set due = (one & state.signatures.of(call.slot)) - state.calls.removing(call.slot);
            call.removing = call.removing | one;
            report_removals(world, entity, due);
        }
    }
    report_removals(world, entity, direct);
}

}  // namespace sloop::detail
