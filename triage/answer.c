// triage/answer.c: reads a report, hunts and studies its failure, and settles the status.
#include "triage/answer.h"

#include "base/event.h"
#include "base/markdown.h"
#include "base/regex.h"
#include "bisect/history.h"
#include "study/known.h"

enum { MOST_KNOWN_BUGS = 3 };
// Each candidate that still hangs costs the whole limit of time.
static const double HANG_REDUCTION_SECONDS = 60;

static wh_status_t open_study(wh_answer_t *answer, wh_study_options_t *out_options,
                              wh_error_t *err) {
  wh_bench_t *bench = &answer->bench;
  const wh_attempt_t *found = answer->hunt.found;
  double seconds = bench->settings->seconds;
  *out_options = (wh_study_options_t){
      .toolchain = found->compile.release,
      .failure = found->finding,
      .compile_seconds = found->compile.verdict.seconds,
      .output = WH_TRIAGE_CASE,
      .jobs = bench->settings->jobs,
      .seconds = found->finding->is_hang ? WH_MIN(HANG_REDUCTION_SECONDS, seconds) : seconds,
      .wants_triggers = true,
      .tries_cached = true};
  wh_compile_t compile = found->compile;
  WH_TRY(wh_bench_open(bench->arena, bench, &compile, &out_options->subject, err));
  wh_case_t *source = wh_arena_copy(bench->arena, out_options->subject.source, 1, sizeof *source);
  const char *url = answer->report.thread->url;
  if (url && wh_regex_test("\\Ahttps?://[\\w./:-]+\\z", url))
    wh_header_add(bench->arena, &source->header, "source", url);
  out_options->subject.source = source;
  return WH_OK;
}

static wh_status_t study_failure(wh_answer_t *answer, wh_error_t *err) {
  const wh_attempt_t *found = answer->hunt.found;
  wh_event_note("reproduced on %s", found->compile.release);
  wh_study_options_t options;
  wh_study_t *study = &answer->study;
  WH_TRY(open_study(answer, &options, err));
  WH_TRY(wh_study_reduce(answer->bench.arena, &options, study, err));
  if (!wh_reduction_has_result(&study->reduction)) return WH_OK;
  WH_TRY(wh_study_take_evidence(study, &answer->evidence, err));
  WH_TRY(wh_study_bisect(study, err));
  WH_TRY(wh_study_cross_check(study, err));
  const wh_subject_t *reduced = &study->reduced;
  wh_compile_t result = {NULL,           reduced->path, reduced->text, reduced->program_name,
                         reduced->flags, reduced->run};
  const char *op = found->finding->culprit.kind;
  WH_TRY(wh_registration_find(&answer->bench, result, op, &answer->registration, err));
  // The reducer knows no rule for such an op, and may have left it with operands that it refuses.
  return wh_registration_find(&answer->bench, found->compile, op, &answer->registration, err);
}

static wh_triage_status_t status_of(const wh_answer_t *answer) {
  if (answer->hunt.found && wh_reduction_has_result(&answer->study.reduction)) return WH_REPRODUCED;
  if (answer->report.symptom.kind == WH_SYMPTOM_NONE)
    return wh_comparison_is_decided(&answer->comparison) ? WH_COMPARED : WH_NEEDS_INPUT;
  for (size_t i = 0; i < answer->hunt.attempts.count; i++) {
    if (answer->hunt.attempts.items[i]->finding->class != WH_CLASS_REJECTED)
      return WH_NOT_REPRODUCED;
  }
  return WH_NEEDS_INPUT;
}

static bool shows_bug(const wh_comparison_t *comparison, const wh_bug_t *bug) {
  for (size_t side = 0; side < 2; side++) {
    wh_attempts_t attempts = comparison->modules[side].attempts;
    for (size_t i = 0; i < attempts.count; i++) {
      const wh_compile_t *compile = &attempts.items[i]->compile;
      const wh_finding_t *finding = wh_findings_find(compile->verdict.findings, bug->signature);
      if (finding && wh_bug_explains(bug, finding, compile->release)) return true;
    }
  }
  return false;
}

static void find_known_bugs(wh_arena_t *arena, wh_bugs_t corpus, wh_answer_t *answer) {
  const wh_report_t *report = &answer->report;
  wh_buffer_t text = {.arena = arena};
  wh_buffer_add(&text, report->text);
  if (answer->hunt.attempts.count)
    wh_buffer_append(&text, answer->hunt.attempts.items[0]->variant->text);
  for (size_t i = 0; i < corpus.count && answer->known_bugs.count < MOST_KNOWN_BUGS; i++) {
    const wh_bug_t *bug = corpus.items[i];
    bool is_alike = answer->status == WH_REPRODUCED
                        ? wh_bug_explains(bug, &answer->study.reduction.finding,
                                          answer->hunt.found->compile.release)
                    : answer->status == WH_COMPARED
                        ? shows_bug(&answer->comparison, bug)
                        : wh_symptom_resembles(arena, &report->symptom, bug->signature,
                                               wh_buffer_string(&text));
    if (is_alike) WH_PUSH(arena, answer->known_bugs, bug);
  }
}

static void add_repairs(wh_arena_t *arena, wh_answer_t *answer, wh_strings_t repairs) {
  for (size_t i = 0; i < repairs.count; i++) {
    if (repairs.items[i] && !wh_strings_contain(answer->repairs, repairs.items[i]))
      WH_PUSH(arena, answer->repairs, repairs.items[i]);
  }
}

static void add_origin(wh_arena_t *arena, wh_answer_t *answer, const wh_listing_t *listing) {
  if (listing->file)
    WH_PUSH(arena, answer->repairs,
            wh_string_format(arena, "Took the IR from the file %s.",
                             wh_markdown_code(arena, listing->file)));
  if (!listing->file && listing->post)
    WH_PUSH(arena, answer->repairs,
            wh_string_format(arena, "Took the IR from comment %zu.", listing->post));
  if (listing->kind == WH_LISTING_DUMP)
    WH_PUSH(arena, answer->repairs, "Used IR that the compiler had dumped as its input.");
}

static void add_attempt(wh_arena_t *arena, wh_answer_t *answer, const wh_attempt_t *attempt) {
  add_repairs(arena, answer, attempt->variant->repairs);
  add_repairs(arena, answer, attempt->invocation->repairs);
  if (attempt->run) add_repairs(arena, answer, attempt->run->repairs);
  const char *release = wh_path_name(attempt->compile.release);
  for (size_t i = 0; i < attempt->compile.unknown.count; i++) {
    WH_PUSH(arena, answer->repairs,
            wh_string_format(arena, "Left out %s on releases that do not have it, such as %s.",
                             wh_markdown_code(arena, attempt->compile.unknown.items[i]), release));
  }
  for (size_t i = 0; answer->hunt.found && i < attempt->compile.spelled.count; i++) {
    const char *flag = attempt->compile.spelled.items[i];
    if (!wh_strings_contain(attempt->compile.flags, flag))
      WH_PUSH(arena, answer->repairs,
              wh_string_format(arena, "Used %s, as %s spells that flag.",
                               wh_markdown_code(arena, flag), release));
  }
}

// Those of the attempt that found the failure, of the modules compared, or else of the first
// attempt.
static void list_repairs(wh_arena_t *arena, wh_answer_t *answer) {
  const wh_hunt_t *hunt = &answer->hunt;
  if (!hunt->attempts.count) return;
  if (answer->status == WH_COMPARED) {
    for (size_t side = 0; side < 2; side++)
      add_attempt(arena, answer, answer->comparison.modules[side].attempts.items[0]);
    // With nothing to look for, there was no search.
    if (!hunt->release_order.is_named) return;
  } else {
    const wh_attempt_t *attempt = hunt->found ? hunt->found : hunt->attempts.items[0];
    add_origin(arena, answer, attempt->variant->listing);
    add_attempt(arena, answer, attempt);
  }
  add_repairs(arena, answer, WH_STRINGS(hunt->release_order.repair));
}

wh_status_t wh_answer_reach(wh_arena_t *arena, const wh_thread_t *thread,
                            const wh_triage_settings_t *settings, wh_answer_t *out_answer,
                            wh_error_t *err) {
  *out_answer = (wh_answer_t){.bench = {arena, settings,
                                        .limits = wh_limits_complete((wh_limits_t){
                                            settings->timeout, settings->memory_bytes})}};
  wh_bench_t *bench = &out_answer->bench;
  wh_bugs_t corpus = {0};
  wh_strings_t problems = {0};
  if (settings->corpus) WH_TRY(wh_corpus_salvage(arena, settings->corpus, &corpus, &problems, err));
  for (size_t i = 0; i < problems.count; i++)
    wh_event_note("leaving out a known bug: %s", problems.items[i]);
  WH_TRY(wh_rules_load(arena, (wh_strings_t){0}, &bench->rules, err));
  WH_TRY(wh_report_read(arena, thread, bench->rules, settings->unpacked_bytes, &out_answer->report,
                        err));
  if (out_answer->report.listings.count)
    WH_TRY(wh_history_of_releases(arena, &bench->releases, err));
  WH_TRY(wh_hunt(bench, &out_answer->report, &out_answer->hunt, err));
  if (out_answer->hunt.found) WH_TRY(study_failure(out_answer, err));
  // Results that differ may be those of two modules that do.
  const wh_symptom_t *symptom = &out_answer->report.symptom;
  if (!out_answer->hunt.found && (symptom->kind == WH_SYMPTOM_NONE || symptom->run.is_wrong))
    WH_TRY(wh_comparison_make(bench, &out_answer->report, &out_answer->hunt,
                              &out_answer->comparison, err));
  out_answer->status = status_of(out_answer);
  find_known_bugs(arena, corpus, out_answer);
  list_repairs(arena, out_answer);
  return WH_OK;
}
