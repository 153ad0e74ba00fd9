// Ending all that a world holds, for its destructor or to replace it. No observer hears of it.
#pragma once

#include "destroy.hpp"

namespace sloop::detail {

/// Ends every value that needs it, and leaves the entities. The world must be locked for a teardown.
template <class State>
void end_all_values(State& state) noexcept {
    [&]<class... Entries>(List<Entries...>) {
        (each_slot<Having<typename State::Traits, Entries::kind>>(
             state, [&](Slot slot) { state.template end<Entries>(slot); }),
         ...);
    }(typename State::template EntriesIn<State::ending>{});
}

/// The state of a world that has destructors to run.
template <class State>
struct EndingState : State {
    constexpr EndingState() = default;
    EndingState(const EndingState&) = delete;
    EndingState& operator=(const EndingState&) = delete;
    ~EndingState() {
        this->lock = Fault::change_in_teardown;
        end_all_values<State>(*this);
    }
};

/// Whether no pass and no call is under way.
template <class State>
bool is_idle(const State& state) noexcept {
    if constexpr (State::reentrant)
        if (!state.calls.idle()) return false;
    return state.lock == no_fault && !state.passes.running();
}

/// Opens a replacement of the whole world: checks that nothing is using it, ends its values and empties its
/// signatures. If the scope ends before `finish`, the world is left empty.
template <class State>
class Replacement {
public:
    static void require_idle(const State& state) {
        state.require_unlocked();
        require(is_idle(state), Fault::world_in_use);
    }

    explicit Replacement(State& state) noexcept : state_(state), locked_(state.lock, Fault::change_in_teardown) {
        end_all_values(state);
        state.table.each_used_range([&](Slot first, Slot last) { state.signatures.clear(first, last); });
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
    Scoped<Fault> locked_;
    bool finished_ = false;
};

/// False while some value is half built or half ended, so that the world cannot be read as a whole.
template <class State>
bool is_whole(const State& state) noexcept {
    bool half_built = state.lock == Fault::change_in_constructor || state.lock == Fault::change_in_teardown;
    if constexpr (State::reentrant)
        half_built = half_built || state.calls.any([](const auto& call) { return call.half_built; });
    return !half_built;
}

template <class State>
void require_whole(const State& state) {
    require(is_whole(state), Fault::world_in_use);
}

}  // namespace sloop::detail
