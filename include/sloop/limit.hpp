// A storage's limit: a number, or a share of the world's capacity.
#pragma once

#include "detail/base/enter.hpp"

#include "detail/base/basics.hpp"

namespace sloop {
namespace detail {

struct Share {
    std::size_t divisor;
};

template <auto limit>
constexpr bool check_limit() noexcept {
    bool valid = false;
    if constexpr (std::is_integral_v<decltype(limit)>) valid = limit > 0 && static_cast<std::size_t>(limit) != dynamic;
    else if constexpr (std::is_convertible_v<decltype(limit), Share>) valid = limit.divisor > 0;
    return valid;
}

/// How many cells a limit allows. A dynamic capacity gives `dynamic`, so that all cells lie in the caller's memory.
template <auto limit>
constexpr std::size_t cells_for(std::size_t capacity) noexcept {
    static_assert(check_limit<limit>(), "sloop: a limit is a positive number, or one_in() of one");
    if constexpr (!check_limit<limit>()) return 1;
    else if constexpr (std::is_integral_v<decltype(limit)>)
        return capacity == dynamic ? dynamic : static_cast<std::size_t>(limit);
    else return groups_of(limit.divisor, capacity);
}

}  // namespace detail

/// As a limit: the capacity divided by `divisor`, rounded up.
constexpr detail::Share one_in(std::size_t divisor) noexcept {
    return {divisor};
}

}  // namespace sloop

#include "detail/base/leave.hpp"
