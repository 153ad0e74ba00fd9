// Algorithms over a view or a query: pairs, sorted order, assigning and destroying. Each is one pass, and checks that
// an entity still matches before it calls you.
#pragma once

#include "detail/base/enter.hpp"

#include <algorithm>
#include <optional>
#include <tuple>

#include "detail/extra/algorithm/visits.hpp"

namespace sloop {

/// Calls `f(a, b)` once for each unordered pair of matches, with `a` the lower index.
template <detail::IsSelection Selection, class F>
void each_pair(const Selection& view, F&& f) {
    constexpr bool fits = std::is_invocable_v<F&, typename Selection::Entity, typename Selection::Entity>;
    static_assert(fits, "sloop: each_pair's callback takes two entities");
    if constexpr (fits) {
        const auto& table = detail::state_behind(view).table;
        detail::each_cursor(view, [&](auto other) {
            const auto first = table.handle(other.slot());
            for (other.advance(); other.slot() != detail::none && view.contains(first); other.advance())
                f(first, table.handle(other.slot()));
        });
    }
}

/// Visits the matches in the order of `less`, with ties in index order. `scratch` needs an element for each match, or
/// this panics before any call. `less` gets two handles if it accepts them, as a generic lambda does. Otherwise it gets
/// two values of the view's first component.
template <detail::IsSelection Selection, class Less, class F>
void each_sorted(const Selection& view, std::span<typename Selection::Entity> scratch, Less&& less, F&& f) {
    using Match = typename Selection::Entity;
    using Plan = detail::PlanOf<Selection>;
    auto& world = detail::Access::world(view);
    auto& state = detail::state_of(world);
    detail::require(view.count() <= scratch.size(), Fault::short_buffer);

    const detail::OpenPass pass(&state);
    std::size_t count = 0;
    detail::each_cursor(view, [&](const auto& cursor) { scratch[count++] = state.handle(cursor.slot()); });
    const auto matches = scratch.first(count);

    // Heap sort needs no memory, and stays in bounds even if `less` is not a strict weak order, as with a NaN.
    const auto before = [&](Match a, Match b) {
        return a < b ? !detail::is_less(world, less, b, a, typename Plan::Handed{})
                     : detail::is_less(world, less, a, b, typename Plan::Handed{});
    };
    std::make_heap(matches.begin(), matches.end(), before);
    std::sort_heap(matches.begin(), matches.end(), before);

    const auto call = [&]<class... Arguments>(Match entity, Arguments&&... arguments) {
        detail::call_fitting(f, entity, static_cast<Arguments&&>(arguments)...);
    };
    const detail::OpenWritesOf<Selection> writes(&state);
    for (const Match entity : matches)
        if (view.contains(entity)) detail::visit_match<Plan>(world, entity.index(), call, typename Plan::Handed{});
}

/// Sets each match's `kinds` from what `f` returns: a `std::optional` for each kind, in a tuple if there are several. A
/// value adds or replaces the component, and an empty optional removes it. For a tag, a `bool` will do.
template <auto... kinds, detail::IsSelection Selection, class F>
requires(sizeof...(kinds) > 0) void assign(const Selection& view, F&& f) {
    using Match = typename Selection::Entity;
    using Plan = detail::PlanOf<Selection>;
    using Traits = typename detail::StateOf<detail::WorldOf<Selection>>::Traits;
    if constexpr (detail::check_writable<Selection>() && (detail::check_changeable<Traits, kinds>() && ...)) {
        auto& world = detail::Access::world(view);
        const auto call = [&]<class... Arguments>(Match entity, Arguments&&... arguments) {
            auto results = detail::call_fitting(f, entity, static_cast<Arguments&&>(arguments)...);
            const auto give = [&](auto&... result) { detail::apply_results<kinds...>(world, entity, result...); };
            if constexpr (detail::IsTuple<decltype(results)>) std::apply(give, results);
            else give(results);
        };
        const detail::OpenWritesOf<Selection> writes(&detail::state_of(world));
        detail::each_cursor(view, [&](const auto& cursor) {
            detail::visit_match<Plan>(world, cursor.slot(), call, typename Plan::Handed{});
        });
    }
}

/// Destroys the matches, and returns how many. A match that has already died with its parent is not counted.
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
