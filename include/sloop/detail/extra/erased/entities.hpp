// AnyWorld's calls on a whole world, as a table of function pointers. Each checks first whether the core would panic,
// and returns an Outcome instead.
#pragma once

#include "../../../clone.hpp"
#include "../../../hierarchy.hpp"
#include "../../../snapshot.hpp"
#include "kinds.hpp"

namespace sloop::detail {

/// Whether a type and all its members can be saved. A type with `Fields` is assumed to be savable. `Open` lists the
/// enclosing types, which ends the recursion for a type that contains itself.
template <class Given, class... Open>
constexpr bool is_savable() noexcept {
    using T = std::remove_cv_t<Given>;
    constexpr Form form = form_of<T>;
    [[maybe_unused]] constexpr auto all = []<class... Parts>(List<Parts...>) {
        return (is_savable<Parts, T, Open...>() && ...);
    };
    if constexpr (is_among<T, Open...> || HasFields<T>) return true;
    else if constexpr (form == Form::array || form == Form::sequence || form == Form::optional)
        return is_savable<ElementOf<T>, T, Open...>();
    else if constexpr (form == Form::variant || Tuple<T>) return all(ArgumentsOf<T>{});
    else if constexpr (Duration<T>) return is_savable<typename T::rep>();
    else if constexpr (form == Form::structure) return all(typename MembersOf<T>::Types{});
    else return form != Form::opaque;
}

struct Counts {
    std::size_t size;
    std::size_t capacity;
    std::size_t retired;
};

/// Room for the ranks of any layout.
using AnyKindSet = KindSet<most_kinds>;

struct WorldCalls {
    std::span<const KindCalls* const> kinds;
    Counts (*counts)(const void* world) noexcept;
    sloop::Entity (*entity_at)(const void* world, std::size_t index) noexcept;
    bool (*idle)(const void* world) noexcept;
    /// If `original` is null, it spawns an empty entity.
    Outcome (*clone)(void* world, sloop::Entity original, sloop::Entity& made);
    Outcome (*destroy)(void* world, sloop::Entity);
    void (*each)(void* world, const AnyKindSet& include, const AnyKindSet& exclude, Callback<sloop::Entity>);
    void (*each_child)(void* world, std::size_t rank, sloop::Entity parent, Callback<sloop::Entity>);
    Outcome (*save)(void* world, std::span<std::byte>, Result&);
    Outcome (*load)(void* world, std::span<const std::byte>, Result&);
};

/// Asks for an AnyWorld whose `save` and `load` are never called, and so need not be compiled.
struct WithoutSnapshots {};

template <class World, class Entries = typename StateOf<World>::template EntriesIn<StateOf<World>::Schema::all>>
class ErasedWorld;

template <class World, class... Entries>
class ErasedWorld<World, List<Entries...>> {
    using State = StateOf<World>;
    using Handle = typename State::Entity;

    static World& world_of(void* world) noexcept { return *static_cast<World*>(world); }
    static const World& world_of(const void* world) noexcept { return *static_cast<const World*>(world); }

    static Counts counts(const void* erased) noexcept {
        const World& world = world_of(erased);
        return {world.size(), world.capacity(), world.retired()};
    }

    static sloop::Entity entity_at(const void* world, std::size_t index) noexcept {
        return widen(world_of(world).entity_at(index));
    }

    static bool idle(const void* world) noexcept { return is_idle(state_of(world_of(world))); }

    static Outcome clone(void* erased, sloop::Entity original, sloop::Entity& made) {
        World& world = world_of(erased);
        const State& state = state_of(world);
        Fault fault = state.lock != Lock::open ? why_locked(state.lock) : why_not_spawn(state);
        if (original && (fault == no_fault || fault == Fault::world_full))
            if (const Fault stuck = why_not_clone<OnRefusal::give_up>(state, state, original.index(), Cloned<State>{});
                stuck != no_fault)
                fault = stuck;
        if (fault == no_fault) made = widen(original ? sloop::clone(world, narrow<Handle>(original)) : world.spawn());
        return outcome_of(fault);
    }

    static Outcome destroy(void* erased, sloop::Entity entity) {
        const State& state = state_of(world_of(erased));
        if (state.lock != Lock::open || why_not_destroy(state, entity.index()) != no_fault ||
            may_panic_in_cascade(state, entity.index()))
            return Outcome::busy;
        world_of(erased).destroy(narrow<Handle>(entity));
        return Outcome::ok;
    }

    static typename World::Mask mask_of(const AnyKindSet& ranks) noexcept {
        typename State::Set set;
        ranks.each([&](std::size_t rank) { set.insert(rank); });
        return MaskSets::to_mask<typename State::Schema>(set);
    }

    /// A locked world may be shared between threads and cannot change, so no pass is recorded in it.
    static void each(void* erased, const AnyKindSet& include, const AnyKindSet& exclude,
                     Callback<sloop::Entity> callback) {
        State& state = state_of(world_of(erased));
        const OpenPass<State> pass(state.lock == Lock::open ? &state : nullptr);
        for (const Handle entity : std::as_const(world_of(erased)).query(mask_of(include), mask_of(exclude)))
            if (!callback(widen(entity))) return;
    }

    static void each_child(void* erased, std::size_t rank, sloop::Entity parent, Callback<sloop::Entity> callback) {
        const auto list = [&]<class Entry>(Entry) {
            if constexpr (IsGraph<typename State::template Storage<Entry>>) {
                for (const Handle source :
                     SortedMembers<true, World, Entry::kind>(world_of(erased), narrow<Handle>(parent)))
                    if (!callback(widen(source))) return;
            } else if constexpr (holding_of<State, Entry>() == Holding::link) {
                for (const Handle child : sloop::children<Entry::kind>(world_of(erased), narrow<Handle>(parent)))
                    if (!callback(widen(child))) return;
            }
        };
        ((rank == State::template rank<Entries> ? list(Entries{}) : void()), ...);
    }

    template <class... Saved>
    static constexpr bool savable(List<Saved...>) noexcept {
        return ((Saved::is_tag || is_savable<ValueOf<State, Saved::kind>>()) && ...);
    }

    /// Saving constructs and destroys a value of each type that has `Fields`. The lock keeps that user code from
    /// changing the world.
    static Outcome save([[maybe_unused]] void* world, [[maybe_unused]] std::span<std::byte> bytes,
                        [[maybe_unused]] Result& result) {
        if constexpr (savable(Saved<State>{})) {
            State& state = state_of(world_of(world));
            if (!is_whole(state)) return Outcome::busy;
            const Locked locked(state.lock, Lock::saving);
            result = sloop::save(world_of(world), bytes);
            if (result.error == Error::short_buffer) return Outcome::short_buffer;
            if (result) return Outcome::ok;
        }
        return Outcome::not_savable;
    }

    static Outcome load([[maybe_unused]] void* world, [[maybe_unused]] std::span<const std::byte> bytes,
                        [[maybe_unused]] Result& result) {
        if constexpr (savable(Saved<State>{})) {
            if (!idle(world)) return Outcome::busy;
            result = sloop::load(world_of(world), bytes);
            return result ? Outcome::ok : Outcome::bad_snapshot;
        } else {
            return Outcome::not_savable;
        }
    }

    static constexpr const KindCalls* kinds[] = {&ErasedKind<World, Entries>::calls...};

public:
    static constexpr WorldCalls calls{kinds, counts, entity_at, idle, clone, destroy, each, each_child, save, load};
    static constexpr WorldCalls calls_without_snapshots{kinds,   counts, entity_at,  idle,    clone,
                                                        destroy, each,   each_child, nullptr, nullptr};
};

}  // namespace sloop::detail
