// oracle/compare/judge.h: whether one run's results are right, and if not, what is to blame.
#ifndef WH_ORACLE_COMPARE_JUDGE_H
#define WH_ORACLE_COMPARE_JUDGE_H

#include "oracle/compare/inquiry.h"

typedef struct {
  wh_finding_t finding;  // A pass, a mismatch, or inconclusive.
  wh_results_t right;    // With the allowances that decided.
  wh_difference_t difference;
  wh_fault_stage_t stage;
} wh_judgement_t;

// `inquiry` has the reference's plain answers as `right`. If `is_quick`, only a worst-case bound
// counts, and nothing is blamed. A lowered reference has no op to blame either.
wh_status_t wh_judge_by_reference(wh_arena_t *arena, wh_inquiry_t inquiry, bool is_quick,
                                  wh_judgement_t *out_judgement, wh_error_t *err);

// Against `expected`, which came from elsewhere and has its own rounding errors, or else by the
// plan's tolerance alone. The inquiry's `right` is empty if the evaluator has no answers.
wh_status_t wh_judge_by_answers(wh_arena_t *arena, wh_inquiry_t inquiry, wh_results_t expected,
                                bool is_quick, wh_judgement_t *out_judgement, wh_error_t *err);

#endif
