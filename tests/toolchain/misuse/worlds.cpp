// Worlds declared with the wrong layout, capacity or options.
#include "fleet.hpp"

template <std::size_t... index>
sloop::Layout<sloop::Tag<static_cast<Kind>(index)>...> tags(std::index_sequence<index...>);

struct Fuse {
    ~Fuse() noexcept(false);
};

using Narrow = sloop::Handle<sloop::BasicEntity<8, 8>>;

#ifdef NOT_A_LAYOUT  // a World's first argument is a Layout
sloop::World<Kind, 8> world;
#endif
#ifdef NO_KINDS  // a Layout has 1 to 256 kinds
sloop::World<sloop::Layout<>, 8> world;
#endif
#ifdef KIND_257  // a Layout has 1 to 256 kinds
sloop::World<decltype(tags(std::make_index_sequence<257>{})), 8> world;
#endif
#ifdef NOT_AN_ENTRY  // a Layout holds only entries, such as Column, Pool and Tag
sloop::World<sloop::Layout<sloop::Tag<sunk>, Vec2>, 8> world;
#endif
#ifdef TWO_ENUMS  // the kinds of a Layout are enumerators of one enum
sloop::World<sloop::Layout<sloop::Tag<sunk>, sloop::Tag<Other::stranger>>, 8> world;
#endif
#ifdef NOT_AN_ENUM  // the kinds of a Layout are enumerators of one enum
sloop::World<sloop::Layout<sloop::Tag<1>>, 8> world;
#endif
#ifdef KIND_REGISTERED_TWICE  // a kind is in the Layout twice => TheKind<Kind::gold>
sloop::World<sloop::Layout<sloop::Column<gold, int>, sloop::Tag<gold>>, 8> world;
#endif
#ifdef ARRAY_COMPONENT  // a component is an object, not a C array, whose destructor does not throw
sloop::World<sloop::Layout<sloop::Column<gold, int[2]>>, 8> world;
#endif
#ifdef REFERENCE_COMPONENT  // first: a component is an object, not a C array, whose destructor does not throw
sloop::World<sloop::Layout<sloop::Column<gold, int&>>, 8> world;
#endif
#ifdef VOID_COMPONENT  // first: a component is an object, not a C array, whose destructor does not throw
sloop::World<sloop::Layout<sloop::Pool<gold, void, 4>>, 8> world;
#endif
#ifdef ABSTRACT_COMPONENT  // first: a component is an object, not a C array, whose destructor does not throw
struct Vessel {
    virtual void sail() = 0;
};
sloop::World<sloop::Layout<sloop::Column<gold, Vessel>>, 8> world;
#endif
#ifdef THROWING_DESTRUCTOR  // a component is an object, not a C array, whose destructor does not throw
sloop::World<sloop::Layout<sloop::Column<gold, Fuse>>, 8> world;
#endif
#ifdef EMPTY_POOL  // a limit is a positive number, or one_in() of one
sloop::World<sloop::Layout<sloop::Pool<gold, int, 0>>, 8> world;
#endif
#ifdef ONE_IN_ZERO  // a limit is a positive number, or one_in() of one
sloop::World<sloop::Layout<sloop::Pool<gold, int, sloop::one_in(0)>>, 8> world;
#endif
#ifdef NO_CAPACITY  // a World needs a capacity of 1 or more
sloop::World<Layout, 0> world;
#endif
#ifdef PAST_THE_INDEX_BITS  // the capacity is more than the handle's index bits can name
sloop::World<Layout, 257, Narrow> world;
#endif
#ifdef NOT_AN_OPTION  // only options, such as Handle and WrapGenerations, follow the capacity
sloop::World<Layout, 8, sloop::BasicEntity<8, 8>> world;
#endif
#ifdef TWO_HANDLES  // a World has one Handle option at most
sloop::World<Layout, 8, Narrow, sloop::Handle<sloop::Entity>> world;
#endif
#ifdef NOT_A_HANDLE  // Handle takes a BasicEntity
sloop::World<Layout, 8, sloop::Handle<int>> world;
#endif
#ifdef NO_GENERATION_BITS  // a handle has 1 to 32 index bits and 1 to 32 generation bits
sloop::World<Layout, 8, sloop::Handle<sloop::BasicEntity<16, 0>>> world;
#endif
#ifdef TOO_MANY_INDEX_BITS  // a handle has 1 to 32 index bits and 1 to 32 generation bits
sloop::World<Layout, 8, sloop::Handle<sloop::BasicEntity<40, 32>>> world;
#endif
