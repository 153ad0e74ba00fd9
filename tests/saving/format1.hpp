// The layout that reads the kept files of each format, and the world that they hold. It has every way to hold a kind
// and every form of value. The files are never written again, so no name or type here may change.
#pragma once

#include <array>
#include <cstdint>
#include <limits>
#include <optional>
#include <string>
#include <vector>

#include <sloop/changed.hpp>
#include <sloop/computed.hpp>
#include <sloop/fields.hpp>
#include <sloop/hierarchy.hpp>
#include <sloop/multi.hpp>
#include <sloop/singleton.hpp>
#include <sloop/sloop.hpp>
#include <sloop/transient.hpp>

namespace format1 {

struct Vec2 {
    float x, y;
    bool operator==(const Vec2&) const = default;
};

// The width of the first depends on the compiler's flags, and the sign of the second on the CPU.
enum Rig { cutter, brig, galleon = 200 };
enum class Mark : char { plain = 'p', accented = '\xe9' };

struct Gun {
    std::int16_t heat;
    bool loaded;
    bool operator==(const Gun&) const = default;
};

struct Ship {
    std::string name;
    char flag[4];
    Rig rig;
    Mark mark;
    long gold;
    std::size_t crew;
    std::array<Gun, 2> guns;
    std::optional<sloop::Entity> target;
    bool operator==(const Ship&) const = default;
};

struct Extremes {
    std::int8_t tiny;
    std::uint8_t octet;
    std::int64_t lowest;
    std::uint64_t highest;
    float floats[5];
    double doubles[2];
};

struct Nothing {
    bool operator==(const Nothing&) const = default;
};

struct Chart {
    std::vector<Chart> parts;
    Nothing nothing;
    int depth;
    bool operator==(const Chart&) const = default;
};

struct Clock {
    std::uint32_t day;
    double hour;
};

}  // namespace format1

template <>
struct sloop::Fields<format1::Clock> {
    static constexpr unsigned version = 2;
    static void visit(auto& field, auto& clock) {
        field("day", clock.day);
        if (field.version() >= 2) field("hour", clock.hour);
    }
};

namespace format1 {

enum class Kind { position, ship, extremes, chart, cargo, aboard, sunk, asleep, moved, clock, east, texture };

inline float east_of(const Vec2& position) {
    return position.x;
}

using Layout =
    sloop::Layout<sloop::Column<Kind::position, Vec2>, sloop::Pool<Kind::ship, Ship, 4>,
                  sloop::Pool<Kind::extremes, Extremes, 1>, sloop::Pool<Kind::chart, Chart, 1>,
                  sloop::Multi<Kind::cargo, int, 8>, sloop::Parent<Kind::aboard>, sloop::Tag<Kind::sunk>,
                  sloop::Hidden<Kind::asleep>, sloop::Changed<Kind::moved, Kind::position>,
                  sloop::Singleton<Kind::clock, Clock>, sloop::Computed<Kind::east, float, east_of, Kind::position>,
                  sloop::Transient<sloop::Column<Kind::texture, const char*>>>;

/// Large enough for its blocks to have lanes.
using World = sloop::World<Layout, 300>;

/// What was done to a new world before the files were written.
inline void populate(World& world) {
    using enum Kind;
    for (int i = 0; i < 66; ++i) world.spawn<position>({static_cast<float>(i), -0.5F});
    world.remove_all<moved>();
    for (int i = 0; i < 200; ++i) {
        world.destroy(world.entity_at(64));
        world.spawn<position>({64, 64});
    }
    world.destroy(world.entity_at(65));

    const auto wreck = world.spawn<ship, sunk>({"", {}, cutter, Mark::plain, 0, 0, {}, {}});
    const auto pearl = world.spawn<ship, position, texture>({"Perle noire \xe2\x9a\x93",
                                                             "FR",
                                                             galleon,
                                                             Mark::accented,
                                                             -2000000000,
                                                             4000000000,
                                                             {{{-300, true}, {7, false}}},
                                                             wreck},
                                                            {10, 5}, "pearl.png");
    for (const int weight : {3, -1, 100000}) sloop::append<cargo>(world, pearl, weight);

    const auto parrot = world.spawn<asleep>();
    const auto cook = world.spawn<asleep>();
    const auto captain = world.spawn<asleep>();
    world.add<aboard>(captain, pearl);
    world.add<aboard>(cook, pearl);
    world.add<aboard>(parrot, captain);

    using Float = std::numeric_limits<float>;
    world.add<extremes>(cook, {-128,
                               255,
                               INT64_MIN,
                               UINT64_MAX,
                               {-0.0F, Float::infinity(), -Float::infinity(), Float::denorm_min(),
                                __builtin_bit_cast(float, 0xffc12345U)},
                               {0.1, __builtin_bit_cast(double, std::uint64_t{0x7ff8000000000abc})}});
    world.add<chart>(captain, {{{{{{}, {}, 2}}, {}, 1}, {{}, {}, 1}}, {}, 0});
    world.fetch<clock>() = {1718, 6.25};
}

}  // namespace format1
