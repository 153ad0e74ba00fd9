// Saves a world as portable bytes, loads it, and computes its checksum. Nothing here uses the heap, unless a component
// does.
#pragma once

#include "detail/base/enter.hpp"

#include "detail/extra/rebuild/selection.hpp"
#include "detail/extra/snapshot/bound.hpp"
#include "detail/extra/snapshot/checksum.hpp"
#include "detail/extra/snapshot/loading.hpp"
#include "fields.hpp"
#include "migration.hpp"
#include "result.hpp"
#include "transient.hpp"

namespace sloop {
namespace detail {

template <class F>
concept IsSink = std::is_invocable_r_v<bool, F&, std::span<const std::byte>>;

template <class F>
concept IsSource = std::is_invocable_r_v<bool, F&, std::size_t, std::span<std::byte>>;

template <class World, class F>
Result load_from_source(World& world, F& source, Migrations migrations) {
    auto read = [&](std::size_t offset, std::span<std::byte> bytes) -> bool { return source(offset, bytes); };
    std::byte buffer[chunk_size];
    return load_snapshot(world, BufferedSource{Source::to(read), buffer}, migrations);
}

}  // namespace detail

/// A hash of everything that a snapshot would hold. It is the same on every platform.
template <detail::IsWorld World>
[[nodiscard]] std::uint64_t checksum(const World& world) {
    return detail::checksum_of<detail::needs_of<detail::PlainStateOf<World>>>(
        detail::reader_of<detail::Use::look>(detail::state_of(world)));
}

/// The same, over only these kinds. The entities, their generations and where later spawns will go always count.
/// The unused first parameter lets `checksum<World>` name the function above alone, so that you can take its address.
template <int = 0, detail::IsWorld World>
[[nodiscard]] std::uint64_t checksum(const World& world, const typename World::Mask& kinds) {
    using State = detail::PlainStateOf<World>;
    detail::WorldReader reader = detail::reader_of<detail::Use::look>(detail::state_of(world));
    const detail::Selected<State, typename State::Set> selected(reader, detail::MaskSets::of(kinds));
    return detail::checksum_of<detail::needs_of<State>>(reader);
}

/// The exact size that `save` would write now.
template <detail::IsWorld World>
[[nodiscard]] std::size_t snapshot_size(const World& world) {
    return detail::WorldSaver(detail::state_of(world)).saver.size();
}

/// A buffer size that fits any snapshot of a fixed world. It does not compile if a saved component holds a string, a
/// set, a map, or any sequence but a `Bounded`. It is a constant `std::size_t` if every `Fields::visit` involved is
/// constexpr, and otherwise converts to one at run time.
template <detail::IsWorld World>
inline constexpr auto max_snapshot_size = detail::snapshot_bound<detail::PlainStateOf<World>>();

/// If `bytes` is too short it is left untouched, and the result's `size` is what it would take.
template <detail::IsWorld World>
[[nodiscard]] Result save(const World& world, std::span<std::byte> bytes) {
    return detail::WorldSaver(detail::state_of(world)).saver.save(bytes);
}

/// Calls `bool sink(std::span<const std::byte>)` with the snapshot's parts in order, until it returns false. The sink
/// must not change the world.
template <detail::IsWorld World, detail::IsSink Sink>
[[nodiscard]] Result save(const World& world, Sink&& sink) {
    const auto& state = detail::state_of(world);
    auto drain = [&, before = state.passes.epoch()](std::span<const std::byte> bytes) {
        const bool taken = sink(bytes);
        detail::require(state.passes.epoch() == before, Fault::world_in_use);
        return taken;
    };
    std::byte buffer[detail::chunk_size];
    return detail::WorldSaver(state).saver.save(buffer, detail::Drain::to(drain));
}

/// Replaces the world with the snapshot at the start of `bytes`. A refused snapshot leaves the world as it was.
/// Kinds and fields that are named in `dropped` are skipped; any other that the program lacks is refused.
template <detail::IsWritableWorld World>
[[nodiscard]] Result load(World& world, std::span<const std::byte> bytes,
                          std::initializer_list<const char*> dropped = {}) {
    return detail::load_snapshot(detail::base_of(world), bytes, dropped);
}

/// The same with a list that may also have `renamed` in it.
template <detail::IsWritableWorld World, std::size_t count>
[[nodiscard]] Result load(World& world, std::span<const std::byte> bytes, const Migration (&migrations)[count]) {
    return detail::load_snapshot(detail::base_of(world), bytes, {migrations, count});
}

/// The same from `bool source(std::size_t offset, std::span<std::byte>)`, which fills the span. The snapshot is read
/// three times, and once more for each OneOf. If the source fails during the last reading, the world is left empty.
template <detail::IsWritableWorld World, detail::IsSource Source>
[[nodiscard]] Result load(World& world, Source&& source, std::initializer_list<const char*> dropped = {}) {
    return detail::load_from_source(detail::base_of(world), source, dropped);
}

template <detail::IsWritableWorld World, detail::IsSource Source, std::size_t count>
[[nodiscard]] Result load(World& world, Source&& source, const Migration (&migrations)[count]) {
    return detail::load_from_source(detail::base_of(world), source, {migrations, count});
}

/// What a snapshot's header says: `size` is that of the whole snapshot.
struct Peeked : Result {
    std::size_t capacity = 0;
};

/// Reads a snapshot's header, which is its first 28 bytes. It does not check the rest.
[[nodiscard]] inline Peeked peek(std::span<const std::byte> bytes) noexcept {
    detail::Failure failure;
    detail::Header header;
    if (!detail::get_header(bytes, header, failure)) header = {};
    return {failure.conclude(header.size), header.capacity};
}

}  // namespace sloop

#include "detail/base/leave.hpp"
