// Copying one entity, within a world or from a world of prefabs.
#pragma once

#include "detail/base/enter.hpp"

#include "detail/extra/common/world_types.hpp"
#include "detail/extra/rebuild/batch.hpp"

namespace sloop {
namespace detail {

template <OnRefusal policy, class Entry, class State, class From>
bool admits_copy(const State& state, const From& from, Slot from_slot) {
    const auto& storage = state.template storage<Entry>();
    const auto& source = from.template storage<Entry>();
    if constexpr (!copyable<ValueOf<State, Entry::kind>>) return allow<policy, Entry::kind>(false, Fault::not_copyable);
    else if constexpr (requires { storage.has_room_for(source, from_slot); })
        return allow<policy, Entry::kind>(storage.has_room_for(source, from_slot), Fault::storage_full);
    else return admits<policy, Entry>(state, none, source.reach(from_slot));
}

/// Whether a value of this entry can pass from one kind of world to the other at all.
template <class Entry, class State, class From>
inline constexpr bool transferable = std::is_same_v<ValueOf<State, Entry::kind>, ValueOf<From, Entry::kind>>;

/// The kinds that a copy of the entity is given. Derived kinds follow by themselves.
template <class State, class From>
typename State::Set kinds_to_clone(const State& state, const From& from, Slot from_slot) noexcept {
    using Schema = typename State::Schema;
    const auto kinds = from.signatures.of(from_slot) - Schema::derived;
    return static_cast<const void*>(&state) == &from ? kinds : kinds - Schema::local;
}

/// The entries whose values a clone may copy.
template <class State>
using Cloned = typename State::template EntriesIn<State::Schema::all - State::Schema::tags - State::Schema::shared -
                                                  State::Schema::derived>;

/// Builds the copies in a slot that has nothing, and sets their bits without telling anyone.
template <class State, class From, class... Entries>
void copy_components(State& state, Slot slot, const From& from, Slot from_slot, const typename State::Set& kinds,
                     List<Entries...>) {
    Construction<State, List<Entries...>> construction(state, slot);
    [[maybe_unused]] const auto copy = [&]<class Entry>(Entry, bool links) {
        if constexpr (copyable<ValueOf<State, Entry::kind>> && transferable<Entry, State, From>)
            if (Validates<typename State::template Storage<Entry>> == links && kinds.has(State::template rank<Entry>))
                construction.template build_with<Entry>([&] { copy_value<Entry>(state, slot, from, from_slot); });
    };
    for ([[maybe_unused]] const bool links : {false, true}) (copy(Entries{}, links), ...);  // as `build_all` does
    construction.finish();
    state.signatures.assign(slot, kinds);
}

template <OnRefusal policy, class World, class From, class... Entries>
typename World::Entity clone(World& world, const From& from, typename From::Entity original, List<Entries...> cloned) {
    using State = StateOf<World>;
    auto& state = state_of(world);
    if (!allow<policy>(from.table.contains(original), Fault::stale_handle) || !may_spawn<policy>(state)) return {};
    const Slot from_slot = original.index();
    const auto kinds = kinds_to_clone(state, from, from_slot);
    [[maybe_unused]] const auto admitted = [&]<class Entry>(Entry) {
        if constexpr (!transferable<Entry, State, From>) return true;
        else return !kinds.has(State::template rank<Entry>) || admits_copy<policy, Entry>(state, from, from_slot);
    };
    if (!(admitted(Entries{}) && ...)) return {};
    return spawn_with<State::reentrant>(world, key_of<typename State::Schema>(kinds), [&](Slot slot) {
        copy_components(state, slot, from, from_slot, kinds, cloned);
        notify_all_added(state, slot);
    });
}

template <OnRefusal policy, class World, class Source>
typename World::Entity clone(World& world, const Source& source, typename Source::Entity original) {
    constexpr bool alike = std::is_same_v<typename World::Mask, typename Source::Mask>;
    static_assert(alike, "sloop: the two worlds must have the same Layout");
    if constexpr (alike) return clone<policy>(base_of(world), state_of(source), original, Cloned<StateOf<World>>{});
    else return {};
}

}  // namespace detail

/// Spawns a copy of an entity of `source`, all or nothing. A parent link is kept only within one world. Panics on a
/// stale handle, for want of room, or for a component that cannot be copied.
template <detail::IsWritableWorld World, detail::IsWorld Source>
typename World::Entity clone(World& world, const Source& source, typename Source::Entity original) {
    return detail::clone<detail::OnRefusal::panic>(world, source, original);
}

template <detail::IsWritableWorld World>
typename World::Entity clone(World& world, typename World::Entity original) {
    return detail::clone<detail::OnRefusal::panic>(world, world, original);
}

/// Gives null, and changes nothing, where `clone` would panic.
template <detail::IsWritableWorld World, detail::IsWorld Source>
typename World::Entity try_clone(World& world, const Source& source, typename Source::Entity original) {
    return detail::clone<detail::OnRefusal::give_up>(world, source, original);
}

template <detail::IsWritableWorld World>
typename World::Entity try_clone(World& world, typename World::Entity original) {
    return detail::clone<detail::OnRefusal::give_up>(world, world, original);
}

}  // namespace sloop

#include "detail/base/leave.hpp"
