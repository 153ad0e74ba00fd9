// How misuse stops the program.
#pragma once

#include "../../fault.hpp"
#include "names.hpp"

// A panic calls the user's SLOOP_PANIC if there is one. Otherwise it prints a message, or traps if there is no
// operating system or the user has defined SLOOP_PANIC_TRAP.
#if !defined(SLOOP_PANIC) && SLOOP_HAS_OS && !defined(SLOOP_PANIC_TRAP)
#define SLOOP_PANIC_PRINTS 1
#else
#define SLOOP_PANIC_PRINTS 0
#endif

#if SLOOP_PANIC_PRINTS
#include <cstdio>
#include <cstdlib>
#elif !defined(SLOOP_PANIC) && !defined(__GNUC__) && !defined(__clang__)
#include <cstdlib>
#endif

namespace sloop::detail {

/// Whether anything reads a kind's name. If not, the names stay out of flash.
#if defined(SLOOP_PANIC) || SLOOP_PANIC_PRINTS
constexpr bool panics_have_names = true;
#else
constexpr bool panics_have_names = false;
#endif

// It comes before `panic` is declared, which would hide a user's function of that name.
[[noreturn]] inline void stop_the_program([[maybe_unused]] Fault fault, [[maybe_unused]] const char* kind) {
#if defined(SLOOP_PANIC)
    SLOOP_PANIC(fault, kind);
#elif SLOOP_PANIC_PRINTS
    if (*kind == '\0') std::fprintf(stderr, "sloop: %s\n", describe(fault));
    else std::fprintf(stderr, "sloop: %s (kind: %s)\n", describe(fault), kind);
    std::abort();
#elif defined(__GNUC__) || defined(__clang__)
    __builtin_trap();
#else
    std::abort();
#endif
}

/// `kind` is empty when the fault concerns no one kind.
#if defined(SLOOP_PANIC) || SLOOP_PANIC_PRINTS
[[noreturn]] SLOOP_NOINLINE inline void panic(Fault fault, const char* kind = "") {
#else
[[noreturn]] inline void panic(Fault fault, const char* kind = nullptr) {
#endif
    stop_the_program(fault, kind);
}

/// Panics unless `condition` holds. Pass the kind that the fault concerns, if there is one.
template <auto... kind>
SLOOP_INLINE constexpr void require(bool condition, Fault fault) {
    if (!condition) [[unlikely]] {
        if constexpr (panics_have_names) panic(fault, name_of<kind>.text...);
        else panic(fault);
    }
}

/// What a call does when it cannot be carried out: `add` panics where `try_add` gives up.
enum class OnRefusal { panic, give_up };

/// Returns `condition`, unless it is false and the policy is to panic.
template <OnRefusal policy, auto... kind>
SLOOP_INLINE bool allow(bool condition, [[maybe_unused]] Fault fault) {
    if constexpr (policy == OnRefusal::panic) require<kind...>(condition, fault);
    return condition;
}

/// The absence of a `Fault`.
inline constexpr Fault no_fault{};

/// The same for the answer of a `why_not_` function.
template <OnRefusal policy, auto... kind>
SLOOP_INLINE bool allow(Fault fault) {
    return allow<policy, kind...>(fault == no_fault, fault);
}

}  // namespace sloop::detail
