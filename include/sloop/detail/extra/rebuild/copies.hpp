// The copies of a world that History and Rewind keep.
#pragma once

#include <span>

#include "../../base/cells.hpp"
#include "../common/world_types.hpp"

namespace sloop::detail {

/// Room for a world that is built when it is first needed. Until then it is zero bytes, whatever the world starts as,
/// so a static one takes no flash.
template <class World>
struct LazyWorld {
    constexpr LazyWorld() noexcept {}  // NOLINT(modernize-use-equals-default): `LazyWorld{}` would zero it
    LazyWorld(const LazyWorld&) = delete;
    LazyWorld& operator=(const LazyWorld&) = delete;

    /// It must have been built.
    [[nodiscard]] World& get() noexcept { return cell.items[0]; }
    [[nodiscard]] const World& get() const noexcept { return cell.items[0]; }

    /// Builds a dynamic world, which needs its memory from the start.
    void build(std::span<std::byte> memory, std::size_t capacity) {
        if constexpr (std::is_aggregate_v<World>) ::new (static_cast<void*>(cell.items)) World{{memory, capacity}};
        else ::new (static_cast<void*>(cell.items)) World(memory, capacity);
        built = true;
    }

    /// Becomes a copy of the world. Its observers are not told.
    void record(const World& world) {
        if constexpr (StateOf<World>::fixed_capacity != dynamic) {
            if (!built) ::new (static_cast<void*>(cell.items)) World;
            built = true;
        }
        if constexpr (StateOf<World>::Settings::observed) {
            const Scoped recording{state_of(get()).calls.recording, true};
            get().copy_from(world);
        } else {
            get().copy_from(world);
        }
    }

    /// Panics where `record` would. Call it before dropping a frame to make room.
    void require_fit(const World& world) const {
        require_whole(state_of(world));
        require(!built || world.capacity() == get().capacity(), Fault::capacity_mismatch);
    }

    CellArray<World, 1> cell;
    bool built = false;
};

template <class World>
struct EndingLazyWorld : LazyWorld<World> {
    constexpr EndingLazyWorld() noexcept {}  // NOLINT(modernize-use-equals-default): as above
    ~EndingLazyWorld() {
        if (this->built) this->get().~World();
    }
};

/// It has a destructor only if the world has, so that a static one registers nothing at start-up.
template <class World>
using WorldCopy = std::conditional_t<ends_trivially<World>, LazyWorld<World>, EndingLazyWorld<World>>;

template <class Entry, class State>
void copy_if_transient([[maybe_unused]] State& to, [[maybe_unused]] const State& from) {
    if constexpr (IsTransient<Entry> && Entry::copied)
        to.template storage<Entry>().copy(from.template storage<Entry>());
}

template <class State, class... Entries>
void copy_transient_singletons([[maybe_unused]] State& to, [[maybe_unused]] const State& from, List<Entries...>) {
    (copy_if_transient<Entries>(to, from), ...);
}

template <class State>
void copy_transient_singletons(State& to, const State& from) {
    copy_transient_singletons(to, from, typename State::template EntriesIn<State::Schema::shared>{});
}

}  // namespace sloop::detail
