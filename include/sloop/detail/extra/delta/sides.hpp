// One side of a delta, the base or the new world: a `WorldReader` with a few more calls that snapshots do not need.
#pragma once

#include "../rebuild/kind_builders.hpp"

namespace sloop::detail {

/// A slot's neighbours under one Parent or Link kind, with `none` for a missing one. A Link has only `parent`, its
/// target.
struct LinkNode {
    std::uint32_t generation = 0;
    Slot parent = none;
    Slot first_child = none;
    Slot next_sibling = none;
};

struct BlockState {
    BlockMask alive;
    /// Both are zero for a block that is in no lane.
    std::size_t lane;
    BundleKey key;
};

struct SideCalls {
    std::uint32_t (*generation)(const void* state, Slot);
    BlockState (*block)(const void* state, std::size_t block);
    /// Null if the layout has no links.
    LinkNode (*node)(const void* state, std::size_t rank, Slot);
    /// By rank: whether a value's numbers may be written where they lie, with no need to tell its storage.
    const bool* editable;
    const Type* handle;
};

struct Side : WorldReader {
    [[nodiscard]] SLOOP_ALWAYS_INLINE std::uint32_t generation(Slot slot) const {
        return more->generation(state, slot);
    }
    [[nodiscard]] BlockState block(std::size_t index) const { return more->block(state, index); }
    [[nodiscard]] LinkNode node(const KindRow& kind, Slot slot) const { return more->node(state, kind.rank, slot); }
    [[nodiscard]] bool is_editable(const KindRow& kind) const noexcept { return more->editable[kind.rank]; }

    const SideCalls* more;
};

/// The saved Parent and Link entries.
template <class State, class... Entries>
constexpr auto find_link_entries(List<Entries...>) noexcept {
    return Keep<List<Entries...>, (holding_of<State, Entries>() == Holding::link)...>{};
}

template <class State>
using LinkEntries =
    decltype(find_link_entries<State>(typename State::template EntriesIn<State::linking & saved_kinds<State>>{}));

template <class State, class Entry>
constexpr bool is_editable() noexcept {
    constexpr Holding holding = holding_of<State, Entry>();
    if constexpr (holding == Holding::value && !Entry::derived) return FillsInPlace<StorageOf<State, Entry>>;
    else return holding == Holding::shared;
}

template <class State, class Entries = typename State::template EntriesIn<State::Schema::all>>
class SideCallsOf;

template <class State, class... Entries>
class SideCallsOf<State, List<Entries...>> {
    static const State& of(const void* state) noexcept { return *static_cast<const State*>(state); }

    static std::uint32_t generation(const void* state, Slot slot) { return of(state).table.generation(slot); }

    static BlockState block(const void* state, std::size_t index) {
        const auto& table = of(state).table;
        const BlockMask alive = table.alive_in(index);
        if (table.lanes() == 0 || alive == 0) return {alive, 0, 0};
        return {alive, table.lane_of(index), table.lane_key(table.lane_of(index))};
    }

    /// It leaves out a link to a destroyed entity, as a save does.
    template <class Entry>
    static void describe(const State& state, Slot slot, LinkNode& node) noexcept {
        using Storage = StorageOf<State, Entry>;
        const Storage& links = state.storages;
        if (state.calls.idle() ? !!links.reach(slot) : state.template keeps<Entry>(slot))
            node.parent = links.reach(slot).index();
        if constexpr (!IsGraph<Storage>) {
            node.first_child = links.first_child(slot);
            if (node.parent != none) node.next_sibling = links.next_sibling(slot);
        }
    }

    static LinkNode node(const void* state, std::size_t rank, Slot slot) {
        LinkNode found{generation(state, slot)};
        [&]<class... Links>(List<Links...>) {
            ((rank == State::template rank<Links> ? describe<Links>(of(state), slot, found) : void()), ...);
        }(LinkEntries<State>{});
        return found;
    }

    static constexpr bool editable[] = {is_editable<State, Entries>()...};

public:
    static constexpr SideCalls calls{generation, block, LinkEntries<State>::size != 0 ? node : nullptr, editable,
                                     &About<typename State::Entity, Use::look>::type};
};

/// Panics if the world is in the middle of a change.
template <Use use, class State>
Side side_of(const State& state) {
    return {reader_of<use>(state), &SideCallsOf<State>::calls};
}

/// A delta is read by the program's own types, so it needs no plan.
template <class State>
inline constexpr Needs delta_needs = [] {
    Needs needs = needs_of<State>;
    needs.links = LinkEntries<State>::size != 0;
    needs.plans = false;
    return needs;
}();

/// Whether it is a sequence whose elements can be edited like an array's, for as long as its length stays.
inline bool is_like_array(const Type& type) noexcept {
    return type.form == Form::sequence && is_contiguous(type) && !type.may_drop && !type.is_constant;
}

inline Type array_of(const Type& element, std::size_t count) noexcept {
    Type array{.form = Form::array, .size = count * element.size, .count = count, .parts = {.element = &element}};
    array.plain = element.plain;
    array.dense = element.dense;
    return array;
}

/// The addresses of one kind's values in one block. The kind's `reach` must be `contiguous` or `address`.
class BlockValues {
public:
    /// `owners` must not be empty.
    BlockValues(const WorldReader& world, const KindRow& kind, std::size_t block, BlockMask owners)
        : reach_(kind.call.reach), state_(world.state), base_(block * block_size) {
        if (kind.reach != Reach::contiguous) return;
        stride_ = kind.type->size;
        first_ = byte_at(reach_(state_, base_ + lowest_set(owners)), 0) - lowest_set(owners) * stride_;
    }

    /// The elements of one sequence, as an array at position 0.
    BlockValues(const Type& sequence, const void* value) : first_(elements_of(sequence, value)) {}

    [[nodiscard]] SLOOP_ALWAYS_INLINE std::byte* at(std::size_t position) const {
        return first_ != nullptr ? first_ + position * stride_ : byte_at(reach_(state_, base_ + position), 0);
    }

    /// The bytes from one value to the next, or 0 if they are not contiguous.
    [[nodiscard]] std::size_t stride() const noexcept { return stride_; }

private:
    const void* (*reach_)(const void* state, Slot) = nullptr;
    const void* state_ = nullptr;
    Slot base_ = 0;
    std::byte* first_ = nullptr;
    std::size_t stride_ = 0;
};

}  // namespace sloop::detail
