// oracle/compare/sharpness.c: tells whether a pass could have failed, by what else its allowances
// would have let through.
#include "oracle/compare/sharpness.h"

#include <math.h>

#include "base/sort.h"

enum { SAMPLE_SIZE = 255 };
// An element is close within this part of its own size or, if that is larger, of a typical one's.
static const double CLOSE = 1.0 / 8;
// Zeros, a flipped sign, and an answer that is a quarter too large.
static const double gross_factors[] = {1.25, 0, -1};

double wh_typical_magnitude(wh_number_at_t *number_at, const void *list, int64_t count) {
  double sample[SAMPLE_SIZE];
  size_t taken = 0;
  // The first that will do from each stretch, so that a sparse list has a sample too.
  int64_t stretch = count / SAMPLE_SIZE + 1;
  for (int64_t i = 0; i < count; i++) {
    double magnitude = fabs(number_at(list, i));
    if (magnitude == 0 || !isfinite(magnitude)) continue;
    sample[taken++] = magnitude;
    i += stretch - 1 - i % stretch;
  }
  wh_reals_sort(sample, taken);
  return taken ? sample[(taken - 1) / 2] : 0;
}

static double number_of_array(const void *array, int64_t position) {
  return wh_array_real(array, position);
}

double wh_array_typical_magnitude(const wh_array_t *array) {
  return wh_typical_magnitude(number_of_array, array, wh_array_count_numbers(array));
}

double wh_result_share_caught(const wh_result_t *right, double factor) {
  const wh_element_t *type = wh_element_number(right->array.element);
  int64_t changed = 0;
  int64_t caught = 0;
  for (int64_t i = 0, count = wh_array_count_numbers(&right->array); i < count; i++) {
    double answer = wh_array_real(&right->array, i);
    double faulty =
        type->kind == WH_INTEGER ? round(answer * factor) : wh_real_round(type, answer * factor);
    if (!isfinite(answer) || faulty == answer || wh_result_allowance(right, i) < 0) continue;
    changed++;
    caught += !wh_result_allows(right, i, faulty);
  }
  return changed ? (double)caught / (double)changed : -1;
}

static bool lets_gross_faults_through(const wh_result_t *right) {
  for (size_t i = 0; i < WH_COUNT_OF(gross_factors); i++) {
    if (wh_result_share_caught(right, gross_factors[i]) == 0) return true;
  }
  return false;
}

typedef struct {
  int64_t far;
  int64_t unjudged;
  double squares;
  double error;
  bool has_overflowed;
} tally_t;

static tally_t tally_elements(const wh_result_t *right, const wh_array_t *got) {
  const wh_element_t *type = wh_element_number(got->element);
  double typical = wh_array_typical_magnitude(&right->array);
  double flushed = type->kind == WH_REAL ? wh_real_least_normal(type) : 0;
  tally_t tally = {0};
  for (int64_t i = 0, count = wh_array_count_numbers(got); i < count; i++) {
    double allowed = wh_result_allowance(right, i);
    double answer = wh_array_real(&right->array, i);
    double result = wh_array_real(got, i);
    if (allowed < 0) continue;
    if (isfinite(answer)) tally.squares += answer * answer;
    double unrounded = wh_result_real(right, i) - wh_result_offset(right, i);
    if (isfinite(result - unrounded)) tally.error = fmax(tally.error, fabs(result - unrounded));
    if (result == answer || (isnan(result) && isnan(answer))) continue;
    double error = fabs(result - answer);
    double size = isfinite(answer) ? fmax(fabs(answer), typical) : typical;
    if (error <= fmax(CLOSE * size, flushed)) continue;
    tally.far++;
    tally.has_overflowed |= !isfinite(error) && isinf(allowed);
    tally.unjudged += allowed >= size;
  }
  return tally;
}

wh_agreement_t wh_agreement_measure(wh_results_t right, wh_arrays_t got) {
  wh_agreement_t agreement = {.is_close = true};
  double squares = 0;
  for (size_t i = 0; i < right.count && i < got.count; i++) {
    const wh_result_t *answer = &right.items[i];
    int64_t count = wh_array_count_numbers(&answer->array);
    tally_t tally = count == wh_array_count_numbers(&got.items[i])
                        ? tally_elements(answer, &got.items[i])
                        : (tally_t){count, count};
    squares += tally.squares;
    agreement.error = fmax(agreement.error, tally.error);
    agreement.elements += count;
    agreement.unjudged += tally.unjudged;
    if (!tally.far) continue;
    agreement.is_close = false;
    agreement.has_overflowed |= tally.has_overflowed;
    if (agreement.is_blunt) continue;
    agreement.is_blunt =
        tally.has_overflowed || 2 * tally.unjudged >= count || lets_gross_faults_through(answer);
    agreement.blunt_result = i;
  }
  agreement.size = agreement.elements ? sqrt(squares / (double)agreement.elements) : 0;
  return agreement;
}
