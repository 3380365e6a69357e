// triage/comparison.h: two modules of a report that have one signature, held against each other.
#ifndef WH_TRIAGE_COMPARISON_H
#define WH_TRIAGE_COMPARISON_H

#include "triage/hunt.h"

typedef struct {
  size_t compute_ops;
  const char *only_op;     // NULL unless it has just one.
  wh_attempts_t attempts;  // One for each command, on one release. Never empty.
} wh_compared_module_t;

typedef struct {
  bool has_pair;  // The rest holds only then.
  wh_compared_module_t modules[2];
  wh_class_t class;  // A pass if they compute the same, a mismatch if not, or why whittle cannot
                     // tell.
  const char *message;
  double allowance;
  size_t input_sets;
  wh_strings_t inputs;  // The last that were judged, as forms.
  bool is_lowered;
} wh_comparison_t;

// Takes the first two modules that match among those that the hunt read, and runs those that
// compile.
wh_status_t wh_comparison_make(wh_bench_t *bench, const wh_report_t *report, const wh_hunt_t *hunt,
                               wh_comparison_t *out_comparison, wh_error_t *err);

// Whether it says that they compute the same, or that they do not.
bool wh_comparison_is_decided(const wh_comparison_t *comparison);

#endif
