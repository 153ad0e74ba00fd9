// A bundle: the kinds that one call spawns or adds.
#pragma once

#include "../state/placement.hpp"
#include "traits.hpp"

namespace sloop::detail {

/// Counts only the kinds that steer placement, so that the others change no handle even by their rank.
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

template <class Traits, auto... kinds>
struct Bundle {
    using Schema = typename Traits::Schema;

    static constexpr auto all = Schema::template set_of<kinds...>();
    static constexpr auto tags = all & Schema::tags;
    static constexpr auto valued = all - Schema::tags;
    static constexpr BundleKey key = key_of<Schema>(all);
    static constexpr bool calls_back = Traits::calls_back(all);

    using Named = List<typename Traits::template EntryOf<kinds>...>;
    /// The entries that take a value, in the order of the call.
    using Valued = Keep<Named, !Traits::template EntryOf<kinds>::is_tag...>;
    using Watched = Keep<Named, Traits::template watched<typename Traits::template EntryOf<kinds>>...>;
};

/// Whether moving from a T leaves it as it was.
template <class T>
inline constexpr bool moves_by_copy = std::is_trivially_copyable_v<T>&& std::is_copy_constructible_v<T>;

/// How a bundle call takes a value that a move would empty. A call that may be refused takes it by reference, so that
/// the caller still has it afterwards. A value that can only move is always an rvalue.
enum class Passing { by_value, as_rvalue, as_lvalue };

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

/// The type of a bundle call's value number `index`.
template <class Traits, Passing passing, std::size_t index, auto... kinds>
using Parameter =
    typename decltype(parameter_at<Traits, passing, index>(typename Bundle<Traits, kinds...>::Valued{}))::type;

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
concept NeedsForwarding = needs_forwarding<Traits>(typename Bundle<Traits, kinds...>::Valued{}, Arguments{});

}  // namespace sloop::detail
