// Saves go to two areas in turn. An area is one byte that counts the saves, and then an image of the world:
//
//     | count | image ...          | count | image ...          |
//     0                            16 KiB                       32 KiB
//
// The count is written last, so an area does not look newer until its image is whole.
#include "cartridge.hpp"

#include <sloop/image.hpp>

#include "hardware.hpp"

namespace handheld::cartridge {
namespace {

constexpr std::size_t area_size = 16 * 1024;
static_assert(1 + sloop::image_size<World> <= area_size);

/// The area with the last whole save, which the next save must leave alone.
constinit std::size_t current = 0;

// The save memory has an 8-bit bus, so memcpy would garble it. Code that reads it must not run from ROM.

IN_FAST_RAM void read(std::size_t address, std::span<std::byte> to) {
    const volatile std::byte* from = gba::at<std::byte>(gba::save_memory + address);
    for (std::byte& byte : to) byte = *from++;
}

/// Reads each byte back, and returns false if one differs.
IN_FAST_RAM bool write(std::size_t address, std::span<const std::byte> from) {
    volatile auto* to = gba::at<std::byte>(gba::save_memory + address);
    for (const std::byte byte : from) {
        *to = byte;
        if (*to++ != byte) return false;
    }
    return true;
}

int count_of(std::size_t area) {
    std::byte count{};
    read(area * area_size, {&count, 1});
    return std::to_integer<int>(count);
}

}  // namespace

bool load(World& into) {
    const std::size_t newer = count_of(1) == (count_of(0) + 1) % 256 ? 1 : 0;
    for (const std::size_t area : {newer, 1 - newer}) {
        current = area;
        const auto source = [](std::size_t offset, std::span<std::byte> part) {
            read(current * area_size + 1 + offset, part);
            return true;
        };
        if (sloop::load_image(into, source)) return true;
    }
    return false;
}

bool save(const World& from) {
    const std::size_t area = 1 - current;
    std::size_t address = area * area_size + 1;
    const auto sink = [&](std::span<const std::byte> part) {
        address += part.size();
        return write(address - part.size(), part);
    };
    const auto count = static_cast<std::byte>(count_of(current) + 1);
    if (!sloop::save_image(from, sink) || !write(area * area_size, {&count, 1})) return false;
    current = area;
    return true;
}

}  // namespace handheld::cartridge
