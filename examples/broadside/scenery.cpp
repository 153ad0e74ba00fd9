// Drawing the sea, the islands, particles and loot.
#include <cmath>

#include "draw.hpp"

namespace broadside {
namespace {

/// From 0 to 1, and always the same for a place.
float noise(int x, int y, unsigned salt) {
    unsigned bits = static_cast<unsigned>(x) * 0x9e3779b1 ^ static_cast<unsigned>(y) * 0x85ebca77 ^ salt * 0xc2b2ae3d;
    bits = (bits ^ bits >> 15) * 0x2c1b3c6d;
    return static_cast<float>((bits ^ bits >> 13) & 0xffff) / 65536;
}

/// Calls `f(x, y, corner)` for the squares of a grid that are on the screen.
void each_square(const Canvas& canvas, float side, auto f) {
    const auto square = [side](float at) { return static_cast<int>(std::floor(clamp(at / side, -1e6F, 1e6F))); };
    for (int y = square(canvas.origin.y) - 1; y <= square(canvas.origin.y + Canvas::height); ++y)
        for (int x = square(canvas.origin.x) - 1; x <= square(canvas.origin.x + canvas.width); ++x)
            f(x, y, Vec2{static_cast<float>(x), static_cast<float>(y)} * side);
}

void draw_palm(Canvas& canvas, Vec2 at, float size, float angle) {
    canvas.disc(at + Vec2{5, 6}, size * 0.5F, {10, 50, 30, 80}, size * 0.5F);
    for (int i = 0; i < 7; ++i) {
        const Vec2 out = direction(angle + static_cast<float>(i) * 0.9F) * size;
        const Vec2 frond[] = {at, at + rotated({0.6F, -0.2F}, out), at + out, at + rotated({0.55F, 0.16F}, out)};
        canvas.fan({at + out * 0.5F, {120, 200, 90}}, frond, {36, 120, 62});
    }
    canvas.disc(at, 1.6F, {110, 72, 40});
}

}  // namespace

void draw_sea(Canvas& canvas, const World& world) {
    const float time = seconds_of(world);
    const float edge = world.fetch<Kind::voyage>().sea_radius;
    const auto water = [&](Vec2 at) {
        const float swell = std::sin(at.x * 0.006F + at.y * 0.004F + time * 0.5F) +
                            std::sin(at.y * 0.011F - at.x * 0.005F - time * 0.7F) * 0.6F;
        const Colour open = mixed({12, 82, 132}, {22, 128, 164}, 0.5F + swell * 0.24F);
        return Vertex{at, mixed(open, {6, 32, 66}, (length(at) - edge + 60) / 220)};
    };
    each_square(canvas, 64, [&](int, int, Vec2 at) {
        canvas.quad(water(at), water(at + Vec2{64, 0}), water(at + Vec2{64, 64}), water(at + Vec2{0, 64}));
    });
    each_square(canvas, 76, [&](int x, int y, Vec2 corner) {
        const float phase = std::fmod(time * 0.22F + noise(x, y, 1), 1.0F);
        const Vec2 at = corner + Vec2{noise(x, y, 2), noise(x, y, 3)} * 60 + Vec2{phase * 14, phase * 5};
        const float size = 6 + noise(x, y, 4) * 8;
        const Colour crest = faded({170, 226, 240}, std::sin(phase * 3.14F) * 0.36F);
        for (const float side : {-size, size}) {
            canvas.line(at + Vec2{side * 0.05F, -2}, at + Vec2{side * 0.45F, 1}, 1.4F, crest);
            canvas.line(at + Vec2{side * 0.55F, 1}, at + Vec2{side * 1.2F, 1}, 1.4F, faded(crest, 0.7F));
        }
    });
    for (int i = 0; i < 64; ++i) {
        const Vec2 buoy = direction(static_cast<float>(i) * 0.09817F) * (edge + 45);
        canvas.ring(buoy, 10 + 2 * std::sin(time * 2 + static_cast<float>(i)), 2, faded(foam, 0.4F));
        canvas.disc(buoy, 5, i % 2 == 0 ? blood : foam);
    }
}

void draw_islands(Canvas& canvas, const World& world) {
    using enum Kind;
    const float time = seconds_of(world);
    world.view<island, pose>().each([&](Entity entity, float radius, const Pose& place) {
        if (!canvas.shows(place.at, radius + 120)) return;
        const auto seed = static_cast<int>(entity.index());
        const auto layer = [&](float size, float ragged, Colour middle, Colour rim, float blur) {
            Vec2 outline[48];
            for (int i = 0; i < 48; ++i) {
                const float angle = static_cast<float>(i) * 0.1309F;
                const float bays = std::sin(angle * 2 + noise(seed, 0, 5) * 6) * 0.07F +
                                   std::sin(angle * 3 + noise(seed, 1, 5) * 6) * 0.07F + std::sin(angle * 7) * ragged;
                outline[i] = place.at + direction(angle) * (size + radius * bays);
            }
            canvas.fan({place.at, middle}, outline, rim, blur);
        };
        layer(radius + 14, 0.01F, {80, 220, 205, 200}, {70, 210, 200, 170}, 70);
        layer(radius + 3 + 3 * std::sin(time * 1.4F), 0.025F, foam, faded(foam, 0.75F), 5);
        layer(radius * 0.96F, 0.015F, {255, 240, 190}, {226, 198, 138}, 1.5F);
        layer(radius * 0.7F, 0.035F, {104, 176, 84}, {66, 146, 74}, 2);
        layer(radius * 0.36F, 0.03F, {150, 196, 104}, {92, 166, 80}, 6);
        for (int i = 0; i < 9 && static_cast<float>(i) * 14 < radius; ++i) {
            const Vec2 out = direction(static_cast<float>(i) * 2.4F) * (radius * (0.25F + noise(seed, i, 6) * 0.45F));
            draw_palm(canvas, place.at + out, 14 + noise(seed, i, 7) * 7, noise(seed, i, 8) + std::sin(time) * 0.08F);
        }
    });
}

void draw_puffs(Canvas& canvas, const World& world, bool on_water) {
    using enum Kind;
    for (auto [entity, particle, place, time] : world.view<puff, pose, life>()) {
        if ((particle.look <= Look::splash) != on_water || !canvas.shows(place.at, particle.size * 4)) continue;
        const float t = progress(time);
        const float size = particle.size;
        const Vec2 at = place.at;
        switch (particle.look) {
        case Look::wake:
            canvas.disc(at, size * 0.2F, faded(foam, (1 - t) * (1 - t) * 0.3F), size * (0.7F + t));
            for (const float side : {-1.0F, 1.0F}) {
                const Vec2 crest = at + starboard(place.heading) * (side * size * (1 + t * 2.2F));
                canvas.line(crest, crest + rotated({-8, side * 2}, place.heading), 2, faded(foam, (1 - t) * 0.45F));
            }
            break;
        case Look::splash:
            canvas.ring(at, size * std::sqrt(t), 2 + size * 0.06F, faded(foam, 1 - t));
            canvas.disc(at, size * 0.2F, faded(foam, 0.8F - t * 2), size * 0.2F);
            break;
        case Look::smoke:
            canvas.disc(at + Vec2{8, 10}, size * t, faded(night, (1 - t) * 0.18F), size);
            canvas.disc(at, size * (0.3F + t * 0.8F), faded({232, 230, 226}, (1 - t) * 0.75F), size * (0.4F + t));
            break;
        case Look::fire:
            canvas.disc(at, size * 0.5F, faded({255, 120, 30}, 1 - t), size * 1.1F);
            canvas.disc(at, size * 0.4F * (1 - t), faded({255, 240, 160}, 1.5F - t * 1.5F), size * 0.4F);
            break;
        case Look::splinter:
            canvas.line(at, at + rotated(direction(t * 5), place.heading) * (size * 1.6F), 2.4F,
                        faded({190, 134, 76}, 3 - t * 3));
            break;
        case Look::glint:
            for (const Vec2 ray : {Vec2{size, 0}, Vec2{0, size}})
                canvas.line(at - ray * (1 - t), at + ray * (1 - t), 2, gold);
            break;
        }
    }
}

void draw_loot(Canvas& canvas, const World& world) {
    using enum Kind;
    for (auto [entity, cargo, place, time] : world.view<loot, pose, sloop::maybe(life)>()) {
        if (time != nullptr && progress(*time) > 0.85F && time->age / 8 % 2 == 0) continue;
        const float bob = std::sin(seconds_of(world) * 3 + static_cast<float>(entity.index()));
        const Vec2 along = turned(place.heading, bob * 0.2F);
        const Vec2 across = starboard(along);
        const Vec2 at = place.at;
        canvas.disc(at, 6, faded(cargo.gold > 0 ? gold : leaf, 0.6F), 20 + bob * 3);
        canvas.ring(at, 16 + bob * 2, 1.5F, faded(foam, 0.5F));
        if (cargo.gold > 0) {
            canvas.line(at - along * 6, at + along * 6, 14, {112, 62, 28});
            for (const float band : {-5.0F, 5.0F})
                canvas.line(at + along * band - across * 6, at + along * band + across * 6, 2.5F, gold);
            canvas.disc(at, 1.8F, gold);
        } else {
            canvas.disc(at, 9, {30, 120, 70});
            for (const Vec2 arm : {Vec2{5, 0}, Vec2{0, 5}}) canvas.line(at - arm, at + arm, 3.5F, foam);
        }
    }
}

}  // namespace broadside
