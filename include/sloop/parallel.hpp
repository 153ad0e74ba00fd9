// One pass, split between threads. The result is the same for any number of them, as long as the callback writes only
// its arguments and reads nothing that another call writes.
#pragma once

#include "detail/base/enter.hpp"

#include "detail/extra/threads/split_pass.hpp"

namespace sloop {

/// Like `view.each(f)`, but spread over the executor's threads. `f` must not spawn, destroy, add or remove, and must
/// read other entities through a const world. Singletons are passed as const, and Changed tags are set at the end.
template <detail::IsExecutor Executor, detail::IsSelection Selection, class F>
void parallel_each(Executor&& executor, const Selection& view, F&& f) {
    const auto& table = detail::state_behind(view).table;
    const std::size_t blocks = detail::groups_of(detail::block_size, table.touched());
    const std::size_t parts = blocks < detail::most_tasks ? blocks : detail::most_tasks;
    detail::SplitPass<Selection, std::remove_reference_t<F>, typename detail::PlanOf<Selection>::Handed>::run(
        executor, view, blocks, parts, f, [](std::size_t, auto work) { work(); });
}

/// The same with state for each task, such as a sum or a command buffer. The slots are split into one range of whole
/// blocks for each element of `locals`, and `f` gets its range's element as a first argument. The ranges do not depend
/// on the threads, so merging `locals` in order gives a deterministic result, in the order of the entities.
template <detail::IsExecutor Executor, detail::IsSelection Selection, class Locals, class F>
requires requires(Locals& locals) {
    std::size(locals);
    &locals[0];
}
void parallel_each(Executor&& executor, const Selection& view, Locals&& locals, F&& f) {
    using Local = std::remove_reference_t<decltype(locals[0])>;
    detail::require(std::size(locals) > 0, Fault::short_buffer);
    detail::SplitPass<Selection, std::remove_reference_t<F>, typename detail::PlanOf<Selection>::Handed, Local>::run(
        executor, view, detail::state_behind(view).table.blocks(), std::size(locals), f,
        [&](std::size_t index, auto work) { work(locals[index]); });
}

}  // namespace sloop

#include "detail/base/leave.hpp"
