// oracle/ops/elementwise/overflow.c: integer arithmetic for which overflow matters.
#include "oracle/ops/common/argument_lists.h"
#include "oracle/ops/elementwise/family.h"

typedef __int128 wide_t;

static wide_t widen(const wh_int_args_t *args, int64_t number) {
  return args->element->is_unsigned ? (wide_t)(uint64_t)number : number;
}

// The product of two ui64 wraps to a negative number, which no unsigned type holds either.
static wide_t product(const wh_int_args_t *args, wide_t factor) {
  return (wide_t)((unsigned __int128)widen(args, args->a) * (unsigned __int128)factor);
}

static bool overflows(const wh_int_args_t *args, wide_t exact) {
  return widen(args, wh_int_wrap(args->element, (int64_t)exact)) != exact;
}

static int64_t sum_overflows(wh_int_args_t *args) {
  return overflows(args, widen(args, args->a) + widen(args, args->b));
}
static int64_t difference_overflows(wh_int_args_t *args) {
  return overflows(args, widen(args, args->a) - widen(args, args->b));
}
static int64_t product_overflows(wh_int_args_t *args) {
  return overflows(args, product(args, widen(args, args->b)));
}
static int64_t shift_overflows(wh_int_args_t *args) {
  return overflows(args, product(args, (wide_t)1 << (args->b & 63)));
}

typedef struct wh_operation {
  const wh_function_t *function;
  wh_function_t overflows;
} operation_t;

#define OPERATION(function, test) \
  { &(function), {.ints = (test), .gives = WH_GIVES_BOOL}, }
static const operation_t addition = OPERATION(wh_fn_add, sum_overflows);
static const operation_t subtraction = OPERATION(wh_fn_sub, difference_overflows);
static const operation_t multiplication = OPERATION(wh_fn_mul, product_overflows);
static const operation_t left_shift = OPERATION(wh_fn_shift_left, shift_overflows);

static int64_t upper_half(wh_int_args_t *args) {
  return (int64_t)(product(args, widen(args, args->b)) >> args->element->bits);
}
static const wh_function_t high_product = {.ints = upper_half};

static wh_pair_t signed_pair(wh_call_t *call) {
  return (wh_pair_t){wh_as_signed(call, wh_operand(call, 0)),
                     wh_as_signed(call, wh_operand(call, 1))};
}

static wh_pair_t unsigned_pair(wh_call_t *call) {
  return (wh_pair_t){wh_as_unsigned(call, wh_operand(call, 0)),
                     wh_as_unsigned(call, wh_operand(call, 1))};
}

static wh_tensor_t *overflow_of(wh_call_t *call, wh_pair_t pair) {
  const operation_t *operation = call->row->variant.operation;
  return wh_apply(call, &operation->overflows, pair.a, pair.b);
}

static wh_tensor_t *wrapped(wh_call_t *call, wh_pair_t pair) {
  const operation_t *operation = call->row->variant.operation;
  return wh_apply(call, operation->function, pair.a, pair.b);
}

static void wrap_unless_flagged(wh_call_t *call) {
  wh_tensor_t *result = wrapped(call, signed_pair(call));
  if (wh_has_flag(call, "overflowFlags", "nsw")) {
    result = wh_undefined_where(call, result, overflow_of(call, signed_pair(call)),
                                "overflows despite `nsw`");
  }
  if (wh_has_flag(call, "overflowFlags", "nuw")) {
    result = wh_undefined_where(call, result, overflow_of(call, unsigned_pair(call)),
                                "overflows despite `nuw`");
  }
  wh_give_wrapped(call, result);
}

static void with_carry(wh_call_t *call) {
  wh_give_wrapped(call, wrapped(call, signed_pair(call)));
  wh_give(call, overflow_of(call, unsigned_pair(call)));
}

static void give_both_halves(wh_call_t *call, wh_pair_t pair) {
  wh_give_wrapped(call, wh_mul(call, pair.a, pair.b));
  wh_give_wrapped(call, wh_apply(call, &high_product, pair.a, pair.b));
}

static void signed_product(wh_call_t *call) {
  give_both_halves(call, signed_pair(call));
}
static void unsigned_product(wh_call_t *call) {
  give_both_halves(call, unsigned_pair(call));
}

// TOSA requires that an integer result fits.
static void must_fit(wh_call_t *call) {
  wh_pair_t pair = wh_pair_aligned(call);
  wh_tensor_t *result = wrapped(call, pair);
  if (result->element->kind == WH_INTEGER)
    result = wh_undefined_where(call, result, overflow_of(call, pair), "overflows");
  wh_give(call, result);
}

// clang-format off
static const wh_op_argument_t arith_addi_arguments[] = {
    {"#0", WH_ROLE_DATA, WH_KIND_TENSOR}, {"#1", WH_ROLE_DATA, WH_KIND_TENSOR},
    WH_HINT("overflowFlags"), {0}};

const wh_op_row_t wh_overflow_ops[] = {
    {"arith.addi", WH_EACH(wrap_unless_flagged), .variant.operation = &addition,
     .retyping = WH_TYPES_ANY, .traits.defines_nan = true, .elements = WH_OF_SIGNLESS,
     .arguments = arith_addi_arguments},
    {"index.add", WH_EACH(wrap_unless_flagged), .variant.operation = &addition,
     .elements = WH_OF_INDEX, .arguments = wh_binary_arguments},
    {"arith.subi", WH_EACH(wrap_unless_flagged), .variant.operation = &subtraction,
     .retyping = WH_TYPES_ANY, .traits.defines_nan = true, .traits.subtracts = true,
     .elements = WH_OF_SIGNLESS, .arguments = arith_addi_arguments},
    {"index.sub", WH_EACH(wrap_unless_flagged), .variant.operation = &subtraction,
     .traits.subtracts = true, .elements = WH_OF_INDEX, .arguments = wh_binary_arguments},
    {"arith.muli", WH_EACH(wrap_unless_flagged), .variant.operation = &multiplication,
     .retyping = WH_TYPES_ANY, .traits.defines_nan = true, .elements = WH_OF_SIGNLESS,
     .arguments = arith_addi_arguments},
    {"index.mul", WH_EACH(wrap_unless_flagged), .variant.operation = &multiplication,
     .elements = WH_OF_INDEX, .arguments = wh_binary_arguments},
    {"arith.shli", WH_EACH(wrap_unless_flagged), .variant.operation = &left_shift,
     .retyping = WH_TYPES_ANY, .traits.defines_nan = true, .elements = WH_OF_SIGNLESS,
     .arguments = arith_addi_arguments},
    {"index.shl", WH_EACH(wrap_unless_flagged), .variant.operation = &left_shift,
     .elements = WH_OF_INDEX, .arguments = wh_binary_arguments},
    {"arith.addui_extended", WH_EACH(with_carry), .variant.operation = &addition,
     .traits.defines_nan = true, .elements = WH_OF_SIGNLESS, .arguments = wh_binary_arguments},
    {"arith.subui_extended", WH_EACH(with_carry), .variant.operation = &subtraction,
     .traits.defines_nan = true, .traits.subtracts = true, .elements = WH_OF_SIGNLESS,
     .arguments = wh_binary_arguments},
    {"arith.mulsi_extended", WH_EACH(signed_product), .traits.defines_nan = true,
     .elements = WH_OF_SIGNLESS, .arguments = wh_binary_arguments},
    {"arith.mului_extended", WH_EACH(unsigned_product), .traits.defines_nan = true,
     .elements = WH_OF_SIGNLESS, .arguments = wh_binary_arguments},
    {"chlo.mulhi", WH_BINARY(high_product)},
    {"tosa.add", WH_EACH(must_fit), .variant.operation = &addition, .error_model = WH_ULPS,
     .retyping = WH_TYPES_FLOATS, .elements = WH_OF_I32 | WH_OF_TOSA_FLOATS,
     .arguments = wh_binary_arguments},
    {"tosa.sub", WH_EACH(must_fit), .variant.operation = &subtraction, .error_model = WH_ULPS,
     .retyping = WH_TYPES_FLOATS, .traits.subtracts = true,
     .elements = WH_OF_I32 | WH_OF_TOSA_FLOATS, .arguments = wh_binary_arguments},
    {0},
};
// clang-format on
