// oracle/ops/elementwise/division.c: whole quotients, and remainders.
#include "oracle/eval/rounding.h"
#include "oracle/ops/common/argument_lists.h"
#include "oracle/ops/common/choices.h"
#include "oracle/ops/elementwise/family.h"

// Of the quotient that is rounded toward zero, so it has the dividend's sign.
static int64_t truncated_remainder(wh_int_args_t *args) {
  if (args->b == 0) return wh_undefined_at_zero(args, "divides by zero");
  if (args->element->is_unsigned) return (int64_t)((uint64_t)args->a % (uint64_t)args->b);
  return args->b == -1 ? 0 : args->a % args->b;
}

static bool is_negative_quotient(const wh_int_args_t *args) {
  return !args->element->is_unsigned && (args->a < 0) != (args->b < 0);
}

static int64_t floored_remainder(wh_int_args_t *args) {
  int64_t rest = truncated_remainder(args);
  return rest && is_negative_quotient(args) ? rest + args->b : rest;
}

static int64_t floored_quotient(wh_int_args_t *args) {
  return wh_fn_div.ints(args) - (truncated_remainder(args) && is_negative_quotient(args));
}

static int64_t ceiled_quotient(wh_int_args_t *args) {
  bool rounds_up = truncated_remainder(args) && !is_negative_quotient(args);
  return (int64_t)((uint64_t)wh_fn_div.ints(args) + rounds_up);
}

static int64_t exact_quotient(wh_int_args_t *args) {
  if (truncated_remainder(args)) args->undefined = "leaves a remainder despite `exact`";
  return wh_fn_div.ints(args);
}

static double real_floored_remainder(double a, double b) {
  double rest = fmod(a, b);
  if (rest == 0) return copysign(0, b);
  return (rest < 0) != (b < 0) ? rest + b : rest;
}

// As in Python, it agrees with the remainder even where the quotient would round to a whole number.
static double real_floored_quotient(double a, double b) {
  if (b == 0) return a / b;
  double rest = fmod(a, b), whole = round((a - rest) / b) - (rest != 0 && (rest < 0) != (b < 0));
  return whole == 0 ? copysign(0, a / b) : whole;
}

static const wh_function_t truncated_mod = {
    .reals = fmod, .ints = truncated_remainder, .is_periodic = true};
const wh_function_t wh_fn_floor_mod = {{.ulps = 0.5, .is_exact_if_it_can = true},
                                       .reals = real_floored_remainder,
                                       .ints = floored_remainder,
                                       .is_periodic = true};
const wh_function_t wh_fn_floor_div = {.reals = real_floored_quotient, .ints = floored_quotient};
static const wh_function_t ceil_div = {.ints = ceiled_quotient};
static const wh_function_t exact_div = {.ints = exact_quotient};

// `value`, with the doubts of `formula`, which is how compilers work it out.
static wh_tensor_t *doubted_like(wh_call_t *call, wh_tensor_t *value, wh_tensor_t *formula) {
  if (!formula->doubts) return value;
  wh_tensor_t *result = wh_tensor_copy(call, value);
  for (int64_t i = 0; i < result->count; i++) wh_doubt_add(call, result, i, formula->doubts[i]);
  return result;
}

// Some back ends compute a - b * trunc(a / b), or likewise with the floor.
static void give_remainder(wh_call_t *call, const wh_function_t *mod) {
  wh_pair_t pair = wh_pair_promoted(call);
  wh_tensor_t *rest = wh_apply(call, mod, pair.a, pair.b);
  if (rest->element->kind == WH_REAL && wh_tracks_rounding(call)) {
    const wh_function_t *rounding = mod == &truncated_mod ? &wh_fn_trunc : &wh_fn_floor;
    wh_tensor_t *whole = wh_apply(call, rounding, wh_div(call, pair.a, pair.b), NULL);
    rest = doubted_like(call, rest, wh_mul(call, pair.b, whole));
  }
  wh_give_checked(call, rest);
}

static void take_remainder(wh_call_t *call) {
  give_remainder(call, call->row->function);
}

static void onnx_mod(wh_call_t *call) {
  give_remainder(call, wh_int_from(call, "fmod", 0) ? &truncated_mod : &wh_fn_floor_mod);
}

static void floor_divide(wh_call_t *call) {
  wh_pair_t pair = wh_pair_promoted(call);
  wh_tensor_t *whole = wh_apply(call, &wh_fn_floor_div, pair.a, pair.b);
  if (whole->element->kind == WH_REAL && wh_tracks_rounding(call))
    whole = doubted_like(call, whole, wh_unary(call, floor, wh_div(call, pair.a, pair.b)));
  wh_give(call, whole);
}

static void divide_by_mode(wh_call_t *call) {
  enum { TRUE_DIVISION, TRUNCATED, FLOORED };
  size_t mode = wh_choice_from(call, "#2", "true|" WH_DIVISION_MODES);
  if (mode == FLOORED) {
    floor_divide(call);
    return;
  }
  wh_pair_t pair = wh_pair_promoted(call);
  wh_tensor_t *quotient = wh_div(call, pair.a, pair.b);
  if (mode == TRUNCATED) quotient = wh_unary(call, trunc, wh_round_to_type(call, quotient));
  wh_give(call, quotient);
}

static void divide_signed(wh_call_t *call) {
  wh_give_signed(call, wh_has(call, "isExact") ? &exact_div : &wh_fn_div);
}

static void divide_unsigned(wh_call_t *call) {
  wh_give_unsigned(call, wh_has(call, "isExact") ? &exact_div : &wh_fn_div);
}

// clang-format off
static const wh_op_argument_t aten_div_tensor_mode_arguments[] = {
    {"#0", WH_ROLE_DATA, WH_KIND_TENSOR}, {"#1", WH_ROLE_DATA, WH_KIND_TENSOR},
    {"#2", WH_ROLE_OPTION, WH_KIND_STRING, .is_optional = true, .choices = WH_DIVISION_MODES}, {0}};
static const wh_op_argument_t aten_div_scalar_mode_arguments[] = {
    {"#0", WH_ROLE_DATA, WH_KIND_TENSOR}, {"#1", WH_ROLE_DATA, WH_KIND_NUMBER},
    {"#2", WH_ROLE_OPTION, WH_KIND_STRING, .is_optional = true, .choices = WH_DIVISION_MODES}, {0}};
static const wh_op_argument_t onnx_mod_arguments[] = {
    {"#0", WH_ROLE_DATA, WH_KIND_TENSOR}, {"#1", WH_ROLE_DATA, WH_KIND_TENSOR},
    {"fmod", WH_ROLE_OPTION, WH_KIND_BOOL, .is_optional = true}, {0}};

const wh_op_row_t wh_division_ops[] = {
    {"torch.aten.fmod.Tensor", WH_EACH(take_remainder), .function = &truncated_mod,
     .error_model = WH_DISCONTINUOUS, .retyping = WH_TYPES_FLOATS, .elements = WH_OF_TORCH_REALS,
     .arguments = wh_binary_arguments},
    {"torch.aten.fmod.Scalar", WH_EACH(take_remainder), .function = &truncated_mod,
     .error_model = WH_DISCONTINUOUS, .retyping = WH_TYPES_FLOATS,
     .elements = WH_OF_BOOL | WH_OF_TORCH_REALS, .arguments = wh_tensor_number_arguments},
    {"torch.aten.remainder.Tensor", WH_EACH(take_remainder), .function = &wh_fn_floor_mod,
     .error_model = WH_DISCONTINUOUS, .retyping = WH_TYPES_FLOATS, .elements = WH_OF_TORCH_REALS,
     .arguments = wh_binary_arguments},
    {"torch.aten.remainder.Scalar", WH_EACH(take_remainder), .function = &wh_fn_floor_mod,
     .error_model = WH_DISCONTINUOUS, .retyping = WH_TYPES_FLOATS,
     .elements = WH_OF_BOOL | WH_OF_TORCH_REALS, .arguments = wh_tensor_number_arguments},
    {"torch.aten.remainder.Scalar_Tensor", WH_EACH(take_remainder), .function = &wh_fn_floor_mod,
     .error_model = WH_DISCONTINUOUS, .retyping = WH_TYPES_FLOATS,
     .elements = WH_OF_BOOL | WH_OF_TORCH_REALS, .arguments = wh_number_tensor_arguments},
    {"torch.aten.floor_divide", WH_EACH(floor_divide), .error_model = WH_DISCONTINUOUS,
     .retyping = WH_TYPES_FLOATS, .elements = WH_OF_TORCH_REALS, .arguments = wh_binary_arguments},
    {"torch.aten.floor_divide.Scalar", WH_EACH(floor_divide), .error_model = WH_DISCONTINUOUS,
     .retyping = WH_TYPES_FLOATS, .elements = WH_OF_BOOL | WH_OF_TORCH_REALS,
     .arguments = wh_tensor_number_arguments},
    {"torch.aten.div.Tensor_mode", WH_EACH(divide_by_mode), .error_model = WH_DISCONTINUOUS,
     .retyping = WH_TYPES_FLOATS, .elements = WH_OF_ALL,
     .arguments = aten_div_tensor_mode_arguments},
    {"torch.aten.div.Scalar_mode", WH_EACH(divide_by_mode), .error_model = WH_DISCONTINUOUS,
     .retyping = WH_TYPES_FLOATS, .elements = WH_OF_ALL,
     .arguments = aten_div_scalar_mode_arguments},
    {"onnx.Mod", WH_EACH(onnx_mod), .error_model = WH_DISCONTINUOUS, .retyping = WH_TYPES_FLOATS,
     .elements = WH_OF_REALS, .arguments = onnx_mod_arguments},
    {"stablehlo.remainder", WH_EACH(take_remainder), .function = &truncated_mod,
     .error_model = WH_DISCONTINUOUS, .retyping = WH_TYPES_ANY,
     .elements = WH_OF_REALS | WH_OF_COMPLEX, .arguments = wh_binary_arguments},
    {"chlo.broadcast_remainder", .kernel = take_remainder, .function = &truncated_mod,
     .error_model = WH_DISCONTINUOUS, .shape_rule = wh_rule_chlo, .retyping = WH_TYPES_FLOATS,
     .elements = WH_OF_REALS, .arguments = wh_chlo_binary_arguments},

    {"tosa.div", WH_BINARY(wh_fn_div), .retyping = WH_TYPES_FLOATS},
    {"tosa.int_div", WH_BINARY(wh_fn_div), .retyping = WH_TYPES_FLOATS},
    {"tosa.intdiv", WH_BINARY(wh_fn_div), .retyping = WH_TYPES_FLOATS, .elements = WH_OF_I32,
     .arguments = wh_binary_arguments},

    {"arith.remf", WH_EACH(take_remainder), .function = &truncated_mod,
     .error_model = WH_DISCONTINUOUS, .retyping = WH_TYPES_ANY, .traits.defines_nan = true,
     .elements = WH_OF_FLOATS, .arguments = wh_fastmath_binary_arguments},
    {"arith.divsi", WH_EACH(divide_signed), .retyping = WH_TYPES_ANY, .traits.defines_nan = true,
     .elements = WH_OF_SIGNLESS, .arguments = wh_exact_binary_arguments},
    {"index.divs", WH_EACH(divide_signed), .elements = WH_OF_INDEX,
     .arguments = wh_binary_arguments},
    {"arith.divui", WH_EACH(divide_unsigned), .retyping = WH_TYPES_ANY, .traits.defines_nan = true,
     .elements = WH_OF_SIGNLESS, .arguments = wh_exact_binary_arguments},
    {"index.divu", WH_EACH(divide_unsigned), .elements = WH_OF_INDEX,
     .arguments = wh_binary_arguments},
    {"arith.ceildivsi", WH_EACH(wh_kernel_signed), .function = &ceil_div, .retyping = WH_TYPES_ANY,
     .traits.defines_nan = true, .elements = WH_OF_SIGNLESS, .arguments = wh_binary_arguments},
    {"index.ceildivs", WH_EACH(wh_kernel_signed), .function = &ceil_div, .elements = WH_OF_INDEX,
     .arguments = wh_binary_arguments},
    {"arith.ceildivui", WH_EACH(wh_kernel_unsigned), .function = &ceil_div,
     .retyping = WH_TYPES_ANY, .traits.defines_nan = true, .elements = WH_OF_SIGNLESS,
     .arguments = wh_binary_arguments},
    {"index.ceildivu", WH_EACH(wh_kernel_unsigned), .function = &ceil_div, .elements = WH_OF_INDEX,
     .arguments = wh_binary_arguments},
    {"arith.floordivsi", WH_EACH(wh_kernel_signed), .function = &wh_fn_floor_div,
     .retyping = WH_TYPES_ANY, .traits.defines_nan = true, .elements = WH_OF_SIGNLESS,
     .arguments = wh_binary_arguments},
    {"index.floordivs", WH_EACH(wh_kernel_signed), .function = &wh_fn_floor_div,
     .elements = WH_OF_INDEX, .arguments = wh_binary_arguments},
    {"arith.remsi", WH_EACH(wh_kernel_signed), .function = &truncated_mod, .retyping = WH_TYPES_ANY,
     .traits.defines_nan = true, .elements = WH_OF_SIGNLESS, .arguments = wh_binary_arguments},
    {"index.rems", WH_EACH(wh_kernel_signed), .function = &truncated_mod, .elements = WH_OF_INDEX,
     .arguments = wh_binary_arguments},
    {"arith.remui", WH_EACH(wh_kernel_unsigned), .function = &truncated_mod,
     .retyping = WH_TYPES_ANY, .traits.defines_nan = true, .elements = WH_OF_SIGNLESS,
     .arguments = wh_binary_arguments},
    {"index.remu", WH_EACH(wh_kernel_unsigned), .function = &truncated_mod, .elements = WH_OF_INDEX,
     .arguments = wh_binary_arguments},
    {0},
};
// clang-format on
