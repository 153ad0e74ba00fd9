// Grid finds what a plain scan of all the points finds.
#include "support/testing.hpp"

#include <sloop/grid.hpp>
#include <sloop/sloop.hpp>

#include <algorithm>
#include <chrono>
#include <cmath>
#include <limits>
#include <memory>
#include <optional>
#include <random>

#include "support/worlds.hpp"

namespace {

using sloop::Entity;
using testing::Entities;
using Pairs = std::vector<std::pair<Entity, Entity>>;

enum Kind { ship };
using Layout = sloop::Layout<sloop::Tag<ship>>;
using World = sloop::World<Layout, sloop::dynamic>;

constexpr auto anyone = [](Entity) { return true; };

/// A grid of these points. The entity with index i is at `points[i]`.
template <class T, std::size_t dimensions>
struct Sea {
    using Point = std::array<T, dimensions>;
    using Grid = sloop::Grid<World, T, dimensions>;

    Sea(std::vector<Point> places, T cell, Point low = {}, Point high = {})
        : points(std::move(places)),
          world(points.size()),
          memory(1 + Grid::bytes_for(points.size())),
          grid(std::span(memory.dirty_bytes).subspan(1), points.size(), cell, low, high) {
        while (world.size() < points.size()) world.spawn<ship>();
        grid.build(world.query({ship}), [&](Entity entity) { return points[entity.index()]; });
    }

    Entities within(Point centre, T radius) const {
        Entities found;
        grid.each_within(centre, radius, [&](Entity entity) { found.push_back(entity); });
        std::sort(found.begin(), found.end());
        return found;
    }

    Pairs pairs(T radius) const {
        Pairs found;
        grid.each_pair(radius, [&](Entity a, Entity b) { found.emplace_back(a, b); });
        std::sort(found.begin(), found.end());
        return found;
    }

    Entity operator[](std::size_t index) const { return world.entity_at(index); }

    std::vector<Point> points;
    testing::Dynamic<Layout, 0> world;
    testing::DirtyMemory memory;
    Grid grid;
};

/// Random points on a lattice, `origin + step * whole number`, where the scan's own sums are small and exact.
template <class T, std::size_t dimensions>
void compare_with_scan(std::mt19937& random, T origin, T step, int widest) {
    using Steps = std::array<int, dimensions>;
    const auto below = [&](int limit) { return static_cast<int>(random() % static_cast<unsigned>(limit)); };
    const auto length = [&](int steps) { return static_cast<T>(step * static_cast<T>(steps)); };
    const auto point = [&](const Steps& steps) {
        std::array<T, dimensions> at{};
        for (std::size_t i = 0; i < dimensions; ++i) at[i] = static_cast<T>(origin + length(steps[i]));
        return at;
    };
    const int width = below(8) == 0 ? 1 : 1 + below(widest);
    const auto anywhere = [&] {
        Steps steps;
        for (int& along : steps) along = below(width);
        return steps;
    };
    Steps low{}, high{};
    if (below(2) == 0) {
        low = high = anywhere();
        for (int& edge : high) edge += below(width - edge + 1);
        if (below(2) == 0) low = {}, high.fill(width);
    }
    const auto square = [&](const Steps& a, const Steps& b) {
        int sum = 0;
        for (std::size_t i = 0; i < dimensions; ++i) {
            int gap = std::abs(a[i] - b[i]);
            if (const int around = high[i] - low[i]; around != 0) gap = std::min(gap % around, around - gap % around);
            sum += gap * gap;
        }
        return sum;
    };

    std::vector<Steps> places(static_cast<std::size_t>(below(3) == 0 ? below(10) : below(200)));
    std::generate(places.begin(), places.end(), anywhere);
    std::vector<std::array<T, dimensions>> points(places.size());
    std::transform(places.begin(), places.end(), points.begin(), point);
    const int cell = 1 + below(12);
    const Sea<T, dimensions> sea(points, length(cell), point(low), point(high));

    for (const int radius : {0, cell, below(3 * cell), below(widest)}) {
        INFO("width ", width, ", cell ", cell, ", radius ", radius);
        Pairs pairs;
        for (std::size_t a = 0; a < places.size(); ++a)
            for (std::size_t b = a + 1; b < places.size(); ++b)
                if (square(places[a], places[b]) <= radius * radius) pairs.emplace_back(sea[a], sea[b]);
        REQUIRE((sea.pairs(length(radius)) == pairs));

        for (int search = 0; search < 8; ++search) {
            const Steps centre = anywhere();
            const auto accept = [&](Entity entity) { return entity.index() % (1U << search) == 0; };
            Entities within;
            Entity nearest;
            for (std::size_t i = 0; i < places.size(); ++i) {
                const int gap = square(places[i], centre);
                if (gap > radius * radius) continue;
                within.push_back(sea[i]);
                if (accept(sea[i]) && (!nearest || gap < square(places[nearest.index()], centre))) nearest = sea[i];
            }
            REQUIRE((sea.within(point(centre), length(radius)) == within));
            REQUIRE(sea.grid.nearest(point(centre), length(radius), accept) == nearest);
        }
    }
}

template <class T, std::size_t dimensions>
void compare_everywhere() {
    using Limits = std::numeric_limits<T>;
    std::mt19937 random(16);
    const auto compare = [&](T origin, T step) {
        INFO("origin ", +origin, ", step ", +step);
        for (int round = 0; round < 8; ++round) compare_with_scan<T, dimensions>(random, origin, step, 100);
    };
    if constexpr (std::is_integral_v<T>) {
        compare(static_cast<T>(Limits::is_signed ? -50 : 0), 1);
        compare(Limits::min(), 1);
        compare(Limits::max() - 100, 1);
        compare(Limits::min(), Limits::max() / 100);
    } else {
        const T huge = std::ldexp(T{1}, Limits::max_exponent - 8), whole = 1 / Limits::epsilon();
        compare(-12, 0.25);
        compare(-whole - 50, 1);
        compare(whole * 1024, 1024);
        compare(-200 * huge, huge);
        compare(-50 * Limits::denorm_min(), Limits::denorm_min());
    }
}

}  // namespace

TEST_CASE("a grid agrees with a scan, wrapped or not, all over the range of its coordinates") {
    compare_everywhere<float, 2>();
    compare_everywhere<double, 3>();
    compare_everywhere<std::int32_t, 3>();
    compare_everywhere<std::int8_t, 2>();
    compare_everywhere<std::uint64_t, 2>();
}

TEST_CASE("a point on the rim is found just when plain float arithmetic says so") {
    std::vector<std::array<float, 2>> points;
    for (int i = -100; i < 100; ++i) points.push_back({static_cast<float>(i) * 0.1F, 7});
    const Sea<float, 2> sea(points, 0.1F), ring(points, 0.1F, {-10, 0}, {10, 0});
    for (const float radius : {0.1F, 0.2F, 0.3F}) {
        std::size_t direct = 0, wrapped = 0;
        for (std::size_t a = 0; a < points.size(); ++a) {
            for (std::size_t b = 0; b < a; ++b) {
                const float gap = points[a][0] - points[b][0];
                direct += gap <= radius;
                wrapped += std::min(gap, 20 - gap) <= radius;
            }
        }
        CHECK(sea.pairs(radius).size() == direct);
        CHECK(ring.pairs(radius).size() == wrapped);
    }
}

TEST_CASE("opposite ends of the range are far apart") {
    constexpr float most = std::numeric_limits<float>::max(), endless = std::numeric_limits<float>::infinity();
    const Sea<float, 2> floats({{most, most}, {most, 0}, {-most, 0}, {1e-30F, 0}, {0, 0}}, 1e-3F);
    CHECK(floats.within({-most, 0}, most) == Entities{floats[2], floats[3], floats[4]});
    CHECK(floats.within({0, 0}, 0) == Entities{floats[4]});
    CHECK(floats.pairs(endless).size() == 10);
    CHECK(floats.grid.nearest({0, 0}, endless, anyone) == floats[4]);
    CHECK(floats.grid.nearest({-most, 0}, endless, [](Entity e) { return e.index() < 2; }) == floats[1]);

    constexpr std::int32_t low = INT32_MIN, high = INT32_MAX;
    const Sea<std::int32_t, 3> integers({{low, low, low}, {high, high, high}, {high, low, low}, {-1, low, low}}, 1);
    CHECK(integers.pairs(1).empty());
    CHECK((integers.pairs(high) == Pairs{{integers[0], integers[3]}}));

    const Sea<std::uint64_t, 2> wide({{0, 0}, {UINT64_MAX, 1}, {0, UINT64_MAX}}, 1);
    CHECK((wide.pairs(UINT64_MAX) == Pairs{{wide[0], wide[2]}}));
}

TEST_CASE("a NaN or an infinity is near nothing, and nothing is within a negative radius") {
    constexpr float nan = std::numeric_limits<float>::quiet_NaN(), endless = std::numeric_limits<float>::infinity();
    for (const float edge : {0.0F, 8.0F}) {
        const Sea<float, 2> sea({{nan, 0}, {0, nan}, {endless, 0}, {0, 0}, {0, 0}}, 1, {}, {edge, edge});
        CHECK(sea.within({0, 0}, endless) == Entities{sea[3], sea[4]});
        CHECK(sea.pairs(endless).size() == 1);
        CHECK(sea.within({nan, 0}, endless).empty());
        CHECK(!sea.grid.nearest({0, nan}, endless, anyone));
        for (const float radius : {nan, -1.0F}) {
            CHECK(sea.within({0, 0}, radius).empty());
            CHECK(sea.pairs(radius).empty());
            CHECK(!sea.grid.nearest({0, 0}, radius, anyone));
        }
    }
}

TEST_CASE("far outliers do not slow a grid down") {
    std::vector<std::array<float, 2>> points;
    for (int y = 0; y < 64; ++y)
        for (int x = 0; x < 64; ++x) points.push_back({static_cast<float>(x), static_cast<float>(y)});
    const auto best_time = [&] {
        const Sea<float, 2> sea(points, 1);
        auto best = std::chrono::steady_clock::duration::max();
        for (int round = 0; round < 5; ++round) {
            std::size_t pairs = 0;
            const auto start = std::chrono::steady_clock::now();
            sea.grid.each_pair(1, [&](Entity, Entity) { ++pairs; });
            best = std::min(best, std::chrono::steady_clock::now() - start);
            CHECK(pairs == 2 * 63 * 64);
        }
        return best.count();
    };
    const auto usual = best_time();
    for (int i = 1; i < 4096; ++i) points.push_back({static_cast<float>(i) * 1e30F, static_cast<float>(i) * -3e20F});
    CHECK(best_time() < 20 * usual);  // testing every pair would take hundreds of times as long
}

TEST_CASE("nearest offers each entity once at most") {
    const Sea<float, 2> sea({{0, 0}, {1, 0}, {3, 0}, {900, 0}}, 1);
    Entities offered;
    CHECK(!sea.grid.nearest({0, 0}, 1000, [&](Entity entity) { return offered.push_back(entity), false; }));
    std::sort(offered.begin(), offered.end());
    CHECK(offered == Entities{sea[0], sea[1], sea[2], sea[3]});
}

TEST_CASE("the order of results is the same on every machine") {
    std::mt19937 random(7);
    std::vector<std::array<float, 2>> points(500);
    for (auto& point : points)
        for (float& along : point) along = static_cast<float>(random() % 4000) / 100;
    const Sea<float, 2> sea(points, 1.3F, {0, 0}, {40, 0});
    std::uint32_t hash = 0;
    for (const float radius : {1.3F, 7.0F, 30.0F})
        sea.grid.each_pair(radius, [&](Entity a, Entity b) { hash = (hash * 31 + a.index()) * 31 + b.index(); });
    CHECK(hash == 777656239U);
}

TEST_CASE("a grid knows the world as it was at the last build") {
    enum class Part { position, sunk };
    using enum Part;
    using Point = std::array<float, 2>;
    using Small = sloop::World<sloop::Layout<sloop::Column<position, Point>, sloop::Tag<sunk>>, 64,
                               sloop::Handle<sloop::BasicEntity<8, 8>>>;
    static constinit sloop::Grid<Small, float, 2> grid{4.0F};
    const auto count = [&] {
        int found = 0;
        grid.each_within({0, 0}, 5, [&](Small::Entity) { ++found; });
        return found;
    };
    CHECK(count() == 0);

    Small world;
    const auto pearl = world.spawn<position>({3, 4});
    const auto brig = world.spawn<position>({0, 1});
    world.spawn<position, sunk>({0, 0});
    const auto afloat = std::as_const(world).view<position, sloop::without(sunk)>();
    grid.build(afloat, [](const Point& at) { return at; });
    grid.each_pair(5, [&](Small::Entity a, Small::Entity b) { CHECK((a == pearl && b == brig && world.destroy(b))); });
    CHECK((count() == 2 && !world.contains(brig)));
    grid.build(afloat, [](const Point& at) { return at; });
    CHECK(count() == 1);
    grid.build(world.view<position>(),
               [&](Small::Entity entity, Point& at) { return entity == pearl ? std::nullopt : std::optional(at); });
    CHECK(count() == 1);
    CHECK(grid.nearest({3, 4}, 9, [](Small::Entity) { return true; }) == world.query({sunk}).first());
}

TEST_CASE("misuse of a grid panics") {
    using Grid = sloop::Grid<World, float, 2>;
    std::vector<std::byte> memory(Grid::bytes_for(2));
    for (const float cell : {0.0F, -1.0F, std::nanf(""), HUGE_VALF}) CHECK_PANICS(bad_cell_size, Grid(memory, 2, cell));
    CHECK_PANICS(bad_cell_size, sloop::Grid<sloop::World<Layout, 8>, int, 3>(0));
    CHECK_PANICS(bad_edges, sloop::Grid<sloop::World<Layout, 8>, int, 2>(1, {0, 5}, {9, 4}));
    CHECK_PANICS(bad_edges, Grid(memory, 2, 1, {0, 0}, {9, -1}));
    CHECK_PANICS(bad_edges, Grid(memory, 2, 1, {0, 0}, {9, HUGE_VALF}));
    CHECK_PANICS(short_buffer, Grid(memory, 3, 1));

    Grid grid(memory, 2, 1);
    testing::Dynamic<Layout, 8> world;
    float drift = 0;
    const auto build = [&] { grid.build(world.query({}), [&](Entity) { return std::array{++drift, 0.0F}; }); };
    world.spawn<ship>();
    world.spawn<ship>();
    CHECK_PANICS(unsteady_point, build());
    world.spawn<ship>();
    CHECK_PANICS(short_buffer, build());
    CHECK(!grid.nearest({0, 0}, 100, anyone));
}
