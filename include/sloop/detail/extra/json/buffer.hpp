// A minimal vector of trivially copyable values. The reader needs ten element types, and a `std::vector` of each would
// add dozens of functions to compile.
//
//   items_ --> | value 0 | ... | value size_ - 1 | room, up to capacity_ |
#pragma once

#include <cstring>
#include <new>

#include "../../base/basics.hpp"

namespace sloop::detail::json {

/// Moves `used` bytes into new memory of `size` bytes.
inline void* reallocate(void* old, std::size_t used, std::size_t size) {
    void* const memory = ::operator new(size);
    if (used != 0) std::memcpy(memory, old, used);
    ::operator delete(old);
    return memory;
}

template <class T>
requires std::is_trivially_copyable_v<T>
class Buffer {
public:
    Buffer() noexcept = default;
    explicit Buffer(std::size_t count) { resize(count); }
    Buffer(Buffer&& from) noexcept
        : items_(std::exchange(from.items_, nullptr)), size_(from.size_), capacity_(from.capacity_) {}
    ~Buffer() { ::operator delete(items_); }

    [[nodiscard]] std::size_t size() const noexcept { return size_; }
    [[nodiscard]] bool empty() const noexcept { return size_ == 0; }
    [[nodiscard]] T* begin() const noexcept { return items_; }
    [[nodiscard]] T* end() const noexcept { return items_ + size_; }
    [[nodiscard]] T& operator[](std::size_t index) const noexcept { return items_[index]; }
    [[nodiscard]] T& back() const noexcept { return items_[size_ - 1]; }

    void reserve(std::size_t count) {
        if (count <= capacity_) return;
        items_ = static_cast<T*>(
            reallocate(items_, size_ * sizeof(T), count <= none / sizeof(T) ? count * sizeof(T) : none));
        capacity_ = count;
    }

    T& push_back(T value = {}) {
        if (size_ == capacity_) reserve(2 * size_ + 8);
        return *::new (items_ + size_++) T(value);
    }

    void pop_back() noexcept { --size_; }

    void resize(std::size_t count, T value = {}) {
        reserve(count);
        while (size_ < count) push_back(value);
        size_ = count;
    }

private:
    T* items_ = nullptr;
    std::size_t size_ = 0;
    std::size_t capacity_ = 0;
};

}  // namespace sloop::detail::json
