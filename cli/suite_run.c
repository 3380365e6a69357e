// cli/suite_run.c: `whittle suite run`: from options to a suite and its configs.
#include <stdlib.h>

#include "base/encoding.h"
#include "base/event.h"
#include "base/machine.h"
#include "base/writer.h"
#include "cases/command.h"
#include "cli/paths.h"
#include "cli/setup.h"
#include "cli/suite.h"
#include "ir/data/parameters.h"
#include "oracle/speed/speed.h"
#include "runners/device/devices.h"
#include "runners/toolchain/targets.h"
#include "suite/run/known.h"
#include "suite/run/minimize.h"
#include "suite/run/series.h"

#define DEFAULT_OUTPUT "whittle-causes"
// iree-test-suites converts every older model to it.
enum { DEFAULT_OPSET = 17 };
static const double DEFAULT_REDUCTION_SECONDS = 300;

static wh_status_t check_combination(const wh_options_t *options, wh_error_t *err) {
  const char *problem = NULL;
  if (options->operands.count != 1) {
    problem = "name one folder of cases; a compiler's flags go after '--'";
  } else if (options->updates_configs && !options->configs.count) {
    problem = "--update-config needs --config";
  } else if (!options->judges_speed && (options->against || options->slow_ratio > 0)) {
    problem = "--against and --slow-ratio need --speed";
  } else if (options->against && options->against[0] == '-') {
    problem = "in a suite, --against takes a toolchain; a second --config tries other flags";
  } else if (options->name && options->configs.count + options->targets.count > 1) {
    problem = "--name is for one config or target at a time";
  }
  return problem ? wh_error_set(err, WH_INVALID, "%s", problem) : WH_OK;
}

static wh_status_t open_suite(wh_arena_t *arena, const wh_options_t *options, wh_suite_t *out_suite,
                              wh_error_t *err) {
  *out_suite = (wh_suite_t){arena,
                            options->operands.items[0],
                            .iree = options->iree,
                            .label = options->label,
                            .rule_files = options->rules,
                            .is_trusted = options->is_trusted,
                            .is_fresh = options->is_fresh,
                            .surveys = options->surveys,
                            .opset = options->opset ? options->opset : DEFAULT_OPSET,
                            .against = options->against,
                            .jobs = wh_options_jobs(options),
                            .kits = {arena}};
  if (options->judges_speed)
    out_suite->slow_ratio = options->slow_ratio > 0 ? options->slow_ratio : WH_DEFAULT_SLOW_RATIO;
  // The cases are judged side by side, so each gets one thread.
  wh_options_t for_a_case = *options;
  for_a_case.jobs = 1;
  WH_TRY(wh_options_overrides(arena, &for_a_case, &out_suite->overrides, err));
  WH_TRY(wh_options_read_shard(options, &out_suite->shard, &out_suite->shards, err));
  WH_TRY(wh_exercise_complete(arena, &(wh_case_t){0}, &out_suite->overrides.run.exercise, err));
  WH_TRY(wh_suite_entries_find(arena, out_suite->folder, options->is_trusted, &out_suite->entries,
                               err));
  out_suite->name =
      wh_string_printable(arena, wh_text_of(wh_path_name(wh_path_real(arena, out_suite->folder))));
  return WH_OK;
}

static void add_config(wh_arena_t *arena, wh_config_t config, wh_config_runs_t *config_runs) {
  WH_PUSH(arena, *config_runs, (wh_config_run_t){wh_arena_copy(arena, &config, 1, sizeof config)});
}

// Each file is a config, and so is each target. Typed flags are added to a file's own.
static wh_status_t gather_configs(wh_arena_t *arena, const wh_options_t *options,
                                  wh_config_runs_t *config_runs, wh_error_t *err) {
  wh_command_line_t typed;
  WH_TRY(wh_setup_read_command(arena, options->flags, &typed, err));
  for (size_t i = 0; i < options->configs.count; i++) {
    wh_text_t content;
    wh_config_t config;
    WH_TRY(wh_file_read(arena, options->configs.items[i], &content, err));
    WH_TRY(wh_config_parse(arena, options->configs.items[i], content, &config, err));
    wh_paths_spare_flags(config.flags);
    for (size_t p = 0; p < config.parameters.count; p++)
      wh_writer_spare(wh_parameters_path(config.parameters.items[p]));
    wh_strings_extend(arena, &config.flags, typed.flags);
    if (config.has_outcomes && options->updates_configs)
      return wh_error_set(err, WH_INVALID,
                          "%s: --update-config cannot rewrite a config of outcomes", config.path);
    add_config(arena, config, config_runs);
  }
  for (size_t i = 0; i < options->targets.count; i++) {
    const char *target = options->targets.items[i];
    WH_TRY(wh_target_flags(arena, target, typed.flags, &(wh_strings_t){0}, err));
    add_config(arena, (wh_config_t){target, NULL, typed.flags, target}, config_runs);
  }
  if (config_runs->count) return WH_OK;
  if (!typed.flags.count)
    wh_event_note("no flags were given, so cases without their own compile for a generic llvm-cpu");
  const wh_target_t *target = wh_target_of_flags(typed.flags);
  add_config(arena, (wh_config_t){target ? target->name : "cpu", NULL, typed.flags}, config_runs);
  return WH_OK;
}

static wh_status_t summarize(wh_arena_t *arena, wh_db_t *db, wh_config_runs_t config_runs,
                             wh_summaries_t *out_summaries, wh_error_t *err) {
  *out_summaries = (wh_summaries_t){0};
  wh_suite_runs_t runs;
  WH_TRY(wh_db_runs(arena, db, &runs, err));
  for (size_t i = 0; i < config_runs.count; i++) {
    const wh_suite_run_t *run = wh_suite_run_find(runs, config_runs.items[i].run);
    wh_summary_t summary;
    WH_TRY(wh_summary_make(arena, db, run, wh_suite_run_before(runs, run), &summary, err));
    WH_PUSH(arena, *out_summaries, summary);
  }
  return WH_OK;
}

// Links known bugs, and minimizes the other causes if that was asked for.
static wh_status_t explain(const wh_options_t *options, wh_suite_t *suite, wh_db_t *db,
                           wh_bugs_t bugs, const wh_config_run_t *config_run, wh_error_t *err) {
  wh_arena_t *arena = suite->arena;
  wh_suite_runs_t runs;
  wh_summary_t summary;
  WH_TRY(wh_db_runs(arena, db, &runs, err));
  const wh_suite_run_t *run = wh_suite_run_find(runs, config_run->run);
  WH_TRY(wh_summary_make(arena, db, run, NULL, &summary, err));
  WH_TRY(wh_known_link(arena, db, bugs, &summary, err));
  if (!options->minimizes) return WH_OK;
  WH_TRY(wh_summary_make(arena, db, run, NULL, &summary, err));
  wh_minimizer_t minimizer = {
      .suite = suite,
      .db = db,
      .config_run = config_run,
      .summary = &summary,
      .folder = options->output ? options->output : DEFAULT_OUTPUT,
      .seconds = options->time_limit > 0 ? options->time_limit : DEFAULT_REDUCTION_SECONDS};
  return wh_minimize(arena, &minimizer, err);
}

static wh_status_t update_config(const wh_suite_t *suite, const wh_config_t *config,
                                 const wh_summary_t *summary, wh_error_t *err) {
  size_t edits = 0;
  WH_TRY(wh_config_update(suite->arena, config->path, suite->folder, suite->entries,
                          summary->results, &edits, err));
  wh_event_note("made %zu change%s to %s", edits, wh_plural(edits), config->path);
  return WH_OK;
}

wh_status_t wh_command_suite_run(wh_arena_t *arena, const wh_options_t *options, int *out_code,
                                 wh_error_t *err) {
  WH_TRY(check_combination(options, err));
  wh_suite_t suite;
  wh_config_runs_t config_runs = {0};
  wh_db_t *db = NULL;
  WH_TRY(open_suite(arena, options, &suite, err));
  WH_TRY(gather_configs(arena, options, &config_runs, err));
  WH_TRY(wh_writer_check_named(err));
  wh_bugs_t bugs = {0};
  const char *corpus = options->corpus ? options->corpus : wh_corpus_default(arena);
  if (corpus) WH_TRY(wh_corpus_load(arena, corpus, &bugs, err));
  WH_TRY(wh_db_open(arena, options->database, true, &db, err));
  WH_TRY(wh_series_name(&suite, db, options->name, config_runs, err));
  WH_TRY(options->uses_slurm ? wh_suite_run_on_slurm(options, &suite, db, config_runs, err)
                             : wh_suite_run(&suite, db, config_runs, err));
  size_t judged = 0;
  for (size_t i = 0; i < config_runs.count; i++) {
    WH_TRY(explain(options, &suite, db, bugs, &config_runs.items[i], err));
    judged += config_runs.items[i].judged;
  }
  wh_summaries_t summaries;
  WH_TRY(summarize(arena, db, config_runs, &summaries, err));
  for (size_t i = 0; i < config_runs.count; i++) {
    bool lacks_results = !summaries.items[i].run->finished && !options->shard;
    if (summaries.items[i].unexpected.count || lacks_results) *out_code = WH_EXIT_NO;
    if (options->updates_configs && config_runs.items[i].config->path)
      WH_TRY(update_config(&suite, config_runs.items[i].config, &summaries.items[i], err));
  }
  return wh_report_summaries(arena, options, summaries,
                             wh_json_keep(arena, json_pack("{s:I}", "judged", (json_int_t)judged)),
                             err);
}
