// fuzz/coverage.h: what a campaign has tried, and so what it should try next.
//
// A feature is a name for something that a program or a batch has: an op, an op on a type, a motif
// on a target, a chip, a flag, or a kind of dispatch.
#ifndef WH_FUZZ_COVERAGE_H
#define WH_FUZZ_COVERAGE_H

#include "base/json.h"

typedef enum {
  WH_FEATURE_PASSED,
  WH_FEATURE_LED_ON,  // It passed, and the compiler made a kind of dispatch that was new.
  WH_FEATURE_FAILED,
  WH_FEATURE_ABSENT,  // The toolchain has no such op.
} wh_feature_outcome_t;

// For each feature, how often it had each outcome. It is stored as it is.
typedef json_t wh_coverage_t;

void wh_coverage_add(wh_coverage_t *coverage, const char *feature, wh_feature_outcome_t outcome);
bool wh_coverage_has(const wh_coverage_t *coverage, const char *feature);
// Whether it has passed, and never failed.
bool wh_coverage_trusts(const wh_coverage_t *coverage, const char *feature);

// High for what is new or has led to something new. Low for what mostly fails, since that hides
// whatever is behind it. One for what was never tried, and zero for what is absent.
double wh_coverage_weight(const wh_coverage_t *coverage, const char *feature);

#endif
