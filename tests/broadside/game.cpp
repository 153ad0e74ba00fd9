// The game without a window: its rules, its files and its picture.
#include <sys/resource.h>

#include <csignal>
#include <filesystem>
#include <fstream>
#include <limits>
#include <memory>
#include <sloop/delta.hpp>
#include <sloop/snapshot.hpp>

#include <doctest/doctest.h>

#include "draw.hpp"
#include "level.hpp"

namespace {
std::size_t allocations = 0;
}

// AddressSanitizer reports every allocation, malloc's too. Without it, those of `new` are counted.
#if defined(__SANITIZE_ADDRESS__)
#define WITH_ASAN 1
#elif defined(__has_feature)
#define WITH_ASAN __has_feature(address_sanitizer)
#endif
#if WITH_ASAN
extern "C" void __sanitizer_malloc_hook(const volatile void*, std::size_t) {  // NOLINT(*-naming)
    ++allocations;
}
#else
[[gnu::noinline]] void* operator new(std::size_t size) {
    ++allocations;
    return std::malloc(size + 1);
}
[[gnu::noinline]] void operator delete(void* memory) noexcept {
    std::free(memory);
}
[[gnu::noinline]] void operator delete(void* memory, std::size_t) noexcept {
    std::free(memory);
}
#endif

using namespace broadside;
using enum Kind;

namespace {

std::string contents(const std::string& path) {
    std::ifstream file(path, std::ios::binary);
    return {std::istreambuf_iterator<char>(file), {}};
}

void overwrite(const std::string& path, const std::string& bytes) {
    std::ofstream(path, std::ios::binary) << bytes;
}

bool says(const Problem& problem, std::string_view words) {
    const std::string_view line = problem.line();
    return line.find(words) != line.npos && line.find('\n') == line.npos;
}

/// While it lasts, no file grows past `room` bytes.
struct FullDisk {
    rlimit usual{};

    explicit FullDisk(rlim_t room) {
        getrlimit(RLIMIT_FSIZE, &usual);
        const rlimit small{room, usual.rlim_max};
        std::signal(SIGXFSZ, SIG_IGN);
        setrlimit(RLIMIT_FSIZE, &small);
    }
    ~FullDisk() { setrlimit(RLIMIT_FSIZE, &usual); }
};

/// A new game, and a folder for its files.
struct Table {
    std::string folder = (std::filesystem::temp_directory_path() / "broadside-XXXXXX").string();
    const std::string saved = mkdtemp(folder.data()) + std::string("/save");
    const std::string recorded = folder + "/recording";
    const std::unique_ptr<Game> game = std::make_unique<Game>();
    World& world = game->world;

    Table() { REQUIRE(!load_level(BROADSIDE_LEVEL, world)); }
    ~Table() { std::filesystem::remove_all(folder); }

    void hold(Keys keys, int ticks) const {
        while (ticks-- > 0) game->advance(keys);
    }

    /// Makes for loot, and fires at what is abeam.
    void fight(int ticks) const {
        while (ticks-- > 0) {
            Keys keys = 0;
            if (const Entity hero = players_ship(world)) {
                const Pose& own = world.fetch<pose>(hero);
                const auto side = [&](Vec2 at) { return dot(starboard(own.heading), unit(at - own.at)); };
                const Entity prize = world.query({loot}).first();
                keys |= prize && side(world.fetch<pose>(prize).at) < 0 ? key_left : key_right;
                for (auto [foe, place] : world.view<pose, sloop::with(helm), sloop::without(player)>())
                    if (length(place.at - own.at) < gun_range && side(place.at) * side(place.at) > 0.95F)
                        keys |= side(place.at) < 0 ? key_fire_port : key_fire_starboard;
            }
            game->advance(keys);
        }
    }
};

Problem replay(const std::string& path, Game& game) {
    Replay tape;
    if (const Problem problem = tape.open(path.c_str())) return problem;
    while (tape.advance(game)) {
    }
    return tape.problem();
}

}  // namespace

TEST_CASE_FIXTURE(Table, "a sunk ship pays its bounty, drops loot to pick up, and takes its turrets down") {
    hold(0, 1);
    const Entity hero = players_ship(world);
    const Entity foe = world.query({helm}, {player}).first();
    const Entity gun = sloop::children<part_of>(world, foe).first();
    const unsigned bounty = world.fetch<ship>(foe).bounty;
    REQUIRE(world.has<turret>(gun));

    world.fetch<pose>(foe).at = world.fetch<pose>(hero).at + Vec2{0, 90};
    world.edit<hull>(foe).strength = 10;
    hold(key_fire_starboard | key_slower, 14);
    REQUIRE(world.has<sinking>(foe));
    CHECK(world.fetch<voyage>().score == bounty);
    CHECK(world.count<loot>() == 4);

    hold(key_slower, 120);
    CHECK(world.fetch<voyage>().score > bounty);
    CHECK(!world.contains(foe));
    CHECK(!world.contains(gun));
}

TEST_CASE_FIXTURE(Table, "rewinding reaches the very same past, as far as ten seconds") {
    fight(30);
    const std::uint64_t earliest = game->checksum();
    fight(Game::memory - 40);
    const std::uint64_t lately = game->checksum();
    fight(40);
    hold(key_rewind, 20);
    CHECK(game->checksum() == lately);
    hold(key_left, 7);
    hold(key_rewind, 300);
    CHECK(game->checksum() == earliest);
    CHECK(game->ticks_to_rewind() == 0);
}

TEST_CASE_FIXTURE(Table, "a rewind shows ghosts where the ships were going to be") {
    hold(key_left, 50);
    const Vec2 later = world.fetch<pose>(world.query({ship}).first()).at;
    hold(key_left, 10);
    hold(key_rewind, 12);
    const Ghosts* const ghosts = game->undone(14);
    REQUIRE(ghosts != nullptr);
    CHECK(ghosts->ships.size() == 3);
    CHECK((ghosts->ships[0].place.at.x == later.x && ghosts->ships[0].place.at.y == later.y));
    CHECK(game->undone(28) == nullptr);
}

TEST_CASE_FIXTURE(Table, "the rewind has room for ten seconds of the most crowded battle") {
    world.fetch<voyage>().foes = 30;
    for (auto [entity, order] : world.view<launch>())
        order = {order.prefab, 0, world.has<player>(order.prefab) ? 0U : 1U};
    hold(0, 100);
    REQUIRE(world.count<puff>() > 600);
    const auto before = std::make_unique<World>();
    before->copy_from(world);
    hold(key_fire_port | key_fire_starboard, 1);
    static std::byte delta[sloop::max_snapshot_size<World>];
    CHECK(sloop::save_delta(world, *before, delta).size * Game::memory < Game::rewind_bytes * 3 / 4);
}

TEST_CASE_FIXTURE(Table, "a recording with rewinds, loads and edits replays alike, and making it allocates nothing") {
    const auto canvas = std::make_unique<Canvas>();
    const std::size_t at_start = allocations;
    REQUIRE(at_start > 0);
    int problems = game->start_recording(recorded.c_str()) ? 1 : 0;
    fight(200);
    problems += game->save(saved.c_str()) ? 1 : 0;
    fight(100);
    draw(*canvas, *game, "SAVED");
    hold(key_rewind, 25);
    draw(*canvas, *game, "");
    problems += game->load(saved.c_str()) ? 1 : 0;
    fight(20);
    hold(key_rewind, 15);  // to before the load
    world.edit<hull>(world.query({helm}, {player}).first()).damage = 1000;
    game->changed();
    fight(150);
    problems += game->finish_recording() ? 1 : 0;
    const std::size_t at_end = allocations;

    CHECK(at_end == at_start);
    CHECK(problems == 0);
    CHECK(world.fetch<voyage>().sunk > 0);
    CHECK(canvas->vertices().size() > 1000);
    std::remove(saved.c_str());
    const auto again = std::make_unique<Game>();
    CHECK(!replay(recorded, *again));
    CHECK(again->checksum() == game->checksum());
}

// It was recorded with the first release, and a change to sloop must not break it. After a change to the game's rules,
// record it again: ./dev play --record tests/broadside/played.recording
TEST_CASE_FIXTURE(Table, "a game that was played in a window, in another build, replays to its checksum") {
    CHECK(replay("played.recording", *game).line() == std::string());
    CHECK(world.fetch<voyage>().score > 0);
}

TEST_CASE_FIXTURE(Table, "a recording of version 1 replays to the same score, and is not called damaged") {
    CHECK(replay("version1.recording", *game).line() == std::string());
    CHECK(world.fetch<voyage>().score == 700);
    Replay older;
    CHECK((!older.open("version1.recording") && older.is_older()));
}

// A save is a snapshot, and so is the start of a recording.
TEST_CASE_FIXTURE(Table, "a save of the first release loads") {
    const std::string recording = contents("version1.recording");
    const std::string snapshot = recording.substr(recording.find('\x80') + 1);
    overwrite(saved, snapshot.substr(0, sloop::peek(std::as_bytes(std::span(snapshot))).size));
    fight(10);
    CHECK(game->load(saved.c_str()).line() == std::string());
    CHECK(world.fetch<voyage>().tick == 0);
    CHECK(world.count<island>() == 5);
}

TEST_CASE_FIXTURE(Table, "a damaged recording gives one line") {
    REQUIRE(!game->start_recording(recorded.c_str()));
    hold(key_left, 10);
    REQUIRE(!game->finish_recording());
    const std::string good = contents(recorded);
    const auto with = [&](std::size_t at, char byte) { return std::string(good).replace(at, 1, 1, byte); };
    const std::pair<std::string, const char*> cases[] = {
        {"", "not a recording"},
        {good.substr(0, 100), "recording: "},
        {good.substr(0, good.size() - 9), "ends early"},
        {good.substr(0, good.size() - 1), "damaged"},
        {with(good.size() - 12, key_right), "another checksum"},
        {with(good.size() - 12, '\xff'), "damaged"},
    };
    for (const auto& [bytes, cause] : cases) {
        overwrite(recorded, bytes);
        const auto again = std::make_unique<Game>();
        CHECK(says(replay(recorded, *again), cause));
    }
    CHECK(says(game->start_recording(folder.c_str()), "directory"));
}

TEST_CASE_FIXTURE(Table, "a bad save changes nothing, and a save that fails spares the last") {
    fight(10);
    CHECK(says(game->load(saved.c_str()), "No such file"));
    REQUIRE(!game->save(saved.c_str()));
    const std::string good = contents(saved);
    fight(10);
    const std::uint64_t before = game->checksum();

    const Problem problem = [&] {
        const FullDisk disk(100);
        return game->save(saved.c_str());
    }();
    CHECK(says(problem, "too large"));
    CHECK(contents(saved) == good);
    CHECK(std::distance(std::filesystem::directory_iterator(folder), {}) == 1);

    for (const std::string& bytes : {std::string(), good.substr(0, 200), std::string(good).replace(300, 4, "rum!")}) {
        overwrite(saved, bytes);
        CHECK(says(game->load(saved.c_str()), saved));
        CHECK(game->checksum() == before);
    }
}

TEST_CASE_FIXTURE(Table, "a recording that cannot be written says so in that tick, and what it held still plays") {
    overwrite(recorded, "older");
    const std::string draft = recorded + ".1.new";
    REQUIRE(!game->start_recording(recorded.c_str()));
    hold(key_left, 10);
    const std::uint64_t written = game->checksum();
    {
        const FullDisk disk(std::filesystem::file_size(draft));
        hold(key_left, 1);
    }
    CHECK(says(game->recording_problem(), draft + ": File too large"));
    hold(key_left, 5);
    CHECK(says(game->finish_recording(), draft));
    CHECK(contents(recorded) == "older");

    REQUIRE(!game->start_recording(recorded.c_str()));  // the next one spares that draft
    REQUIRE(!game->finish_recording());
    const auto again = std::make_unique<Game>();
    CHECK(says(replay(draft, *again), "ends early"));
    CHECK(again->checksum() == written);
}

TEST_CASE_FIXTURE(Table, "a recording that cannot take its name is kept whole") {
    REQUIRE(!game->start_recording(recorded.c_str()));
    hold(key_left, 10);
    std::filesystem::create_directory(recorded);
    CHECK(says(game->finish_recording(), recorded + ".1.new"));
    const auto again = std::make_unique<Game>();
    CHECK(!replay(recorded + ".1.new", *again));
    CHECK(again->checksum() == game->checksum());
}

TEST_CASE_FIXTURE(Table, "a recording ends whole before it passes its limit") {
    REQUIRE(!game->save(saved.c_str()));
    const std::size_t limit = contents(saved).size() + sloop::max_snapshot_size<World> + 50;
    for (const bool by_edit : {false, true}) {
        REQUIRE(!game->load(saved.c_str()));
        REQUIRE(!game->start_recording(recorded.c_str(), limit));
        for (int turn = 0; turn < 50 && !game->recording_problem(); ++turn) {
            if (by_edit) ++world.fetch<voyage>().score, game->changed();
            else hold(key_left, 1);
        }
        CHECK(says(game->recording_problem(), "is full"));
        const std::uint64_t last = game->checksum();
        hold(key_left, 5);
        CHECK(says(game->finish_recording(), "is full"));
        CHECK(contents(recorded).size() <= limit);
        const auto again = std::make_unique<Game>();
        CHECK(!replay(recorded, *again));
        CHECK(again->checksum() == last);
    }
}

TEST_CASE_FIXTURE(Table, "a save follows links, keeps the mode, and spares a read-only file") {
    namespace fs = std::filesystem;
    const std::string target = folder + "/chest";
    fs::create_symlink(folder + "/map", saved);
    fs::create_symlink("chest", folder + "/map");
    REQUIRE(!game->save(saved.c_str()));
    const std::string first = contents(target);
    CHECK(!first.empty());

    fs::permissions(target, fs::perms{0660});
    hold(0, 1);
    REQUIRE(!game->save(saved.c_str()));
    const std::string second = contents(target);
    CHECK(second != first);
    CHECK(fs::is_symlink(saved));
    CHECK(fs::status(target).permissions() == fs::perms{0660});

    fs::permissions(target, fs::perms{0444});
    hold(0, 1);
    CHECK(says(game->save(saved.c_str()), "Permission denied"));
    CHECK(contents(target) == second);

    fs::create_symlink("recording", recorded);
    CHECK(says(game->save(recorded.c_str()), std::generic_category().message(ELOOP)));
}

TEST_CASE_FIXTURE(Table, "a bad level gives one line and changes nothing") {
    const std::uint64_t before = game->checksum();
    const std::pair<const char*, const char*> cases[] = {
        {"{\n\"entities\": [,]}", "line 2"},
        {R"({"entities": [{"iland": 5}]})", "island"},
        {R"({"entities": [{"launch": {"prefab": "ark"}, "pose": {}}]})", "ark"},
        {R"({"entities": [{"launch": {}, "pose": {}}]})", "must name an entity"},
        {R"({"entities": []})", "exactly one"},
    };
    for (const auto& [text, cause] : cases) {
        overwrite(saved, text);
        CHECK(says(load_level(saved.c_str(), world), cause));
        CHECK(game->checksum() == before);
    }
}

TEST_CASE_FIXTURE(Table, "the game goes on whatever the inspector takes away or types in") {
    const auto canvas = std::make_unique<Canvas>();
    fight(3);
    const Entity hero = players_ship(world);
    const auto start = std::make_unique<World>();
    start->copy_from(world);
    const auto goes_on = [&] {
        hold(key_fire_port, 2);
        CHECK(world.fetch<voyage>().tick == 5);
    };
    for (int number = 0; number < static_cast<int>(voyage); ++number) {
        const auto kind = static_cast<Kind>(number);
        for (const Entity entity : world.query({kind})) world.remove(entity, kind);
        goes_on();
        world.copy_from(*start);
    }
    world.add<loot>(hero, {});
    world.spawn<loot, pose, velocity>({}, {}, {});
    goes_on();
    world.copy_from(*start);
    for (const float wild : {0.0F, -1e38F, std::numeric_limits<float>::quiet_NaN()}) {
        world.fetch<pose>(hero) = {{wild, wild}, {wild, wild}};
        world.fetch<ship>(hero) = {wild, wild, wild, 255, {}, 0};
        world.fetch<guns>(hero) = {255, wild, 0};
        world.edit<hull>(hero) = {wild, wild};
        world.fetch<voyage>().focus = {wild, wild};
        goes_on();
        draw(*canvas, *game, "");
        world.copy_from(*start);
    }
}
