// Rare turns in the loaders, which the tests of ordinary saves do not take.
#include "bytes.hpp"

#include <variant>

#include <sloop/one_of.hpp>

namespace {

using testing::message_of;

enum class Kind { value, idle, sunk };

template <class T>
using Holding = sloop::World<sloop::Layout<sloop::Column<Kind::value, T>>, 4>;

template <class T>
testing::Bytes save_of(const T& value) {
    Holding<T> world;
    world.template spawn<Kind::value>(value);
    return testing::saved(world);
}

enum class Flag { merchant, navy, pirate, ghost };
enum class MoreFlags { unknown, merchant, navy, pirate };

struct Fickle {
    int gold;
    float silver;
};

struct Moored {
    int berth;
};

namespace later {
struct Moored {
    int quay;
};
}  // namespace later

}  // namespace

template <>
struct sloop::Fields<Fickle> {
    template <class Self>
    static void visit(auto& field, Self& purse) {
        if constexpr (std::is_const_v<Self>) field("coins", purse.gold);
        else field("coins", purse.silver);
    }
};

TEST_CASE("enumerators that moved together load by name, and the one that was dropped is named") {
    Holding<MoreFlags> world;
    REQUIRE(sloop::load(world, save_of(Flag::pirate)));
    CHECK(world.fetch<Kind::value>(world.entity_at(0)) == MoreFlags::pirate);
    CHECK(message_of(sloop::load(world, save_of(Flag::ghost))).find("ghost") != std::string::npos);
}

TEST_CASE("the largest size has room for an enum's names") {
    Holding<Flag> world;
    while (world.try_spawn<Kind::value>(Flag::ghost)) {
    }
    CHECK(sloop::snapshot_size(world) <= sloop::max_snapshot_size<Holding<Flag>>);
}

TEST_CASE("a field that an alternative has lost is named with its alternative") {
    Holding<std::variant<int, later::Moored>> world;
    const sloop::Result result = sloop::load(world, save_of(std::variant<int, Moored>(Moored{3})));
    CHECK(message_of(result).starts_with("value.Moored.berth: the program lacks this field"));
}

TEST_CASE("a visit that loads another type than it saves is refused") {
    struct Purse {
        int notes, coins;
    };
    Holding<Fickle> world;
    CHECK(message_of(sloop::load(world, save_of(Purse{1, 2}), {"value.notes"})) ==
          "value.coins: a visit shows another type when it writes");
}

TEST_CASE("two states of a OneOf are found in a source too") {
    sloop::World<sloop::Layout<sloop::Tag<Kind::idle>, sloop::Tag<Kind::sunk>>, 4> tags;
    sloop::World<sloop::Layout<sloop::OneOf<Kind::idle, Kind::sunk>>, 4> states;
    const auto ship = tags.spawn<Kind::idle>();
    CHECK(sloop::load(states, testing::Source{testing::saved(tags)}));
    tags.add<Kind::sunk>(ship);
    CHECK(sloop::load(states, testing::Source{testing::saved(tags)}).error == sloop::Error::mismatch);
}

TEST_CASE("a block whose slots are all retired stays out of use after a load") {
    using World = sloop::World<sloop::Layout<sloop::Tag<Kind::idle>>, 300, sloop::Handle<sloop::BasicEntity<15, 1>>>;
    World world;
    for (int i = 0; i < 70; ++i) world.destroy(world.spawn<Kind::idle>());
    World loaded;
    REQUIRE(sloop::load(loaded, testing::saved(world)));
    CHECK(loaded.retired() == 70);
    while (const auto ship = world.try_spawn()) REQUIRE(loaded.spawn() == ship);
    CHECK(loaded.size() == 230);
    CHECK(loaded.full());
}

TEST_CASE("checksum<World> names one function") {
    const auto hash = &sloop::checksum<Holding<int>>;
    const Holding<int> world;
    CHECK(hash(world) == sloop::checksum(world));
}
