// oracle/ops/program/checks.c: the `check` dialects of IREE and of StableHLO.
#include "oracle/ops/program/checks.h"

#include <inttypes.h>

#include "oracle/eval/rounding.h"
#include "oracle/ops/common/tensors.h"

// A number passes if it is within any one of these. NaN equals NaN.
typedef struct {
  double absolute;
  double relative;
  uint64_t ulps;
} tolerance_t;

// The number of the type's values from one finite number to another.
static uint64_t ulps_between(const wh_element_t *element, double a, double b) {
  uint64_t a_steps = wh_real_to_bits(element, fabs(a));
  uint64_t b_steps = wh_real_to_bits(element, fabs(b));
  if (!signbit(a) != !signbit(b)) return a_steps + b_steps;
  return WH_MAX(a_steps, b_steps) - WH_MIN(a_steps, b_steps);
}

static bool is_near(const wh_element_t *element, double got, double wanted, tolerance_t tolerance) {
  got = wh_real_round(element, got);
  wanted = wh_real_round(element, wanted);
  if (got == wanted || (isnan(got) && isnan(wanted))) return true;
  if (!isfinite(got) || !isfinite(wanted)) return false;
  return fabs(got - wanted) <= tolerance.absolute + tolerance.relative * fabs(wanted) ||
         ulps_between(element, got, wanted) <= tolerance.ulps;
}

static bool passes(const wh_call_t *call, const wh_tensor_t *got, const wh_tensor_t *wanted,
                   int64_t at, tolerance_t tolerance) {
  const wh_element_t *element = got->element;
  double doubt = wh_doubt_at(got, at) + wh_doubt_at(wanted, at);
  if (element->kind == WH_INTEGER)
    return got->ints[at] == wh_int_wrap(element, wanted->ints[at]) ||
           (doubt > 0 && wh_tracks_rounding(call) &&
            fabs(wh_real_at(got, at) - wh_real_at(wanted, at)) <= doubt);
  tolerance.absolute += doubt;
  if (element->kind == WH_REAL)
    return is_near(element, got->reals[at], wanted->reals[at], tolerance);
  double complex a = got->complexes[at];
  double complex b = wanted->complexes[at];
  return is_near(element->part, creal(a), creal(b), tolerance) &&
         is_near(element->part, cimag(a), cimag(b), tolerance);
}

static const char *spell_real(wh_call_t *call, const wh_element_t *element, double number) {
  return wh_number_spell(call->arena, element, wh_real_to_bits(element, number));
}

static const char *spell(wh_call_t *call, const wh_tensor_t *x, int64_t at) {
  const wh_element_t *element = x->element;
  if (element->kind == WH_REAL) return spell_real(call, element, x->reals[at]);
  if (element->kind == WH_INTEGER) {
    return element->is_unsigned ? wh_string_format(call->arena, "%" PRIu64, (uint64_t)x->ints[at])
                                : wh_string_format(call->arena, "%" PRId64, x->ints[at]);
  }
  return wh_string_format(call->arena, "(%s, %s)",
                          spell_real(call, element->part, creal(x->complexes[at])),
                          spell_real(call, element->part, cimag(x->complexes[at])));
}

// What is wrong with `got`, or NULL.
static const char *find_failure(wh_call_t *call, wh_tensor_t *got, wh_tensor_t *wanted,
                                tolerance_t tolerance) {
  wh_arena_t *arena = call->arena;
  if (!wh_shape_equal(got->shape, wanted->shape) || got->element->kind != wanted->element->kind) {
    return wh_string_format(arena, "got %s, expected %s",
                            wh_shape_spell(arena, got->shape, got->element->name),
                            wh_shape_spell(arena, wanted->shape, wanted->element->name));
  }
  int64_t first = 0;
  int64_t failures = 0;
  for (int64_t at = got->count; at-- > 0;) {
    // A test of an undefined value has no outcome, and this traps with the cause.
    if (wh_doubt_at(got, at) < 0) wh_decisive(call, got);
    if (wh_doubt_at(wanted, at) < 0) wh_decisive(call, wanted);
    if (passes(call, got, wanted, at, tolerance)) continue;
    first = at;
    failures++;
  }
  if (!failures) return NULL;
  return wh_string_format(arena, "got %s at %s, expected %s (%" PRId64 " of %" PRId64 " differ)",
                          spell(call, got, first), wh_shape_spell_index(arena, got->shape, first),
                          spell(call, wanted, first), failures, got->count);
}

// Compares the last two operands, or the last one and `value`. A device may come before them.
static bool compare(wh_call_t *call, tolerance_t tolerance) {
  size_t last = call->op->operands.count - 1;
  wh_tensor_t *value = wh_tensor_from(call, "value");
  wh_tensor_t *got = wh_operand(call, value ? last : last - 1);
  wh_tensor_t *wanted = value ? wh_unpack(call, value) : wh_operand(call, last);
  const char *failure = find_failure(call, got, wanted, tolerance);
  wh_record_check(call, failure);
  return !failure;
}

bool wh_check_by_custom_call(wh_call_t *call, const char *target) {
  static const struct {
    const char *target;
    tolerance_t tolerance;
  } checks[] = {
      {"check.expect_eq"},
      {"check.expect_close", {.ulps = 3}},
      {"check.expect_almost_eq", {.absolute = 1e-3}},
      {"check.eq", {.absolute = 1e-4}},
  };
  for (size_t i = 0; i < WH_COUNT_OF(checks); i++) {
    if (!wh_string_equal(target, checks[i].target)) continue;
    wh_give(call, wh_truth(call, compare(call, checks[i].tolerance)));
    return true;
  }
  return false;
}

static void expect_equal(wh_call_t *call) {
  compare(call, (tolerance_t){0});
}

// Releases of IREE that have no `atol` allow more for f16.
static void expect_almost_equal(wh_call_t *call) {
  bool is_half = wh_operand(call, call->op->operands.count - 1)->element == &wh_f16;
  compare(call, (tolerance_t){wh_real_from(call, "atol|tolerance", is_half ? 1e-3 : 1e-4),
                              wh_real_from(call, "rtol", 0)});
}

static void expect_close(wh_call_t *call) {
  if (wh_int_from(call, "min_ulp_difference", 0)) wh_unsupported(call, "min_ulp_difference");
  compare(call, (tolerance_t){.ulps = (uint64_t)wh_int_from(call, "max_ulp_difference", 1)});
}

static void expect_truth(wh_call_t *call, bool truth) {
  wh_tensor_t *got = wh_cast(call, wh_operand(call, call->op->operands.count - 1), WH_BOOL);
  wh_tensor_t *wanted = wh_broadcast(call, wh_number(call, got, truth), got->shape);
  wh_record_check(call, find_failure(call, got, wanted, (tolerance_t){0}));
}

static void expect_true(wh_call_t *call) {
  expect_truth(call, true);
}

static void expect_false(wh_call_t *call) {
  expect_truth(call, false);
}

// An expected value is the test's point, so its shape and type stay.

// clang-format off
const wh_op_row_t wh_check_ops[] = {
    {"check.expect_all_true", .kernel = expect_true},
    {"check.expect_almost_eq", .kernel = expect_almost_equal},
    {"check.expect_almost_eq_const", .kernel = expect_almost_equal},
    {"check.expect_close", .kernel = expect_close},
    {"check.expect_eq", .kernel = expect_equal},
    {"check.expect_eq_const", .kernel = expect_equal},
    {"check.expect_false", .kernel = expect_false},
    {"check.expect_true", .kernel = expect_true},
    {0},
};
// clang-format on
