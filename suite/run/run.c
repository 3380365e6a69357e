// suite/run/run.c: plans a run, recalls what is unchanged, and hands the rest to a pool of forks.
#include "suite/run/run.h"

#include "base/clock.h"
#include "base/encoding.h"
#include "base/event.h"
#include "base/file.h"
#include "base/janitor.h"
#include "base/machine.h"
#include "cases/command.h"
#include "oracle/lasting.h"
#include "oracle/run/device_runner.h"
#include "runners/device/devices.h"
#include "runners/device/turns.h"
#include "runners/toolchain/releases.h"
#include "runners/toolchain/targets.h"
#include "suite/db/record.h"
#include "suite/db/sql.h"
#include "suite/run/fork_pool.h"
#include "suite/run/survey.h"
#include "suite/run/timing.h"

// Each step of a verdict has its own limits, which say what was too slow or too large. These are
// for a whole case, which may be compiled many times to find an op to blame.
enum { TIMEOUTS_FOR_A_CASE = 8, SPARE_SECONDS = 60, SPARE_BYTES = 1 << 30 };
// A survey stops this long before its case must, so that the probe under way can end.
enum { TIMEOUTS_AFTER_A_SURVEY = 2 };

static const double SECONDS_FOR_A_SIGNAL = 0.5;

// What is kept of a case while its module is not needed.
typedef struct {
  const wh_suite_entry_t *entry;
  wh_config_list_t listed;
  const char *key;
  const char *problem;
  const char *command;
  wh_kit_t *importing;  // NULL unless it is a model.
  double seconds;
  bool needs_device;
  const char *class;  // These three are what its header records, or NULL.
  const char *signature;
  const char *words;
  bool is_timed;
  wh_suite_baseline_t baseline;
} task_t;

typedef struct {
  wh_suite_t *suite;
  wh_db_t *db;
  wh_config_run_t *config_run;
  wh_suite_run_t run;
  wh_key_t plan;
  const char *rules;
  wh_map_t before;  // The verdicts of the run before, by name.
  const char *iree_before;
  WH_LIST(task_t) tasks;
  size_t total;
  size_t done;
  size_t unexpected;
  const char *first_verdicts;  // A folder, where each outlives a child that dies in its survey.
} runner_t;

static const char *kept(wh_arena_t *arena, const char *string) {
  return string ? wh_string_printable(arena, wh_text_of(string)) : NULL;
}

static task_t task_of(wh_arena_t *arena, const wh_suite_t *suite,
                      const wh_suite_case_t *suite_case) {
  wh_key_t key = suite_case->key;
  wh_key_add_string(&key, suite_case->absence ? "absent" : NULL);
  wh_key_add_machine(&key, suite_case->subject.flags);
  wh_header_t header = suite_case->source.header;
  return (task_t){suite_case->entry,
                  suite_case->listed,
                  wh_key_name(arena, key),
                  kept(arena, suite_case->problem),
                  kept(arena, suite_case->command),
                  suite_case->source.is_model ? suite_case->kit : NULL,
                  suite_case->subject.limits.seconds,
                  suite_case->needs_device,
                  kept(arena, wh_header_value(header, "class")),
                  kept(arena, wh_header_value(header, "signature")),
                  kept(arena, wh_header_value(header, "expect")),
                  suite->slow_ratio > 0 && suite_case->subject.run && !suite_case->problem &&
                      !wh_subject_is_emulated(&suite_case->subject)};
}

static void agree_on(wh_arena_t *arena, const char **common, const char *own) {
  if (!*common) *common = kept(arena, own);
  if (!wh_string_equal(*common, own)) *common = WH_VARIOUS;
}

static void describe(wh_arena_t *scratch, runner_t *runner, const wh_suite_case_t *suite_case) {
  wh_arena_t *arena = runner->suite->arena;
  wh_suite_run_t *run = &runner->run;
  const wh_toolchain_t *toolchain = suite_case->kit->compiler->toolchain;
  agree_on(arena, &run->iree, toolchain->name);
  const char *target = wh_target_describe(scratch, suite_case->subject.flags, true);
  if (wh_subject_is_emulated(&suite_case->subject))
    target = wh_string_format(scratch, "%s, emulated", target);
  agree_on(arena, &run->target, wh_string_replace(scratch, target, " (generic)", ""));
  agree_on(arena, &run->flags, wh_command_join(scratch, suite_case->subject.flags));
  bool is_common = wh_string_equal(run->iree, toolchain->name);
  run->iree_commit = is_common ? toolchain->commit : NULL;
  run->iree_date = is_common ? toolchain->date : NULL;
}

static wh_status_t plan_entry(wh_arena_t *scratch, runner_t *runner, size_t index,
                              wh_error_t *err) {
  wh_suite_t *suite = runner->suite;
  wh_suite_case_t suite_case;
  WH_TRY(wh_suite_case_prepare(scratch, suite, runner->config_run->config,
                               &suite->entries.items[index], runner->config_run->places[index],
                               &suite_case, err));
  wh_key_add_strings(&runner->plan,
                     WH_STRINGS(suite_case.entry->name, wh_key_name(scratch, suite_case.key)));
  if (suite_case.command) describe(scratch, runner, &suite_case);
  if (index % suite->shards == suite->shard)
    WH_PUSH(suite->arena, runner->tasks, task_of(suite->arena, suite, &suite_case));
  return wh_job_wait_any(NULL, 0, 0, &(size_t){0}, err);
}

static wh_status_t begin(runner_t *runner, wh_error_t *err) {
  wh_suite_t *suite = runner->suite;
  wh_config_run_t *config_run = runner->config_run;
  wh_suite_run_t *run = &runner->run;
  config_run->places =
      wh_config_place(suite->arena, config_run->config, suite->folder, suite->entries);
  *run = (wh_suite_run_t){
      .suite = suite->name,
      .config = config_run->config->name,
      .config_file = config_run->config->path ? wh_path_name(config_run->config->path) : NULL,
      .label = suite->label,
      .case_count = suite->entries.count};
  wh_key_add_strings(&runner->plan, WH_STRINGS(run->suite, run->config, run->label));
  if (suite->surveys) wh_key_add_string(&runner->plan, "survey");
  if (suite->slow_ratio > 0) wh_key_add_strings(&runner->plan, WH_STRINGS("speed", suite->against));
  for (size_t i = 0; i < suite->entries.count; i++) {
    wh_event_step("%s: reading case %zu of %zu", run->config, i + 1, suite->entries.count);
    wh_arena_t *scratch = wh_arena_create();
    wh_status_t status = plan_entry(scratch, runner, i, err);
    wh_arena_destroy(scratch);
    WH_TRY(status);
  }
  if (!run->iree) run->iree = run->target = run->flags = "none";
  WH_TRY(wh_sql_begin(runner->db, err));
  WH_TRY(wh_sql_end(runner->db, wh_db_begin_run(runner->db, runner->plan, run, err), err));
  config_run->run = run->id;
  return WH_OK;
}

static wh_status_t prepare_importers(const runner_t *runner, wh_error_t *err) {
  for (size_t i = 0; i < runner->tasks.count; i++) {
    wh_kit_t *kit = runner->tasks.items[i].importing;
    if (kit) WH_TRY(wh_kit_prepare_importer(runner->suite, kit, err));
  }
  return WH_OK;
}

static wh_status_t read_run_before(runner_t *runner, wh_error_t *err) {
  wh_arena_t *arena = runner->suite->arena;
  wh_suite_runs_t runs;
  WH_TRY(wh_db_runs(arena, runner->db, &runs, err));
  const wh_suite_run_t *before = wh_suite_run_before(runs, wh_suite_run_find(runs, runner->run.id));
  wh_suite_results_t results = {0};
  if (before) WH_TRY(wh_db_results(arena, runner->db, before->id, &results, err));
  runner->iree_before = before ? before->iree : NULL;
  runner->before = (wh_map_t){arena};
  for (size_t i = 0; i < results.count; i++) {
    if (results.items[i].verdict->outcome != WH_CASE_SKIPPED)
      wh_map_put(&runner->before, wh_text_of(results.items[i].name), results.items[i].verdict);
  }
  return WH_OK;
}

// With no timing in the history, a release that passed the case in the run before will do.
static wh_status_t find_baseline(const runner_t *runner, task_t *task, wh_error_t *err) {
  wh_suite_t *suite = runner->suite;
  const char *name = task->entry->name, *choice = suite->against;
  if (!choice)
    WH_TRY(wh_db_baseline(suite->arena, runner->db, &runner->run, name, &task->baseline, err));
  const wh_suite_verdict_t *before = wh_map_get(&runner->before, wh_text_of(name));
  if (!choice && !task->baseline.iree && before && before->outcome == WH_CASE_PASSED &&
      wh_version_is_valid(runner->iree_before))
    choice = runner->iree_before;
  if (choice) task->baseline = (wh_suite_baseline_t){choice, true};
  return WH_OK;
}

// Opens each baseline's toolchain here, so that the children find it.
static wh_status_t prepare_baselines(runner_t *runner, wh_error_t *err) {
  wh_suite_t *suite = runner->suite;
  wh_strings_t missing = {0};
  for (task_t *task = runner->tasks.items; task < WH_END(runner->tasks); task++) {
    if (!task->is_timed) continue;
    WH_TRY(find_baseline(runner, task, err));
    const char *iree = task->baseline.iree;
    // A database must not choose what is run.
    task->baseline.is_release &= suite->against || (iree && wh_version_is_valid(iree));
    if (!task->baseline.is_release || wh_strings_contain(missing, iree)) continue;
    wh_kit_t *kit = NULL;
    wh_status_t status = wh_kit_open(suite, iree, &kit, err);
    if (status == WH_UNAVAILABLE && !suite->against) {
      wh_event_note("going by the recorded times of IREE %s: %s", iree, err->message);
      WH_PUSH(suite->arena, missing, iree);
      continue;
    }
    WH_TRY(status);
    task->command = wh_suite_command_timed(suite->arena, suite, task->command, kit->choice);
  }
  return WH_OK;
}

wh_status_t wh_suite_begin(wh_suite_t *suite, wh_db_t *db, wh_config_run_t *config_run,
                           wh_error_t *err) {
  runner_t runner = {suite, db, config_run};
  WH_TRY(begin(&runner, err));
  WH_TRY(read_run_before(&runner, err));
  WH_TRY(prepare_baselines(&runner, err));
  return prepare_importers(&runner, err);
}

static bool matches_header(const task_t *task, const wh_suite_verdict_t *verdict) {
  return (!task->class || wh_string_equal(task->class, verdict->class)) &&
         (!task->signature || wh_suite_verdict_has_signature(verdict, task->signature)) &&
         (!task->words || task->signature ||
          wh_text_find(wh_text_of(verdict->message), task->words));
}

// A header's slowdown is against a baseline of its own, and a suite's is against the history.
static bool is_of_time(const task_t *task) {
  return wh_string_equal(task->class, wh_class_name(WH_CLASS_SLOW));
}

// A case that was not run cannot contradict a failure that only a run shows.
static wh_suite_result_t result_of(const task_t *task, const wh_suite_verdict_t *verdict) {
  wh_suite_result_t result = {task->entry->name, verdict};
  bool lacks_device = task->needs_device && wh_string_equal(verdict->class, "no-device");
  bool is_only_compiled = verdict->outcome == WH_CASE_COMPILED && !lacks_device;
  wh_class_t class = WH_CLASS_PASS;
  if (verdict->outcome == WH_CASE_SKIPPED) {
    result.is_expected = true;
  } else if (task->listed == WH_EXPECT_COMPILE_FAILURE || task->listed == WH_EXPECT_RUN_FAILURE) {
    bool is_of_run = task->listed == WH_EXPECT_RUN_FAILURE;
    result.expected = is_of_run ? "run" : "compile";
    result.is_expected =
        wh_config_list_for(verdict) == task->listed || (is_of_run && is_only_compiled);
  } else if ((task->class || task->signature) && !wh_string_equal(task->class, "pass") &&
             !is_of_time(task)) {
    result.expected = task->signature ? task->signature : task->class;
    result.is_expected =
        matches_header(task, verdict) ||
        (is_only_compiled && wh_class_find(task->class, &class) && wh_class_needs_run(class));
  } else {
    result.is_expected = verdict->outcome == WH_CASE_PASSED || is_only_compiled;
  }
  return result;
}

static wh_status_t add_result(runner_t *runner, const task_t *task,
                              const wh_suite_verdict_t *verdict, wh_error_t *err) {
  wh_suite_result_t result = result_of(task, verdict);
  runner->done++;
  runner->unexpected += !result.is_expected;
  wh_event_tally("%s: %zu of %zu cases, %zu unexpected", runner->run.config, runner->done,
                 runner->total, runner->unexpected);
  return wh_db_add_result(runner->db, runner->run.id, &result, task->command, err);
}

static wh_status_t add_row(runner_t *runner, const task_t *task, wh_verdict_row_t row,
                           wh_error_t *err) {
  WH_TRY(wh_db_add_verdict(runner->db, task->key, runner->rules, &row, err));
  if (row.verdict.outcome == WH_CASE_FAILED)
    WH_TRY(wh_db_reword(runner->db, task->entry->name, runner->rules, &row.verdict, err));
  return add_result(runner, task, &row.verdict, err);
}

static bool needs_survey(const runner_t *runner, const wh_suite_verdict_t *verdict) {
  return runner->suite->surveys && verdict->outcome == WH_CASE_FAILED && !verdict->survey.was_made;
}

// Leaves only the tasks that need a compiler.
static wh_status_t settle_known(runner_t *runner, wh_error_t *err) {
  const wh_verdict_row_t skipped = {
      {0, WH_CASE_SKIPPED, WH_STAGE_NONE, "skipped", "skipped", "skipped", "the config skips it"},
      .is_lasting = true};
  size_t left = 0;
  for (size_t i = 0; i < runner->total; i++) {
    const task_t *task = &runner->tasks.items[i];
    const wh_suite_verdict_t *known = NULL;
    if (!runner->suite->is_fresh && !task->problem)
      WH_TRY(wh_db_recall(runner->db, task->key, &known, err));
    bool needs_timing = task->is_timed && known && known->outcome == WH_CASE_PASSED;
    if (known && !needs_survey(runner, known) && !needs_timing) {
      WH_TRY(add_result(runner, task, known, err));
    } else if (task->problem || task->listed == WH_SKIP_COMPILE) {
      WH_TRY(add_row(runner, task,
                     task->problem ? wh_verdict_row_withheld(runner->suite->arena,
                                                             WH_CLASS_REJECTED, task->problem)
                                   : skipped,
                     err));
    } else {
      runner->tasks.items[left++] = *task;
    }
  }
  runner->tasks.count = left;
  return WH_OK;
}

static double seconds_for(void *context, size_t task) {
  const runner_t *runner = context;
  // Around a timing, each case may have to wait for all the others.
  size_t turns = runner->suite->slow_ratio > 0 ? runner->suite->jobs : 1;
  return (double)turns * (TIMEOUTS_FOR_A_CASE * runner->tasks.items[task].seconds + SPARE_SECONDS);
}

static const char *first_verdict_path(wh_arena_t *arena, const runner_t *runner, size_t task) {
  return wh_string_format(arena, "%s/%zu", runner->first_verdicts, task);
}

static void survey(wh_arena_t *arena, const runner_t *runner, size_t task,
                   const wh_suite_case_t *suite_case, double started, wh_verdict_row_t *row) {
  const json_t *first = wh_json_keep(arena, wh_verdict_row_to_json(row));
  if (json_dump_file(first, first_verdict_path(arena, runner, task), 0) != 0) {
    wh_verdict_row_cut_survey(arena, row, "cannot write in TMPDIR");
    return;
  }
  double seconds =
      (TIMEOUTS_FOR_A_CASE - TIMEOUTS_AFTER_A_SURVEY) * runner->tasks.items[task].seconds;
  wh_suite_case_survey(arena, suite_case, started + seconds, row);
}

static wh_status_t work(wh_arena_t *arena, void *context, size_t index, json_t **out_answer,
                        wh_error_t *err) {
  runner_t *runner = context;
  const task_t *task = &runner->tasks.items[index];
  double started = wh_clock_now();
  wh_suite_case_t suite_case;
  WH_TRY(wh_suite_case_prepare(arena, runner->suite, runner->config_run->config, task->entry,
                               task->listed, &suite_case, err));
  if (suite_case.problem) return wh_error_set(err, WH_INVALID, "%s", suite_case.problem);
  if (runner->suite->slow_ratio > 0) WH_TRY(wh_turn_share_machine(arena, err));
  if (task->is_timed)
    WH_TRY(wh_suite_case_add_timing(arena, runner->suite, task->baseline, &suite_case, err));
  wh_verdict_row_t row;
  WH_TRY(wh_suite_case_judge(
      arena, &suite_case, wh_map_get(&runner->before, wh_text_of(task->entry->name)), &row, err));
  wh_verdict_row_set_baseline(arena, &suite_case, task->baseline, &row);
  if (needs_survey(runner, &row.verdict)) survey(arena, runner, index, &suite_case, started, &row);
  // It may have been edited since the run began.
  row.is_lasting &= wh_string_equal(task->key, task_of(arena, runner->suite, &suite_case).key);
  *out_answer = wh_verdict_row_to_json(&row);
  return WH_OK;
}

static wh_verdict_row_t row_of_loss(wh_arena_t *arena, const runner_t *runner, size_t task,
                                    const char *loss) {
  const json_t *first =
      runner->first_verdicts
          ? wh_json_keep(arena, json_load_file(first_verdict_path(arena, runner, task), 0, NULL))
          : NULL;
  if (!first) return wh_verdict_row_withheld(arena, WH_CLASS_INCONCLUSIVE, loss);
  wh_verdict_row_t row = wh_verdict_row_from_json(arena, first);
  wh_verdict_row_cut_survey(arena, &row, loss);
  return row;
}

static wh_status_t take(wh_arena_t *arena, void *context, size_t index, const json_t *answer,
                        const char *loss, wh_error_t *err) {
  runner_t *runner = context;
  wh_verdict_row_t row =
      answer ? wh_verdict_row_from_json(arena, answer) : row_of_loss(arena, runner, index, loss);
  // A signal to all of a job's processes may reach a child first, and says nothing of its case.
  if (loss || row.blames_machine)
    WH_TRY(wh_job_wait_any(NULL, 0, wh_clock_now() + SECONDS_FOR_A_SIGNAL, &(size_t){0}, err));
  WH_TRY(wh_sql_begin(runner->db, err));
  return wh_sql_end(runner->db, add_row(runner, &runner->tasks.items[index], row, err), err);
}

static wh_status_t run_config(wh_suite_t *suite, wh_db_t *db, wh_config_run_t *config_run,
                              wh_error_t *err) {
  wh_key_t rules = {0};
  wh_key_add_string(&rules, WH_VERSION);
  wh_key_add_rules(&rules, suite->overrides.rules);
  runner_t runner = {suite, db, config_run, .rules = wh_key_name(suite->arena, rules)};
  WH_TRY(begin(&runner, err));
  WH_TRY(read_run_before(&runner, err));
  WH_TRY(prepare_baselines(&runner, err));
  runner.total = runner.tasks.count;
  WH_TRY(wh_sql_begin(db, err));
  WH_TRY(wh_sql_end(db, settle_known(&runner, err), err));
  WH_TRY(prepare_importers(&runner, err));
  if (suite->surveys) WH_TRY(wh_scratch_folder(suite->arena, &runner.first_verdicts, err));
  config_run->judged = runner.tasks.count;
  size_t bytes = suite->overrides.limits.bytes ? 2 * suite->overrides.limits.bytes + SPARE_BYTES
                                               : wh_machine_bytes() / 8 * 7;
  WH_TRY(wh_fork_pool_run(
      &(wh_fork_pool_t){suite->jobs, runner.tasks.count, bytes, &runner, seconds_for, work, take},
      err));
  wh_event_done();
  return WH_OK;
}

// No run finishes before the last does. Otherwise repeating a killed command would start the first
// configs anew, and hold them against this same night.
wh_status_t wh_suite_run(wh_suite_t *suite, wh_db_t *db, wh_config_runs_t config_runs,
                         wh_error_t *err) {
  for (size_t i = 0; i < config_runs.count; i++)
    WH_TRY(run_config(suite, db, &config_runs.items[i], err));
  for (size_t i = 0; i < config_runs.count; i++)
    WH_TRY(wh_db_finish_run(db, config_runs.items[i].run, err));
  return WH_OK;
}
