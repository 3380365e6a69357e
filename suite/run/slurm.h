// suite/run/slurm.h: runs a suite's shards as a job array on a Slurm cluster.
#ifndef WH_SUITE_RUN_SLURM_H
#define WH_SUITE_RUN_SLURM_H

#include "suite/db/history.h"

typedef struct {
  wh_arena_t *arena;
  wh_db_t *db;
  wh_strings_t words;  // whittle's arguments for a shard, but for `--db` and `--shard`.
  wh_strings_t sbatch_arguments;
  size_t shards;
  const char *command;  // The word before `words`.

  const char *name;  // Of its jobs.
  const char *folder;
} wh_slurm_t;

// Sets the last two fields. The same command gives the same, so this also cancels the jobs that a
// killed one left, and merges their results.
wh_status_t wh_slurm_prepare(wh_slurm_t *array, wh_error_t *err);

// Waits, submits lost shards again, and merges all that they recorded, even if some never finish.
// The nodes must see the database's folder, the working folder and whittle at the same paths.
wh_status_t wh_slurm_run(const wh_slurm_t *array, wh_error_t *err);

#endif
