// Misuses of the extras: further entries, observers, and the functions beside the world.
#include <sloop/algorithm.hpp>
#include <sloop/changed.hpp>
#include <sloop/clone.hpp>
#include <sloop/commands.hpp>
#include <sloop/computed.hpp>
#include <sloop/hierarchy.hpp>
#include <sloop/multi.hpp>
#include <sloop/observer.hpp>
#include <sloop/watch.hpp>

#include "fleet.hpp"

template <class... Entries>
using WorldOf = sloop::World<sloop::Layout<sloop::Column<position, Vec2>, Entries...>, 8>;

int one();
Anchor weigh(const Vec2&);

void misuse([[maybe_unused]] World& world, [[maybe_unused]] sloop::Entity entity) {
#ifdef CHANGED_WATCHES_NOTHING  // a Changed tag watches one kind at least
    WorldOf<sloop::Changed<sunk>> wrong;
#endif
#ifdef COMPUTED_WITHOUT_INPUT  // first: a Computed has one input at least
    WorldOf<sloop::Computed<gold, int, one>> wrong;
#endif
#ifdef COMPUTED_UNCOPYABLE  // first: a Computed is handed out by value, so it must be copyable
    WorldOf<sloop::Computed<anchor, Anchor, weigh, position>> wrong;
#endif
#ifdef COMPUTED_WRONG_FUNCTION  // a Computed's function takes its inputs, read-only, and returns its type => TheKind<Kind::gold>
    (void)WorldOf<sloop::Computed<gold, int, one, position>>{}.fetch<gold>(entity);
#endif
#ifdef WATCH_WRONG_CALLBACK  // a Watch's callbacks take the entity
    sloop::Watch<World, position>{}.update(
        world, [] {}, [] {});
#endif
#ifdef EMPTY_COMMAND_BUFFER  // a command buffer needs 1 byte or more
    sloop::Commands<World, 0> commands;
#endif
#ifdef ASSIGN_PLAIN_VALUE  // assign's function returns a std::optional for each kind, in a tuple if several
    sloop::assign<velocity>(world.view<position>(), [](Vec2 at) { return at; });
#endif
#ifdef ASSIGN_CALLBACK  // first: the callback must take the view's components, the entity, or the entity and then those
    sloop::assign<sunk>(world.view<position>(), [](int) { return true; });
#endif
#ifdef SORTED_WRONG_CALLBACK  // the callback must take the view's components, the entity, or the entity and then those
    sloop::each_sorted(
        world.view<gold>(), {}, [](int a, int b) { return a < b; }, [](Vec2) {});
#endif
#ifdef SORTED_WRONG_COMPARISON  // the comparison must take two entities, or two of the view's first component
    sloop::each_sorted(
        world.view<gold>(), {}, [](Vec2, Vec2) { return true; }, [](int) {});
#endif
#ifdef PAIR_WRONG_CALLBACK  // each_pair's callback takes two entities
    sloop::each_pair(world.view<position>(), [](Vec2&, Vec2&) {});
#endif
#ifdef DESTROY_IN_CONST_WORLD  // this changes the world, which is const
    sloop::destroy_all(std::as_const(world).view<position>());
#endif
#ifdef DESCEND_WRONG_CALLBACK  // descend's callback takes the entity
    WorldOf<sloop::Parent<anchor>> tree;
    sloop::descend<anchor>(tree, entity, [] {});
#endif
#ifdef DESCEND_NOT_A_PARENT  // this kind is not a Parent => TheKind<Kind::gold>
    sloop::descend<gold>(world, entity, [](sloop::Entity) {});
#endif
#ifdef APPEND_TO_POOL  // only a Multi can be appended to => TheKind<Kind::gold>
    sloop::append<gold>(world, entity, 1);
#endif
#ifdef CLONE_FROM_OTHER_LAYOUT  // the two worlds must have the same Layout
    sloop::clone(world, WorldOf<>{}, entity);
#endif
#ifdef ON_SPAWN  // on_spawn takes the world and the entity
    struct Deaf {
        void on_spawn(sloop::Entity) {}
    };
    sloop::World<Layout, 8, sloop::Observer<Deaf>>{}.spawn();
#endif
#ifdef ON_DESTROY  // on_destroy takes the world and the entity
    struct Deaf {
        void on_destroy(sloop::Entity) {}
    };
    sloop::World<Layout, 8, sloop::Observer<Deaf>>{}.spawn();
#endif
#ifdef ON_ADD  // on_add takes the KindOf a reported kind, the world and the entity
    struct Deaf {
        void on_add(sloop::Entity) {}
    };
    sloop::World<Layout, 8, sloop::Observer<Deaf>>{}.spawn();
#endif
#ifdef ON_REMOVE  // on_remove takes the KindOf a reported kind, the world and the entity
    struct Deaf {
        void on_remove(sloop::Entity) {}
    };
    sloop::World<Layout, 8, sloop::Observer<Deaf>>{}.spawn();
#endif
}
