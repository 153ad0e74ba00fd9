// The misuses that are caught at compile time. Each check returns whether it passed, and its caller compiles the
// rest only if it did, so that the static_assert is the one error.
#pragma once

#include "../base/cells.hpp"
#include "traits.hpp"

namespace sloop::detail {

/// The kinds are registered, and entities can have them.
template <class Traits, auto... kinds>
constexpr bool check_kinds() noexcept {
    using Schema = typename Traits::Schema;
    constexpr bool of_entities = (Schema::template set_of<kinds...>() & Schema::shared).empty();
    static_assert(of_entities, "sloop: this kind belongs to the world, not to an entity");
    return Schema::template check_registered<kinds...>() && of_entities;
}

/// The same, and users may add, remove and write them.
template <class Traits, auto... kinds>
constexpr bool check_changeable() noexcept {
    using Schema = typename Traits::Schema;
    constexpr bool changeable = (Schema::template set_of<kinds...>() & Schema::derived).empty();
    static_assert(changeable, "sloop: this kind follows its inputs; change those");
    return check_kinds<Traits, kinds...>() && changeable;
}

template <class Traits, auto kind>
constexpr bool check_has_value() noexcept {
    constexpr bool has_value = !Traits::template EntryOf<kind>::is_tag;
    static_assert(has_value, "sloop: a tag has no value");
    return check_kinds<Traits, kind>() && has_value;
}

template <class Traits, auto kind>
constexpr bool check_shared() noexcept {
    constexpr bool registered = Traits::Schema::template check_registered<kind>();
    constexpr bool shared = Traits::template EntryOf<kind>::shared;
    static_assert(shared || !registered, "sloop: this kind belongs to an entity; pass its handle");
    return shared;
}

template <class Value, class... Arguments>
constexpr bool check_buildable() noexcept {
    constexpr bool buildable = BuildableFrom<Value, Arguments...>;
    static_assert(buildable, "sloop: the component cannot be built from these arguments");
    return buildable;
}

/// `add` may have to replace, which moves.
template <class... Values>
constexpr bool check_movable() noexcept {
    constexpr bool movable = (std::is_move_constructible_v<std::remove_cv_t<Values>> && ...);
    static_assert(movable, "sloop: this component cannot move; use emplace");
    return movable;
}

template <class Traits, auto kind, class... Arguments>
constexpr bool check_emplace() noexcept {
    if constexpr (!check_has_value<Traits, kind>()) return false;
    else if constexpr (!check_changeable<Traits, kind>()) return false;
    else return check_buildable<ValueOf<Traits, kind>, Arguments...>();
}

template <class Traits, auto kind, class Value>
constexpr bool check_add() noexcept {
    if constexpr (!check_movable<ValueOf<Traits, kind>>()) {
        return false;
    } else if constexpr (!check_has_value<Traits, kind>()) {
        return false;
    } else {
        constexpr bool converts = std::is_convertible_v<Value, ValueOf<Traits, kind>>;
        static_assert(converts, "sloop: the value does not convert to this kind's type");
        return check_changeable<Traits, kind>() && converts;
    }
}

/// `count` values are given for the kinds.
template <class Traits, std::size_t count, auto... kinds>
constexpr bool check_bundle() noexcept {
    using Schema = typename Traits::Schema;
    if constexpr (!check_changeable<Traits, kinds...>()) {
        return false;
    } else {
        constexpr auto set = Schema::template set_of<kinds...>();
        constexpr bool distinct = set.size() == sizeof...(kinds);
        constexpr std::size_t wanted = (set - Schema::tags).size();
        constexpr bool any_tag = wanted < sizeof...(kinds);
        static_assert(distinct, "sloop: a kind is named twice");
        static_assert(!distinct || count <= wanted || !any_tag, "sloop: a tag has no value");
        static_assert(!distinct || count <= wanted || any_tag, "sloop: there are more values than kinds");
        static_assert(!distinct || count >= wanted, "sloop: each kind that is not a tag needs a value");
        return distinct && count == wanted;
    }
}

}  // namespace sloop::detail
