// What both save formats need of a world: which kinds are saved, how each is held, and how each is put back.
#pragma once

#include "../common/world_types.hpp"
#include "../reflect/forms.hpp"
#include "../storage/lists.hpp"

namespace sloop::detail {

/// How a kind holds values. The numbers are those of the snapshot format.
enum class Holding : std::uint8_t { tag = 0, value = 1, list = 2, shared = 3, link = 4 };

template <class State, class Entry>
constexpr Holding holding_of() noexcept {
    using Storage = typename State::template Storage<Entry>;
    if constexpr (Entry::is_tag) return Holding::tag;
    else if constexpr (Entry::shared) return Holding::shared;
    else if constexpr (HoldsLists<Storage>) return Holding::list;
    else if constexpr (Cascades<Storage>) return Holding::link;
    else return Holding::value;
}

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

/// Lets a type that cannot move be made in its cell.
template <class T>
struct BlankInPlace {
    operator T() const { return blank<T>(); }  // NOLINT(*-explicit-*)
};

/// Gives a slot a blank value, or one more for a list, and sets its bit without telling anyone. There must be room.
template <class Entry, class State>
SavedValue<State, Entry>& add_blank(State& state, Slot slot) {
    using Value = SavedValue<State, Entry>;
    constexpr bool is_list = holding_of<State, Entry>() == Holding::list;
    auto& storage = state.template storage<Entry>();
    const auto build = [&](auto&&... made) -> Value& {
        if constexpr (is_list)
            if (state.template has<Entry>(slot)) return as_mutable(storage.append(slot, std::move(made)...));
        Construction<State, List<Entry>> construction(state, slot);
        construction.template build<Entry>(std::move(made)...);
        construction.finish();
        state.signatures.insert(slot, State::template rank<Entry>);
        if constexpr (is_list) return as_mutable(storage.front(slot));
        else return as_mutable(storage.reach(slot));
    };
    if constexpr (HasDefaultConstructor<Value> && !HasMaker<Value>) return build();
    else if constexpr (std::is_move_constructible_v<Value>) return build(blank<Value>());
    else return build(BlankInPlace<Value>{});
}

/// Links a child that has no parent, without telling anyone. The link must have been vetted.
template <class Entry, class State>
void add_link(State& state, Slot child, Slot parent) noexcept {
    state.template storage<Entry>().construct(child, state.table.handle(parent));
    state.signatures.insert(child, State::template rank<Entry>);
}

/// Empties the slot table, and gives the saved kinds that belong to the world their first values.
template <class State, class... Entries>
void start_afresh(State& state, List<Entries...>) {
    state.table.clear();
    [[maybe_unused]] const auto reset = [&]<class Entry>(Entry) {
        if constexpr (Entry::shared) state.template storage<Entry>().reset();
    };
    (reset(Entries{}), ...);
}

/// Sets the bits of the derived kinds, which are not saved. Each round settles one more level of them.
template <class State, class... Derived>
void restore_derived([[maybe_unused]] State& state, List<Derived...>) noexcept {
    [[maybe_unused]] const auto restore = [&]<class Entry, auto... inputs>(Entry, KindList<inputs...>) {
        each_slot<Having<typename State::Traits, inputs...>>(
            state, [&](Slot slot) { state.signatures.insert(slot, State::template rank<Entry>); });
    };
    for (std::size_t round = sizeof...(Derived); round > 0; --round)
        (restore(Derived{}, typename Derived::Watched{}), ...);
}

}  // namespace sloop::detail
