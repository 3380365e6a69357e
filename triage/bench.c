// triage/bench.c: triage's compiles. Each compile has an arena of its own, so that no worker
// outlasts it.
#include "triage/bench.h"

#include "base/map.h"
#include "ir/text/vhlo.h"
#include "oracle/inputs/draw.h"
#include "oracle/probe.h"
#include "oracle/resolve.h"
#include "oracle/run/device_runner.h"
#include "oracle/run/run_verdict.h"
#include "runners/toolchain/flags.h"
#include "runners/toolchain/store.h"

static const double HELP_SECONDS = 20;

// A pass that the release lacks is not left out: the pipeline would no longer be the reported one.
static void sort_flags(wh_arena_t *arena, const wh_subject_t *subject, wh_compile_t *compile) {
  const wh_toolchain_t *toolchain = subject->program->toolchain;
  for (size_t i = 0; i < subject->flags.count; i++) {
    const char *flag = wh_intern_string(subject->flags.items[i]);
    bool is_known = !wh_subject_is_compile(subject) || !toolchain->flags.count ||
                    wh_toolchain_has_flag(toolchain, wh_flag_name(flag));
    wh_strings_extend(arena, is_known ? &compile->spelled : &compile->unknown, WH_STRINGS(flag));
  }
}

// Keeps only what the caller fills in.
static wh_compile_t request_of(const wh_compile_t *compile) {
  return (wh_compile_t){compile->release,       compile->path,  compile->text,
                        compile->program_name,  compile->flags, compile->run,
                        compile->runs_undefined};
}

wh_status_t wh_bench_open(wh_arena_t *arena, const wh_bench_t *bench, wh_compile_t *compile,
                          wh_subject_t *out_subject, wh_error_t *err) {
  *compile = request_of(compile);
  wh_case_t *source = WH_NEW(arena, wh_case_t, 1);
  *source = (wh_case_t){.name = "input.mlir",
                        .path = compile->path,
                        .folder = ".",
                        .text = compile->text,
                        .body = compile->text};
  wh_overrides_t overrides = {.program = compile->program_name,
                              .flags = compile->flags,
                              .is_whole_command = true,
                              .limits = bench->limits,
                              .rules = bench->rules,
                              .running = compile->run ? WH_RUN_ALWAYS : WH_RUN_NEVER,
                              .keeps_missing_weights = true};
  if (compile->run) overrides.run = *compile->run;
  WH_TRY(wh_subject_resolve(arena, source, &overrides, out_subject, err));
  WH_TRY(wh_subject_open(arena, compile->release, out_subject, NULL, err));
  sort_flags(bench->arena, out_subject, compile);
  out_subject->flags = compile->spelled;
  compile->has_runtime = out_subject->program->toolchain->runtime;
  return WH_OK;
}

// A probe does not run what has no answer, but a failed assertion is one way to a reported status.
static wh_status_t run_undefined(wh_arena_t *arena, const wh_bench_t *bench,
                                 const wh_subject_t *subject, const wh_verdict_t *verdict,
                                 wh_compile_t *compile, wh_error_t *err) {
  const wh_run_record_t *record = verdict->record;
  wh_device_runner_t runner;
  if (!record || !record->calls.count || wh_calls_lack_inputs(record->calls) ||
      wh_device_runner_open(arena, subject, record->weights->parameters.sources, &runner))
    return WH_OK;
  wh_execution_t execution;
  wh_finding_t finding;
  WH_TRY(wh_device_runner_run(arena, &runner, verdict->output, verdict->module, record->calls,
                              &execution, &finding, err));
  wh_verdict_t ended = {0};
  wh_verdict_conclude(arena, &ended, finding);
  compile->undefined_run = wh_verdict_copy(bench->arena, &ended).findings.items;
  return WH_OK;
}

static wh_status_t run(wh_arena_t *arena, const wh_bench_t *bench, wh_compile_t *compile,
                       wh_error_t *err) {
  wh_subject_t subject;
  WH_TRY(wh_bench_open(arena, bench, compile, &subject, err));
  wh_verdict_t verdict;
  wh_status_t status = wh_probe(arena, &subject, NULL, &verdict, err);
  // A function may take an argument that no input can be made up for.
  if (status == WH_INVALID && compile->run) {
    wh_verdict_withhold(arena, &verdict, WH_CLASS_UNSUPPORTED, err->message);
  } else {
    WH_TRY(status);
  }
  compile->verdict = wh_verdict_copy(bench->arena, &verdict);
  return compile->runs_undefined && wh_verdict_class(&verdict) == WH_CLASS_UNDEFINED
             ? run_undefined(arena, bench, &subject, &verdict, compile, err)
             : WH_OK;
}

static wh_status_t note_missing(wh_bench_t *bench, const char *release, wh_status_t status,
                                const wh_error_t *err) {
  if (status != WH_UNAVAILABLE) return status;
  WH_PUSH(bench->arena, bench->missing, release);
  if (!bench->why_missing)
    bench->why_missing = wh_string_copy(bench->arena, wh_text_of(err->message));
  return WH_OK;
}

wh_status_t wh_bench_compile(wh_bench_t *bench, wh_compile_t *compile, wh_error_t *err) {
  *compile = request_of(compile);
  if (wh_strings_contain(bench->missing, compile->release)) return WH_OK;
  wh_arena_t *arena = wh_arena_create();
  wh_status_t status = run(arena, bench, compile, err);
  wh_arena_destroy(arena);
  return note_missing(bench, compile->release, status, err);
}

wh_status_t wh_bench_read(wh_arena_t *arena, wh_bench_t *bench, const wh_compile_t *compile,
                          wh_subject_t *out_subject, const wh_module_t **out_module,
                          wh_error_t *err) {
  *out_module = NULL;
  if (wh_strings_contain(bench->missing, compile->release)) return WH_OK;
  wh_compile_t request = *compile;
  wh_status_t status = wh_bench_open(arena, bench, &request, out_subject, err);
  if (status != WH_OK) return note_missing(bench, compile->release, status, err);
  wh_printer_t printer = wh_subject_printer(out_subject);
  wh_module_t *module = NULL;
  status = wh_syntax_read(arena, &printer, out_subject->name, compile->text, &module, err);
  if (status == WH_OK) {
    wh_module_respell_vhlo(module);
    *out_module = module;
  }
  return status == WH_INTERRUPTED || status == WH_SYSTEM ? status : WH_OK;
}

static wh_status_t ask_help(wh_arena_t *arena, const wh_bench_t *bench, wh_compile_t compile,
                            wh_flag_help_t *out_help, wh_error_t *err) {
  wh_subject_t subject;
  WH_TRY(wh_bench_open(arena, bench, &compile, &subject, err));
  wh_command_t command = {wh_strings_copy(arena, subject.program->words),
                          subject.program->toolchain->environment};
  WH_PUSH(arena, command.words, "--help-hidden");
  wh_job_result_t result;
  wh_text_t help;
  WH_TRY(wh_job_capture(arena, command, (wh_limits_t){HELP_SECONDS}, &result, &help, err));
  if (wh_job_succeeded(result)) *out_help = wh_flag_help_read(bench->arena, help);
  return WH_OK;
}

wh_status_t wh_bench_ask_help(wh_bench_t *bench, const char *release, const char *program_name,
                              wh_flag_help_t *out_help, wh_error_t *err) {
  *out_help = (wh_flag_help_t){0};
  wh_arena_t *arena = wh_arena_create();
  wh_status_t status =
      ask_help(arena, bench, (wh_compile_t){release, .program_name = program_name}, out_help, err);
  wh_arena_destroy(arena);
  return status == WH_UNAVAILABLE ? WH_OK : status;
}

wh_status_t wh_bench_newest(wh_bench_t *bench, const char **out_release, wh_error_t *err) {
  for (size_t i = bench->releases.count; i-- > 0;) {
    const char *folder = NULL;
    *out_release = bench->releases.items[i]->name;
    if (wh_strings_contain(bench->missing, *out_release)) continue;
    wh_status_t status = wh_store_fetch(bench->arena, *out_release, NULL, &folder, err);
    if (status == WH_OK) return WH_OK;
    WH_TRY(note_missing(bench, *out_release, status, err));
  }
  return wh_error_set(err, WH_UNAVAILABLE, "no release of IREE can be had: %s", bench->why_missing);
}

bool wh_compile_passes(const wh_compile_t *compile) {
  return compile->verdict.findings.count &&
         compile->verdict.findings.items[0].class == WH_CLASS_PASS;
}
