// What reading JSON needs of a layout besides the tables of any loader: values on the heap, and the names of the kinds
// that no file may have.
#pragma once

#include "../rebuild/rebuilder.hpp"

namespace sloop::detail::json {

/// A value that is built aside: a singleton until all is read, or one that is too large to be tried on the stack.
struct Staging {
    void* (*make)() = nullptr;
    void (*drop)(void* value) = nullptr;
    /// Makes it the world's singleton. Null for one that cannot move.
    void (*move_in)(void* present, void* value) = nullptr;
};

template <class T>
struct OnHeap {
    /// As a Singleton starts, whatever its `Fields` would make.
    static void* make_first() {
        if constexpr (HasDefaultConstructor<T>) return new T();
        else return new T([] { return T{}; }());
    }

    static void* make_blank() { return new T(blank<T>()); }
    static void drop(void* value) { delete static_cast<T*>(value); }

    static void move_in(void* present, void* value) {
        if constexpr (std::is_move_assignable_v<T>) {
            *static_cast<T*>(present) = std::move(*static_cast<T*>(value));
        } else {
            static_cast<T*>(present)->~T();
            ::new (present) T(std::move(*static_cast<T*>(value)));
        }
    }
};

template <class State, class Entry>
constexpr Staging staging_row() noexcept {
    using T = SavedValue<State, Entry>;
    if constexpr (Entry::shared) {
        Staging row{OnHeap<T>::make_first, OnHeap<T>::drop};
        if constexpr (std::is_move_assignable_v<T> || std::is_nothrow_move_constructible_v<T>)
            row.move_in = OnHeap<T>::move_in;
        return row;
    } else if constexpr (sizeof(T) > largest_on_stack && !is_plain<T>) {
        return {OnHeap<T>::make_blank, OnHeap<T>::drop};
    } else {
        return {};
    }
}

/// A world to read a text into.
struct Target : WorldWriter {
    /// A row for each of `kinds`.
    const Staging* staging;
    /// The kinds that are computed or transient, up to a null.
    const char* const* unsaved;
};

template <class State, class... Entries, class... Unsaved>
Target target_of(State& state, List<Entries...>, List<Unsaved...>) noexcept {
    static constexpr Staging staging[] = {staging_row<State, Entries>()..., {}};
    static constexpr const char* unsaved[] = {kind_name<Unsaved>..., nullptr};
    return {writer_of<Use::parse>(state), staging, unsaved};
}

template <class State>
Target target_of(State& state) noexcept {
    return target_of(state, Saved<State>{},
                     typename State::template EntriesIn<State::Schema::all - saved_kinds<State>>{});
}

}  // namespace sloop::detail::json
