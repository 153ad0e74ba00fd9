// The keyboard and the clock, for every way of playing in a window.
#pragma once

#include <algorithm>
#include <utility>

#include "rules.hpp"
#include "window.hpp"

namespace broadside {

class Keyboard {
public:
    /// Call it for each key that goes down, so that a press shorter than a tick still counts.
    void tap(SDL_Scancode key) {
        for (const Binding& binding : bindings)
            if (binding.key == key) tapped_ |= binding.meaning;
    }

    /// The keys that are held, or were tapped since `forget_taps`.
    [[nodiscard]] Keys keys(const Window& window) const {
        Keys keys = tapped_;
        for (const Binding& binding : bindings)
            if (window.held(binding.key)) keys |= binding.meaning;
        return keys;
    }

    void forget_taps() { tapped_ = 0; }

private:
    struct Binding {
        SDL_Scancode key;
        Keys meaning;
    };

    static constexpr Binding bindings[] = {
        {SDL_SCANCODE_A, key_left},      {SDL_SCANCODE_LEFT, key_left},
        {SDL_SCANCODE_D, key_right},     {SDL_SCANCODE_RIGHT, key_right},
        {SDL_SCANCODE_W, key_faster},    {SDL_SCANCODE_UP, key_faster},
        {SDL_SCANCODE_S, key_slower},    {SDL_SCANCODE_DOWN, key_slower},
        {SDL_SCANCODE_Q, key_fire_port}, {SDL_SCANCODE_E, key_fire_starboard},
        {SDL_SCANCODE_R, key_rewind},    {SDL_SCANCODE_SPACE, key_fire_port | key_fire_starboard},
    };

    Keys tapped_ = 0;
};

class Ticker {
public:
    /// Waits for the next tick, and gives how many are due. A slow machine skips pictures, but after a stall the game
    /// does not race to catch up.
    Uint64 wait() {
        while (clock() == done_) SDL_Delay(1);
        const Uint64 before = std::exchange(done_, clock());
        return std::min<Uint64>(done_ - before, 10);
    }

private:
    static Uint64 clock() { return SDL_GetTicks64() * ticks_per_second / 1000; }

    Uint64 done_ = clock();
};

}  // namespace broadside
