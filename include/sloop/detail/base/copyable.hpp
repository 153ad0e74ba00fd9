// Whether a type can really be copied. `std::is_copy_constructible` is true for a `std::vector` of `std::unique_ptr`
// and for every struct that holds one, although copying them does not compile. So this looks inside.
#pragma once

#include "panic.hpp"
#include "types.hpp"

namespace sloop {

/// Specialise it as true for a class that declares a copy constructor which does not compile, such as one with a
/// private `std::vector<std::unique_ptr<T>>`. sloop sees that by itself in standard containers and in aggregates.
template <class T>
inline constexpr bool move_only = false;

namespace detail {

/// `Open` are the types that are being looked into, so that a type which holds itself ends the search.
template <class T, class... Open>
constexpr bool is_copyable() noexcept;

/// Converts to anything, to count an aggregate's members. The conversions are never called, but Clang wants them
/// defined.
struct AnyMember {
    template <class T>
    operator T() const&& {
        panic(Fault::not_copyable);
    }  // NOLINT(*-explicit-*)
};

/// The same, but it is an error to initialise a member that cannot be copied.
template <class... Open>
struct CopyableMember {
    template <class T>
    requires(is_copyable<T, Open...>()) operator T() const&& { panic(Fault::not_copyable); }  // NOLINT(*-explicit-*)

private:
    // Private, not deleted, or Clang would try the members of a nested aggregate next. Not const, or a variant's
    // converting constructor would be chosen over it.
    template <class T>
    requires(!is_copyable<T, Open...>()) operator T() && { panic(Fault::not_copyable); }  // NOLINT(*-explicit-*)
};

#if defined(__GNUC__) || defined(__clang__)
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wmissing-field-initializers"
#pragma GCC diagnostic ignored "-Wmissing-braces"
#pragma GCC diagnostic ignored "-Wconversion"
#endif
template <class T, class Member, std::size_t... index>
constexpr bool initialises(std::index_sequence<index...>) noexcept {
    return requires {
        T{std::conditional_t<index == none, void, Member>{}...};
    };
}
#if defined(__GNUC__) || defined(__clang__)
#pragma GCC diagnostic pop
#endif

/// Each element of a C array takes an initialiser of its own. Members past this many are not looked at.
inline constexpr std::size_t most_initialisers = 1024;

/// The most initialisers that an aggregate takes, between `low` and `high`.
template <class T, std::size_t low, std::size_t high>
constexpr std::size_t count_initialisers() noexcept {
    constexpr std::size_t middle = (low + high + 1) / 2;
    if constexpr (low >= high) return low;
    else if constexpr (initialises<T, AnyMember>(std::make_index_sequence<middle>{}))
        return count_initialisers<T, middle, high>();
    else return count_initialisers<T, low, middle - 1>();
}

/// Checks an aggregate's members. `fewest` counts up from 0 until there are enough initialisers for the members that
/// cannot be default-constructed.
template <class T, std::size_t fewest, class... Open>
constexpr bool has_copyable_members() noexcept {
    constexpr std::size_t most = sizeof(T) < most_initialisers ? sizeof(T) : most_initialisers;
    if constexpr (initialises<T, AnyMember>(std::make_index_sequence<fewest>{}))
        return initialises<T, CopyableMember<T, Open...>>(
            std::make_index_sequence<count_initialisers<T, fewest, most>()>{});
    else if constexpr (fewest < 32) return has_copyable_members<T, fewest + 1, Open...>();
    else return true;
}

template <class T, class... Among>
inline constexpr bool is_among = (std::is_same_v<T, Among> || ...);

/// What a standard container or wrapper holds. They are known by their members, so that their headers are not needed.
/// A class that derives from one may have a copy constructor of its own, and so is not taken for one.
template <template <class...> class Template, class... Arguments>
constexpr auto contents_of(std::type_identity<Template<Arguments...>>) noexcept {
    using T = Template<Arguments...>;
    if constexpr (requires {
                      requires is_among<typename T::allocator_type, Arguments...>;
                      typename T::value_type;
                  })
        return List<typename T::value_type>{};
    else if constexpr (requires { requires is_among<typename T::container_type, Arguments...>; })
        return List<typename T::container_type>{};
    else if constexpr (
        requires(T & optional) { optional.reset(), optional.has_value(); } ||
        requires(T & variant) { variant.valueless_by_exception(); } ||
        requires { requires std::tuple_size<T>::value == sizeof...(Arguments); })
        return List<Arguments...>{};
    else return List<>{};
}

constexpr List<> contents_of(...) noexcept {
    return {};
}

template <class Given, class... Open>
constexpr bool is_copyable() noexcept {
    using T = std::remove_cv_t<Given>;
    if constexpr (!std::is_class_v<T> || is_among<T, Open...>) return true;
    else if constexpr (move_only<T> || !std::is_copy_constructible_v<T>) return false;
    else if constexpr (std::is_trivially_copy_constructible_v<T>) return true;
    else if constexpr (std::is_aggregate_v<T>) return has_copyable_members<T, 0, Open...>();
    else
        return []<class... Held>(List<Held...>) {
            return (is_copyable<Held, T, Open...>() && ...);
        }(decltype(detail::contents_of(std::type_identity<T>{})){});
}

template <class T>
inline constexpr bool copyable = is_copyable<T>();

}  // namespace detail
}  // namespace sloop
