// Fills in a budget: a row for each kind, and one for each part of the bookkeeping.
#pragma once

#include "../common/world_types.hpp"
#include "footprint.hpp"
#include "table.hpp"

namespace sloop::detail {

template <class State, class Entry>
constexpr BudgetRow row_of_kind([[maybe_unused]] std::size_t capacity) noexcept {
    using Storage = typename State::template Storage<Entry>;
    BudgetRow row{name_of<Entry::kind>.text, Entry::storage_name};
    if constexpr (!Entry::is_tag) {
        row.bytes = footprint<State, Storage>(capacity);
        row.bytes_per_cell = sizeof(typename Storage::Value);
        if constexpr (requires { Storage::cells_at(capacity); }) row.cells = Storage::cells_at(capacity);
        else row.cells = Entry::shared ? 1 : capacity;
        // Suggest a Pool only in place of a plain column. A read-only storage may keep an index, which a Pool cannot.
        if constexpr (Contiguous<Storage> && std::is_same_v<typename Storage::Reference, typename Storage::Value&>)
            row.pool_limit = pool_limit_within<State, Entry>(row.bytes, capacity);
    }
    return row;
}

/// `total` is the world's whole size. Whatever the other rows do not account for is reported as padding.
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

/// Substitutes a dummy world for a type that is not one, so that the static_assert below is the only error.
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

}  // namespace sloop::detail
