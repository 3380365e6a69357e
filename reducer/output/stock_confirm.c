// reducer/output/stock_confirm.c: confirms stock commands. It runs the commands' own words, on a
// copy of the case in a scratch folder.
#include "reducer/output/stock_confirm.h"

#include <string.h>
#include <unistd.h>

#include "base/janitor.h"
#include "ir/data/parameters.h"
#include "oracle/run/run_verdict.h"
#include "reducer/output/stock_tests.h"
#include "runners/device/benchmark.h"
#include "runners/device/driver.h"

// How the runtime, and a filter, begin to say that a result differs.
#define DIFFERS "[FAILED] result["

typedef struct {
  wh_arena_t *arena;
  const wh_task_t *task;
  const wh_reproducer_t *reproducer;
  const char *folder;
  wh_data_writer_t writer;
  wh_spelled_case_t spelled;
  wh_run_plan_t plan;
  wh_subject_t subject;
  wh_device_runner_t device_runner;
  wh_stock_t *stock;
  wh_arrays_t got;
} confirmer_t;

// With `--run-via`, only what is in the folder travels.
static wh_status_t link_parameters(const confirmer_t *confirmer, wh_error_t *err) {
  wh_strings_t sources = confirmer->spelled.exercise.parameters;
  for (size_t i = 0; i < sources.count; i++) {
    const char *path = wh_path_absolute(confirmer->arena, wh_parameters_path(sources.items[i]));
    const char *link = wh_path_join(confirmer->arena, confirmer->folder, wh_path_name(path));
    if (!wh_file_exists(link) && symlink(path, link) != 0)
      return wh_error_system(err, "cannot create '%s'", link);
  }
  return WH_OK;
}

static wh_status_t copy_case(confirmer_t *confirmer, wh_error_t *err) {
  wh_arena_t *arena = confirmer->arena;
  const wh_candidate_t *candidate = confirmer->reproducer->candidate;
  wh_spelled_case_t *spelled = &confirmer->spelled;
  WH_TRY(wh_scratch_folder(arena, &confirmer->folder, err));
  const char *path = wh_path_join(arena, confirmer->folder, wh_path_name(confirmer->task->output));
  confirmer->writer = (wh_data_writer_t){arena, path};
  WH_TRY(wh_file_write_pieces(path, confirmer->reproducer->text, err));
  WH_TRY(wh_case_gather_data(arena, candidate->flags, confirmer->folder, &spelled->flags, err));
  spelled->exercise = confirmer->plan.exercise;
  if (!wh_module_parameters(arena, candidate->module).count) spelled->exercise.parameters.count = 0;
  WH_TRY(link_parameters(confirmer, err));
  confirmer->subject.path = path;
  confirmer->subject.flags = candidate->flags;
  WH_TRY(wh_file_read(arena, path, &confirmer->subject.text, err));
  return wh_calls_spell(&confirmer->writer, candidate->calls, &spelled->exercise, err);
}

static wh_status_t spell(confirmer_t *confirmer, wh_stock_commands_t *out_commands,
                         wh_error_t *err) {
  return wh_stock_spell(&confirmer->writer, confirmer->reproducer->candidate, &confirmer->spelled,
                        confirmer->stock, out_commands, err);
}

static wh_status_t compile(confirmer_t *confirmer, bool *out_compiles, wh_error_t *err) {
  wh_arena_t *arena = confirmer->arena;
  const wh_toolchain_t *toolchain = confirmer->subject.program->toolchain;
  wh_stock_commands_t commands;
  WH_TRY(spell(confirmer, &commands, err));
  const char *temporary = NULL;
  WH_TRY(wh_scratch_folder(arena, &temporary, err));
  *out_compiles = true;
  for (size_t i = 0; *out_compiles && i < commands.compiles.count; i++) {
    wh_command_t command = {commands.compiles.items[i], wh_toolchain_environment(arena, toolchain),
                            confirmer->folder};
    command.words.items[0] = toolchain->compiler;
    WH_PUSH(arena, command.environment, wh_string_format(arena, "TMPDIR=%s", temporary));
    wh_job_result_t result;
    WH_TRY(
        wh_job_capture(arena, command, confirmer->subject.limits, &result, &(wh_text_t){0}, err));
    *out_compiles = wh_job_succeeded(result);
  }
  return WH_OK;
}

static wh_status_t run_filter(const confirmer_t *confirmer, wh_strings_t words,
                              wh_execution_t *execution, wh_error_t *err) {
  wh_arena_t *arena = confirmer->arena;
  if (!wh_path_of_program(arena, words.items[0])) {
    execution->unreachable = "there is no awk";
    return WH_OK;
  }
  const char *printed = NULL;
  WH_TRY(wh_scratch_file(arena, "printed", execution->log, &printed, err));
  WH_PUSH(arena, words, printed);
  return wh_job_capture(arena, (wh_command_t){words}, confirmer->subject.limits, &execution->result,
                        &execution->log, err);
}

static wh_status_t run(confirmer_t *confirmer, wh_stock_test_t test, wh_execution_t *out_execution,
                       wh_error_t *err) {
  *out_execution = (wh_execution_t){0};
  confirmer->stock->test = test;
  wh_stock_commands_t commands;
  WH_TRY(spell(confirmer, &commands, err));
  wh_command_t command = {commands.run, .folder = confirmer->folder};
  const wh_toolchain_t *toolchain = confirmer->subject.program->toolchain;
  command.words.items[0] = confirmer->stock->is_timed
                               ? wh_benchmark_program(confirmer->arena, toolchain)
                               : toolchain->runtime;
  wh_status_t status = wh_runtime_launch(confirmer->arena, &confirmer->device_runner.runtime,
                                         &command, out_execution, err);
  if (status != WH_OK || !commands.filter.count || out_execution->unreachable) return status;
  return run_filter(confirmer, commands.filter, out_execution, err);
}

static wh_status_t show_failed_run(confirmer_t *confirmer, bool *out_shows, wh_error_t *err) {
  const wh_finding_t *finding = confirmer->reproducer->finding;
  wh_execution_t execution;
  WH_TRY(run(confirmer, (wh_stock_test_t){0}, &execution, err));
  // The commands only print the time, for the reader to compare.
  if (confirmer->stock->is_timed) {
    *out_shows = !execution.unreachable && wh_job_succeeded(execution.result);
    return WH_OK;
  }
  wh_finding_t shown =
      wh_device_runner_classify(confirmer->arena, &confirmer->device_runner, &execution);
  if (shown.class == WH_CLASS_PASS && execution.report.kind)
    shown = wh_finding_of_report(confirmer->arena, execution.report);
  wh_goal_t goal = {WH_GOAL_ALIKE, .failure = finding};
  *out_shows =
      !execution.unreachable && wh_goal_judge(&goal, &(wh_verdict_t){{&shown, 1}}, NULL) == WH_SAME;
  return WH_OK;
}

static wh_status_t show_mismatch(confirmer_t *confirmer, const char *compiled, bool *out_shows,
                                 wh_error_t *err) {
  wh_arena_t *arena = confirmer->arena;
  const wh_candidate_t *candidate = confirmer->reproducer->candidate;
  wh_verdict_t verdict = {.module = candidate->module, .output = compiled};
  wh_quick_run_t quick = {.calls = candidate->calls, .weights = confirmer->reproducer->weights};
  WH_TRY(wh_verdict_run_quickly(arena, &confirmer->subject, &quick, &verdict, err));
  wh_execution_t execution;
  WH_TRY(wh_runtime_call(arena, &confirmer->device_runner.runtime, compiled, candidate->module,
                         candidate->calls, &execution, err));
  if (execution.problem) return WH_OK;
  confirmer->got = execution.results;
  wh_stock_proposals_t proposals =
      wh_stock_propose(arena, wh_calls_outputs(arena, candidate->calls),
                       verdict.record->judgement.right, execution.results);
  for (size_t i = 0; !*out_shows && i < proposals.count; i++) {
    WH_TRY(run(confirmer, proposals.items[i].control, &execution, err));
    if (execution.unreachable || !wh_job_succeeded(execution.result)) continue;
    WH_TRY(run(confirmer, proposals.items[i].test, &execution, err));
    *out_shows = !wh_job_succeeded(execution.result) && wh_text_find(execution.log, DIFFERS);
  }
  return WH_OK;
}

wh_status_t wh_stock_confirm(wh_arena_t *arena, const wh_task_t *task,
                             const wh_reproducer_t *reproducer, const wh_stock_t **out_stock,
                             wh_arrays_t *out_got, wh_error_t *err) {
  *out_stock = NULL;
  confirmer_t confirmer = {arena,
                           task,
                           reproducer,
                           .plan = *task->subject.run,
                           .subject = task->subject,
                           .stock = WH_NEW(arena, wh_stock_t, 1)};
  // The user's answers are for the untouched file.
  confirmer.plan.exercise.expected.count = 0;
  confirmer.subject.run = &confirmer.plan;
  wh_entry_calls_t calls = confirmer.stock->calls = reproducer->candidate->calls;
  WH_TRY(copy_case(&confirmer, err));
  if (wh_device_runner_open(arena, &confirmer.subject, reproducer->weights->parameters.sources,
                            &confirmer.device_runner))
    return WH_OK;
  bool compiles = false;
  WH_TRY(compile(&confirmer, &compiles, err));
  if (!compiles) return WH_OK;
  const char *compiled = wh_path_join(arena, confirmer.folder, WH_STOCK_MODULE);
  WH_TRY(wh_calls_demote(arena, compiled, calls, &confirmer.stock->calls, err));
  bool shows = false;
  confirmer.stock->is_timed = reproducer->finding->class == WH_CLASS_SLOW;
  confirmer.stock->devices = confirmer.device_runner.runtime.devices;
  size_t orders = wh_subject_is_emulated(&confirmer.subject) ? 2 : 1;
  for (size_t order = 0; order < orders && !shows; order++) {
    confirmer.stock->is_reversed = confirmer.device_runner.runtime.emulation.is_reversed = order;
    WH_TRY(reproducer->finding->class == WH_CLASS_MISMATCH
               ? show_mismatch(&confirmer, compiled, &shows, err)
               : show_failed_run(&confirmer, &shows, err));
  }
  *out_got = confirmer.got;
  if (shows) *out_stock = confirmer.stock;
  return WH_OK;
}
