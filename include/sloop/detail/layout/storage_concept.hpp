// The storage concept: all that the core knows of a layout entry. <sloop/storage.hpp> gives these names to users, and
// docs/custom-storage.md describes every hook.
#pragma once

#include <concepts>

#include "../../fault.hpp"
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

/// The base of a layout entry, which redeclares the members that it changes.
template <auto entry_kind>
struct Entry : EntryBase {
    static constexpr auto kind = entry_kind;

    /// Its name in a report of the world's memory.
    static constexpr const char* storage_name = "Custom";
    /// A signature bit with no storage. Any other entry has a `Storage<Shape>`.
    static constexpr bool is_tag = false;
    /// Every query and view that does not name the kind excludes it.
    static constexpr bool hides = false;
    /// One value for the whole world, which no entity has.
    static constexpr bool shared = false;
    /// Present exactly while all the kinds that it watches are. The entry sets and clears the bit; users cannot.
    static constexpr bool derived = false;
    /// Observers are told when it is added and removed.
    static constexpr bool reported = true;
    /// It is part of the bundle that decides an entity's block.
    static constexpr bool places = true;
    /// A copy of the world, and a clone, get it. If not, it stays on the entities that outlive a copy over their world.
    static constexpr bool copied = true;
    /// The storage of a fixed world starts as zero bytes.
    static constexpr bool zero_initialised = true;
    /// The kinds whose events reach the entry's `on_watched_change`.
    using Watched = KindList<>;
    /// For a tag: the tags, itself among them, of which an entity has one at most. Each of them has the same list.
    using Alternatives = KindList<>;
    /// sloop's own entries set this to their own type, which skips the compile-time checks of their hooks. An entry
    /// derived from one is still checked.
    using Checked = void;
};

template <class T>
concept IsEntry = std::is_base_of_v<EntryBase, T>;

template <class E, class Shape>
concept HasStorage = !E::is_tag && requires {
    typename E::template Storage<Shape>;
};

/// Stands for a world's state in the concepts below. Hooks take the state as `auto&`, and declare their return types.
struct AnyState;

// The optional hooks of a storage, in groups. A storage has all of a group or none of it.

/// It has work to do when a value is destroyed.
template <class S>
concept Destroys = requires(S& storage, Slot slot) {
    storage.destroy(slot);
};

/// It has cells for a limited number of values.
template <class S>
concept Limited = requires(S& storage, const S& reader, Slot slot) {
    storage.release(slot);
    storage.acquire(slot);
    { reader.has_room() } -> std::same_as<bool>;
};

/// It can also count its free cells, and all of them, so that a load can tell whether a file will fit.
template <class S>
concept Counted = Limited<S> && requires(const S& storage, std::size_t capacity) {
    { storage.room() } -> std::convertible_to<std::size_t>;
    { S::cells_at(capacity) } -> std::convertible_to<std::size_t>;
};

/// It may refuse a value, which must be cheap to copy.
template <class S>
concept Validates = requires(const S& storage, const AnyState& state, Slot slot, const typename S::Value& value) {
    { storage.validate(state, slot, value) } -> std::same_as<Fault>;
};

/// It keeps the set of slots that have the kind, so that a pass can walk those.
template <class S>
concept ListsOwners = requires(const S& storage) {
    { storage.owners().first() } -> std::same_as<Slot>;
    { storage.count() } -> std::convertible_to<std::size_t>;
};

/// It keeps those slots in an array, in ascending order.
template <class S>
concept Shortlists = requires(const S& storage) {
    { storage.count() } -> std::convertible_to<std::size_t>;
    { storage.shortlist() } -> std::convertible_to<const std::uint32_t*>;
};

/// Neighbouring slots have neighbouring cells.
template <class S>
concept Contiguous = S::contiguous;

/// It copies a value in its own way.
template <class S>
concept CopiesValues = requires(S& storage, const S& from, Slot slot) {
    storage.copy(slot, from, slot);
};

/// It copies a range of slots at once, used or not.
template <class S>
concept CopiesRanges = requires(S& storage, const S& from, Slot slot) {
    storage.copy_range(from, slot, slot);
};

/// The one value of a shared kind can be copied, and given its first value again.
template <class S>
concept ResetsShared = requires(S& storage, const S& from) {
    storage.copy(from);
    storage.reset();
};

/// An entity can belong to another, and is destroyed before it.
template <class S>
concept Cascades = requires(S& storage, const S& reader, const AnyState& state, Slot slot) {
    storage.orphan(slot);
    { reader.dependent(state, slot) } -> std::same_as<Slot>;
    { reader.owner_of(state, slot) } -> std::same_as<Slot>;
};

/// It can tell that a value refers to a destroyed entity, which happens only while a call on the value's slot is
/// unfinished. Copies and saves then leave the value out. Without this hook, they panic at such a time.
template <class S>
concept FindsDangling = requires(const S& storage, const AnyState& state, Slot slot) {
    storage.dangles(state, slot);
};

/// Its values refer to entities, and are removed when those are destroyed.
template <class S>
concept Refers = FindsDangling<S> && requires(S& storage, const S& reader, Slot slot) {
    storage.forget_sources(slot);
    { reader.next_source(slot, slot) } -> std::same_as<Slot>;
};

// The optional hooks of an entry.

/// It is told of the events of its `Watched` kinds.
template <class E>
concept Watches = requires(AnyState& state, Slot slot, Event event) {
    E::on_watched_change(state, slot, event);
};

/// Its `on_watched_change` only sets its own tag, and nothing watches that tag. A pass can then set it in a vectorised
/// loop. Only sloop's own entries qualify.
template <class E, class Schema>
concept MarksOnly =
    E::marks_only && std::is_same_v<typename E::Checked, E> && !Schema::watched.has(Schema::template rank<E::kind>);

/// It caches something about its `Watched` kinds, and so must know when a user may hold a writable reference to one.
template <class E>
concept Caches = requires(AnyState& state, Slot slot, bool begins) {
    E::on_write_pass(state, begins);
    E::template on_loan<E::kind>(state, slot, begins);
};

/// `remove_all` leaves it on some slots of each block.
template <class E>
concept SparesSome = requires(const AnyState& state, std::size_t block) {
    { E::spared_in(state, block) } -> std::same_as<BlockMask>;
};

/// Which groups of hooks a storage has. `Traits` collects each flag into a set of kinds.
struct Abilities {
    /// It has a `destroy` or a `release` to call when a component is removed.
    bool ending = false;
    /// That work includes a destructor, which is users' code.
    bool destructing = false;
    bool listing = false;
    bool cascading = false;
    bool referring = false;
};

template <class Entry, class Shape>
constexpr Abilities abilities_of() noexcept {
    // Clang empties a storage whose static_assert has failed. Asking it anything would be a second error.
    if constexpr (!requires { typename Entry::template Storage<Shape>::Value; } || Entry::is_tag) {
        return {};
    } else {
        using S = typename Entry::template Storage<Shape>;
        return {.ending = Destroys<S> || Limited<S>,
                .destructing = Destroys<S> && !ends_trivially<typename S::Value>,
                .listing = ListsOwners<S> || Shortlists<S>,
                .cascading = Cascades<S>,
                .referring = Refers<S>};
    }
}

}  // namespace sloop::detail
