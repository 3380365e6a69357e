// base/arena.c: a bump allocator over a chain of chunks.
#include "base/arena.h"

#include <stdalign.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// Under AddressSanitizer each allocation gets its own chunk, so that overruns are caught.
// GCC announces the sanitizer with a macro, and Clang as a feature.
#ifndef __has_feature
#define __has_feature(name) 0  // NOLINT(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp)
#endif
#if defined(__SANITIZE_ADDRESS__) || __has_feature(address_sanitizer)
enum { CHUNK_BYTES = 0 };
#else
enum { CHUNK_BYTES = 32 * 1024 };
#endif
enum { FIRST_CHUNK_BYTES = 960 };

typedef struct chunk {
  struct chunk *previous;
  alignas(max_align_t) char bytes[];
} chunk_t;

typedef struct deferred {
  struct deferred *previous;
  void (*release)(void *);
  void *resource;
} deferred_t;

struct wh_arena {
  chunk_t *chunks;
  char *next;
  size_t room;
  size_t bytes;
  deferred_t *deferred;
};

static _Noreturn void die_out_of_memory(void) {
  fputs("whittle: out of memory\n", stderr);
  _Exit(2);
}

static char *add_chunk(wh_arena_t *arena, size_t bytes) {
  chunk_t *chunk = calloc(1, sizeof *chunk + bytes);
  if (!chunk) die_out_of_memory();
  chunk->previous = arena->chunks;
  arena->chunks = chunk;
  arena->bytes += bytes;
  return chunk->bytes;
}

wh_arena_t *wh_arena_create(void) {
  wh_arena_t *arena = calloc(1, sizeof *arena);
  if (!arena) die_out_of_memory();
  return arena;
}

void wh_arena_destroy(wh_arena_t *arena) {
  if (!arena) return;
  for (deferred_t *entry = arena->deferred; entry; entry = entry->previous) {
    entry->release(entry->resource);
  }
  while (arena->chunks) {
    chunk_t *chunk = arena->chunks;
    arena->chunks = chunk->previous;
    free(chunk);
  }
  free(arena);
}

void *wh_arena_alloc(wh_arena_t *arena, size_t count, size_t size) {
  size_t bytes = 0;
  if (__builtin_mul_overflow(count, size, &bytes) || bytes > SIZE_MAX / 2) die_out_of_memory();
  if (bytes + 1 > CHUNK_BYTES / 4) return add_chunk(arena, bytes);
  bytes = (bytes + alignof(max_align_t) - 1) & ~(alignof(max_align_t) - 1);
  if (!arena->next || bytes > arena->room) {
    // Most arenas stay small, and a chunk has to be zeroed.
    bool is_first = !arena->next && bytes <= FIRST_CHUNK_BYTES;
    arena->room = is_first ? FIRST_CHUNK_BYTES : CHUNK_BYTES;
    arena->next = add_chunk(arena, arena->room);
  }
  void *memory = arena->next;
  arena->next += bytes;
  arena->room -= bytes;
  return memory;
}

void *wh_arena_copy(wh_arena_t *arena, const void *items, size_t count, size_t size) {
  void *copy = wh_arena_alloc(arena, count, size);
  if (count) memcpy(copy, items, count * size);
  return copy;
}

size_t wh_arena_bytes(const wh_arena_t *arena) {
  return arena->bytes;
}

void wh_arena_defer(wh_arena_t *arena, void (*release)(void *), void *resource) {
  deferred_t *entry = WH_NEW(arena, deferred_t, 1);
  *entry = (deferred_t){arena->deferred, release, resource};
  arena->deferred = entry;
}

void *wh_arena_grow(wh_arena_t *arena, void *items, size_t count, size_t *capacity, size_t size) {
  if (count < *capacity) return items;
  *capacity = WH_MAX(count * 2, 2);
  void *larger = wh_arena_alloc(arena, *capacity, size);
  if (count) memcpy(larger, items, count * size);
  return larger;
}

bool wh_indices_contain(wh_indices_t indices, size_t index) {
  for (size_t i = 0; i < indices.count; i++) {
    if (indices.items[i] == index) return true;
  }
  return false;
}
