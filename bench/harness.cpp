// Runs the workloads under Google Benchmark, and fails if the contenders of a case disagree, or miss its known result.
// It takes Google Benchmark's flags, and `--small`: one step of everything, on few entities.
#include "harness.hpp"

#include <benchmark/benchmark.h>

#include <algorithm>
#include <chrono>
#include <cinttypes>
#include <cstdio>
#include <limits>
#include <map>
#include <string_view>
#include <vector>

#if defined(__GLIBC__)
#include <malloc.h>
#endif

namespace bench {
namespace {

constexpr std::size_t small_population = 1000;

bool small = false;
bool disagreed = false;

std::vector<void (*)()>& families() {
    static std::vector<void (*)()> all;
    return all;
}

/// Zero where the C library cannot tell.
std::size_t heap_in_use() {
#if defined(__GLIBC__)
    const auto heap = mallinfo2();
    return heap.uordblks + heap.hblkhd;
#else
    return 0;
#endif
}

class Contender {
public:
    Contender(Case work, std::string name, Factory factory)
        : work_(std::move(work)), name_(std::move(name)), factory_(factory) {}

    void run(benchmark::State& state) {
        switch (work_.measure) {
        case Measure::mean: return time_mean(state);
        case Measure::halves: return time_halves(state);
        case Measure::slowest: return time_slowest(state);
        case Measure::memory: return weigh(state);
        }
    }

private:
    using Clock = std::chrono::steady_clock;
    using Nanoseconds = std::chrono::duration<double, std::nano>;

    /// The world is kept between repetitions, since ageing a large one takes seconds.
    Workload& warmed() {
        if (!kept_) kept_ = aged();
        step(*kept_);  // the benchmark that ran in between has emptied the caches
        return *kept_;
    }

    void time_mean(benchmark::State& state) {
        Workload& workload = warmed();
        for ([[maybe_unused]] auto iteration : state) {
            if (work_.prepares) {
                state.PauseTiming();
                workload.prepare();
                state.ResumeTiming();
            }
            workload.step();
        }
        if (const std::size_t size = workload.bytes_written()) state.counters["written"] = static_cast<double>(size);
    }

    void time_halves(benchmark::State& state) {
        Workload& workload = warmed();
        Nanoseconds changes{};
        Nanoseconds systems{};
        auto start = Clock::now();
        for ([[maybe_unused]] auto iteration : state) {
            workload.prepare();
            const auto middle = Clock::now();
            changes += middle - start;
            workload.step();
            start = Clock::now();
            systems += start - middle;
        }
        state.counters["changes"] = {changes.count(), benchmark::Counter::kAvgIterations};
        state.counters["systems"] = {systems.count(), benchmark::Counter::kAvgIterations};
    }

    /// The same steps are replayed in new worlds, and each counts with its best time. A step that is slow by its
    /// own work is slow in every replay; one that the operating system interrupted is not.
    void time_slowest(benchmark::State& state) {
        std::vector<double> times(small ? 3 : 500, std::numeric_limits<double>::max());
        for ([[maybe_unused]] auto replay : state) {
            const auto workload = aged();
            for (double& best : times) {
                workload->prepare();
                const auto start = Clock::now();
                workload->step();
                best = std::min(best, Nanoseconds(Clock::now() - start).count());
            }
        }
        std::sort(times.begin(), times.end());
        state.counters["median"] = times[times.size() / 2];
        state.counters["slowest"] = times.back();
    }

    void weigh(benchmark::State& state) {
        for ([[maybe_unused]] auto once : state) {
            if (bytes_ != 0) continue;
            const std::size_t before = heap_in_use();
            const auto workload = aged();
            if (heap_in_use() > before) bytes_ = heap_in_use() - before - workload->bytes_outside_the_world();
        }
        if (bytes_ != 0) state.counters["bytes"] = static_cast<double>(bytes_);
    }

    static void step(Workload& workload) {
        workload.prepare();
        workload.step();
    }

    std::unique_ptr<Workload> aged() {
        auto workload = factory_(work_.population);
        for (std::size_t i = 0; i < work_.ageing; ++i) step(*workload);
        check(workload->result());
        return workload;
    }

    void check(std::uint64_t result) const {
        if (work_.expected && result != *work_.expected) {
            std::fprintf(stderr, "error: %s computed %016" PRIx64 ", and not %016" PRIx64 "\n", name_.c_str(), result,
                         *work_.expected);
            disagreed = true;
        }
        static std::map<std::string, std::pair<std::string, std::uint64_t>> first_of_case;
        const auto& [first, expected] = first_of_case.try_emplace(work_.name, name_, result).first->second;
        if (result == expected) return;
        std::fprintf(stderr, "error: %s and %s computed different results\n", first.c_str(), name_.c_str());
        disagreed = true;
    }

    Case work_;
    std::string name_;
    Factory factory_;
    std::shared_ptr<Workload> kept_;
    std::size_t bytes_ = 0;
};

}  // namespace

Family::Family(void (*enter_cases)()) noexcept {
    families().push_back(enter_cases);
}

void enter(const Case& work, const char* contender, Factory factory) {
    Case sized = work;
    if (small && work.expected) {
        // A known result holds only for the case as it is, so it runs whole or not at all.
        if (work.population > small_population) return;
    } else if (small) {
        sized.population = std::min(work.population, small_population);
        sized.ageing = std::min<std::size_t>(work.ageing, 50);
    }
    const std::string name = work.name + "/" + contender;
    auto* const entered = benchmark::RegisterBenchmark(
        name.c_str(),
        [runner = Contender(sized, name, factory)](benchmark::State& state) mutable { runner.run(state); });
    if (small || work.measure == Measure::memory) entered->Iterations(1);
    else if (work.measure == Measure::slowest) entered->Iterations(4);
    else if (work.steps != 0) entered->Iterations(static_cast<benchmark::IterationCount>(work.steps));
}

}  // namespace bench

int main(int argc, char** argv) {
    benchmark::Initialize(&argc, argv);
    bench::small = argc == 2 && std::string_view(argv[1]) == "--small";
    if (!bench::small && benchmark::ReportUnrecognizedArguments(argc, argv)) return 2;
    if (BENCH_ENTT == 0) std::fputs("note: built without EnTT, so its benchmarks are skipped\n", stderr);

    for (const auto enter_cases : bench::families()) enter_cases();
    const std::size_t matched = benchmark::RunSpecifiedBenchmarks();
    benchmark::Shutdown();
    return bench::disagreed || matched == 0 ? 1 : 0;
}
