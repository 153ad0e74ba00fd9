// Three systems that swap A with B, C with D and C with E. The first two may run side by side.
#include <sloop/openmp.hpp>
#include <sloop/schedule.hpp>

#include "components.hpp"
#include "wall_clock.hpp"

namespace bench {
namespace {

/// The number of entities in each of the four bundles.
constexpr std::size_t crowd = 10'000;

enum Kind { a, b, c, d, e };

template <Kind>
struct Cell {
    float value;
};

using A = Cell<a>;
using B = Cell<b>;
using C = Cell<c>;
using D = Cell<d>;
using E = Cell<e>;

constexpr auto swap = []<Kind one, Kind other>(Cell<one>& x, Cell<other>& y) { std::swap(x.value, y.value); };

void populate(std::size_t count, auto spawn) {
    Random random;
    const auto bundle = [&]<class... Cells>(Cells... cells) {
        for (std::size_t i = 0; i < count; ++i) {
            ((cells.value = random.real()), ...);
            spawn(cells...);
        }
    };
    bundle(A{}, B{});
    bundle(A{}, B{}, C{});
    bundle(A{}, B{}, C{}, D{});
    bundle(A{}, B{}, C{}, E{});
}

template <Kind kind>
std::uint64_t digest_of(const Cell<kind>& cell) {
    return digest(std::uint32_t{kind}, cell.value);
}

using World = sloop::World<sloop::Layout<sloop::Column<a, A>, sloop::Column<b, B>, sloop::Column<c, C>,
                                         sloop::Column<d, D>, sloop::Column<e, E>>,
                           capacity_for(4 * crowd)>;

constexpr sloop::Schedule schedule{sloop::system<a, b>(swap), sloop::system<c, d>(swap), sloop::system<c, e>(swap)};
static_assert(decltype(schedule)::stages<World> == std::array<std::size_t, 3>{0, 0, 1});

class Sloop : public Workload {
public:
    explicit Sloop(std::size_t count) {
        populate(
            count, [&]<Kind... kinds>(Cell<kinds>... cells) { world.spawn<kinds...>(cells...); });
    }

    void step() override { schedule.run(world); }

    std::uint64_t result() final { return sum<a>() + sum<b>() + sum<c>() + sum<d>() + sum<e>(); }

    World world;

private:
    template <Kind kind>
    std::uint64_t sum() {
        std::uint64_t total = 0;
        for (const sloop::Entity entity : world.query({kind})) total += digest_of(world.fetch<kind>(entity));
        return total;
    }
};

struct SloopOnThreads final : Sloop {
    using Sloop::Sloop;

    void step() override { schedule.run(sloop::OpenMpExecutor{}, world); }
};

#if BENCH_ENTT
/// Only one group can own C, so the third group owns only E.
template <bool grouped>
class Entt : public Workload {
    static auto select(entt::registry& registry) {
        if constexpr (grouped)
            return std::tuple{registry.group<A, B>(), registry.group<C, D>(), registry.group<E>(entt::get<C>)};
        else return std::tuple{registry.view<A, B>(), registry.view<D, C>(), registry.view<E, C>()};
    }

public:
    explicit Entt(std::size_t count) : selections_(select(filled(count))) {}

    void step() override {
        run<0>();
        run<1>();
        run<2>();
    }

    std::uint64_t result() final { return sum<A>() + sum<B>() + sum<C>() + sum<D>() + sum<E>(); }

    template <std::size_t index>
    void run() {
        std::get<index>(selections_).each(swap);
    }

private:
    entt::registry& filled(std::size_t count) {
        populate(count, [&]<class... Cells>(Cells... cells) {
            const entt::entity entity = registry_.create();
            (registry_.emplace<Cells>(entity, cells), ...);
        });
        return registry_;
    }

    template <class T>
    std::uint64_t sum() {
        std::uint64_t total = 0;
        for (const T& cell : registry_.storage<T>()) total += digest_of(cell);
        return total;
    }

    entt::registry registry_;
    decltype(select(registry_)) selections_;
};

/// The same stages on the same executor.
template <bool grouped>
struct EnttOnThreads final : Entt<grouped> {
    using Entt<grouped>::Entt;

    void step() override {
        sloop::OpenMpExecutor{}.run(2, [this](std::size_t index) {
            if (index == 0) this->template run<0>();
            else this->template run<1>();
        });
        this->template run<2>();
    }
};
#endif

// The swaps repeat every two, three or six steps. One more than a multiple of six leaves the values moved, so that the
// result shows that the systems ran.
constexpr std::size_t steps = 6 * 8 + 1;

[[maybe_unused]] void measure_on_threads(benchmark::UserCounters& times) {
    WallClock clock(crowd, steps);
    times["sloop"] = clock.time<Sloop>();
    times["sloop_threads"] = clock.time<SloopOnThreads>();
#if BENCH_ENTT
    times["entt_threads"] = std::min(clock.time<EnttOnThreads<false>>(), clock.time<EnttOnThreads<true>>());
#endif
}

const Family family{[] {
    const Case serial{.name = "schedule", .population = crowd, .ageing = steps};
    enter<Sloop>(serial, "sloop");
#if BENCH_ENTT
    enter<Entt<false>>(serial, "entt_view");
    enter<Entt<true>>(serial, "entt_group");
#endif
#if defined(_OPENMP)
    enter_wall_clock("schedule", measure_on_threads);
#endif
}};

}  // namespace
}  // namespace bench
