// Arrays that lie inside a fixed world, or in the caller's memory for a dynamic one.
//
//     Array<T, 4>         | T | T | T | T |
//     Array<T, dynamic>   | items | --> | T | T | ... |      taken from an Arena
#pragma once

#include <new>

#include "types.hpp"

namespace sloop::detail {

/// A bump allocator over the caller's memory. Constructed without memory, it only measures what is asked for.
class Arena {
public:
    constexpr Arena() noexcept = default;
    constexpr explicit Arena(std::byte* memory) noexcept : memory_(memory) {}
    /// A copy would hand out the same bytes again.
    Arena(const Arena&) = delete;
    Arena& operator=(const Arena&) = delete;

    /// Uninitialised room for `count` values, or null while measuring.
    template <class T, std::size_t alignment = alignof(T)>
    constexpr T* take(std::size_t count) noexcept {
        if (memory_ == nullptr) {
            const std::size_t left = none - used_;
            const bool fits = left >= alignment && count <= (left - alignment) / sizeof(T);
            used_ = fits ? used_ + (alignment - 1) + count * sizeof(T) : none;
            return nullptr;
        }
        used_ += (0 - reinterpret_cast<std::uintptr_t>(memory_ + used_)) % alignment;
        void* const first = memory_ + used_;
        used_ += count * sizeof(T);
        return static_cast<T*>(first);
    }

    /// After measuring: the bytes needed, however the memory is aligned, or the largest size_t on overflow.
    [[nodiscard]] constexpr std::size_t used() const noexcept { return used_; }

private:
    std::byte* memory_ = nullptr;
    std::size_t used_ = 0;
};

/// An array of plain bookkeeping values, which start as zero.
template <class T, std::size_t size>
struct Array {
    T items[size]{};
};

template <class T>
struct Array<T, dynamic> {
    T* items = nullptr;

    constexpr void bind(Arena& arena, std::size_t size) noexcept {
        items = arena.take<T>(size);
        if (items == nullptr) return;
        for (std::size_t i = 0; i < size; ++i) ::new (static_cast<void*>(items + i)) T{};
    }
};

/// Copies items `first` up to `last`.
template <class To, class From>
void copy_items(To& to, const From& from, std::size_t first, std::size_t last) noexcept {
    for (std::size_t i = first; i < last; ++i) to.items[i] = from.items[i];
}

/// A size that is stored only if it is not known at compile time. Empty members of one type cannot share an
/// address, so `Owner` keeps the types apart.
template <std::size_t size, class Owner>
struct Extent {
    [[nodiscard]] SLOOP_INLINE static constexpr std::size_t get() noexcept { return size; }
};

template <class Owner>
struct Extent<dynamic, Owner> {
    std::size_t size = 0;

    [[nodiscard]] SLOOP_INLINE constexpr std::size_t get() const noexcept { return size; }
};

}  // namespace sloop::detail
