// Random calls on a world with every extra. Its observer checks the world and changes it, from inside those calls.
#include "world.hpp"

#include <random>

#include <sloop/commands.hpp>
#include <sloop/erased.hpp>
#include <sloop/history.hpp>
#include <sloop/prefab.hpp>
#include <sloop/rewind.hpp>

namespace mixed {
namespace {

class Player {
public:
    Player(World& world, unsigned seed) : world_(world), follower_(world.capacity()), random_(seed) {
        world.observer<Lookout>().on_event = [this](Entity entity) { meddle(entity); };
    }
    Player(const Player&) = delete;
    ~Player() { world_.observer<Lookout>() = {}; }

    void play(int moves) {
        for (; moves > 0; --moves) {
            ++world_.fetch<turn>();
            move();
            check_invariants(world_, false);
            if (below(16) == 0) check_copies(world_);
            if (moves % 4 == 0) follow(follower_, world_);
        }
        commands_.flush(world_);
    }

    /// How often a hook met an entity whose parent had ended.
    int orphans = 0;

private:
    int below(int bound) { return static_cast<int>(random_() % static_cast<unsigned>(bound)); }

    /// Null only if the world is empty.
    Entity someone() {
        const testing::Entities all = testing::listed(world_.query({}));
        return all.empty() ? world_.entity_at(0) : all[random_() % all.size()];
    }

    void move() {
        const Entity a = someone();
        const Entity b = someone();
        const int number = below(100);
        if (world_.size() > 20) return void(world_.destroy(a));
        switch (below(29)) {
        case 0: world_.try_spawn<hull, cargo>(number, number); break;
        case 1: world_.try_spawn<aboard, hull, name>(a, number, "a name that is too long to lie in the string"); break;
        case 2: world_.try_spawn<aboard, led_by, prey>(a, b, b); break;
        case 3: world_.try_add<aboard>(a, b); break;
        case 4: world_.try_add<hull, aboard>(a, number, b); break;
        case 5: world_.try_add<led_by, name, cargo>(a, b, std::to_string(number), number); break;
        case 6: sloop::try_append<cargo>(world_, a, number); break;
        case 7:
            if (world_.has<cargo>(a)) world_.edit<cargo>(a).erase_if([](int tons) { return tons % 2 == 0; });
            break;
        case 8:
        case 9:
        case 10: world_.remove(a, static_cast<Kind>(below(turn))); break;
        case 11: world_.destroy(a); break;
        case 12: world_.try_add<asleep>(a); break;
        case 13: world_.remove_all<asleep>(); break;
        case 14: world_.remove_all<dirty>(); break;
        case 15: sloop::clone_tree<aboard>(world_, world_, a); break;
        case 16: sloop::try_clone(world_, a); break;
        case 17: commands_.flush(world_); break;
        case 18:
            if (world_.has<weight>(a)) {
                int& planks = world_.edit<hull>(a);
                planks = world_.fetch<draught>(a) % 100;
            }
            break;
        case 19:
            world_.view<hull, sloop::with(weight)>().each([&](Entity entity, int& planks) {
                planks = world_.fetch<weight>(entity) % 100;
                check_invariants(world_, true);
                if (below(8) == 0) world_.destroy(someone());
            });
            break;
        case 20: sloop::descend<aboard>(world_, a, [&](Entity part) { world_.try_add<led_by>(part, b); }); break;
        case 21: world_.try_spawn<escort, flag, moored>(a, number % 3); break;
        case 22: world_.try_add<escort, sailing, hull>(a, b, number); break;
        case 23: world_.try_add<flag, adrift>(a, number % 3); break;
        case 24: world_.try_add<escort>(a, world_.try_spawn<aboard, escort>(a, b)); break;
        case 25:
            for (const Entity ship : sloop::sources<escort>(world_, a)) world_.try_add<escort, moored>(ship, b);
            break;
        case 26: world_.destroy(sloop::find<flag>(world_, number % 3)); break;
        case 27:
            if (world_.has<led_by>(b)) {
                const Entity recruit = world_.try_spawn();
                if (world_.contains(recruit) && world_.has<led_by>(b)) sloop::insert_before<led_by>(world_, recruit, b);
            }
            break;
        default: world_.try_add<sunk, prey>(a, b);
        }
    }

    /// Some changes are misuse inside a hook. AnyWorld refuses those where the world itself would panic.
    void meddle(Entity entity) {
        const bool orphan = world_.has<aboard>(entity) && !world_.contains(world_.fetch<aboard>(entity));
        orphans += orphan ? 1 : 0;
        if (!orphan && below(3) != 0) return;
        check_invariants(world_, true);
        const sloop::AnyWorld any(world_);
        sloop::Result result;
        if ((orphan || below(8) == 0) && any.save({}, result) != sloop::Outcome::busy) {
            check_copies(world_);
            follow(follower_, world_);
        }
        if (depth_ > 2) return;

        ++depth_;
        const Entity* const parent = world_.try_fetch<aboard>(entity);
        const Entity other = someone();
        Entity made;
        switch (below(14)) {
        case 0: any.destroy(parent != nullptr ? *parent : entity); break;
        case 1: any.destroy(other); break;
        case 2: any.remove(other, static_cast<std::size_t>(below(turn))); break;
        case 3: any.add(other, aboard, std::as_bytes(std::span(&entity, 1))); break;
        case 4: any.clone(entity, made); break;
        case 5: any.append(entity, cargo); break;
        case 6: commands_.destroy(entity); break;
        case 7: commands_.add<hull, led_by>(other, below(100), entity); break;
        case 8: any.add(other, escort, std::as_bytes(std::span(&entity, 1))); break;
        case 9: any.destroy(world_.has<escort>(entity) ? world_.fetch<escort>(entity) : other); break;
        case 10: any.add(entity, static_cast<std::size_t>(moored + below(3))); break;
        case 11: any.set_field(other, flag, 0, "", std::int64_t{below(3)}); break;
        case 12: commands_.call([entity](World& world) { world.try_spawn<escort, sailing>(entity); }); break;
        default: world_.try_spawn<led_by>(entity);
        }
        --depth_;
    }

    World& world_;
    World follower_;
    std::mt19937 random_;
    sloop::Commands<World, 256> commands_;
    int depth_ = 0;
};

TEST_CASE("the world is consistent in and between random calls, and a rollback replays them exactly") {
    int orphans = 0;
    for (const std::size_t capacity : {24U, 300U}) {  // with and without lanes
        World world(capacity);
        using History = sloop::History<World::World, 1>;
        std::vector<std::byte> memory(History::bytes_for(capacity));
        History history(memory, capacity);
        using Rewind = sloop::Rewind<World::World, 4096>;
        std::vector<std::byte> more_memory(Rewind::bytes_for(capacity));
        Rewind rewind(more_memory, capacity);
        for (unsigned seed = 1; seed <= 16; ++seed) {
            CAPTURE(capacity);
            CAPTURE(seed);
            const auto play = [&] {
                Player player(world, seed);
                player.play(40);
                orphans += player.orphans;
                return describe(world);
            };
            history.record(0, world);
            rewind.record(seed, world);
            const std::string first = play();
            rewind.record(seed + 1, world);
            REQUIRE((seed % 2 == 0 ? history.restore(0, world) : rewind.restore(seed, world)));
            REQUIRE(play() == first);
        }
    }
    CHECK(orphans > 0);
}

}  // namespace
}  // namespace mixed
