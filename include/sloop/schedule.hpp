// Runs systems in a fixed order. Given an executor, it runs those that do not conflict in parallel.
#pragma once

#include "detail/base/enter.hpp"

#include <array>

#include "detail/pass/row.hpp"
#include "system.hpp"

namespace sloop {
namespace detail {

/// Each system goes into the first stage after all the earlier systems that it conflicts with.
template <class Set, std::size_t count>
constexpr std::array<std::size_t, count> assign_stages(const std::array<Claim<Set>, count>& claims) noexcept {
    std::array<std::size_t, count> stages{};
    for (std::size_t later = 0; later < count; ++later)
        for (std::size_t earlier = 0; earlier < later; ++earlier)
            if (claims[later].conflicts_with(claims[earlier]) && stages[later] <= stages[earlier])
                stages[later] = stages[earlier] + 1;
    return stages;
}

}  // namespace detail

/// A fixed list of systems, which it stores by value.
template <detail::IsSystem... Systems>
class Schedule {
    using Indices = std::index_sequence_for<Systems...>;

public:
    constexpr explicit Schedule(Systems... systems) : systems_{{std::move(systems)}...} {}

    /// Each system's stage, counted from 0, in the order listed. Systems share a stage only if they do not conflict.
    /// Two conflict if one writes a kind that the other reads or writes. A system conflicts with all others if it is
    /// exclusive, reads a Computed, or writes a kind that a Changed tag or a Computed watches.
    template <detail::IsWorld World>
    static constexpr std::array<std::size_t, sizeof...(Systems)> stages =
        detail::assign_stages<typename detail::StateOf<World>::Set, sizeof...(Systems)>(
            {Systems::template claim<detail::BaseOf<World>>...});

    template <detail::IsWorld World>
    static constexpr std::size_t stage_count = [] {
        std::size_t count = 0;
        for (const std::size_t stage : stages<World>) count = stage < count ? count : stage + 1;
        return count;
    }();

    /// Runs the systems one after another, as listed. Each gets the same arguments, as lvalues.
    template <detail::IsWorld World, class... Arguments>
    void run(World& world, Arguments&&... arguments) {
        run_listed(systems_, Indices{}, world, arguments...);
    }

    template <detail::IsWorld World, class... Arguments>
    void run(World& world, Arguments&&... arguments) const {
        run_listed(systems_, Indices{}, world, arguments...);
    }

    /// Runs the stages in order, and the systems of each stage in parallel.
    template <detail::IsExecutor Executor, detail::IsWorld World, class... Arguments>
    void run(Executor&& executor, World& world, Arguments&&... arguments) {
        run_staged(systems_, executor, world, arguments...);
    }

    template <detail::IsExecutor Executor, detail::IsWorld World, class... Arguments>
    void run(Executor&& executor, World& world, Arguments&&... arguments) const {
        run_staged(systems_, executor, world, arguments...);
    }

private:
    template <std::size_t index, class All>
    static auto& system_at(All& all) noexcept {
        using Item = detail::RowItem<index, detail::Nth<index, Systems...>>;
        return static_cast<std::conditional_t<std::is_const_v<All>, const Item, Item>&>(all).value;
    }

    template <class All, std::size_t... index, class World, class... Arguments>
    static void run_listed([[maybe_unused]] All& all, std::index_sequence<index...>, [[maybe_unused]] World& world,
                           [[maybe_unused]] Arguments&... arguments) {
        (system_at<index>(all).run(world, arguments...), ...);
    }

    template <class All, std::size_t... index, class World, class... Arguments>
    static void run_one([[maybe_unused]] All& all, [[maybe_unused]] std::size_t chosen, std::index_sequence<index...>,
                        [[maybe_unused]] World& world, [[maybe_unused]] Arguments&... arguments) {
        ((index == chosen ? system_at<index>(all).run(world, arguments...) : void()), ...);
    }

    template <class All, class Executor, class World, class... Arguments>
    static void run_staged(All& all, Executor& executor, World& world, Arguments&... arguments) {
        for (std::size_t stage = 0; stage != stage_count<World>; ++stage) {
            std::size_t members[sizeof...(Systems) + 1]{};
            std::size_t count = 0;
            for (std::size_t index = 0; index != sizeof...(Systems); ++index)
                if (stages<World>[index] == stage) members[count++] = index;

            const auto task = [&](std::size_t member) {
                run_one(all, members[member], Indices{}, world, arguments...);
            };
            if (count == 1) task(0);
            else
                detail::while_locked(detail::state_of(world), detail::Lock::workers,
                                     [&] { detail::run_tasks(executor, count, task); });
        }
    }

    detail::Row<Systems...> systems_;
};

}  // namespace sloop

#include "detail/base/leave.hpp"
