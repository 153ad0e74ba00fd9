// Copying an entity with all that is below it: a ship with its turrets.
#pragma once

#include "detail/base/enter.hpp"

#include "clone.hpp"
#include "detail/extra/rebuild/clone_map.hpp"
#include "detail/extra/rebuild/persistence.hpp"
#include "detail/extra/reflect/handles.hpp"
#include "hierarchy.hpp"

namespace sloop {
namespace detail {

template <class Tree, class State, class From, class Entries = Cloned<State>>
class TreeCloner;

template <class Tree, class State, class From, class... Entries>
class TreeCloner<Tree, State, From, List<Entries...>> {
    using Entity = typename State::Entity;
    using Set = typename State::Set;

    template <class Entry>
    static constexpr Holding holding = holding_of<State, Entry>();

public:
    TreeCloner(State& state, const From& from, Slot root) noexcept
        : state_(state), from_(from), root_(root), copies_(state.template storage<Tree>()) {}

    [[nodiscard]] bool fits() const {
        std::size_t entities = 0;
        std::size_t cells[sizeof...(Entries)]{};
        for (Slot slot = root_; slot != none; slot = next(slot), ++entities) {
            const Set kinds = kinds_to_clone(state_, from_, slot);
            std::size_t* wanted = cells;
            if (!(admits_value<Entries>(kinds, slot, *wanted++) && ...)) return false;
        }
        return entities <= free_slots(state_.table);
    }

    /// Returns the root's copy.
    Entity build() {
        const Scoped locked{state_.lock, Fault::change_in_constructor};
        for (Slot slot = root_; slot != none; slot = next(slot))
            copies_.add(from_.table.handle(slot), reserve(state_, kinds_to_clone(state_, from_, slot)));

        OnFailure undo{[this] { copies_.dissolve([this](Reservation copy, Entity) { abandon(state_, copy); }); }};
        for (Slot copy = copies_.first(); copy != none; copy = copies_.after(copy)) {
            const Slot slot = copies_.original(copy).index();
            const Set kinds = kinds_to_clone(state_, from_, slot) - State::cascading;
            copy_components(state_, copy, from_, slot, kinds, List<Entries...>{});
            (remap_values<Entries>(copy), ...);
        }
        undo.dismiss();

        const Slot root_copy = copies_.first();
        for (Slot copy = root_copy; copy != none; copy = copies_.after(copy)) (link_aside<Entries>(copy), ...);
        link_tree();
        return state_.table.handle(root_copy);
    }

private:
    [[nodiscard]] const auto& tree() const noexcept { return from_.template storage<Tree>(); }
    [[nodiscard]] Slot next(Slot slot) const noexcept { return tree().next_below(root_, slot); }
    [[nodiscard]] bool one_world() const noexcept { return static_cast<const void*>(&state_) == &from_; }

    template <class Entry>
    bool admits_value(const Set& kinds, Slot slot, [[maybe_unused]] std::size_t& cells) const {
        if (!kinds.has(State::template rank<Entry>)) return true;
        if constexpr (Limited<typename State::template Storage<Entry>>) {
            if constexpr (holding<Entry> == Holding::list) cells += from_.template storage<Entry>().length(slot);
            else ++cells;
            if (cells > state_.template storage<Entry>().room()) return false;
        }
        return admits_copy<OnRefusal::give_up, Entry>(state_, from_, slot);
    }

    template <class Entry>
    void remap_values([[maybe_unused]] Slot copy) {
        if constexpr (holding<Entry> != Holding::link && copyable<ValueOf<State, Entry::kind>>) {
            const auto map = [this](Entity entity) {
                const Slot found = copies_.find(entity);
                return found != none ? state_.table.handle(found) : one_world() ? entity : Entity{};
            };
            if (state_.template has<Entry>(copy))
                each_value<Entry>(state_, copy, [&](const auto& value) {
                    each_handle<Entity>(as_mutable(value), [&](Entity& handle) { handle = map(handle); });
                    return true;
                });
        }
    }

    /// Copies the links of another hierarchy: to the children inside the subtree, and to a parent outside it.
    template <class Entry>
    void link_aside([[maybe_unused]] Slot copy) noexcept {
        if constexpr (holding<Entry> == Holding::link && Entry::kind != Tree::kind) {
            const auto& forest = from_.template storage<Entry>();
            const Slot slot = copies_.original(copy).index();
            for (Slot child = forest.first_child(slot); child != none; child = forest.next_sibling(child))
                if (const Slot found = copies_.find(from_.table.handle(child)); found != none)
                    add_link<Entry>(state_, found, copy);
            if (one_world() && from_.template has<Entry>(slot) && copies_.find(forest.reach(slot)) == none)
                add_link<Entry>(state_, copy, forest.parent(slot));
        }
    }

    /// The copies come parents first, so each one's parent is found by climbing both trees from the one before.
    void link_tree() noexcept {
        Slot above = none;
        Slot above_copy = none;
        copies_.dissolve([&](Reservation reservation, Entity original) {
            const Slot copy = reservation.slot;
            const Slot slot = original.index();
            if (slot != root_) {
                for (; above != tree().parent(slot); above = tree().parent(above))
                    above_copy = state_.template storage<Tree>().parent(above_copy);
                add_link<Tree>(state_, copy, above_copy);
            } else if (one_world() && from_.template has<Tree>(slot)) {
                add_link<Tree>(state_, copy, tree().parent(slot));
            }
            complete(state_, copy);
            above = slot;
            above_copy = copy;
        });
    }

    State& state_;
    const From& from_;
    Slot root_;
    CloneMap<typename State::template Storage<Tree>, Entity> copies_;
};

}  // namespace detail

/// Spawns a copy of `root` and of all below it in `source`, which may be the world itself. Handles that point into
/// the subtree are made to point into the copy; from another world, all others become null. Gives null, and changes
/// nothing, if `root` is stale, if the copy does not fit, or if a component cannot be copied.
template <auto kind, detail::IsWritableWorld World, detail::IsWorld Source>
typename World::Entity clone_tree(World& world, const Source& source, typename Source::Entity root) {
    constexpr bool alike = std::is_same_v<typename World::Mask, typename Source::Mask> &&
                           std::is_same_v<typename World::Entity, typename Source::Entity>;
    static_assert(alike, "sloop: the two worlds must have the same Layout and handle type");
    if constexpr (alike && detail::check_parent<World, kind>()) {
        using State = detail::StateOf<World>;
        auto& state = detail::state_of(world);
        if (!detail::may_spawn<detail::OnRefusal::give_up>(state) || !source.contains(root)) return {};
        detail::TreeCloner<detail::EntryOf<State, kind>, State, detail::StateOf<Source>> cloner(
            state, detail::state_of(source), root.index());
        if (!cloner.fits()) return {};
        const auto copy = cloner.build();
        detail::report_batch(detail::base_of(world));
        return copy;
    } else {
        return {};
    }
}

}  // namespace sloop

#include "detail/base/leave.hpp"
