// reducer/search/run_tester.h: the trials of a reduction whose failure shows only when the module
// runs.
#ifndef WH_REDUCER_SEARCH_RUN_TESTER_H
#define WH_REDUCER_SEARCH_RUN_TESTER_H

#include "reducer/search/tester.h"

struct wh_run_tester {
  wh_arena_t *arena;
  wh_weights_t *weights;
  const wh_finding_t *failure;  // The untouched file's.
  const wh_module_t *module;    // What its culprit is in.
  // By candidate: the run that met the goal, which may have had other inputs than it proposed.
  wh_map_t witnesses;
};

wh_status_t wh_run_tester_advance(void *tester, wh_trial_t *trial, wh_error_t *err);

// Gives `heir`, which is `winner` or what MLIR reads back of it, the inputs and answers with which
// that met the goal. Leaves it with no calls if it does not meet the goal again.
wh_status_t wh_run_tester_endow(wh_tester_t *tester, wh_trials_t *trials,
                                const wh_candidate_t *winner, wh_candidate_t *heir,
                                wh_error_t *err);

// Likewise from a record, and records the values that the candidate's own edits will be fed.
wh_status_t wh_candidate_take_run(const wh_tester_t *tester, const wh_run_record_t *record,
                                  wh_candidate_t *candidate, wh_error_t *err);

#endif
