// cli/suite_slurm.c: the command line that each shard of `suite run --slurm` gets.
#include "cli/suite.h"
#include "suite/run/slurm.h"

enum { DEFAULT_SHARDS = 8, SPARE_MEGABYTES = 1024 };

static wh_strings_t words_of_shard(wh_arena_t *arena, const wh_options_t *options) {
  wh_strings_t words = wh_strings_copy(arena, WH_STRINGS("run", options->operands.items[0]));
  wh_strings_extend(arena, &words, wh_options_for_shards(arena, options, WH_COMMAND_SUITE_RUN));
  // A node may have more cores than Slurm gives the task, and need not enforce that.
  WH_PUSH(arena, words, wh_string_format(arena, "--jobs=%zu", WH_MAX(options->jobs, 1)));
  WH_PUSH(arena, words, "--");
  wh_strings_extend(arena, &words, options->flags);
  return words;
}

wh_status_t wh_suite_run_on_slurm(const wh_options_t *options, wh_suite_t *suite, wh_db_t *db,
                                  wh_config_runs_t config_runs, wh_error_t *err) {
  wh_arena_t *arena = suite->arena;
  size_t shards = options->shards ? options->shards : DEFAULT_SHARDS;
  wh_slurm_t slurm = {arena, db, words_of_shard(arena, options),
                      .shards = WH_MIN(shards, suite->entries.count), .command = "suite"};
  WH_PUSH(arena, slurm.sbatch_arguments,
          wh_string_format(arena, "--cpus-per-task=%zu", WH_MAX(options->jobs, 1)));
  bool names_memory = false;
  for (size_t i = 0; i < options->slurm_arguments.count; i++)
    names_memory |= wh_string_starts_with(options->slurm_arguments.items[i], "--mem");
  // Slurm must not kill a task before whittle's own limit has shown which case is to blame.
  if (options->megabytes > 0 && !names_memory)
    WH_PUSH(arena, slurm.sbatch_arguments,
            wh_string_format(
                arena, "--mem=%.0fM",
                (double)WH_MAX(options->jobs, 1) * (options->megabytes + SPARE_MEGABYTES)));
  wh_strings_extend(arena, &slurm.sbatch_arguments, options->slurm_arguments);
  WH_TRY(wh_slurm_prepare(&slurm, err));
  // This also gets the toolchains, since the nodes may have no network.
  for (size_t i = 0; i < config_runs.count; i++)
    WH_TRY(wh_suite_begin(suite, db, &config_runs.items[i], err));
  return wh_slurm_run(&slurm, err);
}
