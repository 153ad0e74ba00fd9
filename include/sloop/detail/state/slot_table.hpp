// Which slots hold an entity, of which generation, and which slot the next entity gets.
//
//     slot          0  1  2  3  4 ...
//     generations_  3  1  7  0  0       the last generation that the slot issued; 0 before the first
//     alive_        1  0  0  0  0       one bit each
//     retired_      0  0  1  0  0       it has used up its generations, and is never taken again
#pragma once

#include <cstring>

#include "../../entity.hpp"
#include "placement.hpp"

namespace sloop::detail {

/// One block's part of the table, as a loader hands it in.
struct SavedBlock {
    struct Unwritten {};

    SavedBlock() noexcept : generations{} {}
    /// For a caller that writes all the generations. Zeroing them first would link memset into firmware.
    explicit SavedBlock(Unwritten) noexcept {}  // NOLINT(*-member-init)

    std::uint32_t generations[block_size];
    BlockMask alive = 0;
    /// With `none`, the lane is chosen from `key`.
    std::size_t lane = none;
    /// A world that was too small for lanes gives its blocks a key that no bundle has.
    BundleKey key = 1;
};

/// A slot that has been taken for an entity which is not built yet.
struct Reservation {
    Slot slot;
    /// Its generation has just wrapped to 1. `cancel` could not otherwise tell that from the slot's first use.
    bool wrapped;
};

/// The blocks from `first` up to `last`.
struct Blocks {
    std::size_t first;
    std::size_t last;
};

template <class Entity, std::size_t fixed_capacity, bool wraps>
class SlotTable {
    static constexpr bool may_group = fixed_capacity > small_world;

public:
    static constexpr std::uint32_t last_generation = ~std::uint32_t{0} >> (32 - Entity::generation_bits);
    using Generation = UnsignedOf<Entity::generation_bits>;

    constexpr void bind(Arena& arena, std::size_t count) noexcept {
        capacity_.size = count;
        generations_.bind(arena, count);
        alive_.bind(arena, count);
        if constexpr (!wraps) retired_.bind(arena, count);
        if (grouped()) placement_.bind(arena, blocks());
    }

    [[nodiscard]] SLOOP_INLINE constexpr std::size_t capacity() const noexcept { return capacity_.get(); }
    [[nodiscard]] SLOOP_INLINE constexpr std::size_t blocks() const noexcept {
        return (capacity() + (block_size - 1)) / block_size;
    }
    [[nodiscard]] std::size_t size() const noexcept { return taken_ - retired_count_; }
    [[nodiscard]] std::size_t retired() const noexcept { return retired_count_; }
    [[nodiscard]] std::size_t room() const noexcept { return capacity() - taken_; }
    [[nodiscard]] SLOOP_INLINE bool full() const noexcept { return taken_ == capacity(); }

    /// Whether the handle is the last that its slot issued. It may be dead, but then its signature is empty.
    [[nodiscard]] SLOOP_ALWAYS_INLINE bool is_latest(Entity entity) const noexcept {
        return entity.index() < capacity() && generations_.items[entity.index()] == entity.generation();
    }

    [[nodiscard]] SLOOP_SHARED bool contains(Entity entity) const noexcept {
        return is_latest(entity) && alive_.test(entity.index());
    }

    [[nodiscard]] SLOOP_INLINE bool alive(Slot slot) const noexcept { return alive_.test(slot); }
    [[nodiscard]] SLOOP_INLINE MachineWord alive_at(std::size_t index) const noexcept { return alive_.word_at(index); }
    [[nodiscard]] SLOOP_INLINE BlockMask alive_in(std::size_t block) const noexcept { return alive_.block(block); }

    [[nodiscard]] SLOOP_ALWAYS_INLINE Entity handle(Slot slot) const noexcept {
        return make_handle<Entity>(slot, generations_.items[slot]);
    }

    [[nodiscard]] SLOOP_ALWAYS_INLINE std::uint32_t generation(Slot slot) const noexcept {
        return generations_.items[slot];
    }

    /// The lowest block from `from` up that may hold an entity, or `none`.
    [[nodiscard]] SLOOP_INLINE std::size_t next_block(std::size_t from) const noexcept {
        if constexpr (may_group)
            if (grouped()) return placement_.open_blocks().next(from);
        return from < blocks() ? from : none;
    }

    /// One machine word of those blocks. `index` must be that of a touched block.
    [[nodiscard]] SLOOP_INLINE MachineWord open_blocks([[maybe_unused]] std::size_t index) const noexcept {
        if constexpr (may_group)
            if (grouped()) return placement_.open_blocks().word_at(index);
        return (MachineWord{1} << blocks()) - 1;
    }

    /// No block from this one up has ever held an entity.
    [[nodiscard]] SLOOP_INLINE std::size_t untouched() const noexcept {
        if constexpr (may_group)
            if (grouped()) return placement_.untouched();
        return blocks();
    }

    /// Takes a slot and gives it its next generation. The table must not be full.
    [[nodiscard]] SLOOP_INLINE Reservation reserve([[maybe_unused]] BundleKey key) noexcept {
        Slot slot = 0;
        if constexpr (may_group) slot = grouped() ? place(key) : lowest_free();
        else slot = lowest_free();
        alive_.set(slot);
        ++taken_;
        Generation& generation = generations_.items[slot];
        const bool wrapped = wraps && generation == last_generation;
        generation = wrapped ? Generation{1} : static_cast<Generation>(generation + 1);
        return {slot, wrapped};
    }

    /// Undoes `reserve`, down to the next handle that the slot will issue.
    void cancel(Reservation reservation) noexcept {
        Generation& generation = generations_.items[reservation.slot];
        generation = static_cast<Generation>(reservation.wrapped ? last_generation : generation - 1U);
        release(reservation.slot);
    }

    SLOOP_INLINE void release(Slot slot) noexcept {
        alive_.reset(slot);
        const bool retires = !wraps && generations_.items[slot] == last_generation;
        if (retires) [[unlikely]] {
            if constexpr (!wraps) retired_.set(slot);
            ++retired_count_;
        } else {
            --taken_;
        }
        if constexpr (may_group) {
            if (!grouped()) return;
            const std::size_t block = slot / block_size;
            if (alive_.block(block) == 0) placement_.close(block, free_in(block) != 0);
            else if (!retires) placement_.gain_room(block);
        }
    }

    /// The capacities must be equal. The time grows with the highest block that either side has ever used.
    template <std::size_t other_capacity>
    void copy(const SlotTable<Entity, other_capacity, wraps>& from) noexcept {
        const std::size_t touched = untouched() > from.untouched() ? untouched() : from.untouched();
        std::memcpy(generations_.items, from.generations_.items, end_of(touched) * sizeof(Generation));
        alive_.copy(from.alive_, touched);
        if constexpr (!wraps) retired_.copy(from.retired_, touched);
        if constexpr (may_group && other_capacity > small_world)
            if (grouped()) placement_.copy(from.placement_, touched);
        taken_ = from.taken_;
        retired_count_ = from.retired_count_;
    }

    /// Calls `f(first, last)` for each run of slots whose blocks may hold an entity.
    template <class F>
    void each_used_range(F f) const {
        for (std::size_t first = next_block(0); first != none;) {
            std::size_t last = first + 1;
            std::size_t next = next_block(last);
            for (; next == last; next = next_block(last)) ++last;
            // Always true, but GCC cannot tell and would warn of a negative size.
            if (first * block_size < end_of(last)) f(first * block_size, end_of(last));
            first = next;
        }
    }

    // The state that decides future handles, for whoever saves and restores it.

    /// Whether blocks have lanes.
    [[nodiscard]] SLOOP_INLINE constexpr bool grouped() const noexcept { return capacity() > small_world; }

    [[nodiscard]] constexpr std::size_t lanes() const noexcept { return grouped() ? lanes_for(blocks()) : 0; }

    /// Whether a slot retires when the entity of this generation ends.
    [[nodiscard]] static constexpr bool is_spent(std::uint32_t generation) noexcept {
        return !wraps && generation == last_generation;
    }

    /// No slot from this one up has ever been taken.
    [[nodiscard]] Slot touched() const noexcept { return end_of(untouched()); }

    [[nodiscard]] std::size_t lane_of([[maybe_unused]] std::size_t block) const noexcept {
        if constexpr (may_group) return placement_.lane_of(block);
        else return 0;
    }

    [[nodiscard]] BundleKey lane_key([[maybe_unused]] std::size_t lane) const noexcept {
        if constexpr (may_group) return placement_.lane_key(lane);
        else return 0;
    }

    /// Makes it as new, so that old handles will be issued again.
    void clear() noexcept {
        for (Slot slot = touched(); slot > 0; --slot) generations_.items[slot - 1] = 0;
        alive_.clear();
        if constexpr (!wraps) retired_.clear();
        if constexpr (may_group)
            if (grouped()) placement_.clear();
        taken_ = retired_count_ = 0;
    }

    /// After `clear`, puts blocks back in ascending order from 0, with none left out.
    void restore(std::size_t block, const SavedBlock& saved) noexcept {
        const Slot base = block * block_size;
        BlockMask spent = 0;
        for (std::size_t i = 0; i < block_size && base + i < capacity(); ++i) {
            generations_.items[base + i] = static_cast<Generation>(saved.generations[i]);
            if (is_spent(saved.generations[i])) spent |= BlockMask{1} << i;
        }
        alive_.insert_block(block, saved.alive);
        if constexpr (!wraps) retired_.insert_block(block, spent & ~saved.alive);
        retired_count_ += count_set(spent & ~saved.alive);
        taken_ += count_set(spent | saved.alive);
        if constexpr (may_group)
            if (grouped()) placement_.restore(saved.lane, saved.alive != 0 ? saved.key : 0, free_in(block) != 0);
    }

    /// Overwrites any one block, and leaves the others. If it holds an entity, `saved` must name its lane.
    void replace(std::size_t block, const SavedBlock& saved) noexcept {
        BlockMask living = saved.alive;
        for (Slot slot = block * block_size; slot < end_of(block + 1); ++slot, living >>= 1) {
            Generation& generation = generations_.items[slot];
            if (alive(slot) || is_spent(generation)) --taken_;
            if (!alive(slot) && is_spent(generation)) --retired_count_;
            alive_.reset(slot);
            if constexpr (!wraps) retired_.reset(slot);

            generation = static_cast<Generation>(saved.generations[slot % block_size]);
            if ((living & 1) != 0) {
                alive_.set(slot);
                ++taken_;
            } else if (is_spent(generation)) {
                if constexpr (!wraps) retired_.set(slot);
                ++retired_count_;
                ++taken_;
            }
        }
        if constexpr (may_group)
            if (grouped()) placement_.replace(block, saved.lane, saved.alive != 0 ? saved.key : 0, free_in(block) != 0);
    }

private:
    template <class, std::size_t, bool>
    friend class SlotTable;

    /// How many slots the first `count` blocks have.
    [[nodiscard]] Slot end_of(std::size_t count) const noexcept {
        return count < blocks() ? count * block_size : capacity();
    }

    /// Lowest, so that live entities stay packed and scans stay short.
    [[nodiscard]] Slot lowest_free() const noexcept {
        for (std::size_t index = 0;; ++index) {
            MachineWord taken = alive_.word_at(index);
            if constexpr (!wraps) taken |= retired_.word_at(index);
            if (taken != ~MachineWord{0}) return index * word_size + lowest_set(~taken);
        }
    }

    [[nodiscard]] SLOOP_INLINE BlockMask free_in(std::size_t block) const noexcept {
        BlockMask taken = alive_.block(block);
        if constexpr (!wraps) taken |= retired_.block(block);
        if (block == capacity() / block_size) [[unlikely]]
            taken |= whole_block << capacity() % block_size;
        return ~taken;
    }

    [[nodiscard]] SLOOP_INLINE Slot place(BundleKey key) noexcept {
        const BlockInLane chosen = placement_.choose(key);
        const BlockMask room = free_in(chosen.block);
        if ((room & (room - 1)) == 0) placement_.lose_room(chosen);
        return chosen.block * block_size + lowest_set(room);
    }

    std::size_t taken_ = 0;  // alive or retired
    std::size_t retired_count_ = 0;
    SLOOP_NO_UNIQUE_ADDRESS Extent<fixed_capacity, SlotTable> capacity_;
    SlotFlags<fixed_capacity> alive_;
    SLOOP_NO_UNIQUE_ADDRESS When<!wraps, SlotFlags<fixed_capacity>> retired_;
    SLOOP_NO_UNIQUE_ADDRESS When<may_group, Placement<groups_of(block_size, fixed_capacity)>> placement_;
    Array<Generation, fixed_capacity> generations_;

public:
    using LastingParts = PartList<&SlotTable::taken_, &SlotTable::retired_count_, &SlotTable::alive_,
                                  &SlotTable::retired_, &SlotTable::placement_, &SlotTable::generations_>;
};

}  // namespace sloop::detail
