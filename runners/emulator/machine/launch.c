// runners/emulator/machine/launch.c: starts in order, and gives the rest of a long grid to threads.
#include "runners/emulator/machine/launch.h"

#include <pthread.h>
#include <stdatomic.h>
#include <time.h>

#include "runners/emulator/machine/workgroup.h"

// A grid that would end sooner than this is not worth the threads.
static const double LEAST_SECONDS_FOR_THREADS = 0.002;

typedef struct {
  wh_compute_unit_t *unit;
  uint64_t first;
  uint64_t end;
  atomic_bool *has_trouble;
  pthread_t thread;
  bool has_thread;
} share_t;

static void *run_share(void *context) {
  const share_t *share = context;
  for (uint64_t turn = share->first; turn < share->end && !atomic_load(share->has_trouble);
       turn++) {
    if (wh_compute_unit_run(share->unit, turn)->kind) atomic_store(share->has_trouble, true);
  }
  return NULL;
}

// Gives false, with nothing changed, if the workgroups have anything to report or share memory.
static bool run_in_threads(wh_arena_t *arena, const wh_grid_t *grid, uint64_t first, uint64_t count,
                           size_t threads) {
  wh_footprints_t *footprints = wh_footprints_create(arena, threads);
  atomic_bool has_trouble = false;
  share_t *shares = WH_NEW(arena, share_t, threads);
  for (size_t i = 0; i < threads; i++)
    shares[i] =
        (share_t){wh_compute_unit_create(arena, grid, wh_thread_footprint_of(footprints, i)),
                  first + count * i / threads, first + count * (i + 1) / threads, &has_trouble};
  for (size_t i = 1; i < threads; i++)
    shares[i].has_thread = !pthread_create(&shares[i].thread, NULL, run_share, &shares[i]);
  for (size_t i = 0; i < threads; i++) {
    if (shares[i].has_thread)
      pthread_join(shares[i].thread, NULL);
    else
      run_share(&shares[i]);
  }
  if (!has_trouble && !wh_footprints_overlap(footprints)) return true;
  wh_footprints_undo(footprints);
  return false;
}

static double seconds_now(void) {
  struct timespec now;
  clock_gettime(CLOCK_MONOTONIC, &now);
  return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

wh_gpu_report_t wh_grid_run(const wh_grid_t *grid, size_t threads) {
  wh_arena_t *arena = wh_arena_create();
  wh_compute_unit_t *unit = wh_compute_unit_create(arena, grid, NULL);
  wh_gpu_report_t outcome = {0};
  uint64_t count = wh_grid_volume(grid->workgroups);
  double start = seconds_now();
  for (uint64_t turn = 0; turn < count; turn++) {
    const wh_gpu_report_t *report = wh_compute_unit_run(unit, turn);
    if (report->kind && (!outcome.kind || report->kind != WH_GPU_HAZARD)) outcome = *report;
    if (outcome.kind && outcome.kind != WH_GPU_HAZARD) break;
    uint64_t left = count - 1 - turn;
    bool is_long = turn == 0 && (seconds_now() - start) * (double)left > LEAST_SECONDS_FOR_THREADS;
    if (is_long && threads > 1 && left > 1 && !outcome.kind &&
        run_in_threads(arena, grid, 1, left, WH_MIN(threads, left)))
      break;
  }
  wh_arena_destroy(arena);
  return outcome;
}
