// How many bytes one part of a world takes, inside the object and in the caller's memory.
#pragma once

#include "../../../pool.hpp"
#include "../../state/binding.hpp"

namespace sloop::detail {

/// Shows whether `count` bytes fit into the tail padding of `Part`.
template <class Part, std::size_t count>
struct Followed {
    SLOOP_NO_UNIQUE_ADDRESS Part part;
    char after[count];
};

/// How many bytes of tail padding the compiler may reuse for the member after `Part`. It is a binary search from `low`
/// to `high`.
template <class Part, std::size_t low = 0, std::size_t high = alignof(Part)>
constexpr std::size_t reusable_tail() noexcept {
    constexpr std::size_t middle = (low + high + 1) / 2;
    if constexpr (low == high) return low;
    else if constexpr (sizeof(Followed<Part, middle>) == sizeof(Part)) return reusable_tail<Part, middle, high>();
    else return reusable_tail<Part, low, middle - 1>();
}

/// The size of `Part` without its reusable tail padding, so that no byte is counted for two parts.
template <class Part>
inline constexpr std::size_t inner_bytes = std::is_empty_v<Part> ? 0 : sizeof(Part) - reusable_tail<Part>();

template <class State, class Part>
constexpr std::size_t footprint([[maybe_unused]] std::size_t capacity) noexcept {
    Arena outer;
    if constexpr (State::fixed_capacity == dynamic) measure_part<Part>(outer, capacity);
    return inner_bytes<Part> + outer.used();
}

/// The highest limit up to which a Pool of this kind's values is sure to take less than `bytes`, or 0 if there is none.
///
/// A Pool's limit is a template argument, so it cannot be measured at one that is chosen at run time. Instead this
/// measures a Pool of one value, and adds an upper bound for the growth of each of its members.
template <class State, class Entry>
constexpr std::size_t pool_limit_within(std::size_t bytes, std::size_t capacity) noexcept {
    using Value = typename State::template Value<Entry>;
    const std::uint64_t of_one =
        footprint<State, typename State::template Storage<Pool<Entry::kind, Value, 1>>>(capacity);
    const auto is_smaller = [&](std::uint64_t limit) {
        const std::uint64_t index_size = limit <= 0x100 ? 1 : limit <= 0x10000 ? 2 : 4;
        const bool listed = limit <= longest_shortlist && State::fixed_capacity > small_world;
        const std::uint64_t cells = (limit - 1) * (sizeof(Value) + (listed ? sizeof(Shortlist<1>) : 0));
        const std::uint64_t vacancies = limit / 8 + limit / 128;
        const std::uint64_t rounding = 4 * sizeof(MachineWord) + 2 * cell_alignment<Value>;
        return of_one + cells + (index_size - 1) * capacity + vacancies + rounding < bytes;
    };
    std::size_t low = 0;
    for (std::size_t high = capacity; high - low > 1;) {
        const std::size_t middle = low + (high - low) / 2;
        const bool smaller = is_smaller(middle) && (middle <= longest_shortlist || is_smaller(longest_shortlist));
        (smaller ? low : high) = middle;
    }
    return low;
}

}  // namespace sloop::detail
