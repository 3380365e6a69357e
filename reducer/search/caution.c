// reducer/search/caution.c: limits and repeats for each stage.
#include "reducer/search/caution.h"

#include <math.h>

#include "base/console.h"
#include "base/machine.h"

enum { REPEATS_IF_FLAKY = 8, FIRST_ENCORES = 5, MOST_ENCORES = 40, MOST_SLOW_CHUNKS = 4 };

// A candidate must outlast the limit by this much, so that the result also hangs on an idle
// machine.
static const double HANG_MARGIN = 1.5;
// An input that does not outlast it sets the bar itself, less the noise of a timing.
static const double TIMING_NOISE = 0.9;

static const char *const stage_names[] = {"quick", "exact", "repeated"};

static wh_status_t time_hang(wh_trials_t *trials, const wh_tester_t *tester, double *out_seconds,
                             wh_error_t *err) {
  wh_key_t key = {0};
  wh_key_add_string(&key, "hang");
  *out_seconds = json_number_value(wh_journal_get(trials->journal, key));
  if (*out_seconds > 0) return WH_OK;
  wh_tester_t patient = *tester;
  patient.goal = (wh_goal_t){WH_GOAL_SLOW};
  patient.manner = (wh_manner_t){true, HANG_MARGIN * tester->task->subject.limits.seconds, 1};
  patient.others = NULL;
  wh_console_progress("seeing whether it ends soon after the limit");
  wh_test_t test = wh_tester_test(&patient, "hang");
  wh_test_ask_anew(&test);
  double started = wh_clock_now();
  bool outlasts = false;
  WH_TRY(wh_trials_run_one(trials, &test, *tester->best, &outlasts, err));
  *out_seconds =
      outlasts ? patient.manner.seconds : fmin(wh_clock_now() - started, patient.manner.seconds);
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
  if (task->subject.program->kind == WH_SCRIPT) out_caution->stage = WH_STAGE_EXACT;
  if (baseline->finding->class != WH_CLASS_TIMEOUT) return WH_OK;
  WH_TRY(time_hang(trials, tester, &out_caution->hang_seconds, err));
  if (!has_margin(out_caution, task))
    wh_console_note("this is no endless loop: it ends after %.1f s", out_caution->hang_seconds);
  if (!has_margin(out_caution, task) || task->goal.kind == WH_GOAL_SLOW)
    out_caution->stage = WH_STAGE_EXACT;
  return WH_OK;
}

static double seconds_for_candidate(const wh_caution_t *caution, const wh_task_t *task) {
  double limit = task->subject.limits.seconds;
  if (caution->hang_seconds == 0) {
    // A candidate may get one core where the measured run had them all.
    return fmin(limit, 5 + 2 * (double)WH_MAX(wh_machine_cores(), 2) * caution->compile_seconds);
  }
  if (caution->stage == WH_STAGE_QUICK) return fmin(limit, fmax(limit / 8, 2));
  return has_margin(caution, task) ? HANG_MARGIN * limit
                                   : fmax(limit, TIMING_NOISE * caution->hang_seconds);
}

void wh_caution_apply(const wh_caution_t *caution, wh_tester_t *tester, wh_search_t *search) {
  const wh_task_t *task = tester->task;
  bool is_exact = caution->stage != WH_STAGE_QUICK;
  bool is_repeated = caution->is_flaky || caution->stage == WH_STAGE_REPEATED;
  tester->manner =
      (wh_manner_t){is_exact, seconds_for_candidate(caution, task),
                    WH_MAX(task->repeats, is_repeated ? REPEATS_IF_FLAKY : 1), caution->encores};
  // Where nothing repeats the failure, it may be the early stop that hides it.
  tester->stop_after = !is_exact || caution->encores ? caution->baseline->verdict.phase : NULL;
  search->test = wh_tester_test(tester, stage_names[caution->stage]);

  bool is_slow = caution->hang_seconds > 0 && is_exact;
  // Near the limit most tests take about that long, so trying each op alone would take hours.
  search->most_chunks = is_slow ? MOST_SLOW_CHUNKS : 0;
  // Tests slow each other down, which only the margin makes up for.
  search->trials->jobs = is_slow && !has_margin(caution, task) ? 1 : task->jobs;
}

wh_status_t wh_caution_allow_stray_crash(const wh_caution_t *caution, wh_trials_t *trials,
                                         wh_tester_t *tester, const wh_candidate_t *candidate,
                                         bool *out_is_widened, wh_error_t *err) {
  const wh_finding_t *crash = caution->baseline->finding;
  *out_is_widened = false;
  if (crash->class != WH_CLASS_CRASH || !crash->frames.count ||
      tester->goal.kind != WH_GOAL_SIGNATURE || tester->goal.stray_crash)
    return WH_OK;
  wh_tester_t exact = *tester;
  exact.manner = (wh_manner_t){true, tester->task->subject.limits.seconds, 1};
  exact.goal = (wh_goal_t){WH_GOAL_SIGNATURE, crash->signature, .stray_crash = crash};
  exact.others = NULL;
  exact.stop_after = NULL;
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
  tester->goal.stray_crash = crash;
  wh_console_note("the crash's stack changes with the heap; holding on to any crash in %s",
                  crash->pass ? crash->pass : "no pass");
  return WH_OK;
}

bool wh_caution_raise(wh_caution_t *caution) {
  bool is_hang = caution->hang_seconds > 0;
  if (caution->stage == WH_STAGE_QUICK) {
    wh_console_note(
        is_hang ? "a short wait is no proof of this hang; going on with the whole time limit"
                : "the stock program disagrees with the quick tests; going on with it alone");
    caution->stage = WH_STAGE_EXACT;
    return true;
  }
  if (is_hang || caution->stage == WH_STAGE_REPEATED) return false;
  if (caution->encores) return caution->encores <= MOST_ENCORES;
  wh_console_note("the failure does not repeat; running each test several times");
  caution->stage = WH_STAGE_REPEATED;
  return true;
}

void wh_caution_demand_steadiness(wh_caution_t *caution) {
  caution->encores = 2 * caution->encores + FIRST_ENCORES;
}
