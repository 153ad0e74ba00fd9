// The change from one world to another as portable bytes, to send over a network or to keep. Nothing here uses the
// heap, unless a component does.
//
// Each call may take a `World::Mask` as its last argument. Only those kinds are then sent and compared, and both ends
// must pass the same mask. The entities, their generations and where later spawns will go are always sent. Transient
// kinds never are.
#pragma once

#include "detail/base/enter.hpp"

#include "detail/extra/delta/envelope.hpp"
#include "snapshot.hpp"

namespace sloop {
namespace detail {

template <class Base, class Now, class Mask, class Sink>
Result save_delta_to_sink(const Base& base, const Now& now, const Mask& mask, Sink& sink) {
    auto drain = [&, first = base.passes.epoch(), second = now.passes.epoch()](std::span<const std::byte> bytes) {
        const bool taken = sink(bytes);
        require(base.passes.epoch() == first && now.passes.epoch() == second, Fault::world_in_use);
        return taken;
    };
    std::byte buffer[chunk_size];
    return save_delta_of(base, now, mask, std::span<std::byte>(buffer), Drain::to(drain));
}

template <class World, class Mask, class F>
Result load_delta_from_source(World& world, F& source, const Mask& mask) {
    auto read = [&](std::size_t offset, std::span<std::byte> bytes) -> bool { return source(offset, bytes); };
    std::byte buffer[chunk_size];
    return load_delta_into(world, BufferedSource{Source::to(read), buffer}, mask);
}

}  // namespace detail

/// Writes the changes that turn `base` into `now`. The two must have the same layout and capacity. If `bytes` is too
/// short it is left holding garbage, and the result's `size` is the size needed.
template <detail::IsWorld Base, detail::AreAlike<Base> Now>
[[nodiscard]] Result save_delta(const Base& base, const Now& now, std::span<std::byte> bytes) {
    return detail::save_delta_of(detail::state_of(base), detail::state_of(now), detail::AllKinds{}, bytes);
}

template <detail::IsWorld Base, detail::AreAlike<Base> Now>
[[nodiscard]] Result save_delta(const Base& base, const Now& now, std::span<std::byte> bytes,
                                const typename Base::Mask& kinds) {
    return detail::save_delta_of(detail::state_of(base), detail::state_of(now), detail::MaskSets::of(kinds), bytes);
}

/// Calls `bool sink(std::span<const std::byte>)` with the delta's parts in order, until it returns false. The sink must
/// not change either world. This compares the worlds twice, since a delta starts with its size.
template <detail::IsWorld Base, detail::AreAlike<Base> Now, detail::IsSink Sink>
[[nodiscard]] Result save_delta(const Base& base, const Now& now, Sink&& sink) {
    return detail::save_delta_to_sink(detail::state_of(base), detail::state_of(now), detail::AllKinds{}, sink);
}

template <detail::IsWorld Base, detail::AreAlike<Base> Now, detail::IsSink Sink>
[[nodiscard]] Result save_delta(const Base& base, const Now& now, Sink&& sink, const typename Base::Mask& kinds) {
    return detail::save_delta_to_sink(detail::state_of(base), detail::state_of(now), detail::MaskSets::of(kinds), sink);
}

/// Applies the delta at the start of `bytes`. The world must equal the delta's `base`, and afterwards equals its `now`.
/// Kinds that are not sent stay on the entities that survive. A refused delta leaves the world as it was.
template <detail::IsWritableWorld World>
[[nodiscard]] Result load_delta(World& world, std::span<const std::byte> bytes) {
    return detail::load_delta_into(detail::base_of(world), bytes, detail::AllKinds{});
}

template <detail::IsWritableWorld World>
[[nodiscard]] Result load_delta(World& world, std::span<const std::byte> bytes, const typename World::Mask& kinds) {
    return detail::load_delta_into(detail::base_of(world), bytes, detail::MaskSets::of(kinds));
}

/// The same from `bool source(std::size_t offset, std::span<std::byte>)`, which fills the span. The delta is read four
/// times. If the source fails during the last two readings, the world is left empty.
template <detail::IsWritableWorld World, detail::IsSource Source>
[[nodiscard]] Result load_delta(World& world, Source&& source) {
    return detail::load_delta_from_source(detail::base_of(world), source, detail::AllKinds{});
}

template <detail::IsWritableWorld World, detail::IsSource Source>
[[nodiscard]] Result load_delta(World& world, Source&& source, const typename World::Mask& kinds) {
    return detail::load_delta_from_source(detail::base_of(world), source, detail::MaskSets::of(kinds));
}

}  // namespace sloop

#include "detail/base/leave.hpp"
