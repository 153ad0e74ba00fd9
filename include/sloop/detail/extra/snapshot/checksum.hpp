// The checksum of a world. It hashes numbers, not bytes, so padding, byte order and the widths of integers do not
// count.
//
// Up to 64 values are hashed as a batch, one field at a time. Each number is multiplied by its own power of a constant,
// and the products are summed. No multiplication depends on another, so they pipeline. The sum is then mixed in.
//
//   x of 64 ships:  x0*P^63 + x1*P^62 + ... + x63  --> mix     y of the same ships:  ...  --> mix
#pragma once

#include <bit>

#include "../rebuild/file_limits.hpp"
#include "../rebuild/kinds.hpp"

namespace sloop::detail {

/// An address as a number, so that the values of a batch may lie in different objects.
using Location = std::uintptr_t;

SLOOP_ALWAYS_INLINE Location location_of(const void* value) noexcept {
    return reinterpret_cast<Location>(value);
}

SLOOP_ALWAYS_INLINE const std::byte* bytes_at(Location location) noexcept {
    return reinterpret_cast<const std::byte*>(location);  // NOLINT(performance-no-int-to-ptr)
}

/// Up to 64 values of one type. They lie at `distances` from `first` or, if that is null, `stride` bytes apart.
struct Batch {
    /// As an aggregate, it would be cleared by a call of memset on a small chip.
    SLOOP_ALWAYS_INLINE Batch(const Location* offsets, Location start, std::size_t step, std::size_t values) noexcept
        : distances(offsets), first(start), stride(step), count(values) {}

    [[nodiscard]] SLOOP_NOINLINE const std::byte* at(std::size_t index) const noexcept {
        return bytes_at(first + (distances != nullptr ? distances[index] : index * stride));
    }

    const Location* distances;
    Location first;
    std::size_t stride;
    std::size_t count;
};

template <Needs needs = Needs{}>
class Checksum {
public:
    /// XXH64's round.
    void add(std::uint64_t number) noexcept { state_ = std::rotl(state_ + number * prime2, 31) * prime1; }

    void add(const Type& type, const void* value, unsigned depth = 0) {
        add(type, {nullptr, location_of(value), 0, 1}, depth);
    }

    SLOOP_NOINLINE void add(const Type& type, const Batch& values, unsigned depth) {
        if (type.is_scalar()) return add(sum(type, values));
        // Arrays are batched either by element index or one whole array at a time, whichever gives longer batches.
        if (!(needs.calls && type.calls != nullptr) && (type.form == Form::structure || type.count <= values.count)) {
            for (std::size_t i = 0; i < type.count; ++i) {
                const Part part = part_of(type, i);
                add(part.type, {values.distances, values.first + part.offset, values.stride, values.count}, depth);
            }
            return;
        }
        for (std::size_t i = 0; i < values.count; ++i) {
            if (needs.calls && type.calls != nullptr) add_parts(type, values.at(i), depth);
            else add_elements(*type.parts.element, values.at(i), type.count, depth);
        }
    }

    [[nodiscard]] std::uint64_t value() const noexcept {
        const std::uint64_t mixed = (state_ ^ state_ >> 32) * prime2;
        return mixed ^ mixed >> 32;
    }

    /// Whether some value lay inside more than `most_depth` sequences, and so was left out.
    bool too_deep = false;

private:
    static constexpr std::uint64_t prime1 = 0x9e3779b185ebca87;
    static constexpr std::uint64_t prime2 = 0xc2b2ae3d27d4eb4f;
    /// It is 5 modulo 8, so that its powers differ in their low bits for as long as possible.
    static constexpr std::uint64_t base = 0x27d4eb2f165667c5;

    void add_elements(const Type& element, const void* first, std::size_t count, unsigned depth) {
        for (Batch batch{nullptr, location_of(first), element.size, 0}; count > 0; count -= batch.count) {
            batch.first += batch.count * element.size;
            batch.count = count < block_size ? count : block_size;
            add(element, batch, depth);
        }
    }

    void add_parts(const Type& type, const void* value, unsigned depth) {
        std::size_t left = type.count;
        if (type.form != Form::array && type.form != Form::structure) {
            add(left = type.calls->length(value));
            if (type.nests() && left > 0 && depth++ == most_depth) too_deep = true;
        }
        if (too_deep) return;
        if (is_contiguous(type)) {
            add_elements(*type.parts.element, elements_of(type, value), left, depth);
        } else {
            auto add_part = [&](const char*, const Type& inner, void* part) { add(inner, part, depth); };
            type.calls->show(value, type.version(), Visitor::to(add_part));
        }
    }

    /// Multiplication carries only upwards, so a number's top bits would barely affect the sum. This mixes the high
    /// half into the low half. A number that fits in 32 bits is unchanged, whatever its type.
    SLOOP_INLINE static std::uint64_t fold(std::uint64_t bits, bool is_signed) noexcept {
        return bits + ((bits + (is_signed ? 0x80000000 : 0)) >> 32) * prime1;
    }

    static std::uint64_t sum(const Type& type, const Batch& values) noexcept {
        if (!small_code && values.count > 1) {
            if (type.size == 8) return type.is_signed ? sum_of<std::int64_t>(values) : sum_of<std::uint64_t>(values);
            if (type.size == 4) return type.is_signed ? sum_of<std::int32_t>(values) : sum_of<std::uint32_t>(values);
            if (type.size == 2) return type.is_signed ? sum_of<std::int16_t>(values) : sum_of<std::uint16_t>(values);
            return type.is_signed ? sum_of<std::int8_t>(values) : sum_of<std::uint8_t>(values);
        }
        std::uint64_t total = 0;
        for (std::size_t i = 0; i < values.count; ++i)
            total = total * base + fold(bits_of(type, values.at(i)), type.is_signed);
        return total;
    }

    /// The powers of `base`, from the 63rd down to the 0th.
    static constexpr std::array<std::uint64_t, block_size> powers = [] {
        std::array<std::uint64_t, block_size> all{};
        std::uint64_t power = 1;
        for (std::size_t i = block_size; i > 0; power *= base) all[--i] = power;
        return all;
    }();

    template <class Integer>
    SLOOP_INLINE static std::uint64_t number_at(const std::byte* address) noexcept {
        using Wide = std::conditional_t<std::is_signed_v<Integer>, std::int64_t, std::uint64_t>;
        const auto bits = static_cast<std::uint64_t>(Wide{load_as<Integer>(address)});
        return sizeof(Integer) == 8 ? fold(bits, std::is_signed_v<Integer>) : bits;
    }

    template <class Integer>
    static std::uint64_t sum_of(const Batch& values) noexcept {
        const std::uint64_t* const factors = powers.data() + (block_size - values.count);
        const auto sum_by = [&](auto at) SLOOP_INLINE_LAMBDA {
            std::uint64_t total = 0;
            std::size_t i = 0;
            for (; i + 4 <= values.count; i += 4)
                total += number_at<Integer>(at(i)) * factors[i] + number_at<Integer>(at(i + 1)) * factors[i + 1] +
                         number_at<Integer>(at(i + 2)) * factors[i + 2] +
                         number_at<Integer>(at(i + 3)) * factors[i + 3];
            for (; i < values.count; ++i) total += number_at<Integer>(at(i)) * factors[i];
            return total;
        };
        if (values.distances != nullptr)
            return sum_by([&](std::size_t i)
                              SLOOP_INLINE_LAMBDA { return bytes_at(values.first + values.distances[i]); });
        return sum_by([&](std::size_t i) SLOOP_INLINE_LAMBDA { return bytes_at(values.first + i * values.stride); });
    }

    std::uint64_t state_ = prime1;
};

/// Inlined, its block would stay on the stack while the values are hashed.
template <Needs needs>
SLOOP_NOINLINE void add_slots(Checksum<needs>& sum, const WorldReader& world) {
    sum.add(world.capacity);
    for (std::size_t lane = 0; needs.lanes && lane < world.lanes; ++lane)
        sum.add(world.calls->lane_key(world.state, lane));
    for (std::size_t index = 0; index * block_size < world.used; ++index) {
        SavedBlock block(SavedBlock::Unwritten{});
        world.calls->read_block(world.state, index, block);
        sum.add(block.alive);
        if (needs.lanes && world.lanes != 0 && block.alive != 0) sum.add(block.lane);
        sum.add(About<std::uint32_t, Use::look>::type, {nullptr, location_of(block.generations), 4, block_size}, 0);
    }
}

/// Turns a block's owners into a Batch of a column's cells. Most columns of a block have the same owners, and cells of
/// 4 or 8 bytes, so the offsets are cached from one kind to the next.
class ColumnCells {
public:
    /// `first` is the cell of the lowest owner.
    Batch of(const void* first, BlockMask owners, std::size_t size) noexcept {
        if (owners == whole_block) return {nullptr, location_of(first), size, block_size};
        Known& known = known_[size == 4 ? 0 : size == 8 ? 1 : 2];
        if (known.owners != owners || known.size != size) {
            std::size_t count = 0;
            for (BlockMask left = owners >> lowest_set(owners); left != 0; left &= left - 1)
                known.distances[count++] = lowest_set(left) * size;
            known.owners = owners;
            known.size = size;
            known.count = count;
        }
        return {known.distances, location_of(first), size, known.count};
    }

private:
    struct Known {  // NOLINT(*-member-init): the rest is written before it is read
        BlockMask owners = 0;
        std::size_t size;
        std::size_t count;
        Location distances[block_size];
    };

    Known known_[3];
};

/// Hashes one block of a kind whose values need not be contiguous.
template <Needs needs>
void add_values(Checksum<needs>& sum, const WorldReader& world, const KindRow& kind, std::size_t block,
                BlockMask owners) {
    const Type& type = *kind.type;
    Location locations[block_size];
    Batch values{nullptr, 0, 0, 0};
    values.distances = locations;  // as an argument, GCC would warn that they are not written yet
    for (Slot slot = block * block_size; owners != 0; owners >>= 1, ++slot) {
        if (!small_code) {
            slot += lowest_set(owners);
            owners >>= lowest_set(owners);
        }
        if ((owners & 1) == 0) continue;
        if (!needs.lists || kind.reach != Reach::visit) {
            locations[values.count++] = location_of(kind.call.reach(world.state, slot));
            continue;
        }
        // A list's values are collected into a full batch. Any other visited value may be a temporary, so it is hashed
        // at once.
        auto take = [&](void* value) {
            locations[values.count++] = location_of(value);
            if (values.count < block_size && kind.holding == Holding::list) return;
            sum.add(type, values, 0);
            values.count = 0;
        };
        const Fill visitor = Fill::to(take);
        sum.add(kind.call.each(world.state, slot, &visitor));
    }
    if (!needs.lists || values.count != 0) sum.add(type, values, 0);
}

/// Each child's parent and next sibling, which together give the order of the children.
template <Needs needs>
void add_links(Checksum<needs>& sum, const WorldReader& world, const KindRow& kind, std::size_t block,
               BlockMask owners) {
    for (; owners != 0; owners &= owners - 1) {
        const auto [parent, next] = kind.call.tree->link(world.state, block * block_size + lowest_set(owners));
        sum.add(std::uint64_t{parent} << 32 | static_cast<std::uint32_t>(next));
    }
}

/// A value that is nested too deeply is recorded in `failure`, or causes a panic if that is null.
template <Needs needs>
std::uint64_t checksum_of(const WorldReader& world, Failure* failure = nullptr) {
    Checksum<needs> sum;
    add_slots(sum, world);
    const auto require_shallow = [&](const KindRow& kind) {
        if (!needs.calls || !sum.too_deep) return;
        if (failure == nullptr) panic(Fault::too_deep, kind.name);
        if (!failure->failed() && !refuse_depth(*failure)) failure->in_field(kind.name);
    };
    for (const KindRow& kind : world.kinds) {
        if (kind.holding == Holding::shared) add_values(sum, world, kind, 0, 1);
        require_shallow(kind);
    }
    [[maybe_unused]] ColumnCells cells;
    for (std::size_t block = 0; (block = world.next_block(block)) != none; ++block) {
        for (const KindRow& kind : world.kinds) {
            const BlockMask owners = world.owners(kind, block);
            sum.add(owners);
            if (owners == 0 || kind.type == nullptr) continue;
            if (needs.links && kind.holding == Holding::link) {
                add_links(sum, world, kind, block, owners);
            } else if (!small_code && kind.reach == Reach::contiguous) {
                const void* const first = kind.call.reach(world.state, block * block_size + lowest_set(owners));
                sum.add(*kind.type, cells.of(first, owners, kind.type->size), 0);
            } else {
                add_values(sum, world, kind, block, owners);
            }
            require_shallow(kind);
        }
    }
    return sum.value();
}

}  // namespace sloop::detail
