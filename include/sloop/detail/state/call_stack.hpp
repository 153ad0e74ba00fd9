// The calls on a world that have begun and not finished. A destructor or an observer may call back into the world, and
// this is how such a call is kept from undoing the work of the one that ran it.
//
//     innermost_ -> Call{removing, slot 7} -> Call{adding, slot 2} -> null     each record lies on its caller's stack
#pragma once

#include "../base/bitmap.hpp"
#include "../base/scope.hpp"

namespace sloop::detail {

enum class Job { adding, removing, destroying };

template <class Set>
struct Call {
    Job job;
    Slot slot;
    Set adding{};
    /// The kinds whose removal has begun.
    Set removing{};
    /// Some value is half built or half ended, so the world cannot be copied.
    bool half_built = false;
    /// If the entity is destroyed during this removal, the function that finishes destroying it afterwards.
    void (*end_entity)(void* world, Slot) = nullptr;
    Call* outer = nullptr;
};

/// Only a world that has links, observers or destructors has one. With links alone `nest` is false: only `dying` is
/// used, the list stays empty, and the compiler removes every test of it.
template <class Set, std::size_t capacity, bool observed, bool nest>
class CallStack {
public:
    using Record = Call<Set>;

    constexpr void bind(Arena& arena, std::size_t count) noexcept {
        dying.bind(arena, count);
        if constexpr (observed) unreported.bind(arena, count);
    }

    SLOOP_ALWAYS_INLINE void push([[maybe_unused]] Record& call) noexcept {
        if constexpr (nest) push_record(innermost_, call, call.outer);
    }
    SLOOP_ALWAYS_INLINE void pop([[maybe_unused]] const Record& call) noexcept {
        if constexpr (nest) innermost_ = call.outer;
    }
    [[nodiscard]] SLOOP_ALWAYS_INLINE bool idle() const noexcept { return innermost() == nullptr; }

    template <class Question>
    bool any(Question question) const {
        for (const Record* call = innermost(); call != nullptr; call = call->outer)
            if (question(*call)) return true;
        return false;
    }

    /// The outermost call with that job on a slot, or on any slot for `none`. Null if there is none.
    [[nodiscard]] Record* outermost(Job job, Slot slot = none) const noexcept {
        Record* found = nullptr;
        for (Record* call = innermost(); call != nullptr; call = call->outer)
            if (call->job == job && (slot == none || call->slot == slot)) found = call;
        return found;
    }

    /// The kinds that the calls on a slot are adding, and those that they are removing.
    [[nodiscard]] Set adding(Slot slot) const noexcept { return gather(slot, &Record::adding); }
    [[nodiscard]] Set removing(Slot slot) const noexcept { return gather(slot, &Record::removing); }

    [[nodiscard]] bool is_unreported([[maybe_unused]] Slot slot) const noexcept {
        if constexpr (observed) return unreported.test(slot);
        else return false;
    }

    /// The entities that are being destroyed.
    SlotFlags<capacity> dying;
    /// The entities of a batch spawn that observers have not been told of yet. Until then they cannot be changed.
    SLOOP_NO_UNIQUE_ADDRESS When<observed, SlotSet<capacity>> unreported;
    /// `World::clear` is running, so nothing may be spawned.
    bool clearing = false;
    /// The world is a copy that is being taken for a rollback, so its observers are not told that it is replaced.
    SLOOP_NO_UNIQUE_ADDRESS When<observed, bool> recording{};

private:
    /// `dying` is empty while no call is under way, so it can be borrowed.
    friend class Scratch<CallStack>;
    SlotFlags<capacity>& lend() noexcept { return dying; }
    void take_back() noexcept { dying.clear(); }

    [[nodiscard]] SLOOP_ALWAYS_INLINE Record* innermost() const noexcept { return nest ? innermost_ : nullptr; }

    [[nodiscard]] Set gather(Slot slot, Set Record::*member) const noexcept {
        Set set;
        for (const Record* call = innermost(); call != nullptr; call = call->outer)
            if (call->slot == slot) set = set | call->*member;
        return set;
    }

    Record* innermost_ = nullptr;
};

/// Puts a call on the stack until the end of the scope, if it is `needed`.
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
