// The world that the tests of deltas and of Rewind share: every entry, a storage of the user's, and random play.
#pragma once

// GCC 16 wrongly warns inside the copy constructor of a std::variant that can hold a string.
#if defined(__GNUC__) && !defined(__clang__)
#pragma GCC diagnostic ignored "-Wmaybe-uninitialized"
#endif

#include "bytes.hpp"

#include <map>
#include <memory>
#include <optional>
#include <string>
#include <variant>

#include <sloop/bounded.hpp>
#include <sloop/changed.hpp>
#include <sloop/computed.hpp>
#include <sloop/delta.hpp>
#include <sloop/difference.hpp>
#include <sloop/hierarchy.hpp>
#include <sloop/indexed.hpp>
#include <sloop/link.hpp>
#include <sloop/local.hpp>
#include <sloop/multi.hpp>
#include <sloop/observer.hpp>
#include <sloop/one_of.hpp>
#include <sloop/singleton.hpp>
#include <sloop/storage.hpp>

#include "../toolchain/programs/random.hpp"

namespace armada {

/// A slot retires after 15 entities.
using Entity = sloop::BasicEntity<12, 4>;
using Entities = std::vector<Entity>;
using testing::Bytes;

struct Vec2 {
    float x, y;
};

enum class Rig : std::uint8_t { cutter, brig };

/// It has padding.
struct Hull {
    bool leaks;
    std::int64_t planks;
    Rig rig;
    double draught;
    Entity rammed;
    std::int16_t guns[3];
};

struct Log {
    std::string text;
    int day;
    std::optional<Entity> met;
    std::map<int, int> stores;
    std::variant<int, std::string> orders;
    sloop::Bounded<Vec2, 3> fixes;
};

struct Sails {
    unsigned set : 3;
    int torn;
};

struct Chart {
    std::uint8_t depths[20][20];
    std::vector<std::vector<int>> tides;
};

}  // namespace armada

SLOOP_FIELDS(armada::Sails, set, torn);

namespace armada {

/// A number below 16 that no two entities share, handed out by value.
template <auto kind>
struct Berth : sloop::storage::Entry<kind> {
    template <class Shape>
    class Storage : public sloop::storage::Holds<int> {
        using Slot = sloop::storage::Slot;

    public:
        using Reference = int;
        using ConstReference = int;
        using Pointer = std::optional<int>;
        using ConstPointer = std::optional<int>;

        constexpr void bind(sloop::storage::Arena& arena, std::size_t count) noexcept { numbers_.bind(arena, count); }

        [[nodiscard]] sloop::Fault validate(const auto&, Slot, int number) const noexcept {
            if (number < 0 || number > 15) return sloop::Fault::out_of_range;
            return (taken_ >> number & 1) != 0 ? sloop::Fault::storage_full : sloop::storage::no_fault;
        }

        void construct(Slot slot, int number) noexcept { taken_ |= 1U << (numbers_.items[slot] = number); }
        void destroy(Slot slot) noexcept { taken_ &= ~(1U << reach(slot)); }
        [[nodiscard]] int reach(Slot slot) const noexcept { return numbers_.items[slot]; }

    private:
        unsigned taken_ = 0;
        sloop::storage::Array<int, Shape::capacity> numbers_;
    };
};

// clang-format off
enum class Kind {
    position, hull, log, sails, cargo, aboard, prey, flag, berth, moored, sailing, sunk, asleep, east, moved, chart,
    motto, texture, redraw, volume, sprite
};
// clang-format on
using enum Kind;

inline float east_of(const Vec2& at) {
    return at.x;
}

struct Layout
    : sloop::Layout<sloop::Column<position, Vec2>, sloop::Pool<hull, Hull, 12>, sloop::Column<Kind::log, Log>,
                    sloop::Column<sails, Sails>, sloop::Multi<cargo, int, 40>, sloop::Parent<aboard>, sloop::Link<prey>,
                    sloop::Indexed<flag, int>, Berth<berth>, sloop::OneOf<moored, sailing, sunk>, sloop::Hidden<asleep>,
                    sloop::Computed<east, float, east_of, position>, sloop::Changed<moved, east, aboard>,
                    sloop::Singleton<chart, Chart>, sloop::Singleton<motto, std::string>,
                    sloop::Transient<sloop::Pool<texture, int, 8>>, sloop::Transient<sloop::Changed<redraw, position>>,
                    sloop::Transient<sloop::Singleton<volume, int>>,
                    sloop::Local<sloop::Column<sprite, std::unique_ptr<int>>>> {};

/// Counts what all the worlds of its type hear.
struct Lookout {
    static inline int replacements = 0;
    static inline int others = 0;

    static void on_replace(auto&) { ++replacements; }
    static void on_spawn(auto&, Entity) { ++others; }
    static void on_destroy(auto&, Entity) { ++others; }
};

using Base = sloop::World<Layout, sloop::dynamic, sloop::Handle<Entity>, sloop::Observer<Lookout>>;

struct Memory {
    Bytes bytes;
};

struct World : private Memory, Base {
    explicit World(std::size_t slots = 40) : Memory{Bytes(bytes_for(slots), std::byte{0xa5})}, Base(bytes, slots) {}
};

/// Plays at random, and returns the handles that it was issued.
Entities play(World& world, Random& random, int steps);

/// Requires what must hold of any world.
void check_invariants(World& world);

Bytes delta_between(const World& base, const World& now);

}  // namespace armada
