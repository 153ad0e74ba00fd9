// Finds out whether a game's frames come out the same when they are rolled back and played again.
#pragma once

#include "detail/base/enter.hpp"

#include "detail/extra/rebuild/difference.hpp"
#include "history.hpp"
#include "snapshot.hpp"

namespace sloop {

/// Tests true if every replay agreed. If not, it names the first thing that differed, as does its message.
template <class EntityType>
class SyncResult : public Result {
public:
    SyncResult() = default;
    SyncResult(const Result& outcome, const detail::Place& path) noexcept : Result(outcome), field_(path) {}

    /// The frame whose step gave another result.
    std::uint64_t frame = 0;
    /// Null for a singleton.
    EntityType entity;
    /// Empty if it is the entity's existence that differs.
    const char* kind = "";

    /// A path such as `guns[2].heat`. Empty if the component differs as a whole.
    [[nodiscard]] const char* field() const noexcept { return field_.c_str(); }

private:
    detail::Place field_;
};

namespace detail {

template <class World>
SyncResult<typename World::Entity> explain_desync(const World& first, const World& replay, std::uint64_t frame) {
    Failure failure;
    const Difference found =
        find_difference(reader_of<Use::look>(state_of(first)), reader_of<Use::look>(state_of(replay)), failure);
    const Place field = std::exchange(failure.place, {});

    typename World::Entity entity;
    ShortText<200> where;
    if (found.slot != none) {
        entity = first.entity_at(found.slot) ? first.entity_at(found.slot) : replay.entity_at(found.slot);
        const auto ours = state_of(first).handle(found.slot);
        const auto theirs = state_of(replay).handle(found.slot);
        if (!entity) entity = ours < theirs ? theirs : ours;
        where.prepend(" at entity ", std::uint64_t{entity.index()}, ":", std::uint64_t{entity.generation()});
    }
    const bool has_kind = *found.kind != '\0';
    const char* const otherwise = entity ? ", in whether it exists" : " in where it will place entities";
    failure.fail(Error::desynchronised, "the replay of frame ", frame, " differs", where.c_str(),
                 has_kind ? (entity ? ", kind " : " at kind ") : otherwise, found.kind, field.empty() ? "" : ", field ",
                 field.c_str());
    SyncResult<typename World::Entity> result(failure.conclude(0), field);
    result.frame = frame;
    result.entity = entity;
    result.kind = found.kind;
    return result;
}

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
        if (sloop::checksum(world) != sloop::checksum(recorded)) return explain_desync(recorded, world, frame);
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

template <class State, class... Entries>
void copy_transient_singletons([[maybe_unused]] State& to, [[maybe_unused]] const State& from, List<Entries...>) {
    [[maybe_unused]] const auto copy = [&]<class Entry>(Entry) {
        if constexpr (IsTransient<Entry> && Entry::copied)
            to.template storage<Entry>().copy(from.template storage<Entry>());
    };
    (copy(Entries{}), ...);
}

}  // namespace detail

/// Plays `count` frames by calling `step(world, frame)` from frame 0. After each it rolls back, by 1 up to
/// `frames - 1` frames in turn, plays those again, and compares. On a difference it stops, with the replay in
/// `world` and the first playing in `history.find(frame + 1)`.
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
    constexpr typename State::template EntriesIn<State::Schema::shared> singletons;
    return detail::play_and_test(world, history, count, step, [&](std::uint64_t played, std::uint64_t depth) {
        // A load leaves transient singletons alone, but a restarted game has their values of frame 0. Those are
        // handed on from one recorded frame to the next, so that they need no memory of their own.
        const State& at_start = detail::state_of(*history.find(played - 1));
        const auto reload = [&](std::uint64_t frame) {
            detail::copy_transient_singletons(detail::state_of(world), at_start, singletons);
            const Result saved = save(*history.find(frame), buffer);
            return saved ? load(world, buffer) : saved;
        };
        // A longer replay alone would miss state that is set and used within it.
        auto result = detail::replay(world, history, played - depth, played, step, reload);
        if (result && depth > 1) result = detail::replay(world, history, played - 1, played, step, reload);
        if (!result) return result;

        history.restore(played, world);  // play goes on with the state that the load dropped
        auto& recorded = const_cast<State&>(detail::state_of(*history.find(played)));
        detail::copy_transient_singletons(recorded, at_start, singletons);
        return result;
    });
}

}  // namespace sloop

#include "detail/base/leave.hpp"
