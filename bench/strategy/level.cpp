// The map that a game starts on. This file's time to compile is that of `spawn_json`.
#include <cstdio>

#include <sloop/json.hpp>

#include "world.hpp"

namespace strategy {

bool load_level(World& world) {
    const sloop::Result result = sloop::spawn_json(world, R"({
        "singletons": {
            "dice": 1, "gold": {"of": [500, 500]}, "map": {"width": 400, "height": 200},
            "weather": {"wind": 0.01, "mud": 0.1}, "balance": {"soldier_cost": 50, "army_limit": 4200}
        },
        "entities": [
            {"id": "west", "town": {"people": 900}, "side": 0, "position": {"x": 20, "y": 100}},
            {"in_town": "west", "building": true, "side": 0, "barracks": {"period": 4},
             "position": {"x": 30, "y": 90}},
            {"in_town": "west", "building": true, "side": 0, "farm": {"yield": 1800}, "market": {"price": 4}},
            {"in_town": "west", "building": true, "side": 0, "wall": {"length": 40}, "tower": {"damage": 6},
             "position": {"x": 150, "y": 100}, "sight": 90, "target": null,
             "weapon": {"damage": 4, "reload": 2, "range": 90}},
            {"id": "east", "town": {"people": 900}, "side": 1, "position": {"x": 380, "y": 100}},
            {"in_town": "east", "building": true, "side": 1, "barracks": {"period": 3},
             "position": {"x": 370, "y": 90}},
            {"in_town": "east", "building": true, "side": 1, "farm": {"yield": 1700}, "market": {"price": 4}},
            {"deposit": {"left": 100000}, "position": {"x": 200, "y": 10}}
        ]
    })");
    if (!result) std::fprintf(stderr, "error: %s\n", result.message());
    return static_cast<bool>(result);
}

}  // namespace strategy
