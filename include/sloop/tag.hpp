// Kinds that are a signature bit and nothing else.
#pragma once

#include "detail/base/enter.hpp"

#include "detail/layout/storage_concept.hpp"

namespace sloop {

template <auto kind>
struct Tag : detail::Entry<kind> {
    using Checked = Tag;
    static constexpr const char* storage_name = "Tag";
    static constexpr bool is_tag = true;
};

/// A tag that every query and view excludes unless it names it: for entities that are disabled or asleep.
template <auto kind>
struct Hidden : Tag<kind> {
    using Checked = Hidden;
    static constexpr const char* storage_name = "Hidden";
    static constexpr bool hides = true;
};

}  // namespace sloop

#include "detail/base/leave.hpp"
