// The language of the model test: what can be done to a world that holds every entry, and what can be heard from it.
#pragma once

#include <algorithm>
#include <vector>

#include <sloop/entity.hpp>

namespace model {

using sloop::Entity;

enum Kind { position, name, gold, cargo, carrier, leader, burning, asleep, moved, worth, fame, day };

constexpr std::size_t capacity = 14;
constexpr std::size_t gold_limit = 5;
constexpr std::size_t cargo_limit = 11;

/// One bit for each kind.
using Kinds = unsigned;

template <class... Listed>
constexpr Kinds bits(Listed... kinds) {
    return (0U | ... | (1U << kinds));
}

constexpr Kinds reported = bits(position, name, gold, cargo, carrier, leader, burning, asleep, worth, fame);

/// What one add names, in the order of the call. The first few serve spawns too.
inline const std::vector<std::vector<Kind>> bundles = {{position, gold, burning},
                                                       {cargo, position, leader},
                                                       {carrier, name},
                                                       {position},
                                                       {gold},
                                                       {cargo},
                                                       {carrier},
                                                       {leader},
                                                       {burning},
                                                       {asleep}};
constexpr std::size_t spawned_bundles = 3;

enum class Verb {
    spawn,
    add,
    remove,
    destroy,  // these four can be commands
    append,
    erase,
    edit,
    remove_all,
    clear,
    clone,
    clone_saved,
    flush,
    save,
    restore,
    tick,
    each,
    query,
    children,
    descend,
    inspect,
    audit
};

struct Action {
    Verb verb = Verb::inspect;
    bool deferred = false;
    Entity target;
    Entity parent;
    Kind kind = position;
    std::size_t bundle = 0;
    int value = 0;
};

enum class Heard { action, result, spawned, destroyed, added, removed, ended, visited };

using Numbers = std::vector<long long>;

inline long long number(Entity entity) {
    return static_cast<long long>(entity.bits());
}

/// An action, its result, or an event between the two. The actions that follow an event are taken inside it.
struct Line {
    Heard what;
    Numbers numbers;
    Action action{};
};

using Script = std::vector<Line>;

}  // namespace model
