// runners/emulator/machine/footprints.h: proves that threads did not change a launch's result.
//
// Each thread marks the words of global memory that it reads and writes. If none wrote a word that
// another touched, the result is that of running the workgroups in order. Otherwise it is undone.
#ifndef WH_RUNNERS_EMULATOR_MACHINE_FOOTPRINTS_H
#define WH_RUNNERS_EMULATOR_MACHINE_FOOTPRINTS_H

#include "runners/emulator/machine/allocations.h"

typedef struct wh_thread_footprint wh_thread_footprint_t;
typedef struct wh_footprints wh_footprints_t;

wh_footprints_t *wh_footprints_create(wh_arena_t *arena, size_t threads);
wh_thread_footprint_t *wh_thread_footprint_of(wh_footprints_t *footprints, size_t thread);

// Call it before the access. Each of `lanes` touches `size` bytes at its address in `allocation`.
void wh_footprint_add(wh_thread_footprint_t *footprint, const wh_allocation_t *allocation,
                      const uint64_t *addresses, uint64_t lanes, size_t size, bool is_write);

bool wh_footprints_overlap(const wh_footprints_t *footprints);
// Puts back what memory held before any of the threads wrote to it.
void wh_footprints_undo(const wh_footprints_t *footprints);

#endif
