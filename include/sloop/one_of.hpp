// Tags that exclude each other: the states of a machine.
#pragma once

#include "detail/base/enter.hpp"

#include "layout.hpp"
#include "tag.hpp"

namespace sloop {
namespace detail {

template <auto kind, class States>
struct StateTag : Tag<kind> {
    using Checked = StateTag;
    static constexpr const char* storage_name = "OneOf";
    using Alternatives = States;
};

}  // namespace detail

/// Registers the kinds as tags, of which an entity has one at most. Adding one removes the one that it had.
template <auto... kinds>
struct OneOf : Layout<detail::StateTag<kinds, detail::KindList<kinds...>>...> {};

}  // namespace sloop

#include "detail/base/leave.hpp"
