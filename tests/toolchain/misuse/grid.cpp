// Grids of the wrong shape, or given the wrong functions.
#include <sloop/grid.hpp>

#include "fleet.hpp"

void misuse(World& world, sloop::Grid<World, float, 2>& grid) {
    grid.build(world.query({}), [](sloop::Entity) { return std::array{0.0F, 0.0F}; });
#ifdef GRID_OF_FOUR_DIMENSIONS  // a Grid has 2 or 3 dimensions
    const sloop::Grid<World, float, 4> wrong{1};
#endif
#ifdef GRID_OF_LONG_DOUBLES  // a Grid's coordinates are integers, floats or doubles
    const auto wrong = sizeof(sloop::Grid<World, long double, 2>);
#endif
#ifdef GRID_OF_OTHER_COORDINATES  // build's function takes the view's components, and returns a std::array of coordinates
    grid.build(world.query({}), [](sloop::Entity) { return std::array{0, 0}; });
#endif
#ifdef GRID_WITHIN_TAKES_NOTHING  // each_within's callback takes the entity
    grid.each_within({0, 0}, 1, [] {});
#endif
#ifdef GRID_PAIR_TAKES_ONE  // each_pair's callback takes two entities
    grid.each_pair(1, [](sloop::Entity) {});
#endif
#ifdef GRID_NEAREST_ANSWERS_NOTHING  // nearest's filter takes the entity, and returns whether it will do
    const auto wrong = grid.nearest({0, 0}, 1, [](sloop::Entity) {});
#endif
}
