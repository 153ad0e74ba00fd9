// Build a spatial index of moving points, then find each one's neighbours: on Grid, nanoflann and a plain cell list.
#include <sloop/grid.hpp>
#include <sloop/sloop.hpp>

#include <algorithm>
#include <cmath>
#include <vector>

#if BENCH_NANOFLANN
#include <nanoflann.hpp>
#endif

#include "harness.hpp"

namespace bench {
namespace {

struct Vec2 {
    float x, y;
};

constexpr float radius = 4;
constexpr float points_per_cell = 2;  // about six neighbours each

/// `each` asks for the neighbours of one point after another, by index. `pairs` may take them in any order.
enum class Search { each, pairs };

/// The points, and for each a sum over its neighbours. They move between steps, or the CPU would learn the branches.
class Crowd : public Workload {
public:
    explicit Crowd(std::size_t population)
        : side(radius * std::sqrt(static_cast<float>(population) / points_per_cell)),
          points(population),
          sums(population) {
        for (Vec2& point : points) point = {inside(random_.real() * side), inside(random_.real() * side)};
    }

    void prepare() override {
        for (Vec2& p : points) p = {inside(p.x + random_.real() * radius), inside(p.y + random_.real() * radius)};
    }

    std::uint64_t result() final {
        std::uint64_t sum = 0;
        for (std::uint32_t i = 0; i < sums.size(); ++i) sum += digest(i, sums[i]);
        return sum;
    }

protected:
    void meet(std::uint32_t a, std::uint32_t b) {
        sums[a] += b;
        sums[b] += a;
    }

    const float side;
    std::vector<Vec2> points;
    std::vector<std::uint32_t> sums;

private:
    [[nodiscard]] float inside(float x) const { return x < 0 ? -x : x > side ? 2 * side - x : x; }

    Random random_;
};

template <Search search, std::size_t capacity>
class OnGrid final : public Crowd {
public:
    explicit OnGrid(std::size_t population) : Crowd(population) {
        for (const Vec2& point : points) world_.template spawn<position>(point);
    }

    void prepare() override {
        Crowd::prepare();
        world_.template view<position>().each([&](sloop::Entity entity, Vec2& at) { at = points[entity.index()]; });
    }

    void step() override {
        const auto placed = world_.template view<sloop::readonly(position)>();
        grid_.build(placed, [](const Vec2& at) { return std::array{at.x, at.y}; });
        if constexpr (search == Search::pairs) {
            grid_.each_pair(radius, [&](sloop::Entity a, sloop::Entity b) { meet(a.index(), b.index()); });
        } else {
            placed.each([&](sloop::Entity entity, const Vec2& at) {
                std::uint32_t sum = 0;
                grid_.each_within({at.x, at.y}, radius, [&](sloop::Entity other) { sum += other.index(); });
                sums[entity.index()] += sum - entity.index();
            });
        }
    }

private:
    enum Kind { position };
    using World = sloop::World<sloop::Layout<sloop::Column<position, Vec2>>, capacity>;

    World world_;
    sloop::Grid<World, float, 2> grid_{radius};
};

/// A counting sort into cells one radius wide. It relies on the bounds, and has an empty border so that no search is
/// clamped. Three cells of a row are one run, and `pairs` looks at only half of the neighbouring cells. If
/// `branchless`, it lists a point's neighbours with no branch on the distance, and then goes through the list.
template <Search search, bool branchless>
class OnCellList final : public Crowd {
public:
    explicit OnCellList(std::size_t population)
        : Crowd(population),
          width_(static_cast<std::size_t>(side / radius) + 3),
          starts_(width_ * width_ + 2),
          cells_(population),
          sorted_(population),
          found_(population + 1) {}

    void step() override {
        std::fill(starts_.begin(), starts_.end(), 0);
        for (std::size_t i = 0; i < points.size(); ++i) {
            const auto along = [](float x) { return static_cast<std::uint32_t>(x * (1 / radius)) + 1; };
            cells_[i] = along(points[i].y) * static_cast<std::uint32_t>(width_) + along(points[i].x);
            ++starts_[cells_[i] + 2];
        }
        std::uint32_t total = 0;
        for (std::uint32_t& start : starts_) start = total += start;
        for (std::uint32_t i = 0; i < points.size(); ++i) sorted_[starts_[cells_[i] + 1]++] = {points[i], i};
        if constexpr (search == Search::pairs) each_pair();
        else each_point();
    }

private:
    struct Entry {
        Vec2 at;
        std::uint32_t index;
    };

    struct Run {
        std::size_t first, last;
    };

    template <class F, class... Runs>
    void scan(Vec2 centre, F f, Runs... runs) {
        std::uint32_t* next = found_.data();
        const auto test = [&](Run run) {
            for (const Entry *entry = sorted_.data() + run.first, *end = sorted_.data() + run.last; entry < end;
                 ++entry) {
                const float x = entry->at.x - centre.x, y = entry->at.y - centre.y;
                const bool within = x * x + y * y <= radius * radius;
                if constexpr (branchless) {
                    *next = entry->index;
                    next += within;
                } else if (within) {
                    f(entry->index);
                }
            }
        };
        (test(runs), ...);
        std::for_each(found_.data(), next, f);
    }

    [[nodiscard]] Run around(std::size_t cell) const { return {starts_[cell - 1], starts_[cell + 2]}; }

    [[gnu::flatten]] void each_point() {
        for (std::uint32_t i = 0; i < points.size(); ++i) {
            std::uint32_t sum = 0;
            const auto found = [&](std::uint32_t other) { sum += other; };
            scan(points[i], found, around(cells_[i] - width_), around(cells_[i]), around(cells_[i] + width_));
            sums[i] += sum - i;
        }
    }

    [[gnu::flatten]] void each_pair() {
        for (std::size_t cell = width_; cell < width_ * (width_ - 1) - 1; ++cell) {
            const std::size_t end = starts_[cell + 1], row_end = starts_[cell + 2];
            const Run below = around(cell + width_);
            for (std::size_t i = starts_[cell]; i < end; ++i) {
                const auto found = [&, self = sorted_[i].index](std::uint32_t other) { meet(self, other); };
                scan(sorted_[i].at, found, Run{i + 1, row_end}, below);
            }
        }
    }

    std::size_t width_;
    std::vector<std::uint32_t> starts_, cells_;
    std::vector<Entry> sorted_;
    std::vector<std::uint32_t> found_;
};

#if BENCH_NANOFLANN
/// A k-d tree. Its results go straight to the sum, with no vector and no sort. It has no search for pairs, so there it
/// takes the points in the tree's order, which suits the cache.
template <Search search, std::size_t leaf_size>
class OnNanoflann final : public Crowd {
public:
    explicit OnNanoflann(std::size_t population)
        : Crowd(population), tree_(2, *this, nanoflann::KDTreeSingleIndexAdaptorParams(leaf_size)) {}

    void step() override {
        tree_.buildIndex();
        for (std::uint32_t rank = 0; rank < points.size(); ++rank) {
            const std::uint32_t i = search == Search::pairs ? order()[rank] : rank;
            const float centre[]{points[i].x, points[i].y};
            Sum found;
            tree_.findNeighbors(found, centre, {});
            sums[i] += found.sum - i;
        }
    }

    [[nodiscard]] std::size_t kdtree_get_point_count() const { return points.size(); }
    [[nodiscard]] float kdtree_get_pt(std::size_t i, std::size_t axis) const {
        return axis == 0 ? points[i].x : points[i].y;
    }
    template <class Box>
    bool kdtree_get_bbox(Box& box) const {
        box[0] = box[1] = {0, side};
        return true;
    }

private:
    [[nodiscard]] const auto& order() const {
#if NANOFLANN_VERSION >= 0x150
        return tree_.vAcc_;
#else
        return tree_.vAcc;
#endif
    }

    // NOLINTBEGIN(readability-identifier-naming): nanoflann chooses these names
    struct Sum {
        std::uint32_t sum = 0;

        /// The next float above the squared radius, since nanoflann's test is `<` and the others' is `<=`.
        static float worstDist() { return std::bit_cast<float>(std::bit_cast<std::uint32_t>(radius * radius) + 1); }
        static bool full() { return true; }
        bool addPoint(float /*square*/, std::uint32_t index) {
            sum += index;
            return true;
        }
    };
    // NOLINTEND(readability-identifier-naming)

    nanoflann::KDTreeSingleIndexAdaptor<nanoflann::L2_Simple_Adaptor<float, OnNanoflann>, OnNanoflann, 2> tree_;
};
#endif

template <Search search, std::size_t population>
void enter_search(const std::string& name) {
    const Case work{
        .name = name + "/" + std::to_string(population), .population = population, .ageing = 3, .prepares = true};
    enter<OnGrid<search, capacity_for(population)>>(work, "sloop");
    enter<OnCellList<search, false>>(work, "cell_list");
    enter<OnCellList<search, true>>(work, "cell_list_branchless");
#if BENCH_NANOFLANN
    enter<OnNanoflann<search, 16>>(work, "nanoflann_16");
    enter<OnNanoflann<search, 32>>(work, "nanoflann_32");
    enter<OnNanoflann<search, 64>>(work, "nanoflann_64");
#endif
}

const Family family{[] {
    enter_search<Search::each, 1'000>("neighbours");
    enter_search<Search::each, 100'000>("neighbours");
    enter_search<Search::pairs, 1'000>("close_pairs");
    enter_search<Search::pairs, 100'000>("close_pairs");
}};

}  // namespace
}  // namespace bench
