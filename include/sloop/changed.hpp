// A tag that marks the entities whose components changed, so that a system can skip the rest.
#pragma once

#include "detail/base/enter.hpp"

#include "detail/base/names.hpp"
#include "tag.hpp"

namespace sloop {
namespace detail {

/// A function, because after a failed static_assert in a class, Clang drops its members and reports more errors.
template <auto tag, std::size_t watched>
constexpr bool check_changed() noexcept {
    static_assert(holds_for<TheKind<tag>, (watched > 0)>, "sloop: a Changed tag watches one kind at least");
    return true;
}

}  // namespace detail

/// The world sets `tag` when one of `kinds` is added, removed or written. Give each tag to one system, which filters on
/// it and then calls `remove_all<tag>()`. That call leaves the tag on hidden entities, which the system did not see.
template <auto tag, auto... kinds>
struct Changed : Tag<tag> {
    static_assert(detail::check_changed<tag, sizeof...(kinds)>());

    using Checked = Changed;
    static constexpr const char* storage_name = "Changed";
    static constexpr bool reported = false;
    static constexpr bool places = false;
    static constexpr bool marks_only = true;
    using Watched = detail::KindList<kinds...>;

    static detail::BlockMask spared_in(const auto& state, std::size_t block) noexcept { return state.hidden_in(block); }

    template <class State>
    SLOOP_INLINE static void on_watched_change(State& state, auto slot, detail::Event) noexcept {
        // Setting a tag that is set already matters only to its own watchers.
        if (!State::template watched<Changed> || !state.template has<Changed>(slot))
            state.template set_kind<Changed>(slot);
    }
};

}  // namespace sloop

#include "detail/base/leave.hpp"
