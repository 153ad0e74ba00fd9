// Walks over the children or the subtree of an entity, which stay on track while the tree changes.
#pragma once

#include "../common/world_types.hpp"
#include "forest.hpp"

namespace sloop::detail {

template <class World, auto kind>
constexpr bool check_parent() noexcept {
    using State = StateOf<World>;
    constexpr bool registered = State::Schema::template check_registered<kind>();
    constexpr bool is_parent = holding_of<State, EntryOf<State, kind>>() == Holding::link;
    static_assert(holds_for < TheKind<kind>, is_parent || !registered >, "sloop: this kind is not a Parent");
    return is_parent;
}

/// A walk that the forest keeps informed. A const world cannot list it, nor can a worker; if a link of the kind changes
/// all the same, the walk panics rather than lose its way.
template <class World, auto kind>
class ListedWalk : public TreeWalk {
public:
    ListedWalk() noexcept = default;
    ListedWalk(World& world, const TreeWalk& start) noexcept : TreeWalk(start), world_(&world) {
        revision = forest().revision();
        enlist();
    }
    ListedWalk(const ListedWalk& from) noexcept : TreeWalk(from), world_(from.world_) { enlist(); }
    ListedWalk& operator=(ListedWalk from) noexcept {
        unlist();
        static_cast<TreeWalk&>(*this) = from;
        world_ = from.world_;
        enlist();
        return *this;
    }
    ~ListedWalk() { unlist(); }

    [[nodiscard]] auto& state() const noexcept { return state_of(*world_); }
    [[nodiscard]] auto& forest() const noexcept { return state().template storage<EntryOf<StateOf<World>, kind>>(); }

    void require_on_track() const { require<kind>(listed_ || revision == forest().revision(), Fault::world_in_use); }

private:
    void enlist() noexcept {
        if constexpr (!std::is_const_v<World>) {
            listed_ = world_ != nullptr && !state().with_workers();
            if (listed_) forest().enlist(*this);
        }
    }

    void unlist() noexcept {
        if constexpr (!std::is_const_v<World>)
            if (listed_) forest().unlist(*this);
    }

    World* world_ = nullptr;
    bool listed_ = false;
};

template <class World, auto kind>
class ChildIterator {
public:
    using value_type = typename World::Entity;
    using difference_type = std::ptrdiff_t;

    /// The end of every list of children.
    ChildIterator() noexcept = default;

    ChildIterator(World& world, value_type parent) : walk_(world, {}) {
        if (!world.contains(parent)) return;
        walk_.at = walk_.forest().first_child(parent.index());
        walk_.last = walk_.forest().last_child(parent.index());
        ++*this;
    }

    value_type operator*() const noexcept { return child_; }

    ChildIterator& operator++() {
        child_ = {};
        walk_.require_on_track();
        if (walk_.at == none) return *this;
        child_ = walk_.state().handle(walk_.at);
        walk_.at = walk_.at == walk_.last ? none : walk_.forest().next_sibling(walk_.at);
        return *this;
    }

    ChildIterator operator++(int) {
        ChildIterator before = *this;
        ++*this;
        return before;
    }

    bool operator==(const ChildIterator& other) const noexcept { return child_ == other.child_; }

private:
    ListedWalk<World, kind> walk_;
    value_type child_;
};

template <class World, auto kind>
class Children {
public:
    using Entity = typename World::Entity;

    Children(World& world, Entity parent) noexcept : world_(&world), parent_(parent) {}

    [[nodiscard]] ChildIterator<World, kind> begin() const { return {*world_, parent_}; }
    [[nodiscard]] ChildIterator<World, kind> end() const noexcept { return {}; }

    /// The child that was attached first, or null.
    [[nodiscard]] Entity first() const { return *ChildIterator<const World, kind>(*world_, parent_); }

    [[nodiscard]] std::size_t count() const {
        std::size_t total = 0;
        for (ChildIterator<const World, kind> child(*world_, parent_); *child; ++child) ++total;
        return total;
    }

private:
    World* world_;
    Entity parent_;
};

}  // namespace sloop::detail
