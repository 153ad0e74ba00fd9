// For extras that are given a view or a query.
#pragma once

#include "world_types.hpp"

namespace sloop::detail {

template <class World, class Plan>
Plan plan_of(const View<World, Plan>&);

/// A query hands out no component.
template <class World>
Plan<typename StateOf<World>::Traits> plan_of(const Query<World>&);

template <class T>
concept IsSelection = requires(const T& selection) {
    detail::plan_of(selection);
};

template <class Selection>
using PlanOf = decltype(detail::plan_of(std::declval<const Selection&>()));

template <class Selection>
using WorldOf = std::remove_reference_t<decltype(Access::world(std::declval<const Selection&>()))>;

/// The state of the world that a view or a query refers to.
template <class Selection>
SLOOP_ALWAYS_INLINE auto& state_behind(const Selection& selection) noexcept {
    return state_of(Access::world(selection));
}

template <class Selection>
using OpenWritesOf = OpenWrites<StateOf<WorldOf<Selection>>, typename PlanOf<Selection>::Caching>;

}  // namespace sloop::detail
