// oracle/compare/compare.h: holds results against right answers, element by element.
#ifndef WH_ORACLE_COMPARE_COMPARE_H
#define WH_ORACLE_COMPARE_COMPARE_H

#include "oracle/eval/evaluate.h"

typedef struct {
  bool is_wrong;
  double widest;  // The widest finite allowance.

  // The rest is about the first result that is wrong.
  size_t result;
  bool is_argument;
  bool is_inside;   // It is no result of the module, but of an op inside it.
  const char *got;  // The worst element or, if `wrong` is zero, the shape and type.
  const char *right;
  int64_t wrong;
  int64_t total;
  wh_shape_t shape;
  int64_t worst;  // Its position.
  double error;
  double allowed;       // On the side of the right answer that it errs to.
  const char *pattern;  // As in "only in the last row". May be NULL.
} wh_difference_t;

// Each answer's doubts are its allowances. An undefined element is not judged.
wh_difference_t wh_compare(wh_arena_t *arena, wh_results_t right, wh_arrays_t got);
// `subject` is as in "result 0", or NULL for that.
const char *wh_difference_describe(wh_arena_t *arena, const wh_difference_t *difference,
                                   const char *subject);

// Whether the number at that place has, within its allowance, the one of `got`.
bool wh_result_admits(const wh_result_t *right, int64_t number, const wh_array_t *got,
                      int64_t got_number);
// Whether `value` is such a number. Not for integers past 2^53.
bool wh_result_allows(const wh_result_t *right, int64_t number, double value);
// The allowance of the element that has this number. It is below zero if that is undefined.
wh_doubt_t wh_result_allowance(const wh_result_t *right, int64_t number);
// The middle of what it may be: unrounded, if it can be.
double wh_result_real(const wh_result_t *answer, int64_t number);
// How far that is above the right answer, which is zero unless the bound is lopsided.
double wh_result_offset(const wh_result_t *right, int64_t number);
wh_arrays_t wh_results_arrays(wh_arena_t *arena, wh_results_t answers);
// With no allowances.
wh_results_t wh_results_of_arrays(wh_arena_t *arena, wh_arrays_t arrays);

// What the wrong elements have in common, or NULL. `is_wrong` has an entry for each element.
const char *wh_pattern_find(wh_arena_t *arena, const wh_result_t *right, const wh_array_t *got,
                            const bool *is_wrong);

#endif
