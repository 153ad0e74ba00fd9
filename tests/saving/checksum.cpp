// The checksum as a hash: no small change to a world leaves it alone, and no two such changes give the same one.
#include "bytes.hpp"

#include <set>

#include <sloop/hierarchy.hpp>
#include <sloop/multi.hpp>
#include <sloop/singleton.hpp>

namespace {

/// No padding, so that every bit is state.
struct Unit {
    double mass;
    std::uint64_t flags;
    std::int64_t gold;
    float x, y;
    std::int32_t hull;
    std::int16_t heat;
    std::uint8_t marks[2];
};

enum Kind { unit, spare, cargo, aboard, sunk, burning, tiles };
using World = sloop::World<sloop::Layout<sloop::Column<unit, Unit>, sloop::Pool<spare, Unit, 80>,
                                         sloop::Multi<cargo, int, 200>, sloop::Parent<aboard>, sloop::Tag<sunk>,
                                         sloop::Tag<burning>, sloop::Singleton<tiles, std::array<int, 130>>>,
                           70>;

struct Trial {
    /// `fill` 0 makes all values alike, which is where a weak hash cancels.
    explicit Trial(int fill) {
        while (const auto entity = world.try_spawn<unit, spare>({}, {})) {
            const int n = fill * static_cast<int>(entity.index() + 1);
            world.fetch<unit>(entity) = {n * 0.1, std::uint64_t{1} << n % 64, -n, static_cast<float>(n), 1, n, 3, {}};
        }
        expect_new();
    }

    void expect_new() { REQUIRE(seen.insert(sloop::checksum(world)).second); }

    template <class T>
    static void flip(T& value, std::size_t bit) {
        reinterpret_cast<std::byte*>(&value)[bit / 8] ^= std::byte{1} << bit % 8;
    }

    Unit& at(std::size_t slot) { return world.fetch<unit>(world.entity_at(slot)); }

    World world;
    std::set<std::uint64_t> seen;
};

}  // namespace

TEST_CASE("any flipped bit changes it, in about half of its own bits") {
    for (const int fill : {0, 1}) {
        Trial trial(fill);
        const std::uint64_t original = sloop::checksum(trial.world);
        std::size_t changes[64]{};
        std::size_t flips = 0;
        for (const std::size_t slot : {0U, 1U, 31U, 63U, 64U, 69U}) {
            for (Unit* const value : {&trial.at(slot), &trial.world.fetch<spare>(trial.world.entity_at(slot))}) {
                for (std::size_t bit = 0; bit < 8 * sizeof(Unit); ++bit, ++flips) {
                    Trial::flip(*value, bit);
                    trial.expect_new();
                    const std::uint64_t changed = sloop::checksum(trial.world) ^ original;
                    for (std::size_t i = 0; i < 64; ++i) changes[i] += changed >> i & 1;
                    Trial::flip(*value, bit);
                }
            }
        }
        for (const std::size_t count : changes) CHECK((count > flips * 45 / 100 && count < flips * 55 / 100));
    }
}

TEST_CASE("the same bit in two values, or two top bits in one, do not cancel") {
    Trial trial(0);
    for (std::size_t bit = 0; bit < 8 * sizeof(Unit); ++bit) {
        for (const std::size_t other : {1U, 2U, 32U, 64U}) {
            for (int twice = 0; twice < 2; ++twice) {
                Trial::flip(trial.at(0), bit);
                Trial::flip(trial.at(other), bit);
                if (twice == 0) trial.expect_new();
            }
        }
    }
    for (std::size_t first = 31; first < 8 * sizeof(Unit); first += 32) {
        for (std::size_t second = first + 32; second < 8 * sizeof(Unit); second += 32) {
            const Unit before = trial.at(5);
            Trial::flip(trial.at(5), first);
            Trial::flip(trial.at(5), second);
            trial.expect_new();
            trial.at(5) = before;
        }
    }
}

TEST_CASE("two swapped values, fields, elements or kinds change it") {
    Trial trial(1);
    const auto swapped = [&](auto& a, auto& b) {
        std::swap(a, b);
        trial.expect_new();
        std::swap(a, b);
    };
    for (std::size_t i = 0; i < 70; ++i) {
        for (std::size_t j = 0; j < i; ++j) {
            swapped(trial.at(i), trial.at(j));
            swapped(trial.at(i).hull, trial.at(j).hull);
            if (i - j != 64) swapped(trial.at(i).flags, trial.at(j).flags);
        }
        if (i > 0) swapped(trial.at(i).x, trial.at(i).y);
        swapped(trial.at(i), trial.world.fetch<spare>(trial.world.entity_at(i)));
    }
    auto& map = trial.world.fetch<tiles>();
    map[0] = 1;
    for (std::size_t i = 1; i < map.size(); ++i) swapped(map[0], map[i]);
}

TEST_CASE("a moved tag, a value that moves to another list, and the order of children change it") {
    Trial trial(0);
    World& world = trial.world;
    for (std::size_t slot = 0; slot < 70; ++slot) {
        for (const Kind tag : {sunk, burning}) {
            world.add(world.entity_at(slot), tag);
            trial.expect_new();
            world.remove(world.entity_at(slot), tag);
        }
    }
    const sloop::Entity a = world.entity_at(0);
    const sloop::Entity b = world.entity_at(1);
    for (const int split : {1, 2}) {
        world.remove_all<cargo>();
        for (int i = 0; i < 3; ++i) sloop::append<cargo>(world, i < split ? a : b, 7);
        trial.expect_new();
    }
    for (const auto order : {std::array{a, b}, std::array{b, a}}) {
        world.remove_all<aboard>();
        for (const sloop::Entity child : order) world.add<aboard>(child, world.entity_at(2));
        trial.expect_new();
    }
}
