// Finds entities by place: those near a point, the nearest one, and the pairs that are close to each other.
#pragma once

#include "detail/base/enter.hpp"

#include "detail/extra/grid/cell_list.hpp"
#include "detail/extra/grid/locate.hpp"

namespace sloop {

/// A spatial hash grid. It lives outside the world, and holds the handles and points of its last `build`. Any number of
/// threads may search it at once. Results come in the same order on every CPU.
template <detail::IsWorld World, class Coordinate, std::size_t dimensions>
class Grid {
    static_assert(dimensions == 2 || dimensions == 3, "sloop: a Grid has 2 or 3 dimensions");
    static_assert(detail::is_coordinate<Coordinate>, "sloop: a Grid's coordinates are integers, floats or doubles");

    static constexpr std::size_t fixed_capacity = detail::StateOf<World>::Traits::fixed_capacity;
    using Cells = detail::CellList<typename World::Entity, Coordinate, dimensions, fixed_capacity>;
    using Point = std::array<Coordinate, dimensions>;

public:
    using Entity = typename World::Entity;

    /// The usual radius of a search makes a good cell size. Each axis on which `low` is less than `high` wraps around,
    /// so that those two are the same place.
    constexpr explicit Grid(Coordinate cell_size, const Point& low = {},
                            const Point& high = {}) requires(fixed_capacity != dynamic)
        : cells_(cell_size, low, high) {}

    /// For a dynamic world, with room for `capacity` entities. `memory` must outlast it and hold `bytes_for(capacity)`.
    Grid(std::span<std::byte> memory, std::size_t capacity, Coordinate cell_size, const Point& low = {},
         const Point& high = {}) requires(fixed_capacity == dynamic)
        : cells_(cell_size, low, high) {
        detail::require(std::uint64_t{capacity} >> 32 == 0, Fault::capacity_too_large);
        detail::require(memory.size() >= bytes_for(capacity), Fault::short_buffer);
        detail::Arena arena(memory.data());
        cells_.bind(arena, capacity);
    }

    [[nodiscard]] static constexpr std::size_t bytes_for(std::size_t capacity) noexcept
        requires(fixed_capacity == dynamic) {
        detail::Arena arena;
        typename Cells::Table{}.bind(arena, capacity);
        return arena.used();
    }

    Grid(const Grid&) = delete;
    Grid& operator=(const Grid&) = delete;

    /// Replaces the contents with the matches of a view or a query. `locate` takes what `each` would pass, and returns
    /// a `std::array` of coordinates, or a `std::optional` of one to leave some out. It may be called twice for a
    /// match, and must give the same answer.
    template <detail::IsSelection Selection, class Locate>
    requires std::is_same_v<typename Selection::Entity, Entity>
    void build(const Selection& view, Locate&& locate) {
        constexpr typename detail::PlanOf<Selection>::Arguments arguments;
        using Result = typename decltype(detail::located<Entity, Locate>(arguments))::type;
        static_assert(detail::GivesPoint<Result, Point>,
                      "sloop: build's function takes the view's components, and returns a std::array of coordinates");
        if constexpr (detail::GivesPoint<Result, Point>)
            cells_.build(view.count(), !std::is_convertible_v<Result, Point>,
                         [&](auto f) { detail::each_located<Point>(view, locate, f, arguments); });
    }

    /// Calls `f(entity)` for each entity whose distance from `centre` is at most `radius`.
    template <class F>
    SLOOP_INLINE void each_within(const Point& centre, Coordinate radius, F&& f) const {
        static_assert(std::is_invocable_v<F&, Entity>, "sloop: each_within's callback takes the entity");
        if constexpr (std::is_invocable_v<F&, Entity>)
            cells_.each_within(centre, radius, [&](const auto& entry) SLOOP_INLINE_LAMBDA { f(Entity{entry.entity}); });
    }

    /// Calls `f(a, b)` once for each unordered pair at most `radius` apart, with `a` the lower index.
    template <class F>
    void each_pair(Coordinate radius, F&& f) const {
        static_assert(std::is_invocable_v<F&, Entity, Entity>, "sloop: each_pair's callback takes two entities");
        if constexpr (std::is_invocable_v<F&, Entity, Entity>) {
            cells_.each_pair(radius, [&](const auto& one, const auto& other) SLOOP_INLINE_LAMBDA {
                // A branch on which is lower would be unpredictable, so they are ordered without one.
                const auto a = one.entity.bits(), b = other.entity.bits(), lower = a < b ? a : b;
                f(Entity::from_bits(lower), Entity::from_bits(static_cast<typename Entity::Bits>(a ^ b ^ lower)));
            });
        }
    }

    /// The nearest within `radius` for which `accept(entity)` is true, or null. The lowest index wins a tie.
    template <class Accept>
    [[nodiscard]] Entity nearest(const Point& centre, Coordinate radius, Accept&& accept) const {
        constexpr bool fits = requires(Entity entity) {
            !accept(entity);
        };
        static_assert(fits, "sloop: nearest's filter takes the entity, and returns whether it will do");
        if constexpr (fits) return cells_.nearest(centre, radius, accept);
        else return {};
    }

private:
    Cells cells_;
};

}  // namespace sloop

#include "detail/base/leave.hpp"
