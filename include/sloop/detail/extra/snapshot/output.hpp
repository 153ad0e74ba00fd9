// Where a snapshot's bytes go. The same encoding runs twice: to count them, and to write them.
#pragma once

#include <span>

#include "../../base/callback.hpp"
#include "hash.hpp"

namespace sloop::detail {

/// The most that a sink is given, or a source is asked for, at once. It is a buffer on the stack.
inline constexpr std::size_t chunk_size = sizeof(void*) >= 8 ? 4096 : 128;

constexpr std::size_t varint_size(std::uint64_t value) noexcept {
    std::size_t size = 1;
    for (; value >= 0x80; value >>= 7) ++size;
    return size;
}

inline constexpr std::size_t longest_varint = 10;

/// Seven bits a byte, lowest first; the top bit says that more follow. Returns the end.
SLOOP_INLINE std::byte* put_varint(std::byte* to, std::uint64_t value) noexcept {
    for (; value >= 0x80; value >>= 7) *to++ = static_cast<std::byte>(value | 0x80);
    *to++ = static_cast<std::byte>(value);
    return to;
}

using Drain = Callback<std::span<const std::byte>>;

/// Discards each chunk, for a caller that wants only the buffer's contents or the hash.
inline constexpr Drain no_drain{[](void*, std::span<const std::byte>) { return true; }, nullptr};

/// Tells a Writer or a Reader not to hash its bytes, which saves time and flash.
struct Unsealed {};

using Hasher = void (*)(Hash&, const std::byte*, std::size_t);

inline void add_to_hash(Hash& hash, const std::byte* bytes, std::size_t size) noexcept {
    hash.add(bytes, size);
}

/// Fills a buffer. Each time that is full, it is hashed and passed to the drain. Once the drain has failed, further
/// bytes are dropped.
class Writer {
public:
    Writer(std::span<std::byte> buffer, Drain drain) noexcept : Writer(buffer, drain, Unsealed{}) {
        hasher_ = add_to_hash;
    }

    Writer(std::span<std::byte> buffer, Drain drain, Unsealed) noexcept
        : first_(buffer.data()), at_(first_), last_(first_ + buffer.size()), drain_(drain) {}

    /// Makes a writer that only counts bytes.
    Writer() noexcept = default;

    [[nodiscard]] bool counts() const noexcept { return first_ == nullptr; }

    SLOOP_NOINLINE void bytes(const void* from, std::size_t count) {
        if (counts()) {
            counted += count;
        } else if (small_code || count > room()) {
            spill(static_cast<const std::byte*>(from), count);
        } else if (count != 0) {
            std::memcpy(at_, from, count);
            at_ += count;
        }
    }

    void byte(std::uint8_t value) { bytes(&value, 1); }

    /// The lowest `size` bytes of a number, lowest first.
    void fixed(std::uint64_t value, std::size_t size) {
        if (!small_code && room() >= sizeof value && size == sizeof value)
            return write_little_endian(std::exchange(at_, at_ + size), value);
        std::byte encoded[sizeof value];
        write_little_endian(encoded, value);
        bytes(encoded, size);
    }

    SLOOP_NOINLINE void varint(std::uint64_t value) {
        if (room() >= longest_varint) {
            at_ = put_varint(at_, value);
        } else {
            std::byte encoded[longest_varint];
            bytes(encoded, static_cast<std::size_t>(put_varint(encoded, value) - encoded));
        }
    }

    SLOOP_NOINLINE void name(const char* text) {
        const std::size_t size = std::strlen(text);
        varint(size);
        bytes(text, size);
    }

    /// For writing straight into the buffer: there are `room()` bytes from `cursor()` on.
    [[nodiscard]] SLOOP_INLINE std::size_t room() const noexcept { return static_cast<std::size_t>(last_ - at_); }
    [[nodiscard]] SLOOP_INLINE std::byte*& cursor() noexcept { return at_; }

    /// The hash of all the bytes so far.
    [[nodiscard]] std::uint64_t checksum() const noexcept {
        Hash all = hash_;
        all.add(first_, static_cast<std::size_t>(at_ - first_));
        return all.value();
    }

    /// Drains the buffer, and returns whether the drain accepted every chunk.
    bool finish() {
        sound_ = sound_ && drain_({first_, at_});
        return sound_;
    }

    std::size_t counted = 0;

private:
    SLOOP_NOINLINE void spill(const std::byte* from, std::size_t count) {
        while (count > 0) {
            if (room() == 0) {
                if (hasher_ != nullptr) hasher_(hash_, first_, static_cast<std::size_t>(last_ - first_));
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

    std::byte* first_ = nullptr;
    std::byte* at_ = nullptr;
    std::byte* last_ = nullptr;
    Drain drain_{};
    Hasher hasher_ = nullptr;
    Hash hash_;
    bool sound_ = true;
};

/// Maps 0, -1, 1, -2... to 0, 1, 2, 3..., so that small numbers of either sign make short varints.
constexpr std::uint64_t zigzag(std::int64_t value) noexcept {
    return static_cast<std::uint64_t>(value) << 1 ^ static_cast<std::uint64_t>(value >> 63);
}

constexpr std::int64_t unzigzag(std::uint64_t value) noexcept {
    return static_cast<std::int64_t>(value >> 1 ^ (0 - (value & 1)));
}

}  // namespace sloop::detail
