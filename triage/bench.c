// triage/bench.c: each compile has an arena of its own, so that no worker outlasts it.
#include "triage/bench.h"

#include "base/json.h"
#include "ir/text/vhlo.h"
#include "oracle/verdict_json.h"
#include "runners/toolchain/flags.h"
#include "runners/toolchain/store.h"

wh_status_t wh_bench_open(wh_arena_t *arena, const char *release, bool uses_opt,
                          const wh_program_t **out_program, wh_error_t *err) {
  const wh_toolchain_t *toolchain = NULL;
  WH_TRY(wh_toolchain_open(arena, release, &toolchain, err));
  if (uses_opt) return wh_program_of_opt(arena, toolchain, out_program, err);
  *out_program = wh_program_of_compiler(arena, toolchain);
  return WH_OK;
}

// A pass that the release lacks is not left out: the pipeline would no longer be the reported one.
static void spell_flags(wh_arena_t *arena, const wh_toolchain_t *toolchain, wh_compile_t *compile) {
  wh_strings_t notes = {0};
  wh_strings_t flags = wh_flags_translate(arena, toolchain, compile->flags, &notes);
  for (size_t i = 0; i < flags.count; i++) {
    bool is_known = compile->uses_opt || !toolchain->flags.count ||
                    wh_toolchain_has_flag(toolchain, wh_flag_name(flags.items[i]));
    if (is_known) WH_PUSH(arena, compile->spelled, flags.items[i]);
    if (!is_known) WH_PUSH(arena, compile->unknown, flags.items[i]);
  }
}

// Keeps only what the caller fills in.
static wh_compile_t request_of(const wh_compile_t *compile) {
  return (wh_compile_t){compile->release,  compile->path,  compile->text,
                        compile->uses_opt, compile->flags, compile->run};
}

static wh_status_t open_subject(wh_arena_t *arena, const wh_bench_t *bench, wh_compile_t *compile,
                                wh_subject_t *out_subject, wh_error_t *err) {
  *out_subject = (wh_subject_t){"input.mlir",          compile->path,
                                compile->text,         .limits = bench->limits,
                                .rules = bench->rules, .run = compile->run};
  WH_TRY(wh_bench_open(arena, compile->release, compile->uses_opt, &out_subject->program, err));
  spell_flags(bench->arena, out_subject->program->toolchain, compile);
  out_subject->flags = compile->spelled;
  return WH_OK;
}

static wh_status_t run(wh_arena_t *arena, const wh_bench_t *bench, wh_compile_t *compile,
                       wh_error_t *err) {
  wh_subject_t subject;
  WH_TRY(open_subject(arena, bench, compile, &subject, err));
  wh_verdict_t verdict;
  wh_status_t status = wh_verdict_reach(arena, &subject, &verdict, err);
  // A function may take an argument that no input can be made up for.
  if (status == WH_INVALID && compile->run) {
    wh_verdict_withhold(arena, &verdict, WH_CLASS_UNSUPPORTED, err->message);
  } else {
    WH_TRY(status);
  }
  // JSON is the one deep copy that verdicts have.
  wh_verdict_from_json(bench->arena,
                       wh_json_keep(arena, wh_verdict_to_json(&verdict, verdict.findings.items)),
                       &verdict);
  compile->findings = verdict.findings;
  compile->seconds = verdict.seconds;
  compile->has_run = verdict.has_run;
  compile->is_emulated = wh_verdict_is_emulated(&verdict);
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
  wh_compile_t request = request_of(compile);
  wh_status_t status = open_subject(arena, bench, &request, out_subject, err);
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
  return compile->findings.count && compile->findings.items[0].class == WH_CLASS_PASS;
}
