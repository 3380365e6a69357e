// triage/bench.c: triage's compiles. Each compile has an arena of its own, so that no worker
// outlasts it.
#include "triage/bench.h"

#include "base/json.h"
#include "base/map.h"
#include "ir/text/vhlo.h"
#include "oracle/probe.h"
#include "oracle/resolve.h"
#include "oracle/verdict_json.h"
#include "runners/toolchain/flags.h"
#include "runners/toolchain/store.h"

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
  return (wh_compile_t){compile->release,      compile->path,  compile->text,
                        compile->program_name, compile->flags, compile->run};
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
  return WH_OK;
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
