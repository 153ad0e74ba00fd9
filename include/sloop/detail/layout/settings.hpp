// What the options of a World add up to.
#pragma once

#include "../../entity.hpp"
#include "../base/types.hpp"

namespace sloop::detail {

/// The base of an option. An option redeclares the members that it changes. docs/internals.md describes the life-cycle
/// hooks.
struct Option {
    /// The handle type, or void to leave it as it is.
    using Entity = void;
    /// Whether a slot's generation wraps around when it runs out. Otherwise the slot is retired.
    static constexpr bool wraps = false;
    /// The object that the world stores for the option, and that `observer<T>()` returns. Only an option that has one
    /// gets the life-cycle hooks.
    using ObserverType = void;
    static constexpr bool zero_initialised = true;
    /// Whether `added` or `removing` does anything for a kind. If not, calls on that kind compile no report.
    template <auto kind, class World>
    static constexpr bool observes = true;
    /// Called after the whole world has been replaced by a copy or a load.
    static void replaced(auto&, auto&) noexcept {}
};

template <class... Options>
constexpr bool check_options() noexcept {
    constexpr bool options = (std::is_base_of_v<Option, Options> && ...);
    static_assert(options, "sloop: only options, such as Handle and WrapGenerations, follow the capacity");
    static_assert(!(requires { typename Options::Listener; } || ...),
                  "sloop: an option's Listener is now named ObserverType");
    if constexpr (options)
        static_assert((int{!std::is_void_v<typename Options::Entity>} + ... + 0) <= 1,
                      "sloop: a World has one Handle option at most");
    return options;
}

/// Gives void for a wrong handle, so that the one error is this static_assert or BasicEntity's own.
template <class T>
constexpr auto read_handle() noexcept {
    static_assert(is_handle<T>, "sloop: Handle takes a BasicEntity");
    if constexpr (is_handle<T> && requires { typename T::Bits; }) return std::type_identity<T>{};
    else return std::type_identity<void>{};
}

template <class... Options>
struct Settings {
    using Entity = Nth<nth_true<!std::is_void_v<typename Options::Entity>..., true>(0), typename Options::Entity...,
                       sloop::Entity>;
    using Observing = Keep<List<Options...>, !std::is_void_v<typename Options::ObserverType>...>;
    static constexpr bool wraps = (Options::wraps || ...);
    static constexpr bool observed = Observing::size > 0;
    static constexpr bool zero_initialised = (Options::zero_initialised && ...);
};

template <class... Options>
using SettingsOf = std::conditional_t<check_options<Options...>(), Settings<Options...>, Settings<>>;

}  // namespace sloop::detail
