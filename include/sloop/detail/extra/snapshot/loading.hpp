// A world from bytes. The body is read twice by the same code: first to check all of it, then to build the world.
#pragma once

#include "../rebuild/builder.hpp"
#include "decoding.hpp"
#include "saving.hpp"

namespace sloop::detail {

/// One reading of a snapshot's body. Checking needs a bit for each slot to know who is alive, and another to find
/// cycles. With no heap, it borrows two bitmaps that are empty in an idle world.
template <class State, bool builds>
class BodyReader {
public:
    BodyReader(State& state, Rebuilder<State>* builder, Reader& in, std::size_t capacity, Dropped dropped) noexcept
        : state_(state), builder_(builder), in_(in), scratch_(state.passes), capacity_(capacity), dropped_(dropped) {}

    bool read() {
        std::size_t kinds = 0;
        if (!in_.bytes(nullptr, header_size) || !read_slots() || !in_.length(kinds)) return false;
        for (; kinds > 0; --kinds)
            if (!read_section(Saved<State>{})) return false;
        return in_.left() == 0 || in_.corrupt("there are bytes after the last kind");
    }

private:
    bool read_slots() {
        std::size_t used = 0;
        if (!in_.length(used)) return false;
        if (used > capacity_) return in_.corrupt("it uses more slots than it has");
        SavedLanes lanes;
        std::uint8_t count = 0;
        if (!in_.byte(count)) return false;
        for (BundleKey key = 0; lanes.count < count; lanes.add(key))
            if (!in_.fixed(key)) return false;
        for (Slot base = 0; base < used; base += block_size)
            if (!read_block(base, used - base < block_size ? used - base : block_size, lanes)) return false;
        return true;
    }

    bool read_block(Slot base, std::size_t count, const SavedLanes& lanes) {
        SavedBlock block;
        std::uint8_t lane = 0;
        if (!in_.fixed(block.alive)) return false;
        if (count < block_size && block.alive >> count != 0) return in_.corrupt("an unused slot is alive");
        if (lanes.count != 0 && block.alive != 0 && !read_lane(lane, lanes)) return false;
        for (std::size_t i = 0; i < count; ++i) {
            std::uint64_t generation = 0;
            if (!in_.varint(generation)) return false;
            if (generation == 0 && (block.alive >> i & 1) != 0) return in_.corrupt("an entity has generation 0");
            if (typename State::Entity entity; !fit_handle(base + i, generation, entity, in_.failure)) return false;
            block.generations[i] = static_cast<std::uint32_t>(generation);
        }
        alive_.insert_block(base / block_size, block.alive);
        if constexpr (builds) builder_->restore_block(base / block_size, block, lanes, lane);
        return true;
    }

    bool read_lane(std::uint8_t& lane, const SavedLanes& lanes) {
        if (!in_.byte(lane)) return false;
        if (lane >= lanes.count) return in_.corrupt("a block is in no lane");
        return lane >= most_lanes || lanes.keys[lane] != 0 || in_.corrupt("a block is in an unused lane");
    }

    template <class... Entries>
    bool read_section(List<Entries...>) {
        Name name;
        std::size_t length = 0;
        if (!name.read(in_) || !in_.length(length)) return false;
        for (const char* const dropped : dropped_)
            if (name.is(dropped)) return in_.bytes(nullptr, length);

        const std::size_t left_after = in_.left() - length;
        bool read = false;
        if (!((name.is(kind_name<Entries>) && (read = read_kind<Entries>(), true)) || ...))
            in_.failure.fail(Error::unknown_kind,
                             "the snapshot has this kind, and the program saves none of that name");
        return (read && (in_.left() == left_after || in_.corrupt("a kind's length is wrong"))) ||
               in_.failure.in_field(name.c_str());
    }

    bool read_holding(std::size_t rank, Holding holding) {
        static constexpr const char* names[] = {"a tag", "one value each", "a Multi", "a Singleton", "a Parent"};
        std::uint8_t found = 0;
        if (!in_.byte(found)) return false;
        if (seen_.has(rank)) return in_.corrupt("it has this kind twice");
        seen_.insert(rank);
        if (found > static_cast<std::uint8_t>(Holding::link)) return in_.corrupt("a kind is held in no known way");
        return found == static_cast<std::uint8_t>(holding) ||
               in_.failure.fail(Error::mismatch, "the snapshot has ", names[found], " where the program has ",
                                names[static_cast<std::size_t>(holding)]);
    }

    template <class Entry>
    bool read_kind() {
        constexpr Holding holding = holding_of<State, Entry>();
        if (!read_holding(State::template rank<Entry>, holding)) return false;
        if constexpr (holding == Holding::link) {
            return read_links<Entry>();
        } else {
            versions_ = {};
            values_ = 0;
            if constexpr (holding != Holding::tag)
                if (!match_type<SavedValue<State, Entry>>(in_, versions_)) return false;
            if constexpr (holding == Holding::shared) return read_value<Entry>(0);
            else return read_blocks<Entry>();
        }
    }

    template <class Entry>
    bool read_blocks() {
        for (Slot slot = alive_.first(); slot != none; slot = alive_.next((slot / block_size + 1) * block_size)) {
            const std::size_t block = slot / block_size;
            BlockMask owners = 0;
            if (!in_.fixed(owners)) return false;
            if ((owners & ~alive_.block(block)) != 0) return in_.corrupt("a dead entity has this kind");
            if (!read_owners<Entry>(block, owners)) return false;
        }
        return true;
    }

    template <class Entry>
    bool read_owners(std::size_t block, BlockMask owners) {
        if constexpr (verbatim_blocks<State, Entry>) {
            constexpr std::size_t each = sizeof(SavedValue<State, Entry>);
            if constexpr (!builds) return in_.bytes(nullptr, count_set(owners) * each);
            if (State::fixed_capacity >= block_size && owners == whole_block) {
                state_.signatures.insert_block(State::template rank<Entry>, block, owners);
                auto& first = as_mutable(state_.template storage<Entry>().reach(block * block_size));
                return in_.bytes(__builtin_addressof(first), block_size * each);
            }
        }
        for (; owners != 0; owners &= owners - 1)
            if (!read_component<Entry>(block * block_size + lowest_set(owners))) return false;
        return true;
    }

    template <class Entry>
    bool read_component(Slot slot) {
        if constexpr (Entry::is_tag) {
            if constexpr (builds) builder_->template add_tag<Entry>(slot);
            return true;
        } else {
            std::size_t count = 1;
            if (holding_of<State, Entry>() == Holding::list && !in_.length(count)) return false;
            if (count == 0) return in_.corrupt("a list is empty");
            for (; count > 0; --count)
                if (!read_value<Entry>(slot)) return false;
            return true;
        }
    }

    template <class Entry>
    bool read_value([[maybe_unused]] Slot slot) {
        using Storage = typename State::template Storage<Entry>;
        if constexpr (check_counted<Storage>()) {
            const std::uint64_t limit = Storage::cells_at(state_.table.capacity());
            if (++values_ > limit)
                return in_.failure.fail(Error::no_room, "the snapshot has more than this kind's limit of ", limit);
        }
        if constexpr (!builds) {
            Nowhere<SavedValue<State, Entry>> nowhere;
            return get_value(in_, versions_, nowhere);
        } else if constexpr (Entry::shared) {
            return get_value(in_, versions_, as_mutable(state_.template storage<Entry>().reach(0)));
        } else {
            return builder_->template read_value<Entry>(slot, in_.failure,
                                                        [&](auto& value) { return get_value(in_, versions_, value); });
        }
    }

    /// Parents come first, so a child that has been named before would have two parents or close a cycle.
    template <class Entry>
    bool read_links() {
        const Scratch scratch(state_.calls);
        auto& named = scratch.get();
        const auto is_alive = [this](std::uint64_t slot) {
            return slot < capacity_ && alive_.test(static_cast<Slot>(slot));
        };
        for (std::uint64_t number = 0, above = 0; in_.varint(number);) {
            if (number == 0) return true;
            if (!in_.varint(above)) return false;
            if (!is_alive(number - 1) || !is_alive(above)) return in_.corrupt("a link names a dead entity");
            const auto child = static_cast<Slot>(number - 1);
            named.set(static_cast<Slot>(above));
            if (named.test(child)) return in_.corrupt("the links do not form a tree");
            named.set(child);
            if constexpr (builds) builder_->template add<Entry>(child, state_.handle(static_cast<Slot>(above)));
        }
        return false;
    }

    State& state_;
    Rebuilder<State>* builder_;  // null while checking
    Reader& in_;
    Scratch<Passes<State::fixed_capacity>> scratch_;
    SlotSet<State::fixed_capacity>& alive_ = scratch_.get();
    std::size_t capacity_;
    Dropped dropped_;
    typename State::Set seen_;
    // Of the kind that is being read.
    Versions versions_;
    std::size_t values_ = 0;
};

/// `sweep(read)` calls `read(reader)` on the snapshot from its start, and returns whether all went well.
template <class State, class Sweep>
bool load_body(State& state, const Header& header, Dropped dropped, Failure& failure, Sweep sweep) {
    if (!check_capacity(header.capacity, state.table.capacity(), failure)) return false;
    {
        const Locked locked{state.lock, Lock::teardown};
        if (!sweep([&](Reader& in) {
                return BodyReader<State, false>(state, nullptr, in, header.capacity, dropped).read();
            }))
            return false;
    }
    Rebuilder<State> builder(state);
    if (!sweep(
            [&](Reader& in) { return BodyReader<State, true>(state, &builder, in, header.capacity, dropped).read(); }))
        return false;
    builder.finish();
    return true;
}

inline bool match_checksum(std::uint64_t computed, const std::byte* trailer, Failure& failure) noexcept {
    return computed == read_little_endian<std::uint64_t>(trailer) ||
           failure.fail(Error::corrupt, "the snapshot is corrupt: its checksum is wrong");
}

template <class State>
bool load(State& state, std::span<const std::byte> bytes, Dropped dropped, Header& header, Failure& failure) {
    if (!get_header(bytes, header, failure)) return false;
    if (header.size > bytes.size())
        return failure.fail(Error::truncated, "the snapshot is truncated: it has ", std::uint64_t{bytes.size()},
                            " of its ", std::uint64_t{header.size}, " bytes");
    const auto body = bytes.first(header.size - trailer_size);
    Hash hash;
    hash.add(body.data(), body.size());
    return match_checksum(hash.value(), body.data() + body.size(), failure) &&
           load_body(state, header, dropped, failure, [&](auto read) {
               Reader in(body, failure);
               return read(in);
           });
}

/// A source may answer differently each time, so every sweep is held to the checksum.
template <class State>
bool load(State& state, Source source, Dropped dropped, Header& header, Failure& failure) {
    std::byte buffer[chunk_size];
    std::byte trailer[trailer_size];
    const auto fetch = [&](std::size_t offset, std::span<std::byte> bytes) {
        return source(offset, bytes) || source_failed(offset, failure);
    };
    if (!fetch(0, {buffer, header_size}) || !get_header({buffer, header_size}, header, failure)) return false;
    if (!fetch(header.size - trailer_size, trailer)) return false;

    const auto sweep = [&](auto read) {
        Reader in(source, header.size - trailer_size, buffer, failure);
        std::uint64_t computed = 0;
        return read(in) && in.finish(computed) && match_checksum(computed, trailer, failure);
    };
    return sweep([](Reader&) { return true; }) && load_body(state, header, dropped, failure, sweep);
}

}  // namespace sloop::detail
