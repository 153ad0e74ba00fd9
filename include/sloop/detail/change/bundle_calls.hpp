// World's `spawn<k...>(values...)` and `add<k...>(entity, values...)`.
//
// A braced value has no type to deduce, and a parameter pack cannot skip the tags among the kinds. So World inherits
// one overload for each number of values, whose parameters have the types of the kinds that take one.
#pragma once

#include "../layout/static_checks.hpp"
#include "spawn.hpp"

namespace sloop::detail {

/// More would slow the compiling of every large layout.
inline constexpr std::size_t most_values = 32;

template <class Traits, std::size_t count, auto... kinds>
constexpr bool check_bundle_call() noexcept {
    if constexpr (check_bundle<Traits, count, kinds...>())
        return []<class... Entries>(List<Entries...>) {
            return check_movable<typename Traits::template Value<Entries>...>();
        }(typename Bundle<Traits, kinds...>::Valued{});
    else return false;
}

template <class World, class Traits, class Indices>
class BundleCalls;

template <class World, class Traits, std::size_t... index>
class BundleCalls<World, Traits, std::index_sequence<index...>> {
    using Entity = typename Traits::Entity;

    template <auto... kinds>
    static constexpr bool valid = check_bundle_call<Traits, sizeof...(index), kinds...>();

    /// One kind with one value is World's own overload, which returns the component.
    template <auto... kinds>
    static constexpr bool is_bundle = sizeof...(kinds) > 1 || (sizeof...(kinds) == 1 && sizeof...(index) != 1);

public:
    /// Makes an entity. It takes one value for each kind that is not a tag, and panics if there is no room.
    template <auto... kinds>
    Entity spawn([[maybe_unused]] Parameter<Traits, Passing::by_value, index, kinds...>... values) {
        if constexpr (valid<kinds...>)
            return detail::spawn<OnRefusal::panic, kinds...>(static_cast<World&>(*this), std::move(values)...);
        else return {};
    }

    /// Gives null, and changes nothing, if there is no room.
    template <auto... kinds>
    Entity try_spawn([[maybe_unused]] Parameter<Traits, Passing::as_rvalue, index, kinds...>... values) {
        if constexpr (valid<kinds...>)
            return detail::spawn<OnRefusal::give_up, kinds...>(static_cast<World&>(*this), std::move(values)...);
        else return {};
    }

    template <auto... kinds>
    requires TakesLvalues<Traits, kinds...> Entity
    try_spawn([[maybe_unused]] Parameter<Traits, Passing::as_lvalue, index, kinds...>... values) {
        if constexpr (valid<kinds...>)
            return detail::spawn<OnRefusal::give_up, kinds...>(static_cast<World&>(*this), std::move(values)...);
        else return {};
    }

    /// Adds a tag or a bundle, all or nothing. Kinds that are there already are replaced.
    template <auto... kinds>
    requires is_bundle<kinds...>
    void add([[maybe_unused]] Entity entity,
             [[maybe_unused]] Parameter<Traits, Passing::by_value, index, kinds...>... values) {
        if constexpr (valid<kinds...>)
            detail::add<OnRefusal::panic, kinds...>(static_cast<World&>(*this), entity, std::move(values)...);
    }

    template <auto... kinds>
    requires is_bundle<kinds...>
    bool try_add([[maybe_unused]] Entity entity,
                 [[maybe_unused]] Parameter<Traits, Passing::as_rvalue, index, kinds...>... values) {
        if constexpr (valid<kinds...>)
            return detail::add<OnRefusal::give_up, kinds...>(static_cast<World&>(*this), entity, std::move(values)...);
        else return false;
    }

    template <auto... kinds>
    requires is_bundle<kinds...> && TakesLvalues<Traits, kinds...>
    bool try_add([[maybe_unused]] Entity entity,
                 [[maybe_unused]] Parameter<Traits, Passing::as_lvalue, index, kinds...>... values) {
        if constexpr (valid<kinds...>)
            return detail::add<OnRefusal::give_up, kinds...>(static_cast<World&>(*this), entity, std::move(values)...);
        else return false;
    }
};

/// The numbers of values that a layout's bundles can have, and one more, whose overload names the mistake.
template <class Traits>
using ValueCounts =
    std::make_index_sequence<(Traits::Schema::count < most_values ? Traits::Schema::count + 1 : most_values) + 1>;

template <class World, class Traits, class Counts = ValueCounts<Traits>>
struct AllBundleCalls;

template <class World, class Traits, std::size_t... count>
struct SLOOP_EMPTY_BASES AllBundleCalls<World, Traits, std::index_sequence<count...>>
    : BundleCalls<World, Traits, std::make_index_sequence<count>>... {
    using BundleCalls<World, Traits, std::make_index_sequence<count>>::spawn...;
    using BundleCalls<World, Traits, std::make_index_sequence<count>>::try_spawn...;
    using BundleCalls<World, Traits, std::make_index_sequence<count>>::add...;
    using BundleCalls<World, Traits, std::make_index_sequence<count>>::try_add...;

    template <auto... kinds, class... Values>
    requires NeedsForwarding<Traits, List<Values...>, kinds...>
    typename Traits::Entity try_spawn(Values&&... values) {
        if constexpr (check_bundle_call<Traits, sizeof...(Values), kinds...>())
            return detail::spawn<OnRefusal::give_up, kinds...>(static_cast<World&>(*this),
                                                               static_cast<Values&&>(values)...);
        else return {};
    }

    template <auto... kinds, class... Values>
    requires(sizeof...(kinds) > 1 &&
             NeedsForwarding<Traits, List<Values...>, kinds...>) bool try_add(typename Traits::Entity entity,
                                                                              Values&&... values) {
        if constexpr (check_bundle_call<Traits, sizeof...(Values), kinds...>())
            return detail::add<OnRefusal::give_up, kinds...>(static_cast<World&>(*this), entity,
                                                             static_cast<Values&&>(values)...);
        else return false;
    }
};

}  // namespace sloop::detail
