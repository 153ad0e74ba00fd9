// Where JSON text goes while it is written.
#pragma once

#include <charconv>
#include <cstring>
#include <string>
#include <string_view>

#include "../../base/basics.hpp"

namespace sloop::detail::json {

/// An append-only string with inline appends. Most pieces are a character or two, and std::string makes a call for
/// each.
class Output {
public:
    Output& operator+=(char c) {
        *room_for(1) = c;
        ++size_;
        return *this;
    }

    Output& operator+=(std::string_view piece) {
        std::memcpy(room_for(piece.size()), piece.data(), piece.size());
        size_ += piece.size();
        return *this;
    }

    /// Appends what std::to_chars makes of its arguments.
    template <class Number, class... Base>
    void number(Number value, Base... base) {
        constexpr std::size_t longest = 32;
        char* const first = room_for(longest);
        size_ += static_cast<std::size_t>(std::to_chars(first, first + longest, value, base...).ptr - first);
    }

    /// The output must not be empty.
    [[nodiscard]] char back() const noexcept { return buffer_[size_ - 1]; }

    [[nodiscard]] std::string finish() && {
        buffer_.resize(size_);
        return std::move(buffer_);
    }

private:
    char* room_for(std::size_t count) {
        if (buffer_.size() - size_ < count) grow(count);
        return buffer_.data() + size_;
    }

    SLOOP_NOINLINE void grow(std::size_t count) { buffer_.resize(2 * size_ + count); }

    std::string buffer_;
    std::size_t size_ = 0;
};

}  // namespace sloop::detail::json
