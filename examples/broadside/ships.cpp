// Drawing ships and cannonballs.
#include <cmath>

#include "draw.hpp"

namespace broadside {
namespace {

constexpr Colour iron{30, 32, 40};

/// A ship's own coordinates: `at` takes distances forward and to starboard, in ship's lengths.
struct Deck {
    Pose place;
    float size;
    float opacity = 1;

    [[nodiscard]] Vec2 at(float x, float y) const { return place.at + rotated(Vec2{x, y} * size, place.heading); }
    [[nodiscard]] Colour paint(Colour colour) const { return faded(mixed({14, 70, 110}, colour, opacity), opacity); }
};

void draw_outline(Canvas& canvas, const Deck& deck, float inset, Colour middle, Colour rim, float blur = 1.2F) {
    constexpr Vec2 side[] = {{0.55F, 0.008F}, {0.46F, 0.075F}, {0.34F, 0.135F}, {0.18F, 0.178F},
                             {0, 0.19F},      {-0.2F, 0.185F}, {-0.38F, 0.16F}, {-0.5F, 0.12F}};
    Vec2 outline[16];
    for (std::size_t i = 0; i < 8; ++i) {
        const Vec2 point{side[i].x * (1 - inset * 0.5F), side[i].y * (1 - inset)};
        outline[i] = deck.at(point.x, point.y);
        outline[15 - i] = deck.at(point.x, -point.y);
    }
    canvas.fan({deck.place.at, middle}, outline, rim, blur);
}

void draw_hull(Canvas& canvas, const Deck& deck, int cannons, Colour trim) {
    const Colour shade = faded(night, 0.35F * deck.opacity);
    draw_outline(canvas, {{deck.place.at + Vec2{6, 8}, deck.place.heading}, deck.size}, 0, shade, shade, 9);
    draw_outline(canvas, deck, -0.06F, faded(foam, 0), faded(foam, 0.55F * deck.opacity), 5);
    for (int gun = 0; gun < cannons; ++gun) {
        const float x = ((static_cast<float>(gun) + 0.5F) / static_cast<float>(cannons) - 0.5F) * 0.6F;
        canvas.line(deck.at(x, -0.225F), deck.at(x, 0.225F), 3.6F, deck.paint(iron));
    }
    canvas.line(deck.at(0.5F, 0), deck.at(0.72F, 0), 2.4F, deck.paint({96, 58, 30}));
    draw_outline(canvas, deck, 0, deck.paint({74, 42, 24}), deck.paint({62, 34, 20}));
    draw_outline(canvas, deck, 0.16F, deck.paint(trim), deck.paint(trim));
    draw_outline(canvas, deck, 0.28F, deck.paint({214, 170, 112}), deck.paint({160, 112, 64}));
    for (const float y : {-0.075F, -0.025F, 0.025F, 0.075F})
        canvas.line(deck.at(-0.4F, y), deck.at(0.36F - std::abs(y), y), 1, faded({90, 54, 26}, 0.3F * deck.opacity));
    canvas.line(deck.at(-0.27F, -0.12F), deck.at(-0.27F, 0.12F), 2, deck.paint({96, 58, 30}));
}

void draw_rigging(Canvas& canvas, const Deck& deck, const Ship& vessel, const Helm& orders, Colour flag, float time) {
    const auto masts = static_cast<float>(vessel.masts);
    for (int mast = 0; mast < vessel.masts; ++mast) {
        const auto number = static_cast<float>(mast);
        const float x = 0.42F * ((number + 0.5F) / masts - 0.5F) * (0.9F + masts * 0.12F) - 0.04F;
        const Deck yard{{deck.at(x, 0), turned(deck.place.heading, 0.16F + orders.rudder * 0.1F)}, deck.size};
        const float span = mast == (vessel.masts - 1) / 2 ? 0.37F : 0.3F;
        const float belly =
            (0.09F + 0.08F * orders.sail + 0.008F * std::sin(time * 5 + number)) * (1.3F - masts * 0.15F);
        Vec2 cloth[9];
        Vec2 shadow[9];
        for (int i = 0; i < 9; ++i) {
            const float y = static_cast<float>(i - 4) / 4;
            cloth[i] = yard.at(belly * (1 - y * y * y * y * 0.55F - y * y * 0.45F), y * span);
            shadow[i] = cloth[i] + Vec2{4, 6};
        }
        const Vec2 middle = yard.at(belly * 0.55F, 0);
        const Colour shade = faded(night, 0.28F * deck.opacity);
        canvas.fan({middle + Vec2{4, 6}, shade}, shadow, shade, 3);
        canvas.fan({middle, deck.paint(mixed(vessel.sails, foam, 0.25F))}, cloth,
                   deck.paint(mixed(vessel.sails, night, 0.14F)));
        canvas.line(yard.at(0, -span), yard.at(0, span), 2.2F, deck.paint({84, 50, 26}));
        canvas.disc(yard.place.at, 2.6F, deck.paint({62, 34, 20}));
    }
    const Vec2 pennant[] = {deck.at(-0.5F, -0.04F), deck.at(-0.7F, 0.04F * std::sin(time * 7)), deck.at(-0.5F, 0.04F)};
    canvas.fan({deck.at(-0.55F, 0), deck.paint(flag)}, pennant, deck.paint(flag));
}

void draw_turret(Canvas& canvas, const Deck& deck, const Turret& gun) {
    const Vec2 at = deck.place.at + rotated(gun.mount, deck.place.heading);
    const float recoil = clamp(8 + static_cast<float>(gun.wait) - static_cast<float>(gun.reload), 0, 8) * 0.6F;
    canvas.disc(at, 5.2F, deck.paint(iron));
    canvas.line(at, at + gun.aim * (13 - recoil), 3.8F, deck.paint(iron));
    canvas.disc(at, 3, deck.paint({206, 164, 78}));
}

}  // namespace

void draw_ships(Canvas& canvas, const World& world) {
    using enum Kind;
    for (auto [entity, vessel, place, battery, orders, timbers, time, ours] :
         world.view<ship, pose, sloop::maybe(guns), sloop::maybe(helm), sloop::maybe(hull), sloop::maybe(life),
                    sloop::maybe(player)>()) {
        if (!canvas.shows(place.at, vessel.length)) continue;
        const float sunk = time != nullptr ? progress(*time) : 0;
        const Deck deck{{place.at, turned(place.heading, sunk * 0.6F)}, vessel.length * (1 - sunk * 0.25F), 1 - sunk};
        const Colour flag = ours ? gold : blood;
        draw_hull(canvas, deck, battery != nullptr ? battery->per_side : 0, ours ? gold : Colour{128, 76, 40});
        draw_rigging(canvas, deck, vessel, orders != nullptr ? *orders : Helm{}, flag, seconds_of(world));
        for (const Entity part : sloop::children<part_of>(world, entity))
            if (const Turret* const gun = world.try_fetch<turret>(part)) draw_turret(canvas, deck, *gun);
        if (ours || orders == nullptr || timbers == nullptr || timbers->damage <= 0) continue;
        const Vec2 bar = place.at - Vec2{22, vessel.length * 0.55F + 10};
        canvas.line(bar, bar + Vec2{44, 0}, 7, faded(night, 0.7F));
        canvas.line(bar, bar + Vec2{44 * clamp(1 - timbers->damage / timbers->strength, 0, 1), 0}, 4, blood);
    }
    for (auto [entity, ball, place] : world.view<shot, pose>()) {
        const float radius = clamp(1.6F + ball.damage * 0.3F, 2, 4);
        const Colour trail = ball.players ? Colour{255, 236, 170, 170} : Colour{255, 130, 100, 200};
        const Vec2 across = starboard(place.heading) * (radius + 1);
        canvas.triangle({place.at + across, trail}, {place.at - across, trail},
                        {place.at - place.heading * 34, faded(trail, 0)});
        canvas.disc(place.at + Vec2{5, 7}, radius * 0.6F, faded(night, 0.3F), 3);
        canvas.disc(place.at, radius, iron);
    }
}

void draw_ghosts(Canvas& canvas, const Ghosts& ghosts, float opacity) {
    const Colour glow = faded({226, 206, 255}, opacity);
    for (const auto& [place, size] : ghosts.ships) draw_outline(canvas, {place, size}, 0, faded(glow, 0.1F), glow, 3);
    for (const Vec2 at : ghosts.shots) canvas.disc(at, 3, glow);
}

}  // namespace broadside
