#include "support/testing.hpp"

#include <algorithm>
#include <array>
#include <memory>
#include <random>
#include <vector>

#include <sloop/changed.hpp>
#include <sloop/computed.hpp>
#include <sloop/hierarchy.hpp>
#include <sloop/image.hpp>
#include <sloop/indexed.hpp>
#include <sloop/link.hpp>
#include <sloop/local.hpp>
#include <sloop/multi.hpp>
#include <sloop/observer.hpp>
#include <sloop/singleton.hpp>
#include <sloop/sloop.hpp>
#include <sloop/storage.hpp>

namespace {

using sloop::Error;
using Bytes = std::vector<std::byte>;

/// It has padding.
struct Gun {
    std::uint8_t rounds;
    std::uint16_t range;
};

struct Game {
    std::uint8_t lives = 3;
    std::uint32_t saves = 0;
};

enum Kind { hull, gun, game, sunk, flag, cargo, aboard, prey, team, moved, worth, voice, sprite, drawn, volume };

using Handle = sloop::Handle<sloop::BasicEntity<8, 8>>;

template <class Hull, std::size_t capacity = 20>
using SmallOf = sloop::World<
    sloop::Layout<sloop::Column<hull, Hull>, sloop::Pool<gun, Gun, 4>, sloop::Singleton<game, Game>, sloop::Tag<sunk>>,
    capacity, Handle>;
using Small = SmallOf<std::int32_t>;

int doubled(const int& number) {
    return 2 * number;
}

struct Counter {
    int replaced = 0;
    int others = 0;

    void on_replace(auto&) { ++replaced; }
    void on_spawn(auto&, sloop::Entity) { ++others; }
    void on_destroy(auto&, sloop::Entity) { ++others; }
};

/// A storage of the user's.
template <auto kind>
struct Packed : sloop::storage::Entry<kind> {
    template <class Shape>
    struct Storage : sloop::storage::Holds<char> {
        void construct(std::size_t slot, char value = 0) noexcept { values[slot] = value; }
        char& reach(std::size_t slot) noexcept { return values[slot]; }
        [[nodiscard]] const char& reach(std::size_t slot) const noexcept { return values[slot]; }

        char values[Shape::capacity]{};
    };
};

/// The `Unique` of docs/custom-storage.md, but with its flag last, so that it ends in padding.
template <auto kind, class T>
struct Unique : sloop::storage::Entry<kind> {
    template <class Shape>
    class Storage : public sloop::storage::Holds<T> {
    public:
        template <class... Arguments>
        void construct(std::size_t, Arguments&&... arguments) {
            cells_.construct(0, std::forward<Arguments>(arguments)...);
        }
        void destroy(std::size_t) noexcept { cells_.destroy(0); }

        T& reach(std::size_t) noexcept { return cells_[0]; }
        [[nodiscard]] const T& reach(std::size_t) const noexcept { return cells_[0]; }

        [[nodiscard]] bool has_room() const noexcept { return !taken_; }
        void acquire(std::size_t) noexcept { taken_ = true; }
        void release(std::size_t) noexcept { taken_ = false; }

    private:
        sloop::storage::Cells<T, 1> cells_;
        bool taken_ = false;
    };
};

/// Every entry, and enough slots for lanes, groups and the index of kinds.
using Large = sloop::World<
    sloop::Layout<sloop::Column<hull, int>, sloop::Pool<gun, Gun, 40>, sloop::Singleton<game, Game>, sloop::Tag<sunk>,
                  Packed<flag>, sloop::Multi<cargo, int, 60>, sloop::Parent<aboard>, sloop::Link<prey>,
                  sloop::Indexed<team, int>, sloop::Changed<moved, hull>, sloop::Computed<worth, int, doubled, hull>,
                  sloop::Transient<sloop::Pool<voice, int, 1>>,
                  sloop::Local<sloop::Column<sprite, std::shared_ptr<int>>>,
                  sloop::Computed<drawn, int, doubled, voice>, sloop::Local<sloop::Singleton<volume, int>>>,
    1100, sloop::Observer<Counter>>;

template <class World>
Bytes image_of(const World& world) {
    Bytes bytes(sloop::image_size<World>);
    const sloop::Result saved = sloop::save_image(world, bytes);
    REQUIRE(saved);
    REQUIRE(saved.size == bytes.size());
    return bytes;
}

/// Leaves live and dead cells in both storages.
void play(Small& world, int turn) {
    ++world.fetch<game>().saves;
    world.destroy(world.view<gun>().first());
    world.destroy(world.spawn<hull, sunk>(turn));
    for (int i = 0; i < 2; ++i)
        if (const auto ship = world.try_spawn<hull, gun>(100 * turn + i, {})) world.fetch<gun>(ship).range = 900;
}

void play(Large& world, unsigned seed) {
    std::mt19937 random(seed);
    std::vector<sloop::Entity> ships;
    for (const auto ship : world.query({})) ships.push_back(ship);
    for (int step = 0; step < 400; ++step) {
        ships.push_back(step % 2 == 0 ? world.spawn<hull>(step) : world.spawn<team>(step % 3));
        const auto one = ships[random() % ships.size()];
        const auto other = ships[random() % ships.size()];
        switch (random() % 7) {
        case 0: world.destroy(one); break;
        case 1: world.try_add<gun>(one, {1, 2}); break;
        case 2: sloop::try_append<cargo>(world, one, step); break;
        case 3: world.try_add<aboard>(one, other); break;
        case 4: world.try_add<prey>(one, other); break;
        case 5: world.try_add<flag>(one, 'x'); break;
        default: world.remove<moved>(one);
        }
    }
}

/// Reads by the byte, as from a cartridge's memory.
auto source_of(const Bytes& bytes) {
    return [&bytes](std::size_t offset, std::span<std::byte> part) {
        for (std::byte& byte : part) {
            if (offset == bytes.size()) return false;
            byte = bytes[offset++];
        }
        return true;
    };
}

/// Returns why both forms refused the image.
Error refusal(Small& world, const Bytes& bytes) {
    const Bytes before = image_of(world);
    const sloop::Result result = sloop::load_image(world, bytes);
    CHECK(sloop::load_image(world, source_of(bytes)).error ==
          (result.error == Error::truncated ? Error::transfer : result.error));
    CHECK(image_of(world) == before);
    CHECK(*result.message() != '\0');
    return result.error;
}

}  // namespace

TEST_CASE("a world of every entry comes back from an image, and has the same future") {
    const auto world = std::make_unique<Large>();
    const auto other = std::make_unique<Large>();
    play(*world, 1);
    play(*other, 2);
    for (const auto [ship, value] : other->view<worth>()) REQUIRE(value == 2 * std::as_const(*other).fetch<hull>(ship));

    Bytes bytes;
    REQUIRE(sloop::save_image(*world, [&](std::span<const std::byte> part) {
        bytes.insert(bytes.end(), part.begin(), part.end());
        return true;
    }));
    CHECK(bytes == image_of(*world));
    bytes.resize(bytes.size() + 5);
    const sloop::Result loaded = sloop::load_image(*other, source_of(bytes));
    REQUIRE(loaded);
    CHECK(loaded.size == sloop::image_size<Large>);
    CHECK(sloop::checksum(*other) == sloop::checksum(*world));
    CHECK(other->count<worth>() == world->count<hull>());
    for (const auto [ship, value] : other->view<worth>()) REQUIRE(value == 2 * world->fetch<hull>(ship));

    play(*world, 3);
    play(*other, 3);
    CHECK(sloop::checksum(*other) == sloop::checksum(*world));
    CHECK(sloop::find_all<team>(*other, 1).count() == sloop::find_all<team>(*world, 1).count());
}

TEST_CASE("a load takes transient and local kinds from every entity, and keeps the observer") {
    const auto world = std::make_unique<Large>();
    const auto picture = std::make_shared<int>();
    const auto ship = world->spawn<hull, voice, sprite>(1, 2, picture);
    const Bytes bytes = image_of(*world);
    world->fetch<volume>() = 11;
    world->observer<Counter>().others = 7;

    CHECK_FALSE(sloop::load_image(*world, Bytes(bytes.size())));
    CHECK(world->has<sprite>(ship));
    CHECK(world->observer<Counter>().replaced == 0);

    REQUIRE(sloop::load_image(*world, bytes));
    CHECK(world->signature(ship) == Large::Mask{hull, moved, worth});
    CHECK(picture.use_count() == 1);
    CHECK(world->try_add<voice>(ship, 3) != nullptr);
    CHECK(world->fetch<volume>() == 11);
    CHECK(world->observer<Counter>().replaced == 1);
    CHECK(world->observer<Counter>().others == 7);
}

TEST_CASE("a pass may save an image, which does not hold the pass, but may not load one") {
    Small world;
    world.spawn<hull>(1);
    Bytes bytes;
    world.view<hull>().each([&](int) {
        world.spawn<hull>(2);
        bytes = image_of(world);
        CHECK_PANICS(world_in_use, sloop::load_image(world, bytes));
    });
    REQUIRE(sloop::load_image(world, bytes));
    CHECK(world.view<hull>().count() == 2);
    CHECK_PANICS(world_in_use, sloop::save_image(world, [&](std::span<const std::byte>) { return !!world.spawn<>(); }));
    CHECK_PANICS(change_in_teardown,
                 sloop::load_image(world, [&](std::size_t, std::span<std::byte>) { return !!world.spawn<>(); }));
}

TEST_CASE("a load ends the loops over children and sources, and a list finds its place again") {
    const auto world = std::make_unique<Large>();
    const auto ship = world->spawn<cargo>(1);
    for (int i = 0; i < 3; ++i) world->spawn<aboard, prey>(ship, ship);
    sloop::append<cargo>(*world, ship, 2);
    sloop::append<cargo>(*world, ship, 3);
    const Bytes bytes = image_of(*world);

    int turns = 0;
    for (const auto child : sloop::children<aboard>(*world, ship)) turns += child && sloop::load_image(*world, bytes);
    for (const auto hunter : sloop::sources<prey>(*world, ship)) turns += hunter && sloop::load_image(*world, bytes);
    CHECK(turns == 2);

    // The same list in other cells, which has lost as few values.
    const auto other = std::make_unique<Large>();
    REQUIRE(other->spawn<cargo>(4) == ship);
    other->spawn<cargo>(0);
    for (const int crate : {5, 6}) sloop::append<cargo>(*other, ship, crate);
    const auto hold = world->fetch<cargo>(ship);
    REQUIRE(hold[2] == 3);
    REQUIRE(sloop::load_image(*world, image_of(*other)));
    CHECK(hold[2] == 6);
}

TEST_CASE("an image holds nothing of the memory that its world was built in") {
    const auto image_over = []<class World>(std::type_identity<World>, int dirt) {
        Bytes memory(sizeof(World), static_cast<std::byte>(dirt));
        World& world = *::new (memory.data()) World;
        play(world, 1);
        const auto stain = [dirt](Gun& value) {
            reinterpret_cast<unsigned char*>(&value)[1] = static_cast<unsigned char>(dirt);
        };
        world.template view<gun>().each(stain);
        Bytes bytes = image_of(world);
        world.~World();
        return bytes;
    };
    CHECK(image_over(std::type_identity<Small>{}, 0x11) == image_over(std::type_identity<Small>{}, 0xee));
    CHECK(image_over(std::type_identity<Large>{}, 0x11) == image_over(std::type_identity<Large>{}, 0xee));
}

TEST_CASE("a blank, foreign, short or damaged image is refused and changes nothing") {
    Small world;
    play(world, 1);
    const Bytes good = image_of(world);
    play(world, 2);

    CHECK(refusal(world, Bytes(good.size(), std::byte{0})) == Error::foreign);
    CHECK(refusal(world, Bytes(good.size(), std::byte{0xff})) == Error::foreign);
    static_assert(sloop::image_size<SmallOf<float>> == sloop::image_size<Small>);
    CHECK(refusal(world, image_of(SmallOf<float>())) == Error::foreign);
    CHECK(refusal(world, image_of(SmallOf<std::int32_t, 21>())) == Error::foreign);
    for (std::size_t at = 0; at < good.size(); ++at) {
        CHECK(refusal(world, Bytes(good.data(), good.data() + at)) == Error::truncated);
        Bytes damaged = good;
        damaged[at] ^= std::byte{1} << at % 8;
        CHECK(refusal(world, damaged) == (at < 4 ? Error::foreign : Error::corrupt));
    }
}

TEST_CASE("a save reports a short buffer, which it leaves alone, and a sink that fails") {
    const Small world;
    Bytes bytes(sloop::image_size<Small> - 1, std::byte{7});
    const sloop::Result result = sloop::save_image(world, bytes);
    CHECK(result.error == Error::short_buffer);
    CHECK(result.size == sloop::image_size<Small>);
    CHECK(bytes == Bytes(bytes.size(), std::byte{7}));

    int calls = 0;
    const auto large = std::make_unique<Large>();
    CHECK(sloop::save_image(*large, [&](std::span<const std::byte>) { return ++calls < 2; }).error == Error::transfer);
    CHECK(calls == 2);
}

TEST_CASE("a source that fails or changes after the check leaves an empty world that works") {
    const auto world = std::make_unique<Large>();
    const auto fresh = std::make_unique<Large>();
    play(*world, 1);
    const Bytes bytes = image_of(*world);
    for (const bool fails : {true, false}) {
        int readings = 0;
        const auto flaky = [&](std::size_t offset, std::span<std::byte> part) {
            readings += offset == 0;
            if (readings == 1 || offset == 0) return source_of(bytes)(offset, part);
            std::fill(part.begin(), part.end(), std::byte{0xa5});
            return !fails;
        };
        CHECK(sloop::load_image(*world, flaky).error == (fails ? Error::transfer : Error::corrupt));
        CHECK(sloop::checksum(*world) == sloop::checksum(*fresh));
        play(*world, 2);
    }
    CHECK(world->observer<Counter>().replaced == 2);
}

TEST_CASE("with two areas, the last whole save loads after a power cut at any byte") {
    for (const bool erases_first : {false, true}) {
        std::array<Bytes, 2> areas;
        areas.fill(Bytes(sloop::image_size<Small>, std::byte{0xff}));
        Small world;
        Bytes last_whole = image_of(world);
        for (std::size_t turn = 0; turn < 4; ++turn) {
            play(world, static_cast<int>(turn));
            const Bytes wanted = image_of(world);
            const Bytes before = erases_first ? Bytes(wanted.size(), std::byte{0xff}) : areas[turn % 2];
            for (std::size_t cut = 0; cut <= wanted.size(); ++cut) {
                Bytes& area = areas[turn % 2] = before;
                std::size_t written = 0;
                const sloop::Result saved = sloop::save_image(world, [&](std::span<const std::byte> part) {
                    for (const std::byte value : part) {
                        if (written == cut) return false;
                        area[written++] = value;
                    }
                    return true;
                });
                REQUIRE(static_cast<bool>(saved) == (cut == wanted.size()));

                // As the manual says to start up.
                Small started;
                const auto count_in = [&](const Bytes& one) {
                    return sloop::load_image(started, source_of(one)) ? started.fetch<game>().saves : 0;
                };
                const std::uint32_t first = count_in(areas[0]);
                if (count_in(areas[1]) < first) count_in(areas[0]);
                REQUIRE(image_of(started) == (area == wanted ? wanted : last_whole));
            }
            last_whole = wanted;
        }
    }
}

TEST_CASE("an image holds a user's storage of cells, and not the local value that lies in its tail padding") {
    using World = sloop::World<sloop::Layout<Unique<flag, int>, sloop::Local<sloop::Singleton<volume, char>>>, 8>;
    World world;
    const Bytes empty = image_of(world);
    const auto ship = world.spawn<flag>(7);
    const Bytes taken = image_of(world);
    world.fetch<volume>() = 3;
    CHECK(image_of(world) == taken);

    World later;
    later.fetch<volume>() = 9;
    REQUIRE(sloop::load_image(later, taken));
    CHECK(later.fetch<flag>(ship) == 7);
    CHECK(!later.try_spawn<flag>(8));
    CHECK(later.fetch<volume>() == 9);

    REQUIRE(sloop::load_image(later, empty));
    CHECK(later.try_spawn<flag>(8));
}

TEST_CASE("bit-fields that fill only a part of their byte come back from an image") {
    struct Flags {
        std::uint8_t lives : 3, facing : 2;
    };
    struct Tile {
        std::uint16_t x : 5, y : 5;
        Flags flags[2];
        char letter;
        long double weight;
    };
    using World = sloop::World<
        sloop::Layout<sloop::Column<hull, Flags>, sloop::Pool<gun, Tile, 2>, sloop::Singleton<game, Flags>>, 8>;
    World world;
    const auto ship = world.spawn<hull, gun>({5, 2}, {1, 31, {{1, 1}, {7, 3}}, 'a', 2.5});
    world.fetch<game>() = {3, 1};

    World later;
    REQUIRE(sloop::load_image(later, image_of(world)));
    CHECK(int{later.fetch<hull>(ship).lives} == 5);
    CHECK(int{later.fetch<gun>(ship).y} == 31);
    CHECK(int{later.fetch<gun>(ship).flags[1].facing} == 3);
    CHECK(later.fetch<gun>(ship).weight == 2.5);
    CHECK(int{later.fetch<game>().lives} == 3);
}
