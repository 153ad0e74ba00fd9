// The kept file of each format, and all that can go wrong on the way to and from a file. None of it harms the world.
#include "bytes.hpp"

#include <cstdlib>
#include <new>

#include "format1.hpp"

namespace {

using format1::World;
using sloop::Error;
using testing::Bytes;
using testing::Forgery;
using testing::message_of;
using enum format1::Kind;

std::size_t allocations = 0;
[[maybe_unused]] std::size_t failing_allocation = 0;

Bytes kept(const char* path = "format2.sloop") {
    Bytes bytes(4096);
    std::FILE* const file = std::fopen(path, "rb");
    REQUIRE(file != nullptr);
    bytes.resize(std::fread(bytes.data(), 1, bytes.size(), file));
    std::fclose(file);
    return bytes;
}

/// A game in progress, which a refused load must leave alone.
struct Game {
    World world;
    sloop::Entity pearl = world.spawn<position, texture>({1, 2}, "pearl.png");
    std::uint64_t checksum = sloop::checksum(world);

    template <class Input>
    sloop::Result refuse(const Input& input) {
        const std::size_t before = allocations;
        const sloop::Result result = sloop::load(world, input);
        REQUIRE(allocations == before);
        REQUIRE_FALSE(result);
        check_unharmed();
        return result;
    }

    void check_unharmed() {
        REQUIRE(sloop::checksum(world) == checksum);
        REQUIRE(world.query({texture}).first() == pearl);
    }
};

/// Whatever a world holds, it can be saved and loaded, walked, emptied, and filled to the last slot if `thoroughly`.
void check_sound(World& world, bool thoroughly) {
    const std::uint64_t checksum = sloop::checksum(world);
    REQUIRE(sloop::load(world, testing::saved(world)));
    REQUIRE(sloop::checksum(world) == checksum);
    REQUIRE(world.count<east>() == world.count<position>());
    if (!thoroughly) return;
    while (world.try_spawn<position>({})) {
    }
    REQUIRE(world.size() == world.capacity());
    world.clear();
    REQUIRE(world.size() + world.count<cargo>() + world.count<aboard>() == 0);
}

/// Three entities in a world of 8, and one kind.
Bytes with_kind(const char* name, const Forgery& body) {
    return Forgery().raw({3, 0}).u64(7).raw({1, 1, 1, 1}).kind(name, body).sealed(8);
}

Bytes with_chart_of_depth(int depth) {
    Forgery body = Forgery().raw({1, 15, 1}).name("parts").raw({13, 16, 0}).name("nothing").raw({15, 1, 0});
    body.name("depth").raw({5, 0}).u64(1);
    for (int level = 0; level <= depth; ++level) body.raw({level < depth ? 1 : 0});
    for (int level = 0; level <= depth; ++level) body.raw({0, 0});
    return with_kind("chart", body);
}

}  // namespace

[[gnu::noinline]] void* operator new(std::size_t size) {
#if defined(__cpp_exceptions)
    if (allocations + 1 == failing_allocation) throw std::bad_alloc();
#endif
    ++allocations;
    return std::malloc(size);
}

[[gnu::noinline]] void operator delete(void* memory) noexcept {
    std::free(memory);
}

[[gnu::noinline]] void operator delete(void* memory, std::size_t) noexcept {
    std::free(memory);
}

TEST_CASE("the hash is XXH64, however its input is cut") {
    // From libxxhash 0.8.1, for the bytes 0, 7, 14 and so on.
    const std::pair<std::size_t, std::uint64_t> vectors[] = {
        {0, 0xef46db3751d8e999},  {1, 0xe934a84adb052768},   {4, 0xae5acdc00a55ac41},  {15, 0x02c53ab1e360882f},
        {31, 0x0f187c62b1e722b7}, {32, 0x91b0cb0931a8c629},  {33, 0x931b043cf8d65b94}, {64, 0xbf3052e3445775d0},
        {95, 0xd0931963d68a40bd}, {1000, 0x25275608a9cfc168}};
    Bytes bytes;
    for (int i = 0; i < 1000; ++i) bytes.push_back(static_cast<std::byte>(7 * i));
    for (const auto& [size, expected] : vectors) {
        for (std::size_t piece = 1; piece <= 70; ++piece) {
            sloop::detail::Hash hash;
            for (std::size_t at = 0; at < size; at += piece) hash.add(&bytes[at], std::min(piece, size - at));
            CHECK(hash.value() == expected);
        }
    }
}

TEST_CASE("a kept file loads to the last bit, and is saved again as that of the present format") {
    World world;
    for (const char* const path : {"format2.sloop", "format1.sloop"}) {
        REQUIRE(sloop::load(world, kept(path)));
        CHECK(testing::saved(world) == kept());
    }
    CHECK(sloop::checksum(world) == 0xa0d399a3ca3ab5aa);
    CHECK(world.size() == 70);
    CHECK(world.entity_at(64).generation() == 201);
    CHECK(world.count<moved>() == 2);
    CHECK(world.count<texture>() == 0);
    CHECK(world.fetch<east>(world.entity_at(63)) == 63);
    CHECK(world.fetch<format1::Kind::clock>().hour == 6.25);

    const auto pearl = world.query({cargo}).first();
    const format1::Ship& loaded = world.fetch<ship>(pearl);
    CHECK(loaded.name == "Perle noire \xe2\x9a\x93");
    CHECK((loaded.rig == format1::galleon && loaded.mark == format1::Mark::accented));
    CHECK((loaded.gold == -2000000000 && loaded.crew == 4000000000 && loaded.guns[0].heat == -300));
    CHECK(world.has<sunk>(loaded.target.value()));
    CHECK(world.fetch<cargo>(pearl)[2] == 100000);

    const auto captain = sloop::children<aboard>(world, pearl).first();
    CHECK(world.fetch<chart>(captain).parts.at(0).parts.at(0).depth == 2);
    const format1::Extremes& odd = world.fetch<extremes>(world.query({extremes, asleep}).first());
    CHECK((odd.tiny == -128 && odd.octet == 255 && odd.lowest == INT64_MIN && odd.highest == UINT64_MAX));
    CHECK(__builtin_bit_cast(std::array<std::uint32_t, 5>, odd.floats) ==
          std::array<std::uint32_t, 5>{0x80000000, 0x7f800000, 0xff800000, 1, 0xffc12345});
    CHECK(__builtin_bit_cast(std::uint64_t, odd.doubles[1]) == 0x7ff8000000000abc);
}

TEST_CASE("bytes after the end are ignored, and peek needs only the header") {
    Bytes bytes = kept();
    const std::size_t size = bytes.size();
    bytes.resize(4096, std::byte{0xff});
    World world;
    CHECK(sloop::load(world, bytes).size == size);
    CHECK(sloop::load(world, testing::Source{bytes}).size == size);
    const sloop::Peeked peeked = sloop::peek(std::span(bytes).first(28));
    CHECK((peeked && peeked.size == size && peeked.capacity == 300));
    CHECK(sloop::peek(std::span(bytes).first(27)).error == Error::truncated);
    CHECK(sloop::peek(std::span(bytes).last(100)).error == Error::foreign);
}

TEST_CASE("a file cut at any length is refused") {
    Game game;
    for (Bytes bytes = kept(); !bytes.empty();) {
        bytes = Bytes(bytes.begin(), bytes.end() - 1);
        CHECK(game.refuse(bytes).error == Error::truncated);
        CHECK(game.refuse(testing::Source{bytes}).error == Error::transfer);
    }
}

TEST_CASE("a change to any byte is refused with its cause") {
    Game game;
    const Bytes original = kept();
    for (std::size_t at = 0; at < original.size(); ++at) {
        Bytes bytes = original;
        bytes[at] ^= static_cast<std::byte>(4 << at % 6);
        const Error error = game.refuse(bytes).error;
        if (at < 12) CHECK(error == (at < 8 ? Error::foreign : Error::newer_format));
        else if (at >= 28) CHECK(error == Error::corrupt);
        game.refuse(testing::Source{bytes});
    }
}

TEST_CASE("with its checksum repaired, a changed file is refused or gives a sound world") {
    Game game;
    World world;
    const Bytes original = kept();
    int loads = 0;
    for (std::size_t at = 0; at < original.size() - 8; ++at) {
        for (const int change : {1, 0x80, 0xff}) {
            Bytes bytes = original;
            bytes[at] ^= static_cast<std::byte>(change);
            testing::reseal(bytes);
            if (!sloop::load(world, bytes)) game.refuse(bytes);
            else check_sound(world, ++loads % 16 == 0 || at < 120);
        }
    }
    CHECK(loads > 1000);
}

TEST_CASE("another program's file and a newer format are named as such") {
    Game game;
    CHECK(message_of(game.refuse(Forgery().raw({0x89, 'P', 'N', 'G'}).bytes)) == "this is not a sloop snapshot");
    Bytes bytes = kept();
    bytes[8] = std::byte{3};
    testing::reseal(bytes);
    CHECK(message_of(game.refuse(bytes)) == "the snapshot has the newer format 3, and this sloop reads up to 2");
}

TEST_CASE("one unusual generation in a full block is kept if it is valid, and refused if not") {
    using Tags = sloop::Layout<sloop::Tag<sunk>>;
    const auto full_block = [](std::size_t odd_slot, std::uint32_t generation) {
        Forgery body = Forgery().raw({64, 0}).u64(~std::uint64_t{0});
        for (std::size_t slot = 0; slot < 64; ++slot) body.varint(slot == odd_slot ? generation : 1);
        return body.raw({0}).sealed(64);
    };
    for (const std::size_t slot : {0U, 31U, 63U}) {
        sloop::World<Tags, 64> world;
        for (const std::uint32_t generation : {127U, 128U, 256U, 16'383U, 16'384U, 0xffff'fffeU}) {
            REQUIRE(sloop::load(world, full_block(slot, generation)));
            REQUIRE(sloop::load(world, testing::saved(world)));
            CHECK(world.size() == 64);
            for (const sloop::Entity entity : world.query({}))
                CHECK(entity.generation() == (entity.index() == slot ? generation : 1));
        }
        CHECK(message_of(sloop::load(world, full_block(slot, 0))).ends_with("an entity has generation 0"));

        sloop::World<Tags, 64, sloop::Handle<sloop::BasicEntity<12, 4>>> narrow;
        CHECK(sloop::load(narrow, full_block(slot, 15)));
        CHECK(
            message_of(sloop::load(narrow, full_block(slot, 16))).ends_with(":16 needs more bits than this type has"));
    }
}

TEST_CASE("a file that contradicts itself is refused") {
    Game game;
    const auto check = [&](const Bytes& bytes, const char* why) {
        const sloop::Result result = game.refuse(bytes);
        CHECK(result.error == Error::corrupt);
        CHECK_MESSAGE(message_of(result).ends_with(why), message_of(result));
    };
    check(Forgery().raw({2, 0}).u64(0).raw({1, 1, 0}).sealed(1), "it uses more slots than it has");
    check(Forgery().raw({1, 0}).u64(2).raw({1, 0}).sealed(8), "an unused slot is alive");
    check(Forgery().raw({1, 0}).u64(1).raw({0, 0}).sealed(8), "an entity has generation 0");
    check(Forgery().raw({1, 1, 9, 9, 9, 9}).u64(1).raw({1, 1, 0}).sealed(8), "a block is in no lane");
    check(Forgery().raw({0, 0, 0, 0}).sealed(8), "there are bytes after the last kind");
    check(Forgery().raw({0x80, 0, 0, 0}).sealed(8), "a number is longer than it need be");
    check(Forgery().u64(~std::uint64_t{0}).raw({0xff, 2}).sealed(8), "a number has more than 64 bits");
    const Forgery tag = Forgery().raw({0});
    check(Forgery().raw({0, 0, 2}).kind("sunk", tag).kind("sunk", tag).sealed(8), "it has this kind twice");

    check(with_kind("sunk", Forgery().raw({0}).u64(8)), "a dead entity has this kind");
    check(with_kind("sunk", Forgery().raw({0}).u64(1).raw({0})), "a kind's length is wrong");
    check(with_kind("cargo", Forgery().raw({2, 5}).u64(1).raw({0})), "a list is empty");
    check(with_kind("cargo", Forgery().raw({2, 5}).u64(1).varint(std::uint64_t{1} << 60)),
          "a length runs past the end");
    check(with_kind("aboard", Forgery().raw({4, 2, 0})), "a value runs past the end");
    check(with_kind("aboard", Forgery().raw({4, 1, 3, 0})), "a link names a dead entity");
    check(with_kind("aboard", Forgery().raw({4, 1, 0, 0})), "the links do not form a tree");
    check(with_kind("aboard", Forgery().raw({4, 2, 0, 3, 1, 1, 2, 0})), "the links do not form a tree");
    check(with_kind("aboard", Forgery().raw({4, 3, 0, 3, 1, 0})), "the links do not form a tree");
    CHECK(game.refuse(with_kind("cargo", Forgery().raw({2, 5}).u64(1).raw({9, 0}).u64(0))).error == Error::no_room);

    // The ship's name, flag, rig, mark, gold and crew, then the heat of its first gun.
    World world;
    world.spawn<ship>({"name", {}, {}, {}, 0, 0, {}, {}});
    Bytes bytes = testing::saved(world);
    const Bytes start = Forgery().name("name").u64(0).raw({0}).bytes;
    *(std::search(bytes.begin(), bytes.end(), start.begin(), start.end()) + std::ssize(start)) = std::byte{2};
    testing::reseal(bytes);
    CHECK(message_of(game.refuse(bytes)) == "ship.guns[0].loaded: the snapshot is corrupt: a bool is neither 0 nor 1");
}

TEST_CASE("values may lie 32 deep, and what could not be loaded is not saved") {
    Game game;
    CHECK(game.refuse(with_chart_of_depth(33)).error == Error::past_limit);
    CHECK(game.refuse(with_chart_of_depth(100000)).error == Error::past_limit);

    World& world = game.world;
    REQUIRE(sloop::load(world, with_chart_of_depth(32)));
    check_sound(world, false);
    format1::Chart& top = world.fetch<chart>(world.entity_at(0));
    top = {{top}, {}, 0};
    Bytes bytes(4096);
    CHECK(message_of(sloop::save(world, bytes)) == "chart: values lie more than 32 deep");
    CHECK_PANICS(too_deep, sloop::checksum(world));
}

TEST_CASE("a short buffer is left untouched, and told the size") {
    World world;
    format1::populate(world);
    const std::size_t size = sloop::snapshot_size(world);
    Bytes bytes(size - 1);
    const sloop::Result result = sloop::save(world, bytes);
    CHECK((result.error == Error::short_buffer && result.size == size));
    CHECK(bytes == Bytes(size - 1));
}

TEST_CASE("sinks and sources carry a snapshot in parts, and may fail at any of them") {
    World world;
    format1::populate(world);
    world.fetch<ship>(world.query({ship}).first()).name.assign(10000, 'x');
    const Bytes bytes = testing::saved(world);

    int allowed = 0;
    for (bool saved = false; !saved; ++allowed) {
        Bytes taken;
        int calls = 0;
        const sloop::Result result = sloop::save(world, [&](std::span<const std::byte> part) {
            for (const std::byte sent : part) taken.push_back(sent);
            return calls++ < allowed;
        });
        saved = static_cast<bool>(result);
        if (saved) CHECK((taken == bytes && result.size == bytes.size()));
        else CHECK((result.error == Error::transfer && calls == allowed + 1));
    }
    CHECK(allowed > 3);

    // A part is either missing or wrong. Only in the last of the three readings does that cost the world.
    for (const bool lies : {false, true}) {
        int emptied = 0;
        for (int bad = 0, calls = 1; calls > bad; ++bad) {
            Game game;
            int readings = -1;
            calls = 0;
            const sloop::Result result = sloop::load(game.world, [&](std::size_t offset, std::span<std::byte> part) {
                readings += offset == 0 ? 1 : 0;
                testing::Source{bytes}(offset, part);
                if (calls++ != bad) return true;
                part[part.size() / 2] ^= std::byte{1};
                return lies;
            });
            REQUIRE(static_cast<bool>(result) == (calls == bad));
            if (result) CHECK(sloop::checksum(game.world) == sloop::checksum(world));
            else if (readings < 3) game.check_unharmed();
            else emptied += game.world.size() == 0 ? 1 : -1000;
            check_sound(game.world, readings == 3 && bad % 4 == 0);
            calls += calls > bad ? 1 : 0;
        }
        CHECK(emptied >= 3);
    }
}

TEST_CASE("a sink or a source that changes the world panics") {
    Game game;
    const Bytes bytes = kept();
    const auto sink = [&](std::span<const std::byte>) { return static_cast<bool>(game.world.spawn()); };
    CHECK_PANICS(world_in_use, sloop::save(game.world, sink));
    const auto source = [&](std::size_t offset, std::span<std::byte> part) {
        return game.world.spawn() && testing::Source{bytes}(offset, part);
    };
    CHECK_PANICS(change_in_teardown, sloop::load(game.world, source));
}

TEST_CASE("saving, loading and checksums take no heap of their own") {
    World world;
    format1::populate(world);
    world.remove_all<ship>();
    world.remove_all<chart>();
    Bytes bytes(4096);
    const std::size_t before = allocations;
    const std::uint64_t checksum = sloop::checksum(world);
    const bool worked = sloop::save(world, bytes) && sloop::save(world, [](auto) { return true; }) &&
                        sloop::load(world, bytes) && sloop::load(world, testing::Source{bytes});
    CHECK(allocations == before);
    CHECK((before > 0 && worked && checksum == sloop::checksum(world)));
}

#if defined(__cpp_exceptions)
TEST_CASE("an allocation that throws while a load commits leaves the world empty and sound") {
    const Bytes bytes = kept();
    int throws = 0;
    for (std::size_t allowed = 0;; ++allowed) {
        Game game;
        failing_allocation = allocations + allowed + 1;
        bool threw = false;
        try {
            static_cast<void>(sloop::load(game.world, bytes));
        } catch (const std::bad_alloc&) {
            threw = true;
        }
        failing_allocation = 0;
        if (!threw) break;
        ++throws;
        CHECK(game.world.size() + game.world.count<ship>() + game.world.count<position>() == 0);
        check_sound(game.world, true);
    }
    CHECK(throws >= 3);
}
#endif
