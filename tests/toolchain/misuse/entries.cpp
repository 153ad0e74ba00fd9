// Misuses of the entries that the storage concept allows for: shared, derived and watching kinds.
#include "fleet.hpp"

template <auto kind>
struct Shared : sloop::Column<kind, int> {
    static constexpr bool shared = true;
};

template <auto kind, auto input>
struct Follows : sloop::Tag<kind> {
    static constexpr bool derived = true;
    using Watched = sloop::detail::KindList<input>;

    static void on_watched_change(auto&, sloop::detail::Slot, sloop::detail::Event) noexcept {}
};

template <class... Entries>
using WorldOf = sloop::World<sloop::Layout<Entries...>, 8>;

using Extended = WorldOf<Shared<gold>, sloop::Column<position, Vec2>, Follows<sunk, position>>;

void misuse([[maybe_unused]] Extended& world, [[maybe_unused]] sloop::Entity entity) {
#ifdef SHARED_KIND_OF_ENTITY  // this kind belongs to the world, not to an entity => TheKind<Kind::gold>
    (void)world.fetch<gold>(entity);
#endif
#ifdef FILTER_ON_SHARED_KIND  // this kind belongs to the world, so it is always there => TheKind<Kind::gold>
    (void)world.view<sloop::without(gold)>().count();
#endif
#ifdef ADD_DERIVED_KIND  // this kind follows its inputs; change those => TheKind<Kind::sunk>
    world.add<sunk>(entity);
#endif
#ifdef WATCH_SHARED_KIND  // a kind that no entity has cannot be watched => TheKind<Kind::gold>
    WorldOf<Shared<gold>, Follows<sunk, gold>> wrong;
#endif
#ifdef WATCH_UNREGISTERED  // this kind is not in the Layout
    WorldOf<Follows<sunk, gold>> wrong;
#endif
#ifdef WATCH_IN_A_CIRCLE  // a kind watches itself, directly or through others => TheKind<Kind::gold>
    WorldOf<Follows<sunk, gold>, Follows<gold, sunk>> wrong;
#endif
}
