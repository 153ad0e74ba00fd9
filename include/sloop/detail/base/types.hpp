// Lists of types, and members that may be absent.
#pragma once

#include "basics.hpp"

namespace sloop::detail {

template <class T>
struct Absent {};

/// A member that exists only where it is needed. Mark it SLOOP_NO_UNIQUE_ADDRESS.
template <bool needed, class T>
using When = std::conditional_t<needed, T, Absent<T>>;

template <class... T>
struct List {
    static constexpr std::size_t size = sizeof...(T);
};

/// Pointers to data members. A class's `LastingParts` lists, in declaration order, the members that hold the game's
/// state, which are what a memory image copies. Its other members serve only calls that are under way.
template <auto... members>
struct PartList {};

template <class... A, class... B>
List<A..., B...> operator+(List<A...>, List<B...>);

/// The types of several lists, in one.
template <class... Lists>
using Joined = decltype((List<>{} + ... + Lists{}));

/// A name that both `T` and `Names` have is ambiguous in this class.
template <class T, class Names>
struct NameProbe : std::conditional_t<std::is_class_v<T> && !std::is_final_v<T>, std::remove_cv_t<T>, Absent<T>>,
                   Names {};

// Whether `T` has a member called `name`, even one that is private, overloaded or a template. `Names` is a struct with
// a data member of that name. It is always false for a final class.
#define SLOOP_HAS_NAME(T, Names, name) (!requires { &NameProbe<T, Names>::name; })

template <std::size_t index, class T>
struct Numbered {};

template <class Indices, class... T>
struct Numbering;

template <std::size_t... indices, class... T>
struct Numbering<std::index_sequence<indices...>, T...> : Numbered<indices, T>... {};

template <std::size_t index, class T>
std::type_identity<T> find_numbered(const Numbered<index, T>*);

/// The type that a `Numbering`, or any class with `Numbered` bases, holds under `index`.
template <std::size_t index, class Table>
using Lookup = typename decltype(find_numbered<index>(static_cast<const Table*>(nullptr)))::type;

template <std::size_t index, class... T>
using Nth = Lookup<index, Numbering<std::index_sequence_for<T...>, T...>>;

template <class First, class... Rest>
First first_of(List<First, Rest...>);

template <class Types>
using FirstOf = decltype(first_of(Types{}));

/// The position of the true flag that has `index` true flags before it.
template <bool... flags>
constexpr std::size_t nth_true(std::size_t index) noexcept {
    constexpr bool all[] = {flags..., false};
    for (std::size_t i = 0; i < sizeof...(flags); ++i)
        if (all[i] && index-- == 0) return i;
    return none;
}

template <bool... flags, class... T, std::size_t... index>
List<Nth<nth_true<flags...>(index), T...>...> keep(List<T...>, std::index_sequence<index...>);

/// The types of a list whose flag is true.
template <class Types, bool... flags>
using Keep = decltype(keep<flags...>(Types{}, std::make_index_sequence<(std::size_t{flags} + ... + 0)>{}));

}  // namespace sloop::detail
