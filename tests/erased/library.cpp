// The C++ side of the tests' world.
#include "library.hpp"

#include <sloop/changed.hpp>
#include <sloop/computed.hpp>
#include <sloop/observer.hpp>
#include <sloop/singleton.hpp>

namespace harbour {
namespace {

float bearing_of(const Vec2& at) {
    return at.x + at.y;
}

std::string hail_of(const Diary& book) {
    return "ahoy, and a long way from home: " + book.title;
}

struct Lookout {
    Lookout() { call_hook(Moment::constructor); }

    static void tell(Handle entity) {
        call_hook(Moment::observer, std::uint64_t{entity.index()} << 32 | entity.generation());
    }
    void on_spawn(auto&, Handle entity) { tell(entity); }
    void on_destroy(auto&, Handle entity) { tell(entity); }
    void on_add(auto, auto&, Handle entity) { tell(entity); }
    void on_remove(auto, auto&, Handle entity) { tell(entity); }
};

using Layout = sloop::Layout<                                        //
    sloop::Column<position, Vec2>,                                   //
    sloop::Column<diary, Diary>,                                     //
    sloop::Pool<flag, Flag, 2>,                                      //
    sloop::Multi<cargo, int, 6>,                                     //
    sloop::Multi<parrots, Parrot, 6>,                                //
    sloop::Transient<sloop::Pool<key, std::unique_ptr<Parrot>, 2>>,  //
    sloop::Tag<sunk>, sloop::Hidden<in_port>, sloop::Tag<distant>,   //
    sloop::Changed<moved, position, diary, cargo>,                   //
    sloop::Singleton<wind, int>, sloop::Parent<aboard>,              //
    sloop::Computed<bearing, float, bearing_of, position>,           //
    sloop::Computed<hail, std::string, hail_of, diary>>;

using World = sloop::World<Layout, sloop::dynamic, sloop::Handle<Handle>, sloop::Observer<Lookout>>;

}  // namespace

void inside_run(sloop_world* world, void (*f)()) {
    static_cast<World*>(world->object)->view<sloop::readonly(position)>().each_run([f](std::span<const Vec2>) { f(); });
}

std::uint64_t checksum(const sloop_world* world) {
    return sloop::checksum(*static_cast<const World*>(world->object));
}

}  // namespace harbour

SLOOP_EXPORT(harbour_layout, harbour::Layout, sloop::Handle<harbour::Handle>, sloop::Observer<harbour::Lookout>)
