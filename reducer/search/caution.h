// reducer/search/caution.h: how much proof a candidate needs.
//
// A reduction starts with the cheapest tests, and asks for more each time that the stock program
// does not bear its result out.
#ifndef WH_REDUCER_SEARCH_CAUTION_H
#define WH_REDUCER_SEARCH_CAUTION_H

#include "reducer/search/baseline.h"
#include "reducer/search/search.h"
#include "reducer/search/tester.h"

typedef enum {
  WH_CAUTION_QUICK,  // The worker runs the tests, and a short wait counts as a hang.
  WH_CAUTION_EXACT,
  WH_CAUTION_REPEATED,
} wh_caution_level_t;

typedef struct {
  const wh_baseline_t *baseline;
  wh_caution_level_t level;
  bool is_flaky;
  bool is_polishing;        // The fine passes are at work.
  size_t required_repeats;  // Above zero, a steady failure has turned flaky before.
  double compile_seconds;   // Of the last confirmed candidate.
  double hang_seconds;  // How long the input runs, up to a margin past the limit. Zero if no hang.
} wh_caution_t;

// For a hang, this runs the input once more.
wh_status_t wh_caution_start(const wh_baseline_t *baseline, wh_trials_t *trials,
                             const wh_tester_t *tester, wh_caution_t *out_caution, wh_error_t *err);
// Sets how the tester runs candidates, and how the search uses it.
void wh_caution_apply(const wh_caution_t *caution, wh_tester_t *tester, wh_search_t *search);
// For a candidate that crashed as the goal asks, or is the input, and has not done so again. A
// stray pointer faults wherever the heap has put things, so the top of its stack changes with the
// very spelling of the file. If that is the case, widens the tester's goal to any crash in the
// pass.
wh_status_t wh_caution_allow_stray_crash(const wh_caution_t *caution, wh_trials_t *trials,
                                         wh_tester_t *tester, const wh_candidate_t *candidate,
                                         bool *out_is_widened, wh_error_t *err);
// False if there is no stricter way left.
bool wh_caution_raise(wh_caution_t *caution);
// Has each candidate fail several times in a row from now on.
void wh_caution_demand_steadiness(wh_caution_t *caution);

#endif
