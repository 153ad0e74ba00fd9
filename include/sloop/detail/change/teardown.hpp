// Ends all that a world holds, for its destructor or to replace it. Observers are not told.
#pragma once

#include "destroy.hpp"

namespace sloop::detail {

/// Destroys the values of all kinds but the `kept` ones, and leaves the entities. The world must be locked for a
/// teardown.
template <class State, typename State::Set kept = typename State::Set{}>
void end_all_values(State& state) noexcept {
    [&]<class... Entries>(List<Entries...>) {
        (each_slot<Having<typename State::Traits, Entries::kind>>(
             state, [&](Slot slot) { state.template end<Entries>(slot); }),
         ...);
    }(typename State::template EntriesIn<State::ending - kept>{});
}

/// The state of a world that has destructors to run.
template <class State>
struct EndingState : State {
    constexpr EndingState() = default;
    EndingState(const EndingState&) = delete;
    EndingState& operator=(const EndingState&) = delete;
    ~EndingState() {
        this->lock = Lock::teardown;
        end_all_values<State>(*this);
    }
};

/// Whether no pass and no call is under way.
template <class State>
bool is_idle(const State& state) noexcept {
    if constexpr (State::reentrant)
        if (!state.calls.idle()) return false;
    return state.lock == Lock::open && !state.passes.running();
}

/// Opens a replacement of the whole world: checks that nothing is using it, ends its values and empties its
/// signatures, all but the `kept` kinds. If the scope ends before `finish`, the world is left empty.
template <class State, typename State::Set kept = typename State::Set{}>
class Replacement {
public:
    static void require_idle(const State& state) {
        state.require_unlocked();
        require(is_idle(state), Fault::world_in_use);
    }

    explicit Replacement(State& state) noexcept : state_(state), locked_(state.lock, Lock::teardown) {
        end_all_values<State, kept>(state);
        state.table.each_used_range([&](Slot first, Slot last) { state.signatures.template clear<kept>(first, last); });
    }
    Replacement(const Replacement&) = delete;
    Replacement& operator=(const Replacement&) = delete;
    ~Replacement() {
        if (!finished_) each_slot<Having<typename State::Traits>>(state_, [&](Slot slot) { free_slot(state_, slot); });
        state_.passes.note_change();
    }

    void finish() noexcept { finished_ = true; }

private:
    State& state_;
    Locked locked_;
    bool finished_ = false;
};

/// Whether a call is unfinished on an entity that may have outlived its owner, in a storage that cannot tell.
template <class State, class... Cascading>
bool may_dangle([[maybe_unused]] const State& state, [[maybe_unused]] Slot slot, List<Cascading...>) noexcept {
    return ((!FindsDangling<typename State::template Storage<Cascading>> && state.template has<Cascading>(slot) &&
             (state.is_dying(slot) || state.template is_removing<Cascading::kind>(slot)) &&
             state.template storage<Cascading>().owner_of(state, slot) == none) ||
            ...);
}

/// Whether the world can be copied or saved now. It cannot while some value is half built or half ended.
template <class State>
bool is_whole(const State& state) noexcept {
    if constexpr (State::reentrant) {
        const auto in_the_way = [&](const auto& call) {
            return call.half_built ||
                   may_dangle(state, call.slot, typename State::template EntriesIn<State::cascading>{});
        };
        if (state.calls.any(in_the_way)) return false;
    }
    return !is_mid_change(state.lock);
}

template <class State>
void require_whole(const State& state) {
    require(is_whole(state), Fault::world_in_use);
}

}  // namespace sloop::detail
