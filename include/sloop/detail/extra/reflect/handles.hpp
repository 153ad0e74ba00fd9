// Finding the handles inside a value.
#pragma once

#include "type.hpp"

namespace sloop::detail {

/// Calls `f(address)` on each non-null handle of the type `handle`, until it returns false. Editing a type with
/// `Fields` or a map may have side effects, so one is edited only if a read-only visit finds a handle in it.
inline bool each_handle(const Type& type, void* value, const Type& handle, Visit visit, Fill f) {
    if (type.form == Form::handle)
        return type.bits != handle.bits || type.count != handle.count || bits_of(type, value) == 0 || f(value);
    if (type.form <= Form::string) return true;
    if (type.form == Form::array || type.form == Form::sequence)
        if (type.parts.element->form < Form::handle) return true;
    if (visit == Visit::edit && type.calls != nullptr && (type.form == Form::structure || type.keyed)) {
        auto stop = [](void*) { return false; };
        if (each_handle(type, value, handle, Visit::show, Fill::to(stop))) return true;
    }
    return each_part(type, value, visit, [&](const char*, const Type& inner, void* part) {
        return each_handle(inner, part, handle, visit, f);
    });
}

}  // namespace sloop::detail
