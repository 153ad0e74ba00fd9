// What it costs to watch a kind: a pass that sets a Changed tag, and one that reads a Computed.
#include <sloop/changed.hpp>
#include <sloop/computed.hpp>

#include <cmath>

#include "expect.hpp"

// EnTT has no part in these, and is slow to include.
#undef BENCH_ENTT
#define BENCH_ENTT 0
#include "components.hpp"

namespace bench {
namespace {

enum Kind { position, velocity, frozen, moved, speed };

template <bool watched>
using Layout = sloop::Layout<sloop::Column<position, Position>, sloop::Column<velocity, Velocity>, sloop::Tag<frozen>,
                             std::conditional_t<watched, sloop::Changed<moved, position>, sloop::Tag<moved>>>;

enum class Moving { all, random_half };

/// `position += velocity`. The two worlds differ only in whether `moved` is a Changed tag or a plain one.
template <bool watched, std::size_t capacity, Moving moving>
class Move final : public Workload {
public:
    explicit Move(std::size_t population) : world_(make_world<Layout<watched>, capacity>(capacity_for(population))) {
        Random random;
        for (std::size_t i = 0; i < population; ++i) {
            const auto entity = world_->template spawn<position, velocity>({0, 0}, {random.real(), random.real()});
            if (moving == Moving::random_half && random.below(2) == 0) world_->template add<frozen>(entity);
        }
        world_->template remove_all<moved>();
    }

    void step() override {
        world_->template view<position, sloop::readonly(velocity), sloop::without(frozen)>().each(
            [](Position& p, const Velocity& v) {
                p.x += v.x;
                p.y += v.y;
            });
    }

    std::uint64_t result() override {
        std::uint64_t sum = 0;
        for (const sloop::Entity entity : world_->query({})) {
            expect(world_->has(entity, moved) == (watched && !world_->has(entity, frozen)),
                   "those who moved are tagged");
            const Position& p = world_->template fetch<position>(entity);
            sum += digest(p.x, p.y);
        }
        return sum;
    }

private:
    Owned<Layout<watched>, capacity> world_;
};

std::size_t computations = 0;

float speed_of(const Velocity& v) {
    ++computations;
    return std::sqrt(v.x * v.x + v.y * v.y);
}

constexpr std::size_t readers = 100'000;

/// Reads every speed, which is cached unless the velocities were `written` since the last step.
template <bool written>
class ReadComputed final : public Workload {
public:
    explicit ReadComputed(std::size_t population) {
        Random random;
        for (std::size_t i = 0; i < population; ++i) world_.spawn<velocity>({random.real(), random.real()});
        read();
    }

    void prepare() override {
        if (written) world_.view<velocity>().each([](Velocity& v) { v.x = -v.x; });
    }

    void step() override {
        const std::size_t before = computations;
        read();
        expect(computations - before == (written ? world_.size() : 0),
               "a Computed calls its function once after a write, and otherwise never");
    }

    std::uint64_t result() override { return sum_; }

private:
    void read() {
        std::uint64_t sum = 0;
        world_.view<speed>().each([&](float value) { sum += std::bit_cast<std::uint32_t>(value); });
        sum_ += sum;
    }

    sloop::World<sloop::Layout<sloop::Column<velocity, Velocity>, sloop::Computed<speed, float, speed_of, velocity>>,
                 capacity_for(readers)>
        world_;
    std::uint64_t sum_ = 0;
};

template <std::size_t crowd, Moving moving, std::size_t capacity = capacity_for(crowd)>
void enter_move(const std::string& name) {
    const Case work{.name = name + "/" + std::to_string(crowd), .population = crowd};
    enter<Move<true, capacity, moving>>(work, "tagging");
    enter<Move<false, capacity, moving>>(work, "plain");
}

const Family family{[] {
    enter_move<10'000, Moving::all>("changed");
    enter_move<100'000, Moving::all>("changed");
    enter_move<10'000, Moving::random_half>("changed_half");
    enter_move<10'000, Moving::all, sloop::dynamic>("changed_dynamic");
    const Case reading{.name = "computed/" + std::to_string(readers), .population = readers, .prepares = true};
    enter<ReadComputed<false>>(reading, "unchanged");
    enter<ReadComputed<true>>(reading, "written");
}};

}  // namespace
}  // namespace bench
