// The ranges that `children`, `sources` and `find_all` give.
#pragma once

#include "../common/world_types.hpp"

namespace sloop::detail {

/// The entities of one group. `Walk<World, kind>` is its iterator, which starts from the world and the key.
template <template <class, auto> class Walk, class World, auto kind>
class Members {
    using Key = ValueOf<StateOf<World>, kind>;

public:
    using Entity = typename World::Entity;

    Members(World& world, const Key& key) noexcept : world_(&world), key_(key) {}

    [[nodiscard]] Walk<World, kind> begin() const { return {*world_, key_}; }
    [[nodiscard]] Walk<World, kind> end() const noexcept { return {}; }

    /// Null if there is none.
    [[nodiscard]] Entity first() const { return *Walk<const World, kind>(*world_, key_); }

    [[nodiscard]] std::size_t count() const {
        std::size_t total = 0;
        for (Walk<const World, kind> member(*world_, key_); *member; ++member) ++total;
        return total;
    }

private:
    World* world_;
    Key key_;
};

/// Goes through a group of a storage that has `SortedGroups`. It writes nothing to the world, so any number of threads
/// may do so. After a change it finds its place again by the index that it has reached.
template <class World, auto kind>
class SortedIterator {
    using Key = ValueOf<StateOf<World>, kind>;

public:
    using value_type = typename World::Entity;
    using difference_type = std::ptrdiff_t;

    /// The end of every group.
    SortedIterator() noexcept = default;

    SortedIterator(World& world, const Key& key) noexcept : world_(&world), key_(key) {
        began_ = seen_ = storage().groups().now();
        arrive(storage().groups().slot_of(storage().group_of(state_of(world), key)));
    }

    value_type operator*() const noexcept { return member_; }

    SortedIterator& operator++() noexcept {
        if (!member_) return *this;
        const auto& groups = storage().groups();
        Slot slot = std::exchange(seen_, groups.now()) == groups.now()
                        ? groups.next(member_.index())
                        : groups.seek(storage().group_of(state_of(*world_), key_), Slot{member_.index()} + 1);
        while (slot != none && groups.joined_since(slot, began_)) slot = groups.next(slot);
        arrive(slot);
        return *this;
    }

    SortedIterator operator++(int) noexcept {
        SortedIterator before = *this;
        ++*this;
        return before;
    }

    bool operator==(const SortedIterator& other) const noexcept { return member_ == other.member_; }

private:
    [[nodiscard]] const auto& storage() const noexcept {
        return state_of(*world_).template storage<EntryOf<StateOf<World>, kind>>();
    }

    void arrive(Slot slot) noexcept { member_ = slot == none ? value_type{} : state_of(*world_).handle(slot); }

    World* world_ = nullptr;
    Key key_{};
    value_type member_;
    std::uint32_t began_ = 0;
    std::uint32_t seen_ = 0;
};

/// Stands in for a range after a static_assert has failed, so that there is no second error.
template <class World, auto kind>
struct NoIterator : SortedIterator<World, kind> {
    NoIterator() noexcept = default;
    NoIterator(World&, const auto&) noexcept {}
    NoIterator& operator++() noexcept { return *this; }
};

template <bool sound, class World, auto kind>
using SortedMembers =
    std::conditional_t<sound, Members<SortedIterator, BaseOf<World>, kind>, Members<NoIterator, BaseOf<World>, kind>>;

}  // namespace sloop::detail
