// The order in which a frame is drawn, and the HUD.
#include "draw.hpp"

#include <cctype>
#include <cmath>

#include "peer.hpp"

namespace broadside {
namespace {

constexpr Colour violet{196, 160, 255};

void label(Canvas& canvas, Vec2 at, float size, Colour colour, std::string_view words, float align = 0) {
    canvas.text(at + Vec2{1.5F, 2}, size, faded(night, 0.7F), words, align);
    canvas.text(at, size, colour, words, align);
}

void gauge(Canvas& canvas, float y, const char* name, float part, Colour colour) {
    label(canvas, {26, y}, 10, foam, name);
    canvas.box({122, y - 2}, {174, 14}, faded(night, 0.6F), faded(night, 0.6F));
    canvas.box({124, y}, {170 * clamp(part, 0, 1), 10}, colour, mixed(colour, night, 0.25F));
}

void vignette(Canvas& canvas, Colour colour) {
    const Vec2 half{canvas.width / 2, Canvas::height / 2};
    const auto at = [&](int step, float reach) {
        const Vec2 out = direction(static_cast<float>(step) * 0.19635F) * reach;
        return half + Vec2{out.x * half.x, out.y * half.y};
    };
    for (int i = 0; i < 32; ++i)
        canvas.quad({at(i, 0.8F), faded(colour, 0)}, {at(i + 1, 0.8F), faded(colour, 0)}, {at(i + 1, 1.5F), colour},
                    {at(i, 1.5F), colour});
}

/// An arrow at the screen's edge for each ship beyond it: red for a foe, and gold for the other player.
void point_at_ships(Canvas& canvas, const World& world, Vec2 focus, Entity hero) {
    using enum Kind;
    const Vec2 half{canvas.width / 2, Canvas::height / 2};
    for (auto [entity, place, ours] : world.view<pose, sloop::with(helm), sloop::maybe(player)>()) {
        const Vec2 gap = place.at - focus;
        if (entity == hero || (std::abs(gap.x) < half.x + 20 && std::abs(gap.y) < half.y + 20)) continue;
        const Vec2 at = half + gap * std::fmin((half.x - 24) / std::abs(gap.x), (half.y - 60) / std::abs(gap.y));
        const Vec2 arrow[] = {at + unit(gap) * 12, at + rotated({-6, 8}, unit(gap)), at + rotated({-6, -8}, unit(gap))};
        canvas.fan({at, ours ? gold : blood}, arrow, ours ? gold : blood);
    }
}

void draw_rewind(Canvas& canvas, const Game& game) {
    canvas.box({}, {canvas.width, Canvas::height}, {70, 30, 130, 100}, {40, 20, 110, 120});
    for (int band = 0; band < 6; ++band) {
        const float y = std::fmod(static_cast<float>(band) * 131 + seconds_of(game.world) * 170, Canvas::height);
        canvas.box({0, y}, {canvas.width, 26}, faded(violet, 0.2F), faded(violet, 0));
    }
    label(canvas, {canvas.width / 2, 70}, 30, foam, game.ticks_to_rewind() > 0 ? "<< REWIND" : "NO FURTHER", 0.5F);
}

void hull_gauge(Canvas& canvas, float y, const char* name, const Hull& timbers) {
    const float sound = 1 - timbers.damage / timbers.strength;
    gauge(canvas, y, name, sound, mixed(blood, leaf, sound * 2 - 0.4F));
}

void draw_gauges(Canvas& canvas, const World& world, Entity hero) {
    hull_gauge(canvas, 26, "HULL", world.fetch<Kind::hull>(hero));
    const Guns* const battery = world.try_fetch<Kind::guns>(hero);
    if (battery == nullptr) return;
    const auto loaded = [&](float y, const char* name, unsigned wait) {
        gauge(canvas, y, name, 1 - progress({battery->reload, wait}), wait == 0 ? gold : Colour{150, 140, 120});
    };
    loaded(48, "PORT", battery->port_wait);
    loaded(70, "STARBOARD", battery->starboard_wait);
}

void draw_score(Canvas& canvas, const Voyage& log) {
    char words[32];
    std::snprintf(words, sizeof words, "%u", log.score);
    label(canvas, {canvas.width - 28, 26}, 34, gold, words, 1);
    std::snprintf(words, sizeof words, "%u SUNK", log.sunk);
    label(canvas, {canvas.width - 28, 74}, 12, foam, words, 1);
}

/// The two lines are equally long, and are drawn over each other in two colours.
void draw_help(Canvas& canvas, std::string_view keys, std::string_view uses) {
    canvas.box({0, Canvas::height - 56}, {canvas.width, 56}, faded(night, 0), faded(night, 0.8F));
    const float size = std::fmin(10.0F, canvas.width / 124);
    canvas.text({canvas.width / 2, Canvas::height - 26}, size, gold, keys, 0.5F);
    canvas.text({canvas.width / 2, Canvas::height - 26}, size, foam, uses, 0.5F);
}

void draw_instruments(Canvas& canvas, const Game& game, std::string_view notice) {
    const Voyage& log = game.world.fetch<Kind::voyage>();
    const float middle = canvas.width / 2;
    if (const Entity hero = players_ship(game.world)) {
        draw_gauges(canvas, game.world, hero);
    } else if (log.tick > 0 && !game.rewinding()) {
        label(canvas, {middle, 220}, 60, blood, "SUNK", 0.5F);
        label(canvas, {middle, 304}, 16, foam, "HOLD R TO REWIND OR PRESS ENTER FOR A NEW VOYAGE", 0.5F);
    }
    gauge(canvas, 92, "REWIND", progress({Game::memory, game.ticks_to_rewind()}), violet);
    draw_score(canvas, log);
    label(canvas, {middle, Canvas::height - 84}, 18, gold, notice, 0.5F);
    draw_help(canvas,
              "WASD        Q/E       SPACE            R         F5       F9       P        ENTER      F1          ",
              "     SAIL       FIRE        FIRE BOTH    REWIND     SAVE     LOAD    PAUSE        NEW     INSPECTOR");
}

/// Across the middle of the screen, in capitals, and as large as fits.
void announce(Canvas& canvas, const char* start, const char* rest) {
    char words[160];
    std::snprintf(words, sizeof words, "%s%s", start, rest);
    for (char* letter = words; *letter != '\0'; ++letter)
        *letter = static_cast<char>(std::toupper(static_cast<unsigned char>(*letter)));
    const std::string_view line = words;
    const float size = std::fmin(22.0F, (canvas.width - 40) / static_cast<float>(line.size()));
    canvas.box({0, 210}, {canvas.width, 70}, faded(night, 0.7F), faded(night, 0.7F));
    label(canvas, {canvas.width / 2, 245 - size / 2}, size, gold, line, 0.5F);
}

void draw_network(Canvas& canvas, const Peer& peer) {
    const Figures& figures = peer.figures();
    const auto row = [&](float y, const char* name, unsigned number, const char* unit) {
        char words[32];
        std::snprintf(words, sizeof words, "%u %s", number, unit);
        label(canvas, {26, y}, 10, foam, name);
        label(canvas, {124, y}, 10, gold, words);
    };
    row(124, "PING", figures.ping, "MS");
    row(142, "ROLLBACK", figures.rolled_back, "FRAMES/S");
    row(160, "IN", figures.bytes_in, "BYTES/S");
    row(178, "OUT", figures.bytes_out, "BYTES/S");
    if (peer.has_ended()) announce(canvas, "", peer.ending());
    else if (*peer.waiting_for() != '\0') announce(canvas, "waiting for ", peer.waiting_for());
}

/// The world around `focus`. It calls `under_ships` to draw what lies between the sea and the ships.
void draw_world(Canvas& canvas, const World& world, Vec2 focus, auto under_ships) {
    canvas.clear();
    canvas.origin = focus - Vec2{canvas.width, Canvas::height} * 0.5F;
    draw_sea(canvas, world);
    draw_puffs(canvas, world, true);
    draw_islands(canvas, world);
    draw_loot(canvas, world);
    under_ships();
    draw_ships(canvas, world);
    draw_puffs(canvas, world, false);
    canvas.origin = {};
}

}  // namespace

void draw(Canvas& canvas, const Game& game, std::string_view notice) {
    const Vec2 focus = game.world.fetch<Kind::voyage>().focus;
    draw_world(canvas, game.world, focus, [&] {
        for (unsigned ghost = 1; ghost <= 5; ++ghost)
            if (const Ghosts* const future = game.undone(ghost * Game::ghost_span / 5))
                draw_ghosts(canvas, *future, 0.9F - static_cast<float>(ghost) * 0.15F);
    });
    vignette(canvas, game.rewinding() ? Colour{40, 0, 80, 230} : faded(night, 0.55F));
    if (game.rewinding()) draw_rewind(canvas, game);
    point_at_ships(canvas, game.world, focus, players_ship(game.world));
    draw_instruments(canvas, game, notice);
}

void draw(Canvas& canvas, const Peer& peer, const Viewpoint& viewpoint) {
    const World& world = peer.world();
    const Entity hero = ship_in_seat(world, viewpoint.seat);
    draw_world(canvas, world, viewpoint.focus, [] {});
    vignette(canvas, faded(night, 0.55F));
    point_at_ships(canvas, world, viewpoint.focus, hero);
    if (hero) draw_gauges(canvas, world, hero);
    if (const Entity ally = ship_in_seat(world, 1 - viewpoint.seat))
        hull_gauge(canvas, 92, "ALLY", world.fetch<Kind::hull>(ally));
    draw_score(canvas, world.fetch<Kind::voyage>());
    if (peer.seat()) {
        draw_help(canvas, "WASD        Q/E       SPACE            ESC     ",
                  "     SAIL       FIRE        FIRE BOTH      QUIT");
    } else {
        draw_help(canvas, "TAB                         ESC     ", "    FOLLOW THE OTHER SHIP       QUIT");
    }
    draw_network(canvas, peer);
}

}  // namespace broadside
