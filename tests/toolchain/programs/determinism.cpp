// Plays one seeded game in four worlds, and prints for each a hash of every handle issued and visited, in order.
#include <cinttypes>
#include <cstdio>

#include <sloop/sloop.hpp>

#include "random.hpp"

namespace {

// Nine kinds, so that a scan spans two signature slices.
enum class Kind { position, velocity, cargo, red, green, blue, asleep, docked, burning };

using Layout = sloop::Layout<sloop::Column<Kind::position, std::uint32_t>, sloop::Column<Kind::velocity, std::uint32_t>,
                             sloop::Pool<Kind::cargo, std::uint32_t, sloop::one_in(8)>, sloop::Tag<Kind::red>,
                             sloop::Tag<Kind::green>, sloop::Tag<Kind::blue>, sloop::Hidden<Kind::asleep>,
                             sloop::Tag<Kind::docked>, sloop::Tag<Kind::burning>>;

template <class World>
class Game {
public:
    explicit Game(World& world) : world_(world), capacity_(static_cast<std::uint32_t>(world.capacity())) {}

    std::uint64_t play() {
        for (int frame = 0; frame < 60; ++frame) {
            if (frame == 40) world_.clear();
            // A calm start leaves whole blocks that match. Later frames fill the world and fragment it.
            for (std::uint32_t i = 0; i < capacity_ / 8; ++i) spawn(frame % 40 < 3 ? 0 : random_.below(4));
            if (frame % 40 >= 3)
                for (std::uint32_t i = 0; i < capacity_ / 5; ++i) disturb();
            run_systems();
            note(world_.size());
        }
        return hash_;
    }

private:
    void note(std::uint64_t value) {
        hash_ = (hash_ ^ value) * 0x9e3779b97f4a7c15U;
        hash_ ^= hash_ >> 32;
    }

    void spawn(std::uint32_t bundle) {
        using enum Kind;
        const std::uint32_t value = random_.below(1000);
        switch (bundle) {
        case 0: return note(world_.template try_spawn<position, velocity>(value, value / 7).bits());
        case 1: return note(world_.template try_spawn<position, burning>(value).bits());
        case 2: return note(world_.template try_spawn<position, cargo>(value, value + 1).bits());
        default: return note(world_.try_spawn().bits());
        }
    }

    void disturb() {
        const sloop::Entity entity = world_.entity_at(random_.below(capacity_));
        const auto tag = static_cast<Kind>(static_cast<std::uint32_t>(Kind::red) + random_.below(6));
        if (random_.below(3) == 0) world_.destroy(entity);
        else if (!world_.remove(entity, tag)) world_.try_add(entity, tag);
    }

    void run_systems() {
        using enum Kind;
        world_.template view<position, sloop::readonly(velocity), sloop::without(docked, burning)>().each(
            [&](sloop::Entity entity, std::uint32_t& at, std::uint32_t speed) {
                at += speed;
                note(entity.bits() + at);
            });
        for (const auto [entity, load] : world_.template view<cargo>()) note(entity.bits() + load);
        for (const sloop::Entity entity : world_.query({position, burning}, {red})) note(entity.bits());
        world_.template view<sloop::any_of(green, burning)>().each([&](sloop::Entity entity) { explode(entity); });
    }

    /// Changes the world under the pass.
    SLOOP_NOINLINE void explode(sloop::Entity entity) {
        note(entity.bits());
        if (random_.below(8) != 0) return;
        world_.destroy(world_.entity_at(entity.index() + random_.below(3)));
        spawn(1);
    }

    World& world_;
    std::uint32_t capacity_;
    Random random_;
    std::uint64_t hash_ = 0;
};

template <std::size_t capacity>
void play_both(const char* size) {
    static sloop::World<Layout, capacity> fixed;
    std::printf("%s fixed %016" PRIx64 "\n", size, Game(fixed).play());

    using Dynamic = sloop::World<Layout, sloop::dynamic>;
    static std::byte memory[Dynamic::bytes_for(capacity)];
    Dynamic dynamic{memory, capacity};
    std::printf("%s dynamic %016" PRIx64 "\n", size, Game(dynamic).play());
}

}  // namespace

int main() {
    play_both<200>("small");
    play_both<1024>("medium");
    play_both<4200>("large");
}
