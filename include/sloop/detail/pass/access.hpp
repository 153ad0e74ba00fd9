// Reads and writes one component, with the checks of `fetch`, `try_fetch` and `edit`.
#pragma once

#include "../layout/static_checks.hpp"
#include "../state/state.hpp"

namespace sloop::detail {

/// The value in a slot, unchecked. A storage that computes its values or hands out proxies gets the world too.
template <class Entry, bool writable, class World>
SLOOP_INLINE typename StateOf<World>::template Reference<Entry, writable> reach(World& world, Slot slot) {
    if constexpr (Entry::is_tag || std::is_same_v<Entry, UnknownEntry>) {
        panic(Fault::unknown_kind);  // never built: a static_assert has named the mistake
    } else {
        auto& storage = state_of(world).template storage<Entry>();
        if constexpr (requires { storage.reach(slot); }) return storage.reach(slot);
        else return storage.reach(world, slot);
    }
}

/// The same as a pointer, or as the storage's own optional type where it hands out values.
template <class Entry, bool writable, class World>
SLOOP_INLINE typename StateOf<World>::template Pointer<Entry, writable> reach_if(bool present, World& world,
                                                                                 Slot slot) {
    if (!present) return {};
    if constexpr (std::is_reference_v<typename StateOf<World>::template Reference<Entry, writable>>)
        return __builtin_addressof(reach<Entry, writable>(world, slot));
    else return reach<Entry, writable>(world, slot);
}

/// Dead slots have empty signatures, so this need not test whether the slot is alive.
template <class State>
SLOOP_SHARED bool entity_has(const State& state, typename State::Entity entity, std::size_t rank) noexcept {
    return state.table.is_latest(entity) && state.signatures.has(entity.index(), rank);
}

template <class Entry, class State>
SLOOP_ALWAYS_INLINE bool entity_has(const State& state, typename State::Entity entity) noexcept {
    return entity_has(state, entity, State::template rank<Entry>);
}

template <class Entry, class State>
SLOOP_INLINE void require_component(const State& state, typename State::Entity entity) {
    if (!entity_has<Entry>(state, entity)) [[unlikely]]
        require<Entry::kind>(false, state.contains(entity) ? Fault::missing_component : Fault::stale_handle);
}

/// A watched kind is writable only through `edit` and views, which record the write.
template <class Traits, auto kind, bool writable_world = true>
inline constexpr bool fetch_writes = writable_world && !Traits::template watched<EntryOf<Traits, kind>>;

template <class Traits, auto kind, bool writable_world = true>
using Fetched = typename Traits::template Reference<EntryOf<Traits, kind>, fetch_writes<Traits, kind, writable_world>>;

template <class Traits, auto kind, bool writable_world = true>
using MaybeFetched =
    typename Traits::template Pointer<EntryOf<Traits, kind>, fetch_writes<Traits, kind, writable_world>>;

template <class Traits, auto kind>
using Edited = typename Traits::template Reference<EntryOf<Traits, kind>, true>;

template <auto kind, class World, class Traits = typename StateOf<World>::Traits>
SLOOP_INLINE decltype(auto) fetched(World& world, Slot slot) {
    return reach<EntryOf<Traits, kind>, fetch_writes<Traits, kind, !std::is_const_v<World>>>(world, slot);
}

template <auto kind, class World, class Traits = typename StateOf<World>::Traits>
SLOOP_INLINE auto fetched_if(bool present, World& world, Slot slot) {
    return reach_if<EntryOf<Traits, kind>, fetch_writes<Traits, kind, !std::is_const_v<World>>>(present, world, slot);
}

template <auto kind, class World, class Entity, class Traits = typename StateOf<World>::Traits>
SLOOP_INLINE decltype(auto) fetch(World& world, Entity entity) {
    if constexpr (check_has_value<Traits, kind>()) require_component<EntryOf<Traits, kind>>(state_of(world), entity);
    return fetched<kind>(world, entity.index());
}

template <auto kind, class World, class Entity, class Traits = typename StateOf<World>::Traits>
SLOOP_INLINE auto try_fetch(World& world, Entity entity) {
    bool present = false;
    if constexpr (check_has_value<Traits, kind>()) present = entity_has<EntryOf<Traits, kind>>(state_of(world), entity);
    return fetched_if<kind>(present, world, entity.index());
}

/// Recording a write to a watched kind is bookkeeping, which a worker may not do.
template <class Entry, class State>
SLOOP_ALWAYS_INLINE Fault why_not_write(const State& state) noexcept {
    return State::template watched<Entry> && state.with_workers() ? Fault::change_in_worker : no_fault;
}

template <auto kind, class World, class Entity, class Traits = typename StateOf<World>::Traits>
SLOOP_INLINE decltype(auto) edit(World& world, Entity entity) {
    using Entry = EntryOf<Traits, kind>;
    if constexpr (check_has_value<Traits, kind>() && check_changeable<Traits, kind>()) {
        require_component<Entry>(state_of(world), entity);
        allow<OnRefusal::panic, kind>(why_not_write<Entry>(state_of(world)));
        state_of(world).template notify_loan<Entry>(entity.index(), true);
        state_of(world).template notify_watchers<Entry>(entity.index(), Event::written);
    }
    return reach<Entry, true>(world, entity.index());
}

template <auto kind, class World, class Traits = typename StateOf<World>::Traits>
SLOOP_INLINE decltype(auto) fetch_shared(World& world) {
    static_cast<void>(std::bool_constant<check_shared<Traits, kind>()>{});
    return fetched<kind>(world, 0);
}

}  // namespace sloop::detail
