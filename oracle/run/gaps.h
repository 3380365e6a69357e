// oracle/run/gaps.h: the ops that the evaluator lacks, and what it does in their place.
//
// Each is cut out and lowered by IREE, alone, so that every other op is still judged independently.
// Where that fails, the gap may be left open: the op's results can then be anything.
#ifndef WH_ORACLE_RUN_GAPS_H
#define WH_ORACLE_RUN_GAPS_H

#include "oracle/run/reference.h"

typedef struct {
  const wh_subject_t *lowerer;  // Its compiler lowers the ops. NULL forbids that.
  bool may_leave_open;
} wh_gap_policy_t;

// Lets `reference`, and its copies, go on past such ops. What it learns lives in `arena`.
void wh_gaps_allow(wh_arena_t *arena, wh_gap_policy_t policy, wh_reference_t *reference);

// If `evaluation` ended at such an op, finds the next thing to try in its place. Once there is
// none, `evaluation` names the op and says why the evaluator could not do it itself.
wh_status_t wh_gaps_fill(const wh_reference_t *reference, wh_evaluation_t *evaluation,
                         bool *out_is_worth_trying, wh_error_t *err);

// How the evaluation ended at the first op that is now lowered, or left open. NULL if there is
// none.
const wh_evaluation_t *wh_gaps_first_lowered(const wh_reference_t *reference);
const wh_evaluation_t *wh_gaps_first_open(const wh_reference_t *reference);

#endif
