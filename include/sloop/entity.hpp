// The handle that names an entity: a slot, and which of that slot's occupants is meant.
//
//     | index | generation |      one unsigned integer, with the generation in the low bits; all zero is null
#pragma once

#include "detail/base/enter.hpp"

#include <compare>

#include "detail/base/basics.hpp"

namespace sloop {

/// All zero is null. Generations start at 1, so no entity is ever null. Handles sort by index, then by generation.
template <unsigned index_width, unsigned generation_width>
class BasicEntity {
    static_assert(index_width >= 1 && index_width <= 32 && generation_width >= 1 && generation_width <= 32,
                  "sloop: a handle has 1 to 32 index bits and 1 to 32 generation bits");

public:
    static constexpr unsigned index_bits = index_width;
    static constexpr unsigned generation_bits = generation_width;

    using Bits = detail::UnsignedOf<index_bits + generation_bits>;

    constexpr BasicEntity() noexcept = default;

    /// The inverse of `bits()`. Any value is safe: one that no world issued is a stale handle.
    [[nodiscard]] SLOOP_INLINE static constexpr BasicEntity from_bits(Bits bits) noexcept {
        BasicEntity entity;
        entity.bits_ = static_cast<Bits>(bits & (~std::uint64_t{0} >> (64 - index_bits - generation_bits)));
        return entity;
    }

    /// The handle as one integer, with the index in the high bits and the generation in the low bits.
    [[nodiscard]] SLOOP_INLINE constexpr Bits bits() const noexcept { return bits_; }

    [[nodiscard]] SLOOP_INLINE constexpr std::uint32_t index() const noexcept {
        return static_cast<std::uint32_t>(bits_ >> generation_bits);
    }

    [[nodiscard]] SLOOP_INLINE constexpr std::uint32_t generation() const noexcept {
        return static_cast<std::uint32_t>(bits_) & (~std::uint32_t{0} >> (32 - generation_bits));
    }

    /// Whether it is not null. Only a world can tell whether it is alive.
    SLOOP_INLINE constexpr explicit operator bool() const noexcept { return bits_ != 0; }

    friend constexpr auto operator<=>(const BasicEntity&, const BasicEntity&) noexcept = default;

private:
    Bits bits_ = 0;
};

using Entity = BasicEntity<32, 32>;

namespace detail {

template <class T>
inline constexpr bool is_handle = false;

template <unsigned index_bits, unsigned generation_bits>
inline constexpr bool is_handle<BasicEntity<index_bits, generation_bits>> = true;

template <class Handle>
SLOOP_ALWAYS_INLINE constexpr Handle make_handle(Slot slot, std::uint32_t generation) noexcept {
    using Wide = std::common_type_t<typename Handle::Bits, Slot>;  // a 32-bit chip stays in one register if it can
    const Wide bits = static_cast<Wide>(slot) << Handle::generation_bits | generation;
    return Handle::from_bits(static_cast<typename Handle::Bits>(bits));
}

/// Whether the handle's index bits can name every slot of that capacity.
template <class Handle>
constexpr bool can_index(std::size_t capacity) noexcept {
    return std::uint64_t{capacity} <= std::uint64_t{1} << Handle::index_bits;
}

}  // namespace detail
}  // namespace sloop

#include "detail/base/leave.hpp"
