// Where a world's bytes go: a constexpr table with a row for each kind and for the bookkeeping.
#pragma once

#include "detail/base/enter.hpp"

#include "detail/extra/budget/footprint.hpp"
#include "detail/extra/budget/table.hpp"
#include "detail/extra/common/world_types.hpp"
#include "detail/extra/storage/lists.hpp"

namespace sloop {
namespace detail {

/// By what the entry does, so that one which is wrapped or derived from is named too.
template <class Entry, class Storage>
constexpr const char* storage_name() noexcept {
    if (Entry::hides) return "Hidden";
    if (Entry::is_tag) return std::is_same_v<typename Entry::Watched, KindList<>> ? "Tag" : "Changed";
    if (Entry::shared) return "Singleton";
    if (Entry::derived) return "Computed";
    if (Cascades<Storage>) return "Parent";
    if (HoldsLists<Storage>) return "Multi";
    if (Limited<Storage>) return "Pool";
    return Contiguous<Storage> ? "Column" : "other";
}

template <class State, class Entry>
constexpr BudgetRow row_of_kind([[maybe_unused]] std::size_t capacity) noexcept {
    using Storage = typename State::template Storage<Entry>;
    BudgetRow row{name_of<Entry::kind>.text, storage_name<Entry, Storage>()};
    if constexpr (!Entry::is_tag) {
        row.bytes = footprint<State, Storage>(capacity);
        row.bytes_per_cell = sizeof(typename Storage::Value);
        if constexpr (requires { Storage::cells_at(capacity); }) row.cells = Storage::cells_at(capacity);
        else row.cells = Entry::shared ? 1 : capacity;
        if constexpr (Contiguous<Storage>) row.pool_limit = pool_limit_within<State, Entry>(row.bytes, capacity);
    }
    return row;
}

/// `total` is the whole cost. What the parts leave of it is padding.
template <class World, class... Entries>
constexpr auto make_budget(std::size_t capacity, std::size_t total, List<Entries...>) noexcept {
    using State = StateOf<World>;
    const auto bytes_of = [capacity]<class... Parts>(Parts State::*...) {
        return (footprint<State, Parts>(capacity) + ...);
    };
    const BudgetRow others[] = {
        {"slot table", "", bytes_of(&State::table)},
        {"signatures", "", bytes_of(&State::signatures)},
        {"passes", "", sizeof(State::lock) + bytes_of(&State::passes)},
        {"calls", "", bytes_of(&State::calls, &State::reached_by)},
        {"observers", "", bytes_of(&State::observers)},
        {"own members", "", inner_bytes<World> - inner_bytes<BaseOf<World>>},
        {"padding", "", 0},
    };
    Budget<typename State::Schema, std::extent_v<decltype(others)>> table{{row_of_kind<State, Entries>(capacity)...}};
    std::size_t last = sizeof...(Entries) - 1;
    for (const BudgetRow& row : others) table.rows[++last] = row;
    table.rows[last].bytes = total - table.total();
    return table;
}

/// Takes the place of what is not a world, so that the one error is the static_assert.
template <class World>
using Budgeted = std::conditional_t<IsWorld<World>, std::remove_cv_t<World>, sloop::World<Layout<NoEntry>, 1>>;

template <class Given, bool has_capacity>
constexpr auto budget(std::size_t capacity) {
    using World = Budgeted<Given>;
    using State = StateOf<World>;
    constexpr bool is_dynamic = State::fixed_capacity == dynamic;
    static_assert(IsWorld<Given>, "sloop: budget takes a World, or a struct derived from one");
    static_assert(!IsWorld<Given> || has_capacity == is_dynamic,
                  "sloop: budget takes a capacity for a dynamic world, and none for a fixed one");
    std::size_t outer = 0;
    if constexpr (is_dynamic) {
        outer = bytes_for<State>(capacity);
        require(can_index<typename State::Entity>(capacity) && outer < none - sizeof(World), Fault::capacity_too_large);
    }
    return make_budget<World>(is_dynamic ? capacity : State::fixed_capacity, sizeof(World) + outer,
                              typename State::template EntriesIn<State::Schema::all>{});
}

}  // namespace detail

/// The rows add up to `sizeof(World)`.
template <class World>
[[nodiscard]] constexpr auto budget() {
    return detail::budget<World, false>(0);
}

/// For a dynamic world. The rows add up to `sizeof(World) + World::bytes_for(capacity)`. Panics if no world can have
/// that capacity.
template <class World>
[[nodiscard]] constexpr auto budget(std::size_t capacity) {
    return detail::budget<World, true>(capacity);
}

}  // namespace sloop

#include "detail/base/leave.hpp"
