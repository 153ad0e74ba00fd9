// The rollback session and the packet parser, with no sockets.
#include "protocol.hpp"

#include <map>
#include <memory>
#include <random>
#include <vector>

#include <doctest/doctest.h>

using namespace broadside;

namespace {

/// The session is for any game. This one's only state is a hash of every input so far.
namespace tiny {

enum class Kind { hash };
using World = sloop::World<sloop::Layout<sloop::Singleton<Kind::hash, std::uint32_t>>, 1>;
constexpr std::uint32_t window = 8;
using Session = Rollback<World, std::uint8_t, window>;

void step(World& world, std::uint8_t first, std::uint8_t second) {
    std::uint32_t& hash = world.fetch<Kind::hash>();
    hash = hash * 16777619 + first * 256U + second;
}

struct Side {
    explicit Side(bool is_first) : session(world, step, is_first) {}

    World world;
    Session session;
    std::vector<std::uint8_t> inputs;
    std::multimap<unsigned, Session::Message> on_their_way;  // to this side, by when they arrive
};

/// Two sides that run at uneven speeds, on a link that loses, repeats, delays and reorders.
struct Pair {
    explicit Pair(unsigned seed) : random(seed) {}

    void play(Frame frames) {
        for (const unsigned end = time + 100 * frames; time < end; ++time) {
            if (sides[0].session.verified() == frames && sides[1].session.verified() == frames) break;
            const auto turn = random() % 2;
            Side& side = sides[turn];
            auto& coming = side.on_their_way;
            for (; !coming.empty() && coming.begin()->first <= time; coming.erase(coming.begin()))
                refused += side.session.receive(coming.begin()->second) ? 0 : 1;
            side.session.correct();
            const auto input =
                static_cast<std::uint8_t>(side.inputs.empty() || random() % 4 == 0 ? random() : side.inputs.back());
            if (side.session.frame() < frames && side.session.advance(input)) side.inputs.push_back(input);
            for (auto copies = random() % 3; copies > 0; --copies)
                sides[1 - turn].on_their_way.emplace(time + random() % longest_delay, side.session.message());
        }
    }

    std::mt19937 random;
    unsigned longest_delay = 1 + static_cast<unsigned>(random() % 60);
    unsigned time = 0, refused = 0;
    Side sides[2] = {Side(true), Side(false)};
};

}  // namespace tiny

std::vector<std::byte> bytes_of(const Packet& packet) {
    static std::byte buffer[largest_packet];
    const std::span<const std::byte> bytes = encode(packet, buffer);
    return {bytes.begin(), bytes.end()};
}

std::vector<std::byte> bytes_of(std::initializer_list<int> numbers) {
    std::vector<std::byte> bytes;
    for (const int number : numbers) bytes.push_back(static_cast<std::byte>(number));
    return bytes;
}

}  // namespace

TEST_CASE("over any bad link, both sides end where the same inputs lead offline") {
    std::uint64_t rolled_back = 0;
    for (unsigned seed = 0; seed < 30; ++seed) {
        CAPTURE(seed);
        tiny::Pair pair(seed);
        pair.play(100);
        CHECK(pair.refused == 0);
        tiny::World offline;
        for (std::size_t i = 0; i < 100; ++i)
            tiny::step(offline, pair.sides[0].inputs.at(i), pair.sides[1].inputs.at(i));
        for (const tiny::Side& side : pair.sides) {
            CHECK(side.session.verified() == 100);
            CHECK(sloop::checksum(side.world) == sloop::checksum(offline));
            rolled_back += side.session.rolled_back();
        }
    }
    CHECK(rolled_back > 3000);
}

TEST_CASE("local input takes effect at once, until the other side is a whole window behind") {
    tiny::Side side(true);
    CHECK(side.session.advance(3));
    CHECK(side.world.fetch<tiny::Kind::hash>() == 3 * 256);
    while (side.session.advance(3)) {
    }
    CHECK(side.session.frame() == tiny::window);
    CHECK(side.session.is_ahead());

    tiny::Side late(false);
    CHECK(late.session.receive(side.session.message()));
    CHECK(!late.session.is_ahead());
}

TEST_CASE("both sides find the very frame of a desync") {
    for (unsigned seed = 0; seed < 10; ++seed) {
        CAPTURE(seed);
        tiny::Pair pair(seed);
        pair.play(20);
        // The next frame of one side is wrong, but only if no rollback goes back to before the change.
        const auto first = pair.sides[0].inputs.back();
        const auto second = pair.sides[1].inputs.back();
        ++pair.sides[0].world.fetch<tiny::Kind::hash>();
        REQUIRE((pair.sides[0].session.advance(first) && pair.sides[1].session.advance(second)));
        pair.sides[0].inputs.push_back(first);
        pair.sides[1].inputs.push_back(second);
        pair.play(40);
        for (const tiny::Side& side : pair.sides) {
            CHECK(side.session.desynced());
            CHECK(side.session.verified() == 20);
        }
        CHECK(sloop::checksum(pair.sides[0].session.world_at(21)) !=
              sloop::checksum(pair.sides[1].session.world_at(21)));
    }
}

TEST_CASE("a forged message is refused or taken, and never breaks the session") {
    unsigned taken = 0;
    for (unsigned seed = 0; seed < 40; ++seed) {
        tiny::Pair pair(seed);
        pair.play(1 + seed % 20);
        tiny::Session& session = pair.sides[0].session;
        const auto around = [&](Frame frame) {
            return static_cast<Frame>(pair.random() % 16 == 0 ? pair.random() : frame + pair.random() % 12 - 8);
        };
        for (int round = 0; round < 300; ++round) {
            tiny::Session::Message forged{around(session.confirmed()),
                                          around(session.verified()),
                                          static_cast<std::int32_t>(pair.random()),
                                          {},
                                          {}};
            forged.inputs.resize(pair.random() % (2 * tiny::window + 1));
            // The true checksums, where they are known, so that the game gets further than a desync.
            for (Frame f = forged.first; f < session.confirmed() && forged.checksums.size() < tiny::window; ++f)
                forged.checksums.push_back(f < session.verified() ? 0 : sloop::checksum(session.world_at(f + 1)));
            if (pair.random() % 50 == 0) forged.checksums.resize(pair.random() % (tiny::window + 1));
            taken += session.receive(forged) ? 1 : 0;
            session.advance(static_cast<std::uint8_t>(round));
            const tiny::Session::Message answer = session.message();  // would panic if a list overflowed
            REQUIRE(answer.first + answer.inputs.size() == session.frame());
            REQUIRE(session.frame() - session.verified() <= tiny::window);
        }
    }
    CHECK(taken > 500);
}

TEST_CASE("a packet has the bytes that protocol.hpp describes") {
    const Inputs inputs{2, 0x0102, -2, {key_left, key_right}, {0x1122334455667788}};
    CHECK(bytes_of(inputs) ==
          bytes_of({1, 2,    0,    0,    0,    2,    1,    0,    0,   254, 255, 255, 255, 2, 1, 2,  //
                    1, 0x88, 0x77, 0x66, 0x55, 0x44, 0x33, 0x22, 0x11}));
    CHECK(bytes_of(Ack{7}) == bytes_of({4, 7, 0, 0, 0}));
}

TEST_CASE("a packet that is cut short, too long or of no known type is malformed") {
    for (const Packet& packet : {Packet{Hello{}}, Packet{Inputs{1, 1, 1, {1, 2}, {3}}}, Packet{Ack{}}}) {
        std::vector<std::byte> bytes = bytes_of(packet);
        CHECK(parse(bytes));
        for (std::size_t size = 0; size < bytes.size(); ++size) CHECK(!parse(std::span(bytes).first(size)));
        bytes.emplace_back();
        CHECK(!parse(bytes));
    }
    CHECK(!parse(bytes_of({5, 0, 0, 0, 0})));
    std::vector<std::byte> snapshot(5 + largest_payload, std::byte{2});
    CHECK(parse(snapshot));
    snapshot.emplace_back();
    CHECK(!parse(snapshot));
}

TEST_CASE("whatever the parser takes of random and damaged packets, it writes back byte for byte") {
    std::mt19937 random(17);
    const std::byte payload[20]{};
    Inputs longest;
    longest.inputs.resize(longest.inputs.capacity());
    longest.checksums.resize(longest.checksums.capacity());
    const std::vector<std::byte> samples[] = {{},
                                              bytes_of(Hello{}),
                                              bytes_of(Inputs{9, 8, 7, {1, 2, 3}, {4}}),
                                              bytes_of(longest),
                                              bytes_of(Snapshot{1, payload}),
                                              bytes_of(Delta{1, 2, false, payload}),
                                              bytes_of(Ack{3})};
    unsigned taken[std::variant_size_v<Packet>] = {};
    unsigned refused = 0;
    for (int round = 0; round < 20'000; ++round) {
        std::vector<std::byte> damaged = samples[random() % std::size(samples)];
        for (auto changes = 1 + random() % 3; changes > 0; --changes) {
            if (random() % 4 == 0) damaged.resize(random() % (damaged.size() + 12));
            const auto value = static_cast<std::byte>(random() % 2 == 0 ? random() % 6 : random());
            if (!damaged.empty()) damaged[random() % std::min<std::size_t>(damaged.size(), 32)] = value;
        }
        const std::vector<std::byte> bytes = damaged;  // with no spare room, so that ASan sees a read past the end
        const std::optional<Packet> packet = parse(bytes);
        ++(packet ? taken[packet->index()] : refused);
        const Hello* const hello = packet ? std::get_if<Hello>(&*packet) : nullptr;
        if (!packet || (hello != nullptr && hello->fingerprint.version != protocol_version)) continue;
        if (bytes_of(*packet) != bytes) FAIL("round ", round);
    }
    for (const unsigned count : taken) CHECK(count > 500);
    CHECK(refused > 5000);
}
