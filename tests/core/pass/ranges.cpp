// The ranges of the core work with the standard algorithms, old and new.
#include "support/testing.hpp"

#include "support/ranges.hpp"
#include "support/worlds.hpp"

using namespace testing;
using sloop::Entity;

namespace {

enum Kind { crew, sunk };
using World = sloop::World<sloop::Layout<sloop::Column<crew, int>, sloop::Tag<sunk>>, 200>;

}  // namespace

TEST_CASE("a query is a range of handles") {
    World world;
    Entities afloat;
    for (int i = 0; i < 150; ++i) {
        if (i % 3 == 0) world.spawn<crew, sunk>(i);
        else afloat.push_back(world.spawn<crew>(i));
    }
    check_range(world.query({crew}, {sunk}), afloat);
    check_range(std::as_const(world).query({crew}, {sunk}), afloat);
    check_range(world.query({sunk}, {sunk}), Entities{});
}

TEST_CASE("a view is a range of rows, which can be written through") {
    World world;
    world.spawn<crew>(1);
    const Entity pearl = world.spawn<crew>(28);
    const auto view = world.view<crew>();
    static_assert(std::ranges::forward_range<decltype(view)> && std::ranges::common_range<decltype(view)>);

    const auto found = std::find_if(view.begin(), view.end(), [](auto row) { return row.template get<1>() > 9; });
    REQUIRE(found != view.end());
    auto [entity, hands] = *found;
    hands = 30;
    CHECK(entity == pearl);
    CHECK(world.fetch<crew>(pearl) == 30);
    CHECK(std::vector(view.begin(), view.end()).size() == 2);
}

TEST_CASE("an algorithm's pass ends when it returns") {
    World world;
    world.spawn<crew>(1);
    const auto all = world.query({crew});
    std::for_each(all.begin(), all.end(), [&](Entity) { world.spawn<crew>(2); });
    CHECK(all.count() == 2);
    CHECK_PANICS(out_of_range, *all.end());
}
