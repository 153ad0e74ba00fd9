// What differs between compilers and targets.
#pragma once

// Microsoft's layout ignores the standard attribute, and gives every empty base but one a byte unless told otherwise.
#if defined(_MSC_VER)
#define SLOOP_NO_UNIQUE_ADDRESS [[msvc::no_unique_address]]
#define SLOOP_EMPTY_BASES __declspec(empty_bases)
#else
#define SLOOP_NO_UNIQUE_ADDRESS [[no_unique_address]]
#define SLOOP_EMPTY_BASES
#endif

// __builtin_addressof and __builtin_bit_cast need no guard, since MSVC has them too. They are used because
// std::addressof needs <memory>, and std::bit_cast needs libc++ 14.

// Whether there is an operating system. __STDC_HOSTED__ cannot tell, because arm-none-eabi sets it too.
#if defined(__unix__) || defined(__APPLE__) || defined(_WIN32) || defined(__wasi__) || defined(__HAIKU__)
#define SLOOP_HAS_OS 1
#else
#define SLOOP_HAS_OS 0
#endif

#if defined(__cpp_exceptions) || defined(_CPPUNWIND)
#define SLOOP_HAS_EXCEPTIONS 1
#else
#define SLOOP_HAS_EXCEPTIONS 0
#endif

// Whether short code wins over fast code. It does under -Os, and at every level without an operating system, where
// flash is scarce. The user may define SLOOP_SMALL_CODE as 0 or 1. It never changes a result or the size of an object.
#if defined(SLOOP_SMALL_CODE)
#define SLOOP_IS_SMALL (SLOOP_SMALL_CODE)
#elif defined(__OPTIMIZE_SIZE__) || !SLOOP_HAS_OS
#define SLOOP_IS_SMALL 1
#else
#define SLOOP_IS_SMALL 0
#endif

#if defined(__SANITIZE_ADDRESS__)
#define SLOOP_ASAN 1
#elif defined(__has_feature)
#if __has_feature(address_sanitizer)
#define SLOOP_ASAN 1
#endif
#endif
#if !defined(SLOOP_ASAN)
#define SLOOP_ASAN 0
#endif

// Dead cells are poisoned under AddressSanitizer, unless the user says otherwise.
#if SLOOP_ASAN && !defined(SLOOP_NO_POISON)
#define SLOOP_POISONS 1
#else
#define SLOOP_POISONS 0
#endif

#if defined(__GNUC__) || defined(__clang__)
#define SLOOP_NOINLINE [[gnu::noinline]]
#elif defined(_MSC_VER)
#define SLOOP_NOINLINE __declspec(noinline)
#else
#define SLOOP_NOINLINE
#endif

// For code that runs once for each kind, or only on a failure. It is compiled for size, which is also quicker to
// compile.
#if defined(__GNUC__) || defined(__clang__)
#define SLOOP_COLD [[gnu::cold]]
#else
#define SLOOP_COLD
#endif

// Forces inlining of the small steps of a hot loop, which keeps debug builds playable. It does not under -Os, nor under
// AddressSanitizer, which instruments every inlined copy.
#if (defined(__GNUC__) || defined(__clang__)) && !defined(__OPTIMIZE_SIZE__) && !SLOOP_ASAN
#define SLOOP_INLINE [[gnu::always_inline]] inline
#define SLOOP_INLINE_LAMBDA __attribute__((always_inline))
#elif defined(_MSC_VER) && !SLOOP_ASAN
#define SLOOP_INLINE __forceinline
#define SLOOP_INLINE_LAMBDA
#else
#define SLOOP_INLINE inline
#define SLOOP_INLINE_LAMBDA
#endif

// Forces inlining under -Os too: for a step that is shorter than its call once constants are folded, or whose call
// would cost a pass more than its work does.
#if (defined(__GNUC__) || defined(__clang__)) && !SLOOP_ASAN
#define SLOOP_ALWAYS_INLINE [[gnu::always_inline]] inline
#else
#define SLOOP_ALWAYS_INLINE SLOOP_INLINE
#endif

// For a step that many calls have in common. Small code has one copy of it at every optimisation level. In fast code
// SLOOP_SHARED is SLOOP_INLINE, and SLOOP_ONCE leaves the choice to the compiler.
#if SLOOP_IS_SMALL && defined(__GNUC__) && !defined(__clang__)
// The linker cannot merge the clones that GCC would make in each file.
#define SLOOP_SHARED [[gnu::noinline, gnu::noclone]] inline
#define SLOOP_ONCE SLOOP_SHARED
#elif SLOOP_IS_SMALL
#define SLOOP_SHARED SLOOP_NOINLINE inline
#define SLOOP_ONCE SLOOP_SHARED
#else
#define SLOOP_SHARED SLOOP_INLINE
#define SLOOP_ONCE inline
#endif

namespace sloop::detail {

constexpr bool small_code = SLOOP_IS_SMALL != 0;

/// `std::is_trivially_destructible_v`, through builtins. With libstdc++, the standard trait would take a third of the
/// time of compiling a large layout.
template <class T>
#if defined(__clang__) || defined(_MSC_VER)
inline constexpr bool ends_trivially = __is_trivially_destructible(T);
#else
inline constexpr bool ends_trivially = __has_trivial_destructor(T) && requires(T& value) {
    value.~T();
};
#endif

}  // namespace sloop::detail
