// The status codes of AnyWorld and the C interface. Those serve tools and scripts, so they never panic.
#pragma once

namespace sloop {

/// The numbers are stable, and are those of `sloop_status` in sloop.h.
enum class Outcome : unsigned char {
    ok,
    stale_handle,
    unknown_name,
    wrong_size,
    null_pointer,
    not_plain,
    missing_component,
    out_of_range,
    no_room,
    wrong_kind,
    wrong_type,
    read_only,
    not_copyable,
    bad_parent,
    busy,
    not_savable,
    bad_snapshot,
    short_buffer,
    out_of_memory,
    exception,
};

constexpr const char* describe(Outcome outcome) noexcept {
    switch (outcome) {
    case Outcome::ok: return "ok";
    case Outcome::stale_handle: return "the handle is null, or its entity has been destroyed";
    case Outcome::unknown_name: return "there is no kind or field of that name or number";
    case Outcome::wrong_size: return "the size is not that of the component";
    case Outcome::null_pointer: return "a pointer is null";
    case Outcome::not_plain: return "the component is not plain data";
    case Outcome::missing_component: return "the entity does not have this component";
    case Outcome::out_of_range: return "the number is out of range";
    case Outcome::no_room: return "the world or the kind is full";
    case Outcome::wrong_kind: return "this call does not apply to this kind";
    case Outcome::wrong_type: return "the value is not of the field's type";
    case Outcome::read_only: return "it is read-only";
    case Outcome::not_copyable: return "a component cannot be copied";
    case Outcome::bad_parent: return "the parent is dead, or is the entity or below it";
    case Outcome::busy: return "a pass or an unfinished call does not allow it now";
    case Outcome::not_savable: return "a kind of this layout cannot be saved";
    case Outcome::bad_snapshot: return "the snapshot was refused";
    case Outcome::short_buffer: return "the buffer is too short";
    case Outcome::out_of_memory: return "memory could not be allocated";
    case Outcome::exception: return "a component or an observer threw an exception";
    }
    return "unknown outcome";
}

}  // namespace sloop
