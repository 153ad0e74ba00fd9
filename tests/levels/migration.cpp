// JSON saves outlive the code that wrote them.
#include "support/testing.hpp"

#include <fstream>
#include <sstream>

#include <sloop/json.hpp>
#include <sloop/snapshot.hpp>

#include "../toolchain/programs/random.hpp"
#include "saving/format1.hpp"

namespace later {

inline std::string kept_file(int format = 1) {
    std::ostringstream text;
    text << std::ifstream("format" + std::to_string(format) + ".json").rdbuf();
    return text.str();
}

inline std::string outcome(const sloop::Result& result) {
    return result.message();
}

TEST_CASE("the kept file of each format holds the world that it was written from") {
    for (const int format : {1, 2}) {
        format1::World expected;
        format1::populate(expected);
        format1::World world;
        REQUIRE(outcome(sloop::from_json(world, kept_file(format))) == "ok");
        CHECK(sloop::checksum(world) == sloop::checksum(expected));
        CHECK(sloop::to_json(world) == kept_file(2));
        for (int i = 0; i < 100; ++i) REQUIRE(world.spawn() == expected.spawn());
    }
}

TEST_CASE("a fixed world that has moved on at random comes back too") {
    format1::World world;
    format1::World copy;
    REQUIRE(outcome(sloop::from_json(world, kept_file())) == "ok");
    Random random;
    for (int round = 0; round < 20; ++round) {
        for (int i = 0; i < 40; ++i) world.destroy(world.entity_at(random.below(300)));
        REQUIRE(outcome(sloop::from_json(copy, sloop::to_json(world))) == "ok");
        REQUIRE(sloop::checksum(copy) == sloop::checksum(world));
        for (std::uint32_t left = random.below(30); left > 0; --left) REQUIRE(copy.spawn() == world.spawn());
    }
}

// A later program: the enum is reordered, kinds have come and gone, storages have changed, and the clock has a version
// more.

struct Clock {
    std::uint64_t day = 0;
    double hour = 0;
    int tide = 9;
};

}  // namespace later

template <>
struct sloop::Fields<later::Clock> {
    static constexpr unsigned version = 3;
    static void visit(auto& field, auto& clock) {
        field("day", clock.day);
        if (field.version() >= 2) field("hour", clock.hour);
        if (field.version() >= 3) field("tide", clock.tide);
    }
};

namespace later {

struct Point {
    double y, x;
};

enum class Kind { id, clock, sunk, aboard, position };
using Later = sloop::World<
    sloop::Layout<sloop::Column<Kind::id, int>, sloop::Singleton<Kind::clock, Clock>, sloop::Tag<Kind::sunk>,
                  sloop::Parent<Kind::aboard>, sloop::Pool<Kind::position, Point, 100>>,
    400>;

inline const std::initializer_list<const char*> gone = {"ship", "extremes", "chart", "cargo", "asleep", "moved"};

TEST_CASE("a later program reads it, skipping the kinds that it has dropped") {
    Later world;
    REQUIRE(outcome(sloop::from_json(world, kept_file(), gone)) == "ok");
    CHECK(world.size() == 70);
    CHECK(world.count<Kind::sunk>() == 1);
    CHECK(world.count<Kind::aboard>() == 3);
    CHECK(world.count<Kind::id>() == 0);
    CHECK(world.entity_at(64).generation() == 201);
    CHECK(world.fetch<Kind::position>(world.entity_at(7)).x == 7);
    CHECK(world.fetch<Kind::position>(world.entity_at(7)).y == -0.5);
    CHECK(world.fetch<Kind::clock>().hour == 6.25);
    CHECK(world.fetch<Kind::clock>().tide == 9);

    const sloop::Result unasked = sloop::from_json(world, kept_file());
    CHECK(unasked.error == sloop::Error::unknown_kind);
    CHECK(outcome(unasked).find("\"moved\"") != std::string::npos);
    CHECK(world.size() == 70);
}

enum class Flag { merchant, navy, pirate };
enum class Renamed { merchant, crown, pirate };
enum class Shortened { merchant, pirate };

template <class T>
using Flying = sloop::World<sloop::Layout<sloop::Column<Kind::position, T>>, 4>;

TEST_CASE("an enumerator that was renamed in place loads by number, and one that was dropped is refused") {
    Flying<Flag> old;
    const auto ship = old.spawn<Kind::position>(Flag::navy);
    const std::string text = sloop::to_json(old);

    Flying<Renamed> renamed;
    REQUIRE(outcome(sloop::from_json(renamed, text)) == "ok");
    CHECK(renamed.fetch<Kind::position>(ship) == Renamed::crown);
    Flying<Shortened> shortened;
    CHECK(outcome(sloop::from_json(shortened, text)).find("navy") != std::string::npos);
}

TEST_CASE("two fields of a text cannot be loaded into one") {
    Later world;
    const auto answer = [&](const std::string& fields) {
        return outcome(sloop::from_json(world, R"({"entities": [{"position": {)" + fields + "}}]}",
                                        {sloop::renamed("position.east", "position.x")}));
    };
    CHECK(answer(R"("east": 1)") == "ok");
    CHECK(answer(R"("east": 1, "x": 2)").ends_with("another field is loaded into the same one"));
    CHECK(answer(R"("east": 1, "east": 2)").find("duplicate") != std::string::npos);
}

TEST_CASE("a file of either format takes the same list of migrations as a snapshot") {
    struct Turret {
        bool loaded;
        float warmth;
    };
    struct Vessel {
        std::array<Turret, 3> guns;
        double gold;
    };
    enum class Last { vessel };
    constexpr sloop::Migration list[] = {"position",
                                         "extremes",
                                         "chart",
                                         "cargo",
                                         "aboard",
                                         "sunk",
                                         "asleep",
                                         "moved",
                                         "clock",
                                         "ship.name",
                                         "ship.flag",
                                         "ship.rig",
                                         "ship.mark",
                                         "ship.crew",
                                         "ship.target",
                                         sloop::renamed("ship", "vessel"),
                                         sloop::renamed("ship.guns.heat", "ship.guns.warmth")};
    for (const int format : {1, 2}) {
        std::ostringstream snapshot;
        snapshot << std::ifstream("../saving/format" + std::to_string(format) + ".sloop", std::ios::binary).rdbuf();
        const std::string bytes = snapshot.str();
        sloop::World<sloop::Layout<sloop::Column<Last::vessel, Vessel>>, 300> worlds[2];
        REQUIRE(outcome(sloop::from_json(worlds[0], kept_file(format), list)) == "ok");
        REQUIRE(outcome(sloop::load(worlds[1], std::as_bytes(std::span(bytes)), list)) == "ok");
        CHECK(sloop::checksum(worlds[0]) == sloop::checksum(worlds[1]));
        const Vessel& pearl = worlds[1].fetch<Last::vessel>(worlds[1].entity_at(192));
        CHECK(
            (pearl.gold == -2e9 && pearl.guns[0].warmth == -300 && pearl.guns[0].loaded && pearl.guns[2].warmth == 0));
    }
}

TEST_CASE("a kind that is dropped may not be given twice either") {
    Later world;
    CHECK(outcome(sloop::from_json(world, R"({"entities": [{"ship": 1, "ship": 2}]})", gone)) ==
          R"(entities[0]: line 1: duplicate key "ship")");
}

TEST_CASE("a kind named id can come and go") {
    Later world;
    REQUIRE(outcome(sloop::spawn_json(world, R"({"entities": [{"id": 5, "aboard": "b"}, {"$id": "b"}, {"id": 6}]})")) ==
            "ok");
    REQUIRE(outcome(sloop::spawn_json(world, R"({"entities": [{"id": 7}]})")) == "ok");
    REQUIRE(outcome(sloop::from_json(world, sloop::to_json(world))) == "ok");
    CHECK(world.count<Kind::id>() == 3);

    const std::string saved = R"({"generations": [4], "entities": [{"$id": "0:4", "id": 5}]})";
    format1::World earlier;
    CHECK(sloop::from_json(earlier, saved).error == sloop::Error::unknown_kind);
    REQUIRE(outcome(sloop::from_json(earlier, saved, {"id"})) == "ok");
    CHECK(earlier.entity_at(0).generation() == 4);
}

TEST_CASE("without a version a save has the first and a level the present one, and a later one is refused") {
    Later world;
    const auto read = [&](const std::string& start, const std::string& clock) {
        return outcome(sloop::from_json(world, start + R"("entities": [], "singletons": {"clock": )" + clock + "}}"));
    };
    const std::string save = R"({"generations": [], )";
    CHECK(read("{", R"({"tide": 1})") == "ok");
    CHECK(world.fetch<Kind::clock>().tide == 1);
    CHECK(read(save, R"({"day": 1})") == "ok");
    CHECK(world.fetch<Kind::clock>().tide == 9);
    CHECK(read(save, R"({"tide": 1})") ==
          R"(singletons.clock: line 1: unknown field (for its "$version") "tide"; the nearest is "day"; )"
          R"x(to skip it, list "clock.tide"; or list sloop::renamed("clock.tide", "clock.NEW_NAME"))x");
    CHECK(read(save, R"({"tide": 1, "$version": 3})") == "ok");
    CHECK(read("{", R"({"$version": 4})") ==
          "singletons.clock.$version: line 1: this is version 4 of the type, and the program's is 3");
}

}  // namespace later
