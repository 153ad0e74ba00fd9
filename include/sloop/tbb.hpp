// An executor that runs `parallel_each` and schedules on oneTBB's threads.
// Needs: tbb
#pragma once

#include "detail/base/enter.hpp"

#include <cstddef>

#include <oneapi/tbb/parallel_for.h>
#include <oneapi/tbb/task_arena.h>

namespace sloop {

class TbbExecutor {
public:
    /// Uses the arena of whichever thread calls `run`.
    TbbExecutor() = default;

    /// Uses an arena of its own, of at most that many threads. 0 leaves the number to oneTBB.
    explicit TbbExecutor(int threads) { limit_to(threads); }

    /// A copy has the same limit, and an arena of its own.
    TbbExecutor(const TbbExecutor& other) { limit_to(other.threads_); }
    TbbExecutor& operator=(const TbbExecutor& other) {
        if (this != &other) limit_to(other.threads_);
        return *this;
    }

    template <class F>
    void run(std::size_t count, const F& f) const {
        // With the caller's context, a cancellation of its task group would silently skip our tasks. A new context also
        // carries the caller's floating-point mode to the workers.
        using Context = oneapi::tbb::task_group_context;
        Context context(Context::isolated, Context::fp_settings);
        // Without `isolate`, a thread that waits here may start one of the caller's other tasks, while the world is
        // locked and the caller's mutexes are held.
        const auto all = [&] {
            oneapi::tbb::this_task_arena::isolate(
                [&] { oneapi::tbb::parallel_for(std::size_t{0}, count, f, context); });
        };
        if (threads_ > 0) arena_.execute(all);
        else all();
    }

private:
    void limit_to(int threads) {
        arena_.terminate();
        threads_ = threads;
        if (threads > 0) arena_.initialize(threads);
    }

    mutable oneapi::tbb::task_arena arena_;
    int threads_ = 0;
};

}  // namespace sloop

#include "detail/base/leave.hpp"
