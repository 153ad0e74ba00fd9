// The owners of a kind with a small limit, in order. A pass over them takes half the time of one over their bits.
//
//     members   | 3 | 70 | 512 | unused ... |      slots, ascending
#pragma once

#include "../base/basics.hpp"

namespace sloop::detail {

/// Up to this limit, keeping the order costs a change little.
inline constexpr std::size_t longest_shortlist = 64;

/// The owner keeps the count, and passes the one from before the change.
template <std::size_t size>
struct Shortlist {
    void insert(Slot slot, std::size_t count) noexcept {
        std::size_t place = count < size ? count : size - 1;  // always the first, which GCC cannot tell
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
