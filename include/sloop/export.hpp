// The C++ side of sloop.h. Include it in the file that exports a layout (on Windows, ahead of sloop.h):
//
//     SLOOP_EXPORT(pirate_layout, Layout)
//
// gives C the function `const sloop_layout* pirate_layout(void)`, and all of sloop.h. Options may follow the Layout.
#pragma once

#include "detail/base/enter.hpp"

#include <cstdlib>
#include <new>

// `used` makes the compiler emit the inline functions below, which no C++ calls.
#undef SLOOP_API
#if defined(_MSC_VER)
#define SLOOP_API __declspec(dllexport)
#elif defined(_WIN32)
#define SLOOP_API __attribute__((dllexport, used))
#else
#define SLOOP_API __attribute__((visibility("default"), used))
#endif

#include "erased.hpp"
#include "sloop.h"
#include "sloop.hpp"

#define SLOOP_EXPORT(name, ...)                       \
    extern "C" SLOOP_API const sloop_layout* name() { \
        return &sloop::detail::exported<__VA_ARGS__>; \
    }

/// To lend C a world that C++ owns, make one of these from it and pass its address.
struct sloop_world {  // NOLINT(readability-identifier-naming)
    sloop::AnyWorld any;

    // The outcome of the last save or load, for `sloop_message`.
    sloop_status status = SLOOP_OK;
    sloop::Result last{};

    // How to destroy and free the world. These are empty for a world that C++ has lent.
    void* object = nullptr;
    void (*end)(void* object) noexcept = nullptr;
    sloop_allocator allocator{};
    void* memory = nullptr;
    std::size_t bytes = 0;
};

struct sloop_layout {  // NOLINT(readability-identifier-naming)
    /// Returns `none` if the capacity is too large.
    std::size_t (*bytes_for)(std::size_t capacity) noexcept;
    sloop_world* (*build)(std::byte* memory, std::size_t bytes, std::size_t capacity);
};

namespace sloop::detail {

static_assert(static_cast<int>(Outcome::exception) == SLOOP_EXCEPTION);
static_assert(static_cast<int>(KindInfo::Sort::computed) == SLOOP_SORT_COMPUTED);

template <class World>
struct Exported {
    static std::size_t bytes_for(std::size_t capacity) noexcept {
        Arena arena;
        arena.take<sloop_world>(1);
        arena.take<World>(1);
        arena.take<std::byte>(World::bytes_for(capacity));
        return can_index<typename World::Entity>(capacity) ? arena.used() : none;
    }

    static sloop_world* build(std::byte* memory, std::size_t bytes, std::size_t capacity) {
        Arena arena(memory);
        void* const handle = arena.take<sloop_world>(1);
        void* const place = arena.take<World>(1);
        auto* const world = ::new (place) World({memory + arena.used(), bytes - arena.used()}, capacity);
        return ::new (handle)
            sloop_world{*world, SLOOP_OK, {}, world, [](void* it) noexcept { static_cast<World*>(it)->~World(); }};
    }
};

template <class Layout, class... Options>
inline constexpr sloop_layout exported{Exported<World<Layout, dynamic, Options...>>::bytes_for,
                                       Exported<World<Layout, dynamic, Options...>>::build};

/// Runs `call` unless a pointer is null, and turns any exception into a status, because none may reach C.
template <class Call>
sloop_status for_c(bool pointers_are_sound, Call call) noexcept {
    if (!pointers_are_sound) return SLOOP_NULL_POINTER;
#if SLOOP_HAS_EXCEPTIONS
    try {
        return static_cast<sloop_status>(call());
    } catch (const std::bad_alloc&) {
        return SLOOP_OUT_OF_MEMORY;
    } catch (...) {
        return SLOOP_EXCEPTION;
    }
#else
    return static_cast<sloop_status>(call());
#endif
}

inline std::size_t rank_for_c(const sloop_world* world, sloop_kind number) noexcept {
    std::size_t rank = 0;
    while (rank < world->any.kind_count() && world->any.info(rank)->number != number) ++rank;
    return rank;
}

/// Converts C's entity and kind, and runs `call(any, entity, rank)` through `for_c`.
template <class Call>
sloop_status on_component(const sloop_world* world, sloop_entity entity, sloop_kind kind, bool sound,
                          Call call) noexcept {
    return for_c(world != nullptr && sound,
                 [&] { return call(world->any, sloop::Entity::from_bits(entity), rank_for_c(world, kind)); });
}

/// Runs a save or a load through `for_c`, and keeps its result for `sloop_message`.
template <class Call>
sloop_status on_snapshot(sloop_world* world, bool sound, Call call) noexcept {
    if (world == nullptr) return SLOOP_NULL_POINTER;
    Result result;
    const sloop_status status = for_c(sound, [&] { return call(result); });
    world->last = result;
    return world->status = status;
}

inline std::span<const std::byte> bytes_for_c(const void* value, std::size_t size) noexcept {
    return {static_cast<const std::byte*>(value), size};
}

/// Converts a list of kinds from C to ranks. Duplicates are dropped, so the array needs only one element for each
/// possible kind, and one for the rank that all unknown kinds get.
struct KindsFromC {
    KindsFromC(const sloop_world* world, const sloop_kind* kinds, std::size_t count) noexcept {
        bool listed[most_kinds + 1]{};
        for (std::size_t i = 0; i < count; ++i)
            if (const std::size_t rank = rank_for_c(world, kinds[i]); !std::exchange(listed[rank], true))
                ranks[size++] = rank;
    }

    std::size_t ranks[most_kinds + 1]{};
    std::size_t size = 0;
};

}  // namespace sloop::detail

extern "C" {

SLOOP_API inline const char* sloop_describe(int status) {
    return sloop::describe(static_cast<sloop::Outcome>(status >= 0 && status < 0xff ? status : 0xff));
}

SLOOP_API inline sloop_status sloop_world_create(const sloop_layout* layout, size_t capacity,
                                                 const sloop_allocator* allocator, sloop_world** world) {
    const sloop_allocator with_malloc{[](void*, size_t size) { return std::malloc(size); },
                                      [](void*, void* memory, size_t) { std::free(memory); }, nullptr};
    const sloop_allocator from = allocator != nullptr ? *allocator : with_malloc;
    if (world != nullptr) *world = nullptr;
    return sloop::detail::for_c(layout != nullptr && world != nullptr && from.allocate != nullptr, [&] {
        const size_t bytes = layout->bytes_for(capacity);
        if (bytes == sloop::detail::none) return SLOOP_OUT_OF_RANGE;
        void* const memory = from.allocate(from.context, bytes);
        if (memory == nullptr) return SLOOP_OUT_OF_MEMORY;
        sloop::detail::OnFailure give_back{[&] {
            if (from.release != nullptr) from.release(from.context, memory, bytes);
        }};
        *world = layout->build(static_cast<std::byte*>(memory), bytes, capacity);
        give_back.dismiss();
        (*world)->allocator = from;
        (*world)->memory = memory;
        (*world)->bytes = bytes;
        return SLOOP_OK;
    });
}

SLOOP_API inline sloop_status sloop_world_destroy(sloop_world* world) {
    if (world == nullptr) return SLOOP_NULL_POINTER;
    if (world->end == nullptr) return SLOOP_READ_ONLY;
    if (!world->any.idle()) return SLOOP_BUSY;
    world->end(world->object);
    if (world->allocator.release != nullptr)
        world->allocator.release(world->allocator.context, world->memory, world->bytes);
    return SLOOP_OK;
}

SLOOP_API inline sloop_status sloop_size(const sloop_world* world, size_t* size) {
    if (world == nullptr || size == nullptr) return SLOOP_NULL_POINTER;
    *size = world->any.size();
    return SLOOP_OK;
}

SLOOP_API inline sloop_status sloop_kind_named(const sloop_world* world, const char* name, sloop_kind* kind) {
    if (world == nullptr || name == nullptr || kind == nullptr) return SLOOP_NULL_POINTER;
    const sloop::KindInfo* const found = world->any.info(world->any.find_kind(name));
    if (found == nullptr) return SLOOP_UNKNOWN_NAME;
    *kind = found->number;
    return SLOOP_OK;
}

SLOOP_API inline sloop_status sloop_kind_at(const sloop_world* world, size_t index, sloop_kind_info* info) {
    if (world == nullptr || info == nullptr) return SLOOP_NULL_POINTER;
    const sloop::KindInfo* const found = world->any.info(index);
    if (found == nullptr) return SLOOP_OUT_OF_RANGE;
    *info = {found->name, found->number, found->size, found->plain, static_cast<int>(found->sort), found->hidden};
    return SLOOP_OK;
}

SLOOP_API inline sloop_status sloop_spawn(sloop_world* world, sloop_entity* entity) {
    sloop::Entity made;
    const sloop_status status =
        sloop::detail::for_c(world != nullptr && entity != nullptr, [&] { return world->any.spawn(made); });
    if (entity != nullptr) *entity = made.bits();
    return status;
}

SLOOP_API inline sloop_status sloop_clone(sloop_world* world, sloop_entity original, sloop_entity* entity) {
    sloop::Entity made;
    const sloop_status status = sloop::detail::for_c(world != nullptr && entity != nullptr, [&] {
        return world->any.clone(sloop::Entity::from_bits(original), made);
    });
    if (entity != nullptr) *entity = made.bits();
    return status;
}

SLOOP_API inline sloop_status sloop_destroy(sloop_world* world, sloop_entity entity) {
    return sloop::detail::for_c(world != nullptr, [&] { return world->any.destroy(sloop::Entity::from_bits(entity)); });
}

SLOOP_API inline sloop_status sloop_add(sloop_world* world, sloop_entity entity, sloop_kind kind, const void* value,
                                        size_t size) {
    return sloop::detail::on_component(
        world, entity, kind, value != nullptr || size == 0,
        [&](auto any, auto e, auto rank) { return any.add(e, rank, sloop::detail::bytes_for_c(value, size)); });
}

SLOOP_API inline sloop_status sloop_append(sloop_world* world, sloop_entity entity, sloop_kind kind, const void* value,
                                           size_t size) {
    return sloop::detail::on_component(
        world, entity, kind, value != nullptr || size == 0,
        [&](auto any, auto e, auto rank) { return any.append(e, rank, sloop::detail::bytes_for_c(value, size)); });
}

SLOOP_API inline sloop_status sloop_instances(const sloop_world* world, sloop_entity entity, sloop_kind kind,
                                              size_t* count) {
    return sloop::detail::on_component(world, entity, kind, count != nullptr, [&](auto any, auto e, auto rank) {
        *count = any.instances(e, rank);
        return any.info(rank) == nullptr       ? SLOOP_UNKNOWN_NAME
               : *count > 0 || any.contains(e) ? SLOOP_OK
                                               : SLOOP_STALE_HANDLE;
    });
}

SLOOP_API inline sloop_status sloop_get(const sloop_world* world, sloop_entity entity, sloop_kind kind, size_t instance,
                                        void* value, size_t size) {
    return sloop::detail::on_component(world, entity, kind, value != nullptr || size == 0,
                                       [&](auto any, auto e, auto rank) {
                                           return any.get(e, rank, instance, {static_cast<std::byte*>(value), size});
                                       });
}

SLOOP_API inline sloop_status sloop_set(sloop_world* world, sloop_entity entity, sloop_kind kind, size_t instance,
                                        const void* value, size_t size) {
    return sloop::detail::on_component(world, entity, kind, value != nullptr || size == 0,
                                       [&](auto any, auto e, auto rank) {
                                           return any.set(e, rank, instance, sloop::detail::bytes_for_c(value, size));
                                       });
}

SLOOP_API inline sloop_status sloop_remove(sloop_world* world, sloop_entity entity, sloop_kind kind) {
    return sloop::detail::on_component(world, entity, kind, true,
                                       [](auto any, auto e, auto rank) { return any.remove(e, rank); });
}

SLOOP_API inline sloop_status sloop_erase(sloop_world* world, sloop_entity entity, sloop_kind kind, size_t instance) {
    return sloop::detail::on_component(world, entity, kind, true,
                                       [&](auto any, auto e, auto rank) { return any.erase(e, rank, instance); });
}

// This call catches no exceptions. A script's error may unwind like one, and must get back to the script.
SLOOP_API inline sloop_status sloop_query(sloop_world* world, const sloop_kind* include, size_t include_count,
                                          const sloop_kind* exclude, size_t exclude_count, sloop_system system,
                                          void* context) {
    if (world == nullptr || system == nullptr || (include == nullptr && include_count > 0) ||
        (exclude == nullptr && exclude_count > 0))
        return SLOOP_NULL_POINTER;
    const sloop::detail::KindsFromC included(world, include, include_count);
    const sloop::detail::KindsFromC excluded(world, exclude, exclude_count);
    return static_cast<sloop_status>(
        world->any.each({included.ranks, included.size}, {excluded.ranks, excluded.size},
                        [&](sloop::Entity entity) { return system(context, world, entity.bits()) == 0; }));
}

SLOOP_API inline sloop_status sloop_save(sloop_world* world, void* buffer, size_t capacity, size_t* size) {
    if (size != nullptr) *size = 0;
    return sloop::detail::on_snapshot(
        world, size != nullptr && (buffer != nullptr || capacity == 0), [&](auto& result) {
            const sloop::Outcome outcome = world->any.save({static_cast<std::byte*>(buffer), capacity}, result);
            *size = result.size;
            return outcome;
        });
}

SLOOP_API inline sloop_status sloop_load(sloop_world* world, const void* snapshot, size_t size) {
    return sloop::detail::on_snapshot(world, snapshot != nullptr || size == 0, [&](auto& result) {
        return world->any.load(sloop::detail::bytes_for_c(snapshot, size), result);
    });
}

SLOOP_API inline const char* sloop_message(const sloop_world* world) {
    if (world == nullptr) return sloop_describe(SLOOP_NULL_POINTER);
    return world->last ? sloop_describe(world->status) : world->last.message();
}

}  // extern "C"

#include "detail/base/leave.hpp"
