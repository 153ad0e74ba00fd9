// Laying a dynamic world's arrays out in the caller's memory.
#pragma once

#include "state.hpp"

namespace sloop::detail {

template <class Part>
constexpr void bind_part([[maybe_unused]] Part& part, [[maybe_unused]] Arena& arena,
                         [[maybe_unused]] std::size_t capacity) noexcept {
    if constexpr (requires { part.bind(arena, capacity); }) part.bind(arena, capacity);
}

template <class Part>
constexpr void measure_part([[maybe_unused]] Arena& arena, [[maybe_unused]] std::size_t capacity) noexcept {
    if constexpr (requires(Part & part) { part.bind(arena, capacity); }) {
        // A local arena lets GCC see that there is no memory to fill. Otherwise it warns of an oversized memset.
        Arena own;
        Part{}.bind(own, capacity);
        arena.take<std::byte>(own.used());
    }
}

/// Calls `f(part)` on a pointer to each member that may have arrays, and `g(entry)` on each stored entry.
template <class State, class F, class G>
constexpr void each_part(F f, G g) {
    f(&State::passes);
    if constexpr (State::reentrant) f(&State::calls);
    if constexpr (State::cascading.size() > 1) f(&State::reached_by);
    f(&State::table);
    f(&State::signatures);
    [&]<class... Entries>(List<Entries...>) { (g(Entries{}), ...); }(typename State::Stored{});
}

/// Gives `none` on overflow.
template <class State>
constexpr std::size_t bytes_for(std::size_t capacity) noexcept {
    if (capacity > none - block_size) return none;
    Arena arena;
    each_part<State>(
        [&]<class Part>(Part State::*) { measure_part<Part>(arena, capacity); },
        [&]<class Entry>(Entry) { measure_part<typename State::template Storage<Entry>>(arena, capacity); });
    return arena.used();
}

template <class State>
void bind(State& state, std::byte* memory, std::size_t size, std::size_t capacity) {
    require(can_index<typename State::Entity>(capacity), Fault::capacity_too_large);
    const std::size_t needed = bytes_for<State>(capacity);
    require(needed != none && size >= needed, Fault::short_buffer);
    Arena arena(memory);
    each_part<State>([&](auto part) { bind_part(state.*part, arena, capacity); },
                     [&]<class Entry>(Entry) { bind_part(state.template storage<Entry>(), arena, capacity); });
}

}  // namespace sloop::detail
