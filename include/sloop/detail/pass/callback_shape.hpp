// Whether a callback takes the entity before the components.
#pragma once

#include "../base/types.hpp"

namespace sloop::detail {

/// `f(before..., after...)` is tried first, and `f(before..., entity, after...)` only if that fails, since a generic
/// callback's body may not compile for the other shape.
template <class F, class Before, class Entity, class After>
struct CallbackShape;

template <class F, class... Before, class Entity, class... After>
struct CallbackShape<F, List<Before...>, Entity, List<After...>> {
    static constexpr bool bare = std::is_invocable_v<F&, Before..., After...>;
    static constexpr bool fits =
        std::disjunction_v<std::bool_constant<bare>, std::is_invocable<F&, Before..., Entity, After...>>;
};

}  // namespace sloop::detail
