// Tests runs of a grid's entries against circles or spheres, and reports those inside, in order.
//
// A branch on each distance would be mispredicted too often. So where there are vectors, the entries inside are listed
// with no branch, and reported later in one loop:
//
//   found    | 7 | 9 | 40 | ...     the index of an entry that is inside
//   askers   | 5 | 5 |  6 | ...     for pairs, the entry whose circle it is in
#pragma once

#include <array>

#include "vectors.hpp"

namespace sloop::detail {

/// A sieve reads this many entries at once, so the last entry needs readable ones after it.
inline constexpr std::uint32_t sieve_width = 8;

/// Calls `f(index)`, or for `pairs` `f(asker, index)`, by the time that `flush` returns. The radius must pass
/// `Axis::is_ordinary`. `vectors` is a parameter so that files built with and without -Os can be linked together.
template <class Axis, class Entry, bool pairs, class F, bool vectors = has_vectors<typename Axis::Square>>
class Sieve {
    using Point = decltype(Entry::at);
    using T = typename Point::value_type;
    static constexpr std::size_t batch = 64;
    static constexpr std::size_t room = vectors ? batch + sieve_width : 1;

public:
    /// They lie outside the sieve, so that its other members can stay in registers.
    struct Lists {
        std::uint32_t found[room], askers[pairs ? room : 1];
    };

    SLOOP_INLINE Sieve(const Entry* entries, T radius, F& f, Lists& lists) noexcept
        : entries_(entries), limit_(Axis::square(radius, 0)), f_(f), lists_(lists) {}

    /// Tests entries `first` up to `last`.
    SLOOP_INLINE void test(const Point& centre, std::uint32_t asker, std::uint32_t first, std::uint32_t last) {
        if constexpr (vectors) {
            for (std::uint32_t left = last - first;; first += sieve_width, left -= sieve_width) {
                test_eight(centre, asker, first, (1U << (left < sieve_width ? left : sieve_width)) - 1);
                if (count_ >= batch) [[unlikely]]
                    flush();
                if (left <= sieve_width) return;
            }
        } else {
            for (; first < last; ++first) {
                const Point& at = entries_[first].at;
                auto sum = Axis::square(at[0], centre[0]) + Axis::square(at[1], centre[1]);
                if constexpr (std::tuple_size_v<Point> == 3) sum += Axis::square(at[2], centre[2]);
                if (sum <= limit_) report(asker, first);
            }
        }
    }

    SLOOP_INLINE void flush() {
        if constexpr (vectors) {
            for (std::size_t i = 0; i < count_; ++i) report(pairs ? lists_.askers[i] : 0, lists_.found[i]);
            count_ = 0;
        }
    }

private:
    SLOOP_INLINE void report([[maybe_unused]] std::uint32_t asker, std::uint32_t index) {
        if constexpr (pairs) f_(asker, index);
        else f_(index);
    }

    SLOOP_INLINE void test_eight(const Point& centre, [[maybe_unused]] std::uint32_t asker, std::uint32_t first,
                                 unsigned wanted) noexcept {
        using V = Vectors<T>;
        if constexpr (pairs) {
            V::fill(lists_.askers + count_, asker);
            V::fill(lists_.askers + count_ + 4, asker);
        }
        const Entry* const entries = entries_ + first;
        count_ += V::list(V::within(entries, centre, limit_) & wanted, first, lists_.found + count_);
        count_ += V::list(V::within(entries + 4, centre, limit_) & wanted >> 4, first + 4, lists_.found + count_);
    }

    const Entry* entries_;
    typename Axis::Square limit_;
    F& f_;
    Lists& lists_;
    std::size_t count_ = 0;
};

}  // namespace sloop::detail
