// What `World::query` gives: the handles of the entities that match two masks.
#pragma once

#include "detail/base/enter.hpp"

#include "detail/pass/selection.hpp"

namespace sloop::detail {

template <class Entity>
struct YieldHandle {
    using Type = Entity;
    using Caching = List<>;

    template <class World, class Cursor>
    SLOOP_INLINE static Entity at(World&, Cursor&, Entity entity) noexcept {
        return entity;
    }
};

template <class World>
class Query : public Selection<World, MaskFilter<typename StateOf<World>::Traits>,
                               YieldHandle<typename StateOf<World>::Entity>> {
public:
    using Query::Selection::Selection;

    /// Calls `f(entity)` for each match.
    template <class F>
    void each(F&& f) const {
        constexpr bool fits = std::is_invocable_v<F&, typename Query::Entity>;
        static_assert(fits, "sloop: a query's callback takes the entity");
        if constexpr (fits)
            for (const auto entity : *this) f(entity);
    }
};

}  // namespace sloop::detail

#include "detail/base/leave.hpp"
