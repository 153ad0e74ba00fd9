// A bundle is the set of kinds that one call spawns or adds. This file works out its key and its parameters.
#pragma once

#include "traits.hpp"

namespace sloop::detail {

/// A hash of the kinds that an entity is spawned with, which decides its block. It is never zero.
using BundleKey = std::uint32_t;

/// Hashes only the kinds whose entry has `places` set, so that adding any other kind to a layout changes no handle.
template <class Schema>
constexpr BundleKey key_of(const typename Schema::Set& kinds) noexcept {
    BundleKey hash = 0;
    BundleKey position = 0;
    for (std::size_t rank = 0; rank < Schema::count; ++rank) {
        if (!Schema::placing.has(rank)) continue;
        ++position;
        if (!kinds.has(rank)) continue;
        hash = (hash + position) * 0x9e3779b1U;
        hash ^= hash >> 15;
    }
    return hash | 0x80000000U;
}

/// `ValuedEntries` lists the entries that take a value, in the order of the call.
template <class Traits, class ValuedEntries, auto... kinds>
struct Bundle {
    using Valued = ValuedEntries;
    using Named = List<EntryOf<Traits, kinds>...>;
    using Watched = Keep<Named, Traits::template watched<EntryOf<Traits, kinds>>...>;

    static constexpr auto all = Traits::Schema::template set_of<kinds...>();
    static constexpr auto valued = all - Traits::Schema::tags;
    /// The tags that adding it removes.
    static constexpr auto displaced = Traits::Schema::template displaced_by<all>;
};

template <class Traits, auto... kinds>
using BundleOf = Bundle<Traits, Keep<List<EntryOf<Traits, kinds>...>, !EntryOf<Traits, kinds>::is_tag...>, kinds...>;

/// Whether moving from a T leaves it as it was.
template <class T>
inline constexpr bool moves_by_copy = std::is_trivially_copyable_v<T>&& std::is_copy_constructible_v<T>;

/// How a bundle call takes a value that is not `moves_by_copy`. A call that may be refused takes it by reference, so
/// that the caller still has it afterwards. A move-only value is always taken as an rvalue.
enum class Passing { by_value, as_rvalue, as_lvalue };

/// The parameter type for one value, wrapped in `std::type_identity`.
template <class Value, Passing passing>
constexpr auto parameter_for() noexcept {
    if constexpr (moves_by_copy<Value>) return std::type_identity<Value>{};
    else if constexpr (passing == Passing::as_rvalue || !copyable<Value>) return std::type_identity<Value&&>{};
    else return std::type_identity<std::conditional_t<passing == Passing::by_value, Value, const Value&>>{};
}

template <class Traits, Passing passing, std::size_t index, class... Entries>
constexpr auto parameter_at(List<Entries...>) noexcept {
    if constexpr (index >= sizeof...(Entries)) return std::type_identity<Anything>{};
    else return parameter_for<std::remove_cv_t<typename Traits::template Value<Nth<index, Entries...>>>, passing>();
}

/// The type of a bundle call's value number `index`. It is a class, because Clang would take seconds to expand an alias
/// in the parameters of every overload.
template <class Traits, Passing passing, std::size_t index, auto... kinds>
struct ParameterAt : decltype(parameter_at<Traits, passing, index>(typename BundleOf<Traits, kinds...>::Valued{})) {};

template <class Traits, Passing passing, std::size_t index, auto... kinds>
using Parameter = typename ParameterAt<Traits, passing, index, kinds...>::type;

/// Whether some value of the bundle is passed in another way as an lvalue than as an rvalue.
template <class Traits, auto... kinds>
concept TakesLvalues =
    (std::is_lvalue_reference_v<typename decltype(parameter_for<ValueOf<Traits, kinds>, Passing::as_lvalue>())::type> ||
     ...);

/// Whether typed parameters would copy or convert an rvalue among these arguments, where it should be moved.
template <class Traits, class... Entries, class... Arguments>
constexpr bool needs_forwarding(List<Entries...>, List<Arguments...>) noexcept {
    if constexpr (sizeof...(Entries) != sizeof...(Arguments)) return false;
    else
        return (std::is_convertible_v<Arguments, ValueOf<Traits, Entries::kind>> && ...) &&
               ((std::is_class_v<Arguments> && !moves_by_copy<Arguments>) || ...) &&
               !((moves_by_copy<ValueOf<Traits, Entries::kind>> ||
                  std::is_same_v<Arguments, ValueOf<Traits, Entries::kind>>)&&...);
}

template <class Traits, class Arguments, auto... kinds>
concept NeedsForwarding = needs_forwarding<Traits>(typename BundleOf<Traits, kinds...>::Valued{}, Arguments{});

/// Whether the argument may convert. An integer might be a literal 0, which converts to a pointer.
template <class Argument, class Value>
concept MayConvert = std::is_convertible_v<Argument, Value> ||
    (std::is_integral_v<Argument>&& std::is_convertible_v<std::nullptr_t, Value>);

/// The first entry whose argument has the wrong type, or void. A wrong number of them is reported elsewhere.
template <class Traits, class... Entries, class... Arguments>
constexpr auto misfit_among(List<Entries...>, List<Arguments...>) noexcept {
    if constexpr (sizeof...(Entries) != sizeof...(Arguments)) return std::type_identity<void>{};
    else
        return std::type_identity<
            Nth<nth_true<!MayConvert<Arguments, ValueOf<Traits, Entries::kind>>..., true>(0), Entries..., void>>{};
}

template <class Traits, class Arguments, auto... kinds>
using Misfit =
    typename decltype(misfit_among<Traits>(typename BundleOf<Traits, kinds...>::Valued{}, Arguments{}))::type;

template <class Traits, class Arguments, auto... kinds>
concept HasMisfit = !std::is_void_v<Misfit<Traits, Arguments, kinds...>>;

}  // namespace sloop::detail
