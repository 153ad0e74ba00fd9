// Removing the components that refer to an entity, before it ends. It applies to storages that have the `Refers` hooks.
#pragma once

#include "add.hpp"

namespace sloop::detail {

template <class Entry, class World, class Entity>
SLOOP_INLINE bool remove(World& world, Entity entity);

/// As `remove`, but also from an entity that is dying, whose own hooks are yet to run and may read the link.
template <class Entry, class World>
void unlink(World& world, Slot source) {
    using State = StateOf<World>;
    State& state = state_of(world);
    if constexpr (!State::nests) {
        if (state.template has<Entry>(source)) state.template end<Entry>(source);
    } else if (!state.is_dying(source)) {
        remove<Entry>(world, state.handle(source));
    } else if (state.template has<Entry>(source) && !state.template is_removing<Entry::kind>(source)) {
        constexpr auto own = State::Schema::template set_of<Entry::kind>();
        ListedCall<State> call(state, Job::removing, source);
        call.removing = own;
        if constexpr (State::Settings::observed) Reports<World>::template removing<own>(world, call);
        call.half_built = true;
        state.template end<Entry>(source);
    }
}

/// A link that another call is removing is left to that call.
template <class World, class... Referring>
void unlink_sources([[maybe_unused]] World& world, [[maybe_unused]] Slot target, List<Referring...>) {
    [[maybe_unused]] const auto unlink_all = [&]<class Entry>(Entry) {
        const auto& storage = state_of(world).template storage<Entry>();
        for (Slot source = 0; (source = storage.next_source(target, source)) != none; ++source)
            unlink<Entry>(world, source);
    };
    (unlink_all(Referring{}), ...);
}

template <class State, class... Referring>
void forget_sources([[maybe_unused]] State& state, [[maybe_unused]] Slot target, List<Referring...>) noexcept {
    (state.template storage<Referring>().forget_sources(target), ...);
}

/// Whether an unfinished call is adding a link to the slot.
template <class State, class... Referring>
bool is_being_linked_to(const State& state, Slot target, List<Referring...>) noexcept {
    const auto through = [&]<class Entry>(Entry) {
        const auto& storage = state.template storage<Entry>();
        for (Slot source = 0; (source = storage.next_source(target, source)) != none; ++source)
            if (why_not_change<Entry>(state, source) == Fault::unfinished_add) return true;
        return false;
    };
    return state.calls.outermost(Job::adding) != nullptr && (through(Referring{}) || ...);
}

}  // namespace sloop::detail
