// An image is a raw copy of a world's memory, which only the same build of the program can load. Its code takes far
// less flash than `save` and `load`. The world must be fixed, and its saved components must be trivially copyable.
#pragma once

#include "detail/base/enter.hpp"

#include "detail/extra/image/replace.hpp"
#include "snapshot.hpp"

namespace sloop {

/// The size of every image of this world, however many entities it holds.
template <detail::IsWorld World>
inline constexpr std::size_t image_size = detail::image_size_of<std::remove_const_t<detail::StateOf<World>>>();

/// Calls `bool sink(std::span<const std::byte>)` with the image's parts in order, until it returns false. The sink must
/// not change the world.
template <detail::IsWorld World, detail::IsSink Sink>
[[nodiscard]] Result save_image(const World& world, Sink&& sink) {
    const auto& state = detail::state_of(world);
    auto write = [&, before = state.passes.epoch()](std::size_t, std::span<std::byte> part) {
        const bool taken = sink(std::span<const std::byte>(part));
        detail::require(state.passes.epoch() == before, Fault::world_in_use);
        return taken;
    };
    return detail::image_result(detail::write_image(state, detail::Transfer::to(write)), image_size<World>);
}

/// If `bytes` is too short it is left untouched, and the result's `size` is what it would take.
template <detail::IsWorld World>
[[nodiscard]] Result save_image(const World& world, std::span<std::byte> bytes) {
    if (bytes.size() < image_size<World>) return detail::image_result(Error::short_buffer, image_size<World>);
    const detail::Transfer write{detail::write_to_memory, bytes.data()};
    return detail::image_result(detail::write_image(detail::state_of(world), write), image_size<World>);
}

/// Replaces the world with the image at the start of `bytes`. An image that is half written, blank or from another
/// layout is refused, and leaves the world as it was.
template <detail::IsWritableWorld World>
[[nodiscard]] Result load_image(World& world, std::span<const std::byte> bytes) {
    const detail::Transfer read{detail::read_from_memory, &bytes};
    const Error error = detail::read_image(detail::base_of(world), read);
    return detail::image_result(error == Error::transfer ? Error::truncated : error, image_size<World>);
}

/// The same from `bool source(std::size_t offset, std::span<std::byte>)`, which fills the span. It is read twice: to
/// check the image, and to load it. If it fails or gives other bytes the second time, the world is left empty.
template <detail::IsWritableWorld World, detail::IsSource Source>
[[nodiscard]] Result load_image(World& world, Source&& source) {
    auto read = [&](std::size_t offset, std::span<std::byte> part) -> bool { return source(offset, part); };
    return detail::image_result(detail::read_image(detail::base_of(world), detail::Transfer::to(read)),
                                image_size<World>);
}

}  // namespace sloop

#include "detail/base/leave.hpp"
