// The largest size that a fixed world's snapshot can have. It mirrors description.hpp, encoding.hpp and saving.hpp with
// templates, because a `Type`'s calls cannot run at compile time.
#pragma once

#include "saving.hpp"

namespace sloop::detail {

/// The most bytes that a type's description and one of its values can take.
struct Bound {
    std::size_t description;
    std::size_t value;
};

template <class T>
constexpr Bound bound_for();

constexpr std::size_t name_size(const char* name) noexcept {
    std::size_t size = 0;
    while (name[size] != '\0') ++size;
    return varint_size(size) + size;
}

/// Adds up a structure's fields. It serves as the `field` of a `Fields::visit`.
struct FieldBounds {
    template <class Value>
    constexpr void add(const char* name) {
        add(name, bound_for<std::remove_cvref_t<Value>>());
    }

    constexpr void add(const char* name, Bound field) noexcept {
        total.description += name_size(name) + field.description;
        total.value += field.value;
    }

    template <class Value>
    constexpr void operator()(const char* name, Value&&) {
        add<Value>(name);
    }

    template <class Whole, class Probe, class Value>
    constexpr void bit_field(const char* name, Value&) {
        add<Value>(name);
    }

    [[nodiscard]] constexpr unsigned version() const noexcept { return present; }

    unsigned present;
    Bound total{2 + varint_size(present), 0};
};

template <class T>
constexpr Bound structure_bound() {
    FieldBounds fields{version_of<T>()};
    if constexpr (Visited<T>) {
        const T value = blank<T>();
        visit_fields(fields, value);
    } else {
        [&]<class... Members>(List<Members...>) {
            [[maybe_unused]] const Position* position = MembersOf<T>::positions;
            (fields.add<Members>(position++->name), ...);
        }(typename MembersOf<T>::Types{});
    }
    return {fields.total.description, fields.total.value == 0 ? 1 : fields.total.value};
}

template <class... Alternatives, std::size_t... index>
constexpr Bound variant_bound(List<Alternatives...>, std::index_sequence<index...>) {
    Bound total{(2 + ... + name_size(alternative_name<index, Alternatives...>.text)), 0};
    for (const Bound each : {bound_for<std::remove_cv_t<Alternatives>>()...})
        total = {total.description + each.description, each.value > total.value ? each.value : total.value};
    return {total.description, 1 + total.value};
}

template <class T>
constexpr Bound bound_for() {
    constexpr Form form = saved_form<T>();
    constexpr bool bounded = form != Form::string && (form != Form::sequence || bound_of<T> != none);
    static_assert(bounded, "sloop: a snapshot with a string or a vector has no largest size; use snapshot_size");
    if constexpr (!bounded) {
        return {};
    } else if constexpr (form == Form::signed_integer || form == Form::unsigned_integer || form == Form::enumeration) {
        const Type& type = About<T, Use::look>::type;
        Bound bound{type.count == 0 ? 1 : 1 + varint_size(type.count), groups_of(7, sizeof(T) * 8 + 1)};
        for (std::size_t i = 0; i < type.count; ++i)
            bound.description +=
                name_size(type.parts.enumerators[i].name) + varint_size(zigzag(type.parts.enumerators[i].number));
        return bound;
    } else if constexpr (form == Form::handle) {
        return {1, groups_of(7, T::index_bits) + groups_of(7, T::generation_bits)};
    } else if constexpr (form == Form::array) {
        const Bound element = bound_for<ElementOf<T>>();
        return {1 + varint_size(ArrayOf<T>::size) + element.description, ArrayOf<T>::size * element.value};
    } else if constexpr (form == Form::sequence || form == Form::optional) {
        constexpr std::size_t most = form == Form::optional ? 1 : bound_of<T>;
        const Bound element = bound_for<ElementOf<T>>();
        return {1 + element.description, varint_size(most) + most * element.value};
    } else if constexpr (form == Form::structure) {
        return structure_bound<T>();
    } else if constexpr (form == Form::variant) {
        return variant_bound(ArgumentsOf<T>{}, std::make_index_sequence<ArgumentsOf<T>::size>{});
    } else {
        return {1, sizeof(T)};
    }
}

template <class State, class Entry>
constexpr std::size_t most_kind_bytes() {
    using Storage = StorageOf<State, Entry>;
    constexpr Holding holding = holding_of<State, Entry>();
    constexpr std::size_t capacity = State::fixed_capacity;
    std::size_t size = 1;
    if constexpr (holding == Holding::link) size += 2 * varint_size(capacity) * capacity;
    else if constexpr (holding != Holding::shared) size += groups_of(block_size, capacity) * sizeof(BlockMask);
    if constexpr (holding != Holding::link && holding != Holding::tag) {
        const Bound bound = bound_for<SavedValue<State, Entry>>();
        std::size_t cells = holding == Holding::shared ? 1 : capacity;
        if constexpr (Counted<Storage>) cells = Storage::cells_at(capacity);
        // A list's length takes no more bytes than the list has values.
        size += bound.description + cells * (bound.value + (holding == Holding::list ? 1 : 0));
    }
    return name_size(kind_name<Entry>) + varint_size(size) + size;
}

template <class State, class... Entries>
constexpr std::size_t most_snapshot_bytes(List<Entries...>) {
    constexpr std::size_t capacity = State::fixed_capacity;
    static_assert(capacity != dynamic, "sloop: a dynamic world's snapshot has no largest size; use snapshot_size");
    if constexpr (capacity == dynamic) {
        return 0;
    } else {
        constexpr std::size_t blocks = groups_of(block_size, capacity);
        std::size_t size = header_size + varint_size(capacity) + 1 + varint_size(sizeof...(Entries)) + trailer_size;
        size += capacity > small_world ? lanes_for(blocks) * sizeof(BundleKey) + blocks : 0;
        size += blocks * sizeof(BlockMask) + capacity * groups_of(7, State::Entity::generation_bits);
        for (const std::size_t kind : {most_kind_bytes<State, Entries>()..., std::size_t{0}}) size += kind;
        return size;
    }
}

template <class State>
struct MostSnapshotBytes {
    // NOLINTNEXTLINE(*-explicit-*)
    constexpr operator std::size_t() const { return most_snapshot_bytes<State>(Saved<State>{}); }
};

/// Returns a number if the compiler can compute it, and otherwise an object that computes it on conversion. A variable
/// that was initialised at start-up could be read too early, by another initialiser.
template <class State>
constexpr auto snapshot_bound() {
    if constexpr (requires { typename std::integral_constant<std::size_t, MostSnapshotBytes<State>{}>; })
        return std::size_t{MostSnapshotBytes<State>{}};
    else return MostSnapshotBytes<State>{};
}

}  // namespace sloop::detail
