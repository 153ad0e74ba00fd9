// The arguments of World that follow the capacity.
#pragma once

#include "detail/base/enter.hpp"

#include "detail/base/types.hpp"
#include "entity.hpp"

namespace sloop {
namespace detail {

/// The base of an option. An option restates what it changes. docs/internals.md describes the life-cycle hooks.
struct Option {
    /// The handle type.
    using Entity = void;
    /// Generations start again when they run out.
    static constexpr bool wraps = false;
    /// What the world stores for it, and `observer<T>()` gives. An option that has one gets the life-cycle hooks.
    using ObserverType = void;
    static constexpr bool zero_initialised = true;
};

template <class... Options>
constexpr bool check_options() noexcept {
    constexpr bool options = (std::is_base_of_v<Option, Options> && ...);
    static_assert(options, "sloop: only options, such as Handle and WrapGenerations, follow the capacity");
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

}  // namespace detail

/// Picks the handle type, such as `BasicEntity<16, 16>`.
template <class T>
struct Handle : detail::Option {
    using Entity = typename decltype(detail::read_handle<T>())::type;
};

/// A slot whose generations run out is reused in place of being retired, so a very old handle can come back to life.
struct WrapGenerations : detail::Option {
    static constexpr bool wraps = true;
};

}  // namespace sloop

#include "detail/base/leave.hpp"
