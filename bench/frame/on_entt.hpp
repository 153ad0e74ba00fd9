// The frame's world on EnTT, with views or with groups.
#pragma once

#include "game.hpp"

#if BENCH_ENTT
/// No group has it, so it needs no signals.
template <>
struct entt::storage_type<bench::frame::Lifetime> {
    using type = entt::storage<bench::frame::Lifetime>;
};

namespace bench::frame {

/// Only one group can own a component, so the group that draws owns the sprite and only reads the position.
/// EnTT is fastest with its room reserved, and smallest without.
template <bool grouped, bool reserves>
class Entt {
public:
    using Entity = std::conditional_t<grouped, entt::entity, QuietEntity>;

    explicit Entt(std::size_t capacity) : capacity_(reserves ? capacity : 0) {}

    Entity ship(Position p, Velocity v, Health h, Sprite s) { return spawn(p, v, h, s); }
    Entity bullet(Position p, Velocity v, Lifetime l, Sprite s) { return spawn(p, v, l, s); }
    Entity rock(Position p, Health h, Sprite s) { return spawn(p, h, s); }
    Entity spark(Position p, Velocity v, Lifetime l) { return spawn(p, v, l); }

    void destroy(Entity entity) { registry_.destroy(entity); }
    void toggle_frozen(Entity entity) { toggle(frozen_, entity); }
    void toggle_burning(Entity entity) { toggle(burning_, entity); }

    std::uint64_t run_systems() {
        std::uint64_t drawn = 0;
        if constexpr (!grouped) {
            moving_.refresh();
            on_fire_.refresh();
            visible_.refresh();
        }
        moving_.each(move);
        entt::basic_view{velocities_}.each(drag);
        entt::basic_view{lifetimes_}.each(age);
        on_fire_.each(burn);
        visible_.each(draw_into(drawn));
        return drawn;
    }

    void inspect(auto on_position, auto on_velocity, auto on_health, auto on_lifetime) {
        for (const auto& p : positions_) on_position(p);
        for (const auto& v : velocities_) on_velocity(v);
        for (const auto& h : healths_) on_health(h);
        for (const auto& l : lifetimes_) on_lifetime(l);
    }

private:
    using Registry = entt::basic_registry<Entity>;

    template <class T>
    using Storage = entt::storage_for_t<T, Entity>;

    static auto select_moving(Registry& registry) {
        if constexpr (grouped) return registry.template group<Position, Velocity>(entt::get<>, entt::exclude<Frozen>);
        else return registry.template view<Position, Velocity>(entt::exclude<Frozen>);
    }

    static auto select_on_fire(Registry& registry) {
        if constexpr (grouped) return registry.template group<Health, Burning>();
        else return registry.template view<Health, Burning>();
    }

    static auto select_visible(Registry& registry) {
        if constexpr (grouped) return registry.template group<Sprite>(entt::get<Position>);
        else return registry.template view<Sprite, Position>();
    }

    void put(Entity entity, Position p) { positions_.emplace(entity, p); }
    void put(Entity entity, Velocity v) { velocities_.emplace(entity, v); }
    void put(Entity entity, Health h) { healths_.emplace(entity, h); }
    void put(Entity entity, Lifetime l) { lifetimes_.emplace(entity, l); }
    void put(Entity entity, Sprite s) { sprites_.emplace(entity, s); }

    Entity spawn(auto... values) {
        const Entity entity = registry_.create();
        (put(entity, values), ...);
        return entity;
    }

    static void toggle(auto& tag, Entity entity) {
        if (!tag.remove(entity)) tag.emplace(entity);
    }

    std::size_t capacity_;
    Registry registry_;
    Storage<Position>& positions_ = reserved<Position>(registry_, capacity_);
    Storage<Velocity>& velocities_ = reserved<Velocity>(registry_, capacity_);
    Storage<Health>& healths_ = reserved<Health>(registry_, capacity_);
    Storage<Lifetime>& lifetimes_ = reserved<Lifetime>(registry_, capacity_);
    Storage<Sprite>& sprites_ = reserved<Sprite>(registry_, capacity_);
    Storage<Frozen>& frozen_ = reserved<Frozen>(registry_, capacity_);
    Storage<Burning>& burning_ = reserved<Burning>(registry_, capacity_);
    decltype(select_moving(registry_)) moving_ = select_moving(registry_);
    decltype(select_on_fire(registry_)) on_fire_ = select_on_fire(registry_);
    decltype(select_visible(registry_)) visible_ = select_visible(registry_);
};

}  // namespace bench::frame
#endif

namespace bench::frame {

template <Script script = busy, bool reserves = true>
void enter_entt([[maybe_unused]] const Case& work) {
#if BENCH_ENTT
    enter<Game<Entt<false, reserves>, script>>(work, "entt_view");
    enter<Game<Entt<true, reserves>, script>>(work, "entt_group");
#endif
}

}  // namespace bench::frame
