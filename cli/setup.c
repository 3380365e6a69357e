// cli/setup.c: turns options into overrides, and settles which module of the user's file is meant.
#include "cli/setup.h"

#include <stdlib.h>

#include "base/event.h"
#include "base/machine.h"
#include "base/regex.h"
#include "base/writer.h"
#include "cases/allow_list.h"
#include "oracle/dumped_dispatch.h"
#include "oracle/probe.h"
#include "oracle/speed/speed.h"
#include "oracle/worst_part.h"
#include "runners/device/devices.h"
#include "runners/toolchain/flags.h"
#include "runners/toolchain/releases.h"
#include "runners/toolchain/renamings.h"
#include "runners/toolchain/targets.h"

wh_status_t wh_setup_read_command(wh_arena_t *arena, wh_strings_t words,
                                  wh_command_line_t *out_command, wh_error_t *err) {
  // A pasted command may have come in quotes, whole.
  if (words.count == 1 && wh_regex_test("\\A[^={(]*\\s|\\s--\\w", words.items[0])) {
    WH_TRY(wh_command_split(arena, words.items[0], &words, err));
  }
  *out_command = wh_command_read(arena, words);
  return WH_OK;
}

size_t wh_options_jobs(const wh_options_t *options) {
  return options->jobs ? options->jobs : wh_machine_cores();
}

wh_status_t wh_options_overrides(wh_arena_t *arena, const wh_options_t *options,
                                 wh_overrides_t *out_overrides, wh_error_t *err) {
  if (options->forbids_running && options->wants_run)
    return wh_error_set(err, WH_INVALID, "give only one of --run and --no-run");
  if (options->against && options->exercise.expected.count && !options->judges_speed)
    return wh_error_set(err, WH_INVALID, "give only one of --against and --expected");
  if (options->via && wh_strings_contain(options->devices, WH_DEVICE_HIP_EMULATED))
    return wh_error_set(err, WH_INVALID, "the emulated GPU runs here, so it takes no --run-via");
  if (options->forbids_running && options->judges_speed)
    return wh_error_set(err, WH_INVALID, "give only one of --speed and --no-run");
  if (options->slow_ratio > 0 && options->slow_ratio <= 1)
    return wh_error_set(err, WH_INVALID, "--slow-ratio takes a number above 1");
  // It would start a thread for each core, in each process that loads it.
  if (options->jobs)
    setenv("OPENBLAS_NUM_THREADS", wh_string_format(arena, "%zu", options->jobs), false);
  bool must_run = options->wants_run || options->judges_speed || options->against || options->via;
  *out_overrides = (wh_overrides_t){
      .tool = options->tool,
      .limits = {options->timeout, (size_t)(WH_MIN(options->megabytes, 1e12) * (1 << 20))},
      .running = options->forbids_running ? WH_RUN_NEVER
                 : must_run               ? WH_RUN_ALWAYS
                                          : WH_RUN_IF_ASKED,
      .run = {.exercise = options->exercise,
              .devices = options->devices,
              .is_strict = options->is_strict,
              .threads = wh_options_jobs(options),
              .atol = options->atol,
              .rtol = options->rtol}};
  if (options->via) WH_TRY(wh_command_split(arena, options->via, &out_overrides->run.via, err));
  return wh_rules_load(arena, options->rules, &out_overrides->rules, err);
}

// They get the subject's target, unless they name their own.
static wh_status_t read_other_flags(wh_arena_t *arena, const char *against, wh_strings_t own,
                                    wh_strings_t *out_flags, wh_error_t *err) {
  wh_command_line_t typed;
  WH_TRY(wh_setup_read_command(arena, WH_STRINGS(against), &typed, err));
  *out_flags = typed.flags;
  for (size_t i = 0; !wh_target_of_flags(typed.flags) && i < own.count; i++) {
    if (wh_flag_is_target(own.items[i]) && !wh_flags_value(typed.flags, wh_flag_name(own.items[i])))
      WH_PUSH(arena, *out_flags, own.items[i]);
  }
  return WH_OK;
}

// `against` is flags, a target or a toolchain. Gives flags, or else a compiler.
static wh_status_t read_against(wh_arena_t *arena, const char *against, wh_strings_t own,
                                const wh_program_t **out_compiler, wh_strings_t *out_flags,
                                wh_error_t *err) {
  if (against[0] == '-') return read_other_flags(arena, against, own, out_flags, err);
  if (wh_target_find(against)) return wh_target_flags(arena, against, own, out_flags, err);
  const wh_toolchain_t *toolchain = NULL;
  WH_TRY(wh_toolchain_open(arena, against, &toolchain, err));
  *out_compiler = wh_program_of_compiler(arena, toolchain);
  return WH_OK;
}

static wh_status_t open_rival(wh_arena_t *arena, const char *against, wh_subject_t *subject,
                              wh_error_t *err) {
  if (!subject->run || subject->program->kind != WH_IREE_COMPILE)
    return wh_error_set(err, WH_INVALID, "--against needs iree-compile, and a run");
  wh_run_plan_t *plan = wh_arena_copy(arena, subject->run, 1, sizeof *plan);
  subject->run = plan;
  plan->rival = subject->program;
  plan->rival_flags = subject->flags;
  WH_TRY(read_against(arena, against, subject->flags, &plan->rival, &plan->rival_flags, err));
  plan->rival_flags =
      wh_flags_translate(arena, plan->rival->toolchain, plan->rival_flags, &(wh_strings_t){0});
  return WH_OK;
}

// A stranger's file may name only a release, or flags that it could compile with.
static wh_status_t check_headers_baseline(const wh_case_t *source, const char *against,
                                          wh_strings_t flags, wh_error_t *err) {
  bool is_safe = against[0] == '-' || wh_version_is_valid(against);
  for (size_t i = 0; i < flags.count; i++)
    is_safe &= wh_flag_safety(flags.items[i]) == WH_FLAG_ALLOWED;
  if (is_safe || source->is_trusted) return WH_OK;
  return wh_error_set(err, WH_INVALID,
                      "%s: its header's 'against' could load code or touch files; give --against, "
                      "or --trust",
                      source->name);
}

wh_status_t wh_setup_add_timing(wh_arena_t *arena, const wh_options_t *options, wh_setup_t *setup,
                                wh_error_t *err) {
  wh_subject_t *subject = &setup->subject;
  wh_header_t header = subject->source->header;
  const char *against = options->against ? NULL : wh_header_value(header, "against");
  bool is_asked = options->judges_speed || (against && !options->forbids_running);
  if (!is_asked)
    return options->slow_ratio > 0 ? wh_error_set(err, WH_INVALID, "--slow-ratio needs --speed")
                                   : WH_OK;
  wh_speed_plan_t plan = {options->slow_ratio};
  const char *ratio = wh_header_value(header, "slow-ratio");
  if (plan.threshold <= 0 && ratio &&
      (!wh_string_to_positive(ratio, &plan.threshold) || plan.threshold <= 1))
    return wh_error_set(err, WH_INVALID, "%s: its header's 'slow-ratio' must be a number above 1",
                        subject->source->name);
  if (against) {
    if (against[0] == '-')
      WH_TRY(read_other_flags(arena, against, subject->flags, &plan.flags, err));
    WH_TRY(check_headers_baseline(subject->source, against, plan.flags, err));
  } else if (!(against = options->against)) {
    return wh_error_set(err, WH_INVALID,
                        "--speed needs a baseline: give --against a release, or other flags");
  }
  WH_TRY(read_against(arena, against, subject->flags, &plan.baseline, &plan.flags, err));
  if (plan.flags.count && wh_target_of_flags(plan.flags) != wh_target_of_flags(subject->flags))
    return wh_error_set(err, WH_INVALID, "--speed holds a target only against the same target");
  return wh_subject_add_timing(arena, plan, subject, err);
}

static wh_status_t open_toolchain(wh_arena_t *arena, const wh_options_t *options, bool is_quiet,
                                  wh_setup_t *setup, wh_error_t *err) {
  wh_subject_t *subject = &setup->subject;
  if (subject->program) return WH_OK;
  const char *choice = NULL;
  wh_strings_t renamings;
  if (wh_program_is_irees(subject->program_name))
    WH_TRY(wh_case_choose_toolchain(arena, subject->source, options->iree, &choice, &setup->origin,
                                    err));
  WH_TRY(wh_subject_open(arena, choice, subject, &renamings, err));
  for (size_t i = 0; i < renamings.count && !is_quiet; i++) wh_event_note("%s", renamings.items[i]);
  return WH_OK;
}

wh_status_t wh_setup_open(wh_arena_t *arena, const wh_options_t *options, wh_setup_t *setup,
                          wh_error_t *err) {
  WH_TRY(open_toolchain(arena, options, false, setup, err));
  WH_TRY(wh_subject_lift_dispatch(arena, &setup->subject, err));
  if (options->against && !options->judges_speed)
    WH_TRY(open_rival(arena, options->against, &setup->subject, err));
  return setup->is_never_timed ? WH_OK : wh_setup_add_timing(arena, options, setup, err);
}

wh_status_t wh_setup_open_lowerer(wh_arena_t *arena, const wh_options_t *options, wh_setup_t *setup,
                                  wh_error_t *err) {
  wh_subject_t *subject = &setup->subject;
  subject->flags = wh_flags_default(arena);
  WH_PUSH(arena, subject->flags, "--iree-input-demote-f64-to-f32=false");
  if (subject->program) wh_subject_put_on(arena, subject->program, subject);
  return open_toolchain(arena, options, true, setup, err);
}

wh_status_t wh_setup_save_log(const wh_options_t *options, const wh_verdict_t *verdict,
                              wh_error_t *err) {
  return options->log ? wh_writer_write(options->log, verdict->log, err) : WH_OK;
}

typedef struct {
  const wh_options_t *options;
  wh_overrides_t overrides;
  wh_case_t *source;
  bool may_judge;  // The verdicts of its parts say which one is wanted.
} loader_t;

static wh_status_t import_model(wh_arena_t *arena, loader_t *loader, wh_error_t *err) {
  wh_setup_t setup;
  wh_overrides_t overrides = {
      .is_whole_command = true, .limits = loader->overrides.limits, .running = WH_RUN_NEVER};
  WH_TRY(wh_subject_resolve(arena, loader->source, &overrides, &setup.subject, err));
  WH_TRY(open_toolchain(arena, loader->options, true, &setup, err));
  wh_importer_t importer = {loader->source->framework, .opset = loader->options->opset};
  setup.subject.importer = &importer;
  wh_verdict_t verdict;
  const char *name = loader->source->name;
  wh_status_t status = wh_probe_import(arena, &setup.subject, &verdict, err);
  if (importer.problem) return wh_error_wrap(err, status, "%s", name);
  WH_TRY(status);
  if (wh_verdict_class(&verdict) != WH_CLASS_PASS) {
    return wh_error_set(err, WH_INVALID, "%s: %s cannot import it: %s", name, importer.name,
                        verdict.findings.items[0].message);
  }
  wh_event_note("%s: lines are those of what %s makes of it", name, importer.name);
  *loader->source = *setup.subject.source;
  return WH_OK;
}

static wh_status_t open_source(wh_arena_t *arena, loader_t *loader, wh_error_t *err) {
  const wh_options_t *options = loader->options;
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
  // Whoever types that extension has chosen to load such a file. Any other name could hide one.
  choice.may_run_code = wh_regex_test("\\.pt2(\\.(gz|bz2|xz|zst|zip))?\\z",
                                      choice.member ? choice.member : options->operands.items[0]);
  WH_TRY(wh_case_open(arena, options->operands.items[0], choice, loader->source, err));
  return loader->source->is_model ? import_model(arena, loader, err) : WH_OK;
}

static wh_status_t judge_part(wh_arena_t *arena, const void *context, wh_part_t part,
                              wh_verdict_t *out_verdict, wh_error_t *err) {
  const loader_t *loader = context;
  const wh_options_t *options = loader->options;
  wh_case_t source = *loader->source;
  wh_overrides_t overrides = loader->overrides;
  overrides.is_quiet = true;
  wh_setup_t setup = {0};
  WH_TRY(wh_case_take_part(arena, &source, part, err));
  WH_TRY(wh_subject_resolve(arena, &source, &overrides, &setup.subject, err));
  WH_TRY(open_toolchain(arena, options, true, &setup, err));
  WH_TRY(wh_setup_open(arena, options, &setup, err));
  wh_event_step("trying %s", source.excerpt);
  return wh_probe(arena, &setup.subject, NULL, out_verdict, err);
}

static wh_status_t choose_split(wh_arena_t *arena, const loader_t *loader, wh_error_t *err) {
  wh_case_t *source = loader->source;
  wh_parts_t parts = source->splits;
  wh_strings_t functions = loader->options->exercise.functions;
  const char *function =
      functions.count ? functions.items[0] : wh_header_value(source->header, "function");
  if (function || !loader->may_judge) parts = wh_parts_with_function(arena, parts, function);
  wh_part_t part;
  if (loader->may_judge && parts.list.count > 1) {
    bool all_pass = false;
    WH_TRY(wh_parts_find_worst(parts, loader->options->same_as, judge_part, loader, &part,
                               &all_pass, err));
    if (all_pass) wh_event_note("%s: all %zu of its modules pass", source->name, parts.list.count);
  } else if (wh_parts_choose(arena, parts, NULL, &part, err) != WH_OK) {
    return wh_error_wrap(err, WH_INVALID, "%s", source->name);
  }
  return wh_case_take_part(arena, source, part, err);
}

static wh_status_t load(wh_arena_t *arena, loader_t *loader, wh_setup_t *out_setup,
                        wh_error_t *err) {
  *out_setup = (wh_setup_t){0};
  loader->source = WH_NEW(arena, wh_case_t, 1);
  WH_TRY(open_source(arena, loader, err));
  const wh_case_t *source = loader->source;
  if (source->splits.list.count) WH_TRY(choose_split(arena, loader, err));
  if (source->excerpt && !loader->options->parts.count)
    wh_event_note("%s: this is about %s; --part chooses another", source->name, source->excerpt);
  return wh_subject_resolve(arena, source, &loader->overrides, &out_setup->subject, err);
}

wh_status_t wh_setup_load(wh_arena_t *arena, const wh_options_t *options, wh_setup_t *out_setup,
                          wh_error_t *err) {
  // With these, one verdict of one toolchain does not say which part is wanted.
  bool asks_otherwise = options->match || options->slower_than > 0 || options->targets.count ||
                        options->bad || options->build || options->script;
  loader_t loader = {options, .may_judge = !asks_otherwise};
  wh_command_line_t typed;
  WH_TRY(wh_options_overrides(arena, options, &loader.overrides, err));
  WH_TRY(wh_setup_read_command(arena, options->flags, &typed, err));
  loader.overrides.program = typed.program;
  loader.overrides.flags = typed.flags;
  WH_TRY(load(arena, &loader, out_setup, err));
  if (out_setup->subject.has_default_flags && !options->targets.count)
    wh_event_note("no flags were given, so this compiles for a generic llvm-cpu");
  return WH_OK;
}

wh_status_t wh_setup_load_to_read(wh_arena_t *arena, const wh_options_t *options,
                                  wh_setup_t *out_setup, wh_error_t *err) {
  loader_t loader = {options};
  WH_TRY(wh_options_overrides(arena, options, &loader.overrides, err));
  loader.overrides.flags = options->flags;
  loader.overrides.is_whole_command = true;
  WH_TRY(load(arena, &loader, out_setup, err));
  out_setup->is_never_timed = true;
  return WH_OK;
}
