// Copies a subtree: reserve a slot for each entity, copy the values, map their handles, and link the copies.
#pragma once

#include "../reflect/handles.hpp"
#include "builder.hpp"
#include "clone_entity.hpp"
#include "clone_map.hpp"
#include "kinds.hpp"

namespace sloop::detail {

template <class Tree, class State, class From, class Entries = Cloned<State>>
class TreeCloner;

template <class Tree, class State, class From, class... Entries>
class TreeCloner<Tree, State, From, List<Entries...>> {
    using Entity = typename State::Entity;
    using Set = typename State::Set;

    template <class Entry>
    static constexpr Holding holding = holding_of<State, Entry>();

    static constexpr const Type& handle_type = About<Entity, Use::look>::type;

    /// The kinds whose storage looks at a value as it is constructed. Their handles must be remapped before that.
    static constexpr Set built_later =
        Set::of({holding<Entries> == Holding::list || FillsInPlace<typename State::template Storage<Entries>>
                     ? none
                     : State::template rank<Entries>...});

public:
    TreeCloner(State& state, const From& from, Slot root) noexcept
        : state_(state),
          from_(from),
          root_(root),
          builder_(state, Lock::constructor),
          copies_(state.template storage<Tree>()) {}

    [[nodiscard]] bool fits() const {
        std::size_t entities = 0;
        std::size_t cells[sizeof...(Entries)]{};
        for (Slot slot = root_; slot != none; slot = next(slot), ++entities) {
            const Set kinds = kinds_to_clone(state_, from_, slot);
            std::size_t* wanted = cells;
            if (!(admits_value<Entries>(kinds, slot, *wanted++) && ...)) return false;
        }
        return entities <= state_.table.room();
    }

    /// Returns the root's copy.
    Entity build() {
        for (Slot slot = root_; slot != none; slot = next(slot))
            copies_.add(from_.handle(slot), builder_.reserve(kinds_to_clone(state_, from_, slot)));

        OnFailure undo{[this] { copies_.dissolve([this](Reservation copy, Entity) { builder_.abandon(copy); }); }};
        for (Slot copy = copies_.first(); copy != none; copy = copies_.after(copy)) {
            const Slot slot = copies_.original(copy).index();
            const Set kinds = kinds_to_clone(state_, from_, slot);
            copy_components(state_, copy, from_, slot, kinds - built_later, List<Entries...>{});
            ((kinds.has(State::template rank<Entries>) ? remap_values<Entries>(copy, slot) : void()), ...);
        }
        undo.dismiss();

        const Slot root_copy = copies_.first();
        for (Slot copy = root_copy; copy != none; copy = copies_.after(copy)) (link_aside<Entries>(copy), ...);
        link_tree();
        return state_.handle(root_copy);
    }

private:
    [[nodiscard]] const auto& tree() const noexcept { return from_.template storage<Tree>(); }
    [[nodiscard]] Slot next(Slot slot) const noexcept { return tree().next_below(root_, slot); }
    [[nodiscard]] bool one_world() const noexcept { return static_cast<const void*>(&state_) == &from_; }

    template <class Entry>
    bool admits_value(const Set& kinds, Slot slot, [[maybe_unused]] std::size_t& cells) const {
        if (!kinds.has(State::template rank<Entry>)) return true;
        if constexpr (check_counted<typename State::template Storage<Entry>>()) {
            if constexpr (holding<Entry> == Holding::list) cells += from_.template storage<Entry>().length(slot);
            else ++cells;
            if (cells > state_.template storage<Entry>().room()) return false;
        }
        const Fault fault = why_not_copy<Entry>(state_, from_, slot);
        return fault == no_fault || (fault != Fault::not_copyable && is_validated_later<Entry>(slot));
    }

    /// A value that holds a handle cannot be validated until the handle has been remapped.
    template <class Entry>
    [[nodiscard]] bool is_validated_later([[maybe_unused]] Slot slot) const {
        bool names_entity = false;
        if constexpr (Validates<typename State::template Storage<Entry>> && holding<Entry> != Holding::link &&
                      copyable<ValueOf<State, Entry::kind>>) {
            ValueOf<State, Entry::kind> value(from_.template storage<Entry>().reach(slot));
            auto note = [&](void*) { names_entity = true; };
            each_handle(About<decltype(value), Use::remap>::type, address_of(value), handle_type, Visit::show,
                        Fill::to(note));
        }
        return names_entity;
    }

    /// A value that its storage refuses once its handles are mapped is left out.
    template <class Entry>
    void remap_values([[maybe_unused]] Slot copy, [[maybe_unused]] Slot original) {
        if constexpr (holding<Entry> != Holding::link && copyable<ValueOf<State, Entry::kind>>) {
            using Value = SavedValue<State, Entry>;
            if constexpr (built_later.has(State::template rank<Entry>)) {
                Value value(from_.template storage<Entry>().reach(original));
                remap(About<Value, Use::remap>::type, address_of(value));
                if (why_invalid<Entry>(state_, copy, value) == no_fault)
                    builder_.template add<Entry>(copy, std::move(value));
            } else if constexpr (may_hold_handle<Value>()) {
                auto remap_one = [this](void* value) { remap(About<Value, Use::remap>::type, value); };
                const Fill visitor = Fill::to(remap_one);
                visit_values<State, Entry>(&state_, copy, &visitor);
            }
        }
    }

    void remap(const Type& type, void* value) {
        auto map = [this](void* address) {
            auto handle = load_as<Entity>(address);
            const Slot found = copies_.find(handle);
            handle = found != none ? state_.handle(found) : one_world() ? handle : Entity{};
            std::memcpy(address, &handle, sizeof handle);
        };
        each_handle(type, value, handle_type, Visit::edit, Fill::to(map));
    }

    template <class Entry>
    void link(Slot child, Slot parent) noexcept {
        builder_.template add<Entry>(child, state_.handle(parent));
    }

    /// Copies a Link, or the links of another hierarchy: to the children inside the subtree, and to a parent outside.
    template <class Entry>
    void link_aside([[maybe_unused]] Slot copy) noexcept {
        if constexpr (IsGraph<typename State::template Storage<Entry>>) {
            const Slot slot = copies_.original(copy).index();
            if (!from_.template keeps<Entry>(slot)) return;
            const Entity target = from_.template storage<Entry>().reach(slot);
            if (const Slot found = copies_.find(target); found != none) link<Entry>(copy, found);
            else if (one_world()) link<Entry>(copy, target.index());
        } else if constexpr (holding<Entry> == Holding::link && Entry::kind != Tree::kind) {
            const auto& forest = from_.template storage<Entry>();
            const Slot slot = copies_.original(copy).index();
            for (Slot child = forest.first_child(slot); child != none; child = forest.next_sibling(child))
                if (const Slot found = copies_.find(from_.handle(child)); found != none) link<Entry>(found, copy);
            if (one_world() && from_.template has<Entry>(slot) && copies_.find(forest.reach(slot)) == none)
                link<Entry>(copy, forest.parent(slot));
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
                link<Tree>(copy, above_copy);
            } else if (one_world() && from_.template has<Tree>(slot)) {
                link<Tree>(copy, tree().parent(slot));
            }
            builder_.complete(copy);
            above = slot;
            above_copy = copy;
        });
    }

    State& state_;
    const From& from_;
    Slot root_;
    Builder<State> builder_;
    CloneMap<typename State::template Storage<Tree>, Entity> copies_;
};

}  // namespace sloop::detail
