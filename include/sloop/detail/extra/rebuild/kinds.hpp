// Type-erased reading of a world: a table with a row for each saved kind, and a few function pointers. Code that saves,
// hashes or compares worlds takes a `WorldReader`, and so is not compiled again for each layout. Each extra kind costs
// a row and one small function.
//
//   KindRow: "position", rank 0, one value each   type --> the description of Vec2   reach(state, slot) --> &Vec2
//   KindRow: "cargo",    rank 1, a list           type --> the description of int    each(state, slot, f)
//   KindRow: "aboard",   rank 2, a link           type --> that of a handle          tree->each_link(state, f)
#pragma once

#include "../common/holding.hpp"
#include "../common/world_types.hpp"
#include "../reflect/describe.hpp"
#include "../storage/lists.hpp"

namespace sloop::detail {

/// Receives a child and its parent.
using LinkVisitor = Callback<Slot, Slot>;

struct TreeCalls {
    /// Tree by tree in the order of the roots, parents first, siblings as attached.
    void (*each_link)(const void* state, LinkVisitor);
    /// A child's parent and its next sibling.
    std::pair<Slot, Slot> (*link)(const void* state, Slot child);
    /// For a Link: cycles are allowed, `each_link` goes by the sources' slots, and there are no siblings.
    bool is_graph;
};

/// How a kind's values are reached.
enum class Reach : std::uint8_t {
    nothing,     ///< a tag
    contiguous,  ///< by `reach`, and those of neighbouring slots lie side by side
    address,     ///< by `reach`
    visit,       ///< by `each`
    links,       ///< by `tree`
};

struct KindRow {
    const char* name;
    /// Null for a tag.
    const Type* type;
    union Call {
        const void* (*reach)(const void* state, Slot);
        /// Returns how many values the slot has, and shows them to the visitor, if any, until it returns false.
        std::size_t (*each)(const void* state, Slot, const Fill* visitor);
        const TreeCalls* tree;
    } call;
    std::uint8_t rank;
    Holding holding;
    Reach reach;
    /// For a state of a OneOf, 1 more than the rank of that OneOf's first state. Zero for any other kind.
    std::uint8_t machine = 0;
};

struct ReadingCalls {
    /// The lowest block from that one up that holds an entity, or `none`.
    std::size_t (*next_block)(const void* state, std::size_t block);
    void (*read_block)(const void* state, std::size_t block, SavedBlock&);
    BundleKey (*lane_key)(const void* state, std::size_t lane);
    BlockMask (*owners)(const void* state, std::size_t rank, std::size_t block);
};

struct KindRows {
    [[nodiscard]] const KindRow* begin() const noexcept { return first; }
    [[nodiscard]] const KindRow* end() const noexcept { return first + count; }

    [[nodiscard]] std::size_t position_of(const KindRow& kind) const noexcept {
        return static_cast<std::size_t>(&kind - first);
    }

    const KindRow* first;
    std::size_t count;
};

struct WorldReader {
    [[nodiscard]] std::size_t next_block(std::size_t from) const { return calls->next_block(state, from); }

    [[nodiscard]] BlockMask owners(const KindRow& kind, std::size_t block) const {
        return calls->owners(state, kind.rank, block);
    }

    /// How many of a block's slots lie below `used`.
    [[nodiscard]] std::size_t used_in(std::size_t block) const noexcept {
        return used - block * block_size < block_size ? used - block * block_size : block_size;
    }

    /// Calls `f(address)` on the one value, or on each of the list, that a slot has, until it returns false.
    template <class F>
    void each_value(const KindRow& kind, Slot slot, F f) const {
        if (kind.reach == Reach::visit) {
            const Fill visitor = Fill::to(f);
            kind.call.each(state, slot, &visitor);
        } else {
            f(byte_at(kind.call.reach(state, slot), 0));
        }
    }

    template <class F>
    void each_link(const KindRow& kind, F f) const {
        kind.call.tree->each_link(state, LinkVisitor::to(f));
    }

    const void* state;
    const ReadingCalls* calls;
    KindRows kinds;
    std::size_t capacity;
    /// How many slots there are up to the highest that has ever issued a handle.
    std::size_t used;
    std::size_t lanes;
};

template <class State, class... Entries>
constexpr auto saved_set(List<Entries...>) noexcept {
    constexpr bool saved[] = {!(IsTransient<Entries> || Entries::derived)...};
    typename State::Set set;
    for (std::size_t rank = 0; rank < sizeof...(Entries); ++rank)
        if (saved[rank]) set.insert(rank);
    return set;
}

/// The kinds in snapshots and checksums: all but the transient and derived ones.
template <class State>
inline constexpr auto saved_kinds = saved_set<State>(typename State::template EntriesIn<State::Schema::all>{});

/// Their entries, by rank.
template <class State>
using Saved = typename State::template EntriesIn<saved_kinds<State>>;

/// The kinds that a load removes from every entity, because it neither reads nor derives them.
template <class State>
inline constexpr auto transient_kinds =
    State::Schema::all - saved_kinds<State> - State::Schema::derived - State::Schema::shared;

template <class World>
using PlainStateOf = std::remove_const_t<StateOf<World>>;

/// A kind's value type, without any `const` that the layout gave it.
template <class State, class Entry>
using SavedValue = std::remove_cv_t<typename State::template Storage<Entry>::Value>;

template <class Entry>
inline constexpr const char* kind_name = name_of<Entry::kind>.text;

template <class State, class Entry>
using StorageOf = typename State::template Storage<Entry>;

template <class State, class Entry>
const void* reach_value(const void* state, Slot slot) {
    const StorageOf<State, Entry>& storage = static_cast<const State*>(state)->storages;
    return __builtin_addressof(storage.reach(slot));
}

template <class State, class Entry>
std::size_t visit_values(const void* state, Slot slot, const Fill* visitor) {
    const StorageOf<State, Entry>& storage = static_cast<const State*>(state)->storages;
    if constexpr (holding_of<State, Entry>() == Holding::list) {
        const std::size_t length = storage.length(slot);
        Bookmark bookmark;
        for (std::size_t position = 0; visitor != nullptr && position < length; ++position)
            if (!(*visitor)(address_of(storage.at(slot, position, bookmark)))) break;
        return length;
    } else {
        if (visitor != nullptr) (*visitor)(address_of<SavedValue<State, Entry>>(storage.reach(slot)));
        return 1;
    }
}

template <class State, class Entry>
void visit_links(const void* erased, LinkVisitor visitor) {
    const State& state = *static_cast<const State*>(erased);
    const StorageOf<State, Entry>& forest = state.storages;
    for (std::size_t block = state.table.next_block(0); block != none; block = state.table.next_block(block + 1)) {
        for (BlockMask alive = state.table.alive_in(block); alive != 0; alive &= alive - 1) {
            const Slot slot = block * block_size + lowest_set(alive);
            if constexpr (IsGraph<StorageOf<State, Entry>>) {
                if (state.template keeps<Entry>(slot)) visitor(slot, forest.reach(slot).index());
            } else if (forest.first_child(slot) != none && !state.table.contains(forest.reach(slot))) {
                for (Slot child = slot; (child = forest.next_below(slot, child)) != none;)
                    visitor(child, forest.parent(child));
            }
        }
    }
}

template <class State, class Entry>
std::pair<Slot, Slot> link_of(const void* state, Slot child) {
    const StorageOf<State, Entry>& forest = static_cast<const State*>(state)->storages;
    if constexpr (IsGraph<StorageOf<State, Entry>>) return {forest.reach(child).index(), none};
    else return {forest.parent(child), forest.next_sibling(child)};
}

template <class State, class Entry>
inline constexpr TreeCalls tree_calls{visit_links<State, Entry>, link_of<State, Entry>,
                                      IsGraph<StorageOf<State, Entry>>};

template <class State, class Entry, Use use>
constexpr KindRow kind_row() noexcept {
    constexpr Holding holding = holding_of<State, Entry>();
    KindRow row{kind_name<Entry>, nullptr, {}, State::template rank<Entry>, holding, Reach::nothing};
    if constexpr (State::Schema::exclusive.has(State::template rank<Entry>))
        row.machine = static_cast<std::uint8_t>(State::Schema::set_of(typename Entry::Alternatives{}).nth(0) + 1);
    if constexpr (holding != Holding::tag) {
        using Storage = StorageOf<State, Entry>;
        using Value = SavedValue<State, Entry>;
        row.type = &About<Value, use>::type;
        if constexpr (holding == Holding::link) {
            row.call = {.tree = &tree_calls<State, Entry>};
            row.reach = Reach::links;
        } else if constexpr (requires(const Storage& storage) {
                                 { storage.reach(Slot{}) } -> std::same_as<const Value&>;
                             }) {
            row.call = {.reach = reach_value<State, Entry>};
            row.reach = Contiguous<Storage> ? Reach::contiguous : Reach::address;
        } else {
            row.call = {.each = visit_values<State, Entry>};
            row.reach = Reach::visit;
        }
    }
    return row;
}

template <class State, Use use, class Entries = Saved<State>>
struct KindTableOf;

template <class State, Use use>
struct KindTableOf<State, use, List<>> {
    static constexpr KindRows kinds{nullptr, 0};
};

template <class State, Use use, class... Entries>
struct KindTableOf<State, use, List<Entries...>> {
    static constexpr KindRow rows[] = {kind_row<State, Entries, use>()...};
    static constexpr KindRows kinds{rows, sizeof...(Entries)};
};

template <class State, class... Entries>
constexpr bool all_plain(List<Entries...>) noexcept {
    constexpr bool plain[] = {(Entries::is_tag || is_plain<SavedValue<State, Entries>>)..., true};
    for (const bool each : plain)
        if (!each) return false;
    return true;
}

/// A layout of plain types has one table for all uses.
template <class State, Use use>
inline constexpr KindRows kinds_of = KindTableOf<State, all_plain<State>(Saved<State>{}) ? Use::look : use>::kinds;

constexpr void add_needs(Needs& needs, const Type& plain) noexcept {
    if (plain.form == Form::enumeration && plain.count != 0) needs.enumerators = true;
    if (plain.form == Form::float32 || plain.form == Form::float64) needs.floats = true;
    if (plain.form == Form::array) add_needs(needs, *plain.parts.element);
    for (std::size_t i = 0; plain.form == Form::structure && i < plain.count; ++i)
        add_needs(needs, *plain.parts.members[i].type);
}

/// Only a plain type's description can be read at compile time, so any other is taken to need everything.
template <class State>
inline constexpr Needs needs_of = [] {
    if constexpr (all_plain<State>(Saved<State>{})) {
        Needs needs{false, false, false, false, false, State::fixed_capacity > small_world};
        constexpr KindRows kinds = kinds_of<State, Use::look>;
        for (std::size_t i = 0; i < kinds.count; ++i) {
            const KindRow& kind = kinds.first[i];
            if (kind.holding != Holding::tag) add_needs(needs, *kind.type);
            if (kind.reach == Reach::visit) needs.lists = true;
            if (kind.reach == Reach::links) needs.links = true;
        }
        return needs;
    } else {
        return Needs{};
    }
}();

template <class State>
class ReadingCallsOf {
    static const State& of(const void* state) noexcept { return *static_cast<const State*>(state); }

    static std::size_t next_block(const void* state, std::size_t block) {
        const auto& table = of(state).table;
        while ((block = table.next_block(block)) != none && table.alive_in(block) == 0) ++block;
        return block;
    }

    static void read_block(const void* state, std::size_t index, SavedBlock& block) {
        const auto& table = of(state).table;
        block.alive = table.alive_in(index);
        block.lane = table.lanes() != 0 ? table.lane_of(index) : 0;
        const Slot first = index * block_size;
        const bool whole = table.capacity() % block_size == 0 || index < table.capacity() / block_size;
        if (!small_code && whole) {
            // A copy of fixed length into a local array is one that GCC vectorises at -O2.
            std::uint32_t generations[block_size];
            for (std::size_t i = 0; i < block_size; ++i) generations[i] = table.generation(first + i);
            std::memcpy(block.generations, generations, sizeof generations);
            return;
        }
        const std::size_t count = whole ? block_size : table.capacity() - first;
        for (std::size_t i = 0; i < count; ++i) block.generations[i] = table.generation(first + i);
        for (std::size_t i = count; i < block_size; ++i) block.generations[i] = 0;
    }

    static BundleKey lane_key(const void* state, std::size_t lane) { return of(state).table.lane_key(lane); }

    static BlockMask owners(const void* state, std::size_t rank, std::size_t block) {
        return kept(of(state), rank, block, typename State::template EntriesIn<State::linking>{});
    }

    /// A kind's owners in a block, without those that link to a destroyed entity. Such a link exists only during an
    /// unfinished call.
    template <class... Cascading>
    static BlockMask kept(const State& state, std::size_t rank, std::size_t block, List<Cascading...>) {
        BlockMask all = state.signatures.block(rank, block);
        if constexpr (sizeof...(Cascading) > 0)
            for (BlockMask left = state.calls.idle() ? 0 : all; left != 0; left &= left - 1)
                if (((rank == State::template rank<Cascading> &&
                      !state.template keeps<Cascading>(block * block_size + lowest_set(left))) ||
                     ...))
                    all &= ~(left & (0 - left));
        return all;
    }

public:
    static constexpr ReadingCalls calls{next_block, read_block, lane_key, owners};
};

/// Panics if the world is in the middle of a change.
template <Use use, class State>
WorldReader reader_of(const State& state) {
    require_whole(state);
    std::size_t used = state.table.touched();
    while (used > 0 && state.table.generation(used - 1) == 0) --used;
    return {
        &state, &ReadingCallsOf<State>::calls, kinds_of<State, use>, state.table.capacity(), used, state.table.lanes()};
}

}  // namespace sloop::detail
