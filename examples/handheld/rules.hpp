// The game's components, numbers and arithmetic. Nothing here knows how entities are stored, so the version on sloop
// (game.cpp) and its twin on plain arrays (measure/plain.cpp) share all of it.
#pragma once

#include <cstddef>
#include <cstdint>

namespace handheld {

constexpr std::size_t capacity = 128;  // as many as a Game Boy Advance has sprites
constexpr int screen_width = 240, screen_height = 160;

/// Distances are in 64ths of a pixel, since these chips have no floating point.
constexpr int pixel_bits = 6;
constexpr int pixel = 1 << pixel_bits;

/// Aligned so that it is copied with one load, not with a call of memcpy.
struct alignas(4) Vec2 {
    std::int16_t x, y;
};

constexpr Vec2 vec(int x, int y) {
    return {static_cast<std::int16_t>(x), static_cast<std::int16_t>(y)};
}

constexpr Vec2 operator+(Vec2 a, Vec2 b) {
    return vec(a.x + b.x, a.y + b.y);
}

/// Everything that can be on the screen.
enum class Actor : std::uint8_t {
    ship,
    ball,
    rocket,
    gull,
    ray,
    balloon,
    kraken,
    ink,
    coin,
    keg,
    blast,
    spark,
    star,
};

/// From the centre to the edges, in pixels.
struct Box {
    std::uint8_t x, y;
};

struct Sprite {
    Actor actor;
    std::uint8_t pose;  // 0 or 1
};

/// Counts frames, for animations and guns.
struct Timer {
    std::uint8_t period, elapsed;

    /// True once in each period.
    bool tick() {
        if (++elapsed < period) return false;
        elapsed = 0;
        return true;
    }
};

struct Wave {
    std::uint8_t height, phase;
};

struct Boss {
    std::uint16_t age;
};

struct Pickup {
    std::uint8_t points, power;
};

/// The bits are those of a Game Boy Advance's keypad.
using Keys = unsigned;
namespace key {
constexpr Keys a = 1, b = 2, select = 4, start = 8, right = 16, left = 32, up = 64, down = 128, r = 256, l = 512;
}

/// What belongs to no entity. It starts as all zeros, which keeps the world out of flash.
struct Game {
    std::uint32_t frame, score, dice;
    std::uint8_t lives, power;
    std::uint8_t shield;  // frames for which the ship cannot be hit
    std::uint8_t level, squad, arrived, wait;

    /// A random number of that many bits.
    int roll(int bits) {
        dice = dice * 1664525 + 1013904223;
        return static_cast<int>(dice >> (32 - bits));
    }
};

constexpr std::uint8_t most_power = 2, shield_frames = 120;
constexpr Game first_state{0, 0, 1718, 5, 0, shield_frames, 0, 0, 0, 0};
constexpr int sight = 200 * pixel;  // of a rocket
constexpr Vec2 harbour = vec(32 * pixel, 80 * pixel);

constexpr int magnitude(int value) {
    return value < 0 ? -value : value;
}

constexpr int distance(Vec2 a, Vec2 b) {
    return magnitude(a.x - b.x) + magnitude(a.y - b.y);
}

constexpr bool overlap(Vec2 a, const Box& a_box, Vec2 b, const Box& b_box) {
    return magnitude(a.x - b.x) < (a_box.x + b_box.x) * pixel && magnitude(a.y - b.y) < (a_box.y + b_box.y) * pixel;
}

constexpr bool off_screen(Vec2 at) {
    constexpr int margin = 24 * pixel;
    return at.x < -margin || at.x > screen_width * pixel + margin || at.y < -margin ||
           at.y > screen_height * pixel + margin;
}

/// A velocity of roughly that speed. It shrinks the gap step by step, since these chips cannot divide.
constexpr Vec2 towards(Vec2 from, Vec2 to, int speed) {
    int x = to.x - from.x, y = to.y - from.y;
    while (magnitude(x) + magnitude(y) > speed) {
        x -= x / 4;
        y -= y / 4;
    }
    return vec(x, y);
}

/// Turns a rocket an eighth of the way to its target.
constexpr Vec2 homing(Vec2 velocity, Vec2 from, Vec2 to) {
    const Vec2 wanted = towards(from, to, 5 * pixel);
    return vec(velocity.x + ((wanted.x - velocity.x) >> 3), velocity.y + ((wanted.y - velocity.y) >> 3));
}

/// The ship stops at the edges of the screen.
constexpr Vec2 helm(Keys keys, Vec2 at) {
    constexpr int speed = 3 * pixel / 2;
    int x = 0, y = 0;
    if ((keys & key::left) != 0 && at.x > 10 * pixel) x = -speed;
    if ((keys & key::right) != 0 && at.x < (screen_width - 10) * pixel) x = speed;
    if ((keys & key::up) != 0 && at.y > 20 * pixel) y = -speed;
    if ((keys & key::down) != 0 && at.y < (screen_height - 10) * pixel) y = speed;
    return vec(x, y);
}

/// The next vertical speed along a wave, which repeats after 64 frames.
constexpr std::int16_t swing(Wave& wave) {
    return static_cast<std::int16_t>((magnitude(++wave.phase % 64 - 32) - 16) * wave.height);
}

/// A boss comes in from the right, which takes 56 frames, and then patrols 48 pixels down and up from the middle.
constexpr Vec2 patrol(const Boss& boss, Vec2 at) {
    if (at.x > 200 * pixel) return vec(-pixel, 0);
    return vec(0, ((boss.age + 8) & 128) != 0 ? -pixel * 3 / 4 : pixel * 3 / 4);
}

/// A spark's speed along one axis.
inline std::int16_t scatter(Game& state) {
    return static_cast<std::int16_t>(state.roll(8) - 128);
}

constexpr void wound(std::uint8_t& health, std::uint8_t damage) {
    health = static_cast<std::uint8_t>(health > damage ? health - damage : 0);
}

constexpr void reward(Game& state, const Pickup& prize) {
    state.score += prize.points;
    if (state.power < most_power) state.power += prize.power;
}

/// The enemies, listed once a frame so that each shot is tested against only those.
class Targets {
public:
    struct Target {
        Vec2 at;
        Box box;
        std::uint16_t id;
    };

    void add(std::uint16_t id, Vec2 at, const Box& box) { list_[count_++] = {at, {box.x, box.y}, id}; }

    /// The first that overlaps that box, or null.
    const Target* hit_by(Vec2 at, const Box& box) const {
        for (const Target* target = list_; target != list_ + count_; ++target)
            if (overlap(at, box, target->at, target->box)) return target;
        return nullptr;
    }

private:
    std::size_t count_ = 0;
    Target list_[capacity];
};

/// One frame's picture.
struct Screen {
    struct Figure {
        std::int16_t x, y;  // of the centre, in pixels
        Sprite sprite;
        bool flashing;
    };

    void put(Vec2 at, const Sprite& sprite, bool flashing) {
        Figure& figure = figures[count++];
        figure.x = static_cast<std::int16_t>(at.x >> pixel_bits);
        figure.y = static_cast<std::int16_t>(at.y >> pixel_bits);
        figure.sprite.actor = sprite.actor;
        figure.sprite.pose = sprite.pose;
        figure.flashing = flashing;
    }

    std::uint32_t count;
    Figure figures[capacity];
};

// game.cpp and measure/plain.cpp each define these four.

void new_game();
/// Plays one frame.
void step(Keys keys);
void draw(Screen& screen);
const Game& status();

}  // namespace handheld
