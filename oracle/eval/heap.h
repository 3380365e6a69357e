// oracle/eval/heap.h: counted blocks of memory, so that each value is freed after its last use.
//
// A new block is pinned, which is one reference, until the scope that it was made in closes.
#ifndef WH_ORACLE_EVAL_HEAP_H
#define WH_ORACLE_EVAL_HEAP_H

#include "base/arena.h"

// What a block costs besides its own bytes.
enum { WH_HEAP_OVERHEAD = 96 };

typedef WH_LIST(void *) wh_pinned_t;

// Start one with `{arena, limit}`.
typedef struct {
  wh_arena_t *arena;
  size_t limit;
  size_t bytes;
  struct wh_heap_block *blocks;
  wh_pinned_t pinned;  // A scope is a count of these.
} wh_heap_t;

// Not zeroed. NULL if it would pass the limit, or the system has no more.
void *wh_heap_alloc(wh_heap_t *heap, size_t count, size_t size);

// These accept NULL for `memory`.
void wh_heap_retain(void *memory);
void wh_heap_release(wh_heap_t *heap, void *memory);
void wh_heap_pin(wh_heap_t *heap, void *memory);
// Keeps `memory` as long as `holder`, or until that lets go of all it holds.
void wh_heap_hold(void *holder, void *memory);
void wh_heap_let_go(wh_heap_t *heap, void *holder);

void wh_heap_close_scope(wh_heap_t *heap, size_t scope);
// Frees every block, whatever refers to it.
void wh_heap_clear(wh_heap_t *heap);

#endif
