// runners/emulator/machine/workgroup.c: runs each wave to its next barrier, until all have ended.
//
// That is as far apart as waves can get, so a missing barrier shows every time.
#include "runners/emulator/machine/workgroup.h"

#include <string.h>

#include "runners/emulator/machine/abi.h"
#include "runners/emulator/machine/races.h"

// Shared memory is looked at a word at a time, even for its last byte.
enum { LDS_SLACK = 4 };

struct wh_compute_unit {
  const wh_grid_t *grid;
  wh_workgroup_t group;
  wh_wave_t *waves;  // In the order of their turns.
  unsigned wave_count;
};

wh_compute_unit_t *wh_compute_unit_create(wh_arena_t *arena, const wh_grid_t *grid,
                                          wh_thread_footprint_t *footprint) {
  const wh_gpu_kernel_t *kernel = grid->kernel;
  unsigned count = ((unsigned)wh_grid_volume(grid->threads) + kernel->lanes - 1) / kernel->lanes;
  char *memory = wh_arena_alloc(arena, count * sizeof(wh_wave_t) + alignof(wh_wave_t), 1);
  wh_compute_unit_t *unit = WH_NEW(arena, wh_compute_unit_t, 1);
  *unit = (wh_compute_unit_t){
      grid,
      {kernel, grid->program, .lds = WH_NEW(arena, uint8_t, grid->lds_bytes + LDS_SLACK),
       .lds_bytes = grid->lds_bytes, .footprint = footprint},
      (wh_wave_t *)(memory + -(uintptr_t)memory % alignof(wh_wave_t)),
      count};
  if (grid->watches_races && count > 1)
    unit->group.lds_marks = WH_NEW(arena, uint8_t, grid->lds_bytes + LDS_SLACK);
  for (unsigned i = 0; i < count; i++) {
    unit->waves[i].number = grid->is_reversed ? count - 1 - i : i;
    unit->waves[i].group = &unit->group;
    unit->waves[i].scratch = WH_NEW(arena, uint8_t, kernel->scratch_bytes * kernel->lanes);
  }
  return unit;
}

static void run_to_barrier(wh_wave_t *wave) {
  wave->state = WH_WAVE_RUNS;
  do {
    const wh_instruction_t *instruction = wave->current = wave->next++;
    instruction->run(wave, instruction->detail);
  } while (wave->state == WH_WAVE_RUNS);
}

// Waves may wait at different barriers: schedules that alternate two groups of waves rely on it.
static void run_waves(wh_compute_unit_t *unit) {
  for (unsigned i = 0; i < unit->wave_count; i++) wh_abi_start_wave(unit->grid, &unit->waves[i]);
  for (;;) {
    wh_races_forget(&unit->group);
    wh_wave_t *waiting = NULL;
    const wh_wave_t *ended = NULL;
    for (wh_wave_t *wave = unit->waves; wave < unit->waves + unit->wave_count; wave++) {
      if (wave->state != WH_WAVE_ENDED) run_to_barrier(wave);
      if (wave->state == WH_WAVE_ENDED)
        ended = wave;
      else
        waiting = wave;
    }
    if (!waiting) return;
    if (ended)
      wh_wave_warn(waiting, "a barrier that not all waves reach",
                   "a barrier that not all waves reach: wave %u has ended, while wave %u waits",
                   ended->number, waiting->number);
  }
}

const wh_gpu_report_t *wh_compute_unit_run(wh_compute_unit_t *unit, uint64_t turn) {
  const uint32_t *counts = unit->grid->workgroups;
  wh_workgroup_t *group = &unit->group;
  uint64_t place = unit->grid->is_reversed ? wh_grid_volume(counts) - 1 - turn : turn;
  for (size_t axis = 0; axis < 3; axis++) {
    group->id[axis] = (uint32_t)(place % counts[axis]);
    place /= counts[axis];
  }
  memset(group->lds, WH_FILL_BYTE, group->lds_bytes);
  group->report.kind = 0;
  if (!setjmp(group->stop)) run_waves(unit);
  return &unit->group.report;
}
