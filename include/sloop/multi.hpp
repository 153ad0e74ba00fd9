// Kinds of which an entity may have any number: cargo, status effects, waypoints.
#pragma once

#include "detail/base/enter.hpp"

#include <optional>

#include "detail/extra/storage/list_calls.hpp"
#include "instances.hpp"

namespace sloop {

/// At most `limit` values exist at once, over all entities. `add` replaces an entity's values with one; `append` adds
/// one more; `remove` takes them all.
template <auto kind, class T, auto limit>
struct Multi : detail::Entry<kind> {
    using Checked = Multi;
    static constexpr const char* storage_name = "Multi";

    template <class Shape>
    struct Storage : detail::Holds<T>, detail::Lists<kind, T, limit, Shape::capacity> {
        using Reference = Instances<T>;
        using ConstReference = Instances<const T>;
        using Pointer = std::optional<Reference>;
        using ConstPointer = std::optional<ConstReference>;

        template <class World>
        [[nodiscard]] auto reach(World& world, detail::Slot slot) const noexcept {
            using Writable = std::remove_const_t<World>;
            return std::conditional_t<std::is_const_v<World>, ConstReference, Reference>(
                detail::ListRef{&detail::ListFunctions<Multi, Writable>::table, const_cast<Writable*>(&world),
                                detail::state_of(world).handle(slot).bits()});
        }
    };
};

/// Adds a value after the entity's others. Panics on a stale handle, or when the kind has reached its limit.
template <auto kind, detail::IsWritableWorld World, class Value = detail::ValueOf<detail::StateOf<World>, kind>>
detail::Appended<World, kind>& append(World& world, typename World::Entity entity, Value&& value) {
    return *detail::append<detail::OnRefusal::panic, kind>(detail::base_of(world), entity, static_cast<Value&&>(value));
}

/// Gives null, and changes nothing, where `append` would panic.
template <auto kind, detail::IsWritableWorld World, class Value = detail::ValueOf<detail::StateOf<World>, kind>>
detail::Appended<World, kind>* try_append(World& world, typename World::Entity entity, Value&& value) {
    return detail::append<detail::OnRefusal::give_up, kind>(detail::base_of(world), entity,
                                                            static_cast<Value&&>(value));
}

}  // namespace sloop

#include "detail/base/leave.hpp"
