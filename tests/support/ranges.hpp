// What every range that sloop hands out must allow.
#pragma once

#include <algorithm>
#include <ranges>
#include <vector>

namespace testing {

/// The `expected` values must be distinct.
template <class Range, class T>
void check_range(const Range& range, const std::vector<T>& expected) {
    static_assert(std::ranges::forward_range<Range> && std::ranges::common_range<Range>);
    CHECK(std::vector(range.begin(), range.end()) == expected);
    CHECK(std::distance(range.begin(), range.end()) == std::ssize(expected));
    CHECK(std::find_if(range.begin(), range.end(), [](const T&) { return false; }) == range.end());
    if (expected.size() < 2) return;

    auto second = std::find_if(range.begin(), range.end(), [&](const T& value) { return value == expected[1]; });
    CHECK(second == std::next(range.begin()));
    CHECK(second != range.begin());
    CHECK(*second++ == expected[1]);
    CHECK(std::distance(range.begin(), second) == 2);
#ifndef __EMSCRIPTEN__  // whose library lacks these
    CHECK(std::ranges::equal(range, expected));
    CHECK(*std::ranges::max_element(range) == *std::ranges::max_element(expected));
#endif
}

}  // namespace testing
