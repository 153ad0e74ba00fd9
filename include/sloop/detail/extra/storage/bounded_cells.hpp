// The memory of a Bounded: a count, then room for `limit` elements, of which the first `size` are alive.
#pragma once

#include <new>

#include "../../base/copyable.hpp"

namespace sloop::detail {

/// For trivial elements. All `limit` of them are always constructed, so it works in constant expressions too.
template <class T, std::size_t limit>
struct PlainCells {
    UnsignedFor<limit> size = 0;
    T items[limit == 0 ? 1 : limit]{};

    template <class... Arguments>
    constexpr T& grow(Arguments&&... arguments) {
        if constexpr (std::is_constructible_v<T, Arguments...>) items[size] = T(static_cast<Arguments&&>(arguments)...);
        else items[size] = T{static_cast<Arguments&&>(arguments)...};
        return items[size++];
    }

    constexpr void shrink(std::size_t count) noexcept {
        if (count < size) size = static_cast<decltype(size)>(count);
    }
};

template <class T, std::size_t limit, bool = ends_trivially<T>>
struct UnbuiltCells {
    UnsignedFor<limit> size = 0;
    union {
        char nothing = 0;
        T items[limit == 0 ? 1 : limit];
    };

    constexpr UnbuiltCells() noexcept {}  // NOLINT(modernize-use-equals-default): the default may be deleted
};

template <class T, std::size_t limit>
struct UnbuiltCells<T, limit, false> {
    UnsignedFor<limit> size = 0;
    union {
        char nothing = 0;
        T items[limit == 0 ? 1 : limit];
    };

    constexpr UnbuiltCells() noexcept {}  // NOLINT(modernize-use-equals-default): the default is deleted
    constexpr ~UnbuiltCells() {
        while (size > 0) items[--size].~T();
    }
};

/// For elements that need their constructor, but can be copied as bytes.
template <class T, std::size_t limit>
struct BuiltCells : UnbuiltCells<T, limit> {
    template <class... Arguments>
    T& grow(Arguments&&... arguments) {
        void* const cell = const_cast<std::remove_cv_t<T>*>(this->items + this->size);
        if constexpr (std::is_constructible_v<T, Arguments...>) ::new (cell) T(static_cast<Arguments&&>(arguments)...);
        else ::new (cell) T{static_cast<Arguments&&>(arguments)...};
        return this->items[this->size++];
    }

    void shrink(std::size_t count) noexcept {
        for (std::size_t left = this->size; left > count; --left) this->items[--this->size].~T();
    }
};

/// For elements that have to be copied one by one.
template <class T, std::size_t limit>
struct OwningCells : BuiltCells<T, limit> {
    static constexpr bool moves_safely = std::is_nothrow_move_constructible_v<T>;

    constexpr OwningCells() noexcept = default;
    OwningCells(const OwningCells& from) requires copyable<T> : OwningCells() { *this = from; }
    OwningCells(OwningCells&& from) noexcept(moves_safely) requires std::is_move_constructible_v<T> : OwningCells() {
        *this = std::move(from);
    }
    ~OwningCells() = default;

    OwningCells& operator=(const OwningCells& from) requires copyable<T> {
        if (this == &from) return *this;
        this->shrink(0);
        for (std::size_t i = 0; i < from.size; ++i) this->grow(from.items[i]);
        return *this;
    }

    OwningCells& operator=(OwningCells&& from) noexcept(moves_safely) requires std::is_move_constructible_v<T> {
        if (this == &from) return *this;
        this->shrink(0);
        for (std::size_t i = 0; i < from.size; ++i) this->grow(std::move(from.items[i]));
        return *this;
    }
};

template <class T, std::size_t limit>
using BoundedCells =
    std::conditional_t<!std::is_trivially_copyable_v<T>, OwningCells<T, limit>,
                       std::conditional_t<std::is_trivially_default_constructible_v<T> && std::is_move_assignable_v<T>,
                                          PlainCells<T, limit>, BuiltCells<T, limit>>>;

}  // namespace sloop::detail
