// Marching. This is the everyday file whose time to compile is measured: six passes, and nothing else.
#include <algorithm>
#include <cmath>

#include "world.hpp"

namespace strategy {

void run_movement(World& world) {
    using enum Kind;
    using sloop::readonly, sloop::without;

    world.view<goal, waypoint, idle>().each([&](Entity unit, Vec2& next, sloop::Instances<Vec2> route) {
        next = route[0];
        route.erase(0);
        world.remove<idle>(unit);
    });

    world.view<heading, readonly(position), readonly(goal), without(idle)>().each(
        [&](Entity unit, Vec2& towards, const Vec2& at, const Vec2& to) {
            const float distance = std::hypot(to.x - at.x, to.y - at.y);
            if (distance < 4) world.add<idle>(unit);
            else towards = {(to.x - at.x) / distance, (to.y - at.y) / distance};
        });

    world.view<velocity, readonly(heading), readonly(speed), readonly(stamina), readonly(weather)>().each(
        [](Vec2& v, const Vec2& towards, float top, float breath, const Weather& sky) {
            const float pace = top * breath * (1 - sky.mud);
            v = {towards.x * pace + sky.wind, towards.y * pace};
        });

    // Those who flee go back the way they came.
    world.view<velocity, fleeing>().each([](Vec2& v) { v = {-v.x, -v.y}; });

    world.view<position, readonly(velocity), readonly(map), without(idle), without(fighting)>().each(
        [](Vec2& at, const Vec2& v, const Map& land) {
            at.x = std::clamp(at.x + v.x, 0.0F, land.width);
            at.y = std::clamp(at.y + v.y, 0.0F, land.height);
        });

    world.view<stamina, without(idle), without(mounted)>().each(
        [](float& breath) { breath = std::max(0.5F, breath - 0.002F); });
}

}  // namespace strategy
