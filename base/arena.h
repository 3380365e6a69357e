// base/arena.h: memory and other resources that die together, and lists that grow in it.
#ifndef WH_BASE_ARENA_H
#define WH_BASE_ARENA_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct wh_arena wh_arena_t;

wh_arena_t *wh_arena_create(void) __attribute__((returns_nonnull));
void wh_arena_destroy(wh_arena_t *arena);

// Zeroed memory for `count` items. Ends the process if the system has none left.
void *wh_arena_alloc(wh_arena_t *arena, size_t count, size_t size) __attribute__((returns_nonnull));
void *wh_arena_copy(wh_arena_t *arena, const void *items, size_t count, size_t size)
    __attribute__((returns_nonnull));

// All that it has taken from the system.
size_t wh_arena_bytes(const wh_arena_t *arena);

// Calls `release(resource)` when the arena is destroyed, last registered first.
void wh_arena_defer(wh_arena_t *arena, void (*release)(void *), void *resource);

#define WH_NEW(arena, type, count) ((type *)wh_arena_alloc(arena, count, sizeof(type)))
#define WH_COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))
#define WH_MIN(a, b) ((a) < (b) ? (a) : (b))
#define WH_MAX(a, b) ((a) > (b) ? (a) : (b))

// A growable array; all zeros is an empty one. Copies of the struct share their items.
#define WH_LIST(type) \
  struct {            \
    type *items;      \
    size_t count;     \
    size_t capacity;  \
  }

// Just past the last item. An empty list may have no items, and C11 forbids even NULL + 0.
#define WH_END(list) ((list).count ? (list).items + (list).count : (list).items)

#define WH_PUSH(arena, list, ...)                                                                 \
  do {                                                                                            \
    (list).items =                                                                                \
        wh_arena_grow(arena, (list).items, (list).count, &(list).capacity, sizeof *(list).items); \
    (list).items[(list).count] = (__VA_ARGS__);                                                   \
    (list).count++;                                                                               \
  } while (0)

// For WH_PUSH: returns `items`, or a larger copy if they are full.
void *wh_arena_grow(wh_arena_t *arena, void *items, size_t count, size_t *capacity, size_t size)
    __attribute__((returns_nonnull));

typedef WH_LIST(size_t) wh_indices_t;
typedef WH_LIST(int64_t) wh_ints_t;

bool wh_indices_contain(wh_indices_t indices, size_t index);

#endif
