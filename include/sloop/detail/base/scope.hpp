// Guards that act at the end of a scope. With them, one code path serves builds with and without exceptions.
#pragma once

#include "config.hpp"

namespace sloop::detail {

/// Calls `undo` at the end of the scope, unless `dismiss` was called.
template <class Undo>
class OnFailure {
public:
    explicit OnFailure(Undo undo) noexcept : undo_(undo) {}
    OnFailure(const OnFailure&) = delete;
    OnFailure& operator=(const OnFailure&) = delete;
    SLOOP_INLINE ~OnFailure() {
        if (armed_) undo_();
    }
    SLOOP_INLINE void dismiss() noexcept { armed_ = false; }

private:
    Undo undo_;
    bool armed_ = true;
};

/// Calls `action` at the end of the scope, however that is left.
template <class Action>
class Finally {
public:
    explicit Finally(Action action) noexcept : action_(action) {}
    Finally(const Finally&) = delete;
    Finally& operator=(const Finally&) = delete;
    SLOOP_INLINE ~Finally() { action_(); }

private:
    Action action_;
};

/// Gives a variable a value until the end of the scope.
template <class T>
class Scoped {
public:
    SLOOP_INLINE Scoped(T& variable, T value) noexcept : variable_(variable), before_(variable) { variable = value; }
    Scoped(const Scoped&) = delete;
    Scoped& operator=(const Scoped&) = delete;
    SLOOP_INLINE ~Scoped() { variable_ = before_; }

private:
    T& variable_;
    T before_;
};

/// Borrows a part of the world that is idle at the time, as working memory for a feature that may not use the heap. The
/// part is reset when it is given back. `Lender` has private `lend` and `take_back` functions, and befriends this
/// class.
template <class Lender>
class Scratch {
public:
    explicit Scratch(Lender& lender) noexcept : lender_(lender) {}
    Scratch(const Scratch&) = delete;
    Scratch& operator=(const Scratch&) = delete;
    ~Scratch() { give_back(); }

    /// Some lenders lend slot by slot, and then each slot is given back by itself.
    decltype(auto) get(auto... slot) const noexcept { return lender_.lend(slot...); }
    void give_back(auto... slot) const noexcept { lender_.take_back(slot...); }

private:
    Lender& lender_;
};

// GCC warns of a dangling pointer, because it does not see that a destructor always unlinks the record.
#if defined(__GNUC__) && !defined(__clang__) && __GNUC__ >= 12
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wdangling-pointer"
#endif
/// Puts a record that lies on the stack at the head of a list. `rest` is the record's link.
template <class Record>
void push_record(Record*& head, Record& record, Record*& rest) noexcept {
    rest = head;
    head = &record;
}
#if defined(__GNUC__) && !defined(__clang__) && __GNUC__ >= 12
#pragma GCC diagnostic pop
#endif

}  // namespace sloop::detail
