// oracle/ops/elementwise/bits.c: logic, shifts, and counts of bits.
#include "oracle/ops/common/argument_lists.h"
#include "oracle/ops/common/choices.h"
#include "oracle/ops/elementwise/family.h"

// The first argument's bits, with zeros above them.
static uint64_t bits_of(const wh_int_args_t *args) {
  return (uint64_t)args->a & (UINT64_MAX >> (64 - args->element->bits));
}

static int64_t count_ones(wh_int_args_t *args) {
  return __builtin_popcountll(bits_of(args));
}
static int64_t count_leading(wh_int_args_t *args) {
  return (int64_t)args->element->bits - (args->a ? 64 - __builtin_clzll(bits_of(args)) : 0);
}
static int64_t count_trailing(wh_int_args_t *args) {
  return args->a ? __builtin_ctzll(bits_of(args)) : (int64_t)args->element->bits;
}

static const wh_function_t population = {.ints = count_ones, .is_periodic = true};
static const wh_function_t leading_zeros = {.ints = count_leading, .is_periodic = true};
static const wh_function_t trailing_zeros = {.ints = count_trailing, .is_periodic = true};

// StableHLO, PyTorch and newer ONNX shift every bit out when the amount is negative or too large.

static bool is_oversized(const wh_int_args_t *args) {
  return (uint64_t)args->b >= args->element->bits;
}
static int64_t left(wh_int_args_t *args) {
  return is_oversized(args) ? 0 : (int64_t)((uint64_t)args->a << args->b);
}
static int64_t logical_right(wh_int_args_t *args) {
  return is_oversized(args) ? 0 : (int64_t)(bits_of(args) >> args->b);
}
static int64_t arithmetic_right(wh_int_args_t *args) {
  int64_t extended = (int64_t)(bits_of(args) << (64 - args->element->bits));
  return (extended >> (64 - args->element->bits)) >> (is_oversized(args) ? 63 : args->b);
}
static int64_t right(wh_int_args_t *args) {
  return args->element->is_unsigned ? logical_right(args) : arithmetic_right(args);
}

static const wh_function_t any_left = {.ints = left}, any_right = {.ints = right};
static const wh_function_t any_logical_right = {.ints = logical_right};
static const wh_function_t any_arithmetic_right = {.ints = arithmetic_right};

// The other dialects leave that undefined.

static wh_int_args_t *checked(wh_int_args_t *args) {
  if (is_oversized(args)) args->undefined = "shifts by a negative amount, or by its width or more";
  return args;
}
static int64_t checked_left(wh_int_args_t *args) {
  return left(checked(args));
}
static int64_t checked_right(wh_int_args_t *args) {
  return right(checked(args));
}
static int64_t rounded_right(wh_int_args_t *args) {
  int64_t shifted = checked_right(args);
  return args->undefined || !args->b ? shifted : shifted + ((args->a >> (args->b - 1)) & 1);
}
static int64_t exact_right(wh_int_args_t *args) {
  if (count_trailing(args) < args->b) args->undefined = "shifts ones out despite `exact`";
  return checked_right(args);
}

const wh_function_t wh_fn_shift_left = {.ints = checked_left};
static const wh_function_t shift_right = {.ints = checked_right};
const wh_function_t wh_fn_shift_rounding = {.ints = rounded_right};
static const wh_function_t exact_shift = {.ints = exact_right};

static void shift_signed(wh_call_t *call) {
  const wh_function_t *shift = wh_has(call, "isExact") ? &exact_shift : &shift_right;
  wh_give_signed(call, wh_int_from(call, "round", 0) ? &wh_fn_shift_rounding : shift);
}

static void shift_unsigned(wh_call_t *call) {
  wh_give_unsigned(call, wh_has(call, "isExact") ? &exact_shift : &shift_right);
}

static void onnx_shift(wh_call_t *call) {
  WH_REQUIRE(call, wh_has(call, "direction"), "has no direction");
  bool is_right = wh_choice_from(call, "direction", WH_SHIFT_DIRECTIONS);
  const wh_function_t *shift = is_right ? &shift_right : &wh_fn_shift_left;
  if (wh_onnx_opset(call) >= 28) shift = is_right ? &any_right : &any_left;
  wh_give_binary(call, shift);
}

// clang-format off
static const wh_op_argument_t onnx_bit_shift_arguments[] = {
    {"#0", WH_ROLE_DATA, WH_KIND_TENSOR}, {"#1", WH_ROLE_DATA, WH_KIND_TENSOR},
    {"direction", WH_ROLE_OPTION, WH_KIND_STRING, .choices = WH_SHIFT_DIRECTIONS}, {0}};
static const wh_op_argument_t tosa_arithmetic_right_shift_arguments[] = {
    {"#0", WH_ROLE_DATA, WH_KIND_TENSOR}, {"#1", WH_ROLE_DATA, WH_KIND_TENSOR},
    {"round", WH_ROLE_OPTION, WH_KIND_BOOL}, {0}};

const wh_op_row_t wh_bit_ops[] = {
    {"torch.aten.bitwise_and.Tensor", WH_BINARY(wh_fn_and), .retyping = WH_TYPES_FLOATS,
     .elements = WH_OF_BOOL | WH_OF_INTEGERS, .arguments = wh_binary_arguments},
    {"torch.aten.bitwise_and.Scalar", WH_BINARY(wh_fn_and), .retyping = WH_TYPES_FLOATS,
     .elements = WH_OF_BOOL | WH_OF_INTEGERS, .arguments = wh_tensor_number_arguments},
    {"torch.aten.bitwise_and.Scalar_Tensor", WH_BINARY(wh_fn_and), .retyping = WH_TYPES_FLOATS,
     .elements = WH_OF_BOOL | WH_OF_INTEGERS, .arguments = wh_number_tensor_arguments},
    {"torch.aten.bitwise_or.Tensor", WH_BINARY(wh_fn_or), .retyping = WH_TYPES_FLOATS,
     .elements = WH_OF_BOOL | WH_OF_INTEGERS, .arguments = wh_binary_arguments},
    {"torch.aten.bitwise_or.Scalar", WH_BINARY(wh_fn_or), .retyping = WH_TYPES_FLOATS,
     .elements = WH_OF_BOOL | WH_OF_INTEGERS, .arguments = wh_tensor_number_arguments},
    {"torch.aten.bitwise_or.Scalar_Tensor", WH_BINARY(wh_fn_or), .retyping = WH_TYPES_FLOATS,
     .elements = WH_OF_BOOL | WH_OF_INTEGERS, .arguments = wh_number_tensor_arguments},
    {"torch.aten.bitwise_xor.Tensor", WH_BINARY(wh_fn_xor), .retyping = WH_TYPES_FLOATS,
     .elements = WH_OF_BOOL | WH_OF_INTEGERS, .arguments = wh_binary_arguments},
    {"torch.aten.bitwise_xor.Scalar", WH_BINARY(wh_fn_xor), .retyping = WH_TYPES_FLOATS,
     .elements = WH_OF_BOOL | WH_OF_INTEGERS, .arguments = wh_tensor_number_arguments},
    {"torch.aten.bitwise_xor.Scalar_Tensor", WH_BINARY(wh_fn_xor), .retyping = WH_TYPES_FLOATS,
     .elements = WH_OF_BOOL | WH_OF_INTEGERS, .arguments = wh_number_tensor_arguments},
    {"torch.aten.__and__.Tensor", WH_BINARY(wh_fn_and), .retyping = WH_TYPES_FLOATS,
     .elements = WH_OF_BOOL | WH_OF_INTEGERS, .arguments = wh_binary_arguments},
    {"torch.aten.__and__.Scalar", WH_BINARY(wh_fn_and), .retyping = WH_TYPES_FLOATS,
     .elements = WH_OF_BOOL | WH_OF_INTEGERS, .arguments = wh_tensor_number_arguments},
    {"torch.aten.__or__.Tensor", WH_BINARY(wh_fn_or), .retyping = WH_TYPES_FLOATS,
     .elements = WH_OF_BOOL | WH_OF_INTEGERS, .arguments = wh_binary_arguments},
    {"torch.aten.__or__.Scalar", WH_BINARY(wh_fn_or), .retyping = WH_TYPES_FLOATS,
     .elements = WH_OF_BOOL | WH_OF_INTEGERS, .arguments = wh_tensor_number_arguments},
    {"torch.aten.__xor__.Tensor", WH_BINARY(wh_fn_xor), .retyping = WH_TYPES_FLOATS,
     .elements = WH_OF_BOOL | WH_OF_INTEGERS, .arguments = wh_binary_arguments},
    {"torch.aten.__xor__.Scalar", WH_BINARY(wh_fn_xor), .retyping = WH_TYPES_FLOATS,
     .elements = WH_OF_BOOL | WH_OF_INTEGERS, .arguments = wh_tensor_number_arguments},
    {"torch.aten.__lshift__.Tensor", WH_BINARY(any_left), .retyping = WH_TYPES_FLOATS,
     .elements = WH_OF_SIGNED | WH_OF_U8, .arguments = wh_binary_arguments},
    {"torch.aten.__lshift__.Scalar", WH_BINARY(any_left), .retyping = WH_TYPES_FLOATS,
     .elements = WH_OF_BOOL | WH_OF_SIGNED | WH_OF_U8, .arguments = wh_tensor_number_arguments},
    {"torch.aten.__rshift__.Tensor", WH_BINARY(any_right), .retyping = WH_TYPES_FLOATS,
     .elements = WH_OF_SIGNED | WH_OF_U8, .arguments = wh_binary_arguments},
    {"torch.aten.__rshift__.Scalar", WH_BINARY(any_right), .retyping = WH_TYPES_FLOATS,
     .elements = WH_OF_BOOL | WH_OF_SIGNED | WH_OF_U8, .arguments = wh_tensor_number_arguments},
    {"torch.aten.bitwise_left_shift.Tensor", WH_BINARY(any_left), .retyping = WH_TYPES_FLOATS,
     .elements = WH_OF_SIGNED | WH_OF_U8, .arguments = wh_binary_arguments},
    {"torch.aten.bitwise_left_shift.Tensor_Scalar", WH_BINARY(any_left),
     .retyping = WH_TYPES_FLOATS, .elements = WH_OF_BOOL | WH_OF_SIGNED | WH_OF_U8,
     .arguments = wh_tensor_number_arguments},
    {"torch.aten.bitwise_right_shift.Tensor", WH_BINARY(any_right), .retyping = WH_TYPES_FLOATS,
     .elements = WH_OF_SIGNED | WH_OF_U8, .arguments = wh_binary_arguments},
    {"torch.aten.bitwise_right_shift.Tensor_Scalar", WH_BINARY(any_right),
     .retyping = WH_TYPES_FLOATS, .elements = WH_OF_BOOL | WH_OF_SIGNED | WH_OF_U8,
     .arguments = wh_tensor_number_arguments},
    {"torch.aten.bitwise_not", WH_UNARY(wh_fn_not), .retyping = WH_TYPES_FLOATS,
     .elements = WH_OF_BOOL | WH_OF_SIGNED | WH_OF_U8, .arguments = wh_unary_arguments},
    // Promotion to the result's type makes booleans of these ops' operands.
    {"torch.aten.logical_and", WH_BINARY(wh_fn_and), .error_model = WH_DISCONTINUOUS,
     .retyping = WH_TYPES_FLOATS, .elements = WH_OF_TORCH_ALL, .arguments = wh_binary_arguments},
    {"torch.aten.logical_or", WH_BINARY(wh_fn_or), .error_model = WH_DISCONTINUOUS,
     .retyping = WH_TYPES_FLOATS, .elements = WH_OF_TORCH_ALL, .arguments = wh_binary_arguments},
    {"torch.aten.logical_xor", WH_BINARY(wh_fn_xor), .error_model = WH_DISCONTINUOUS,
     .retyping = WH_TYPES_FLOATS, .elements = WH_OF_TORCH_ALL, .arguments = wh_binary_arguments},
    {"torch.aten.logical_not", WH_UNARY(wh_fn_not), .error_model = WH_DISCONTINUOUS,
     .retyping = WH_TYPES_FLOATS, .elements = WH_OF_TORCH_ALL, .arguments = wh_unary_arguments},

    {"onnx.And", WH_BINARY(wh_fn_and), .retyping = WH_TYPES_FLOATS, .elements = WH_OF_BOOL,
     .arguments = wh_binary_arguments},
    {"onnx.Or", WH_BINARY(wh_fn_or), .retyping = WH_TYPES_FLOATS, .elements = WH_OF_BOOL,
     .arguments = wh_binary_arguments},
    {"onnx.Xor", WH_BINARY(wh_fn_xor), .retyping = WH_TYPES_FLOATS, .elements = WH_OF_BOOL,
     .arguments = wh_binary_arguments},
    {"onnx.Not", WH_UNARY(wh_fn_not), .retyping = WH_TYPES_FLOATS, .elements = WH_OF_BOOL,
     .arguments = wh_unary_arguments},
    {"onnx.BitwiseAnd", WH_BINARY(wh_fn_and), .retyping = WH_TYPES_FLOATS,
     .elements = WH_OF_INTEGERS, .arguments = wh_binary_arguments},
    {"onnx.BitwiseOr", WH_BINARY(wh_fn_or), .retyping = WH_TYPES_FLOATS, .elements = WH_OF_INTEGERS,
     .arguments = wh_binary_arguments},
    {"onnx.BitwiseXor", WH_BINARY(wh_fn_xor), .retyping = WH_TYPES_FLOATS,
     .elements = WH_OF_INTEGERS, .arguments = wh_binary_arguments},
    {"onnx.BitwiseNot", WH_UNARY(wh_fn_not), .retyping = WH_TYPES_FLOATS,
     .elements = WH_OF_INTEGERS, .arguments = wh_unary_arguments},
    {"onnx.BitShift", WH_EACH(onnx_shift), .retyping = WH_TYPES_FLOATS, .elements = WH_OF_INTEGERS,
     .arguments = onnx_bit_shift_arguments},

    {"stablehlo.and", WH_BINARY(wh_fn_and), .retyping = WH_TYPES_ANY,
     .elements = WH_OF_BOOL | WH_OF_INTEGERS, .arguments = wh_binary_arguments},
    {"chlo.broadcast_and", .kernel = wh_kernel_binary, .function = &wh_fn_and,
     .shape_rule = wh_rule_chlo, .retyping = WH_TYPES_FLOATS,
     .elements = WH_OF_BOOL | WH_OF_INTEGERS, .arguments = wh_chlo_binary_arguments},
    {"stablehlo.or", WH_BINARY(wh_fn_or), .retyping = WH_TYPES_ANY,
     .elements = WH_OF_BOOL | WH_OF_INTEGERS, .arguments = wh_binary_arguments},
    {"chlo.broadcast_or", .kernel = wh_kernel_binary, .function = &wh_fn_or,
     .shape_rule = wh_rule_chlo, .retyping = WH_TYPES_FLOATS,
     .elements = WH_OF_BOOL | WH_OF_INTEGERS, .arguments = wh_chlo_binary_arguments},
    {"stablehlo.xor", WH_BINARY(wh_fn_xor), .retyping = WH_TYPES_ANY,
     .elements = WH_OF_BOOL | WH_OF_INTEGERS, .arguments = wh_binary_arguments},
    {"chlo.broadcast_xor", .kernel = wh_kernel_binary, .function = &wh_fn_xor,
     .shape_rule = wh_rule_chlo, .retyping = WH_TYPES_FLOATS,
     .elements = WH_OF_BOOL | WH_OF_INTEGERS, .arguments = wh_chlo_binary_arguments},
    {"stablehlo.shift_left", WH_BINARY(any_left), .retyping = WH_TYPES_ANY,
     .elements = WH_OF_INTEGERS, .arguments = wh_binary_arguments},
    {"chlo.broadcast_shift_left", .kernel = wh_kernel_binary, .function = &any_left,
     .shape_rule = wh_rule_chlo, .retyping = WH_TYPES_FLOATS, .elements = WH_OF_INTEGERS,
     .arguments = wh_chlo_binary_arguments},
    {"stablehlo.shift_right_arithmetic", WH_BINARY(any_arithmetic_right), .retyping = WH_TYPES_ANY,
     .elements = WH_OF_INTEGERS, .arguments = wh_binary_arguments},
    {"chlo.broadcast_shift_right_arithmetic", .kernel = wh_kernel_binary,
     .function = &any_arithmetic_right, .shape_rule = wh_rule_chlo, .retyping = WH_TYPES_FLOATS,
     .elements = WH_OF_INTEGERS, .arguments = wh_chlo_binary_arguments},
    {"stablehlo.shift_right_logical", WH_BINARY(any_logical_right), .retyping = WH_TYPES_ANY,
     .elements = WH_OF_INTEGERS, .arguments = wh_binary_arguments},
    {"chlo.broadcast_shift_right_logical", .kernel = wh_kernel_binary,
     .function = &any_logical_right, .shape_rule = wh_rule_chlo, .retyping = WH_TYPES_FLOATS,
     .elements = WH_OF_INTEGERS, .arguments = wh_chlo_binary_arguments},
    {"stablehlo.not", WH_UNARY(wh_fn_not), .retyping = WH_TYPES_ANY,
     .elements = WH_OF_BOOL | WH_OF_INTEGERS, .arguments = wh_unary_arguments},
    {"stablehlo.popcnt", WH_UNARY(population), .retyping = WH_TYPES_ANY, .elements = WH_OF_INTEGERS,
     .arguments = wh_unary_arguments},
    {"stablehlo.count_leading_zeros", WH_UNARY(leading_zeros), .elements = WH_OF_INTEGERS,
     .arguments = wh_unary_arguments},

    {"tosa.bitwise_and", WH_BINARY(wh_fn_and), .retyping = WH_TYPES_FLOATS,
     .elements = WH_OF_TOSA_INTEGERS, .arguments = wh_binary_arguments},
    {"tosa.bitwise_or", WH_BINARY(wh_fn_or), .retyping = WH_TYPES_FLOATS,
     .elements = WH_OF_TOSA_INTEGERS, .arguments = wh_binary_arguments},
    {"tosa.bitwise_xor", WH_BINARY(wh_fn_xor), .retyping = WH_TYPES_FLOATS,
     .elements = WH_OF_TOSA_INTEGERS, .arguments = wh_binary_arguments},
    {"tosa.bitwise_not", WH_UNARY(wh_fn_not), .retyping = WH_TYPES_FLOATS,
     .elements = WH_OF_TOSA_INTEGERS, .arguments = wh_unary_arguments},
    {"tosa.logical_and", WH_BINARY(wh_fn_and), .retyping = WH_TYPES_FLOATS, .elements = WH_OF_BOOL,
     .arguments = wh_binary_arguments},
    {"tosa.logical_or", WH_BINARY(wh_fn_or), .retyping = WH_TYPES_FLOATS, .elements = WH_OF_BOOL,
     .arguments = wh_binary_arguments},
    {"tosa.logical_xor", WH_BINARY(wh_fn_xor), .retyping = WH_TYPES_FLOATS, .elements = WH_OF_BOOL,
     .arguments = wh_binary_arguments},
    {"tosa.logical_not", WH_UNARY(wh_fn_not), .retyping = WH_TYPES_FLOATS, .elements = WH_OF_BOOL,
     .arguments = wh_unary_arguments},
    {"tosa.logical_left_shift", WH_BINARY(wh_fn_shift_left), .retyping = WH_TYPES_FLOATS,
     .elements = WH_OF_TOSA_INTEGERS, .arguments = wh_binary_arguments},
    {"tosa.logical_right_shift", WH_EACH(shift_unsigned), .retyping = WH_TYPES_FLOATS,
     .elements = WH_OF_TOSA_INTEGERS, .arguments = wh_binary_arguments},
    {"tosa.arithmetic_right_shift", WH_EACH(shift_signed), .retyping = WH_TYPES_FLOATS,
     .elements = WH_OF_TOSA_INTEGERS, .arguments = tosa_arithmetic_right_shift_arguments},
    {"tosa.clz", WH_UNARY(leading_zeros), .retyping = WH_TYPES_FLOATS, .elements = WH_OF_I32,
     .arguments = wh_unary_arguments},

    {"arith.andi", WH_BINARY(wh_fn_and), .retyping = WH_TYPES_ANY, .traits.defines_nan = true,
     .elements = WH_OF_SIGNLESS, .arguments = wh_binary_arguments},
    {"index.and", WH_BINARY(wh_fn_and), .elements = WH_OF_INDEX, .arguments = wh_binary_arguments},
    {"arith.ori", WH_BINARY(wh_fn_or), .retyping = WH_TYPES_ANY, .traits.defines_nan = true,
     .elements = WH_OF_SIGNLESS, .arguments = wh_binary_arguments},
    {"index.or", WH_BINARY(wh_fn_or), .elements = WH_OF_INDEX, .arguments = wh_binary_arguments},
    {"arith.xori", WH_BINARY(wh_fn_xor), .retyping = WH_TYPES_ANY, .traits.defines_nan = true,
     .elements = WH_OF_SIGNLESS, .arguments = wh_binary_arguments},
    {"index.xor", WH_BINARY(wh_fn_xor), .elements = WH_OF_INDEX, .arguments = wh_binary_arguments},
    {"arith.shrsi", WH_EACH(shift_signed), .retyping = WH_TYPES_ANY, .traits.defines_nan = true,
     .elements = WH_OF_SIGNLESS, .arguments = wh_exact_binary_arguments},
    {"index.shrs", WH_EACH(shift_signed), .elements = WH_OF_INDEX,
     .arguments = wh_binary_arguments},
    {"arith.shrui", WH_EACH(shift_unsigned), .retyping = WH_TYPES_ANY, .traits.defines_nan = true,
     .elements = WH_OF_SIGNLESS, .arguments = wh_exact_binary_arguments},
    {"index.shru", WH_EACH(shift_unsigned), .elements = WH_OF_INDEX,
     .arguments = wh_binary_arguments},
    {"math.ctlz", WH_UNARY(leading_zeros), .elements = WH_OF_SIGNLESS,
     .arguments = wh_unary_arguments},
    {"math.ctpop", WH_UNARY(population), .elements = WH_OF_SIGNLESS,
     .arguments = wh_unary_arguments},
    {"math.cttz", WH_UNARY(trailing_zeros), .elements = WH_OF_SIGNLESS,
     .arguments = wh_unary_arguments},
    {0},
};
// clang-format on
