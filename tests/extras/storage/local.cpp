#include "support/testing.hpp"

#include <array>
#include <memory>
#include <random>
#include <vector>

#include <sloop/changed.hpp>
#include <sloop/computed.hpp>
#include <sloop/erased.hpp>
#include <sloop/history.hpp>
#include <sloop/local.hpp>
#include <sloop/observer.hpp>
#include <sloop/prefab.hpp>
#include <sloop/singleton.hpp>
#include <sloop/sync_test.hpp>
#ifdef WITH_JSON
#include <sloop/json.hpp>
#endif

#include "support/tracked.hpp"
#include "support/worlds.hpp"

namespace {

using sloop::Entity;
using testing::Tracked;

enum class Kind { hull, aboard, sprite, voice, selected, window, tint, repaint };
using enum Kind;

int tint_of(int strength, const Tracked& picture) {
    return strength + picture;
}

struct Layout
    : sloop::Layout<sloop::Column<hull, int>, sloop::Parent<aboard>, sloop::Local<sloop::Column<sprite, Tracked>>,
                    sloop::Local<sloop::Pool<voice, std::unique_ptr<int>, 2>>, sloop::Local<sloop::Tag<selected>>,
                    sloop::Local<sloop::Singleton<window, std::unique_ptr<int>>>,
                    sloop::Computed<tint, int, tint_of, hull, sprite>,
                    sloop::Transient<sloop::Changed<repaint, sprite>>> {};

/// Gives a sprite to each ship that a replacement has left without one.
struct Renderer {
    bool active = false;

    void on_replace(auto& world) const {
        if (!active) return;
        for (const Entity ship : world.query({hull}, {sprite})) world.template add<sprite>(ship, 99);
    }
};

using Small = sloop::World<Layout, 16, sloop::Observer<Renderer>>;
using Large = testing::Dynamic<Layout, 2000>;

}  // namespace

TEST_CASE("a restore leaves local kinds on the entities that are alive before and after") {
    const testing::Ledger ledger;
    Small world;
    sloop::History<Small, 2> history;
    const Entity pearl = world.spawn<hull, sprite, voice, selected>(30, 1, std::make_unique<int>(7));
    const Entity wreck = world.spawn<hull, sprite>(5, 2);
    history.record(0, world);
    CHECK(ledger.alive() == 2);
    CHECK(history.find(0)->signature(pearl) == Small::Mask{hull, repaint});

    world.destroy(wreck);
    const Entity dinghy = world.spawn<hull, sprite, voice>(1, 3, std::make_unique<int>(8));
    REQUIRE(dinghy.index() == wreck.index());
    world.edit<hull>(pearl) = 20;
    world.fetch<window>() = std::make_unique<int>(640);
    const Tracked* const picture = &world.fetch<sprite>(pearl);
    CHECK(world.fetch<tint>(pearl) == 21);

    REQUIRE(history.restore(0, world));
    CHECK(&world.fetch<sprite>(pearl) == picture);
    CHECK(ledger.times(testing::Step::ended, 1) == 0);
    CHECK(*world.fetch<voice>(pearl) == 7);
    CHECK(world.has<selected>(pearl));
    CHECK(*world.fetch<window>() == 640);
    CHECK(world.fetch<tint>(pearl) == 31);

    CHECK(world.signature(wreck) == Small::Mask{hull, repaint});
    CHECK(ledger.alive() == 1);
    CHECK(world.try_add<voice>(wreck, nullptr) != nullptr);  // the dinghy's cell is free again

    world.observer<Renderer>().active = true;
    REQUIRE(history.restore(0, world));
    CHECK(world.fetch<sprite>(pearl) == 1);
    CHECK(world.fetch<sprite>(wreck) == 99);
}

TEST_CASE("local kinds change neither the handles nor the checksum, through any copies") {
    const testing::Ledger ledger;
    Large plain;
    Large dressed;
    Large earlier;
    std::vector<Entity> with_sprite;
    std::mt19937 random(17);
    for (int step = 0; step < 3000; ++step) {
        const auto choice = random() % 100;
        if (choice < 35) {
            REQUIRE(plain.spawn<hull>(step) == dressed.spawn<hull>(step));
        } else if (choice < 70) {
            with_sprite.push_back(dressed.spawn<hull, sprite, selected>(step, step));
            REQUIRE(plain.spawn<hull>(step) == with_sprite.back());
        } else if (choice < 97) {
            const Entity doomed = plain.entity_at(random() % (1 + plain.size()));
            REQUIRE(plain.destroy(doomed) == dressed.destroy(doomed));
        } else if (choice < 99) {
            earlier.copy_from(dressed);
            REQUIRE(earlier.view<sprite>().count() + earlier.view<tint>().count() == 0);
        } else {
            plain.copy_from(earlier);
            dressed.copy_from(earlier);
            REQUIRE(sloop::checksum(plain) == sloop::checksum(dressed));
        }
        std::erase_if(with_sprite, [&](Entity entity) { return !plain.contains(entity); });
        REQUIRE(ledger.alive() == with_sprite.size());
        if (choice >= 97) REQUIRE(dressed.view<sprite, selected, tint>().count() == with_sprite.size());
    }
    CHECK(dressed.size() > 128);
}

TEST_CASE("a load takes local kinds from every entity, and leaves a local singleton") {
    const testing::Ledger ledger;
    Small world;
    const Entity pearl = world.spawn<hull, sprite, selected>(30, 1);
    world.fetch<window>() = std::make_unique<int>(640);

    SUBCASE("of a snapshot") {
        std::array<std::byte, sloop::max_snapshot_size<Small>> bytes{};
        REQUIRE(sloop::save(world, bytes));
        REQUIRE(sloop::load(world, bytes));
    }
#ifdef WITH_JSON
    SUBCASE("of JSON") {
        const std::string text = sloop::to_json(world);
        CHECK(text.find("sprite") == std::string::npos);
        REQUIRE(sloop::from_json(world, text));
    }
#endif
    CHECK(world.signature(pearl) == Small::Mask{hull});
    CHECK(ledger.alive() == 0);
    CHECK(*world.fetch<window>() == 640);
}

TEST_CASE("a clone has no local kinds, and needs no room for them") {
    const testing::Ledger ledger;
    Small world;
    const Entity ship = world.spawn<hull, sprite, voice, selected>(30, 1, nullptr);
    world.spawn<aboard, voice>(ship, nullptr);

    CHECK(world.signature(sloop::clone(world, ship)) == Small::Mask{hull, repaint});
    const Entity copy = sloop::clone_tree<aboard>(world, world, ship);
    REQUIRE(copy);
    CHECK(world.signature(copy) == Small::Mask{hull, repaint});
    CHECK(world.view<aboard>().count() == 2);
    CHECK(world.view<voice>().count() == 2);
}

TEST_CASE("sync_test finds a game that depends on a local kind") {
    const testing::Ledger ledger;
    Small world;
    sloop::History<Small, 2> history;
    std::array<std::byte, sloop::max_snapshot_size<Small>> bytes{};
    const Entity ship = world.spawn<hull>(0);
    const auto honest = [&](Small& game, std::uint64_t) { ++game.edit<hull>(ship); };
    CHECK(sloop::sync_test(world, history, 3, honest, bytes));

    const auto peeking = [&](Small& game, std::uint64_t) {
        game.edit<hull>(ship) += game.has<selected>(ship) ? 2 : 1;
        game.add<selected>(ship);
    };
    CHECK(std::string(sloop::sync_test(world, history, 3, peeking).kind) == "hull");
}

TEST_CASE("a tool sees local kinds") {
    const testing::Ledger ledger;
    Small world;
    const Entity ship = world.spawn<sprite, selected>(1);
    sloop::AnyWorld any(world);
    CHECK(any.instances(ship, any.find_kind("selected")) == 1);
    CHECK(any.instances(ship, any.find_kind("sprite")) == 1);
}

#ifdef __cpp_exceptions
TEST_CASE("a copy that throws ends the local values too") {
    using Fragile =
        sloop::World<sloop::Layout<sloop::Column<hull, Tracked>, sloop::Local<sloop::Column<sprite, Tracked>>>, 4>;
    testing::Ledger ledger;
    Fragile world;
    Fragile other;
    world.spawn<sprite>(1);
    other.spawn<hull>(2);
    ledger.when(testing::Step::copied, 2, [] { throw testing::Mishap{}; });
    CHECK_THROWS(world.copy_from(other));
    CHECK(world.size() == 0);
    CHECK(ledger.alive() == 1);
}
#endif
