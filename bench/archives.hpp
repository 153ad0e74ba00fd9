// EnTT's snapshot at its best: all memory is kept from one use to the next, and the byte archive checks nothing.
#pragma once

#include <cstring>

#include "components.hpp"

#if BENCH_ENTT
#include <entt/entity/snapshot.hpp>

namespace bench {

struct ByteWriter {
    std::byte* at;

    void operator()(const auto& value) {
        std::memcpy(at, &value, sizeof value);
        at += sizeof value;
    }
};

struct ByteReader {
    const std::byte* at;

    void operator()(auto& value) {
        std::memcpy(&value, at, sizeof value);
        at += sizeof value;
    }
};

template <class... Components>
struct Snapshots {
    /// The most that a ByteWriter writes.
    static constexpr std::size_t bytes_for(std::size_t entities) {
        return (entities + 2) * (sizeof(QuietEntity) + ... + (sizeof(QuietEntity) + sizeof(Components)));
    }

    static void save(const QuietRegistry& registry, auto& archive) {
        const entt::basic_snapshot<QuietRegistry> snapshot{registry};
        snapshot.get<QuietEntity>(archive);
        (snapshot.get<Components>(archive), ...);
    }

    /// The loader needs a registry that has forgotten even its dead entities.
    static void empty(QuietRegistry& registry) {
        (registry.storage<Components>().clear(), ...);
        registry.storage<QuietEntity>().clear();
    }

    static void load(QuietRegistry& registry, auto& archive) {
        entt::basic_snapshot_loader<QuietRegistry> loader{registry};
        loader.get<QuietEntity>(archive);
        (loader.get<Components>(archive), ...);
    }
};

}  // namespace bench
#endif
