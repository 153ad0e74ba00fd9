// Walks over the children or the subtree of an entity, which stay on track while the tree changes.
#pragma once

#include "../common/world_types.hpp"
#include "forest.hpp"
#include "members.hpp"

namespace sloop::detail {

template <class World, auto kind>
constexpr bool check_parent() noexcept {
    using State = StateOf<World>;
    constexpr bool registered = State::Schema::template check_registered<kind>();
    constexpr bool is_parent = holding_of<State, EntryOf<State, kind>>() == Holding::link &&
                               !IsGraph<typename State::template Storage<EntryOf<State, kind>>>;
    static_assert(holds_for < TheKind<kind>, is_parent || !registered >, "sloop: this kind is not a Parent");
    return is_parent;
}

/// A walk that is listed in the forest, which moves it when links change. Over a const world or on a worker it cannot
/// be listed. If a link of the kind changes then, the walk panics.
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

    /// For a walk down a subtree: it will follow no link that is made from now on.
    void start_timing() noexcept {
        if constexpr (!std::is_const_v<World>)
            if (listed_) forest().start_timing(*this);
    }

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
        while (walk_.forest().is_at_new_link(walk_)) step();
        if (walk_.at == none) return *this;
        child_ = walk_.state().handle(walk_.at);
        step();
        return *this;
    }

    ChildIterator operator++(int) {
        ChildIterator before = *this;
        ++*this;
        return before;
    }

    bool operator==(const ChildIterator& other) const noexcept { return child_ == other.child_; }

private:
    void step() noexcept { walk_.at = walk_.at == walk_.last ? none : walk_.forest().next_sibling(walk_.at); }

    ListedWalk<World, kind> walk_;
    value_type child_;
};

template <class World, auto kind>
using Children = Members<ChildIterator, World, kind>;

/// As `add`, with the child in its place before observers are told.
template <auto kind, class World, class Entity>
void insert_before(World& world, Entity child, Entity sibling) {
    using State = StateOf<World>;
    using Entry = EntryOf<State, kind>;
    using Added = BundleOf<typename State::Traits, kind>;
    State& state = state_of(world);
    auto& forest = state.template storage<Entry>();
    const Slot slot = child.index();
    may_add<OnRefusal::panic>(state, child, List<Entry>{});
    require_component<Entry>(state, sibling);
    if (child == sibling) return;
    const Entity parent = forest.reach(sibling.index());
    allow<OnRefusal::panic, kind>(why_not_store<Entry>(state, slot, parent));

    Addition<World, Added> call(world, slot);
    replace_all<OnRefusal::panic, Added::valued, Entry>(world, call, Entity{parent});
    // An observer of the old link may have taken the sibling away. The child then stays last.
    if (entity_has<Entry>(state, sibling) && forest.reach(sibling.index()) == parent)
        forest.move_before(slot, sibling.index());
    call.finish(world);
}

}  // namespace sloop::detail
