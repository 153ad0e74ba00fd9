// Chooses the block that a new entity joins. Entities of one bundle share blocks, and their blocks lie next to each
// other. A query then tends to match a block whole or not at all, and reads its columns in long runs.
//
//     block     0  1  2  3  4  5 ... 15 | 16 17 18 19 ... 31 | 32 ...
//     labels_   A  B  C  A  B  -      - |  A  A  A  -      - |  B        the lane of each open block
//               `------- group 0 -------'`----- group 1 -----'
//
// A block is open while it holds an entity. It belongs to a lane, and a lane to the bundle that first opened a block in
// it, until its last block closes. When all lanes are taken, bundles share. A group belongs to the lane of its first
// open block. Every choice follows from the labels and the lanes' keys alone, so a save needs to hold nothing else.
#pragma once

#include "../base/bitmap.hpp"
#include "../layout/bundle.hpp"

namespace sloop::detail {

inline constexpr std::size_t most_lanes = 64;
inline constexpr std::size_t blocks_in_group = 16;

/// How many lanes a world has, a power of two. Each lane keeps a block partly empty, so a world with few blocks cannot
/// afford many.
constexpr std::size_t lanes_for(std::size_t blocks) noexcept {
    return blocks == dynamic ? dynamic : blocks <= 32 ? 16 : blocks <= 64 ? 32 : most_lanes;
}

/// The lane of an open block. It is an enum because the compiler must assume that a plain byte aliases everything.
enum class Label : std::uint8_t {};

struct BlockInLane {
    std::size_t lane;
    std::size_t block;
};

template <std::size_t blocks>
class Placement {
    static constexpr std::size_t groups = groups_of(blocks_in_group, blocks);
    /// A lane needs this many blocks before it claims groups of its own. Until then it takes the lowest closed block,
    /// so that a world with few entities stays compact.
    static constexpr std::size_t blocks_to_claim = 4;

    struct Lane {
        BundleKey key = 0;
        std::uint32_t size = 0;  // in blocks
        /// The lowest block of `with_room`, cached because every spawn needs it. It is stored with its bits inverted,
        /// so that zero means `none`.
        std::size_t not_first = 0;
        Bitmap<blocks> with_room;
        /// Its groups that have a closed block.
        SLOOP_NO_UNIQUE_ADDRESS When<(groups > 1), Bitmap<groups, 1>> spare;
    };

public:
    constexpr void bind(Arena& arena, std::size_t count) noexcept {
        count_.size = count;
        lane_count_.size = lanes_for(count);
        labels_.bind(arena, count);
        open_.bind(arena, count);
        closed_.bind(arena, count);
        empty_groups_.bind(arena, groups_of(blocks_in_group, count));
        lanes_.bind(arena, lane_count());
        for (std::size_t index = 0; index < lane_count(); ++index) {
            Lane measured;
            Lane& lane = lanes_.items != nullptr ? lanes_.items[index] : measured;
            lane.with_room.bind(arena, count);
            lane.spare.bind(arena, groups_of(blocks_in_group, count));
        }
    }

    [[nodiscard]] SLOOP_INLINE constexpr std::size_t lane_count() const noexcept { return lane_count_.get(); }

    /// The lowest block of the bundle's lane that has room, else a closed block, else any block with room. The world
    /// must not be full.
    [[nodiscard]] SLOOP_INLINE BlockInLane choose(BundleKey key) noexcept {
        std::size_t lane = key & (lane_count() - 1);
        if (lanes_.items[lane].key != key) [[unlikely]]
            lane = find_lane(key);
        const std::size_t block = ~lanes_.items[lane].not_first;
        return block != none ? BlockInLane{lane, block} : choose_outside(lane, key);
    }

    /// Notes that the block which `choose` returned is now full. That is always its lane's lowest block with room.
    SLOOP_INLINE void lose_room(BlockInLane place) noexcept {
        Lane& lane = lanes_.items[place.lane];
        lane.with_room.reset_first(place.block);
        lane.not_first = ~lane.with_room.first();
    }

    SLOOP_INLINE void gain_room(std::size_t block) noexcept {
        Lane& lane = lanes_.items[lane_of(block)];
        lane.with_room.set(block);
        lane.not_first = ~block > lane.not_first ? ~block : lane.not_first;
    }

    /// The block's last entity is gone. It is not `reusable` if all its slots are retired.
    SLOOP_NOINLINE void close(std::size_t block, bool reusable) noexcept {
        unlist_group(block);
        Lane& lane = lanes_.items[lane_of(block)];
        lane.with_room.reset(block);
        lane.not_first = ~lane.with_room.first();
        if (--lane.size == 0) lane.key = 0;
        labels_.items[block] = {};
        open_.reset(block);
        if (reusable) closed_.set(block);
        list_group(block);
    }

    [[nodiscard]] SLOOP_INLINE const Bitmap<blocks>& open_blocks() const noexcept { return open_; }

    /// No block from this one up has ever been opened.
    [[nodiscard]] SLOOP_INLINE std::size_t untouched() const noexcept { return untouched_; }

    [[nodiscard]] SLOOP_INLINE std::size_t lane_of(std::size_t block) const noexcept {
        return static_cast<std::size_t>(labels_.items[block]);
    }

    [[nodiscard]] BundleKey lane_key(std::size_t lane) const noexcept { return lanes_.items[lane].key; }

    /// Closes every block, and forgets that any was opened.
    void clear() noexcept {
        for (std::size_t block = open_.first(); block != none; block = open_.first()) close(block, false);
        closed_.clear();
        if constexpr (groups > 1) empty_groups_.clear();
        untouched_ = 0;
    }

    /// After `clear`, puts the next block back as it was saved. A closed one has the key 0. A `lane` of `none` leaves
    /// the choice to the key.
    void restore(std::size_t lane, BundleKey key, bool has_room) noexcept {
        const std::size_t block = untouched_;
        touch(block);
        if (key != 0) open(block, lane != none ? lane : find_lane(key), key);
        if (key != 0 && has_room) gain_room(block);
        if (key != 0 || has_room) return;
        unlist_group(block);
        closed_.reset(block);
        list_group(block);
    }

    /// Moves any one block to a lane, which gets that key. With the key 0 the block is closed.
    void replace(std::size_t block, std::size_t lane, BundleKey key, bool has_room) noexcept {
        touch(block);
        if (open_.test(block)) close(block, false);
        if (key != 0) {
            open(block, lane, key);
            lanes_.items[lane].key = key;
            if (has_room) gain_room(block);
            return;
        }
        unlist_group(block);
        if (has_room) closed_.set(block);
        else closed_.reset(block);
        list_group(block);
    }

    /// `touched` covers the blocks that either side has ever opened.
    template <std::size_t other_blocks>
    void copy(const Placement<other_blocks>& from, std::size_t touched) noexcept {
        constexpr bool has_groups = groups > 1 && Placement<other_blocks>::groups > 1;
        copy_items(labels_, from.labels_, 0, touched);
        open_.copy(from.open_);
        closed_.copy(from.closed_);
        if constexpr (has_groups) empty_groups_.copy(from.empty_groups_);
        untouched_ = from.untouched_;
        for (std::size_t index = 0; index < lane_count(); ++index) {
            Lane& lane = lanes_.items[index];
            const auto& source = from.lanes_.items[index];
            if ((lane.size | source.size) == 0) continue;
            lane.key = source.key;
            lane.size = source.size;
            lane.not_first = source.not_first;
            lane.with_room.copy(source.with_room);
            if constexpr (has_groups) lane.spare.copy(source.spare);
        }
    }

private:
    template <std::size_t>
    friend class Placement;

    /// The bundle's own lane, else an unused one, else the one that its key points at.
    [[nodiscard]] std::size_t find_lane(BundleKey key) const noexcept {
        const std::size_t last = lane_count() - 1;
        for (std::size_t step = 0; step <= last; ++step)
            if (lane_key((key + step) & last) == key) return (key + step) & last;
        for (std::size_t step = 0; step <= last; ++step)
            if (lane_key((key + step) & last) == 0) return (key + step) & last;
        return key & last;
    }

    SLOOP_NOINLINE BlockInLane choose_outside(std::size_t lane, BundleKey key) noexcept {
        const std::size_t block = choose_closed(lanes_.items[lane]);
        if (block >= count_.get()) {
            for (lane = 0; lanes_.items[lane].not_first == 0;) ++lane;
            return {lane, ~lanes_.items[lane].not_first};
        }
        touch(block);
        open(block, lane, key);
        gain_room(block);
        return {lane, block};
    }

    /// The lowest closed block in a group of the lane's, else in a group with no open block, else anywhere.
    [[nodiscard]] std::size_t choose_closed([[maybe_unused]] const Lane& lane) const noexcept {
        if constexpr (groups > 1) {
            if (lane.size >= blocks_to_claim && count_.get() > blocks_in_group) {
                std::size_t group = lane.spare.first() != none ? lane.spare.first() : empty_groups_.first();
                if (group == none) group = groups_of(blocks_in_group, untouched_);
                if (group * blocks_in_group < count_.get()) return next_closed(group * blocks_in_group);
            }
        }
        return next_closed(0);
    }

    /// The lowest closed block from `from` up that can be used. It is past the last block if there is none.
    [[nodiscard]] std::size_t next_closed(std::size_t from) const noexcept {
        const std::size_t block = closed_.next(from);
        return block != none ? block : from > untouched_ ? from : untouched_;
    }

    /// Lists the untouched blocks up to this one as closed.
    void touch(std::size_t block) noexcept {
        while (untouched_ <= block) {
            closed_.set(untouched_++);
            list_group(untouched_ - 1);
        }
    }

    void open(std::size_t block, std::size_t lane, BundleKey key) noexcept {
        unlist_group(block);
        if (lanes_.items[lane].size++ == 0) lanes_.items[lane].key = key;
        labels_.items[block] = static_cast<Label>(lane);
        open_.set(block);
        closed_.reset(block);
        list_group(block);
    }

    // A group with a closed block is listed in its lane's `spare`, or in `empty_groups_`. A change to one of its blocks
    // can move it, so it is taken off its list before, and listed again after.
    void unlist_group(std::size_t block) noexcept { set_listed(block, false); }
    void list_group(std::size_t block) noexcept { set_listed(block, true); }

    void set_listed([[maybe_unused]] std::size_t block, [[maybe_unused]] bool listed) noexcept {
        if constexpr (groups > 1) {
            const std::size_t group = block / blocks_in_group;
            const std::size_t first = group * blocks_in_group;
            const std::size_t last = count_.get() - first < blocks_in_group ? count_.get() : first + blocks_in_group;
            const std::size_t first_open = open_.next(first);
            auto& set = first_open < last ? lanes_.items[lane_of(first_open)].spare : empty_groups_;
            if (listed && next_closed(first) < last) set.set(group);
            else set.reset(group);
        }
    }

    Array<Lane, lanes_for(blocks)> lanes_;
    Bitmap<blocks> open_;
    Bitmap<blocks> closed_;  // below `untouched_`, and with a slot that is not retired
    SLOOP_NO_UNIQUE_ADDRESS When<(groups > 1), Bitmap<groups, 1>> empty_groups_;
    std::size_t untouched_ = 0;
    Array<Label, blocks> labels_;
    SLOOP_NO_UNIQUE_ADDRESS Extent<blocks, Placement> count_;
    SLOOP_NO_UNIQUE_ADDRESS Extent<lanes_for(blocks), Lane> lane_count_;

public:
    using LastingParts = PartList<&Placement::lanes_, &Placement::open_, &Placement::closed_, &Placement::empty_groups_,
                                  &Placement::untouched_, &Placement::labels_>;
};

}  // namespace sloop::detail
