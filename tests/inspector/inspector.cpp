// The inspector, used through clicks and keys.
#include "support/testing.hpp"

#include <algorithm>
#include <ctime>

#include <sloop/allocate.hpp>
#include <sloop/changed.hpp>
#include <sloop/imgui.hpp>
#include <sloop/singleton.hpp>
#include <sloop/sloop.hpp>

#include "screen.hpp"

namespace {

struct Ship {
    std::string name = "Pearl";
    float speed = 0.03F;
    std::uint8_t guns = 12;
    bool flagship = false;
    sloop::Entity prey;
};

}  // namespace

template <>
struct sloop::Fields<Ship> {
    static void visit(auto& field, auto& ship) {
        field("name", ship.name);
        field("speed %s##knots", ship.speed);
        field("guns", ship.guns);
        field("flagship", ship.flagship);
        field("prey", ship.prey);
    }
};

namespace {

enum class Kind { hull, ship, refitted, in_port, part_of, curse, wind };
using enum Kind;
using Layout = sloop::Layout<sloop::Column<hull, int>, sloop::Pool<ship, Ship, 2>, sloop::Changed<refitted, ship>,
                             sloop::Hidden<in_port>, sloop::Parent<part_of>, sloop::Multi<curse, int, 8>,
                             sloop::Singleton<wind, double>>;
using World = sloop::World<Layout, sloop::dynamic>;

struct Desk {
    explicit Desk(std::size_t capacity = 64) : owner(sloop::allocate_world<Layout>(capacity)) {}

    decltype(sloop::allocate_world<Layout>(0)) owner;
    World& world = *owner;
    sloop::Inspector inspector;
    int changes = 0;
    testing::Screen screen{[this] { changes += inspector.draw(world) ? 1 : 0; }};

    sloop::Entity show(sloop::Entity entity) {
        world.remove_all<refitted>();
        inspector.select(entity);
        screen.settle();
        return entity;
    }

    bool refused(sloop::Outcome outcome) const { return screen.shows("Refused: " + std::string(describe(outcome))); }
};

}  // namespace

TEST_CASE_FIXTURE(Desk, "an edit is written at Enter and fires a Changed tag, and looking does not") {
    const auto pearl = show(world.spawn<ship>({}));
    screen.click("12");
    screen.type("32");
    CHECK(world.fetch<ship>(pearl).guns == 12);
    CHECK(!world.has<refitted>(pearl));
    CHECK(changes == 0);
    screen.press_enter();
    CHECK(world.fetch<ship>(pearl).guns == 32);
    CHECK(world.has<refitted>(pearl));
    CHECK(changes == 1);
}

TEST_CASE_FIXTURE(Desk, "floats, flags, handles and singletons are edited, and a number's name can be dragged") {
    const auto pearl = show(world.spawn<ship>({}));
    const auto wreck = world.spawn<hull>(5);
    const Ship& vessel = world.fetch<ship>(pearl);
    screen.retype("0.03", "1e-7");
    CHECK(vessel.speed == 1e-7F);
    screen.drag({screen.place_of("12").x, screen.place_of("flagship").y}, 0);
    CHECK(vessel.flagship);
    screen.drag(screen.place_of("guns"), 20);
    CHECK(vessel.guns == 32);
    screen.retype("null", "1");
    CHECK(vessel.prey == wreck);
    screen.click("go");
    CHECK(screen.shows("entity 1:1"));
    screen.click("Singletons");
    CHECK(screen.place_of("value").x + 100 < screen.place_of("0").x);
    screen.retype("0", "0.1");
    CHECK(world.fetch<wind>() == 0.1);
}

TEST_CASE_FIXTURE(Desk, "dragging moves a float by a hundredth for each pixel, and leaves text alone") {
    const auto pearl = show(world.spawn<ship>({}));
    screen.drag(screen.place_of("name"), 20);
    CHECK(changes == 0);
    screen.drag(screen.place_of("speed %s##knots"), 20);
    CHECK(world.fetch<ship>(pearl).speed == doctest::Approx(0.23));
}

TEST_CASE_FIXTURE(Desk, "a value that does not fit is refused aloud, and is no change") {
    const auto pearl = show(world.spawn<ship>({}));
    screen.retype("12", "256");
    CHECK(refused(sloop::Outcome::out_of_range));
    for (const auto& [shown, typed] : {std::pair{"12", "-1"}, {"12", "3 guns"}, {"0.03", "1e99"}, {"null", "7"}}) {
        screen.retype(shown, typed);
        CHECK(refused(sloop::Outcome::wrong_type));
    }
    CHECK(!world.has<refitted>(pearl));
    CHECK(changes == 0);
}

TEST_CASE_FIXTURE(Desk, "names and values with % or ## stay text") {
    const auto pearl = show(world.spawn<ship>({}));
    CHECK(screen.shows("speed %s##knots"));
    screen.retype("Pearl", "100%n ##1 %s");
    CHECK(world.fetch<ship>(pearl).name == "100%n ##1 %s");
    CHECK(screen.shows("100%n ##1 %s"));
}

TEST_CASE_FIXTURE(Desk, "entities are spawned, given kinds, stripped, cloned and destroyed") {
    screen.click("spawn");
    const auto made = world.entity_at(0);
    screen.click("add");
    screen.click("ship", 1);  // the first is the filter's
    REQUIRE(world.has<ship>(made));
    screen.click("clone");
    CHECK(world.count<ship>() == 2);
    screen.click("clone");
    CHECK(refused(sloop::Outcome::no_room));
    screen.click("destroy");
    CHECK(world.size() == 1);
    CHECK(screen.shows("1:1 is gone"));
    screen.click("0:1 ship refitted");
    screen.click("remove");
    CHECK(!world.has<ship>(made));
}

TEST_CASE_FIXTURE(Desk, "each value of a Multi is edited and erased by itself") {
    const auto pearl = show(world.spawn<curse>(41));
    screen.click("append");
    screen.retype("0", "42");
    screen.click("erase");
    REQUIRE(world.fetch<curse>(pearl).size() == 1);
    CHECK(world.fetch<curse>(pearl)[0] == 42);
}

TEST_CASE_FIXTURE(Desk, "the filter includes and excludes kinds, and hidden entities are listed") {
    world.spawn<hull>(1);
    world.spawn<hull, in_port>(2);
    show(world.spawn());
    CHECK(screen.shows("3 of 3 entities"));
    screen.click("hull");
    CHECK(screen.shows("2 of 3 entities"));
    CHECK(screen.shows("1:1 hull in_port"));
    screen.click("in_port");
    screen.click("+in_port");
    CHECK(screen.shows("1 of 3 entities"));
    CHECK(screen.shows("0:1 hull"));
    screen.click("+hull");
    CHECK(screen.shows("2:1"));
    CHECK(!screen.shows("0:1 hull"));
}

TEST_CASE_FIXTURE(Desk, "the filter wraps in a narrow window, and folds away") {
    CHECK(screen.place_of("curse").y == screen.place_of("hull").y);
    screen.click("Filter: click a kind to include it, again to exclude it");
    CHECK(!screen.shows("hull"));
    screen.click("Filter: click a kind to include it, again to exclude it");
    ImGui::SetWindowSize("Inspector", {250, 500});
    screen.settle();
    CHECK(screen.place_of("curse").y > screen.place_of("hull").y);
}

TEST_CASE_FIXTURE(Desk, "the hierarchy unfolds, links are made, and a cycle is refused") {
    const auto pearl = world.spawn<hull>(1);
    const auto cannon = world.spawn<part_of>(pearl);
    const auto gunner = show(world.spawn());
    screen.click("Hierarchy");
    screen.click("add");
    screen.retype("null", "1:1");
    CHECK(world.fetch<part_of>(gunner) == cannon);
    CHECK(!screen.shows("1:1 part_of"));
    screen.click("+");
    screen.click("+");
    CHECK(screen.place_of("2:1 part_of").x > screen.place_of("1:1 part_of").x);
    screen.click("1:1 part_of");
    screen.retype("0:1", "2");
    CHECK(refused(sloop::Outcome::bad_parent));
    screen.click("destroy");
    CHECK(world.size() == 1);
}

TEST_CASE_FIXTURE(Desk, "past eight levels the hierarchy gives the depth as a number") {
    auto last = world.spawn();
    for (int depth = 1; depth <= 9; ++depth) last = world.spawn<part_of>(last);
    screen.click("Hierarchy");
    for (int depth = 1; depth <= 9; ++depth) screen.click("+");
    CHECK(screen.shows("(9)"));
    CHECK(!screen.shows("(8)"));
}

TEST_CASE("a fixed world with no Parent kind, and a value that cannot be looked into, are shown as such") {
    sloop::World<sloop::Layout<sloop::Column<hull, void*>>, 4> world;
    sloop::Inspector inspector;
    inspector.select(world.spawn<hull>(nullptr));
    testing::Screen screen([&] { inspector.draw(world); });
    CHECK(screen.shows("(nothing to show)"));
    screen.click("Hierarchy");
    CHECK(screen.shows("The layout has no Parent kind."));
    screen.click("Memory");
    CHECK(screen.shows(std::to_string(sizeof world) + " bytes, 1 entities, 0 retired slots"));
}

TEST_CASE_FIXTURE(Desk, "the memory page shows how full the world and a pool are, and their bytes") {
    world.spawn<ship>({});
    world.spawn<hull>(1);
    screen.click("Memory");
    const auto budget = sloop::budget<World>(64);
    CHECK(screen.shows(std::to_string(budget.total()) + " bytes, 2 entities, 0 retired slots"));
    CHECK(screen.shows("2 / 64"));
    CHECK(screen.place_of("1 / 2").y == doctest::Approx(screen.place_of("ship").y).epsilon(0.02));
    CHECK(screen.place_of(std::to_string(budget.of(ship).bytes)).y == screen.place_of("ship").y);
}

TEST_CASE("of 10,000 children only those in sight are drawn, and the last can be reached") {
    Desk desk(10'001);
    const auto root = desk.world.spawn();
    while (!desk.world.full()) desk.world.spawn<part_of>(root);
    desk.screen.click("Hierarchy");
    desk.screen.click("+");
    CHECK(ImGui::GetDrawData()->TotalVtxCount < 10'000);
    desk.screen.scroll_to_end("-");
    std::string last;
    for (const auto child : sloop::children<part_of>(desk.world, root)) last = std::to_string(child.index());
    CHECK(desk.screen.shows(last + ":1 part_of"));
}

// A measurement for docs/debugging.md.
TEST_CASE("frame times" * doctest::skip()) {
    Desk desk(100'000);
    const auto root = desk.show(desk.world.spawn<ship, hull>({}, 0));
    while (!desk.world.full()) desk.world.spawn<hull, part_of>(1, root);
    const auto measure = [&](const char* what) {
        std::vector<double> times;
        while (times.size() < 201) {
            const std::clock_t start = std::clock();
            desk.screen.frame();
            times.push_back(static_cast<double>(std::clock() - start) * 1000 / CLOCKS_PER_SEC);
        }
        std::sort(times.begin(), times.end());
        std::printf("%-28s %.2f ms\n", what, times[100]);
    };
    desk.screen.settle();
    CHECK(desk.screen.shows("100000 of 100000 entities"));
    measure("all entities");
    for (const char* const button : {"hull", "curse", "+curse"}) desk.screen.click(button);
    measure("one kind in, one out");
    desk.screen.click("Memory");
    measure("memory");
    desk.screen.click("Hierarchy");
    desk.screen.click("+");
    CHECK(desk.screen.shows("-"));
    measure("99,999 children, unfolded");
}
