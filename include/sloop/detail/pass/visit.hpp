// Hands a match's components to the user: as the arguments of a callback, or as a row for range-for.
#pragma once

#include "plan.hpp"
#include "row.hpp"
#include "walk.hpp"

namespace sloop::detail {

/// Which arguments a callback accepts.
enum class Takes { neither, components, entity_too };

/// `f(before..., after...)` is tried first, and `f(before..., entity, after...)` only if that fails, since a generic
/// callback's body may not compile for the other shape.
template <class F, class Entity, class... Before, class... After>
constexpr Takes what_it_takes(List<Before...>, List<After...>) noexcept {
    if constexpr (std::is_invocable_v<F&, Before..., After...>) return Takes::components;
    else if constexpr (std::is_invocable_v<F&, Before..., Entity, After...>) return Takes::entity_too;
    else return Takes::neither;
}

template <class... Arguments>
auto signature_of(List<Arguments...>) -> void (*)(Arguments...);

/// `void(Arguments...)`, for an error message.
template <class Arguments>
using SignatureOf = std::remove_pointer_t<decltype(signature_of(Arguments{}))>;

/// Calls `f` on one match, and returns whether the structure changed. The write is recorded after the arguments are
/// made, so that those show the entity as the pass found it.
template <class Plan, class State, class Where, class F, class... Arguments>
SLOOP_ALWAYS_INLINE bool visit(State& state, Where slot, F& f, Arguments&&... arguments) {
    if constexpr (Plan::records) Plan::record(state, slot);
    const Epoch before = state.passes.epoch();
    f(static_cast<Arguments&&>(arguments)...);
    return state.passes.epoch() != before;
}

/// Calls `f(entity, components..., extras...)`, or the same with no entity, on every match. If `opens` is false, the
/// caller must have opened a pass.
template <class Plan, Takes takes, bool opens = false, class World, class F, class... Clauses, class... Extras>
SLOOP_INLINE void visit_matches(World& world, F& f, List<Clauses...>, Extras&... extras) {
    auto& state = state_of(world);
    const OpenPass<StateOf<World>> pass(opens && !small_code ? &state : nullptr);
    Plan::require_recordable(state);
    const OpenWrites<StateOf<World>, typename Plan::Caching> writes(&state);
    const auto visit_one = [&](auto slot) SLOOP_INLINE_LAMBDA {
        if constexpr (TestsSlots<typename Plan::Filter>)
            if (!Plan::Filter::admits(state, slot)) return false;
        if constexpr (takes == Takes::components)
            return detail::visit<Plan>(state, slot, f, Clauses::argument(world, slot)..., extras...);
        else
            return detail::visit<Plan>(state, slot, f, state.handle(slot), Clauses::argument(world, slot)...,
                                       extras...);
    };
    constexpr typename Plan::Filter filter;
    if constexpr (opens && small_code) walk_as_pass(state, filter, visit_one);
    else if constexpr (Plan::Listing::size > 0 && !small_code)
        walk_owners(state, filter, state.template storage<FirstOf<typename Plan::Listing>>(), visit_one);
    else walk<std::conditional_t<Plan::records, typename Plan::Marks, NoMarks>>(state, filter, {0, none}, visit_one);
}

template <class Entity, class Plan, class Handed = typename Plan::Handed>
struct YieldRow;

template <class Entity, class Plan, class... Clauses>
struct YieldRow<Entity, Plan, List<Clauses...>> {
    using Type = Row<Entity, typename Clauses::Argument...>;
    using Caching = typename Plan::Caching;

    template <class World, class Cursor>
    SLOOP_INLINE static Type at(World& world, Cursor& cursor, Entity entity) {
        auto& state = state_of(world);
        Plan::require_recordable(state);
        const bool undisturbed = cursor.undisturbed();
        if (!undisturbed) {
            require(state.contains(entity), Fault::stale_handle);
            require(cursor.still_matches(), Fault::missing_component);
        }
        Type row{{entity}, {Clauses::argument(world, cursor.slot())}...};
        if constexpr (Plan::records) {
            Plan::record(state, cursor.slot());
            if (undisturbed) cursor.overlook_changes();
        }
        return row;
    }
};

}  // namespace sloop::detail
