// Where a grid keeps its entries: sorted by bucket, with a table of where each bucket starts.
//
//   starts   | 0 | 2 | 2 | 3 | 5 | ...         one more than there are buckets, which are a power of two
//              |    \ /    |   |
//   entries  | a  b | c  | d  e | ... | pad    each a point and a handle; within a bucket, by index
//
// Space has no bounds, so cells share buckets. A row of cells along x starts at a bucket that is hashed from its y and
// z, and goes on through the next ones, around the end of the table. So a search reads one run of entries for each row.
#pragma once

#include <array>
#include <span>

#include "../../base/array.hpp"
#include "sieve.hpp"

namespace sloop::detail {

template <class Entry, std::size_t dimensions, std::size_t fixed_capacity>
class Buckets {
public:
    using Index = std::conditional_t<fixed_capacity <= 0xffff, std::uint16_t, std::uint32_t>;

    /// The most that `distinct_width` can be.
    static constexpr std::uint32_t widest = 8;

    constexpr void bind(Arena& arena, std::size_t count) noexcept {
        capacity_.size = count;
        entries_.bind(arena, with_padding(count));
        starts_.bind(arena, most_buckets(count) + 1);
    }

    [[nodiscard]] SLOOP_INLINE std::size_t capacity() const noexcept { return capacity_.get(); }
    [[nodiscard]] SLOOP_INLINE std::size_t size() const noexcept { return size_; }
    [[nodiscard]] SLOOP_INLINE std::uint32_t bucket_count() const noexcept { return mask_ + 1; }
    [[nodiscard]] SLOOP_INLINE const Entry* begin() const noexcept { return entries_.items; }

    /// No two cells of a box share a bucket if it is at most this many cells along each axis.
    [[nodiscard]] SLOOP_INLINE std::uint32_t distinct_width() const noexcept { return distinct_width_; }

    template <class Cell>
    [[nodiscard]] SLOOP_INLINE std::uint32_t bucket_of(const std::array<Cell, dimensions>& cell) const noexcept {
        std::uint32_t row = static_cast<std::uint32_t>(cell[1]) * y_step;
        if constexpr (dimensions == 3) row += static_cast<std::uint32_t>(cell[2]) * z_step;
        return ((row >> shift_) + static_cast<std::uint32_t>(cell[0])) & mask_;
    }

    [[nodiscard]] SLOOP_INLINE std::uint32_t start_of(std::uint32_t bucket) const noexcept {
        return starts_.items[bucket];
    }

    /// Calls `f(first, last)` on the entries from `first`, which is in `bucket`, to the end of `width` buckets. That is
    /// two runs if it passes the end of the table.
    template <class F>
    SLOOP_INLINE void each_run(std::uint32_t first, std::uint32_t bucket, std::uint32_t width, F f) const {
        for (std::uint32_t stop = bucket + width;; stop -= bucket_count(), first = 0) {
            const bool last_run = stop <= bucket_count();
            f(first, start_of(last_run ? stop : bucket_count()));
            if (last_run) [[likely]]
                return;
        }
    }

    // A counting sort: `reset`, `count` each entry, `make_room`, `place` each entry, `finish`.

    /// Empties it, and sizes the table for about that many entries, so that a few are quick to sort in a large world.
    void reset(std::size_t expected) noexcept {
        const std::size_t most = most_buckets(capacity());
        const std::size_t count = expected >= most / 4 ? most : most_buckets(4 * expected);
        size_ = 0;
        for (std::size_t i = 0; i <= count; ++i) starts_.items[i] = 0;
        if (count == bucket_count()) return;
        mask_ = static_cast<std::uint32_t>(count - 1);
        shift_ = static_cast<std::uint32_t>(32 - lowest_set(count));
        distinct_width_ = 1;
        while (distinct_width_ < widest && is_distinct(distinct_width_ + 1)) ++distinct_width_;
    }

    /// Scratch space for a build. `place` does not overwrite it, as long as all the entries would fit in it.
    [[nodiscard]] std::span<Entry> upper_half() noexcept { return {entries_.items + capacity() / 2, capacity() / 2}; }

    SLOOP_INLINE void count(std::uint32_t bucket) noexcept { ++starts_.items[bucket + 1]; }

    /// Turns the counts into offsets. Each bucket's start is stored one element too high, and `place` advances it until
    /// it is the next bucket's start.
    void make_room() noexcept {
        Index* const starts = starts_.items;
        Index total = 0;
        for (std::size_t i = 1, last = bucket_count(); i <= last; ++i)
            total = static_cast<Index>(total + std::exchange(starts[i], total));
    }

    /// False if the bucket would run past the `total` that was counted.
    SLOOP_INLINE bool place(std::uint32_t bucket, const Entry& entry, std::size_t total) noexcept {
        const Index at = starts_.items[bucket + 1]++;
        if (at >= total) return false;
        entries_.items[at] = entry;
        return true;
    }

    void finish(std::size_t total) noexcept { size_ = total; }

private:
    // The fractions of the golden ratio and of the root of 2, times 2^32. Their multiples spread most evenly.
    static constexpr std::uint32_t y_step = 0x9e3779b9, z_step = 0x6a09e667;

    static constexpr std::size_t with_padding(std::size_t count) noexcept {
        return count > none - sieve_width ? none : count + sieve_width;
    }

    static constexpr std::size_t most_buckets(std::size_t capacity) noexcept {
        std::size_t count = 16;
        while (count < capacity && count < (std::size_t{1} << 30)) count *= 2;
        return count;
    }

    /// Whether the rows of a box of that width all start at least that far apart.
    [[nodiscard]] bool is_distinct(std::uint32_t width) const noexcept {
        const auto apart = [&](std::uint32_t step) { return step >> shift_ >= width && (0 - step) >> shift_ >= width; };
        for (std::uint32_t z = 0; z < (dimensions == 3 ? width : 1); ++z)
            for (std::uint32_t y = z == 0 ? 1 : 0; y < width; ++y)
                if (!apart(z * z_step + y * y_step) || !apart(z * z_step - y * y_step)) return false;
        return true;
    }

    Array<Entry, with_padding(fixed_capacity)> entries_;
    Array<Index, fixed_capacity == dynamic ? dynamic : most_buckets(fixed_capacity) + 1> starts_;
    SLOOP_NO_UNIQUE_ADDRESS Extent<fixed_capacity, Buckets> capacity_;
    std::size_t size_ = 0;
    std::uint32_t mask_ = 0, shift_ = 0, distinct_width_ = 0;
};

}  // namespace sloop::detail
