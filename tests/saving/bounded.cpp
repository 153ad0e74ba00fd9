// Bounded behaves as a vector does, up to its limit, and only its live elements are state.
#include "bytes.hpp"

#include <memory>
#include <variant>

#include <sloop/bounded.hpp>
#include <sloop/history.hpp>
#include <sloop/singleton.hpp>

#include "../toolchain/programs/random.hpp"

namespace {

using sloop::Bounded;

struct Hit {
    int damage = 1;
    bool operator==(const Hit&) const = default;
};

template <class T>
T made_from(std::uint32_t number) {
    if constexpr (std::is_same_v<T, std::string>) return std::string(40, 'x') + std::to_string(number);
    else return T{static_cast<int>(number)};
}

enum class Kind { events };

template <class T>
using Single = sloop::World<sloop::Layout<sloop::Singleton<Kind::events, T>>, 1>;

static_assert(sizeof(Bounded<char, 7>) == 8 && std::is_trivially_copyable_v<Bounded<Hit, 3>>);
static_assert(!std::is_copy_constructible_v<Bounded<std::unique_ptr<int>, 3>>);
static_assert(Bounded<int, 3>{4, 5}.back() == 5 && Bounded<int, 3>{4} < Bounded<int, 3>{4, 5});

}  // namespace

TEST_CASE_TEMPLATE("it does what a vector does", T, int, Hit, std::string) {
    Random random;
    Bounded<T, 12> ours;
    std::vector<T> model;
    for (int step = 0; step < 3000; ++step) {
        const std::uint32_t operation = random.below(model.size() < 10 ? 9 : 4);
        const auto at = static_cast<std::ptrdiff_t>(random.below(static_cast<std::uint32_t>(model.size()) + 1));
        const std::uint32_t number = random.below(10);
        const T value = made_from<T>(number);
        const auto change = [&](auto& values) {
            const auto place = values.begin() + at;
            switch (operation) {
            case 0: values.erase(place, values.end()); break;
            case 1: erase_if(values, [&](const T& each) { return each == value; }); break;
            case 2: values.resize(number); break;
            case 3: place != values.end() ? static_cast<void>(values.erase(place)) : values.clear(); break;
            case 4: values.push_back(value); break;
            case 5: values.insert(place, 2, value); break;
            case 6: values.insert(place, values.empty() ? value : values.back()); break;
            case 7: values.insert(place, {value, T{}}); break;
            default: {
                auto other = values;
                other.emplace_back(value);
                values.swap(other);
                values.pop_back();
            }
            }
        };
        change(ours);
        change(model);
        REQUIRE(std::equal(ours.rbegin(), ours.rend(), model.rbegin(), model.rend()));
    }
}

TEST_CASE("a full one refuses, and misuse panics") {
    Bounded<std::unique_ptr<int>, 1> values;
    REQUIRE(values.try_push_back(std::make_unique<int>(1)) == values.data());
    auto spare = std::make_unique<int>(2);
    CHECK(values.try_push_back(std::move(spare)) == nullptr);
    CHECK(spare != nullptr);  // NOLINT(bugprone-use-after-move)
    CHECK_PANICS(storage_full, values.emplace_back());
    CHECK_PANICS(storage_full, values.resize(2));
    CHECK_PANICS(out_of_range, values[1]);
    CHECK_PANICS(out_of_range, values.erase(values.end()));
    values.clear();
    CHECK_PANICS(out_of_range, values.pop_back());
    CHECK_PANICS(out_of_range, values.back());
}

TEST_CASE("a queue of events rolls back, and its dead elements are neither saved nor hashed") {
    using World = Single<Bounded<Hit, 4>>;
    World world;
    auto& queue = world.fetch<Kind::events>();
    queue = {{5}};
    const testing::Bytes bytes = testing::saved(world);
    const std::uint64_t before = sloop::checksum(world);
    sloop::History<World, 1> history;
    history.record(0, world);

    queue.push_back({77});
    CHECK(sloop::checksum(world) != before);
    queue.pop_back();
    CHECK((sloop::checksum(world) == before && testing::saved(world) == bytes));
    queue.clear();
    REQUIRE(history.restore(0, world));
    CHECK(queue == Bounded<Hit, 4>{{5}});
}

TEST_CASE("max_snapshot_size knows its bound, and a save with more elements is refused") {
    enum class Rig : std::int8_t { cutter = -128, brig };
    using Event = std::variant<Rig, std::pair<std::int64_t, Rig>>;
    Single<Bounded<Event, 200>> world;
    world.fetch<Kind::events>().resize(200, std::pair{INT64_MIN, Rig::cutter});
    std::byte page[sloop::max_snapshot_size<decltype(world)>];
    const sloop::Result result = sloop::save(world, page);
    REQUIRE(result);
    CHECK(result.size + 20 > sizeof page);

    Single<Bounded<Event, 199>> smaller;
    CHECK(sloop::load(smaller, page).error == sloop::Error::no_room);
    Single<std::vector<Event>> unbounded;
    REQUIRE(sloop::load(unbounded, page));
    CHECK(unbounded.fetch<Kind::events>().size() == 200);
}
