// Builds the values of one call, all or nothing. If the call does not finish, as when a constructor throws, the values
// that were built are destroyed and their cells are released.
#pragma once

#include "../base/cells.hpp"
#include "../state/state.hpp"

namespace sloop::detail {

/// Why the storage would refuse this value, or `no_fault`. `slot` is `none` for an entity that is yet to be spawned.
template <class Entry, class State, class... Arguments>
SLOOP_INLINE Fault why_invalid([[maybe_unused]] const State& state, [[maybe_unused]] Slot slot,
                               [[maybe_unused]] const Arguments&... arguments) {
    if constexpr (Validates<typename State::template Storage<Entry>>)
        return state.template storage<Entry>().validate(state, slot,
                                                        make<typename State::template Value<Entry>>(arguments...));
    else return no_fault;
}

/// The same, and whether it has room. A replacement needs none.
template <class Entry, class State, class... Arguments>
SLOOP_ALWAYS_INLINE Fault why_not_store(const State& state, Slot slot, const Arguments&... arguments) {
    if constexpr (Limited<typename State::template Storage<Entry>>)
        if ((slot == none || !state.template has<Entry>(slot)) && !state.template has_room<Entry>())
            return Fault::storage_full;
    return why_invalid<Entry>(state, slot, arguments...);
}

template <class State, class... Entries>
class Construction {
public:
    SLOOP_INLINE Construction(State& state, Slot slot) noexcept : state_(state), slot_(slot) {}
    Construction(const Construction&) = delete;
    Construction& operator=(const Construction&) = delete;
    SLOOP_INLINE ~Construction() {
        if (!finished_) (undo<Entries>(), ...);
    }

    /// Builds one value for each entry, and finishes. The storages that validate, such as links, come last: a link is
    /// visible from its target as soon as it is built, and no constructor must see it early.
    template <class... Values>
    SLOOP_INLINE void build_all(Values&&... values) {
        (build_if<false, Entries>(static_cast<Values&&>(values)), ...);
        if constexpr ((Validates<typename State::template Storage<Entries>> || ...))
            (build_if<true, Entries>(static_cast<Values&&>(values)), ...);
        finish();
    }

    template <class Entry, class... Arguments>
    SLOOP_INLINE void build(Arguments&&... arguments) {
        hold_cell<Entry>();
        state_.template construct<Entry>(slot_, static_cast<Arguments&&>(arguments)...);
        progress_[position<Entry>] = Progress::value;
    }

    /// The same for a value that `construct()` builds.
    template <class Entry, class Construct>
    void build_with(Construct construct) {
        hold_cell<Entry>();
        construct();
        progress_[position<Entry>] = Progress::value;
    }

    /// Takes a cell, unless one is held.
    template <class Entry>
    SLOOP_INLINE void hold_cell() noexcept {
        if (progress_[position<Entry>] == Progress::nothing) state_.template acquire<Entry>(slot_);
        progress_[position<Entry>] = Progress::cell;
    }

    /// Ends the entity's present value and holds its cell.
    template <class Entry>
    void vacate() noexcept {
        state_.template clear_kind<Entry>(slot_);
        state_.template destroy<Entry>(slot_);
        progress_[position<Entry>] = Progress::cell;
    }

    SLOOP_INLINE void finish() noexcept { finished_ = true; }

private:
    enum class Progress : std::uint8_t { nothing, cell, value };

    template <class Entry>
    static constexpr std::size_t position = nth_true<std::is_same_v<Entry, Entries>...>(0);

    template <bool validating, class Entry, class Value>
    SLOOP_INLINE void build_if([[maybe_unused]] Value&& value) {
        if constexpr (Validates<typename State::template Storage<Entry>> == validating)
            build<Entry>(static_cast<Value&&>(value));
    }

    template <class Entry>
    SLOOP_INLINE void undo() noexcept {
        if (progress_[position<Entry>] == Progress::value) state_.template destroy<Entry>(slot_);
        if (progress_[position<Entry>] != Progress::nothing) state_.template release<Entry>(slot_);
    }

    State& state_;
    Slot slot_;
    Progress progress_[sizeof...(Entries) + 1]{};
    bool finished_ = false;
};

enum class Age { new_entity, old_entity };

/// Sets the bits of a bundle whose values are built, and tells their watchers. Adding a tag that was already there
/// tells none.
template <auto kinds, Age age, class State, class... Watched>
SLOOP_INLINE void set_kinds(State& state, Slot slot, List<Watched...>) noexcept {
    [[maybe_unused]] const bool was_there[] = {
        (age == Age::old_entity && Watched::is_tag && state.template has<Watched>(slot))..., false};
    [[maybe_unused]] std::size_t index = 0;
    state.signatures.insert_all(slot, RanksIn<kinds>{});
    (state.template notify_loan<Watched>(slot, false), ...);
    ((was_there[index++] ? void() : state.template notify_watchers<Watched>(slot, Event::added)), ...);
}

}  // namespace sloop::detail
