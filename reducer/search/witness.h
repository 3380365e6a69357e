// reducer/search/witness.h: for a failure that needs a run, the run in which each candidate failed.
//
// That run may have had other inputs than the candidate proposed.
#ifndef WH_REDUCER_SEARCH_WITNESS_H
#define WH_REDUCER_SEARCH_WITNESS_H

#include "base/map.h"
#include "oracle/run/run_verdict.h"
#include "reducer/search/candidate.h"

// Start one with `{{arena}, weights}`.
typedef struct {
  wh_map_t by_candidate;
  wh_weights_t *weights;  // All candidates are run with these.
} wh_witnesses_t;

// Keeps a copy that outlives the trial.
void wh_witness_keep(wh_witnesses_t *witnesses, const wh_candidate_t *candidate,
                     const wh_run_record_t *record);
// NULL if none was kept.
const wh_run_record_t *wh_witness_find(const wh_witnesses_t *witnesses,
                                       const wh_candidate_t *candidate);

// Gives the candidate the run's inputs and answers, and records the values that its own edits will
// be fed.
wh_status_t wh_candidate_take_run(const wh_subject_t *subject, wh_weights_t *weights,
                                  const wh_run_record_t *record, wh_candidate_t *candidate,
                                  wh_error_t *err);

#endif
