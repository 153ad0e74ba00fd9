// How a type that is not a plain aggregate shows its fields to snapshots, checksums, JSON and tools: by one line of
// SLOOP_FIELDS, or by a specialisation of `Fields`.
#pragma once

#include "detail/base/enter.hpp"

#include "detail/extra/reflect/field_macros.hpp"

namespace sloop {

/// A specialisation has `static void visit(auto& field, auto& value)`, which calls `field("name", value.member)` for
/// each field. The value is const unless it is being written. Which fields it names may depend on `field.version()`
/// and on nothing else. It may also have `static constexpr unsigned version`, which is 1 if left out, and
/// `static T make()` for a type with no default constructor.
template <class T>
struct Fields {
    using Unspecialised = void;
};

}  // namespace sloop

/// Lists up to 64 members of a type, at global scope: `SLOOP_FIELDS(Ship, planks, crew, sails);`. They may be
/// inherited, bit-fields, or private if `sloop::Fields<Ship>` is a friend. A type with a comma in it needs an alias.
#define SLOOP_FIELDS(Listed, ...)                                                  \
    template <>                                                                    \
    struct sloop::Fields<Listed> {                                                 \
        template <class SloopField, class SloopSelf>                               \
        static constexpr void visit([[maybe_unused]] SloopField& sloop_field,      \
                                    [[maybe_unused]] SloopSelf& sloop_value) {     \
            SLOOP_DETAIL_NARROWING_BEGIN                                           \
            __VA_OPT__(SLOOP_DETAIL_SCAN_64(SLOOP_DETAIL_EACH_FIELD(__VA_ARGS__))) \
            SLOOP_DETAIL_NARROWING_END                                             \
        }                                                                          \
    }

#include "detail/base/leave.hpp"
