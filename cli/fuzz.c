// cli/fuzz.c: `whittle fuzz`: from options to a campaign.
#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <time.h>
#include <unistd.h>

#include "base/batch.h"
#include "base/clock.h"
#include "base/event.h"
#include "base/machine.h"
#include "base/writer.h"
#include "cases/command.h"
#include "cli/commands.h"
#include "cli/fuzz_report.h"
#include "cli/setup.h"
#include "fuzz/export.h"
#include "fuzz/record.h"
#include "fuzz/variation.h"
#include "runners/toolchain/targets.h"
#include "suite/run/slurm.h"

#define DEFAULT_OUTPUT "whittle-fuzz"

enum { DEFAULT_SHARDS = 8, SEEDS = 1000000000 };
// A generated program compiles in about a second, and in well under a gigabyte.
static const double DEFAULT_SECONDS = 600, DEFAULT_TIMEOUT = 20;
static const size_t DEFAULT_BYTES = (size_t)4 << 30;

static wh_status_t choose_sources(wh_arena_t *arena, const wh_options_t *options,
                                  wh_campaign_t *campaign, wh_error_t *err) {
  wh_strings_t names = {(const char **)wh_source_names, WH_SOURCE_COUNT};
  for (size_t i = 0; i < options->sources.count; i++) {
    if (!wh_strings_contain(names, options->sources.items[i]))
      return wh_error_set(err, WH_INVALID, "--from takes some of %s, and not '%s'",
                          wh_strings_join(arena, names, ", "), options->sources.items[i]);
  }
  for (wh_program_source_t source = 0; source < WH_SOURCE_COUNT; source++) {
    bool is_named = wh_strings_contain(options->sources, wh_source_names[source]);
    bool is_empty = (source == WH_SOURCE_MODELS && !campaign->models.count) ||
                    (source == WH_SOURCE_CORPUS && !campaign->known_bugs.count);
    if (is_named && is_empty)
      return wh_error_set(err, WH_INVALID, "--from names %s, but there is nothing there to mutate",
                          wh_source_names[source]);
    campaign->uses[source] = is_named || (!options->sources.count && !is_empty);
  }
  return WH_OK;
}

static wh_status_t choose_targets(wh_arena_t *arena, const wh_options_t *options,
                                  wh_campaign_t *campaign, wh_error_t *err) {
  const wh_target_t *typed = wh_target_of_flags(campaign->overrides.flags);
  campaign->targets = options->targets;
  for (const wh_target_t *target = wh_targets; !options->targets.count && target->name; target++) {
    if (typed ? target == typed : target->is_usual) WH_PUSH(arena, campaign->targets, target->name);
  }
  for (size_t i = 0; i < campaign->targets.count; i++)
    WH_TRY(wh_target_flags(arena, campaign->targets.items[i], (wh_strings_t){0}, &(wh_strings_t){0},
                           err));
  return WH_OK;
}

static wh_status_t load_models(wh_arena_t *arena, const wh_options_t *options,
                               wh_campaign_t *campaign, wh_error_t *err) {
  for (size_t i = 0; i < options->operands.count; i++) {
    wh_options_t one = {.operands = {&options->operands.items[i], 1},
                        .iree = campaign->toolchain,
                        .is_trusted = options->is_trusted};
    wh_setup_t setup;
    WH_TRY(wh_setup_load_to_read(arena, &one, &setup, err));
    const wh_case_t *model = setup.subject.source;
    if (model->native_code)
      return wh_error_set(err, WH_INVALID,
                          "a run of %s would execute the machine code of its %s; if you trust the "
                          "file, give --trust",
                          model->name, model->native_code);
    WH_PUSH(arena, campaign->models, model);
  }
  return WH_OK;
}

static wh_status_t describe(wh_arena_t *arena, const wh_options_t *options, wh_campaign_t *campaign,
                            wh_error_t *err) {
  wh_overrides_t *overrides = &campaign->overrides;
  wh_command_line_t typed;
  WH_TRY(wh_options_overrides(arena, options, overrides, err));
  WH_TRY(wh_exercise_complete(arena, &(wh_case_t){0}, &overrides->run.exercise, err));
  WH_TRY(wh_setup_read_command(arena, options->flags, &typed, err));
  overrides->flags = typed.flags;
  overrides->run = (wh_run_plan_t){.devices = options->devices, .threads = 1};
  if (overrides->limits.seconds <= 0) overrides->limits.seconds = DEFAULT_TIMEOUT;
  if (!overrides->limits.bytes)
    overrides->limits.bytes = WH_MIN(DEFAULT_BYTES, wh_machine_bytes() / 2);
  WH_TRY(choose_targets(arena, options, campaign, err));
  const char *corpus = options->corpus ? options->corpus : wh_corpus_default(arena), *origin = NULL;
  if (corpus) WH_TRY(wh_corpus_load(arena, corpus, &campaign->known_bugs, err));
  campaign->toolchain = options->iree ? options->iree : wh_toolchain_default(arena, &origin);
  WH_TRY(load_models(arena, options, campaign, err));
  WH_TRY(choose_sources(arena, options, campaign, err));
  const wh_toolchain_t *toolchain = NULL;
  WH_TRY(wh_toolchain_open(arena, campaign->toolchain, &toolchain, err));
  campaign->compiler = wh_program_of_compiler(arena, toolchain);
  return WH_OK;
}

// With none typed, it is the one of the folder's campaign, or else a new one.
static uint64_t choose_seed(const wh_options_t *options, const char *earlier) {
  const char *given = options->exercise.seed ? options->exercise.seed : earlier;
  uint64_t state = (uint64_t)time(NULL) << 22 ^ (uint64_t)getpid();
  return given ? strtoull(given, NULL, 10) : wh_random_bits(&state) % SEEDS;
}

static wh_status_t open_ledger(wh_arena_t *arena, const wh_options_t *options,
                               wh_campaign_t *campaign, wh_error_t *err) {
  const char *locks = NULL;
  wh_key_t key = {0};
  WH_TRY(wh_folder_make(campaign->folder, err));
  wh_key_add_string(&key, wh_path_real(arena, campaign->folder));
  WH_TRY(wh_folder_cache(arena, "campaigns", &locks, err));
  WH_TRY(wh_file_lock(arena, wh_path_join(arena, locks, wh_key_name(arena, key)),
                      "another campaign in this folder", err));
  WH_TRY(wh_ledger_open(arena, campaign->folder, &campaign->ledger, err));
  wh_ledger_t *ledger = campaign->ledger;
  const wh_toolchain_t *toolchain = campaign->compiler->toolchain;
  campaign->seed = choose_seed(options, wh_ledger_setting(ledger, "seed"));
  WH_TRY(wh_ledger_agree(ledger, "seed", wh_string_format(arena, "%" PRIu64, campaign->seed), err));
  WH_TRY(wh_ledger_agree(ledger, "IREE", toolchain->name, err));
  return wh_ledger_agree(ledger, "list of flags", wh_command_join(arena, campaign->overrides.flags),
                         err);
}

static const char *name_of_shard(wh_arena_t *arena, size_t shard) {
  return wh_string_format(arena, "shard-%zu", shard + 1);
}

static wh_strings_t words_of_shard(wh_arena_t *arena, const wh_options_t *options,
                                   const wh_campaign_t *campaign) {
  wh_strings_t words = wh_options_for_shards(arena, options, WH_COMMAND_FUZZ);
  wh_strings_extend(arena, &words, options->operands);
  WH_PUSH(arena, words, wh_string_format(arena, "--seed=%" PRIu64, campaign->seed));
  WH_PUSH(arena, words, wh_string_format(arena, "--jobs=%zu", WH_MAX(options->jobs, 1)));
  WH_PUSH(arena, words, "--");
  wh_strings_extend(arena, &words, options->flags);
  return words;
}

// The folder's own ledger keeps only the settings. What the shards have found joins it in memory.
static wh_status_t run_on_slurm(wh_arena_t *arena, const wh_options_t *options,
                                const wh_campaign_t *campaign, wh_db_t *db, wh_error_t *err) {
  wh_slurm_t slurm = {arena, db, words_of_shard(arena, options, campaign),
                      .shards = options->shards ? options->shards : DEFAULT_SHARDS,
                      .command = "fuzz"};
  WH_PUSH(arena, slurm.sbatch_arguments,
          wh_string_format(arena, "--cpus-per-task=%zu", WH_MAX(options->jobs, 1)));
  wh_strings_extend(arena, &slurm.sbatch_arguments, options->slurm_arguments);
  WH_TRY(wh_slurm_prepare(&slurm, err));
  WH_TRY(wh_slurm_run(&slurm, err));
  for (size_t i = 0; i < slurm.shards; i++) {
    wh_ledger_t *shard = NULL;
    WH_TRY(wh_ledger_open(arena, wh_path_join(arena, campaign->folder, name_of_shard(arena, i)),
                          &shard, err));
    wh_ledger_add_shard(arena, campaign->ledger, shard, name_of_shard(arena, i));
  }
  return WH_OK;
}

// What was found before a signal is recorded and reported all the same.
static wh_status_t run_here(wh_arena_t *arena, const wh_options_t *options,
                            const wh_campaign_t *campaign, wh_db_t *db, wh_error_t *err) {
  if (wh_ledger_total(campaign->ledger, WH_TOTAL_BATCHES))
    wh_event_note("going on with the campaign in %s", campaign->folder);
  wh_status_t status = wh_campaign_run(campaign, err);
  if (status != WH_INTERRUPTED) WH_TRY(status);
  const char *config = wh_strings_join(arena, campaign->targets, ",");
  if (options->shard)
    config = wh_string_format(arena, "%s %s", config, name_of_shard(arena, campaign->shard));
  return wh_campaign_record(arena, campaign, config, options->label, db, err);
}

static wh_status_t export_programs(wh_arena_t *arena, const wh_options_t *options,
                                   wh_campaign_t *campaign, wh_error_t *err) {
  campaign->seed = choose_seed(options, NULL);
  campaign->ledger = wh_ledger_create(arena);
  WH_TRY(wh_folder_make(campaign->folder, err));
  WH_TRY(wh_campaign_export(campaign, options->programs, err));
  wh_report_export(arena, campaign, options->programs, options->wants_json);
  return WH_OK;
}

wh_status_t wh_command_fuzz(wh_arena_t *arena, const wh_options_t *options, int *out_code,
                            wh_error_t *err) {
  wh_campaign_t campaign = {.folder = options->output ? options->output : DEFAULT_OUTPUT,
                            .jobs = wh_options_jobs(options),
                            .batches = options->batches,
                            .bisects = options->bisects,
                            .is_trusted = options->is_trusted};
  size_t shards = 0;
  WH_TRY(wh_options_read_shard(options, &campaign.shard, &shards, err));
  if (options->shard)
    campaign.folder = wh_path_join(arena, campaign.folder, name_of_shard(arena, campaign.shard));
  wh_status_t status = wh_batch_plan(arena, campaign.folder, &(wh_batch_t){0}, err);
  if (status != WH_OK) return wh_error_advise(err, status, "name another folder with -o");
  WH_TRY(describe(arena, options, &campaign, err));
  double seconds = options->time_limit > 0 ? options->time_limit
                   : options->batches      ? INFINITY
                                           : DEFAULT_SECONDS;
  campaign.deadline = wh_clock_now() + seconds;
  if (options->programs) return export_programs(arena, options, &campaign, err);
  wh_db_t *db = NULL;
  WH_TRY(wh_campaign_check(&campaign, err));
  WH_TRY(wh_db_open(arena, options->database, true, &db, err));
  WH_TRY(open_ledger(arena, options, &campaign, err));
  WH_TRY(wh_ledger_save(campaign.ledger, err));
  WH_TRY((options->uses_slurm ? run_on_slurm : run_here)(arena, options, &campaign, db, err));
  *out_code = wh_report_campaign(arena, &campaign, options->wants_json);
  return WH_OK;
}
