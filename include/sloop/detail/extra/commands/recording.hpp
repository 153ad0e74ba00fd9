// The parts of a Commands buffer: its memory, its overloads of `spawn` and `add`, and the counts of a flush.
#pragma once

#include "../common/world_types.hpp"
#include "command_queue.hpp"

namespace sloop::detail {

/// One flush: the world that the commands are applied to, and their `Counts` so far.
template <class World, class Counts>
struct Flush {
    World& world;
    Counts counts{};

    void count(bool applied) noexcept { ++(applied ? counts.applied : counts.stale); }

    /// Counts a spawn or an add. A failed one is `no_room` if the world or a storage is full, and otherwise `stale`.
    /// `target` is null for a spawn.
    template <auto... kinds>
    void count(bool applied, bool spawns, typename World::Entity target) noexcept {
        using State = StateOf<World>;
        const State& state = state_of(world);
        const bool crowded =
            !applied && (spawns || state.contains(target)) &&
            ((spawns && state.table.full()) || ... ||
             (!entity_has<EntryOf<State, kinds>>(state, target) && !state.template has_room<EntryOf<State, kinds>>()));
        if (crowded) ++counts.no_room;
        else count(applied);
    }
};

/// Commands' `spawn` and `add`, for one number of values. bundle_calls.hpp says why they come in overloads.
template <class Commands, class World, class Indices>
class BundleCommands;

template <class Commands, class World, std::size_t... index>
class BundleCommands<Commands, World, std::index_sequence<index...>> {
    using Traits = typename StateOf<World>::Traits;

    using Entity = typename Traits::Entity;

    template <auto... kinds, class... Values>
    bool record_spawn(Values&&... values) {
        return static_cast<Commands&>(*this).template record_bundle<true, kinds...>({}, std::move(values)...);
    }

    template <auto... kinds, class... Values>
    bool record_add(Entity entity, Values&&... values) {
        return static_cast<Commands&>(*this).template record_bundle<false, kinds...>(entity, std::move(values)...);
    }

public:
    template <auto... kinds>
    bool spawn(Parameter<Traits, Passing::as_rvalue, index, kinds...>... values) {
        return record_spawn<kinds...>(values...);
    }

    template <auto... kinds>
    requires TakesLvalues<Traits, kinds...>
    bool spawn(Parameter<Traits, Passing::as_lvalue, index, kinds...>... values) {
        return record_spawn<kinds...>(values...);
    }

    template <auto... kinds>
    requires(sizeof...(kinds) > 0) bool add(Entity entity,
                                            Parameter<Traits, Passing::as_rvalue, index, kinds...>... values) {
        return record_add<kinds...>(entity, values...);
    }

    template <auto... kinds>
    requires TakesLvalues<Traits, kinds...>
    bool add(Entity entity, Parameter<Traits, Passing::as_lvalue, index, kinds...>... values) {
        return record_add<kinds...>(entity, values...);
    }
};

template <class Commands, class World, class Counts = ValueCounts<typename StateOf<World>::Traits>>
struct AllBundleCommands;

template <class Commands, class World, std::size_t... count>
struct SLOOP_EMPTY_BASES AllBundleCommands<Commands, World, std::index_sequence<count...>>
    : BundleCommands<Commands, World, std::make_index_sequence<count>>... {
    using BundleCommands<Commands, World, std::make_index_sequence<count>>::spawn...;
    using BundleCommands<Commands, World, std::make_index_sequence<count>>::add...;
};

/// On bare metal, a static object with a destructor does not link, because there is no `__dso_handle` to register it
/// with. So there a buffer has a destructor only if some component has one.
template <class State>
inline constexpr bool commands_have_destructor = SLOOP_HAS_OS == 1 || !State::destructing.empty();

/// The recorded commands, and the memory that they lie in.
template <class Flush, std::size_t bytes>
struct CommandBuffer {
    CommandQueue<Flush> queue;
    alignas(std::max_align_t)
        std::conditional_t<bytes == dynamic, std::span<std::byte>, Array<std::byte, bytes == 0 ? 1 : bytes>> storage;

    std::span<std::byte> memory() noexcept {
        if constexpr (bytes == dynamic) return storage;
        else return storage.items;
    }
};

template <class Buffer>
struct ClearedOnExit : Buffer {
    ~ClearedOnExit() { this->queue.play(this->memory(), nullptr); }
};

}  // namespace sloop::detail
