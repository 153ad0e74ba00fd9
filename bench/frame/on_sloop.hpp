// The frame's world on sloop.
#pragma once

#include "game.hpp"

namespace bench::frame {

enum Kind { position, velocity, health, lifetime, sprite, frozen, burning };

using Layout = sloop::Layout<sloop::Column<position, Position>, sloop::Column<velocity, Velocity>,
                             sloop::Column<health, Health>, sloop::Column<lifetime, Lifetime>,
                             sloop::Column<sprite, Sprite>, sloop::Tag<frozen>, sloop::Tag<burning>>;

enum class Spawning { by_bundle, by_add };

template <std::size_t capacity, Spawning spawning = Spawning::by_bundle>
class Sloop {
public:
    using Entity = sloop::Entity;

    explicit Sloop(std::size_t slots) : world_(make_world<Layout, capacity>(slots)) {}

    Entity ship(Position p, Velocity v, Health h, Sprite s) {
        return spawn<position, velocity, health, sprite>(p, v, h, s);
    }
    Entity bullet(Position p, Velocity v, Lifetime l, Sprite s) {
        return spawn<position, velocity, lifetime, sprite>(p, v, l, s);
    }
    Entity rock(Position p, Health h, Sprite s) { return spawn<position, health, sprite>(p, h, s); }
    Entity spark(Position p, Velocity v, Lifetime l) { return spawn<position, velocity, lifetime>(p, v, l); }

    void destroy(Entity entity) { world_->destroy(entity); }
    void toggle_frozen(Entity entity) { toggle<frozen>(entity); }
    void toggle_burning(Entity entity) { toggle<burning>(entity); }

    std::uint64_t run_systems() {
        auto& world = *world_;
        std::uint64_t drawn = 0;
        world.template view<position, sloop::readonly(velocity), sloop::without(frozen)>().each(move);
        world.template view<velocity>().each(drag);
        world.template view<lifetime>().each(age);
        world.template view<health, burning>().each(burn);
        world.template view<sloop::readonly(sprite), sloop::readonly(position)>().each(draw_into(drawn));
        return drawn;
    }

    void inspect(auto on_position, auto on_velocity, auto on_health, auto on_lifetime) {
        for (const Entity entity : world_->query({})) {
            if (const auto* p = world_->template try_fetch<position>(entity)) on_position(*p);
            if (const auto* v = world_->template try_fetch<velocity>(entity)) on_velocity(*v);
            if (const auto* h = world_->template try_fetch<health>(entity)) on_health(*h);
            if (const auto* l = world_->template try_fetch<lifetime>(entity)) on_lifetime(*l);
        }
    }

private:
    template <Kind... kinds>
    Entity spawn(auto... values) {
        if constexpr (spawning == Spawning::by_bundle) {
            return world_->template spawn<kinds...>(values...);
        } else {
            const Entity entity = world_->spawn();
            (world_->template add<kinds>(entity, values), ...);
            return entity;
        }
    }

    template <Kind tag>
    void toggle(Entity entity) {
        if (!world_->template remove<tag>(entity)) world_->template add<tag>(entity);
    }

    Owned<Layout, capacity> world_;
};

}  // namespace bench::frame
