// XXH64 with seed 0, the checksum of the snapshot format. It is written out here so that firmware needs no library.
#pragma once

#include <bit>
#include <cstring>

#include "../../base/basics.hpp"

namespace sloop::detail {

template <class Unsigned>
SLOOP_INLINE Unsigned read_little_endian(const std::byte* bytes) noexcept {
    Unsigned value = 0;
    if constexpr (std::endian::native == std::endian::little) std::memcpy(&value, bytes, sizeof value);
    else
        for (std::size_t i = 0; i < sizeof value; ++i) value |= static_cast<Unsigned>(bytes[i]) << 8 * i;
    return value;
}

template <class Unsigned>
SLOOP_INLINE void write_little_endian(std::byte* bytes, Unsigned value) noexcept {
    if constexpr (std::endian::native == std::endian::little) std::memcpy(bytes, &value, sizeof value);
    else
        for (std::size_t i = 0; i < sizeof value; ++i) bytes[i] = static_cast<std::byte>(value >> 8 * i);
}

class Hash {
public:
    SLOOP_NOINLINE void add(const std::byte* bytes, std::size_t size) noexcept {
        const auto waiting = static_cast<std::size_t>(total_ % stripe);
        total_ += size;
        if (waiting != 0) {
            const std::size_t taken = size < stripe - waiting ? size : stripe - waiting;
            std::memcpy(rest_ + waiting, bytes, taken);
            if (waiting + taken < stripe) return;
            add_stripes(rest_, 1);
            bytes += taken;
            size -= taken;
        }
        add_stripes(bytes, size / stripe);
        std::memcpy(rest_, bytes + size / stripe * stripe, size % stripe);
    }

    [[nodiscard]] SLOOP_COLD std::uint64_t value() const noexcept {
        std::uint64_t hash = prime5;
        if (total_ >= stripe) {
            hash =
                std::rotl(lanes_[0], 1) + std::rotl(lanes_[1], 7) + std::rotl(lanes_[2], 12) + std::rotl(lanes_[3], 18);
            for (const std::uint64_t lane : lanes_) hash = (hash ^ mix(0, lane)) * prime1 + prime4;
        }
        hash += total_;

        const std::byte* at = rest_;
        const std::byte* const last = rest_ + total_ % stripe;
        for (; last - at >= 8; at += 8)
            hash = std::rotl(hash ^ mix(0, read_little_endian<std::uint64_t>(at)), 27) * prime1 + prime4;
        for (; last - at >= 4; at += 4)
            hash = std::rotl(hash ^ read_little_endian<std::uint32_t>(at) * prime1, 23) * prime2 + prime3;
        for (; at != last; ++at) hash = std::rotl(hash ^ static_cast<std::uint64_t>(*at) * prime5, 11) * prime1;

        hash = (hash ^ hash >> 33) * prime2;
        hash = (hash ^ hash >> 29) * prime3;
        return hash ^ hash >> 32;
    }

private:
    static constexpr std::size_t stripe = 32;
    static constexpr std::uint64_t prime1 = 0x9e3779b185ebca87;
    static constexpr std::uint64_t prime2 = 0xc2b2ae3d27d4eb4f;
    static constexpr std::uint64_t prime3 = 0x165667b19e3779f9;
    static constexpr std::uint64_t prime4 = 0x85ebca77c2b2ae63;
    static constexpr std::uint64_t prime5 = 0x27d4eb2f165667c5;

    SLOOP_INLINE static std::uint64_t mix(std::uint64_t lane, std::uint64_t input) noexcept {
        return std::rotl(lane + input * prime2, 31) * prime1;
    }

    void add_stripes(const std::byte* bytes, std::size_t count) noexcept {
        if (small_code) {
            for (std::size_t i = 0; i < 4 * count; ++i)
                lanes_[i % 4] = mix(lanes_[i % 4], read_little_endian<std::uint64_t>(bytes + 8 * i));
            return;
        }
        auto [a, b, c, d] = lanes_;
        for (; count > 0; --count, bytes += stripe) {
            a = mix(a, read_little_endian<std::uint64_t>(bytes));
            b = mix(b, read_little_endian<std::uint64_t>(bytes + 8));
            c = mix(c, read_little_endian<std::uint64_t>(bytes + 16));
            d = mix(d, read_little_endian<std::uint64_t>(bytes + 24));
        }
        lanes_[0] = a;
        lanes_[1] = b;
        lanes_[2] = c;
        lanes_[3] = d;
    }

    std::uint64_t lanes_[4] = {prime1 + prime2, prime2, 0, 0 - prime1};
    std::uint64_t total_ = 0;
    std::byte rest_[stripe]{};
};

}  // namespace sloop::detail
