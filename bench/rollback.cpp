// Recording a frame into a ring of eight, and going back to it.
#include <sloop/history.hpp>

#include <vector>

#include "archives.hpp"

namespace bench {
namespace {

constexpr std::size_t crowd = 240;
constexpr std::size_t frames = 8;

// The same components as in frame/game.hpp.
struct Hull {
    std::int32_t points;
};

struct Fuse {
    float seconds;
};

struct Picture {
    std::uint32_t id;
};

struct Frozen {};
struct Burning {};

/// Each step writes a position and records. It then writes again and destroys an entity, which the restore must undo.
template <class Ecs>
class Rollback final : public Workload {
public:
    explicit Rollback(std::size_t population) : entities_(population) {
        for (auto& entity : entities_) entity = spawn();
        for (std::size_t i = 0; i < 3 * population; ++i) {
            auto& entity = entities_[random_.below(population)];
            ecs_.destroy(entity);
            entity = spawn();
        }
    }

    void step() override {
        const auto entity = entities_[random_.below(entities_.size())];
        ecs_.position_of(entity).x += 1;
        ecs_.record(++frame_);
        ecs_.position_of(entity).y += 1;
        ecs_.destroy(entities_[random_.below(entities_.size())]);
        ecs_.restore(frame_);
    }

    std::uint64_t result() override {
        std::uint64_t sum = 0;
        for (const auto entity : entities_)
            sum += digest(ecs_.position_of(entity).x, ecs_.position_of(entity).y, ecs_.count_kinds(entity));
        return sum;
    }

private:
    typename Ecs::Entity spawn() {
        const std::uint32_t bits = random_.next();
        const auto entity = spawn(bits, {random_.real(), random_.real()}, {1, 2});
        // In the frame, a third of the entities have each tag.
        if (random_.below(3) == 0) ecs_.tag(entity, Frozen{});
        if (random_.below(3) == 0) ecs_.tag(entity, Burning{});
        return entity;
    }

    typename Ecs::Entity spawn(std::uint32_t bits, Position p, Velocity v) {
        switch (bits >> 30) {
        case 0: return ecs_.spawn(p, v, Hull{100}, Picture{bits});
        case 1: return ecs_.spawn(p, v, Fuse{2}, Picture{bits});
        case 2: return ecs_.spawn(p, Hull{500}, Picture{bits});
        default: return ecs_.spawn(p, v, Fuse{1});
        }
    }

    Ecs ecs_;
    std::vector<typename Ecs::Entity> entities_;
    Random random_;
    std::uint64_t frame_ = 0;
};

enum Kind { position, velocity, hull, fuse, picture, frozen, burning };

using Layout =
    sloop::Layout<sloop::Column<position, Position>, sloop::Column<velocity, Velocity>, sloop::Column<hull, Hull>,
                  sloop::Column<fuse, Fuse>, sloop::Column<picture, Picture>, sloop::Tag<frozen>, sloop::Tag<burning>>;

template <class T>
constexpr Kind kind_of = std::is_same_v<T, Position>   ? position
                         : std::is_same_v<T, Velocity> ? velocity
                         : std::is_same_v<T, Hull>     ? hull
                         : std::is_same_v<T, Fuse>     ? fuse
                                                       : picture;

struct Fixed {
    sloop::World<Layout, capacity_for(crowd)> world;
    sloop::History<decltype(world), frames> history;
};

template <std::size_t capacity>
struct Dynamic {
    using World = sloop::World<Layout, sloop::dynamic>;
    using History = sloop::History<World, frames>;

    std::vector<std::byte> world_bytes = std::vector<std::byte>(World::bytes_for(capacity));
    std::vector<std::byte> history_bytes = std::vector<std::byte>(History::bytes_for(capacity));
    World world{world_bytes, capacity};
    History history{history_bytes, capacity};
};

template <class Memory>
class Sloop {
public:
    using Entity = sloop::Entity;

    template <class... Components>
    Entity spawn(Components... values) {
        return memory_.world.template spawn<kind_of<Components>...>(values...);
    }

    void tag(Entity entity, Frozen) { memory_.world.add(entity, frozen); }
    void tag(Entity entity, Burning) { memory_.world.add(entity, burning); }
    void destroy(Entity entity) { memory_.world.destroy(entity); }
    Position& position_of(Entity entity) { return memory_.world.template fetch<position>(entity); }

    std::uint32_t count_kinds(Entity entity) const {
        return static_cast<std::uint32_t>(memory_.world.signature(entity).size());
    }

    void record(std::uint64_t frame) { memory_.history.record(frame, memory_.world); }
    void restore(std::uint64_t frame) { memory_.history.restore(frame, memory_.world); }

private:
    Memory memory_;
};

#if BENCH_ENTT
class Entt {
    using All = Snapshots<Position, Velocity, Hull, Fuse, Picture, Frozen, Burning>;

public:
    using Entity = QuietEntity;

    template <class... Components>
    Entity spawn(Components... values) {
        const Entity entity = registry_.create();
        (registry_.emplace<Components>(entity, values), ...);
        return entity;
    }

    template <class Tag>
    void tag(Entity entity, Tag) {
        registry_.emplace<Tag>(entity);
    }

    void destroy(Entity entity) { registry_.destroy(entity); }
    Position& position_of(Entity entity) { return positions_.get(entity); }

    std::uint32_t count_kinds(Entity entity) const {
        std::uint32_t count = 0;
        for (const auto [id, storage] : registry_.storage())
            if (storage.contains(entity)) ++count;
        return count;
    }

    void record(std::uint64_t frame) {
        ByteWriter writer{ring_[frame % frames]};
        All::save(registry_, writer);
    }

    void restore(std::uint64_t frame) {
        ByteReader reader{ring_[frame % frames]};
        All::empty(registry_);
        All::load(registry_, reader);
    }

private:
    QuietRegistry registry_;
    QuietStorage<Position>& positions_ = reserved<Position>(registry_, crowd);
    std::byte ring_[frames][All::bytes_for(crowd)]{};
};
#endif

const Family family{[] {
    const Case rollback{.name = "rollback", .population = crowd};
    enter<Rollback<Sloop<Fixed>>>(rollback, "sloop");
    enter<Rollback<Sloop<Dynamic<1000>>>>(rollback, "sloop_in_1000");
    enter<Rollback<Sloop<Dynamic<100'000>>>>(rollback, "sloop_in_100000");
#if BENCH_ENTT
    enter<Rollback<Entt>>(rollback, "entt_bytes");
#endif
}};

}  // namespace
}  // namespace bench
