// Given one path, saves a world there. Given more, loads each and prints its checksum, the seals of two deltas,
// and the handle that comes next.
#include <cinttypes>
#include <cstdio>
#include <cstdlib>

#include <sloop/delta.hpp>

#include "../../saving/format1.hpp"

namespace {

format1::World world;

bool save_to(const char* path) {
    format1::populate(world);
    std::FILE* const file = std::fopen(path, "wb");
    const auto sink = [file](std::span<const std::byte> part) {
        return std::fwrite(part.data(), 1, part.size(), file) == part.size();
    };
    return file != nullptr && sloop::save(world, sink) && std::fclose(file) == 0;
}

bool load_from(const char* path) {
    std::FILE* const file = std::fopen(path, "rb");
    if (file == nullptr) return false;
    const sloop::Result result = sloop::load(world, [file](std::size_t offset, std::span<std::byte> part) {
        return std::fseek(file, static_cast<long>(offset), SEEK_SET) == 0 &&
               std::fread(part.data(), 1, part.size(), file) == part.size();
    });
    std::fclose(file);
    std::printf("%s", result.message());
    return static_cast<bool>(result);
}

/// The seal is a hash of all the delta's bytes.
void send(format1::World& receiver, const format1::World& now) {
    static std::byte bytes[4096];
    const std::size_t size = sloop::save_delta(receiver, now, bytes).size;
    if (!sloop::load_delta(receiver, bytes) || sloop::checksum(receiver) != sloop::checksum(now)) std::exit(1);
    std::printf(" ");
    for (std::size_t i = size - 8; i < size; ++i) std::printf("%02x", static_cast<unsigned>(bytes[i]));
}

/// One delta gives every form of value, and the other edits every form of number.
void send_deltas() {
    using enum format1::Kind;
    static const format1::World empty;
    static format1::World receiver;
    static format1::World later;
    receiver.copy_from(empty);
    send(receiver, world);

    later.copy_from(world);
    later.view<position>().each([](format1::Vec2& at) { at = {at.x * 3, at.y * 2}; });
    later.view<ship>().each([](format1::Ship& boat) {
        boat.flag[1] = '\xf1';
        boat.rig = boat.rig == format1::galleon ? format1::brig : format1::galleon;
        boat.mark = format1::Mark::plain;
        boat.gold = -boat.gold;
        boat.crew /= 3;
        boat.guns[0] = {32000, !boat.guns[0].loaded};
    });
    later.view<extremes, sloop::with(asleep)>().each([](format1::Extremes& ends) {
        ends = {127, 0, INT64_MAX, 1, {1, 2, 3, 4, 5}, {-0.1, 0}};
    });
    later.add<aboard>(later.entity_at(258), later.spawn<sunk>());
    later.destroy(later.entity_at(3));
    send(receiver, later);
}

void describe() {
    using enum format1::Kind;
    const format1::Ship& pearl = world.fetch<ship>(world.query({cargo}).first());
    std::printf(" %016" PRIx64 " %ld %zu %d %d %g", sloop::checksum(world), pearl.gold, pearl.crew, pearl.rig,
                pearl.mark == format1::Mark::accented, world.fetch<east>(world.entity_at(63)));
    send_deltas();
    const sloop::Entity next = world.spawn<position>({});
    std::printf(" %" PRIu32 ":%" PRIu32 "\n", next.index(), next.generation());
}

}  // namespace

int main(int count, char** arguments) {
    if (count == 2 && !save_to(arguments[1])) return 1;
    if (count == 2) describe();
    for (int i = 1; count > 2 && i < count; ++i) {
        if (!load_from(arguments[i])) return 1;
        describe();
    }
}
