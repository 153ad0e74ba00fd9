// The bytes of a world: which start as zero, which are never touched, and which AddressSanitizer guards.
#include "support/testing.hpp"

#include "support/pages.hpp"
#include "support/paths.hpp"
#include "support/tracked.hpp"

#if SLOOP_ASAN
#include <sanitizer/asan_interface.h>
#endif

namespace {

using namespace testing;
using sloop::Entity;

struct Cargo {
    unsigned char crates[256] = {1};
};

struct Logbook {
    std::string title;
    unsigned char pages[256 - sizeof(std::string)] = {1};
};

constexpr std::size_t capacity = 300;
constexpr std::size_t payload = 256 * (capacity + 100);
/// The empty member of each storage's union may own its first byte.
constexpr std::size_t least_untouched = payload - 2;

template <class Value>
using Hold = sloop::Layout<sloop::Column<crew, Value>, sloop::Pool<treasure, Value, 100>, sloop::Tag<sunk>>;

using Plain = sloop::World<Hold<Cargo>, capacity>;
using Ending = sloop::World<Hold<Logbook>, capacity>;

struct Derived;
std::size_t wrecks_in(const Derived& world);
struct Derived : Plain {};

std::size_t wrecks_in(const Derived& world) {
    return world.view<sunk>().count();
}

constinit Plain static_plain;
constinit Ending static_ending;
constinit Derived static_derived;

constexpr unsigned char paint = 0xa5;

/// It reads dead cells, so the sanitizer must look away.
[[gnu::noinline, gnu::no_sanitize_address]] std::size_t count_bytes(void* memory, std::size_t size,
                                                                    unsigned char value) {
    asm volatile("" : "+r"(memory) : : "memory");
    std::size_t count = 0;
    for (std::size_t i = 0; i < size; ++i) count += static_cast<volatile unsigned char*>(memory)[i] == value ? 1 : 0;
    return count;
}

[[gnu::noinline]] void paint_the_stack() {
    volatile unsigned char below[4 * payload];
    for (volatile unsigned char& byte : below) byte = paint;
}

/// Paints the stack, and calls `declare` well inside the painted part.
[[gnu::noinline, gnu::no_sanitize_address]] std::size_t on_painted_stack(std::size_t (*declare)()) {
    paint_the_stack();
    auto* const margin = static_cast<volatile std::size_t*>(__builtin_alloca(4096));
    *margin = declare();
    return *margin;
}

}  // namespace

TYPE_TO_STRING(Plain);
TYPE_TO_STRING(Ending);
TYPE_TO_STRING(Derived);

TEST_CASE("a new world is all zero bytes, even if its components are not, and works from there") {
    static_assert(Plain::zero_initialised && Ending::zero_initialised);
    CHECK(count_bytes(&static_plain, sizeof static_plain, 0) == sizeof static_plain);
    CHECK(count_bytes(&static_ending, sizeof static_ending, 0) == sizeof static_ending);
    CHECK(count_bytes(&static_derived, sizeof static_derived, 0) == sizeof static_derived);
    const Entity wreck = static_derived.spawn<crew, treasure, sunk>({}, {});
    CHECK(static_derived.fetch<treasure>(wreck).crates[0] == 1);
    CHECK(wrecks_in(static_derived) == 1);
}

// GCC works out a local world's constructor at compile time, even at -O0, and zeroes the whole object in its place.
// All that stops it would also give a static world a constructor to run at start-up. Poisoning the cells stops it.
#if defined(__clang__) || (SLOOP_ASAN && !defined(__OPTIMIZE__))
TEST_CASE_TEMPLATE("a local world's constructor touches no payload cell", World, Plain, Ending, Derived) {
    const std::size_t without_braces = on_painted_stack([] {
        World world;
        return count_bytes(&world, sizeof world, paint);
    });
    const std::size_t with_braces = on_painted_stack([] {
        World world{};
        return count_bytes(&world, sizeof world, paint);
    });
    CHECK(without_braces >= least_untouched);
    CHECK(with_braces >= least_untouched);
}
#endif

TEST_CASE_TEMPLATE("a world that is built with new touches no payload cell", World, Plain, Ending, Derived) {
    const std::size_t with_new = on_painted_stack([] {
        alignas(World) unsigned char memory[sizeof(World)];
        count_bytes(memory, 0, paint);
        auto* const world = new (memory) World;
        const std::size_t untouched = count_bytes(memory, sizeof memory, paint);
        world->~World();
        return untouched;
    });
    CHECK(with_new >= least_untouched);
}

TEST_CASE("a dynamic world's constructor touches no payload cell") {
    using World = sloop::World<Hold<Cargo>, sloop::dynamic>;
    std::vector<std::byte> memory(World::bytes_for(capacity), std::byte{paint});
    const World world(memory, capacity);
    CHECK(count_bytes(memory.data(), memory.size(), paint) >= payload);
}

using Guarded = sloop::World<Fleet<long long, 100>, capacity>;

TEST_CASE("a walk over a const world writes nothing, so it works in read-only memory" *
          doctest::skip(!Pages::can_protect)) {
    const Pages pages(sizeof(Guarded));
    auto* const world = new (pages.start()) Guarded;
    Entities ships;
    for (int i = 0; i < 100; ++i) ships.push_back(world->spawn<crew, treasure, sunk>(1, 2));

    pages.allow_writes(false);
    const Guarded& reader = *world;
    for (const auto& way : ways<const Guarded>()) CHECK_MESSAGE(way.list(reader) == ships, way.name);
    std::size_t in_runs = 0;
    reader.view<crew>().each_run([&](std::span<const long long> run) { in_runs += run.size(); });
    CHECK(in_runs == 100);
    CHECK(reader.view<treasure>().count() == 100);
    CHECK(reader.fetch<treasure>(reader.query({sunk}).first()) == 2);

    pages.allow_writes(true);
    world->~Guarded();
}

#if SLOOP_ASAN

using GuardedDynamic = Dynamic<Fleet<Tracked, 100>, capacity>;
TYPE_TO_STRING(Guarded);
TYPE_TO_STRING(GuardedDynamic);

TEST_CASE_TEMPLATE("a cell is poisoned before its component and after it", World, Guarded, GuardedDynamic) {
    const Ledger ledger;
    for (const auto& ender : enders<World>()) {
        CAPTURE(ender.name);
        World world;
        const Entity pearl = world.template spawn<crew, treasure, sunk>(1, 2);
        const auto* const cell =
            ender.kind == crew ? &world.template fetch<crew>(pearl) : &world.template fetch<treasure>(pearl);
        CHECK(__asan_address_is_poisoned(cell) == 0);
        CHECK(__asan_address_is_poisoned(cell + 1) == 1);
        ender.run(world, pearl);
        CHECK(__asan_address_is_poisoned(cell) == 1);
    }
}

TEST_CASE("a copy poisons the cells that it empties") {
    Guarded world;
    const Guarded empty;
    const Entity pearl = world.spawn<crew, treasure, sunk>(1, 2);
    const long long* const cells[] = {&world.fetch<crew>(pearl), &world.fetch<treasure>(pearl)};
    world.copy_from(empty);
    for (const long long* cell : cells) CHECK(__asan_address_is_poisoned(cell) == 1);
}

#if defined(__cpp_exceptions)
TEST_CASE("a cell whose constructor threw stays poisoned") {
    Ledger ledger;
    GuardedDynamic world;
    const Entity pearl = world.spawn();
    const Tracked* const cell = &world.emplace<crew>(pearl, 1);
    world.remove<crew>(pearl);
    ledger.when(Step::built, 2, [] { throw Mishap{}; });
    CHECK_THROWS_AS(world.emplace<crew>(pearl, 2), Mishap);
    CHECK(__asan_address_is_poisoned(cell) == 1);
}
#endif

TEST_CASE("the caller's memory is free of poison once the world has ended") {
    using World = sloop::World<Hold<Cargo>, sloop::dynamic>;
    std::vector<std::byte> memory(World::bytes_for(capacity));
    {
        const World world(memory, capacity);
        CHECK(__asan_region_is_poisoned(memory.data(), memory.size()) != nullptr);
    }
    CHECK(__asan_region_is_poisoned(memory.data(), memory.size()) == nullptr);
}

#endif
