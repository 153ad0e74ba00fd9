// Cuts one pass into tasks, each a range of blocks.
#pragma once

#include "workers.hpp"

namespace sloop::detail {

/// Enough for the threads of a large machine to share uneven work.
inline constexpr std::size_t most_tasks = 256;

/// Where part `index` begins if `total` items are split evenly into `parts`.
constexpr std::size_t start_of_part(std::size_t total, std::size_t parts, std::size_t index) noexcept {
    return static_cast<std::size_t>(std::uint64_t{total} * index / parts);
}

/// Calls `visit(slot)` on the matches in a range of blocks. Nothing may be spawned, destroyed, added or removed
/// meanwhile.
template <class State, class Filter, class Visit>
SLOOP_INLINE void walk_still(const State& state, const Filter& filter, Blocks range, Visit visit) {
    walk(state, filter, range, [&](auto slot) SLOOP_INLINE_LAMBDA {
        if constexpr (TestsSlots<Filter>)
            if (!Filter::admits(state, slot)) return false;
        return visit(slot), false;
    });
}

/// A clause's argument in a parallel pass. All threads get the same singleton, so it is const.
template <class Clause, class Argument = typename Clause::Argument>
using SplitArgument = std::conditional_t<Clause::Entry::shared, const std::remove_reference_t<Argument>&, Argument>;

template <class Plan>
constexpr void check_unraced() noexcept {
    if constexpr (!Plan::raced.empty())
        static_assert(holds_for<TheKind<Plan::Schema::table.kinds[Plan::raced.nth(0)]>, false>,
                      "sloop: parallel_each cannot write a kind that via reads");
}

/// `Local` is the type of the per-task state that the callback gets first, if it has any.
template <class Selection, class F, class Handed, class... Local>
struct SplitPass;

template <class Selection, class F, class... Clauses, class... Local>
struct SplitPass<Selection, F, List<Clauses...>, Local...> {
    using Plan = PlanOf<Selection>;
    static constexpr Takes takes =
        what_it_takes<F, typename Selection::Entity>(List<Local&...>{}, List<SplitArgument<Clauses>...>{});

    template <class Clause, class World>
    SLOOP_INLINE static SplitArgument<Clause> argument(World& world, auto slot) {
        return Clause::argument(world, slot);
    }

    /// `with_local(index, work)` calls `work` with that part's local, or with nothing.
    template <class Executor, class WithLocal>
    static void run(Executor& executor, const Selection& view, std::size_t blocks, std::size_t parts, F& f,
                    WithLocal with_local) {
        static_assert(
            callback_is<void(Local & ..., SplitArgument<Clauses>...), takes != Takes::neither>,
            "sloop: the callback takes its local, the entity if it likes, then the components (singletons const)");
        if constexpr (TestsSlots<typename Plan::Filter>) check_unraced<Plan>();
        if constexpr (takes != Takes::neither) {
            auto& world = Access::world(view);
            auto& state = state_of(world);
            const auto& filter = Access::filter(view);
            Plan::require_recordable(state);
            const OpenWritesOf<Selection> writes(&state);
            // Workers must not set Changed tags, because other workers may be reading them, or filtering by them. So
            // the calling thread sets them once all workers are done.
            const Finally record_writes{[&] {
                if constexpr (Plan::records)
                    walk_still(state, filter, {0, blocks},
                               [&](Slot slot) SLOOP_INLINE_LAMBDA { Plan::record(state, slot); });
            }};
            const auto task = [&](std::size_t index) {
                with_local(index, [&](Local&... local) {
                    const Blocks part{start_of_part(blocks, parts, index), start_of_part(blocks, parts, index + 1)};
                    walk_still(state, filter, part, [&](auto slot) SLOOP_INLINE_LAMBDA {
                        if constexpr (takes == Takes::components) f(local..., argument<Clauses>(world, slot)...);
                        else f(local..., state.handle(slot), argument<Clauses>(world, slot)...);
                    });
                });
            };
            while_locked(state, Lock::workers, [&] { run_tasks(executor, parts, task); });
        }
    }
};

}  // namespace sloop::detail
