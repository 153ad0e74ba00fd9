// Random numbers that depend only on the seed, the step, the phase and the agent. So threads share no generator, and
// there is no generator state to save.
#pragma once

#include <cstdint>

namespace epidemic {

/// A probability as an integer, in units of 2^-53. The conversion only truncates, so it is the same on every machine.
struct Chance {
    explicit Chance(double probability) : threshold(static_cast<std::uint64_t>(probability * 0x1p53)) {}
    std::uint64_t threshold;
};

/// SplitMix64.
class Random {
public:
    explicit Random(std::uint64_t seed) : state_(mix(seed + increment)) {}

    /// Derives an independent stream for a key, without advancing this one.
    [[nodiscard]] Random stream(std::uint64_t key) const { return Random(state_ + key * increment); }

    bool happens(Chance chance) { return next() >> 11 < chance.threshold; }

    /// From 0 to `bound - 1`.
    std::int32_t below(std::int32_t bound) {
        return static_cast<std::int32_t>(next() % static_cast<std::uint64_t>(bound));
    }

private:
    static constexpr std::uint64_t increment = 0x9e3779b97f4a7c15;

    static std::uint64_t mix(std::uint64_t bits) {
        bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9;
        bits = (bits ^ bits >> 27) * 0x94d049bb133111eb;
        return bits ^ bits >> 31;
    }

    std::uint64_t next() { return mix(state_ += increment); }

    std::uint64_t state_;
};

}  // namespace epidemic
