// What a level's author can say: enumerators by name, bases, and ordinary types. And what its caller is told.
#include "support/testing.hpp"

#include "reading.hpp"
#include "saving/ordinary.hpp"

namespace harbour {

TEST_CASE("an enumerator is read by name or by number, and a wrong name is refused with the nearest") {
    World world;
    CHECK_READS(spawn_json(world, level(R"({"ship": {"rig": "cutter"}}, {"ship": {"rig": 99}})")));
    CHECK(world.fetch<ship>(world.entity_at(0)).rig == Rig::cutter);
    CHECK(to_json(world).find(R"("rig": "cutter")") != std::string::npos);
    CHECK(to_json(world).find(R"("rig": 99)") != std::string::npos);
    CHECK(refusal(sloop::Error::mismatch, level(R"({"ship": {"rig": "brigg"}})")) ==
          R"(entities[0].ship.rig: line 1: unknown enumerator "brigg"; the nearest is "brig")");
}

TEST_CASE("an entity starts as a copy of its base, which may come later, and overrides single fields") {
    World world;
    CHECK_READS(spawn_json(world, level(R"(
        {"$base": "frigate", "ship": {"crew": 3}, "asleep": false, "position": null, "aboard": null, "orders": []},
        {"id": "frigate", "$base": "hull", "ship": {"armed": true}, "position": {"y": 5}, "orders": ["dock"]},
        {"id": "hull", "ship": {"name": "Pearl", "crew": 40, "target": "dock"}, "position": {"x": 1, "y": 2},
         "asleep": true, "aboard": "dock", "orders": [null, null]},
        {"id": "dock"})")));
    const Entity raider = world.entity_at(0);
    const Entity frigate = world.entity_at(1);
    const Entity dock = world.entity_at(3);
    const Ship& own = world.fetch<ship>(raider);
    CHECK((own.name == "Pearl" && own.crew == 3 && own.armed && own.target == dock));
    CHECK_FALSE((world.has<asleep>(raider) || world.has<position>(raider)));
    CHECK_FALSE((world.has<aboard>(raider) || world.has<orders>(raider)));
    CHECK((world.fetch<position>(frigate).x == 1 && world.fetch<position>(frigate).y == 5));
    CHECK((world.has<asleep>(frigate) && world.fetch<aboard>(frigate) == dock));
    CHECK((world.fetch<orders>(frigate).size() == 1 && world.fetch<orders>(frigate)[0] == dock));
    CHECK_FALSE(world.fetch<ship>(world.entity_at(2)).armed);
}

TEST_CASE("a cycle of bases, an unknown one, too many, and copies that do not fit are refused") {
    using sloop::Error;
    CHECK(refusal(Error::mismatch, level(R"({"id": "a", "$base": "b"}, {"id": "b", "$base": "a"})")) ==
          R"(entities[1].$base: line 1: the bases form a cycle through "a")");
    CHECK(refusal(Error::mismatch, level(R"({"id": "archer"}, {"$base": "arher"})")) ==
          R"(entities[1].$base: line 1: no entity has the id "arher"; the nearest is "archer")");
    CHECK(refusal(Error::no_room, level(R"({"id": 1, "chart": {}}, {"$base": 1}, {"$base": 1})")) ==
          "chart: the text has 3, and there is room for 2");

    for (const bool bases_first : {false, true}) {
        std::string entities = R"({"id": 0, "sunk": true})";
        for (int id = 1; id <= 65; ++id) {
            const std::string next = "{\"id\": " + std::to_string(id) + ", \"$base\": " + std::to_string(id - 1) + "}";
            entities.insert(bases_first ? entities.size() : 0, bases_first ? "," + next : next + ",");
            World world(70);
            CHECK(spawn_json(world, level(entities)).error == (id <= 64 ? Error::none : Error::past_limit));
            CHECK(world.count<sunk>() == (id <= 64 ? static_cast<std::size_t>(id) + 1 : 0));
        }
    }
}

TEST_CASE("the caller is told each entity's id and handle, unless the level is refused") {
    World world;
    world.spawn();
    std::vector<std::pair<std::string, Entity>> told;
    const auto note = [&](std::string_view id, Entity entity) { told.emplace_back(id, entity); };
    CHECK_FALSE(spawn_json(world, level(R"({"id": "boss"}, {"wreck": true})"), note));
    CHECK_READS(spawn_json(world, level(R"({"id": "boss"}, {"wreck": true}, {"id": 7})"),
                           {sloop::renamed("wreck", "sunk")}, note));
    CHECK(told == decltype(told){{"boss", world.entity_at(1)}, {"", world.entity_at(2)}, {"7", world.entity_at(3)}});
    CHECK(world.has<sunk>(world.entity_at(2)));
}

TEST_CASE("ordinary types are written plainly, and their handles follow a level's ids") {
    constexpr auto goods = ordinary::Kind::goods;
    ordinary::World world;
    const std::string written =
        R"({"debt": ["0:1", 0.5], "entry": [-3, "rum", "1:1"], "order": {"Chase": {"prey": "0:1", "knots": 9}}, )"
        R"("names": [["0:1", "Anne"], ["1:1", "Mary"]], "rigs": ["brig", "junk", "junk"], )"
        R"("hatches": [false, true, true], "fuse": {"milliseconds": 250}, "escorts": ["1:1", "0:1"], )"
        R"("ship": {"planks": 30, "rig": "junk", "sails": 6}})";
    const std::string text = level(R"({"id": "0:1", "goods": )" + written + R"(},
        {"id": "1:1", "$base": "0:1", "goods": {"order": {"Chase": {"knots": 1}}, "fuse": 40}})");
    CHECK_READS(sloop::from_json(world, text));
    CHECK(sloop::to_json(world).find(written) != std::string::npos);

    CHECK_READS(sloop::spawn_json(world, text));
    ordinary::Goods expected = ordinary::sample(world.entity_at(2), world.entity_at(3));
    CHECK(world.fetch<goods>(world.entity_at(2)) == expected);
    std::get<ordinary::Chase>(expected.order).knots = 1;
    expected.fuse = std::chrono::milliseconds(40);
    CHECK(world.fetch<goods>(world.entity_at(3)) == expected);

    for (const auto& [fields, message] : std::initializer_list<std::pair<std::string, std::string>>{
             {R"("names": [[null, "a"], [null, "b"]])", "names: line 1: two elements have the same key"},
             {R"("order": {"Chaise": {}})", R"(order: line 1: unknown alternative "Chaise"; the nearest is "Chase")"},
             {R"("order": 3)", R"(order: line 1: expected an object with one key, such as "monostate")"},
             {R"("entry": [1, "a"])", "entry: line 1: expected 3 elements but found 2"},
             {R"("escorts": [null, null, null, null])",
              "escorts: line 1: there are more elements than this type holds"},
             {R"("ship": {"sails": 8})", "ship.sails: line 1: the number is out of this type's range"}})
        CHECK(sloop::spawn_json(world, level(R"({"goods": {)" + fields + "}}")).message() ==
              "entities[0].goods." + message);
    CHECK(world.size() == 4);
}

// MinGW's strtod rounds some of these wrongly. It has std::to_chars, so sloop does not use the C library there.
#ifndef __MINGW32__
TEST_CASE("the C library gives the digits that std::to_chars does, also at powers of two") {
    const auto same = [](auto number) {
        char text[40]{};
        if constexpr (sloop::detail::json::HasToChars<decltype(number)>) {
            std::to_chars(text, text + sizeof text, number);
            REQUIRE(sloop::detail::json::c_digits(number) == text);
        }
    };
    for (int power = -1074; power < 1024; ++power) same(std::ldexp(1.0, power));
    for (int power = -149; power < 128; ++power) same(std::ldexp(-1.0F, power));
}
#endif

}  // namespace harbour
