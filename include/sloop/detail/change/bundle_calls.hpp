// The overloads behind `spawn<k...>(values...)` and `add<k...>(entity, values...)`, now or recorded for later.
//
// A braced value such as `{1, 2}` has no type to deduce, and a parameter pack cannot skip the tags among the kinds. So
// there is one overload for each number of values, whose parameters have the types of the kinds that take one. A call
// that may be refused has that twice, for rvalues and for lvalues, and once more for a mix of the two: see `Passing`.
#pragma once

#include "../layout/static_checks.hpp"
#include "add.hpp"
#include "spawn.hpp"

namespace sloop::detail {

/// The most values that one call takes. More overloads would slow the compiling of every large layout.
inline constexpr std::size_t most_values = 32;

template <class Traits, std::size_t count, auto... kinds>
constexpr bool check_bundle_call() noexcept {
    if constexpr (check_bundle<Traits, count, kinds...>()) return (check_movable<Traits, kinds>() && ...);
    else return false;
}

template <OnRefusal policy, auto... kinds, class World, class... Values>
SLOOP_INLINE typename World::Entity checked_spawn([[maybe_unused]] World& world, [[maybe_unused]] Values&&... values) {
    using Traits = typename StateOf<World>::Traits;
    if constexpr (check_bundle_call<Traits, sizeof...(Values), kinds...>())
        return detail::spawn<policy>(world, BundleOf<Traits, kinds...>{}, static_cast<Values&&>(values)...);
    else return {};
}

template <OnRefusal policy, auto... kinds, class World, class... Values>
SLOOP_INLINE bool checked_add([[maybe_unused]] World& world, [[maybe_unused]] typename World::Entity entity,
                              [[maybe_unused]] Values&&... values) {
    using Traits = typename StateOf<World>::Traits;
    if constexpr (check_bundle_call<Traits, sizeof...(Values), kinds...>())
        return detail::add<policy>(world, entity, BundleOf<Traits, kinds...>{}, static_cast<Values&&>(values)...);
    else return false;
}

template <class Traits, class Arguments, auto... kinds>
bool refuse_misfit() noexcept {
    constexpr auto kind = Misfit<Traits, Arguments, kinds...>::kind;
    if constexpr (check_movable<Traits, kind>()) return check_converts<kind, false>();
    else return false;
}

/// One kind with one value is World's own overload, which returns the component.
template <std::size_t values, auto... kinds>
inline constexpr bool is_bundle = sizeof...(kinds) > 1 || (sizeof...(kinds) == 1 && values != 1);

template <class World, class Traits, class Indices>
struct BundleCalls;

// clang-format off
template <class World, class Traits, std::size_t... index>
struct BundleCalls<World, Traits, std::index_sequence<index...>> {
    static constexpr std::size_t count = sizeof...(index);

    template <auto... kinds>
    typename Traits::Entity spawn(Parameter<Traits, Passing::by_value, index, kinds...>... values) {
        return checked_spawn<OnRefusal::panic, kinds...>(static_cast<World&>(*this), std::move(values)...);
    }

    template <auto... kinds>
    typename Traits::Entity try_spawn(Parameter<Traits, Passing::as_rvalue, index, kinds...>... values) {
        return checked_spawn<OnRefusal::give_up, kinds...>(static_cast<World&>(*this), std::move(values)...);
    }

    template <auto... kinds> requires TakesLvalues<Traits, kinds...>
    typename Traits::Entity try_spawn(Parameter<Traits, Passing::as_lvalue, index, kinds...>... values) {
        return checked_spawn<OnRefusal::give_up, kinds...>(static_cast<World&>(*this), std::move(values)...);
    }

    template <auto... kinds> requires is_bundle<count, kinds...>
    void add(typename Traits::Entity entity, Parameter<Traits, Passing::by_value, index, kinds...>... values) {
        checked_add<OnRefusal::panic, kinds...>(static_cast<World&>(*this), entity, std::move(values)...);
    }

    template <auto... kinds> requires is_bundle<count, kinds...>
    bool try_add(typename Traits::Entity entity, Parameter<Traits, Passing::as_rvalue, index, kinds...>... values) {
        return checked_add<OnRefusal::give_up, kinds...>(static_cast<World&>(*this), entity, std::move(values)...);
    }

    template <auto... kinds> requires is_bundle<count, kinds...> && TakesLvalues<Traits, kinds...>
    bool try_add(typename Traits::Entity entity, Parameter<Traits, Passing::as_lvalue, index, kinds...>... values) {
        return checked_add<OnRefusal::give_up, kinds...>(static_cast<World&>(*this), entity, std::move(values)...);
    }
};
// clang-format on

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
        return checked_spawn<OnRefusal::give_up, kinds...>(static_cast<World&>(*this),
                                                           static_cast<Values&&>(values)...);
    }

    template <auto... kinds, class... Values>
    requires is_bundle<sizeof...(Values), kinds...> && NeedsForwarding<Traits, List<Values...>, kinds...>
    bool try_add(typename Traits::Entity entity, Values&&... values) {
        return checked_add<OnRefusal::give_up, kinds...>(static_cast<World&>(*this), entity,
                                                         static_cast<Values&&>(values)...);
    }

    // These take the calls with a value of the wrong type, so that the error names its kind.
    // clang-format off
    template <auto... kinds, class... Values> requires HasMisfit<Traits, List<Values...>, kinds...>
    typename Traits::Entity spawn(Values&&...) { return refuse_misfit<Traits, List<Values...>, kinds...>(), typename Traits::Entity{}; }

    template <auto... kinds, class... Values> requires HasMisfit<Traits, List<Values...>, kinds...>
    typename Traits::Entity try_spawn(Values&&...) { return refuse_misfit<Traits, List<Values...>, kinds...>(), typename Traits::Entity{}; }

    template <auto... kinds, class... Values> requires is_bundle<sizeof...(Values), kinds...> && HasMisfit<Traits, List<Values...>, kinds...>
    void add(typename Traits::Entity, Values&&...) { refuse_misfit<Traits, List<Values...>, kinds...>(); }

    template <auto... kinds, class... Values> requires is_bundle<sizeof...(Values), kinds...> && HasMisfit<Traits, List<Values...>, kinds...>
    bool try_add(typename Traits::Entity, Values&&...) { return refuse_misfit<Traits, List<Values...>, kinds...>(); }
    // clang-format on
};

}  // namespace sloop::detail
