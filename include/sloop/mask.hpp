// A set of kinds, known at run time. Name it as World::Mask; worlds of one Layout share the type.
#pragma once

#include "detail/base/enter.hpp"

#include <initializer_list>

#include "detail/base/panic.hpp"
#include "detail/layout/schema.hpp"

namespace sloop::detail {

/// Passing a kind that is not in the Layout panics.
template <class Schema>
class Mask {
    using Kind = typename Schema::KindType;
    using Set = typename Schema::Set;

public:
    constexpr Mask() noexcept = default;

    SLOOP_ALWAYS_INLINE constexpr Mask(std::initializer_list<Kind> kinds) {
        for (const Kind kind : kinds) insert(kind);
    }

    [[nodiscard]] constexpr bool contains(Kind kind) const { return set_.has(rank_of(kind)); }
    SLOOP_ALWAYS_INLINE constexpr void insert(Kind kind) { set_.insert(rank_of(kind)); }
    constexpr void erase(Kind kind) { set_.erase(rank_of(kind)); }
    [[nodiscard]] constexpr std::size_t size() const noexcept { return set_.size(); }
    [[nodiscard]] constexpr bool empty() const noexcept { return set_.empty(); }

    friend constexpr bool operator==(const Mask& a, const Mask& b) noexcept { return a.set_ == b.set_; }
    friend constexpr Mask operator|(const Mask& a, const Mask& b) noexcept { return Mask(a.set_ | b.set_); }
    friend constexpr Mask operator&(const Mask& a, const Mask& b) noexcept { return Mask(a.set_ & b.set_); }

private:
    friend struct MaskSets;

    constexpr explicit Mask(const Set& set) noexcept : set_(set) {}

    SLOOP_ALWAYS_INLINE static constexpr std::size_t rank_of(Kind kind) {
        const std::size_t rank = Schema::rank_of(kind);
        require(rank != none, Fault::unknown_kind);
        return rank;
    }

    Set set_;
};

/// Converts between a `Mask` and the `KindSet` inside it.
struct MaskSets {
    template <class Schema>
    static constexpr const typename Schema::Set& of(const Mask<Schema>& mask) noexcept {
        return mask.set_;
    }

    template <class Schema>
    static constexpr Mask<Schema> to_mask(const typename Schema::Set& set) noexcept {
        return Mask<Schema>(set);
    }
};

}  // namespace sloop::detail

#include "detail/base/leave.hpp"
