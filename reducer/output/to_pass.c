// reducer/output/to_pass.c: gets the IR and the pass from the compiler, and checks them with the
// opt tool.
#include "reducer/output/to_pass.h"

#include "base/event.h"
#include "base/janitor.h"
#include "oracle/passes/change.h"
#include "oracle/passes/dumps.h"
#include "oracle/probe.h"
#include "reducer/output/case_file.h"
#include "runners/toolchain/flags.h"

typedef struct {
  wh_arena_t *arena;
  const wh_task_t *task;
  const wh_reduction_t *reduction;
  wh_subject_t opt;
  wh_pieces_t module;
  const char *pipeline;  // As a flag.
} former_t;

static wh_status_t run_result(const former_t *former, wh_strings_t more_flags, wh_run_t *out_run,
                              wh_error_t *err) {
  wh_arena_t *arena = former->arena;
  const wh_task_t *task = former->task;
  wh_request_t request = {
      task->output,
      wh_flags_without(arena, former->reduction->result->flags, "^mlir-disable-threading$"),
      .limits = task->subject.limits};
  WH_PUSH(arena, request.flags, "--mlir-disable-threading");
  wh_strings_extend(arena, &request.flags, more_flags);
  return wh_program_run(arena, task->subject.program, &request, out_run, err);
}

// Printing it again drops the locations, which name whittle's temporary files.
static wh_status_t take_module(former_t *former, wh_text_t text, wh_module_t **out_module,
                               wh_error_t *err) {
  wh_arena_t *arena = former->arena;
  const wh_printer_t *printer = &former->task->printer;
  WH_TRY(wh_syntax_read(arena, printer, "the IR before the pass", text, out_module, err));
  wh_printed_t printed = wh_module_print(arena, *out_module);
  WH_TRY(wh_syntax_print(arena, printer, &printed, WH_CUSTOM, &former->module, err));
  WH_TRY(wh_scratch_file(arena, "pass.mlir", wh_text_of(""), &former->opt.path, err));
  WH_TRY(wh_file_write_pieces(former->opt.path, former->module, err));
  return wh_file_read(arena, former->opt.path, &former->opt.text, err);
}

// A local reproducer has the pass's options too, but iree-compile writes none when it dies.
static wh_status_t from_reproducer(former_t *former, wh_error_t *err) {
  wh_arena_t *arena = former->arena;
  const char *folder = NULL;
  WH_TRY(wh_scratch_folder(arena, &folder, err));
  const char *path = wh_path_join(arena, folder, "reproducer.mlir");
  wh_run_t run;
  WH_TRY(run_result(
      former,
      WH_STRINGS("--mlir-pass-pipeline-local-reproducer",
                 wh_string_format(arena, "--mlir-pass-pipeline-crash-reproducer=%s", path)),
      &run, err));
  wh_case_t reproducer;
  if (!wh_file_exists(path)) return WH_OK;
  WH_TRY(wh_case_load_own(arena, path, &reproducer, err));
  former->pipeline = wh_case_reproducer_flag(arena, &reproducer);
  wh_module_t *module = NULL;
  return take_module(former, reproducer.text, &module, err);
}

static wh_status_t from_last_dump(former_t *former, wh_error_t *err) {
  wh_arena_t *arena = former->arena;
  wh_run_t run;
  WH_TRY(run_result(
      former, WH_STRINGS("--mlir-print-ir-before-all", "--mlir-print-ir-module-scope"), &run, err));
  wh_text_t log;
  WH_TRY(wh_file_read(arena, run.log, &log, err));
  wh_dumps_t dumps = wh_dumps_read(arena, log);
  if (!dumps.count) return WH_OK;
  const wh_dump_t *last = WH_END(dumps) - 1;
  wh_module_t *module = NULL;
  WH_TRY(take_module(former, last->text, &module, err));
  former->pipeline = wh_dump_pipeline(arena, last, module);
  return WH_OK;
}

static wh_status_t try_flags(former_t *former, wh_strings_t flags, wh_pass_form_t *form,
                             wh_error_t *err) {
  wh_arena_t *arena = former->arena;
  former->opt.flags = wh_strings_copy(arena, flags);
  WH_PUSH(arena, former->opt.flags, former->pipeline);
  wh_verdict_t verdict;
  WH_TRY(wh_probe(arena, &former->opt, NULL, &verdict, err));
  // The signatures may differ, since the culprit has been lowered to other ops.
  wh_goal_t goal = {WH_GOAL_ALIKE, .failure = &former->reduction->finding};
  const wh_finding_t *finding = NULL;
  if (wh_goal_judge(&goal, &verdict, &finding) != WH_SAME) return WH_OK;
  form->path = wh_output_free_path(arena, former->task, ".pass.mlir");
  form->command = wh_output_command(arena, former->opt.program, form->path, former->opt.flags);
  wh_case_content_t content = {former->opt.program, former->opt.flags, finding, former->module};
  return wh_output_write(former->task, form->path, &content, err);
}

wh_status_t wh_pass_form_write(wh_arena_t *arena, const wh_task_t *task,
                               const wh_reduction_t *reduction, wh_pass_form_t *out_form,
                               wh_error_t *err) {
  *out_form = (wh_pass_form_t){0};
  former_t former = {arena, task, reduction, task->subject};
  bool is_compiler = task->subject.program->kind == WH_IREE_COMPILE;
  if (is_compiler)
    WH_TRY(wh_program_of_opt(arena, task->subject.program->toolchain, &former.opt.program, err));
  wh_event_step("finding the IR before the failing pass");
  const wh_class_row_t *class = &wh_classes[reduction->finding.class];
  bool dies = class->is_failure && !class->has_diagnostic;
  wh_status_t status = dies ? from_last_dump(&former, err) : from_reproducer(&former, err);
  // What one pass leaves for the next does not always parse.
  if (status == WH_INVALID || status == WH_LIMIT || (status == WH_OK && !former.pipeline))
    return WH_OK;
  WH_TRY(status);
  WH_TRY(try_flags(&former, (wh_strings_t){0}, out_form, err));
  wh_strings_t flags =
      wh_flags_for_one_pass(arena, task->subject.program, reduction->result->flags);
  return out_form->path || !flags.count ? WH_OK : try_flags(&former, flags, out_form, err);
}
