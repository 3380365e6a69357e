// reducer/search/confirm.c: confirms a candidate by one exact run, and by more where they are
// cheap, to notice a flaky failure.
#include "reducer/search/confirm.h"

#include "base/event.h"

enum { MOST_EXTRA_RUNS = 6, RUNS_TO_BE_STEADY = 3 };
static const double SECONDS_FOR_EXTRA_RUNS = 6;

// Each copy has a key of its own, so that the journal does not answer for it.
static wh_candidate_t *make_copy(void *candidate, size_t index) {
  wh_candidate_t *copy = wh_candidate_lend(candidate);
  wh_key_add_number(&copy->key, (double)index);
  return copy;
}

wh_status_t wh_confirm(wh_arena_t *arena, wh_trials_t *trials, const wh_tester_t *tester,
                       const wh_candidate_t *candidate, wh_confirmation_t *out_confirmation,
                       wh_error_t *err) {
  *out_confirmation = (wh_confirmation_t){0};
  wh_tester_t exact = wh_tester_exact(tester, tester->mode.chances);
  wh_event_step("confirming with %s", tester->task->subject.program->name);
  wh_test_t test = wh_tester_test(&exact, "confirmation");
  bool is_met = false;
  WH_TRY(wh_trials_run_one(trials, &test, candidate, &is_met, err));
  wh_verdict_t verdict;
  // A damaged journal may have kept the answer and lost the verdict.
  if (is_met && !wh_tester_recall(arena, &exact, candidate, &verdict)) {
    wh_test_t again = test;
    wh_test_ask_anew(&again);
    WH_TRY(wh_trials_run_one(trials, &again, candidate, &is_met, err));
  }
  if (!is_met || !wh_tester_recall(arena, &exact, candidate, &verdict)) return WH_OK;
  *out_confirmation =
      (wh_confirmation_t){WH_CONFIRMED, verdict.findings.items[0], verdict.seconds, verdict.timing};
  // A timing is a number of runs already.
  if (verdict.timing) return WH_OK;

  bool answers[MOST_EXTRA_RUNS];
  wh_candidates_t candidates = {make_copy, (void *)candidate};
  while (!tester->task->confirms_once && candidates.count < MOST_EXTRA_RUNS &&
         (double)(candidates.count + 1) * verdict.seconds < SECONDS_FOR_EXTRA_RUNS) {
    candidates.count++;
  }
  exact.good.count = 0;
  // Blaming a wrong result takes further compiles, which say nothing of how steady it is.
  exact.mode.is_exact = !tester->witnesses || tester->mode.is_exact;
  WH_TRY(wh_trials_run(trials, &test, &candidates, answers, err));
  if (candidates.count >= RUNS_TO_BE_STEADY) out_confirmation->steadiness = WH_STEADY;
  for (size_t i = 0; i < candidates.count; i++) {
    if (!answers[i]) out_confirmation->steadiness = WH_FLAKY;
  }
  return WH_OK;
}
