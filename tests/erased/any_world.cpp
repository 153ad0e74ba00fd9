// What AnyWorld has beyond sloop.h: fields by name, defaults, children and counts. Also a world that C++ lends.
#include "library.hpp"

#include <chrono>
#include <limits>
#include <map>
#include <tuple>
#include <variant>

#include <sloop/storage.hpp>

using namespace harbour;
using namespace std::string_view_literals;
using sloop::Entity;
using sloop::FieldValue;
using sloop::Outcome;

namespace {

struct Ship : Port {
    Ship() { give(entity.bits(), "diary"); }

    Outcome set(const char* kind, const char* path, const FieldValue& value, std::size_t instance = 0) const {
        return any.set_field(entity, any.find_kind(kind), instance, path, value);
    }

    FieldValue field(const char* kind, const char* path, std::size_t instance = 0) const {
        FieldValue value;
        CHECK(any.get_field(entity, any.find_kind(kind), instance, path, value) == Outcome::ok);
        return value;
    }

    /// Whether the Changed tag was set. It is then cleared.
    bool changed() const { return any.remove(entity, any.find_kind("moved")) == Outcome::ok; }

    sloop::AnyWorld any = world->any;
    Entity entity = Entity::from_bits(spawn());
};

struct Write {
    const char* path;
    FieldValue value;
    Outcome outcome;
};

struct Anchor {
    Anchor() = default;
    Anchor(Anchor&&) = delete;
    int weight = 7;
};

struct Key {
    explicit Key(int) {}
};

struct Lent
    : sloop::World<
          sloop::Layout<sloop::Column<diary, const char*>, sloop::Pool<cargo, Anchor, 1>, sloop::Column<key, Key>>, 4> {
};

Entity last_hailed;

bool hail_one(Entity entity) {
    last_hailed = entity;
    return false;
}

}  // namespace

TEST_CASE("fields are listed by path") {
    const Ship ship;
    std::string listed;
    const auto list = [&](const sloop::Field& field) { (listed += field.path) += field.writable ? " " : "! "; };
    for (const char* kind : {"diary", "bearing", "moved"})
        CHECK(ship.any.each_field(ship.entity, ship.any.find_kind(kind), 0, list) == Outcome::ok);
    CHECK(listed ==
          "title port route[0].x route[0].y route[1].x route[1].y pages wet seal author lost! miles watches[0] "
          "watches[1] ! ");
}

TEST_CASE("an accepted write reads back and sets the Changed tag, and a refused one does neither") {
    const Ship ship;
    const Write writes[] = {
        {"title", "a title too long for a short string"sv, Outcome::ok},
        {"port", "Rum"sv, Outcome::ok},
        {"route[1].y", 0.5F, Outcome::ok},
        {"pages", std::uint64_t{255}, Outcome::ok},
        {"wet", true, Outcome::ok},
        {"seal", std::int64_t{-1}, Outcome::ok},
        {"author", ship.entity, Outcome::ok},
        {"miles", std::uint64_t{70'000}, Outcome::ok},
        {"watches[1]", true, Outcome::ok},
        {"port", "Cuba"sv, Outcome::out_of_range},
        {"pages", std::uint64_t{256}, Outcome::out_of_range},
        {"pages", std::int64_t{-1}, Outcome::out_of_range},
        {"route[0].x", -1e300, Outcome::out_of_range},
        {"author", Entity::from_bits(ship.entity.bits() + 256), Outcome::out_of_range},
        {"pages", 1.0, Outcome::wrong_type},
        {"wet", std::int64_t{1}, Outcome::wrong_type},
        {"title", {}, Outcome::wrong_type},
        {"lost", std::int64_t{1}, Outcome::read_only},
        {"route[2].x", 1.F, Outcome::unknown_name},
        {"", 1.F, Outcome::unknown_name},
    };
    ship.changed();
    for (const Write& write : writes) {
        CAPTURE(&write - writes);
        const auto before = checksum(ship.world);
        CHECK(ship.set("diary", write.path, write.value) == write.outcome);
        CHECK((write.outcome == Outcome::ok ? ship.field("diary", write.path) == write.value
                                            : checksum(ship.world) == before));
        CHECK(ship.changed() == (write.outcome == Outcome::ok));
    }
    CHECK(ship.set("position", "x", std::numeric_limits<double>::infinity()) == Outcome::ok);
    CHECK(ship.set("position", "x", std::int64_t{7}) == Outcome::ok);
    CHECK((ship.field("bearing", "") == FieldValue{9.F}));
    CHECK(ship.changed());
}

TEST_CASE("fields reach a Multi's values, a singleton and a parent, but nothing const or computed") {
    const Ship ship;
    const auto& any = ship.any;
    for (int i = 0; i < 2; ++i) CHECK(any.append(ship.entity, any.find_kind("parrots")) == Outcome::ok);
    CHECK(ship.set("parrots", "words", std::int64_t{3}, 1) == Outcome::ok);
    CHECK((ship.field("parrots", "words", 0) == FieldValue{std::int64_t{0}}));
    CHECK((ship.field("parrots", "words", 1) == FieldValue{std::int64_t{3}}));
    CHECK(ship.set("wind", "", std::int64_t{4}) == Outcome::ok);
    CHECK(ship.get<int>(0, wind) == 4);

    const auto fleet = Entity::from_bits(ship.spawn());
    CHECK(ship.add(ship.entity.bits(), aboard, ship.spawn()) == SLOOP_OK);
    CHECK(ship.set("aboard", "", ship.entity) == Outcome::bad_parent);
    CHECK(ship.set("aboard", "", fleet) == Outcome::ok);
    std::vector<Entity> children;
    const auto list = [&](Entity child) { children.push_back(child); };
    CHECK(any.each_child(fleet, any.find_kind("aboard"), list) == Outcome::ok);
    CHECK(any.each_child(fleet, any.find_kind("sunk"), list) == Outcome::wrong_kind);
    CHECK((children == std::vector{ship.entity}));

    ship.give(ship.entity.bits(), "flag");
    CHECK(ship.set("flag", "colour", std::int64_t{1}) == Outcome::read_only);
    CHECK(ship.set("bearing", "", 1.F) == Outcome::read_only);
    FieldValue text;
    CHECK(any.get_field(ship.entity, any.find_kind("hail"), 0, "", text) == Outcome::wrong_kind);

    const sloop::KindUse use = any.use(any.find_kind("parrots"));
    CHECK((use.owners == 1 && use.values == 2 && use.limit == 6));
    const sloop::KindUse shared = any.use(any.find_kind("wind"));
    CHECK((shared.owners == 0 && shared.values == 1 && shared.limit == 1));
    CHECK((any.size() == 3 && any.capacity() == 16 && any.retired() == 0 && any.entity_at(1) == fleet));
    CHECK((!any.entity_at(SIZE_MAX) && any.info(any.find_kind("kraken")) == nullptr && any.use(99).limit == 0));
}

TEST_CASE("a callback may be a plain function") {
    const Ship ship;
    ship.spawn();
    CHECK(ship.any.each({}, {}, hail_one) == Outcome::ok);
    CHECK(last_hailed == ship.entity);
}

TEST_CASE("a component cannot be ended while its fields are shown") {
    const Ship ship;
    const std::size_t kind = ship.any.find_kind("diary");
    ship.any.each_field(ship.entity, kind, 0, [&](const sloop::Field&) {
        CHECK(ship.any.remove(ship.entity, kind) == Outcome::busy);
        CHECK(ship.any.destroy(ship.entity) == Outcome::busy);
        CHECK(ship.set("diary", "wet", true) == Outcome::ok);
    });
    CHECK(ship.any.idle());
    CHECK((ship.field("diary", "wet") == FieldValue{true}));
}

TEST_CASE("C uses a world that C++ lends, and cannot end it") {
    Lent world;
    sloop_world lent{world};
    const auto ship = world.spawn<diary>("Pearl");
    sloop_entity twin = 0;
    CHECK(sloop_clone(&lent, ship.bits(), &twin) == SLOOP_OK);
    CHECK(world.fetch<diary>(Entity::from_bits(twin)) == world.fetch<diary>(ship));
    std::size_t size = 0;
    CHECK(sloop_save(&lent, nullptr, 0, &size) == SLOOP_NOT_SAVABLE);
    CHECK(sloop_load(&lent, "", 1) == SLOOP_NOT_SAVABLE);
    CHECK(std::string(sloop_message(&lent)) == sloop_describe(SLOOP_NOT_SAVABLE));
    CHECK(sloop_world_destroy(&lent) == SLOOP_READ_ONLY);
    CHECK(world.size() == 2);
}

TEST_CASE("a pointer inside a standard type makes a world unsavable, and does not stop AnyWorld from compiling") {
    using sloop::detail::is_savable;
    static_assert(!is_savable<std::tuple<int, int*>>() && is_savable<std::tuple<int, float>>());
    static_assert(!is_savable<std::map<int, int*>>() && is_savable<std::map<int, float>>());
    static_assert(!is_savable<std::chrono::duration<long double>>() && is_savable<std::chrono::seconds>());
    static_assert(is_savable<std::variant<std::monostate, int>>());

    enum class Only { cargo };
    sloop::World<sloop::Layout<sloop::Column<Only::cargo, std::variant<int, int*>>>, 4> world;
    sloop::Result result;
    CHECK(sloop::AnyWorld(world).save({}, result) == Outcome::not_savable);
}

TEST_CASE("a component that cannot move is built in place and never replaced, and one with no default is refused") {
    Lent world;
    const sloop::AnyWorld any(world);
    const Entity ship = world.spawn();
    const std::size_t anchor = any.find_kind("cargo");
    const std::byte bytes[sizeof(Anchor)]{};
    CHECK(any.add(ship, anchor, bytes) == Outcome::not_plain);
    CHECK(any.add(ship, anchor) == Outcome::ok);
    CHECK(world.fetch<cargo>(ship).weight == 7);
    CHECK(any.add(ship, anchor) == Outcome::wrong_kind);
    CHECK(any.add(world.spawn(), anchor) == Outcome::no_room);
    CHECK(any.add(ship, any.find_kind("key")) == Outcome::wrong_kind);
}

namespace {

struct Nest {
    int eggs = 0;
    std::vector<Nest> nests_that_lie_within_this_one_and_have_a_long_name;
};

}  // namespace

TEST_CASE("a field whose path is too long to tell apart is read-only") {
    Nest outer;
    Nest* inner = &outer;
    for (int depth = 0; depth < 7; ++depth)
        inner = &inner->nests_that_lie_within_this_one_and_have_a_long_name.emplace_back();
    std::string last;
    using namespace sloop::detail;
    const Type& type = About<Nest, Use::inspect>::type;
    auto note = [&](const sloop::Field& field) { last = field.path; };
    show_fields(type, &outer, true, Callback<const sloop::Field&>::to(note));

    CHECK(write_field(type, &outer, Visit::edit, last, std::int64_t{9}) == Outcome::read_only);
    CHECK(write_field(type, &outer, Visit::edit, "eggs", std::int64_t{9}) == Outcome::ok);
}

namespace {

/// Refuses 0 as out of range, 1 as taken, and 2 as a bad handle.
template <auto kind>
struct Berth : sloop::storage::Entry<kind> {
    template <class Shape>
    struct Storage : sloop::storage::Holds<int> {
        [[nodiscard]] sloop::Fault validate(const auto&, std::size_t, int berth) const noexcept {
            if (berth == 0) return sloop::Fault::out_of_range;
            if (berth == 1) return sloop::Fault::storage_full;
            return berth == 2 ? sloop::Fault::dead_parent : sloop::storage::no_fault;
        }

        void construct(std::size_t slot, int berth) noexcept { berths[slot] = berth; }
        int& reach(std::size_t slot) noexcept { return berths[slot]; }
        [[nodiscard]] const int& reach(std::size_t slot) const noexcept { return berths[slot]; }

        int berths[Shape::capacity]{};
    };
};

}  // namespace

TEST_CASE("a value that a storage refuses gives the storage's reason, and changes nothing") {
    sloop::World<sloop::Layout<Berth<key>>, 4> world;
    const sloop::AnyWorld any(world);
    const Entity ship = world.spawn();
    const auto add = [&](int berth) { return any.add(ship, 0, std::as_bytes(std::span(&berth, 1))); };
    CHECK(any.add(ship, 0) == Outcome::out_of_range);
    CHECK(!world.has<key>(ship));
    CHECK(add(7) == Outcome::ok);
    CHECK(add(0) == Outcome::out_of_range);
    CHECK(add(1) == Outcome::no_room);
    CHECK(add(2) == Outcome::bad_parent);
    CHECK(world.fetch<key>(ship) == 7);
}
