// Finding the handles inside a component.
#pragma once

#include "forms.hpp"

namespace sloop::detail {

/// Not a lambda, which would have a new type at each level of a type that holds itself.
struct SetFlag {
    bool& flag;

    void operator()(const auto&) const noexcept { flag = true; }
};

/// Calls `f(handle)` on each handle in a value. It cannot look into a pointer, or a class without `Fields`. A `Fields`
/// may do more when it is written than store, so it is written only if it shows a handle.
template <class Entity, class T, class F>
void each_handle([[maybe_unused]] T& value, [[maybe_unused]] const F& f) {
    using Plain = std::remove_const_t<T>;
    constexpr Form form = form_of<Plain>;
    static_assert(form != Form::opaque || !std::is_class_v<Plain> || !std::is_aggregate_v<Plain>,
                  "sloop: clone_tree cannot find the handles in this aggregate; specialise sloop::Fields for it");
    [[maybe_unused]] const auto inside = [&](auto& part) {
        if constexpr (std::is_const_v<T>) each_handle<Entity>(std::as_const(part), f);
        else each_handle<Entity>(as_mutable(part), f);
        return true;
    };
    if constexpr (std::is_same_v<Plain, Entity>) {
        if (value) f(value);
    } else if constexpr (form == Form::array || form == Form::sequence) {
        if constexpr (!std::is_arithmetic_v<ElementOf<Plain>>)
            for (auto& element : value) inside(element);
    } else if constexpr (form == Form::optional) {
        if (value.has_value()) inside(*value);
    } else if constexpr (form == Form::structure) {
        bool wanted = true;
        if constexpr (HasFields<Plain> && !std::is_const_v<T>) {
            wanted = false;
            each_handle<Entity>(std::as_const(value), SetFlag{wanted});
        }
        if (wanted) each_field(value, [&](const char*, auto& member) { return inside(member); });
    }
}

}  // namespace sloop::detail
