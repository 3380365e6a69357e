// oracle/compare/allowance.h: the ways to say how far a result may be from an answer.
#ifndef WH_ORACLE_COMPARE_ALLOWANCE_H
#define WH_ORACLE_COMPARE_ALLOWANCE_H

#include "oracle/compare/compare.h"
#include "oracle/run/reference.h"

// The worst that rounding can do. It is a proof, but says little after a few layers. The evaluation
// may have no answers.
wh_status_t wh_allow_by_bounds(wh_arena_t *arena, const wh_reference_t *reference,
                               wh_entry_calls_t calls, wh_evaluation_t *out_evaluation,
                               wh_error_t *err);

// The screen: a multiple of how far reruns with random rounding errors stray from `answers`, which
// are those of `calls`. It scales to any depth, but it is no proof. A few reruns may all happen to
// stray little, so it makes more before it leaves `got` outside.
wh_status_t wh_allow_by_screen(wh_arena_t *arena, const wh_reference_t *reference,
                               wh_entry_calls_t calls, wh_results_t answers, wh_arrays_t got,
                               wh_results_t *out_answers, wh_error_t *err);

// So much, and so much of each element or, if `is_at_least_typical`, of a typical one.
typedef struct {
  double absolute;
  double relative;
  double ulps;  // Of each answer's type, and so also relative.
  bool is_at_least_typical;
} wh_tolerance_t;

wh_results_t wh_allow_by_tolerance(wh_arena_t *arena, wh_results_t answers,
                                   wh_tolerance_t tolerance);
// A multiple of half of each type's digits, for when nothing is known of the computation.
wh_results_t wh_allow_by_guess(wh_arena_t *arena, wh_results_t answers, double multiple);

// `answers`, allowed the sum of what `a` and `b` are. Where a shape differs, they are allowed
// nothing.
wh_results_t wh_allow_both(wh_arena_t *arena, wh_results_t answers, wh_results_t a, wh_results_t b);

// `answers`, whose allowances also reach each element of `got` that is as near to that of
// `witness`: a run that is known to be right.
wh_results_t wh_allow_by_witness(wh_arena_t *arena, wh_results_t answers, wh_arrays_t witness,
                                 wh_arrays_t got);

// Whether a worst-case bound is likely to be of use, and cheap.
bool wh_module_is_shallow(const wh_module_t *module);

#endif
