// cli/reduce.c: `whittle reduce`: from options to a task.
#include "reducer/reduce.h"

#include <math.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/event.h"
#include "base/machine.h"
#include "base/writer.h"
#include "cli/commands.h"
#include "cli/reduce_report.h"
#include "ir/text/parse.h"
#include "reducer/output/case_file.h"
#include "reducer/search/guard.h"
#include "study/study.h"

static wh_status_t check_combination(const wh_options_t *options, wh_error_t *err) {
  const char *problem = NULL;
  if (!!options->same_as + !!options->match + !!options->script + (options->slower_than > 0) > 1) {
    problem = "give only one of --same-as, --match, --slower-than and --test";
  } else if (!options->script && (options->is_inverted || options->script_arguments.count)) {
    problem = "--invert and --test-arg need --test";
  } else if (options->script && (options->good || options->wants_pass_form)) {
    problem =
        "--good and --to-pass need to know the compiler's command, so they do not go with --test";
  } else if (options->script && options->judges_speed) {
    problem = "give only one of --speed and --test";
  } else if (wh_string_equal(options->output, "-")) {
    problem = "-o needs a file, which holds the best result so far while whittle works";
  }
  return problem ? wh_error_set(err, WH_INVALID, "%s", problem) : WH_OK;
}

static wh_status_t check_can_write(wh_arena_t *arena, const char *path, wh_error_t *err) {
  if (wh_file_exists(path) && !wh_file_is_regular(path))
    return wh_error_set(err, WH_INVALID, "cannot write '%s': it is not a plain file", path);
  if (access(wh_path_folder(arena, path), W_OK | X_OK) == 0) return WH_OK;
  return wh_error_system(err, "cannot write '%s'", path);
}

static wh_status_t choose_output(wh_arena_t *arena, const wh_options_t *options, wh_task_t *task,
                                 wh_model_file_t *out_model, wh_error_t *err) {
  const char *stem = wh_regex_replace(arena, wh_regex_of("\\.mlir(bc)?\\z"),
                                      wh_path_name(task->subject.source->path), "");
  task->output = options->output ? options->output
                                 : wh_string_format(arena, "%s.reduced.mlir%s", stem,
                                                    task->syntax == WH_BYTECODE ? "bc" : "");
  WH_TRY(wh_writer_check_named(err));
  if (!options->output && wh_writer_check(task->output, err) != WH_OK)
    return wh_error_advise(err, WH_INVALID, "move it, or name the output with -o");
  WH_TRY(check_can_write(arena, task->output, err));
  WH_TRY(wh_model_file_plan(arena, &task->subject, task->output, out_model, err));
  if (out_model->path) task->output = wh_writer_free_path(arena, out_model->path, ".mlir");
  return WH_OK;
}

static wh_syntax_t syntax_of(wh_text_t text) {
  if (wh_text_is_bytecode(text)) return WH_BYTECODE;
  wh_arena_t *arena = wh_arena_create();
  wh_module_t *module = NULL;
  wh_error_t ignored;
  bool is_generic =
      wh_module_parse(arena, "", text, (wh_resources_t){0}, &module, &ignored) == WH_OK;
  wh_arena_destroy(arena);
  return is_generic ? WH_GENERIC : WH_CUSTOM;
}

static wh_task_t task_of(const wh_options_t *options, const wh_subject_t *subject) {
  wh_task_t task = wh_task_make(subject, NULL, wh_options_jobs(options), options->time_limit);
  task.kept = options->kept;
  task.lacking = options->lacking;
  task.chosen_passes = options->chosen_passes;
  task.skipped_passes = options->skipped_passes;
  task.repeats = WH_MAX(options->repeats, 1);
  task.is_fresh = options->is_fresh;
  return task;
}

// The setup's program, if it needs one, only reads and prints.
static wh_status_t prepare_script(wh_arena_t *arena, const wh_options_t *options, wh_setup_t *setup,
                                  wh_task_t *out_task, wh_error_t *err) {
  WH_TRY(wh_setup_load_to_read(arena, options, setup, err));
  const wh_program_t *script = NULL;
  if (wh_program_find_script(arena, options->script, options->script_arguments,
                             options->is_inverted, &script, err) != WH_OK)
    return WH_INVALID;
  setup->subject.run = NULL;
  wh_syntax_t syntax = syntax_of(setup->subject.text);
  if (syntax != WH_GENERIC || options->tool || options->iree)
    WH_TRY(wh_setup_open(arena, options, setup, err));
  *out_task = task_of(options, &setup->subject);
  out_task->syntax = syntax;
  out_task->subject.program = script;
  out_task->subject.flags = (wh_strings_t){0};
  return WH_OK;
}

static wh_status_t prepare_compiler(wh_arena_t *arena, const wh_options_t *options,
                                    wh_setup_t *setup, wh_task_t *out_task, wh_error_t *err) {
  WH_TRY(wh_setup_load(arena, options, setup, err));
  wh_goal_t goal = {WH_GOAL_SIGNATURE, options->same_as};
  if (options->match) {
    goal = (wh_goal_t){WH_GOAL_MATCH, options->match};
    WH_TRY(wh_regex_compile(arena, options->match, &goal.regex, err));
  }
  if (options->slower_than > 0) {
    goal.kind = WH_GOAL_SLOW;
    setup->subject.limits.seconds = options->slower_than;
  }
  WH_TRY(wh_setup_open(arena, options, setup, err));
  *out_task = task_of(options, &setup->subject);
  out_task->goal = goal;
  out_task->wants_triggers = !options->skips_explanation;
  return options->good ? wh_task_name_good(arena, options->good, out_task, err) : WH_OK;
}

static wh_status_t find_pass(wh_arena_t *arena, wh_reduction_t *reduction,
                             wh_reduce_report_t *report, wh_error_t *err) {
  const wh_task_t *task = report->task;
  if (reduction->finding.class == WH_CLASS_MISMATCH) {
    wh_subject_t *result = WH_NEW(arena, wh_subject_t, 1);
    WH_TRY(wh_reproducer_open(arena, task->output, &task->subject, WH_RUN_ALWAYS, result, err));
    WH_TRY(wh_guilty_pass_of_case(arena, result, wh_output_free_path(arena, task, ".pass.mlir"), 0,
                                  &reduction->finding, &report->guilty, err));
  } else {
    WH_TRY(wh_pass_form_write(arena, task, reduction, &report->pass_form, err));
  }
  if (!report->pass_form.path && !report->guilty.path)
    wh_event_note("no single pass shows this failure by itself, so --to-pass wrote nothing");
  return WH_OK;
}

wh_status_t wh_command_reduce(wh_arena_t *arena, const wh_options_t *options, int *out_code,
                              wh_error_t *err) {
  if (options->wants_pass_list) {
    wh_report_passes(options->wants_json);
    return WH_OK;
  }
  WH_TRY(check_combination(options, err));
  wh_setup_t setup;
  wh_task_t task;
  double started = wh_clock_now();
  WH_TRY((options->script ? prepare_script : prepare_compiler)(arena, options, &setup, &task, err));
  // Importing the file, and choosing its part, count too.
  task.deadline -= task.started - started;
  task.started = started;
  wh_model_file_t model = {0};
  WH_TRY(choose_output(arena, options, &task, &model, err));

  wh_reduction_t reduction;
  WH_TRY(wh_reduce(arena, &task, &reduction, err));
  WH_TRY(wh_setup_save_log(options, &reduction.baseline.verdict, err));
  wh_reduce_report_t report = {options, &setup, &task, &reduction, &model};
  if (options->wants_pass_form && reduction.ending == WH_ENDED_DONE)
    WH_TRY(find_pass(arena, &reduction, &report, err));
  if (model.path && wh_reduction_has_result(&reduction))
    WH_TRY(wh_model_file_write(arena, &task, &reduction, &model, err));
  *out_code = wh_report_reduction(arena, &report);
  return WH_OK;
}
