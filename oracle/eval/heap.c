// oracle/eval/heap.c: the evaluator's heap of counted blocks, each linked to the others.
#include "oracle/eval/heap.h"

#include <stdalign.h>
#include <stdlib.h>
#include <sys/mman.h>

// Page faults would otherwise cost more than the arithmetic on a large tensor.
static const size_t HUGE_PAGE_BYTES = 2 << 20;

typedef struct wh_heap_block {
  struct wh_heap_block *previous;
  struct wh_heap_block *next;
  union {
    size_t references;
    struct wh_heap_block *dying_holder;  // Once there are none.
  };
  size_t bytes;
  void **held;
  size_t held_count;
  alignas(max_align_t) char memory[];
} block_t;

static block_t *block_of(void *memory) {
  return (block_t *)((char *)memory - offsetof(block_t, memory));
}

static void ask_for_huge_pages(char *memory, size_t bytes) {
  size_t skipped = -(uintptr_t)memory % HUGE_PAGE_BYTES;
  if (bytes >= skipped + HUGE_PAGE_BYTES) madvise(memory + skipped, bytes - skipped, MADV_HUGEPAGE);
}

void *wh_heap_alloc(wh_heap_t *heap, size_t count, size_t size) {
  size_t bytes = 0;
  size_t room = WH_MIN(heap->limit - heap->bytes, (size_t)PTRDIFF_MAX);
  if (__builtin_mul_overflow(count, size, &bytes) || room < WH_HEAP_OVERHEAD ||
      bytes > room - WH_HEAP_OVERHEAD)
    return NULL;
  block_t *block = malloc(sizeof *block + bytes);
  if (!block) return NULL;
  *block = (block_t){.next = heap->blocks, .bytes = bytes + WH_HEAP_OVERHEAD};
  if (heap->blocks) heap->blocks->previous = block;
  heap->blocks = block;
  heap->bytes += block->bytes;
  ask_for_huge_pages(block->memory, bytes);
  wh_heap_pin(heap, block->memory);
  return block->memory;
}

static void free_block(wh_heap_t *heap, block_t *block) {
  if (block->previous) block->previous->next = block->next;
  if (block->next) block->next->previous = block->previous;
  if (heap->blocks == block) heap->blocks = block->next;
  heap->bytes -= block->bytes;
  free(block->held);
  free(block);
}

void wh_heap_retain(void *memory) {
  if (memory) block_of(memory)->references++;
}

// Without recursion, since a loop can nest lists to any depth.
void wh_heap_release(wh_heap_t *heap, void *memory) {
  if (!memory || --block_of(memory)->references) return;
  block_t *dying = block_of(memory);
  dying->dying_holder = NULL;
  while (dying) {
    if (dying->held_count == 0) {
      block_t *holder = dying->dying_holder;
      free_block(heap, dying);
      dying = holder;
      continue;
    }
    block_t *held = block_of(dying->held[--dying->held_count]);
    if (--held->references) continue;
    held->dying_holder = dying;
    dying = held;
  }
}

void wh_heap_pin(wh_heap_t *heap, void *memory) {
  wh_heap_retain(memory);
  WH_PUSH(heap->arena, heap->pinned, memory);
}

void wh_heap_hold(void *holder, void *memory) {
  if (!memory) return;
  wh_heap_retain(memory);
  block_t *block = block_of(holder);
  size_t count = block->held_count;
  if ((count & (count - 1)) == 0) {
    // Without room to note it, `memory` simply stays until the heap is cleared.
    void **larger = reallocarray(block->held, WH_MAX(2 * count, 1), sizeof *larger);
    if (!larger) return;
    block->held = larger;
  }
  block->held[block->held_count++] = memory;
}

void wh_heap_let_go(wh_heap_t *heap, void *holder) {
  block_t *block = block_of(holder);
  while (block->held_count) wh_heap_release(heap, block->held[--block->held_count]);
}

void wh_heap_close_scope(wh_heap_t *heap, size_t scope) {
  while (heap->pinned.count > scope)
    wh_heap_release(heap, heap->pinned.items[--heap->pinned.count]);
}

void wh_heap_clear(wh_heap_t *heap) {
  while (heap->blocks) free_block(heap, heap->blocks);
  heap->pinned.count = 0;
}
