// A dynamic world that owns its memory: one allocation at start-up, and none after.
#pragma once

#include "detail/base/enter.hpp"

#include <memory>
#include <memory_resource>

#include "world.hpp"

namespace sloop {
namespace detail {

template <class World>
struct WorldDeleter {
    std::pmr::memory_resource* resource = nullptr;
    std::size_t bytes = 0;

    void operator()(World* world) const noexcept {
        world->~World();
        resource->deallocate(world, bytes, alignof(World));
    }
};

}  // namespace detail

/// Panics if the handle's index bits cannot name `capacity` slots. If memory runs out, whatever the resource throws is
/// passed on.
template <class WorldLayout, class... Options>
[[nodiscard]] std::unique_ptr<World<WorldLayout, dynamic, Options...>,
                              detail::WorldDeleter<World<WorldLayout, dynamic, Options...>>>
allocate_world(std::size_t capacity, std::pmr::memory_resource* resource = std::pmr::get_default_resource()) {
    using Allocated = World<WorldLayout, dynamic, Options...>;
    const std::size_t arrays = Allocated::bytes_for(capacity);
    detail::require(
        detail::can_index<typename Allocated::Entity>(capacity) && arrays < detail::none - sizeof(Allocated),
        Fault::capacity_too_large);

    const std::size_t bytes = sizeof(Allocated) + arrays;
    void* const memory = resource->allocate(bytes, alignof(Allocated));
    detail::OnFailure give_back{[&] { resource->deallocate(memory, bytes, alignof(Allocated)); }};
    auto* const world =
        ::new (memory) Allocated({static_cast<std::byte*>(memory) + sizeof(Allocated), arrays}, capacity);
    give_back.dismiss();
    return {world, {resource, bytes}};
}

}  // namespace sloop

#include "detail/base/leave.hpp"
