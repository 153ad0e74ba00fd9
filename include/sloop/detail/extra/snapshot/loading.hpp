// Loads a snapshot. After the checksum is verified, the same code reads the body twice: to check all of it, and then to
// build the world.
#pragma once

#include "../rebuild/rebuilder.hpp"
#include "decoding.hpp"
#include "flat.hpp"
#include "header.hpp"

namespace sloop::detail {

/// A type-erased set of slots. A load has no heap, so it borrows these from the world as scratch memory.
struct LentSet {
    template <class Set>
    static LentSet of(Set& set) noexcept {
        return {&set,
                [](void* it, std::size_t block, BlockMask members) {
                    if (members != 0) static_cast<Set*>(it)->insert_block(block, members);
                    return static_cast<Set*>(it)->block(block);
                },
                [](void* it) { static_cast<Set*>(it)->clear(); }};
    }

    /// Returns the block's members afterwards.
    BlockMask insert(std::size_t block, BlockMask members) const { return insert_in(set, block, members); }
    void insert(Slot slot) const { insert(slot / block_size, BlockMask{1} << slot % block_size); }
    [[nodiscard]] bool has(Slot slot) const { return (insert(slot / block_size, 0) >> slot % block_size & 1) != 0; }

    void* set = nullptr;
    BlockMask (*insert_in)(void* set, std::size_t block, BlockMask members) = nullptr;
    void (*clear)(void* set) = nullptr;
};

/// The state that all the readings of one snapshot share.
struct Load {
    WorldWriter world;
    Migrations migrations;
    /// The slots that are alive in the file.
    LentSet alive;
    /// The slots that one kind's links have named so far, to detect cycles. Only a layout with links has it.
    LentSet named{};
    Header header{};
    Failure failure{};
    /// The snapshot is in `bytes`, or else comes from `source`. A source may return different bytes each time, so the
    /// readings that check and build the world also verify the seal, which is the checksum at the snapshot's end.
    std::span<const std::byte> bytes{};
    Source source{};
    /// Room to read a source into.
    std::span<std::byte> buffer{};
    std::byte seal[trailer_size]{};
};

/// One reading of a snapshot's body.
template <Needs needs>
class BodyReader {
public:
    BodyReader(const Load& load, Reader& in, bool builds) noexcept
        : load_(load), world_(load.world), in_(in), builds_(builds), plan_(in, load.migrations) {}

    bool read() {
        std::size_t kinds = 0;
        if (!in_.bytes(nullptr, header_size) || !read_slots() || !in_.length(kinds)) return false;
        for (; kinds > 0; --kinds)
            if (!read_section()) return false;
        return in_.left() == 0 || in_.corrupt("there are bytes after the last kind");
    }

    /// Checks that no entity has two states of that OneOf, in a snapshot that is otherwise valid. Every tag has a mask
    /// for each block that holds an entity, so the masks are matched by their position.
    bool read_states(std::uint8_t machine) {
        std::size_t kinds = 0;
        if (!in_.bytes(nullptr, header_size) || !read_slots() || !in_.length(kinds)) return false;
        const LentSet& taken = load_.alive;
        taken.clear(taken.set);
        for (; kinds > 0; --kinds) {
            StoredName name;
            std::size_t length = 0;
            if (!name.read(in_) || !in_.length(length)) return false;
            const FieldPath path = load_.migrations.follow(nullptr, name);
            if (path.skipped || !find_kind(path) || kind_->machine != machine) {
                if (!in_.bytes(nullptr, length)) return false;
                continue;
            }
            if (!read_holding()) return false;
            for (std::size_t i = 0; i < length / sizeof(BlockMask) && i * block_size < used_; ++i) {
                BlockMask owners = 0;
                if (!in_.fixed(owners, sizeof owners)) return false;
                if ((taken.insert(i, 0) & owners) != 0)
                    return in_.failure.fail(Error::mismatch, "an entity has this state and another of its OneOf") ||
                           in_.failure.in_field(name.c_str());
                taken.insert(i, owners);
            }
        }
        return true;
    }

private:
    SLOOP_NOINLINE bool read_slots() {
        if (!in_.length(used_)) return false;
        if (used_ > load_.header.capacity) return in_.corrupt("it uses more slots than it has");
        SavedLanes lanes;
        std::uint8_t count = 0;
        if (!in_.byte(count)) return false;
        for (std::uint64_t key = 0; lanes.count < count; lanes.add(static_cast<BundleKey>(key)))
            if (!in_.fixed(key, sizeof(BundleKey))) return false;
        for (Slot base = 0; base < used_; base += block_size)
            if (!read_block(base, used_ - base < block_size ? used_ - base : block_size, lanes)) return false;
        return true;
    }

    bool read_block(Slot base, std::size_t count, const SavedLanes& lanes) {
        SavedBlock block;
        std::uint8_t lane = 0;
        if (!in_.fixed(block.alive, sizeof block.alive)) return false;
        if (lanes.count != 0 && block.alive != 0) {
            if (!in_.byte(lane)) return false;
            if (lane >= lanes.count) return in_.corrupt("a block is in no lane");
            if (lane < most_lanes && lanes.keys[lane] == 0) return in_.corrupt("a block is in an unused lane");
        }
        if (!read_generations(base, count, block)) return false;
        load_.alive.insert(base / block_size, block.alive);
        if (builds_) world_.restore_block(base / block_size, block, lanes, lane);
        return true;
    }

    bool read_generations(Slot base, std::size_t count, SavedBlock& block) {
        if (!small_code && count == block_size && read_short_generations(base, block)) return true;
        BlockMask alive = block.alive;
        for (std::size_t i = 0; i < count; ++i, alive >>= 1) {
            std::uint64_t generation = 0;
            if (!in_.varint(generation) || !check_handle(*world_.handle, base + i, generation, in_.failure))
                return false;
            if (generation == 0 && (alive & 1) != 0) return in_.corrupt("an entity has generation 0");
            block.generations[i] = static_cast<std::uint32_t>(generation);
        }
        return alive == 0 || in_.corrupt("an unused slot is alive");
    }

    /// The fast path for a whole block whose generations take one byte each, and are all valid. If that does not apply,
    /// it returns false and consumes no input.
    bool read_short_generations(Slot base, SavedBlock& block) {
        if (in_.at_hand() < block_size) return false;
        std::uint8_t bytes[block_size];
        std::memcpy(bytes, in_.cursor(), block_size);
        std::uint8_t lowest = 0xff;
        std::uint8_t highest = 0;
        for (std::size_t i = 0; i < block_size; ++i) {
            lowest = bytes[i] < lowest ? bytes[i] : lowest;
            highest = bytes[i] > highest ? bytes[i] : highest;
            block.generations[i] = bytes[i];
        }
        if (lowest == 0 || highest >= 0x80 || !holds_handle(*world_.handle, base + block_size - 1, highest))
            return false;
        in_.cursor() += block_size;
        return true;
    }

    SLOOP_NOINLINE bool read_section() {
        StoredName name;
        std::size_t length = 0;
        if (!name.read(in_) || !in_.length(length)) return false;
        const FieldPath path = load_.migrations.follow(nullptr, name);
        if (path.skipped) return in_.bytes(nullptr, length);

        const std::size_t left_after = in_.left() - length;
        if (!find_kind(path))
            in_.failure.fail(Error::unknown_kind,
                             "the snapshot has this kind, and the program saves none of that name");
        else if (read_kind(path) && (in_.left() == left_after || in_.corrupt("a kind's length is wrong"))) return true;
        return in_.failure.in_field(name.c_str());
    }

    bool find_kind(const FieldPath& path) {
        for (kind_ = world_.kinds.begin(); kind_ != world_.kinds.end() && !path.leads_to(kind_->name);) ++kind_;
        return kind_ != world_.kinds.end();
    }

    bool read_holding() {
        static constexpr const char* names[] = {"a tag", "one value each", "a Multi", "a Singleton", "a Parent"};
        std::uint8_t found = 0;
        if (!in_.byte(found)) return false;
        std::uint8_t& seen = seen_[kind_->rank / 8];
        if ((seen >> kind_->rank % 8 & 1) != 0) return in_.corrupt("it has this kind twice");
        seen |= static_cast<std::uint8_t>(1 << kind_->rank % 8);
        if (found > static_cast<std::uint8_t>(Holding::link)) return in_.corrupt("a kind is held in no known way");
        const bool is_graph = needs.links && kind_->holding == Holding::link && kind_->call.tree->is_graph;
        return found == static_cast<std::uint8_t>(kind_->holding) ||
               in_.failure.fail(Error::mismatch, "the snapshot has ", names[found], " where the program has ",
                                is_graph ? "a Link" : names[static_cast<std::size_t>(kind_->holding)]);
    }

    bool read_kind(const FieldPath& path) {
        if (!read_holding()) return false;
        if (needs.links && kind_->holding == Holding::link) return read_links();
        if (kind_->type != nullptr && !plan_.read(*kind_->type, path)) return false;
        builder_ = &world_.builder_of(*kind_);
        limit_ = builder_->room != nullptr ? builder_->room(world_.state, true) : none;
        values_ = 0;
        const FlatType flat(kind_->type != nullptr && plan_.steps[0].same ? kind_->type : nullptr);
        if (kind_->holding == Holding::shared) return read_value(0, flat);
        for (std::size_t block = 0; block * block_size < used_; ++block) {
            const BlockMask alive = load_.alive.insert(block, 0);
            BlockMask owners = 0;
            if (alive != 0 && !in_.fixed(owners, sizeof owners)) return false;
            if ((owners & ~alive) != 0) return in_.corrupt("a dead entity has this kind");
            if (owners != 0 && !read_owners(block, owners, flat)) return false;
        }
        return true;
    }

    SLOOP_NOINLINE bool read_owners(std::size_t block, BlockMask owners, const FlatType& flat) {
        const bool is_tag = kind_->type == nullptr;
        if (!small_code && (is_tag || (builder_->build == Build::bytes && plan_.steps[0].same))) {
            if (builds_) world_.calls->mark_block(world_.state, kind_->rank, block, owners);
            return is_tag || read_cells(block, owners, flat);
        }
        for (; owners != 0; owners &= owners - 1) {
            const Slot slot = block * block_size + lowest_set(owners);
            if (is_tag && builds_) world_.add_tag(*kind_, slot);
            std::size_t count = is_tag ? 0 : 1;
            if (needs.lists && kind_->holding == Holding::list &&
                !(in_.length(count) && (count > 0 || in_.corrupt("a list is empty"))))
                return false;
            for (; count > 0; --count)
                if (!read_value(slot, flat)) return false;
        }
        return true;
    }

    /// Reads straight into a column's cells, for values that need no constructor.
    bool read_cells(std::size_t block, BlockMask owners, const FlatType& flat) {
        const Type& type = *kind_->type;
        if (!builds_ && type.verbatim) return in_.bytes(nullptr, count_set(owners) * type.size);
        const std::size_t lowest = lowest_set(owners);
        const void* const first = kind_->call.reach(world_.state, block * block_size + lowest);
        while (owners != 0) {
            std::byte* const values = byte_at(first, (lowest_set(owners) - lowest) * type.size);
            const std::size_t count = take_stretch(owners);
            if (read_flat(flat, builds_ ? values : nullptr, count)) continue;
            if (type.verbatim) {
                if (!in_.bytes(values, count * type.size)) return false;
                continue;
            }
            for (std::size_t i = 0; i < count; ++i)
                if (!Decoder(in_, plan_).read(builds_ ? values + i * type.size : nullptr)) return false;
        }
        return true;
    }

    bool read_value(Slot slot, const FlatType& flat) {
        if (++values_ > limit_)
            return in_.failure.fail(Error::no_room, "the snapshot has more than this kind's limit of ",
                                    std::uint64_t{limit_});
        auto fill = [&](void* to) { return read_flat(flat, to, 1) || Decoder(in_, plan_).read(to); };
        if (builds_) return world_.add_value(*kind_, slot, in_.failure, Fill::to(fill));
        // The only way to learn whether such a container keeps all its elements is to fill a temporary one.
        return needs.calls && plan_.may_drop && builder_->lend != nullptr ? builder_->lend(Fill::to(fill))
                                                                          : fill(nullptr);
    }

    /// Tries the fast path. If that does not apply, it returns false and consumes no input.
    bool read_flat(const FlatType& flat, void* values, std::size_t count) {
        if (small_code || !flat.fits_in(in_.at_hand(), count)) return false;
        const std::byte* const end = flat.read(in_.cursor(), values, count);
        if (end != nullptr) in_.cursor() = end;
        return end != nullptr;
    }

    /// Parents come first, so a child that has been named before would have two parents or close a cycle. For a Link,
    /// the only rule is that no source comes twice.
    bool read_links() {
        const LentSet& named = load_.named;
        named.clear(named.set);
        const auto is_alive = [this](std::uint64_t slot) {
            return slot < used_ && load_.alive.has(static_cast<Slot>(slot));
        };
        for (std::uint64_t number = 0, above = 0; in_.varint(number);) {
            if (number == 0) return true;
            if (!in_.varint(above)) return false;
            if (!is_alive(number - 1) || !is_alive(above)) return in_.corrupt("a link names a dead entity");
            const auto child = static_cast<Slot>(number - 1);
            if (!kind_->call.tree->is_graph) named.insert(static_cast<Slot>(above));
            if (named.has(child)) return in_.corrupt("the links do not form a tree");
            named.insert(child);
            if (builds_) world_.add_link(*kind_, child, static_cast<Slot>(above));
        }
        return false;
    }

    const Load& load_;
    const WorldWriter& world_;
    Reader& in_;
    bool builds_;
    std::size_t used_ = 0;
    std::uint8_t seen_[most_kinds / 8]{};
    // The kind that is being read.
    const KindRow* kind_ = nullptr;
    const KindBuilder* builder_ = nullptr;
    std::size_t limit_ = 0;
    std::size_t values_ = 0;
    ReadingPlan<needs> plan_;
};

enum class Sweep { seal, check, build };

inline bool match_seal(std::uint64_t computed, Load& load) noexcept {
    return computed == read_little_endian<std::uint64_t>(load.seal) ||
           load.failure.fail(Error::corrupt, "the snapshot is corrupt: its checksum is wrong");
}

/// Reads the snapshot once, from its start.
template <Needs needs>
SLOOP_NOINLINE bool sweep(Load& load, Sweep purpose) {
    const std::size_t size = load.header.size - trailer_size;
    const bool in_memory = load.buffer.empty();
    Reader in =
        in_memory ? Reader(load.bytes.first(size), load.failure) : Reader(load.source, size, load.buffer, load.failure);
    if (purpose != Sweep::seal && !BodyReader<needs>(load, in, purpose == Sweep::build).read()) return false;
    std::uint64_t computed = 0;
    return (in_memory && purpose != Sweep::seal) || (in.finish(computed) && match_seal(computed, load));
}

/// Reads the snapshot once more for each OneOf.
template <Needs needs>
bool check_states(Load& load) {
    const std::size_t size = load.header.size - trailer_size;
    for (const KindRow& kind : load.world.kinds) {
        if (kind.machine != kind.rank + 1) continue;
        Reader in = load.buffer.empty() ? Reader(load.bytes.first(size), load.failure)
                                        : Reader(load.source, size, load.buffer, load.failure);
        if (!BodyReader<needs>(load, in, false).read_states(kind.machine)) return false;
    }
    return true;
}

/// Reads the header and the seal.
inline bool open_snapshot(Load& load, std::span<const std::byte> bytes) {
    if (!get_header(bytes, load.header, load.failure)) return false;
    if (load.header.size > bytes.size())
        return load.failure.fail(Error::truncated, "the snapshot is truncated: it has ", std::uint64_t{bytes.size()},
                                 " of its ", std::uint64_t{load.header.size}, " bytes");
    load.bytes = bytes;
    std::memcpy(load.seal, bytes.data() + load.header.size - trailer_size, trailer_size);
    return true;
}

/// A source, and room to read it into.
struct BufferedSource {
    Source source;
    std::span<std::byte> buffer;
};

inline bool open_snapshot(Load& load, BufferedSource input) {
    load.source = input.source;
    load.buffer = input.buffer;
    const auto fetch = [&](std::size_t offset, std::span<std::byte> bytes) {
        return load.source(offset, bytes) || source_failed(offset, load.failure);
    };
    const auto header = load.buffer.first(header_size);
    return fetch(0, header) && get_header(header, load.header, load.failure) &&
           fetch(load.header.size - trailer_size, load.seal);
}

template <class State>
bool replace_with_snapshot(State& state, Load& load) {
    const auto read = [&](Sweep purpose) {
        const Scratch alive(state.passes);
        load.alive = LentSet::of(alive.get());
        if constexpr (State::linking.empty()) {
            return sweep<needs_of<State>>(load, purpose);
        } else {
            const Scratch named(state.calls);
            load.named = LentSet::of(named.get());
            return sweep<needs_of<State>>(load, purpose);
        }
    };
    if (!sweep<needs_of<State>>(load, Sweep::seal) ||
        !check_capacity(load.header.capacity, state.table.capacity(), load.failure))
        return false;
    if (const Locked locked{state.lock, Lock::teardown}; !read(Sweep::check)) return false;
    if constexpr (!State::Schema::exclusive.empty()) {
        const Locked locked{state.lock, Lock::teardown};
        const Scratch taken(state.passes);
        load.alive = LentSet::of(taken.get());
        if (!check_states<needs_of<State>>(load)) return false;
    }
    Rebuilder<State> builder(state);
    builder.reset_singletons();
    if (!read(Sweep::build)) return false;
    builder.finish();
    return true;
}

template <class World, class Input>
Result load_snapshot(World& world, Input input, Migrations migrations) {
    using State = StateOf<World>;
    State& state = state_of(world);
    Replacement<State>::require_idle(state);
    Load load{writer_of<Use::load>(state), migrations, {}};
    const bool loaded =
        open_snapshot(load, input) && reporting_replacement(world, [&] { return replace_with_snapshot(state, load); });
    return load.failure.conclude(loaded ? load.header.size : 0);
}

}  // namespace sloop::detail
