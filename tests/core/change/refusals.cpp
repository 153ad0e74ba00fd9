// A refused call leaves its arguments with the caller, and an accepted one moves what it may.
#include "support/testing.hpp"

#include <memory>

#include <sloop/commands.hpp>

#include "support/worlds.hpp"

using namespace testing;
using sloop::Entity;

// NOLINTBEGIN(bugprone-use-after-move): whether the move happened is what is tested

namespace {

using Share = std::shared_ptr<int>;

struct Vec2 {
    float x, y;
};

/// It looks copyable, and nothing can see inside.
class Sealed {
public:
    Sealed() { coins_.push_back(nullptr); }
    [[nodiscard]] bool full() const { return !coins_.empty(); }

private:
    std::vector<std::unique_ptr<int>> coins_;
};

enum Kind { gold, rum, at, chest };
using World = sloop::World<sloop::Layout<sloop::Column<gold, Share>, sloop::Column<rum, Share>, sloop::Column<at, Vec2>,
                                         sloop::Column<chest, Sealed>>,
                           8>;

struct Values {
    explicit Values(bool will_be_accepted) : accepted(will_be_accepted) {}
    Values(const Values&) = delete;
    ~Values() {
        CHECK(lent != nullptr);
        CHECK((moved == nullptr) == accepted);
        CHECK((moved_too == nullptr) == accepted);
        CHECK((converted == nullptr) == accepted);
        CHECK(sealed.full() != accepted);
        CHECK((beside_braces != nullptr));
    }

    bool accepted;
    Share lent = std::make_shared<int>();
    Share moved = lent;
    Share moved_too = lent;
    Share beside_braces = lent;
    std::unique_ptr<int> converted = std::make_unique<int>();
    Sealed sealed;
};

}  // namespace

TEST_CASE("try_spawn") {
    for (const bool accepted : {false, true}) {
        World world;
        while (!accepted && world.try_spawn()) {
        }
        Values v(accepted);
        CHECK(!!world.try_spawn<gold, at>(std::move(v.moved), {1, 2}) == accepted);
        CHECK(!!world.try_spawn<gold, at>(v.lent, {.x = 1, .y = 2}) == accepted);
        CHECK(!!world.try_spawn<gold, rum, chest>(v.lent, std::move(v.moved_too), std::move(v.sealed)) == accepted);
        CHECK(!!world.try_spawn<gold>(std::move(v.converted)) == accepted);
        CHECK(!!world.try_spawn<gold, rum, at>(v.lent, std::move(v.beside_braces), {1, 2}) == accepted);
    }
}

TEST_CASE("try_add") {
    for (const bool accepted : {false, true}) {
        World world;
        const Entity e = accepted ? world.spawn() : Entity{};
        Values v(accepted);
        CHECK(world.try_add<gold, at>(e, std::move(v.moved), {1, 2}) == accepted);
        CHECK(world.try_add<gold, at>(e, v.lent, {1, 2}) == accepted);
        CHECK(world.try_add<gold, rum, chest>(e, v.lent, std::move(v.moved_too), std::move(v.sealed)) == accepted);
        CHECK(world.try_add<gold, at>(e, std::move(v.converted), Vec2{}) == accepted);
        CHECK(world.try_add<gold, rum, at>(e, v.lent, std::move(v.beside_braces), {1, 2}) == accepted);
    }
}

TEST_CASE("recording a command") {
    for (const bool accepted : {false, true}) {
        std::byte memory[512];
        sloop::Commands<World, sloop::dynamic> commands(std::span(memory, accepted ? sizeof memory : 0));
        World world;
        const Entity e = world.spawn();
        Values v(accepted);
        CHECK(commands.spawn<gold, at>(std::move(v.moved), {1, 2}) == accepted);
        CHECK(commands.add<gold>(e, v.lent) == accepted);
        CHECK(commands.add<gold, rum, chest>(e, v.lent, std::move(v.moved_too), std::move(v.sealed)) == accepted);
        CHECK(commands.spawn<gold>(std::move(v.converted)) == accepted);
        CHECK(commands.spawn<gold, rum, at>(v.lent, std::move(v.beside_braces), {1, 2}) == accepted);
        CHECK(commands.flush(world).applied == (accepted ? 5 : 0));
    }
}

// NOLINTEND(bugprone-use-after-move)
