// The storage concept: all that the core knows of a layout entry. docs/internals.md describes every hook.
#pragma once

#include "../base/copyable.hpp"

namespace sloop::detail {

template <auto... kinds>
struct KindList {};

/// What a world tells its storages. `capacity` may be `dynamic`.
template <class Handle, std::size_t slot_count>
struct Shape {
    using Entity = Handle;
    static constexpr std::size_t capacity = slot_count;
};

template <class T>
concept Component = !std::is_array_v<T> && !std::is_reference_v<T> && requires(T & value) {
    requires noexcept(value.~T());
    requires !std::is_abstract_v<T>;
};

/// The base of a storage: the type that `add` takes, and those that `fetch` and `try_fetch` give.
template <class T>
struct Holds {
    static_assert(Component<T>, "sloop: a component is an object, not a C array, whose destructor does not throw");

    using Value = T;
    using Reference = T&;
    using ConstReference = const T&;
    using Pointer = T*;
    using ConstPointer = const T*;
};

/// What happened to a kind that an entry watches.
enum class Event { added, removed, written };

struct EntryBase {};

/// The base of a layout entry. An entry restates what differs.
template <auto entry_kind>
struct Entry : EntryBase {
    static constexpr auto kind = entry_kind;

    /// A signature bit with no storage. Any other entry has a `Storage<Shape>`.
    static constexpr bool is_tag = false;
    /// Every query and view that does not name the kind excludes it.
    static constexpr bool hides = false;
    /// One value for the whole world, which no entity has.
    static constexpr bool shared = false;
    /// Present exactly while all the kinds that it watches are. The entry keeps the bit; users cannot.
    static constexpr bool derived = false;
    /// Options hear when it is added and removed.
    static constexpr bool reported = true;
    /// It is part of the bundle that decides an entity's block.
    static constexpr bool places = true;
    /// Its value means something only in its own world, so a clone in another leaves it out.
    static constexpr bool local = false;
    /// `remove_all` leaves it on hidden entities.
    static constexpr bool waits_while_hidden = false;
    /// The storage of a fixed world starts as zero bytes.
    static constexpr bool zero_initialised = true;
    /// The kinds whose events reach the entry's static `on_watched_change(state, slot, event)`.
    using Watched = KindList<>;

    /// For a derived kind: `edit` has lent the user a reference to an input, or `add` or a view has ended that loan.
    template <auto input, class State>
    static void on_loan(State&, Slot, bool) noexcept {}

    /// For a derived kind: a pass that hands out an input for writing begins or ends.
    template <class State>
    static void on_write_pass(State&, bool) noexcept {}
};

template <class T>
concept IsEntry = std::is_base_of_v<EntryBase, T>;

// The optional hooks of a storage.

/// It has cells for a limited number: `has_room()`, `acquire(slot)` and `release(slot)`.
template <class Storage>
concept Limited = requires(Storage& storage) {
    storage.release(Slot{});
};

/// Ending a value takes work.
template <class Storage>
concept Ends = requires(Storage& storage) {
    storage.destroy(Slot{});
};

/// It may refuse a value: `validate(state, slot, value)` gives a Fault or `no_fault`. The value is cheap to copy.
template <class Storage>
concept Validates = Storage::vets;

/// It lists the slots that have the kind: `owners()` is a `SlotSet` and `count()` its size.
template <class Storage>
concept ListsOwners = requires(const Storage& storage) {
    storage.owners();
};

/// It also keeps those slots in order, in the array `shortlist()`.
template <class Storage>
concept Shortlists = requires(const Storage& storage) {
    storage.shortlist();
};

/// Neighbouring slots have neighbouring cells.
template <class Storage>
concept Contiguous = Storage::contiguous;

/// An entity can depend on another, and is destroyed first: `owner_of`, `dependent` and `orphan`.
template <class Storage>
concept Cascades = requires(Storage& storage) {
    storage.orphan(Slot{});
};

/// What the core must know of all of a world's storages at once.
struct Abilities {
    /// It has work to do when a component ends.
    bool ending = false;
    /// That work includes a destructor, which is users' code.
    bool destructing = false;
    bool listing = false;
    bool shortlisting = false;
    bool cascading = false;
};

template <class Entry, class Shape>
constexpr Abilities abilities_of() noexcept {
    // Clang empties a storage whose static_assert has failed. Asking it anything would be a second error.
    if constexpr (!requires { typename Entry::template Storage<Shape>::Value; } || Entry::is_tag) {
        return {};
    } else {
        using S = typename Entry::template Storage<Shape>;
        return {.ending = Ends<S> || Limited<S>,
                .destructing = Ends<S> && !ends_trivially<typename S::Value>,
                .listing = ListsOwners<S>,
                .shortlisting = Shortlists<S>,
                .cascading = Cascades<S>};
    }
}

}  // namespace sloop::detail
