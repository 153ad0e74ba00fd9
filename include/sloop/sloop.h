/* sloop from C99, and from any language with a C interface. The layout is declared in C++: see export.hpp.
 *
 * Every call returns a status and none panics. A call that fails changes nothing. Components pass as copies of their
 * bytes. `instance` picks one of a Multi's values, and is 0 otherwise. For a singleton the entity is ignored.
 * A pointer that comes with a size or a count may be null when that is 0. */
#ifndef SLOOP_H
#define SLOOP_H

/* NOLINTBEGIN: this is C */

#include <stddef.h>
#include <stdint.h>

#ifndef SLOOP_API
#define SLOOP_API
#endif

#ifdef __cplusplus
extern "C" {
#endif

/* The numbers are stable. */
typedef enum sloop_status {
    SLOOP_OK,
    SLOOP_STALE_HANDLE,
    SLOOP_UNKNOWN_NAME,
    SLOOP_WRONG_SIZE,
    SLOOP_NULL_POINTER,
    SLOOP_NOT_PLAIN,
    SLOOP_MISSING_COMPONENT,
    SLOOP_OUT_OF_RANGE,
    SLOOP_NO_ROOM,
    SLOOP_WRONG_KIND,
    SLOOP_WRONG_TYPE,
    SLOOP_READ_ONLY,
    SLOOP_NOT_COPYABLE,
    SLOOP_BAD_PARENT,
    SLOOP_BUSY,
    SLOOP_NOT_SAVABLE,
    SLOOP_BAD_SNAPSHOT,
    SLOOP_SHORT_BUFFER,
    SLOOP_OUT_OF_MEMORY,
    SLOOP_EXCEPTION
} sloop_status;

typedef struct sloop_layout sloop_layout;
typedef struct sloop_world sloop_world;

/* Zero is null. */
typedef uint64_t sloop_entity;

/* A kind's number is its enumerator's value. */
typedef int64_t sloop_kind;

typedef enum sloop_sort {
    SLOOP_SORT_TAG,
    SLOOP_SORT_VALUE,
    SLOOP_SORT_MULTI,
    SLOOP_SORT_SINGLETON,
    SLOOP_SORT_PARENT, /* a Parent or a Link */
    SLOOP_SORT_COMPUTED
} sloop_sort;

typedef struct sloop_kind_info {
    const char* name;
    sloop_kind kind;
    /* The bytes of one value, or 0 for a tag. */
    size_t size;
    /* Whether its values can be passed as bytes. */
    int plain;
    /* A sloop_sort. */
    int sort;
    /* Whether queries skip entities that have this kind, unless they ask for it. */
    int hidden;
} sloop_kind_info;

/* A world makes one allocation, which may have any alignment. */
typedef struct sloop_allocator {
    void* (*allocate)(void* context, size_t size);
    /* May be null. */
    void (*release)(void* context, void* memory, size_t size);
    void* context;
} sloop_allocator;

/* Returns 0 to go on, anything else to end the query. It may change the world, and must not leave by longjmp. */
typedef int (*sloop_system)(void* context, sloop_world* world, sloop_entity entity);

SLOOP_API const char* sloop_describe(int status);

/* With a null allocator it uses malloc. */
SLOOP_API sloop_status sloop_world_create(const sloop_layout* layout, size_t capacity, const sloop_allocator* allocator,
                                          sloop_world** world);
/* Returns SLOOP_BUSY from inside a call on that world, and SLOOP_READ_ONLY for a world that C++ has lent. */
SLOOP_API sloop_status sloop_world_destroy(sloop_world* world);
SLOOP_API sloop_status sloop_size(const sloop_world* world, size_t* size);

SLOOP_API sloop_status sloop_kind_named(const sloop_world* world, const char* name, sloop_kind* kind);
/* Lists the kinds, from index 0 until SLOOP_OUT_OF_RANGE. */
SLOOP_API sloop_status sloop_kind_at(const sloop_world* world, size_t index, sloop_kind_info* info);

SLOOP_API sloop_status sloop_spawn(sloop_world* world, sloop_entity* entity);
SLOOP_API sloop_status sloop_clone(sloop_world* world, sloop_entity original, sloop_entity* entity);
SLOOP_API sloop_status sloop_destroy(sloop_world* world, sloop_entity entity);

/* Adds or replaces. A tag takes null and 0; a Parent or a Link takes a sloop_entity. */
SLOOP_API sloop_status sloop_add(sloop_world* world, sloop_entity entity, sloop_kind kind, const void* value,
                                 size_t size);
/* Adds one more value to a Multi. */
SLOOP_API sloop_status sloop_append(sloop_world* world, sloop_entity entity, sloop_kind kind, const void* value,
                                    size_t size);
/* How many values of the kind the entity has. Only a Multi can have more than 1. */
SLOOP_API sloop_status sloop_instances(const sloop_world* world, sloop_entity entity, sloop_kind kind, size_t* count);
SLOOP_API sloop_status sloop_get(const sloop_world* world, sloop_entity entity, sloop_kind kind, size_t instance,
                                 void* value, size_t size);
/* Overwrites an existing value, and fires the Changed tags that watch its kind. */
SLOOP_API sloop_status sloop_set(sloop_world* world, sloop_entity entity, sloop_kind kind, size_t instance,
                                 const void* value, size_t size);
SLOOP_API sloop_status sloop_remove(sloop_world* world, sloop_entity entity, sloop_kind kind);
/* Removes one value of a Multi. */
SLOOP_API sloop_status sloop_erase(sloop_world* world, sloop_entity entity, sloop_kind kind, size_t instance);

/* Calls `system` on each entity that has all of `include` and none of `exclude`. */
SLOOP_API sloop_status sloop_query(sloop_world* world, const sloop_kind* include, size_t include_count,
                                   const sloop_kind* exclude, size_t exclude_count, sloop_system system, void* context);

/* Sets `size` to the snapshot's size, even on SLOOP_SHORT_BUFFER. So to learn the size, pass null and 0. */
SLOOP_API sloop_status sloop_save(sloop_world* world, void* buffer, size_t capacity, size_t* size);
SLOOP_API sloop_status sloop_load(sloop_world* world, const void* snapshot, size_t size);
/* Why the last save or load failed, naming the kind and field. It is valid until the next save or load. */
SLOOP_API const char* sloop_message(const sloop_world* world);

#ifdef __cplusplus
}
#endif

/* NOLINTEND */

#endif
