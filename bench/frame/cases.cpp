// The frame at each size, and in the worlds that suit sloop least: nearly empty, full, old, or spawned in waves.
#include "on_arrays.hpp"
#include "on_entt.hpp"
#include "on_sloop.hpp"
#include "on_tables.hpp"

namespace bench::frame {
namespace {

template <std::size_t population>
Case enter_sloop(const char* name, Measure measure = Measure::mean) {
    Case work = frame_case(name, population);
    work.measure = measure;
    enter<Game<Sloop<capacity_for(population)>>>(work, "sloop");
    return work;
}

template <std::size_t population>
Case enter_frame() {
    Case work = enter_sloop<population>("frame");
    enter_entt(work);
    return work;
}

template <std::size_t population>
void enter_arrays(const Case& work) {
    enter<Game<Arrays<population>>>(work, "arrays_branchless");
}

template <std::size_t population>
void enter_memory() {
    Case work = frame_case("memory", population);
    work.measure = Measure::memory;
    enter<Game<Sloop<capacity_for(population)>>>(work, "sloop");
    enter_entt<busy, false>(work);
}

void enter_aged() {
    using World = Sloop<capacity_for(10'000)>;
    using Witness = Arrays<10'000>;
    Case old = frame_case("old_frame", 10'000);
    old.ageing = 1'000'000;
    enter<Game<World>>(old, "sloop");
    enter<Game<Witness>>(old, "arrays");

    constexpr Script past_waves{.waves_until = 20 * wave_length};
    Case after = frame_case("frame_after_waves", 10'000);
    after.ageing += past_waves.waves_until;
    enter<Game<World, past_waves>>(after, "sloop");
    enter<Game<Witness, past_waves>>(after, "arrays");

    constexpr Script endless_waves{.waves_until = ~std::size_t{0}};
    Case amid = frame_case("frame_in_waves", 10'000);
    amid.ageing = past_waves.waves_until;
    amid.steps = 4 * wave_length;
    enter<Game<World, endless_waves>>(amid, "sloop");
    enter_entt<endless_waves>(amid);
}

const Family family{[] {
    enter<Game<Tables>>(enter_frame<256>(), "tables");
    const Case few = enter_frame<1000>();
    enter<Game<Sloop<capacity_for(1'000'000)>>>(few, "sloop_nearly_empty");

    const Case middling = enter_frame<10'000>();
    enter<Game<Sloop<sloop::dynamic>>>(middling, "sloop_dynamic");
    enter<Game<Sloop<capacity_for(10'000), Spawning::by_add>>>(middling, "sloop_by_add");
    enter<Game<Sloop<10'000>>>(middling, "sloop_full");
    enter<Game<Tables>>(middling, "tables");
    enter_arrays<10'000>(middling);

    enter_arrays<100'000>(enter_frame<100'000>());
    enter_arrays<1'000'000>(enter_sloop<1'000'000>("frame"));
    enter_sloop<10'000>("single_frames", Measure::slowest);
    enter_aged();

    enter_memory<256>();
    enter_memory<10'000>();
    enter_memory<100'000>();
}};

}  // namespace
}  // namespace bench::frame
