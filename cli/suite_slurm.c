// cli/suite_slurm.c: the command line that each shard of `suite run --slurm` gets.
#include "cli/suite.h"
#include "suite/run/slurm.h"

enum { DEFAULT_SHARDS = 8 };

static void add_each(wh_arena_t *arena, wh_strings_t *words, const char *option,
                     wh_strings_t values) {
  for (size_t i = 0; i < values.count; i++) {
    if (values.items[i])
      WH_PUSH(arena, *words, wh_string_format(arena, "%s=%s", option, values.items[i]));
  }
}

// Only what decides a verdict. Reports, configs and reproducers are written once, after the merge.
static wh_strings_t words_of_shard(wh_arena_t *arena, const wh_options_t *options) {
  wh_strings_t words = wh_strings_copy(arena, WH_STRINGS("run", options->operands.items[0]));
  const char *const texts[][2] = {
      {"--iree", options->iree}, {"--label", options->label}, {"--seed", options->exercise.seed}};
  for (size_t i = 0; i < WH_COUNT_OF(texts); i++)
    add_each(arena, &words, texts[i][0], WH_STRINGS(texts[i][1]));
  add_each(arena, &words, "--device", options->devices);
  add_each(arena, &words, "--config", options->configs);
  add_each(arena, &words, "--target", options->targets);
  add_each(arena, &words, "--rules", options->rules);
  const struct {
    const char *option;
    double value;
  } numbers[] = {{"--timeout", options->timeout},
                 {"--memory", options->megabytes},
                 {"--atol", options->atol},
                 {"--rtol", options->rtol}};
  for (size_t i = 0; i < WH_COUNT_OF(numbers); i++) {
    if (numbers[i].value > 0)
      WH_PUSH(arena, words,
              wh_string_format(arena, "%s=%.17g", numbers[i].option, numbers[i].value));
  }
  // A node may have more cores than Slurm gives the task, and need not enforce that.
  WH_PUSH(arena, words, wh_string_format(arena, "--jobs=%zu", WH_MAX(options->jobs, 1)));
  if (options->wants_run) WH_PUSH(arena, words, "--run");
  if (options->forbids_running) WH_PUSH(arena, words, "--no-run");
  if (options->is_trusted) WH_PUSH(arena, words, "--trust");
  if (options->is_fresh) WH_PUSH(arena, words, "--fresh");
  WH_PUSH(arena, words, "--");
  wh_strings_extend(arena, &words, options->flags);
  return words;
}

wh_status_t wh_suite_run_on_slurm(const wh_options_t *options, wh_suite_t *suite, wh_db_t *db,
                                  wh_sittings_t sittings, wh_error_t *err) {
  wh_arena_t *arena = suite->arena;
  size_t shards = options->shards ? options->shards : DEFAULT_SHARDS;
  wh_slurm_t slurm = {arena, db, words_of_shard(arena, options),
                      .shards = WH_MIN(shards, suite->entries.count)};
  WH_PUSH(arena, slurm.sbatch_arguments,
          wh_string_format(arena, "--cpus-per-task=%zu", WH_MAX(options->jobs, 1)));
  wh_strings_extend(arena, &slurm.sbatch_arguments, options->slurm_arguments);
  WH_TRY(wh_slurm_prepare(&slurm, err));
  // This also gets the toolchains, since the nodes may have no network.
  for (size_t i = 0; i < sittings.count; i++)
    WH_TRY(wh_suite_begin(suite, db, &sittings.items[i], err));
  return wh_slurm_run(&slurm, err);
}
