// The largest snapshot that a fixed world can have. It mirrors encoding.hpp and saving.hpp.
#pragma once

#include "saving.hpp"

namespace sloop::detail {

/// The most bytes that a T can take.
template <class T>
constexpr std::size_t most_bytes() {
    constexpr Form form = saved_form<T>();
    static_assert(form != Form::string && form != Form::sequence,
                  "sloop: a snapshot with a string or a vector has no largest size; use snapshot_size");
    if constexpr (form == Form::signed_integer || form == Form::unsigned_integer || form == Form::enumeration) {
        return groups_of(7, sizeof(T) * 8 + 1);
    } else if constexpr (form == Form::handle) {
        return groups_of(7, T::index_bits) + groups_of(7, T::generation_bits);
    } else if constexpr (form == Form::array) {
        return ArrayOf<T>::size * most_bytes<ElementOf<T>>();
    } else if constexpr (form == Form::optional) {
        return 1 + most_bytes<ElementOf<T>>();
    } else if constexpr (form == Form::structure) {
        std::size_t total = 0;
        each_field_type<T>([&]<class Member>(const char*, std::type_identity<Member>) {
            total += most_bytes<Member>();
            return true;
        });
        return total == 0 ? 1 : total;
    } else {
        return sizeof(T);
    }
}

template <class State, class Entry>
constexpr std::size_t most_kind_bytes() {
    using Storage = typename State::template Storage<Entry>;
    constexpr Holding holding = holding_of<State, Entry>();
    constexpr std::size_t capacity = State::fixed_capacity;
    Counter count;
    put_description<State, Entry>(count);
    if constexpr (holding == Holding::link) {
        Counter index;
        index.varint(capacity);
        count.size += 2 * index.size * capacity;
    } else if constexpr (holding == Holding::shared) {
        count.size += most_bytes<SavedValue<State, Entry>>();
    } else {
        count.size += groups_of(block_size, capacity) * sizeof(BlockMask);
        if constexpr (holding != Holding::tag) {
            std::size_t cells = capacity;
            if constexpr (Counted<Storage>) cells = Storage::cells_at(capacity);
            // A list's length takes no more bytes than the list has values.
            count.size += cells * (most_bytes<SavedValue<State, Entry>>() + (holding == Holding::list ? 1 : 0));
        }
    }
    count.varint(count.size);
    put_name(count, kind_name<Entry>);
    return count.size;
}

template <class State, class... Entries>
constexpr std::size_t most_snapshot_bytes(List<Entries...>) {
    constexpr std::size_t capacity = State::fixed_capacity;
    static_assert(capacity != dynamic, "sloop: a dynamic world's snapshot has no largest size; use snapshot_size");
    if constexpr (capacity == dynamic) {
        return 0;
    } else {
        Counter count;
        count.varint(capacity);
        count.byte(most_lanes);
        count.varint(sizeof...(Entries));
        count.size += capacity > small_world ? most_lanes * sizeof(BundleKey) + groups_of(block_size, capacity) : 0;
        count.size += groups_of(block_size, capacity) * sizeof(BlockMask) +
                      capacity * groups_of(7, State::Entity::generation_bits);
        return ((header_size + count.size + trailer_size) + ... + most_kind_bytes<State, Entries>());
    }
}

template <class State>
struct MostSnapshotBytes {
    // NOLINTNEXTLINE(*-explicit-*)
    constexpr operator std::size_t() const { return most_snapshot_bytes<State>(Saved<State>{}); }
};

/// A number if the compiler can work it out, or else what works it out when asked. A variable that was initialised at
/// start-up could be read too early, by another initialiser.
template <class State>
constexpr auto snapshot_bound() {
    if constexpr (requires { typename std::integral_constant<std::size_t, MostSnapshotBytes<State>{}>; })
        return std::size_t{MostSnapshotBytes<State>{}};
    else return MostSnapshotBytes<State>{};
}

}  // namespace sloop::detail
