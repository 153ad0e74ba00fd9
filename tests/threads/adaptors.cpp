// The executors on oneTBB and OpenMP. The build says which of the two it found.
#include "support/testing.hpp"

#include <atomic>
#include <chrono>
#include <thread>
#include <utility>

#include <sloop/openmp.hpp>
#include <sloop/parallel.hpp>
#include <sloop/schedule.hpp>
#include <sloop/sloop.hpp>

#include "float_modes.hpp"

#if defined(WITH_TBB)
#include <oneapi/tbb/global_control.h>
#include <oneapi/tbb/task_group.h>
#include <sloop/tbb.hpp>
#endif

namespace {

enum Kind { hull, rum };
using World = sloop::World<sloop::Layout<sloop::Column<hull, unsigned>, sloop::Column<rum, unsigned>>, 2000>;

/// Hides the type of the tasks, so that each runtime's templates are compiled once.
struct Task {
    template <class F>
    explicit Task(const F* f)
        : callback(f), call([](const void* g, std::size_t index) { (*static_cast<const F*>(g))(index); }) {}
    void operator()(std::size_t index) const { call(callback, index); }

    const void* callback;
    void (*call)(const void*, std::size_t);
};

struct AnyExecutor {
    template <class Executor>
    explicit AnyExecutor(const Executor* real)
        : executor(real), call([](const void* e, std::size_t count, const Task& task) {
              static_cast<const Executor*>(e)->run(count, task);
          }) {}
    void run(std::size_t count, const auto& f) const { call(executor, count, Task(&f)); }

    const void* executor;
    void (*call)(const void*, std::size_t, const Task&);
};

/// A digest of the world after a schedule and a pass, both serial if there is no executor.
unsigned play(const AnyExecutor* executor) {
    World world;
    for (unsigned i = 0; i < 1900; ++i) world.spawn<hull, rum>(i, 1U);
    const sloop::Schedule schedule{
        sloop::system<hull>([](unsigned& planks) { planks = planks * 3 + 1; }),
        sloop::system<rum>([](unsigned& barrels) { barrels += 2; }),
        sloop::system<hull, sloop::readonly(rum)>([](unsigned& planks, unsigned barrels) { planks *= barrels; })};
    const auto mix = [](unsigned planks, unsigned& barrels) { barrels += planks; };
    if (executor != nullptr) {
        schedule.run(*executor, world);
        sloop::parallel_each(*executor, world.view<hull, rum>(), mix);
    } else {
        schedule.run(world);
        world.view<hull, rum>().each(mix);
    }
    unsigned digest = 0;
    world.view<hull, rum>().each(
        [&](unsigned planks, unsigned barrels) { digest = (digest * 31 + planks) * 31 + barrels; });
    return digest;
}

/// Two tasks wait for each other, which only ends in time if they run at once.
[[maybe_unused]] bool overlaps(const AnyExecutor& executor) {
    const auto deadline = std::chrono::steady_clock::now() + std::chrono::seconds(30);
    std::atomic<int> arrived = 0;
    std::atomic<int> met = 0;
    executor.run(2, [&](std::size_t) {
        for (++arrived; arrived < 2 && std::chrono::steady_clock::now() < deadline;) std::this_thread::yield();
        if (arrived == 2) ++met;
    });
    return met == 2;
}

bool stays_on_the_caller(const AnyExecutor& executor) {
    std::atomic<int> elsewhere = 0;
    executor.run(50, [&, caller = std::this_thread::get_id()](std::size_t) {
        if (std::this_thread::get_id() != caller) ++elsewhere;
        std::this_thread::sleep_for(std::chrono::milliseconds(1));
    });
    return elsewhere == 0;
}

void check_executor(const AnyExecutor& executor) {
    CHECK(play(&executor) == play(nullptr));

    std::atomic<std::size_t> sum = 0;
    executor.run(0, [&](std::size_t) { ++sum; });
    executor.run(
        3, [&](std::size_t outer) { executor.run(4, [&](std::size_t inner) { sum += 1U << (outer * 4 + inner); }); });
    CHECK(sum == 0xfff);

#if defined(__cpp_exceptions)
    World world;
    world.spawn<hull, rum>(0U, 0U);
    CHECK_THROWS_AS(sloop::parallel_each(executor, world.view<hull>(), [](unsigned) { throw 1; }), int);
#endif
}

template <class Executor>
void check_adaptor() {
    const Executor usual;
    check_executor(AnyExecutor(&usual));
    for (const int threads : {0, 1, 2, 3, 8}) {
        CAPTURE(threads);
        const Executor executor(threads);
        check_executor(AnyExecutor(&executor));
    }

    const Executor one(1);
    CHECK(stays_on_the_caller(AnyExecutor(&one)));
}

#if defined(WITH_TBB)

/// Runs many simulations as tasks of `executor`, each with parallel work of its own. Counts those that began on a
/// thread that was waiting in the middle of another.
int interruptions(const AnyExecutor& executor, void (*simulate)(const AnyExecutor&, World&)) {
    std::atomic<int> count = 0;
    executor.run(128, [&](std::size_t) {
        thread_local bool busy = false;
        if (std::exchange(busy, true)) {
            ++count;
            return;
        }
        World world;
        for (unsigned i = 0; i < 512; ++i) world.spawn<hull, rum>(i, i);
        simulate(executor, world);
        busy = false;
    });
    return count;
}

/// Later tasks take longer, so that the caller, which starts with the first, has to wait.
void dawdle(unsigned number) {
    if (number % 64 == 0) std::this_thread::sleep_for(std::chrono::microseconds(50 + number));
}

struct PlainTbb {
    void run(std::size_t count, const auto& f) const { oneapi::tbb::parallel_for(std::size_t{0}, count, Task(&f)); }
};

#endif

}  // namespace

/// LLVM 14's OpenMP runtime leaks a few blocks of its own.
extern "C" const char* __lsan_default_suppressions() {  // NOLINT(readability-identifier-naming)
    return "leak:libomp.so";
}

TEST_CASE("OpenMP gives the serial result on any number of threads") {
    check_adaptor<sloop::OpenMpExecutor>();
#if defined(_OPENMP)
    const sloop::OpenMpExecutor two(2);
    CHECK(overlaps(AnyExecutor(&two)));
#endif
}

#if defined(_OPENMP)

TEST_CASE("OpenMP's threads take the caller's floating-point mode, and get their own back") {
    CHECK(testing::float_mode_faults(sloop::OpenMpExecutor(2), testing::PlainOpenMp{}) == 0);
}

#endif

#if defined(WITH_TBB)

TEST_CASE("oneTBB gives the serial result on any number of threads") {
    const oneapi::tbb::global_control beyond_the_cores(oneapi::tbb::global_control::max_allowed_parallelism, 8);
    check_adaptor<sloop::TbbExecutor>();
    const sloop::TbbExecutor two(2);
    CHECK(overlaps(AnyExecutor(&two)));
}

TEST_CASE("oneTBB runs every task, even inside a group that has been cancelled") {
    const sloop::TbbExecutor executor;
    std::atomic<int> calls = 0;
    oneapi::tbb::task_group group;
    group.run_and_wait([&] {
        group.cancel();
        AnyExecutor(&executor).run(10, [&](std::size_t) { ++calls; });
    });
    CHECK(calls == 10);
}

TEST_CASE("oneTBB's threads take the caller's floating-point mode, and get their own back") {
    const oneapi::tbb::global_control two_threads(oneapi::tbb::global_control::max_allowed_parallelism, 2);
    oneapi::tbb::task_arena(2).execute([] {
        for (const int threads : {0, 2}) {
            CAPTURE(threads);
            const sloop::TbbExecutor executor(threads);
            CHECK(testing::float_mode_faults(AnyExecutor(&executor), PlainTbb{}) == 0);
        }
    });
}

TEST_CASE("a thread that waits for oneTBB starts none of the caller's other tasks") {
    const oneapi::tbb::global_control beyond_the_cores(oneapi::tbb::global_control::max_allowed_parallelism, 8);
    const auto pass = [](const AnyExecutor& executor, World& world) {
        sloop::parallel_each(executor, world.view<hull>(), [](unsigned planks) { dawdle(planks); });
    };
    const auto schedule = [](const AnyExecutor& executor, World& world) {
        sloop::Schedule{sloop::system<hull>([](unsigned planks) { dawdle(planks); }),
                        sloop::system<rum>([](unsigned barrels) { dawdle(barrels * 2); })}
            .run(executor, world);
    };
    oneapi::tbb::task_arena(8).execute([&] {
        for (const int threads : {0, 8}) {
            CAPTURE(threads);
            const sloop::TbbExecutor executor(threads);
            CHECK(interruptions(AnyExecutor(&executor), pass) == 0);
            CHECK(interruptions(AnyExecutor(&executor), schedule) == 0);
        }
    });
}

TEST_CASE("a TbbExecutor that is copied or moved keeps its limit") {
    const oneapi::tbb::global_control beyond_the_cores(oneapi::tbb::global_control::max_allowed_parallelism, 8);
    oneapi::tbb::task_arena(4).execute([] {
        sloop::TbbExecutor one(1);
        sloop::TbbExecutor copy(one);
        CHECK(stays_on_the_caller(AnyExecutor(&copy)));
        const sloop::TbbExecutor moved(std::move(copy));  // NOLINT(performance-move-const-arg)
        CHECK(stays_on_the_caller(AnyExecutor(&moved)));

        for (const int threads : {0, 4}) {
            CAPTURE(threads);
            sloop::TbbExecutor assigned(threads);
            assigned = one;
            CHECK(stays_on_the_caller(AnyExecutor(&assigned)));
            assigned = sloop::TbbExecutor(threads);
            CHECK(overlaps(AnyExecutor(&assigned)));
            assigned = sloop::TbbExecutor(1);
            CHECK(stays_on_the_caller(AnyExecutor(&assigned)));
        }

        one = std::as_const(one);
        CHECK(stays_on_the_caller(AnyExecutor(&one)));
    });
}

#endif
