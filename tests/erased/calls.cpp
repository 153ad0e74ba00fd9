// The calls of sloop.h, and each status that they give.
#include "library.hpp"

#include <set>

using namespace harbour;

namespace {

using Entities = std::vector<sloop_entity>;
using Kinds = std::vector<sloop_kind>;

template <class F>
sloop_status each(const Port& port, const Kinds& include, const Kinds& exclude, F f) {
    const auto system = [](void* it, sloop_world*, sloop_entity entity) { return (*static_cast<F*>(it))(entity); };
    return sloop_query(port.world, include.data(), include.size(), exclude.data(), exclude.size(), system, &f);
}

Entities matches(const Port& port, const Kinds& include, const Kinds& exclude = {}) {
    Entities found;
    CHECK(each(port, include, exclude, [&](sloop_entity entity) { return found.push_back(entity), 0; }) == SLOOP_OK);
    return found;
}

/// Hands out dirty memory at an odd address, and ends it where the sanitizer would see an overrun.
struct Shipyard {
    bool fails = false;
    int allocations = 0;
    std::unique_ptr<char[]> memory{};
    std::size_t size = 0;

    sloop_allocator allocator() {
        return {[](void* it, std::size_t bytes) -> void* {
                    auto& yard = *static_cast<Shipyard*>(it);
                    ++yard.allocations;
                    if (yard.fails) return nullptr;
                    yard.memory = std::make_unique<char[]>((yard.size = bytes) + 1);
                    return std::memset(&yard.memory[1], 0xa5, bytes);
                },
                [](void* it, void* given, std::size_t bytes) {
                    auto& yard = *static_cast<Shipyard*>(it);
                    CHECK((given == &yard.memory[1] && bytes == yard.size));
                    yard.memory.reset();
                },
                this};
    }
};

}  // namespace

TEST_CASE("a kind's number is its enumerator, across gaps and past 32 bits") {
    const Port port;
    sloop_kind_info info{};
    sloop_kind kind = 0;
    std::string sorts;
    for (std::size_t index = 0; index < std::size(kinds); ++index) {
        REQUIRE(sloop_kind_at(port.world, index, &info) == SLOOP_OK);
        CHECK(sloop_kind_named(port.world, info.name, &kind) == SLOOP_OK);
        CHECK((kind == kinds[index] && info.kind == kind));
        CHECK((info.hidden != 0) == (kind == in_port));
        CHECK((info.plain == 0) == (kind == diary || kind == parrots || kind == key || kind == hail));
        CHECK((info.size == 0) == (info.sort == SLOOP_SORT_TAG));
        sorts += "tvmspc"[info.sort];
    }
    CHECK(sorts == "vvvmmvtttspcct");
    CHECK(std::string(info.name) == "distant");
    CHECK(sloop_kind_at(port.world, std::size(kinds), &info) == SLOOP_OUT_OF_RANGE);
    CHECK(sloop_kind_named(port.world, "kraken", &kind) == SLOOP_UNKNOWN_NAME);
}

TEST_CASE("values are added, read, set and removed") {
    const Port port;
    const auto ship = port.spawn();
    const Vec2 there{5, 6};
    CHECK(port.get<float>(ship, bearing) == 3);
    CHECK(sloop_set(port.world, ship, position, 0, &there, sizeof there) == SLOOP_OK);
    CHECK(port.get<Vec2>(ship, position) == there);
    CHECK(port.get<float>(ship, bearing) == 11);
    CHECK(sloop_add(port.world, ship, distant, nullptr, 0) == SLOOP_OK);
    CHECK((port.count(ship, distant) == 1 && port.count(ship, diary) == 0));
    CHECK(sloop_remove(port.world, ship, position) == SLOOP_OK);
    CHECK(port.count(ship, bearing) == 0);
    CHECK(sloop_remove(port.world, ship, position) == SLOOP_MISSING_COMPONENT);

    const int gale = 9;
    CHECK(sloop_set(port.world, 0, wind, 0, &gale, sizeof gale) == SLOOP_OK);
    CHECK((port.get<int>(0, wind) == 9 && port.count(0, wind) == 1));
}

TEST_CASE("each value of a Multi has its number") {
    const Port port;
    const auto ship = port.spawn();
    int crate = 0;
    for (; crate < 6; ++crate) CHECK(sloop_append(port.world, ship, cargo, &crate, sizeof crate) == SLOOP_OK);
    CHECK(sloop_append(port.world, ship, cargo, &crate, sizeof crate) == SLOOP_NO_ROOM);
    CHECK(sloop_erase(port.world, ship, cargo, 1) == SLOOP_OK);
    CHECK(sloop_set(port.world, ship, cargo, 3, &crate, sizeof crate) == SLOOP_OK);
    std::vector<int> hold;
    for (std::size_t i = 0; i < port.count(ship, cargo); ++i) hold.push_back(port.get<int>(ship, cargo, i));
    CHECK(hold == std::vector{0, 2, 3, 6, 5});
    CHECK(sloop_get(port.world, ship, cargo, 5, &crate, sizeof crate) == SLOOP_OUT_OF_RANGE);
    CHECK(sloop_erase(port.world, ship, cargo, SIZE_MAX) == SLOOP_OUT_OF_RANGE);
    CHECK(port.add(ship, cargo, 7) == SLOOP_OK);
    CHECK((port.count(ship, cargo) == 1 && port.get<int>(ship, cargo) == 7));
    CHECK(sloop_remove(port.world, ship, cargo) == SLOOP_OK);
    CHECK(port.count(ship, cargo) == 0);
}

TEST_CASE("a clone is whole or is not made") {
    const Port port(3);
    const auto ship = port.spawn();
    sloop_entity twin = 0;
    port.give(ship, "diary");
    port.give(ship, "sunk");
    CHECK(port.add(ship, flag, Flag{4}) == SLOOP_OK);
    CHECK(sloop_clone(port.world, ship, &twin) == SLOOP_OK);
    CHECK((port.get<Flag>(twin, flag).colour == 4 && port.count(twin, diary) + port.count(twin, sunk) == 2));
    CHECK(sloop_clone(port.world, ship, &twin) == SLOOP_NO_ROOM);
    port.give(ship, "key");
    CHECK(sloop_clone(port.world, ship, &twin) == SLOOP_NOT_COPYABLE);
    std::size_t size = 0;
    CHECK(sloop_size(port.world, &size) == SLOOP_OK);
    CHECK((twin == 0 && size == 2));
    port.spawn();
    CHECK(sloop_spawn(port.world, &twin) == SLOOP_NO_ROOM);
}

TEST_CASE("a parent is a wide handle, and takes its children with it") {
    static const Port* port = nullptr;
    static sloop_entity gun = 0;
    static std::set<sloop_status> clones;
    const Port own;
    port = &own;
    const auto ship = own.spawn();
    gun = own.spawn();
    CHECK(own.add(gun, aboard, ship) == SLOOP_OK);
    CHECK(own.get<sloop_entity>(gun, aboard) == ship);
    for (const sloop_entity bad : {gun, sloop_entity{0}, gun + 256})
        CHECK(own.add(ship, aboard, bad) == SLOOP_BAD_PARENT);
    hook = [](Moment, sloop_entity entity) {
        if (entity == gun) clones.insert(sloop_clone(port->world, gun, &entity));
    };
    CHECK(sloop_destroy(own.world, ship) == SLOOP_OK);
    CHECK(clones == std::set{SLOOP_BAD_PARENT});
    CHECK(matches(own, {}).empty());
}

TEST_CASE("every call refuses a bad handle or kind, even one that would be good if it were cut short") {
    const Port port;
    const auto ship = port.spawn();
    const auto wreck = port.spawn();
    CHECK(sloop_destroy(port.world, wreck) == SLOOP_OK);
    port.spawn();
    const auto before = checksum(port.world);
    int crate = 0;
    std::size_t count = 0;
    const auto answers = [&](sloop_entity entity, sloop_kind kind) {
        return std::set{sloop_add(port.world, entity, kind, &crate, sizeof crate),
                        sloop_append(port.world, entity, kind, &crate, sizeof crate),
                        sloop_get(port.world, entity, kind, 0, &crate, sizeof crate),
                        sloop_set(port.world, entity, kind, 0, &crate, sizeof crate),
                        sloop_instances(port.world, entity, kind, &count),
                        sloop_remove(port.world, entity, kind),
                        sloop_erase(port.world, entity, kind, 0)};
    };
    for (sloop_entity bad : {wreck, sloop_entity{0}, ship + 256, ship + (sloop_entity{256} << 32), ~sloop_entity{0}}) {
        CHECK(answers(bad, cargo) == std::set{SLOOP_STALE_HANDLE});
        CHECK(sloop_destroy(port.world, bad) == SLOOP_STALE_HANDLE);
        CHECK(sloop_clone(port.world, bad, &bad) == SLOOP_STALE_HANDLE);
    }
    for (const sloop_kind bad : {no_kind, distant + cargo, sloop_kind{-1}}) {
        CHECK(answers(ship, bad) == std::set{SLOOP_UNKNOWN_NAME});
        CHECK(each(port, {bad}, {}, [](sloop_entity) { return 0; }) == SLOOP_UNKNOWN_NAME);
        CHECK(each(port, {}, {bad}, [](sloop_entity) { return 0; }) == SLOOP_UNKNOWN_NAME);
    }
    CHECK(checksum(port.world) == before);
}

TEST_CASE("a value of the wrong size or sort has its own status") {
    const Port port;
    const auto ship = port.spawn();
    port.give(ship, "diary");
    port.give(ship, "flag");
    const auto before = checksum(port.world);
    char bytes[256]{};
    for (const std::size_t size : {sizeof(Vec2) - 1, sizeof(Vec2) + 1, std::size_t{0}}) {
        CHECK(sloop_add(port.world, ship, position, bytes, size) == SLOOP_WRONG_SIZE);
        CHECK(sloop_append(port.world, ship, cargo, bytes, size) == SLOOP_WRONG_SIZE);
        CHECK(sloop_get(port.world, ship, position, 0, bytes, size) == SLOOP_WRONG_SIZE);
        CHECK(sloop_set(port.world, ship, position, 0, bytes, size) == SLOOP_WRONG_SIZE);
    }
    CHECK(port.add(ship, sunk, 1) == SLOOP_WRONG_SIZE);
    CHECK(sloop_add(port.world, ship, diary, bytes, sizeof(Diary)) == SLOOP_NOT_PLAIN);
    CHECK(sloop_append(port.world, ship, parrots, bytes, sizeof(Parrot)) == SLOOP_NOT_PLAIN);
    CHECK(sloop_get(port.world, ship, diary, 0, bytes, sizeof(Diary)) == SLOOP_NOT_PLAIN);
    CHECK(sloop_set(port.world, ship, diary, 0, bytes, sizeof(Diary)) == SLOOP_NOT_PLAIN);
    CHECK(sloop_append(port.world, ship, position, bytes, sizeof(Vec2)) == SLOOP_WRONG_KIND);
    CHECK(port.add(ship, wind, 1) == SLOOP_WRONG_KIND);
    CHECK(sloop_remove(port.world, ship, wind) == SLOOP_WRONG_KIND);
    CHECK(each(port, {wind}, {}, [](sloop_entity) { return 0; }) == SLOOP_WRONG_KIND);
    CHECK(port.add(ship, bearing, 1.F) == SLOOP_READ_ONLY);
    CHECK(sloop_remove(port.world, ship, bearing) == SLOOP_READ_ONLY);
    CHECK(sloop_set(port.world, ship, bearing, 0, bytes, sizeof(float)) == SLOOP_READ_ONLY);
    CHECK(sloop_set(port.world, ship, flag, 0, bytes, sizeof(Flag)) == SLOOP_READ_ONLY);
    CHECK(checksum(port.world) == before);
}

TEST_CASE("null is refused in every position") {
    const Port port;
    sloop_world* const w = port.world;
    sloop_world* made = w;
    sloop_entity e = port.spawn();
    sloop_entity out = 0;
    sloop_kind kind = cargo;
    sloop_kind_info info{};
    std::size_t n = 0;
    int v = 0;
    const sloop_allocator no_function{};
    const sloop_system system = [](void*, sloop_world*, sloop_entity) { return 0; };
    const sloop_status answers[] = {sloop_world_create(nullptr, 1, nullptr, &made),
                                    sloop_world_create(harbour_layout(), 1, nullptr, nullptr),
                                    sloop_world_create(harbour_layout(), 1, &no_function, &made),
                                    sloop_world_destroy(nullptr),
                                    sloop_size(nullptr, &n),
                                    sloop_size(w, nullptr),
                                    sloop_kind_named(nullptr, "sunk", &kind),
                                    sloop_kind_named(w, nullptr, &kind),
                                    sloop_kind_named(w, "sunk", nullptr),
                                    sloop_kind_at(nullptr, 0, &info),
                                    sloop_kind_at(w, 0, nullptr),
                                    sloop_spawn(nullptr, &out),
                                    sloop_spawn(w, nullptr),
                                    sloop_clone(nullptr, e, &out),
                                    sloop_clone(w, e, nullptr),
                                    sloop_destroy(nullptr, e),
                                    sloop_add(nullptr, e, kind, &v, 4),
                                    sloop_add(w, e, kind, nullptr, 4),
                                    sloop_append(nullptr, e, kind, &v, 4),
                                    sloop_append(w, e, kind, nullptr, 4),
                                    sloop_instances(nullptr, e, kind, &n),
                                    sloop_instances(w, e, kind, nullptr),
                                    sloop_get(nullptr, e, kind, 0, &v, 4),
                                    sloop_get(w, e, kind, 0, nullptr, 4),
                                    sloop_set(nullptr, e, kind, 0, &v, 4),
                                    sloop_set(w, e, kind, 0, nullptr, 4),
                                    sloop_remove(nullptr, e, kind),
                                    sloop_erase(nullptr, e, kind, 0),
                                    sloop_query(nullptr, &kind, 1, &kind, 1, system, nullptr),
                                    sloop_query(w, nullptr, 1, &kind, 1, system, nullptr),
                                    sloop_query(w, &kind, 1, nullptr, 1, system, nullptr),
                                    sloop_query(w, &kind, 1, &kind, 1, nullptr, nullptr),
                                    sloop_save(nullptr, &v, 4, &n),
                                    sloop_save(w, nullptr, 4, &n),
                                    sloop_save(w, &v, 4, nullptr),
                                    sloop_load(nullptr, &v, 4),
                                    sloop_load(w, nullptr, 4)};
    for (const sloop_status& answer : answers) CHECK_MESSAGE(answer == SLOOP_NULL_POINTER, (&answer - answers));
    CHECK((made == nullptr && matches(port, {}).size() == 1));
    CHECK(std::string(sloop_message(nullptr)) == sloop_describe(SLOOP_NULL_POINTER));
}

TEST_CASE("each status has a sentence of its own, and any other number has one too") {
    std::set<std::string> sentences{sloop_describe(-1), sloop_describe(256), sloop_describe(SLOOP_EXCEPTION + 1)};
    for (int status = SLOOP_OK; status <= SLOOP_EXCEPTION; ++status) sentences.insert(sloop_describe(status));
    CHECK(sentences.size() == SLOOP_EXCEPTION + 2);
}

TEST_CASE("a query includes, excludes, hides and stops") {
    const Port port;
    const Entities ships{port.spawn(), port.spawn(), port.spawn()};
    port.give(ships[1], "sunk");
    port.give(ships[2], "in_port");
    CHECK(matches(port, {position}) == Entities{ships[0], ships[1]});
    CHECK(matches(port, Kinds(1000, bearing), {sunk}) == Entities{ships[0]});
    CHECK(matches(port, {in_port}) == Entities{ships[2]});
    CHECK(matches(port, {sunk}, {sunk}).empty());
    int visits = 0;
    CHECK(each(port, {}, {}, [&](sloop_entity) { return ++visits; }) == SLOOP_OK);
    CHECK(visits == 1);
}

TEST_CASE("a query's callback may change the world, but not replace or end it") {
    for (const sloop_kind kind : {position, cargo}) {
        const Port port(200);
        Entities ships;
        for (int i = 0; i < 130; ++i) ships.push_back(port.spawn());
        for (std::size_t i = 0; i < ships.size(); ++i) {
            const bool owns = i == 0 || i == 1 || i == 2 || i == 129;
            CHECK((owns ? port.add(ships[i], cargo, 1) : sloop_remove(port.world, ships[i], position)) == SLOOP_OK);
        }
        Entities visited;
        const auto system = [&](sloop_entity ship) {
            visited.push_back(ship);
            if (ship != ships[0]) return 0;
            CHECK(sloop_destroy(port.world, ships[1]) == SLOOP_OK);
            CHECK(sloop_remove(port.world, ships[2], kind) == SLOOP_OK);
            CHECK(port.add(port.spawn(), cargo, 1) == SLOOP_OK);
            CHECK(port.add(ships[70], position, Vec2{}) == SLOOP_OK);
            CHECK(port.add(ships[70], cargo, 1) == SLOOP_OK);
            CHECK(sloop_load(port.world, "", 1) == SLOOP_BUSY);
            CHECK(std::string(sloop_message(port.world)) == sloop_describe(SLOOP_BUSY));
            CHECK(sloop_world_destroy(port.world) == SLOOP_BUSY);
            return 0;
        };
        CHECK(each(port, {kind}, {}, system) == SLOOP_OK);
        CHECK(visited == Entities{ships[0], ships[70], ships[129]});
        CHECK(matches(port, {kind}).size() == 4);
    }
}

TEST_CASE("a snapshot loads into another world, and a damaged one changes nothing") {
    const Port from;
    const Port to;
    const auto ship = from.spawn();
    from.give(ship, "diary");
    std::size_t size = 0;
    CHECK(sloop_save(from.world, nullptr, 0, &size) == SLOOP_SHORT_BUFFER);
    std::vector<char> bytes(size);
    CHECK(sloop_save(from.world, bytes.data(), bytes.size() - 1, &size) == SLOOP_SHORT_BUFFER);
    CHECK(sloop_save(from.world, bytes.data(), bytes.size(), &size) == SLOOP_OK);
    CHECK(sloop_load(to.world, bytes.data(), size) == SLOOP_OK);
    CHECK((to.get<Vec2>(ship, position) == Vec2{1, 2} && std::string(sloop_message(to.world)) == "ok"));
    CHECK(sloop_load(to.world, nullptr, 0) == SLOOP_BAD_SNAPSHOT);
    bytes[size / 2] ^= 1;
    CHECK(sloop_load(to.world, bytes.data(), size) == SLOOP_BAD_SNAPSHOT);
    CHECK(std::string(sloop_message(to.world)).find("checksum") != std::string::npos);
    CHECK(checksum(to.world) == checksum(from.world));
}

TEST_CASE("a world takes one piece of the caller's memory, of any alignment, and gives it back") {
    for (const std::size_t capacity : {0U, 1U, 65U, 256U}) {
        Shipyard yard;
        const sloop_allocator allocator = yard.allocator();
        sloop_world* world = nullptr;
        REQUIRE(sloop_world_create(harbour_layout(), capacity, &allocator, &world) == SLOOP_OK);
        sloop_entity ship = 0;
        std::size_t spawned = 0;
        for (const Flag red{1}; sloop_spawn(world, &ship) == SLOOP_OK; ++spawned) {
            CHECK(sloop_add(world, ship, flag, &red, sizeof red) == (spawned < 2 ? SLOOP_OK : SLOOP_NO_ROOM));
            CHECK(world->any.add(sloop::Entity::from_bits(ship), world->any.find_kind("diary")) == sloop::Outcome::ok);
        }
        CHECK(sloop_world_destroy(world) == SLOOP_OK);
        CHECK((spawned == capacity && yard.allocations == 1 && yard.memory == nullptr));
    }
}

TEST_CASE("an allocator may fail, or never release") {
    Shipyard yard{true};
    sloop_allocator allocator = yard.allocator();
    sloop_world* world = nullptr;
    CHECK(sloop_world_create(harbour_layout(), 257, &allocator, &world) == SLOOP_OUT_OF_RANGE);
    CHECK(sloop_world_create(harbour_layout(), SIZE_MAX, &allocator, &world) == SLOOP_OUT_OF_RANGE);
    CHECK(sloop_world_create(harbour_layout(), 8, &allocator, &world) == SLOOP_OUT_OF_MEMORY);
    CHECK((world == nullptr && yard.allocations == 1));
    yard.fails = false;
    allocator.release = nullptr;
    CHECK(sloop_world_create(harbour_layout(), 8, &allocator, &world) == SLOOP_OK);
    CHECK(sloop_world_destroy(world) == SLOOP_OK);
}

#if defined(__cpp_exceptions)
TEST_CASE("an exception from a component becomes a status") {
    const Port port;
    const auto ship = port.spawn();
    sloop_entity twin = 0;
    port.give(ship, "parrots");
    hook = [](Moment moment, sloop_entity) {
        if (moment == Moment::constructor) throw 1;
    };
    CHECK(sloop_clone(port.world, ship, &twin) == SLOOP_EXCEPTION);
    hook = [](Moment moment, sloop_entity) {
        if (moment == Moment::constructor) throw std::bad_alloc();
    };
    CHECK(sloop_clone(port.world, ship, &twin) == SLOOP_OUT_OF_MEMORY);
    CHECK(matches(port, {}) == Entities{ship});
}

TEST_CASE("a world whose construction throws gives its memory back") {
    Shipyard yard;
    const sloop_allocator allocator = yard.allocator();
    sloop_world* world = nullptr;
    hook = [](Moment, sloop_entity) { throw 1; };
    CHECK(sloop_world_create(harbour_layout(), 8, &allocator, &world) == SLOOP_EXCEPTION);
    hook = nullptr;
    CHECK((world == nullptr && yard.allocations == 1 && yard.memory == nullptr));
}
#endif
