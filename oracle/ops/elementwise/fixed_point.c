// oracle/ops/elementwise/fixed_point.c: TOSA's integer scaling, tables and zero points.
#include "oracle/ops/common/tensors.h"
#include "oracle/ops/elementwise/family.h"
#include "oracle/ops/elementwise/quantize.h"

// All is worked out in i64, which holds every step of a valid op.

static wh_tensor_t *wide(wh_call_t *call, wh_tensor_t *x) {
  WH_REQUIRE(call, x->element->kind == WH_INTEGER, "takes integers, not %s", x->element->name);
  return wh_promote(call, x, WH_I64);
}

static wh_tensor_t *wide_from(wh_call_t *call, const char *place) {
  wh_tensor_t *x = wh_tensor_from(call, place);
  return x ? wide(call, x) : wh_integer(call, 0);
}

static wh_tensor_t *clamp_to(wh_call_t *call, wh_tensor_t *x, const wh_element_t *element) {
  return wh_clamp(call, x, wh_integer(call, wh_int_least(element)),
                  wh_integer(call, wh_int_greatest(element)));
}

// The specification's REQUIRE(least <= value && value <= greatest).
static wh_tensor_t *require_within(wh_call_t *call, wh_tensor_t *x, wh_tensor_t *value,
                                   int64_t least, int64_t greatest, const char *reason) {
  wh_tensor_t *is_outside = wh_or(call, wh_less(call, value, wh_integer(call, least)),
                                  wh_less(call, wh_integer(call, greatest), value));
  return wh_undefined_where(call, x, is_outside, reason);
}

static wh_tensor_t *require_i32(wh_call_t *call, wh_tensor_t *x) {
  return require_within(call, x, x, INT32_MIN, INT32_MAX, "overflows");
}

// Rounds to nearest, with ties upward. A shift of zero changes nothing.
static wh_tensor_t *shift_rounding(wh_call_t *call, wh_tensor_t *x, wh_tensor_t *shift) {
  return wh_apply(call, &wh_fn_shift_rounding, x, shift);
}

// The specification's apply_scale_32 and apply_scale_16.
static wh_tensor_t *scaled(wh_call_t *call, wh_tensor_t *value, wh_tensor_t *multiplier,
                           wh_tensor_t *shift, bool rounds_twice) {
  wh_tensor_t *zero = wh_integer(call, 0), *product = wh_mul(call, value, multiplier);
  if (rounds_twice) {
    wh_tensor_t *away = wh_select(call, wh_less(call, value, zero), wh_integer(call, -(1 << 30)),
                                  wh_integer(call, 1 << 30));
    wh_tensor_t *is_long = wh_less(call, wh_integer(call, 31), shift);
    product = wh_add(call, product, wh_select(call, is_long, away, zero));
  }
  wh_tensor_t *result = shift_rounding(call, product, shift);
  result = require_within(call, result, shift, 2, 62, "has a shift outside 2 to 62");
  result = require_within(call, result, multiplier, 0, INT32_MAX, "has a negative multiplier");
  return require_i32(call, result);
}

static bool rounds_twice(wh_call_t *call) {
  return wh_int_from(call, "double_round", 0) ||
         wh_choice_from(call, "rounding_mode", "SINGLE_ROUND|DOUBLE_ROUND");
}

static void apply_scale(wh_call_t *call) {
  wh_give(call, scaled(call, wide(call, wh_operand(call, 0)), wide(call, wh_operand(call, 1)),
                       wide(call, wh_operand(call, 2)), rounds_twice(call)));
}

// Since TOSA 1.0 a zero point is an operand, whose bits have the sign of the tensor that it is for.
static wh_tensor_t *zero_point_from(wh_call_t *call, const char *place,
                                    const wh_element_t *element) {
  return wide(call, wh_cast(call, wide_from(call, place), element));
}

// A vector lies along the last axis, where broadcasting puts it.
static wh_tensor_t *per_channel(wh_call_t *call, const char *place) {
  WH_REQUIRE(call, wh_has(call, place), "lacks its multiplier or its shift");
  return wh_per_axis(call, wide_from(call, place), 1, 0);
}

static void rescale(wh_call_t *call) {
  wh_ignore(call, "per_channel|scale32");
  wh_tensor_t *x = wh_operand(call, 0);
  const wh_element_t *element = wh_result_integer(call);
  if (wh_int_from(call, "input_unsigned", 0)) x = wh_as_unsigned(call, x);
  if (wh_int_from(call, "output_unsigned", 0)) element = wh_element_of_integer(element->bits, true);
  wh_tensor_t *input_zero =
      wh_per_axis(call, zero_point_from(call, "input_zp|#3", x->element), 0, 0);
  wh_tensor_t *output_zero =
      wh_per_axis(call, zero_point_from(call, "output_zp|#4", element), 0, 0);
  x = scaled(call, wh_sub(call, wide(call, x), input_zero), per_channel(call, "multiplier|#1"),
             per_channel(call, "shift|#2"), rounds_twice(call));
  wh_give(call, clamp_to(call, wh_add(call, x, output_zero), element));
}

static void multiply(wh_call_t *call) {
  wh_pair_t pair = wh_pair_aligned(call);
  int64_t shift = wh_int_from(call, "shift|#2", 0);
  if (pair.a->element->kind != WH_INTEGER) {
    WH_REQUIRE(call, shift == 0, "shifts a float");
    wh_give(call, wh_mul(call, pair.a, pair.b));
    return;
  }
  wh_tensor_t *product = wh_mul(call, wide(call, pair.a), wide(call, pair.b));
  wh_give(call, shift ? require_i32(call, shift_rounding(call, product, wh_integer(call, shift)))
                      : product);
}

static void negate(wh_call_t *call) {
  wh_tensor_t *x = wh_operand(call, 0);
  if (x->element->kind != WH_INTEGER) {
    wh_give(call, wh_unary(call, neg, x));
    return;
  }
  int64_t input_zero = wh_int_from(call, "quantization_info.input_zp|input1_zp|#1", 0);
  int64_t output_zero = wh_int_from(call, "quantization_info.output_zp|output_zp|#2", 0);
  wh_tensor_t *result = wh_sub(call, wh_integer(call, input_zero), wide(call, x));
  result = wh_add(call, result, wh_integer(call, output_zero));
  if (x->element == WH_I32) result = require_i32(call, result);
  wh_give(call, clamp_to(call, result, x->element));
}

// An i8 picks an entry. An i16 picks one with its top nine bits, and interpolates with the rest.
static void look_up(wh_call_t *call) {
  wh_tensor_t *x = wh_operand(call, 0), *table = wh_tensor_from(call, "table|#1");
  bool is_short = x->element->bits == 8;
  WH_REQUIRE(call, table && table->count == (is_short ? 256 : 513),
             "has a table of the wrong size");
  table = wide(call, table);
  wh_tensor_t *index = wh_add(call, wide(call, x), wh_integer(call, is_short ? 128 : 32768));
  if (is_short) {
    wh_give(call, wh_take(call, table, index, NULL));
    return;
  }
  wh_tensor_t *steps = wh_integer(call, 128), *entry = wh_div(call, index, steps);
  wh_tensor_t *base = wh_take(call, table, entry, NULL);
  wh_tensor_t *next = wh_take(call, table, wh_add(call, entry, wh_integer(call, 1)), NULL);
  wh_tensor_t *slope = wh_sub(call, next, base);
  slope = require_within(call, slope, slope, INT16_MIN, INT16_MAX, "has too steep a table");
  wh_tensor_t *fraction = wh_sub(call, index, wh_mul(call, entry, steps));
  wh_give(call, wh_add(call, wh_mul(call, base, steps), wh_mul(call, slope, fraction)));
}

static void rescale_rule(wh_site_t *site) {
  wh_rule_like_first(site);
  if (wh_site_int(site, "per_channel", 0))
    wh_dim_freeze(site, wh_dim_at(site, wh_site_operand(site, 0), -1));
}

// clang-format off
static const wh_op_argument_t tosa_mul_arguments[] = {
    {"#0", WH_ROLE_DATA, WH_KIND_TENSOR}, {"#1", WH_ROLE_DATA, WH_KIND_TENSOR},
    {"#2", WH_ROLE_COUNT, WH_KIND_INT}, {0}};
static const wh_op_argument_t tosa_negate_arguments[] = {
    {"#0", WH_ROLE_DATA, WH_KIND_TENSOR}, {"#1", WH_ROLE_ZERO_POINT, WH_KIND_TENSOR},
    {"#2", WH_ROLE_ZERO_POINT, WH_KIND_TENSOR}, {0}};

const wh_op_row_t wh_fixed_point_ops[] = {
    {"tosa.rescale", .kernel = rescale, .shape_rule = rescale_rule},
    {"tosa.apply_scale", WH_EACH(apply_scale)},
    {"tosa.mul", WH_EACH(multiply), .error_model = WH_ULPS, .broadcast_operands = 2,
     .elements = WH_OF_TOSA_INTEGERS | WH_OF_TOSA_FLOATS, .arguments = tosa_mul_arguments},
    {"tosa.negate", WH_EACH(negate), .broadcast_operands = 1,
     .elements = WH_OF_TOSA_INTEGERS | WH_OF_TOSA_FLOATS, .arguments = tosa_negate_arguments},
    {"tosa.table", WH_EACH(look_up), .broadcast_operands = 1},
    {0},
};
// clang-format on
