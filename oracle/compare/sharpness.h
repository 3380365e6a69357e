// oracle/compare/sharpness.h: whether a comparison that found nothing wrong was able to.
#ifndef WH_ORACLE_COMPARE_SHARPNESS_H
#define WH_ORACLE_COMPARE_SHARPNESS_H

#include "oracle/compare/compare.h"

// A bound that would not show an error of this share is wide.
#define WH_SMALL_FAULT (1.0 / 64)

// How well results that are within their allowances agree with the right ones.
typedef struct {
  double error;  // The largest that is finite.
  double size;   // The root mean square of the finite right answers.
  int64_t elements;
  int64_t unjudged;  // They are far from the right answer, but their allowance is as large as it.
  bool is_close;     // No element is far from the right answer, whatever it is allowed.
  // Zeros, a flipped sign or an answer a quarter too large would have done as well as some result,
  // or half of it is unjudged.
  bool is_blunt;
  bool has_overflowed;  // An element is finite on one side only. That is blunt too.
  size_t blunt_result;
} wh_agreement_t;

wh_agreement_t wh_agreement_measure(wh_results_t right, wh_arrays_t got);

// The share of the elements, of those that are finite and not zero, which would be wrong if they
// were `factor` times as large. Below zero if there are none.
double wh_result_share_caught(const wh_result_t *right, double factor);

// The median of the magnitudes that are finite and not zero, or else zero. Unlike a mean, one large
// number does not move it. It looks at a sample of a long list.
typedef double wh_number_at_t(const void *list, int64_t position);
double wh_typical_magnitude(wh_number_at_t *number_at, const void *list, int64_t count);
double wh_array_typical_magnitude(const wh_array_t *array);

#endif
