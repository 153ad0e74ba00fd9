// The misuses that are caught at compile time. Each check returns whether it passed, and its caller compiles the
// rest only if it did, so that the static_assert is the one error.
#pragma once

#include "../base/cells.hpp"
#include "traits.hpp"

namespace sloop::detail {

/// The kind is registered, and entities can have it.
template <class Traits, auto kind>
constexpr bool check_kind() noexcept {
    constexpr bool of_entities = !Traits::template EntryOf<kind>::shared;
    static_assert(holds_for<TheKind<kind>, of_entities>, "sloop: this kind belongs to the world, not to an entity");
    return Traits::Schema::template check_registered<kind>() && of_entities;
}

/// The same, and users may add, remove and write it.
template <class Traits, auto kind>
constexpr bool check_changeable() noexcept {
    constexpr bool changeable = !Traits::template EntryOf<kind>::derived;
    static_assert(holds_for<TheKind<kind>, changeable>, "sloop: this kind follows its inputs; change those");
    return check_kind<Traits, kind>() && changeable;
}

template <class Traits, auto kind>
constexpr bool check_has_value() noexcept {
    constexpr bool has_value = !Traits::template EntryOf<kind>::is_tag;
    static_assert(holds_for<TheKind<kind>, has_value>, "sloop: a tag has no value");
    return check_kind<Traits, kind>() && has_value;
}

template <class Traits, auto kind>
constexpr bool check_shared() noexcept {
    constexpr bool registered = Traits::Schema::template check_registered<kind>();
    constexpr bool shared = Traits::template EntryOf<kind>::shared;
    static_assert(holds_for < TheKind<kind>, shared || !registered >,
                  "sloop: this kind belongs to an entity; pass its handle");
    return shared;
}

template <class Traits, auto kind, class... Arguments>
constexpr bool check_buildable() noexcept {
    constexpr bool buildable = BuildableFrom<ValueOf<Traits, kind>, Arguments...>;
    static_assert(holds_for<TheKind<kind>, buildable>, "sloop: the component cannot be built from these arguments");
    return buildable;
}

/// `add` may have to replace, which moves.
template <class Traits, auto kind>
constexpr bool check_movable() noexcept {
    constexpr bool movable = std::is_move_constructible_v<std::remove_cv_t<ValueOf<Traits, kind>>>;
    static_assert(holds_for<TheKind<kind>, movable>, "sloop: this component cannot move; use emplace");
    return movable;
}

template <class Traits, auto kind, class... Arguments>
constexpr bool check_emplace() noexcept {
    if constexpr (!check_has_value<Traits, kind>()) return false;
    else if constexpr (!check_changeable<Traits, kind>()) return false;
    else return check_buildable<Traits, kind, Arguments...>();
}

template <auto kind, bool converts>
constexpr bool check_converts() noexcept {
    static_assert(holds_for<TheKind<kind>, converts>, "sloop: the value does not convert to this kind's type");
    return converts;
}

template <class Traits, auto kind, class Value>
constexpr bool check_add() noexcept {
    if constexpr (!check_movable<Traits, kind>()) {
        return false;
    } else if constexpr (!check_has_value<Traits, kind>()) {
        return false;
    } else {
        return check_converts<kind, std::is_convertible_v<Value, ValueOf<Traits, kind>>>() &&
               check_changeable<Traits, kind>();
    }
}

/// `count` values are given for the kinds.
template <class Traits, std::size_t count, auto... kinds>
constexpr bool check_bundle() noexcept {
    using Schema = typename Traits::Schema;
    if constexpr (!(check_changeable<Traits, kinds>() && ...)) {
        return false;
    } else if constexpr (constexpr auto set = Schema::template set_of<kinds...>(); set.size() < sizeof...(kinds)) {
        constexpr auto named = KindTable<typename Traits::Kind, sizeof...(kinds)>{{kinds...}}.sorted();
        static_assert(holds_for<TheKind<named.kinds[named.repeat()]>, false>, "sloop: a kind is named twice");
        return false;
    } else if constexpr (constexpr auto rivals = set & Schema::template displaced_by<set>; !rivals.empty()) {
        static_assert(
            holds_for<KindList<Schema::table.kinds[rivals.nth(0)], Schema::table.kinds[rivals.nth(1)]>, false>,
            "sloop: an entity has only one of these states at a time");
        return false;
    } else if constexpr (constexpr std::size_t wanted = (set - Schema::tags).size(); count == wanted) {
        return true;
    } else if constexpr (count > wanted && wanted < sizeof...(kinds)) {
        return check_has_value<Traits, Schema::table.kinds[(set & Schema::tags).nth(0)]>();
    } else {
        static_assert(holds_for<KindList<kinds...>, count <= wanted>, "sloop: there are more values than kinds");
        static_assert(holds_for<KindList<kinds...>, (count >= wanted)>,
                      "sloop: each kind that is not a tag needs a value");
        return false;
    }
}

}  // namespace sloop::detail
