// How a loader adds a value of each saved kind. The table is parallel to the one in kinds.hpp.
#pragma once

#include "builder.hpp"
#include "kinds.hpp"

namespace sloop::detail {

/// How a value gets into its storage.
enum class Build : std::uint8_t {
    nothing,   ///< a tag
    bytes,     ///< as `in_place`; or, if every field is written, straight into the cell that `KindRow::reach` gives
    in_place,  ///< `add_blank` builds it, and then it is filled in
    aside,     ///< `add_filled`: the storage must see the whole value, to check it, index it or pack it
    link,      ///< `add_link`
    shared,    ///< `reset` gives it its initial value, and then it is filled in
};

/// Before a call the storage must have room. The caller sets the kind's bit afterwards.
struct KindBuilder {
    union Call {
        /// For a list, it adds one more.
        void* (*add_blank)(void* state, Slot);
        /// Returns false if `fill` fails, or if the storage refuses the value, which also sets `fault`.
        bool (*add_filled)(void* state, Slot, Fill fill, Fault& fault);
        void (*add_link)(void* state, Slot child, Slot parent);
        void (*reset)(void* state);
    } call{};
    /// Returns the number of free cells, or of all cells if the world is about to be `emptied`. Null if there is no
    /// limit.
    std::size_t (*room)(const void* state, bool emptied) = nullptr;
    /// Calls the function on a temporary blank value, for a trial load. Null for a type that is plain, or too large for
    /// the stack.
    bool (*lend)(Fill) = nullptr;
    Build build = Build::nothing;
};

template <class Storage, class... Arguments>
SLOOP_ALWAYS_INLINE void construct_in(Storage& storage, Slot slot, Arguments&&... arguments) {
    if constexpr (Limited<Storage>) storage.acquire(slot);
    if constexpr (Limited<Storage> && !std::is_nothrow_constructible_v<typename Storage::Value, Arguments...>) {
        OnFailure release{[&] { storage.release(slot); }};
        storage.construct(slot, static_cast<Arguments&&>(arguments)...);
        release.dismiss();
    } else {
        storage.construct(slot, static_cast<Arguments&&>(arguments)...);
    }
}

template <class State, class Entry, class... Made>
void* add_made(void* erased, Slot slot, Made&&... made) {
    State& state = *static_cast<State*>(erased);
    StorageOf<State, Entry>& storage = state.storages;
    if constexpr (holding_of<State, Entry>() == Holding::list) {
        if (state.template has<Entry>(slot)) return address_of(storage.append(slot, std::move(made)...));
        construct_in(storage, slot, std::move(made)...);
        return address_of(storage.front(slot));
    } else {
        construct_in(storage, slot, std::move(made)...);
        return address_of(std::as_const(storage).reach(slot));
    }
}

/// For a type whose blank value is not `T()`.
template <class State, class Entry>
void* add_blank(void* state, Slot slot) {
    using Value = SavedValue<State, Entry>;
    if constexpr (std::is_move_constructible_v<Value>) return add_made<State, Entry>(state, slot, blank<Value>());
    else return add_made<State, Entry>(state, slot, BlankInPlace<Value>{});
}

template <class State, class Entry>
bool add_filled(void* erased, Slot slot, Fill fill, Fault& fault) {
    State& state = *static_cast<State*>(erased);
    auto value = blank<SavedValue<State, Entry>>();
    if (!fill(address_of(value))) return false;
    fault = why_invalid<Entry>(state, slot, value);
    if (fault == no_fault) construct_in(state.template storage<Entry>(), slot, std::move(value));
    return fault == no_fault;
}

template <class State, class Entry>
void add_link(void* erased, Slot child, Slot parent) {
    State& state = *static_cast<State*>(erased);
    state.template storage<Entry>().construct(child, state.table.handle(parent));
}

template <class State, class Entry>
void reset_shared(void* state) {
    StorageOf<State, Entry>& storage = static_cast<State*>(state)->storages;
    storage.reset();
}

template <class State, class Entry>
std::size_t room_in(const void* erased, bool emptied) {
    const State& state = *static_cast<const State*>(erased);
    const StorageOf<State, Entry>& storage = state.storages;
    return emptied ? storage.cells_at(state.table.capacity()) : storage.room();
}

template <class T>
bool lend_blank(Fill use) {
    auto value = blank<T>();
    return use(address_of(value));
}

template <class State, class Entry>
constexpr KindBuilder builder_row() noexcept {
    constexpr Holding holding = holding_of<State, Entry>();
    KindBuilder row;
    if constexpr (holding == Holding::link) {
        row = {.call = {.add_link = add_link<State, Entry>}, .build = Build::link};
    } else if constexpr (holding != Holding::tag) {
        using Storage = StorageOf<State, Entry>;
        using Value = SavedValue<State, Entry>;
        if constexpr (holding == Holding::shared) {
            row = {.call = {.reset = reset_shared<State, Entry>}, .build = Build::shared};
        } else if constexpr (holding == Holding::list || FillsInPlace<Storage>) {
            if constexpr (BlankByDefault<Value>) row.call = {.add_blank = add_made<State, Entry>};
            else row.call = {.add_blank = add_blank<State, Entry>};
            constexpr bool bytes = is_plain<Value> && Contiguous<Storage> && CopiesRanges<Storage> && !Limited<Storage>;
            row.build = bytes ? Build::bytes : Build::in_place;
        } else {
            row = {.call = {.add_filled = add_filled<State, Entry>}, .build = Build::aside};
        }
        if constexpr (check_counted<Storage>()) row.room = room_in<State, Entry>;
        if constexpr (!is_plain<Value> && sizeof(Value) <= largest_on_stack) row.lend = lend_blank<Value>;
    }
    return row;
}

template <class State, class Entries = Saved<State>>
struct BuilderTable;

template <class State, class... Entries>
struct BuilderTable<State, List<Entries...>> {
    static constexpr KindBuilder rows[sizeof...(Entries) == 0 ? 1 : sizeof...(Entries)] = {
        builder_row<State, Entries>()...};
};

}  // namespace sloop::detail
