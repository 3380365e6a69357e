// oracle/ops/elementwise/choice.c: ops whose every element is one of their operands'.
#include "oracle/ops/common/argument_lists.h"
#include "oracle/ops/common/choices.h"
#include "oracle/ops/elementwise/family.h"
#include "oracle/ops/elementwise/functions.h"

static int64_t int_max(wh_int_args_t *args) {
  return wh_fn_max.ints(args);
}
static int64_t int_min(wh_int_args_t *args) {
  return wh_fn_min.ints(args);
}
static double real_max(double a, double b) {
  return isnan(a) ? b : isnan(b) ? a : wh_fn_max.reals(a, b);
}
static double real_min(double a, double b) {
  return isnan(a) ? b : isnan(b) ? a : wh_fn_min.reals(a, b);
}
const wh_function_t wh_fn_max_number = {.reals = real_max, .ints = int_max};
const wh_function_t wh_fn_min_number = {.reals = real_min, .ints = int_min};

static void extreme_of_all(wh_call_t *call) {
  wh_tensor_t *result = wh_operand(call, 0);
  for (size_t i = 1; i < call->op->operands.count; i++)
    result = wh_apply(call, call->row->function, result, wh_operand(call, i));
  wh_give_checked(call, result);
}

static bool tosa_ignores_nan(wh_call_t *call) {
  return wh_choice_from(call, "nan_mode", WH_NAN_MODES);
}

static void tosa_extreme(wh_call_t *call) {
  const wh_function_t *function = call->row->function;
  if (tosa_ignores_nan(call))
    function = function == &wh_fn_max ? &wh_fn_max_number : &wh_fn_min_number;
  wh_give_binary(call, function);
}

// What may be chosen is a value of the result, so even a scalar beside halves is rounded.
static wh_tensor_t *as_choice(wh_call_t *call, wh_tensor_t *x, const wh_element_t *element) {
  return x->element == element ? x : wh_round_to_type(call, wh_argument_as(call, x, element));
}

static wh_tensor_t *choice_at(wh_call_t *call, size_t position) {
  return as_choice(call, wh_operand(call, position), wh_result_element(call, 0));
}

static wh_tensor_t *bound_from(wh_call_t *call, const char *place, const wh_tensor_t *like) {
  wh_tensor_t *bound = wh_tensor_from(call, place);
  return bound ? as_choice(call, bound, like->element) : NULL;
}

static void clamp(wh_call_t *call) {
  wh_tensor_t *x = wh_argument(call, 0);
  wh_tensor_t *least = bound_from(call, wh_place(call, WH_ROLE_LEAST), x);
  wh_give_checked(call,
                  wh_clamp(call, x, least, bound_from(call, wh_place(call, WH_ROLE_GREATEST), x)));
}

// Its bounds are numbers that the tensor's type need not hold.
static wh_tensor_t *clamp_loosely(wh_call_t *call, wh_tensor_t *x, const char *least,
                                  const char *greatest) {
  if (x->element->kind == WH_INTEGER) x = wh_cast(call, x, WH_I64);
  return wh_clamp(call, x, bound_from(call, least, x), bound_from(call, greatest, x));
}

static void hard_tanh(wh_call_t *call) {
  wh_give(call, clamp_loosely(call, wh_argument(call, 0), "#1", "#2"));
}

static void hlo_clamp(wh_call_t *call) {
  wh_give(call, wh_clamp(call, wh_operand(call, 1), wh_operand(call, 0), wh_operand(call, 2)));
}

// Before TOSA 1.0, it has one pair of bounds for integers and one for floats.
static void tosa_clamp(wh_call_t *call) {
  wh_tensor_t *x = wh_operand(call, 0);
  bool is_integer = x->element->kind == WH_INTEGER, ignores_nan = tosa_ignores_nan(call);
  wh_ignore(call, "min_int|max_int|min_fp|max_fp");
  if (is_integer && wh_has(call, "min_int")) {
    wh_give(call, clamp_loosely(call, x, "min_int", "max_int"));
    return;
  }
  wh_tensor_t *least = bound_from(call, "min_val|min_fp", x);
  if (least && ignores_nan) x = wh_apply(call, &wh_fn_max_number, x, least);
  wh_give(call, wh_clamp(call, x, least, bound_from(call, "max_val|max_fp", x)));
}

static wh_tensor_t *condition_at(wh_call_t *call, size_t position) {
  return wh_cast(call, wh_operand(call, position), WH_BOOL);
}

static void choose(wh_call_t *call) {
  wh_give(call, wh_select(call, condition_at(call, 0), choice_at(call, 1), choice_at(call, 2)));
}

// With one condition, it also chooses between tensors of different shapes, and other values.
static void arith_select(wh_call_t *call) {
  wh_tensor_t *condition = condition_at(call, 0);
  if (condition->shape.rank || condition->doubts) {
    choose(call);
  } else {
    wh_give_datum(call, wh_operand_datum(call, condition->ints[0] ? 1 : 2));
  }
}

static void masked_fill(wh_call_t *call) {
  wh_give(call, wh_select(call, condition_at(call, 1), choice_at(call, 2), choice_at(call, 0)));
}

static void replace_specials(wh_call_t *call) {
  wh_tensor_t *x = wh_argument(call, 0);
  if (x->element->kind == WH_COMPLEX) wh_unsupported(call, "complex numbers");
  double largest = x->element->largest;
  wh_tensor_t *nan = wh_coefficient(call, "#1", x, 0);
  wh_tensor_t *high = wh_coefficient(call, "#2", x, largest);
  wh_tensor_t *low = wh_coefficient(call, "#3", x, -largest);
  if (x->element->kind == WH_REAL) {
    x = wh_round_to_type(call, x);
    wh_tensor_t *end = wh_select(call, wh_less(call, x, wh_number(call, x, 0)), low, high);
    wh_tensor_t *number = wh_select(call, wh_unary(call, is_inf, x), end, x);
    x = wh_select(call, wh_unary(call, is_nan, x), nan, number);
  }
  wh_give(call, x);
}

static void heaviside(wh_call_t *call) {
  wh_pair_t pair = wh_pair_promoted(call);
  wh_tensor_t *zero = wh_number(call, pair.a, 0);
  wh_tensor_t *step = wh_cast(call, wh_less(call, zero, pair.a), pair.a->element);
  wh_give(call, wh_select(call, wh_equal(call, pair.a, zero), pair.b, step));
}

// clang-format off
static const wh_op_argument_t aten_clamp_arguments[] = {
    {"#0", WH_ROLE_DATA, WH_KIND_TENSOR},
    {"#1", WH_ROLE_LEAST, WH_KIND_NUMBER, .is_optional = true},
    {"#2", WH_ROLE_GREATEST, WH_KIND_NUMBER, .is_optional = true}, {0}};
static const wh_op_argument_t aten_clamp_tensor_arguments[] = {
    {"#0", WH_ROLE_DATA, WH_KIND_TENSOR},
    {"#1", WH_ROLE_LEAST, WH_KIND_TENSOR, .is_optional = true},
    {"#2", WH_ROLE_GREATEST, WH_KIND_TENSOR, .is_optional = true}, {0}};
static const wh_op_argument_t aten_clamp_min_arguments[] = {
    {"#0", WH_ROLE_DATA, WH_KIND_TENSOR}, {"#1", WH_ROLE_LEAST, WH_KIND_NUMBER}, {0}};
static const wh_op_argument_t aten_clamp_min_tensor_arguments[] = {
    {"#0", WH_ROLE_DATA, WH_KIND_TENSOR}, {"#1", WH_ROLE_LEAST, WH_KIND_TENSOR}, {0}};
static const wh_op_argument_t aten_clamp_max_arguments[] = {
    {"#0", WH_ROLE_DATA, WH_KIND_TENSOR}, {"#1", WH_ROLE_GREATEST, WH_KIND_NUMBER}, {0}};
static const wh_op_argument_t aten_clamp_max_tensor_arguments[] = {
    {"#0", WH_ROLE_DATA, WH_KIND_TENSOR}, {"#1", WH_ROLE_GREATEST, WH_KIND_TENSOR}, {0}};
static const wh_op_argument_t aten_hardtanh_arguments[] = {
    {"#0", WH_ROLE_DATA, WH_KIND_TENSOR}, {"#1", WH_ROLE_LEAST, WH_KIND_NUMBER},
    {"#2", WH_ROLE_GREATEST, WH_KIND_NUMBER}, {0}};
static const wh_op_argument_t aten_where_self_arguments[] = {
    {"#0", WH_ROLE_CONDITION, WH_KIND_TENSOR}, {"#1", WH_ROLE_DATA, WH_KIND_TENSOR},
    {"#2", WH_ROLE_DATA, WH_KIND_TENSOR}, {0}};
static const wh_op_argument_t aten_where_scalar_other_arguments[] = {
    {"#0", WH_ROLE_CONDITION, WH_KIND_TENSOR}, {"#1", WH_ROLE_DATA, WH_KIND_TENSOR},
    {"#2", WH_ROLE_DATA, WH_KIND_NUMBER}, {0}};
static const wh_op_argument_t aten_where_scalar_self_arguments[] = {
    {"#0", WH_ROLE_CONDITION, WH_KIND_TENSOR}, {"#1", WH_ROLE_DATA, WH_KIND_NUMBER},
    {"#2", WH_ROLE_DATA, WH_KIND_TENSOR}, {0}};
static const wh_op_argument_t aten_masked_fill_tensor_arguments[] = {
    {"#0", WH_ROLE_DATA, WH_KIND_TENSOR}, {"#1", WH_ROLE_CONDITION, WH_KIND_TENSOR},
    {"#2", WH_ROLE_DATA, WH_KIND_TENSOR}, {0}};
static const wh_op_argument_t aten_masked_fill_scalar_arguments[] = {
    {"#0", WH_ROLE_DATA, WH_KIND_TENSOR}, {"#1", WH_ROLE_CONDITION, WH_KIND_TENSOR},
    {"#2", WH_ROLE_VALUE, WH_KIND_NUMBER}, {0}};
static const wh_op_argument_t aten_nan_to_num_arguments[] = {
    {"#0", WH_ROLE_DATA, WH_KIND_TENSOR},
    {"#1", WH_ROLE_COEFFICIENT, WH_KIND_FLOAT, .is_optional = true},
    {"#2", WH_ROLE_COEFFICIENT, WH_KIND_FLOAT, .is_optional = true},
    {"#3", WH_ROLE_COEFFICIENT, WH_KIND_FLOAT, .is_optional = true}, {0}};
static const wh_op_argument_t onnx_clip_arguments[] = {
    {"#0", WH_ROLE_DATA, WH_KIND_TENSOR},
    {"min|#1", WH_ROLE_LEAST, WH_KIND_TENSOR, .is_optional = true},
    {"max|#2", WH_ROLE_GREATEST, WH_KIND_TENSOR, .is_optional = true}, {0}};
static const wh_op_argument_t stablehlo_clamp_arguments[] = {
    {"#0", WH_ROLE_LEAST, WH_KIND_TENSOR}, {"#1", WH_ROLE_DATA, WH_KIND_TENSOR},
    {"#2", WH_ROLE_GREATEST, WH_KIND_TENSOR}, {0}};
static const wh_op_argument_t tosa_maximum_arguments[] = {
    {"#0", WH_ROLE_DATA, WH_KIND_TENSOR}, {"#1", WH_ROLE_DATA, WH_KIND_TENSOR},
    {"nan_mode", WH_ROLE_OPTION, WH_KIND_STRING, .is_optional = true, .choices = WH_NAN_MODES},
    {0}};
static const wh_op_argument_t tosa_clamp_arguments[] = {
    {"#0", WH_ROLE_DATA, WH_KIND_TENSOR}, {"min_val", WH_ROLE_LEAST, WH_KIND_NUMBER},
    {"max_val", WH_ROLE_GREATEST, WH_KIND_NUMBER},
    {"nan_mode", WH_ROLE_OPTION, WH_KIND_STRING, .is_optional = true, .choices = WH_NAN_MODES},
    {0}};
static const wh_op_argument_t math_clampf_arguments[] = {
    {"#0", WH_ROLE_DATA, WH_KIND_TENSOR}, {"#1", WH_ROLE_LEAST, WH_KIND_TENSOR},
    {"#2", WH_ROLE_GREATEST, WH_KIND_TENSOR}, WH_HINT("fastmath"), {0}};

const wh_op_row_t wh_choice_ops[] = {
    {"torch.aten.maximum", WH_BINARY(wh_fn_max), .retyping = WH_TYPES_FLOATS,
     .traits.defines_nan = true, .elements = WH_OF_BOOL | WH_OF_TORCH_REALS,
     .arguments = wh_binary_arguments},
    {"torch.aten.minimum", WH_BINARY(wh_fn_min), .retyping = WH_TYPES_FLOATS,
     .traits.defines_nan = true, .elements = WH_OF_BOOL | WH_OF_TORCH_REALS,
     .arguments = wh_binary_arguments},
    {"torch.aten.max.other", WH_BINARY(wh_fn_max), .retyping = WH_TYPES_FLOATS,
     .elements = WH_OF_BOOL | WH_OF_TORCH_REALS, .arguments = wh_binary_arguments},
    {"torch.aten.min.other", WH_BINARY(wh_fn_min), .retyping = WH_TYPES_FLOATS,
     .elements = WH_OF_BOOL | WH_OF_TORCH_REALS, .arguments = wh_binary_arguments},
    {"torch.aten.fmax", WH_BINARY(wh_fn_max_number), .retyping = WH_TYPES_FLOATS,
     .elements = WH_OF_BOOL | WH_OF_TORCH_REALS, .arguments = wh_binary_arguments},
    {"torch.aten.fmin", WH_BINARY(wh_fn_min_number), .retyping = WH_TYPES_FLOATS,
     .elements = WH_OF_BOOL | WH_OF_TORCH_REALS, .arguments = wh_binary_arguments},
    {"torch.aten.clamp", WH_EACH(clamp), .retyping = WH_TYPES_FLOATS, .traits.defines_nan = true,
     .elements = WH_OF_BOOL | WH_OF_TORCH_REALS, .arguments = aten_clamp_arguments},
    {"torch.aten.clamp.Tensor", WH_EACH(clamp), .retyping = WH_TYPES_FLOATS,
     .traits.defines_nan = true, .elements = WH_OF_TORCH_REALS,
     .arguments = aten_clamp_tensor_arguments},
    {"torch.aten.clamp_min", WH_EACH(clamp), .retyping = WH_TYPES_FLOATS,
     .traits.defines_nan = true, .elements = WH_OF_BOOL | WH_OF_TORCH_REALS,
     .arguments = aten_clamp_min_arguments},
    {"torch.aten.clamp_min.Tensor", WH_EACH(clamp), .retyping = WH_TYPES_FLOATS,
     .traits.defines_nan = true, .elements = WH_OF_BOOL | WH_OF_TORCH_REALS,
     .arguments = aten_clamp_min_tensor_arguments},
    {"torch.aten.clamp_max", WH_EACH(clamp), .retyping = WH_TYPES_FLOATS,
     .traits.defines_nan = true, .elements = WH_OF_BOOL | WH_OF_TORCH_REALS,
     .arguments = aten_clamp_max_arguments},
    {"torch.aten.clamp_max.Tensor", WH_EACH(clamp), .retyping = WH_TYPES_FLOATS,
     .traits.defines_nan = true, .elements = WH_OF_BOOL | WH_OF_TORCH_REALS,
     .arguments = aten_clamp_max_tensor_arguments},
    {"torch.aten.hardtanh", WH_EACH(hard_tanh), .retyping = WH_TYPES_FLOATS,
     .elements = WH_OF_TORCH_REALS, .arguments = aten_hardtanh_arguments},
    {"torch.aten.where.self", WH_EACH(choose), .retyping = WH_TYPES_FLOATS,
     .traits.defines_nan = true, .elements = WH_OF_ALL, .arguments = aten_where_self_arguments},
    {"torch.aten.where.Scalar", WH_EACH(choose), .retyping = WH_TYPES_FLOATS,
     .traits.defines_nan = true},
    {"torch.aten.where.ScalarOther", WH_EACH(choose), .retyping = WH_TYPES_FLOATS,
     .elements = WH_OF_ALL, .arguments = aten_where_scalar_other_arguments},
    {"torch.aten.where.ScalarSelf", WH_EACH(choose), .retyping = WH_TYPES_FLOATS,
     .elements = WH_OF_ALL, .arguments = aten_where_scalar_self_arguments},
    {"torch.aten.masked_fill.Tensor", WH_EACH(masked_fill), .retyping = WH_TYPES_FLOATS,
     .elements = WH_OF_TORCH_ALL, .arguments = aten_masked_fill_tensor_arguments},
    {"torch.aten.masked_fill.Scalar", WH_EACH(masked_fill), .retyping = WH_TYPES_FLOATS,
     .elements = WH_OF_TORCH_ALL, .arguments = aten_masked_fill_scalar_arguments},
    {"torch.aten.nan_to_num", WH_EACH(replace_specials), .retyping = WH_TYPES_FLOATS,
     .traits.defines_nan = true, .elements = WH_OF_ALL, .arguments = aten_nan_to_num_arguments},
    {"torch.aten.heaviside", WH_EACH(heaviside), .error_model = WH_DISCONTINUOUS,
     .retyping = WH_TYPES_FLOATS, .elements = WH_OF_BOOL | WH_OF_TORCH_REALS,
     .arguments = wh_binary_arguments},

    {"onnx.Max", WH_EACH(extreme_of_all), .function = &wh_fn_max, .retyping = WH_TYPES_FLOATS,
     .traits.defines_nan = true, .elements = WH_OF_REALS, .arguments = wh_variadic_arguments},
    {"onnx.Min", WH_EACH(extreme_of_all), .function = &wh_fn_min, .retyping = WH_TYPES_FLOATS,
     .traits.defines_nan = true, .elements = WH_OF_REALS, .arguments = wh_variadic_arguments},
    {"onnx.Clip", WH_EACH(clamp), .retyping = WH_TYPES_FLOATS, .elements = WH_OF_REALS,
     .arguments = onnx_clip_arguments},
    {"onnx.Where", WH_EACH(choose), .retyping = WH_TYPES_FLOATS, .traits.defines_nan = true,
     .elements = WH_OF_ALL, .arguments = aten_where_self_arguments},

    {"stablehlo.maximum", WH_BINARY(wh_fn_max), .retyping = WH_TYPES_ANY,
     .traits.defines_nan = true, .elements = WH_OF_ALL, .arguments = wh_binary_arguments},
    {"chlo.broadcast_maximum", .kernel = wh_kernel_binary, .function = &wh_fn_max,
     .shape_rule = wh_rule_chlo, .retyping = WH_TYPES_FLOATS, .elements = WH_OF_ALL,
     .arguments = wh_chlo_binary_arguments},
    {"stablehlo.minimum", WH_BINARY(wh_fn_min), .retyping = WH_TYPES_ANY,
     .traits.defines_nan = true, .elements = WH_OF_ALL, .arguments = wh_binary_arguments},
    {"chlo.broadcast_minimum", .kernel = wh_kernel_binary, .function = &wh_fn_min,
     .shape_rule = wh_rule_chlo, .retyping = WH_TYPES_FLOATS, .elements = WH_OF_ALL,
     .arguments = wh_chlo_binary_arguments},
    {"stablehlo.select", WH_EACH(choose), .retyping = WH_TYPES_ANY, .traits.defines_nan = true,
     .elements = WH_OF_ALL, .arguments = aten_where_self_arguments},
    {"chlo.broadcast_select", .kernel = choose, .shape_rule = wh_rule_chlo,
     .retyping = WH_TYPES_FLOATS, .elements = WH_OF_ALL, .arguments = aten_where_self_arguments},
    {"stablehlo.clamp", WH_EACH(hlo_clamp), .retyping = WH_TYPES_ANY, .traits.defines_nan = true,
     .elements = WH_OF_ALL, .arguments = stablehlo_clamp_arguments},

    {"tosa.maximum", WH_EACH(tosa_extreme), .function = &wh_fn_max, .retyping = WH_TYPES_FLOATS,
     .elements = WH_OF_I32 | WH_OF_TOSA_FLOATS, .arguments = tosa_maximum_arguments},
    {"tosa.minimum", WH_EACH(tosa_extreme), .function = &wh_fn_min, .retyping = WH_TYPES_FLOATS,
     .elements = WH_OF_I32 | WH_OF_TOSA_FLOATS, .arguments = tosa_maximum_arguments},
    {"tosa.clamp", WH_EACH(tosa_clamp), .elements = WH_OF_I8 | WH_OF_I16 | WH_OF_TOSA_FLOATS,
     .arguments = tosa_clamp_arguments},
    {"tosa.select", WH_EACH(choose), .retyping = WH_TYPES_FLOATS,
     .elements = WH_OF_BOOL | WH_OF_TOSA_INTEGERS | WH_OF_TOSA_FLOATS,
     .arguments = aten_where_self_arguments},

    {"arith.maximumf", WH_BINARY(wh_fn_max), .retyping = WH_TYPES_ANY, .traits.defines_nan = true,
     .elements = WH_OF_FLOATS, .arguments = wh_fastmath_binary_arguments},
    {"arith.minimumf", WH_BINARY(wh_fn_min), .retyping = WH_TYPES_ANY, .traits.defines_nan = true,
     .elements = WH_OF_FLOATS, .arguments = wh_fastmath_binary_arguments},
    {"arith.maxnumf", WH_BINARY(wh_fn_max_number), .retyping = WH_TYPES_ANY,
     .traits.defines_nan = true, .elements = WH_OF_FLOATS,
     .arguments = wh_fastmath_binary_arguments},
    {"arith.minnumf", WH_BINARY(wh_fn_min_number), .retyping = WH_TYPES_ANY,
     .traits.defines_nan = true, .elements = WH_OF_FLOATS,
     .arguments = wh_fastmath_binary_arguments},
    {"arith.maximumnumf", WH_BINARY(wh_fn_max_number), .retyping = WH_TYPES_ANY,
     .traits.defines_nan = true, .elements = WH_OF_FLOATS,
     .arguments = wh_fastmath_binary_arguments},
    {"arith.minimumnumf", WH_BINARY(wh_fn_min_number), .retyping = WH_TYPES_ANY,
     .traits.defines_nan = true, .elements = WH_OF_FLOATS,
     .arguments = wh_fastmath_binary_arguments},
    {"arith.maxsi", WH_EACH(wh_kernel_signed), .function = &wh_fn_max, .retyping = WH_TYPES_ANY,
     .traits.defines_nan = true, .elements = WH_OF_SIGNLESS, .arguments = wh_binary_arguments},
    {"index.maxs", WH_EACH(wh_kernel_signed), .function = &wh_fn_max, .elements = WH_OF_INDEX,
     .arguments = wh_binary_arguments},
    {"arith.minsi", WH_EACH(wh_kernel_signed), .function = &wh_fn_min, .retyping = WH_TYPES_ANY,
     .traits.defines_nan = true, .elements = WH_OF_SIGNLESS, .arguments = wh_binary_arguments},
    {"index.mins", WH_EACH(wh_kernel_signed), .function = &wh_fn_min, .elements = WH_OF_INDEX,
     .arguments = wh_binary_arguments},
    {"arith.maxui", WH_EACH(wh_kernel_unsigned), .function = &wh_fn_max, .retyping = WH_TYPES_ANY,
     .traits.defines_nan = true, .elements = WH_OF_SIGNLESS, .arguments = wh_binary_arguments},
    {"index.maxu", WH_EACH(wh_kernel_unsigned), .function = &wh_fn_max, .elements = WH_OF_INDEX,
     .arguments = wh_binary_arguments},
    {"arith.minui", WH_EACH(wh_kernel_unsigned), .function = &wh_fn_min, .retyping = WH_TYPES_ANY,
     .traits.defines_nan = true, .elements = WH_OF_SIGNLESS, .arguments = wh_binary_arguments},
    {"index.minu", WH_EACH(wh_kernel_unsigned), .function = &wh_fn_min, .elements = WH_OF_INDEX,
     .arguments = wh_binary_arguments},
    {"arith.select", WH_EACH(arith_select), .retyping = WH_TYPES_ANY, .traits.defines_nan = true,
     .elements = WH_OF_SIGNLESS | WH_OF_FLOATS | WH_OF_COMPLEX,
     .arguments = aten_where_self_arguments},
    {"math.clampf", WH_EACH(clamp), .retyping = WH_TYPES_FLOATS, .elements = WH_OF_FLOATS,
     .arguments = math_clampf_arguments},
    {0},
};
// clang-format on
