// The frame's world written by hand, as a lower bound: packed arrays for each bundle, and no check of any kind.
#pragma once

#include "game.hpp"

namespace bench::frame {

/// A system runs on every row and multiplies by the tag, with no branch. That vectorises, but suits only simple
/// systems.
template <std::size_t population>
class Arrays {
public:
    /// An index into `homes_`, since rows move.
    using Entity = std::uint32_t;

    explicit Arrays(std::size_t) {}

    Entity ship(Position p, Velocity v, Health h, Sprite s) { return spawn(ships, p, v, h, {}, s); }
    Entity bullet(Position p, Velocity v, Lifetime l, Sprite s) { return spawn(bullets, p, v, {}, l, s); }
    Entity rock(Position p, Health h, Sprite s) { return spawn(rocks, p, {}, h, {}, s); }
    Entity spark(Position p, Velocity v, Lifetime l) { return spawn(sparks, p, v, {}, l, {}); }

    /// The last row fills the gap.
    void destroy(Entity entity) {
        const auto [bundle, row] = homes_[entity];
        Table& t = tables_[bundle];
        const std::size_t last = --t.size;
        t.positions[row] = t.positions[last];
        if (has_velocity(bundle)) t.velocities[row] = t.velocities[last];
        if (has_health(bundle)) t.healths[row] = t.healths[last];
        else t.lifetimes[row] = t.lifetimes[last];
        if (has_sprite(bundle)) t.sprites[row] = t.sprites[last];
        t.moving[row] = t.moving[last];
        t.burning[row] = t.burning[last];
        t.entities[row] = t.entities[last];
        homes_[t.entities[row]].row = row;
        homes_[entity].row = std::exchange(first_free_, entity) & nobody;
    }

    void toggle_frozen(Entity entity) { tables_[homes_[entity].bundle].moving[homes_[entity].row] ^= 1; }
    void toggle_burning(Entity entity) { tables_[homes_[entity].bundle].burning[homes_[entity].row] ^= 1; }

    std::uint64_t run_systems() {
        std::uint64_t drawn = 0;
        each_row<has_velocity>([](Table& t, std::size_t i) {
            const auto factor = static_cast<float>(t.moving[i]);
            move(t.positions[i], {t.velocities[i].x * factor, t.velocities[i].y * factor});
        });
        each_row<has_velocity>([](Table& t, std::size_t i) { drag(t.velocities[i]); });
        each_row<has_lifetime>([](Table& t, std::size_t i) { age(t.lifetimes[i]); });
        each_row<has_health>([](Table& t, std::size_t i) { t.healths[i].points -= t.burning[i]; });
        each_row<has_sprite>(
            [draw = draw_into(drawn)](Table& t, std::size_t i) { draw(t.sprites[i], t.positions[i]); });
        return drawn;
    }

    void inspect(auto on_position, auto on_velocity, auto on_health, auto on_lifetime) {
        each_row<has_position>([&](Table& t, std::size_t i) { on_position(t.positions[i]); });
        each_row<has_velocity>([&](Table& t, std::size_t i) { on_velocity(t.velocities[i]); });
        each_row<has_health>([&](Table& t, std::size_t i) { on_health(t.healths[i]); });
        each_row<has_lifetime>([&](Table& t, std::size_t i) { on_lifetime(t.lifetimes[i]); });
    }

private:
    enum Bundle : std::uint32_t { ships, bullets, rocks, sparks };

    static constexpr bool has_position(std::uint32_t) { return true; }
    static constexpr bool has_velocity(std::uint32_t bundle) { return bundle != rocks; }
    static constexpr bool has_health(std::uint32_t bundle) { return bundle == ships || bundle == rocks; }
    static constexpr bool has_lifetime(std::uint32_t bundle) { return !has_health(bundle); }
    static constexpr bool has_sprite(std::uint32_t bundle) { return bundle != sparks; }

    /// A little over the population, so that the arrays do not all start in one set of the cache.
    static constexpr std::size_t rows = population + 80;

    /// The arrays of a component that the bundle lacks are never touched.
    struct alignas(64) Table {
        Position positions[rows];
        Velocity velocities[rows];
        Health healths[rows];
        Lifetime lifetimes[rows];
        Sprite sprites[rows];
        std::int32_t moving[rows];
        std::int32_t burning[rows];
        Entity entities[rows];
        std::size_t size = 0;
    };

    /// For a free entity, `row` is the next free one.
    struct Home {
        std::uint32_t bundle : 2;
        std::uint32_t row : 30;
    };

    static constexpr Entity nobody = (1U << 30) - 1;

    [[gnu::always_inline]] Entity spawn(Bundle bundle, Position p, Velocity v, Health h, Lifetime l, Sprite s) {
        const Entity entity = first_free_ == nobody ? issued_++ : std::exchange(first_free_, +homes_[first_free_].row);
        Table& t = tables_[bundle];
        const std::size_t row = t.size++;
        t.positions[row] = p;
        if (has_velocity(bundle)) t.velocities[row] = v;
        if (has_health(bundle)) t.healths[row] = h;
        else t.lifetimes[row] = l;
        if (has_sprite(bundle)) t.sprites[row] = s;
        t.moving[row] = 1;
        t.burning[row] = 0;
        t.entities[row] = entity;
        homes_[entity] = {bundle & 3U, static_cast<std::uint32_t>(row) & nobody};
        return entity;
    }

    /// Sixteen rows at a time, since GCC at -O2 vectorises only a loop whose count it knows.
    template <bool (*has)(std::uint32_t)>
    [[gnu::always_inline]] void each_row(auto f) {
        for (const Bundle bundle : {ships, bullets, rocks, sparks}) {
            if (!has(bundle)) continue;
            Table& t = tables_[bundle];
            const std::size_t size = t.size;
            std::size_t row = 0;
            for (; row + 16 <= size; row += 16)
#pragma GCC unroll 4
                for (std::size_t i = 0; i < 16; ++i) f(t, row + i);
            for (; row < size; ++row) f(t, row);
        }
    }

    Table tables_[4];
    Home homes_[population];
    Entity first_free_ = nobody;
    Entity issued_ = 0;
};

}  // namespace bench::frame
