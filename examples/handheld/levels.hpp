// The levels: which enemies come, where and when. They stay in ROM.
#pragma once

#include "rules.hpp"

namespace handheld {

/// Enemies that enter from the right, one after another.
struct Squad {
    Actor actor;
    std::uint8_t count;
    std::uint8_t y;     // of the first, in pixels
    std::int8_t slope;  // pixels from each to the next
    std::uint8_t gap;   // frames from each to the next
};

/// A kraken ends each level. After the last level, the first comes again.
constexpr Squad squads[] = {
    {Actor::gull, 6, 40, 0, 16},       {Actor::gull, 6, 120, 0, 16},      {Actor::ray, 8, 80, 0, 14},
    {Actor::balloon, 3, 30, 50, 30},   {Actor::gull, 12, 24, 10, 8},      {Actor::ray, 8, 50, 8, 12},
    {Actor::balloon, 4, 140, -36, 24}, {Actor::kraken, 1, 80, 0, 60},

    {Actor::ray, 10, 40, 0, 10},       {Actor::balloon, 5, 24, 28, 12},   {Actor::gull, 16, 144, -8, 6},
    {Actor::ray, 10, 120, -8, 10},     {Actor::balloon, 6, 140, -22, 16}, {Actor::gull, 16, 24, 8, 6},
    {Actor::kraken, 1, 80, 0, 60},

    {Actor::balloon, 6, 24, 22, 8},    {Actor::ray, 12, 36, 8, 8},        {Actor::gull, 20, 148, -6, 5},
    {Actor::balloon, 6, 136, -22, 8},  {Actor::ray, 12, 124, -8, 8},      {Actor::gull, 20, 24, 6, 5},
    {Actor::kraken, 1, 80, 0, 60},
};

/// Moves the level on by a frame, and calls `enter(actor, position)` if an enemy is due.
void advance_level(Game& state, auto enter) {
    const Squad& squad = squads[state.squad];
    if (++state.wait < squad.gap) return;
    state.wait = 0;
    enter(squad.actor, vec((screen_width + 16) * pixel, (squad.y + squad.slope * state.arrived) * pixel));
    if (++state.arrived < squad.count) return;
    state.arrived = 0;
    if (++state.squad == sizeof squads / sizeof squad) state.squad = 0;
}

}  // namespace handheld
