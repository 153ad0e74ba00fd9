// What `World::view` gives: the components of the entities that match its terms.
#pragma once

#include "detail/base/enter.hpp"

#include <span>

#include "detail/pass/callback_shape.hpp"
#include "detail/pass/plan.hpp"
#include "detail/pass/row.hpp"
#include "detail/pass/runs.hpp"
#include "detail/pass/selection.hpp"

namespace sloop::detail {

template <class Entity, class Plan, class Handed = typename Plan::Handed>
struct YieldRow;

template <class Entity, class Plan, class... Clauses>
struct YieldRow<Entity, Plan, List<Clauses...>> {
    using Type = Row<Entity, typename Clauses::Argument...>;

    template <class World, class Cursor>
    SLOOP_INLINE static Type at(World& world, Cursor& cursor, Entity entity) {
        auto& state = state_of(world);
        Plan::require_recordable(state);
        const bool undisturbed = cursor.undisturbed();
        if (!undisturbed) {
            require(state.table.contains(entity), Fault::stale_handle);
            require(cursor.still_matches(), Fault::missing_component);
        }
        Type row{{entity}, {Clauses::argument(world, cursor.slot())}...};
        if constexpr (Plan::records) {
            Plan::record(state, cursor.slot());
            if (undisturbed) cursor.overlook_changes();
        }
        return row;
    }

    using Caches = typename Plan::Caches;
};

/// Calls `f` on one match, and returns whether the epoch moved.
template <class Plan, class State, class F, class... Arguments>
SLOOP_INLINE bool hand_out(State& state, Slot slot, F& f, Arguments&&... arguments) {
    Plan::record(state, slot);
    const Epoch before = state.passes.epoch();
    f(static_cast<Arguments&&>(arguments)...);
    return state.passes.epoch() != before;
}

/// Calls `f(entity, components..., extras...)` on every match. A `bare` one gets no entity.
template <class Plan, bool bare, class World, class F, class... Clauses, class... Extras>
SLOOP_INLINE void hand_out_all(World& world, F& f, List<Clauses...>, Extras&... extras) {
    auto& state = state_of(world);
    Plan::require_recordable(state);
    const OpenWrites<StateOf<World>, typename Plan::Caches> writes(&state);
    walk<typename Plan::Filter>(state, [&](auto slot) SLOOP_INLINE_LAMBDA {
        if constexpr (bare) return hand_out<Plan>(state, slot, f, Clauses::argument(world, slot)..., extras...);
        else
            return hand_out<Plan>(state, slot, f, state.table.handle(slot), Clauses::argument(world, slot)...,
                                  extras...);
    });
}

template <class World, class Plan>
class View : public Selection<World, typename Plan::Filter, YieldRow<typename StateOf<World>::Entity, Plan>> {
    using State = StateOf<World>;
    using Filter = typename Plan::Filter;

public:
    using Entity = typename State::Entity;

    SLOOP_INLINE explicit View(World& world) noexcept : View::Selection(world) {
        static_cast<void>(std::bool_constant<Plan::valid>{});
    }

    /// Calls `f(components...)` for each match or, if `f` does not take that, `f(entity, components...)`.
    template <class F>
    SLOOP_INLINE void each(F&& f) const {
        if constexpr (Plan::valid) each(this->world(), f, typename Plan::Handed{});
    }

    /// Calls `f(spans...)` for runs of neighbouring matches. `f` must not spawn, destroy, add or remove.
    template <class F>
    void each_run(F&& f) const {
        if constexpr (Plan::valid) each_run(this->world(), f, typename Plan::Handed{});
    }

private:
    template <class F, class... Clauses>
    SLOOP_INLINE static void each(World& world, F& f, List<Clauses...>) {
        using Callback = CallbackShape<F, List<>, Entity, List<typename Clauses::Argument...>>;
        static_assert(Callback::fits,
                      "sloop: the callback must take the view's components, or the entity and then those");
        if constexpr (Callback::fits) {
            const OpenPass<State> pass(&state_of(world));
            hand_out_all<Plan, Callback::bare>(world, f, List<Clauses...>{});
        }
    }

    template <class Clause>
    using Span = std::span<std::remove_reference_t<typename Clause::Argument>>;

    template <class F, class... Clauses>
    static void each_run(World& world, F& f, List<Clauses...>) {
        constexpr bool columns =
            ((!Clauses::optional && Contiguous<typename State::template Storage<typename Clauses::Entry>>)&&...);
        static_assert(columns, "sloop: each_run takes only columns and filters");
        if constexpr (columns) {
            constexpr bool fits = std::is_invocable_v<F&, Span<Clauses>...>;
            static_assert(fits, "sloop: each_run's callback must take a std::span for each column");
            if constexpr (fits) {
                Plan::require_recordable(state_of(world));
                const OpenWrites<State, typename Plan::Caches> writes(&state_of(world));
                each_run_of_slots<Filter>(state_of(world), [&](Slot first, Slot last) {
                    if constexpr (Plan::records)
                        for (Slot slot = first; slot < last; ++slot) Plan::record(state_of(world), slot);
                    f(Span<Clauses>(__builtin_addressof(Clauses::argument(world, first)), last - first)...);
                });
            }
        }
    }
};

template <class World, class Traits, auto... terms>
using ViewOf = View<World, Plan<Traits, Clause<Traits, !std::is_const_v<World>, terms>...>>;

}  // namespace sloop::detail

#include "detail/base/leave.hpp"
