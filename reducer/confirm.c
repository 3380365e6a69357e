// reducer/confirm.c: one exact run, and more where they are cheap, to notice a flaky failure.
#include "reducer/confirm.h"

#include "base/console.h"

enum { MOST_EXTRA_RUNS = 6 };
static const double SECONDS_FOR_EXTRA_RUNS = 4;

// Each copy has a key of its own, so that the journal does not answer for it.
static wh_candidate_t *make_copy(void *best, size_t index) {
  wh_candidate_t *copy = wh_candidate_lend(best);
  wh_key_add_number(&copy->key, (double)index);
  return copy;
}

wh_status_t wh_confirm(wh_arena_t *arena, wh_trials_t *trials, const wh_tester_t *tester,
                       wh_confirmation_t *out_confirmation, wh_error_t *err) {
  *out_confirmation = (wh_confirmation_t){0};
  const wh_candidate_t *best = *tester->best;
  wh_tester_t exact = *tester;
  exact.manner = (wh_manner_t){true, tester->task->subject.limits.seconds, tester->manner.repeats};
  exact.others = NULL;
  wh_console_progress("confirming with %s", tester->task->subject.program->name);
  wh_test_t test = wh_tester_test(&exact, "confirmation");
  bool is_met = false;
  WH_TRY(wh_trials_run_one(trials, &test, best, &is_met, err));
  wh_verdict_t verdict;
  if (!is_met || !wh_tester_recall(arena, &exact, best, &verdict)) return WH_OK;
  *out_confirmation = (wh_confirmation_t){true, false, verdict.findings.items[0], verdict.seconds};

  bool answers[MOST_EXTRA_RUNS];
  wh_series_t series = {make_copy, (void *)best};
  while (series.count < MOST_EXTRA_RUNS &&
         (double)(series.count + 1) * verdict.seconds < SECONDS_FOR_EXTRA_RUNS) {
    series.count++;
  }
  exact.goal.good = NULL;
  WH_TRY(wh_trials_run(trials, &test, &series, answers, err));
  for (size_t i = 0; i < series.count; i++) out_confirmation->is_flaky |= !answers[i];
  return WH_OK;
}
