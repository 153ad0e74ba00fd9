// What queries and views have in common: a world, a filter, and range-for over the matches.
#pragma once

#include "cursor.hpp"
#include "scan.hpp"

namespace sloop::detail {

/// A pass lasts for as long as an iterator or a copy of it lives. `Yield::at(world, cursor, entity)` makes its value.
/// A default-constructed one is the end of every pass.
template <class World, class Filter, class Yield>
class Iterator {
    using State = StateOf<World>;
    using Entity = typename State::Entity;

public:
    using value_type = typename Yield::Type;
    using difference_type = std::ptrdiff_t;

    SLOOP_ALWAYS_INLINE Iterator() noexcept = default;
    SLOOP_ALWAYS_INLINE Iterator(World& world, const Filter& filter) noexcept
        : world_(&world), pass_(&state_of(world)), writes_(&state_of(world)), cursor_(state_of(world), filter) {
        arrive();
    }

    // If the destructor were a call, the compiler would have to keep a loop's iterator in memory.
    SLOOP_ALWAYS_INLINE ~Iterator() = default;
    Iterator(const Iterator&) = default;
    Iterator(Iterator&&) noexcept = default;
    Iterator& operator=(const Iterator&) = default;
    Iterator& operator=(Iterator&&) noexcept = default;

    SLOOP_INLINE value_type operator*() const {
        require(cursor_.slot() != none, Fault::out_of_range);
        return Yield::at(*world_, cursor_, entity_);
    }

    SLOOP_ALWAYS_INLINE Iterator& operator++() {
        require(cursor_.slot() != none, Fault::out_of_range);
        cursor_.advance();
        arrive();
        return *this;
    }

    Iterator operator++(int) {
        Iterator before = *this;
        ++*this;
        return before;
    }

    SLOOP_ALWAYS_INLINE friend bool operator==(const Iterator& a, const Iterator& b) noexcept {
        return a.cursor_.slot() == b.cursor_.slot();
    }

private:
    SLOOP_ALWAYS_INLINE void arrive() noexcept {
        if (cursor_.slot() != none) entity_ = state_of(*world_).table.handle(cursor_.slot());
    }

    World* world_ = nullptr;
    OpenPass<State> pass_;
    SLOOP_NO_UNIQUE_ADDRESS OpenWrites<State, typename Yield::Caching> writes_;
    mutable Cursor<std::remove_const_t<State>, Filter> cursor_;
    Entity entity_;
};

/// The base of queries and views. It caches nothing about the world, so it may be kept and used again.
template <class World, class Filter, class Yield>
class Selection {
public:
    using Entity = typename StateOf<World>::Entity;

    SLOOP_INLINE explicit Selection(World& world, const Filter& filter = {}) noexcept
        : world_(&world), filter_(filter) {}

    [[nodiscard]] SLOOP_ALWAYS_INLINE Iterator<World, Filter, Yield> begin() const noexcept {
        return {*world_, filter_};
    }
    [[nodiscard]] SLOOP_ALWAYS_INLINE Iterator<World, Filter, Yield> end() const noexcept { return {}; }

    [[nodiscard]] std::size_t count() const noexcept { return count_matches(state(), filter_); }

    /// The match with the lowest index, or null.
    [[nodiscard]] Entity first() const noexcept {
        if constexpr (small_code && !TestsSlots<Filter>) {
            auto filter = shareable<typename StateOf<World>::Traits>(filter_);
            return Scanner<std::remove_const_t<StateOf<World>>, decltype(filter)>::first(state(), filter);
        } else {
            const Slot slot = Cursor<std::remove_const_t<StateOf<World>>, Filter>(state(), filter_).slot();
            return slot == none ? Entity{} : state().handle(slot);
        }
    }

    [[nodiscard]] bool contains(Entity entity) const noexcept {
        return state().contains(entity) && slot_matches(state(), filter_, entity.index());
    }

protected:
    [[nodiscard]] SLOOP_INLINE World& world() const noexcept { return *world_; }
    [[nodiscard]] SLOOP_INLINE StateOf<World>& state() const noexcept { return state_of(*world_); }

private:
    friend struct Access;

    World* world_;
    SLOOP_NO_UNIQUE_ADDRESS Filter filter_;
};

}  // namespace sloop::detail
