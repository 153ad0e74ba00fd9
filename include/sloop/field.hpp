// One field of a component, as AnyWorld shows it.
#pragma once

#include "detail/base/enter.hpp"

#include <string_view>
#include <variant>

#include "entity.hpp"

namespace sloop {

/// Enums are signed integers, and strings and arrays of char are text. `std::monostate` stands for what has nothing to
/// show: a pointer, a class without `Fields`, an empty optional or sequence.
using FieldValue =
    std::variant<std::monostate, bool, std::int64_t, std::uint64_t, float, double, Entity, std::string_view>;

struct Field {
    /// Such as `guns[2].heat`. Empty for a component that is itself a number, a text or a handle.
    const char* path;
    FieldValue value;
    bool writable;
};

}  // namespace sloop

#include "detail/base/leave.hpp"
