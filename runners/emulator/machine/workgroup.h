// runners/emulator/machine/workgroup.h: runs the workgroups of a grid, one at a time.
#ifndef WH_RUNNERS_EMULATOR_MACHINE_WORKGROUP_H
#define WH_RUNNERS_EMULATOR_MACHINE_WORKGROUP_H

#include "runners/emulator/machine/footprints.h"
#include "runners/emulator/machine/grid.h"

typedef struct wh_compute_unit wh_compute_unit_t;

// Holds the registers and shared memory for one workgroup. `footprint` may be NULL.
wh_compute_unit_t *wh_compute_unit_create(wh_arena_t *arena, const wh_grid_t *grid,
                                          wh_thread_footprint_t *footprint);
// Runs the workgroup whose turn is `turn`. The report is good until the next call.
const wh_gpu_report_t *wh_compute_unit_run(wh_compute_unit_t *unit, uint64_t turn);

#endif
