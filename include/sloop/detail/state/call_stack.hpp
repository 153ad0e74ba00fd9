// The unfinished calls of a world. A destructor or an observer may call back in, and must not undo their work.
#pragma once

#include "../base/bitmap.hpp"
#include "../base/scope.hpp"

namespace sloop::detail {

enum class Job { adding, removing, destroying };

/// A record on the stack of a call that may run users' code.
template <class Set>
struct Call {
    Job job;
    Slot slot;
    Set adding{};
    /// The kinds whose removal has begun.
    Set removing{};
    /// Some value is half built or half ended, so the world cannot be copied.
    bool half_built = false;
    Call* outer = nullptr;
};

/// Only a world that runs users' code in the middle of a call has one.
template <class Set, std::size_t capacity, bool reports>
class CallStack {
public:
    using Record = Call<Set>;

    constexpr void bind(Arena& arena, std::size_t count) noexcept {
        dying.bind(arena, count);
        if constexpr (reports) unreported.bind(arena, count);
    }

    void push(Record& call) noexcept { push_record(innermost_, call, call.outer); }
    void pop(const Record& call) noexcept { innermost_ = call.outer; }

    template <class Question>
    bool any(Question question) const {
        for (const Record* call = innermost_; call != nullptr; call = call->outer)
            if (question(*call)) return true;
        return false;
    }

    [[nodiscard]] bool any_on(Slot slot, Job job) const noexcept {
        return (job == Job::adding && is_unreported(slot)) ||
               any([=](const Record& call) { return call.slot == slot && call.job == job; });
    }

    /// The union of one of the sets, over the calls on a slot.
    [[nodiscard]] Set gather(Slot slot, Set Record::*member) const noexcept {
        Set set;
        for (const Record* call = innermost_; call != nullptr; call = call->outer)
            if (call->slot == slot) set = set | call->*member;
        return set;
    }

    [[nodiscard]] Set adding(Slot slot) const noexcept { return gather(slot, &Record::adding); }
    [[nodiscard]] Set removing(Slot slot) const noexcept { return gather(slot, &Record::removing); }
    [[nodiscard]] bool idle() const noexcept { return innermost_ == nullptr; }

    [[nodiscard]] bool is_unreported([[maybe_unused]] Slot slot) const noexcept {
        if constexpr (reports) return unreported.test(slot);
        else return false;
    }

    SlotFlags<capacity> dying;
    /// Spawned together with others, and waiting for their turn to be reported. Until then they cannot be changed.
    SLOOP_NO_UNIQUE_ADDRESS When<reports, SlotSet<capacity>> unreported;
    bool clearing = false;

private:
    Record* innermost_ = nullptr;
};

/// Lists a call until the end of the scope, if it is `needed`.
template <class State, bool needed = true>
class ListedCall : public Call<typename State::Set> {
public:
    SLOOP_INLINE ListedCall(State& state, Job what, Slot where) noexcept
        : Call<typename State::Set>{what, where}, state_(state) {
        if constexpr (needed) state_.calls.push(*this);
    }
    ListedCall(const ListedCall&) = delete;
    ListedCall& operator=(const ListedCall&) = delete;
    SLOOP_INLINE ~ListedCall() {
        if constexpr (needed) state_.calls.pop(*this);
    }

private:
    State& state_;
};

}  // namespace sloop::detail
