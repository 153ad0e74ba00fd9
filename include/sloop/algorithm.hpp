// Other ways to go through a view or a query. Each is one pass, and rechecks an entity before each call.
#pragma once

#include "detail/base/enter.hpp"

#include <algorithm>
#include <optional>
#include <tuple>

#include "detail/extra/common/view_types.hpp"

namespace sloop {
namespace detail {

template <class Selection>
constexpr bool check_writable() noexcept {
    static_assert(!std::is_const_v<WorldOf<Selection>>, "sloop: this changes the world, which is const");
    return !std::is_const_v<WorldOf<Selection>>;
}

/// Calls `f` with the components, else with the entity and those, else with the entity alone.
template <class F, class Entity, class... Arguments>
decltype(auto) call_fitting(F& f, [[maybe_unused]] Entity entity, [[maybe_unused]] Arguments&&... arguments) {
    if constexpr (std::is_invocable_v<F&, Arguments...>) {
        return f(static_cast<Arguments&&>(arguments)...);
    } else if constexpr (std::is_invocable_v<F&, Entity, Arguments...>) {
        return f(entity, static_cast<Arguments&&>(arguments)...);
    } else {
        static_assert(std::is_invocable_v<F&, Entity>,
                      "sloop: the callback must take the view's components, the entity, or the entity and then those");
        if constexpr (std::is_invocable_v<F&, Entity>) return f(entity);
    }
}

/// Calls `f(entity, components...)` on a match, as `each` would.
template <class Plan, class World, class F, class... Clauses>
void visit_match(World& world, Slot slot, F f, List<Clauses...>) {
    auto& state = state_of(world);
    Plan::require_recordable(state);
    hand_out<Plan>(state, slot, f, state.table.handle(slot), Clauses::argument(world, slot)...);
}

/// Opens a pass and calls `f(cursor)` at each match.
template <class Selection, class F>
void each_cursor(const Selection& selection, F f) {
    auto& state = state_of(Access::world(selection));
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

/// Gives an entity the results. Nothing is written until all are known to fit.
template <auto... kinds, class World, class Entity, class... Results>
void apply_results(World& world, Entity entity, Results&... results) {
    using State = StateOf<World>;
    const auto check = [&]<class Entry>(Entry, [[maybe_unused]] const auto& result) {
        if constexpr (!Entry::is_tag)
            if (result) admits<OnRefusal::panic, Entry>(state_of(world), entity.index(), *result);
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

}  // namespace detail

/// Calls `f(a, b)` once for each unordered pair of matches, with `a` the lower index.
template <detail::IsSelection Selection, class F>
void each_pair(const Selection& view, F&& f) {
    constexpr bool fits = std::is_invocable_v<F&, typename Selection::Entity, typename Selection::Entity>;
    static_assert(fits, "sloop: each_pair's callback takes two entities");
    if constexpr (fits) {
        const auto& table = detail::state_of(detail::Access::world(view)).table;
        detail::each_cursor(view, [&](auto other) {
            const auto first = table.handle(other.slot());
            for (other.advance(); other.slot() != detail::none && view.contains(first); other.advance())
                f(first, table.handle(other.slot()));
        });
    }
}

/// Visits the matches in the order of `less`, and equal ones by index. `scratch` needs an element for each match; if
/// it is short, this panics before any call. `less` gets two handles if it accepts them, as a generic one does, and
/// otherwise two values of the view's first component.
template <detail::IsSelection Selection, class Less, class F>
void each_sorted(const Selection& view, std::span<typename Selection::Entity> scratch, Less&& less, F&& f) {
    using Match = typename Selection::Entity;
    using Plan = detail::PlanOf<Selection>;
    auto& world = detail::Access::world(view);
    auto& state = detail::state_of(world);
    detail::require(view.count() <= scratch.size(), Fault::short_buffer);

    const detail::OpenPass pass(&state);
    std::size_t count = 0;
    detail::each_cursor(view, [&](const auto& cursor) { scratch[count++] = state.table.handle(cursor.slot()); });
    const auto matches = scratch.first(count);

    // A heap sort, since it takes no memory and stays in bounds even if `less` is no order, as with a NaN.
    const auto before = [&](Match a, Match b) {
        return a < b ? !detail::is_less(world, less, b, a, typename Plan::Handed{})
                     : detail::is_less(world, less, a, b, typename Plan::Handed{});
    };
    std::make_heap(matches.begin(), matches.end(), before);
    std::sort_heap(matches.begin(), matches.end(), before);

    const auto call = [&]<class... Arguments>(Match entity, Arguments&&... arguments) {
        detail::call_fitting(f, entity, static_cast<Arguments&&>(arguments)...);
    };
    const detail::OpenWrites<detail::StateOf<detail::WorldOf<Selection>>, typename Plan::Caches> writes(&state);
    for (const Match entity : matches)
        if (view.contains(entity)) detail::visit_match<Plan>(world, entity.index(), call, typename Plan::Handed{});
}

/// Makes each match's `kinds` equal to what `f` returns: a `std::optional` for each kind, in a tuple if there are
/// several. A value is added or replaces; an empty one removes. For a tag, a `bool` will do.
template <auto... kinds, detail::IsSelection Selection, class F>
requires(sizeof...(kinds) > 0) void assign(const Selection& view, F&& f) {
    using Match = typename Selection::Entity;
    using Plan = detail::PlanOf<Selection>;
    using Traits = typename detail::StateOf<detail::WorldOf<Selection>>::Traits;
    if constexpr (detail::check_writable<Selection>() && detail::check_changeable<Traits, kinds...>()) {
        auto& world = detail::Access::world(view);
        const auto call = [&]<class... Arguments>(Match entity, Arguments&&... arguments) {
            auto results = detail::call_fitting(f, entity, static_cast<Arguments&&>(arguments)...);
            const auto give = [&](auto&... result) { detail::apply_results<kinds...>(world, entity, result...); };
            if constexpr (detail::IsTuple<decltype(results)>) std::apply(give, results);
            else give(results);
        };
        const detail::OpenWrites<detail::StateOf<detail::WorldOf<Selection>>, typename Plan::Caches> writes(
            &detail::state_of(world));
        detail::each_cursor(view, [&](const auto& cursor) {
            detail::visit_match<Plan>(world, cursor.slot(), call, typename Plan::Handed{});
        });
    }
}

/// Destroys the matches, and returns how many. Those that a cascade takes before their turn are not counted.
template <detail::IsSelection Selection>
std::size_t destroy_all(const Selection& view) {
    std::size_t destroyed = 0;
    if constexpr (detail::check_writable<Selection>()) {
        auto& world = detail::Access::world(view);
        detail::each_cursor(view, [&](const auto& cursor) {
            if (world.destroy(world.entity_at(cursor.slot()))) ++destroyed;
        });
    }
    return destroyed;
}

}  // namespace sloop

#include "detail/base/leave.hpp"
