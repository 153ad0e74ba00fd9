// The game frame: some entities are replaced, some toggle a tag, and five systems run.
#pragma once

#include <vector>

#include "../components.hpp"

namespace bench::frame {

struct Health {
    std::int32_t points;
};

struct Lifetime {
    float seconds;
};

struct Sprite {
    std::uint32_t id;
};

struct Frozen {};
struct Burning {};

inline constexpr auto move = [](Position& p, const Velocity& v) {
    p.x += v.x;
    p.y += v.y;
};
inline constexpr auto drag = [](Velocity& v) {
    v.x *= 0.999F;
    v.y *= 0.999F;
};
inline constexpr auto age = [](Lifetime& lifetime) { lifetime.seconds -= 1.0F / 60; };
inline constexpr auto burn = [](Health& health) { --health.points; };

inline auto draw_into(std::uint64_t& sum) {
    return [&sum](const Sprite& sprite, const Position& p) {
        sum += static_cast<std::uint32_t>(static_cast<std::int32_t>(p.x) + static_cast<std::int32_t>(p.y)) ^ sprite.id;
    };
}

struct Script {
    /// Until this frame, all new entities are of one bundle, which changes every `wave_length` frames.
    std::size_t waves_until = 0;
};

/// One entity in this many is touched by each kind of change in a frame.
inline constexpr std::size_t one_in = 100;
inline constexpr std::size_t wave_length = 200;
inline constexpr Script busy{};

/// It ages for three turnovers of the population, after which the share of tagged entities is steady.
inline Case frame_case(const std::string& name, std::size_t population) {
    return {.name = name + "/" + std::to_string(population), .population = population, .ageing = 3 * one_in};
}

/// Plays the script, which is the same for every `Ecs`.
template <class Ecs, Script script = busy>
class Game final : public Workload {
public:
    explicit Game(std::size_t population) : ecs_(capacity_for(population)), entities_(population) {
        for (auto& entity : entities_) entity = spawn();
    }

    [[nodiscard]] std::size_t bytes_outside_the_world() const override {
        return entities_.size() * sizeof(typename Ecs::Entity);
    }

    void step() override {
        ++frame_;
        owed_ += entities_.size();
        const std::size_t changes = owed_ / one_in;
        owed_ %= one_in;
        for (std::size_t i = 0; i < changes; ++i) {
            auto& entity = pick();
            ecs_.destroy(entity);
            entity = spawn();
        }
        for (std::size_t i = 0; i < changes; ++i) ecs_.toggle_frozen(pick());
        for (std::size_t i = 0; i < changes; ++i) ecs_.toggle_burning(pick());
        drawn_ += ecs_.run_systems();
    }

    std::uint64_t result() override {
        std::uint64_t sum = drawn_;
        ecs_.inspect([&](const Position& p) { sum += digest(p.x, p.y); },
                     [&](const Velocity& v) { sum += digest(v.x, v.y); },
                     [&](const Health& health) { sum += digest(health.points); },
                     [&](const Lifetime& lifetime) { sum += digest(lifetime.seconds); });
        return sum;
    }

private:
    typename Ecs::Entity& pick() { return entities_[random_.below(entities_.size())]; }

    typename Ecs::Entity spawn() {
        const std::uint32_t bits = random_.next();
        const float x = random_.real();
        const Position p{x * 512, x * -256};
        const Velocity v{x, 1 - x};
        const bool in_wave = frame_ > 0 && frame_ <= script.waves_until;
        switch (in_wave ? frame_ / wave_length % 4 : bits >> 30) {
        case 0: return ecs_.ship(p, v, {100}, {bits});
        case 1: return ecs_.bullet(p, v, {2}, {bits});
        case 2: return ecs_.rock(p, {500}, {bits});
        default: return ecs_.spark(p, v, {1});
        }
    }

    Ecs ecs_;
    std::vector<typename Ecs::Entity> entities_;
    Random random_;
    std::size_t frame_ = 0;
    std::size_t owed_ = 0;
    std::uint64_t drawn_ = 0;
};

}  // namespace bench::frame
