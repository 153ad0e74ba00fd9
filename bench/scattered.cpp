// Passes whose matches lie scattered through a large world. A group has them packed in advance; a scan must find them.
#include <vector>

#include "components.hpp"
#include "ecs/on_tables.hpp"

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
    /// All have a position, and some a tag. This is the scene of Tagged, below.
    tagged,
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
        for (const auto entity : entities)
            if (scene == Scene::survivors && random_.below(100) != 0) ecs_.destroy(entity);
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

enum class Timed { pass, toggles };

/// A random `percent` have the tag. A step is a pass over them, or 1,000 toggles that leave their number as it was.
template <class Ecs, std::size_t percent, Timed timed>
class Tagged final : public Workload {
public:
    explicit Tagged(std::size_t population) {
        for (std::size_t i = 0; i < population; ++i) {
            const auto entity = ecs_.spawn(Position{random_.real(), random_.real()});
            const bool chosen = random_.below(100) < percent;
            if (chosen) ecs_.tag(entity);
            (chosen ? with_ : without_).push_back(entity);
        }
        ecs_.settle();
    }

    void step() override {
        if constexpr (timed == Timed::pass) return ecs_.run();
        for (int pair = 0; pair < 500; ++pair) {
            auto& losing = with_[random_.below(with_.size())];
            auto& gaining = without_[random_.below(without_.size())];
            ecs_.untag(losing);
            ecs_.tag(gaining);
            std::swap(losing, gaining);
        }
    }

    /// One more pass shows who has the tag.
    std::uint64_t result() override {
        ecs_.run();
        std::uint64_t sum = 0;
        ecs_.each_position([&](const Position& p) { sum += digest(p.x, p.y); });
        return sum;
    }

private:
    Ecs ecs_;
    std::vector<typename Ecs::Entity> with_;
    std::vector<typename Ecs::Entity> without_;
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
    void untag(Entity entity) { world_.template remove<sinking>(entity); }
    void destroy(Entity entity) { world_.destroy(entity); }
    void settle() {}

    void run() {
        if constexpr (scene == Scene::tagged) world_.template view<position, sloop::with(sinking)>().each(sink);
        else world_.template view<position, sloop::readonly(velocity)>().each(move);
    }

    void each_position(auto f) { world_.template view<position>().each(f); }

private:
    using Velocities = std::conditional_t<scene == Scene::pool_owners, sloop::Pool<velocity, Velocity, pool_limit>,
                                          sloop::Column<velocity, Velocity>>;

    sloop::World<sloop::Layout<sloop::Column<position, Position>, Velocities, Mark>, capacity_for(crowd)> world_;
};

/// The tagged have a table of their own, so a pass is packed and a toggle moves a row.
class Tables {
public:
    using Entity = std::uint32_t;

    Entity spawn(Position p) { return tables_.spawn(Afloat{}, p); }
    void tag(Entity entity) { tables_.move(entity, Afloat{}, Sunk{}); }
    void untag(Entity entity) { tables_.move(entity, Sunk{}, Afloat{}); }
    void settle() {}
    void run() { each<With<Sinking>>(tables_, sink); }
    void each_position(auto f) { each(tables_, f); }

private:
    using Afloat = Bundle<List<Position>>;
    using Sunk = Bundle<List<Position>, Sinking>;

    OnTables<Schema<List<Position>, List<Afloat, Sunk>>> tables_{crowd};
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
    void tag(Entity entity) { sinking_.emplace(entity); }
    void untag(Entity entity) { sinking_.erase(entity); }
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
    entt::storage_for_t<Sinking>& sinking_ = reserved<Sinking>(registry_, crowd);
    Selected<grouped, Position, Second> selected_ = select<grouped, Position, Second>(registry_);
};
#endif

/// `Play<Ecs>` is the workload.
template <template <class> class Play, class Second>
void enter_entt([[maybe_unused]] const Case& work) {
#if BENCH_ENTT
    enter<Play<Entt<Second, false>>>(work, "entt_view");
    enter<Play<Entt<Second, true>>>(work, "entt_group");
    enter<Play<Entt<Second, true, 16>>>(work, "entt_group_16");
    enter<Play<Entt<Second, true, 32>>>(work, "entt_group_32");
    enter<Play<Entt<Second, true, 48>>>(work, "entt_group_48");
#endif
}

template <Scene scene>
struct SceneCase {
    template <class Ecs>
    using Play = Scattered<scene, Ecs>;

    static void enter_all(const char* name) {
        const Case work{.name = name, .population = crowd};
        enter<Play<Sloop<scene>>>(work, "sloop");
        enter_entt<Play, Velocity>(work);
    }
};

template <std::size_t percent>
struct TagCase {
    template <class Ecs>
    using Pass = Tagged<Ecs, percent, Timed::pass>;

    template <class Ecs>
    using Toggles = Tagged<Ecs, percent, Timed::toggles>;

    static Case enter_all() {
        Case pass{.name = "tag/" + std::to_string(percent), .population = crowd};
        enter<Pass<Sloop<Scene::tagged>>>(pass, "sloop");
        enter<Pass<Tables>>(pass, "tables");
        enter_entt<Pass, Sinking>(pass);

        const Case toggles{.name = "tag_toggles/" + std::to_string(percent), .population = crowd, .ageing = 200};
        enter<Toggles<Sloop<Scene::tagged>>>(toggles, "sloop");
        enter<Toggles<Tables>>(toggles, "tables");
#if BENCH_ENTT
        enter<Toggles<Entt<Sinking, true>>>(toggles, "entt_group");
#endif
        return pass;
    }
};

const Family family{[] {
    using InPool = Sloop<Scene::tagged, sloop::Pool<sinking, Sinking, sloop::one_in(50)>>;
    enter<TagCase<1>::Pass<InPool>>(TagCase<1>::enter_all(), "sloop_pool");
    TagCase<10>::enter_all();
    TagCase<44>::enter_all();
    SceneCase<Scene::pool_owners>::enter_all("pool_owners");
    SceneCase<Scene::random_match>::enter_all("random_match");
    SceneCase<Scene::survivors>::enter_all("survivors");
}};

}  // namespace
}  // namespace bench
