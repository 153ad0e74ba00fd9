// Images and blueprints of what is not plain bytes.
#include <sloop/blueprint.hpp>
#include <sloop/image.hpp>

#include "fleet.hpp"

struct Rope {
    Rope() = default;
    Rope(const Rope&) {}  // NOLINT(modernize-use-equals-default): it must not be trivial
};

template <class Entry, std::size_t capacity = 8>
using With = sloop::World<sloop::Layout<Entry>, capacity>;

struct Tangled : sloop::Column<gold, int> {
    template <class Shape>
    struct Storage : sloop::Column<gold, int>::Storage<Shape> {
        Rope rope;
    };
};

void misuse([[maybe_unused]] std::span<std::byte> bytes) {
#ifdef IMAGE_OF_DYNAMIC  // an image is of a fixed world; use save for a dynamic one
    With<sloop::Tag<sunk>, sloop::dynamic> world(bytes, 8);
    static_cast<void>(sloop::save_image(world, bytes));
#endif
#ifdef IMAGE_OF_OBJECTS  // an image holds only trivially copyable components; use save, or make this kind Transient => anchor
    With<sloop::Column<anchor, Rope>> world;
    static_cast<void>(sloop::load_image(world, bytes));
#endif
#ifdef IMAGE_OF_OWN_STORAGE  // an image holds a storage of your own only if that is trivially copyable => gold
    const With<Tangled> world;
    static_cast<void>(sloop::save_image(world, bytes));
#endif
#ifdef BLUEPRINT_OF_OBJECT  // a Blueprint holds only trivially copyable components => anchor
    static_cast<void>(sloop::Blueprint<With<sloop::Column<anchor, Rope>>>().with<anchor>({}));
#endif
#ifdef BLUEPRINT_WITHOUT_ROOM  // this kind is not among those that the Blueprint names => gold
    static_cast<void>(sloop::Blueprint<World, position>().with<gold>(1));
#endif
#ifdef BLUEPRINT_WITHOUT_VALUE  // each kind that is not a tag needs a value
    static_cast<void>(sloop::Blueprint<World>().with<gold>());
#endif
}
