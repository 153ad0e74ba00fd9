// What a pass must know about the changes that are made while it runs.
//
//     epoch_      counts structural changes. While it stands still, a pass can trust what it has scanned.
//     depth_      how many passes are open, one inside another
//     newcomers_  a bit for each slot that was spawned inside a pass. No pass visits those until all have ended.
#pragma once

#include "../base/bitmap.hpp"
#include "../base/scope.hpp"
#include "lock.hpp"

namespace sloop::detail {

/// Counts structural changes. It is a type of its own so that no component write can alias it: where a callback
/// only writes components, the compiler then deletes the pass's check.
enum class Epoch : std::size_t {};

template <std::size_t capacity>
class Passes {
public:
    constexpr void bind(Arena& arena, std::size_t count) noexcept { newcomers_.bind(arena, count); }

    [[nodiscard]] SLOOP_INLINE Epoch epoch() const noexcept { return epoch_; }
    SLOOP_INLINE void note_change() noexcept { epoch_ = static_cast<Epoch>(static_cast<std::size_t>(epoch_) + 1); }

    SLOOP_INLINE void note_spawn(Slot slot) noexcept {
        note_change();
        if (depth_ == 0) return;
        newcomers_.set(slot);
        any_newcomer_ = true;
    }

    [[nodiscard]] bool running() const noexcept { return depth_ != 0; }

    SLOOP_INLINE void open() noexcept { ++depth_; }

    SLOOP_INLINE void close() noexcept {
        if (--depth_ == 0 && any_newcomer_) reveal();
    }

    [[nodiscard]] SLOOP_INLINE bool any_newcomer() const noexcept { return any_newcomer_; }

    /// One machine word of the slots that were spawned inside a pass.
    [[nodiscard]] SLOOP_ALWAYS_INLINE MachineWord newcomers_at(std::size_t index) const noexcept {
        if (any_newcomer_) [[unlikely]]
            return newcomers_.word_at(index);
        return 0;
    }

private:
    /// The bitmap is empty and unread while no pass runs.
    friend class Scratch<Passes>;
    SlotSet<capacity>& lend() noexcept { return newcomers_; }
    void take_back() noexcept { newcomers_.clear(); }

    SLOOP_NOINLINE void reveal() noexcept {
        newcomers_.clear();
        any_newcomer_ = false;
        note_change();  // a pass over the const world is not counted, and may still be running
    }

    Epoch epoch_{};
    std::uint32_t depth_ = 0;
    bool any_newcomer_ = false;
    // A bit stays set when its entity is destroyed, since any entity that reuses the slot is a newcomer too.
    SlotSet<capacity> newcomers_;
};

/// Whether a pass should count itself in `depth_`. On a worker thread that would be a data race. Without an OS the test
/// is compiled out to save flash, so threads there must iterate a const world.
template <class State>
SLOOP_ALWAYS_INLINE bool counts_passes(const State& state) noexcept {
    return SLOOP_HAS_OS == 0 || !state.with_workers();
}

/// Holds a pass open for as long as it or a copy lives. Over a const world it does nothing, nor on a worker.
template <class State>
class OpenPass {
public:
    OpenPass() noexcept = default;
    SLOOP_ALWAYS_INLINE explicit OpenPass(State* state) noexcept : state_(state) {
        if constexpr (!std::is_const_v<State>) {
            if (state_ != nullptr && !counts_passes(*state_)) state_ = nullptr;
            if (state_ != nullptr) state_->passes.open();
        }
    }
    OpenPass(const OpenPass& other) noexcept : OpenPass(other.state_) {}
    OpenPass(OpenPass&& other) noexcept : state_(std::exchange(other.state_, nullptr)) {}
    OpenPass& operator=(OpenPass other) noexcept {
        std::swap(state_, other.state_);
        return *this;
    }
    SLOOP_ALWAYS_INLINE ~OpenPass() {
        if constexpr (!std::is_const_v<State>)
            if (state_ != nullptr) state_->passes.close();
    }

private:
    State* state_ = nullptr;
};

/// Runs `work()` as a pass under a lock. A const world cannot be locked, so there a change panics afterwards. On a
/// worker, the pass and the lock are held already.
template <class State, class Work>
SLOOP_INLINE void while_locked(State& state, Lock reason, Work work) {
    if constexpr (std::is_const_v<State>) {
        const Epoch before = state.passes.epoch();
        work();
        require(state.passes.epoch() == before, why_locked(reason));
    } else {
        const OpenPass<State> pass(state.with_workers() ? nullptr : &state);
        const Locked locked(state.lock, reason);
        work();
    }
}

/// Tells the `Caching` entries, for as long as it or a copy lives, that a pass is handing out their inputs for writing.
template <class State, class Caching>
class OpenWrites {
public:
    OpenWrites() noexcept = default;
    explicit OpenWrites(State* state) noexcept : state_(state != nullptr && !state->with_workers() ? state : nullptr) {
        tell(true, Caching{});
    }
    OpenWrites(const OpenWrites& other) noexcept : OpenWrites(other.state_) {}
    OpenWrites& operator=(OpenWrites other) noexcept {
        std::swap(state_, other.state_);
        return *this;
    }
    ~OpenWrites() { tell(false, Caching{}); }

private:
    template <class... Entries>
    void tell(bool begins, List<Entries...>) noexcept {
        if (state_ != nullptr) (Entries::on_write_pass(*state_, begins), ...);
    }

    State* state_ = nullptr;
};

template <class State>
class OpenWrites<State, List<>> {
public:
    OpenWrites() noexcept = default;
    SLOOP_ALWAYS_INLINE explicit OpenWrites(State*) noexcept {}
};

}  // namespace sloop::detail
