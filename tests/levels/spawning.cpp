// spawn_json: a level joins a world whole, or not at all.
#include "support/testing.hpp"

#include "heap.hpp"
#include "play.hpp"
#include "reading.hpp"

namespace harbour {

using sloop::Error;

inline constexpr const char* convoy = R"({
  "singletons": {"logbook": {"entry": "a text too long to be kept inline", "flagship": "boss"},
                 "motto": "another text that has to be on the heap"},
  "entities": [
    {"id": "cook", "aboard": "boss", "orders": ["boss", null, 7], "asleep": true, "sunk": false},
    {"id": 7, "aboard": "boss", "chart": {"parts": [{"mark": "cook"}]}},
    {"id": "boss", "position": {"x": 1}, "ship": {"name": "Queen Anne's Revenge", "target": "boss", "rival": 7}}
  ]})";

inline std::string repeated(const std::string& element, int count) {
    std::string all = element;
    while (--count > 0) (all += ',') += element;
    return all;
}

TEST_CASE("ids name earlier and later entities, and what is left out keeps its default") {
    World world;
    const Entity rock = world.spawn();
    CHECK_READS(spawn_json(world, convoy));
    REQUIRE(world.size() == 4);
    const Entity cook = world.entity_at(1);
    const Entity mate = world.entity_at(2);
    const Entity boss = world.entity_at(3);
    CHECK(world.signature(rock).empty());
    CHECK(world.signature(cook) == World::Mask{aboard, orders, asleep});
    CHECK(children_of<aboard>(world, boss) == Entities{cook, mate});
    const auto given = world.fetch<orders>(cook);
    CHECK(Entities{given[0], given[1], given[2]} == Entities{boss, {}, mate});
    CHECK(world.fetch<chart>(mate).parts.at(0).mark == cook);
    CHECK(world.fetch<ship>(boss).target == boss);
    CHECK(world.fetch<ship>(boss).rival == mate);
    CHECK(world.fetch<ship>(boss).crew == 12);
    CHECK(world.fetch<position>(boss).y == 0);
    CHECK(world.fetch<logbook>().flagship == boss);
    CHECK(world.fetch<logbook>().hour == 6);
}

TEST_CASE("each spawn of a level has its own ids, and leaves alone the singletons that it does not name") {
    World world;
    world.fetch<motto>() = "no quarter";
    const std::string pair = level(R"({"id": "a"}, {"aboard": "a"})");
    CHECK_READS(spawn_json(world, pair));
    CHECK_READS(spawn_json(world, pair));
    CHECK(world.fetch<aboard>(world.entity_at(3)) == world.entity_at(2));
    CHECK(world.fetch<motto>() == "no quarter");
}

TEST_CASE("a level gets the handles and the state that the same spawns would") {
    World by_code(1000);
    World by_text(1000);
    for (int i = 0; i < 70; ++i) {
        by_code.spawn<position>({1, 2});
        by_code.spawn<sunk>();
    }
    const std::string text = level(repeated(R"({"position": {"x": 1, "y": 2}}, {"sunk": true})", 70));
    CHECK_READS(spawn_json(by_text, text));
    CHECK(checksum(by_text) == checksum(by_code));

    by_text.fetch<motto>() = "left over";
    CHECK_READS(from_json(by_text, text));
    CHECK(checksum(by_text) == checksum(by_code));
}

TEST_CASE("a save can be spawned as a level, where its stale handles are null") {
    World source;
    const Entity wreck = source.spawn();
    source.destroy(wreck);
    const Entity pearl = source.spawn<ship>(ship_named("Pearl", wreck));
    source.spawn<ship>(ship_named("Hunter", pearl));
    World world;
    world.spawn();
    CHECK_READS(spawn_json(world, to_json(source)));
    CHECK_FALSE(world.fetch<ship>(world.entity_at(1)).target);
    CHECK(world.fetch<ship>(world.entity_at(2)).target == world.entity_at(1));
}

TEST_CASE("observers hear of a level once all of it is built, and Changed tags are set") {
    World world;
    std::vector<std::pair<std::uint32_t, std::optional<Kind>>> heard;
    world.observer<Lookout>().hear = [&](Entity entity, std::optional<Kind> kind) {
        CHECK(world.fetch<east>(world.entity_at(1)) == 5);
        heard.emplace_back(entity.index(), kind);
    };
    CHECK_READS(spawn_json(world, level(R"({"sunk": true, "aboard": 1}, {"id": 1, "position": {"x": 5}})")));
    CHECK(heard == decltype(heard){{0, {}}, {0, aboard}, {0, sunk}, {1, {}}, {1, position}, {1, east}});
    CHECK_FALSE(world.has<moved>(world.entity_at(0)));
    CHECK(world.has<moved>(world.entity_at(1)));
}

TEST_CASE("an observer cannot change an entity of the level before its turn") {
    World world;
    world.observer<Lookout>().hear = [&](Entity entity, std::optional<Kind> kind) {
        if (kind || entity.index() != 0) return;
        CHECK_PANICS(unfinished_add, world.destroy(world.entity_at(1)));
        CHECK_FALSE(world.try_add<sunk>(world.entity_at(1)));
        CHECK(world.try_add<sunk>(entity));
    };
    CHECK_READS(spawn_json(world, level("{}, {}")));
    CHECK(world.count<sunk>() == 1);
}

TEST_CASE("a level that is spawned inside a pass matches nothing until the pass ends") {
    World world;
    world.spawn<sunk>();
    int visits = 0;
    for ([[maybe_unused]] const Entity wreck : world.query({sunk})) {
        CHECK_READS(spawn_json(world, level(R"({"sunk": true})")));
        ++visits;
    }
    CHECK(visits == 1);
    CHECK(world.query({sunk}).count() == 2);
}

TEST_CASE("a level fills the free slots, pool cells and Multi cells exactly, and one more is refused") {
    const auto fits_just = [](const char* start, const char* element, const char* end, int room, const char* message) {
        World world(4);
        sloop::append<orders>(world, world.spawn<ship>(ship_named("Pearl")), Entity{});
        const std::uint64_t before = checksum(world);
        const sloop::Result result = spawn_json(world, level(start + repeated(element, room + 1) + end));
        CHECK(result.error == Error::no_room);
        CHECK(std::string(result.message()) == message);
        CHECK(checksum(world) == before);
        CHECK_READS(spawn_json(world, level(start + repeated(element, room) + end)));
        CHECK_READS(from_json(world, level(start + repeated(element, room + 1) + end)));
        CHECK(from_json(world, level(start + repeated(element, room + 2) + end)).error == Error::no_room);
    };
    fits_just("", "{}", "", 3, "the text has 4 entities to spawn, and there is room for 3");
    fits_just("", R"({"ship": {}})", "", 1, "ship: the text has 2, and there is room for 1");
    fits_just(R"({"orders": [)", "null", "]}", 3, "orders: the text has 4, and there is room for 3");
}

TEST_CASE("a cycle, an unknown id and an id that is given twice are refused") {
    const std::string cycle = std::string(": line 1: ") + sloop::describe(sloop::Fault::cycle);
    CHECK(refusal(Error::mismatch, level(R"({"id": "a", "aboard": "a"})")) == "entities[0].aboard" + cycle);
    CHECK(refusal(Error::mismatch, level(R"({"follows": 1}, {"id": 1, "follows": 2}, {"id": 2, "follows": 1})")) ==
          "entities[1].follows" + cycle);
    CHECK(refusal(Error::mismatch, level(R"({"id": "boss"}, {"id": "cook", "ship": {"target": "bos"}})")) ==
          R"(entities[1].ship.target: line 1: no entity has the id "bos"; the nearest is "boss")");
    CHECK(refusal(Error::mismatch, level(R"({"id": "a"}, {"id": "a"})")) ==
          R"(entities[1].id: line 1: duplicate id "a")");
}

TEST_CASE("a chain 100,000 deep is spawned children first, and saved") {
    constexpr int depth = 100000;
    std::string chain;
    for (int i = 1; i < depth; ++i)
        chain += "{\"id\": " + std::to_string(i) + ", \"aboard\": " + std::to_string(i + 1) + "},";
    World world(depth + 100);
    CHECK_READS(spawn_json(world, level(chain + "{\"id\": 100000}")));
    CHECK(world.count<aboard>() == depth - 1);
    CHECK(to_json(world).size() > depth);
}

#if defined(__cpp_exceptions)

/// Lets the allocation of that number fail, and returns whether there were that many.
template <class F>
bool fails_at(long number, F f) {
    heap::failing = heap::allocations + number;
    try {
        f();
    } catch (const std::bad_alloc&) {
        return true;
    }
    heap::failing = 0;
    return false;
}

TEST_CASE("whichever allocation throws, spawn_json leaves the world as it was") {
    Random random;
    World world(300);
    play(world, random, 40);
    world.remove_all<chart>();
    world.fetch<motto>() = "no quarter";
    const std::string before = to_json(world);
    const std::size_t size = world.size();
    long number = 1;
    for (; fails_at(number, [&] { static_cast<void>(spawn_json(world, convoy)); }); ++number)
        REQUIRE(to_json(world) == before);
    CHECK(number > 10);
    CHECK(world.size() == size + 3);
}

TEST_CASE("whichever allocation throws, from_json leaves the world as it was or empty") {
    int emptied = 0;
    for (long number = 1;; ++number) {
        World world;
        world.spawn<ship>(ship_named("a name too long to be kept inline"));
        const std::uint64_t before = checksum(world);
        if (!fails_at(number, [&] { static_cast<void>(from_json(world, convoy)); })) break;
        if (world.size() == 0) ++emptied;
        else CHECK(checksum(world) == before);
        CHECK_READS(spawn_json(world, convoy));
    }
    CHECK(emptied > 0);
}

#endif

}  // namespace harbour
