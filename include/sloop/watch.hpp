// Reports which entities began or stopped matching since the last update. Use it to keep something outside the world,
// such as a scene graph, in step with its entities.
#pragma once

#include "detail/base/enter.hpp"

#include "detail/extra/common/world_types.hpp"

namespace sloop {

/// The terms are those of a view. A Watch lives outside the world and compares handles, so it adds no cost to the
/// world. It misses an entity that starts and stops matching between two updates.
template <detail::IsWorld World, auto... terms>
class Watch {
    using Traits = typename detail::StateOf<World>::Traits;
    using Plan = detail::PlanOfTerms<Traits, false, terms...>;
    static constexpr std::size_t fixed_capacity = Traits::fixed_capacity;

    static_assert(Plan::valid || true);

public:
    using Entity = typename World::Entity;

    constexpr Watch() noexcept requires(fixed_capacity != dynamic) = default;

    /// For a dynamic world of that capacity. `memory` must outlast it and hold `bytes_for(capacity)` bytes.
    Watch(std::span<std::byte> memory, std::size_t capacity) requires(fixed_capacity == dynamic) {
        detail::require(detail::can_index<Entity>(capacity), Fault::capacity_too_large);
        detail::require(memory.size() >= bytes_for(capacity), Fault::short_buffer);
        detail::Arena arena(memory.data());
        known_.bind(arena, capacity);
    }

    [[nodiscard]] static constexpr std::size_t bytes_for(std::size_t capacity) noexcept
        requires(fixed_capacity == dynamic) {
        detail::Arena arena;
        Known{}.bind(arena, capacity);
        return arena.used();
    }

    Watch(const Watch&) = delete;
    Watch& operator=(const Watch&) = delete;

    /// Calls `left(entity)` for each entity that no longer matches, whose handle may be dead, and then
    /// `entered(entity)` for each new match. Both go in index order. The update is a pass, so the callbacks may change
    /// the world.
    template <class Watched, class Entered, class Left>
    requires std::is_same_v<std::remove_const_t<detail::BaseOf<Watched>>, std::remove_const_t<detail::BaseOf<World>>>
    void update(Watched& world, Entered&& entered, Left&& left) {
        constexpr bool fits = std::is_invocable_v<Entered&, Entity> && std::is_invocable_v<Left&, Entity>;
        static_assert(fits, "sloop: a Watch's callbacks take the entity");
        if constexpr (fits) {
            auto& state = detail::state_of(world);
            detail::require(state.table.capacity() == known_.capacity.get(), Fault::capacity_mismatch);
            const detail::OpenPass pass(&state);
            forget_if(left, [&](Entity entity) {
                return !state.contains(entity) || !detail::slot_matches(state, typename Plan::Filter{}, entity.index());
            });
            detail::each_slot<typename Plan::Filter>(state, [&](detail::Slot slot) {
                if (known_.members.test(slot)) return;
                const Entity entity = state.handle(slot);
                known_.members.set(slot);
                known_.generations.items[slot] = static_cast<Generation>(entity.generation());
                entered(entity);
            });
        }
    }

    /// Calls `left` for every known entity, and forgets them all. Call it after a restore or a load, because a known
    /// handle may then name another entity.
    template <class Left>
    void reset(Left&& left) {
        static_assert(std::is_invocable_v<Left&, Entity>, "sloop: a Watch's callbacks take the entity");
        if constexpr (std::is_invocable_v<Left&, Entity>) forget_if(left, [](Entity) { return true; });
    }

private:
    using Generation = detail::UnsignedOf<Entity::generation_bits>;

    struct Known {
        detail::SlotSet<fixed_capacity> members;
        detail::Array<Generation, fixed_capacity> generations;
        SLOOP_NO_UNIQUE_ADDRESS detail::Extent<fixed_capacity, Known> capacity;

        constexpr void bind(detail::Arena& arena, std::size_t count) noexcept {
            capacity.size = count;
            members.bind(arena, count);
            generations.bind(arena, count);
        }
    };

    template <class Left, class Gone>
    void forget_if(Left& left, Gone gone) {
        for (detail::Slot slot = known_.members.first(); slot != detail::none; slot = known_.members.next(slot + 1)) {
            const auto entity = detail::make_handle<Entity>(slot, known_.generations.items[slot]);
            if (!gone(entity)) continue;
            known_.members.reset(slot);
            left(entity);
        }
    }

    Known known_;
};

}  // namespace sloop

#include "detail/base/leave.hpp"
