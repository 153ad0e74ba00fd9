// Worlds and levels as JSON. This is the one part of saving that uses the heap, and another library.
// Needs: nlohmann_json
#pragma once

#include "detail/base/enter.hpp"

#include "detail/extra/json/reading.hpp"
#include "detail/extra/json/writing.hpp"
#include "fields.hpp"
#include "result.hpp"
#include "transient.hpp"

namespace sloop {

/// All that a snapshot holds, as text that a person can read and edit.
template <detail::IsWorld World>
[[nodiscard]] std::string to_json(const World& world) {
    return detail::json::write_world(detail::state_of(world), detail::Saved<detail::PlainStateOf<World>>{});
}

/// Replaces the world with what `to_json` wrote, handles and all, or with a level. A refused text leaves the world as
/// it was. Kinds that are named in `dropped` are skipped; any other that the layout lacks is refused.
template <detail::IsWritableWorld World>
[[nodiscard]] Result from_json(World& world, std::string_view text, std::initializer_list<const char*> dropped = {}) {
    auto& state = detail::state_of(world);
    detail::Replacement<detail::StateOf<World>>::require_idle(state);
    return detail::json::with_document(text, [&](const auto& document, const auto& outline) {
        return detail::json::replace_with_document(state, document, outline, dropped);
    });
}

/// Spawns a level's entities, all or nothing, and sets the singletons that it names.
template <detail::IsWritableWorld World>
[[nodiscard]] Result spawn_json(World& world, std::string_view text, std::initializer_list<const char*> dropped = {}) {
    detail::state_of(world).require_unlocked();
    return detail::json::with_document(text, [&](const auto& document, const auto& outline) {
        return detail::json::spawn_document(detail::base_of(world), document, outline, dropped);
    });
}

}  // namespace sloop

#include "detail/base/leave.hpp"
