// Layer 0 has the text, layer 1 the sea and layer 2 the sky. Each entity is a hardware sprite.
#include "video.hpp"

#include <array>

#include "art.hpp"
#include "hardware.hpp"

namespace handheld::video {
namespace {

using gba::at;

constexpr int text_layer = 0, sea_layer = 1, sky_layer = 2;
constexpr int first_map = 28;  // the layers' maps are the last 2 KiB blocks of their memory, and their tiles the first
constexpr int map_width = 32, columns = screen_width / 8, rows = screen_height / 8;

// A letter's tile is its ASCII code. Tile 0 is blank.
constexpr int first_sea_tile = 128, first_sky_tile = 160;

// Palettes of 16 colours. Palette 0 is the art's, for both layers and sprites.
constexpr int sky_palette = 1, flash_palette = 1;

constexpr std::uint16_t word(int value) {
    return static_cast<std::uint16_t>(value);
}

constexpr std::uint16_t rgb(int red, int green, int blue) {
    return word(red | green << 5 | blue << 10);
}

/// The index of each letter's colour.
constexpr auto colour_of = [] {
    std::array<std::uint8_t, 128> indices{};
    for (std::uint8_t i = 0; i < 16; ++i) indices[static_cast<unsigned char>(art::palette[i].letter)] = i;
    return indices;
}();

unsigned colour(char letter) {
    return colour_of[static_cast<unsigned char>(letter)];
}

/// The first tile of each actor. Its second pose follows its first.
constexpr auto first_tiles = [] {
    std::array<std::uint16_t, std::size(art::actors)> tiles{};
    for (std::size_t i = 1; i < tiles.size(); ++i)
        tiles[i] = word(tiles[i - 1] + 2 * art::actors[i - 1].size * art::actors[i - 1].size / 64);
    return tiles;
}();

/// Cuts a picture into tiles of 8 by 8 pixels, with 4 bits for each. `pixel_at(x, y)` gives a colour's index.
void load(std::uintptr_t memory, int first_tile, int width, int height, auto pixel_at) {
    volatile std::uint32_t* to = at<std::uint32_t>(memory) + first_tile * 8;
    for (int top = 0; top < height; top += 8) {
        for (int left = 0; left < width; left += 8) {
            for (int y = top; y < top + 8; ++y) {
                std::uint32_t line = 0;
                for (int x = left + 7; x >= left; --x) line = line << 4 | pixel_at(x, y);
                *to++ = line;
            }
        }
    }
}

volatile std::uint16_t& cell(int layer, int column, int row) {
    return at(gba::layer_tiles)[(first_map + layer) * 1024 + row * map_width + column];
}

void load_sprites() {
    for (std::size_t actor = 0; actor < first_tiles.size(); ++actor) {
        const art::Drawing& drawing = art::actors[actor];
        const int size = drawing.size;
        load(gba::sprite_tiles, first_tiles[actor], size, 2 * size, [&](int x, int y) {
            const int pose = y >= size ? 1 : 0;
            return colour(drawing.rows[(y - pose * size) * (2 * size + 1) + pose * (size + 1) + x]);
        });
    }
}

/// Each letter gets a shadow, below and to the right.
void load_font() {
    constexpr int size = art::letter_size, stride = art::letters_in_row * (size + 1) - 1;
    for (int i = 0; art::letters[i] != '\0'; ++i) {
        const char* const corner =
            art::font + i / art::letters_in_row * size * stride + i % art::letters_in_row * (size + 1);
        const auto ink = [&](int x, int y) {
            return x >= 0 && x < size && y >= 0 && y < size ? colour(corner[y * stride + x]) : 0;
        };
        load(gba::layer_tiles, art::letters[i], 8, 8, [&](int x, int y) {
            if (const unsigned own = ink(x - 1, y - 1)) return own;
            return ink(x - 2, y - 2) != 0 ? colour('k') : 0;
        });
    }
}

void load_scenery() {
    constexpr int sea_columns = art::sea_width / 8, sea_rows = art::sea_height / 8, shades = 15;
    load(gba::layer_tiles, first_sea_tile, art::sea_width, art::sea_height,
         [](int x, int y) { return colour(art::sea[y * art::sea_width + x]); });
    // A dusk, with a checkerboard between one shade and the next.
    for (int i = 0; i < shades; ++i)
        at(gba::layer_colours)[sky_palette * 16 + 1 + i] = rgb(1 + i * i / 9, 2 + i * i / 24, 8 + i / 2);
    load(gba::layer_tiles, first_sky_tile, 8, screen_height,
         [](int x, int y) { return static_cast<unsigned>(1 + (y + (x + y) % 2 * 5) * shades / (screen_height + 5)); });
    for (int column = 0; column < map_width; ++column) {
        for (int row = 0; row < rows; ++row)
            cell(sky_layer, column, row) = word(sky_palette << 12 | (first_sky_tile + row));
        for (int row = 0; row < sea_rows; ++row)
            cell(sea_layer, column, rows - sea_rows + row) =
                word(first_sea_tile + row * sea_columns + column % sea_columns);
    }
}

void write(int column, int row, const char* text) {
    while (*text != '\0') cell(text_layer, column++, row) = word(*text++);
}

void write_number(int column, int row, int digits, std::uint32_t value) {
    for (; digits > 0; --digits, value /= 10)
        cell(text_layer, column + digits - 1, row) = word('0' + static_cast<int>(value % 10));
}

void show_banner(Banner banner) {
    static constinit Banner shown = Banner::none;
    if (banner == shown) return;
    shown = banner;
    for (int row = 6; row <= 12; ++row)
        for (int column = 0; column < columns; ++column) cell(text_layer, column, row) = 0;
    switch (banner) {
    case Banner::none: return;
    case Banner::rewinding: return write(12, 6, "REWIND");
    case Banner::saving: return write(12, 6, "SAVING");
    case Banner::saved: write(12, 6, "SAVED"); break;
    case Banner::not_saved: write(10, 6, "NOT SAVED"); break;
    case Banner::sunk: write(13, 6, "SUNK"); break;
    case Banner::paused: write(10, 6, "SKY SLOOP"); break;
    }
    if (banner != Banner::sunk) {
        write(7, 9, "START   PLAY");
        write(7, 10, "SELECT  SAVE");
    }
    write(7, 11, "L       REWIND");
    write(7, 12, "R       NEW GAME");
}

/// A sprite is three 16-bit attributes, in a row of four.
IN_FAST_RAM void show_sprites(const Screen& screen) {
    constexpr int hidden = 1 << 9;
    volatile std::uint16_t* entry = at(gba::sprite_table);
    for (std::size_t i = 0; i < capacity; ++i, entry += 4) {
        if (i >= screen.count) {
            entry[0] = hidden;
            continue;
        }
        const Screen::Figure& figure = screen.figures[i];
        const auto actor = static_cast<std::size_t>(figure.sprite.actor);
        const int size = art::actors[actor].size;
        const int priority = figure.sprite.actor == Actor::star ? 2 : 1;
        entry[0] = word((figure.y - size / 2) & 0xff);
        entry[1] = word(((figure.x - size / 2) & 0x1ff) | size / 16 << 14);
        entry[2] = word((first_tiles[actor] + figure.sprite.pose * size * size / 64) | priority << 10 |
                        (figure.flashing ? flash_palette << 12 : 0));
    }
}

}  // namespace

void start() {
    for (int i = 0; i < 16; ++i) {
        const art::Colour& one = art::palette[i];
        at(gba::layer_colours)[i] = rgb(one.red, one.green, one.blue);
        at(gba::sprite_colours)[i] = rgb(one.red, one.green, one.blue);
        at(gba::sprite_colours)[flash_palette * 16 + i] = rgb(31, 16 + one.green / 2, 16 + one.blue / 2);
    }
    load_sprites();
    load_font();
    load_scenery();
    write(1, 0, "SCORE");
    write(21, 0, "LEVEL");
    show_sprites({});
    // A layer's number is also its priority, and the lowest is in front.
    for (const int layer : {text_layer, sea_layer, sky_layer})
        at(gba::layer_control)[layer] = word((first_map + layer) << 8 | layer);
    constexpr int tiles_in_sequence = 1 << 6, three_layers = 7 << 8, sprites = 1 << 12;
    *at(gba::display_control) = tiles_in_sequence | three_layers | sprites;
}

void show(const Screen& screen, const Game& state, Banner banner) {
    show_sprites(screen);
    at(gba::layer_scroll)[2 * sea_layer] = static_cast<std::uint16_t>(state.frame / 2);
    write_number(7, 0, 6, state.score);
    for (int life = 0; life < first_state.lives; ++life) cell(text_layer, 15 + life, 0) = life < state.lives ? '*' : 0;
    write_number(27, 0, 2, state.level + 1U);
    show_banner(banner);
}

}  // namespace handheld::video
