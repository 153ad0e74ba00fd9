// What `World::view` gives: the components of the entities that match its terms.
#pragma once

#include "detail/base/enter.hpp"

#include <span>

#include "detail/pass/selection.hpp"
#include "detail/pass/visit.hpp"

namespace sloop::detail {

/// `begin`, `end`, `count`, `first` and `contains` come from `Selection`.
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
        if constexpr (Plan::valid) {
            constexpr Takes takes = what_it_takes<F, Entity>(List<>{}, typename Plan::Arguments{});
            static_assert(callback_is<SignatureOf<typename Plan::Arguments>, takes != Takes::neither>,
                          "sloop: the callback must take the view's components, or the entity and then those");
            if constexpr (takes != Takes::neither)
                visit_matches<Plan, takes, true>(this->world(), f, typename Plan::Handed{});
        }
    }

    /// Calls `f(spans...)` for runs of neighbouring matches. `f` must not spawn, destroy, add or remove.
    template <class F>
    void each_run(F&& f) const {
        static_assert(!TestsSlots<Filter> || !Plan::valid, "sloop: each_run takes no via");
        if constexpr (Plan::valid && !TestsSlots<Filter>) each_run(this->world(), f, typename Plan::Handed{});
    }

private:
    template <class Clause>
    using Span = std::span<std::remove_reference_t<typename Clause::Argument>>;

    template <class Clause, class Entry = typename Clause::Entry>
    static constexpr bool check_column() noexcept {
        constexpr bool column = !Clause::optional && Contiguous<typename State::template Storage<Entry>>;
        static_assert(holds_for<TheKind<Entry::kind>, column>, "sloop: each_run takes only columns and filters");
        return column;
    }

    template <class F, class... Clauses>
    static void each_run(World& world, F& f, List<Clauses...>) {
        if constexpr ((check_column<Clauses>() && ...)) {
            constexpr bool fits = std::is_invocable_v<F&, Span<Clauses>...>;
            static_assert(callback_is<void(Span<Clauses>...), fits>,
                          "sloop: each_run's callback must take a std::span for each column");
            if constexpr (fits) {
                Plan::require_recordable(state_of(world));
                const OpenWrites<State, typename Plan::Caching> writes(&state_of(world));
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
using ViewOf = View<World, PlanOfTerms<Traits, !std::is_const_v<World>, terms...>>;

}  // namespace sloop::detail

#include "detail/base/leave.hpp"
