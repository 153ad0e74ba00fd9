// A component with each of the standard types that need no code, and a type that is listed by SLOOP_FIELDS.
#pragma once

#include <bitset>
#include <chrono>
#include <map>
#include <set>
#include <string>
#include <tuple>
#include <variant>

#include <sloop/bounded.hpp>
#include <sloop/fields.hpp>
#include <sloop/hierarchy.hpp>
#include <sloop/sloop.hpp>

namespace ordinary {

using sloop::Entity;

enum class Rig : std::uint8_t { cutter, brig, junk };

struct Hull {
    int planks = 4;
    bool operator==(const Hull&) const = default;
};

struct Ship : Hull {
    Rig rig : 2 = Rig::cutter;
    unsigned sails : 3 = 0;
    bool operator==(const Ship&) const = default;
};

struct Chase {
    Entity prey;
    int knots = 5;
    bool operator==(const Chase&) const = default;
};

struct Goods {
    std::pair<Entity, float> debt;
    std::tuple<int, std::string, Entity> entry;
    std::variant<std::monostate, int, Chase, std::string> order;
    std::map<Entity, std::string> names;
    std::multiset<Rig> rigs;
    std::bitset<3> hatches;
    std::chrono::milliseconds fuse{};
    sloop::Bounded<Entity, 3> escorts;
    Ship ship;
    bool operator==(const Goods&) const = default;
};

inline Goods sample(Entity first, Entity second) {
    return {{first, 0.5F},
            {-3, "rum", second},
            Chase{first, 9},
            {{first, "Anne"}, {second, "Mary"}},
            {Rig::junk, Rig::brig, Rig::junk},
            0b110,
            std::chrono::milliseconds(250),
            {second, first},
            Ship{{30}, Rig::junk, 6}};
}

enum class Kind { goods, aboard };
using World = sloop::World<sloop::Layout<sloop::Column<Kind::goods, Goods>, sloop::Parent<Kind::aboard>>, 8>;

}  // namespace ordinary

SLOOP_FIELDS(ordinary::Ship, planks, rig, sails);
