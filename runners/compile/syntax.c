// runners/compile/syntax.c: converts between syntaxes, through the worker or an opt tool.
//
// Weights bypass MLIR wherever they can: it parses and prints a reference to a blob that it lacks.
#include "runners/compile/syntax.h"

#include <string.h>

#include "base/janitor.h"
#include "base/regex.h"
#include "ir/location.h"
#include "ir/text/bytecode.h"
#include "ir/text/parse.h"
#include "ir/text/resources.h"
#include "runners/compile/workers.h"
#include "runners/toolchain/flags.h"

static const char *const actions[] = {"generic", "custom", "bytecode"};

typedef struct {
  const char *name;  // For messages.
  wh_pieces_t input;
  wh_syntax_t syntax;
  const char *pipeline;
  bool keeps_locations;
} conversion_t;

bool wh_text_is_bytecode(wh_text_t text) {
  return wh_text_starts_with(text, WH_BYTECODE_MAGIC);
}

static wh_status_t start_embedded(wh_arena_t *arena, const wh_printer_t *printer,
                                  const conversion_t *conversion, wh_run_t *run, wh_error_t *err) {
  const char *folder = wh_path_folder(arena, run->input);
  run->log = wh_path_join(arena, folder, "log");
  run->output = wh_path_join(arena, folder, "output");
  const char *fields[WH_FIELD_COUNT] = {
      [WH_FIELD_ACTION] = actions[conversion->syntax],
      [WH_FIELD_INPUT] = run->input,
      [WH_FIELD_OUTPUT] = run->output,
      [WH_FIELD_LOG] = run->log,
      [WH_FIELD_TMPDIR] = folder,
      [WH_FIELD_PIPELINE] = conversion->pipeline,
  };
  return wh_workers_start(arena, printer->program->workers, (wh_strings_t){0}, fields,
                          printer->limits, &run->job, err);
}

static wh_status_t start_tool(wh_arena_t *arena, const wh_printer_t *printer,
                              const conversion_t *conversion, wh_run_t *run, wh_error_t *err) {
  const wh_program_t *tool = printer->program;
  if (tool->kind == WH_IREE_COMPILE) WH_TRY(wh_program_of_opt(arena, tool->toolchain, &tool, err));
  wh_request_t request = {.input = run->input, .limits = printer->limits};
  for (size_t i = 0; i < printer->flags.count; i++) {
    const char *flag = printer->flags.items[i];
    if (wh_regex_test("^" WH_FLAGS_THAT_PARSE, wh_flag_name(flag)))
      WH_PUSH(arena, request.flags, flag);
  }
  if (conversion->syntax == WH_GENERIC) {
    wh_strings_extend(arena, &request.flags,
                      WH_STRINGS("--mlir-print-op-generic", "--mlir-print-debuginfo"));
  }
  if (conversion->syntax == WH_BYTECODE) WH_PUSH(arena, request.flags, "--emit-bytecode");
  if (conversion->pipeline) {
    WH_PUSH(arena, request.flags,
            wh_string_format(arena, "--pass-pipeline=builtin.module(%s)", conversion->pipeline));
  }
  return wh_program_start(arena, tool, &request, run, err);
}

static wh_status_t explain(wh_arena_t *arena, const conversion_t *conversion, const wh_run_t *run,
                           wh_error_t *err) {
  wh_text_t log;
  WH_TRY(wh_file_read(arena, run->log, &log, err));
  wh_job_result_t result = wh_job_result(run->job);
  if (result.blames_disk) return wh_scratch_blame_disk(err);
  if (result.state != WH_JOB_EXITED) {
    return wh_error_set(err, WH_LIMIT, "MLIR %s while it read or printed %s",
                        result.state == WH_JOB_SIGNALLED ? "crashed" : "ran out of time or memory",
                        conversion->name);
  }
  wh_match_t match = {{wh_text_trim(log)}};
  wh_regex_find(wh_regex_of("^.*\\berror: .*(?=\\n *(.*)\\n *\\^|)"), log, &match);
  const char *line = wh_string_shorten(arena, match.groups[0], 300);
  // Some messages do not say what they are about, but MLIR quotes the line. A location can make
  // that a line of any other file.
  if (match.groups[1].size && wh_text_starts_with(match.groups[0], run->input))
    line =
        wh_string_format(arena, "%s, in: %s", line, wh_string_shorten(arena, match.groups[1], 100));
  line = wh_string_replace(arena, line, run->input, conversion->name);
  return wh_error_set(err, result.code == WH_WORKER_BROKEN ? WH_SYSTEM : WH_INVALID, "%s",
                      wh_string_replace(arena, line, " error: ", " "));
}

static wh_status_t run_conversion(wh_arena_t *files, const wh_printer_t *printer,
                                  const conversion_t *conversion, wh_run_t *run, wh_error_t *err) {
  const char *folder = NULL;
  WH_TRY(wh_scratch_folder(files, &folder, err));
  run->input = wh_path_join(files, folder, "input.mlir");
  WH_TRY(wh_file_write_pieces(run->input, conversion->input, err));
  if (printer->program->workers) WH_TRY(start_embedded(files, printer, conversion, run, err));
  if (!run->job) WH_TRY(start_tool(files, printer, conversion, run, err));
  WH_TRY(wh_job_wait(run->job, err));
  return wh_job_succeeded(wh_job_result(run->job)) ? WH_OK : explain(files, conversion, run, err);
}

static wh_status_t convert(wh_arena_t *arena, const wh_printer_t *printer, conversion_t conversion,
                           wh_text_t *out_text, wh_error_t *err) {
  wh_arena_t *files = wh_arena_create();
  wh_run_t run = {0};
  wh_status_t status = run_conversion(files, printer, &conversion, &run, err);
  if (status != WH_OK && run.job && wh_job_was_killed(wh_job_result(run.job))) {
    run = (wh_run_t){0};
    status = run_conversion(files, printer, &conversion, &run, err);
  }
  if (status == WH_OK) status = wh_file_read(arena, run.output, out_text, err);
  wh_arena_destroy(files);
  return status;
}

static wh_status_t read_module(wh_arena_t *arena, const wh_printer_t *printer,
                               conversion_t conversion, wh_resources_t resources,
                               wh_module_t **out_module, wh_error_t *err) {
  wh_text_t generic;
  WH_TRY(convert(arena, printer, conversion, &generic, err));
  if (wh_module_parse(arena, "its generic form", generic, resources, out_module, err) != WH_OK) {
    return wh_error_wrap(err, WH_LIMIT, "whittle cannot read %s", conversion.name);
  }
  if (conversion.keeps_locations) return WH_OK;
  wh_module_place_ops(*out_module);
  wh_module_drop_locations(*out_module);
  return WH_OK;
}

static wh_pieces_t one_piece(wh_arena_t *arena, wh_text_t text) {
  wh_pieces_t pieces = {0};
  WH_PUSH(arena, pieces, text);
  return pieces;
}

wh_status_t wh_syntax_read(wh_arena_t *arena, const wh_printer_t *printer, const char *name,
                           wh_text_t text, wh_module_t **out_module, wh_error_t *err) {
  wh_text_t body = text;
  wh_resources_t resources = {0};
  bool is_bytecode = wh_text_is_bytecode(text);
  if (!is_bytecode) wh_resources_split(arena, text, &body, &resources);
  if (!is_bytecode && wh_text_has_locations(body)) body = wh_text_blank_locations(arena, body);
  conversion_t conversion = {name, one_piece(arena, body), WH_GENERIC};
  WH_TRY(read_module(arena, printer, conversion, resources, out_module, err));
  for (size_t i = 0; is_bytecode && i < (*out_module)->ops.count; i++) {
    (*out_module)->ops.items[i]->line = 0;
  }
  return WH_OK;
}

wh_status_t wh_syntax_read_located(wh_arena_t *arena, const wh_printer_t *printer, wh_text_t text,
                                   wh_module_t **out_module, wh_error_t *err) {
  wh_resources_t resources = {0};
  if (!wh_text_is_bytecode(text)) wh_resources_split(arena, text, &text, &resources);
  conversion_t conversion = {"the module", one_piece(arena, text), WH_GENERIC,
                             .keeps_locations = true};
  return read_module(arena, printer, conversion, resources, out_module, err);
}

wh_status_t wh_syntax_read_back(wh_arena_t *arena, const wh_printer_t *printer,
                                const wh_printed_t *printed, wh_text_t body,
                                wh_module_t **out_module, wh_error_t *err) {
  conversion_t conversion = {"the printed module", one_piece(arena, body), WH_GENERIC};
  return read_module(arena, printer, conversion, printed->resources, out_module, err);
}

wh_status_t wh_syntax_transform(wh_arena_t *arena, const wh_printer_t *printer,
                                const wh_printed_t *printed, const char *pipeline,
                                wh_module_t **out_module, wh_error_t *err) {
  conversion_t conversion = {"the module", printed->body, WH_GENERIC, pipeline};
  return read_module(arena, printer, conversion, printed->resources, out_module, err);
}

wh_status_t wh_syntax_print(wh_arena_t *arena, const wh_printer_t *printer,
                            const wh_printed_t *printed, wh_syntax_t syntax,
                            wh_pieces_t *out_pieces, wh_error_t *err) {
  bool is_text = syntax != WH_BYTECODE;
  conversion_t conversion = {"the module",
                             is_text ? printed->body : wh_printed_pieces(arena, printed), syntax};
  wh_text_t text;
  WH_TRY(convert(arena, printer, conversion, &text, err));
  if (!is_text) {
    *out_pieces = one_piece(arena, text);
    return WH_OK;
  }
  // Printers differ in their last blank lines, and some add an empty trailer.
  wh_resources_t none;
  wh_resources_split(arena, text, &text, &none);
  *out_pieces = one_piece(arena, wh_text_trim(text));
  WH_PUSH(arena, *out_pieces, wh_text_of("\n"));
  wh_resources_print(arena, printed->resources, out_pieces);
  return WH_OK;
}
