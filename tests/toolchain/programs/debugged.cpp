// Worlds with every kind of storage, for a debugger to look at from `halt`.
#include <sloop/changed.hpp>
#include <sloop/computed.hpp>
#include <sloop/hierarchy.hpp>
#include <sloop/indexed.hpp>
#include <sloop/link.hpp>
#include <sloop/multi.hpp>
#include <sloop/one_of.hpp>
#include <sloop/singleton.hpp>
#include <sloop/sloop.hpp>
#include <sloop/transient.hpp>

namespace {

// More than one slice of kinds, with gaps, and not in the layout's order.
enum class Kind {
    position = -3,
    crew = 2,
    treasure,
    cargo,
    aboard,
    rations = 40,
    recount,
    day,
    flag,
    asleep,
    sunk,
    prey,
    id,
    moored,
    adrift
};
using enum Kind;

struct Vec2 {
    float x, y;
};

struct Flag {
    int colour;
    ~Flag() { colour = 0; }
};

int rations_for(int hands) {
    return 2 * hands;
}

struct Position : sloop::Column<position, Vec2> {};

using Layout = sloop::Layout<sloop::Tag<sunk>, sloop::Hidden<asleep>, Position, sloop::Column<crew, int>,
                             sloop::Pool<treasure, int, 4>, sloop::Multi<cargo, int, 8>, sloop::Parent<aboard>,
                             sloop::Computed<rations, int, rations_for, crew>, sloop::Changed<recount, crew>,
                             sloop::Singleton<day, int>, sloop::Link<prey>, sloop::Indexed<id, int>,
                             sloop::OneOf<moored, adrift>, sloop::Transient<sloop::Column<flag, Flag>>>;

struct Fixed : sloop::World<Layout, 300> {};
using Dynamic = sloop::World<Layout, sloop::dynamic>;

// An enum of another sort, in a world of tags alone.
enum Mood : unsigned char { calm, stormy = 200 };
using Sea =
    sloop::World<sloop::Layout<sloop::Tag<stormy>, sloop::Tag<calm>>, 2, sloop::Handle<sloop::BasicEntity<4, 4>>>;

sloop::Entity launch(Fixed& world) {
    world.destroy(world.spawn());
    const auto wreck = world.spawn<treasure>(1);
    const auto pearl = world.spawn<position, crew, treasure, flag>({10, 5}, 28, 500, {7});
    world.destroy(wreck);
    for (const int weight : {1, 2, 3, 4}) sloop::append<cargo>(world, pearl, weight);
    world.fetch<cargo>(pearl).erase(1);
    world.fetch<day>() = world.fetch<rations>(pearl) + 1;
    world.remove_all<recount>();
    world.add<prey, id, adrift>(world.spawn<crew, aboard, asleep, sunk>(2, pearl), pearl, 9);
    return pearl;
}

void halt(...) {}

}  // namespace

int main() {
    Fixed fixed;
    const sloop::Entity pearl = launch(fixed);
    const sloop::Entity wreck = sloop::Entity::from_bits(2);
    const sloop::Entity nobody;

    static std::byte memory[Dynamic::bytes_for(300)];
    Dynamic dynamic(memory, 300);
    dynamic.copy_from(fixed);
    const Dynamic& reference = dynamic;
    static_cast<void>(dynamic.fetch<rations>(pearl));

    const Fixed::Mask mask{sunk, position, rations};
    const Fixed::Mask no_kinds;

    Sea sea;
    const Sea::Entity waves[] = {sea.spawn<stormy>(), sea.spawn()};

    halt(&wreck, &nobody, &reference, &mask, &no_kinds, &waves);
}
