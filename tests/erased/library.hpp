// The world of these tests: every sort of kind, an enum with gaps, narrow handles, and components that call back.
// Only library.cpp knows its type, as only a library would.
#pragma once

#include "support/testing.hpp"

#include <memory>
#include <vector>

#include <sloop/export.hpp>

extern "C" SLOOP_API const sloop_layout* harbour_layout();

namespace harbour {

enum Kind : sloop_kind {
    position = -3,
    diary = 0,
    flag = 2,
    cargo = 9,
    parrots = 10,
    key = 11,
    sunk = 40,
    in_port = 41,
    moved = 42,
    wind = 70,
    aboard = 71,
    bearing = 90,
    hail = 91,
    distant = sloop_kind{1} << 40,
};

inline constexpr Kind kinds[] = {position, diary, flag, cargo,  parrots, key,  sunk,
                                 in_port,  moved, wind, aboard, bearing, hail, distant};
inline constexpr sloop_kind no_kind = 1;

using Handle = sloop::BasicEntity<8, 8>;

struct Vec2 {
    float x, y;
    bool operator==(const Vec2&) const = default;
};

struct alignas(64) Flag {
    const int colour;
};

enum class Seal : std::uint64_t {};

struct Diary {
    std::string title = "day";
    char port[4] = "";
    std::vector<Vec2> route{{1, 2}, {3, 4}};
    std::uint8_t pages = 0;
    bool wet = false;
    Seal seal{};
    Handle author;
    std::optional<int> lost;
    unsigned miles = 0;
    std::vector<bool> watches{false, false};
};

enum class Moment { observer, constructor, destructor };

/// What the observer and the parrots call, if it is set. The entity is the observer's.
inline void (*hook)(Moment, sloop_entity) = nullptr;

inline void call_hook(Moment moment, sloop_entity entity = 0) {
    if (hook != nullptr) hook(moment, entity);
}

struct Parrot {
    static inline int alive = 0;
    int words = 0;

    Parrot() noexcept { ++alive; }
    Parrot(const Parrot& other) : words(other.words) {
        call_hook(Moment::constructor);
        ++alive;
    }
    Parrot& operator=(const Parrot&) = default;
    ~Parrot() {
        --alive;
        call_hook(Moment::destructor);
    }
};

/// Calls `f` from inside `each_run` over the positions of a world of `harbour_layout`.
void inside_run(sloop_world* world, void (*f)());

/// The checksum of such a world.
std::uint64_t checksum(const sloop_world* world);

/// A world that C made, and short ways to use it.
struct Port {
    explicit Port(std::size_t capacity = 16) {
        REQUIRE(sloop_world_create(harbour_layout(), capacity, nullptr, &world) == SLOOP_OK);
    }
    Port(const Port&) = delete;
    Port& operator=(const Port&) = delete;
    ~Port() {
        hook = nullptr;
        CHECK(sloop_world_destroy(world) == SLOOP_OK);
    }

    sloop_entity spawn() const {
        sloop_entity entity = 0;
        REQUIRE(sloop_spawn(world, &entity) == SLOOP_OK);
        REQUIRE(add(entity, position, Vec2{1, 2}) == SLOOP_OK);
        return entity;
    }

    template <class T>
    sloop_status add(sloop_entity entity, sloop_kind kind, const T& value) const {
        return sloop_add(world, entity, kind, &value, sizeof value);
    }

    template <class T>
    T get(sloop_entity entity, sloop_kind kind, std::size_t instance = 0) const {
        T value{};
        CHECK(sloop_get(world, entity, kind, instance, &value, sizeof value) == SLOOP_OK);
        return value;
    }

    std::size_t count(sloop_entity entity, sloop_kind kind) const {
        std::size_t instances = 99;
        CHECK(sloop_instances(world, entity, kind, &instances) == SLOOP_OK);
        return instances;
    }

    /// Gives the default value, which C cannot.
    void give(sloop_entity entity, const char* name) const {
        REQUIRE(world->any.add(sloop::Entity::from_bits(entity), world->any.find_kind(name)) == sloop::Outcome::ok);
    }

    sloop_world* world = nullptr;
};

}  // namespace harbour

template <>
struct sloop::Fields<harbour::Parrot> {
    static void visit(auto& field, auto& parrot) { field("words", parrot.words); }
};
