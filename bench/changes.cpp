// Changes of structure: insert, add and remove, churn and toggling. A group would only add to EnTT's cost.
#include <vector>

#include "components.hpp"

namespace bench {
namespace {

/// Fills an empty world. Emptying it is off the clock and keeps its memory, so no contender pays the allocator.
namespace insert {

using suite::digest_into;
using suite::position, suite::velocity, suite::rotation, suite::transform;
using suite::Position, suite::Velocity, suite::Rotation, suite::Transform;

constexpr Position start{1, 2, 3};
constexpr Rotation heading{4, 5, 6};
constexpr Velocity speed{7, 8, 9};

class Sloop final : public Workload {
public:
    explicit Sloop(std::size_t population) : population_(population) {}

    void prepare() override { world_.clear(); }

    void step() override {
        for (std::size_t left = population_; left > 0; --left)
            world_.spawn<transform, position, rotation, velocity>(suite::identity, start, heading, speed);
    }

    std::uint64_t result() override {
        std::uint64_t sum = 0;
        world_.view<transform, position, rotation, velocity>().each(digest_into(sum));
        return sum;
    }

private:
    std::size_t population_;
    sloop::World<suite::Layout, capacity_for(suite::population)> world_;
};

#if BENCH_ENTT
template <bool in_bulk>
class Entt final : public Workload {
public:
    explicit Entt(std::size_t population) : entities_(population) {}

    void prepare() override { registry_.clear(); }

    void step() override {
        if constexpr (in_bulk) {
            registry_.create(entities_.begin(), entities_.end());
            transforms_.insert(entities_.begin(), entities_.end(), suite::identity);
            positions_.insert(entities_.begin(), entities_.end(), start);
            rotations_.insert(entities_.begin(), entities_.end(), heading);
            velocities_.insert(entities_.begin(), entities_.end(), speed);
        } else {
            for (std::size_t left = entities_.size(); left > 0; --left) {
                const QuietEntity entity = registry_.create();
                transforms_.emplace(entity, suite::identity);
                positions_.emplace(entity, start);
                rotations_.emplace(entity, heading);
                velocities_.emplace(entity, speed);
            }
        }
    }

    std::uint64_t result() override {
        std::uint64_t sum = 0;
        for (const auto [e, t] : transforms_.each())
            digest_into(sum)(t, positions_.get(e), rotations_.get(e), velocities_.get(e));
        return sum;
    }

private:
    std::vector<QuietEntity> entities_;
    QuietRegistry registry_;
    QuietStorage<Transform>& transforms_ = reserved<Transform>(registry_, entities_.size());
    QuietStorage<Position>& positions_ = reserved<Position>(registry_, entities_.size());
    QuietStorage<Rotation>& rotations_ = reserved<Rotation>(registry_, entities_.size());
    QuietStorage<Velocity>& velocities_ = reserved<Velocity>(registry_, entities_.size());
};
#endif

}  // namespace insert

constexpr std::size_t crowd = 10'000;

enum Kind { position, velocity, frozen };

using Layout = sloop::Layout<sloop::Column<position, Position>, sloop::Column<velocity, Velocity>, sloop::Tag<frozen>>;
using World = sloop::World<Layout, capacity_for(crowd)>;

/// One pass gives every entity a velocity, and another reads it and takes it away.
namespace add_remove {

class Sloop final : public Workload {
public:
    explicit Sloop(std::size_t population) {
        Random random;
        for (std::size_t i = 0; i < population; ++i) world_.spawn<position>({random.real(), random.real()});
    }

    void step() override {
        std::uint64_t sum = 0;
        world_.view<position>().each([&](sloop::Entity e, const Position& p) { world_.add<velocity>(e, {p.x, p.y}); });
        world_.view<velocity>().each([&](sloop::Entity e, const Velocity& v) {
            sum += std::bit_cast<std::uint32_t>(v.x);
            world_.remove<velocity>(e);
        });
        sum_ += sum;
    }

    std::uint64_t result() override { return sum_ + world_.count<velocity>(); }

private:
    World world_;
    std::uint64_t sum_ = 0;
};

#if BENCH_ENTT
class Entt final : public Workload {
public:
    explicit Entt(std::size_t population) {
        Random random;
        for (std::size_t i = 0; i < population; ++i)
            positions_.emplace(registry_.create(), Position{random.real(), random.real()});
    }

    void step() override {
        std::uint64_t sum = 0;
        entt::basic_view{positions_}.each([&](QuietEntity e, const Position& p) {
            velocities_.emplace(e, Velocity{p.x, p.y});
        });
        entt::basic_view{velocities_}.each([&](QuietEntity e, const Velocity& v) {
            sum += std::bit_cast<std::uint32_t>(v.x);
            velocities_.erase(e);
        });
        sum_ += sum;
    }

    std::uint64_t result() override { return sum_ + velocities_.size(); }

private:
    QuietRegistry registry_;
    QuietStorage<Position>& positions_ = reserved<Position>(registry_, crowd);
    QuietStorage<Velocity>& velocities_ = reserved<Velocity>(registry_, crowd);
    std::uint64_t sum_ = 0;
};
#endif

}  // namespace add_remove

/// A step destroys a random entity and spawns another, a thousand times.
namespace churn {

template <class Ecs>
class Churn final : public Workload {
public:
    explicit Churn(std::size_t population) : entities_(population) {
        for (auto& entity : entities_) entity = ecs_.spawn({0, 0}, {0, 0});
    }

    void step() override {
        for (int i = 0; i < 1000; ++i) {
            auto& entity = entities_[random_.below(entities_.size())];
            const auto x = static_cast<float>(i);
            ecs_.destroy(entity);
            entity = ecs_.spawn({x, 1}, {2, x});
        }
    }

    std::uint64_t result() override {
        std::uint64_t sum = 0;
        ecs_.each([&](const Position& p, const Velocity& v) { sum += digest(p.x, p.y, v.x, v.y); });
        return sum;
    }

private:
    Ecs ecs_;
    std::vector<typename Ecs::Entity> entities_;
    Random random_;
};

template <std::size_t capacity>
class Sloop {
public:
    using Entity = sloop::Entity;

    Entity spawn(Position p, Velocity v) { return world_.template spawn<position, velocity>(p, v); }
    void destroy(Entity entity) { world_.destroy(entity); }
    void each(auto f) { world_.template view<position, velocity>().each(f); }

private:
    sloop::World<Layout, capacity> world_;
};

#if BENCH_ENTT
class Entt {
public:
    using Entity = QuietEntity;

    Entity spawn(Position p, Velocity v) {
        const Entity entity = registry_.create();
        positions_.emplace(entity, p);
        velocities_.emplace(entity, v);
        return entity;
    }

    void destroy(Entity entity) { registry_.destroy(entity); }

    void each(auto f) {
        for (const auto [entity, p] : positions_.each()) f(p, velocities_.get(entity));
    }

private:
    QuietRegistry registry_;
    QuietStorage<Position>& positions_ = reserved<Position>(registry_, crowd);
    QuietStorage<Velocity>& velocities_ = reserved<Velocity>(registry_, crowd);
};
#endif

}  // namespace churn

/// A step gives a tag to a random entity that lacks it, or takes it from one that has it, a thousand times.
namespace toggle {

class Sloop final : public Workload {
public:
    explicit Sloop(std::size_t population) : entities_(population) {
        for (auto& entity : entities_) entity = world_.spawn<position>({0, 0});
    }

    void step() override {
        for (int i = 0; i < 1000; ++i) {
            const sloop::Entity entity = entities_[random_.below(entities_.size())];
            if (!world_.remove<frozen>(entity)) world_.add<frozen>(entity);
        }
    }

    std::uint64_t result() override {
        std::uint64_t sum = 0;
        for (std::uint32_t i = 0; i < entities_.size(); ++i) sum += world_.has<frozen>(entities_[i]) ? digest(i) : 0;
        return sum;
    }

private:
    World world_;
    std::vector<sloop::Entity> entities_;
    Random random_;
};

#if BENCH_ENTT
class Entt final : public Workload {
public:
    explicit Entt(std::size_t population) : entities_(population) {
        registry_.create(entities_.begin(), entities_.end());
        registry_.insert(entities_.begin(), entities_.end(), Position{0, 0});
    }

    void step() override {
        for (int i = 0; i < 1000; ++i) {
            const QuietEntity entity = entities_[random_.below(entities_.size())];
            if (!frozen_.remove(entity)) frozen_.emplace(entity);
        }
    }

    std::uint64_t result() override {
        std::uint64_t sum = 0;
        for (std::uint32_t i = 0; i < entities_.size(); ++i) sum += frozen_.contains(entities_[i]) ? digest(i) : 0;
        return sum;
    }

private:
    struct Frozen {};

    QuietRegistry registry_;
    QuietStorage<Frozen>& frozen_ = reserved<Frozen>(registry_, crowd);
    std::vector<QuietEntity> entities_;
    Random random_;
};
#endif

}  // namespace toggle

const Family family{[] {
    const Case inserting{.name = "insert", .population = suite::population, .prepares = true};
    enter<insert::Sloop>(inserting, "sloop");

    const Case adding{.name = "add_remove", .population = crowd};
    enter<add_remove::Sloop>(adding, "sloop");

    const Case churning{.name = "churn", .population = crowd, .ageing = 300};
    enter<churn::Churn<churn::Sloop<capacity_for(crowd)>>>(churning, "sloop");

    constexpr std::size_t multitude = 1'000'000;
    enter<churn::Churn<churn::Sloop<multitude>>>(churning, "sloop_nearly_empty");
    const Case churning_many{.name = "churn/1000000", .population = multitude, .ageing = 3000};
    enter<churn::Churn<churn::Sloop<capacity_for(multitude)>>>(churning_many, "sloop");
    enter<churn::Churn<churn::Sloop<multitude>>>(churning_many, "sloop_full");

    const Case toggling{.name = "toggle", .population = crowd, .ageing = 300};
    enter<toggle::Sloop>(toggling, "sloop");

#if BENCH_ENTT
    enter<insert::Entt<false>>(inserting, "entt_singly");
    enter<insert::Entt<true>>(inserting, "entt_bulk");
    enter<add_remove::Entt>(adding, "entt_view");
    enter<churn::Churn<churn::Entt>>(churning, "entt_storage");
    enter<toggle::Entt>(toggling, "entt_storage");
#endif
}};

}  // namespace
}  // namespace bench
