// The frame in a debug build. BENCH_LEVEL names the level at which this program is compiled.
#include "on_entt.hpp"
#include "on_sloop.hpp"

namespace bench::frame {
namespace {

const Family family{[] {
    const Case work = frame_case("frame_" BENCH_LEVEL, 10'000);
    enter<Game<Sloop<capacity_for(10'000)>>>(work, "sloop");
    enter_entt(work);
}};

}  // namespace
}  // namespace bench::frame
