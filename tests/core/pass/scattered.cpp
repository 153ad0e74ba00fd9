// Passes over a large world whose matches are whole, scattered, rare and missing by turns.
#include "support/testing.hpp"

#include <iterator>
#include <memory>
#include <random>

#include "support/fleet.hpp"

namespace {

using namespace testing;
using sloop::Entity;

struct Point {
    float x, y;
};

struct Layout : sloop::Layout<sloop::Column<crew, Point>, sloop::Column<rum, Point>, sloop::Tag<sunk>> {};

/// Over two units of blocks, and a ragged end.
constexpr std::size_t capacity = 8300;
using World = sloop::World<Layout, capacity>;

/// Fills the world. Every few blocks have their own share of matches, and some are emptied.
void scatter(World& world, std::minstd_rand& random) {
    constexpr unsigned percents[] = {0, 2, 15, 50, 50, 75, 90, 100};
    while (!world.full()) world.spawn<crew, rum>({0, 0}, {static_cast<float>(world.size()), 1});
    for (std::size_t slot = 0; slot < capacity;) {
        const unsigned percent = percents[random() % std::size(percents)];
        const bool emptied = random() % 8 == 0;
        for (const std::size_t end = slot + 64 * (1 + random() % 20); slot < end && slot < capacity; ++slot) {
            if (emptied) world.destroy(world.entity_at(slot));
            else if (random() % 100 >= percent) world.add<sunk>(world.entity_at(slot));
        }
    }
}

Entity first_match(const World& world, std::size_t from) {
    for (std::size_t slot = from; slot < capacity; ++slot)
        if (const Entity entity = world.entity_at(slot); entity && !world.has<sunk>(entity)) return entity;
    return {};
}

}  // namespace

TEST_CASE("each match is written once, with its own components, however the matches lie") {
    for (unsigned seed = 1; seed <= 8; ++seed) {
        CAPTURE(seed);
        std::minstd_rand random(seed);
        const auto world = std::make_unique<World>();
        scatter(*world, random);
        world->view<crew, sloop::readonly(rum), sloop::without(sunk)>().each([](Point& at, const Point& step) {
            at.x += step.x;
            at.y += step.y;
        });
        std::size_t wrong = 0;
        for (const Entity entity : world->query({})) {
            const Point expected = world->has<sunk>(entity) ? Point{0, 0} : world->fetch<rum>(entity);
            if (world->fetch<crew>(entity).x != expected.x || world->fetch<crew>(entity).y != expected.y) ++wrong;
        }
        CHECK(wrong == 0);
    }
}

TEST_CASE("a change at any point of a scattered pass is heeded from the next step on") {
    const auto world = std::make_unique<World>();
    for (unsigned seed = 1; seed <= 24; ++seed) {
        CAPTURE(seed);
        std::minstd_rand random(seed);
        world->clear();
        scatter(*world, random);
        const auto afloat = world->view<crew, sloop::without(sunk)>();
        std::size_t calm_steps = random() % (afloat.count() + 1);
        std::size_t wrong = 0;
        Entity expected = first_match(*world, 0);
        afloat.each([&](Entity entity, Point&) {
            if (entity != expected) ++wrong;
            if (calm_steps-- == 0) {
                calm_steps = random() % 200;
                for (const std::size_t reach : {2U, 60U, 600U}) {
                    const Entity other = world->entity_at(entity.index() + random() % reach);
                    if (other && !world->remove<sunk>(other)) world->destroy(other);
                }
            }
            expected = first_match(*world, entity.index() + 1);
        });
        CHECK(wrong == 0);
        CHECK_FALSE(expected);
    }
}
