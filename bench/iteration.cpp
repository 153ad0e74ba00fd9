// Passes over neighbouring entities: simple iteration, in each kind of loop, and fragmented iteration.
#include "components.hpp"

namespace bench {
namespace {

namespace simple {

using suite::position, suite::velocity, suite::rotation, suite::transform;
using suite::Position, suite::Velocity, suite::Rotation, suite::Transform;

constexpr auto move = [](Position& p, const Velocity& v) {
    p.x += v.x;
    p.y += v.y;
    p.z += v.z;
};

void populate(std::size_t population, auto spawn) {
    Random random;
    for (std::size_t i = 0; i < population; ++i)
        spawn(Position{random.real(), random.real(), random.real()},
              Velocity{random.real(), random.real(), random.real()});
}

enum class Loop { each, range_for, by_handle };

template <std::size_t capacity, Loop loop = Loop::each>
class Sloop final : public Workload {
public:
    explicit Sloop(std::size_t population) : world_(make_world<suite::Layout, capacity>(capacity_for(population))) {
        populate(population, [&](Position p, Velocity v) {
            world_->template spawn<transform, position, rotation, velocity>(suite::identity, p, {1, 0, 0}, v);
        });
    }

    void step() override {
        auto& world = *world_;
        if constexpr (loop == Loop::each) {
            world.template view<position, sloop::readonly(velocity)>().each(move);
        } else if constexpr (loop == Loop::range_for) {
            for (const auto [entity, p, v] : world.template view<position, sloop::readonly(velocity)>()) move(p, v);
        } else {
            for (const sloop::Entity entity : world.query({position, velocity}))
                move(world.template fetch<position>(entity), world.template fetch<velocity>(entity));
        }
    }

    std::uint64_t result() override {
        std::uint64_t sum = 0;
        for (const auto [entity, p] : world_->template view<position>()) sum += digest(p.x, p.y, p.z);
        return sum;
    }

private:
    Owned<suite::Layout, capacity> world_;
};

/// Members of one object, with a constant length: the compiler vectorises the loop with no test and no remainder.
class Arrays final : public Workload {
public:
    explicit Arrays(std::size_t population) {
        populate(population, [&](Position p, Velocity v) {
            positions_[size_] = p;
            velocities_[size_++] = v;
        });
    }

    void step() override {
        for (std::size_t i = 0; i < suite::population; ++i) move(positions_[i], velocities_[i]);
    }

    std::uint64_t result() override {
        std::uint64_t sum = 0;
        for (std::size_t i = 0; i < size_; ++i) sum += digest(positions_[i].x, positions_[i].y, positions_[i].z);
        return sum;
    }

private:
    alignas(64) Position positions_[suite::population]{};
    alignas(64) Velocity velocities_[suite::population]{};
    std::size_t size_ = 0;
};

#if BENCH_ENTT
template <bool grouped, Loop loop = Loop::each>
class Entt final : public Workload {
public:
    explicit Entt(std::size_t population) {
        populate(population, [&](Position p, Velocity v) {
            const entt::entity entity = registry_.create();
            registry_.emplace<Transform>(entity, suite::identity);
            registry_.emplace<Position>(entity, p);
            registry_.emplace<Rotation>(entity, Rotation{1, 0, 0});
            registry_.emplace<Velocity>(entity, v);
        });
    }

    void step() override {
        if constexpr (loop == Loop::each) {
            moving_.each(move);
        } else if constexpr (loop == Loop::range_for) {
            for (const auto [entity, p, v] : moving_.each()) move(p, v);
        } else {
            for (const entt::entity entity : moving_)
                move(moving_.template get<Position>(entity), moving_.template get<Velocity>(entity));
        }
    }

    std::uint64_t result() override {
        std::uint64_t sum = 0;
        for (const Position& p : registry_.storage<Position>()) sum += digest(p.x, p.y, p.z);
        return sum;
    }

private:
    entt::registry registry_;
    Selected<grouped, Position, Velocity> moving_ = select<grouped, Position, Velocity>(registry_);
};
#endif

}  // namespace simple

struct Data {
    float value;
};

/// The values overflow to infinity, but only after the results are compared, and that does not slow the arithmetic.
constexpr auto redouble = [](Data& data) { data.value *= 2; };

namespace fragmented {

constexpr std::size_t letters = 26;
constexpr std::size_t population = letters * 20;

struct Letter {
    float value;
};

/// Kinds 0 to 25 are the letters.
enum Kind : std::size_t { data = letters };

template <std::size_t... letter>
sloop::Layout<sloop::Column<Kind{letter}, Letter>..., sloop::Column<data, Data>> layout(std::index_sequence<letter...>);

class Sloop final : public Workload {
public:
    explicit Sloop(std::size_t count) {
        Random random;
        const auto spawn_all = [&]<Kind letter>() {
            for (std::size_t i = 0; i < count / letters; ++i) world_.spawn<letter, data>({0}, {random.real()});
        };
        [&]<std::size_t... letter>(std::index_sequence<letter...>) {
            (spawn_all.template operator()<Kind{letter}>(), ...);
        }
        (std::make_index_sequence<letters>{});
    }

    void step() override { world_.view<data>().each(redouble); }

    std::uint64_t result() override {
        std::uint64_t sum = 0;
        for (const auto [entity, d] : world_.view<data>()) sum += digest(d.value);
        return sum;
    }

private:
    sloop::World<decltype(layout(std::make_index_sequence<letters>{})), capacity_for(population)> world_;
};

#if BENCH_ENTT
/// A view of one storage is packed already, so there is no group to try.
class Entt final : public Workload {
public:
    explicit Entt(std::size_t count) {
        Random random;
        for (entt::id_type letter = 0; letter < letters; ++letter) {
            for (std::size_t i = 0; i < count / letters; ++i) {
                const entt::entity entity = registry_.create();
                registry_.storage<Letter>(letter).emplace(entity, Letter{0});
                data_.emplace(entity, Data{random.real()});
            }
        }
    }

    void step() override { entt::basic_view{data_}.each(redouble); }

    std::uint64_t result() override {
        std::uint64_t sum = 0;
        for (const Data& d : data_) sum += digest(d.value);
        return sum;
    }

private:
    entt::registry registry_;
    entt::storage_for_t<Data>& data_ = reserved<Data>(registry_, population);
};
#endif

}  // namespace fragmented

const Family family{[] {
    const Case simple_iteration{.name = "simple_iteration", .population = suite::population};
    enter<simple::Sloop<capacity_for(suite::population)>>(simple_iteration, "sloop");
    enter<simple::Sloop<sloop::dynamic>>(simple_iteration, "sloop_dynamic");
    enter<simple::Arrays>(simple_iteration, "arrays");

    const Case fragmented_iteration{.name = "fragmented_iteration", .population = fragmented::population};
    enter<fragmented::Sloop>(fragmented_iteration, "sloop");

    const Case by_handle{.name = "query_and_fetch", .population = suite::population};
    enter<simple::Sloop<capacity_for(suite::population), simple::Loop::by_handle>>(by_handle, "sloop");

    const Case range_for{.name = "range_for", .population = suite::population};
    enter<simple::Sloop<capacity_for(suite::population), simple::Loop::range_for>>(range_for, "sloop");

#if BENCH_ENTT
    enter<simple::Entt<false>>(simple_iteration, "entt_view");
    enter<simple::Entt<true>>(simple_iteration, "entt_group");
    enter<fragmented::Entt>(fragmented_iteration, "entt_view");
    enter<simple::Entt<false, simple::Loop::by_handle>>(by_handle, "entt_view");
    enter<simple::Entt<false, simple::Loop::range_for>>(range_for, "entt_view");
#endif
}};

}  // namespace
}  // namespace bench
