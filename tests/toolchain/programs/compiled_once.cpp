// Built twice: with INSTANTIATE it is the file that compiles the whole-world calls, and without it is the game.
#include <sloop/sloop.hpp>

#if !defined(CAPACITY)
#define CAPACITY 300
#endif

enum class Kind { hull, sunk };
struct Layout : sloop::Layout<sloop::Column<Kind::hull, int>, sloop::Tag<Kind::sunk>> {};

extern template class sloop::World<Layout, CAPACITY>;

#if defined(INSTANTIATE)
template class sloop::World<Layout, CAPACITY>;
#else
template <std::size_t capacity>
auto make_world() {
    [[maybe_unused]] static std::byte memory[20000];
    if constexpr (capacity == sloop::dynamic) return sloop::World<Layout, capacity>(memory, 300);
    else return sloop::World<Layout, capacity>();
}

int main() {
    auto world = make_world<CAPACITY>();
    const sloop::Entity wreck = world.spawn<Kind::hull>(0);
    const sloop::Entity pearl = world.spawn<Kind::hull>(30);
    world.add(wreck, Kind::sunk);
    const bool changed = world.try_add(pearl, Kind::sunk) && world.remove(wreck, Kind::sunk) && world.destroy(wreck);
    const bool counted = world.count<Kind::sunk>() == 1;
    world.clear();
    return changed && counted && world.size() == 0 ? 0 : 1;
}
#endif
