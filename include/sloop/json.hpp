// Worlds and levels as JSON. This is the one part of saving that uses the heap, and another library.
// Needs: nlohmann_json
#pragma once

#include "detail/base/enter.hpp"

#include "detail/extra/json/reading.hpp"
#include "detail/extra/json/writing.hpp"
#include "fields.hpp"
#include "migration.hpp"
#include "result.hpp"
#include "transient.hpp"

namespace sloop {

/// Returns everything that a snapshot would hold, as text that a person can read and edit.
template <detail::IsWorld World>
[[nodiscard]] std::string to_json(const World& world) {
    const detail::WorldReader reader = detail::reader_of<detail::Use::look>(detail::state_of(world));
    return detail::json::WorldText<>(reader).write();
}

/// Replaces the world with a level, or with a save from `to_json`, which keeps its handles. A refused text leaves the
/// world as it was. Kinds and fields that are named in `dropped` are skipped; any other that the program lacks is
/// refused.
template <detail::IsWritableWorld World>
[[nodiscard]] Result from_json(World& world, std::string_view text, std::initializer_list<const char*> dropped = {}) {
    return detail::json::replace_with_text(detail::base_of(world), text, dropped);
}

/// The same, with a list of migrations that may include `renamed`.
template <detail::IsWritableWorld World, std::size_t count>
[[nodiscard]] Result from_json(World& world, std::string_view text, const Migration (&migrations)[count]) {
    return detail::json::replace_with_text(detail::base_of(world), text, {migrations, count});
}

/// Spawns a level's entities, all or nothing, and sets the singletons that it names.
template <detail::IsWritableWorld World>
[[nodiscard]] Result spawn_json(World& world, std::string_view text, std::initializer_list<const char*> dropped = {}) {
    return detail::json::spawn_text(detail::base_of(world), text, dropped, {});
}

template <detail::IsWritableWorld World, std::size_t count>
[[nodiscard]] Result spawn_json(World& world, std::string_view text, const Migration (&migrations)[count]) {
    return detail::json::spawn_text(detail::base_of(world), text, {migrations, count}, {});
}

/// After a successful spawn, these also call `spawned(std::string_view id, Entity entity)` for each entity, in the
/// order of the text. The id is empty if there is none, and is valid only during that call.
template <detail::IsWritableWorld World, std::invocable<std::string_view, typename World::Entity> Spawned>
[[nodiscard]] Result spawn_json(World& world, std::string_view text, Spawned&& spawned) {
    detail::json::TellSpawned<typename World::Entity, Spawned> tell{spawned};
    return detail::json::spawn_text(detail::base_of(world), text, {nullptr, 0}, detail::json::SpawnVisitor::to(tell));
}

template <detail::IsWritableWorld World, std::size_t count,
          std::invocable<std::string_view, typename World::Entity> Spawned>
[[nodiscard]] Result spawn_json(World& world, std::string_view text, const Migration (&migrations)[count],
                                Spawned&& spawned) {
    detail::json::TellSpawned<typename World::Entity, Spawned> tell{spawned};
    return detail::json::spawn_text(detail::base_of(world), text, {migrations, count},
                                    detail::json::SpawnVisitor::to(tell));
}

}  // namespace sloop

#include "detail/base/leave.hpp"
