// The frame once more, from the same source, to show that including the extras' headers does not slow the core.
#include <sloop/algorithm.hpp>
#include <sloop/blueprint.hpp>
#include <sloop/changed.hpp>
#include <sloop/clone.hpp>
#include <sloop/commands.hpp>
#include <sloop/computed.hpp>
#include <sloop/delta.hpp>
#include <sloop/grid.hpp>
#include <sloop/hierarchy.hpp>
#include <sloop/history.hpp>
#include <sloop/image.hpp>
#include <sloop/indexed.hpp>
#include <sloop/link.hpp>
#include <sloop/local.hpp>
#include <sloop/multi.hpp>
#include <sloop/observer.hpp>
#include <sloop/one_of.hpp>
#include <sloop/parallel.hpp>
#include <sloop/prefab.hpp>
#include <sloop/rewind.hpp>
#include <sloop/schedule.hpp>
#include <sloop/singleton.hpp>
#include <sloop/snapshot.hpp>
#include <sloop/watch.hpp>

// EnTT has no part in this, and is slow to include.
#undef BENCH_ENTT
#define BENCH_ENTT 0
#include "on_sloop.hpp"

namespace bench::frame {
namespace {

/// One block larger than the world of cases.cpp, or the linker would use that file's functions for both.
using World = Sloop<capacity_for(10'000) + 64>;

const Family family{[] { enter<Game<World>>(frame_case("frame", 10'000), "sloop_with_extras"); }};

}  // namespace
}  // namespace bench::frame
