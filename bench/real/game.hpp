// The real frame, which has the size of a real game's: 2% of the entities are replaced, 5% toggle a status, and then
// the systems run.
#pragma once

#include <array>
#include <utility>
#include <vector>

#include "../harness.hpp"
#include "systems.hpp"

namespace bench::real {

inline constexpr std::size_t populations[] = {1000, 10'000, 100'000};

/// The hashes are part of the workload's definition: a port to any other library must arrive at them too.
inline Case real_case(std::size_t population) {
    constexpr std::uint64_t hashes[] = {0x0735ef2006fac8ba, 0x9be24f40432346ed, 0xd5b24e74a3ca9a78};
    Case work{.name = "real_frame/" + std::to_string(population),
              .population = population,
              .ageing = 1000,
              .measure = Measure::halves};
    for (std::size_t i = 0; i < std::size(populations); ++i)
        if (populations[i] == population) work.expected = hashes[i];
    return work;
}

/// A spawn draws one of these tickets, which names its bundle. The nth bundle has 1000 / n of them.
inline constexpr auto tickets = [] {
    std::array<std::uint8_t, 3766> all{};
    std::size_t next = 0;
    for (std::uint8_t bundle = 0; next < all.size(); ++bundle)
        for (int i = 0; i < 1000 / (bundle + 1); ++i) all[next++] = bundle;
    return all;
}();

/// Fills a component from a seed. Float fields start at a fraction and rise by 0.25 each. Integer fields start between
/// 1 and 64 and rise by 1.
template <class T, int... field>
T component(std::uint32_t seed, std::integer_sequence<int, field...>) {
    if constexpr (requires { T{0.5F}; }) return {static_cast<float>(seed >> 8) * 0x1p-24F + 0.25F * field...};
    else return {static_cast<std::int32_t>(seed & 63) + 1 + field...};
}

template <class T>
T component(std::uint32_t seed) {
    return component<T>(seed, std::make_integer_sequence<int, sizeof(T) / 4>{});
}

template <class Ecs>
class Game final : public Workload {
public:
    explicit Game(std::size_t population) : ecs_(population), entities_(population) {
        for (Entity& entity : entities_) entity = spawn_one_of(Bundles{});
    }

    void prepare() override {
        for (std::size_t left = entities_.size() / 50; left > 0; --left) {
            Entity& entity = pick();
            ecs_.destroy(entity);
            entity = spawn_one_of(Bundles{});
        }
        toggle_each_of(Statuses{});
    }

    void step() override { sum_ += run_systems(ecs_); }

    std::uint64_t result() override { return hash_of(Kinds{}); }

private:
    using Entity = typename Ecs::Entity;

    Entity& pick() { return entities_[random_.below(entities_.size())]; }

    template <class... T, class... Tags>
    static Entity spawn(Bundle<List<T...>, Tags...> bundle, Ecs& ecs, std::uint32_t seed) {
        return ecs.spawn(bundle, component<T>(seed)...);
    }

    template <class... All>
    Entity spawn_one_of(List<All...>) {
        static constexpr Entity (*spawners[])(
            Ecs&, std::uint32_t){[](Ecs& ecs, std::uint32_t seed) { return spawn(All{}, ecs, seed); }...};
        const std::size_t bundle = tickets[random_.below(tickets.size())];
        return spawners[bundle](ecs_, random_.next());
    }

    template <class Status>
    void toggle(std::size_t count) {
        for (; count > 0; --count) ecs_.template toggle<Status>(pick());
    }

    template <class... All>
    void toggle_each_of(List<All...>) {
        (toggle<All>((entities_.size() / 20 + index_of<All, All...>) / sizeof...(All)), ...);
    }

    /// FNV-1a, over the number and then the bytes of each kind that each entity has.
    template <class... All>
    std::uint64_t hash_of(List<All...>) {
        std::uint64_t hash = sum_;
        for (const Entity entity : entities_) (mix<All>(hash, entity, index_of<All, All...>), ...);
        return hash;
    }

    template <class T>
    void mix(std::uint64_t& hash, Entity entity, std::size_t number) {
        if (!ecs_.template has<T>(entity)) return;
        constexpr std::uint64_t prime = 0x100000001b3;
        hash = (hash ^ number) * prime;
        if constexpr (!std::is_empty_v<T>)
            for (const auto word :
                 std::bit_cast<std::array<std::uint32_t, sizeof(T) / 4>>(ecs_.template get<T>(entity)))
                for (int shift = 0; shift < 32; shift += 8) hash = (hash ^ (word >> shift & 255)) * prime;
    }

    Ecs ecs_;
    std::vector<Entity> entities_;
    Random random_;
    std::uint64_t sum_ = 0;
};

}  // namespace bench::real
