// runners/emulator/machine/launch.h: runs a grid, with the same result for any number of threads.
#ifndef WH_RUNNERS_EMULATOR_MACHINE_LAUNCH_H
#define WH_RUNNERS_EMULATOR_MACHINE_LAUNCH_H

#include "runners/emulator/machine/grid.h"

// Gives the fault that stopped it, or else the first hazard, or else a report of no kind.
wh_gpu_report_t wh_grid_run(const wh_grid_t *grid, size_t threads);

#endif
