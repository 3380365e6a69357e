// runners/emulator/machine/allocations.c: a list that is sorted by address.
#include "runners/emulator/machine/allocations.h"

#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#include "runners/emulator/protocol.h"

// Unused addresses after each, so that an access past the end does not land in the next one.
static const size_t GAP_BYTES = (size_t)16 << 20;
// A load may be widened to this, and must not see anything that changes between runs.
static const size_t PADDING_BYTES = 64;
enum { BLOCK_BYTES = 1 << 21 };

static wh_arena_t *arena;
static WH_LIST(wh_allocation_t) allocations;

static size_t count_up_to(uint64_t address) {
  size_t low = 0;
  for (size_t high = allocations.count; low < high;) {
    size_t middle = (low + high) / 2;
    if ((uintptr_t)allocations.items[middle].start <= address)
      low = middle + 1;
    else
      high = middle;
  }
  return low;
}

static void insert(wh_allocation_t allocation) {
  if (!arena) arena = wh_arena_create();
  size_t place = count_up_to((uintptr_t)allocation.start);
  WH_PUSH(arena, allocations, allocation);
  wh_allocation_t *items = allocations.items;
  memmove(items + place + 1, items + place, (allocations.count - 1 - place) * sizeof *items);
  items[place] = allocation;
}

// IREE reserves hundreds of megabytes that it never touches. So most of a large allocation is one
// block of the pattern, mapped again and again, whose pages are copied only when they are written.
static bool fill(uint8_t *start, size_t size) {
  static int block = -1;
  if (size >= BLOCK_BYTES && block < 0) {
    memset(start, WH_FILL_BYTE, BLOCK_BYTES);
    int file = memfd_create("fill pattern", MFD_CLOEXEC);
    if (write(file, start, BLOCK_BYTES) == BLOCK_BYTES)
      block = file;
    else
      close(file);
  }
  for (; block >= 0 && size >= BLOCK_BYTES; start += BLOCK_BYTES, size -= BLOCK_BYTES) {
    if (mmap(start, BLOCK_BYTES, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_FIXED, block, 0) ==
        MAP_FAILED)
      return false;
  }
  memset(start, WH_FILL_BYTE, size);
  return true;
}

void *wh_allocation_create(size_t size) {
  if (size > SIZE_MAX / 2) return NULL;
  void *start =
      mmap(NULL, size + GAP_BYTES, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (start == MAP_FAILED) return NULL;
  if (!fill(start, size + PADDING_BYTES)) {
    munmap(start, size + GAP_BYTES);
    return NULL;
  }
  insert((wh_allocation_t){start, size, true});
  return start;
}

void wh_allocation_add(void *start, size_t size) {
  insert((wh_allocation_t){start, size});
}

bool wh_allocation_remove(const void *start) {
  size_t count = count_up_to((uintptr_t)start);
  if (!count || allocations.items[count - 1].start != start) return false;
  wh_allocation_t *gone = &allocations.items[count - 1];
  if (gone->is_owned) munmap(gone->start, gone->size + GAP_BYTES);
  memmove(gone, gone + 1, (allocations.count-- - count) * sizeof *gone);
  return true;
}

const wh_allocation_t *wh_allocation_before(uint64_t address) {
  size_t count = count_up_to(address);
  return count ? &allocations.items[count - 1] : NULL;
}

size_t wh_allocation_count(void) {
  return allocations.count;
}

size_t wh_allocation_number(const wh_allocation_t *allocation) {
  return (size_t)(allocation - allocations.items);
}

const wh_allocation_t *wh_allocation_at(size_t number) {
  return &allocations.items[number];
}
