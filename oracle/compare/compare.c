// oracle/compare/compare.c: compares results with the right answers. A result is right if some
// number within the allowance rounds to it.
#include "oracle/compare/compare.h"

#include <inttypes.h>
#include <math.h>

#include "ir/data/array_form.h"

double wh_result_real(const wh_result_t *answer, int64_t number) {
  return answer->unrounded ? answer->unrounded[number] : wh_array_real(&answer->array, number);
}

static double allowance_at(const wh_result_t *right, int64_t element) {
  return right->doubts ? right->doubts[element] : 0;
}

wh_doubt_t wh_result_allowance(const wh_result_t *right, int64_t number) {
  return allowance_at(right, number / wh_element_parts(right->array.element));
}

static bool is_within(const wh_element_t *type, double value, double allowed, double result) {
  if (allowed < 0 || isinf(allowed)) return true;
  if (type->kind == WH_INTEGER) return fabs(result - value) <= allowed;
  if (isnan(result) || isnan(value)) return isnan(result) && isnan(wh_real_round(type, value));
  // Outside the type's range, rounding may give NaN, which bounds nothing.
  return result == value || fabs(result - value) <= allowed ||
         (wh_real_round(type, value - allowed) <= result &&
          result <= wh_real_round(type, value + allowed));
}

bool wh_result_allows(const wh_result_t *right, int64_t number, double value) {
  return is_within(wh_element_number(right->array.element), wh_result_real(right, number),
                   wh_result_allowance(right, number), value);
}

bool wh_result_admits(const wh_result_t *right, int64_t number, const wh_array_t *got,
                      int64_t got_number) {
  double allowed = wh_result_allowance(right, number);
  if (got->element->kind == WH_INTEGER) {
    int64_t wanted = wh_int_wrap(got->element, wh_array_int(&right->array, number));
    if (wh_array_int(got, got_number) == wanted) return true;
    if (allowed == 0) return false;
  }
  return is_within(wh_element_number(got->element), wh_result_real(right, number), allowed,
                   wh_array_real(got, got_number));
}

double wh_result_offset(const wh_result_t *right, int64_t number) {
  if (!right->unrounded) return 0;
  double middle = right->unrounded[number];
  double answer = wh_array_real(&right->array, number);
  bool is_centred = wh_real_round(wh_element_number(right->array.element), middle) == answer;
  return is_centred || !isfinite(middle - answer) ? 0 : middle - answer;
}

static double allowance_toward(const wh_result_t *right, int64_t number, double result) {
  double offset = wh_result_offset(right, number);
  return wh_result_allowance(right, number) +
         (result < wh_result_real(right, number) ? -offset : offset);
}

// A compiler that demotes a type gives the narrower one.
static bool has_same_type(const wh_array_t *right, const wh_array_t *got) {
  const wh_element_t *element = right->element;
  bool may_be_demoted = element->bits >= 32 || right->shape.rank == 0;
  return wh_shape_equal(right->shape, got->shape) && element->kind == got->element->kind &&
         (may_be_demoted || wh_element_can_stand_for(got->element, element));
}

static void compare_elements(wh_arena_t *arena, const wh_result_t *right, const wh_array_t *got,
                             wh_difference_t *difference) {
  int64_t parts = wh_element_parts(got->element);
  bool *is_wrong = NULL;
  double worst_error = -1;
  for (int64_t number = 0; number < difference->total * parts; number++) {
    int64_t i = number / parts;
    double allowed = allowance_at(right, i);
    if (isfinite(allowed)) difference->widest = fmax(difference->widest, allowed);
    if (wh_result_admits(right, number, got, number)) continue;
    if (!is_wrong) is_wrong = WH_NEW(arena, bool, (size_t)difference->total);
    difference->wrong += !is_wrong[i];
    is_wrong[i] = true;
    double error = fabs(wh_array_real(got, number) - wh_result_real(right, number));
    if (isnan(error)) error = INFINITY;
    if (error <= worst_error) continue;
    worst_error = error;
    difference->worst = i;
    difference->allowed = allowance_toward(right, number, wh_array_real(got, number));
  }
  if (!is_wrong) return;
  difference->is_wrong = true;
  difference->error = worst_error;
  difference->got = wh_form_spell_element(arena, got, difference->worst);
  difference->right = wh_form_spell_element(arena, &right->array, difference->worst);
  difference->pattern = wh_pattern_find(arena, right, got, is_wrong);
}

wh_difference_t wh_compare(wh_arena_t *arena, wh_results_t right, wh_arrays_t got) {
  wh_difference_t difference = {0};
  if (right.count != got.count) {
    return (wh_difference_t){true, .result = WH_MIN(right.count, got.count),
                             .got = wh_string_format(arena, "one of %zu", got.count),
                             .right = wh_string_format(arena, "one of %zu", right.count)};
  }
  for (size_t i = 0; i < right.count && !difference.is_wrong; i++) {
    const wh_result_t *answer = &right.items[i];
    difference.result = i;
    difference.is_argument = answer->is_argument;
    difference.shape = answer->array.shape;
    difference.total = wh_shape_count(difference.shape);
    // A value on a knife edge may have decided the shape.
    bool is_open = difference.total && isinf(allowance_at(answer, 0));
    if (has_same_type(&answer->array, &got.items[i])) {
      compare_elements(arena, answer, &got.items[i], &difference);
    } else if (!is_open) {
      difference.is_wrong = true;
      difference.got = wh_form_spell_type(arena, &got.items[i]);
      difference.right = wh_form_spell_type(arena, &answer->array);
    }
  }
  return difference;
}

const char *wh_difference_describe(wh_arena_t *arena, const wh_difference_t *difference,
                                   const char *subject) {
  if (!subject)
    subject = difference->is_argument ? "an argument that is changed in place"
                                      : wh_string_format(arena, "result %zu", difference->result);
  if (difference->wrong == 0)
    return wh_string_format(arena, "%s is %s, not %s", subject, difference->got, difference->right);
  const char *allowance =
      difference->allowed > 0 ? wh_string_format(arena, " ± %.2g", difference->allowed) : "";
  if (difference->total == 1)
    return wh_string_format(arena, "%s is %s, not %s%s", subject, difference->got,
                            difference->right, allowance);
  return wh_string_format(
      arena, "%" PRId64 " of %" PRId64 " elements of %s %s wrong%s%s; %s is %s, not %s%s",
      difference->wrong, difference->total, subject, difference->wrong == 1 ? "is" : "are",
      difference->pattern ? ", " : "", difference->pattern ? difference->pattern : "",
      wh_shape_spell_index(arena, difference->shape, difference->worst), difference->got,
      difference->right, allowance);
}

wh_arrays_t wh_results_arrays(wh_arena_t *arena, wh_results_t answers) {
  wh_arrays_t arrays = {0};
  for (size_t i = 0; i < answers.count; i++) WH_PUSH(arena, arrays, answers.items[i].array);
  return arrays;
}

wh_results_t wh_results_of_arrays(wh_arena_t *arena, wh_arrays_t arrays) {
  wh_results_t results = {0};
  for (size_t i = 0; i < arrays.count; i++) WH_PUSH(arena, results, (wh_result_t){arrays.items[i]});
  return results;
}
