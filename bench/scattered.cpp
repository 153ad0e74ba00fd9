// Passes whose matches lie scattered through a large world. A group has them packed in advance; a scan must find them.
#include <vector>

#include "components.hpp"

namespace bench {
namespace {

constexpr std::size_t crowd = 65'536;
constexpr std::size_t pool_limit = 32;

constexpr auto move = [](Position& p, const Velocity& v) {
    p.x += v.x;
    p.y += v.y;
};
constexpr auto sink = [](Position& p) { p.y -= 1; };

enum class Scene {
    /// All have a position, and a random 32 a velocity, which sloop keeps in a pool.
    pool_owners,
    /// All have a position, and a random 1% a tag.
    rare_tag,
    /// Each is spawned empty. Two in three get a position and two in three a velocity, so 44% match.
    random_match,
    /// All had a position and a velocity, and all but a random 1% are destroyed.
    survivors,
};

template <Scene scene, class Ecs>
class Scattered final : public Workload {
public:
    explicit Scattered(std::size_t population) {
        std::vector<typename Ecs::Entity> entities(population);
        for (auto& entity : entities) entity = spawn();
        if constexpr (scene == Scene::pool_owners) {
            for (std::size_t given = 0; given < pool_limit; ++given) {
                std::swap(entities[given], entities[given + random_.below(population - given)]);
                ecs_.add(entities[given], Velocity{random_.real(), random_.real()});
            }
        }
        for (const auto entity : entities) {
            if (scene == Scene::rare_tag && random_.below(100) == 0) ecs_.tag(entity);
            if (scene == Scene::survivors && random_.below(100) != 0) ecs_.destroy(entity);
        }
        ecs_.settle();
    }

    void step() override { ecs_.run(); }

    std::uint64_t result() override {
        std::uint64_t sum = 0;
        ecs_.each_position([&](const Position& p) { sum += digest(p.x, p.y); });
        return sum;
    }

private:
    typename Ecs::Entity spawn() {
        const Position p{random_.real(), random_.real()};
        const Velocity v{random_.real(), random_.real()};
        if constexpr (scene == Scene::random_match) {
            const auto entity = ecs_.spawn();
            if (random_.below(3) != 0) ecs_.add(entity, p);
            if (random_.below(3) != 0) ecs_.add(entity, v);
            return entity;
        } else {
            const auto entity = ecs_.spawn(p);
            if (scene == Scene::survivors) ecs_.add(entity, v);
            return entity;
        }
    }

    Ecs ecs_;
    Random random_;
};

enum Kind { position, velocity, sinking };

struct Sinking {};

template <Scene scene, class Mark = sloop::Tag<sinking>>
class Sloop {
public:
    using Entity = sloop::Entity;

    Entity spawn() { return world_.spawn(); }
    Entity spawn(Position p) { return world_.template spawn<position>(p); }
    void add(Entity entity, Position p) { world_.template add<position>(entity, p); }
    void add(Entity entity, Velocity v) { world_.template add<velocity>(entity, v); }
    void tag(Entity entity) {
        if constexpr (Mark::is_tag) world_.template add<sinking>(entity);
        else world_.template add<sinking>(entity, {});
    }
    void destroy(Entity entity) { world_.destroy(entity); }
    void settle() {}

    void run() {
        if constexpr (scene == Scene::rare_tag) world_.template view<position, sloop::with(sinking)>().each(sink);
        else world_.template view<position, sloop::readonly(velocity)>().each(move);
    }

    void each_position(auto f) { world_.template view<position>().each(f); }

private:
    using Velocities = std::conditional_t<scene == Scene::pool_owners, sloop::Pool<velocity, Velocity, pool_limit>,
                                          sloop::Column<velocity, Velocity>>;

    sloop::World<sloop::Layout<sloop::Column<position, Position>, Velocities, Mark>, capacity_for(crowd)> world_;
};

#if BENCH_ENTT
/// A group's loop is a few instructions, and takes up to half as long again by where in a cache line it begins. So it
/// runs at each `shift`, and the fastest counts.
template <class Second, bool grouped, int shift = 0>
class Entt {
public:
    using Entity = entt::entity;

    Entity spawn(auto... values) {
        const Entity entity = registry_.create();
        (add(entity, values), ...);
        return entity;
    }

    void add(Entity entity, auto value) { registry_.emplace<decltype(value)>(entity, value); }
    void tag(Entity entity) { registry_.emplace<Sinking>(entity); }
    void destroy(Entity entity) { registry_.destroy(entity); }

    /// Lets the shorter storage lead a view.
    void settle() {
        if constexpr (!grouped) selected_.refresh();
    }

    [[gnu::noinline, gnu::flatten, gnu::aligned(64)]] void run() {
#if defined(__x86_64__)
        if constexpr (shift > 0) __asm__ volatile(".nops %c0" : : "i"(shift));
#endif
        if constexpr (std::is_same_v<Second, Sinking>) selected_.each(sink);
        else selected_.each(move);
    }

    void each_position(auto f) {
        registry_.view<Position>().each(f);
    }

private:
    entt::registry registry_;
    Selected<grouped, Position, Second> selected_ = select<grouped, Position, Second>(registry_);
};
#endif

template <Scene scene>
Case enter_scene(const char* name) {
    Case work{.name = name, .population = crowd};
    enter<Scattered<scene, Sloop<scene>>>(work, "sloop");
#if BENCH_ENTT
    using Second = std::conditional_t<scene == Scene::rare_tag, Sinking, Velocity>;
    enter<Scattered<scene, Entt<Second, false>>>(work, "entt_view");
    enter<Scattered<scene, Entt<Second, true>>>(work, "entt_group");
    enter<Scattered<scene, Entt<Second, true, 16>>>(work, "entt_group_16");
    enter<Scattered<scene, Entt<Second, true, 32>>>(work, "entt_group_32");
    enter<Scattered<scene, Entt<Second, true, 48>>>(work, "entt_group_48");
#endif
    return work;
}

const Family family{[] {
    enter_scene<Scene::pool_owners>("pool_owners");
    using InPool = Sloop<Scene::rare_tag, sloop::Pool<sinking, Sinking, sloop::one_in(50)>>;
    enter<Scattered<Scene::rare_tag, InPool>>(enter_scene<Scene::rare_tag>("rare_tag"), "sloop_pool");
    enter_scene<Scene::random_match>("random_match");
    enter_scene<Scene::survivors>("survivors");
}};

}  // namespace
}  // namespace bench
