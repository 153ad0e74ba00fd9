// Plays a short battle, and fails unless a game saved halfway ends the same way.
#include <cstdio>
#include <memory>

#include "../expect.hpp"
#include "world.hpp"

namespace {

using bench::expect;
using enum strategy::Kind;

void play(strategy::World& world, int ticks) {
    for (; ticks > 0; --ticks) {
        ++world.fetch<tick>();
        run_economy(world);
        run_movement(world);
        run_combat(world);
    }
}

}  // namespace

int main() {
    const auto world = std::make_unique<strategy::World>();
    expect(load_level(*world), "the level loads");
    populate(*world, 5000);
    const auto& roll = world->observer<strategy::Roll>();
    const int at_the_start = roll.enlisted;
    play(*world, 20);

    const auto resumed = std::make_unique<strategy::World>();
    expect(copy_through_a_save(*world, *resumed), "the game is saved and loaded");
    play(*world, 20);
    expect(fingerprint(*resumed) != fingerprint(*world), "playing changes the checksum");
    play(*resumed, 20);
    expect(fingerprint(*resumed) == fingerprint(*world), "the saved game ends the same way");

    const strategy::PerSide lost = world->fetch<losses>();
    std::printf("%d soldiers enlisted; the west lost %d and the east %d\n", roll.enlisted, lost.of[0], lost.of[1]);
    expect(roll.enlisted > at_the_start, "the barracks recruit");
    expect(lost.of[0] > 0 && lost.of[1] > 0, "both sides have losses");
    expect(roll.fallen == lost.of[0] + lost.of[1], "the observer hears of every loss");
}
