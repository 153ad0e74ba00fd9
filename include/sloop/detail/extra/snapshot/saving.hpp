// Writes a snapshot. docs/formats.md specifies the bytes.
#pragma once

#include "../rebuild/kinds.hpp"
#include "description.hpp"
#include "encoding.hpp"
#include "flat.hpp"
#include "header.hpp"

namespace sloop::detail {

static_assert(block_size == 64, "a snapshot lists slots 64 at a time");

/// Writes a block's first `count` generations as varints. In most blocks each of them is one byte.
inline void put_generations(Writer& out, const SavedBlock& block, std::size_t count) {
    std::byte encoded[block_size * varint_size(~std::uint32_t{0})];
    std::uint32_t all_bits = 0;
    for (std::size_t i = 0; i < block_size; ++i) {
        all_bits |= block.generations[i];
        encoded[i] = static_cast<std::byte>(block.generations[i]);
    }
    if (all_bits < 0x80) return out.bytes(encoded, count);
    std::byte* end = encoded;
    for (std::size_t i = 0; i < count; ++i) end = put_varint(end, block.generations[i]);
    out.bytes(encoded, static_cast<std::size_t>(end - encoded));
}

template <Needs needs>
SLOOP_NOINLINE void put_slots(Writer& out, const WorldReader& world) {
    out.varint(world.used);
    out.byte(static_cast<std::uint8_t>(world.lanes));
    for (std::size_t lane = 0; needs.lanes && lane < world.lanes; ++lane)
        out.fixed(world.calls->lane_key(world.state, lane), sizeof(BundleKey));
    SavedBlock block;
    for (std::size_t index = 0; index * block_size < world.used; ++index) {
        world.calls->read_block(world.state, index, block);
        out.fixed(block.alive, sizeof block.alive);
        if (needs.lanes && world.lanes != 0 && block.alive != 0) out.byte(static_cast<std::uint8_t>(block.lane));
        const std::size_t count = world.used_in(index);
        if constexpr (small_code)
            for (std::size_t i = 0; i < count; ++i) out.varint(block.generations[i]);
        else put_generations(out, block, count);
    }
    out.varint(world.kinds.count);
}

/// Writes the values of one kind.
template <Needs needs>
class ValueWriter {
public:
    ValueWriter(Writer& out, const WorldReader& world, const KindRow& kind, Failure& failure) noexcept
        : out_(out), world_(world), kind_(kind), encoder_(out, failure), flat_(kind.type) {}

    SLOOP_NOINLINE void put_block(std::size_t block, BlockMask owners) {
        const Type& type = *kind_.type;
        if (!small_code && type.verbatim && out_.counts() && kind_.holding != Holding::list) {
            out_.counted += count_set(owners) * type.size;
        } else if (!small_code && kind_.reach == Reach::contiguous && owners != 0) {
            const std::size_t lowest = lowest_set(owners);
            const void* const first = kind_.call.reach(world_.state, block * block_size + lowest);
            while (owners != 0) {
                const std::byte* const values = byte_at(first, (lowest_set(owners) - lowest) * type.size);
                put(values, take_stretch(owners));
            }
        } else {
            for (; owners != 0; owners &= owners - 1) {
                const Slot slot = block * block_size + lowest_set(owners);
                if (needs.lists && kind_.reach == Reach::visit) {
                    if (kind_.holding == Holding::list) out_.varint(kind_.call.each(world_.state, slot, nullptr));
                    world_.each_value(kind_, slot, [this](void* value) { put(value, 1); });
                } else {
                    put(kind_.call.reach(world_.state, slot), 1);
                }
            }
        }
    }

private:
    /// Writes `count` contiguous values.
    void put(const void* values, std::size_t count) {
        const Type& type = *kind_.type;
        if (!small_code && out_.counts() && flat_.fits_in(none, count)) out_.counted += flat_.size_of(values, count);
        else if (!small_code && flat_.fits_in(out_.room(), count))
            out_.cursor() = flat_.write(values, count, out_.cursor());
        else if (!small_code && type.verbatim) out_.bytes(values, count * type.size);
        else
            for (std::size_t i = 0; i < count; ++i) encoder_.put(type, byte_at(values, i * type.size));
    }

    Writer& out_;
    const WorldReader& world_;
    const KindRow& kind_;
    Encoder<needs> encoder_;
    FlatType flat_;
};

/// Writes the part of a kind's section that follows its length.
template <Needs needs>
SLOOP_NOINLINE void put_kind(Writer& out, const WorldReader& world, const KindRow& kind, Failure& failure) {
    out.byte(static_cast<std::uint8_t>(kind.holding));
    if (needs.links && kind.holding == Holding::link) {
        world.each_link(kind, [&](Slot child, Slot parent) {
            out.varint(std::uint64_t{child} + 1);
            out.varint(parent);
        });
        return out.byte(0);
    }
    if (kind.type != nullptr) put_type<needs>(out, *kind.type);
    ValueWriter<needs> values(out, world, kind, failure);
    if (kind.holding == Holding::shared) return values.put_block(0, 1);
    for (std::size_t block = world.next_block(0); block != none; block = world.next_block(block + 1)) {
        const BlockMask owners = world.owners(kind, block);
        out.fixed(owners, sizeof owners);
        if (kind.type != nullptr) values.put_block(block, owners);
    }
}

/// Writes a snapshot. The constructor measures it and each of its kinds, because a size is written before the data.
template <Needs needs>
class Saver {
public:
    /// `lengths` has room for a number for each kind.
    SLOOP_NOINLINE Saver(const WorldReader& world, std::size_t* lengths) : world_(world), lengths_(lengths) {
        Writer count;
        put_slots<needs>(count, world);
        for (const KindRow& kind : world.kinds) {
            const std::size_t before = count.counted;
            const bool failed_before = failure_.failed();
            put_kind<needs>(count, world, kind, failure_);
            if (needs.calls && failure_.failed() && !failed_before) failure_.in_field(kind.name);
            count.varint(*lengths++ = count.counted - before);
            count.name(kind.name);
        }
        size_ = header_size + count.counted + trailer_size;
    }

    [[nodiscard]] std::size_t size() const noexcept { return size_; }

    Result save(std::span<std::byte> bytes) {
        if (failure_.failed() || bytes.size() >= size_) return save(bytes, no_drain);
        failure_.fail(Error::short_buffer, "the snapshot takes ", std::uint64_t{size_}, " bytes, and the buffer has ",
                      std::uint64_t{bytes.size()});
        return failure_.conclude(size_);
    }

    /// `buffer` is reused for each chunk, unless it holds the whole snapshot.
    SLOOP_NOINLINE Result save(std::span<std::byte> buffer, Drain drain) {
        if (!failure_.failed()) {
            Writer out(buffer, drain);
            put_header(out, {size_, world_.capacity});
            put_slots<needs>(out, world_);
            const std::size_t* length = lengths_;
            for (const KindRow& kind : world_.kinds) {
                out.name(kind.name);
                out.varint(*length++);
                put_kind<needs>(out, world_, kind, failure_);
            }
            out.fixed(out.checksum(), trailer_size);
            if (!out.finish()) failure_.fail(Error::transfer, "the sink refused a part of the snapshot");
        }
        return failure_.conclude(failure_.failed() ? 0 : size_);
    }

private:
    WorldReader world_;
    const std::size_t* lengths_;
    std::size_t size_ = 0;
    Failure failure_;
};

/// A Saver together with its array of lengths.
template <class State>
struct WorldSaver {
    explicit WorldSaver(const State& state) : saver(reader_of<Use::save>(state), lengths) {}

    std::size_t lengths[State::Schema::count]{};
    Saver<needs_of<State>> saver;
};

}  // namespace sloop::detail
