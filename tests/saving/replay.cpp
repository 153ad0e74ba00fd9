// A world that is rolled back, or saved and loaded, has the same future as one that never was.
#include "bytes.hpp"

#include <chrono>
#include <memory>

#include <sloop/changed.hpp>
#include <sloop/computed.hpp>
#include <sloop/hierarchy.hpp>
#include <sloop/history.hpp>
#include <sloop/multi.hpp>
#include <sloop/singleton.hpp>

#include "support/worlds.hpp"

namespace {

enum class Kind { position, diary, treasure, cargo, aboard, sunk, asleep, moved, range, score, glow };
using enum Kind;

float range_of(float at, int gold) {
    return at + static_cast<float>(gold);
}

using Layout =
    sloop::Layout<sloop::Column<position, float>, sloop::Column<diary, std::string>,
                  sloop::Pool<treasure, int, sloop::one_in(8)>, sloop::Multi<cargo, int, sloop::one_in(2)>,
                  sloop::Parent<aboard>, sloop::Tag<sunk>, sloop::Hidden<asleep>, sloop::Changed<moved, position>,
                  sloop::Computed<range, float, range_of, position, treasure>, sloop::Singleton<score, unsigned>,
                  sloop::Transient<sloop::Column<glow, int>>>;

using Retiring = sloop::Handle<sloop::BasicEntity<17, 5>>;
using Small = sloop::World<Layout, 40>;
using Large = sloop::World<Layout, 330, Retiring>;
using Dynamic = sloop::World<Layout, sloop::dynamic, Retiring>;

constexpr std::uint64_t frame_count = 2000;

struct Random {
    std::uint64_t state = 0;

    std::uint32_t below(std::uint32_t bound) {
        state += 0x9e3779b97f4a7c15U;
        const std::uint64_t mixed = (state ^ state >> 30) * 0xbf58476d1ce4e5b9U;
        return static_cast<std::uint32_t>((mixed ^ mixed >> 27) * 0x94d049bb133111ebU >> 32) % bound;
    }
};

/// A digest of what a player could see. It owes nothing to sloop's checksum.
struct Trace {
    std::uint64_t digest = 0;
    void note(std::uint64_t seen) { digest = (digest ^ seen) * 0x100000001b3U + 1; }
};

template <class World>
void act(World& world, Random& random, Trace& trace, bool ebbing) {
    const auto pick = [&] { return world.entity_at(random.below(static_cast<std::uint32_t>(world.capacity()))); };
    const auto entity = pick();
    const auto number = static_cast<int>(random.below(1000));
    switch (ebbing && number % 2 == 0 ? 0 : random.below(12)) {
    case 0: trace.note(world.destroy(entity)); break;
    case 1: trace.note(world.try_spawn().bits()); break;
    case 2: trace.note(world.template try_spawn<position, glow>(static_cast<float>(number), 1).bits()); break;
    case 3: trace.note(world.template try_spawn<position, treasure>(0.5F, number).bits()); break;
    case 4: trace.note(world.template try_add<diary>(entity, std::string(random.below(40), 'x')) != nullptr); break;
    case 5:
    case 6: trace.note(sloop::try_append<cargo>(world, entity, number) != nullptr); break;
    case 7: trace.note(world.template try_add<aboard>(entity, pick()) != nullptr); break;
    case 8: trace.note(world.try_add(entity, number % 2 == 0 ? sunk : asleep)); break;
    case 9: trace.note(world.remove(entity, static_cast<Kind>(random.below(7)))); break;
    case 10:
        if (world.template has<cargo>(entity)) world.template fetch<cargo>(entity).erase(0);
        break;
    default:
        if (world.template has<position>(entity)) world.template edit<position>(entity) += 0.25F;
    }
}

/// The input decides all that a frame does. The crowd grows and shrinks, so that blocks open and close.
template <class World>
std::uint64_t play(World& world, std::uint64_t frame, std::uint64_t input) {
    Random random{input};
    Trace trace;
    for (int i = 0; i < 10; ++i) act(world, random, trace, frame % 200 >= 120);
    if (frame % 500 == 499) world.clear();

    for (const auto entity : world.query({})) {
        if ((entity.index() + frame) % 4 != 0) continue;
        trace.note(entity.bits());
        trace.note(world.template has<moved>(entity) + 2U * world.template has<sunk>(entity));
        if (const auto reach = world.template try_fetch<range>(entity))
            trace.note(static_cast<std::uint64_t>(*reach * 4));
        if (const std::string* text = world.template try_fetch<diary>(entity)) trace.note(text->size());
        if (const auto hold = world.template try_fetch<cargo>(entity))
            for (const int weight : *hold) trace.note(static_cast<std::uint64_t>(weight));
        for (const auto child : sloop::children<aboard>(world, entity)) trace.note(child.bits());
    }
    if (frame % 3 == 0) world.template remove_all<moved>();
    trace.note(world.template fetch<score>() += static_cast<unsigned>(world.size() + world.retired()));
    return trace.digest;
}

struct Outcome {
    std::uint64_t trace;
    std::uint64_t checksum;
    bool operator==(const Outcome&) const = default;
};

template <class World>
std::vector<Outcome> uninterrupted(World& world) {
    std::vector<Outcome> outcomes;
    for (std::uint64_t frame = 0; frame < frame_count; ++frame)
        outcomes.push_back({play(world, frame, frame), sloop::checksum(world)});
    return outcomes;
}

/// Each frame is first played on a wrong guess of the input, as over a network.
template <class World>
void check_rollback(World& world, sloop::History<World, 8>& history, const std::vector<Outcome>& expected) {
    Random random;
    for (std::size_t now = 0; now < frame_count; ++now) {
        history.record(now, world);
        play(world, now, now + frame_count);
        std::size_t frame = now - std::min<std::size_t>(now, random.below(8));
        REQUIRE(history.restore(frame, world));
        for (; frame <= now; ++frame) {
            REQUIRE(play(world, frame, frame) == expected[frame].trace);
            if (frame < now && now % 2 == 0) history.record(frame + 1, world);
        }
        REQUIRE(sloop::checksum(world) == expected[now].checksum);
    }
}

/// The game moves into a new world every few frames, and between those into one that has gone another way.
template <class Make>
void check_reloading(Make make, const std::vector<Outcome>& expected) {
    auto world = make();
    for (std::size_t frame = 0; frame < frame_count; ++frame) {
        if (frame % 3 == 0) {
            const testing::Bytes bytes = testing::saved(*world);
            if (frame % 2 == 0) world = make();
            else play(*world, frame, frame + frame_count);
            REQUIRE(sloop::load(*world, bytes));
        }
        REQUIRE(Outcome{play(*world, frame, frame), sloop::checksum(*world)} == expected[frame]);
    }
}

template <class World>
std::vector<Outcome> check_fixed() {
    const auto make = [] { return std::make_unique<World>(); };
    auto expected = uninterrupted(*make());
    check_rollback(*make(), *std::make_unique<sloop::History<World, 8>>(), expected);
    check_reloading(make, expected);
    return expected;
}

/// Owns its memory, and is seen as the plain dynamic world.
std::shared_ptr<Dynamic> make_dynamic(std::size_t capacity) {
    return std::make_shared<testing::Dynamic<Layout, 0, Retiring>>(capacity);
}

void check_dynamic(std::size_t capacity, const std::vector<Outcome>& expected) {
    using History = sloop::History<Dynamic, 8>;
    testing::DirtyMemory memory(History::bytes_for(capacity));
    History history(memory.dirty_bytes, capacity);
    const auto world = make_dynamic(capacity);
    check_rollback(*world, history, expected);
    CHECK(world->retired() > 0);
    check_reloading([capacity] { return make_dynamic(capacity); }, expected);
}

}  // namespace

TEST_CASE("a small fixed world replays exactly") {
    check_fixed<Small>();
}

TEST_CASE("a small dynamic world replays exactly while its slots retire") {
    check_dynamic(64, uninterrupted(*make_dynamic(64)));
}

TEST_CASE("a large world replays exactly while its slots retire, fixed and dynamic alike") {
    check_dynamic(Large::capacity(), check_fixed<Large>());
}

TEST_CASE("a dynamic history refuses short memory and another capacity, and costs by the slots in use") {
    using History = sloop::History<Dynamic, 8>;
    const auto best_time = [](std::size_t capacity) {
        const auto world = make_dynamic(capacity);
        for (int i = 0; i < 20; ++i) world->try_spawn<position, treasure>(1, 2);
        testing::Bytes memory(History::bytes_for(capacity));
        CHECK_PANICS(short_buffer, History(std::span(memory).subspan(1), capacity));
        History history(memory, capacity);
        CHECK_PANICS(capacity_mismatch, history.record(0, *make_dynamic(5)));

        auto best = std::chrono::steady_clock::duration::max();
        for (int round = 0; round < 20; ++round) {
            const auto start = std::chrono::steady_clock::now();
            for (std::uint64_t frame = 0; frame < 10; ++frame) {
                history.record(frame, *world);
                history.restore(frame, *world);
            }
            best = std::min(best, std::chrono::steady_clock::now() - start);
        }
        return best.count();
    };
    CHECK(best_time(100000) < 5 * best_time(300));
}

TEST_CASE("a history holds a struct that derives from a dynamic world and adds no constructor") {
    struct Game : Dynamic {};
    using History = sloop::History<Game, 1>;
    testing::DirtyMemory own(Game::bytes_for(4));
    testing::DirtyMemory copies(History::bytes_for(4));
    Game game{{own.dirty_bytes, 4}};
    History history(copies.dirty_bytes, 4);
    const auto pearl = game.spawn();
    history.record(0, game);
    game.destroy(pearl);
    CHECK(history.restore(0, game));
    CHECK(game.contains(pearl));
}
