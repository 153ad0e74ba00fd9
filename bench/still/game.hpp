// A world whose structure never changes: every entity has all seven kinds, and seven systems with branches run.
#pragma once

#include "../ecs/schema.hpp"
#include "../harness.hpp"

namespace bench::still {

enum class Side : std::uint8_t { villager, hero, monster };
enum class State : std::int32_t { born, alive, dead };

// clang-format off
struct Position { float x, y; };
struct Velocity { float x, y; };
struct Mind { std::int32_t thoughts; std::uint32_t dice; float awake, moods[9]; };
struct Role { std::uint32_t rank; Side side; };
struct Health { std::int32_t points, max; State state; };
struct Combat { std::int32_t attack, defence; };
struct Glyph { char letter; };
// clang-format on

using Whole = Bundle<List<Position, Velocity, Mind, Role, Health, Combat, Glyph>>;
using Bare = Bundle<List<Position, Velocity, Mind>>;
using Rules = Schema<List<Position, Velocity, Mind, Role, Health, Combat, Glyph>, List<Whole>>;

inline constexpr std::size_t crowd = 16'384;
inline constexpr float dt = 1.0F / 60;
inline constexpr float map_size = 256;

[[gnu::noinline]] void move(auto& ecs) {
    each(ecs, [](Position& p, const Velocity& v) {
        p.x += v.x * dt;
        p.y += v.y * dt;
    });
}

[[gnu::noinline]] void think(auto& ecs) {
    each(ecs, [](Mind& mind) {
        if (++mind.thoughts == 1000) mind.thoughts = 0;
        mind.awake += dt;
        mind.dice ^= mind.dice << 13;
        mind.dice ^= mind.dice >> 17;
        mind.dice ^= mind.dice << 5;
    });
}

/// Each entity picks a new heading every tenth frame. One that has left the map heads for the middle.
[[gnu::noinline]] void wander(auto& ecs) {
    each(ecs, [](Velocity& v, const Position& p, const Mind& mind) {
        if (mind.thoughts % 10 != 0) return;
        if (p.x < 0 || p.x > map_size || p.y < 0 || p.y > map_size) v = {map_size / 2 - p.x, map_size / 2 - p.y};
        else v = {static_cast<float>(mind.dice & 63) - 31.5F, static_cast<float>(mind.dice >> 26) - 31.5F};
    });
}

[[gnu::noinline]] void live_and_die(auto& ecs) {
    each(ecs, [](Health& health) {
        if (health.state == State::dead) health = {health.max, health.max, State::born};
        else if (health.points <= 0) health = {0, health.max, State::dead};
        else health.state = State::alive;
    });
}

[[gnu::noinline]] void fight(auto& ecs) {
    each(ecs, [](Health& health, const Combat& combat) {
        if (health.points > 0 && combat.attack > combat.defence) health.points -= combat.attack - combat.defence;
    });
}

[[gnu::noinline]] void dress(auto& ecs) {
    each(ecs, [](Glyph& glyph, const Role& role, const Health& health) {
        if (health.state == State::born) glyph.letter = '_';
        else if (health.state == State::dead) glyph.letter = '+';
        else if (role.side == Side::hero) glyph.letter = '@';
        else if (role.side == Side::monster) glyph.letter = role.rank > 8 ? 'K' : 'k';
        else glyph.letter = 'h';
    });
}

/// Draws those in the left half of the map.
[[gnu::noinline]] std::uint64_t draw(auto& ecs) {
    std::uint64_t sum = 0;
    each(ecs, [&](const Position& p, const Glyph& glyph) {
        if (p.x >= 0 && p.x < map_size / 2 && p.y >= 0 && p.y < map_size)
            sum += static_cast<std::uint32_t>((static_cast<int>(p.y) * 128 + static_cast<int>(p.x)) ^ glyph.letter);
    });
    return sum;
}

/// In a `mixed` world, every second entity is spawned with three kinds and gets the others by `add`. Tables have no
/// `add`, since the entity would end up in the same row either way.
template <class Ecs, bool mixed>
class Game final : public Workload {
public:
    explicit Game(std::size_t population) : ecs_(population) {
        Random random;
        const auto below = [&](std::size_t limit) { return static_cast<std::int32_t>(random.below(limit)); };
        for (std::size_t i = 0; i < population; ++i) {
            const Position p{(random.real() + 1) * map_size / 2, (random.real() + 1) * map_size / 2};
            const Mind mind{below(1000), random.next() | 1, 0, {}};
            const Role role{random.next() % 10, static_cast<Side>(below(3))};
            const Health health{0, 50 + below(100), State::dead};
            const Combat combat{below(12), below(8)};
            if constexpr (mixed && requires(typename Ecs::Entity entity) { ecs_.add(entity, role); }) {
                if (i % 2 == 1) {
                    const auto entity = ecs_.spawn(Bare{}, p, Velocity{}, mind);
                    ecs_.add(entity, role);
                    ecs_.add(entity, health);
                    ecs_.add(entity, combat);
                    ecs_.add(entity, Glyph{});
                    continue;
                }
            }
            ecs_.spawn(Whole{}, p, Velocity{}, mind, role, health, combat, Glyph{});
        }
    }

    void step() override {
        move(ecs_);
        think(ecs_);
        wander(ecs_);
        live_and_die(ecs_);
        fight(ecs_);
        dress(ecs_);
        drawn_ += draw(ecs_);
    }

    std::uint64_t result() override {
        std::uint64_t sum = drawn_;
        each(ecs_, [&](const Position& p, const Mind& mind, const Health& health) {
            sum += digest(p.x, p.y, mind.dice, mind.awake, health.points, health.state);
        });
        return sum;
    }

private:
    Ecs ecs_;
    std::uint64_t drawn_ = 0;
};

template <class Ecs>
void enter_both_forms(const char* contender) {
    enter<Game<Ecs, false>>({.name = "still_world", .population = crowd, .ageing = 200}, contender);
    enter<Game<Ecs, true>>({.name = "mixed_still_world", .population = crowd, .ageing = 200}, contender);
}

}  // namespace bench::still
