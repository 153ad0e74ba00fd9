// The ways of using EnTT that make it fastest.
#pragma once

#include <entt/entity/registry.hpp>

namespace bench {

/// A registry of these has no signals, as under ENTT_NO_MIXIN. Changes are then faster, but there can be no group.
enum class QuietEntity : std::uint32_t {};
using QuietRegistry = entt::basic_registry<QuietEntity>;

template <class T>
using QuietStorage = entt::basic_storage<T, QuietEntity>;

}  // namespace bench

template <class T, class Allocator>
struct entt::storage_type<T, bench::QuietEntity, Allocator> {
    using type = bench::QuietStorage<T>;
};

namespace bench {

/// EnTT is fastest with its room reserved, and used through storages that are looked up once.
template <class T, class Entity>
auto& reserved(entt::basic_registry<Entity>& registry, std::size_t count) {
    registry.template storage<Entity>().reserve(count);
    auto& storage = registry.template storage<T>();
    storage.reserve(count);
    return storage;
}

/// The entities that have all of T, as a view or as a group that owns them.
template <bool grouped, class... T>
auto select(entt::registry& registry) {
    if constexpr (grouped) return registry.group<T...>();
    else return registry.view<T...>();
}

template <bool grouped, class... T>
using Selected = decltype(select<grouped, T...>(std::declval<entt::registry&>()));

}  // namespace bench
