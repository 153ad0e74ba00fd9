// Types that declare a copy constructor which does not compile count as move-only.
#include "support/testing.hpp"

#include <algorithm>
#include <array>
#include <deque>
#include <map>
#include <memory>
#include <optional>
#include <queue>
#include <tuple>
#include <variant>

#include <sloop/erased.hpp>
#include <sloop/prefab.hpp>

#include "support/worlds.hpp"

using namespace testing;
using sloop::Entity;
using sloop::detail::copyable;

namespace {

template <class T>
struct Plain {
    int before;
    T held;
};

template <class T>
struct AfterArray {
    char name[100];
    T held;
    int after = 1;
};

template <class T>
struct Derived : Plain<T> {
    unsigned bits : 3;
};

struct NoDefault {
    explicit NoDefault(int) {}
};

template <class T>
struct Undefaulted {
    NoDefault first;
    T held;
    NoDefault last;
};

template <class T>
struct Tree {
    std::vector<Tree> branches;
    T held;
};

template <class T>
constexpr bool all_are(bool expected) {
    const std::array answers{copyable<T>,
                             copyable<std::deque<T>>,
                             copyable<std::map<int, T>>,
                             copyable<std::queue<T>>,
                             copyable<std::optional<T>>,
                             copyable<std::variant<int, T>>,
                             copyable<std::pair<int, T>>,
                             copyable<std::tuple<T, int>>,
                             copyable<std::array<T, 2>>,
                             copyable<Plain<T>>,
                             copyable<Plain<Plain<T>>>,
                             copyable<Plain<std::optional<T>>>,
                             copyable<Plain<std::variant<int, T>>>,
                             copyable<Plain<std::tuple<T>>>,
                             copyable<Plain<T[2]>>,
                             copyable<AfterArray<T>>,
                             copyable<Derived<T>>,
                             copyable<Undefaulted<T>>,
                             copyable<Tree<T>>};
    return std::count(answers.begin(), answers.end(), !expected) == 0;
}

using Owners = std::vector<std::unique_ptr<int>>;
static_assert(all_are<Owners>(false));
static_assert(all_are<std::vector<std::shared_ptr<int>>>(true));
static_assert(all_are<std::string>(true));

struct CopiesDeeply : Owners {
    CopiesDeeply(const CopiesDeeply&);
};
static_assert(copyable<CopiesDeeply> && copyable<std::shared_ptr<Owners>> && copyable<Plain<std::span<Owners>>>);

class Sealed {
    Owners coins_;
};

}  // namespace

template <>
inline constexpr bool sloop::move_only<Sealed> = true;
static_assert(!copyable<Plain<std::vector<Sealed>>>);

TEST_CASE("a layout with such types can be cloned from, and only their owners are refused") {
    enum Kind { orders, chest, hull, aboard };
    sloop::World<sloop::Layout<sloop::Pool<orders, Plain<Owners>, 4>, sloop::Column<chest, Sealed>,
                               sloop::Column<hull, int>, sloop::Parent<aboard>>,
                 8>
        world;
    const Entity raft = world.spawn<hull>(2);
    CHECK(world.fetch<hull>(sloop::clone(world, raft)) == 2);
    CHECK(world.fetch<hull>(sloop::clone_tree<aboard>(world, world, raft)) == 2);

    for (const Entity owner : {world.spawn<orders>({}), world.spawn<chest>({})}) {
        CHECK_PANICS(not_copyable, sloop::clone(world, owner));
        CHECK_FALSE(sloop::clone_tree<aboard>(world, world, owner));
        Entity made;
        CHECK(sloop::AnyWorld(world).clone(owner, made) == sloop::Outcome::not_copyable);
    }
}
