// Keeping a world's structure still while users' code runs.
#pragma once

#include "state.hpp"

namespace sloop::detail {

/// Makes a structural change panic with `fault` until the end of the scope. It writes the lock only to change it, and
/// never on a worker, since other threads may be reading it.
class Locked {
public:
    SLOOP_INLINE Locked(Fault& lock, Fault fault) noexcept
        : lock_(lock), before_(lock), writes_(lock != fault && lock != Fault::change_in_worker) {
        if (writes_) lock_ = fault;
    }
    Locked(const Locked&) = delete;
    Locked& operator=(const Locked&) = delete;
    SLOOP_INLINE ~Locked() {
        if (writes_) lock_ = before_;
    }

private:
    Fault& lock_;
    Fault before_;
    bool writes_;
};

/// The lock for a loop that hands out references. One that is held already forbids as much, and stays.
constexpr Fault lock_for_run(Fault held) noexcept {
    return held == no_fault ? Fault::change_in_run : held;
}

/// Runs `work()` as a pass in which a structural change panics with `fault`. A const world cannot be locked, so there
/// it panics afterwards. On a worker, the pass and the lock are held already.
template <class State, class Work>
SLOOP_INLINE void while_locked(State& state, Fault fault, Work work) {
    if constexpr (std::is_const_v<State>) {
        const Epoch before = state.passes.epoch();
        work();
        require(state.passes.epoch() == before, fault);
    } else {
        const OpenPass<State> pass(state.with_workers() ? nullptr : &state);
        const Locked locked(state.lock, fault);
        work();
    }
}

}  // namespace sloop::detail
