// Making an entity.
#pragma once

#include "add.hpp"

namespace sloop::detail {

template <OnRefusal policy, class State>
SLOOP_INLINE bool may_spawn(const State& state) {
    state.require_unlocked();
    if constexpr (State::reentrant)
        if (!allow<policy>(!state.calls.clearing, Fault::spawn_in_clear)) return false;
    return allow<policy>(!state.table.full(), Fault::world_full);
}

/// Reports the entity that `call` has spawned, and all that it has.
template <class World, class Set>
void report_new(World& world, Call<Set>& call) {
    const auto& state = state_of(world);
    const auto entity = state.table.handle(call.slot);
    call.adding = state.signatures.of(call.slot) & StateOf<World>::Schema::reported;
    report_spawn(world, entity);
    report_adds(world, entity, call.adding);
}

/// Takes a slot and lets `fill(slot)` build its values and set their bits. The checks have been made. If `fill`
/// throws, the slot is as it was, down to the next handle that it will issue.
template <bool calls_back, class World, class Fill>
SLOOP_INLINE typename StateOf<World>::Entity spawn_with(World& world, BundleKey key, Fill fill) {
    using State = StateOf<World>;
    auto& state = state_of(world);
    const Slot slot = state.table.take(key);
    const auto before = state.table.handle(slot);
    const auto entity = state.table.issue(slot);
    state.passes.note_spawn(slot);

    ListedCall<State, calls_back> call(state, Job::adding, slot);
    {
        // It counts as dying until it is whole, so that the destructors which undo a failure leave it alone.
        call.half_built = true;
        if constexpr (calls_back) state.calls.dying.set(slot);
        OnFailure undo{[&state, before] {
            if constexpr (calls_back) state.calls.dying.reset(before.index());
            state.table.take_back(before);
        }};
        fill(slot);
        undo.dismiss();
        if constexpr (calls_back) state.calls.dying.reset(slot);
        call.half_built = false;
    }
    if constexpr (State::Settings::observed) report_new(world, call);
    return entity;
}

template <OnRefusal policy, class Bundle, class World, class... Entries, class... Values>
SLOOP_INLINE typename StateOf<World>::Entity spawn_bundle(World& world, List<Entries...>, Values&&... values) {
    auto& state = state_of(world);
    if (!may_spawn<policy>(state) || !(admits<policy, Entries>(state, none, values) && ...)) return {};
    return spawn_with<Bundle::calls_back>(world, Bundle::key, [&](Slot slot) SLOOP_INLINE_LAMBDA {
        Construction<StateOf<World>, List<Entries...>>(state, slot).build_all(static_cast<Values&&>(values)...);
        set_kinds<Bundle, true>(state, slot, typename Bundle::Watched{});
    });
}

template <OnRefusal policy, auto... kinds, class World, class... Values>
SLOOP_INLINE typename StateOf<World>::Entity spawn(World& world, Values&&... values) {
    using Spawned = Bundle<typename StateOf<World>::Traits, kinds...>;
    return spawn_bundle<policy, Spawned>(world, typename Spawned::Valued{}, static_cast<Values&&>(values)...);
}

}  // namespace sloop::detail
