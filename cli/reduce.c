// cli/reduce.c: `whittle reduce`: from options to a task.
#include "reducer/reduce.h"

#include <math.h>
#include <unistd.h>

#include "base/console.h"
#include "base/machine.h"
#include "base/writer.h"
#include "cli/commands.h"
#include "cli/reduce_report.h"
#include "ir/text/parse.h"
#include "reducer/search/guard.h"

static wh_status_t check_combination(const wh_options_t *options, wh_error_t *err) {
  const char *problem = NULL;
  if (!!options->same_as + !!options->match + !!options->script + (options->slower_than > 0) > 1) {
    problem = "give only one of --same-as, --match, --slower-than and --test";
  } else if (!options->script && (options->is_inverted || options->script_arguments.count)) {
    problem = "--invert and --test-arg need --test";
  } else if (options->script && (options->good || options->wants_pass_form)) {
    problem =
        "--good and --to-pass need to know the compiler's command, so they do not go with --test";
  } else if (wh_string_equal(options->output, "-")) {
    problem = "-o needs a file, which holds the best result so far while whittle works";
  }
  return problem ? wh_error_set(err, WH_INVALID, "%s", problem) : WH_OK;
}

static wh_status_t choose_output(wh_arena_t *arena, const wh_options_t *options, wh_task_t *task,
                                 wh_error_t *err) {
  const char *stem =
      wh_regex_replace(arena, wh_regex_of("\\.mlir(bc)?\\z"), wh_path_name(task->source->path), "");
  task->output = options->output ? options->output
                                 : wh_string_format(arena, "%s.reduced.mlir%s", stem,
                                                    task->syntax == WH_BYTECODE ? "bc" : "");
  WH_TRY(wh_writer_check_named(err));
  if (!options->output && wh_writer_check(task->output, err) != WH_OK)
    return wh_error_advise(err, WH_INVALID, "move it, or name the output with -o");
  if (wh_file_exists(task->output) && !wh_file_is_regular(task->output))
    return wh_error_set(err, WH_INVALID, "cannot write '%s': it is not a plain file", task->output);
  if (access(wh_path_folder(arena, task->output), W_OK | X_OK) == 0) return WH_OK;
  return wh_error_system(err, "cannot write '%s'", task->output);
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

static wh_status_t prepare_script(wh_arena_t *arena, const wh_options_t *options, wh_setup_t *setup,
                                  wh_task_t *task, wh_error_t *err) {
  const wh_program_t *script = NULL;
  if (wh_program_find(arena, WH_SCRIPT, options->script, &script, err) != WH_OK) return WH_INVALID;
  task->syntax = syntax_of(setup->source.text);
  if (task->syntax != WH_GENERIC || options->tool || options->iree) {
    WH_TRY(wh_setup_choose_printer(arena, options, setup, err));
    task->printer = wh_subject_printer(&setup->subject);
  }
  setup->doubt = NULL;
  setup->subject.run = NULL;
  task->subject = setup->subject;
  task->subject.program = script;
  task->subject.flags = options->script_arguments;
  task->goal.kind = options->is_inverted ? WH_GOAL_INVERTED_SCRIPT : WH_GOAL_SCRIPT;
  return WH_OK;
}

static wh_status_t prepare_compiler(wh_arena_t *arena, const wh_options_t *options,
                                    wh_setup_t *setup, wh_task_t *task, wh_error_t *err) {
  task->goal.text = options->match ? options->match : options->same_as;
  if (options->match) {
    task->goal.kind = WH_GOAL_MATCH;
    WH_TRY(wh_regex_compile(arena, options->match, &task->goal.regex, err));
  }
  if (options->slower_than > 0) {
    task->goal.kind = WH_GOAL_SLOW;
    setup->subject.limits.seconds = options->slower_than;
  }
  WH_TRY(wh_setup_choose_program(arena, options, setup, err));
  task->subject = setup->subject;
  task->printer = wh_subject_printer(&task->subject);
  task->syntax = WH_CUSTOM;
  return options->good ? wh_guard_name(arena, options->good, task, err) : WH_OK;
}

wh_status_t wh_command_reduce(wh_arena_t *arena, const wh_options_t *options, int *out_code,
                              wh_error_t *err) {
  if (options->wants_pass_list) {
    wh_report_passes(options->wants_json);
    return WH_OK;
  }
  WH_TRY(check_combination(options, err));
  wh_setup_t setup;
  wh_task_t task = {.source = &setup.source,
                    .goal = {.kept = options->kept, .lacking = options->lacking},
                    .chosen_passes = options->chosen_passes,
                    .skipped_passes = options->skipped_passes,
                    .jobs = options->jobs ? options->jobs : wh_machine_cores(),
                    .repeats = WH_MAX(options->repeats, 1),
                    .started = wh_clock_now(),
                    .is_fresh = options->is_fresh,
                    .wants_explanation = !options->skips_explanation};
  task.deadline = options->time_limit > 0 ? task.started + options->time_limit : INFINITY;
  WH_TRY(wh_setup_load(arena, options, &setup, err));
  WH_TRY((options->script ? prepare_script : prepare_compiler)(arena, options, &setup, &task, err));
  WH_TRY(choose_output(arena, options, &task, err));

  wh_reduction_t reduction;
  WH_TRY(wh_reduce(arena, &task, &reduction, err));
  WH_TRY(wh_setup_review(arena, options, &setup, &reduction.baseline.verdict, err));
  wh_reduce_report_t report = {options, &setup, &task, &reduction};
  if (options->wants_pass_form && reduction.ending == WH_ENDED_DONE) {
    WH_TRY(wh_pass_form_write(arena, &task, &reduction, &report.pass_form, err));
    if (!report.pass_form.path)
      wh_console_note("no single pass shows this failure by itself, so --to-pass wrote nothing");
  }
  *out_code = wh_report_reduction(arena, &report);
  return WH_OK;
}
