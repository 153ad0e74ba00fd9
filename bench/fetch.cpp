// Reading one component of every entity by handle, in random order.
#include <vector>

#include "components.hpp"

namespace bench {
namespace {

constexpr std::size_t crowd = 10'000;

template <class Ecs>
class Fetch final : public Workload {
public:
    explicit Fetch(std::size_t population) : entities_(population) {
        Random random;
        for (auto& entity : entities_) entity = ecs_.spawn({random.real(), random.real()});
        random.shuffle(entities_);
    }

    /// The sum is of integers: one of floats would time the latency of the additions.
    void step() override {
        std::uint64_t sum = 0;
        for (const auto entity : entities_) sum += std::bit_cast<std::uint32_t>(ecs_.fetch(entity).x);
        sum_ += sum;
    }

    std::uint64_t result() override { return sum_; }

private:
    Ecs ecs_;
    std::vector<typename Ecs::Entity> entities_;
    std::uint64_t sum_ = 0;
};

enum Kind { position };

class Sloop {
public:
    using Entity = sloop::Entity;

    Entity spawn(Position p) { return world_.spawn<position>(p); }
    const Position& fetch(Entity entity) { return world_.fetch<position>(entity); }

private:
    sloop::World<sloop::Layout<sloop::Column<position, Position>>, capacity_for(crowd)> world_;
};

#if BENCH_ENTT
/// `get` checks nothing in a release build.
class Entt {
public:
    using Entity = entt::entity;

    Entity spawn(Position p) {
        const Entity entity = registry_.create();
        positions_.emplace(entity, p);
        return entity;
    }

    const Position& fetch(Entity entity) { return positions_.get(entity); }

private:
    entt::registry registry_;
    entt::storage_for_t<Position>& positions_ = reserved<Position>(registry_, crowd);
};
#endif

const Family family{[] {
    const Case fetching{.name = "random_fetch", .population = crowd};
    enter<Fetch<Sloop>>(fetching, "sloop");
#if BENCH_ENTT
    enter<Fetch<Entt>>(fetching, "entt_storage");
#endif
}};

}  // namespace
}  // namespace bench
