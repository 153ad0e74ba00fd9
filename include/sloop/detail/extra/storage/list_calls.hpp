// The calls that change one entity's list of a Multi kind, with the same checks as `add` and `remove`.
#pragma once

#include "../common/world_types.hpp"
#include "lists.hpp"

namespace sloop::detail {

/// The functions through which the type-erased `Instances` reaches its list.
template <class Entry, class World>
struct ListFunctions {
    using State = StateOf<World>;
    using Entity = typename State::Entity;

    static World& world_of(const ListRef& list) noexcept { return *static_cast<World*>(list.world); }
    static auto& lists_of(const ListRef& list) noexcept { return state_of(world_of(list)).template storage<Entry>(); }
    static Entity entity_of(const ListRef& list) noexcept {
        return Entity::from_bits(static_cast<typename Entity::Bits>(list.entity));
    }

    static std::size_t size(const ListRef& list) noexcept {
        const Entity entity = entity_of(list);
        return entity_has<Entry>(state_of(world_of(list)), entity) ? lists_of(list).length(entity.index()) : 0;
    }

    static const void* at(const ListRef& list, std::size_t position) {
        require<Entry::kind>(position < size(list), Fault::out_of_range);
        return __builtin_addressof(lists_of(list).at(entity_of(list).index(), position, list.bookmark));
    }

    static bool erase(const ListRef& list, std::size_t position) {
        auto& state = state_of(world_of(list));
        const Entity entity = entity_of(list);
        require<Entry::kind>(position < size(list), Fault::out_of_range);
        if (size(list) == 1) return remove<Entry>(world_of(list), entity);
        if (!may_remove<Entry>(state, entity.index())) return false;

        state.passes.note_change();
        state.template notify_watchers<Entry>(entity.index(), Event::written);
        const ListedCall<State, State::reentrant> call(state, Job::destroying, entity.index());
        lists_of(list).erase(entity.index(), position, list.bookmark);
        return true;
    }

    static constexpr ListRef::Functions table{size, at, erase};
};

/// Const for a watched kind, as from `add`.
template <class World, auto kind, class Traits = typename StateOf<World>::Traits>
using Appended = std::conditional_t<fetch_writes<Traits, kind>, ValueOf<Traits, kind>, const ValueOf<Traits, kind>>;

template <OnRefusal policy, auto kind, class World, class Entity, class Value>
Appended<World, kind>* append(World& world, Entity entity, Value&& value) {
    using State = StateOf<World>;
    using Entry = EntryOf<State, kind>;
    constexpr bool registered = State::Schema::template check_registered<kind>();
    constexpr bool is_multi = holding_of<State, Entry>() == Holding::list;
    static_assert(holds_for < TheKind<kind>, is_multi || !registered >, "sloop: only a Multi can be appended to");
    if constexpr (!is_multi) {
        return nullptr;
    } else if constexpr (!check_buildable<State, kind, Value>()) {
        return nullptr;
    } else {
        auto& state = state_of(world);
        auto& lists = state.template storage<Entry>();
        const Slot slot = entity.index();
        if (!entity_has<Entry>(state, entity)) {
            // An observer of the add may append more, but cannot erase this one.
            if (!emplace<policy, kind>(world, entity, static_cast<Value&&>(value))) return nullptr;
            return __builtin_addressof(lists.front(slot));
        }

        state.require_unlocked();
        const bool leaving = why_not_change<Entry>(state, slot) == Fault::dying;
        if (!allow<policy, kind>(!leaving, Fault::dying) || !allow<policy, kind>(lists.has_room(), Fault::storage_full))
            return nullptr;
        const Locked locked{state.lock, Lock::constructor};
        auto& appended = lists.append(slot, static_cast<Value&&>(value));
        state.passes.note_change();
        state.template notify_watchers<Entry>(slot, Event::written);
        return __builtin_addressof(appended);
    }
}

}  // namespace sloop::detail
