// The twin's counterpart of ../blueprints.hpp: what each actor starts with. A zero means that it lacks that component.
#pragma once

#include "../rules.hpp"

namespace handheld {

enum class Role : std::uint8_t { scenery, player, shot, seeker, enemy, boss, hazard, pickup };

struct Design {
    Role role;
    Box box;  // all but scenery have one
    std::uint8_t animation, health, damage, lifetime, points, reload, wave, power;
    Vec2 velocity;
};

// clang-format off
/// In the order of Actor.
constexpr Design designs[] = {
    // role         box       anim health damage life points reload wave power velocity
    {Role::player,  {4, 4},   8,   0,     0,     0,   0,     0,     0,   0,    {0, 0}},       // ship
    {Role::shot,    {3, 3},   0,   0,     1,     0,   0,     0,     0,   0,    {256, 0}},     // ball
    {Role::seeker,  {3, 3},   2,   0,     2,     100, 0,     0,     0,   0,    {64, 0}},      // rocket
    {Role::enemy,   {6, 5},   8,   1,     1,     0,   10,    0,     0,   0,    {-96, 0}},     // gull
    {Role::enemy,   {7, 5},   12,  3,     1,     0,   20,    0,     6,   0,    {-64, 0}},     // ray
    {Role::enemy,   {6, 7},   16,  8,     1,     0,   50,    70,    1,   0,    {-32, 0}},     // balloon
    {Role::boss,    {13, 14}, 16,  120,   1,     0,   250,   50,    0,   0,    {0, 0}},       // kraken
    {Role::hazard,  {2, 2},   4,   0,     1,     0,   0,     0,     0,   0,    {0, 0}},       // ink
    {Role::pickup,  {8, 8},   8,   0,     0,     0,   25,    0,     0,   0,    {-48, 0}},     // coin
    {Role::pickup,  {10, 10}, 8,   0,     0,     0,   5,     0,     2,   1,    {-48, 0}},     // keg
    {Role::scenery, {},       8,   0,     0,     15,  0,     0,     0,   0,    {0, 0}},       // blast
    {Role::scenery, {},       10,  0,     0,     20,  0,     0,     0,   0,    {0, 0}},       // spark
    {Role::scenery, {},       20,  0,     0,     0,   0,     0,     0,   0,    {-64, 0}},     // star
};
// clang-format on

}  // namespace handheld
