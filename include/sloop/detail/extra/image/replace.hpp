// Writes an image, or replaces a world with one. A load checks the image, destroys the components that an image does
// not hold, and overwrites the rest.
#pragma once

#include "../common/failure.hpp"
#include "parts.hpp"

namespace sloop::detail {

template <class State>
constexpr std::size_t image_size_of() noexcept {
    if constexpr (Image<State>::check()) return Image<State>::size();
    else return 0;
}

template <class State>
SLOOP_ALWAYS_INLINE ImageStream stream_for(Transfer transfer) noexcept {
    constexpr std::size_t size = Image<State>::size();
    constexpr std::uint32_t fingerprint = Image<State>::fingerprint();
    return {transfer, size, fingerprint};
}

template <class State>
Error write_image([[maybe_unused]] const State& state, [[maybe_unused]] Transfer transfer) {
    if constexpr (Image<State>::check()) {
        require_whole(state);
        // During an unfinished call a link may point at a destroyed entity. A snapshot skips such a link, but an image
        // cannot.
        if constexpr (!State::linking.empty()) require(state.calls.idle(), Fault::world_in_use);
        return stream_for<State>(transfer).run(ImageStream::Mode::save, Image<State>::pass_parts,
                                               const_cast<State*>(&state));
    } else {
        return Error::none;
    }
}

/// Destroys the values of the kinds that are not in an image, as `load` does.
template <class State, class... Entries>
void end_unsaved([[maybe_unused]] State& state, List<Entries...>) noexcept {
    (each_slot<Having<typename State::Traits, Entries::kind>>(state,
                                                              [&](Slot slot) { state.template end<Entries>(slot); }),
     ...);
}

/// Clears the bits of the transient kinds, and of those that are derived from them, on every entity.
template <class State>
void clear_unsaved([[maybe_unused]] State& state) noexcept {
    using Schema = typename State::Schema;
    constexpr auto transient = transient_kinds<State>;
    constexpr auto lost = transient | Schema::template derived_from<transient>;
    if constexpr (!lost.empty())
        lost.each([&](std::size_t rank) {
            for (std::size_t block = 0; block < state.table.blocks(); ++block)
                state.signatures.erase_block(rank, block, whole_block);
        });
}

template <class State>
Error overwrite_with_image(State& state, Transfer transfer) {
    using Mode = ImageStream::Mode;
    Replacement<State>::require_idle(state);
    const Scoped locked{state.lock, Lock::teardown};
    ImageStream stream = stream_for<State>(transfer);
    if (const Error error = stream.run(Mode::load, nullptr, nullptr); error != Error::none) return error;

    end_unsaved(state, typename State::template EntriesIn<State::ending - saved_kinds<State>>{});
    Error error = Error::transfer;  // if the source throws
    const Finally finish{[&] {
        if (error != Error::none) {
            stream.run(Mode::erase, Image<State>::pass_parts, &state);
            Image<State>::reset(state);
        }
        clear_unsaved(state);
        Image<State>::note_overwritten(state);
        state.passes.note_change();
    }};
    return error = stream.run(Mode::load, Image<State>::pass_parts, &state);
}

template <class World>
Error read_image([[maybe_unused]] World& world, [[maybe_unused]] Transfer transfer) {
    if constexpr (Image<StateOf<World>>::check())
        return reporting_replacement(world, [&] { return overwrite_with_image(state_of(world), transfer); });
    else return Error::none;
}

inline bool write_to_memory(void* memory, std::size_t offset, std::span<std::byte> part) noexcept {
    for (const std::byte byte : part) static_cast<std::byte*>(memory)[offset++] = byte;
    return true;
}

/// `memory` points at a span.
inline bool read_from_memory(void* memory, std::size_t offset, std::span<std::byte> part) noexcept {
    const auto& bytes = *static_cast<const std::span<const std::byte>*>(memory);
    if (offset + part.size() > bytes.size()) return false;
    for (std::byte& byte : part) byte = bytes[offset++];
    return true;
}

SLOOP_NOINLINE inline Result image_result(Error error, std::size_t size) noexcept {
    const char* cause = "";
    if (error == Error::short_buffer || error == Error::truncated) cause = "too few bytes for an image";
    if (error == Error::transfer) cause = "the sink or source failed";
    if (error == Error::foreign) cause = "no image of this world";
    if (error == Error::corrupt) cause = "the image is damaged";
    return Failure::plain(error, cause, error == Error::none || error == Error::short_buffer ? size : 0);
}

}  // namespace sloop::detail
