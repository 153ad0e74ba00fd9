// A program whose locale writes 1,5 reads and writes the same JSON as any other.
#include "support/testing.hpp"

#include "reading.hpp"

#include <clocale>
#include <cstdio>

namespace harbour {

TEST_CASE("a comma-decimal locale changes no number") {
    const std::string text = R"({"singletons": {"logbook": {"hour": 1234.5e-1}},
        "entities": [{"position": {"x": 1234.5, "y": -1.5e-50}, "ship": {"crew": 3000.0, "gold": 1234567}}]})";
    World world;
    CHECK_READS(from_json(world, text));
    const std::string in_plain_locale = to_json(world);

    REQUIRE(std::setlocale(LC_ALL, "de_DE.ISO-8859-1") != nullptr);
    char printed[8]{};
    std::snprintf(printed, sizeof printed, "%.1f", 1.5);
    REQUIRE(std::string(printed) == "1,5");

    CHECK_READS(from_json(world, text));
    CHECK(world.fetch<logbook>().hour == 123.45);
    CHECK(world.fetch<position>(world.entity_at(0)).x == 1234.5F);
    CHECK(world.fetch<ship>(world.entity_at(0)).crew == 3000);
    CHECK(to_json(world) == in_plain_locale);
    CHECK(from_json(world, level(R"({"ship": {"crew": 3.5}})")).error == sloop::Error::mismatch);
    CHECK(from_json(world, level(R"({"position": {"x": 3.5e38}})")).error == sloop::Error::mismatch);
    std::setlocale(LC_ALL, "C");
}

}  // namespace harbour
