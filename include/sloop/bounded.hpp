// `Bounded<T, limit>` is a vector that lies inside its owner and never uses the heap: an inventory, a path, or in a
// Singleton a queue of events that rolls back. Only its live elements are saved and hashed. Its members are those of
// C++26's `std::inplace_vector`, except that misuse panics where that would throw or be undefined.
//
//   | size | element 0 | ... | element size - 1 | room for the rest, up to `limit` |
#pragma once

#include "detail/base/enter.hpp"

#include <algorithm>
#include <initializer_list>
#include <iterator>

#include "detail/base/panic.hpp"
#include "detail/extra/storage/bounded_cells.hpp"

namespace sloop {
namespace detail {

/// Emscripten 3.1 has no `std::three_way_comparable`.
template <class T>
concept Ordered = requires(const T& a, const T& b) {
    a <=> b;
};

}  // namespace detail

/// It is trivially copyable if T is. An element's address holds until it, or one before it, is inserted or erased.
template <class T, std::size_t limit>
class Bounded {
public:
    using value_type = T;
    using size_type = std::size_t;
    using difference_type = std::ptrdiff_t;
    using reference = T&;
    using const_reference = const T&;
    using pointer = T*;
    using const_pointer = const T*;
    using iterator = T*;
    using const_iterator = const T*;
    using reverse_iterator = std::reverse_iterator<T*>;
    using const_reverse_iterator = std::reverse_iterator<const T*>;

    constexpr Bounded() noexcept = default;
    constexpr explicit Bounded(std::size_t count) { resize(count); }
    constexpr Bounded(std::size_t count, const T& value) { resize(count, value); }
    constexpr Bounded(std::initializer_list<T> values) { assign(values); }

    template <std::input_iterator Iterator>
    constexpr Bounded(Iterator first, Iterator last) {
        assign(first, last);
    }

    [[nodiscard]] constexpr std::size_t size() const noexcept { return cells_.size; }
    [[nodiscard]] constexpr bool empty() const noexcept { return size() == 0; }
    [[nodiscard]] static constexpr std::size_t capacity() noexcept { return limit; }
    [[nodiscard]] static constexpr std::size_t max_size() noexcept { return limit; }

    [[nodiscard]] constexpr T* data() noexcept { return cells_.items; }
    [[nodiscard]] constexpr const T* data() const noexcept { return cells_.items; }
    [[nodiscard]] constexpr T* begin() noexcept { return data(); }
    [[nodiscard]] constexpr const T* begin() const noexcept { return data(); }
    [[nodiscard]] constexpr T* end() noexcept { return data() + size(); }
    [[nodiscard]] constexpr const T* end() const noexcept { return data() + size(); }
    [[nodiscard]] constexpr const T* cbegin() const noexcept { return begin(); }
    [[nodiscard]] constexpr const T* cend() const noexcept { return end(); }
    [[nodiscard]] constexpr auto rbegin() noexcept { return reverse_iterator(end()); }
    [[nodiscard]] constexpr auto rbegin() const noexcept { return const_reverse_iterator(end()); }
    [[nodiscard]] constexpr auto rend() noexcept { return reverse_iterator(begin()); }
    [[nodiscard]] constexpr auto rend() const noexcept { return const_reverse_iterator(begin()); }

    // These panic with `Fault::out_of_range` where there is no such element.

    [[nodiscard]] constexpr T& operator[](std::size_t position) { return data()[checked(position)]; }
    [[nodiscard]] constexpr const T& operator[](std::size_t position) const { return data()[checked(position)]; }
    [[nodiscard]] constexpr T& at(std::size_t position) { return (*this)[position]; }
    [[nodiscard]] constexpr const T& at(std::size_t position) const { return (*this)[position]; }
    [[nodiscard]] constexpr T& front() { return at(0); }
    [[nodiscard]] constexpr const T& front() const { return at(0); }
    [[nodiscard]] constexpr T& back() { return at(size() - 1); }
    [[nodiscard]] constexpr const T& back() const { return at(size() - 1); }

    constexpr void pop_back() { cells_.shrink(checked(size() - 1)); }

    constexpr T* erase(const T* position) { return erase(position, begin() + checked(offset_of(position)) + 1); }

    constexpr T* erase(const T* first, const T* last) {
        T* const gap = begin() + offset_of(first);
        T* const rest = begin() + offset_of(last);
        detail::require(gap <= rest, Fault::out_of_range);
        if (gap != rest) cells_.shrink(offset_of(std::move(rest, end(), gap)));
        return gap;
    }

    constexpr void clear() noexcept { cells_.shrink(0); }

    // These give null, and leave their arguments alone, when it is full.

    template <class... Arguments>
    constexpr T* try_emplace_back(Arguments&&... arguments) {
        return size() < limit ? __builtin_addressof(cells_.grow(static_cast<Arguments&&>(arguments)...)) : nullptr;
    }

    constexpr T* try_push_back(const T& value) { return try_emplace_back(value); }
    constexpr T* try_push_back(T&& value) { return try_emplace_back(std::move(value)); }

    // These panic with `Fault::storage_full` when it is full.

    template <class... Arguments>
    constexpr T& emplace_back(Arguments&&... arguments) {
        detail::require(size() < limit, Fault::storage_full);
        return cells_.grow(static_cast<Arguments&&>(arguments)...);
    }

    constexpr T& push_back(const T& value) { return emplace_back(value); }
    constexpr T& push_back(T&& value) { return emplace_back(std::move(value)); }

    template <class... Arguments>
    constexpr T* emplace(const T* position, Arguments&&... arguments) {
        return insert_by(position, [&] { emplace_back(static_cast<Arguments&&>(arguments)...); });
    }

    constexpr T* insert(const T* position, const T& value) { return emplace(position, value); }
    constexpr T* insert(const T* position, T&& value) { return emplace(position, std::move(value)); }

    constexpr T* insert(const T* position, std::size_t count, const T& value) {
        return insert_by(position, [&] {
            for (; count > 0; --count) emplace_back(value);
        });
    }

    template <std::input_iterator Iterator>
    constexpr T* insert(const T* position, Iterator first, Iterator last) {
        return insert_by(position, [&] { append(first, last); });
    }

    constexpr T* insert(const T* position, std::initializer_list<T> values) {
        return insert(position, values.begin(), values.end());
    }

    constexpr void resize(std::size_t count) { resize_with(count); }
    constexpr void resize(std::size_t count, const T& value) { resize_with(count, value); }

    constexpr void assign(std::size_t count, T value) {
        clear();
        resize(count, value);
    }

    template <std::input_iterator Iterator>
    constexpr void assign(Iterator first, Iterator last) {
        clear();
        append(first, last);
    }

    constexpr void assign(std::initializer_list<T> values) { assign(values.begin(), values.end()); }

    constexpr void swap(Bounded& other) { std::swap(cells_, other.cells_); }

    friend constexpr bool operator==(const Bounded& a, const Bounded& b) requires std::equality_comparable<T> {
        return std::equal(a.begin(), a.end(), b.begin(), b.end());
    }

    friend constexpr auto operator<=>(const Bounded& a, const Bounded& b) requires detail::Ordered<T> {
        for (std::size_t i = 0; i < a.size() && i < b.size(); ++i)
            if (const auto order = a[i] <=> b[i]; order != 0) return order;
        return static_cast<decltype(a[0] <=> b[0])>(a.size() <=> b.size());
    }

    /// Erases the elements for which `test` is true, and returns how many.
    template <class Test>
    friend constexpr std::size_t erase_if(Bounded& values, Test test) {
        const std::size_t before = values.size();
        values.erase(std::remove_if(values.begin(), values.end(), test), values.end());
        return before - values.size();
    }

private:
    [[nodiscard]] constexpr std::size_t checked(std::size_t position) const {
        detail::require(position < size(), Fault::out_of_range);
        return position;
    }

    [[nodiscard]] constexpr std::size_t offset_of(const T* position) const {
        const auto offset = static_cast<std::size_t>(position - begin());
        detail::require(offset <= size(), Fault::out_of_range);
        return offset;
    }

    template <class Iterator>
    constexpr void append(Iterator first, Iterator last) {
        for (; first != last; ++first) emplace_back(*first);
    }

    template <class... Value>
    constexpr void resize_with(std::size_t count, const Value&... value) {
        detail::require(count <= limit, Fault::storage_full);
        cells_.shrink(count);
        while (size() < count) cells_.grow(value...);
    }

    /// The new elements are built at the end, so that they may be copies of others, and then rotated into place.
    template <class Append>
    constexpr T* insert_by(const T* position, Append append_them) {
        T* const place = begin() + offset_of(position);
        T* const first_new = end();
        append_them();
        std::rotate(place, first_new, end());
        return place;
    }

    detail::BoundedCells<T, limit> cells_;
};

}  // namespace sloop

#include "detail/base/leave.hpp"
