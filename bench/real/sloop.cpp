// The real frame on sloop. A fixed world's capacity is part of its type, so this is compiled once for each
// BENCH_POPULATION.
#include "../ecs/on_sloop.hpp"
#include "game.hpp"

namespace bench::real {
namespace {

/// The world is 60% full.
constexpr std::size_t capacity = (5 * BENCH_POPULATION + 2) / 3;

const Family family{[] { enter<Game<OnSloop<Rules, capacity>>>(real_case(BENCH_POPULATION), "sloop"); }};

}  // namespace
}  // namespace bench::real
