// oracle/ops/elementwise/cast.c: converts numbers to the type of the op's result.
#include "oracle/ops/common/argument_lists.h"
#include "oracle/ops/common/choices.h"
#include "oracle/ops/elementwise/family.h"

static wh_tensor_t *converted(wh_call_t *call, wh_tensor_t *x) {
  return wh_cast(call, x, wh_result_element(call, 0));
}

// PyTorch's other operands repeat the result's type, or speak of devices and memory.
static void convert(wh_call_t *call) {
  wh_give(call, converted(call, wh_operand_packed(call, 0)));
}

static void resize_float(wh_call_t *call) {
  if (wh_int_from(call, "roundingmode", 0)) wh_unsupported(call, "a directed rounding mode");
  wh_give_checked(call, converted(call, wh_operand(call, 0)));
}

static void from_signed(wh_call_t *call) {
  wh_tensor_t *x = wh_as_signed(call, wh_operand(call, 0));
  wh_give_wrapped(call, wh_result_element(call, 0) == WH_BOOL ? x : converted(call, x));
}

static void from_unsigned(wh_call_t *call) {
  wh_tensor_t *x = wh_as_unsigned(call, wh_operand(call, 0));
  if (wh_has(call, "nonNeg")) {
    wh_tensor_t *with_sign = wh_as_signed(call, x);
    x = wh_undefined_where(call, x, wh_less(call, with_sign, wh_number(call, with_sign, 0)),
                           "meets a negative number despite `nneg`");
  }
  wh_give_wrapped(call, wh_result_element(call, 0) == WH_BOOL ? x : converted(call, x));
}

// Makes `x` undefined where `number` is outside the range of the result's width.
static wh_tensor_t *must_fit(wh_call_t *call, wh_tensor_t *x, wh_tensor_t *number, bool is_unsigned,
                             const char *reason) {
  int bits = (int)wh_result_integer(call)->bits;
  double end = ldexp(1, is_unsigned ? bits : bits - 1);
  wh_tensor_t *fits =
      wh_and(call, wh_at_most(call, wh_number(call, number, is_unsigned ? 0 : -end), number),
             wh_less(call, number, wh_number(call, number, end)));
  return wh_undefined_where(call, x, wh_unary(call, not, fits), reason);
}

static void truncate_integer(wh_call_t *call) {
  wh_tensor_t *x = wh_operand(call, 0);
  WH_REQUIRE(call, wh_result_integer(call)->bits < x->element->bits, "does not narrow");
  if (wh_has_flag(call, "overflowFlags", "nsw"))
    x = must_fit(call, x, wh_as_signed(call, x), false, "overflows despite `nsw`");
  if (wh_has_flag(call, "overflowFlags", "nuw"))
    x = must_fit(call, x, wh_as_signed(call, x), true, "overflows despite `nuw`");
  wh_give_wrapped(call, x);
}

static void float_to_integer(wh_call_t *call) {
  bool is_unsigned = call->row->variant.is_unsigned;
  unsigned bits = wh_result_integer(call)->bits;
  wh_tensor_t *x = wh_operand(call, 0);
  if (bits > 1) {
    wh_give(call, wh_cast(call, x, wh_element_of_integer(bits, is_unsigned)));
    return;
  }
  wh_tensor_t *whole = wh_cast(call, x, WH_I64);
  wh_give(call, must_fit(call, whole, whole, is_unsigned, "converts a number that i1 cannot hold"));
}

wh_tensor_t *wh_cast_saturating(wh_call_t *call, wh_tensor_t *x, const wh_element_t *element) {
  x = wh_cast(call, x, &wh_f64);
  wh_tensor_t *largest = wh_number(call, x, element->largest);
  return wh_cast(call, wh_clamp(call, x, wh_unary(call, neg, largest), largest), element);
}

// Ties go to even, and NaN is undefined.
static wh_tensor_t *round_saturating(wh_call_t *call, wh_tensor_t *x, const wh_element_t *element) {
  wh_tensor_t *whole = wh_promote(call, wh_unary(call, round_even, x), &wh_f64);
  double least = wh_int_to_real(element, wh_int_least(element));
  double end = ldexp(1, (int)element->bits) + least;
  // The greatest of a wide type is no float64, so it is put in afterwards.
  wh_tensor_t *below_end = wh_number(call, whole, floor(nextafter(end, 0)));
  wh_tensor_t *result =
      wh_cast(call, wh_clamp(call, whole, wh_number(call, whole, least), below_end), element);
  if (element->bits <= (unsigned)wh_f64.precision) return result;
  wh_tensor_t *greatest = wh_cast(call, wh_integer(call, wh_int_greatest(element)), element);
  return wh_select(call, wh_less(call, below_end, whole), greatest, result);
}

static void tosa_cast(wh_call_t *call) {
  wh_tensor_t *x = wh_operand(call, 0);
  const wh_element_t *element = wh_result_element(call, 0);
  if (wh_int_from(call, "input_unsigned", 0)) x = wh_as_unsigned(call, x);
  bool rounds = x->element->kind == WH_REAL && element->kind == WH_INTEGER && element != WH_BOOL;
  wh_give(call, rounds ? round_saturating(call, x, element) : converted(call, x));
}

static double power_below(double x) {
  return isfinite(x) && x > 0 ? ldexp(1, ilogb(x)) : x;
}
static double power_above(double x) {
  return power_below(x) < x ? 2 * power_below(x) : x;
}
static double power_nearest(double x) {
  return x < 1.5 * power_below(x) ? power_below(x) : power_above(x);
}

// For f8E8M0FNU, which has no zero and no sign.
static wh_tensor_t *to_power_of_two(wh_call_t *call, wh_tensor_t *x, bool saturates) {
  static const wh_function_t modes[] = {
      {.real = power_above}, {.real = power_below}, {.real = power_nearest}};
  x = wh_cast(call, x, &wh_f64);
  x = wh_undefined_where(call, x, wh_less(call, x, wh_number(call, x, 0)),
                         "converts a negative number to a type with no sign");
  x = wh_apply(call, &modes[wh_choice_from(call, "round_mode", WH_POWER_ROUNDINGS)], x, NULL);
  wh_tensor_t *kept = wh_clamp(call, x, wh_number(call, x, 0x1p-127), wh_number(call, x, 0x1p127));
  return saturates ? kept : wh_select(call, wh_equal(call, kept, x), x, wh_number(call, x, NAN));
}

static void onnx_cast(wh_call_t *call) {
  wh_ignore(call, "to|round_mode");
  const wh_element_t *element = wh_result_element(call, 0);
  bool saturates = wh_int_from(call, "saturate", 1);
  if (element->specials == WH_SPECIALS_POWERS) {
    wh_give(call, converted(call, to_power_of_two(call, wh_operand(call, 0), saturates)));
  } else if (element->kind == WH_REAL && element->bits <= 8 && saturates) {
    wh_tensor_t *x = wh_cast(call, wh_operand(call, 0), &wh_f64);
    // Before opset 24, a type with no negative zero makes NaN of infinity even so.
    if (element->specials == WH_SPECIALS_UNSIGNED_ZERO && wh_onnx_opset(call) < 24)
      x = wh_select(call, wh_unary(call, is_inf, x), wh_number(call, x, NAN), x);
    wh_give(call, wh_cast_saturating(call, x, element));
  } else {
    convert(call);
  }
}

// Only the exponent of the scale counts. The row's function multiplies by it, or divides.
static void convert_scaled(wh_call_t *call) {
  static const wh_function_t exponent_only = {.real = power_below};
  if (wh_int_from(call, "roundingmode", 0)) wh_unsupported(call, "a directed rounding mode");
  wh_tensor_t *scale = wh_unary(call, abs, wh_cast(call, wh_operand(call, 1), &wh_f32));
  wh_tensor_t *x = wh_promote(call, wh_operand(call, 0), &wh_f64);
  x = wh_apply(call, call->row->function, x, wh_apply(call, &exponent_only, scale, NULL));
  wh_give_checked(call, converted(call, x));
}

// clang-format off
// The second operand gives only its type.

static const wh_op_argument_t aten_internal_to_copy_arguments[] = {
    {"#0", WH_ROLE_DATA, WH_KIND_TENSOR},
    {"#1", WH_ROLE_ELEMENT_TYPE, WH_KIND_TYPE, .is_optional = true}, WH_HINT("#2"), WH_HINT("#3"),
    WH_HINT("#4"), {"#5", WH_ROLE_OPTION, WH_KIND_BOOL}, WH_HINT("#6"), {0}};
static const wh_op_argument_t aten_to_dtype_arguments[] = {
    {"#0", WH_ROLE_DATA, WH_KIND_TENSOR}, {"#1", WH_ROLE_ELEMENT_TYPE, WH_KIND_TYPE},
    {"#2", WH_ROLE_OPTION, WH_KIND_BOOL}, {"#3", WH_ROLE_OPTION, WH_KIND_BOOL}, WH_HINT("#4"), {0}};
static const wh_op_argument_t aten_to_dtype_layout_arguments[] = {
    {"#0", WH_ROLE_DATA, WH_KIND_TENSOR},
    {"#1", WH_ROLE_ELEMENT_TYPE, WH_KIND_TYPE, .is_optional = true}, WH_HINT("#2"), WH_HINT("#3"),
    WH_HINT("#4"), {"#5", WH_ROLE_OPTION, WH_KIND_BOOL}, {"#6", WH_ROLE_OPTION, WH_KIND_BOOL},
    WH_HINT("#7"), {0}};
static const wh_op_argument_t aten_internal_cast_float_arguments[] = {
    {"#0", WH_ROLE_DATA, WH_KIND_TENSOR}, {"#1", WH_ROLE_OPTION, WH_KIND_BOOL}, {0}};
static const wh_op_argument_t aten_to_other_arguments[] = {
    {"#0", WH_ROLE_DATA, WH_KIND_TENSOR}, {"#1", WH_ROLE_DATA, WH_KIND_TENSOR},
    {"#2", WH_ROLE_OPTION, WH_KIND_BOOL}, {"#3", WH_ROLE_OPTION, WH_KIND_BOOL}, WH_HINT("#4"), {0}};
static const wh_op_argument_t onnx_cast_arguments[] = {
    {"#0", WH_ROLE_DATA, WH_KIND_TENSOR},
    {"round_mode", WH_ROLE_OPTION, WH_KIND_STRING, .is_optional = true,
     .choices = WH_POWER_ROUNDINGS},
    {"saturate", WH_ROLE_OPTION, WH_KIND_BOOL, .is_optional = true},
    {"to", WH_ROLE_ELEMENT_TYPE, WH_KIND_TYPE}, {0}};
static const wh_op_argument_t onnx_cast_like_arguments[] = {
    {"#0", WH_ROLE_DATA, WH_KIND_TENSOR}, {"#1", WH_ROLE_OTHER_DATA, WH_KIND_TENSOR},
    {"round_mode", WH_ROLE_OPTION, WH_KIND_STRING, .is_optional = true,
     .choices = WH_POWER_ROUNDINGS},
    {"saturate", WH_ROLE_OPTION, WH_KIND_BOOL, .is_optional = true}, {0}};
static const wh_op_argument_t tosa_cast_arguments[] = {
    {"#0", WH_ROLE_DATA, WH_KIND_TENSOR},
    {"input_unsigned", WH_ROLE_OPTION, WH_KIND_BOOL, .is_optional = true}, {0}};
static const wh_op_argument_t arith_truncf_arguments[] = {
    {"#0", WH_ROLE_DATA, WH_KIND_TENSOR}, WH_HINT("fastmath"), WH_HINT("roundingmode"), {0}};
static const wh_op_argument_t arith_extui_arguments[] = {
    {"#0", WH_ROLE_DATA, WH_KIND_TENSOR}, WH_HINT("nonNeg"), {0}};
static const wh_op_argument_t arith_trunci_arguments[] = {
    {"#0", WH_ROLE_DATA, WH_KIND_TENSOR}, WH_HINT("overflowFlags"), {0}};

const wh_op_row_t wh_cast_ops[] = {
    {"torch.aten._to_copy", WH_EACH(convert), .error_model = WH_DISCONTINUOUS,
     .traits.converts = true, .traits.passes_values_on = true, .traits.ends_with_format = true,
     .elements = WH_OF_ALL, .arguments = aten_internal_to_copy_arguments},
    {"torch.aten.to.dtype", WH_EACH(convert), .error_model = WH_DISCONTINUOUS,
     .traits.converts = true, .traits.passes_values_on = true, .traits.ends_with_format = true,
     .elements = WH_OF_ALL, .arguments = aten_to_dtype_arguments},
    {"torch.aten.to.dtype_layout", WH_EACH(convert), .error_model = WH_DISCONTINUOUS,
     .traits.converts = true, .traits.passes_values_on = true, .traits.ends_with_format = true,
     .elements = WH_OF_ALL, .arguments = aten_to_dtype_layout_arguments},
    {"torch.aten.to.device", WH_EACH(convert), .error_model = WH_DISCONTINUOUS,
     .traits.passes_values_on = true, .traits.ends_with_format = true},
    {"torch.aten.to.prim_Device", WH_EACH(convert), .error_model = WH_DISCONTINUOUS,
     .traits.passes_values_on = true},
    {"torch.aten._cast_Float", WH_EACH(convert), .error_model = WH_DISCONTINUOUS,
     .traits.passes_values_on = true, .elements = WH_OF_ALL,
     .arguments = aten_internal_cast_float_arguments},
    {"torch.aten._cast_Long", WH_EACH(convert), .error_model = WH_DISCONTINUOUS,
     .traits.passes_values_on = true, .elements = WH_OF_ALL,
     .arguments = aten_internal_cast_float_arguments},
    {"torch.prims.convert_element_type", WH_EACH(convert), .error_model = WH_DISCONTINUOUS,
     .traits.converts = true, .traits.passes_values_on = true},
    {"torch.aten.to.other", WH_EACH(convert), .error_model = WH_DISCONTINUOUS,
     .broadcast_operands = 1, .traits.passes_values_on = true, .traits.ends_with_format = true,
     .elements = WH_OF_ALL, .arguments = aten_to_other_arguments},
    {"torch.aten.type_as", WH_EACH(convert), .error_model = WH_DISCONTINUOUS,
     .broadcast_operands = 1, .elements = WH_OF_ALL, .arguments = wh_binary_arguments},
    {"onnx.Cast", WH_EACH(onnx_cast), .error_model = WH_DISCONTINUOUS, .traits.converts = true,
     .traits.passes_values_on = true, .elements = WH_OF_BOOL | WH_OF_REALS,
     .arguments = onnx_cast_arguments},
    {"onnx.CastLike", WH_EACH(onnx_cast), .error_model = WH_DISCONTINUOUS, .broadcast_operands = 1,
     .traits.passes_values_on = true, .elements = WH_OF_BOOL | WH_OF_REALS,
     .arguments = onnx_cast_like_arguments},
    {"stablehlo.convert", WH_EACH(convert), .error_model = WH_DISCONTINUOUS,
     .retyping = WH_TYPES_ANY, .traits.defines_nan = true, .traits.converts = true,
     .traits.passes_values_on = true, .elements = WH_OF_ALL, .arguments = wh_unary_arguments},
    // oracle/eval/quantized.c does the work of these two.
    {"stablehlo.uniform_quantize", WH_EACH(convert), .error_model = WH_DISCONTINUOUS},
    {"stablehlo.uniform_dequantize", WH_EACH(convert), .error_model = WH_DISCONTINUOUS},
    {"tosa.cast", WH_EACH(tosa_cast), .error_model = WH_DISCONTINUOUS, .retyping = WH_TYPES_FLOATS,
     .traits.passes_values_on = true,
     .elements = WH_OF_BOOL | WH_OF_TOSA_INTEGERS | WH_OF_TOSA_FLOATS,
     .arguments = tosa_cast_arguments},

    {"arith.extf", WH_EACH(resize_float), .traits.defines_nan = true, .traits.converts = true,
     .elements = WH_OF_FLOATS, .arguments = wh_fastmath_unary_arguments},
    {"arith.truncf", WH_EACH(resize_float), .error_model = WH_DISCONTINUOUS,
     .traits.defines_nan = true, .elements = WH_OF_FLOATS, .arguments = arith_truncf_arguments},
    {"arith.convertf", WH_EACH(resize_float), .error_model = WH_DISCONTINUOUS,
     .traits.defines_nan = true, .traits.converts = true, .traits.passes_values_on = true,
     .elements = WH_OF_FLOATS, .arguments = arith_truncf_arguments},
    {"arith.scaling_extf", WH_EACH(convert_scaled), .function = &wh_fn_mul,
     .error_model = WH_DISCONTINUOUS, .traits.defines_nan = true, .traits.converts = true},
    {"arith.scaling_truncf", WH_EACH(convert_scaled), .function = &wh_fn_div,
     .error_model = WH_DISCONTINUOUS, .traits.defines_nan = true},
    {"arith.extsi", WH_EACH(from_signed), .traits.defines_nan = true,
     .elements = WH_OF_BOOL | WH_OF_SIGNED, .arguments = wh_unary_arguments},
    {"arith.extui", WH_EACH(from_unsigned), .traits.defines_nan = true,
     .elements = WH_OF_BOOL | WH_OF_SIGNED, .arguments = arith_extui_arguments},
    {"arith.trunci", WH_EACH(truncate_integer), .traits.defines_nan = true,
     .elements = WH_OF_SIGNED, .arguments = arith_trunci_arguments},
    {"arith.sitofp", WH_EACH(from_signed), .error_model = WH_DISCONTINUOUS,
     .retyping = WH_TYPES_ANY, .traits.defines_nan = true, .elements = WH_OF_BOOL | WH_OF_SIGNED,
     .arguments = wh_unary_arguments},
    {"arith.uitofp", WH_EACH(from_unsigned), .error_model = WH_DISCONTINUOUS,
     .retyping = WH_TYPES_ANY, .traits.defines_nan = true, .elements = WH_OF_BOOL | WH_OF_SIGNED,
     .arguments = arith_extui_arguments},
    {"arith.fptosi", WH_EACH(float_to_integer), .variant.is_unsigned = false,
     .error_model = WH_DISCONTINUOUS, .retyping = WH_TYPES_ANY, .traits.defines_nan = true,
     .elements = WH_OF_FLOATS, .arguments = wh_unary_arguments},
    {"arith.fptoui", WH_EACH(float_to_integer), .variant.is_unsigned = true,
     .error_model = WH_DISCONTINUOUS, .retyping = WH_TYPES_ANY, .traits.defines_nan = true,
     .elements = WH_OF_FLOATS, .arguments = wh_unary_arguments},
    {"arith.index_cast", WH_EACH(from_signed), .retyping = WH_TYPES_ANY, .traits.defines_nan = true,
     .traits.passes_values_on = true, .elements = WH_OF_SIGNLESS, .arguments = wh_unary_arguments},
    {"arith.index_castui", WH_EACH(from_unsigned), .retyping = WH_TYPES_ANY,
     .traits.defines_nan = true, .traits.passes_values_on = true, .elements = WH_OF_SIGNLESS,
     .arguments = arith_extui_arguments},
    {"index.casts", WH_EACH(from_signed), .traits.passes_values_on = true},
    {"index.castu", WH_EACH(from_unsigned), .traits.passes_values_on = true},
    {0},
};
// clang-format on
