// Checks a user's entry against the storage concept. The core finds hooks by their presence, so without this a
// misspelt or mistyped hook would be ignored in silence. Only the first mistake is reported.
#pragma once

#include "../base/names.hpp"
#include "storage_concept.hpp"

namespace sloop::detail {

struct StorageHookNames {
    int bind, construct, reach, destroy, has_room, acquire, release, cells_at, validate, owners, shortlist, copy,
        copy_range, has_room_for, dependent, owner_of, orphan, on_watched_change, on_loan, on_write_pass, spared_in;
    int next_source, forget_sources;
    int vet, master, copy_stretch, hear, forget;  // the names of earlier releases
};

class Arena;

// Whether `T` has a member of that name, whatever its signature and access. A public data member is no hook.
#define SLOOP_HAS(T, name)                        \
    (SLOOP_HAS_NAME(T, StorageHookNames, name) && \
     !requires { requires std::is_member_object_pointer_v<decltype(&T::name)>; })
// The same for a name so common that only a public function counts.
#define SLOOP_HAS_FUNCTION(T, name)                                     \
    requires {                                                          \
        requires std::is_member_function_pointer_v<decltype(&T::name)>; \
    }
// A `static_assert` that ends the checks if it fails.
#define SLOOP_EXPECT(message, ...)                                  \
    if constexpr (!(__VA_ARGS__)) {                                 \
        static_assert(holds_for<TheKind<E::kind>, false>, message); \
    } else

// clang-format off
template <class E, class S>
constexpr void check_storage() noexcept {
    using Value = typename S::Value;
    constexpr bool stores = !E::shared && !E::derived;
    constexpr bool reaches = requires(S& storage, const S& reader, Slot slot) { storage.reach(slot), reader.reach(slot); } ||
                             (SLOOP_HAS(S, reach) && !requires(S& storage, Slot slot) { storage.reach(slot); } &&
                              !SLOOP_HAS_FUNCTION(S, reach));  // `reach(world, slot)` is a template
    constexpr bool constructs = !std::is_move_constructible_v<Value> ? SLOOP_HAS(S, construct)
        : requires(S& storage, Slot slot, std::remove_cv_t<Value> value) { storage.construct(slot, std::move(value)); };
    constexpr bool binds = requires(S& storage, Arena& arena, std::size_t capacity) { storage.bind(arena, capacity); };
    constexpr bool measures_copies = requires(const S& storage, Slot slot) { { storage.has_room_for(storage, slot) } -> std::same_as<bool>; };
    constexpr bool limited = SLOOP_HAS(S, has_room) || SLOOP_HAS(S, acquire) || SLOOP_HAS(S, release);
    constexpr bool cascades = SLOOP_HAS(S, dependent) || SLOOP_HAS(S, owner_of) || SLOOP_HAS(S, orphan);
    // `destroy` and `copy_range` may be switched off by a constraint, where they have nothing to do or cannot do it.
    constexpr bool plain = ends_trivially<Value>;

    SLOOP_EXPECT("sloop: the hook vet is now named validate, and needs no vets flag", !SLOOP_HAS(S, vet))
    SLOOP_EXPECT("sloop: the hook master is now named owner_of", !SLOOP_HAS(S, master))
    SLOOP_EXPECT("sloop: the hook copy_stretch is now named copy_range", !SLOOP_HAS(S, copy_stretch))
    SLOOP_EXPECT("sloop: a storage needs reach(slot), also as a const function", reaches)
    SLOOP_EXPECT("sloop: a storage needs construct(slot, arguments...)", constructs || !stores)
    SLOOP_EXPECT("sloop: a storage needs destroy(slot) if its value has a destructor", Destroys<S> || plain || !stores)
    SLOOP_EXPECT("sloop: the hook destroy takes a slot", Destroys<S> || !SLOOP_HAS_FUNCTION(S, destroy))
    SLOOP_EXPECT("sloop: the hook bind takes an Arena& and the capacity", binds || !SLOOP_HAS(S, bind))
    SLOOP_EXPECT("sloop: a Limited storage needs all of bool has_room() const, acquire(slot) and release(slot)", Limited<S> || !limited)
    SLOOP_EXPECT("sloop: a Counted storage is Limited, and needs both room() const and static cells_at(capacity)",
                 Counted<S> || !(SLOOP_HAS_FUNCTION(S, room) || SLOOP_HAS(S, cells_at)))
    SLOOP_EXPECT("sloop: the hook validate is Fault validate(state, slot, value) const", Validates<S> || !SLOOP_HAS(S, validate))
    SLOOP_EXPECT("sloop: a storage that ListsOwners needs both owners() const, which gives a SlotSet, and count() const",
                 ListsOwners<S> || !(SLOOP_HAS(S, owners) || (SLOOP_HAS_FUNCTION(S, count) && !SLOOP_HAS(S, shortlist))))
    SLOOP_EXPECT("sloop: the hook shortlist() const gives a const std::uint32_t*, and needs count()", Shortlists<S> || !SLOOP_HAS_FUNCTION(S, shortlist))
    SLOOP_EXPECT("sloop: a shared kind's storage needs both copy(from) and reset()",
                 !E::shared || ResetsShared<S> || !(SLOOP_HAS(S, copy) || SLOOP_HAS_FUNCTION(S, reset)))
    SLOOP_EXPECT("sloop: the hook copy takes a slot, the other storage and its slot", E::shared || CopiesValues<S> || !SLOOP_HAS(S, copy))
    SLOOP_EXPECT("sloop: the hook copy_range takes the other storage and two slots",
                 CopiesRanges<S> || !SLOOP_HAS(S, copy_range) || !std::is_trivially_copyable_v<Value> || SLOOP_POISONS)
    SLOOP_EXPECT("sloop: the hook has_room_for is bool has_room_for(from, from_slot) const", measures_copies || !SLOOP_HAS(S, has_room_for))
    SLOOP_EXPECT("sloop: a storage that Cascades needs all of dependent(state, slot) const, owner_of(state, slot) const and orphan(slot)",
                 Cascades<S> || !cascades)
    SLOOP_EXPECT("sloop: a storage that Refers needs all of next_source(target, from) const, forget_sources(target) and dangles(state, slot) const",
                 Refers<S> || !(SLOOP_HAS(S, next_source) || SLOOP_HAS(S, forget_sources))) {}
}

/// Always true, so that a `static_assert` can run it.
template <class E, class Shape>
constexpr bool check_entry() noexcept {
    if constexpr (!std::is_same_v<typename E::Checked, E>) {
        constexpr bool watching = !std::is_same_v<typename E::Watched, KindList<>>;
        SLOOP_EXPECT("sloop: the hook hear is now named on_watched_change, and in it show, hide and announce are set_kind, clear_kind and notify_watchers",
                     !SLOOP_HAS(E, hear))
        SLOOP_EXPECT("sloop: the hook forget is now the pair on_loan and on_write_pass", !SLOOP_HAS(E, forget))
        SLOOP_EXPECT("sloop: waits_while_hidden is now the hook spared_in", !requires { E::waits_while_hidden; })
        SLOOP_EXPECT("sloop: an entry that Watches needs both Watched and static on_watched_change(state, slot, event)",
                     watching ? Watches<E> : !SLOOP_HAS(E, on_watched_change))
        SLOOP_EXPECT("sloop: an entry that Caches needs both static on_loan<kind>(state, slot, lent) and static on_write_pass(state, begins)",
                     Caches<E> || !(SLOOP_HAS(E, on_loan) || SLOOP_HAS(E, on_write_pass)))
        SLOOP_EXPECT("sloop: the hook spared_in is static BlockMask spared_in(state, block)", SparesSome<E> || !SLOOP_HAS(E, spared_in))
        SLOOP_EXPECT("sloop: only a tag has Alternatives", E::is_tag || std::is_same_v<typename E::Alternatives, KindList<>>)
        if constexpr (requires { typename E::template Storage<Shape>::Value; }) check_storage<E, typename E::template Storage<Shape>>();
        else static_assert(holds_for<TheKind<E::kind>, E::is_tag>, "sloop: an entry that is not a tag needs a Storage<Shape> that derives from Holds<T>");
    }
    return true;
}
// clang-format on

#undef SLOOP_EXPECT
#undef SLOOP_HAS_FUNCTION
#undef SLOOP_HAS

}  // namespace sloop::detail
