// The values that one entity has of a Multi kind.
#pragma once

#include "detail/base/enter.hpp"

#include "detail/base/panic.hpp"

namespace sloop {
namespace detail {

/// Caches where the last access to a linked list ended, so that a loop by position takes linear time.
struct Bookmark {
    std::size_t position = 0;
    std::size_t cell_before = 0;
    /// How many values had been erased from this list, and from all lists of its kind. These show when the cache is
    /// stale.
    std::size_t losses = 0;
    std::size_t all_losses = 0;
};

/// A type-erased reference to one entity's list, so that `Instances<T>` does not depend on the world's type.
struct ListRef {
    struct Functions {
        std::size_t (*size)(const ListRef&) noexcept;
        const void* (*at)(const ListRef&, std::size_t);
        bool (*erase)(const ListRef&, std::size_t);
    };

    const Functions* functions;
    void* world;
    std::uint64_t entity;
    mutable Bookmark bookmark{};
};

}  // namespace detail

/// A range over the values, in the order of insertion. It is checked like a handle: it stays valid as values come and
/// go, and is empty once the entity is gone. `Instances<const T>` is the read-only form.
template <class T>
class Instances {
public:
    class Iterator;
    using End = Iterator;

    explicit Instances(const detail::ListRef& list) noexcept : list_(list) {}

    template <class Writable>
    requires std::is_same_v<const Writable, T> Instances(const Instances<Writable>& other)
    noexcept : list_(other.list_) {}  // NOLINT(*-explicit-*)

    [[nodiscard]] std::size_t size() const noexcept { return list_.functions->size(list_); }
    [[nodiscard]] bool empty() const noexcept { return size() == 0; }

    /// Panics past the end. The next position takes constant time, but an earlier one walks from the start of the list.
    [[nodiscard]] T& operator[](std::size_t position) const {
        return *static_cast<T*>(const_cast<void*>(list_.functions->at(list_, position)));
    }

    /// Erasing the only value removes the kind. Returns false if the entity is already being destroyed, or the kind
    /// removed.
    bool erase(std::size_t position) const requires(!std::is_const_v<T>) {
        return list_.functions->erase(list_, position);
    }

    /// Returns how many it erased.
    template <class Predicate>
    std::size_t erase_if(Predicate predicate) const requires(!std::is_const_v<T>) {
        std::size_t erased = 0;
        for (std::size_t position = 0; position < size();) {
            if (predicate((*this)[position]) && position < size() && erase(position)) ++erased;
            else ++position;
        }
        return erased;
    }

    [[nodiscard]] Iterator begin() const noexcept { return Iterator(list_); }
    [[nodiscard]] Iterator end() const noexcept { return {}; }

private:
    template <class>
    friend class Instances;

    detail::ListRef list_;
};

/// It holds a position, not a pointer, so the list may change during a loop. A default-constructed one is the end of
/// every list.
template <class T>
class Instances<T>::Iterator {
public:
    using value_type = std::remove_cv_t<T>;
    using difference_type = std::ptrdiff_t;

    Iterator() noexcept = default;
    explicit Iterator(const detail::ListRef& list) noexcept : list_(list) {}

    T& operator*() const {
        detail::require(list_.functions != nullptr, Fault::out_of_range);
        return *static_cast<T*>(const_cast<void*>(list_.functions->at(list_, position_)));
    }
    T* operator->() const { return __builtin_addressof(**this); }

    /// It advances the bookmark too. Algorithms dereference copies of an iterator, which would leave this one's behind.
    Iterator& operator++() noexcept {
        ++position_;
        if (!at_end()) list_.functions->at(list_, position_);
        return *this;
    }

    Iterator operator++(int) noexcept {
        const Iterator before = *this;
        ++*this;
        return before;
    }

    bool operator==(const Iterator& other) const noexcept {
        return other.at_end() ? at_end() : list_.functions != nullptr && position_ == other.position_;
    }

private:
    [[nodiscard]] bool at_end() const noexcept {
        return list_.functions == nullptr || position_ >= list_.functions->size(list_);
    }

    detail::ListRef list_{};
    std::size_t position_ = 0;
};

}  // namespace sloop

#include "detail/base/leave.hpp"
