// A set of kinds, one bit for each rank. `World::Mask` is this set as users see it.
//
//     parts[0]: ranks 63..0 | parts[1]: ranks 127..64 | ...       a small layout has one narrower part
#pragma once

#include "../base/basics.hpp"

namespace sloop::detail {

/// The parts are public so that a set can be a template argument.
template <std::size_t kinds>
struct KindSet {
    static constexpr std::size_t width = kinds <= 8 ? 8 : kinds <= 16 ? 16 : kinds <= 32 ? 32 : word_size;
    static constexpr std::size_t part_count = groups_of(width, kinds);
    using Part = UnsignedOf<width>;

    Part parts[part_count];

    /// It assigns every part explicitly. GCC 12 confuses template arguments whose arrays were only partly written, such
    /// as {1, 0} and {0, 1}.
    SLOOP_ALWAYS_INLINE constexpr KindSet() noexcept {  // NOLINT(*-member-init)
        for (Part& part : parts) part = 0;
    }

    /// A rank of `none` is skipped.
    template <std::size_t count>
    static constexpr KindSet of(const std::size_t (&ranks)[count]) noexcept {
        KindSet set;
        for (const std::size_t rank : ranks)
            if (rank != none) set.insert(rank);
        return set;
    }

    [[nodiscard]] SLOOP_INLINE constexpr bool has(std::size_t rank) const noexcept {
        return (parts[rank / width] >> rank % width & 1) != 0;
    }

    SLOOP_INLINE constexpr void insert(std::size_t rank) noexcept {
        parts[rank / width] |= static_cast<Part>(Part{1} << rank % width);
    }

    SLOOP_INLINE constexpr void erase(std::size_t rank) noexcept {
        parts[rank / width] &= static_cast<Part>(~(Part{1} << rank % width));
    }

    /// Calls `f(rank)` on the members, lowest first.
    template <class F>
    SLOOP_ALWAYS_INLINE constexpr void each(F f) const {
        for (std::size_t part = 0; part < part_count; ++part) {
            MachineWord rest = parts[part];
            if constexpr (small_code) {
                // It shifts, since a small chip may have no instruction that finds a set bit.
                for (std::size_t rank = part * width; rest != 0; rest >>= 1, ++rank)
                    if ((rest & 1) != 0) f(rank);
            } else {
                for (; rest != 0; rest &= rest - 1) f(part * width + lowest_set(rest));
            }
        }
    }

    [[nodiscard]] constexpr std::size_t size() const noexcept {
        std::size_t total = 0;
        for (const Part part : parts) total += count_set(part);
        return total;
    }

    [[nodiscard]] SLOOP_INLINE constexpr bool empty() const noexcept {
        MachineWord any = 0;
        for (const Part part : parts) any |= part;
        return any == 0;
    }

    /// The member that has `index` members below it, or `none`.
    [[nodiscard]] constexpr std::size_t nth(std::size_t index) const noexcept {
        for (std::size_t part = 0; part < part_count; ++part)
            for (MachineWord rest = parts[part]; rest != 0; rest &= rest - 1)
                if (index-- == 0) return part * width + lowest_set(rest);
        return none;
    }

    friend constexpr bool operator==(const KindSet& a, const KindSet& b) noexcept {
        return ((a - b) | (b - a)).empty();
    }

    friend constexpr KindSet operator|(KindSet a, const KindSet& b) noexcept {
        for (std::size_t part = 0; part < part_count; ++part) a.parts[part] |= b.parts[part];
        return a;
    }

    friend constexpr KindSet operator&(KindSet a, const KindSet& b) noexcept {
        for (std::size_t part = 0; part < part_count; ++part) a.parts[part] &= b.parts[part];
        return a;
    }

    friend constexpr KindSet operator-(KindSet a, const KindSet& b) noexcept {
        for (std::size_t part = 0; part < part_count; ++part) a.parts[part] &= static_cast<Part>(~b.parts[part]);
        return a;
    }
};

template <auto set, std::size_t... index>
std::index_sequence<set.nth(index)...> list_ranks(std::index_sequence<index...>);

/// The members of a constant set, as a pack to fold over.
template <auto set>
using RanksIn = decltype(list_ranks<set>(std::make_index_sequence<set.size()>{}));

}  // namespace sloop::detail
