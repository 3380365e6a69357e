// oracle/lowering.c: stops the compiler early, and reads what it has made.
#include "oracle/lowering.h"

#include "ir/resources.h"
#include "runners/flags.h"

// Older releases leave the weights out of what they print.
static wh_status_t read_output(wh_arena_t *arena, const wh_subject_t *subject,
                               const wh_module_t *source, const char *path,
                               wh_module_t **out_module, wh_error_t *err) {
  wh_text_t text;
  WH_TRY(wh_file_read(arena, path, &text, err));
  wh_printed_t printed = {0};
  wh_resources_split(arena, text, &text, &printed.resources);
  wh_resources_t own = source->definitions->resources;
  for (size_t i = 0; i < own.count; i++) WH_PUSH(arena, printed.resources, own.items[i]);
  wh_printer_t printer = wh_subject_printer(subject);
  return wh_syntax_read_back(arena, &printer, &printed, text, out_module, err);
}

wh_status_t wh_lower(wh_arena_t *arena, const wh_subject_t *subject, const wh_module_t *source,
                     wh_invocations_t calls, const char *phase, wh_lowering_t *out_lowering,
                     wh_error_t *err) {
  *out_lowering = (wh_lowering_t){0};
  wh_request_t request = {subject->path,
                          wh_flags_without(arena, subject->flags, "^mlir-(elide|print)"), phase,
                          subject->limits};
  wh_run_t run;
  WH_TRY(wh_program_run(arena, subject->program, &request, &run, err));
  if (!wh_job_succeeded(wh_job_result(run.job))) return WH_OK;
  wh_module_t *module = NULL;
  wh_status_t status = read_output(arena, subject, source, run.output, &module, err);
  for (size_t i = 0; status == WH_OK && i < calls.count; i++) {
    wh_invocation_t call = calls.items[i];
    status = wh_entry_find(arena, module, call.entry.name, &call.entry, err);
    if (status == WH_OK) status = wh_entry_check_count(arena, &call.entry, call.inputs.count, err);
    WH_PUSH(arena, out_lowering->calls, call);
  }
  if (status == WH_OK) out_lowering->module = module;
  return status == WH_INTERRUPTED || status == WH_SYSTEM ? status : WH_OK;
}
