// cli/setup_source.c: reads the user's file, and settles which module in it is meant.
#include "base/console.h"
#include "base/machine.h"
#include "cases/command.h"
#include "cli/setup.h"
#include "oracle/worst_part.h"
#include "runners/compile/importer.h"
#include "runners/device/devices.h"

static wh_status_t plan_run(wh_arena_t *arena, const wh_options_t *options, wh_setup_t *setup,
                            wh_error_t *err) {
  if (options->forbids_running && options->wants_run)
    return wh_error_set(err, WH_INVALID, "give only one of --run and --no-run");
  if (options->against && options->exercise.expected.count)
    return wh_error_set(err, WH_INVALID, "give only one of --against and --expected");
  if (options->via && wh_strings_contain(options->devices, WH_DEVICE_HIP_EMULATED))
    return wh_error_set(err, WH_INVALID, "the emulated GPU runs here, so it takes no --run-via");
  if (options->forbids_running) return WH_OK;
  wh_run_plan_t typed = {options->exercise,
                         options->devices,
                         .is_strict = options->is_strict,
                         .threads = options->jobs ? options->jobs : wh_machine_cores(),
                         .atol = options->atol,
                         .rtol = options->rtol};
  if (options->via) WH_TRY(wh_command_split(arena, options->via, &typed.via, err));
  return wh_run_plan_make(arena, &setup->source, typed,
                          options->wants_run || options->against || options->via,
                          &setup->subject.run, err);
}

static wh_limits_t limits_of(const wh_options_t *options, const wh_case_t *source) {
  return wh_limits_complete((wh_limits_t){options->timeout > 0 ? options->timeout : source->timeout,
                                          (size_t)(WH_MIN(options->megabytes, 1e12) * (1 << 20))});
}

static wh_status_t make_subject(wh_arena_t *arena, const wh_options_t *options, wh_setup_t *setup,
                                wh_error_t *err) {
  const wh_case_t *source = &setup->source;
  setup->subject = (wh_subject_t){source->name, source->path, source->text,
                                  .limits = limits_of(options, source), .generates_weights = true};
  WH_TRY(plan_run(arena, options, setup, err));
  return wh_rules_load(arena, options->rules, &setup->subject.rules, err);
}

static wh_status_t import_model(wh_arena_t *arena, const wh_options_t *options, wh_setup_t *setup,
                                wh_error_t *err) {
  wh_case_t *source = &setup->source;
  const wh_toolchain_t *toolchain = NULL;
  WH_TRY(wh_setup_open_toolchain(arena, options, setup, &toolchain, err));
  wh_importer_t importer = {0};
  WH_TRY(wh_importer_prepare(arena, toolchain, &importer, err));
  if (importer.problem) return wh_error_set(err, WH_UNAVAILABLE, "%s", importer.problem);
  wh_console_progress("importing %s", source->name);
  wh_limits_t limits = limits_of(options, source);
  limits.seconds = wh_seconds_to_read(limits);
  wh_import_t imported;
  WH_TRY(wh_importer_run(arena, &importer, source->path, limits, &imported, err));
  if (!imported.module) {
    return wh_error_set(err, WH_INVALID, "%s: iree-import-onnx of IREE %s cannot import it: %s",
                        source->name, toolchain->name, imported.message);
  }
  wh_console_note("%s: lines are those of what iree-import-onnx of IREE %s makes of it",
                  source->name, toolchain->name);
  return wh_case_take_import(arena, source, imported.module, err);
}

static wh_status_t open_source(wh_arena_t *arena, const wh_options_t *options,
                               wh_setup_t *out_setup, wh_error_t *err) {
  *out_setup = (wh_setup_t){0};
  if (options->operands.count == 0)
    return wh_error_set(err, WH_INVALID, "name a file, or '-' for standard input");
  if (options->operands.count > 1) {
    return wh_error_set(err, WH_INVALID,
                        "'%s' is a second file; a compiler's command goes after '--'",
                        options->operands.items[1]);
  }
  if (options->members.count > 1 || options->parts.count > 1)
    return wh_error_set(err, WH_INVALID, "give at most one --member and one --part for each file");
  wh_case_choice_t choice = {options->members.count ? options->members.items[0] : NULL,
                             options->parts.count ? options->parts.items[0] : NULL,
                             options->is_trusted};
  wh_case_t *source = &out_setup->source;
  WH_TRY(wh_case_open(arena, options->operands.items[0], choice, source, err));
  return source->is_model ? import_model(arena, options, out_setup, err) : WH_OK;
}

typedef struct {
  const wh_options_t *options;
  const wh_setup_t *setup;
} request_t;

static wh_status_t judge_part(wh_arena_t *arena, const void *context, wh_part_t part,
                              wh_verdict_t *out_verdict, wh_error_t *err) {
  const request_t *request = context;
  wh_setup_t setup = *request->setup;
  setup.is_quiet = true;
  WH_TRY(wh_case_take_part(arena, &setup.source, part, err));
  WH_TRY(make_subject(arena, request->options, &setup, err));
  WH_TRY(wh_setup_choose_program(arena, request->options, &setup, err));
  wh_console_progress("trying %s", setup.source.excerpt);
  WH_TRY(wh_verdict_reach(arena, &setup.subject, out_verdict, err));
  return wh_setup_review(arena, request->options, &setup, out_verdict, err);
}

static wh_status_t choose_split(wh_arena_t *arena, const wh_options_t *options, bool may_judge,
                                wh_setup_t *setup, wh_error_t *err) {
  wh_parts_t parts = setup->source.splits;
  wh_strings_t functions = options->exercise.functions;
  const char *function =
      functions.count ? functions.items[0] : wh_header_value(setup->source.header, "function");
  if (function || !may_judge) parts = wh_parts_with_function(arena, parts, function);
  wh_part_t part;
  if (may_judge && parts.list.count > 1) {
    bool all_pass = false;
    WH_TRY(wh_parts_find_worst(parts, options->same_as, judge_part, &(request_t){options, setup},
                               &part, &all_pass, err));
    if (all_pass)
      wh_console_note("%s: all %zu of its modules pass", setup->source.name, parts.list.count);
  } else if (wh_parts_choose(arena, parts, NULL, &part, err) != WH_OK) {
    return wh_error_wrap(err, WH_INVALID, "%s", setup->source.name);
  }
  return wh_case_take_part(arena, &setup->source, part, err);
}

static wh_status_t load(wh_arena_t *arena, const wh_options_t *options, bool may_judge,
                        wh_setup_t *out_setup, wh_error_t *err) {
  WH_TRY(open_source(arena, options, out_setup, err));
  const wh_case_t *source = &out_setup->source;
  if (source->splits.list.count) WH_TRY(choose_split(arena, options, may_judge, out_setup, err));
  if (source->excerpt && !options->parts.count)
    wh_console_note("%s: this is about %s; --part chooses another", source->name, source->excerpt);
  return make_subject(arena, options, out_setup, err);
}

wh_status_t wh_setup_load(wh_arena_t *arena, const wh_options_t *options, wh_setup_t *out_setup,
                          wh_error_t *err) {
  // With these, one verdict of one toolchain does not say which part is wanted.
  bool asks_otherwise = options->script || options->match || options->slower_than > 0 ||
                        options->targets.count || options->bad || options->build;
  return load(arena, options, !asks_otherwise, out_setup, err);
}

wh_status_t wh_setup_load_to_evaluate(wh_arena_t *arena, const wh_options_t *options,
                                      wh_setup_t *out_setup, wh_error_t *err) {
  return load(arena, options, false, out_setup, err);
}
