// The last few states of a world, for rollback and rewind.
//
//     copies_   | World | World | World |      whole worlds in no order, each with the number of its frame
#pragma once

#include "detail/base/enter.hpp"

#include "detail/extra/rebuild/copies.hpp"

namespace sloop {

/// Holds up to `frames` copies, by frame number. A restored world issues the same handles as it did the first time,
/// so a handle that is kept from an undone frame may come to name another entity.
template <detail::IsWritableWorld World, std::size_t frames>
class History {
    static constexpr bool is_dynamic = detail::StateOf<World>::fixed_capacity == dynamic;

    static_assert(frames > 0, "sloop: a History holds 1 frame or more");

public:
    constexpr History() requires(!is_dynamic) {}  // NOLINT(modernize-use-equals-default): `History{}` would zero it

    /// For dynamic worlds of that capacity. `memory` must outlast it and hold `bytes_for(capacity)` bytes.
    History(std::span<std::byte> memory, std::size_t capacity) requires is_dynamic {
        const std::size_t each = memory.size() / frames;
        for (std::size_t place = 0; place < frames; ++place)
            copies_[place].build(memory.subspan(place * each, each), capacity);
    }

    [[nodiscard]] static constexpr std::size_t bytes_for(std::size_t capacity) noexcept requires is_dynamic {
        const std::size_t each = World::bytes_for(capacity);
        return each > detail::none / frames ? detail::none : each * frames;
    }

    /// Records the world as that frame, replacing any earlier copy of it. To make room, a full history drops its latest
    /// frame if that is later than `frame`, since a rollback has undone it. Otherwise it drops its earliest.
    void record(std::uint64_t frame, const World& world) {
        const std::size_t place = place_for(frame);
        copies_[place].require_fit(world);
        held_[place] = false;
        copies_[place].record(world);
        numbers_[place] = frame;
        held_[place] = true;
    }

    /// Sets the world to that frame. If the frame is not held, it returns false and leaves the world untouched. Later
    /// frames stay until they are recorded over.
    bool restore(std::uint64_t frame, World& world) const {
        const World* const copy = find(frame);
        if (copy != nullptr) world.copy_from(*copy);
        return copy != nullptr;
    }

    /// The copy of that frame, or null.
    [[nodiscard]] const World* find(std::uint64_t frame) const noexcept {
        const std::size_t place = place_of(frame);
        return place != detail::none ? &copies_[place].get() : nullptr;
    }

    /// Forgets every frame, as for a new game.
    void clear() noexcept {
        for (bool& held : held_) held = false;
    }

private:
    [[nodiscard]] std::size_t place_of(std::uint64_t frame) const noexcept {
        for (std::size_t place = 0; place < frames; ++place)
            if (held_[place] && numbers_[place] == frame) return place;
        return detail::none;
    }

    [[nodiscard]] std::size_t place_for(std::uint64_t frame) const noexcept {
        if (const std::size_t own = place_of(frame); own != detail::none) return own;
        std::size_t earliest = 0;
        std::size_t latest = 0;
        for (std::size_t place = 0; place < frames; ++place) {
            if (!held_[place]) return place;
            if (numbers_[place] < numbers_[earliest]) earliest = place;
            if (numbers_[place] > numbers_[latest]) latest = place;
        }
        return numbers_[latest] > frame ? latest : earliest;
    }

    std::uint64_t numbers_[frames]{};
    bool held_[frames]{};
    detail::WorldCopy<World> copies_[frames];
};

}  // namespace sloop

#include "detail/base/leave.hpp"
