// Files as people write them: what is read all the same, and how the rest is refused.
#include "support/testing.hpp"

#include "reading.hpp"

namespace harbour {

using sloop::Error;

inline std::uint64_t sum_of(const std::string& text) {
    World world;
    CHECK_READS(spawn_json(world, text));
    return checksum(world);
}

inline std::string a_ship(const std::string& fields) {
    return level("{\"ship\": {" + fields + "}}");
}

TEST_CASE("the ways to write one level all give the same world") {
    World expected;
    Ship perle = ship_named("P\xc3\xa9rle \xf0\x9f\xa6\x9c");
    perle.crew = 3;
    expected.spawn<position, ship>({1000, 3}, perle);
    const std::string ship_text = "\"ship\": {\"name\": \"P\xc3\xa9rle \xf0\x9f\xa6\x9c\", \"crew\": 3}";
    const std::string entity = R"({"position": {"x": 1000.0, "y": 3.0}, )" + ship_text + "}";

    for (
        const std::string& text : {
            level(entity),
            "\xef\xbb\xbf" + level(entity),
            "\r\n{\r\n\t\"entities\"\t:\r\n\t[\r\n\t\t" + entity + "\r\n\t]\r\n}\r\n\r\n",
            "// the bay\r{/* one, ] */ \"entities\": [" + entity + " // caf\xe9\n]} // no newline",
            "{\"entities\": [" + entity + R"(], "$schema": "level.schema.json", "format": 1.0})",
            level("{" + ship_text + R"(, "position": {"y": 3, "x": 1e3}, "id": "é"})"),
            level(
                R"({"position": {"x": 10E+2, "y": 30e-1}, "ship": {"n\u0061me": "P\u00E9rle \ud83e\udd9c", "crew": 3.0}})"),
            level(R"({"position": {"x": 1000, "y": 3}, "ship": {"name": "Pérle 🦜", "crew": 0.03e2, "rival": null},
                       "sunk": false, "aboard": null, "orders": []})"),
        }) {
        CAPTURE(text);
        CHECK(sum_of(text) == checksum(expected));
    }
}

TEST_CASE("a key that is given twice is refused at every level") {
    CHECK(refusal(Error::syntax, "{\"entities\": [],\n\"entities\": []}") == R"(line 2: duplicate key "entities")");
    CHECK(refusal(Error::syntax, level(R"({"id": 1, "id": 1})")) == R"(entities[0]: line 1: duplicate key "id")");
    CHECK(refusal(Error::syntax, level(R"({}, {"sunk": true, "s\u0075nk": true})")) ==
          R"(entities[1]: line 1: duplicate key "sunk")");
    CHECK(refusal(Error::syntax, a_ship("\"crew\": 1,\r\n\r\n\"crew\": 2")) ==
          R"(entities[0].ship: line 3: duplicate key "crew")");
    CHECK(refusal(Error::syntax, R"({"entities": [], "singletons": {"motto": "", "motto": ""}})") ==
          R"(singletons: line 1: duplicate key "motto")");
}

TEST_CASE("a misspelt name is refused with its path, its line and the nearest known name") {
    CHECK(refusal(Error::unknown_kind, level("{},\n{\"postion\": {}}")) ==
          R"(entities[1]: line 2: unknown kind "postion"; the nearest is "position")");
    CHECK(refusal(Error::unknown_kind, R"({"entities": [], "attached": {"abroad": []}})") ==
          R"(attached: line 1: unknown Parent kind "abroad"; the nearest is "aboard")");
    CHECK(refusal(Error::mismatch, a_ship(R"("Crew": 1)")) ==
          R"(entities[0].ship: line 1: unknown field "Crew"; the nearest is "crew")");
    CHECK(refusal(Error::mismatch, level(R"({"chart": {"parts": [{}, {"märk": null}]}})")) ==
          R"(entities[0].chart.parts[1]: line 1: unknown field "märk"; the nearest is "mark")");
    CHECK(refusal(Error::mismatch, R"({"entites": []})") ==
          R"(line 1: unknown key "entites"; the nearest is "entities")");
    CHECK(refusal(Error::unknown_kind, R"({"entities": [], "singletons": {"moto": ""}})") ==
          R"(singletons: line 1: unknown singleton "moto"; the nearest is "motto")");
}

TEST_CASE("a kind that the layout has, but not for that place, is refused as such") {
    CHECK(refusal(Error::unknown_kind, level(R"({"east": 1})")) ==
          "entities[0].east: line 1: a Computed or Transient kind is not read from a file");
    CHECK(refusal(Error::unknown_kind, level(R"({"texture": 1})")) ==
          "entities[0].texture: line 1: a Computed or Transient kind is not read from a file");
    CHECK(refusal(Error::unknown_kind, level(R"({"motto": ""})")) ==
          R"(entities[0].motto: line 1: a Singleton belongs under "singletons")");
    CHECK(refusal(Error::unknown_kind, R"({"entities": [], "singletons": {"sunk": true}})") ==
          "singletons.sunk: line 1: this kind belongs on an entity");
}

TEST_CASE("a value that does not fit its field is refused with its path") {
    const auto why = [](const char* field) { return refusal(Error::mismatch, a_ship(field)); };
    CHECK(why(R"("crew": 2147483648)") ==
          "entities[0].ship.crew: line 1: the number is out of range: -2147483648 to 2147483647");
    CHECK(why(R"("rig": -1)") == "entities[0].ship.rig: line 1: the number is out of range: 0 to 255");
    CHECK(why(R"("crew": 3.5)") == "entities[0].ship.crew: line 1: expected a whole number");
    CHECK(why(R"("crew": "3")") == "entities[0].ship.crew: line 1: expected a number but found a string");
    CHECK(why(R"("armed": 1)") == "entities[0].ship.armed: line 1: expected true or false but found a number");
    CHECK(why(R"("name": null)") == "entities[0].ship.name: line 1: expected a string but found null");
    CHECK(why(R"("flag": "FRAN")") == "entities[0].ship.flag: line 1: the text is longer than 3 bytes");
    CHECK(why(R"("escorts": [null])") == "entities[0].ship.escorts: line 1: expected 2 elements but found 1");
    CHECK(why(R"("gold": 1e999)") == "line 1: a number is out of range");
    CHECK(refusal(Error::mismatch, level(R"({"position": {"x": 3.5e38}})")) ==
          "entities[0].position.x: line 1: the number is out of range for a float");
    CHECK(refusal(Error::mismatch, level(R"({"position": {"x": "1,5"}})")) ==
          R"(entities[0].position.x: line 1: expected a number but found the string "1,5")");
    CHECK(refusal(Error::mismatch, "[]") == "line 1: expected an object but found an array");
    CHECK(refusal(Error::mismatch, "{}") == R"(line 1: the key "entities" is missing)");
}

TEST_CASE("a trailing comma is refused by that name, and nothing else is") {
    for (const char* text : {"{\"entities\": [\n{},\n]}", "{\r\n\"entities\": [],\r\n}",
                             "{\"entities\": [\r{}, // the last\r /* {} */ ]}", "\n{\"format\": 1,}"})
        CHECK(refusal(Error::syntax, text) == "line 2: there is a trailing comma");
    for (const char* text : {R"({"entities": ["a,])", R"({"format": 1, "entities":})", "{\"entities\": [,]}",
                             "{\"entities\": [{},}", "{\"entities\": [1, tru]}"})
        CHECK(refusal(Error::syntax, text).find("trailing") == std::string::npos);
}

TEST_CASE("what is not JSON in UTF-8 is refused with its line, in a message that can be printed") {
    using namespace std::string_literals;
    for (const std::string& entity :
         {"{'sunk': true}"s, "{sunk: true}"s, R"({"sunk": True})"s, "{} {}"s, "NaN"s, R"({"id": 1,5})"s,
          R"({"id": .5})"s, "{\"id\": \"caf\xe9\"}"s, "{}\0"s, "# note"s, R"({"id": "C:\maps"})"s,
          R"({"id": "\ud83e"})"s, "{\xe2\x80\x9cid\xe2\x80\x9d: 1}"s}) {
        const std::string message = refusal(Error::syntax, level("\n" + entity));
        CAPTURE(message);
        CHECK(message.starts_with("line 2: "));
        for (const char c : message) REQUIRE((c >= ' ' && c <= '~'));
    }
    CHECK(refusal(Error::syntax, level("{\"id\": \"caf\xe9\"}")).find("UTF-8") != std::string::npos);
    CHECK(refusal(Error::syntax, "\xff\xfe{\0}\0"s) == "the text is UTF-16; save it as UTF-8");
    CHECK(refusal(Error::syntax, level("") + level("")).find("expected end of input") != std::string::npos);
    CHECK(refusal(Error::syntax, {}) == "the text is empty");
    CHECK(refusal(Error::syntax, "{\n  \"format\": None}").ends_with(R"(, at: "format": None)"));
    for (const char* python : {"NaN", "Infinity", "-Infinity"})
        CHECK(refusal(Error::syntax, level(python)) ==
              R"(line 1: JSON has no NaN or Infinity; write "nan", "inf" or "-inf")");
}

TEST_CASE("nesting is read up to its limits") {
    const auto nested = [](int depth) {
        std::string text = "{}";
        while (depth-- > 0) text.insert(0, "{\"parts\": [").append("]}");
        return level("{\"chart\": " + text + "}");
    };
    World world;
    CHECK_READS(spawn_json(world, nested(32)));
    CHECK_READS(from_json(world, to_json(world)));
    CHECK(refusal(Error::past_limit, nested(33)).ends_with("line 1: values lie more than 32 deep"));

    Chart& deep = world.fetch<chart>(world.entity_at(0));
    deep = Chart{{}, {deep}};
    CHECK_PANICS(too_deep, to_json(world));

    const auto skipped = [](std::size_t depth) {
        return level("{\"old\": " + std::string(depth - 3, '[') + std::string(depth - 3, ']') + "}");
    };
    CHECK_READS(spawn_json(world, skipped(1024), {"old"}));
    CHECK(refusal(Error::past_limit, skipped(1025)) == "line 1: the text is nested more than 1024 deep");
}

TEST_CASE("a text past a limit is refused without being read to its end") {
    // Its size is enough, so the rest need not exist.
    const std::string start = "{";
    CHECK(refusal(Error::past_limit, {start.data(), (std::size_t{1} << 30) + 1}) == "the text is longer than 1 GiB");
    CHECK(refusal(Error::past_limit, std::string(1 << 20, '[') + "not JSON").ends_with("1024 deep"));

    World world;
    CHECK(from_json(world, R"({"capacity": 4000000000, "generations": [], "entities": []})").error == Error::no_room);
    CHECK(refusal(Error::mismatch, a_ship(R"("gold": 1e-999999999999999999999)")).ends_with("a whole number"));
}

}  // namespace harbour
