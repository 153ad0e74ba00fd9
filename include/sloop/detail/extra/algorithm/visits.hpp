// How the algorithms call their callbacks, and what they do with the results.
#pragma once

#include "../common/view_types.hpp"

namespace sloop::detail {

template <class Selection>
constexpr bool check_writable() noexcept {
    static_assert(!std::is_const_v<WorldOf<Selection>>, "sloop: this changes the world, which is const");
    return !std::is_const_v<WorldOf<Selection>>;
}

/// Calls `f` with the first of these that it accepts: the components, the entity and the components, or the entity.
template <class F, class Entity, class... Arguments>
decltype(auto) call_fitting(F& f, [[maybe_unused]] Entity entity, [[maybe_unused]] Arguments&&... arguments) {
    if constexpr (std::is_invocable_v<F&, Arguments...>) {
        return f(static_cast<Arguments&&>(arguments)...);
    } else if constexpr (std::is_invocable_v<F&, Entity, Arguments...>) {
        return f(entity, static_cast<Arguments&&>(arguments)...);
    } else {
        static_assert(callback_is<void(Arguments...), std::is_invocable_v<F&, Entity>>,
                      "sloop: the callback must take the view's components, the entity, or the entity and then those");
        if constexpr (std::is_invocable_v<F&, Entity>) return f(entity);
    }
}

/// Calls `f(entity, components...)` on a match, as `each` would.
template <class Plan, class World, class F, class... Clauses>
void visit_match(World& world, Slot slot, F f, List<Clauses...>) {
    auto& state = state_of(world);
    Plan::require_recordable(state);
    detail::visit<Plan>(state, slot, f, state.handle(slot), Clauses::argument(world, slot)...);
}

/// Opens a pass and calls `f(cursor)` at each match.
template <class Selection, class F>
void each_cursor(const Selection& selection, F f) {
    auto& state = state_behind(selection);
    const OpenPass pass(&state);
    for (Cursor cursor(state, Access::filter(selection)); cursor.slot() != none; cursor.advance()) f(cursor);
}

template <class World, class Less, class Entity, class... Clauses>
bool is_less([[maybe_unused]] World& world, Less& less, Entity a, Entity b, List<Clauses...>) {
    if constexpr (std::is_invocable_r_v<bool, Less&, Entity, Entity>) {
        return less(a, b);
    } else {
        using First = Nth<0, Clauses..., void>;
        constexpr bool fits = requires {
            requires !First::optional && !First::Entry::shared;
            less(world.template fetch<First::Entry::kind>(a), world.template fetch<First::Entry::kind>(b));
        };
        static_assert(fits, "sloop: the comparison must take two entities, or two of the view's first component");
        if constexpr (fits)
            return less(world.template fetch<First::Entry::kind>(a), world.template fetch<First::Entry::kind>(b));
        else return false;
    }
}

template <class T>
concept IsTuple = requires {
    std::tuple_size<T>::value;
};

template <class Result, class Entry>
concept ResultFor = std::is_constructible_v<bool, Result&> &&
    (Entry::is_tag || requires(Result & result) { *std::move(result); });

template <class... Entries, class... Results>
constexpr bool check_assigned(List<Entries...>, List<Results...>) noexcept {
    constexpr bool fits = [] {
        if constexpr (sizeof...(Entries) == sizeof...(Results)) return (ResultFor<Results, Entries> && ...);
        else return false;
    }();
    static_assert(fits, "sloop: assign's function returns a std::optional for each kind, in a tuple if several");
    return fits;
}

/// Applies what `assign`'s callback returned to one entity. Nothing is written until all values are known to fit.
template <auto... kinds, class World, class Entity, class... Results>
void apply_results(World& world, Entity entity, Results&... results) {
    using State = StateOf<World>;
    const auto check = [&]<class Entry>(Entry, [[maybe_unused]] const auto& result) {
        if constexpr (!Entry::is_tag)
            if (result)
                allow<OnRefusal::panic, Entry::kind>(why_not_store<Entry>(state_of(world), entity.index(), *result));
    };
    const auto apply = [&]<class Entry>(Entry, auto& result) {
        if (!world.contains(entity) || state_of(world).is_dying(entity.index())) return;
        if (!result) world.template remove<Entry::kind>(entity);
        else if constexpr (Entry::is_tag) world.template add<Entry::kind>(entity);
        else world.template add<Entry::kind>(entity, *std::move(result));
    };
    if constexpr (check_assigned(List<EntryOf<State, kinds>...>{}, List<Results...>{})) {
        if (!world.contains(entity)) return;
        (check(EntryOf<State, kinds>{}, results), ...);
        (apply(EntryOf<State, kinds>{}, results), ...);
    }
}

}  // namespace sloop::detail
