// Like goes with like: which block a new entity joins. A block of one bundle matches a query whole or not at all.
#pragma once

#include "../base/bitmap.hpp"
#include "../layout/bundle.hpp"

namespace sloop::detail {

inline constexpr std::size_t lane_count = 16;
inline constexpr std::size_t most_lanes = lane_count;

/// The lane of an open block. Not a plain byte, which the compiler must assume to alias everything.
enum class Label : std::uint8_t {};

/// A set of blocks that keeps its lowest member at hand: every spawn waits for it, and few change it.
template <std::size_t blocks>
class BlocksWithRoom {
public:
    constexpr void bind(Arena& arena, std::size_t count) noexcept { members_.bind(arena, count); }

    [[nodiscard]] SLOOP_INLINE std::size_t first() const noexcept { return ~not_first_; }

    SLOOP_INLINE void set(std::size_t block) noexcept {
        members_.set(block);
        not_first_ = ~block > not_first_ ? ~block : not_first_;
    }

    SLOOP_INLINE void reset(std::size_t block) noexcept {
        members_.reset(block);
        not_first_ = ~members_.first();
    }

    SLOOP_INLINE void reset_first(std::size_t block) noexcept {
        members_.reset_first(block);
        not_first_ = ~members_.first();
    }

    template <std::size_t other_blocks>
    void copy(const BlocksWithRoom<other_blocks>& from) noexcept {
        members_.copy(from.members_);
        not_first_ = from.not_first_;
    }

private:
    template <std::size_t>
    friend class BlocksWithRoom;

    std::size_t not_first_ = 0;  // inverted, so that zero is `none`
    Bitmap<blocks> members_;
};

struct BlockInLane {
    std::size_t lane;
    std::size_t block;
};

/// A block is open while it holds an entity, and belongs to a lane. A lane belongs to the bundle that first opened
/// a block in it, until its last block closes. When all lanes are taken, bundles share.
template <std::size_t blocks>
class Placement {
public:
    constexpr void bind(Arena& arena, std::size_t count) noexcept {
        count_.size = count;
        labels_.bind(arena, count);
        open_.bind(arena, count);
        closed_.bind(arena, count);
        for (auto& with_room : with_room_) with_room.bind(arena, count);
    }

    /// The lowest block of the bundle's lane that has room, else the lowest empty block, else any block with room.
    /// The world must not be full.
    [[nodiscard]] SLOOP_INLINE BlockInLane choose(BundleKey key) noexcept {
        std::size_t lane = key % lane_count;
        if (keys_[lane] != key) [[unlikely]]
            lane = find_lane(key);
        const std::size_t block = with_room_[lane].first();
        return block != none ? BlockInLane{lane, block} : choose_outside(lane, key);
    }

    /// Takes what `choose` gave, which is the first block of its lane.
    SLOOP_INLINE void lose_room(BlockInLane place) noexcept { with_room_[place.lane].reset_first(place.block); }

    SLOOP_INLINE void gain_room(std::size_t block) noexcept { with_room_[lane_of(block)].set(block); }

    /// The block's last entity is gone. It is not `reusable` if all its slots are retired.
    SLOOP_NOINLINE void close(std::size_t block, bool reusable) noexcept {
        const std::size_t lane = lane_of(block);
        with_room_[lane].reset(block);
        if (--sizes_[lane] == 0) keys_[lane] = 0;
        labels_.items[block] = {};
        open_.reset(block);
        if (reusable) closed_.give_back(block);
    }

    /// The lowest open block from `from` up, or `none`.
    [[nodiscard]] SLOOP_INLINE std::size_t next_open(std::size_t from) const noexcept { return open_.next(from); }

    /// Where the run that begins at an open block ends: at the unit's end, or at four closed blocks. Fewer are
    /// quicker to scan than to step over.
    [[nodiscard]] SLOOP_INLINE std::size_t end_of_run(std::size_t block) const noexcept {
        const MachineWord above = open_.word_at(block / word_size) >> block % word_size >> 1;
        return block + 1 + lowest_set(~(above | above >> 1 | above >> 2 | above >> 3));
    }

    /// No block from this one up has ever been opened.
    [[nodiscard]] std::size_t untouched() const noexcept { return closed_.untouched(); }

    [[nodiscard]] SLOOP_INLINE std::size_t lane_of(std::size_t block) const noexcept {
        return static_cast<std::size_t>(labels_.items[block]);
    }

    [[nodiscard]] BundleKey lane_key(std::size_t lane) const noexcept { return keys_[lane]; }

    /// Closes every block, and forgets that any was opened.
    void clear() noexcept {
        for (std::size_t block = next_open(0); block != none; block = next_open(block + 1)) close(block, false);
        closed_.clear();
    }

    /// After `clear`, puts the next block back as it was saved. A closed one has the key 0.
    /// A `lane` of `none` leaves the choice to the key.
    void restore(std::size_t lane, BundleKey key, bool has_room) noexcept {
        const std::size_t block = closed_.take_untouched();
        if (lane == none) lane = keys_[key % lane_count] == key ? key % lane_count : find_lane(key);
        if (key != 0) open(block, lane, key);
        if (!has_room) return;
        if (key != 0) gain_room(block);
        else closed_.give_back(block);
    }

    /// `touched` covers the blocks that either side has ever opened.
    template <std::size_t other_blocks>
    void copy(const Placement<other_blocks>& from, std::size_t touched) noexcept {
        copy_items(labels_, from.labels_, 0, touched);
        open_.copy(from.open_);
        closed_.copy(from.closed_);
        for (std::size_t lane = 0; lane < lane_count; ++lane) {
            if (sizes_[lane] != 0 || from.sizes_[lane] != 0) with_room_[lane].copy(from.with_room_[lane]);
            keys_[lane] = from.keys_[lane];
            sizes_[lane] = from.sizes_[lane];
        }
    }

private:
    template <std::size_t>
    friend class Placement;

    /// The bundle's own lane, else an unused one, else the one that its key points at.
    [[nodiscard]] std::size_t find_lane(BundleKey key) const noexcept {
        for (std::size_t step = 1; step < lane_count; ++step)
            if (keys_[(key + step) % lane_count] == key) return (key + step) % lane_count;
        for (std::size_t step = 0; step < lane_count; ++step)
            if (keys_[(key + step) % lane_count] == 0) return (key + step) % lane_count;
        return key % lane_count;
    }

    SLOOP_NOINLINE BlockInLane choose_outside(std::size_t lane, BundleKey key) noexcept {
        if (closed_.lowest() == count_.get()) {
            for (lane = 0; with_room_[lane].first() == none;) ++lane;
            return {lane, with_room_[lane].first()};
        }
        const std::size_t block = closed_.take();
        open(block, lane, key);
        gain_room(block);
        return {lane, block};
    }

    void open(std::size_t block, std::size_t lane, BundleKey key) noexcept {
        if (sizes_[lane]++ == 0) keys_[lane] = key;
        labels_.items[block] = static_cast<Label>(lane);
        open_.set(block);
    }

    BundleKey keys_[lane_count]{};
    std::uint32_t sizes_[lane_count]{};  // in blocks
    BlocksWithRoom<blocks> with_room_[lane_count];
    Bitmap<blocks> open_;
    Vacancies<blocks> closed_;
    Array<Label, blocks> labels_;
    SLOOP_NO_UNIQUE_ADDRESS Extent<blocks, Placement> count_;
};

}  // namespace sloop::detail
