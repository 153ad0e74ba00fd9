// Lets a game be written once and run on sloop, on EnTT and on hand-written tables. The game describes itself in a
// Schema, and each of the on_*.hpp files beside this one turns that into a class with these members:
//
//     Entity spawn(Bundle<List<T...>, Tags...>, T... values)
//     void destroy(Entity)
//     void toggle<Status>(Entity)
//     bool has<T>(Entity)
//     const T& get<T>(Entity)
//     void each(List<T...>, With<...>, Without<...>, f)     which a game calls through bench::each, below
#pragma once

#include <cstddef>
#include <initializer_list>
#include <type_traits>

namespace bench {

template <class... T>
struct List {};

template <class... Tags>
using With = List<Tags...>;

template <class... Tags>
using Without = List<Tags...>;

/// What one sort of entity is spawned with: a List of components, and tags.
template <class Components, class... Tags>
struct Bundle {};

/// Three Lists. A kind is a type, and an empty type is a tag. The statuses are the tags that come and go.
template <class Kinds, class Bundles, class Statuses = List<>>
struct Schema {};

/// Where T is among `All`, whether or not it is const. Their count if it is not there.
template <class T, class... All>
inline constexpr std::size_t index_of = [] {
    std::size_t index = 0;
    for (const bool same : {std::is_same_v<std::remove_const_t<T>, All>..., true}) {
        if (same) break;
        ++index;
    }
    return index;
}();

template <class T, class... All>
inline constexpr bool is_among = index_of<T, All...> < sizeof...(All);

template <class F, class... T>
List<T...> parameters_of(void (F::*)(T&...) const);

/// One pass. The parameters of `f` say which components it wants, and those that are const are only read.
template <class Needed = With<>, class Excluded = Without<>, class F>
void each(auto& ecs, F f) {
    ecs.each(decltype(parameters_of(&F::operator())){}, Needed{}, Excluded{}, f);
}

}  // namespace bench
