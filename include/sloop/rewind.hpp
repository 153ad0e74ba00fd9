// The latest frames of a world in little memory: one copy, and the deltas that lead back from it.
//
//     memory_   | to frame 7 | to frame 8 | to frame 9 |      copy_   frame 10
#pragma once

#include "detail/base/enter.hpp"

#include "detail/extra/delta/ring.hpp"
#include "detail/extra/rebuild/copies.hpp"
#include "fields.hpp"

namespace sloop {

/// Holds the latest frame, and as many before it as fit in `bytes` of deltas. Its types must be ones that can be saved,
/// and it drops transient kinds as a load does. A restored world issues the same handles as it did the first time.
template <detail::IsWritableWorld World, std::size_t bytes>
class Rewind {
    using State = detail::StateOf<World>;
    static constexpr bool is_dynamic = State::fixed_capacity == dynamic;

    static_assert(bytes > 0 && bytes != dynamic, "sloop: a Rewind takes a fixed number of bytes, 1 or more");

public:
    constexpr Rewind() requires(!is_dynamic) {}  // NOLINT(modernize-use-equals-default): `Rewind{}` would zero it

    /// For dynamic worlds of that capacity. `memory` is for the one copy. It must outlast the Rewind and hold
    /// `bytes_for(capacity)` bytes.
    Rewind(std::span<std::byte> memory, std::size_t capacity) requires is_dynamic { copy_.build(memory, capacity); }

    [[nodiscard]] static constexpr std::size_t bytes_for(std::size_t capacity) noexcept requires is_dynamic {
        return World::bytes_for(capacity);
    }

    /// Records the world as the latest frame, and forgets any frames numbered `frame` or higher. The earliest frames
    /// are dropped to make room. Returns false if the delta back to the previous frame cannot fit in `bytes` at all;
    /// then only this frame is held.
    bool record(std::uint64_t frame, const World& world) {
        copy_.require_fit(world);
        if (held_ && latest_ >= frame && earliest() >= frame) clear();
        while (held_ && latest_ >= frame) step_back();
        detail::OnFailure forget{[this] { clear(); }};
        const bool joined = !held_ || ring().template push<detail::delta_needs<State>>(
                                          detail::side_of<detail::Use::load>(detail::state_of(world)),
                                          detail::side_of<detail::Use::load>(detail::state_of(copy_.get())), latest_);
        copy_.record(world);
        drop_transient_kinds();
        forget.dismiss();
        latest_ = frame;
        held_ = true;
        return joined;
    }

    /// Sets the world to that frame, and forgets the later ones. If the frame is not held, it returns false and leaves
    /// the world untouched.
    bool restore(std::uint64_t frame, World& world) {
        if (!contains(frame)) return false;
        detail::Replacement<State>::require_idle(detail::state_of(world));
        copy_.require_fit(world);
        while (held_ && latest_ != frame) step_back();
        if (!held_) return false;
        detail::copy_transient_singletons(detail::state_of(copy_.get()), detail::state_of(world));
        world.copy_from(copy_.get());
        return true;
    }

    /// Forgets every frame, as for a new game.
    void clear() noexcept {
        ring_ = {};
        held_ = false;
    }

    [[nodiscard]] bool contains(std::uint64_t frame) const noexcept {
        return held_ && (frame == latest_ || ring().has(frame));
    }

    /// How many frames it holds.
    [[nodiscard]] std::size_t size() const noexcept { return held_ ? ring_.count + 1 : 0; }

    /// The numbers of the first and the last frame that it holds, or 0 if it holds none.
    [[nodiscard]] std::uint64_t earliest() const noexcept { return ring_.count != 0 ? ring().earliest() : latest(); }
    [[nodiscard]] std::uint64_t latest() const noexcept { return held_ ? latest_ : 0; }

private:
    /// Casts away const. The const callers only read through the result.
    [[nodiscard]] detail::DeltaRing ring() const noexcept {
        auto& self = const_cast<Rewind&>(*this);
        return {self.ring_, self.memory_.items};
    }

    /// Moves the copy back by one frame. That fails, and forgets every frame, only if a component throws or a storage
    /// refuses a value that it once held.
    void step_back() {
        detail::OnFailure forget{[this] { clear(); }};
        if (ring().pop(detail::state_of(copy_.get()), latest_)) forget.dismiss();
    }

    void drop_transient_kinds() noexcept {
        constexpr auto transient = detail::transient_kinds<State>;
        if constexpr (!transient.empty()) {
            State& state = detail::state_of(copy_.get());
            const detail::Locked locked{state.lock, detail::Lock::teardown};
            detail::Editor<State>(state, State::Schema::all).take_all(transient);
        }
    }

    std::uint64_t latest_ = 0;
    detail::RingState ring_;
    bool held_ = false;
    detail::WorldCopy<World> copy_;
    detail::CellArray<std::byte, bytes> memory_;
};

}  // namespace sloop

#include "detail/base/leave.hpp"
