// How loaders write to a world. `WorldWriter` is type-erased access to one, and `Rebuilder` empties one first.
#pragma once

#include "file_limits.hpp"
#include "kind_builders.hpp"

namespace sloop::detail {

/// The keys of the lanes that a file names. Its writer may have had another number of lanes than this world has.
struct SavedLanes {
    std::size_t count = 0;
    BundleKey keys[most_lanes]{};

    void add(BundleKey key) noexcept {
        if (count < most_lanes) keys[count] = key;
        ++count;
    }
};

struct WritingCalls {
    void (*mark)(void* state, std::size_t rank, Slot);
    /// Null with `small_code`.
    void (*mark_block)(void* state, std::size_t rank, std::size_t block, BlockMask owners);
    void (*restore_block)(void* state, std::size_t index, const SavedBlock&);
};

/// It notifies no watcher or observer. The world must be locked.
struct WorldWriter {
    [[nodiscard]] const KindBuilder& builder_of(const KindRow& kind) const noexcept {
        return builders[kinds.position_of(kind)];
    }

    /// Puts back the slots of one block. Blocks come in ascending order from 0, with none left out. A block keeps its
    /// lane if the file has as many lanes as the world, and otherwise joins the lane of its key.
    void restore_block(std::size_t index, SavedBlock& block, const SavedLanes& saved, std::size_t lane) const {
        if (lane < saved.count && lane < most_lanes && saved.keys[lane] != 0) block.key = saved.keys[lane];
        if (lane < saved.count && saved.count == lanes) block.lane = lane;
        calls->restore_block(state, index, block);
    }

    void add_tag(const KindRow& kind, Slot slot) const { calls->mark(state, kind.rank, slot); }

    /// The child must have no parent, and the link must close no cycle.
    void add_link(const KindRow& kind, Slot child, Slot parent) const {
        builder_of(kind).call.add_link(state, child, parent);
        add_tag(kind, child);
    }

    /// Gives a slot a value, or appends one to its list, and calls `fill` to fill it in. Returns false if `fill` or the
    /// storage refuses it.
    bool add_value(const KindRow& kind, Slot slot, Failure& failure, Fill fill) const {
        const KindBuilder& builder = builder_of(kind);
        if (builder.build == Build::shared) return fill(byte_at(kind.call.reach(state, 0), 0));
        if (builder.build != Build::aside) {
            void* const value = builder.call.add_blank(state, slot);
            add_tag(kind, slot);
            return fill(value);
        }
        Fault fault = no_fault;
        if (!builder.call.add_filled(state, slot, fill, fault)) return refuse(fault, failure);
        add_tag(kind, slot);
        return true;
    }

    void* state;
    const WritingCalls* calls;
    KindRows kinds;
    const KindBuilder* builders;
    const Type* handle;
    std::size_t capacity;
    std::size_t lanes;
    /// Null unless some storage may refuse a value, since the faults' texts would take flash.
    const char* (*describe_fault)(Fault);

private:
    bool refuse(Fault fault, Failure& failure) const {
        return fault != no_fault && failure.fail(Error::mismatch, describe_fault(fault));
    }
};

template <class State>
class WritingCallsOf {
    static State& of(void* state) noexcept { return *static_cast<State*>(state); }

    static void mark(void* state, std::size_t rank, Slot slot) { of(state).signatures.insert(slot, rank); }

    static void mark_block(void* state, std::size_t rank, std::size_t block, BlockMask owners) {
        of(state).signatures.insert_block(rank, block, owners);
    }

    static void restore_block(void* state, std::size_t index, const SavedBlock& block) {
        of(state).table.restore(index, block);
    }

public:
    static constexpr WritingCalls calls{mark, small_code ? nullptr : mark_block, restore_block};

    static constexpr bool may_refuse = [] {
        for (const KindBuilder& row : BuilderTable<State>::rows)
            if (row.build == Build::aside) return true;
        return false;
    }();
};

template <Use use, class State>
WorldWriter writer_of(State& state) noexcept {
    constexpr const char* (*describe_fault)(Fault) = sloop::describe;
    return {&state,
            &WritingCallsOf<State>::calls,
            kinds_of<State, use>,
            BuilderTable<State>::rows,
            &About<typename State::Entity, Use::look>::type,
            state.table.capacity(),
            state.table.lanes(),
            WritingCallsOf<State>::may_refuse ? describe_fault : nullptr};
}

/// Replaces what a world holds. If the scope ends before `finish`, the world is left empty.
template <class State>
class Rebuilder : public Builder<State> {
public:
    explicit Rebuilder(State& state) noexcept : Builder<State>(state), state_(state) {
        end_all();
        state.table.clear();
    }
    Rebuilder(const Rebuilder&) = delete;
    Rebuilder& operator=(const Rebuilder&) = delete;

    ~Rebuilder() {
        if (!finished_) {
            end_all();
            auto& table = state_.table;
            for (std::size_t block = table.next_block(0); block != none; block = table.next_block(block + 1))
                for (BlockMask alive = table.alive_in(block); alive != 0; alive &= alive - 1)
                    table.release(block * block_size + lowest_set(alive));
        }
        state_.passes.note_change();
    }

    /// Resets the saved singletons to their initial values.
    void reset_singletons() const {
        for (const KindBuilder& row : BuilderTable<State>::rows)
            if (row.build == Build::shared) row.call.reset(&state_);
    }

    /// Sets the bits of the derived kinds, which are not saved.
    void finish() noexcept {
        restore_derived(typename State::template EntriesIn<State::Schema::derived>{});
        finished_ = true;
    }

private:
    /// Destroys every value, kind by kind, and clears the signatures.
    void end_all() noexcept {
        const auto& table = state_.table;
        for (const Ending<State>* kind = EndingTable<State>::rows; kind->end != nullptr; ++kind)
            for (std::size_t block = table.next_block(0); block != none; block = table.next_block(block + 1))
                for (BlockMask left = state_.signatures.block(kind->rank, block); left != 0; left &= left - 1)
                    kind->end(state_, block * block_size + lowest_set(left));
        table.each_used_range([&](Slot first, Slot last) { state_.signatures.clear(first, last); });
    }

    /// Each round settles one more level of kinds that are derived from derived kinds.
    template <class... Derived>
    void restore_derived(List<Derived...>) noexcept {
        for (std::size_t round = sizeof...(Derived); round > 0; --round)
            (restore_derived(State::template rank<Derived>, typename Derived::Watched{}), ...);
    }

    template <auto... inputs>
    void restore_derived(std::size_t rank, KindList<inputs...>) noexcept {
        const auto& table = state_.table;
        for (std::size_t block = table.next_block(0); block != none; block = table.next_block(block + 1))
            state_.signatures.insert_block(
                rank, block,
                (table.alive_in(block) & ... & state_.signatures.block(State::Schema::template rank<inputs>, block)));
    }

    State& state_;
    bool finished_ = false;
};

}  // namespace sloop::detail
