// The corners of migration by name. tests/toolchain/checks/migration.py tries the ordinary edits on generated layouts.
#include "bytes.hpp"

#include <cmath>
#include <limits>
#include <map>
#include <variant>

#include <sloop/singleton.hpp>

#include "../toolchain/programs/random.hpp"

namespace {

using sloop::Error;
using sloop::renamed;
using testing::Forgery;
using testing::message_of;

enum class Kind { ship };

template <class T>
using Single = sloop::World<sloop::Layout<sloop::Singleton<Kind::ship, T>>, 1>;

template <class T>
testing::Bytes save_of(const T& value) {
    Single<T> world;
    world.template fetch<Kind::ship>() = value;
    return testing::saved(world);
}

/// Loads a value as another type.
template <class New>
struct Loaded {
    template <class Old>
    explicit Loaded(const Old& old, const sloop::Migration& migration = "unused")
        : message(message_of(sloop::load(world, save_of(old), {migration}))) {}

    Single<New> world;
    std::string message;
    New& value = world.template fetch<Kind::ship>();
};

struct Numbered {
    std::string log;
    int low = 0;
    int high = 0;
    std::vector<std::string> tail;
};

/// Its visit names the fields in another order, and needs two of them at once.
struct Packed {
    int both = -1;
    std::string log;
    int visits = 0;
};

struct Wide {
    int sails;
    int tilt;
};

struct Narrow {
    unsigned sails : 3;
    int tilt : 4;
};

}  // namespace

template <>
struct sloop::Fields<Packed> {
    template <class Self>
    static void visit(auto& field, Self& packed) {
        int high = 0;
        int low = 0;
        field("high", high);
        field("low", low);
        field("log", packed.log);
        if constexpr (!std::is_const_v<Self>) packed = {100 * high + low, packed.log, packed.visits + 1};
    }
};

SLOOP_FIELDS(Narrow, sails, tilt);

TEST_CASE("a visit runs once and gets each field by name, also from a source that must be read again") {
    const testing::Bytes bytes = save_of(Numbered{std::string(9000, 'x'), 2, 3, {std::string(9000, 'y')}});
    for (const bool from_source : {false, true}) {
        Single<Packed> world;
        REQUIRE((from_source ? sloop::load(world, testing::Source{bytes}, {"ship.tail"})
                             : sloop::load(world, bytes, {"ship.tail"})));
        const Packed& packed = world.fetch<Kind::ship>();
        CHECK((packed.both == 302 && packed.visits == 1 && packed.log == std::string(9000, 'x')));
    }
}

TEST_CASE("a value that is too wide for a bit-field is refused") {
    const Loaded<Narrow> fitting(Wide{7, -8});
    CHECK((fitting.value.sails == 7 && fitting.value.tilt == -8));
    CHECK(Loaded<Narrow>(Wide{8, 0}).message == "ship.sails: the number is out of this type's range");
    CHECK(Loaded<Narrow>(Wide{0, 8}).message == "ship.tilt: the number is out of this type's range");
}

TEST_CASE("a number changes its type exactly when the processor would convert it without loss") {
    using namespace sloop::detail;
    const Type& single = About<float, Use::look>::type;
    const Type& wide = About<double, Use::look>::type;
    const Type& whole = About<std::int64_t, Use::look>::type;
    Random random;
    for (int round = 0; round < 200000; ++round) {
        const auto digits =
            static_cast<std::int64_t>((std::uint64_t{random.below(UINT32_MAX)} << 31) >> random.below(64));
        const std::int64_t integer = (random.below(2) == 0 ? 1 : -1) * digits;
        const double real = std::ldexp(static_cast<double>(integer), static_cast<int>(random.below(400)) - 240);
        const auto real_bits = __builtin_bit_cast(std::uint64_t, real);

        std::uint64_t bits = real_bits;
        const bool is_float =
            std::fabs(real) <= 0x1.fffffep127 && static_cast<double>(static_cast<float>(real)) == real;
        REQUIRE(convert_number(Form::float64, single, bits) == is_float);
        if (is_float) {
            REQUIRE(bits == __builtin_bit_cast(std::uint32_t, static_cast<float>(real)));
            REQUIRE((convert_number(Form::float32, wide, bits) && bits == real_bits));
        }

        bits = real_bits;
        const bool is_whole = real >= -0x1p63 && real < 0x1p63 && std::floor(real) == real;
        REQUIRE(convert_number(Form::float64, whole, bits) == is_whole);
        if (is_whole) REQUIRE(static_cast<std::int64_t>(bits) == static_cast<std::int64_t>(real));

        bits = static_cast<std::uint64_t>(integer);
        const auto rounded = static_cast<float>(integer);
        REQUIRE(convert_number(Form::signed_integer, single, bits) ==
                (rounded < 0x1p63F && static_cast<std::int64_t>(rounded) == integer));
    }
    CHECK(std::isnan(Loaded<float>(std::numeric_limits<double>::quiet_NaN()).value));
    CHECK(Loaded<double>(-std::numeric_limits<float>::infinity()).value == -std::numeric_limits<double>::infinity());
    CHECK(Loaded<int>(std::numeric_limits<float>::infinity()).message == "ship: the number is not exact in this type");
    CHECK(Loaded<int>(true).message == "ship: the snapshot has a bool where the program has a signed integer");
}

namespace {

namespace before {
enum class Side { merchant, navy, pirate };
struct Chart {
    int depth;
    std::vector<Chart> parts;
};
}  // namespace before

namespace inserted {
enum class Side : std::uint8_t { merchant, pirate, navy, ghost };
}

namespace swapped_out {
enum class Side { merchant, pirate, ghost };
}

template <class>
struct Rules {
    enum class Side { pirate, navy };
};

struct Chart {
    std::vector<Chart> parts;
    double fathoms;
};

struct Depth {
    int depth;
};

}  // namespace

TEST_CASE("an enumerator goes by its name, and a value with no name by its number") {
    CHECK(Loaded<inserted::Side>(before::Side::navy).value == inserted::Side::navy);
    CHECK(Loaded<inserted::Side>(before::Side{99}).value == inserted::Side{99});
    CHECK(Loaded<inserted::Side>(before::Side{999}).message == "ship: the number is out of this type's range");
    CHECK(Loaded<swapped_out::Side>(before::Side::pirate).value == swapped_out::Side::pirate);
    CHECK(Loaded<swapped_out::Side>(before::Side::navy).message ==
          "ship: the snapshot has the value \"navy\", and the program has none of that name");
    CHECK(Loaded<swapped_out::Side>(before::Side::navy, renamed("ship.navy", "ship.ghost")).value ==
          swapped_out::Side::ghost);
    CHECK(Forgery().kind("ship", Forgery().raw({3, 7, 2})).is_in(save_of(Rules<int>::Side::navy)));
}

TEST_CASE("a type that holds itself is migrated at every level, and can be skipped") {
    const before::Chart old{1, {{2, {{3, {}}}}, {4, {}}}};
    const Loaded<Chart> chart(old, renamed("ship.depth", "ship.fathoms"));
    REQUIRE(chart.message == "ok");
    CHECK((chart.value.parts.at(0).parts.at(0).fathoms == 3 && chart.value.parts.at(1).fathoms == 4));
    CHECK(Loaded<Depth>(old, "ship.parts").value.depth == 1);
    CHECK(Loaded<Depth>(old).message ==
          "ship.parts: the program lacks this field; to skip it, list \"ship.parts\"; or list "
          "sloop::renamed(\"ship.parts\", \"ship.NEW_NAME\")");
}

TEST_CASE("a renamed kind's fields are listed under either of its names, and no two fields share a place") {
    enum class Later { vessel };
    sloop::World<sloop::Layout<sloop::Singleton<Later::vessel, Depth>>, 1> world;
    const testing::Bytes bytes = save_of(Wide{5, 6});
    REQUIRE(
        sloop::load(world, bytes, {"ship.sails", renamed("ship", "vessel"), renamed("vessel.tilt", "vessel.depth")}));
    CHECK(world.fetch<Later::vessel>().depth == 6);
    CHECK(Loaded<Wide>(Wide{1, 2}, renamed("ship.sails", "ship.tilt")).message ==
          "ship.tilt: another field is loaded into the same one");
}

TEST_CASE("keys that become equal are refused before the world changes") {
    enum class Merged { merchant, pirate };
    Single<std::map<Merged, int>> world;
    world.fetch<Kind::ship>()[Merged::merchant] = 9;
    const testing::Bytes bytes =
        save_of(std::map<before::Side, int>{{before::Side::navy, 1}, {before::Side::pirate, 2}});
    CHECK(message_of(sloop::load(world, bytes, {renamed("ship.first.navy", "ship.first.pirate")})) ==
          "ship: two elements have the same key");
    CHECK(world.fetch<Kind::ship>().at(Merged::merchant) == 9);
}

TEST_CASE("a forged description is refused, however deep or long") {
    Single<Depth> world;
    const auto answer = [&](const Forgery& skipped, const Forgery& values) {
        const Forgery body = Forgery().raw({3, 15, 1}).name("old").then(skipped).name("").then(values);
        return sloop::load(world, Forgery().raw({0, 0, 1}).kind("ship", body).sealed(1), {"ship.old"}).error;
    };
    const Forgery zero = Forgery().raw({0});
    Forgery deep;
    Forgery many = Forgery().raw({15, 1});
    for (int i = 0; i < 5000; ++i) {
        deep.raw({13});
        many.name("x").raw({1});
    }
    CHECK(answer(Forgery().raw({13, 1}), zero) == Error::none);
    CHECK(answer(deep.raw({1}), zero) == Error::past_limit);
    CHECK(answer(many.name(""), zero) == Error::past_limit);
    CHECK(answer(Forgery().raw({16, 0}), zero) == Error::past_limit);
    CHECK(answer(Forgery().raw({16, 1}), zero) == Error::corrupt);
    CHECK(answer(Forgery().raw({19}), zero) == Error::corrupt);
    CHECK(answer(Forgery().raw({12, 0, 1}), zero) == Error::corrupt);
    CHECK(answer(Forgery().raw({12}).varint(UINT32_MAX).raw({12}).varint(UINT32_MAX).raw({15, 1, 0}), zero) ==
          Error::corrupt);
    CHECK(answer(Forgery().raw({18, 1}).name("x").raw({1}), Forgery().raw({1, 0})) == Error::corrupt);
    CHECK(answer(Forgery().raw({17, 1}).name("x").varint(9999), zero) == Error::corrupt);
}
