// What a workload is, and how it gets timed and checked. See bench/README.md.
#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <utility>

namespace bench {

/// One contender's version of a case. The constructor builds its world.
class Workload {
public:
    Workload() = default;
    Workload(const Workload&) = delete;
    Workload& operator=(const Workload&) = delete;
    virtual ~Workload() = default;

    /// Runs before each step: off the clock in a case that `prepares`, and on it in one that is measured in `halves`.
    virtual void prepare() {}

    /// The work that is timed.
    virtual void step() = 0;

    /// A digest of all that the steps have computed. It must not depend on the order of entities.
    virtual std::uint64_t result() = 0;

    /// Heap memory that the benchmark holds for itself, such as a list of handles. `Measure::memory` leaves it out.
    [[nodiscard]] virtual std::size_t bytes_outside_the_world() const { return 0; }

    /// The size of what the last step wrote, for the counter `written`.
    [[nodiscard]] virtual std::size_t bytes_written() const { return 0; }
};

enum class Measure {
    mean,     ///< The time of a step, over many.
    halves,   ///< The time of `prepare` and `step` together, and of each as the counters `changes` and `systems`.
    slowest,  ///< The counters `median` and `slowest`, over single steps.
    memory,   ///< The counter `bytes`: the heap memory of the aged workload, including the object itself.
};

/// A piece of work. After the `ageing` steps, which are not timed, all its contenders must have the same result.
struct Case {
    std::string name;
    std::size_t population = 0;
    std::size_t ageing = 20;
    /// Whether `prepare` runs before each timed step, with the clock paused.
    bool prepares = false;
    /// If the steps differ in a cycle, its length: each repetition then times just that many.
    std::size_t steps = 0;
    Measure measure = Measure::mean;
    /// The result after ageing, where it is known in advance.
    std::optional<std::uint64_t> expected{};
};

using Factory = std::unique_ptr<Workload> (*)(std::size_t population);

void enter(const Case& work, const char* contender, Factory factory);

/// Registers the benchmark `case/contender`. T is built from the population, which `--small` may lower.
template <class T>
void enter(const Case& work, const char* contender) {
    enter(work, contender, [](std::size_t population) { return std::unique_ptr<Workload>(new T(population)); });
}

/// A file's static Family enters its cases when the program starts.
struct Family {
    explicit Family(void (*enter_cases)()) noexcept;
};

constexpr std::size_t capacity_for(std::size_t population) {
    return population + population / 4;
}

/// A linear congruential generator: one multiplication a number, so that it adds little to any contender's time.
class Random {
public:
    std::uint32_t next() {
        state_ = state_ * 6364136223846793005U + 1442695040888963407U;
        return static_cast<std::uint32_t>(state_ >> 32);
    }

    std::size_t below(std::size_t limit) { return static_cast<std::size_t>(std::uint64_t{next()} * limit >> 32); }

    /// From -1 up to 1.
    float real() { return static_cast<float>(static_cast<std::int32_t>(next())) * 0x1p-31F; }

    /// Not `std::shuffle`, whose order differs between standard libraries.
    void shuffle(auto& items) {
        for (std::size_t left = items.size(); left > 1; --left) std::swap(items[left - 1], items[below(left)]);
    }

private:
    std::uint64_t state_ = 1;
};

/// A hash of 32-bit values, in order. Add up the digests of several entities, so that their order does not matter.
template <class... Values>
std::uint64_t digest(Values... values) {
    std::uint64_t hash = 1;
    for (const std::uint32_t bits : {std::bit_cast<std::uint32_t>(values)...}) {
        hash = (hash + bits) * 0x9e3779b97f4a7c15U;
        hash ^= hash >> 29;
    }
    return hash;
}

}  // namespace bench
