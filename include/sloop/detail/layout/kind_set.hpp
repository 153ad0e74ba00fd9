// A set of kinds, one bit for each rank. `World::Mask` is this set as users see it.
//
//     bytes[0]: ranks 7..0 | bytes[1]: ranks 15..8 | ...
#pragma once

#include "../base/bits.hpp"

namespace sloop::detail {

/// A slice is eight neighbouring ranks. The bytes are public so that a set can be a template argument.
template <std::size_t slices>
struct KindSet {
    std::uint8_t bytes[slices]{};

    /// A rank of `none` is skipped.
    template <std::size_t count>
    static constexpr KindSet of(const std::size_t (&ranks)[count]) noexcept {
        KindSet set;
        for (const std::size_t rank : ranks)
            if (rank != none) set.insert(rank);
        return set;
    }

    [[nodiscard]] SLOOP_INLINE static constexpr std::uint8_t flag(std::size_t rank) noexcept {
        return static_cast<std::uint8_t>(1U << rank % 8);
    }

    [[nodiscard]] SLOOP_INLINE constexpr bool has(std::size_t rank) const noexcept {
        return (bytes[rank / 8] & flag(rank)) != 0;
    }

    SLOOP_INLINE constexpr void insert(std::size_t rank) noexcept { bytes[rank / 8] |= flag(rank); }

    SLOOP_INLINE constexpr void erase(std::size_t rank) noexcept {
        bytes[rank / 8] &= static_cast<std::uint8_t>(~flag(rank));
    }

    [[nodiscard]] constexpr std::size_t size() const noexcept {
        std::size_t total = 0;
        for (const std::uint8_t slice : bytes) total += count_set(slice);
        return total;
    }

    [[nodiscard]] constexpr bool empty() const noexcept {
        unsigned any = 0;
        for (const std::uint8_t slice : bytes) any |= slice;
        return any == 0;
    }

    /// The member that has `index` members below it, or `none`.
    [[nodiscard]] constexpr std::size_t nth(std::size_t index) const noexcept {
        for (std::size_t slice = 0; slice < slices; ++slice) {
            const std::size_t here = count_set(bytes[slice]);
            if (index < here) {
                unsigned rest = bytes[slice];
                for (; index > 0; --index) rest &= rest - 1;
                return slice * 8 + lowest_set(rest);
            }
            index -= here;
        }
        return none;
    }

    friend constexpr bool operator==(const KindSet& a, const KindSet& b) noexcept { return (a ^ b).empty(); }

    friend constexpr KindSet operator|(KindSet a, const KindSet& b) noexcept {
        for (std::size_t slice = 0; slice < slices; ++slice) a.bytes[slice] |= b.bytes[slice];
        return a;
    }

    friend constexpr KindSet operator&(KindSet a, const KindSet& b) noexcept {
        for (std::size_t slice = 0; slice < slices; ++slice) a.bytes[slice] &= b.bytes[slice];
        return a;
    }

    friend constexpr KindSet operator^(KindSet a, const KindSet& b) noexcept {
        for (std::size_t slice = 0; slice < slices; ++slice) a.bytes[slice] ^= b.bytes[slice];
        return a;
    }

    friend constexpr KindSet operator-(const KindSet& a, const KindSet& b) noexcept { return a ^ (a & b); }
};

}  // namespace sloop::detail
