// The fast path for writing and reading a plain type. Its description is flattened into a few runs, which one loop
// handles with no calls and no bounds checks. The bytes are those of encoding.hpp. On bad input it gives up, and
// decoding.hpp then reports the error.
//
//   struct Unit { float x, y; int hull, crew; Entity foe; };
//
//   offset 0: 8 bytes as they are | offset 8: 2 of int | offset 16: 1 of Entity
#pragma once

#include "../../base/basics.hpp"
#include "input.hpp"

namespace sloop::detail {

class FlatType {
public:
    // NOLINTNEXTLINE(*-member-init): a run is written before it is read
    explicit FlatType(const Type* type) noexcept {
        if (small_code || type == nullptr || !type->plain) return;
        size_ = type->size;
        usable_ = add(*type, 0, 1) && most_ <= largest_on_stack;
        seamless_ = count_ == 1 && runs_[0].count * (runs_[0].type != nullptr ? runs_[0].type->size : 1) == size_;
    }

    /// Whether that many bytes are enough for any `count` values. `count` is 64 at most.
    [[nodiscard]] bool fits_in(std::size_t bytes, std::size_t count) const noexcept {
        return usable_ && most_ * count <= bytes;
    }

    // Each of these takes `count` contiguous values.

    [[nodiscard]] SLOOP_NOINLINE std::size_t size_of(const void* values, std::size_t count) const noexcept {
        std::size_t size = 0;
        each_run(count, [&](const Run& run, std::size_t offset, std::size_t length) SLOOP_INLINE_LAMBDA {
            const std::byte* const at = byte_at(values, offset);
            if (run.type == nullptr) size += length;
            else
                each_varint(run, at, length,
                            [&](std::uint64_t number) SLOOP_INLINE_LAMBDA { size += varint_size(number); });
            return true;
        });
        return size;
    }

    /// Returns the end of what it wrote.
    SLOOP_NOINLINE std::byte* write(const void* values, std::size_t count, std::byte* to) const noexcept {
        each_run(count, [&](const Run& run, std::size_t offset, std::size_t length) SLOOP_INLINE_LAMBDA {
            const std::byte* const at = byte_at(values, offset);
            if (run.type == nullptr) copy(std::exchange(to, to + length), at, length);
            else
                each_varint(run, at, length,
                            [&](std::uint64_t number) SLOOP_INLINE_LAMBDA { to = put_varint(to, number); });
            return true;
        });
        return to;
    }

    /// Returns the end of what it read, or null for bad input. If `values` is null, it only checks.
    SLOOP_NOINLINE const std::byte* read(const std::byte* from, void* values, std::size_t count) const noexcept {
        const bool whole = each_run(count, [&](const Run& run, std::size_t at, std::size_t length) SLOOP_INLINE_LAMBDA {
            if (run.type == nullptr) {
                if (values != nullptr) copy(byte_at(values, at), from, length);
                from += length;
            } else if (run.is_int) {
                for (std::uint64_t bits = 0; length > 0; --length, at += 4) {
                    if (!read_varint(from, bits) || bits >> 32 != 0) return false;
                    if (values != nullptr)
                        store_as<std::uint32_t>(byte_at(values, at), static_cast<std::uint64_t>(unzigzag(bits)));
                }
            } else {
                for (std::uint64_t bits = 0; length > 0; --length, at += run.type->size) {
                    if (!read_scalar(*run.type, from, bits)) return false;
                    if (values != nullptr) set_bits(*run.type, byte_at(values, at), bits);
                }
            }
            return true;
        });
        return whole ? from : nullptr;
    }

private:
    static constexpr std::size_t most_runs = SLOOP_HAS_OS ? 32 : 8;

    /// `count` scalars that are written as varints or, if `type` is null, `count` bytes that are copied.
    struct Run {
        const Type* type;
        std::size_t offset;
        std::size_t count;
        /// A signed integer or an enum of 32 bits, which is by far the most common.
        bool is_int;
    };

    /// Calls `f(run, offset, count)` until it returns false. If a value is a single run with no padding, all the values
    /// are joined into one run.
    template <class F>
    SLOOP_INLINE bool each_run(std::size_t count, F f) const noexcept {
        const std::size_t joined = seamless_ ? std::exchange(count, 1) : 1;
        const Run* const end = runs_ + count_;
        for (std::size_t offset = 0; count > 0; --count, offset += size_)
            for (const Run* run = runs_; run != end; ++run)
                if (!f(*run, offset + run->offset, run->count * joined)) return false;
        return true;
    }

    /// Adds the runs for `count` contiguous values. Returns false if the type cannot take the fast path.
    SLOOP_COLD SLOOP_NOINLINE bool add(const Type& type, std::size_t offset, std::size_t count) noexcept {
        if (type.verbatim) return add_run({nullptr, offset, count * type.size, false});
        if (type.is_scalar())
            return type.form != Form::float32 && type.form != Form::float64 &&
                   add_run({&type, offset, count, type.is_signed && type.size == 4});
        for (; count > 0; --count, offset += type.size) {
            if (type.form == Form::array ? !add(*type.parts.element, offset, type.count) : type.count == 0)
                return false;
            for (std::size_t i = 0; type.form == Form::structure && i < type.count; ++i)
                if (!add(*type.parts.members[i].type, offset + (type.parts.members[i].offset & ~const_member), 1))
                    return false;
        }
        return true;
    }

    bool add_run(Run run) noexcept {
        most_ += run.count * (run.type == nullptr ? 1 : longest_varint * (run.type->form == Form::handle ? 2 : 1));
        if (count_ > 0) {
            Run& last = runs_[count_ - 1];
            if (last.type == run.type && last.offset + last.count * (run.type ? run.type->size : 1) == run.offset) {
                last.count += run.count;
                return most_ <= largest_on_stack;
            }
        }
        if (count_ == most_runs) return false;
        runs_[count_++] = run;
        return true;
    }

    /// A call of `memcpy` would cost more than copying a few floats does.
    SLOOP_INLINE static void copy(std::byte* to, const std::byte* from, std::size_t count) noexcept {
        if (count >= 8 && count <= 16) {
            std::memcpy(to, from, 8);
            std::memcpy(to + count - 8, from + count - 8, 8);
        } else if (count >= 4 && count < 8) {
            std::memcpy(to, from, 4);
            std::memcpy(to + count - 4, from + count - 4, 4);
        } else if (count == 1) {
            *to = *from;
        } else {
            std::memcpy(to, from, count);
        }
    }

    /// A bool is 0 or 1, and so is its own varint.
    template <class F>
    SLOOP_INLINE static void each_varint(const Run& run, const std::byte* at, std::size_t count, F f) noexcept {
        if (run.is_int) {
            for (; count > 0; --count, at += 4) f(zigzag(load_as<std::int32_t>(at)));
            return;
        }
        const Type type = *run.type;
        for (; count > 0; --count, at += type.size) {
            const std::uint64_t bits = bits_of(type, at);
            if (type.form == Form::signed_integer || type.form == Form::enumeration) {
                f(zigzag(static_cast<std::int64_t>(bits)));
            } else if (type.form == Form::handle) {
                f(bits >> type.count);
                f(bits & ~(~std::uint64_t{0} << type.count));
            } else {
                f(bits);
            }
        }
    }

    SLOOP_INLINE static bool read_scalar(const Type& type, const std::byte*& from, std::uint64_t& bits) noexcept {
        if (!read_varint(from, bits)) return false;
        if (type.form == Form::handle) {
            std::uint64_t generation = 0;
            if (!read_varint(from, generation) || !holds_handle(type, bits, generation)) return false;
            bits = bits << type.count | generation;
            return true;
        }
        if (type.form == Form::signed_integer || type.form == Form::enumeration)
            bits = static_cast<std::uint64_t>(unzigzag(bits));
        return extended(bits, type.bits, type.is_signed) == bits;
    }

    Run runs_[most_runs];
    std::size_t count_ = 0;
    std::size_t most_ = 0;
    std::size_t size_ = 0;
    bool usable_ = false;
    bool seamless_ = false;
};

/// Removes the lowest run of consecutive slots from a set, which must not be empty. Returns the run's length.
SLOOP_INLINE std::size_t take_stretch(BlockMask& members) noexcept {
    const BlockMask lowest = members & (0 - members);
    const BlockMask above = members + lowest;
    const std::size_t count = (above == 0 ? block_size : lowest_set(above)) - lowest_set(members);
    members &= above;
    return count;
}

}  // namespace sloop::detail
