// oracle/ops/elementwise/rounding.c: rounds floats to whole numbers, digits or bits.
#include <float.h>

#include "oracle/ops/common/argument_lists.h"
#include "oracle/ops/elementwise/family.h"

static int64_t already_whole(wh_int_args_t *args) {
  return args->a;
}

const wh_function_t wh_fn_trunc = {.real = trunc, .ints = already_whole};
static const wh_function_t round_away = {.real = round};

static void fraction(wh_call_t *call) {
  wh_tensor_t *x = wh_argument(call, 0);
  wh_give(call, wh_sub(call, x, wh_unary(call, trunc, x)));
}

static void round_decimals(wh_call_t *call) {
  wh_tensor_t *x = wh_argument(call, 0);
  double decimals = wh_real_from(call, "#1", 0);
  if (x->element->kind == WH_INTEGER) {
    if (decimals < 0) wh_unsupported(call, "negative decimals of an integer");
    wh_give(call, x);
    return;
  }
  wh_tensor_t *power = wh_number(call, x, pow(10, fabs(decimals)));
  const wh_function_t *there = decimals < 0 ? &wh_fn_div : &wh_fn_mul;
  const wh_function_t *back = decimals < 0 ? &wh_fn_mul : &wh_fn_div;
  wh_tensor_t *scaled = wh_round_to_type(call, wh_apply(call, there, x, power));
  wh_give(call, wh_apply(call, back, wh_unary(call, round_even, scaled), power));
}

typedef struct {
  int exponent_bits;
  int mantissa_bits;
} format_t;

// A narrower exponent has no subnormals. With no mantissa, a tie goes to the even exponent.
static double in_format(double x, format_t format, const wh_element_t *element) {
  if (!isfinite(x) || x == 0) return x;
  int exponent = WH_MAX(ilogb(x), element->least_exponent);
  if (format.mantissa_bits < element->precision - 1) {
    double steps = ldexp(x, format.mantissa_bits - exponent);
    bool ties_down = format.mantissa_bits == 0 && fabs(steps) == 1.5 && exponent % 2 != 0;
    x = ldexp(ties_down ? trunc(steps) : nearbyint(steps), exponent - format.mantissa_bits);
  }
  int bias = (1 << (format.exponent_bits - 1)) - 1;
  if (bias >= 1 - element->least_exponent) return wh_real_round(element, x);
  if (fabs(x) < ldexp(1, 1 - bias)) return copysign(0, x);
  return fabs(x) >= ldexp(2, bias) ? copysign(INFINITY, x) : x;
}

static wh_tensor_t *float_operand(wh_call_t *call, wh_tensor_t *x) {
  WH_REQUIRE(call, x->element->kind == WH_REAL, "takes floats, not %s", x->element->name);
  return wh_round_to_type(call, x);
}

static void reduce_precision(wh_call_t *call) {
  int64_t exponent_bits = wh_int_from(call, "exponent_bits", 0);
  int64_t mantissa_bits = wh_int_from(call, "mantissa_bits", -1);
  WH_REQUIRE(call, exponent_bits >= 1 && mantissa_bits >= 0, "has too few bits");
  format_t format = {(int)WH_MIN(exponent_bits, 16), (int)WH_MIN(mantissa_bits, DBL_MANT_DIG)};
  wh_tensor_t *x = float_operand(call, wh_operand(call, 0));
  wh_tensor_t *result = wh_tensor_new(call, x->element, x->shape);
  for (int64_t i = 0; i < x->count; i++) {
    result->reals[i] = in_format(x->reals[i], format, x->element);
    wh_doubt_t doubt = wh_doubt_at(x, i);
    if (doubt > 0) {
      double high = in_format(x->reals[i] + doubt, format, x->element);
      double low = in_format(x->reals[i] - doubt, format, x->element);
      doubt = isfinite(high - low) ? high - low : INFINITY;
    }
    wh_doubt_add(call, result, i, doubt);
  }
  wh_give(call, result);
}

static double neighbour(const wh_element_t *element, double from, double toward) {
  if (isnan(from) || isnan(toward)) return NAN;
  if (from == toward) return toward;
  if (from == 0) return copysign(wh_real_from_bits(element, 1), toward);
  uint64_t bits = wh_real_to_bits(element, from);
  return wh_real_from_bits(element, (toward > from) == (from > 0) ? bits + 1 : bits - 1);
}

static void next_after(wh_call_t *call) {
  wh_pair_t pair = wh_pair_promoted(call);
  wh_shape_t shape = wh_broadcast_shapes(call, pair.a->shape, pair.b->shape);
  wh_tensor_t *from = wh_broadcast(call, float_operand(call, pair.a), shape);
  wh_tensor_t *toward = wh_broadcast(call, float_operand(call, pair.b), shape);
  wh_tensor_t *result = wh_tensor_copy(call, from);
  for (int64_t i = 0; i < result->count; i++) {
    result->reals[i] = neighbour(from->element, from->reals[i], toward->reals[i]);
    wh_doubt_t doubt = wh_doubt_join(wh_doubt_at(from, i), wh_doubt_at(toward, i));
    // A doubt may turn the step round.
    wh_doubt_add(call, result, i,
                 doubt > 0 ? 2 * wh_real_ulp(from->element, result->reals[i]) : doubt);
  }
  wh_give(call, result);
}

static double zero_below(double x, double least) {
  return fabs(x) < least ? copysign(0, x) : x;
}

static void flush_subnormals(wh_call_t *call) {
  static const wh_function_t flush = {.reals = zero_below};
  wh_tensor_t *x = wh_operand(call, 0);
  wh_give(call,
          wh_apply(call, &flush, x, wh_number(call, x, ldexp(1, x->element->least_exponent))));
}

// clang-format off
static const wh_op_argument_t aten_round_decimals_arguments[] = {
    {"#0", WH_ROLE_DATA, WH_KIND_TENSOR}, {"#1", WH_ROLE_COEFFICIENT, WH_KIND_INT}, {0}};

const wh_op_row_t wh_rounding_ops[] = {
    {"torch.aten.ceil", WH_UNARY(wh_fn_ceil), .error_model = WH_DISCONTINUOUS,
     .retyping = WH_TYPES_FLOATS, .traits.defines_nan = true, .elements = WH_OF_REALS,
     .arguments = wh_unary_arguments},
    {"torch.aten.floor", WH_UNARY(wh_fn_floor), .error_model = WH_DISCONTINUOUS,
     .retyping = WH_TYPES_FLOATS, .traits.defines_nan = true, .elements = WH_OF_REALS,
     .arguments = wh_unary_arguments},
    {"torch.aten.round", WH_UNARY(wh_fn_round_even), .error_model = WH_DISCONTINUOUS,
     .retyping = WH_TYPES_FLOATS, .traits.defines_nan = true, .elements = WH_OF_REALS,
     .arguments = wh_unary_arguments},
    {"torch.aten.trunc", WH_UNARY(wh_fn_trunc), .error_model = WH_DISCONTINUOUS,
     .retyping = WH_TYPES_FLOATS, .elements = WH_OF_REALS, .arguments = wh_unary_arguments},
    {"torch.aten.fix", WH_UNARY(wh_fn_trunc), .error_model = WH_DISCONTINUOUS,
     .retyping = WH_TYPES_FLOATS, .elements = WH_OF_REALS, .arguments = wh_unary_arguments},
    {"torch.aten.frac", WH_EACH(fraction), .error_model = WH_DISCONTINUOUS,
     .retyping = WH_TYPES_FLOATS, .elements = WH_OF_FLOATS, .arguments = wh_unary_arguments},
    {"torch.aten.round.decimals", WH_EACH(round_decimals), .error_model = WH_DISCONTINUOUS,
     .retyping = WH_TYPES_FLOATS, .elements = WH_OF_FLOATS,
     .arguments = aten_round_decimals_arguments},
    {"torch.aten.nextafter", WH_EACH(next_after), .retyping = WH_TYPES_FLOATS,
     .elements = WH_OF_FLOATS, .arguments = wh_binary_arguments},

    {"onnx.Ceil", WH_UNARY(wh_fn_ceil), .error_model = WH_DISCONTINUOUS,
     .retyping = WH_TYPES_FLOATS, .traits.defines_nan = true, .elements = WH_OF_FLOATS,
     .arguments = wh_unary_arguments},
    {"onnx.Floor", WH_UNARY(wh_fn_floor), .error_model = WH_DISCONTINUOUS,
     .retyping = WH_TYPES_FLOATS, .traits.defines_nan = true, .elements = WH_OF_FLOATS,
     .arguments = wh_unary_arguments},
    {"onnx.Round", WH_UNARY(wh_fn_round_even), .error_model = WH_DISCONTINUOUS,
     .retyping = WH_TYPES_FLOATS, .traits.defines_nan = true, .elements = WH_OF_FLOATS,
     .arguments = wh_unary_arguments},

    {"stablehlo.ceil", WH_UNARY(wh_fn_ceil), .error_model = WH_DISCONTINUOUS,
     .retyping = WH_TYPES_ANY, .traits.defines_nan = true, .elements = WH_OF_FLOATS,
     .arguments = wh_unary_arguments},
    {"stablehlo.floor", WH_UNARY(wh_fn_floor), .error_model = WH_DISCONTINUOUS,
     .retyping = WH_TYPES_ANY, .traits.defines_nan = true, .elements = WH_OF_FLOATS,
     .arguments = wh_unary_arguments},
    {"stablehlo.round_nearest_afz", WH_UNARY(round_away), .error_model = WH_DISCONTINUOUS,
     .retyping = WH_TYPES_ANY, .traits.defines_nan = true, .elements = WH_OF_FLOATS,
     .arguments = wh_unary_arguments},
    {"stablehlo.round_nearest_even", WH_UNARY(wh_fn_round_even), .error_model = WH_DISCONTINUOUS,
     .retyping = WH_TYPES_ANY, .traits.defines_nan = true, .elements = WH_OF_FLOATS,
     .arguments = wh_unary_arguments},
    {"stablehlo.reduce_precision", WH_EACH(reduce_precision), .error_model = WH_DISCONTINUOUS},
    {"chlo.next_after", WH_EACH(next_after), .retyping = WH_TYPES_FLOATS, .elements = WH_OF_FLOATS,
     .arguments = wh_binary_arguments},
    {"chlo.broadcast_next_after", .kernel = next_after, .shape_rule = wh_rule_chlo,
     .retyping = WH_TYPES_FLOATS, .elements = WH_OF_FLOATS, .arguments = wh_chlo_binary_arguments},

    {"tosa.ceil", WH_UNARY(wh_fn_ceil), .error_model = WH_DISCONTINUOUS,
     .retyping = WH_TYPES_FLOATS, .elements = WH_OF_TOSA_FLOATS, .arguments = wh_unary_arguments},
    {"tosa.floor", WH_UNARY(wh_fn_floor), .error_model = WH_DISCONTINUOUS,
     .retyping = WH_TYPES_FLOATS, .elements = WH_OF_TOSA_FLOATS, .arguments = wh_unary_arguments},

    {"math.ceil", WH_UNARY(wh_fn_ceil), .error_model = WH_DISCONTINUOUS, .retyping = WH_TYPES_ANY,
     .traits.defines_nan = true, .elements = WH_OF_FLOATS,
     .arguments = wh_fastmath_unary_arguments},
    {"math.floor", WH_UNARY(wh_fn_floor), .error_model = WH_DISCONTINUOUS, .retyping = WH_TYPES_ANY,
     .traits.defines_nan = true, .elements = WH_OF_FLOATS,
     .arguments = wh_fastmath_unary_arguments},
    {"math.round", WH_UNARY(round_away), .error_model = WH_DISCONTINUOUS, .retyping = WH_TYPES_ANY,
     .traits.defines_nan = true, .elements = WH_OF_FLOATS,
     .arguments = wh_fastmath_unary_arguments},
    {"math.roundeven", WH_UNARY(wh_fn_round_even), .error_model = WH_DISCONTINUOUS,
     .retyping = WH_TYPES_ANY, .traits.defines_nan = true, .elements = WH_OF_FLOATS,
     .arguments = wh_fastmath_unary_arguments},
    {"math.trunc", WH_UNARY(wh_fn_trunc), .error_model = WH_DISCONTINUOUS, .retyping = WH_TYPES_ANY,
     .traits.defines_nan = true, .elements = WH_OF_FLOATS,
     .arguments = wh_fastmath_unary_arguments},
    {"arith.flush_denormals", WH_EACH(flush_subnormals), .error_model = WH_DISCONTINUOUS,
     .traits.defines_nan = true, .elements = WH_OF_FLOATS,
     .arguments = wh_fastmath_unary_arguments},
    {0},
};
// clang-format on
