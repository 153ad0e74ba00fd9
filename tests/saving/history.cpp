// History, sync_test and Transient.
#include "bytes.hpp"

#include <memory>

#include <sloop/changed.hpp>
#include <sloop/hierarchy.hpp>
#include <sloop/multi.hpp>
#include <sloop/singleton.hpp>
#include <sloop/sync_test.hpp>

namespace {

struct Gun {
    int shots;
    float heat;
};

struct Ship {
    int crew;
    Gun guns[3];
    std::vector<std::optional<Gun>> spares;
    std::string name{};
};

enum class Kind { texture, ship, redraw, cargo, aboard, sunk, sounds, wind, camera };
using enum Kind;

template <class... More>
using LayoutWith = sloop::Layout<sloop::Column<ship, Ship>, sloop::Multi<cargo, Gun, 8>, sloop::Parent<aboard>,
                                 sloop::Tag<sunk>, sloop::Singleton<wind, Gun>, More...>;

struct World : sloop::World<LayoutWith<>, 300> {};

using Client = sloop::World<
    LayoutWith<sloop::Transient<sloop::Pool<texture, const char*, 9>>, sloop::Transient<sloop::Changed<redraw, ship>>,
               sloop::Transient<sloop::Multi<sounds, void*, 4>>, sloop::Transient<sloop::Singleton<camera, int>>>,
    300>;

template <std::size_t frames>
std::vector<int> held_by(const sloop::History<World, frames>& history) {
    std::vector<int> held;
    for (std::uint64_t frame = 0; frame < 20; ++frame)
        if (const World* copy = history.find(frame)) held.push_back(copy->fetch<wind>().shots);
    return held;
}

using Slip = void (*)(World&, sloop::Entity, int run);

/// Frame 11 calls `slip` with how often it has been played: state outside the world.
sloop::SyncResult<sloop::Entity> sync_test_with(Slip slip) {
    World world;
    sloop::History<World, 4> history;
    const auto first = world.spawn<ship>({});
    const auto pearl = world.spawn<ship>({1, {}, {Gun{}, Gun{}}});
    sloop::append<cargo>(world, pearl, {});
    sloop::append<cargo>(world, pearl, {});
    world.add<aboard>(world.spawn<ship>({}), first);
    int runs = 0;
    const auto result = sloop::sync_test(world, history, 30, [&](World& played, std::uint64_t frame) {
        ++played.fetch<ship>(pearl).crew;
        if (frame == 11) slip(played, pearl, runs++);
    });
    CHECK(world.fetch<ship>(pearl).crew == (result ? 31 : 13));
    CHECK(history.find(result ? 30 : 12) != nullptr);
    return result;
}

std::string desync_of(Slip slip) {
    const auto result = sync_test_with(slip);
    CHECK(result.error == sloop::Error::desynchronised);
    const std::string message = result.message();
    CHECK(message.starts_with("the replay of frame 11 differs "));
    return message.substr(message.find("differs ") + 8);
}

}  // namespace

TEST_CASE("a history holds its last frames, and a lost frame leaves the world alone") {
    World world;
    sloop::History<World, 3> history;
    CHECK(history.find(0) == nullptr);
    const auto record = [&](std::uint64_t frame, int mark) {
        world.fetch<wind>().shots = mark;
        history.record(frame, world);
    };
    for (const int frame : {0, 1, 4, 8}) record(static_cast<std::uint64_t>(frame), frame);
    CHECK(held_by(history) == std::vector{1, 4, 8});
    CHECK_FALSE(history.restore(0, world));
    CHECK_FALSE(history.restore(5, world));
    CHECK(world.fetch<wind>().shots == 8);

    CHECK(history.restore(1, world));
    CHECK(world.fetch<wind>().shots == 1);
    record(4, 40);
    CHECK(held_by(history) == std::vector{1, 40, 8});
    record(5, 50);
    CHECK(held_by(history) == std::vector{1, 40, 50});
    history.clear();
    CHECK(held_by(history).empty());
}

TEST_CASE("a copy or a snapshot taken inside a pass holds no trace of it, and none can be put back there") {
    Client world;
    sloop::History<Client, 1> history;
    world.spawn<sunk>();
    testing::Bytes bytes;
    std::uint64_t checksum = 0;
    world.query({sunk}).each([&](sloop::Entity) {
        world.spawn<sunk>();
        history.record(0, world);
        bytes = testing::saved(world);
        checksum = sloop::checksum(world);
        CHECK_PANICS(world_in_use, history.restore(0, world));
        CHECK_PANICS(world_in_use, sloop::load(world, bytes));
    });
    CHECK(history.find(0)->query({sunk}).count() == 2);
    CHECK(bytes == testing::saved(world));
    CHECK(checksum == sloop::checksum(world));
}

TEST_CASE("sync_test passes a game that keeps all its state in the world") {
    CHECK(sync_test_with([](World& world, sloop::Entity, int) { world.destroy(world.spawn<sunk>()); }));
}

TEST_CASE("through snapshots, sync_test also finds a game that leans on a transient kind") {
    const auto play = [](bool leans, std::size_t buffer_size) {
        Client world;
        sloop::History<Client, 3> history;
        const auto pearl = world.spawn<ship, texture>({}, "pearl.png");
        const auto step = [&](Client& played, std::uint64_t) {
            played.edit<ship>(pearl).crew += leans && played.has<texture>(pearl) ? 2 : 1;
        };
        std::vector<std::byte> buffer(buffer_size);
        return sloop::sync_test(world, history, 10, step, buffer);
    };
    CHECK(play(false, 4096));
    CHECK(play(true, 4096).field() == std::string("crew"));
    CHECK(play(false, 40).error == sloop::Error::short_buffer);
}

TEST_CASE("through snapshots, sync_test finds unsaved state whenever it is set and whenever it is used") {
    struct Unsaved {
        void (*set)(Client&, sloop::Entity);
        bool (*is_set)(const Client&, sloop::Entity);
    };
    const Unsaved all[] = {
        {[](Client& w, sloop::Entity e) { w.add<texture>(e, ""); },
         [](const Client& w, sloop::Entity e) { return w.has<texture>(e); }},
        {[](Client& w, sloop::Entity) { w.fetch<camera>() = 2; },
         [](const Client& w, sloop::Entity) { return w.fetch<camera>() == 2; }},
    };
    const auto history = std::make_unique<sloop::History<Client, 4>>();
    std::vector<std::byte> buffer(4096);
    for (const Unsaved& unsaved : all) {
        for (std::uint64_t set_at = 0; set_at < 6; ++set_at) {
            for (std::uint64_t used_at = set_at; used_at < 12; ++used_at) {
                Client world;
                world.fetch<camera>() = 1;
                const auto pearl = world.spawn<sunk>();
                const auto step = [&](Client& played, std::uint64_t frame) {
                    REQUIRE(played.fetch<camera>() != 0);  // what the game set up before it began is still there
                    if (frame == set_at) unsaved.set(played, pearl);
                    if (frame == used_at && unsaved.is_set(played, pearl)) ++played.fetch<wind>().shots;
                };
                const auto result = sloop::sync_test(world, *history, 12, step, buffer);
                CHECK(static_cast<bool>(result) == (used_at == set_at));
                CHECK((result ? unsaved.is_set(world, pearl) : result.frame == used_at));
            }
        }
    }
}

TEST_CASE("sync_test names an entity that came and went in the replay alone") {
    const auto result = sync_test_with([](World& world, sloop::Entity, int run) {
        if (run > 0) world.destroy(world.spawn<ship>({}));
    });
    CHECK(result.entity.generation() == 1);
}

TEST_CASE("sync_test names the frame, the entity, the kind and the field") {
    const auto result = sync_test_with([](World& world, sloop::Entity pearl, int run) {
        world.fetch<ship>(pearl).guns[2].heat = run == 0 ? 0.0F : -0.0F;
    });
    CHECK(result.frame == 11);
    CHECK(result.entity.index() == 1);
    CHECK(result.kind == std::string("ship"));
    CHECK(result.field() == std::string("guns[2].heat"));
    CHECK(testing::message_of(result) == "the replay of frame 11 differs at entity 1:1, kind ship, field guns[2].heat");
}

TEST_CASE("sync_test finds a difference in every sort of state") {
    using sloop::Entity;
    CHECK(desync_of([](World& world, Entity pearl, int run) { world.fetch<ship>(pearl).spares[1]->shots = run; }) ==
          "at entity 1:1, kind ship, field spares[1].shots");
    CHECK(desync_of([](World& world, Entity pearl, int run) { world.fetch<ship>(pearl).name = std::to_string(run); }) ==
          "at entity 1:1, kind ship, field name");
    CHECK(desync_of([](World& world, Entity pearl, int run) { world.fetch<cargo>(pearl)[1].shots = run; }) ==
          "at entity 1:1, kind cargo, field [1].shots");
    CHECK(desync_of([](World& world, Entity, int run) { world.fetch<wind>().shots = run; }) ==
          "at kind wind, field shots");
    CHECK(desync_of([](World& world, Entity pearl, int run) {
              if (run > 0) world.add<sunk>(pearl);
          }) == "at entity 1:1, kind sunk");
    CHECK(desync_of([](World& world, Entity pearl, int run) {
              world.add<aboard>(pearl, world.entity_at(0));
              if (run == 0) return;
              world.remove<aboard>(world.entity_at(2));
              world.add<aboard>(world.entity_at(2), world.entity_at(0));
          }) == "at entity 1:1, kind aboard");
    CHECK(desync_of([](World& world, Entity, int run) {
              if (run > 0) world.spawn<ship>({});
          }) == "at entity 3:1, in whether it exists");
    CHECK(desync_of([](World& world, Entity, int run) {
              if (run > 0) world.add<sunk>(world.spawn());
              else world.spawn<sunk>();
          }) == "in where it will place entities");
}

TEST_CASE("transient kinds change no handle, checksum or snapshot") {
    World server;
    Client client;
    for (int i = 0; i < 9; ++i) {
        const auto entity = i % 2 == 0 ? client.spawn<ship, texture>({}, "hull.png") : client.spawn<ship>({});
        CHECK(entity == server.spawn<ship>({}));
        CHECK(client.spawn<sunk, sounds>(nullptr) == server.spawn<sunk>());
        client.remove_all<sounds>();
    }
    client.fetch<camera>() = 4;
    CHECK(sloop::checksum(client) == sloop::checksum(server));
    CHECK(testing::saved(client) == testing::saved(server));
}

TEST_CASE("a copy keeps transient kinds; a load takes them from entities and leaves a transient singleton") {
    Client client;
    const auto pearl = client.spawn<ship, texture>({}, "hull.png");
    sloop::append<sounds>(client, pearl, &client);
    client.fetch<camera>() = 4;
    sloop::History<Client, 1> history;
    history.record(0, client);

    REQUIRE(sloop::load(client, testing::saved(client)));
    CHECK(client.signature(pearl) == Client::Mask{ship});
    CHECK(client.fetch<camera>() == 4);
    history.restore(0, client);
    CHECK(client.signature(pearl) == Client::Mask{ship, texture, sounds, redraw});
}
