// Tells observers of an entity's life. Kinds are reported by rank, and for each kind the observers as listed.
//
// Each function takes the set of `candidates` at compile time, and compiles a report only for those that some observer
// has a hook for. So an observer adds no compile time to calls on other kinds.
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

/// The kinds that observers are told of. A kind derived from an unreported one can come and go with it, so it is left
/// out too.
template <class Schema>
inline constexpr auto observable = Schema::reported - Schema::template derived_from<Schema::all - Schema::reported>;

template <class World, class Options = typename StateOf<World>::Settings::Observing>
struct Reports;

template <class World, class... Options>
struct Reports<World, List<Options...>> {
    using State = StateOf<World>;
    using Schema = typename State::Schema;
    using Set = typename State::Set;

    template <auto kind>
    static constexpr bool is_observed = (Options::template observes<kind, World> || ...);

    template <class... Entries>
    static constexpr Set observed_among(List<Entries...>) noexcept {
        const std::size_t ranks[] = {is_observed<Entries::kind> ? State::template rank<Entries> : none..., none};
        return Set::of(ranks);
    }

    /// Those of the `kinds`, and of the kinds derived from them, that some observer has a hook for.
    template <auto kinds>
    static constexpr Set observed = [] {
        if constexpr (sizeof...(Options) == 0) return Set{};
        else
            return observed_among(typename State::template EntriesIn<(
                                      kinds | Schema::template derived_from<kinds>)&observable<Schema>>{});
    }();

    /// Whether adding or removing one of the `kinds` can run users' code that may change the world.
    template <auto kinds>
    static constexpr bool calls_back = !(observed<kinds> | (State::destructing & kinds)).empty();

    /// Reports the entity that `call` has spawned, and all that it has.
    template <auto candidates>
    static void spawned(World& world, Call<Set>& call) {
        const auto entity = state_of(world).handle(call.slot);
        call.adding = state_of(world).signatures.of(call.slot, Schema::reported);
        (Options::spawned(observer<Options>(world), world, entity), ...);
        added<candidates>(world, entity, call.adding);
    }

    template <auto candidates>
    static void added(World& world, typename State::Entity entity, const Set& kinds) {
        report<true>(world, entity, kinds, typename State::template EntriesIn<observed<candidates>>{});
    }

    /// Reports the kinds that `call` is removing, after the derived kinds that will go with them. An observer may take
    /// away another input of those, so each is claimed only as its turn comes, and by one call only.
    template <auto candidates>
    static void removing(World& world, Call<Set>& call) {
        constexpr typename State::template EntriesIn<observed<candidates>> entries;
        auto& state = state_of(world);
        const auto entity = state.handle(call.slot);
        const Set direct = call.removing;
        if constexpr (!Schema::template derived_from<candidates>.empty()) {
            const Set derived = Schema::followers_of(direct, typename State::template EntriesIn<Schema::derived>{});
            for (std::size_t index = 0; index < derived.size(); ++index) {
                const Set one = Set::of({derived.nth(index)});
                const Set due = state.signatures.of(call.slot, one) - state.calls.removing(call.slot);
                call.removing = call.removing | one;
                report<false>(world, entity, due, entries);
            }
        }
        report<false>(world, entity, direct, entries);
    }

    static void destroying(World& world, Call<Set>& call) {
        const Slot slot = call.slot;
        const auto entity = state_of(world).handle(slot);
        (Options::destroying(observer<Options>(world), world, entity), ...);
        constexpr typename State::template EntriesIn<observed<Schema::all>> entries;
        if constexpr (observed<State::referring>.empty())
            report<false>(world, entity, state_of(world).signatures.of(slot, observed<Schema::all>), entries);
        else report_one_by_one(world, call, entries);
    }

    static void replaced(World& world) {
        if (!state_of(world).calls.recording) (Options::replaced(observer<Options>(world), world), ...);
    }

private:
    template <class Option>
    static auto& observer(World& world) noexcept {
        return static_cast<Held<Option>&>(state_of(world).observers).observer;
    }

    template <bool adds, auto kind>
    static void report_kind(World& world, typename State::Entity entity) {
        if constexpr (adds) (Options::template added<kind>(observer<Options>(world), world, entity), ...);
        else (Options::template removing<kind>(observer<Options>(world), world, entity), ...);
    }

    /// A hook may destroy the target of one of the dying entity's links, which removes that link and reports it. So
    /// each kind is looked up as its turn comes, and a link is then marked as reported.
    template <class... Entries>
    static void report_one_by_one(World& world, Call<Set>& call, List<Entries...>) {
        auto& state = state_of(world);
        const auto report_own = [&]<class Entry>(Entry) {
            if (!state.template has<Entry>(call.slot)) return;
            if constexpr (observed<State::referring>.has(State::template rank<Entry>))
                call.removing.insert(State::template rank<Entry>);
            report_kind<false, Entry::kind>(world, state.handle(call.slot));
        };
        (report_own(Entries{}), ...);
    }

    template <bool adds, class... Entries>
    static void report([[maybe_unused]] World& world, [[maybe_unused]] typename State::Entity entity,
                       [[maybe_unused]] const Set& kinds, List<Entries...>) {
        ((kinds.has(State::template rank<Entries>) ? report_kind<adds, Entries::kind>(world, entity) : void()), ...);
    }
};

/// Calls `replace()`, which gives a result, and tells the observers if it touched the world.
template <class World, class Replace>
SLOOP_INLINE auto reporting_replacement([[maybe_unused]] World& world, Replace replace) {
    if constexpr (StateOf<World>::Settings::observed) {
        const Epoch before = state_of(world).passes.epoch();
        auto result = replace();
        if (state_of(world).passes.epoch() != before) Reports<World>::replaced(world);
        return result;
    } else {
        return replace();
    }
}

}  // namespace sloop::detail
