// A handheld shooter's world of 20 kinds, to measure the flash that saving adds to it. COST_OF is 0 for the game alone,
// 1 with `checksum`, and 2 with `save` and `load`.
#include <sloop/singleton.hpp>
#include <sloop/sloop.hpp>
#include <sloop/snapshot.hpp>

#include "../../examples/firmware/board/board.hpp"

namespace {

// clang-format off
struct Vec2 { std::int16_t x, y; };
struct Box { std::uint8_t width, height; };
struct Sprite { std::uint8_t tile, palette; };
struct Animation { std::uint8_t frame, frames, wait; };
struct Health { std::int8_t points, shield; };
struct Gun { std::uint8_t reload, wait, spread; };
struct Homing { sloop::BasicEntity<8, 8> prey; std::int16_t turn; };
struct Wave { std::uint8_t phase, height; };
struct Boss { std::uint8_t stage; std::uint16_t timer; };
struct Pickup { std::uint8_t sort, amount; };
struct Game { std::uint32_t score, random; std::uint16_t frame; std::uint8_t lives; };
// clang-format on

enum Kind {
    position,
    velocity,
    box,
    sprite,
    animation,
    health,
    damage,
    lifetime,
    points,
    gun,
    homing,
    wave,
    boss,
    pickup,
    player,
    enemy,
    bullet,
    friendly,
    blinking,
    game
};

using World = sloop::World<
    sloop::Layout<sloop::Column<position, Vec2>, sloop::Column<velocity, Vec2>, sloop::Column<box, Box>,
                  sloop::Column<sprite, Sprite>, sloop::Column<animation, Animation>, sloop::Column<health, Health>,
                  sloop::Column<damage, std::uint8_t>, sloop::Column<lifetime, std::uint8_t>,
                  sloop::Column<points, std::uint16_t>, sloop::Pool<gun, Gun, 16>, sloop::Pool<homing, Homing, 8>,
                  sloop::Pool<wave, Wave, 24>, sloop::Pool<boss, Boss, 1>, sloop::Pool<pickup, Pickup, 4>,
                  sloop::Tag<player>, sloop::Tag<enemy>, sloop::Tag<bullet>, sloop::Tag<friendly>, sloop::Tag<blinking>,
                  sloop::Singleton<game, Game>>,
    128, sloop::Handle<sloop::BasicEntity<8, 8>>>;

World world;

void play() {
    const auto hero = world.spawn<position, box, sprite, health, gun, player>({8, 80}, {8, 8}, {}, {3, 0}, {4, 0, 1});
    world.spawn<position, velocity, wave, points, animation, enemy>({160, 40}, {-1, 0}, {0, 9}, std::uint16_t{50}, {});
    world.spawn<position, velocity, homing, damage, lifetime, bullet>({150, 40}, {-2, 0}, {hero, 3}, std::uint8_t{1},
                                                                      std::uint8_t{2});
    world.spawn<boss, pickup, blinking>({1, 300}, {2, 5});
    for (; world.fetch<game>().frame < 3; ++world.fetch<game>().frame) {
        world.view<position, velocity>().each([](Vec2& at, const Vec2& step) {
            at = {static_cast<std::int16_t>(at.x + step.x), static_cast<std::int16_t>(at.y + step.y)};
        });
        world.view<lifetime>().each([](World::Entity entity, std::uint8_t& left) {
            if (left-- == 0) world.destroy(entity);
        });
    }
}

}  // namespace

std::uint32_t run() {
    play();
#if COST_OF == 1
    return static_cast<std::uint32_t>(sloop::checksum(world));
#elif COST_OF == 2
    static std::byte page[1024];
    if (!sloop::save(world, page)) return 0;
    world.fetch<game>().frame = 0;
    if (!sloop::load(world, page)) return 0;
#endif
    return world.fetch<game>().frame;
}
