// reducer/confirm.h: runs the best candidate exactly as the user will.
#ifndef WH_REDUCER_CONFIRM_H
#define WH_REDUCER_CONFIRM_H

#include "reducer/tester.h"

typedef struct {
  bool holds;
  // The rest is set only if it holds.
  bool is_flaky;  // Some runs met the goal, and some did not.
  wh_finding_t finding;
  double seconds;
} wh_confirmation_t;

// Takes the goal, the candidate and the number of repeats from `tester`.
wh_status_t wh_confirm(wh_arena_t *arena, wh_trials_t *trials, const wh_tester_t *tester,
                       wh_confirmation_t *out_confirmation, wh_error_t *err);

#endif
