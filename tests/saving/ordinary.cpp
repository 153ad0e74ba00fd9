// Ordinary types go through snapshots, checksums, clones and tools with no code, and come back whole or not at all.
#include "bytes.hpp"

#include <deque>
#include <memory>

#include <sloop/erased.hpp>
#include <sloop/prefab.hpp>
#include <sloop/singleton.hpp>
#include <sloop/sync_test.hpp>

#include "ordinary.hpp"

#if __has_include(<glm/glm.hpp>)
#include <sloop/glm.hpp>
#endif

namespace {

using enum ordinary::Kind;
using ordinary::Goods;
using ordinary::World;
using sloop::Entity;
using testing::message_of;

template <class T>
using Single = sloop::World<sloop::Layout<sloop::Singleton<goods, T>>, 1>;

/// It keeps only as many elements as it was built for, as a boost::circular_buffer does.
class Ring {
public:
    using value_type = int;

    Ring() = default;
    explicit Ring(std::size_t room) : room_(room) {}
    void clear() { items_.clear(); }
    void push_back(int item) {
        if (items_.size() < room_) items_.push_back(item);
    }
    [[nodiscard]] static std::size_t max_size() { return 1000; }
    [[nodiscard]] auto begin() const { return items_.begin(); }
    [[nodiscard]] auto end() const { return items_.end(); }

private:
    std::size_t room_ = 0;
    std::vector<int> items_;
};

struct Wake {
    Ring points{3};
};

/// It has a container's members, and keeps more.
struct Route {
    using value_type = int;

    void clear() { stops.clear(); }
    void push_back(int stop) { stops.push_back(stop); }
    [[nodiscard]] std::size_t max_size() const { return stops.max_size(); }
    [[nodiscard]] auto begin() const { return stops.begin(); }
    [[nodiscard]] auto end() const { return stops.end(); }

    std::vector<int> stops;
    int next;
};

#pragma pack(push, 1)
struct Packet {
    char type;
    int value;
    double weights[2];
};

struct Listed {
    char type;
    double weight;
};
#pragma pack(pop)

struct Tiles {
    std::string name = "untitled";
    short tile[2048][2048];
};

struct Atlas : Tiles {};

struct Rigging {
    unsigned sails : 3;
};

}  // namespace

SLOOP_FIELDS(Listed, type, weight);
SLOOP_FIELDS(Atlas, name, tile);

TEST_CASE("standard types and listed members come back from a snapshot") {
    World world;
    const Entity anne = world.spawn();
    const Entity mary = world.spawn<goods>(Goods{});
    world.add<goods>(anne, ordinary::sample(anne, mary));
    World loaded;
    REQUIRE(sloop::load(loaded, testing::saved(world)));
    CHECK(loaded.fetch<goods>(anne) == ordinary::sample(anne, mary));
    CHECK(loaded.fetch<goods>(mary) == Goods{});
    CHECK(sloop::checksum(loaded) == sloop::checksum(world));
}

TEST_CASE("a duration in another unit is refused") {
    Single<std::chrono::seconds> world;
    CHECK(message_of(sloop::load(world, testing::saved(Single<std::chrono::milliseconds>())))
              .starts_with("goods.milliseconds: the program lacks this field"));
}

TEST_CASE("clone_tree maps the handles wherever a save finds them, and keeps a map in order") {
    World world;
    const Entity gaps[] = {world.spawn(), world.spawn()};
    const Entity child = world.spawn();
    const Entity root = world.spawn();
    world.add<aboard>(child, root);
    world.add<goods>(root, ordinary::sample(root, child));
    for (const Entity gap : gaps) world.destroy(gap);

    const Entity copy = sloop::clone_tree<aboard>(world, world, root);
    const Entity copied_child = sloop::children<aboard>(world, copy).first();
    REQUIRE(copy < copied_child);
    CHECK(world.fetch<goods>(copy) == ordinary::sample(copy, copied_child));
}

TEST_CASE("clone_tree passes over a struct that it cannot list, if that has no handle") {
    sloop::World<sloop::Layout<sloop::Column<goods, std::pair<Rigging, Entity>>, sloop::Parent<aboard>>, 4> world;
    const Entity root = world.spawn();
    world.add<goods>(root, {Rigging{5}, root});
    const Entity copy = sloop::clone_tree<aboard>(world, world, root);
    CHECK((world.fetch<goods>(copy).first.sails == 5 && world.fetch<goods>(copy).second == copy));
}

TEST_CASE("a tool reaches their fields, but cannot write a key or overflow a bit-field") {
    World world;
    const Entity anne = world.spawn();
    const Goods& held = world.add<goods>(anne, ordinary::sample(anne, {}));
    const sloop::AnyWorld any(world);
    const auto set = [&](const char* path, sloop::FieldValue value) { return any.set_field(anne, 0, 0, path, value); };
    CHECK(set("order.Chase.knots", std::int64_t{2}) == sloop::Outcome::ok);
    CHECK(set("names[1].second", std::string_view("Anne Bonny of Cork, pirate")) == sloop::Outcome::ok);
    CHECK(set("hatches[0]", true) == sloop::Outcome::ok);
    CHECK(set("ship.sails", std::int64_t{7}) == sloop::Outcome::ok);
    CHECK(set("ship.sails", std::int64_t{8}) == sloop::Outcome::out_of_range);
    CHECK(set("names[1].first", Entity{}) == sloop::Outcome::read_only);
    CHECK(set("rigs[0]", std::int64_t{2}) == sloop::Outcome::read_only);
    CHECK(std::get<ordinary::Chase>(held.order).knots == 2);
    CHECK((held.names.at(anne) == "Anne Bonny of Cork, pirate" && held.hatches.all() && held.ship.sails == 7));
}

TEST_CASE("sync_test names the element that differs") {
    Single<std::deque<Goods>> world;
    world.fetch<goods>().resize(9, ordinary::sample({}, {}));
    sloop::History<Single<std::deque<Goods>>, 2> history;
    int outside = 0;
    const auto result = sloop::sync_test(world, history, 1, [&](auto& played, std::uint64_t) {
        std::get<ordinary::Chase>(played.template fetch<goods>()[6].order).knots = ++outside;
    });
    CHECK(std::string(result.field()) == "[6].order.Chase.knots");
}

TEST_CASE("a container that would drop its elements is refused, and one that keeps them loads") {
    Single<Ring> bare;
    bare.fetch<goods>() = Ring(3);
    bare.fetch<goods>().push_back(7);
    const std::uint64_t before = sloop::checksum(bare);
    CHECK(message_of(sloop::load(bare, testing::saved(bare))).starts_with("goods: the container does not keep all"));
    CHECK(sloop::checksum(bare) == before);

    Single<Wake> wake;
    wake.fetch<goods>().points.push_back(7);
    REQUIRE(sloop::load(wake, testing::saved(wake)));
    CHECK(*wake.fetch<goods>().points.begin() == 7);

    Single<Route> route;
    route.fetch<goods>() = {{4, 5}, 1};
    REQUIRE(sloop::load(route, testing::saved(route)));
    CHECK((route.fetch<goods>().stops.size() == 2 && route.fetch<goods>().next == 1));
}

TEST_CASE("a packed struct is read and written by bytes") {
    sloop::World<sloop::Layout<sloop::Column<goods, Packet>, sloop::Column<aboard, Listed>>, 4> world;
    world.spawn();
    const Entity entity = world.spawn<goods, aboard>({'a', -2, {0.5, 8}}, {'b', 0.25});
    const std::uint64_t before = sloop::checksum(world);
    REQUIRE(sloop::load(world, testing::saved(world)));
    CHECK(int{world.fetch<goods>(entity).value} == -2);
    CHECK(double{world.fetch<aboard>(entity).weight} == 0.25);
    CHECK(sloop::checksum(world) == before);
}

TEST_CASE_TEMPLATE("a value of 8 MiB is never built on the stack", T, Tiles, Atlas) {
    const auto world = std::make_unique<
        sloop::World<sloop::Layout<sloop::Singleton<goods, T>, sloop::Singleton<aboard, std::vector<T>>>, 1>>();
    world->template fetch<goods>().tile[2047][5] = -9;
    world->template fetch<aboard>().emplace_back().name = "reef";
    REQUIRE(sloop::load(*world, testing::saved(*world)));
    CHECK(world->template fetch<goods>().tile[2047][5] == -9);
    CHECK(world->template fetch<aboard>().at(0).name == "reef");
}

#if __has_include(<glm/glm.hpp>)
TEST_CASE("GLM's types are saved as structures and arrays, so a game can move to them from its own") {
    struct Vec3 {
        float x, y, z;
    };
    struct Own {
        Vec3 at;
    };
    struct Pose {
        glm::dvec4 at{9};
        glm::quat turn;
        glm::mat2x3 skew;
        glm::ivec2 tile;
    };
    Single<Own> own;
    own.fetch<goods>() = {{1, 2, 3}};
    Single<Pose> world;
    REQUIRE(sloop::load(world, testing::saved(own)));
    CHECK((world.fetch<goods>().at == glm::dvec4(1, 2, 3, 9)));

    const Pose pose = world.fetch<goods>() = {{}, {1, 2, 3, 4}, {1, 2, 3, 4, 5, 6}, {-1, 7}};
    Single<Pose> loaded;
    REQUIRE(sloop::load(loaded, testing::saved(world)));
    const Pose& back = loaded.fetch<goods>();
    CHECK((back.turn == pose.turn && back.skew == pose.skew && back.tile == pose.tile));
    static_assert(sloop::max_snapshot_size<Single<Pose>> > sizeof(Pose));
}
#endif
