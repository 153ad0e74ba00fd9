// A save outlives the code that wrote it, or is refused with the kind and the field that no longer fit.
#include "bytes.hpp"

#include <fstream>
#include <iterator>
#include <memory>

#include <sloop/multi.hpp>
#include <sloop/singleton.hpp>

#include "support/worlds.hpp"

namespace {

using testing::Forgery;
using testing::message_of;

struct Vec2 {
    float x, y;
};

namespace before {

struct Ship {
    short crew;
    int shillings;
};

enum class Kind { position, ship, parrot, sunk };
using World = sloop::World<sloop::Layout<sloop::Column<Kind::position, Vec2>, sloop::Column<Kind::ship, Ship>,
                                         sloop::Multi<Kind::parrot, std::string, 4>, sloop::Tag<Kind::sunk>>,
                           70, sloop::Handle<sloop::BasicEntity<8, 2>>>;

/// Slot 0 is retired, and slots 1 to `ships` hold ships.
testing::Bytes save(short ships, bool with_parrot = false) {
    using enum Kind;
    World world;
    for (int i = 0; i < 3; ++i) world.destroy(world.spawn());
    for (short i = 1; i <= ships; ++i) world.spawn<ship, position>({i, 3}, {static_cast<float>(i), 2});
    world.add<sunk>(world.entity_at(2));
    if (with_parrot) world.add<parrot>(world.entity_at(1), "Polly");
    return testing::saved(world);
}

}  // namespace before

struct Ship {
    std::int64_t crew = 0;
    int pence = 0;
    int rum = 7;
};

struct Hull {
    short planks[2];
    sloop::BasicEntity<4, 4> owner;
};

}  // namespace

template <>
struct sloop::Fields<Ship> {
    static constexpr unsigned version = 3;

    template <class Self>
    static void visit(auto& field, Self& ship) {
        field("crew", ship.crew);
        if (field.version() >= 3) {
            field("pence", ship.pence);
        } else {
            int shillings = 0;
            field("shillings", shillings);
            if constexpr (!std::is_const_v<Self>) ship.pence = 12 * shillings;
        }
        if (field.version() >= 2) field("rum", ship.rum);
    }
};

namespace {

// Reordered, unscoped and with new kinds. Ships have moved to a Pool, and parrots are gone.
enum Kind { hull = 3, sunk, wind, ship = 40, position };
using World =
    testing::Dynamic<sloop::Layout<sloop::Column<position, Vec2>, sloop::Pool<ship, Ship, 68>, sloop::Hidden<sunk>,
                                   sloop::Singleton<wind, int>, sloop::Singleton<hull, Hull>>,
                     1000>;

}  // namespace

TEST_CASE("a save loads after kinds are reordered, added, dropped and stored anew, and a type and the world grow") {
    World world;
    world.fetch<wind>() = 9;
    REQUIRE(sloop::load(world, before::save(68, true), {"monkey", "parrot"}));
    CHECK(world.size() == 68);
    CHECK(world.fetch<wind>() == 0);
    CHECK(world.has<sunk>(world.entity_at(2)));
    for (std::uint32_t index = 1; index <= 68; ++index) {
        const auto entity = sloop::Entity::from_bits(std::uint64_t{index} << 32 | 1);
        CHECK(world.fetch<position>(entity).x == static_cast<float>(index));
        const Ship& loaded = world.fetch<ship>(entity);
        CHECK((loaded.crew == index && loaded.pence == 36 && loaded.rum == 7));
    }

    // All the new room can be used, and with wider handles the retired slot goes on from where it stopped.
    while (world.try_spawn<position>({})) {
    }
    CHECK(world.size() == 1000);
    CHECK(world.entity_at(0).generation() == 4);

    world.fetch<ship>(world.entity_at(1)).rum = 1;
    World again;
    REQUIRE(sloop::load(again, testing::saved(world)));
    CHECK(again.fetch<ship>(again.entity_at(1)).rum == 1);
    CHECK(again.fetch<ship>(again.entity_at(1)).pence == 36);
}

TEST_CASE("a save with an unknown kind, or more than there is room for, is refused") {
    World world;
    const sloop::Result unknown = sloop::load(world, before::save(2, true));
    CHECK(unknown.error == sloop::Error::unknown_kind);
    CHECK(message_of(unknown).starts_with("parrot: "));

    const sloop::Result crowded = sloop::load(world, before::save(69), {"parrot"});
    CHECK(crowded.error == sloop::Error::no_room);
    CHECK(message_of(crowded) == "ship: the snapshot has more than this kind's limit of 68");

    World narrow(69);
    CHECK(message_of(sloop::load(narrow, before::save(2))) ==
          "the saved world has a capacity of 70, and this one of 69");
    CHECK(world.size() + narrow.size() == 0);
}

TEST_CASE("any other mismatch is refused with its kind and field") {
    World world;
    const auto start = [](int version = 1) { return Forgery().raw({3, 15, version}); };
    const auto planks = [&](int length = 2, int code = 5) { return start().name("planks").raw({12, length, code}); };
    const auto whole = [&] { return planks().name("owner").raw({10, 0}); };
    const auto answer = [&](const Forgery& body) {
        return message_of(sloop::load(world, Forgery().raw({0, 0, 1}).kind("hull", body).sealed(8)));
    };

    CHECK(answer(whole().raw({2, 4, 15, 15})) == "ok");
    CHECK(answer(Forgery().raw({0})) == "hull: the snapshot has a tag where the program has a Singleton");
    CHECK(answer(Forgery().raw({3, 8})) == "hull: the snapshot has a float where the program has a structure");
    CHECK(answer(start(2)) == "hull: this is version 2 of the type, and the program's is 1");
    CHECK(answer(start().name("boards")).starts_with("hull.boards: the program lacks this field; to skip it, "));
    CHECK(answer(planks(3)) == "hull.planks: the array's length is 3 in the snapshot and 2 in the program");
    CHECK(answer(planks(2, 10)) == "hull.planks: the snapshot has a handle where the program has a signed integer");
    CHECK(answer(planks(2, 3).name("").raw({2, 2})) == "ok");
    CHECK(answer(planks(2, 6).name("").raw({2}).varint(32768)) ==
          "hull.planks[1]: the number is out of this type's range");
    CHECK(answer(whole().raw({2}).varint(65536)) == "hull.planks[1]: the number is out of this type's range");
    CHECK(answer(whole().raw({2, 4, 16, 1})) == "hull.owner: the handle 16:1 needs more bits than this type has");
    CHECK(world.fetch<hull>().planks[1] == 2);
}

TEST_CASE("a save from a release with another number of lanes loads") {
    Forgery body = Forgery().raw({1, 40});
    for (int lane = 0; lane < 40; ++lane) body.raw({lane, 1, 2, 3});
    World world;
    REQUIRE(sloop::load(world, body.u64(1).raw({39, 5, 0}).sealed(100)));
    CHECK(world.entity_at(0).generation() == 5);
    while (world.try_spawn()) {
    }
    CHECK(world.size() == 1000);
}

// The first release wrote the file. It spawned the three bundles in turn, 70 times, and had 16 lanes at any capacity.
TEST_CASE("a large world that was saved with fewer lanes loads whole, and its bundles keep their blocks") {
    enum class Kind { crew, sunk, burning };
    using Large = sloop::World<
        sloop::Layout<sloop::Column<Kind::crew, unsigned char>, sloop::Tag<Kind::sunk>, sloop::Tag<Kind::burning>>,
        5000>;
    std::ifstream file("sixteen_lanes.sloop", std::ios::binary);
    const std::string bytes(std::istreambuf_iterator<char>(file), {});
    const auto world = std::make_unique<Large>();
    REQUIRE(sloop::load(*world, std::as_bytes(std::span(bytes))));
    CHECK(world->size() == 210);
    int expected = 100;
    world->view<Kind::crew, Kind::sunk>().each([&](int crew) { CHECK(crew == expected++); });
    CHECK(expected == 170);
    CHECK(world->spawn<Kind::crew>(1).index() == 3 * 64 + 6);
    CHECK(world->spawn<Kind::crew, Kind::sunk>(1).index() == 4 * 64 + 6);
    CHECK(world->spawn<Kind::burning>().index() == 5 * 64 + 6);
}
