// Finds out whether a game's frames come out the same when they are rolled back and played again.
#pragma once

#include "detail/base/enter.hpp"

#include "difference.hpp"
#include "history.hpp"
#include "snapshot.hpp"

namespace sloop {
namespace detail {

/// Plays frames `first` up to `last` again, from the state that `go_back(first)` gives the world.
template <class World, std::size_t frames, class Step, class GoBack>
SyncResult<typename World::Entity> replay(World& world, const History<World, frames>& history, std::uint64_t first,
                                          std::uint64_t last, Step& step, GoBack go_back) {
    if (const Result gone_back = go_back(first); !gone_back) {
        SyncResult<typename World::Entity> refused(gone_back, {});
        refused.frame = first;
        return refused;
    }
    for (std::uint64_t frame = first; frame < last; ++frame) {
        step(world, frame);
        const World& recorded = *history.find(frame + 1);
        ShortText<48> opening;
        opening.prepend("the replay of frame ", frame, " differs");
        if (auto result = compare_worlds(recorded, world, AllKinds{}, opening.c_str()); !result) {
            result.frame = frame;
            return result;
        }
    }
    return {};
}

/// Plays and records each frame, and then calls `test(played, depth)` until that finds a difference.
template <class World, std::size_t frames, class Step, class Test>
SyncResult<typename World::Entity> play_and_test(World& world, History<World, frames>& history, std::uint64_t count,
                                                 Step& step, Test test) {
    static_assert(frames > 1, "sloop: sync_test needs a History of 2 frames or more");
    history.clear();
    history.record(0, world);
    for (std::uint64_t played = 1; played <= count; ++played) {
        step(world, played - 1);
        history.record(played, world);
        const std::uint64_t depth = 1 + (played - 1) % (frames > 1 ? frames - 1 : 1);
        if (auto result = test(played, depth); !result) return result;
    }
    return {};
}

}  // namespace detail

/// Plays `count` frames by calling `step(world, frame)` from frame 0. After each frame it rolls back, replays and
/// compares; the depth of the rollback cycles from 1 to `frames - 1`. It stops at the first difference, leaving the
/// replayed state in `world` and the original in `history.find(frame + 1)`.
template <detail::IsWritableWorld World, std::size_t frames, class Step>
requires std::is_invocable_v<Step&, World&, std::uint64_t>
[[nodiscard]] SyncResult<typename World::Entity> sync_test(World& world, History<World, frames>& history,
                                                           std::uint64_t count, Step&& step) {
    const auto restore = [&](std::uint64_t frame) {
        history.restore(frame, world);
        return Result{};
    };
    return detail::play_and_test(world, history, count, step, [&](std::uint64_t played, std::uint64_t depth) {
        return detail::replay(world, history, played - depth, played, step, restore);
    });
}

/// The same, but it goes back by saving the recorded frame into `buffer` and loading that, as a restarted game would.
/// So it also finds a game that depends on what a snapshot leaves out. If saving or loading fails, that is the result.
template <detail::IsWritableWorld World, std::size_t frames, class Step>
requires std::is_invocable_v<Step&, World&, std::uint64_t>
[[nodiscard]] SyncResult<typename World::Entity> sync_test(World& world, History<World, frames>& history,
                                                           std::uint64_t count, Step&& step,
                                                           std::span<std::byte> buffer) {
    using State = detail::StateOf<World>;
    return detail::play_and_test(world, history, count, step, [&](std::uint64_t played, std::uint64_t depth) {
        // A load leaves transient singletons alone, but a restarted game has their values of frame 0. Those are
        // handed on from one recorded frame to the next, so that they need no memory of their own.
        const State& at_start = detail::state_of(*history.find(played - 1));
        const auto reload = [&](std::uint64_t frame) {
            detail::copy_transient_singletons(detail::state_of(world), at_start);
            const Result saved = save(*history.find(frame), buffer);
            return saved ? load(world, buffer) : saved;
        };
        // Also replay just one frame. A deeper rollback misses unsaved state that is both set and used within it.
        auto result = detail::replay(world, history, played - depth, played, step, reload);
        if (result && depth > 1) result = detail::replay(world, history, played - 1, played, step, reload);
        if (!result) return result;

        history.restore(played, world);  // play goes on with the state that the load dropped
        auto& recorded = const_cast<State&>(detail::state_of(*history.find(played)));
        detail::copy_transient_singletons(recorded, at_start);
        return result;
    });
}

}  // namespace sloop

#include "detail/base/leave.hpp"
