// What a blueprint holds: a set of kinds, and a cell for each kind that it has room for.
//
//     | position | unbuilt | health | unbuilt | kinds: {position, health, enemy} |
#pragma once

#include "../common/world_types.hpp"

namespace sloop::detail {

template <class Traits, class... Entries>
constexpr auto plain_among(List<Entries...>) noexcept {
    return Traits::Set::of(
        {moves_by_copy<ValueOf<Traits, Entries::kind>> ? Traits::template rank<Entries> : none..., none});
}

template <class Traits, auto kind>
constexpr bool check_fits_blueprint() noexcept {
    constexpr bool plain = moves_by_copy<ValueOf<Traits, kind>>;
    static_assert(holds_for<TheKind<kind>, plain>, "sloop: a Blueprint holds only trivially copyable components");
    return plain;
}

/// The kinds that a blueprint has a cell for.
template <class Traits, auto... kinds>
constexpr auto blueprint_kinds() noexcept {
    using Schema = typename Traits::Schema;
    constexpr auto valued = Schema::all - Schema::tags - Schema::shared - Schema::derived;
    if constexpr (sizeof...(kinds) == 0) return plain_among<Traits>(typename Traits::template EntriesIn<valued>{});
    else if constexpr (((check_changeable<Traits, kinds>() && check_fits_blueprint<Traits, kinds>()) && ...))
        return Schema::template set_of<kinds...>() & valued;
    else return typename Traits::Set{};
}

template <class Traits, auto... kinds>
using BlueprintEntries = typename Traits::template EntriesIn<blueprint_kinds<Traits, kinds...>()>;

/// A union, so that T needs no default constructor.
template <auto kind, class T>
struct BlueprintCell {
    union {
        NoCell nothing;
        T value;
    };

    constexpr BlueprintCell() noexcept : nothing{} {}
    constexpr explicit BlueprintCell(const T& given) noexcept : value(given) {}
};

template <class Traits, class Entries>
struct BlueprintValues;

template <class Traits, class... Entries>
struct BlueprintValues<Traits, List<Entries...>> : BlueprintCell<Entries::kind, ValueOf<Traits, Entries::kind>>... {
    template <auto kind>
    using Cell = BlueprintCell<kind, ValueOf<Traits, kind>>;

    template <auto kind>
    static constexpr bool check_room() noexcept {
        if constexpr (!check_has_value<Traits, kind>()) return false;
        else if constexpr (!check_changeable<Traits, kind>()) return false;
        else if constexpr (!check_fits_blueprint<Traits, kind>()) return false;
        else {
            constexpr bool room = ((Entries::kind == kind) || ...);
            static_assert(holds_for<TheKind<kind>, room>,
                          "sloop: this kind is not among those that the Blueprint names");
            return room;
        }
    }

    template <auto kind>
    [[nodiscard]] constexpr const ValueOf<Traits, kind>& get() const noexcept {
        return static_cast<const Cell<kind>&>(*this).value;
    }

    /// It rebuilds every cell, because a type with a const member cannot be assigned.
    template <auto kind>
    [[nodiscard]] constexpr BlueprintValues with(const ValueOf<Traits, kind>& given) const noexcept {
        constexpr auto added = Traits::Schema::template set_of<kind>();
        return {cell_for<Entries::kind>(Cell<kind>(given))..., kinds | added};
    }

    template <auto kind, class Given>
    [[nodiscard]] constexpr Cell<kind> cell_for([[maybe_unused]] const Given& given) const noexcept {
        if constexpr (std::is_same_v<Given, Cell<kind>>) return given;
        else return *this;
    }

    typename Traits::Set kinds;
};

/// Lets `spawn` read a blueprint.
struct BlueprintAccess {
    template <class Blueprint>
    static constexpr const auto& values(const Blueprint& blueprint) noexcept {
        return blueprint.values_;
    }
};

}  // namespace sloop::detail
