// oracle/passes/change.c: compares the IR around a pass, and runs that pass alone.
#include "oracle/passes/change.h"

#include <git2.h>

#include "base/clock.h"
#include "base/encoding.h"
#include "base/file.h"
#include "base/janitor.h"
#include "base/regex.h"
#include "runners/toolchain/flags.h"

// Gives no text if MLIR refuses the module: what one pass leaves for the next does not always
// parse.
static wh_status_t print_custom(const wh_pipeline_t *pipeline, const wh_module_t *module,
                                wh_text_t *out_text, wh_error_t *err) {
  wh_arena_t *arena = pipeline->arena;
  *out_text = (wh_text_t){0};
  if (!module) return WH_OK;
  wh_printer_t printer = wh_subject_printer(pipeline->inquiry.device_runner.subject);
  wh_printed_t printed = wh_module_print(arena, wh_module_clone(arena, module));
  wh_pieces_t pieces;
  wh_status_t status = wh_syntax_print(arena, &printer, &printed, WH_CUSTOM, &pieces, err);
  if (status != WH_OK) return status == WH_INTERRUPTED || status == WH_SYSTEM ? status : WH_OK;
  wh_buffer_t whole = {.arena = arena};
  for (size_t i = 0; i < pieces.count; i++) wh_buffer_append(&whole, pieces.items[i]);
  *out_text = wh_buffer_text(&whole);
  return WH_OK;
}

typedef struct {
  wh_arena_t *arena;
  WH_LIST(wh_text_t) sides[2];  // The lines before, and after.
  wh_strings_t changed;
  wh_strings_t minor;  // Constants and aliases come and go with any change, and say little of it.
} differ_t;

// One new op renumbers all the values after it, so their names are left out of the comparison.
static const char *split_lines(differ_t *differ, size_t side, wh_text_t text) {
  const wh_regex_t *names = wh_regex_of("(?m)^ +|(?<=%|#map|\\^bb)[\\w$.-]*");
  const char *plain =
      wh_regex_replace(differ->arena, names, wh_string_copy(differ->arena, text), "");
  for (wh_text_t line; wh_text_next_line(&text, &line);)
    WH_PUSH(differ->arena, differ->sides[side], line);
  return plain;
}

static int take_line(const git_diff_delta *delta, const git_diff_hunk *hunk,
                     const git_diff_line *line, void *context) {
  (void)delta, (void)hunk;
  differ_t *differ = context;
  bool is_new = line->origin == GIT_DIFF_LINE_ADDITION;
  size_t number = (size_t)(is_new ? line->new_lineno : line->old_lineno) - 1;
  if ((!is_new && line->origin != GIT_DIFF_LINE_DELETION) || number >= differ->sides[is_new].count)
    return 0;
  const char *text =
      wh_string_printable(differ->arena, wh_text_trim(differ->sides[is_new].items[number]));
  bool is_minor =
      wh_regex_test("\\A(?:#|\\}?\\z|%\\S+ = (?:arith|torch|llvm\\.mlir)\\.constant)", text);
  wh_strings_t *lines = is_minor ? &differ->minor : &differ->changed;
  WH_PUSH(differ->arena, *lines, wh_string_format(differ->arena, "%c %s", line->origin, text));
  return 0;
}

static wh_strings_t changed_lines(wh_arena_t *arena, wh_text_t before, wh_text_t after) {
  differ_t differ = {arena};
  wh_text_t old = wh_text_of(split_lines(&differ, 0, before));
  wh_text_t new = wh_text_of(split_lines(&differ, 1, after));
  git_libgit2_init();
  git_diff_buffers(old.data, old.size, NULL, new.data, new.size, NULL, NULL, NULL, NULL, NULL,
                   take_line, &differ);
  git_libgit2_shutdown();
  return differ.changed.count ? differ.changed : differ.minor;
}

static wh_status_t try_alone(const wh_pipeline_t *pipeline, const wh_pass_step_t *step,
                             double deadline, const wh_program_t *opt, wh_strings_t flags,
                             wh_pass_change_t *change, wh_error_t *err) {
  wh_arena_t *arena = pipeline->arena;
  wh_request_t request = {.flags = wh_strings_copy(arena, flags),
                          .limits = pipeline->inquiry.device_runner.subject->limits};
  WH_PUSH(arena, request.flags, "--mlir-print-op-generic");
  WH_TRY(wh_scratch_file(arena, "pass.mlir", change->before, &request.input, err));
  wh_run_t run;
  WH_TRY(wh_program_run(arena, opt, &request, &run, err));
  if (!wh_job_succeeded(wh_job_result(run.job))) return WH_OK;
  wh_text_t output;
  WH_TRY(wh_file_read(arena, run.output, &output, err));
  wh_ir_judgement_t judgement;
  WH_TRY(
      wh_pipeline_judge_text(pipeline, step, output, deadline - wh_clock_now(), &judgement, err));
  if (judgement.standing != WH_IR_WRONG) return WH_OK;
  change->opt = opt;
  change->flags = flags;
  return WH_OK;
}

static const wh_module_t *module_before(const wh_pipeline_t *pipeline, const wh_pass_step_t *step) {
  return step == pipeline->steps.items
             ? pipeline->inquiry.reference.module
             : wh_pipeline_read(pipeline->arena, pipeline, step[-1].dump.text);
}

wh_status_t wh_pass_change_find(const wh_pipeline_t *pipeline, const wh_pass_step_t *step,
                                wh_pass_change_t *out_change, wh_error_t *err) {
  wh_arena_t *arena = pipeline->arena;
  *out_change = (wh_pass_change_t){0};
  wh_text_t after;
  WH_TRY(print_custom(pipeline, module_before(pipeline, step), &out_change->before, err));
  WH_TRY(print_custom(pipeline, wh_pipeline_read(arena, pipeline, step->dump.text), &after, err));
  if (out_change->before.size && after.size)
    out_change->lines = changed_lines(arena, out_change->before, after);
  return WH_OK;
}

wh_status_t wh_pass_change_repeat(const wh_pipeline_t *pipeline, const wh_pass_step_t *step,
                                  double deadline, wh_pass_change_t *change, wh_error_t *err) {
  wh_arena_t *arena = pipeline->arena;
  const char *alone = change->before.size
                          ? wh_dump_pipeline(arena, &step->dump, module_before(pipeline, step))
                          : NULL;
  if (!alone) return WH_OK;
  const wh_subject_t *subject = pipeline->inquiry.device_runner.subject;
  const wh_program_t *opt = subject->program;
  if (wh_subject_is_compile(subject)) WH_TRY(wh_program_of_opt(arena, opt->toolchain, &opt, err));
  WH_TRY(try_alone(pipeline, step, deadline, opt, wh_strings_copy(arena, WH_STRINGS(alone)), change,
                   err));
  wh_strings_t flags = wh_flags_for_one_pass(arena, subject->program, subject->flags);
  if (change->opt || !flags.count) return WH_OK;
  WH_PUSH(arena, flags, alone);
  return try_alone(pipeline, step, deadline, opt, flags, change, err);
}

wh_strings_t wh_flags_for_one_pass(wh_arena_t *arena, const wh_program_t *program,
                                   wh_strings_t flags) {
  bool is_compiler = program->kind == WH_IREE_COMPILE;
  return wh_flags_without(arena, flags,
                          is_compiler ? "^(?!iree-)" : "^(?!" WH_FLAGS_THAT_PARSE ")");
}
