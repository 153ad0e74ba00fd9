// One value for the whole world.
#include "support/testing.hpp"

#include <sloop/singleton.hpp>

#include "support/tracked.hpp"
#include "support/worlds.hpp"

using namespace testing;
using sloop::Entity;

enum Kind { position, wind, score };

using Layout = sloop::Layout<sloop::Column<position, int>, sloop::Singleton<wind, int>, sloop::Singleton<score, int>>;
struct Fixed : sloop::World<Layout, 8> {};
using Sized = Dynamic<Layout, 8>;
TYPE_TO_STRING(Fixed);
TYPE_TO_STRING(Sized);

template <class T>
using Holding = sloop::World<sloop::Layout<sloop::Singleton<wind, T>>, 1>;

TEST_CASE_TEMPLATE("a singleton starts at zero, takes no slot and outlasts clear", World, Fixed, Sized) {
    World world;
    CHECK(world.template fetch<wind>() == 0);
    world.template fetch<wind>() = 7;
    CHECK(world.size() == 0);
    const Entity pearl = world.spawn();
    CHECK(world.signature(pearl).empty());
    CHECK_FALSE(world.remove(pearl, wind));
    world.clear();
    CHECK(std::as_const(world).template fetch<wind>() == 7);
    CHECK(world.template fetch<score>() == 0);
}

TEST_CASE_TEMPLATE("as a view's term it filters nothing and is the same value for all", World, Fixed, Sized) {
    World world;
    world.template fetch<wind>() = 3;
    const Entity pearl = world.template spawn<position>(10);
    world.template spawn<position>(20);
    world.spawn();
    world.template view<position, sloop::readonly(wind), score>().each([](int& at, const int& blow, int& total) {
        at += blow;
        total += at;
    });
    CHECK(world.template fetch<position>(pearl) == 13);
    CHECK(world.template fetch<score>() == 36);

    for (auto [entity, total] : world.template view<score>()) ++total;
    CHECK(world.template fetch<score>() == 39);
}

TEST_CASE("a copy takes the singletons along, also from a world with no entity") {
    Fixed fixed;
    Sized sized;
    fixed.fetch<wind>() = 5;
    sized.fetch<score>() = 9;
    sized.copy_from(fixed);
    CHECK(sized.fetch<wind>() == 5);
    CHECK(sized.fetch<score>() == 0);
}

TEST_CASE("a singleton that cannot be assigned is copied all the same, and each value ends once") {
    struct Flag {
        Tracked colours{1};
        int height = 0;
    };
    const Ledger ledger;
    Holding<Flag> world;
    Holding<Flag> copy;
    world.fetch<wind>().height = 4;
    copy.copy_from(world);
    CHECK(copy.fetch<wind>().height == 4);
    CHECK(ledger.alive() == 2);
}

struct Padded {
    char mark = 0;
    long long count = 0;
};

struct Seeded {
    char mark = 0;
    long long state = 1718;
};

constinit Holding<Seeded> seeded;

TEST_CASE("zero_initialised tells whether a singleton moves a static world into flash") {
    static_assert(Fixed::zero_initialised && Holding<Padded>::zero_initialised);
    static_assert(!Holding<Seeded>::zero_initialised);
    struct Lives {
        std::uint8_t left : 3 = 3;
    };
    static_assert(!Holding<Lives>::zero_initialised);
    CHECK(seeded.fetch<wind>().state == 1718);
}
