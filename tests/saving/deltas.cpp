// save_delta, load_delta, masks and difference.
#include "armada.hpp"

#include <fstream>

namespace armada {
namespace {

using sloop::Error;
using testing::Forgery;
using testing::message_of;

void require_equal(World& world, const World& wanted) {
    REQUIRE(message_of(sloop::difference(wanted, world)) == "ok");
    REQUIRE(testing::saved<Base>(world) == testing::saved<Base>(wanted));
    check_invariants(world);
}

void send(World& receiver, const World& now) {
    REQUIRE(message_of(sloop::load_delta(receiver, delta_between(receiver, now))) == "ok");
}

void send(World& receiver, const World& base, const World& now, const World::Mask& kinds) {
    Bytes bytes(1 << 16);
    REQUIRE(sloop::save_delta(base, now, bytes, kinds));
    REQUIRE(message_of(sloop::load_delta(receiver, bytes, kinds)) == "ok");
}

/// Gives the message, once it has seen that nothing changed.
std::string refusal(World& world, const Bytes& bytes) {
    const std::uint64_t before = sloop::checksum(world);
    const int heard = Lookout::replacements;
    const sloop::Result result = sloop::load_delta(world, bytes);
    REQUIRE(!result);
    REQUIRE(sloop::checksum(world) == before);
    REQUIRE(Lookout::replacements == heard);
    return result.message();
}

/// A delta of these changes, whose header and seal are right for the world.
Bytes forged(const World& base, const Forgery& changes) {
    Forgery delta{delta_between(base, base)};
    delta.bytes.resize(21);
    delta.then(changes).u64(0);
    delta.bytes[5] = static_cast<std::byte>(delta.bytes.size());
    testing::reseal(delta.bytes);
    return delta.bytes;
}

constexpr int at(Kind kind) {
    return static_cast<int>(kind);
}

TEST_CASE("a delta gives the other world, which goes on in the same way") {
    Random random;
    for (const std::size_t capacity : {40U, 300U, 2100U}) {  // with no lanes, with one group, and with several
        World sender(capacity);
        World receiver(capacity);
        for (int round = 0; round < (capacity < 1000 ? 150 : 25); ++round) {
            CAPTURE(capacity);
            CAPTURE(round);
            if (round % 50 == 49) sender.copy_from(World(capacity));
            play(sender, random, 1 + round % 12 * 3);
            send(receiver, sender);
            require_equal(receiver, sender);

            Random twin = random;
            REQUIRE(play(receiver, twin, 8) == play(sender, random, 8));
            REQUIRE(sloop::difference(sender, receiver));
            // The next base is then no ancestor of the sender.
            if (round % 3 == 0) play(receiver, random, 30);
        }
    }
}

TEST_CASE("a fixed world and a dynamic one exchange deltas, by sink and source too") {
    const auto fixed = std::make_unique<sloop::World<Layout, 300, sloop::Handle<Entity>>>();
    World dynamic(300);
    Random random;
    play(dynamic, random, 400);
    dynamic.fetch<motto>() = std::string(9000, 'y');

    Bytes bytes;
    int parts = 0;
    const auto sink = [&](std::span<const std::byte> part) {
        bytes.insert(bytes.end(), part.begin(), part.end());
        return ++parts > 0;
    };
    const sloop::Result result = sloop::save_delta(*fixed, dynamic, sink);
    CHECK(result.size == bytes.size());
    CHECK(parts > 1);
    CHECK(bytes == delta_between(World(300), dynamic));
    CHECK(sloop::load_delta(*fixed, testing::Source{bytes}).size == bytes.size());
    CHECK(sloop::difference(*fixed, dynamic));
    CHECK(sloop::save_delta(*fixed, dynamic, [](std::span<const std::byte>) { return false; }).error ==
          Error::transfer);
}

TEST_CASE("a delta's size follows what changed") {
    World base(1024);
    for (int i = 0; i < 1000; ++i) base.spawn<position>({static_cast<float>(i), 1});
    base.add<Kind::log>(base.entity_at(0), {std::string(500, 'a'), 1, {}, {}, {}, {}});
    base.fetch<chart>().tides = {{}, std::vector(500, 7)};
    World now(1024);
    now.copy_from(base);
    CHECK(delta_between(base, now).size() <= 40);

    SUBCASE("one float") {
        now.edit<position>(now.entity_at(999)).y = -3.7F;
    }
    SUBCASE("a number beside a long string") {
        ++now.fetch<Kind::log>(now.entity_at(0)).day;
    }
    SUBCASE("one cell of a large array") {
        now.fetch<chart>().depths[11][7] = 9;
    }
    SUBCASE("one element of a vector") {
        now.fetch<chart>().tides[1][300] = 9;
    }
    CHECK(delta_between(base, now).size() > delta_between(base, base).size());
    CHECK(delta_between(base, now).size() <= 64);
    send(base, now);
    require_equal(base, now);
}

TEST_CASE("a buffer that is too short is told the size, and is not overrun") {
    World now;
    Random random;
    play(now, random, 20);
    const std::size_t size = delta_between(World(), now).size();
    for (std::size_t room = 0; room < size; ++room) {
        Bytes bytes(room);
        const sloop::Result result = sloop::save_delta(World(), now, bytes);
        REQUIRE(result.error == Error::short_buffer);
        REQUIRE(result.size == size);
    }
}

TEST_CASE("the kinds that are not sent stay on the entities that survive") {
    const World::Mask drawn{position, flag, moved};
    World base;
    const Entity ship = base.spawn<position, cargo>({1, 2}, 7);
    const Entity wreck = base.spawn<position>({3, 4});
    World spectator;
    send(spectator, World(), base, drawn);
    CHECK(!spectator.has<cargo>(ship));
    CHECK(spectator.fetch<east>(ship) == 1);

    spectator.add<aboard, prey, sprite, texture, sunk>(ship, wreck, wreck, std::make_unique<int>(5), 6);
    spectator.add<hull, sprite, texture>(wreck, {}, std::make_unique<int>(7), 8);
    spectator.remove_all<redraw>();
    spectator.fetch<motto>() = "mine";
    World now;
    now.copy_from(base);
    now.destroy(wreck);
    const Entity raft = now.spawn<flag>(2);
    REQUIRE(raft.index() == wreck.index());
    now.edit<position>(ship).x = 9;
    now.remove_all<moved>();
    const int others = Lookout::others;
    const int replacements = Lookout::replacements;
    send(spectator, base, now, drawn);

    CHECK(sloop::checksum(spectator, drawn) == sloop::checksum(now, drawn));
    CHECK(sloop::difference(spectator, now, drawn));
    CHECK(sloop::checksum(spectator) != sloop::checksum(now));
    CHECK(spectator.signature(ship) == World::Mask{position, east, sprite, texture, sunk, redraw});
    CHECK(*spectator.fetch<sprite>(ship) == 5);
    CHECK(spectator.fetch<east>(ship) == 9);
    CHECK(spectator.signature(raft) == World::Mask{flag});
    CHECK(spectator.fetch<motto>() == "mine");
    CHECK(Lookout::others == others);
    CHECK(Lookout::replacements == replacements + 1);
    check_invariants(spectator);
}

TEST_CASE("a spectator follows under any mask, whatever else it has") {
    Random random;
    for (int round = 0; round < 30; ++round) {
        World::Mask kinds;
        for (int kind = 0; kind <= at(sprite); ++kind)
            if (random.below(2) == 0) kinds.insert(static_cast<Kind>(kind));
        for (const Kind state : {sailing, sunk}) kinds.contains(moored) ? kinds.insert(state) : kinds.erase(state);
        World base;
        World now;
        World spectator;
        play(now, random, 60);
        send(spectator, now);
        for (int frame = 0; frame < 6; ++frame) {
            base.copy_from(now);
            play(now, random, 12);
            send(spectator, base, now, kinds);
            REQUIRE(sloop::checksum(spectator, kinds) == sloop::checksum(now, kinds));
            check_invariants(spectator);
        }
    }
}

TEST_CASE("a masked delta suits a layout of those kinds alone, and a full mask is no mask") {
    World now;
    Random random;
    play(now, random, 60);
    Bytes bytes(4096);
    REQUIRE(sloop::save_delta(World(), now, bytes, {position}));
    sloop::World<sloop::Layout<sloop::Column<position, Vec2>>, 40, sloop::Handle<Entity>> viewer;
    CHECK(message_of(sloop::load_delta(viewer, bytes)) == "ok");
    CHECK(sloop::checksum(viewer) == sloop::checksum(now, {position}));

    World::Mask all;
    for (int kind = 0; kind <= at(sprite); ++kind) all.insert(static_cast<Kind>(kind));
    CHECK(sloop::checksum(now, all) == sloop::checksum(now));
}

TEST_CASE("a delta for something else is refused") {
    World base;
    World now;
    now.spawn<position>({1, 2});
    Bytes bytes = delta_between(base, now);
    const std::string other_layout = "the delta was made for another layout, mask or capacity";
    World larger(41);
    CHECK(refusal(larger, bytes) == other_layout);
    CHECK(message_of(sloop::load_delta(base, bytes, {position})) == other_layout);
    CHECK(refusal(base, testing::saved<Base>(now)) == "this is not a sloop delta");
    CHECK(sloop::load(now, bytes).error == Error::foreign);
    Bytes newer = bytes;
    newer[4] = std::byte{2};
    CHECK(refusal(base, newer) == "the delta has the newer format 2, and this sloop reads up to 1");

    const std::string part = "sailing: a mask must have all the states of this OneOf or none";
    CHECK(message_of(sloop::load_delta(base, bytes, {moored})) == part);
    Bytes room(100);
    CHECK(message_of(sloop::save_delta(base, now, room, {sailing})) == part);
    CHECK(message_of(sloop::save_delta(base, larger, room)) ==
          "the base has a capacity of 40, and the other world of 41");

    REQUIRE(sloop::load_delta(base, bytes));
    CHECK(refusal(base, bytes) == "the delta was made from another base than this world, or has been applied already");
    base.view<position>().each([&](const Vec2&) { CHECK_PANICS(world_in_use, sloop::load_delta(base, bytes)); });
}

TEST_CASE("every truncation and changed byte is refused, and with a repaired seal breaks nothing") {
    Random random;
    World base(300);
    play(base, random, 60);
    World now(300);
    now.copy_from(base);
    play(now, random, 40);
    const Bytes bytes = delta_between(base, now);
    World world(300);
    world.copy_from(base);
    int accepted = 0;
    for (std::size_t i = 0; i < bytes.size(); ++i) {
        CAPTURE(i);
        const Bytes cut(bytes.begin(), bytes.begin() + static_cast<std::ptrdiff_t>(i));
        REQUIRE(sloop::load_delta(world, cut).error == Error::truncated);
        REQUIRE(sloop::load_delta(world, testing::Source{cut}).error == Error::transfer);
        Bytes changed = bytes;
        changed[i] ^= static_cast<std::byte>(1 << random.below(8));
        REQUIRE(!refusal(world, changed).empty());

        testing::reseal(changed);
        const sloop::Result result = sloop::load_delta(world, changed);
        // Only a storage's own `validate` can refuse too late.
        if (!result && !message_of(result).starts_with("berth: th")) {
            REQUIRE(sloop::checksum(world) == sloop::checksum(base));
            continue;
        }
        accepted += result ? 1 : 0;
        check_invariants(world);
        play(world, random, 4);
        world.copy_from(base);
    }
    CHECK(accepted > 0);
}

TEST_CASE("a forged delta that would break the world is refused by name") {
    World world;
    const Entity ship = world.spawn<moored, flag, Kind::log>(1, {});
    world.spawn<aboard>(world.spawn<aboard>(ship));
    for (int i = 0; i < 12; ++i) world.spawn<hull>({});
    const auto in_block = [&](const Forgery& kinds) {
        return refusal(world, forged(world, Forgery().raw({0, 4}).then(kinds).raw({0, 0, 0})));
    };
    const auto links = [&](Kind kind, std::initializer_list<int> list) {
        return refusal(world, forged(world, Forgery().raw({0, 0, at(kind) + 1}).raw(list).raw({0, 0})));
    };
    const auto change = [](Kind kind, unsigned what) {
        return Forgery().varint(static_cast<unsigned>(kind) << 4 | what);
    };
    const std::string corrupt = ": the delta is corrupt: ";

    CHECK(in_block(change(sailing, 2).raw({1, 0})) == "sailing: an entity has this state and another of its OneOf");
    CHECK(in_block(change(hull, 2).raw({1, 0}).raw({0, 0, 0}).u64(0).raw({0, 0, 0, 0, 0})) ==
          "hull: the delta brings more than this kind's limit of 12");
    CHECK(in_block(change(cargo, 2).raw({1, 0, 41}).then({Bytes(41)})) ==
          "cargo: the delta brings more than this kind's limit of 40");
    CHECK(in_block(change(cargo, 2).raw({1, 0, 0})) == "cargo" + corrupt + "a list is empty");
    CHECK(in_block(change(Kind::log, 2).raw({1, 0, 0, 0, 0, 2, 2, 2, 2, 4, 0, 0, 0})) ==
          "log.stores: two elements have the same key");
    CHECK(in_block(change(Kind::log, 8).raw({1, 0, 13, 3, 3, 2})) ==
          "log" + corrupt + "it edits a value that can only be replaced");
    CHECK(in_block(change(hull, 8).raw({1, 3, 3, 4, 0})) == "hull" + corrupt + "a number leaves its type's range");
    const std::string no_such_slot = corrupt + "it names a slot that cannot have this change";
    CHECK(in_block(change(asleep, 2).raw({1, 30})) == "asleep" + no_such_slot);
    CHECK(in_block(change(flag, 8).raw({1, 0, 2})) == "flag" + no_such_slot);

    CHECK(links(aboard, {1, 3, 0}) == "aboard" + corrupt + "the links do not form a tree");
    CHECK(links(aboard, {4, 5, 0, 5, 4, 0}) == "aboard" + corrupt + "the links do not form a tree");
    CHECK(links(aboard, {4, 4, 0}) == "aboard" + corrupt + "the links do not form a tree");
    CHECK(links(aboard, {1, 30, 0}) == "aboard" + corrupt + "a link names a dead entity");
    CHECK(links(prey, {30, 1}) == "prey" + corrupt + "a link names a dead entity");
    CHECK(links(prey, {1, 41}) == "prey" + corrupt + "a link names a slot that is not there");

    // It ends the ship, and says nothing of its child's link.
    REQUIRE(sloop::load_delta(world, forged(world, Forgery().raw({0, 5, 1, 0, 0, 0, 0, 0}))));
    CHECK(world.count<aboard>() == 1);
    check_invariants(world);
}

TEST_CASE("a source that fails after the check leaves the world empty and usable") {
    World world;
    Random random;
    play(world, random, 30);
    World now;
    play(now, random, 30);
    const Bytes bytes = delta_between(world, now);
    int readings = 0;
    const auto source = [&](std::size_t offset, std::span<std::byte> part) {
        return (offset != 0 || ++readings < 5) && testing::Source{bytes}(offset, part);
    };
    CHECK(sloop::load_delta(world, source).error == Error::transfer);
    CHECK(world.size() == 0);
    play(world, random, 30);
    check_invariants(world);
}

// The file has two deltas: from an empty world, and on from there. It is never written again, so the layout must stay.
TEST_CASE("the kept deltas of format 1 load, and are written the same") {
    std::ifstream file("format1.delta", std::ios::binary);
    Bytes kept;
    for (char letter = 0; file.get(letter);) kept.push_back(static_cast<std::byte>(letter));
    World base(300);
    World now(300);
    for (const std::uint64_t checksum : {0xd2e104a0e51ae3ffU, 0xb295b25417d42c49U}) {
        base.copy_from(now);
        const sloop::Result result = sloop::load_delta(now, kept);
        REQUIRE(message_of(result) == "ok");
        CHECK(sloop::checksum(now) == checksum);
        const auto end = kept.begin() + static_cast<std::ptrdiff_t>(result.size);
        CHECK(delta_between(base, now) == Bytes(kept.begin(), end));
        kept.erase(kept.begin(), end);
    }
    CHECK(kept.empty());
}

TEST_CASE("difference names the entity, the kind and the field") {
    World ours;
    ours.spawn<position>({});
    const Entity ship = ours.spawn<hull>({});
    World theirs;
    theirs.copy_from(ours);
    theirs.add<texture, sprite>(ship, 1, nullptr);
    CHECK(sloop::difference(ours, theirs));

    theirs.fetch<hull>(ship).guns[2] = 4;
    const auto found = sloop::difference(ours, theirs);
    CHECK(found.error == Error::desynchronised);
    CHECK(found.entity == ship);
    CHECK(std::string(found.kind) == "hull");
    CHECK(std::string(found.field()) == "guns[2]");
    CHECK(message_of(found) == "the second world differs at entity 1:1, kind hull, field guns[2]");
    CHECK(sloop::difference(ours, theirs, {position}));
    CHECK(message_of(sloop::difference(ours, World(9))) == "the second world differs in capacity");
}

}  // namespace
}  // namespace armada
