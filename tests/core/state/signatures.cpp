// Large worlds index which blocks have which kinds. If that index lost a block, a pass would miss its entities.
#include "support/testing.hpp"

#include <memory>
#include <random>
#include <vector>

#include <sloop/changed.hpp>
#include <sloop/sloop.hpp>

#include "support/worlds.hpp"

namespace {

using namespace testing;
using sloop::Entity;
using Entities = std::vector<Entity>;

enum Kind : int { hull, moved, first_tag };

template <int... tags>
auto layout_with(std::integer_sequence<int, tags...>)
    -> sloop::Layout<sloop::Column<hull, int>, sloop::Changed<moved, hull>, sloop::Tag<Kind(first_tag + tags)>...>;

template <int kinds>
struct Layout : decltype(layout_with(std::make_integer_sequence<int, kinds - first_tag>{})) {};

/// Makes random changes, and compares passes with what each entity says that it has.
template <int kinds, class World>
class Trial {
    static constexpr Kind red = first_tag;
    static constexpr Kind blue = Kind(kinds - 1);

public:
    Trial(World& world, World& spare) : world_(world), spare_(spare) {}

    void run() {
        for (int round = 0; round < 60; ++round) {
            CAPTURE(round);
            change();
            check<hull>();
            check<moved>();
            check<red>();
            check<hull, blue>();
        }
    }

private:
    void change() {
        const std::size_t first = random_() % world_.capacity();
        const std::size_t length = random_() % 2 == 0 ? 3 : 300;
        const auto each_in_range = [&](auto f) {
            for (std::size_t slot = first; slot < first + length; ++slot)
                if (const Entity entity = world_.entity_at(slot)) f(entity);
        };
        switch (random_() % 9) {
        case 0: return fill<blue>();
        case 1: return fill<red>();
        case 2: return each_in_range([&](Entity entity) { world_.destroy(entity); });
        case 3: return each_in_range([&](Entity entity) { world_.template add<red, blue>(entity); });
        case 4: return each_in_range([&](Entity entity) { world_.template remove<blue>(entity); });
        case 5: return world_.template remove_all<moved>();
        case 6: return world_.template view<hull, red>().each([](int& left) { --left; });
        case 7: return spare_.copy_from(world_);
        default: return world_.copy_from(spare_);
        }
    }

    template <Kind tag>
    void fill() {
        for (std::size_t count = random_() % 900; count > 0; --count) world_.template try_spawn<hull, tag>(9);
    }

    template <Kind... wanted>
    void check() {
        Entities expected;
        for (std::size_t slot = 0; slot < world_.capacity(); ++slot) {
            const Entity entity = world_.entity_at(slot);
            const auto signature = world_.signature(entity);
            if ((world_.template has<wanted>(entity) && ...)) expected.push_back(entity);
            if (((signature.contains(wanted) != world_.template has<wanted>(entity)) || ...))
                FAIL("a signature is wrong");
        }
        Entities visited;
        world_.template view<sloop::with(wanted...)>().each([&](Entity entity) { visited.push_back(entity); });
        CHECK(visited == expected);
        const auto query = world_.query({wanted...});
        CHECK(Entities(query.begin(), query.end()) == expected);
    }

    World& world_;
    World& spare_;
    std::minstd_rand random_{kinds};
};

template <int kinds, std::size_t capacity>
void try_fixed() {
    using World = sloop::World<Layout<kinds>, capacity>;
    Trial<kinds, World>(*std::make_unique<World>(), *std::make_unique<World>()).run();
}

}  // namespace

TEST_CASE("passes find what the signatures say, with few kinds") {
    try_fixed<4, 4500>();
}

TEST_CASE("passes find what the signatures say, with more kinds than a word has bits") {
    try_fixed<70, 1000>();
}

TEST_CASE("passes find what the signatures say, in a dynamic world") {
    using World = sloop::World<Layout<12>, sloop::dynamic>;
    testing::Dynamic<Layout<12>, 4096> one;
    testing::Dynamic<Layout<12>, 4096> other;
    Trial<12, World>(one, other).run();
}
