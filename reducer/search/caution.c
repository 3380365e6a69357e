// reducer/search/caution.c: the time limits and repeats of a test, at each level of caution.
#include "reducer/search/caution.h"

#include <math.h>

#include "base/clock.h"
#include "base/event.h"
#include "base/machine.h"

enum {
  REPEATS_IF_FLAKY = 8,
  FIRST_REQUIRED_REPEATS = 5,
  MOST_REQUIRED_REPEATS = 40,
  MOST_SLOW_CHUNKS = 4
};

// A candidate must outlast the limit by this much, so that the result also hangs on an idle
// machine.
static const double HANG_MARGIN = 1.5;
// An input that does not outlast it sets the bar itself, less the noise of a timing.
static const double TIMING_NOISE = 0.9;

static const double LEAST_POLISHING_SECONDS = 3;

static const char *const level_names[] = {"quick", "exact", "repeated"};

static wh_status_t time_hang(wh_trials_t *trials, const wh_tester_t *tester, double *out_seconds,
                             wh_error_t *err) {
  wh_key_t key = {0};
  wh_key_add_string(&key, "hang");
  *out_seconds = json_number_value(wh_journal_get(trials->journal, key));
  if (*out_seconds > 0) return WH_OK;
  wh_tester_t patient = wh_tester_exact(tester, 1);
  patient.goal = (wh_goal_t){WH_GOAL_SLOW};
  patient.good.count = 0;
  patient.mode.seconds *= HANG_MARGIN;
  wh_event_step("seeing whether it ends soon after the limit");
  wh_test_t test = wh_tester_test(&patient, "hang");
  wh_test_ask_anew(&test);
  double started = wh_clock_now();
  bool outlasts = false;
  WH_TRY(wh_trials_run_one(trials, &test, *tester->best, &outlasts, err));
  *out_seconds =
      outlasts ? patient.mode.seconds : fmin(wh_clock_now() - started, patient.mode.seconds);
  wh_journal_put(trials->journal, key, json_real(*out_seconds));
  return WH_OK;
}

static bool has_margin(const wh_caution_t *caution, const wh_task_t *task) {
  return caution->hang_seconds >= HANG_MARGIN * task->subject.limits.seconds;
}

wh_status_t wh_caution_start(const wh_baseline_t *baseline, wh_trials_t *trials,
                             const wh_tester_t *tester, wh_caution_t *out_caution,
                             wh_error_t *err) {
  const wh_task_t *task = tester->task;
  *out_caution = (wh_caution_t){baseline, .is_flaky = baseline->is_flaky,
                                .compile_seconds = baseline->verdict.seconds};
  if (task->subject.program->kind == WH_SCRIPT) out_caution->level = WH_CAUTION_EXACT;
  if (baseline->finding->class != WH_CLASS_TIMEOUT) return WH_OK;
  WH_TRY(time_hang(trials, tester, &out_caution->hang_seconds, err));
  if (!has_margin(out_caution, task))
    wh_event_note("this is no endless loop: it ends after %.1f s", out_caution->hang_seconds);
  if (!has_margin(out_caution, task) || task->goal.kind == WH_GOAL_SLOW)
    out_caution->level = WH_CAUTION_EXACT;
  return WH_OK;
}

static double seconds_for_candidate(const wh_caution_t *caution, const wh_task_t *task) {
  double limit = task->subject.limits.seconds;
  if (caution->hang_seconds == 0) {
    // A few ops gain little from more cores, and a result that is slow to fail is no better one.
    if (caution->is_polishing && caution->level == WH_CAUTION_QUICK &&
        wh_class_is_compilers_own(caution->baseline->finding->class))
      return fmin(limit, fmax(LEAST_POLISHING_SECONDS, 2 * caution->compile_seconds));
    // A candidate may get one core where the measured run had them all.
    return fmin(limit, 5 + 2 * (double)WH_MAX(wh_machine_cores(), 2) * caution->compile_seconds);
  }
  if (caution->level == WH_CAUTION_QUICK) return fmin(limit, fmax(limit / 8, 2));
  return has_margin(caution, task) ? HANG_MARGIN * limit
                                   : fmax(limit, TIMING_NOISE * caution->hang_seconds);
}

void wh_caution_apply(const wh_caution_t *caution, wh_tester_t *tester, wh_search_t *search) {
  const wh_task_t *task = tester->task;
  bool is_exact = caution->level != WH_CAUTION_QUICK;
  bool is_repeated = caution->is_flaky || caution->level == WH_CAUTION_REPEATED;
  tester->mode =
      (wh_test_mode_t){.is_exact = is_exact,
                       .seconds = seconds_for_candidate(caution, task),
                       .chances = WH_MAX(task->repeats, is_repeated ? REPEATS_IF_FLAKY : 1),
                       .required_repeats = caution->required_repeats};
  // Where nothing repeats the failure, it may be the early stop that hides it.
  if (!is_exact || caution->required_repeats)
    tester->mode.stop_after = caution->baseline->verdict.phase;
  search->test = wh_tester_test(tester, level_names[caution->level]);

  bool is_slow = caution->hang_seconds > 0 && is_exact;
  // Near the limit most tests take about that long, so trying each op alone would take hours.
  search->most_chunks = is_slow ? MOST_SLOW_CHUNKS : 0;
  // Tests slow each other down, which only the margin makes up for.
  bool needs_quiet = (is_slow && !has_margin(caution, task)) || tester->least_slowdown > 0;
  search->trials->jobs = needs_quiet ? 1 : task->jobs;
}

wh_status_t wh_caution_allow_stray_crash(const wh_caution_t *caution, wh_trials_t *trials,
                                         wh_tester_t *tester, const wh_candidate_t *candidate,
                                         bool *out_is_widened, wh_error_t *err) {
  const wh_finding_t *crash = caution->baseline->finding;
  *out_is_widened = false;
  if (crash->class != WH_CLASS_CRASH || !crash->frames.count ||
      tester->goal.kind != WH_GOAL_SIGNATURE || tester->goal.takes_stray_crash)
    return WH_OK;
  wh_tester_t exact = wh_tester_exact(tester, 1);
  exact.goal.takes_stray_crash = true;
  exact.good.count = 0;
  bool crashes = false;
  wh_test_t test = wh_tester_test(&exact, "stray crash");
  WH_TRY(wh_trials_run_one(trials, &test, candidate, &crashes, err));
  if (!crashes) return WH_OK;
  // One that only comes and goes keeps its stack.
  wh_verdict_t verdict;
  wh_arena_t *arena = wh_arena_create();
  *out_is_widened = wh_tester_recall(arena, &exact, candidate, &verdict) &&
                    !wh_findings_find(verdict.findings, crash->signature);
  wh_arena_destroy(arena);
  if (!*out_is_widened) return WH_OK;
  tester->goal.takes_stray_crash = true;
  wh_event_note("the crash's stack changes with the heap; holding on to any crash in %s",
                crash->pass ? crash->pass : "no pass");
  return WH_OK;
}

bool wh_caution_raise(wh_caution_t *caution) {
  bool is_hang = caution->hang_seconds > 0;
  if (caution->level == WH_CAUTION_QUICK) {
    wh_event_note(is_hang
                      ? "a short wait is no proof of this hang; going on with the whole time limit"
                      : "the stock program disagrees with the quick tests; going on with it alone");
    caution->level = WH_CAUTION_EXACT;
    return true;
  }
  if (is_hang || caution->level == WH_CAUTION_REPEATED) return false;
  if (caution->required_repeats) return caution->required_repeats <= MOST_REQUIRED_REPEATS;
  wh_event_note("the failure does not repeat; running each test several times");
  caution->level = WH_CAUTION_REPEATED;
  return true;
}

void wh_caution_demand_steadiness(wh_caution_t *caution) {
  caution->required_repeats = 2 * caution->required_repeats + FIRST_REQUIRED_REPEATS;
}
