// triage/answer.c: reads a report, hunts and studies its failure, and settles the status.
#include "triage/answer.h"

#include "base/event.h"
#include "base/regex.h"
#include "bisect/history.h"
#include "runners/sandbox/guest.h"
#include "study/known.h"
#include "triage/reply/repairs.h"
#include "triage/slowdown.h"

enum { MOST_KNOWN_BUGS = 3 };
// Each candidate that still hangs costs the whole limit of time.
static const double HANG_REDUCTION_SECONDS = 60;
// Of the time that is left. The rest is for confirming the result, and for other releases.
static const double REDUCTION_SHARE = 0.7;

static bool is_comparison(const wh_answer_t *answer) {
  const wh_attempt_t *found = answer->hunt.found;
  return wh_symptom_is_empty(&answer->report.symptom) && !answer->report.symptom.shows_run &&
         wh_comparison_is_decided(&answer->comparison) &&
         (!found ||
          (found->match == WH_MATCH_UNQUOTED && wh_classes[found->finding->class].has_diagnostic));
}

static wh_triage_status_t status_of(const wh_answer_t *answer) {
  const wh_hunt_t *hunt = &answer->hunt;
  if (is_comparison(answer)) return WH_COMPARED;
  if (hunt->found) return answer->is_unrepeatable ? WH_NOT_REPRODUCED : WH_REPRODUCED;
  if (hunt->was_cut_short) return WH_NOT_REPRODUCED;
  const wh_symptom_t *symptom = &answer->report.symptom;
  if (wh_symptom_is_empty(symptom) && !symptom->has_results && !answer->report.runs.count)
    return WH_NEEDS_INPUT;
  for (size_t i = 0; i < hunt->attempts.count; i++) {
    if (hunt->attempts.items[i]->finding->class != WH_CLASS_REJECTED) return WH_NOT_REPRODUCED;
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

static void find_known_bugs(wh_arena_t *arena, wh_answer_t *answer) {
  wh_bugs_t corpus = answer->corpus;
  const wh_attempt_t *found = answer->hunt.found;
  answer->known_bugs = (wh_bugs_t){0};
  const wh_report_t *report = &answer->report;
  wh_buffer_t text = {.arena = arena};
  wh_buffer_add(&text, report->text);
  if (answer->hunt.attempts.count)
    wh_buffer_append(&text, answer->hunt.attempts.items[0]->variant->text);
  for (size_t i = 0; i < corpus.count && answer->known_bugs.count < MOST_KNOWN_BUGS; i++) {
    const wh_bug_t *bug = corpus.items[i];
    bool is_alike =
        answer->status == WH_REPRODUCED
            ? wh_bug_explains(
                  bug, answer->is_reduced ? &answer->study.reduction.finding : found->finding,
                  found->compile.release)
        : answer->status == WH_COMPARED
            ? shows_bug(&answer->comparison, bug)
            : wh_symptom_resembles(arena, &report->symptom, bug->signature,
                                   wh_buffer_string(&text));
    if (is_alike) WH_PUSH(arena, answer->known_bugs, bug);
  }
}

static wh_status_t write_answer(wh_answer_t *answer, wh_error_t *err) {
  wh_arena_t *arena = answer->bench.arena;
  answer->status = status_of(answer);
  find_known_bugs(arena, answer);
  answer->repairs = wh_answer_list_repairs(arena, answer);
  return wh_answer_write(arena, answer, err);
}

static wh_status_t hand_over(wh_answer_t *answer, wh_error_t *err) {
  wh_arena_t *arena = answer->bench.arena;
  wh_strings_t ignored;
  WH_TRY(write_answer(answer, err));
  WH_TRY(wh_guest_ask(arena, WH_GUEST_HAS_ANSWER, &ignored, err));
  if (!answer->is_reduced) wh_answer_remove_case(arena);
  return WH_OK;
}

static wh_status_t before_reducing(void *context, wh_error_t *err) {
  wh_answer_t *answer = context;
  answer->is_bisected = answer->study.has_bisected_original;
  if (answer->is_bisected) WH_TRY(hand_over(answer, err));
  double seconds = REDUCTION_SHARE * (answer->bench.settings->deadline - wh_clock_now());
  if (answer->hunt.found->finding->is_hang) seconds = WH_MIN(seconds, HANG_REDUCTION_SECONDS);
  answer->study.options.seconds = WH_MAX(seconds, 1e-3);
  return WH_OK;
}

static wh_status_t open_study(wh_answer_t *answer, wh_study_options_t *out_options,
                              wh_error_t *err) {
  wh_bench_t *bench = &answer->bench;
  const wh_attempt_t *found = answer->hunt.found;
  *out_options = (wh_study_options_t){.toolchain = found->compile.release,
                                      .failure = found->finding,
                                      .compile_seconds = found->compile.verdict.seconds,
                                      .output = WH_TRIAGE_CASE,
                                      .jobs = bench->settings->jobs,
                                      .wants_triggers = true,
                                      .tries_cached = true,
                                      .before_reducing = before_reducing,
                                      .context = answer};
  wh_compile_t compile = found->compile;
  bench->limits.seconds = found->timeout;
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
  wh_study_t *study = &answer->study;
  wh_study_options_t options = study->options;
  WH_TRY(wh_study_reduce(answer->bench.arena, &options, study, err));
  answer->is_unrepeatable = study->reduction.ending == WH_ENDED_WITHOUT_FAILURE;
  if (!wh_reduction_has_result(&study->reduction))
    return wh_error_set(err, WH_LIMIT, "nothing that whittle prints of the module fails so");
  WH_TRY(wh_study_take_evidence(study, &answer->evidence, err));
  answer->is_reduced = true;
  WH_TRY(hand_over(answer, err));
  WH_TRY(wh_study_bisect(study, err));
  answer->is_bisected = true;
  WH_TRY(wh_study_blame_pass(study, err));
  WH_TRY(wh_study_cross_check(study, err));
  const wh_subject_t *reduced = &study->reduced;
  wh_compile_t result = {NULL,           reduced->path, reduced->text, reduced->program_name,
                         reduced->flags, reduced->run};
  const char *op = found->finding->culprit.kind;
  WH_TRY(wh_registration_find(&answer->bench, result, op, &answer->registration, err));
  // The reducer knows no rule for such an op, and may have left it with operands that it refuses.
  return wh_registration_find(&answer->bench, found->compile, op, &answer->registration, err);
}

// Whatever keeps the study from its end, the failure has been seen.
static wh_status_t follow_up(wh_answer_t *answer, wh_error_t *err) {
  wh_event_note("reproduced on %s", answer->hunt.found->compile.release);
  WH_TRY(open_study(answer, &answer->study.options, err));
  wh_status_t status = WH_OK;
  if (!answer->hunt.found->undefined) {
    WH_TRY(hand_over(answer, err));
    status = study_failure(answer, err);
  }
  if (status == WH_SYSTEM || (status == WH_INTERRUPTED && !wh_jobs_are_overdue())) return status;
  if (status != WH_OK)
    wh_event_note("stopping there: %s",
                  status == WH_INTERRUPTED ? "the time limit has passed" : err->message);
  answer->ending = status == WH_OK            ? WH_STUDY_DONE
                   : status == WH_INTERRUPTED ? WH_STUDY_OUT_OF_TIME
                                              : WH_STUDY_STUCK;
  return WH_OK;
}

static wh_status_t search(wh_answer_t *answer, wh_error_t *err) {
  wh_bench_t *bench = &answer->bench;
  wh_hunt_t *hunt = &answer->hunt;
  const wh_symptom_t *symptom = &answer->report.symptom;
  if (answer->report.listings.count)
    WH_TRY(wh_history_of_releases(bench->arena, &bench->releases, err));
  WH_TRY(wh_hunt_start(hunt, err));
  // Results that differ may be those of two modules that do.
  if (wh_symptom_is_empty(symptom) || (symptom->has_wrong_result && !hunt->found))
    WH_TRY(wh_comparison_make(bench, &answer->report, hunt, &answer->comparison, err));
  if (is_comparison(answer)) return WH_OK;
  WH_TRY(wh_slowdown_hunt(hunt, &answer->timed, err));
  return wh_hunt_go_on(hunt, err);
}

wh_status_t wh_answer_reach(wh_arena_t *arena, const wh_thread_t *thread,
                            const wh_triage_settings_t *settings, wh_error_t *err) {
  wh_answer_t *answer = WH_NEW(arena, wh_answer_t, 1);
  wh_bench_t *bench = &answer->bench;
  *bench = (wh_bench_t){
      arena, settings,
      .limits = wh_limits_complete((wh_limits_t){settings->timeout, settings->memory_bytes})};
  answer->hunt = (wh_hunt_t){bench, &answer->report};
  wh_strings_t problems = {0};
  if (settings->corpus)
    WH_TRY(wh_corpus_salvage(arena, settings->corpus, &answer->corpus, &problems, err));
  for (size_t i = 0; i < problems.count; i++)
    wh_event_note("leaving out a known bug: %s", problems.items[i]);
  WH_TRY(wh_rules_load(arena, (wh_strings_t){0}, &bench->rules, err));
  WH_TRY(
      wh_report_read(arena, thread, bench->rules, settings->unpacked_bytes, &answer->report, err));
  wh_status_t status = search(answer, err);
  // A download that the time limit has ended looks like a release that cannot be had.
  bool is_late = (status == WH_INTERRUPTED || status == WH_UNAVAILABLE) && wh_jobs_are_overdue();
  if (!is_late) WH_TRY(status);
  answer->hunt.was_cut_short |= is_late;
  if (status_of(answer) == WH_REPRODUCED) WH_TRY(follow_up(answer, err));
  return write_answer(answer, err);
}
