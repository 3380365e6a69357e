// runners/emulator/machine/footprints.c: a bit for each word, and a copy of each page that is
// written.
#include "runners/emulator/machine/footprints.h"

#include <pthread.h>
#include <stdatomic.h>
#include <string.h>

#include "runners/emulator/machine/wave.h"

enum { WORD_BYTES = 4, BLOCK_BYTES = 64 * WORD_BYTES, PAGE_BYTES = 1 << 16 };

typedef struct {
  uint64_t *bits[2];  // Of reads and of writes, with a number for each block. NULL until needed.
} marks_t;

typedef _Atomic(uint8_t *) saved_page_t;

struct wh_thread_footprint {
  wh_footprints_t *all;
  marks_t *marks;  // For each allocation.
};

struct wh_footprints {
  pthread_mutex_t lock;  // For the arena.
  wh_arena_t *arena;
  size_t count;
  wh_thread_footprint_t *threads;
  saved_page_t **saved;  // For each allocation, once it is written.
};

// One more than fits, since an access may be widened past the end.
static size_t parts_of(const wh_allocation_t *allocation, size_t part_bytes) {
  return allocation->size / part_bytes + 2;
}

wh_footprints_t *wh_footprints_create(wh_arena_t *arena, size_t threads) {
  wh_footprints_t *all = WH_NEW(arena, wh_footprints_t, 1);
  *all = (wh_footprints_t){PTHREAD_MUTEX_INITIALIZER, arena, threads,
                           WH_NEW(arena, wh_thread_footprint_t, threads),
                           WH_NEW(arena, saved_page_t *, wh_allocation_count())};
  for (size_t i = 0; i < threads; i++)
    all->threads[i] = (wh_thread_footprint_t){all, WH_NEW(arena, marks_t, wh_allocation_count())};
  return all;
}

wh_thread_footprint_t *wh_thread_footprint_of(wh_footprints_t *footprints, size_t thread) {
  return &footprints->threads[thread];
}

static uint64_t *start_marking(wh_footprints_t *all, const wh_allocation_t *allocation,
                               bool is_write) {
  pthread_mutex_lock(&all->lock);
  uint64_t *bits = WH_NEW(all->arena, uint64_t, parts_of(allocation, BLOCK_BYTES));
  saved_page_t **saved = &all->saved[wh_allocation_number(allocation)];
  if (is_write && !*saved)
    *saved = WH_NEW(all->arena, saved_page_t, parts_of(allocation, PAGE_BYTES));
  pthread_mutex_unlock(&all->lock);
  return bits;
}

static size_t page_bytes(const wh_allocation_t *allocation, size_t page) {
  return WH_MIN(PAGE_BYTES, allocation->size - WH_MIN(allocation->size, page * PAGE_BYTES));
}

static void save(wh_footprints_t *all, const wh_allocation_t *allocation, saved_page_t *pages,
                 size_t page) {
  if (atomic_load(&pages[page])) return;
  pthread_mutex_lock(&all->lock);
  if (!atomic_load(&pages[page]))
    atomic_store(&pages[page], wh_arena_copy(all->arena, allocation->start + page * PAGE_BYTES,
                                             page_bytes(allocation, page), 1));
  pthread_mutex_unlock(&all->lock);
}

void wh_footprint_add(wh_thread_footprint_t *footprint, const wh_allocation_t *allocation,
                      const uint64_t *addresses, uint64_t lanes, size_t size, bool is_write) {
  wh_footprints_t *all = footprint->all;
  size_t number = wh_allocation_number(allocation);
  uint64_t **marks = &footprint->marks[number].bits[is_write];
  if (!*marks) *marks = start_marking(all, allocation, is_write);
  uint64_t *bits = *marks;
  WH_EACH_LANE(lane, lanes) {
    size_t first = addresses[lane] - (uintptr_t)allocation->start;
    size_t last = first + size - 1;
    uint64_t from_first = UINT64_MAX << (first / WORD_BYTES % 64);
    uint64_t up_to_last = UINT64_MAX >> (63 - last / WORD_BYTES % 64);
    if (first / BLOCK_BYTES == last / BLOCK_BYTES) {
      bits[first / BLOCK_BYTES] |= from_first & up_to_last;
    } else {
      bits[first / BLOCK_BYTES] |= from_first;
      bits[last / BLOCK_BYTES] |= up_to_last;
    }
    if (!is_write) continue;
    save(all, allocation, all->saved[number], first / PAGE_BYTES);
    save(all, allocation, all->saved[number], last / PAGE_BYTES);
  }
}

static bool is_block_shared(const wh_footprints_t *all, size_t number, size_t block) {
  uint64_t touched = 0;
  uint64_t written = 0;
  for (size_t thread = 0; thread < all->count; thread++) {
    uint64_t *const *bits = all->threads[thread].marks[number].bits;
    uint64_t writes = bits[true] ? bits[true][block] : 0;
    uint64_t touches = writes | (bits[false] ? bits[false][block] : 0);
    if ((writes & touched) || (touches & written)) return true;
    touched |= touches;
    written |= writes;
  }
  return false;
}

bool wh_footprints_overlap(const wh_footprints_t *footprints) {
  for (size_t number = 0; number < wh_allocation_count(); number++) {
    saved_page_t *pages = footprints->saved[number];
    for (size_t block = 0; pages && block < parts_of(wh_allocation_at(number), BLOCK_BYTES);
         block++) {
      if (pages[block / (PAGE_BYTES / BLOCK_BYTES)] && is_block_shared(footprints, number, block))
        return true;
    }
  }
  return false;
}

void wh_footprints_undo(const wh_footprints_t *footprints) {
  for (size_t number = 0; number < wh_allocation_count(); number++) {
    const wh_allocation_t *allocation = wh_allocation_at(number);
    saved_page_t *pages = footprints->saved[number];
    for (size_t page = 0; pages && page < parts_of(allocation, PAGE_BYTES); page++) {
      if (pages[page])
        memcpy(allocation->start + page * PAGE_BYTES, pages[page], page_bytes(allocation, page));
    }
  }
}
