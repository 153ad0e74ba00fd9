// Misuses of snapshots, checksums and histories.
#include <string>
#include <unordered_map>

#include <sloop/rewind.hpp>
#include <sloop/sync_test.hpp>

#include "fleet.hpp"

template <class T, std::size_t capacity = 8>
using WorldOf = sloop::World<sloop::Layout<sloop::Column<gold, T>>, capacity>;

struct Pointing {
    int* target;
};

struct Derived : Vec2 {
    float z;
};

struct Coins {
    explicit Coins(int number) : count(number) {}
    int count;
};

/// It can be built from `{}`, and its first member cannot.
struct Purse {
    Coins coins{3};
};

struct Unversioned {
    int count;
};

template <>
struct sloop::Fields<Coins> {
    static void visit(auto& field, auto& coins) { field("count", coins.count); }
};

template <>
struct sloop::Fields<Unversioned> {
    static constexpr unsigned version = 0;
    static void visit(auto& field, auto& value) { field("count", value.count); }
};

struct Guarded {
    [[nodiscard]] int get() const { return 1; }
};

template <>
struct sloop::Fields<Guarded> {
    static void visit(auto& field, auto& guarded) { field("count", guarded.get()); }
};

template <class T>
bool save_and_load(WorldOf<T>& world, std::span<std::byte> bytes) {
    return sloop::save(world, bytes) && sloop::load(world, bytes);
}

void misuse() {
#ifdef POINTER  // a raw pointer cannot be saved; store an id, or make the kind Transient
    auto* wrong = save_and_load<Pointing>;
#endif
#ifdef BASE_CLASS  // this type is not a plain aggregate; specialise sloop::Fields for it, or use SLOOP_FIELDS
    auto wrong = sloop::checksum(WorldOf<Derived>());
#endif
#ifdef DERIVED_CONTAINER  // this type is not a plain aggregate; specialise sloop::Fields for it, or use SLOOP_FIELDS
    struct Log : std::string {
        int cursor;
    };
    auto wrong = sloop::checksum(WorldOf<Log>());
#endif
#ifdef GETTER  // a temporary cannot be loaded into; pass a variable, and assign from it
    auto* wrong = save_and_load<Guarded>;
#endif
#ifdef UNCOUNTABLE_MEMBER  // this type is not a plain aggregate; specialise sloop::Fields for it, or use SLOOP_FIELDS
    auto wrong = sloop::checksum(WorldOf<Purse>());
#endif
#ifdef LATER_UNCOUNTABLE_MEMBER  // this type is not a plain aggregate; specialise sloop::Fields for it, or use SLOOP_FIELDS
    struct Chest {
        int locks;
        Coins coins{3};
    };
    auto wrong = sloop::checksum(WorldOf<Chest>());
#endif
#ifdef ANONYMOUS_UNION  // this type is not a plain aggregate; specialise sloop::Fields for it, or use SLOOP_FIELDS
    struct Order {
        int sort;
        union {
            int count;
            float heading;
        };
    };
    auto wrong = sloop::checksum(WorldOf<Order>());
#endif
#ifdef UNORDERED  // an unordered container has no order that survives a load; use std::map or std::set
    auto wrong = sloop::checksum(WorldOf<std::unordered_map<int, int>>());
#endif
#ifdef PACKED_STRING  // a packed struct may hold only numbers, handles, and arrays and aggregates of them
#pragma pack(push, 1)
    struct Packet {
        char type;
        std::string text;
    };
#pragma pack(pop)
    auto wrong = sloop::checksum(WorldOf<Packet>());
#endif
#ifdef HUGE_COMPONENT  // a component of 2 GiB or more cannot be described
    struct Ocean {
        char cells[std::size_t{1} << 31];
    };
    auto* wrong = sloop::checksum<WorldOf<Ocean, sloop::dynamic>>;
#endif
#ifdef NO_MAKER  // this type has no default constructor; give its sloop::Fields a static make()
    auto wrong = sloop::snapshot_size(WorldOf<Coins>());
#endif
#ifdef VERSION_ZERO  // versions start at 1
    auto wrong = sloop::snapshot_size(WorldOf<Unversioned>());
#endif
#ifdef UNBOUNDED_TYPE  // a snapshot with a string or a vector has no largest size; use snapshot_size
    std::size_t wrong = sloop::max_snapshot_size<WorldOf<std::string>>;
#endif
#ifdef UNBOUNDED_WORLD  // a dynamic world's snapshot has no largest size; use snapshot_size
    std::size_t wrong = sloop::max_snapshot_size<WorldOf<int, sloop::dynamic>>;
#endif
#ifdef EMPTY_HISTORY  // first: a History holds 1 frame or more
    sloop::History<WorldOf<int>, 0> wrong;
#endif
#ifdef EMPTY_REWIND  // first: a Rewind takes a fixed number of bytes, 1 or more
    sloop::Rewind<WorldOf<int>, 0> wrong;
#endif
#ifdef SHORT_HISTORY  // sync_test needs a History of 2 frames or more
    WorldOf<int> world;
    sloop::History<WorldOf<int>, 1> history;
    auto wrong = sloop::sync_test(world, history, 1, [](auto&, std::uint64_t) {});
#endif
}
