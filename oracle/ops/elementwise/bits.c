// oracle/ops/elementwise/bits.c: logic, shifts, and counts of bits.
#include "oracle/ops/elementwise/family.h"

// The first argument's bits, with zeros above them.
static uint64_t bits_of(const wh_int_args_t *args) {
  return (uint64_t)args->a & (UINT64_MAX >> (64 - args->element->bits));
}

static int64_t invert(wh_int_args_t *args) {
  return wh_int_wrap(args->element, ~args->a);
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

const wh_function_t wh_fn_not = {.ints = invert};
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
  if (wh_has(call, "isExact")) call->with = &exact_shift;
  if (wh_int_from(call, "round", 0)) call->with = &wh_fn_shift_rounding;
  wh_kernel_signed(call);
}

static void shift_unsigned(wh_call_t *call) {
  if (wh_has(call, "isExact")) call->with = &exact_shift;
  wh_kernel_unsigned(call);
}

static void onnx_shift(wh_call_t *call) {
  WH_REQUIRE(call, wh_has(call, "direction"), "has no direction");
  bool is_right = wh_choice_from(call, "direction", "LEFT|RIGHT");
  call->with = is_right ? &shift_right : &wh_fn_shift_left;
  if (wh_onnx_opset(call) >= 28) call->with = is_right ? &any_right : &any_left;
  wh_kernel_binary(call);
}

// clang-format off
#define BITWISE(name, function) \
  WH_ATEN_PAIR(name, wh_kernel_binary, EXACT, &(function)), \
  WH_BINARY("torch.aten." name ".Scalar_Tensor", FLOATS, EXACT, function)

const wh_op_row_t wh_bit_ops[] = {
    BITWISE("bitwise_and", wh_fn_and),
    BITWISE("bitwise_or", wh_fn_or),
    BITWISE("bitwise_xor", wh_fn_xor),
    WH_ATEN_PAIR("__and__", wh_kernel_binary, EXACT, &wh_fn_and),
    WH_ATEN_PAIR("__or__", wh_kernel_binary, EXACT, &wh_fn_or),
    WH_ATEN_PAIR("__xor__", wh_kernel_binary, EXACT, &wh_fn_xor),
    WH_ATEN_PAIR("__lshift__", wh_kernel_binary, EXACT, &any_left),
    WH_ATEN_PAIR("__rshift__", wh_kernel_binary, EXACT, &any_right),
    WH_BINARY("torch.aten.bitwise_left_shift.Tensor", FLOATS, EXACT, any_left),
    WH_BINARY("torch.aten.bitwise_left_shift.Tensor_Scalar", FLOATS, EXACT, any_left),
    WH_BINARY("torch.aten.bitwise_right_shift.Tensor", FLOATS, EXACT, any_right),
    WH_BINARY("torch.aten.bitwise_right_shift.Tensor_Scalar", FLOATS, EXACT, any_right),
    WH_UNARY("torch.aten.bitwise_not", FLOATS, EXACT, wh_fn_not),
    // Promotion to the result's type makes booleans of these ops' operands.
    WH_BINARY("torch.aten.logical_and", FLOATS, DISCONTINUOUS, wh_fn_and),
    WH_BINARY("torch.aten.logical_or", FLOATS, DISCONTINUOUS, wh_fn_or),
    WH_BINARY("torch.aten.logical_xor", FLOATS, DISCONTINUOUS, wh_fn_xor),
    WH_UNARY("torch.aten.logical_not", FLOATS, DISCONTINUOUS, wh_fn_not),

    WH_BINARY("onnx.And", FLOATS, EXACT, wh_fn_and),
    WH_BINARY("onnx.Or", FLOATS, EXACT, wh_fn_or),
    WH_BINARY("onnx.Xor", FLOATS, EXACT, wh_fn_xor),
    WH_UNARY("onnx.Not", FLOATS, EXACT, wh_fn_not),
    WH_BINARY("onnx.BitwiseAnd", FLOATS, EXACT, wh_fn_and),
    WH_BINARY("onnx.BitwiseOr", FLOATS, EXACT, wh_fn_or),
    WH_BINARY("onnx.BitwiseXor", FLOATS, EXACT, wh_fn_xor),
    WH_UNARY("onnx.BitwiseNot", FLOATS, EXACT, wh_fn_not),
    WH_EACH("onnx.BitShift", FLOATS, onnx_shift, EXACT, NULL),

    WH_HLO("and", wh_kernel_binary, EXACT, &wh_fn_and),
    WH_HLO("or", wh_kernel_binary, EXACT, &wh_fn_or),
    WH_HLO("xor", wh_kernel_binary, EXACT, &wh_fn_xor),
    WH_HLO("shift_left", wh_kernel_binary, EXACT, &any_left),
    WH_HLO("shift_right_arithmetic", wh_kernel_binary, EXACT, &any_arithmetic_right),
    WH_HLO("shift_right_logical", wh_kernel_binary, EXACT, &any_logical_right),
    WH_UNARY("stablehlo.not", ANY, EXACT, wh_fn_not),
    WH_UNARY("stablehlo.popcnt", ANY, EXACT, population),
    WH_UNARY("stablehlo.count_leading_zeros", FIXED, EXACT, leading_zeros),

    WH_BINARY("tosa.bitwise_and", FLOATS, EXACT, wh_fn_and),
    WH_BINARY("tosa.bitwise_or", FLOATS, EXACT, wh_fn_or),
    WH_BINARY("tosa.bitwise_xor", FLOATS, EXACT, wh_fn_xor),
    WH_UNARY("tosa.bitwise_not", FLOATS, EXACT, wh_fn_not),
    WH_BINARY("tosa.logical_and", FLOATS, EXACT, wh_fn_and),
    WH_BINARY("tosa.logical_or", FLOATS, EXACT, wh_fn_or),
    WH_BINARY("tosa.logical_xor", FLOATS, EXACT, wh_fn_xor),
    WH_UNARY("tosa.logical_not", FLOATS, EXACT, wh_fn_not),
    WH_BINARY("tosa.logical_left_shift", FLOATS, EXACT, wh_fn_shift_left),
    WH_EACH("tosa.logical_right_shift", FLOATS, shift_unsigned, EXACT, &shift_right),
    WH_EACH("tosa.arithmetic_right_shift", FLOATS, shift_signed, EXACT, &shift_right),
    WH_UNARY("tosa.clz", FLOATS, EXACT, leading_zeros),

    WH_SIGNLESS("andi", "and", wh_kernel_binary, wh_fn_and),
    WH_SIGNLESS("ori", "or", wh_kernel_binary, wh_fn_or),
    WH_SIGNLESS("xori", "xor", wh_kernel_binary, wh_fn_xor),
    WH_SIGNLESS("shrsi", "shrs", shift_signed, shift_right),
    WH_SIGNLESS("shrui", "shru", shift_unsigned, shift_right),
    WH_UNARY("math.ctlz", FIXED, EXACT, leading_zeros),
    WH_UNARY("math.ctpop", FIXED, EXACT, population),
    WH_UNARY("math.cttz", FIXED, EXACT, trailing_zeros),
    {0},
};
// clang-format on
