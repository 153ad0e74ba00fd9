// Handles in the standard library's hash tables and streams.
#pragma once

#include "detail/base/enter.hpp"

#include <functional>
#include <ostream>
#include <string>

#include "entity.hpp"

namespace sloop {

/// Writes `index:generation` in decimal, or `null`, as one field.
template <unsigned index_bits, unsigned generation_bits>
std::ostream& operator<<(std::ostream& out, BasicEntity<index_bits, generation_bits> entity) {
    return out << (entity ? std::to_string(entity.index()) + ':' + std::to_string(entity.generation()) : "null");
}

}  // namespace sloop

template <unsigned index_bits, unsigned generation_bits>
struct std::hash<sloop::BasicEntity<index_bits, generation_bits>> {
    /// The bits are mixed, because many tables use only the low ones, which hold the generation and are mostly equal.
    std::size_t operator()(sloop::BasicEntity<index_bits, generation_bits> entity) const noexcept {
        const std::uint64_t mixed = std::uint64_t{entity.bits()} * 0x9e3779b97f4a7c15U;
        return static_cast<std::size_t>(mixed ^ mixed >> 32);
    }
};

#include "detail/base/leave.hpp"
