// One pass, split between threads. The result is the same for any number of them, as long as the callback writes only
// its arguments and reads nothing that another call writes.
#pragma once

#include "detail/base/enter.hpp"

#include "detail/extra/threads/workers.hpp"

namespace sloop {
namespace detail {

/// Enough for the threads of a large machine to share uneven work.
inline constexpr std::size_t most_tasks = 256;

/// Where part `index` of `parts` begins, when they differ in size by one at most.
constexpr std::size_t start_of_part(std::size_t total, std::size_t parts, std::size_t index) noexcept {
    return static_cast<std::size_t>(std::uint64_t{total} * index / parts);
}

/// Calls `visit(slot)` on the matches of some blocks of a world whose structure stands still.
template <class State, class Filter, class Visit>
SLOOP_INLINE void walk_still(const State& state, const Filter& filter, Blocks range, Visit visit) {
    auto undisturbed = [&](auto slot) SLOOP_INLINE_LAMBDA { return visit(slot), false; };
    walk_blocks(state, filter, range, undisturbed);
}

/// Every call gets the same singleton, so none may write it.
template <class Clause, class Argument = typename Clause::Argument>
using SplitArgument = std::conditional_t<Clause::Entry::shared, const std::remove_reference_t<Argument>&, Argument>;

/// `Local` is what the callback gets first, if anything.
template <class Selection, class F, class Handed, class... Local>
struct SplitPass;

template <class Selection, class F, class... Clauses, class... Local>
struct SplitPass<Selection, F, List<Clauses...>, Local...> {
    using Plan = PlanOf<Selection>;
    using Callback = CallbackShape<F, List<Local&...>, typename Selection::Entity, List<SplitArgument<Clauses>...>>;

    template <class Clause, class World>
    SLOOP_INLINE static SplitArgument<Clause> argument(World& world, auto slot) {
        return Clause::argument(world, slot);
    }

    /// `with_local(index, work)` calls `work` with that part's local, or with nothing.
    template <class Executor, class WithLocal>
    static void run(Executor& executor, const Selection& view, std::size_t blocks, std::size_t parts, F& f,
                    WithLocal with_local) {
        static_assert(
            Callback::fits,
            "sloop: the callback takes its local, the entity if it likes, then the components (singletons const)");
        if constexpr (Callback::fits) {
            auto& world = Access::world(view);
            auto& state = state_of(world);
            const auto& filter = Access::filter(view);
            Plan::require_recordable(state);
            const OpenWrites<std::remove_reference_t<decltype(state)>, typename Plan::Caches> writes(&state);
            // A Changed tag shares its byte with bits that other workers read, and may be part of the filter. So the
            // writes are recorded by this thread, when the workers are done.
            const Finally record_writes{[&] {
                if constexpr (Plan::records)
                    walk_still(state, filter, {0, blocks},
                               [&](Slot slot) SLOOP_INLINE_LAMBDA { Plan::record(state, slot); });
            }};
            const auto task = [&](std::size_t index) {
                with_local(index, [&](Local&... local) {
                    const Blocks part{start_of_part(blocks, parts, index), start_of_part(blocks, parts, index + 1)};
                    walk_still(state, filter, part, [&](auto slot) SLOOP_INLINE_LAMBDA {
                        if constexpr (Callback::bare) f(local..., argument<Clauses>(world, slot)...);
                        else f(local..., state.table.handle(slot), argument<Clauses>(world, slot)...);
                    });
                });
            };
            while_locked(state, Fault::change_in_worker, [&] { run_tasks(executor, parts, task); });
        }
    }
};

}  // namespace detail

/// Like `view.each(f)`, with the calls shared between the executor's threads. `f` must not change the structure, and
/// reads other entities through a const world. Singletons come as const, and Changed tags are set at the end.
template <detail::IsExecutor Executor, detail::IsSelection Selection, class F>
void parallel_each(Executor&& executor, const Selection& view, F&& f) {
    const auto& table = detail::state_of(detail::Access::world(view)).table;
    const std::size_t blocks = detail::groups_of(detail::block_size, table.touched());
    const std::size_t parts = blocks < detail::most_tasks ? blocks : detail::most_tasks;
    detail::SplitPass<Selection, std::remove_reference_t<F>, typename detail::PlanOf<Selection>::Handed>::run(
        executor, view, blocks, parts, f, [](std::size_t, auto work) { work(); });
}

/// Cuts the slots into `std::size(locals)` ranges of whole blocks, which depend on the capacity alone, and passes `f`
/// its range's element first. Going through `locals` in order then meets the entities in order.
template <detail::IsExecutor Executor, detail::IsSelection Selection, class Locals, class F>
requires requires(Locals& locals) {
    std::size(locals);
    &locals[0];
}
void parallel_each(Executor&& executor, const Selection& view, Locals&& locals, F&& f) {
    using Local = std::remove_reference_t<decltype(locals[0])>;
    detail::require(std::size(locals) > 0, Fault::short_buffer);
    detail::SplitPass<Selection, std::remove_reference_t<F>, typename detail::PlanOf<Selection>::Handed, Local>::run(
        executor, view, detail::state_of(detail::Access::world(view)).table.blocks(), std::size(locals), f,
        [&](std::size_t index, auto work) { work(locals[index]); });
}

}  // namespace sloop

#include "detail/base/leave.hpp"
