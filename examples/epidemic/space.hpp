// The square that agents live on. Its edges wrap around, and agents meet if they are in the same cell.
#pragma once

#include <array>
#include <cstdint>

#include "parameters.hpp"

namespace epidemic {

/// Lengths are whole numbers, so that no compiler or processor can round them differently.
inline constexpr std::int32_t cell_length = 256;

struct Position {
    std::int32_t x, y;
};

struct Velocity {
    std::int16_t x, y;
};

inline std::array<std::uint32_t, 2> cell_of(Position at) {
    return {static_cast<std::uint32_t>(at.x) / cell_length, static_cast<std::uint32_t>(at.y) / cell_length};
}

class Space {
public:
    explicit Space(const Parameters& p) : length_(static_cast<std::int32_t>(side_for(p)) * cell_length) {}

    [[nodiscard]] std::int32_t length() const { return length_; }

    [[nodiscard]] Position moved(Position from, Velocity by) const {
        return {wrap(from.x + by.x), wrap(from.y + by.y)};
    }

private:
    /// The square root of the number of cells, rounded to the nearest.
    static std::size_t side_for(const Parameters& p) {
        const auto cells = static_cast<std::size_t>(static_cast<double>(p.agents) / p.density);
        std::size_t side = 1;
        while (side * (side + 1) < cells) ++side;
        return side;
    }

    [[nodiscard]] std::int32_t wrap(std::int32_t x) const {
        return 0 <= x && x < length() ? x : (x % length() + length()) % length();
    }

    std::int32_t length_;
};

}  // namespace epidemic
