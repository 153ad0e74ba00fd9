// Spawns a blueprint, by the steps of change/spawn.hpp. The kinds are known only at run time, so each step tests for
// them.
#pragma once

#include "values.hpp"

namespace sloop::detail {

template <OnRefusal policy, class World, class Traits, class... Entries>
SLOOP_NOINLINE typename Traits::Entity spawn_values(World& world,
                                                    const BlueprintValues<Traits, List<Entries...>>& values) {
    using State = StateOf<World>;
    using Schema = typename State::Schema;
    State& state = state_of(world);
    const auto kinds = values.kinds;
    if (!may_spawn<policy>(state)) return {};
    if (!((!kinds.has(State::template rank<Entries>) ||
           allow<policy, Entries::kind>(why_not_store<Entries>(state, none, values.template get<Entries::kind>()))) &&
          ...))
        return {};

    NewEntity<State, State::Settings::observed> entity(state, state.table.grouped() ? key_of<Schema>(kinds) : 0);
    Construction<State, Entries...> construction(state, entity.slot());
    ((kinds.has(State::template rank<Entries>)
          ? construction.template build<Entries>(values.template get<Entries::kind>())
          : void()),
     ...);
    construction.finish();
    state.signatures.insert_all(entity.slot(), kinds);
    if constexpr (!Schema::watched.empty()) notify_all_added(state, entity.slot());
    return entity.template finish<Schema::set_of(KindList<Entries::kind...>{}) | Schema::tags>(world);
}

}  // namespace sloop::detail
