// allocate_world makes one allocation, and no other call makes any. This program replaces operator new to see that.
#include "support/testing.hpp"

#include <cstdlib>

#include <sloop/allocate.hpp>
#include <sloop/singleton.hpp>

#include "support/paths.hpp"

namespace {

using namespace testing;
using sloop::Entity;

#if defined(_WIN32)
void* obtain(std::size_t alignment, std::size_t size) {
    return _aligned_malloc(size, alignment);
}
void release(void* memory) {
    _aligned_free(memory);
}
#else
void* obtain(std::size_t alignment, std::size_t size) {
    return std::aligned_alloc(alignment, size);
}
void release(void* memory) {
    std::free(memory);
}
#endif

std::size_t allocations = 0;

void* counted(std::size_t size, std::align_val_t alignment = std::align_val_t{alignof(std::max_align_t)}) {
    ++allocations;
    const auto step = static_cast<std::size_t>(alignment);
    void* const memory = obtain(step, (size / step + 1) * step);
    if (memory == nullptr) std::abort();
    return memory;
}

/// It has a destructor, and needs no heap.
struct Counted {
    Counted(int number) : value(number) { ++alive; }  // NOLINT(google-explicit-constructor): it stands in for an int
    Counted(const Counted& other) : Counted(other.value) {}
    ~Counted() { --alive; }
    operator int() const { return value; }  // NOLINT(google-explicit-constructor)

    static inline int alive = 0;
    int value;
};

struct Recorder : std::pmr::memory_resource {
    void* do_allocate(std::size_t size, std::size_t alignment) override {
        ++calls;
        held += size + alignment;
        return std::pmr::new_delete_resource()->allocate(size, alignment);
    }
    void do_deallocate(void* memory, std::size_t size, std::size_t alignment) override {
        held -= size + alignment;
        std::pmr::new_delete_resource()->deallocate(memory, size, alignment);
    }
    [[nodiscard]] bool do_is_equal(const memory_resource& other) const noexcept override { return this == &other; }

    int calls = 0;
    std::size_t held = 0;
};

using Layout = Fleet<Counted, sloop::one_in(2)>;
using World = sloop::World<Layout, sloop::dynamic>;

}  // namespace

// clang-format off
void* operator new(std::size_t size) { return counted(size); }
void* operator new[](std::size_t size) { return counted(size); }
void* operator new(std::size_t size, const std::nothrow_t&) noexcept { return counted(size); }
void* operator new(std::size_t size, std::align_val_t alignment) { return counted(size, alignment); }
void operator delete(void* memory) noexcept { release(memory); }
void operator delete[](void* memory) noexcept { release(memory); }
void operator delete(void* memory, std::size_t) noexcept { release(memory); }
void operator delete[](void* memory, std::size_t) noexcept { release(memory); }
void operator delete(void* memory, std::align_val_t) noexcept { release(memory); }
void operator delete(void* memory, std::size_t, std::align_val_t) noexcept { release(memory); }
// clang-format on

TEST_CASE("no call of a world allocates") {
    const auto adding = adders<World>();
    const auto ending = enders<World>();
    const auto walking = ways<World>();
    std::vector<std::byte> memory(World::bytes_for(300));
    World* current = nullptr;
    std::size_t visits = 0;
    const Visit respawn = [&](Entity entity) {
        current->destroy(entity);
        current->try_spawn<crew, treasure, sunk>(1, 2);
        ++visits;
    };

    const std::size_t before = allocations;
    std::size_t seen = 0;
    {
        World world(memory, 300);
        current = &world;
        for (const auto& adder : adding) adder.run(world, world.spawn(), 1);
        for (const auto& ender : ending) ender.run(world, world.spawn<crew, treasure, sunk>(1, 2));
        for (int i = 0; i < 100; ++i) world.add<crew>(world.spawn<crew, treasure, sunk>(1, 2), 3);
        for (const auto& way : walking) way.walk(world, respawn);
        const Entity first = world.view<crew>().first();
        world.add(first, burning);
        world.view<crew>().each_run([&](std::span<Counted> run) { seen += run.size(); });

        sloop::World<Layout, 300> fixed;
        fixed.copy_from(world);
        seen += fixed.query(fixed.signature(first)).count() + fixed.count<treasure>();
        fixed.destroy(fixed.spawn<crew>(fixed.fetch<treasure>(first)));
    }
    const std::size_t made = allocations - before;
    CHECK(made == 0);
    CHECK(visits == 100 * walking.size());
    CHECK(seen == 201);
}

TEST_CASE("allocate_world makes one allocation, from the heap if it is given no resource") {
    const std::size_t before = allocations;
    const auto world = sloop::allocate_world<Layout>(1000);
    while (!world->full()) world->spawn();
    const std::size_t made = allocations - before;
    CHECK(made == 1);
    CHECK(world->size() == 1000);
}

TEST_CASE("the pointer owns the world: it ends the components and gives the memory back") {
    Recorder resource;
    auto world = sloop::allocate_world<Layout>(100, &resource);
    const Entity pearl = world->spawn<crew, treasure, sunk>(1, 2);
    auto heir = std::move(world);
    CHECK(heir->fetch<treasure>(pearl) == 2);
    CHECK(resource.calls == 1);
    CHECK(Counted::alive == 2);
    heir.reset();
    CHECK(Counted::alive == 0);
    CHECK(resource.held == 0);
}

TEST_CASE("the resource that is left out is the default one of that moment") {
    Recorder resource;
    auto* const usual = std::pmr::set_default_resource(&resource);
    auto world = sloop::allocate_world<Layout>(100);
    std::pmr::set_default_resource(usual);
    CHECK(resource.calls == 1);
    world.reset();
    CHECK(resource.held == 0);
}

TEST_CASE("a capacity past the index bits is refused before anything is allocated") {
    Recorder resource;
    using Narrow = sloop::Handle<sloop::BasicEntity<8, 8>>;
    using Tags = sloop::Layout<sloop::Tag<sunk>>;
    CHECK_PANICS(capacity_too_large, sloop::allocate_world<Tags, Narrow>(257, &resource));
    CHECK_PANICS(capacity_too_large, sloop::allocate_world<Layout>(~std::size_t{0}, &resource));
    CHECK(resource.calls == 0);
    CHECK(sloop::allocate_world<Tags, Narrow>(256, &resource)->capacity() == 256);
}

#if defined(__cpp_exceptions)
TEST_CASE("a resource that has no memory has the last word") {
    CHECK_THROWS_AS(static_cast<void>(sloop::allocate_world<Layout>(10, std::pmr::null_memory_resource())),
                    std::bad_alloc);
}

TEST_CASE("if the world's construction throws, the memory goes back") {
    struct Storm {
        Storm() { throw 1; }
    };
    using Stormy = sloop::Layout<sloop::Singleton<sunk, Storm>>;
    Recorder resource;
    CHECK_THROWS_AS(static_cast<void>(sloop::allocate_world<Stormy>(10, &resource)), int);
    CHECK(resource.calls == 1);
    CHECK(resource.held == 0);
}
#endif
