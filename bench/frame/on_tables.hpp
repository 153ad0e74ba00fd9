// The frame's world on hand-written tables.
#pragma once

#include "../ecs/on_tables.hpp"
#include "game.hpp"

namespace bench::frame {

class Tables {
public:
    using Entity = std::uint32_t;

    explicit Tables(std::size_t capacity) : tables_(capacity) {}

    Entity ship(Position p, Velocity v, Health h, Sprite s) { return tables_.spawn(Ship{}, p, v, h, s); }
    Entity bullet(Position p, Velocity v, Lifetime l, Sprite s) { return tables_.spawn(Bullet{}, p, v, l, s); }
    Entity rock(Position p, Health h, Sprite s) { return tables_.spawn(Rock{}, p, h, s); }
    Entity spark(Position p, Velocity v, Lifetime l) { return tables_.spawn(Spark{}, p, v, l); }

    void destroy(Entity entity) { tables_.destroy(entity); }
    void toggle_frozen(Entity entity) { tables_.toggle<Frozen>(entity); }
    void toggle_burning(Entity entity) { tables_.toggle<Burning>(entity); }

    std::uint64_t run_systems() {
        std::uint64_t drawn = 0;
        each<With<>, Without<Frozen>>(tables_, move);
        each(tables_, drag);
        each(tables_, age);
        each<With<Burning>>(tables_, burn);
        each(tables_, draw_into(drawn));
        return drawn;
    }

    void inspect(auto... on_component) { (each(tables_, on_component), ...); }

private:
    using Ship = Bundle<List<Position, Velocity, Health, Sprite>>;
    using Bullet = Bundle<List<Position, Velocity, Lifetime, Sprite>>;
    using Rock = Bundle<List<Position, Health, Sprite>>;
    using Spark = Bundle<List<Position, Velocity, Lifetime>>;

    OnTables<Schema<List<Position, Velocity, Health, Lifetime, Sprite>, List<Ship, Bullet, Rock, Spark>,
                    List<Frozen, Burning>>>
        tables_;
};

}  // namespace bench::frame
