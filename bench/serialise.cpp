// The entities of insert are saved from one world and loaded into another, as bytes and as JSON.
#include <sloop/snapshot.hpp>

#include <charconv>
#include <vector>

#include "archives.hpp"
#include "expect.hpp"

#if BENCH_JSON
#include <sloop/json.hpp>
#endif

namespace bench::suite {
namespace {

constexpr std::size_t serialised = 1000;

/// Calls `spawn(transform, position, rotation, velocity)` for each entity.
void populate(std::size_t count, auto spawn) {
    Random random;
    for (; count > 0; --count) {
        const Position p{random.real(), random.real(), random.real()};
        const Rotation r{random.real(), random.real(), random.real()};
        const Velocity v{random.real(), random.real(), random.real()};
        spawn(identity, p, r, v);
    }
}

/// A step saves `from`, and loads the result into `to`.
class SloopTransfer : public Workload {
public:
    explicit SloopTransfer(std::size_t count)
        : from(sloop::allocate_world<Layout>(capacity_for(count))),
          to(sloop::allocate_world<Layout>(capacity_for(count))) {
        populate(count, [&](auto... values) { from->spawn<transform, position, rotation, velocity>(values...); });
    }

    std::uint64_t result() override {
        expect(digest_of(to) == digest_of(from), "the world that is loaded is the one that was saved");
        return digest_of(to);
    }

    Owned<Layout, sloop::dynamic> from;
    Owned<Layout, sloop::dynamic> to;

private:
    static std::uint64_t digest_of(const Owned<Layout, sloop::dynamic>& world) {
        std::uint64_t sum = 0;
        world->view<transform, position, rotation, velocity>().each(digest_into(sum));
        return sum;
    }
};

#if BENCH_ENTT
using EnttSnapshots = Snapshots<Transform, Position, Rotation, Velocity>;

/// Emptying `to` is off the clock, though it is part of sloop's load.
class EnttTransfer : public Workload {
public:
    explicit EnttTransfer(std::size_t count) {
        populate(count, [&]<class... Components>(Components... values) {
            const QuietEntity entity = from.create();
            (from.emplace<Components>(entity, values), ...);
        });
    }

    void prepare() final { EnttSnapshots::empty(to); }

    std::uint64_t result() final {
        std::uint64_t sum = 0;
        for (const auto [e, t] : to.storage<Transform>().each())
            digest_into(sum)(t, to.get<Position>(e), to.get<Rotation>(e), to.get<Velocity>(e));
        return sum;
    }

    QuietRegistry from;
    QuietRegistry to;
};
#endif

namespace binary {

class Sloop : public SloopTransfer {
public:
    explicit Sloop(std::size_t count) : SloopTransfer(count), bytes_(sloop::snapshot_size(*from)) {}

    void step() override {
        save();
        load();
    }

    void save() { expect(static_cast<bool>(sloop::save(*from, bytes_)), "the world is saved"); }
    void load() { expect(static_cast<bool>(sloop::load(*to, bytes_)), "the snapshot is loaded"); }

private:
    std::vector<std::byte> bytes_;
};

/// Times only the save. `result` loads it, to check it.
struct OnlySave final : Sloop {
    using Sloop::Sloop;

    void step() override { save(); }

    std::uint64_t result() override {
        load();
        return Sloop::result();
    }
};

struct OnlyLoad final : Sloop {
    explicit OnlyLoad(std::size_t count) : Sloop(count) { save(); }

    void step() override { load(); }
};

#if BENCH_ENTT
class Entt final : public EnttTransfer {
public:
    explicit Entt(std::size_t count) : EnttTransfer(count), bytes_(EnttSnapshots::bytes_for(count)) {}

    void step() override {
        ByteWriter writer{bytes_.data()};
        EnttSnapshots::save(from, writer);
        ByteReader reader{bytes_.data()};
        EnttSnapshots::load(to, reader);
    }

private:
    std::vector<std::byte> bytes_;
};
#endif

const Family family{[] {
    const Case round_trip{.name = "serialise_binary", .population = serialised, .prepares = true};
    enter<Sloop>(round_trip, "sloop");
#if BENCH_ENTT
    enter<Entt>(round_trip, "entt_bytes");
#endif
    for (const std::size_t size : {100'000U, 1'000'000U}) {
        const Case large{.name = "snapshot/" + std::to_string(size), .population = size, .ageing = 1};
        enter<OnlySave>(large, "save");
        enter<OnlyLoad>(large, "load");
    }
}};

}  // namespace binary

#if BENCH_JSON
/// EnTT has no text format of its own, so it gets the cheapest: one array of bare numbers.
namespace text {

struct Sloop final : SloopTransfer {
    using SloopTransfer::SloopTransfer;

    void step() override {
        expect(static_cast<bool>(sloop::from_json(*to, sloop::to_json(*from))), "the text is loaded");
    }
};

#if BENCH_ENTT
/// Calls `f` on each number of what a snapshot hands to its archive.
template <class T>
void each_number(T& value, auto f) {
    if constexpr (requires { value.cells; }) {
        for (auto& cell : value.cells) f(cell);
    } else if constexpr (requires { value.x; }) {
        f(value.x);
        f(value.y);
        f(value.z);
    } else {
        f(value);
    }
}

/// An entity is saved as an integer.
template <class T>
using Number = std::conditional_t<std::is_same_v<T, float>, float, std::uint32_t>;

void save_numbers(const QuietRegistry& registry, auto put) {
    auto archive = [&](const auto& value) {
        each_number(value, [&]<class T>(const T& number) { put(static_cast<Number<T>>(number)); });
    };
    EnttSnapshots::save(registry, archive);
}

void load_numbers(QuietRegistry& registry, auto next) {
    auto archive = [&](auto& value) {
        each_number(value, [&]<class T>(T& number) { number = static_cast<T>(static_cast<Number<T>>(*next++)); });
    };
    EnttSnapshots::load(registry, archive);
}

/// nlohmann-json writes and reads the text, through its own tree of values.
struct EnttByTree final : EnttTransfer {
    using EnttTransfer::EnttTransfer;

    void step() override {
        nlohmann::json::array_t numbers;
        numbers.reserve(most_numbers);
        save_numbers(from, [&](auto number) { numbers.emplace_back(number); });
        const auto parsed = nlohmann::json::parse(nlohmann::json(std::move(numbers)).dump());
        load_numbers(to, parsed.get_ref<const nlohmann::json::array_t&>().begin());
    }

    static constexpr std::size_t most_numbers = 32 * serialised;
};

/// Collects the numbers of a text from the parser's events.
struct Collector {
    std::vector<double> numbers;

    bool number_unsigned(std::uint64_t value) { return number_float(static_cast<double>(value), {}); }
    bool number_integer(std::int64_t value) { return number_float(static_cast<double>(value), {}); }

    bool number_float(double value, std::string_view) {
        numbers.push_back(value);
        return true;
    }

    static bool start_array(std::size_t) { return true; }
    static bool end_array() { return true; }

    static bool null() { return false; }
    static bool boolean(bool) { return false; }
    static bool string(const std::string&) { return false; }
    static bool binary(const nlohmann::json::binary_t&) { return false; }
    static bool start_object(std::size_t) { return false; }
    static bool key(const std::string&) { return false; }
    static bool end_object() { return false; }
    static bool parse_error(std::size_t, const std::string&, const nlohmann::json::exception&) { return false; }
};

/// The fastest use of this parser: the text is written without nlohmann-json, and read with no tree.
class EnttStreamed final : public EnttTransfer {
public:
    using EnttTransfer::EnttTransfer;

    void step() override {
        text_ = '[';
        save_numbers(from, [&](auto number) {
            char digits[32];
            text_.append(digits, std::to_chars(digits, digits + sizeof digits, number).ptr) += ',';
        });
        text_.back() = ']';
        collector_.numbers.clear();
        expect(nlohmann::json::sax_parse(text_, &collector_), "the text is an array of numbers");
        load_numbers(to, collector_.numbers.begin());
    }

private:
    std::string text_;
    Collector collector_;
};
#endif

const Family family{[] {
    const Case round_trip{.name = "serialise_text", .population = serialised, .ageing = 2, .prepares = true};
    enter<Sloop>(round_trip, "sloop");
#if BENCH_ENTT
    enter<EnttByTree>(round_trip, "entt_tree");
    enter<EnttStreamed>(round_trip, "entt_streamed");
#endif
    enter<Sloop>({.name = "serialise_text/10000", .population = 10 * serialised, .ageing = 1}, "sloop");
}};

}  // namespace text
#endif

}  // namespace
}  // namespace bench::suite
