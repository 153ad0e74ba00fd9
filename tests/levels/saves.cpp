// to_json and from_json: the same world comes back, and goes on in the same way.
#include "support/testing.hpp"

#include "play.hpp"
#include "reading.hpp"

namespace harbour {

using sloop::Error;

inline std::string replaced(std::string text, std::string_view from, std::string_view to) {
    const std::size_t at = text.find(from);
    REQUIRE(at != std::string::npos);
    return text.replace(at, from.size(), to);
}

TEST_CASE("a random world comes back with its checksum, its text and its future handles") {
    Random random;
    for (const std::size_t capacity : {1U, 7U, 63U, 64U, 65U, 300U, 700U}) {
        CAPTURE(capacity);
        World original(capacity);
        World copy(capacity);
        for (int round = 0; round < 12; ++round) {
            play(original, random, static_cast<int>(capacity) + 20);
            play(copy, random, 30);
            const std::string text = to_json(original);
            CHECK_READS(from_json(copy, text));
            const sloop::Result again = from_json(copy, text);
            CHECK(again.size == text.size());
            REQUIRE(checksum(copy) == checksum(original));
            CHECK(to_json(copy) == text);
            CHECK(copy.retired() == original.retired());
            CHECK(copy.count<east>() == original.count<east>());
            CHECK(copy.count<texture>() == 0);

            Random twin = random;
            CHECK(play(copy, twin, 100) == play(original, random, 100));
            REQUIRE(checksum(copy) == checksum(original));
        }
        CHECK(original.retired() > 0);
    }
}

TEST_CASE("siblings keep their order, and a stale handle stays stale") {
    World world;
    const Entity wreck = world.spawn();
    world.destroy(wreck);
    const Entity pearl = world.spawn<ship>(ship_named("Pearl", wreck));
    const Entities crew = {world.spawn(), world.spawn(), world.spawn()};
    for (const std::size_t turn : {2U, 0U, 1U}) world.add<aboard>(crew[turn], pearl);
    for (const Entity hand : crew) world.add<follows>(hand, pearl);

    World copy;
    CHECK_READS(from_json(copy, to_json(world)));
    CHECK(children_of<aboard>(copy, pearl) == Entities{crew[2], crew[0], crew[1]});
    CHECK(children_of<follows>(copy, pearl) == crew);
    CHECK(copy.fetch<ship>(pearl).target == wreck);
    CHECK_FALSE(copy.contains(wreck));
}

TEST_CASE("a save loads into a larger world, and is refused by a smaller one") {
    Random random;
    World small(64);
    play(small, random, 300);
    World large(1000);
    CHECK_READS(from_json(large, to_json(small)));
    CHECK(large.count<ship>() == small.count<ship>());
    for (std::size_t slot = 0; slot < 64; ++slot) CHECK(large.entity_at(slot) == small.entity_at(slot));
    while (large.try_spawn()) {
    }
    CHECK(large.size() + small.retired() == 1000);

    World tiny(63);
    CHECK(std::string(from_json(tiny, to_json(small)).message()) ==
          "the saved world has a capacity of 64, and this one of 63");
}

TEST_CASE("a load tells no observer and sets no Changed tag") {
    World world;
    const Entity rock = world.spawn<position>({1, 2});
    world.remove_all<moved>();
    const Entity spark = world.spawn<position>({3, 4});
    World copy;
    copy.observer<Lookout>().hear = [](Entity, std::optional<Kind>) { FAIL_CHECK("the observer heard of a load"); };
    CHECK_READS(from_json(copy, to_json(world)));
    CHECK_FALSE(copy.has<moved>(rock));
    CHECK(copy.has<moved>(spark));
    CHECK(copy.fetch<east>(spark) == 3);
}

TEST_CASE("inside a pass a save holds no trace of it, and a load panics") {
    World world;
    world.spawn<sunk>();
    std::string text;
    for ([[maybe_unused]] const Entity wreck : world.query({sunk})) {
        world.spawn<sunk>();
        text = to_json(world);
        CHECK_PANICS(world_in_use, from_json(world, text));
    }
    CHECK(text == to_json(world));
}

TEST_CASE("a save can be edited: an entity taken out is dead, and a new one gets a free slot") {
    World world;
    const Entity wreck = world.spawn<sunk>();
    const Entity pearl = world.spawn<ship>(ship_named("Pearl", wreck));
    const std::string text = replaced(to_json(world), R"({"id": "0:1", "sunk": true})",
                                      R"({"id": "stowaway", "aboard": "1:1", "position": {}})");
    CHECK_READS(from_json(world, text));
    CHECK_FALSE(world.contains(world.fetch<ship>(pearl).target));
    const Entity stowaway = world.entity_at(0);
    CHECK(stowaway.generation() == 2);
    CHECK(children_of<aboard>(world, pearl) == Entities{stowaway});
    CHECK(world.has<moved>(stowaway));
}

TEST_CASE("a save that contradicts itself is refused") {
    World world(300);
    world.spawn<sunk>();
    const std::string text = to_json(world);
    const std::uint64_t before = checksum(world);
    const auto error = [&](std::string_view from, std::string_view to) {
        return from_json(world, replaced(text, from, to)).error;
    };
    CHECK(error("\"0:1\"", "\"0:2\"") == Error::corrupt);
    CHECK(error("\"0:1\"", "\"0:0\"") == Error::corrupt);
    CHECK(error("\"0:1\"", "\"1:1\"") == Error::corrupt);
    CHECK(error("\"generations\": [1", "\"generations\": [1, 16") == Error::mismatch);
    CHECK(error("\"blocks\": [", "\"blocks\": [16, ") == Error::corrupt);
    CHECK(error("\"format\": 2", "\"sails\": 3, \"format\": 3") == Error::newer_format);
    CHECK(checksum(world) == before);

    World worn(1);
    CHECK(from_json(worn, R"({"generations": [15], "entities": [{}]})").error == Error::no_room);
}

TEST_CASE("a save that is cut short at any length is refused") {
    Random random;
    World world(8);
    play(world, random, 60);
    const std::string text = to_json(world);
    const std::uint64_t before = checksum(world);
    for (std::size_t size = 0; size <= text.rfind('}'); ++size) {
        const std::vector<char> cut(text.data(), text.data() + size);
        REQUIRE(from_json(world, {cut.data(), size}).error == Error::syntax);
    }
    CHECK(checksum(world) == before);
}

}  // namespace harbour
