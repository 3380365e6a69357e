// base/sort.h: sorts numbers.
#ifndef WH_BASE_SORT_H
#define WH_BASE_SORT_H

#include <stdlib.h>

static inline int wh_reals_compare(const void *first, const void *second) {
  double a = *(const double *)first;
  double b = *(const double *)second;
  return (a > b) - (a < b);
}

// Ascending. None may be NaN.
static inline void wh_reals_sort(double *reals, size_t count) {
  qsort(reals, count, sizeof *reals, wh_reals_compare);
}

// Sorts them. Zero if there are none.
static inline double wh_reals_median(double *reals, size_t count) {
  if (count == 0) return 0;
  wh_reals_sort(reals, count);
  return (reals[(count - 1) / 2] + reals[count / 2]) / 2;
}

#endif
