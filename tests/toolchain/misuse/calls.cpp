// Calls on a sound world that name the wrong kinds or give the wrong values.
#include "fleet.hpp"

void misuse([[maybe_unused]] World& world, [[maybe_unused]] sloop::Entity entity) {
#ifdef FETCH_UNREGISTERED  // this kind is not in the Layout => TheKind<Kind::unregistered>
    (void)world.fetch<unregistered>(entity);
#endif
#ifdef TRY_FETCH_OF_ANOTHER_ENUM  // this kind is not in the Layout
    (void)world.try_fetch<Other::stranger>(entity);
#endif
#ifdef HAS_UNREGISTERED  // this kind is not in the Layout
    (void)world.has<unregistered>(entity);
#endif
#ifdef ADD_UNREGISTERED  // this kind is not in the Layout
    world.add<unregistered>(entity, {1, 2});
#endif
#ifdef SPAWN_UNREGISTERED  // this kind is not in the Layout => TheKind<Kind::unregistered>
    world.spawn<position, unregistered>({1, 2}, {3, 4});
#endif
#ifdef EMPLACE_UNREGISTERED  // this kind is not in the Layout
    world.emplace<unregistered>(entity, 1);
#endif
#ifdef REMOVE_UNREGISTERED  // this kind is not in the Layout
    world.remove<unregistered>(entity);
#endif
#ifdef FETCH_TAG  // a tag has no value => TheKind<Kind::sunk>
    (void)world.fetch<sunk>(entity);
#endif
#ifdef ADD_VALUE_TO_TAG  // a tag has no value
    world.add<sunk>(entity, true);
#endif
#ifdef SPAWN_VALUE_FOR_TAG  // a tag has no value => TheKind<Kind::sunk>
    world.spawn<position, sunk>({1, 2}, true);
#endif
#ifdef TOO_MANY_VALUES  // there are more values than kinds
    world.spawn<position>({1, 2}, {3, 4});
#endif
#ifdef TOO_FEW_VALUES  // each kind that is not a tag needs a value => Kind::velocity
    world.spawn<position, velocity>({1, 2});
#endif
#ifdef ADD_WITHOUT_VALUE  // each kind that is not a tag needs a value
    world.add<position>(entity);
#endif
#ifdef KIND_NAMED_TWICE  // a kind is named twice => TheKind<Kind::position>
    world.spawn<position, position>({1, 2}, {3, 4});
#endif
#ifdef WRONG_TYPE  // the value does not convert to this kind's type => TheKind<Kind::position>
    world.add<position>(entity, "north");
#endif
#ifdef WRONG_TYPE_IN_SPAWN  // the value does not convert to this kind's type => TheKind<Kind::gold>
    world.spawn<position, sunk, gold>(Vec2{}, "plenty");
#endif
#ifdef WRONG_TYPE_IN_BUNDLE  // the value does not convert to this kind's type => TheKind<Kind::gold>
    world.try_add<gold, position>(entity, Vec2{}, 3);
#endif
#ifdef WRONG_ARGUMENTS  // the component cannot be built from these arguments => TheKind<Kind::anchor>
    world.emplace<anchor>(entity, "heavy");
#endif
#ifdef ADD_IMMOVABLE  // this component cannot move; use emplace
    world.add<anchor>(entity, Anchor{1});
#endif
#ifdef SPAWN_IMMOVABLE  // this component cannot move; use emplace => TheKind<Kind::anchor>
    world.spawn<anchor>(Anchor{1});
#endif
#ifdef FETCH_WITHOUT_HANDLE  // this kind belongs to an entity; pass its handle => TheKind<Kind::position>
    (void)world.fetch<position>();
#endif
#ifdef NO_SUCH_OBSERVER  // the World has no Observer of this type
    (void)world.observer<Vec2>();
#endif
#ifdef COPY_UNCOPYABLE  // a world can be copied only if all its components can => TheKind<Kind::anchor>
    world.copy_from(World{});
#endif
#ifdef COPY_OTHER_CAPACITY  // copy_from needs equal capacities
    using Plain = sloop::Layout<sloop::Column<position, Vec2>>;
    sloop::World<Plain, 8>{}.copy_from(sloop::World<Plain, 100>{});
#endif
}
