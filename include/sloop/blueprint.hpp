// An entity as a constant: its kinds and their values. A level is then a constexpr array in ROM.
//
//     constexpr auto grunt = sloop::Blueprint<World>().with<health>(3).with<enemy>();
//     constexpr sloop::Blueprint<World> level[] = {grunt.with<position>({10, 0}), boss, medkit};
//     for (const auto& blueprint : level) sloop::spawn(world, blueprint);
#pragma once

#include "detail/base/enter.hpp"

#include "detail/extra/blueprint/spawning.hpp"

namespace sloop {

/// Has room for a value of each of `kinds`, and for any tag. With no `kinds` it has room for every kind whose type is
/// trivially copyable, so name them if the layout has large components. It starts as an entity with no kinds.
template <detail::IsWritableWorld World, auto... kinds>
class Blueprint {
    using Traits = typename detail::StateOf<World>::Traits;
    using Values = detail::BlueprintValues<Traits, detail::BlueprintEntries<Traits, kinds...>>;

public:
    constexpr Blueprint() noexcept = default;

    /// Returns a copy with this value, which replaces any earlier one.
    template <auto kind>
    [[nodiscard]] constexpr Blueprint with(const detail::ValueOf<Traits, kind>& value) const noexcept {
        if constexpr (Values::template check_room<kind>()) return Blueprint(values_.template with<kind>(value));
        else return *this;
    }

    /// Returns a copy with these tags. A state of a OneOf replaces the earlier state.
    template <auto... tags>
    [[nodiscard]] constexpr Blueprint with() const noexcept {
        Blueprint copy = *this;
        if constexpr (detail::check_bundle<Traits, 0, tags...>()) {
            using Added = detail::BundleOf<Traits, tags...>;
            constexpr auto added = Added::all;
            constexpr auto displaced = Added::displaced;
            copy.values_.kinds = (values_.kinds - displaced) | added;
        }
        return copy;
    }

    /// Returns a copy without these kinds.
    template <auto... dropped>
    [[nodiscard]] constexpr Blueprint without() const noexcept {
        Blueprint copy = *this;
        if constexpr ((detail::check_changeable<Traits, dropped>() && ...)) {
            constexpr auto set = Traits::Schema::template set_of<dropped...>();
            copy.values_.kinds = values_.kinds - set;
        }
        return copy;
    }

private:
    friend struct detail::BlueprintAccess;

    constexpr explicit Blueprint(const Values& values) noexcept : values_(values) {}

    Values values_;
};

/// Makes the entity just as `world.spawn` would with those kinds and values, and panics where that would.
template <detail::IsWritableWorld World, auto... kinds>
typename World::Entity spawn(std::type_identity_t<World>& world, const Blueprint<World, kinds...>& blueprint) {
    return detail::spawn_values<detail::OnRefusal::panic>(detail::base_of(world),
                                                          detail::BlueprintAccess::values(blueprint));
}

/// Returns null, and changes nothing, where `spawn` would panic.
template <detail::IsWritableWorld World, auto... kinds>
typename World::Entity try_spawn(std::type_identity_t<World>& world, const Blueprint<World, kinds...>& blueprint) {
    return detail::spawn_values<detail::OnRefusal::give_up>(detail::base_of(world),
                                                            detail::BlueprintAccess::values(blueprint));
}

}  // namespace sloop

#include "detail/base/leave.hpp"
