// Text that is put together without the heap.
#pragma once

#include "../../base/basics.hpp"

namespace sloop::detail {

/// Divides in place, and returns the remainder. Without an operating system it works bit by bit, since the library's
/// 64-bit division takes 500 bytes of flash.
constexpr unsigned divide_by_ten(std::uint64_t& number) noexcept {
    if (SLOOP_HAS_OS != 0) return static_cast<unsigned>(std::exchange(number, number / 10) % 10);
    unsigned rest = 0;
    for (int bit = 0; bit < 64; ++bit) {
        rest = 2 * rest + static_cast<unsigned>(number >> 63);
        number = 2 * number + (rest >= 10 ? 1 : 0);
        if (rest >= 10) rest -= 10;
    }
    return rest;
}

/// Text in a fixed buffer. What does not fit is cut, and control characters become `?`, since names come from files.
template <std::size_t capacity>
class ShortText {
public:
    constexpr void append(const char* text, std::size_t size) noexcept {
        for (std::size_t i = 0; i < size && size_ + 1 < capacity; ++i)
            text_[size_++] = static_cast<unsigned char>(text[i]) < ' ' || text[i] == '\x7f' ? '?' : text[i];
    }

    constexpr void append(const char* text) noexcept {
        for (; *text != '\0'; ++text) append(text, 1);
    }

    constexpr void append(std::uint64_t number) noexcept {
        char digits[20]{};
        std::size_t first = sizeof digits;
        do {
            digits[--first] = static_cast<char>('0' + divide_by_ten(number));
        } while (number != 0);
        append(digits + first, sizeof digits - first);
    }

    template <class... Pieces>
    constexpr void prepend(const Pieces&... pieces) noexcept {
        ShortText whole;
        (whole.append(pieces), ...);
        whole.append(text_);
        *this = whole;
    }

    [[nodiscard]] constexpr const char* c_str() const noexcept { return text_; }
    [[nodiscard]] constexpr bool full() const noexcept { return size_ + 1 == capacity; }
    [[nodiscard]] constexpr bool empty() const noexcept { return size_ == 0; }

private:
    char text_[capacity]{};
    std::size_t size_ = 0;
};

}  // namespace sloop::detail
