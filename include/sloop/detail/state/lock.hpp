// Forbids structural changes (spawn, destroy, add and remove) while certain callbacks run. It is a flag, not a mutex.
#pragma once

#include "../base/panic.hpp"

namespace sloop::detail {

/// Why the structure may not change. Each value equals the `Fault` with which a change then panics.
enum class Lock : unsigned char {
    open = 0,
    /// A component is being constructed or computed.
    constructor = static_cast<unsigned char>(Fault::change_in_constructor),
    /// A callback holds references that a change could invalidate, as in `each_run`.
    run = static_cast<unsigned char>(Fault::change_in_run),
    /// Other threads are reading the state, so no bookkeeping may be written either.
    workers = static_cast<unsigned char>(Fault::change_in_worker),
    /// The world is being destroyed or replaced.
    teardown = static_cast<unsigned char>(Fault::change_in_teardown),
    /// A type-erased world is being saved.
    saving = static_cast<unsigned char>(Fault::world_in_use),
    /// A system that is not exclusive is running.
    system = static_cast<unsigned char>(Fault::change_in_system),
};

/// The fault with which a structural change would panic, or `no_fault`.
SLOOP_ALWAYS_INLINE constexpr Fault why_locked(Lock lock) noexcept {
    return static_cast<Fault>(lock);
}

/// Whether some value may be half built or half ended.
constexpr bool is_mid_change(Lock lock) noexcept {
    return lock == Lock::constructor || lock == Lock::teardown;
}

/// The lock for a loop that hands out references. Any lock that is already held forbids as much, so it is kept.
constexpr Lock lock_for_run(Lock held) noexcept {
    return held == Lock::open ? Lock::run : held;
}

/// Holds a lock until the end of the scope. On a worker it writes nothing, since other threads are reading the lock.
class Locked {
public:
    SLOOP_INLINE Locked(Lock& lock, Lock reason) noexcept
        : lock_(lock), before_(lock), writes_(lock != reason && lock != Lock::workers) {
        if (writes_) lock_ = reason;
    }
    Locked(const Locked&) = delete;
    Locked& operator=(const Locked&) = delete;
    SLOOP_INLINE ~Locked() {
        if (writes_) lock_ = before_;
    }

private:
    Lock& lock_;
    Lock before_;
    bool writes_;
};

}  // namespace sloop::detail
