// The storage of an Indexed kind: a column, and a hash table of its distinct values. The slots that share a value are
// one group, and only its first slot is in the table. Here "red" and "blue" fall into one bucket.
//
//     buckets_      | none |  0   | none | none | none | none | none | none |      two for each slot
//     cells_        | red  | blue | red  | red  |
//     next_group_   |  1   | none |      |      |      the next value of the bucket, by its first slot
//     groups_         0 -> 2 -> 3, and 1
#pragma once

#include "../../base/cells.hpp"
#include "../../layout/storage_concept.hpp"
#include "keys.hpp"
#include "sorted_groups.hpp"

namespace sloop::detail {

template <auto kind, class T, std::size_t capacity>
class ValueIndex : public Holds<T> {
    using Groups = SortedGroups<capacity>;
    using Branch = typename Groups::Branch;

    static constexpr std::size_t buckets_for(std::size_t count) noexcept {
        return count > none / 2 ? count : 2 * count;
    }

public:
    using Reference = const T&;
    using Pointer = const T*;
    static constexpr bool contiguous = true;
    static constexpr bool is_index = true;

    constexpr void bind(Arena& arena, std::size_t count) noexcept {
        cells_.bind(arena, count);
        buckets_.bind(arena, buckets_for(count));
        next_group_.bind(arena, count);
        groups_.bind(arena, count);
    }

    [[nodiscard]] SLOOP_INLINE const T& reach(Slot slot) const noexcept { return cells_[slot]; }

    template <class... Arguments>
    void construct(Slot slot, Arguments&&... arguments) {
        cells_.construct(slot, static_cast<Arguments&&>(arguments)...);
        Branch& root = find(*this, cells_[slot]);
        const Branch rest = root != 0 ? next_group_.items[Groups::slot_of(root)] : Branch{0};
        groups_.join(root, slot);
        next_group_.items[Groups::slot_of(root)] = rest;
    }

    void destroy(Slot slot) noexcept {
        Branch& root = find(*this, cells_[slot]);
        const Branch rest = next_group_.items[Groups::slot_of(root)];
        groups_.leave(root, slot);
        (root != 0 ? next_group_.items[Groups::slot_of(root)] : root) = rest;
        cells_.destroy(slot);
    }

    // For `SortedIterator`.

    [[nodiscard]] const Groups& groups() const noexcept { return groups_; }
    [[nodiscard]] SLOOP_INLINE Branch group_of(const auto&, const T& value) const noexcept {
        return groups_.size() != 0 ? find(*this, value) : Branch{0};
    }

private:
    /// The root of the value's group, or the empty branch at the end of its bucket.
    template <class Self>
    SLOOP_INLINE static auto& find(Self& self, const T& value) noexcept {
        auto* root = &self.buckets_.items[0];
        if constexpr (is_key<T>()) {  // otherwise a static_assert has named the mistake
            root += static_cast<std::size_t>((detail::hash_key(value) >> 32) * self.groups_.size() >> 31);
            while (*root != 0 && !detail::same_key(self.cells_[Groups::slot_of(*root)], value))
                root = &self.next_group_.items[Groups::slot_of(*root)];
        }
        return *root;
    }

    Cells<T, capacity> cells_;
    Array<Branch, buckets_for(capacity)> buckets_;
    Array<Branch, capacity> next_group_;
    Groups groups_;

public:
    using LastingParts =
        PartList<&ValueIndex::cells_, &ValueIndex::buckets_, &ValueIndex::next_group_, &ValueIndex::groups_>;
};

}  // namespace sloop::detail
