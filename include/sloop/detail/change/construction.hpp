// The cells and values that a call holds and has not yet shown. Unless the call finishes, they are given up.
#pragma once

#include "../layout/storage_concept.hpp"

namespace sloop::detail {

template <class State, class Entries>
class Construction;

template <class State, class... Entries>
class Construction<State, List<Entries...>> {
public:
    SLOOP_INLINE Construction(State& state, Slot slot) noexcept : state_(state), slot_(slot) {}
    Construction(const Construction&) = delete;
    Construction& operator=(const Construction&) = delete;
    SLOOP_INLINE ~Construction() {
        if (!finished_) (give_up<Entries>(), ...);
    }

    template <class Entry>
    SLOOP_INLINE void hold_cell() noexcept {
        if (progress<Entry>() == Progress::nothing) state_.template acquire<Entry>(slot_);
        progress<Entry>() = Progress::cell;
    }

    /// Builds one value for each entry, and finishes. A link can be seen from its other end as soon as it is built,
    /// so links come after all the constructors that could look.
    template <class... Values>
    SLOOP_INLINE void build_all(Values&&... values) {
        (build_if<false, Entries>(static_cast<Values&&>(values)), ...);
        if constexpr ((Validates<typename State::template Storage<Entries>> || ...))
            (build_if<true, Entries>(static_cast<Values&&>(values)), ...);
        finish();
    }

    /// Takes a cell, unless one is held, and builds the value in it.
    template <class Entry, class... Arguments>
    SLOOP_INLINE void build(Arguments&&... arguments) {
        hold_cell<Entry>();
        state_.template construct<Entry>(slot_, static_cast<Arguments&&>(arguments)...);
        progress<Entry>() = Progress::value;
    }

    /// The same for a value that `construct()` builds.
    template <class Entry, class Construct>
    void build_with(Construct construct) {
        hold_cell<Entry>();
        construct();
        progress<Entry>() = Progress::value;
    }

    /// Ends the entity's present value and holds its cell.
    template <class Entry>
    void vacate() noexcept {
        state_.template clear_kind<Entry>(slot_);
        state_.template destroy<Entry>(slot_);
        progress<Entry>() = Progress::cell;
    }

    SLOOP_INLINE void finish() noexcept { finished_ = true; }

private:
    enum class Progress : std::uint8_t { nothing, cell, value };

    template <class Entry>
    static constexpr std::size_t position = nth_true<std::is_same_v<Entry, Entries>...>(0);

    template <class Entry>
    SLOOP_INLINE Progress& progress() noexcept {
        return progress_[position<Entry>];
    }

    template <bool links, class Entry, class Value>
    SLOOP_INLINE void build_if([[maybe_unused]] Value&& value) {
        if constexpr (Validates<typename State::template Storage<Entry>> == links)
            build<Entry>(static_cast<Value&&>(value));
    }

    template <class Entry>
    SLOOP_INLINE void give_up() noexcept {
        if (progress<Entry>() == Progress::value) state_.template destroy<Entry>(slot_);
        if (progress<Entry>() != Progress::nothing) state_.template release<Entry>(slot_);
    }

    State& state_;
    Slot slot_;
    Progress progress_[sizeof...(Entries) + 1]{};
    bool finished_ = false;
};

}  // namespace sloop::detail
