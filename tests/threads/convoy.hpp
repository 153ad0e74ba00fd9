// The world of the tests of systems and parallel passes.
#pragma once

#include <sloop/changed.hpp>
#include <sloop/computed.hpp>
#include <sloop/multi.hpp>
#include <sloop/singleton.hpp>
#include <sloop/sloop.hpp>

#include "executors.hpp"

namespace harbour {

using sloop::Entity;
using sloop::maybe;
using sloop::readonly;

enum Kind { hull, crew, rum, cargo, rations, wages, mustered, sunk, moored, day };

inline int twice(int value) {
    return 2 * value;
}

/// Of its values, only `crew` is watched.
struct World : sloop::World<sloop::Layout<sloop::Column<hull, int>, sloop::Column<crew, int>, sloop::Column<rum, int>,
                                          sloop::Multi<cargo, int, 4>, sloop::Computed<rations, int, twice, crew>,
                                          sloop::Computed<wages, int, twice, rations>, sloop::Changed<mustered, crew>,
                                          sloop::Tag<sunk>, sloop::Hidden<moored>, sloop::Singleton<day, int>>,
                            600> {
    /// A ship's hull is its index.
    explicit World(int ships) {
        for (int i = 0; i < ships; ++i) spawn<hull, crew, rum>(i, 1, 0);
        remove_all<mustered>();
    }

    /// Whether no lock is held and no pass is open: a spawn works, and is seen at once.
    bool at_rest() {
        const Entity probe = spawn();
        const bool seen = query({}).contains(probe);
        return destroy(probe) && seen;
    }
};

}  // namespace harbour
