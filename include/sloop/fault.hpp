// The reasons for which sloop stops a program. Include this header alone to declare a SLOOP_PANIC function.
#pragma once

namespace sloop {

/// The numbers are stable, so firmware may log them in place of text.
enum class Fault : unsigned char {
    stale_handle = 1,
    missing_component,
    already_present,
    world_full,
    storage_full,
    unknown_kind,
    not_a_tag,
    dying,
    unfinished_add,
    spawn_in_clear,
    change_in_constructor,
    change_in_run,
    change_in_worker,
    change_in_teardown,
    world_in_use,
    capacity_mismatch,
    capacity_too_large,
    short_buffer,
    dead_parent,
    cycle,
    not_copyable,
    out_of_range,
    too_deep,
    change_in_system,
    bad_cell_size,
    bad_edges,
    unsteady_point,
};

constexpr const char* describe(Fault fault) noexcept {
    switch (fault) {
    case Fault::stale_handle: return "the handle is null, or its entity has been destroyed";
    case Fault::missing_component: return "the entity does not have this component";
    case Fault::already_present: return "the entity already has this component";
    case Fault::world_full: return "the world has no free slot";
    case Fault::storage_full: return "this kind has reached its limit";
    case Fault::unknown_kind: return "the kind is not in the Layout";
    case Fault::not_a_tag: return "only a tag can be added by a kind chosen at run time";
    case Fault::dying: return "the entity is being destroyed, or this component is being removed";
    case Fault::unfinished_add: return "this would end what an unfinished call is adding";
    case Fault::spawn_in_clear: return "nothing can be spawned while clear() runs";
    case Fault::change_in_constructor: return "a component's constructor must not change the world";
    case Fault::change_in_run: return "each_run's callback must not spawn, destroy, add or remove";
    case Fault::change_in_worker: return "a worker must not spawn, destroy, add, remove, or edit a watched kind";
    case Fault::change_in_teardown: return "the world is being destroyed or replaced, and cannot be changed";
    case Fault::world_in_use: return "a pass or an unfinished call is using the world";
    case Fault::capacity_mismatch: return "the two worlds differ in capacity";
    case Fault::capacity_too_large: return "the capacity is more than the handle's index bits can name";
    case Fault::short_buffer: return "the buffer is too short";
    case Fault::dead_parent: return "the parent or target is null, destroyed or being destroyed";
    case Fault::cycle: return "the entity would be its own ancestor";
    case Fault::not_copyable: return "this component cannot be copied";
    case Fault::out_of_range: return "the position is past the end";
    case Fault::too_deep: return "the component's values lie more than 32 deep";
    case Fault::change_in_system: return "only an exclusive system may spawn, destroy, add or remove";
    case Fault::bad_cell_size: return "a grid's cell size must be finite and more than zero";
    case Fault::bad_edges: return "a grid's edges must be a finite length apart, with the low one first";
    case Fault::unsteady_point: return "a grid's build asked twice for an entity's point, and got two answers";
    }
    return "unknown fault";
}

}  // namespace sloop
