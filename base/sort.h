// base/sort.h: sorts numbers and strings.
#ifndef WH_BASE_SORT_H
#define WH_BASE_SORT_H

#include <stdlib.h>
#include <string.h>

#include "base/text.h"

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

static inline int wh_strings_compare(const void *first, const void *second) {
  return strcmp(*(const char *const *)first, *(const char *const *)second);
}

// Sorts them, and joins them with commas.
static inline const char *wh_strings_list_sorted(wh_arena_t *arena, wh_strings_t strings) {
  if (strings.count) qsort(strings.items, strings.count, sizeof *strings.items, wh_strings_compare);
  return wh_strings_join(arena, strings, ", ");
}

#endif
