// An executor that runs `parallel_each` and schedules on OpenMP's threads. Built without OpenMP, it runs the tasks in
// order on the calling thread.
#pragma once

#include <cstddef>

#if defined(_OPENMP)
#include <cfenv>
#endif

namespace sloop {

class OpenMpExecutor {
public:
    /// Leaves the number of threads to OpenMP.
    OpenMpExecutor() = default;

    /// Uses at most that many threads. 0 leaves the number to OpenMP.
    explicit OpenMpExecutor(int threads) noexcept : threads_(threads) {}

    /// Each task runs in the caller's floating-point environment, so its results do not depend on the thread.
    template <class F>
    void run(std::size_t count, const F& f) const {
        const FloatEnvironment callers;
        if (threads_ > 0) {
#if defined(_OPENMP)
#pragma omp parallel num_threads(threads_)
#endif
            share(count, f, callers);
        } else {
#if defined(_OPENMP)
#pragma omp parallel
#endif
            share(count, f, callers);
        }
    }

private:
#if defined(_OPENMP)
    /// The rounding mode, flush-to-zero and denormals-are-zero of the thread that constructs it. OpenMP keeps its
    /// threads between runs, and need not pass these on to them.
    class FloatEnvironment {
    public:
        FloatEnvironment() noexcept { std::fegetenv(&saved_); }

        void apply() const noexcept {
            std::fesetenv(&saved_);
#if defined(__MINGW32__) && defined(__SSE__)
            __builtin_ia32_ldmxcsr(sse_);
#endif
        }

    private:
        std::fenv_t saved_{};
#if defined(__MINGW32__) && defined(__SSE__)
        unsigned sse_ = __builtin_ia32_stmxcsr();  // some releases of MinGW leave this register out of `fesetenv`
#endif
    };
#else
    struct FloatEnvironment {
        void apply() const noexcept {}
    };
#endif

    /// Every thread of the parallel region runs this. The counter is signed because MSVC's OpenMP 2 requires it.
    template <class F>
    static void share(std::size_t count, const F& f, const FloatEnvironment& callers) {
        const FloatEnvironment own;
        callers.apply();
        const auto last = static_cast<std::ptrdiff_t>(count);
#if defined(_OPENMP)
#pragma omp for schedule(dynamic) nowait
#endif
        for (std::ptrdiff_t index = 0; index < last; ++index) f(static_cast<std::size_t>(index));
        own.apply();
    }

    int threads_ = 0;
};

}  // namespace sloop
