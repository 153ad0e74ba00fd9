// The deltas of a Rewind, newest last, in a ring buffer. A delta's size is not known until it is written, so the oldest
// are dropped as it grows.
//
//     ... | size | the changes that lead back to a frame | size | that frame's number | size | ...
#pragma once

#include "reading.hpp"

namespace sloop::detail {

/// What a ring remembers between calls. It starts as zero bytes.
struct RingState {
    /// Where the oldest delta begins.
    std::size_t first = 0;
    std::size_t used = 0;
    std::size_t count = 0;
};

/// The end of a delta in the ring.
struct RingTrailer {
    std::size_t size;
    std::uint64_t frame;
};

class DeltaRing {
public:
    DeltaRing(RingState& state, std::span<std::byte> memory) noexcept : state_(state), memory_(memory) {}

    /// Adds the changes that lead from `later` back to `earlier`. If they do not fit or cannot be saved, it empties the
    /// ring and returns false.
    template <Needs needs>
    SLOOP_NOINLINE bool push(const Side& later, const Side& earlier, std::uint64_t frame) {
        std::size_t size = 0;
        auto drain = [this](std::span<const std::byte> part) { return append(part.data(), part.size()); };
        std::byte buffer[chunk];
        Failure failure;
        Writer out(buffer, Drain::to(drain), Unsealed{});
        out.bytes(&size, sizeof size);
        ChangeWriter<needs>(out, later, earlier, failure).put_all();
        const bool written = out.finish() && !failure.failed();
        size = pending_ - sizeof size;
        if (!written || !append(&size, sizeof size) || !append(&frame, sizeof frame)) {
            state_ = {};
            return false;
        }
        write(state_.used, &size, sizeof size);
        state_.used += pending_;
        ++state_.count;
        return true;
    }

    /// Applies the newest delta to the world and drops it. Sets `frame` to the frame that it led to.
    template <class State>
    SLOOP_NOINLINE bool pop(State& state, std::uint64_t& frame) {
        const RingTrailer trailer = trailer_before(state_.used);
        state_.used -= trailer.size + overhead;
        --state_.count;
        frame = trailer.frame;

        auto source = [this](std::size_t offset, std::span<std::byte> part) {
            read(state_.used + sizeof(std::size_t) + offset, part.data(), part.size());
        };
        std::byte buffer[chunk];
        Failure failure;
        Editor<State> typed(state, State::Schema::all);
        const WorldEditor editor = typed.erased();
        const Side world = side_of<Use::load>(state);
        return change_in_stages(state, [&](Stage stage) {
            Reader in(Source::to(source), trailer.size, buffer, failure, Unsealed{});
            return ChangeReader<delta_needs<State>, false>(in, world, editor, stage).read();
        });
    }

    /// Whether some delta leads to that frame.
    [[nodiscard]] bool has(std::uint64_t frame) const noexcept {
        for (std::size_t end = state_.used; end != 0;) {
            const RingTrailer trailer = trailer_before(end);
            if (trailer.frame <= frame) return trailer.frame == frame;
            end -= trailer.size + overhead;
        }
        return false;
    }

    /// The ring must not be empty.
    [[nodiscard]] std::uint64_t earliest() const noexcept { return trailer_before(oldest_size()).frame; }

private:
    static constexpr std::size_t chunk = SLOOP_HAS_OS ? 1024 : 64;
    static constexpr std::size_t overhead = 2 * sizeof(std::size_t) + sizeof(std::uint64_t);

    bool append(const void* bytes, std::size_t size) noexcept {
        while (memory_.size() - state_.used - pending_ < size) {
            if (state_.count == 0) return false;
            const std::size_t dropped = oldest_size();
            state_ = {place_of(dropped), state_.used - dropped, state_.count - 1};
        }
        write(state_.used + pending_, bytes, size);
        pending_ += size;
        return true;
    }

    [[nodiscard]] std::size_t oldest_size() const noexcept {
        std::size_t size = 0;
        read(0, &size, sizeof size);
        return size + overhead;
    }

    [[nodiscard]] RingTrailer trailer_before(std::size_t end) const noexcept {
        RingTrailer trailer{};
        read(end - sizeof trailer.frame, &trailer.frame, sizeof trailer.frame);
        read(end - sizeof trailer.frame - sizeof trailer.size, &trailer.size, sizeof trailer.size);
        return trailer;
    }

    // Offsets count from the oldest delta.

    [[nodiscard]] std::size_t place_of(std::size_t offset) const noexcept {
        const std::size_t to_end = memory_.size() - state_.first;
        return offset < to_end ? state_.first + offset : offset - to_end;
    }

    /// How many of `size` bytes lie before the end of the memory.
    [[nodiscard]] std::size_t unbroken(std::size_t place, std::size_t size) const noexcept {
        return size < memory_.size() - place ? size : memory_.size() - place;
    }

    SLOOP_NOINLINE void read(std::size_t offset, void* to, std::size_t size) const noexcept {
        const std::size_t place = place_of(offset);
        const std::size_t head = unbroken(place, size);
        std::memcpy(to, memory_.data() + place, head);
        std::memcpy(byte_at(to, head), memory_.data(), size - head);
    }

    SLOOP_NOINLINE void write(std::size_t offset, const void* from, std::size_t size) noexcept {
        const std::size_t place = place_of(offset);
        const std::size_t head = unbroken(place, size);
        std::memcpy(memory_.data() + place, from, head);
        std::memcpy(memory_.data(), byte_at(from, head), size - head);
    }

    RingState& state_;
    std::span<std::byte> memory_;
    /// The bytes of the delta that is being written.
    std::size_t pending_ = 0;
};

}  // namespace sloop::detail
