// Changes that are recorded now and applied later: by a worker thread, or by code that has only a const world.
#pragma once

#include "detail/base/enter.hpp"

#include "detail/extra/commands/command_queue.hpp"
#include "detail/extra/common/world_types.hpp"

namespace sloop {

/// What became of the commands of one flush.
struct Flushed {
    std::size_t applied = 0;
    /// The world had moved on: the target or its new parent was gone, or the change no longer made sense.
    std::size_t stale = 0;
    std::size_t no_room = 0;

    friend bool operator==(const Flushed&, const Flushed&) = default;
};

namespace detail {

template <class World>
struct Flush {
    World& world;
    Flushed counts{};

    void count(bool applied) noexcept { ++(applied ? counts.applied : counts.stale); }

    /// Counts a spawn, whose target is null, or an add.
    template <auto... kinds>
    void count(bool applied, bool spawns, typename World::Entity target) noexcept {
        using State = StateOf<World>;
        const State& state = state_of(world);
        const bool crowded =
            !applied && (spawns || state.table.contains(target)) &&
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

/// A static object with a destructor does not link on a bare board, which has no `__dso_handle` to register it with.
/// There a buffer has one only if some component has.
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

}  // namespace detail

/// Recording touches no world. Each call returns false, and records nothing, if the buffer is full.
/// `spawn<k...>(values...)` and `add<k...>(entity, values...)` are inherited.
template <detail::IsWritableWorld World, std::size_t bytes>
class Commands : public detail::AllBundleCommands<Commands<World, bytes>, detail::BaseOf<World>> {
    using Flush = detail::Flush<detail::BaseOf<World>>;
    using Traits = typename detail::StateOf<World>::Traits;
    using Buffer = detail::CommandBuffer<Flush, bytes>;

    static_assert(bytes > 0, "sloop: a command buffer needs 1 byte or more");

public:
    using Entity = typename World::Entity;

    constexpr Commands() noexcept requires(bytes != dynamic) = default;

    /// Records into `memory`, of any alignment, which must outlast it.
    explicit Commands(std::span<std::byte> memory) noexcept requires(bytes == dynamic) { buffer_.storage = memory; }

    /// Only a buffer in the caller's memory can move, since recorded values stay where they are.
    Commands(Commands&& other) noexcept requires(bytes == dynamic) { std::swap<Buffer>(buffer_, other.buffer_); }

    Commands(const Commands&) = delete;
    Commands& operator=(const Commands&) = delete;

    using Commands::AllBundleCommands::add;
    using Commands::AllBundleCommands::spawn;

    template <auto... kinds, class... Values>
    requires detail::NeedsForwarding<Traits, detail::List<Values...>, kinds...>
    bool spawn(Values&&... values) { return record_bundle<true, kinds...>({}, static_cast<Values&&>(values)...); }

    template <auto... kinds, class... Values>
    requires detail::NeedsForwarding<Traits, detail::List<Values...>, kinds...>
    bool add(Entity entity, Values&&... values) {
        return record_bundle<false, kinds...>(entity, static_cast<Values&&>(values)...);
    }

    /// Keeps copies of the arguments, and builds the component in place. For one that cannot move.
    template <auto kind, class... Arguments>
    bool emplace([[maybe_unused]] Entity entity, [[maybe_unused]] Arguments&&... arguments) {
        if constexpr (detail::check_emplace<Traits, kind, std::decay_t<Arguments>...>()) {
            return record([&] {
                return [entity, ... kept = static_cast<Arguments&&>(arguments)](Flush& flush) mutable {
                    const bool added =
                        detail::emplace<detail::OnRefusal::give_up, kind>(flush.world, entity, std::move(kept)...);
                    flush.template count<kind>(added, false, entity);
                };
            });
        } else {
            return false;
        }
    }

    /// It counts as applied if the entity is alive, whether or not it has the kind.
    template <auto kind>
    bool remove(Entity entity) {
        return record([entity] {
            return [entity](Flush& flush) {
                flush.count(flush.world.contains(entity));
                flush.world.template remove<kind>(entity);
            };
        });
    }

    bool destroy(Entity entity) {
        return record([entity] { return [entity](Flush& flush) { flush.count(flush.world.destroy(entity)); }; });
    }

    /// Applies the commands in the order recorded, and leaves the buffer empty. One that fails stops no other.
    Flushed flush(World& world) {
        if (!empty()) detail::state_of(world).require_unlocked();
        Flush result{world};
        buffer_.queue.play(buffer_.memory(), &result);
        return result.counts;
    }

    /// Drops the commands, and destroys their values.
    void clear() noexcept { buffer_.queue.play(buffer_.memory(), nullptr); }

    [[nodiscard]] bool empty() const noexcept { return buffer_.queue.empty(); }

private:
    template <class, class, class>
    friend class detail::BundleCommands;

    template <class Make>
    bool record(Make make) {
        return buffer_.queue.record(buffer_.memory(), make);
    }

    template <bool spawns, auto... kinds, class... Values>
    bool record_bundle([[maybe_unused]] Entity entity, [[maybe_unused]] Values&&... values) {
        if constexpr (detail::check_bundle_call<Traits, sizeof...(Values), kinds...>())
            return record_values<spawns, kinds...>(entity, typename detail::Bundle<Traits, kinds...>::Valued{},
                                                   static_cast<Values&&>(values)...);
        else return false;
    }

    /// The values are moved only once there is room for them.
    template <bool spawns, auto... kinds, class... Entries, class... Values>
    bool record_values([[maybe_unused]] Entity entity, detail::List<Entries...>, Values&&... values) {
        using detail::OnRefusal, detail::make, detail::ValueOf;
        return record([&] {
            if constexpr (spawns) {
                return [... kept =
                            make<ValueOf<Traits, Entries::kind>>(static_cast<Values&&>(values))](Flush& flush) mutable {
                    const Entity made = detail::spawn<OnRefusal::give_up, kinds...>(flush.world, std::move(kept)...);
                    flush.template count<kinds...>(static_cast<bool>(made), true, {});
                };
            } else {
                return [entity, ... kept = make<ValueOf<Traits, Entries::kind>>(static_cast<Values&&>(values))](
                           Flush& flush) mutable {
                    const bool added =
                        detail::add<OnRefusal::give_up, kinds...>(flush.world, entity, std::move(kept)...);
                    flush.template count<kinds...>(added, false, entity);
                };
            }
        });
    }

    std::conditional_t<detail::commands_have_destructor<Traits>, detail::ClearedOnExit<Buffer>, Buffer> buffer_{};
};

}  // namespace sloop

#include "detail/base/leave.hpp"
