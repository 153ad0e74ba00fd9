// Makes an entity: check, take a slot, build the values, set the bits, tell the observers.
#pragma once

#include "../hooks/observers.hpp"
#include "construction.hpp"

namespace sloop::detail {

/// Why no entity can be spawned in an unlocked world, or `no_fault`.
template <class State>
SLOOP_ALWAYS_INLINE Fault why_not_spawn(const State& state) noexcept {
    if constexpr (State::nests)
        if (state.calls.clearing) return Fault::spawn_in_clear;
    return state.table.full() ? Fault::world_full : no_fault;
}

template <OnRefusal policy, class State>
SLOOP_INLINE bool may_spawn(const State& state) {
    state.require_unlocked();
    return allow<policy>(why_not_spawn(state));
}

/// Takes the slot for a new entity. There must be room.
template <class State>
SLOOP_INLINE Reservation reserve(State& state, BundleKey key) noexcept {
    const Reservation reservation = state.table.reserve(key);
    state.passes.note_spawn(reservation.slot);
    return reservation;
}

/// For an entity whose kinds are known only at run time: tells the watchers of each kind that it has.
template <class State>
void notify_all_added(State& state, [[maybe_unused]] Slot slot) noexcept {
    using Schema = typename State::Schema;
    [[maybe_unused]] const auto kinds = state.signatures.of(slot, Schema::watched);
    [&]<class... Entries>(List<Entries...>) {
        ((kinds.has(State::template rank<Entries>) ? state.template notify_watchers<Entries>(slot, Event::added)
                                                   : void()),
         ...);
    }(typename State::template EntriesIn<Schema::watched - Schema::derived>{});
    state.passes.note_change();
}

struct NoCall {
    SLOOP_ALWAYS_INLINE NoCall(const auto&, Job, Slot) noexcept {}
};

/// Holds a slot while a new entity's values are built. If the scope ends before `finish`, as when a constructor throws,
/// the slot is given back as it was. `calls_back` says whether an observer or a destructor can run meanwhile.
template <class State, bool calls_back>
class NewEntity {
public:
    SLOOP_ALWAYS_INLINE NewEntity(State& state, BundleKey key) noexcept
        : state_(state), reservation_(reserve(state, key)), call_(state, Job::adding, reservation_.slot) {
        set_half_built(true);
    }
    NewEntity(const NewEntity&) = delete;
    NewEntity& operator=(const NewEntity&) = delete;
    SLOOP_ALWAYS_INLINE ~NewEntity() {
        if (finished_) return;
        set_half_built(false);
        state_.table.cancel(reservation_);
    }

    [[nodiscard]] SLOOP_INLINE Slot slot() const noexcept { return reservation_.slot; }

    /// Tells the observers, and returns the handle. `candidates` is a set that includes all the kinds that the entity
    /// was given.
    template <auto candidates, class World>
    SLOOP_INLINE typename State::Entity finish([[maybe_unused]] World& world) {
        finished_ = true;
        set_half_built(false);
        if constexpr (State::Settings::observed) Reports<World>::template spawned<candidates>(world, call_);
        return entity_;
    }

private:
    /// It counts as dying until it is whole, so that the destructors which undo a failure leave it alone.
    SLOOP_INLINE void set_half_built([[maybe_unused]] bool half_built) noexcept {
        if constexpr (calls_back) {
            call_.half_built = half_built;
            if (half_built) state_.calls.dying.set(slot());
            else state_.calls.dying.reset(slot());
        }
    }

    State& state_;
    Reservation reservation_;
    typename State::Entity entity_ = state_.handle(reservation_.slot);
    SLOOP_NO_UNIQUE_ADDRESS std::conditional_t<calls_back, ListedCall<State>, NoCall> call_;
    bool finished_ = false;
};

template <OnRefusal policy, class World, class Traits, class... Entries, auto... kinds, class... Values>
SLOOP_INLINE typename Traits::Entity spawn(World& world, Bundle<Traits, List<Entries...>, kinds...> bundle,
                                           Values&&... values) {
    using State = StateOf<World>;
    using Spawned = decltype(bundle);
    constexpr BundleKey key = key_of<typename Traits::Schema>(Spawned::all);
    State& state = state_of(world);
    if (!may_spawn<policy>(state)) return {};
    if (!(allow<policy, Entries::kind>(why_not_store<Entries>(state, none, values)) && ...)) return {};

    NewEntity<State, Traits::Settings::observed || !(Traits::destructing & Spawned::all).empty()> entity(state, key);
    Construction<State, Entries...>(state, entity.slot()).build_all(static_cast<Values&&>(values)...);
    set_kinds<Spawned::all, Age::new_entity>(state, entity.slot(), typename Spawned::Watched{});
    return entity.template finish<Spawned::all>(world);
}

}  // namespace sloop::detail
