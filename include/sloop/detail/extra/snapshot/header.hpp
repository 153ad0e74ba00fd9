// The first bytes of a snapshot, which can be read without a world.
#pragma once

#include "../common/failure.hpp"
#include "output.hpp"

namespace sloop::detail {

inline constexpr char snapshot_magic[8] = {'\x89', 's', 'l', 'o', 'o', 'p', '\r', '\n'};
inline constexpr std::uint32_t snapshot_format = 2;
/// The magic, the format, the size and the capacity.
inline constexpr std::size_t header_size = 8 + 4 + 8 + 8;
inline constexpr std::size_t trailer_size = 8;

struct Header {
    std::size_t size = 0;
    std::size_t capacity = 0;
};

SLOOP_COLD inline void put_header(Writer& out, const Header& header) {
    out.bytes(snapshot_magic, sizeof snapshot_magic);
    out.fixed(snapshot_format, 4);
    out.fixed(header.size, 8);
    out.fixed(header.capacity, 8);
}

/// `bytes` is the start of a snapshot, and may be shorter than a header.
SLOOP_COLD inline bool get_header(std::span<const std::byte> bytes, Header& header, Failure& failure) noexcept {
    for (std::size_t i = 0; i < sizeof snapshot_magic && i < bytes.size(); ++i)
        if (bytes[i] != static_cast<std::byte>(snapshot_magic[i]))
            return failure.fail(Error::foreign, "this is not a sloop snapshot");
    if (bytes.size() < header_size)
        return failure.fail(Error::truncated, "the snapshot is truncated within its header");

    const std::uint64_t format = read_little_endian<std::uint32_t>(&bytes[8]);
    const auto size = read_little_endian<std::uint64_t>(&bytes[12]);
    const auto capacity = read_little_endian<std::uint64_t>(&bytes[20]);
    if (format > snapshot_format)
        return failure.fail(Error::newer_format, "the snapshot has the newer format ", format,
                            ", and this sloop reads up to ", std::uint64_t{snapshot_format});
    if (format == 0 || size < header_size + trailer_size || capacity > std::uint64_t{1} << 32)
        return failure.fail(Error::corrupt, "the snapshot is corrupt: its header is impossible");
    header = {static_cast<std::size_t>(size), static_cast<std::size_t>(capacity)};
    return (header.size == size && header.capacity == capacity) ||
           failure.fail(Error::past_limit, "the snapshot is too large for this machine");
}

}  // namespace sloop::detail
