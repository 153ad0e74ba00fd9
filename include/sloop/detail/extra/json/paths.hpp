// What the writer and the reader of JSON must agree on: the path of a value, and the key of an id.
#pragma once

#include "../rebuild/kinds.hpp"
#include "../rebuild/migrations.hpp"

namespace sloop::detail::json {

/// Where a value lies: its path, and the structures around it.
template <class Path>
struct SiteOf {
    /// A structure inside itself has the path of the outer one, as in a snapshot, which describes it only once.
    [[nodiscard]] SiteOf enter(const Type& inner) const noexcept {
        for (const SiteOf* site = outer; site != nullptr && inner.form == Form::structure; site = site->outer)
            if (site->structure == &inner) return *site;
        return {path, outer, &inner};
    }

    const Path* path;
    const SiteOf* outer = nullptr;
    const Type* structure = nullptr;
};

/// An optional of such a type is written in brackets, or null would stand for two things.
inline bool may_be_null(const Type& type) noexcept {
    return type.form == Form::handle || type.form == Form::optional;
}

/// The key that an entity's id is written under, which gives way to a kind of that name.
inline const char* id_key(KindRows kinds) noexcept {
    for (const KindRow& kind : kinds)
        if (kind.holding != Holding::shared && std::strcmp(kind.name, "id") == 0) return "$id";
    return "id";
}

}  // namespace sloop::detail::json
