// Storages that a user writes, with only <sloop/storage.hpp>, work with everything that sloop's own do.
#include "support/testing.hpp"

#include <functional>
#include <stdexcept>

#include <sloop/budget.hpp>
#include <sloop/changed.hpp>
#include <sloop/computed.hpp>
#include <sloop/erased.hpp>
#include <sloop/history.hpp>
#include <sloop/observer.hpp>
#include <sloop/prefab.hpp>
#include <sloop/singleton.hpp>
#include <sloop/storage.hpp>
#if defined(WITH_JSON)
#include <sloop/json.hpp>
#endif

#include "support/worlds.hpp"

using namespace testing;
using namespace sloop::storage;
using sloop::Entity;

namespace {

/// One cell for the whole world.
template <auto kind, class T>
struct Unique : Entry<kind> {
    static constexpr const char* storage_name = "Unique";

    template <class Shape>
    class Storage : public Holds<T> {
    public:
        constexpr void bind(Arena& arena, std::size_t) noexcept { cells_.bind(arena, 1); }

        static constexpr std::size_t cells_at(std::size_t) noexcept { return 1; }
        std::size_t room() const noexcept { return taken_ ? 0 : 1; }
        bool has_room() const noexcept { return !taken_; }
        void acquire(Slot) noexcept { taken_ = true; }
        void release(Slot) noexcept { taken_ = false; }

        void construct(Slot, auto&&... arguments) {
            cells_.construct(0, std::forward<decltype(arguments)>(arguments)...);
        }
        void destroy(Slot) noexcept { cells_.destroy(0); }
        T& reach(Slot) noexcept { return cells_[0]; }
        const T& reach(Slot) const noexcept { return cells_[0]; }

    private:
        bool taken_ = false;
        Cells<T, cells_for<1>(Shape::capacity)> cells_;
    };
};

/// One bit for each value, so there is nothing to refer to.
template <auto kind>
struct Flag : Entry<kind> {
    template <class Shape>
    struct Storage : Holds<bool> {
        using Reference = bool;
        using ConstReference = bool;
        using Pointer = std::optional<bool>;
        using ConstPointer = std::optional<bool>;

        constexpr void bind(Arena& arena, std::size_t capacity) noexcept { raised.bind(arena, capacity); }
        void construct(Slot slot, bool value) noexcept { value ? raised.set(slot) : raised.reset(slot); }
        bool reach(Slot slot) const noexcept { return raised.test(slot); }

        SlotSet<Shape::capacity> raised;
    };
};

/// A ship tows one boat at most, which sinks with it. The ship finds its boat through an index.
template <auto kind>
struct TowedBy : Entry<kind> {
    template <class Shape>
    class Storage : public Holds<Entity> {
    public:
        using Reference = const Entity&;
        using Pointer = const Entity*;

        constexpr void bind(Arena& arena, std::size_t capacity) noexcept {
            ships_.bind(arena, capacity);
            boats_.bind(arena, capacity);
        }

        sloop::Fault validate(const auto& state, Slot slot, Entity ship) const noexcept {
            if (!state.contains(ship) || state.is_dying(ship.index())) return sloop::Fault::dead_parent;
            return boat_of(ship.index()) == none || boat_of(ship.index()) == slot ? no_fault
                                                                                  : sloop::Fault::storage_full;
        }

        void construct(Slot slot, Entity ship) noexcept {
            ships_.items[slot] = ship;
            boats_.items[ship.index()] = slot + 1;
        }
        void destroy(Slot slot) noexcept {
            if (boat_of(reach(slot).index()) == slot) orphan(reach(slot).index());
        }
        const Entity& reach(Slot slot) const noexcept { return ships_.items[slot]; }

        Slot dependent(const auto& state, Slot slot) const noexcept {
            const Slot boat = boat_of(slot);
            return boat == none || state.is_dying(boat) || state.template is_removing<kind>(boat) ? none : boat;
        }
        Slot owner_of(const auto&, Slot slot) const noexcept {
            return boat_of(reach(slot).index()) == slot ? reach(slot).index() : none;
        }
        void orphan(Slot slot) noexcept { boats_.items[slot] = 0; }

    private:
        Slot boat_of(Slot ship) const noexcept { return boats_.items[ship] - 1; }

        Array<Entity, Shape::capacity> ships_;
        Array<Slot, Shape::capacity> boats_;  // the boat's slot plus one, so that zero is `none`
    };
};

/// Takes names of up to eight letters, and has room for one. It throws on the name "mutiny".
template <auto kind, class T>
struct Short : Entry<kind> {
    template <class Shape>
    struct Storage : Holds<T> {
        using Reference = const T&;
        using Pointer = const T*;

        [[nodiscard]] sloop::Fault validate(const auto&, Slot, const T& name) const noexcept {
            return name.size() <= 8 ? no_fault : sloop::Fault::out_of_range;
        }
        void construct(Slot, auto... arguments) {
            value = T(arguments...);
#ifdef __cpp_exceptions
            if (value == "mutiny") throw std::runtime_error("mutiny");
#endif
        }
        [[nodiscard]] const T& reach(Slot) const noexcept {
            return value;
        }

        [[nodiscard]] bool has_room() const noexcept {
            return !taken;
        }
        void acquire(Slot) noexcept {
            taken = true;
        }
        void release(Slot) noexcept {
            taken = false;
        }

        T value;
        bool taken = false;
    };
};

/// Its braces count their values, as those of a container do, and its parentheses take a length.
struct Word {
    Word() = default;
    Word(std::initializer_list<int> letters) : length(letters.size()) {}
    explicit Word(int letters, int = 0) : length(static_cast<std::size_t>(letters)) {}
    [[nodiscard]] std::size_t size() const { return length; }
    bool operator==(const char*) const { return false; }

    std::size_t length = 0;
};

enum Kind { flagship, colours, tow, aboard, hull };

struct Lookout {
    void on_remove(sloop::KindOf<hull>, auto&, Entity) const {
        if (meanwhile) meanwhile();
    }
    std::function<void()> meanwhile;
};

using Layout = sloop::Layout<Unique<flagship, std::string>, Flag<colours>, TowedBy<tow>, sloop::Parent<aboard>,
                             sloop::Column<hull, int>>;
using Fixed = sloop::World<Layout, 16, sloop::Observer<Lookout>>;
using Sized = Dynamic<Layout, 16, sloop::Observer<Lookout>>;

struct Fleet {
    explicit Fleet(auto& world) : boat(world.spawn()), pearl(world.template spawn<flagship, colours>("Pearl", true)) {
        world.template add<tow, colours>(boat, pearl, false);
        world.template spawn<tow>(boat);
    }

    void check(auto& world) const {
        CHECK(world.template fetch<flagship>(pearl) == "Pearl");
        CHECK_FALSE(world.template try_spawn<flagship>("Revenge"));
        CHECK_FALSE(world.template try_spawn<tow>(pearl));
        std::vector<bool> flags;
        world.template view<colours>().each([&](bool raised) { flags.push_back(raised); });
        CHECK(flags == std::vector{false, true});
        CHECK(world.template view<tow>().count() == 2);
        world.destroy(pearl);
        CHECK(world.size() == 0);
    }

    Entity boat, pearl;
};

/// sloop skips the checks for its own entries, but not for one that derives from them.
template <class Own>
struct Rechecked : Own {};
static_assert(std::is_destructible_v<sloop::World<
                  sloop::Layout<Rechecked<sloop::Column<Kind(0), std::string>>, Rechecked<sloop::Pool<Kind(1), int, 4>>,
                                Rechecked<sloop::Multi<Kind(2), int, 4>>, Rechecked<sloop::Parent<Kind(3)>>,
                                Rechecked<sloop::Singleton<Kind(4), int>>, Rechecked<sloop::Changed<Kind(5), Kind(0)>>,
                                Rechecked<sloop::Computed<Kind(6), int, std::negate<int>{}, Kind(1)>>,
                                Rechecked<sloop::Column<Kind(7), int>>>,
                  300>>);

}  // namespace

TYPE_TO_STRING(Fixed);
TYPE_TO_STRING(Sized);

TEST_CASE_TEMPLATE("users' storages come back whole from every way to copy or save a world", World, Fixed, Sized) {
    World world;
    const Fleet fleet(world);
    World other;
    SUBCASE("a copy") {
        other.copy_from(world);
    }
    SUBCASE("a snapshot") {
        std::byte file[512];
        REQUIRE(sloop::save(world, file));
        REQUIRE(sloop::load(other, file));
    }
#if defined(WITH_JSON)
    SUBCASE("JSON") {
        REQUIRE(sloop::from_json(other, sloop::to_json(world)));
    }
    SUBCASE("a level") {
        REQUIRE(sloop::spawn_json(other, sloop::to_json(world)));
    }
#endif
    CHECK(sloop::checksum(other) == sloop::checksum(world));
    other.template add<colours>(fleet.boat, true);
    CHECK(sloop::checksum(other) != sloop::checksum(world));
    other.template add<colours>(fleet.boat, false);
    fleet.check(other);
    fleet.check(world);
}

#if defined(WITH_JSON)
TEST_CASE("a level with a value that its storage refuses spawns nothing") {
    Fixed world;
    const auto result = sloop::spawn_json(world, R"({"entities": [{"id": "a"}, {"tow": "a"}, {"tow": "a"}]})");
    CHECK(std::string(result.message()).find("tow: this kind has reached its limit") != std::string::npos);
    CHECK(world.size() == 0);
}
#endif

TEST_CASE("clone_tree maps the handles before a storage indexes them") {
    Fixed prefabs;
    const Entity ship = prefabs.spawn<colours>(true);
    prefabs.spawn<aboard, tow>(ship, ship);
    Fixed world;
    world.spawn();
    const Entity copy = sloop::clone_tree<aboard>(world, prefabs, ship);
    const Entity boat = sloop::children<aboard>(world, copy).first();
    CHECK(world.fetch<colours>(copy));
    CHECK(world.fetch<tow>(boat) == copy);
    world.remove<aboard>(boat);
    world.destroy(copy);
    CHECK_FALSE(world.contains(boat));
}

TEST_CASE("clone_tree judges a handle by what it names in the copy") {
    Fixed prefabs;
    const Entity ship = prefabs.spawn();
    prefabs.spawn<aboard, tow>(ship, ship);
    Fixed world;
    for (Fixed* const target : {&world, &world, &prefabs}) {
        const Entity copy = sloop::clone_tree<aboard>(*target, prefabs, ship);
        REQUIRE(copy);
        CHECK(target->fetch<tow>(sloop::children<aboard>(*target, copy).first()) == copy);
    }
}

TEST_CASE("validate sees the value that will be stored") {
    sloop::World<sloop::Layout<Short<flagship, Word>>, 8> world;
    CHECK(world.try_emplace<flagship>(world.spawn(), 100, 1) == nullptr);
    CHECK(world.emplace<flagship>(world.spawn(), 7, 1).size() == 7);
}

#ifdef __cpp_exceptions
TEST_CASE("a storage whose construct throws gets its cell back, even for a plain value") {
    sloop::World<sloop::Layout<Short<flagship, std::string_view>>, 8> world;
    const Entity ship = world.spawn();
    CHECK_THROWS(world.add<flagship>(ship, std::string_view("mutiny")));
    world.add<flagship>(ship, std::string_view("Pearl"));
    CHECK_THROWS(world.add<flagship>(ship, std::string_view("mutiny")));
    CHECK_FALSE(world.has<flagship>(ship));
    CHECK(world.try_spawn<flagship>("Revenge"));
}
#endif

TEST_CASE("links that form a ring do not hang a destroy from a hook") {
    Fixed world;
    const Entity flotsam = world.spawn();
    const Entity ship = world.spawn<hull>(1);
    world.add<tow>(ship, world.spawn<tow>(ship));
    world.observer<Lookout>().meanwhile = [&] { world.destroy(flotsam); };
    world.add<hull>(ship, 2);
    CHECK_FALSE(world.contains(flotsam));
}

TEST_CASE("a save is refused while a hook has left a value without its owner") {
    Fixed world;
    const Entity ship = world.spawn();
    const Entity boat = world.spawn<tow, hull>(ship, 1);
    std::byte file[512];
    world.observer<Lookout>().meanwhile = [&] {
        world.destroy(ship);
        CHECK_PANICS(world_in_use, sloop::save(world, file));
    };
    world.remove<hull>(boat);
    CHECK(world.size() == 0);
}

TEST_CASE("budget and AnyWorld describe them") {
    constexpr auto table = sloop::budget<Fixed>();
    CHECK(table.of(flagship).storage == std::string("Unique"));
    CHECK(table.of(flagship).cells == 1);
    CHECK(table.of(tow).storage == std::string("Custom"));
    CHECK(table.of(tow).bytes == 16 * (sizeof(Entity) + sizeof(Slot)));
    CHECK(table.total() == sizeof(Fixed));

    Fixed world;
    const Fleet fleet(world);
    const sloop::AnyWorld any(world);
    CHECK(any.use(flagship).limit == 1);
    CHECK(any.set(fleet.boat, tow, 0, std::as_bytes(std::span(&fleet.boat, 1))) == sloop::Outcome::read_only);
}

namespace {

enum class Rigging { sail, under_way };

/// A tag that an entity has exactly while it has a sail.
struct UnderWay : Entry<Rigging::under_way> {
    static constexpr bool is_tag = true;
    static constexpr bool derived = true;
    using Watched = KindList<Rigging::sail>;

    static void on_watched_change(auto& state, Slot slot, Event event) noexcept {
        if (event == Event::added) state.template set_kind<UnderWay>(slot);
        if (event == Event::removed) state.template clear_kind<UnderWay>(slot);
    }
};

}  // namespace

TEST_CASE("a derived tag cannot be added by a kind chosen at run time") {
    sloop::World<sloop::Layout<sloop::Tag<Rigging::sail>, UnderWay>, 8> world;
    const Entity ship = world.spawn();
    CHECK_PANICS(not_a_tag, world.add(ship, Rigging::under_way));
    CHECK_FALSE(world.has<Rigging::under_way>(ship));
    world.add(ship, Rigging::sail);
    CHECK(world.has<Rigging::under_way>(ship));
}
