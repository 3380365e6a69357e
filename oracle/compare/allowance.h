// oracle/compare/allowance.h: the three ways to say how far a result may be from an answer.
//
// The first is the evaluator's worst-case bound, WH_ROUNDING_BOUNDED. The others are here.
#ifndef WH_ORACLE_COMPARE_ALLOWANCE_H
#define WH_ORACLE_COMPARE_ALLOWANCE_H

#include "oracle/compare/compare.h"
#include "oracle/reference.h"

// The screen: a multiple of how far reruns with random rounding errors stray from `answers`, which
// are those of `calls`. It scales to any depth, but it is no proof.
wh_status_t wh_allow_by_screen(wh_arena_t *arena, const wh_reference_t *reference,
                               wh_entry_calls_t calls, wh_results_t answers,
                               wh_results_t *out_answers, wh_error_t *err);

// A tolerance. If both are zero, a loose one that suits each answer's type and magnitude.
wh_results_t wh_allow_by_tolerance(wh_arena_t *arena, wh_results_t answers, double atol,
                                   double rtol);

// `answers`, allowed the sum of what `a` and `b` are. Where a shape differs, they are allowed
// nothing.
wh_results_t wh_allow_both(wh_arena_t *arena, wh_results_t answers, wh_results_t a, wh_results_t b);

// Whether a worst-case bound is likely to be of use, and cheap.
bool wh_module_is_shallow(const wh_module_t *module);

#endif
