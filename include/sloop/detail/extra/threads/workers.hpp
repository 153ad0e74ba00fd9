// Handing tasks to the user's executor. The calling thread does all of the world's bookkeeping, before and after.
#pragma once

#include "../../state/lock.hpp"
#include "../common/view_types.hpp"

#if SLOOP_HAS_EXCEPTIONS
#include <atomic>
#include <exception>
#endif

namespace sloop::detail {

struct SomeTask {
    void operator()(std::size_t) const noexcept {}
};

/// `run(count, f)` calls `f(0)` to `f(count - 1)`, on any threads and in any order, and returns when all have.
template <class Executor>
concept IsExecutor = requires(Executor& executor, const SomeTask& task) {
    executor.run(std::size_t{}, task);
};

#if SLOOP_HAS_EXCEPTIONS

/// Not every executor can propagate exceptions, so they are caught here. All tasks run, and then the exception from the
/// lowest task index is rethrown, which does not depend on the threads' timing.
template <class Executor, class Task>
void run_tasks(Executor& executor, std::size_t count, Task task) {
    std::atomic_flag busy;
    std::exception_ptr thrown;
    std::size_t thrower = none;
    const auto guarded = [&](std::size_t index) noexcept {
        try {
            task(index);
        } catch (...) {
            while (busy.test_and_set(std::memory_order_acquire)) {
            }
            if (index < thrower) {
                thrower = index;
                thrown = std::current_exception();
            }
            busy.clear(std::memory_order_release);
        }
    };
    executor.run(count, guarded);
    if (thrown) std::rethrow_exception(thrown);
}

#else

template <class Executor, class Task>
void run_tasks(Executor& executor, std::size_t count, const Task task) {
    executor.run(count, task);
}

#endif

}  // namespace sloop::detail
