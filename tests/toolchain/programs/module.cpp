// A WebAssembly module with one function, which can panic.
#include <sloop/blueprint.hpp>
#include <sloop/sloop.hpp>

namespace {

enum class Kind { gold, sunk };
using World = sloop::World<sloop::Layout<sloop::Pool<Kind::gold, int, 8>, sloop::Tag<Kind::sunk>>, 64>;

constinit World world;
constexpr auto chest = sloop::Blueprint<World>().with<Kind::gold>(5);

}  // namespace

extern "C" int plunder() {
    sloop::spawn(world, chest);
    int total = 0;
    world.view<Kind::gold>().each([&](int gold) { total += gold; });
    return total;
}
