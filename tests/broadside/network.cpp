// Players and spectators in one process, over real sockets on loopback, with a clock that the test moves.
#include <list>
#include <memory>
#include <thread>

#include <doctest/doctest.h>

#include "draw.hpp"
#include "level.hpp"
#include "net_player.hpp"

using namespace broadside;

namespace {

const World& start() {
    static World world;
    static const bool loaded = !load_level(BROADSIDE_LEVEL, world) && seat_two_players(world);
    REQUIRE(loaded);
    return world;
}

const Fingerprint& ours() {
    static const Fingerprint print = fingerprint_of(start());
    return print;
}

bool ended_with(const Peer& peer, std::string_view words) {
    const std::string ending = peer.ending();
    if (ending.find(words) == ending.npos) MESSAGE("it ended with: ", ending);
    return ending.find(words) != ending.npos;
}

struct Member {
    World world;
    std::unique_ptr<Peer> peer;
    std::optional<Keys> keys = 0;
    bool frozen = false;
};

/// Stands between one peer and the host. It passes every packet on, and sends bad ones beside them.
struct Meddler {
    Address address;
    Transport near{largest_packet}, far{largest_packet};
    bool connected = false;
    unsigned to_near = 0, to_far = 0;

    explicit Meddler(const Address& host) { REQUIRE((!near.listen(address) && !far.connect(host))); }

    void tick() {
        while (const auto event = far.poll()) {
            connected = true;
            if (event->type == Transport::Event::Type::packet) pass(event->bytes, near, ++to_near);
        }
        while (const auto event = connected ? near.poll() : std::nullopt)
            if (event->type == Transport::Event::Type::packet) pass(event->bytes, far, ++to_far);
        near.flush();
        far.flush();
    }

    static void pass(std::span<const std::byte> bytes, Transport& to, unsigned count) {
        static std::byte buffer[largest_packet];
        const std::byte junk[] = {std::byte{200}, std::byte{1}};
        const Packet senseless[] = {
            Inputs{1'000'000, 0, 0, {1}, {}},        Inputs{0, 1'000'000, 0, {1}, {}},       Snapshot{1, junk},
            Delta{no_frame, 1'000'000, false, junk}, Delta{999'999, 1'000'000, false, junk}, Ack{1'000'000}};
        if (count % 3 == 0) {
            to.send(0, {}, true);
            to.send(0, junk, true);
            to.send(0, bytes.first(bytes.size() - 1), true);
            to.send(0, encode(senseless[count / 3 % std::size(senseless)], buffer), true);
        }
        to.send(0, bytes, true);
        // A delta that does not apply must not end the game either.
        if (const auto packet = parse(bytes); packet && count % 4 == 0)
            if (const Delta* const delta = std::get_if<Delta>(&*packet))
                to.send(0, encode(Delta{delta->base, delta->frame, true, junk}, buffer), true);
    }
};

/// A host that is listening.
struct Harbour {
    std::list<Member> members;
    std::list<Meddler> meddlers;
    Milliseconds now = 1000;
    Member& host = members.emplace_back();

    Harbour() {
        host.world.copy_from(start());
        host.peer = std::make_unique<NetPlayer>(host.world, ours(), true);
        REQUIRE(!host.peer->listen({}));
    }

    Member& arrive(bool to_play, const Fingerprint& print, const Address& address) {
        Member& member = members.emplace_back();
        if (to_play) member.world.copy_from(start());
        if (to_play) member.peer = std::make_unique<NetPlayer>(member.world, print, false);
        else member.peer = std::make_unique<Spectator>(member.world, print);
        REQUIRE(!member.peer->connect(address));
        return member;
    }
    Member& join(const Fingerprint& print = ours()) { return arrive(true, print, host.peer->address()); }
    Member& watch(const Fingerprint& print = ours()) { return arrive(false, print, host.peer->address()); }

    void tick(Milliseconds passed = 16) {
        std::this_thread::sleep_for(std::chrono::milliseconds(1));  // a busy kernel may deliver a packet late
        now += passed;
        for (Member& member : members)
            if (!member.frozen) member.peer->tick(now, member.keys);
        for (Meddler& meddler : meddlers) meddler.tick();
    }

    [[nodiscard]] bool until(auto is_so) {
        for (int ticks = 0; ticks < 400 && !is_so(); ++ticks) tick();
        return is_so();
    }

    [[nodiscard]] bool plays_on() {
        const Frame goal = host.peer->verified() + 10;
        return until([&] { return host.peer->verified() >= goal; });
    }

    [[nodiscard]] bool ends(const Member& member, std::string_view words) {
        return until([&] { return member.peer->is_done(); }) && ended_with(*member.peer, words);
    }
};

}  // namespace

TEST_CASE("each player steers one ship, foes hunt the nearer, and a wreck comes up again") {
    using enum Kind;
    const auto world = std::make_unique<World>();
    world->copy_from(start());
    const Entity ships[] = {ship_in_seat(*world, 0), ship_in_seat(*world, 1)};
    step_for_two(*world, key_left, key_right);
    CHECK(world->fetch<helm>(ships[0]).rudder == -1);
    CHECK(world->fetch<helm>(ships[1]).rudder == 1);
    CHECK(sloop::children<part_of>(*world, ships[1]).first());
    for (const Entity own : ships) CHECK(nearest_player(*world, world->fetch<pose>(own).at, 2) == own);

    world->fetch<voyage>().score = 1000;
    world->edit<hull>(ships[0]).damage = 1000;
    step_for_two(*world, 0, key_left);
    CHECK(world->has<sinking>(ships[0]));
    step_for_two(*world, 0, key_left);
    CHECK(world->fetch<helm>(ships[1]).rudder == -1);
    for (int tick = 0; tick < 100; ++tick) step_for_two(*world, key_right, 0);
    CHECK(ship_in_seat(*world, 0) == ships[0]);
    CHECK(world->fetch<helm>(ships[0]).rudder == 1);
    CHECK(world->fetch<voyage>().score == 500);
}

TEST_CASE("a second player is seated beside a ship that is already afloat, if there is room") {
    using enum Kind;
    const auto world = std::make_unique<World>();
    const Entity first = world->spawn<player, ship, hull, pose, velocity, helm>({}, {}, {}, {}, {});
    REQUIRE(seat_two_players(*world));
    CHECK(ship_in_seat(*world, 0) == first);
    CHECK(length(world->fetch<pose>(ship_in_seat(*world, 1)).at) > 100);

    world->destroy(ship_in_seat(*world, 1));
    while (world->count<ship>() < most_ships) world->spawn<ship>({});
    CHECK(!seat_two_players(*world));
}

TEST_CASE_FIXTURE(Harbour, "the player who is ahead slows down until the other has caught up") {
    Member& guest = join();
    REQUIRE(plays_on());
    guest.frozen = true;
    for (int ticks = 0; ticks < 10; ++ticks) tick();
    guest.frozen = false;
    REQUIRE(host.peer->frame() >= guest.peer->frame() + 8);
    CHECK(until([&] { return host.peer->frame() <= guest.peer->frame() + 2; }));
}

TEST_CASE_FIXTURE(Harbour, "on a desync both players stop, and name the frame, the entity, the kind and the field") {
    Member& guest = join();
    REQUIRE(plays_on());
    const Entity hero = ship_in_seat(guest.world, 1);
    guest.world.fetch<Kind::guns>(hero).reload += 1;
    const std::string frame = "desync at frame " + std::to_string(guest.peer->frame() + 1) + ":";
    const std::string place = "entity " + std::to_string(hero.index()) + ":" + std::to_string(hero.generation()) +
                              ", kind guns, field reload";
    for (const Member* member : {&host, &guest}) {
        CHECK(ends(*member, place));
        CHECK(ended_with(*member->peer, frame));
        CHECK(member->peer->has_failed());
    }
    CHECK(std::string(host.peer->ending()) == guest.peer->ending());
}

TEST_CASE_FIXTURE(Harbour, "a desync is reported even if the other player then falls silent") {
    Member& guest = join();
    REQUIRE(plays_on());
    ++guest.world.fetch<Kind::voyage>().score;
    tick();  // the guest sends its checksum, and does not yet have the host's
    guest.frozen = true;
    tick();
    tick(Peer::patience);
    CHECK(ended_with(*host.peer, "desync at frame"));
    CHECK(ended_with(*host.peer, "the other player's world never came"));
}

TEST_CASE_FIXTURE(Harbour, "when a player leaves, the others are told, and end on a frame that was confirmed") {
    Member& guest = join();
    Member& spectator = watch();
    host.keys = key_left | key_fire_port;
    REQUIRE(plays_on());
    guest.peer->leave();
    CHECK(ends(host, "the other player has left"));
    CHECK(ends(spectator, "the game has ended"));
    CHECK((!host.peer->has_failed() && !spectator.peer->has_failed()));
    CHECK(spectator.peer->frame() == host.peer->frame());
    CHECK(spectator.peer->checksum() == sloop::checksum(host.world, drawn_kinds));
    CHECK(ends(join(), "that game is over"));
}

TEST_CASE_FIXTURE(Harbour, "a silent player is waited for, and then given up") {
    Member& guest = join();
    REQUIRE(plays_on());
    guest.frozen = true;
    tick();
    tick(Peer::patience - 100);
    CHECK(host.peer->waiting_for() == std::string("the other player"));
    guest.frozen = false;
    REQUIRE(plays_on());
    CHECK(host.peer->waiting_for() == std::string());

    guest.frozen = true;
    tick();
    tick(Peer::patience);
    CHECK(ended_with(*host.peer, "the other player has been silent for 10 seconds"));
    CHECK(host.peer->has_failed());
    guest.frozen = false;
    CHECK(ends(guest, "heard nothing from here"));
}

TEST_CASE_FIXTURE(Harbour, "a host that never answers is given up") {
    host.frozen = true;
    Member& guest = join();
    tick();
    tick(Peer::patience);
    CHECK(ends(guest, "no host answered"));
}

TEST_CASE_FIXTURE(Harbour, "another build, another level and a third player are turned away, and the game goes on") {
    const auto changed = [](auto Fingerprint::*field) {
        Fingerprint print = ours();
        ++(print.*field);
        return print;
    };
    CHECK(ends(join(changed(&Fingerprint::version)), "another build"));
    CHECK(ends(watch(changed(&Fingerprint::layout)), "another build"));
    CHECK(ends(join(changed(&Fingerprint::level)), "another level"));
    CHECK(ends(join(changed(&Fingerprint::rules)), "whose rules give other results"));
    CHECK(host.peer->waiting_for() == std::string("a second player"));
    join();
    REQUIRE(plays_on());
    CHECK(ends(join(), "two players already"));
    CHECK(plays_on());
}

TEST_CASE_FIXTURE(Harbour, "spectators come and go, up to a limit") {
    Member& first = watch();
    for (std::size_t count = 1; count < Audience::limit; ++count) watch();
    CHECK(ends(watch(), "no room for another spectator"));
    first.peer->leave();
    REQUIRE(ends(first, ""));
    Member& next = watch();
    CHECK(until([&] { return next.peer->waiting_for() == std::string("a second player"); }));
    CHECK(next.world.count<Kind::island>() == 5);
}

TEST_CASE_FIXTURE(Harbour, "a late spectator draws what the players do, gets nothing else, and recovers from a stall") {
    Member& guest = join();
    host.keys = key_fire_port;
    REQUIRE(plays_on());
    Member& spectator = watch();
    REQUIRE(until([&] { return spectator.peer->frame() > 0; }));
    spectator.frozen = true;
    for (int ticks = 0; ticks < 36; ++ticks) tick(30);  // until the host has forgotten its base
    spectator.frozen = false;
    host.keys = guest.keys = std::nullopt;
    REQUIRE(until([&] { return spectator.peer->frame() == host.peer->verified(); }));
    host.peer->leave();
    REQUIRE(ends(spectator, "the game has ended"));
    CHECK(spectator.peer->dropped() == 0);
    CHECK(spectator.world.count<Kind::velocity>() + spectator.world.count<Kind::launch>() == 0);
    CHECK(host.peer->figures().bytes_out > host.peer->figures().bytes_in);
    CHECK(host.peer->figures().bytes_in > 0);

    const auto canvas = std::make_unique<Canvas>();
    const auto picture = [&](const World& world) {
        canvas->clear();
        canvas->origin = {-640, -360};
        draw_islands(*canvas, world);
        draw_ships(*canvas, world);
        for (const bool on_water : {false, true}) draw_puffs(*canvas, world, on_water);
        const std::span<const std::byte> bytes = std::as_bytes(canvas->vertices());
        return std::vector(bytes.begin(), bytes.end());
    };
    CHECK((picture(spectator.world) == picture(host.world)));
    draw(*canvas, *spectator.peer, {});
    CHECK(canvas->vertices().size() > 1000);
}

TEST_CASE_FIXTURE(Harbour, "malformed and senseless packets are dropped, and the game goes on") {
    Member& guest = arrive(true, ours(), meddlers.emplace_back(host.peer->address()).address);
    Member& spectator = arrive(false, ours(), meddlers.emplace_back(host.peer->address()).address);
    for (const Keys keys : {key_left, key_fire_port, key_right, key_faster}) {
        host.keys = keys;
        guest.keys = keys ^ key_slower;
        REQUIRE(plays_on());
    }
    host.keys = guest.keys = std::nullopt;
    for (int ticks = 0; ticks < 10; ++ticks) tick();
    CHECK(until([&] { return spectator.peer->frame() == host.peer->verified(); }));
    for (const Member* member : {&host, &guest, &spectator}) {
        CHECK(member->peer->dropped() > 20);
        CHECK(!member->peer->has_ended());
    }
    CHECK(guest.peer->verified() == host.peer->verified());
}
