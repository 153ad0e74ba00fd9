// Gets a grid's points from a view, through the user's function.
#pragma once

#include "../common/view_types.hpp"

namespace sloop::detail {

template <class T>
inline constexpr bool is_coordinate = std::is_same_v<T, float> || std::is_same_v<T, double> ||
                                      (std::is_integral_v<T> && !std::is_same_v<T, bool> && sizeof(T) <= 8);

template <class Result, class Point>
concept GivesPoint = std::is_convertible_v<Result, Point> || requires(Result result) {
    requires std::is_convertible_v<decltype(*result), Point>;
    static_cast<bool>(result);
};

/// Only its type is used: what `locate` returns, or void if it cannot be called.
template <class Entity, class Locate, class... Arguments>
auto located(List<Arguments...> /*arguments*/) noexcept {
    if constexpr (std::is_invocable_v<Locate&, Arguments...>) return std::invoke_result<Locate&, Arguments...>{};
    else if constexpr (std::is_invocable_v<Locate&, Entity, Arguments...>)
        return std::invoke_result<Locate&, Entity, Arguments...>{};
    else return std::type_identity<void>{};
}

/// Calls `f(entity, point)` for each match that has a point.
template <class Point, class Selection, class Locate, class F, class... Arguments>
SLOOP_INLINE void each_located(const Selection& view, Locate& locate, F& f, List<Arguments...> /*arguments*/) {
    using Entity = typename Selection::Entity;
    view.each([&](Entity entity, Arguments... arguments) SLOOP_INLINE_LAMBDA {
        const auto give = [&](const auto& result) SLOOP_INLINE_LAMBDA {
            if constexpr (std::is_convertible_v<decltype(result), Point>) f(entity, result);
            else if (result) f(entity, *result);
        };
        if constexpr (std::is_invocable_v<Locate&, Arguments...>) give(locate(static_cast<Arguments&&>(arguments)...));
        else give(locate(entity, static_cast<Arguments&&>(arguments)...));
    });
}

}  // namespace sloop::detail
