// Drawing. It only reads the game, so it cannot affect the outcome.
#pragma once

#include "canvas.hpp"
#include "game.hpp"

namespace broadside {

inline constexpr Colour foam{236, 250, 252};
inline constexpr Colour gold{255, 208, 84};
inline constexpr Colour blood{240, 84, 70};
inline constexpr Colour leaf{112, 220, 130};
inline constexpr Colour night{5, 20, 38};

/// A whole frame. `notice` is shown above the keys.
void draw(Canvas& canvas, const Game& game, std::string_view notice);

/// Which player's ship a window follows, and where its camera is.
struct Viewpoint {
    std::size_t seat = 0;
    Vec2 focus;
};

class Peer;

/// A whole frame of a network game.
void draw(Canvas& canvas, const Peer& peer, const Viewpoint& viewpoint);

// The layers of a frame, in scenery.cpp and ships.cpp.
void draw_sea(Canvas& canvas, const World& world);
void draw_islands(Canvas& canvas, const World& world);
void draw_puffs(Canvas& canvas, const World& world, bool on_water);
void draw_loot(Canvas& canvas, const World& world);
void draw_ships(Canvas& canvas, const World& world);
void draw_ghosts(Canvas& canvas, const Ghosts& ghosts, float opacity);

inline float seconds_of(const World& world) {
    return static_cast<float>(world.fetch<Kind::voyage>().tick) / ticks_per_second;
}

/// How much of its life has passed, from 0 to 1.
inline float progress(const Life& time) {
    return clamp(static_cast<float>(time.age) / static_cast<float>(time.span), 0, 1);
}

}  // namespace broadside
