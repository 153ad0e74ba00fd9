// examples/pirates.cpp on EnTT, with the one header that it needs. Only its time to compile is measured.
#include <cstdio>

#include <entt/entity/registry.hpp>

namespace {

struct Position {
    float x, y;
};

struct Velocity {
    float x, y;
};

struct Ship {
    const char* name;
    int crew;
    int rum;
};

struct Treasure {
    int doubloons;
};

struct Sunk {};

void report(const entt::registry& registry) {
    std::puts("Fleet report:");
    for (const entt::entity afloat : registry.view<Ship, Position>(entt::exclude<Sunk>)) {
        const Ship& vessel = registry.get<Ship>(afloat);
        const Position& at = registry.get<Position>(afloat);
        std::printf("  %s at (%.1f, %.1f), crew=%d, rum=%d\n", vessel.name, at.x, at.y, vessel.crew, vessel.rum);
    }
}

void sail(entt::registry& registry) {
    registry.view<Position, const Velocity>(entt::exclude<Sunk>).each([](Position& at, const Velocity& speed) {
        at.x += speed.x;
        at.y += speed.y;
    });
}

void loot(entt::registry& registry, entt::entity raider, entt::entity chest) {
    Ship& vessel = registry.get<Ship>(raider);
    vessel.rum += 5;
    vessel.crew += registry.get<Treasure>(chest).doubloons / 100;
    registry.destroy(chest);
}

entt::entity spawn(entt::registry& registry, auto... values) {
    const entt::entity entity = registry.create();
    (registry.emplace<decltype(values)>(entity, values), ...);
    return entity;
}

}  // namespace

int main() {
    entt::registry registry;
    const auto pearl = spawn(registry, Ship{"Black Pearl", 28, 14}, Position{10, 5}, Velocity{3, 1});
    const auto revenge = spawn(registry, Ship{"Queen Anne's Revenge", 40, 9}, Position{-4, 2}, Velocity{2, 0});
    registry.emplace<Sunk>(spawn(registry, Ship{"Wreck of Nassau", 0, 0}, Position{100, -30}));
    const auto chest = spawn(registry, Treasure{250}, Position{14, 6});

    std::puts("Before sailing:");
    report(registry);

    sail(registry);
    loot(registry, pearl, chest);
    registry.remove<Velocity>(revenge);

    std::puts("\nAfter one raid:");
    report(registry);
}
