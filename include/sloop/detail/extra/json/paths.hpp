// What the writer and the reader of JSON must agree on: the path of a value, and the key of an id.
#pragma once

#include "../rebuild/kinds.hpp"
#include "../rebuild/migrations.hpp"

namespace sloop::detail::json {

/// Where a value lies: its path, and the structures around it.
template <class Path>
struct SiteOf {
    /// A recursive structure keeps the path of its outermost occurrence, as in a snapshot, which describes it only
    /// once.
    [[nodiscard]] SiteOf enter(const Type& inner) const noexcept {
        for (const SiteOf* site = outer; site != nullptr && inner.form == Form::structure; site = site->outer)
            if (site->structure == &inner) return *site;
        return {path, outer, &inner};
    }

    const Path* path;
    const SiteOf* outer = nullptr;
    const Type* structure = nullptr;
};

/// Whether null is a value of this type. An optional of it is written in brackets, to tell that null from an empty one.
inline bool may_be_null(const Type& type) noexcept {
    return type.form == Form::handle || type.form == Form::optional;
}

/// The key for an entity's id: "id", or "$id" if the layout has a kind named `id`.
inline const char* id_key(KindRows kinds) noexcept {
    for (const KindRow& kind : kinds)
        if (kind.holding != Holding::shared && std::strcmp(kind.name, "id") == 0) return "$id";
    return "id";
}

}  // namespace sloop::detail::json
