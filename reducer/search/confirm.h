// reducer/search/confirm.h: runs a candidate exactly as the user will.
#ifndef WH_REDUCER_SEARCH_CONFIRM_H
#define WH_REDUCER_SEARCH_CONFIRM_H

#include "reducer/search/tester.h"

typedef enum {
  WH_REFUTED,
  WH_FLAKY,      // Some runs met the goal, and some did not.
  WH_CONFIRMED,  // By too few runs to tell whether it is flaky.
  WH_STEADY,
} wh_steadiness_t;

typedef struct {
  wh_steadiness_t steadiness;
  // These are of the first run, unless it is refuted.

  wh_finding_t finding;
  double seconds;
  const wh_timing_t *timing;
} wh_confirmation_t;

// Takes the goal and the number of repeats from `tester`.
wh_status_t wh_confirm(wh_arena_t *arena, wh_trials_t *trials, const wh_tester_t *tester,
                       const wh_candidate_t *candidate, wh_confirmation_t *out_confirmation,
                       wh_error_t *err);

#endif
