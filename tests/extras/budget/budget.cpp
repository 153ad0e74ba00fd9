// Where a world's bytes go.
#include "support/testing.hpp"

#include <string_view>

#include <sloop/budget.hpp>
#include <sloop/changed.hpp>
#include <sloop/computed.hpp>
#include <sloop/hierarchy.hpp>
#include <sloop/multi.hpp>
#include <sloop/observer.hpp>
#include <sloop/singleton.hpp>
#include <sloop/sloop.hpp>
#include <sloop/transient.hpp>

using sloop::budget;

namespace {

enum class Kind {
    crew,
    name,
    gold,
    cargo,
    aboard,
    towed,
    rations,
    recount,
    wind,
    day,
    flag,
    sunk,
    asleep,
    unregistered
};
using enum Kind;

int rations_for(int hands) {
    return 2 * hands;
}

struct Purser {
    std::int32_t ledger[5];
    void on_spawn(auto&, auto) {}
};

using Everything =
    sloop::Layout<sloop::Tag<sunk>, sloop::Hidden<asleep>, sloop::Column<crew, int>, sloop::Column<name, std::string>,
                  sloop::Pool<gold, std::int16_t, sloop::one_in(10)>, sloop::Multi<cargo, char, 7>,
                  sloop::Parent<aboard>, sloop::Parent<towed>, sloop::Computed<rations, int, rations_for, crew>,
                  sloop::Changed<recount, crew>, sloop::Singleton<wind, double>, sloop::Singleton<day, char>,
                  sloop::Transient<sloop::Column<flag, char>>>;

template <std::size_t capacity>
using Rigged = sloop::World<Everything, capacity, sloop::Observer<Purser>>;

template <class Entry, std::size_t capacity>
using WorldOf = sloop::World<sloop::Layout<Entry>, capacity>;

using Small = WorldOf<sloop::Column<crew, int>, 64>;

constexpr std::size_t bytes_in(const auto& table, std::string_view row_name) {
    for (const auto& row : table.rows)
        if (row.name == row_name) return row.bytes;
    return sloop::dynamic;
}

/// Padding is what the other rows leave. It would be large if they missed a part, and wrap if they counted one twice.
constexpr bool adds_up_to(const auto& table, std::size_t bytes) {
    return table.total() == bytes && bytes_in(table, "padding") < 64;
}

template <class World>
constexpr std::size_t cost(std::size_t capacity) {
    if constexpr (requires { World::bytes_for(capacity); }) return sizeof(World) + World::bytes_for(capacity);
    else return sizeof(World);
}

template <class T, std::size_t capacity, std::size_t declared = capacity>
void check_pool_limit() {
    using Dense = WorldOf<sloop::Column<crew, T>, declared>;
    constexpr std::size_t limit = [] {
        if constexpr (declared == sloop::dynamic) return budget<Dense>(capacity).of(crew).pool_limit;
        else return budget<Dense>().of(crew).pool_limit;
    }();
    constexpr std::size_t margin = 2 + 128 / sizeof(T) + limit / 256;
    CHECK(cost<WorldOf<sloop::Pool<crew, T, limit>, declared>>(capacity) < cost<Dense>(capacity));
    CHECK(cost<WorldOf<sloop::Pool<crew, T, limit + margin>, declared>>(capacity) > cost<Dense>(capacity));
}

}  // namespace

static_assert(adds_up_to(budget<Small>(), sizeof(Small)));
static_assert(adds_up_to(budget<const Small>(), sizeof(Small)));
static_assert(adds_up_to(budget<Rigged<1>>(), sizeof(Rigged<1>)));
static_assert(adds_up_to(budget<Rigged<1001>>(), sizeof(Rigged<1001>)));
static_assert(adds_up_to(budget<Rigged<sloop::dynamic>>(100), cost<Rigged<sloop::dynamic>>(100)));

TEST_CASE("each kind has a row, in the enum's order, with its storage and cells") {
    const auto table = budget<Rigged<1001>>();
    std::string listed;
    for (std::size_t i = 0; i < decltype(table)::kinds; ++i) {
        const auto& row = table.rows[i];
        listed += std::string(row.name) + ' ' + row.storage + ' ' + std::to_string(row.cells) + ", ";
        CHECK((row.bytes == 0) == (row.cells == 0));
        CHECK((row.pool_limit != 0) == (row.name == std::string("crew") || row.name == std::string("name")));
    }
    CHECK(listed ==
          "crew Column 1001, name Column 1001, gold Pool 101, cargo Multi 7, aboard Parent 1001, towed Parent 1001, "
          "rations Computed 1001, recount Changed 0, wind Singleton 1, day Singleton 1, flag Column 1001, sunk Tag 0, "
          "asleep Hidden 0, ");
    CHECK(table.of(gold).bytes_per_cell == 2);
    CHECK(table.of(gold).bytes > 101 * 2 + 1001);
    CHECK(table.of(day).bytes == 1);
    CHECK(bytes_in(table, "signatures") == 13 * 1024 / 8);
    CHECK(bytes_in(table, "observers") == sizeof(Purser));
    CHECK(bytes_in(table, "calls") > 1001);
    CHECK_PANICS(unknown_kind, table.of(unregistered));
}

TEST_CASE("a byte that one kind leaves and the next takes is counted once") {
    using Packed = sloop::World<sloop::Layout<sloop::Parent<aboard>, sloop::Singleton<day, char>>, 1>;
    const Packed world;
    const auto& forest = sloop::detail::state_of(world).storage<sloop::Parent<aboard>>();
    const auto distance = &world.fetch<day>() - reinterpret_cast<const char*>(&forest);
    CHECK(budget<Packed>().of(aboard).bytes == static_cast<std::size_t>(distance));
    CHECK(adds_up_to(budget<Packed>(), sizeof(Packed)));
}

TEST_CASE("a derived struct's own members have a row") {
    struct Bare : Small {};
    struct Logged : Small {
        char log[1000];
    };
    CHECK(bytes_in(budget<Bare>(), "own members") == 0);
    CHECK(bytes_in(budget<Logged>(), "own members") >= 1000);
    CHECK(adds_up_to(budget<Logged>(), sizeof(Logged)));
}

TEST_CASE("a dynamic world's rows add up to the object and its memory") {
    using World = Rigged<sloop::dynamic>;
    for (const std::size_t capacity : {0U, 1U, 64U, 257U, 100'000U}) {
        const auto table = budget<World>(capacity);
        CHECK(adds_up_to(table, cost<World>(capacity)));
        CHECK(table.of(crew).cells == capacity);
        CHECK(table.of(crew).bytes > capacity * sizeof(int));
    }
    CHECK_PANICS(capacity_too_large, budget<World>(sloop::dynamic - 1));
}

TEST_CASE("a Pool of the named limit is smaller than the Column, and one a little larger is not") {
    struct Chart {
        char tiles[100];
    };
    check_pool_limit<Chart, 40>();
    check_pool_limit<std::int32_t, 256>();
    check_pool_limit<std::int32_t, 300>();
    check_pool_limit<std::int16_t, 1000>();
    check_pool_limit<double, 100'000>();
    check_pool_limit<Chart, 40, sloop::dynamic>();
    check_pool_limit<std::int32_t, 5000, sloop::dynamic>();
    CHECK(budget<WorldOf<sloop::Column<crew, char>, 256>>().of(crew).pool_limit == 0);
}

TEST_CASE("it prints as a table, without the rows of bookkeeping that are empty") {
    auto table = budget<sloop::World<sloop::Layout<sloop::Column<crew, int>, sloop::Tag<sunk>>, 64>>();
    for (auto& row : table.rows) row.bytes = 0;
    table.rows[0] = {"a_very_long_name", "Column", 1'234'567'890, 64, 4, 20};
    table.rows[2].bytes = 9;
    std::string text;
    table.print([&](const char* piece) { text += piece; });
    CHECK(text ==
          "name             storage       bytes     cells  per cell  a Pool is smaller\n"
          "a_very_long_name Column    1234567890        64         4  up to 20\n"
          "sunk             Tag               0\n"
          "slot table                         9\n"
          "total                      1234567899\n");
}
