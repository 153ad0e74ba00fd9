// Everything that a world stores, and the single steps from which its calls are made.
//
//     | lock | passes | calls | table | signatures | observers | a storage for each kind that is not a tag |
//
// In a fixed world the arrays lie inside those parts. In a dynamic one the parts point into the caller's memory.
#pragma once

#include "../base/panic.hpp"
#include "../base/scope.hpp"
#include "../layout/traits.hpp"
#include "call_stack.hpp"
#include "passes.hpp"
#include "signatures.hpp"
#include "slot_table.hpp"

namespace sloop::detail {

template <class Traits, class Entries>
struct Storages;

template <class Traits, class... Entries>
struct Storages<Traits, List<Entries...>> : Traits::template Storage<Entries>... {};

/// One option's observer. Wrapping it by option keeps the bases of `Observers` distinct.
template <class Option>
struct Held {
    SLOOP_NO_UNIQUE_ADDRESS typename Option::ObserverType observer{};
};

template <class Options>
struct Observers;

template <class... Options>
struct SLOOP_EMPTY_BASES Observers<List<Options...>> : Held<Options>... {};

template <class WorldTraits>
struct State : WorldTraits {
    using Traits = WorldTraits;
    using Traits::fixed_capacity;
    using typename Traits::Entity;
    using typename Traits::Schema;
    using typename Traits::Set;
    using typename Traits::Settings;
    using Stored = typename Traits::template EntriesIn<Schema::all - Schema::tags>;
    static constexpr bool indexed = Signatures<Schema::count, fixed_capacity>::indexed;

    Lock lock = Lock::open;
    Passes<fixed_capacity> passes;
    SLOOP_NO_UNIQUE_ADDRESS When<Traits::reentrant, CallStack<Set, fixed_capacity, Settings::observed, Traits::nests>>
        calls;
    /// With several cascading kinds: the rank of the one through which a cascade reached each slot.
    SLOOP_NO_UNIQUE_ADDRESS When<(Traits::cascading.size() > 1), Array<std::uint8_t, fixed_capacity>> reached_by;
    SlotTable<Entity, fixed_capacity, Settings::wraps> table;
    Signatures<Schema::count, fixed_capacity> signatures;
    SLOOP_NO_UNIQUE_ADDRESS Observers<typename Settings::Observing> observers;
    SLOOP_NO_UNIQUE_ADDRESS Storages<Traits, Stored> storages;

    template <class Entry>
    [[nodiscard]] SLOOP_INLINE typename Traits::template Storage<Entry>& storage() noexcept {
        return storages;
    }

    template <class Entry>
    [[nodiscard]] SLOOP_INLINE const typename Traits::template Storage<Entry>& storage() const noexcept {
        return storages;
    }

    template <class Entry>
    [[nodiscard]] SLOOP_ALWAYS_INLINE bool has(Slot slot) const noexcept {
        return signatures.has(slot, Traits::template rank<Entry>);
    }

    [[nodiscard]] SLOOP_INLINE bool contains(Entity entity) const noexcept { return table.contains(entity); }
    [[nodiscard]] SLOOP_ALWAYS_INLINE Entity handle(Slot slot) const noexcept { return table.handle(slot); }

    [[nodiscard]] SLOOP_INLINE bool is_dying([[maybe_unused]] Slot slot) const noexcept {
        if constexpr (Traits::reentrant) return calls.dying.test(slot);
        else return false;
    }

    /// Whether an unfinished call has begun to remove the kind.
    template <auto kind>
    [[nodiscard]] SLOOP_INLINE bool is_removing([[maybe_unused]] Slot slot) const noexcept {
        if constexpr (Traits::nests) return !calls.idle() && calls.removing(slot).has(Schema::template rank<kind>);
        else return false;
    }

    /// The slots of a block that have a kind which `hides` them.
    [[nodiscard]] BlockMask hidden_in(std::size_t block) const noexcept {
        BlockMask hidden = 0;
        Schema::hidden.each([&](std::size_t kind_rank) { hidden |= signatures.block(kind_rank, block); });
        return hidden;
    }

    SLOOP_ALWAYS_INLINE void require_unlocked() const { require(lock == Lock::open, why_locked(lock)); }
    [[nodiscard]] SLOOP_INLINE bool with_workers() const noexcept { return lock == Lock::workers; }

    /// Whether the slot has the kind in a copy or a save too. Those leave out a link to an entity that has ended.
    template <class Entry>
    [[nodiscard]] bool keeps(Slot slot) const noexcept {
        if constexpr (FindsDangling<typename Traits::template Storage<Entry>>)
            return has<Entry>(slot) && !storage<Entry>().dangles(*this, slot);
        else return has<Entry>(slot);
    }

    /// `slot` is a `Slot`, or a `SlotInRun`.
    template <class Entry, class Where>
    SLOOP_INLINE void notify_watchers([[maybe_unused]] Where slot, [[maybe_unused]] Event event) noexcept {
        if constexpr (Traits::template watched<Entry>)
            notify(typename Traits::template EntriesIn<Schema::template watchers<Entry>>{}, slot, event);
    }

    /// Tells the watchers that cache whether the user may now hold a writable reference outside any pass.
    template <class Entry>
    SLOOP_INLINE void notify_loan([[maybe_unused]] Slot slot, [[maybe_unused]] bool lent) noexcept {
        if constexpr (Traits::template watched<Entry>)
            [&]<class... Caching>(List<Caching...>) SLOOP_INLINE_LAMBDA {
                (Caching::template on_loan<Entry::kind>(*this, slot, lent), ...);
            }(typename Traits::template EntriesIn<Schema::template watchers<Entry> & Schema::caching>{});
    }

    /// Sets a kind's bit. Its value must be built.
    template <class Entry, class Where>
    SLOOP_INLINE void set_kind(Where slot) noexcept {
        signatures.insert(slot, Traits::template rank<Entry>);
        passes.note_change();
        notify_watchers<Entry>(slot, Event::added);
    }

    /// Clears a kind's bit, after which nothing can reach its value.
    template <class Entry>
    SLOOP_INLINE void clear_kind(Slot slot) noexcept {
        signatures.erase(slot, Traits::template rank<Entry>);
        passes.note_change();
        notify_watchers<Entry>(slot, Event::removed);
    }

    // Each of these calls a storage's hook, if it has that hook.

    template <class Entry>
    [[nodiscard]] SLOOP_INLINE bool has_room() const noexcept {
        if constexpr (Limited<typename Traits::template Storage<Entry>>) return storage<Entry>().has_room();
        else return true;
    }

    template <class Entry>
    SLOOP_INLINE void acquire([[maybe_unused]] Slot slot) noexcept {
        if constexpr (Limited<typename Traits::template Storage<Entry>>) storage<Entry>().acquire(slot);
    }

    template <class Entry, class... Arguments>
    SLOOP_INLINE void construct(Slot slot, Arguments&&... arguments) {
        constexpr bool plain = std::is_trivially_constructible_v<typename Traits::template Value<Entry>, Arguments...>;
        if constexpr (plain) {
            storage<Entry>().construct(slot, static_cast<Arguments&&>(arguments)...);
        } else {
            const Locked locked{lock, Lock::constructor};
            storage<Entry>().construct(slot, static_cast<Arguments&&>(arguments)...);
        }
    }

    template <class Entry>
    SLOOP_INLINE void destroy([[maybe_unused]] Slot slot) noexcept {
        if constexpr (Destroys<typename Traits::template Storage<Entry>>) storage<Entry>().destroy(slot);
    }

    template <class Entry>
    SLOOP_INLINE void release([[maybe_unused]] Slot slot) noexcept {
        if constexpr (Limited<typename Traits::template Storage<Entry>>) storage<Entry>().release(slot);
    }

    /// Removes a component from a slot that has it. Watchers are told, but observers are not.
    template <class Entry>
    SLOOP_INLINE void end(Slot slot) noexcept {
        clear_kind<Entry>(slot);
        destroy<Entry>(slot);
        release<Entry>(slot);
    }

private:
    template <class Where, class... Watchers>
    SLOOP_INLINE void notify(List<Watchers...>, Where slot, Event event) noexcept {
        if constexpr ((Watches<Watchers> && ...))
            (Watchers::on_watched_change(*this, std::conditional_t<MarksOnly<Watchers, Schema>, Where, Slot>{slot},
                                         event),
             ...);
    }
};

/// Lets the rest of sloop reach the private members of worlds, queries and views.
struct Access {
    template <class World>
    SLOOP_INLINE static constexpr auto& state(World& world) noexcept {
        return static_cast<
            std::conditional_t<std::is_const_v<World>, const typename World::SloopState, typename World::SloopState>&>(
            world.sloop_state_);
    }

    template <class Selection>
    static constexpr auto& world(const Selection& selection) noexcept {
        return *selection.world_;
    }

    template <class Selection>
    static constexpr const auto& filter(const Selection& selection) noexcept {
        return selection.filter_;
    }
};

template <class World>
SLOOP_INLINE constexpr auto& state_of(World& world) noexcept {
    return Access::state(world);
}

/// Const for a const world.
template <class World>
using StateOf = std::remove_reference_t<decltype(state_of(std::declval<World&>()))>;

}  // namespace sloop::detail
