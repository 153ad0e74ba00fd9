// Any destructible type is a component, in a column as in a pool, in a fixed world as in the caller's memory.
#include "support/testing.hpp"

#include "support/tracked.hpp"
#include "support/worlds.hpp"

namespace {

using namespace testing;
using sloop::Entity;

struct MoveOnly {
    explicit MoveOnly(int number) : id(number) {}
    MoveOnly(MoveOnly&&) = default;  // NOLINT(performance-noexcept-move-constructor): Tracked's may throw
    Tracked id;
};

/// It cannot move, has no default constructor, and hides its address.
struct Anchor {
    Anchor(int fathoms, int feet) : depth(6 * fathoms + feet), home(this) {}
    Anchor(Anchor&&) = delete;
    void operator&() const = delete;
    int depth;
    const Anchor* home;
};

struct alignas(128) Charter {
    const int year;
    Entity holder;
};

enum class Kind { key, anchor, charter, name };
using enum Kind;

using Columns = sloop::Layout<sloop::Column<key, MoveOnly>, sloop::Column<anchor, Anchor>,
                              sloop::Column<charter, Charter>, sloop::Column<name, std::string>>;
using Pools = sloop::Layout<sloop::Pool<key, MoveOnly, 3>, sloop::Pool<anchor, Anchor, 3>,
                            sloop::Pool<charter, Charter, 3>, sloop::Pool<name, std::string, 3>>;

using FixedColumns = sloop::World<Columns, 3>;
using FixedPools = sloop::World<Pools, 5>;
using DynamicColumns = Dynamic<Columns, 3>;
using DynamicPools = Dynamic<Pools, 5>;

}  // namespace

TYPE_TO_STRING(FixedColumns);
TYPE_TO_STRING(FixedPools);
TYPE_TO_STRING(DynamicColumns);
TYPE_TO_STRING(DynamicPools);

#define WORLD_TEST(name) TEST_CASE_TEMPLATE(name, World, FixedColumns, FixedPools, DynamicColumns, DynamicPools)

WORLD_TEST("a move-only component ends once, during the call that removes it") {
    const Ledger ledger;
    World world;
    const Entity pearl = world.template spawn<key>(MoveOnly(1));
    const Entity revenge = world.template spawn<key>(MoveOnly(2));
    world.template remove<key>(pearl);
    CHECK(ledger.times(Step::ended, 1) == 1);
    CHECK(ledger.alive() == 1);
    CHECK(world.template fetch<key>(revenge).id == 2);
}

WORLD_TEST("a component that cannot move is built in place, and stays there while others come and go") {
    World world;
    const Entity wreck = world.spawn();
    const Entity pearl = world.spawn();
    world.template emplace<anchor>(wreck, 1, 1);
    const Anchor& dropped = world.template emplace<anchor>(pearl, 5, 2);
    world.destroy(wreck);
    world.template emplace<anchor>(world.spawn(), 9, 0);
    CHECK(world.template try_fetch<anchor>(pearl) == dropped.home);
    CHECK(dropped.depth == 32);
}

WORLD_TEST("an over-aligned component with a const member is aligned, and can be replaced") {
    World world;
    for (int year = 1716; year < 1719; ++year) {
        const Entity pearl = world.spawn();
        world.template add<charter>(pearl, {1700, {}});
        const Charter& renewed = world.template add<charter>(pearl, {year, pearl});
        CHECK(reinterpret_cast<std::uintptr_t>(&renewed) % 128 == 0);
        CHECK(renewed.year == year);
        CHECK(renewed.holder == pearl);
    }
}

WORLD_TEST("a replacement may be the very value that it replaces") {
    const std::string long_name(100, 'r');
    World world;
    const Entity pearl = world.spawn();
    const std::string& first = world.template add<name>(pearl, long_name);
    const std::string& second = world.template add<name>(pearl, world.template fetch<name>(pearl));
    CHECK(&second == &first);
    CHECK(second == long_name);
}

TEST_CASE("a replacement may be built from a part of the old value, or moved from it") {
    FixedColumns world;
    const Entity pearl = world.spawn<name>("Queen Anne's Revenge, out of Bristol");
    world.add<name>(pearl, world.fetch<name>(pearl).c_str() + 13);
    world.add<name>(pearl, std::move(world.fetch<name>(pearl)));
    CHECK(world.fetch<name>(pearl) == "Revenge, out of Bristol");
}

TEST_CASE("emplace builds an aggregate from its members") {
    FixedColumns world;
    const Entity pearl = world.spawn();
    CHECK(world.emplace<charter>(pearl, 1718, pearl).year == 1718);
}

TEST_CASE("a refused value stays with the caller") {
    const Ledger ledger;
    FixedPools world;
    for (int id = 1; id <= 3; ++id) world.spawn<key>(MoveOnly(id));
    const Entity pearl = world.spawn();
    MoveOnly spare(4);
    // NOLINTBEGIN(bugprone-use-after-move): that it has not moved is the promise
    CHECK(world.try_add<key>(pearl, std::move(spare)) == nullptr);
    CHECK(world.try_emplace<key>(pearl, std::move(spare)) == nullptr);
    CHECK_FALSE(world.try_add<name, key>(pearl, "Pearl", std::move(spare)));
    CHECK(world.try_spawn<key>(std::move(spare)) == Entity{});
    CHECK(spare.id == 4);
    // NOLINTEND(bugprone-use-after-move)
}
