// oracle/compare/judge.h: whether one run's results are right, and if not, what is to blame.
#ifndef WH_ORACLE_COMPARE_JUDGE_H
#define WH_ORACLE_COMPARE_JUDGE_H

#include "oracle/compare/review.h"
#include "oracle/compare/sharpness.h"
#include "oracle/compare/stage.h"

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

typedef struct {
  wh_finding_t finding;    // A pass, a mismatch, or inconclusive.
  wh_entry_calls_t calls;  // Empty, unless other inputs than the run's have shown a mismatch.
  wh_results_t right;      // With the allowances that decided.
  wh_difference_t difference;
  wh_agreement_t agreement;  // Unless the results are wrong.
  wh_fault_stage_t stage;
  size_t ops_judged;      // Each by itself.
  const char *note;       // What else was seen, which changes no verdict. May be NULL.
  bool is_proven;         // Some cut, or the whole, is outside of its worst-case bounds.
  bool is_blunt;          // It is inconclusive only because these inputs cannot tell.
  bool needs_non_finite;  // It is a mismatch only where an operand is NaN or infinite.
} wh_judgement_t;

// How much the judgement of one set of inputs has to say about the module, from least to most.
typedef enum {
  WH_SET_SAYS_NOTHING,  // There is no right answer.
  WH_SET_CANNOT_TELL,
  WH_SET_PASSES,
  WH_SET_RAISES_DOUBT,
  WH_SET_FAILS_ON_NON_FINITE,  // Another set may show a graver fault.
  WH_SET_ENDS_IT,              // Also a run that was killed, which may have hidden a failure.
} wh_set_standing_t;

wh_set_standing_t wh_judgement_standing(const wh_judgement_t *judgement);

// `inquiry` has the reference's plain answers as `right`.
wh_status_t wh_judge_by_reference(wh_judge_t *judge, wh_inquiry_t inquiry,
                                  wh_judgement_t *out_judgement, wh_error_t *err);

// Against `expected`, which came from elsewhere and has its own rounding errors, or else by the
// plan's tolerance alone. The inquiry's `right` is empty if the evaluator has no answers.
wh_status_t wh_judge_by_answers(wh_judge_t *judge, wh_inquiry_t inquiry, wh_results_t expected,
                                wh_judgement_t *out_judgement, wh_error_t *err);

// The steps that those two share.

// A pass or a mismatch, by those allowances alone.
wh_judgement_t wh_judgement_of(wh_arena_t *arena, wh_results_t right, wh_arrays_t got);
// Makes a pass whose agreement is blunt inconclusive.
void wh_judgement_withhold_if_blunt(wh_arena_t *arena, wh_judgement_t *judgement);
// Makes a mismatch inconclusive. `why` follows its message.
void wh_judgement_withhold(wh_arena_t *arena, wh_judgement_t *judgement, const char *why);
// Does so if the device gets the exhibit's ops wrong by itself.
wh_status_t wh_judgement_excuse_device(wh_arena_t *arena, const wh_inquiry_t *exhibit,
                                       wh_judgement_t *judgement, wh_error_t *err);

#endif
