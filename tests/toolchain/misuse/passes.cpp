// Views and queries with the wrong terms or callbacks.
#include "fleet.hpp"

void misuse([[maybe_unused]] World& world) {
#ifdef VIEW_UNREGISTERED  // this kind is not in the Layout => TheKind<Kind::unregistered>
    world.view<position, unregistered>().each([](Vec2&, int&) {});
#endif
#ifdef LOOP_OVER_UNREGISTERED  // this kind is not in the Layout
    for (auto [entity, value] : world.view<unregistered>()) world.destroy(entity);
#endif
#ifdef FILTER_UNREGISTERED  // this kind is not in the Layout
    (void)world.view<position, sloop::without(unregistered)>().count();
#endif
#ifdef CALLBACK_TAKES_TOO_FEW  // the callback must take the view's components, or the entity and then those => void(Vec2&, Vec2&)
    world.view<position, velocity>().each([](Vec2&) {});
#endif
#ifdef CALLBACK_WRITES_READONLY  // the callback must take the view's components, or the entity and then those => void(const Vec2&)
    world.view<sloop::readonly(position)>().each([](Vec2&) {});
#endif
#ifdef CALLBACK_WRITES_CONST_WORLD  // the callback must take the view's components, or the entity and then those
    std::as_const(world).view<position>().each([](Vec2&) {});
#endif
#ifdef QUERY_CALLBACK_TAKES_COMPONENT  // a query's callback takes the entity
    world.query({position}).each([](Vec2&) {});
#endif
#ifdef RUN_OVER_POOL  // each_run takes only columns and filters => TheKind<Kind::gold>
    world.view<gold>().each_run([](std::span<int>) {});
#endif
#ifdef RUN_OVER_MAYBE  // each_run takes only columns and filters
    world.view<sloop::maybe(position)>().each_run([](std::span<Vec2>) {});
#endif
#ifdef RUN_CALLBACK_TAKES_COMPONENT  // each_run's callback must take a std::span for each column => span<Vec2
    world.view<position>().each_run([](Vec2&) {});
#endif
}
