// Every form of value is exact in JSON.
#include "support/testing.hpp"

#include <sloop/json.hpp>
#include <sloop/singleton.hpp>
#include <sloop/sloop.hpp>

#include "../toolchain/programs/random.hpp"

namespace exact {

using Foreign = sloop::BasicEntity<4, 4>;

/// A sequence with room for two.
struct Pair {
    using value_type = int;
    void clear() { size = 0; }
    void push_back(int item) { items[size++] = item; }
    [[nodiscard]] static std::size_t max_size() { return 2; }
    [[nodiscard]] const int* begin() const { return items; }
    [[nodiscard]] const int* end() const { return items + size; }

    int items[2];
    std::size_t size;
};

struct Values {
    std::int64_t low;
    std::uint64_t high;
    float single;
    double wide;
    char letter;
    char flag[4];
    std::string text;
    std::vector<bool> flags;
    std::optional<std::optional<int>> twice;
    std::optional<sloop::Entity> rival;
    Foreign foreign;
    Pair pair;
    const int größe;  // NOLINT(readability-identifier-naming)
};

/// It cannot move, its constructor may throw, and it is too large to be checked on the stack.
struct Anchor {
    Anchor() {}  // NOLINT(modernize-use-equals-default): that would be noexcept
    Anchor(Anchor&&) = delete;
    alignas(64) int weight = 0;
    char chain[sloop::detail::largest_on_stack]{};
};

struct Hail {
    std::string words = "ahoy";
};

}  // namespace exact

template <>
struct sloop::Fields<exact::Anchor> {
    static void visit(auto& field, auto& anchor) { field("weight", anchor.weight); }
};

namespace exact {

enum class Kind { values, épave, mooring, hail };  // NOLINT(readability-identifier-naming)
using World = sloop::World<sloop::Layout<sloop::Singleton<Kind::values, Values>, sloop::Column<Kind::épave, Anchor>,
                                         sloop::Singleton<Kind::mooring, Anchor>, sloop::Singleton<Kind::hail, Hail>>,
                           2, sloop::WrapGenerations>;

struct Trip {
    /// The values that come back from JSON.
    const Values& back() {
        text = sloop::to_json(from);
        REQUIRE(std::string(sloop::from_json(to, text).message()) == "ok");
        return to.fetch<Kind::values>();
    }

    /// The values of a level with these fields, or null if it is refused.
    const Values* read(const std::string& fields) {
        const bool taken = !!sloop::spawn_json(to, R"({"entities": [], "singletons": {"values": {)" + fields + "}}}");
        return taken ? &to.fetch<Kind::values>() : nullptr;
    }

    [[nodiscard]] bool wrote(const char* piece) const { return text.find(piece) != std::string::npos; }

    World from;
    World to;
    Values& sent = from.fetch<Kind::values>();
    std::string text;
};

TEST_CASE_FIXTURE(Trip, "64-bit integers are exact, however they are spelt") {
    sent.low = INT64_MIN;
    sent.high = UINT64_MAX;
    CHECK(back().low == INT64_MIN);
    CHECK(back().high == UINT64_MAX);
    CHECK(wrote(R"("low": -9223372036854775808, "high": 18446744073709551615)"));
    CHECK(read(R"("low": 9007199254740993.0)")->low == 9007199254740993);
    CHECK(read(R"("high": 1.8446744073709551615e19)")->high == UINT64_MAX);
    CHECK(read(R"("high": -0.0e99)")->high == 0);
    for (const char* beyond :
         {R"("low": 9223372036854775808)", R"("low": -9223372036854775809)", R"("high": -1)",
          R"("high": 18446744073709551616)", R"("high": 1e30)", R"("low": 1.00000000000000000001)"})
        CHECK(read(beyond) == nullptr);
}

TEST_CASE_FIXTURE(Trip, "a float keeps every bit: zeros, denormals, infinities and the payloads of NaNs") {
    const auto keeps = [&](std::uint32_t single, std::uint64_t wide) {
        sent.single = __builtin_bit_cast(float, single);
        sent.wide = __builtin_bit_cast(double, wide);
        const Values& got = back();
        return __builtin_bit_cast(std::uint32_t, got.single) == single &&
               __builtin_bit_cast(std::uint64_t, got.wide) == wide;
    };
    CHECK(keeps(0x7f800000, 0xfff0000000000000));
    CHECK(wrote(R"("single": "inf", "wide": "-inf")"));
    CHECK(keeps(0x7f800001, 0xfff8000000000abc));
    CHECK(wrote(R"("single": "nan:7f800001", "wide": "nan:fff8000000000abc")"));
    CHECK(keeps(0x80000000, 0x8000000000000000));
    CHECK(keeps(1, 1));
    CHECK(keeps(0x807fffff, 0x800fffffffffffff));
    CHECK(keeps(0x7f7fffff, 0x7fefffffffffffff));
    CHECK(keeps(0x15ae43fd, 0x43f0000000000000));  // a float that goes wrong by way of a double; 2 to the 64th
    Random random;
    const auto bits = [&] { return random.below(UINT32_MAX); };
    for (int i = 0; i < 1000; ++i) {
        const std::uint64_t upper = bits();
        const std::uint32_t lower = bits();
        REQUIRE(keeps(lower, upper << 32 | lower));
    }
}

TEST_CASE_FIXTURE(Trip, "a float is the nearest to its digits") {
    CHECK(read(R"("single": 1.0000000596046447753906251)")->single == 0x1.000002p0F);
    CHECK(std::signbit(read(R"("single": -0)")->single));
    CHECK(read(R"("single": 1e-60)")->single == 0);
    CHECK(std::isnan(read(R"("wide": "nan")")->wide));
    for (const char* wrong : {R"("single": "nan:0")", R"("single": "nan:7ff8000000000000")", R"("wide": "Infinity")"})
        CHECK(read(wrong) == nullptr);
}

TEST_CASE_FIXTURE(Trip, "a string keeps every byte, and the text stays UTF-8") {
    for (int byte = 0; byte < 256; ++byte) {
        sent.letter = sent.flag[1] = static_cast<char>(byte);
        sent.flag[0] = byte % 2 == 0 ? 'F' : '\0';
        sent.text = std::string("a") + sent.letter;
        const Values& got = back();
        REQUIRE(got.text == sent.text);
        REQUIRE(got.letter == sent.letter);
        REQUIRE(std::string(got.flag, 4) == std::string(sent.flag, 4));
    }
    for (const char* odd : {"\xed\xa0\x80", "\xc0\xaf", "\xf4\x90\x80\x80", "\xef\xbf\xbd\xe2\x9a", "// \"*/", ""}) {
        sent.text = odd;
        CHECK(back().text == odd);
    }
    sent.text = "\"\\\n\x01 é";
    back();
    CHECK(wrote(R"("text": "\"\\\n\u0001 é")"));
    sent.text = "\xe9t\xe9";
    back();
    CHECK(wrote(R"("text": [233, 116, 233])"));
    CHECK(read(R"("letter": "x")")->letter == 'x');
}

TEST_CASE_FIXTURE(Trip, "an empty optional differs from one that holds something empty") {
    CHECK_FALSE(back().twice.has_value());
    CHECK_FALSE(back().rival.has_value());
    sent.twice.emplace();
    sent.rival.emplace();
    sent.flags = {true, false};
    CHECK(back().twice == sent.twice);
    CHECK(back().rival == sent.rival);
    CHECK(back().flags == sent.flags);
    CHECK(wrote(R"("flags": [true, false], "twice": [null], "rival": [null])"));
    sent.twice->emplace(5);
    CHECK(back().twice == sent.twice);
    CHECK(wrote(R"("twice": [5])"));
}

TEST_CASE_FIXTURE(Trip, "a sequence takes no more elements than it has room for") {
    CHECK(read(R"("pair": [1, 2])")->pair.items[1] == 2);
    CHECK(read(R"("pair": [1, 2, 3])") == nullptr);
}

TEST_CASE_FIXTURE(Trip, "a singleton that the text leaves out gets its first value, assignable or not") {
    to.fetch<Kind::hail>().words = "avast";
    to.fetch<Kind::mooring>().weight = 3;
    REQUIRE(sloop::from_json(to, R"({"entities": []})"));
    CHECK(to.fetch<Kind::hail>().words == "ahoy");
    CHECK(to.fetch<Kind::mooring>().weight == 0);
}

TEST_CASE_FIXTURE(Trip, "a handle of another type than the world's is kept as it is, and is never an id") {
    sent.foreign = Foreign::from_bits(0x31);
    back();
    CHECK(sloop::spawn_json(to, text));
    CHECK(to.fetch<Kind::values>().foreign == sent.foreign);

    const std::string before = sloop::to_json(to);
    CHECK_FALSE(sloop::from_json(to, R"({"entities": [{"id": "a"}], "singletons": {"values": {"foreign": "a"}}})"));
    CHECK(read(R"("foreign": "16:1")") == nullptr);
    CHECK(sloop::to_json(to) == before);
}

TEST_CASE_FIXTURE(Trip, "accented names, const members and types that cannot move are read") {
    const sloop::Result result = sloop::spawn_json(from, R"({"entities": [{"épave": {"weight": 2}}],
        "singletons": {"mooring": {"weight": 3}, "values": {"größe": 4}}})");
    REQUIRE(std::string(result.message()) == "ok");
    CHECK(back().größe == 4);
    CHECK(to.fetch<Kind::épave>(to.entity_at(0)).weight == 2);
    CHECK(to.fetch<Kind::mooring>().weight == 3);
}

TEST_CASE_FIXTURE(Trip, "where generations wrap, a slot that has used its last is not retired") {
    REQUIRE(sloop::from_json(from, R"({"generations": [4294967295], "entities": []})"));
    back();
    CHECK(to.retired() == 0);
    CHECK(to.spawn().bits() == 1);
}

}  // namespace exact
