// The enums that a layout accepts, and kinds at the edges of a byte or a word of the signature.
#include "support/testing.hpp"

#include "support/worlds.hpp"

namespace {

using namespace testing;
using sloop::Entity;

enum Loose : long long { keel = -5'000'000'000, hull = -1, mast = 3, unused, flag = 1000, loose_count };

enum class Many : unsigned char {};

constexpr Many nth(std::size_t rank) {
    return static_cast<Many>(rank);
}

/// Tags, but for a pool before the start of some bytes and a column at it.
template <std::size_t rank>
using EntryAt = std::conditional_t<rank == 7 || rank == 31 || rank == 63, sloop::Pool<nth(rank), std::size_t, 4>,
                                   std::conditional_t<rank == 8 || rank == 32 || rank == 64 || rank == 255,
                                                      sloop::Column<nth(rank), std::size_t>, sloop::Tag<nth(rank)>>>;

template <std::size_t... ranks>
sloop::Layout<EntryAt<ranks>...> layout_of(std::index_sequence<ranks...>);

template <std::size_t count>
using WorldOf = sloop::World<decltype(layout_of(std::make_index_sequence<count>{})), 16>;

/// Gives one entity the kinds `low` and `low + 1`, and one entity each of them alone.
template <std::size_t count, std::size_t low>
void check_neighbours() {
    CAPTURE(count);
    CAPTURE(low);
    constexpr Many a = nth(low);
    constexpr Many b = nth(low + 1);
    WorldOf<count> world;
    Entity entities[3];
    for (Entity& entity : entities) {
        if constexpr (low == 7 || low == 31 || low == 63) entity = world.template spawn<a, b>(low, low + 1);
        else entity = world.template spawn<a, b>(low + 1);
    }
    world.template remove<b>(entities[0]);
    world.template remove<a>(entities[1]);

    for (std::size_t rank = 0; rank < 256; ++rank)
        REQUIRE(world.has(entities[2], nth(rank)) == (rank == low || rank == low + 1));
    const bool masks_match = world.signature(entities[1]) == typename WorldOf<count>::Mask{b} &&
                             listed(world.query({a}, {b})) == Entities{entities[0]} &&
                             listed(world.query({b}, {a})) == Entities{entities[1]} &&
                             listed(world.query({a, b})) == Entities{entities[2]};
    const bool views_match = world.template view<b, sloop::without(a)>().first() == entities[1] &&
                             world.template view<sloop::any_of(a, b)>().count() == 3;
    CHECK(masks_match);
    CHECK(views_match);
}

}  // namespace

TEST_CASE("an unscoped enum may have gaps, negative values and a count, and its entries any order") {
    using Layout =
        sloop::Layout<sloop::Tag<flag>, sloop::Column<keel, int>, sloop::Pool<mast, int, 2>, sloop::Tag<hull>>;
    sloop::World<Layout, 4> world;
    const Entity pearl = world.spawn<mast, keel>(1, 2);
    world.add(pearl, flag);
    CHECK(world.fetch<keel>(pearl) == 2);
    CHECK(listed(world.query({keel, mast, flag}, {hull})) == Entities{pearl});
    CHECK_FALSE(world.has(pearl, unused));
    CHECK_FALSE(world.has(pearl, loose_count));
    CHECK(world.remove(pearl, keel));
    CHECK(world.signature(pearl).size() == 2);
    CHECK(panic_of([&] { static_cast<void>(world.fetch<keel>(pearl)); }).kind == "keel");
}

TEST_CASE("a kind's bit is its rank, so gaps cost nothing and a tag costs a bit for each slot") {
    using Gaps = sloop::World<sloop::Layout<sloop::Tag<hull>, sloop::Tag<flag>>, 256>;
    const auto size_with = []<std::size_t... ranks>(std::index_sequence<ranks...>) {
        return sizeof(sloop::World<sloop::Layout<sloop::Tag<nth(ranks)>...>, 256>);
    };
    CHECK(size_with(std::make_index_sequence<2>{}) == sizeof(Gaps));
    CHECK(size_with(std::make_index_sequence<9>{}) == sizeof(Gaps) + 7 * 256 / 8);
}

TEST_CASE("kinds that have the same place in two words of a set are told apart") {
    using Many = decltype([]<std::size_t... ranks>(std::index_sequence<ranks...>) {
        return sloop::Layout<sloop::Tag<nth(ranks)>...>{};
    }(std::make_index_sequence<70>{}));
    sloop::World<Many, 8> world;
    const auto low = world.spawn<nth(5)>();
    const auto middle = world.spawn<nth(37)>();
    const auto high = world.spawn<nth(69)>();
    CHECK(world.signature(low) == decltype(world)::Mask{nth(5)});
    CHECK(world.signature(middle) == decltype(world)::Mask{nth(37)});
    CHECK(world.signature(high) == decltype(world)::Mask{nth(69)});
    CHECK(world.view<sloop::any_of(nth(4), nth(5))>().first() == low);
    CHECK(world.view<sloop::any_of(nth(68), nth(69))>().first() == high);
}

TEST_CASE("a literal 0 is a value for a pointer in a bundle") {
    sloop::World<sloop::Layout<sloop::Column<hull, const char*>, sloop::Column<flag, int>>, 8> world;
    CHECK(world.fetch<hull>(world.spawn<hull, flag>(0, 0)) == nullptr);  // NOLINT(modernize-use-nullptr)
}

TEST_CASE("kinds on both sides of 8, 32 and 64 match rightly, as does the 256th") {
    check_neighbours<9, 7>();
    check_neighbours<33, 31>();
    check_neighbours<65, 63>();
    check_neighbours<256, 254>();
}

TEST_CASE("kinds past the first byte can be added and removed at run time") {
    WorldOf<33> world;
    const Entity pearl = world.spawn<nth(31), nth(32)>(1U, 2U);
    for (const std::size_t rank : {0U, 9U, 30U}) world.add(pearl, nth(rank));
    CHECK_PANICS(not_a_tag, world.add(pearl, nth(32)));
    const WorldOf<33>::Mask expected{nth(0), nth(9), nth(30), nth(31), nth(32)};
    CHECK(world.signature(pearl) == expected);
    for (std::size_t rank = 0; rank < 33; ++rank) CHECK(world.remove(pearl, nth(rank)) == expected.contains(nth(rank)));
    CHECK(world.signature(pearl).empty());
}

TEST_CASE("a mask tells 256 kinds apart") {
    using Mask = WorldOf<256>::Mask;
    Mask lower;
    for (std::size_t rank = 0; rank < 256; ++rank) {
        const Mask one{nth(rank)};
        REQUIRE_FALSE(lower.contains(nth(rank)));
        REQUIRE((lower & one).empty());
        lower = lower | one;
        REQUIRE(lower.size() == rank + 1);
    }
    for (std::size_t rank = 0; rank < 256; ++rank) {
        REQUIRE_FALSE(lower.empty());
        lower.erase(nth(rank));
    }
    CHECK(lower == Mask{});
}

TEST_CASE("layouts inside a layout stand for their entries") {
    struct Rigging : sloop::Layout<sloop::Layout<sloop::Tag<flag>>, sloop::Column<mast, int>> {};
    using Nested = sloop::World<sloop::Layout<Rigging, sloop::Layout<>, sloop::Tag<keel>>, 4>;
    using Flat = sloop::World<sloop::Layout<sloop::Tag<flag>, sloop::Column<mast, int>, sloop::Tag<keel>>, 4>;
    static_assert(sizeof(Nested) == sizeof(Flat));
    Nested world;
    const Entity ship = world.spawn<keel, mast, flag>(3);
    CHECK(world.fetch<mast>(ship) == 3);
    CHECK(world.signature(ship) == Flat::Mask{keel, mast, flag});
}
