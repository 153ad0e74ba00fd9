// Where a snapshot's bytes go. The same encoding runs against a Counter, to learn a size, and a Writer.
#pragma once

#include <span>

#include "../../base/callback.hpp"
#include "hash.hpp"

namespace sloop::detail {

/// The most that a sink is given, or a source is asked for, at once. It is a buffer on the stack.
inline constexpr std::size_t chunk_size = sizeof(void*) >= 8 ? 4096 : 128;

class Counter {
public:
    constexpr void bytes(const void*, std::size_t count) noexcept { size += count; }
    constexpr void byte(std::uint8_t) noexcept { ++size; }

    template <class Unsigned>
    constexpr void fixed(Unsigned) noexcept {
        size += sizeof(Unsigned);
    }

    constexpr void varint(std::uint64_t value) noexcept {
        for (++size; value >= 0x80; value >>= 7) ++size;
    }

    std::size_t size = 0;
};

using Drain = Callback<std::span<const std::byte>>;

/// For bytes that are wanted only in the buffer, or only for their hash.
inline constexpr Drain no_drain{[](void*, std::span<const std::byte>) { return true; }, nullptr};

/// Fills a buffer, and hashes and hands on each full one. After a failure it takes bytes and drops them.
class Writer {
public:
    Writer(std::span<std::byte> buffer, Drain drain) noexcept
        : first_(buffer.data()), at_(first_), last_(first_ + buffer.size()), drain_(drain) {}

    SLOOP_INLINE void bytes(const void* from, std::size_t count) {
        if (count > room()) return spill(static_cast<const std::byte*>(from), count);
        std::memcpy(at_, from, count);
        at_ += count;
    }

    SLOOP_INLINE void byte(std::uint8_t value) { bytes(&value, 1); }

    template <class Unsigned>
    SLOOP_INLINE void fixed(Unsigned value) {
        std::byte encoded[sizeof value];
        write_little_endian(encoded, value);
        bytes(encoded, sizeof encoded);
    }

    /// Seven bits a byte, lowest first; the top bit says that more follow.
    SLOOP_INLINE void varint(std::uint64_t value) {
        for (; value >= 0x80; value >>= 7) byte(static_cast<std::uint8_t>(value | 0x80));
        byte(static_cast<std::uint8_t>(value));
    }

    /// Of all bytes so far.
    [[nodiscard]] std::uint64_t checksum() const noexcept {
        Hash all = hash_;
        all.add(first_, static_cast<std::size_t>(at_ - first_));
        return all.value();
    }

    /// Hands on the rest, and returns whether every chunk was taken.
    bool finish() {
        sound_ = sound_ && drain_({first_, at_});
        return sound_;
    }

private:
    [[nodiscard]] SLOOP_INLINE std::size_t room() const noexcept { return static_cast<std::size_t>(last_ - at_); }

    SLOOP_NOINLINE void spill(const std::byte* from, std::size_t count) {
        while (count > 0) {
            if (room() == 0) {
                hash_.add(first_, static_cast<std::size_t>(last_ - first_));
                finish();
                at_ = first_;
            }
            const std::size_t taken = count < room() ? count : room();
            std::memcpy(at_, from, taken);
            at_ += taken;
            from += taken;
            count -= taken;
        }
    }

    std::byte* first_;
    std::byte* at_;
    std::byte* last_;
    Drain drain_;
    Hash hash_;
    bool sound_ = true;
};

template <class Out>
constexpr void put_name(Out& out, const char* name) {
    std::size_t size = 0;
    while (name[size] != '\0') ++size;
    out.varint(size);
    for (std::size_t i = 0; i < size; ++i) out.byte(static_cast<std::uint8_t>(name[i]));
}

/// Small numbers of either sign become small.
constexpr std::uint64_t zigzag(std::int64_t value) noexcept {
    return static_cast<std::uint64_t>(value) << 1 ^ static_cast<std::uint64_t>(value >> 63);
}

constexpr std::int64_t unzigzag(std::uint64_t value) noexcept {
    return static_cast<std::int64_t>(value >> 1 ^ (0 - (value & 1)));
}

}  // namespace sloop::detail
