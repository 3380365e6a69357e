// triage/attempt.c: makes an attempt, and tells the module's failures from those of whittle's own
// making.
#include "triage/attempt.h"

#include <string.h>

#include "base/markdown.h"
#include "oracle/flag_check.h"
#include "runners/toolchain/flags.h"
#include "runners/toolchain/targets.h"

// A small module compiles in a second or two. A large one gets longer before it counts as hung.
static const double HANG_SECONDS = 20;
static const double HANG_SECONDS_A_LINE = 0.05;
static const double HANG_SECONDS_A_BYTE = 1e-6;

wh_attempt_t *wh_attempt_create(wh_arena_t *arena, const wh_variant_t *variant,
                                const wh_invocation_t *invocation, const char *release) {
  wh_attempt_t *attempt = WH_NEW(arena, wh_attempt_t, 1);
  *attempt =
      (wh_attempt_t){variant,
                     invocation,
                     {release, variant->path, variant->text,
                      invocation->uses_opt ? WH_OPT_NAME : WH_COMPILER_NAME, invocation->flags}};
  return attempt;
}

wh_status_t wh_attempt_plan_run(wh_bench_t *bench, const wh_report_t *report, wh_attempt_t *attempt,
                                wh_error_t *err) {
  wh_arena_t *own = wh_arena_create();
  wh_subject_t subject;
  const wh_module_t *module = NULL;
  wh_status_t status = wh_bench_read(own, bench, &attempt->compile, &subject, &module, err);
  if (module) {
    wh_reported_run_t *run = WH_NEW(bench->arena, wh_reported_run_t, 1);
    status = wh_reported_run_fit(bench->arena, report, &subject, module, run, err);
    attempt->run = status == WH_OK ? run : NULL;
  }
  wh_arena_destroy(own);
  return status == WH_INVALID || status == WH_LIMIT ? WH_OK : status;
}

static double seconds_to_hang(wh_text_t text) {
  double seconds = HANG_SECONDS + HANG_SECONDS_A_BYTE * (double)text.size;
  for (wh_text_t line; wh_text_next_line(&text, &line);) seconds += HANG_SECONDS_A_LINE;
  return (double)(long)(seconds / 10) * 10;
}

// A compile that hangs prints nothing, so a report that quotes nothing may be of one. How long a
// run may take does not show in its module's length.
static wh_status_t compile_in_time(wh_bench_t *bench, const wh_symptom_t *symptom,
                                   wh_compile_t *compile, wh_error_t *err) {
  double most = wh_limits_complete((wh_limits_t){bench->settings->timeout}).seconds;
  bool may_hang = bench->settings->timeout <= 0 && wh_symptom_is_empty(symptom);
  bench->limits.seconds = may_hang ? WH_MIN(seconds_to_hang(compile->text), most) : most;
  double patience = wh_clock_now() + bench->limits.seconds;
  WH_TRY(wh_bench_compile(bench, compile, err));
  const wh_finding_t *finding = compile->verdict.findings.items;
  if (!finding || bench->limits.seconds == most || wh_clock_now() < patience) return WH_OK;
  bool is_late = finding->class == WH_CLASS_INCONCLUSIVE ||
                 (finding->is_hang && wh_class_needs_run(finding->class));
  if (!is_late) return WH_OK;
  bench->limits.seconds = most;
  return wh_bench_compile(bench, compile, err);
}

static wh_status_t flags_work(wh_bench_t *bench, wh_compile_t compile, bool *out_work,
                              wh_error_t *err) {
  wh_arena_t *own = wh_arena_create();
  wh_subject_t subject;
  const char *compiled = NULL;
  wh_status_t status = wh_bench_open(own, bench, &compile, &subject, err);
  if (status == WH_OK) status = wh_trivial_module_compile(own, &subject, &compiled, err);
  *out_work = compiled != NULL;
  wh_arena_destroy(own);
  return status;
}

// The positions of the flags with a value that the release did not get as the report has them.
static wh_indices_t find_renamed(wh_arena_t *arena, const wh_attempt_t *attempt) {
  wh_indices_t renamed = {0};
  const wh_compile_t *compile = &attempt->compile;
  for (size_t i = 0; i < compile->flags.count; i++) {
    const char *flag = compile->flags.items[i];
    bool is_verbatim = wh_strings_contain(attempt->invocation->typed, flag) &&
                       wh_strings_contain(compile->spelled, flag);
    if (!is_verbatim && strchr(flag, '=') && !wh_strings_contain(compile->unknown, flag) &&
        !wh_flags_backend(WH_STRINGS(flag)))
      WH_PUSH(arena, renamed, i);
  }
  return renamed;
}

// Tries the first word of the flag's value, as of a triple that has become a chip, and then no
// flag. Keeps what lets a trivial module compile.
static wh_status_t mend_flag(wh_bench_t *bench, wh_attempt_t *attempt, size_t position,
                             wh_error_t *err) {
  wh_arena_t *arena = bench->arena;
  wh_compile_t compile = attempt->compile;
  const char *flag = compile.flags.items[position];
  const char *cut = wh_regex_replace(arena, wh_regex_of("=\\w+\\K-.*"), flag, "");
  bool works = false;
  compile.flags = wh_strings_copy(arena, compile.flags);
  compile.flags.items[position] = cut;
  if (!wh_string_equal(cut, flag)) WH_TRY(flags_work(bench, compile, &works, err));
  if (!works) {
    cut = NULL;
    compile.flags = wh_strings_without(arena, compile.flags, position);
    WH_TRY(flags_work(bench, compile, &works, err));
  }
  if (!works) return WH_OK;
  attempt->compile.flags = compile.flags;
  attempt->repair = wh_string_format(
      arena, "%s %s%s%s, since with its whole value that release fails on one addition.",
      cut ? "Cut" : "Left out", wh_markdown_code(arena, flag), cut ? " down to " : "",
      cut ? wh_markdown_code(arena, wh_flag_value(cut)) : "");
  return WH_OK;
}

// A flag's new name may take other values than its old one did. A probe has already tried the flags
// on a trivial module, but it takes a crash for a bug whatever they are.
static wh_status_t check_renamed(wh_bench_t *bench, wh_attempt_t *attempt, wh_error_t *err) {
  const wh_finding_t *finding = attempt->compile.verdict.findings.items;
  bool is_suspect = finding->class == WH_CLASS_CRASH ||
                    (finding->class == WH_CLASS_REJECTED && !finding->is_unreadable);
  wh_indices_t renamed = find_renamed(bench->arena, attempt);
  bool works = !is_suspect || !renamed.count || attempt->invocation->uses_opt;
  if (!works) WH_TRY(flags_work(bench, attempt->compile, &works, err));
  for (size_t i = 0; !works && !attempt->repair && i < renamed.count; i++)
    WH_TRY(mend_flag(bench, attempt, renamed.items[i], err));
  return WH_OK;
}

static void match(wh_arena_t *arena, const wh_symptom_t *symptom, wh_attempt_t *attempt) {
  wh_verdict_t *verdict = &attempt->compile.verdict;
  const wh_finding_t *ending = attempt->compile.undefined_run;
  if (ending && wh_symptom_match(arena, symptom, ending) == WH_MATCH_EXACT) {
    attempt->undefined = verdict->findings.items[0].message;
    wh_verdict_conclude(arena, verdict, *ending);
    verdict->has_run = true;
  }
  attempt->finding = verdict->findings.items;
  for (const wh_finding_t *each = attempt->finding; each < WH_END(verdict->findings); each++) {
    wh_symptom_match_t match = wh_symptom_match(arena, symptom, each);
    if (match <= attempt->match) continue;
    attempt->match = match;
    attempt->finding = each;
  }
}

wh_status_t wh_attempt_make(wh_bench_t *bench, const wh_symptom_t *symptom, wh_attempt_t *attempt,
                            wh_error_t *err) {
  wh_compile_t *compile = &attempt->compile;
  compile->run = attempt->run ? attempt->run->plan : NULL;
  compile->runs_undefined = symptom->status != NULL;
  WH_TRY(compile_in_time(bench, symptom, compile, err));
  if (!compile->verdict.findings.count) return WH_OK;
  WH_TRY(check_renamed(bench, attempt, err));
  if (attempt->repair) WH_TRY(compile_in_time(bench, symptom, compile, err));
  attempt->timeout = bench->limits.seconds;
  match(bench->arena, symptom, attempt);
  // What is done with a failure to compile needs no run.
  if (wh_classes[attempt->finding->class].stage == WH_STAGE_COMPILE) {
    attempt->run = NULL;
    compile->run = NULL;
  }
  return WH_OK;
}

// A module that compiles is valid, so whatever then goes wrong is a bug, with any flags.
bool wh_attempt_blames_module(const wh_attempt_t *attempt) {
  const wh_variant_t *variant = attempt->variant;
  const wh_invocation_t *invocation = attempt->invocation;
  if (!wh_class_is_failure(attempt->finding->class) || variant->is_guess ||
      variant->listing->kind != WH_LISTING_MODULE || invocation->is_long_shot ||
      invocation->is_fallback)
    return false;
  return wh_class_needs_run(attempt->finding->class) ||
         !(variant->is_rewritten || invocation->is_second_guess || invocation->lacks_flags ||
           attempt->compile.unknown.count || attempt->repair);
}

// Nonsense for an operand fails to legalize just as a missing lowering does. So such a guess must
// compile on the newest release, unless it is the op's name that no release knows.
wh_status_t wh_attempt_doubts_guess(wh_bench_t *bench, const wh_attempt_t *attempt,
                                    bool *out_doubts, wh_error_t *err) {
  const wh_finding_t *finding = attempt->finding;
  const char *op = finding->culprit.kind;
  bool is_unknown_op =
      op && strstr(finding->message, "'torch.operator'") && !wh_string_starts_with(op, "onnx.");
  bool has_guess = !op || wh_strings_contain(attempt->variant->guessed_ops, op) ||
                   wh_regex_test("(?i)constant$|literal", op);
  *out_doubts = attempt->variant->is_guess && finding->class == WH_CLASS_LEGALIZATION &&
                has_guess && !is_unknown_op;
  if (!*out_doubts) return WH_OK;
  wh_compile_t compile = attempt->compile;
  WH_TRY(wh_bench_newest(bench, &compile.release, err));
  if (!wh_string_equal(compile.release, attempt->compile.release))
    WH_TRY(wh_bench_compile(bench, &compile, err));
  *out_doubts = !wh_compile_passes(&compile);
  return WH_OK;
}
