// fuzz/coverage.c: counts outcomes by feature, and weighs them.
#include "fuzz/coverage.h"

#include <math.h>

static double count_of(const json_t *counts, wh_feature_outcome_t outcome) {
  return fmax(json_number_value(json_array_get(counts, outcome)), 0);
}

void wh_coverage_add(wh_coverage_t *coverage, const char *feature, wh_feature_outcome_t outcome) {
  const json_t *before = json_object_get(coverage, feature);
  json_t *counts = json_array();
  for (wh_feature_outcome_t each = 0; each <= WH_FEATURE_ABSENT; each++) {
    json_int_t count = json_integer_value(json_array_get(before, each)) % INT32_MAX;
    json_array_append_new(counts, json_integer(count + (each == outcome)));
  }
  json_object_set_new(coverage, feature, counts);
}

bool wh_coverage_has(const wh_coverage_t *coverage, const char *feature) {
  return json_object_get(coverage, feature) != NULL;
}

bool wh_coverage_trusts(const wh_coverage_t *coverage, const char *feature) {
  const json_t *counts = json_object_get(coverage, feature);
  return counts && count_of(counts, WH_FEATURE_FAILED) + count_of(counts, WH_FEATURE_ABSENT) == 0;
}

double wh_coverage_weight(const wh_coverage_t *coverage, const char *feature) {
  const json_t *counts = json_object_get(coverage, feature);
  if (count_of(counts, WH_FEATURE_ABSENT) > 0) return 0;
  double led_on = count_of(counts, WH_FEATURE_LED_ON);
  double passed = count_of(counts, WH_FEATURE_PASSED) + led_on;
  double tried = passed + count_of(counts, WH_FEATURE_FAILED);
  double health = (1 + passed) / (1 + tried);
  return health * health * sqrt((1 + led_on) / (1 + tried));
}
