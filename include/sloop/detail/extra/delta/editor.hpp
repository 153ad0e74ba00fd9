// How a delta writes to a world. Unlike a load it leaves most of the world alone: every kind that the delta does not
// name stays on the entities that survive.
//
// Observers are not notified. Nor are the watchers whose state is in the delta, such as a saved Changed tag. The other
// watchers are: a Computed drops its cache, and a renderer's Changed tag is set.
#pragma once

#include "../rebuild/rebuilder.hpp"
#include "sides.hpp"
#include "subsets.hpp"

namespace sloop::detail {

/// The world must be locked for a teardown.
struct EditingCalls {
    /// Removes a kind from a slot, if it has it.
    void (*take)(void* editor, std::size_t rank, Slot);
    /// Removes all of an entity's components, and the links to it. The slot stays alive.
    void (*strip)(void* editor, Slot);
    void (*replace_block)(void* editor, std::size_t index, const SavedBlock&);
    /// Links a child just after `previous`, or first if that is `none`. False if the link would not be valid.
    bool (*link)(void* editor, std::size_t rank, Slot child, Slot parent, Slot previous);
    /// Tells the watchers of a kind. Null if the layout has none.
    void (*tell)(void* editor, std::size_t rank, Slot, Event);
};

struct WorldEditor : WorldWriter {
    void take(const KindRow& kind, Slot slot) const { editing->take(editor, kind.rank, slot); }

    void tell(const KindRow& kind, std::size_t block, BlockMask members, Event event) const {
        if (editing->tell == nullptr) return;
        each_member(members, [&](std::size_t i) {
            return editing->tell(editor, kind.rank, block * block_size + i, event), true;
        });
    }

    void* editor;
    const EditingCalls* editing;
};

template <class State>
class Editor {
    using Schema = typename State::Schema;
    using Set = typename State::Set;

    template <auto set>
    using EntriesIn = typename State::template EntriesIn<set>;

public:
    /// The watchers in `deaf` are told nothing.
    Editor(State& state, const Set& deaf) noexcept : state_(state), deaf_(deaf) {}

    [[nodiscard]] WorldEditor erased() noexcept { return {writer_of<Use::load>(state_), this, &calls}; }

    /// Removes these kinds from every entity.
    void take_all(const Set& kinds) noexcept {
        const auto& table = state_.table;
        for (std::size_t block = table.next_block(0); block != none; block = table.next_block(block + 1))
            kinds.each([&](std::size_t rank) {
                each_member(state_.signatures.block(rank, block),
                            [&](std::size_t i) { return take(this, rank, block * block_size + i), true; });
            });
    }

private:
    static Editor& of(void* editor) noexcept { return *static_cast<Editor*>(editor); }

    static void take(void* editor, std::size_t rank, Slot slot) {
        State& state = of(editor).state_;
        if (!state.signatures.has(slot, rank)) return;
        const Ending<State>* kind = EndingTable<State>::rows;
        while (kind->end != nullptr && kind->rank != rank) ++kind;
        if (kind->end != nullptr) kind->end(state, slot);
        else state.signatures.erase(slot, rank);
        tell(editor, rank, slot, Event::removed);
    }

    static void strip(void* editor, Slot slot) {
        [&]<class... Links>(List<Links...>) {
            (of(editor).template unlink<Links>(slot), ...);
        }(EntriesIn<State::linking>{});
        end_values(of(editor).state_, slot);
    }

    template <class Entry>
    void unlink(Slot target) {
        auto& storage = state_.template storage<Entry>();
        if constexpr (Cascades<StorageOf<State, Entry>>) {
            for (Slot child = 0; (child = storage.dependent(state_, target)) != none;)
                take(this, State::template rank<Entry>, child);
            storage.orphan(target);
        }
        if constexpr (Refers<StorageOf<State, Entry>>) {
            for (Slot source = 0; (source = storage.next_source(target, source)) != none; ++source)
                take(this, State::template rank<Entry>, source);
            storage.forget_sources(target);
        }
    }

    static void replace_block(void* editor, std::size_t index, const SavedBlock& block) {
        of(editor).state_.table.replace(index, block);
    }

    static bool link(void* editor, std::size_t rank, Slot child, Slot parent, Slot previous) {
        take(editor, rank, child);
        return [&]<class... Links>(List<Links...>) {
            return ((rank == State::template rank<Links> && of(editor).template link<Links>(child, parent, previous)) ||
                    ...);
        }(LinkEntries<State>{});
    }

    template <class Entry>
    bool link(Slot child, Slot parent, [[maybe_unused]] Slot previous) {
        auto& storage = state_.template storage<Entry>();
        if (!state_.table.alive(child) || storage.validate(state_, child, state_.handle(parent)) != no_fault)
            return false;
        storage.construct(child, state_.handle(parent));
        if constexpr (!IsGraph<StorageOf<State, Entry>>) {
            // If `previous` is not a sibling, the child stays last.
            const Slot next = previous == none                     ? storage.first_child(parent)
                              : storage.parent(previous) == parent ? storage.next_sibling(previous)
                                                                   : none;
            if (next != none && next != child) storage.move_before(child, next);
        }
        state_.signatures.insert(child, State::template rank<Entry>);
        tell(this, State::template rank<Entry>, child, Event::added);
        return true;
    }

    static void tell([[maybe_unused]] void* editor, [[maybe_unused]] std::size_t rank, [[maybe_unused]] Slot slot,
                     [[maybe_unused]] Event event) {
        [&]<class... Watchers>(List<Watchers...>) {
            (of(editor).template tell<Watchers>(typename Watchers::Watched{}, rank, slot, event), ...);
        }(EntriesIn<Schema::watching>{});
    }

    /// The hooks of sloop's own watchers would also notify the watchers in `deaf_`, so this does their work itself.
    /// Only a user's hook is called.
    template <class Watcher, auto... inputs>
    void tell(KindList<inputs...>, std::size_t changed, Slot slot, [[maybe_unused]] Event event) {
        constexpr std::size_t rank = State::template rank<Watcher>;
        if (((changed != Schema::template rank<inputs>)&&...)) return;
        if constexpr (Watcher::derived) {
            take(this, rank, slot);
            if (!(state_.signatures.has(slot, Schema::template rank<inputs>) && ...)) return;
        } else if (deaf_.has(rank)) {
            return;
        } else if constexpr (!requires {
                                 requires Watcher::marks_only && std::is_same_v<typename Watcher::Checked, Watcher>;
                             }) {
            return Watcher::on_watched_change(state_, slot, event);
        }
        if (state_.signatures.has(slot, rank)) return;
        state_.signatures.insert(slot, rank);
        tell(this, rank, slot, Event::added);
    }

    using Link = decltype(EditingCalls::link);
    using Tell = decltype(EditingCalls::tell);
    static constexpr EditingCalls calls{take, strip, replace_block,
                                        LinkEntries<State>::size != 0 ? Link{link} : nullptr,
                                        Schema::watching.empty() ? nullptr : Tell{tell}};

    State& state_;
    Set deaf_;
};

}  // namespace sloop::detail
