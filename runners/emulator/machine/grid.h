// runners/emulator/machine/grid.h: one launch of a kernel.
#ifndef WH_RUNNERS_EMULATOR_MACHINE_GRID_H
#define WH_RUNNERS_EMULATOR_MACHINE_GRID_H

#include "runners/emulator/isa/program.h"

typedef struct {
  const wh_gpu_kernel_t *kernel;
  const wh_gpu_program_t *program;
  uint32_t workgroups[3];
  uint32_t threads[3];  // Of one workgroup.
  size_t lds_bytes;     // Fixed and dynamic.
  uint8_t *arguments;   // The kernel's argument segment.
  uint8_t *packet;      // HSA's description of the dispatch.
  bool is_reversed;
  bool watches_races;
} wh_grid_t;

static inline uint64_t wh_grid_volume(const uint32_t *sizes) {
  return (uint64_t)sizes[0] * sizes[1] * sizes[2];
}

#endif
