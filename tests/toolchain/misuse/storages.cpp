// Mistakes in a storage that a user has written.
#include <string>

#include <sloop/erased.hpp>
#include <sloop/storage.hpp>

#include "fleet.hpp"

using namespace sloop::storage;

struct Sound : Holds<int> {
    void construct(Slot, int);
    int& reach(Slot) const;
};

struct Hooks : Sound {
#ifdef OLD_VET  // the hook vet is now named validate, and needs no vets flag
    sloop::Fault vet(const auto&, Slot, int) const;
#endif
#ifdef OLD_MASTER  // the hook master is now named owner_of
    Slot master(const auto&, Slot) const;
    Slot dependent(const auto&, Slot) const;
    void orphan(Slot);
#endif
#ifdef OLD_COPY_STRETCH  // the hook copy_stretch is now named copy_range
    void copy_stretch(const auto&, Slot, Slot);
#endif
#ifdef HALF_OF_REFERS  // a storage that Refers needs all of next_source(target, from) const, forget_sources(target) and dangles(state, slot) const
    Slot next_source(Slot, Slot) const;
#endif
#ifdef DESTROY_WITHOUT_SLOT  // the hook destroy takes a slot
    void destroy();
#endif
#ifdef BIND_WITHOUT_CAPACITY  // the hook bind takes an Arena& and the capacity
    void bind(Arena&);
#endif
#ifdef MISSPELT_RELEASE  // a Limited storage needs all of bool has_room() const, acquire(slot) and release(slot)
    bool has_room() const;
    void acquire(Slot);
    void relaese(Slot);
#endif
#ifdef ROOM_ALONE  // a Counted storage is Limited, and needs both room() const and static cells_at(capacity)
    std::size_t room() const;
#endif
#ifdef VALIDATE_GIVES_BOOL  // the hook validate is Fault validate(state, slot, value) const
    bool validate(const auto&, Slot, int) const;
#endif
#ifdef COUNT_ALONE  // a storage that ListsOwners needs both owners() const, which gives a SlotSet, and count() const
    std::size_t count() const;
#endif
#ifdef SHORTLIST_ALONE  // the hook shortlist() const gives a const std::uint32_t*, and needs count()
    const std::uint32_t* shortlist() const;
#endif
#ifdef BIND_COPIES_ARENA  // the hook bind takes an Arena& and the capacity
    void bind(Arena, std::size_t);
#endif
#ifdef COPY_WITHOUT_SLOTS  // the hook copy takes a slot, the other storage and its slot
    void copy(const auto&);
#endif
#ifdef COPY_RANGE_WITHOUT_SLOTS  // the hook copy_range takes the other storage and two slots
    void copy_range(const auto&);
#endif
#ifdef HAS_ROOM_FOR_NOT_CONST  // the hook has_room_for is bool has_room_for(from, from_slot) const
    bool has_room_for(const auto&, Slot);
#endif
#ifdef ORPHAN_ALONE  // a storage that Cascades needs all of dependent(state, slot) const, owner_of(state, slot) const and orphan(slot)
    void orphan(Slot);
#endif
};

template <class S, bool is_shared = false>
struct Mine : Entry<gold> {
    static constexpr bool shared = is_shared;
    template <class Shape>
    using Storage = S;
};

struct Marker : sloop::Tag<sunk> {
#ifdef OLD_HEAR  // the hook hear is now named on_watched_change, and in it show, hide and announce are set_kind, clear_kind and notify_watchers
    using Watched = KindList<position>;
    static void hear(auto&, Slot, Event);
#endif
#ifdef OLD_FORGET  // the hook forget is now the pair on_loan and on_write_pass
    static void forget(auto&, Slot);
#endif
#ifdef OLD_WAITS  // waits_while_hidden is now the hook spared_in
    static constexpr bool waits_while_hidden = true;
#endif
#ifdef WATCHED_ALONE  // an entry that Watches needs both Watched and static on_watched_change(state, slot, event)
    using Watched = KindList<position>;
#endif
#ifdef ON_WRITE_PASS_ALONE  // an entry that Caches needs both static on_loan<kind>(state, slot, lent) and static on_write_pass(state, begins)
    static void on_write_pass(auto&, bool);
#endif
#ifdef SPARED_IN_GIVES_BOOL  // the hook spared_in is static BlockMask spared_in(state, block)
    static bool spared_in(const auto&, std::size_t);
#endif
};

template <class... Entries>
using WorldOf = sloop::World<sloop::Layout<sloop::Column<position, Vec2>, Entries...>, 8>;

void misuse(WorldOf<Mine<Hooks>, Marker>& world) {
    world.destroy(world.spawn<gold, position>(1, {}));
#ifdef REACH_NOT_CONST  // a storage needs reach(slot), also as a const function
    struct Wrong : Sound {
        int& reach(Slot) { return Sound::reach(0); }
    };
    WorldOf<Mine<Wrong>> wrong;
#endif
#ifdef NO_CONSTRUCT  // a storage needs construct(slot, arguments...) => TheKind<Kind::gold>
    struct Wrong : Holds<int> {
        int reach(Slot) const { return 0; }
    };
    WorldOf<Mine<Wrong>> wrong;
#endif
#ifdef MISSPELT_DESTROY  // a storage needs destroy(slot) if its value has a destructor
    struct Wrong : Holds<std::string> {
        void construct(Slot, std::string) {}
        std::string reach(Slot) const { return {}; }
        void destory(Slot) {}
    };
    WorldOf<Mine<Wrong>> wrong;
#endif
#ifdef RESET_ALONE  // a shared kind's storage needs both copy(from) and reset()
    struct Wrong : Sound {
        void reset() {}
    };
    WorldOf<Mine<Wrong, true>> wrong;
#endif
#ifdef VALUE_WITH_ALTERNATIVES  // only a tag has Alternatives => TheKind<Kind::gold>
    struct Wrong : sloop::Column<gold, int> {
        using Alternatives = KindList<gold, sunk>;
    };
    sloop::World<sloop::Layout<Wrong, sloop::Tag<sunk>>, 8> wrong;
#endif
#ifdef NO_STORAGE  // an entry that is not a tag needs a Storage<Shape> that derives from Holds<T>
    WorldOf<Entry<gold>> wrong;
#endif
#ifdef LIMITED_NOT_COUNTED  // loads, clone_tree and AnyWorld need room() and cells_at(capacity) of a Limited storage
    struct Wrong : Holds<int> {
        void construct(Slot, int = 0) {}
        int value = 0;
        int& reach(Slot) { return value; }
        const int& reach(Slot) const { return value; }
        bool has_room() const { return true; }
        void acquire(Slot) {}
        void release(Slot) {}
    };
    WorldOf<Mine<Wrong>> wrong;
    sloop::AnyWorld any(wrong);
#endif
#ifdef OLD_LISTENER  // an option's Listener is now named ObserverType
    struct Wrong : sloop::detail::Option {
        using Listener = int;
    };
    sloop::World<sloop::Layout<sloop::Tag<sunk>>, 8, Wrong> wrong;
#endif
}
