// Mistakes with links, indexed values and states.
#include <sloop/commands.hpp>
#include <sloop/hierarchy.hpp>
#include <sloop/indexed.hpp>
#include <sloop/link.hpp>
#include <sloop/local.hpp>
#include <sloop/observer.hpp>
#include <sloop/one_of.hpp>
#include <sloop/parallel.hpp>
#include <sloop/sloop.hpp>

enum class Kind { position, prey, team, idle, busy, unregistered };
using enum Kind;
using sloop::readonly, sloop::via;

using Layout =
    sloop::Layout<sloop::Column<position, int>, sloop::Link<prey>, sloop::Indexed<team, int>, sloop::OneOf<idle, busy>>;
using World = sloop::World<Layout, 8>;

struct InTurn {
    void run(std::size_t, auto&&) const {}
};

void misuse([[maybe_unused]] World& world, [[maybe_unused]] sloop::Entity entity) {
#ifdef SPAWN_TWO_STATES  // an entity has only one of these states at a time => KindList<Kind::idle, Kind::busy>
    world.spawn<busy, position, idle>(1);
#endif
#ifdef ADD_TWO_STATES  // an entity has only one of these states at a time
    world.add<idle, busy>(entity);
#endif
#ifdef VIA_WRITES  // what via reaches is read-only; write readonly(kind) => TheKind<Kind::position>
    world.view<via(prey, position)>().each([](int&) {});
#endif
#ifdef VIA_MAYBE_WRITES  // what via reaches is read-only; write readonly(kind)
    for (auto [hunter, at] : world.view<via(prey, sloop::maybe(position))>()) world.destroy(hunter);
#endif
#ifdef VIA_A_COLUMN  // via follows a Link or a Parent => TheKind<Kind::position>
    world.view<via(position, readonly(team))>().each([](int) {});
#endif
#ifdef VIA_UNREGISTERED  // this kind is not in the Layout => TheKind<Kind::unregistered>
    (void)world.view<via(prey, sloop::with(unregistered))>().count();
#endif
#ifdef RUN_WITH_VIA  // each_run takes no via
    world.view<position, via(prey, idle)>().each_run([](std::span<int>) {});
#endif
#ifdef SPLIT_PASS_WRITES_WHAT_VIA_READS  // parallel_each cannot write a kind that via reads => TheKind<Kind::position>
    sloop::parallel_each(InTurn{}, world.view<position, via(prey, readonly(position))>(), [](int&, int) {});
#endif
#ifdef SOURCES_OF_A_COLUMN  // this kind is not a Link => TheKind<Kind::position>
    for (auto hunter : sloop::sources<position>(world, entity)) world.destroy(hunter);
#endif
#ifdef CHILDREN_OF_A_LINK  // this kind is not a Parent => TheKind<Kind::prey>
    for (auto hunter : sloop::children<prey>(world, entity)) world.destroy(hunter);
#endif
#ifdef FIND_IN_A_COLUMN  // this kind is not Indexed => TheKind<Kind::position>
    world.destroy(sloop::find<position>(world, 1));
#endif
#ifdef INDEXED_FLOAT  // an Indexed value is an integer, an enum, a handle or an aggregate of those => TheKind<Kind::team>
    sloop::World<sloop::Layout<sloop::Indexed<team, float>>, 8> wrong;
    wrong.destroy(sloop::find<team>(wrong, 1.0F));
#endif
#ifdef LOCAL_LINK  // Local wraps a Column, a Pool, a Tag or a Singleton => TheKind<Kind::prey>
    sloop::World<sloop::Layout<sloop::Local<sloop::Link<prey>>>, 8>{}.spawn();
#endif
#ifdef CALL_WITHOUT_WORLD  // a recorded call takes the world
    sloop::Commands<World, 64>{}.call([] {});
#endif
#ifdef ON_REPLACE  // on_replace takes the world
    struct Deaf {
        void on_replace() {}
    };
    sloop::World<Layout, 8, sloop::Observer<Deaf>>{}.spawn();
#endif
}
