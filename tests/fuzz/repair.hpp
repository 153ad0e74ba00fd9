// Lets a mutated snapshot past the checks of its size and its seal, so that it reaches the parser.
#pragma once

#include <vector>

#include <sloop/snapshot.hpp>

namespace fuzz {

inline std::vector<std::byte> repaired(std::span<const std::byte> input) {
    using namespace sloop::detail;
    constexpr std::size_t size_offset = 12;
    std::vector<std::byte> bytes(input.begin(), input.end());
    if (bytes.size() < header_size + trailer_size) return bytes;
    write_little_endian(&bytes[size_offset], std::uint64_t{bytes.size()});
    Hash hash;
    hash.add(bytes.data(), bytes.size() - trailer_size);
    write_little_endian(&bytes[bytes.size() - trailer_size], hash.value());
    return bytes;
}

}  // namespace fuzz
