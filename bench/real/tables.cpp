// The real frame on hand-written tables.
#include "../ecs/on_tables.hpp"
#include "game.hpp"

namespace bench::real {
namespace {

const Family family{[] {
    for (const std::size_t population : populations) enter<Game<OnTables<Rules>>>(real_case(population), "tables");
}};

}  // namespace
}  // namespace bench::real
