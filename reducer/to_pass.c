// reducer/to_pass.c: has MLIR write a local crash reproducer, and checks it with the opt tool.
#include "reducer/to_pass.h"

#include "base/console.h"
#include "base/janitor.h"
#include "reducer/output.h"
#include "runners/flags.h"

typedef struct {
  wh_arena_t *arena;
  const wh_task_t *task;
  const wh_reduction_t *reduction;
  wh_subject_t opt;
  wh_pieces_t module;
  const char *pipeline;  // As a flag.
} former_t;

static wh_status_t make_reproducer(const former_t *former, const char **out_path, wh_error_t *err) {
  wh_arena_t *arena = former->arena;
  const wh_task_t *task = former->task;
  const char *folder = NULL;
  WH_TRY(wh_scratch_folder(arena, &folder, err));
  *out_path = wh_path_join(arena, folder, "reproducer.mlir");
  wh_request_t request = {
      task->output,
      wh_flags_without(arena, former->reduction->result->flags, "^mlir-disable-threading$"),
      .limits = task->subject.limits};
  // The abort at a limit makes MLIR write the reproducer for a hang too.
  request.limits.wants_stack = true;
  wh_strings_extend(
      arena, &request.flags,
      WH_STRINGS("--mlir-disable-threading", "--mlir-pass-pipeline-local-reproducer",
                 wh_string_format(arena, "--mlir-pass-pipeline-crash-reproducer=%s", *out_path)));
  wh_run_t run;
  return wh_program_run(arena, task->subject.program, &request, &run, err);
}

// Printing it again drops the locations, which name whittle's temporary files.
static wh_status_t read_reproducer(former_t *former, const char *path, wh_error_t *err) {
  wh_arena_t *arena = former->arena;
  wh_case_t reproducer;
  WH_TRY(wh_case_load(arena, path, &reproducer, err));
  former->pipeline = wh_case_reproducer_flag(arena, &reproducer);
  wh_module_t *module = NULL;
  WH_TRY(wh_syntax_read(arena, &former->task->printer, path, reproducer.text, &module, err));
  wh_printed_t printed = wh_module_print(arena, module);
  WH_TRY(wh_syntax_print(arena, &former->task->printer, &printed, WH_CUSTOM, &former->module, err));
  WH_TRY(wh_file_write_pieces(path, former->module, err));
  former->opt.path = path;
  return wh_file_read(arena, path, &former->opt.text, err);
}

// The signatures may differ, since the culprit has been lowered to other ops.
static bool is_same_failure(wh_arena_t *arena, const wh_finding_t *a, const wh_finding_t *b) {
  return wh_class_is_failure(a->class) &&
         (wh_string_equal(a->signature, b->signature) ||
          wh_string_equal(wh_message_mask(arena, a->message), wh_message_mask(arena, b->message)));
}

static wh_status_t try_flags(former_t *former, wh_strings_t flags, wh_pass_form_t *form,
                             wh_error_t *err) {
  wh_arena_t *arena = former->arena;
  former->opt.flags = wh_strings_copy(arena, flags);
  WH_PUSH(arena, former->opt.flags, former->pipeline);
  wh_verdict_t verdict;
  WH_TRY(wh_verdict_reach(arena, &former->opt, &verdict, err));
  for (size_t i = 0; i < verdict.findings.count; i++) {
    const wh_finding_t *finding = &verdict.findings.items[i];
    if (!is_same_failure(arena, finding, &former->reduction->finding)) continue;
    form->path = wh_output_beside(arena, former->task, ".pass.mlir");
    form->command = wh_output_command(arena, former->opt.program, form->path, former->opt.flags);
    wh_case_content_t content = {former->opt.program, former->opt.flags, finding, former->module};
    return wh_output_write(former->task, form->path, &content, err);
  }
  return WH_OK;
}

wh_status_t wh_pass_form_write(wh_arena_t *arena, const wh_task_t *task,
                               const wh_reduction_t *reduction, wh_pass_form_t *out_form,
                               wh_error_t *err) {
  *out_form = (wh_pass_form_t){0};
  former_t former = {arena, task, reduction, task->subject};
  bool is_compiler = task->subject.program->kind == WH_IREE_COMPILE;
  if (is_compiler)
    WH_TRY(wh_program_of_opt(arena, task->subject.program->toolchain, &former.opt.program, err));
  wh_console_progress("finding the IR before the failing pass");
  const char *path = NULL;
  WH_TRY(make_reproducer(&former, &path, err));
  if (!wh_file_exists(path)) return WH_OK;
  wh_status_t status = read_reproducer(&former, path, err);
  // What one pass leaves for the next does not always parse.
  if (status == WH_INVALID || status == WH_LIMIT || (status == WH_OK && !former.pipeline))
    return WH_OK;
  WH_TRY(status);
  WH_TRY(try_flags(&former, (wh_strings_t){0}, out_form, err));
  // Some passes read the compiler's global flags.
  wh_strings_t flags = wh_flags_without(
      arena, reduction->result->flags, is_compiler ? "^(?!iree-)" : "^(?!" WH_FLAGS_THAT_PARSE ")");
  return out_form->path || !flags.count ? WH_OK : try_flags(&former, flags, out_form, err);
}
