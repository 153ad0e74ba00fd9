// Uninitialised storage for components, which are constructed and destroyed one at a time. The owner tracks which cells
// are alive.
//
//     | T | unbuilt | T | T | unbuilt | ...      a plain array, inside a fixed world or in the caller's memory
#pragma once

#include <cstring>

#include "array.hpp"
#include "scope.hpp"

#if SLOOP_POISONS
#include <sanitizer/asan_interface.h>
#endif

namespace sloop::detail {

/// Builds a T as `T(arguments...)` would, or an aggregate as `T{arguments...}`.
template <class T, class... Arguments>
concept BuildableFrom = std::is_constructible_v<T, Arguments...> || requires(Arguments&&... arguments) {
    T{static_cast<Arguments&&>(arguments)...};
};

template <class T, class... Arguments>
SLOOP_INLINE T make(Arguments&&... arguments) {
    if constexpr (std::is_constructible_v<T, Arguments...>) return T(static_cast<Arguments&&>(arguments)...);
    else return T{static_cast<Arguments&&>(arguments)...};
}

/// 16 bytes on a 64-bit machine, because vector loads that straddle a cache line are slow. A small chip has no such
/// loads, and no bytes to spare for padding.
template <class T>
inline constexpr std::size_t cell_alignment = sizeof(void*) >= 8 && alignof(T) < 16 ? 16 : alignof(T);

struct NoCell {};

// A union of real T, because bytes and a cast would stop the vectoriser. It comes in two forms so that a world of
// plain data has no destructor to register at start-up.
template <class T, std::size_t size, bool plain = ends_trivially<T>>
union CellArray {
    NoCell nothing;
    alignas(cell_alignment<T>) T items[size];

    constexpr CellArray() noexcept : nothing{} {}
};

template <class T, std::size_t size>
union CellArray<T, size, false> {
    NoCell nothing;
    alignas(cell_alignment<T>) T items[size];

    constexpr CellArray() noexcept : nothing{} {}
    constexpr ~CellArray() {}  // NOLINT(modernize-use-equals-default): the default is deleted
};

/// It points at the array, not at its first cell: only then does GCC tell arrays of two types apart and vectorise.
template <class T>
struct CellPointer {
    T (*array)[] = nullptr;
};

template <class T, std::size_t size>
class Cells {
public:
    /// Whether `destroy` has anything to do.
    static constexpr bool need_ending = !ends_trivially<T> || SLOOP_POISONS;
    /// Whether `copy` may be used. It reads dead cells too, which AddressSanitizer would report.
    static constexpr bool copy_as_bytes = std::is_trivially_copyable_v<T> && !need_ending;

#if SLOOP_POISONS
    constexpr Cells() noexcept {
        if (!std::is_constant_evaluated()) poison(0, size_.get());
    }
    constexpr ~Cells() {
        if (!std::is_constant_evaluated()) unpoison(0, size_.get());
    }
#endif

    constexpr void bind(Arena& arena, std::size_t count) noexcept {
        if (void* const memory = arena.take<std::remove_cv_t<T>, cell_alignment<T>>(count))
            cells_.array = static_cast<T(*)[]>(memory);
        size_.size = count;
        if (!std::is_constant_evaluated()) poison(0, count);
    }

    [[nodiscard]] SLOOP_INLINE T& operator[](std::size_t cell) noexcept {
        if constexpr (size == dynamic) return (*cells_.array)[cell];
        else return cells_.items[cell];
    }
    [[nodiscard]] SLOOP_INLINE const T& operator[](std::size_t cell) const noexcept {
        if constexpr (size == dynamic) return (*cells_.array)[cell];
        else return cells_.items[cell];
    }

    template <class... Arguments>
    SLOOP_INLINE void construct(std::size_t cell, Arguments&&... arguments) {
        unpoison(cell, 1);
#if SLOOP_POISONS
        OnFailure still_dead{[this, cell] { poison(cell, 1); }};
#endif
        if constexpr (std::is_constructible_v<T, Arguments...>)
            ::new (address(cell)) T(static_cast<Arguments&&>(arguments)...);
        else ::new (address(cell)) T{static_cast<Arguments&&>(arguments)...};
#if SLOOP_POISONS
        still_dead.dismiss();
#endif
    }

    SLOOP_INLINE void destroy(std::size_t cell) noexcept {
        (*this)[cell].~T();
        poison(cell, 1);
    }

    void copy(std::size_t first, const T* from, std::size_t count) noexcept {
        std::memcpy(address(first), from, count * sizeof(T));
    }

private:
    /// False for a dynamic world's cells while they are only being measured.
    [[nodiscard]] bool bound() const noexcept {
        if constexpr (size == dynamic) return cells_.array != nullptr;
        else return true;
    }

    SLOOP_INLINE void* address(std::size_t cell) noexcept {
        return const_cast<std::remove_cv_t<T>*>(__builtin_addressof((*this)[cell]));
    }

    SLOOP_INLINE void poison([[maybe_unused]] std::size_t first, [[maybe_unused]] std::size_t count) noexcept {
#if SLOOP_POISONS
        if (count != 0 && bound()) __asan_poison_memory_region(address(first), count * sizeof(T));
#endif
    }

    SLOOP_INLINE void unpoison([[maybe_unused]] std::size_t first, [[maybe_unused]] std::size_t count) noexcept {
#if SLOOP_POISONS
        if (count != 0 && bound()) __asan_unpoison_memory_region(address(first), count * sizeof(T));
#endif
    }

    std::conditional_t<size == dynamic, CellPointer<T>, CellArray<T, size == dynamic ? 1 : size>> cells_;
    SLOOP_NO_UNIQUE_ADDRESS Extent<size, Cells> size_;
};

}  // namespace sloop::detail
