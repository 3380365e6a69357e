// runners/emulator/machine/allocations.h: the memory that kernels may touch.
//
// A device's address is the host's. The caller holds the library's lock, so the set does not change
// while a kernel runs.
#ifndef WH_RUNNERS_EMULATOR_MACHINE_ALLOCATIONS_H
#define WH_RUNNERS_EMULATOR_MACHINE_ALLOCATIONS_H

#include "base/arena.h"

typedef struct {
  uint8_t *start;
  size_t size;
  bool is_owned;
} wh_allocation_t;

// Filled with the pattern, and far from any other. NULL if there is no memory.
void *wh_allocation_create(size_t size);
// For memory that is someone else's.
void wh_allocation_add(void *start, size_t size);
// Frees one that was created. False if none starts there.
bool wh_allocation_remove(const void *start);

// The last that starts at or before `address`, which may lie past its end. NULL if there is none.
const wh_allocation_t *wh_allocation_before(uint64_t address);

// They are numbered in the order of their addresses.
size_t wh_allocation_count(void);
size_t wh_allocation_number(const wh_allocation_t *allocation);
const wh_allocation_t *wh_allocation_at(size_t number);

#endif
