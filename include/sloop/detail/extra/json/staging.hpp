// The tables that only the JSON reader needs of a layout: how to build a value on the heap, and the names of the kinds
// that a file must not have.
#pragma once

#include "../rebuild/rebuilder.hpp"

namespace sloop::detail::json {

/// Builds a temporary value on the heap. Singletons wait there until all are read, and values that are too large for
/// the stack are validated there.
struct Staging {
    void* (*make)() = nullptr;
    void (*drop)(void* value) = nullptr;
    /// Moves the value into the world's singleton. Null for an immovable type.
    void (*move_in)(void* present, void* value) = nullptr;
};

template <class T>
struct OnHeap {
    /// Builds a Singleton's initial value, which ignores any `Fields<T>::make`.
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
    /// The names of the computed and transient kinds, as a null-terminated list.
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
