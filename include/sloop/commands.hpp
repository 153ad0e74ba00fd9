// Changes that are recorded now and applied later: by a worker thread, or by code that has only a const world.
#pragma once

#include "detail/base/enter.hpp"

#include "detail/extra/commands/recording.hpp"

namespace sloop {

/// How many commands of one flush were applied, and how many were skipped and why.
struct Flushed {
    std::size_t applied = 0;
    /// Skipped because the target or its new parent was gone, or the change was no longer valid.
    std::size_t stale = 0;
    std::size_t no_room = 0;

    friend bool operator==(const Flushed&, const Flushed&) = default;
};

/// A command buffer of `bytes` bytes. Recording needs no world, and each call returns false and records nothing if the
/// buffer is full. The usual overloads of `spawn<k...>(values...)` and `add<k...>(entity, values...)` are inherited.
template <detail::IsWritableWorld World, std::size_t bytes>
class Commands : public detail::AllBundleCommands<Commands<World, bytes>, detail::BaseOf<World>> {
    using Flush = detail::Flush<detail::BaseOf<World>, Flushed>;
    using Traits = typename detail::StateOf<World>::Traits;
    using Buffer = detail::CommandBuffer<Flush, bytes>;

    static_assert(bytes > 0, "sloop: a command buffer needs 1 byte or more");

public:
    using Entity = typename World::Entity;

    constexpr Commands() noexcept requires(bytes != dynamic) = default;

    /// Records into `memory`, of any alignment, which must outlast it.
    explicit Commands(std::span<std::byte> memory) noexcept requires(bytes == dynamic) { buffer_.storage = memory; }

    /// Recorded values cannot be relocated, so only a buffer in the caller's memory is movable.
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

    /// Keeps copies of the arguments, and builds the component in place at the flush. Use it for an immovable type.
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

    /// Keeps a copy of `f`, and calls `f(world)` in its turn. It counts as applied.
    template <class F>
    bool call([[maybe_unused]] F&& f) {
        constexpr bool fits = std::is_invocable_v<std::decay_t<F>&, World&>;
        static_assert(fits, "sloop: a recorded call takes the world");
        if constexpr (fits) {
            return record([&] {
                return [kept = static_cast<F&&>(f)](Flush& flush) mutable {
                    static_cast<void>(kept(static_cast<World&>(flush.world)));
                    flush.count(true);
                };
            });
        } else {
            return false;
        }
    }

    /// Applies the commands in the order recorded, and leaves the buffer empty. One that fails does not stop the rest.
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
            return record_values<spawns, kinds...>(entity, typename detail::BundleOf<Traits, kinds...>::Valued{},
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
                    const Entity made =
                        detail::checked_spawn<OnRefusal::give_up, kinds...>(flush.world, std::move(kept)...);
                    flush.template count<kinds...>(static_cast<bool>(made), true, {});
                };
            } else {
                return [entity, ... kept = make<ValueOf<Traits, Entries::kind>>(static_cast<Values&&>(values))](
                           Flush& flush) mutable {
                    const bool added =
                        detail::checked_add<OnRefusal::give_up, kinds...>(flush.world, entity, std::move(kept)...);
                    flush.template count<kinds...>(added, false, entity);
                };
            }
        });
    }

    std::conditional_t<detail::commands_have_destructor<Traits>, detail::ClearedOnExit<Buffer>, Buffer> buffer_{};
};

}  // namespace sloop

#include "detail/base/leave.hpp"
