// Writes the description of a kind's type that precedes its values in a snapshot. docs/formats.md specifies it.
#pragma once

#include "../reflect/type.hpp"
#include "output.hpp"

namespace sloop::detail {

// The type codes that have no `Form`.

/// A structure that contains itself. It is followed by how many levels out that structure is.
inline constexpr std::uint8_t recursion_code = 16;
/// An enum, followed by its names and their numbers.
inline constexpr std::uint8_t named_enum_code = 17;

/// The structures that are being described, innermost first.
struct OpenStructure {
    const OpenStructure* outer;
    const Type* type;
    /// Its place in a load's plan.
    std::size_t step = 0;
};

template <Needs needs>
SLOOP_COLD void put_type(Writer& out, const Type& type, const OpenStructure* open = nullptr) {
    std::size_t levels = 0;
    for (const OpenStructure* each = open; needs.calls && each != nullptr; each = each->outer, ++levels) {
        if (each->type != &type) continue;
        out.byte(recursion_code);
        return out.varint(levels);
    }
    const bool named = needs.enumerators && type.form == Form::enumeration && type.count != 0;
    out.byte(named ? named_enum_code : static_cast<std::uint8_t>(type.form));
    if (named || type.form == Form::array || type.form == Form::variant) out.varint(type.count);
    if (named) {
        for (std::size_t i = 0; i < type.count; ++i) {
            out.name(type.parts.enumerators[i].name);
            out.varint(zigzag(type.parts.enumerators[i].number));
        }
    } else if (needs.calls && type.form == Form::variant) {
        for (std::size_t i = 0; i < type.count; ++i) out.name(type.parts.members[i].name);
        for (std::size_t i = 0; i < type.count; ++i) put_type<needs>(out, *type.parts.members[i].type, open);
    } else if (type.form == Form::structure) {
        const OpenStructure inside{open, &type};
        auto put_field = [&](const char* name, const Type& field, void*) {
            out.name(name);
            put_type<needs>(out, field, &inside);
        };
        out.varint(type.version());
        each_field(type, type.version(), Visitor::to(put_field));
        out.byte(0);
    } else if (type.form > Form::string) {
        put_type<needs>(out, *type.parts.element, open);
    }
}

}  // namespace sloop::detail
