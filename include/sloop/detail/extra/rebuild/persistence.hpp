// What both save formats need of a world: which kinds are saved, and how to go through their values.
#pragma once

#include "../common/world_types.hpp"
#include "../reflect/forms.hpp"
#include "../storage/lists.hpp"

namespace sloop::detail {

template <class Entry>
concept IsTransient = Entry::transient;

template <class... Entries>
Keep<List<Entries...>, !(IsTransient<Entries> || Entries::derived)...> keep_saved(List<Entries...>);

/// The entries that decide the future, by rank.
template <class State>
using Saved = decltype(keep_saved(typename State::template EntriesIn<State::Schema::all>{}));

template <class World>
using PlainStateOf = std::remove_const_t<StateOf<World>>;

/// A kind's type, which a layout may have made const.
template <class State, class Entry>
using SavedValue = std::remove_cv_t<ValueOf<State, Entry::kind>>;

template <class Entry>
inline constexpr const char* kind_name = name_of<Entry::kind>.text;

/// How many slots there are up to the highest that has ever issued a handle.
template <class Table>
std::size_t slots_used(const Table& table) noexcept {
    std::size_t count = table.touched();
    while (count > 0 && table.handle(count - 1).generation() == 0) --count;
    return count;
}

/// Calls `f(child)` for every link: tree by tree in the order of the roots, parents first, siblings as attached.
template <class Entry, class State, class F>
void each_link(const State& state, F f) {
    const auto& forest = state.template storage<Entry>();
    each_slot<Having<typename State::Traits>>(state, [&](Slot root) {
        if (state.table.contains(forest.reach(root))) return;
        for (Slot child = forest.next_below(root, root); child != none; child = forest.next_below(root, child))
            f(child);
    });
}

/// Calls `f(value)` on the one value, or on each of the list, that a slot has, until it returns false.
template <class Entry, class State, class F>
SLOOP_INLINE bool each_value(const State& state, Slot slot, F f) {
    const auto& storage = state.template storage<Entry>();
    if constexpr (holding_of<State, Entry>() == Holding::list) {
        Bookmark bookmark;
        for (std::size_t position = 0; position < storage.length(slot); ++position)
            if (!f(storage.at(slot, position, bookmark))) return false;
        return true;
    } else {
        return f(storage.reach(slot));
    }
}

}  // namespace sloop::detail
