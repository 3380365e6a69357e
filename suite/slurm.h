// suite/slurm.h: runs a suite's shards as a job array on a Slurm cluster.
#ifndef WH_SUITE_SLURM_H
#define WH_SUITE_SLURM_H

#include "suite/history.h"

typedef struct {
  wh_db_t *db;
  wh_strings_t words;  // whittle's arguments for a shard, but for `--db` and `--shard`.
  wh_strings_t sbatch_arguments;
  size_t shards;
} wh_slurm_t;

// Waits, submits lost shards again, and merges all that they recorded, even if some never finish.
// The nodes must see the database's folder, the working folder and whittle at the same paths.
wh_status_t wh_slurm_run(wh_arena_t *arena, const wh_slurm_t *slurm, wh_error_t *err);

#endif
