// Adds and replaces components: check, build the values, set the bits, tell the observers.
#pragma once

#include "../hooks/observers.hpp"
#include "construction.hpp"

namespace sloop::detail {

/// Whether replacing or removing this kind would end what an unfinished call is adding.
template <class Entry, class State>
bool is_being_added(const State& state, Slot slot) noexcept {
    constexpr auto own = State::Schema::template set_of<Entry::kind>();
    const auto ending = state.template has<Entry>(slot) ? own | State::Schema::template derived_from<own> : own;
    return !(state.calls.adding(slot) & ending).empty() || state.calls.is_unreported(slot);
}

/// Why an unfinished call stands in the way of adding or removing this kind, or `no_fault`.
template <class Entry, class State>
SLOOP_INLINE Fault why_not_change([[maybe_unused]] const State& state, [[maybe_unused]] Slot slot) noexcept {
    if constexpr (State::nests) {
        if (state.calls.idle()) return no_fault;
        if (state.is_dying(slot) || state.template is_removing<Entry::kind>(slot)) return Fault::dying;
        if (is_being_added<Entry>(state, slot)) return Fault::unfinished_add;
    }
    return no_fault;
}

/// The checks of `may_add` for one kind, when an observer or a destructor makes the call.
template <OnRefusal policy, class Entry, class State>
bool may_add_inside_call(const State& state, Slot slot) {
    const Fault fault = why_not_change<Entry>(state, slot);
    if (fault != Fault::unfinished_add || state.calls.is_unreported(slot)) return allow<policy, Entry::kind>(fault);
    require<Entry::kind>(Entry::is_tag, fault);  // adding a tag again ends nothing
    return true;
}

/// Whether the entity can be given these kinds, leaving their values aside.
template <OnRefusal policy, class State, class First, class... Rest>
SLOOP_INLINE bool may_add(const State& state, typename State::Entity entity, List<First, Rest...>) {
    state.require_unlocked();
    if (!allow<policy, First::kind>(state.contains(entity), Fault::stale_handle)) return false;
    if constexpr (State::nests)
        return state.calls.idle() || (may_add_inside_call<policy, First>(state, entity.index()) && ... &&
                                      may_add_inside_call<policy, Rest>(state, entity.index()));
    return true;
}

/// Whether the tags that an add would remove are free to go. One that is being added or removed is not.
template <OnRefusal policy, class State, class... Tags>
SLOOP_INLINE bool may_displace([[maybe_unused]] const State& state, [[maybe_unused]] Slot slot, List<Tags...>) {
    return (allow<policy, Tags::kind>(why_not_change<Tags>(state, slot)) && ...);
}

template <class State, class... Tags>
SLOOP_INLINE void displace([[maybe_unused]] State& state, [[maybe_unused]] Slot slot, List<Tags...>) noexcept {
    ((state.template has<Tags>(slot) ? state.template clear_kind<Tags>(slot) : void()), ...);
}

/// Builds a replacement aside, while the value that it may refer to is still there.
template <class Entry, class State, class Value>
SLOOP_INLINE ValueOf<State, Entry::kind> stage(State& state, Value&& value) {
    const Locked locked{state.lock, Lock::constructor};
    return make<ValueOf<State, Entry::kind>>(static_cast<Value&&>(value));
}

/// Moves staged values in, of which some replace others. Nothing is built until the hooks and destructors of the old
/// values have run, so those never meet a value without its bit. They could use up the room, so new kinds take their
/// cells first. They could also destroy an entity that a value names, so each is validated again.
/// The tags among `kinds` are those that the add removes.
template <OnRefusal policy, auto kinds, class... Entries, class World, class Set, class... Values>
bool replace_all(World& world, Call<Set>& call, Values&&... staged) {
    using State = StateOf<World>;
    State& state = state_of(world);
    const Set old = state.signatures.of(call.slot, kinds);

    Construction<State, Entries...> construction(state, call.slot);
    ((old.has(State::template rank<Entries>) ? void() : construction.template hold_cell<Entries>()), ...);
    call.removing = old;
    if constexpr (!Reports<World>::template observed<kinds>.empty()) {
        const Scoped whole{call.half_built, false};  // nothing is half built yet, so these hooks may copy the world
        Reports<World>::template removing<kinds>(world, call);
    }
    ((old.has(State::template rank<Entries>) ? construction.template vacate<Entries>() : void()), ...);
    if constexpr (constexpr auto tags = kinds & State::Schema::tags; !tags.empty())
        displace(state, call.slot, typename State::template EntriesIn<tags>{});
    call.removing = {};
    if (!(allow<policy, Entries::kind>(why_invalid<Entries>(state, call.slot, staged)) && ...)) return false;
    construction.build_all(std::move(staged)...);
    return true;
}

/// Whether a storage's `construct` throws only if the value's constructor does.
template <class Entry, class Storage>
concept ConstructsSafely = std::is_same_v<typename Entry::Checked, Entry> ||
    requires(Storage& storage, typename Storage::Value value) {
    { storage.construct(Slot{}, std::move(value)) }
    noexcept;
};

/// Whether a new value can simply be written over the old one, since neither runs any of the user's code. Small code
/// does so even where the storage must end the old one first, as for a link, unless calls can nest.
// clang-format off
template <class State, class Entry, class Value, class Storage = typename State::template Storage<Entry>>
concept Overwrites = ConstructsSafely<Entry, Storage> && (!Destroys<Storage> || (small_code && !State::nests)) &&
                     std::is_trivially_constructible_v<typename Storage::Value, Value> &&
                     std::is_trivially_move_constructible_v<typename Storage::Value>;
// clang-format on

template <class Entry, class State, class Value>
SLOOP_INLINE void overwrite(State& state, Slot slot, Value&& value) {
    auto staged = make<ValueOf<State, Entry::kind>>(static_cast<Value&&>(value));
    if constexpr (Limited<typename State::template Storage<Entry>>)
        if (!state.template has<Entry>(slot)) state.template acquire<Entry>(slot);
    if constexpr (Destroys<typename State::template Storage<Entry>>) {
        if (state.template has<Entry>(slot)) {
            state.template clear_kind<Entry>(slot);
            state.template destroy<Entry>(slot);
        }
    }
    state.template construct<Entry>(slot, std::move(staged));
}

/// Whether `try_admit` allowed an add, and if so whether the entity already had the kind.
enum class Admitted { no, as_new, as_replacement };

/// In small code, all the steps of a plain add but the writing of its values. `rank` is that of its first kind, and
/// `room` tells whether that has a free cell.
template <class State>
SLOOP_ONCE Admitted try_admit(State& state, typename State::Entity entity, std::size_t rank, bool room) {
    state.require_unlocked();
    if (!state.contains(entity)) return Admitted::no;
    const bool there = state.signatures.has(entity.index(), rank);
    if (!there && !room) return Admitted::no;
    state.signatures.insert(entity.index(), rank);
    state.passes.note_change();
    return there ? Admitted::as_replacement : Admitted::as_new;
}

/// `try_admit`, but it panics on a refusal. `name` is the kind's name, and is passed only if `panics_have_names`.
template <class State, class... Name>
SLOOP_ONCE Admitted admit(State& state, typename State::Entity entity, std::size_t rank, bool room, Name... name) {
    const Admitted admitted = try_admit(state, entity, rank, room);
    if (admitted == Admitted::no)
        panic(panics_have_names && state.contains(entity) ? Fault::storage_full : Fault::stale_handle, name...);
    return admitted;
}

/// Keeps an add on the call stack while its values are built. `finish` sets the bits and tells the observers.
template <class World, class Added>
class Addition : public ListedCall<StateOf<World>, Reports<World>::template calls_back<Added::all | Added::displaced>> {
public:
    static constexpr bool displaces_observed = !Reports<World>::template observed<Added::displaced>.empty();
    static constexpr bool observed = !Reports<World>::template observed<Added::all>.empty();

    SLOOP_INLINE Addition(World& world, Slot where) noexcept
        : Addition::ListedCall(state_of(world), Job::adding, where) {
        constexpr auto guarded = Added::valued | (Added::all & StateOf<World>::Schema::exclusive);
        this->adding = guarded;
        this->half_built = true;
    }

    SLOOP_INLINE void finish(World& world) {
        auto& state = state_of(world);
        state.passes.note_change();
        if constexpr (!Added::displaced.empty())
            displace(state, this->slot, typename StateOf<World>::template EntriesIn<Added::displaced>{});
        if constexpr (observed) {
            constexpr auto may_come = Added::all | StateOf<World>::Schema::template derived_from<Added::all>;
            const auto before = state.signatures.of(this->slot, may_come);
            set_kinds<Added::all, Age::old_entity>(state, this->slot, typename Added::Watched{});
            const auto added = (state.signatures.of(this->slot, may_come) - before) - state.calls.removing(this->slot);
            this->adding = this->adding | (added & StateOf<World>::Schema::reported);
            this->half_built = false;
            Reports<World>::template added<Added::all>(world, state.handle(this->slot), added);
        } else {
            set_kinds<Added::all, Age::old_entity>(state, this->slot, typename Added::Watched{});
        }
    }
};

/// The general add, for every case that `add_plainly` does not take.
template <OnRefusal policy, class World, class Traits, class... Entries, auto... kinds, class... Values>
SLOOP_INLINE bool add_with_care(World& world, typename Traits::Entity entity,
                                Bundle<Traits, List<Entries...>, kinds...> bundle, Values&&... values) {
    using State = StateOf<World>;
    using Added = decltype(bundle);
    State& state = state_of(world);
    const Slot slot = entity.index();
    if (!may_add<policy>(state, entity, typename Added::Named{})) return false;
    if constexpr (!Added::displaced.empty())
        if (!may_displace<policy>(state, slot, typename State::template EntriesIn<Added::displaced>{})) return false;
    if (!(allow<policy, Entries::kind>(why_not_store<Entries>(state, slot, values)) && ...)) return false;

    if constexpr (!Reports<World>::template calls_back<Added::all | Added::displaced> &&
                  (Overwrites<State, Entries, Values> && ...)) {
        (overwrite<Entries>(state, slot, static_cast<Values&&>(values)), ...);
        if constexpr (!Added::displaced.empty())
            displace(state, slot, typename State::template EntriesIn<Added::displaced>{});
        state.passes.note_change();
        set_kinds<Added::all, Age::old_entity>(state, slot, typename Added::Watched{});
    } else {
        Addition<World, Added> call(world, slot);
        if (!Addition<World, Added>::displaces_observed && !(state.template has<Entries>(slot) || ...))
            Construction<State, Entries...>(state, slot).build_all(static_cast<Values&&>(values)...);
        else if (!replace_all<policy, Added::valued | Added::displaced, Entries...>(
                     world, call, stage<Entries>(state, static_cast<Values&&>(values))...))
            return false;
        call.finish(world);
    }
    return true;
}

/// Whether the add goes through `admit`. In small code it does, if it tells no watcher and ends no value.
template <class State, class Added, class... Values, class... Entries>
constexpr bool is_plain_add(List<Entries...>) noexcept {
    if constexpr (!small_code || State::nests) return false;
    else
        return Added::Watched::size == 0 && Added::displaced.empty() &&
               ((Overwrites<State, Entries, Values> && !Destroys<typename State::template Storage<Entries>> &&
                 !Validates<typename State::template Storage<Entries>> &&
                 (Added::Named::size == 1 || !Limited<typename State::template Storage<Entries>>)) &&
                ...);
}

template <OnRefusal policy, class State, class First, class... Rest, class... Entries, class... Values>
SLOOP_ALWAYS_INLINE bool add_plainly(State& state, typename State::Entity entity, List<First, Rest...>,
                                     List<Entries...>, Values&&... values) {
    constexpr std::size_t rank = State::template rank<First>;
    const bool room = state.template has_room<First>();
    Admitted admitted = Admitted::no;
    if constexpr (policy == OnRefusal::give_up) admitted = try_admit(state, entity, rank, room);
    else if constexpr (panics_have_names) admitted = admit(state, entity, rank, room, name_of<First::kind>.text);
    else admitted = admit(state, entity, rank, room);
    if (policy == OnRefusal::give_up && admitted == Admitted::no) return false;

    const Slot slot = entity.index();
    if (admitted == Admitted::as_new) state.template acquire<First>(slot);
    (state.template construct<Entries>(slot, make<ValueOf<State, Entries::kind>>(static_cast<Values&&>(values))), ...);
    state.signatures.insert_all(slot, std::index_sequence<State::template rank<Rest>...>{});
    return true;
}

template <OnRefusal policy, class World, class Added, class... Values>
SLOOP_INLINE bool add(World& world, typename World::Entity entity, Added bundle, Values&&... values) {
    if constexpr (is_plain_add<StateOf<World>, Added, Values...>(typename Added::Valued{}))
        return add_plainly<policy>(state_of(world), entity, typename Added::Named{}, typename Added::Valued{},
                                   static_cast<Values&&>(values)...);
    else return add_with_care<policy>(world, entity, bundle, static_cast<Values&&>(values)...);
}

template <OnRefusal policy, auto kind, class World, class Entity, class... Arguments>
bool emplace(World& world, Entity entity, Arguments&&... arguments) {
    using State = StateOf<World>;
    using Entry = EntryOf<State, kind>;
    State& state = state_of(world);
    const Slot slot = entity.index();
    if (!allow<policy, kind>(!state.contains(entity) || !state.template has<Entry>(slot), Fault::already_present) ||
        !may_add<policy>(state, entity, List<Entry>{}) ||
        !allow<policy, kind>(why_not_store<Entry>(state, slot, arguments...)))
        return false;

    Addition<World, BundleOf<typename State::Traits, kind>> call(world, slot);
    Construction<State, Entry> construction(state, slot);
    construction.template build<Entry>(static_cast<Arguments&&>(arguments)...);
    construction.finish();
    call.finish(world);
    return true;
}

/// Adds a tag that is chosen at run time. A derived tag panics, since only its entry may set it.
template <OnRefusal policy, class World, class Entity, class Kind>
bool add_tag(World& world, Entity entity, Kind kind) {
    using Traits = typename StateOf<World>::Traits;
    using Schema = typename Traits::Schema;
    const std::size_t rank = Schema::rank_of(kind);
    require(rank != none, Fault::unknown_kind);
    if (!Schema::tags.has(rank)) {
        if constexpr (panics_have_names) panic(Fault::not_a_tag, Schema::name_at(rank));
        else panic(Fault::not_a_tag);
    }
    if constexpr (!(Schema::tags & Schema::derived).empty()) require(!Schema::derived.has(rank), Fault::not_a_tag);
    return [&]<class... Tags>(List<Tags...>) {
        return ((rank == Traits::template rank<Tags> && add<policy>(world, entity, BundleOf<Traits, Tags::kind>{})) ||
                ...);
    }(typename Traits::template EntriesIn<Schema::tags>{});
}

}  // namespace sloop::detail
