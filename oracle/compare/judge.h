// oracle/compare/judge.h: whether one run's results are right, and if not, what is to blame.
#ifndef WH_ORACLE_COMPARE_JUDGE_H
#define WH_ORACLE_COMPARE_JUDGE_H

#include "oracle/compare/judgement.h"
#include "oracle/compare/review.h"

typedef enum {
  WH_JUDGE_FULLY,
  // For a search: only a worst-case bound counts, and nothing is blamed.
  WH_JUDGE_QUICKLY,
  WH_JUDGE_QUICKLY_AS_GIVEN,  // Nor are any other inputs tried.
} wh_thoroughness_t;

// Judges the runs of one compiled module, and keeps what serves for more than one.
typedef struct {
  wh_arena_t *arena;
  wh_thoroughness_t thoroughness;
  wh_reviewer_t reviewer;
  const wh_inquiry_t *sharpened;  // Its run on inputs whose sums are exact, once that was tried.
} wh_judge_t;

wh_judge_t wh_judge_make(wh_arena_t *arena, wh_thoroughness_t thoroughness);

// `inquiry` has the reference's plain answers as `right`.
wh_status_t wh_judge_by_reference(wh_judge_t *judge, wh_inquiry_t inquiry,
                                  wh_judgement_t *out_judgement, wh_error_t *err);

// Against `expected`, which came from elsewhere and has its own rounding errors, or else by the
// plan's tolerance alone. The inquiry's `right` is empty if the evaluator has no answers.
wh_status_t wh_judge_by_answers(wh_judge_t *judge, wh_inquiry_t inquiry, wh_results_t expected,
                                wh_judgement_t *out_judgement, wh_error_t *err);

#endif
