// The sorted slots that have a kind with a small limit. A pass over this list takes half the time of a scan of the
// kind's bits.
//
//     members   | 3 | 70 | 512 | unused ... |      slots, ascending
#pragma once

#include "../base/basics.hpp"

namespace sloop::detail {

/// Up to this length, keeping the list sorted is cheap.
inline constexpr std::size_t longest_shortlist = 64;

/// The caller stores the length, and passes it as `count`: the length before the change.
template <std::size_t size>
struct Shortlist {
    void insert(Slot slot, std::size_t count) noexcept {
        std::size_t place = count < size ? count : size - 1;  // `count < size` always holds, but GCC cannot tell
        for (; place > 0 && members[place - 1] > slot; --place) members[place] = members[place - 1];
        members[place] = static_cast<std::uint32_t>(slot);
    }

    void erase(Slot slot, std::size_t count) noexcept {
        for (std::size_t i = 1; i < count && i < size; ++i)
            if (members[i] > slot) members[i - 1] = members[i];
    }

    std::uint32_t members[size]{};
};

}  // namespace sloop::detail
