// oracle/ops/layout/extents.c: shapes as values, in TOSA and the `shape` dialect.
//
// A shape is a vector of i64, whatever its type is called.
#include "oracle/ops/common/reading.h"
#include "oracle/ops/common/sizes.h"
#include "oracle/ops/common/tensors.h"
#include "oracle/ops/layout/rules.h"

static void give_ints(wh_call_t *call, wh_ints_t ints) {
  wh_give_datum(call, wh_datum_of(call, wh_integers(call, ints.items, ints.count)));
}

static void give_shape(wh_call_t *call, wh_shape_t shape) {
  give_ints(call, (wh_ints_t){shape.dims, shape.rank});
}

static void give_size(wh_call_t *call, int64_t size) {
  wh_give_datum(call, wh_datum_of(call, wh_integer(call, size)));
}

static void eval_given(wh_call_t *call) {
  give_ints(call, wh_ints_from(call, wh_place(call, WH_ROLE_VALUE)));
}

// Likewise.
static void eval_given_size(wh_call_t *call) {
  give_size(call, wh_int_needed(call, wh_place(call, WH_ROLE_VALUE)));
}

static void eval_shape_of(wh_call_t *call) {
  give_shape(call, wh_operand_packed(call, 0)->shape);
}

static void eval_tosa_dim(wh_call_t *call) {
  wh_shape_t shape = wh_operand_packed(call, 0)->shape;
  give_ints(call, WH_INTS(shape.dims[wh_axis_within(call, "axis", shape.rank, 0)]));
}

static void eval_concat(wh_call_t *call) {
  wh_ints_t joined = {0};
  for (size_t i = 0; i < call->op->operands.count; i++) {
    wh_ints_t part = wh_ints_of(call, wh_operand(call, i));
    for (size_t j = 0; j < part.count; j++) WH_PUSH(call->arena, joined, part.items[j]);
  }
  give_ints(call, joined);
}

static void eval_slice(wh_call_t *call) {
  give_ints(call,
            wh_ints_of(call, wh_slice(call, wh_flatten(call, wh_operand(call, 0)), 0,
                                      wh_int_needed(call, "#1"), wh_int_needed(call, "#2"), 1)));
}

static void eval_extent(wh_call_t *call) {
  wh_ints_t sizes = wh_ints_from(call, "#0");
  give_size(call,
            sizes.items[wh_position_among(call, wh_int_needed(call, "#1"), (int64_t)sizes.count)]);
}

static void eval_rank(wh_call_t *call) {
  give_size(call, wh_operand(call, 0)->count);
}

static void eval_count(wh_call_t *call) {
  int64_t count = wh_shape_count(wh_shape_from(call, "#0"));
  WH_REQUIRE(call, count >= 0, "has a size that overflows");
  give_size(call, count);
}

static wh_shape_t shape_at(wh_call_t *call, size_t position) {
  return wh_shape_of_ints(call, wh_ints_of(call, wh_operand(call, position)));
}

static wh_shape_t broadcast_operands(wh_call_t *call) {
  wh_shape_t shape = WH_SCALAR;
  for (size_t i = 0; i < call->op->operands.count; i++)
    shape = wh_broadcast_shapes(call, shape, shape_at(call, i));
  return shape;
}

static void eval_broadcast(wh_call_t *call) {
  wh_ignore(call, "error");
  give_shape(call, broadcast_operands(call));
}

// A constraint that does not hold ends the evaluation, so a witness has nothing to say.
static void eval_witness(wh_call_t *call) {
  for (size_t i = 0; i < call->op->results.count; i++) wh_give_datum(call, NULL);
}

static void eval_require_broadcastable(wh_call_t *call) {
  broadcast_operands(call);
  eval_witness(call);
}

static void eval_require_equal(wh_call_t *call) {
  if (wh_int_from(call, "allow_broadcast", 0)) {
    eval_require_broadcastable(call);
    return;
  }
  for (size_t i = 1; i < call->op->operands.count; i++) {
    if (!wh_shape_equal(shape_at(call, 0), shape_at(call, i)))
      wh_trap(call, "finds unequal shapes");
  }
  eval_witness(call);
}

static void eval_require(wh_call_t *call) {
  wh_ignore(call, "msg");
  if (!wh_int_needed(call, wh_place(call, WH_ROLE_VALUE))) wh_trap(call, "fails its assertion");
  eval_witness(call);
}

static void eval_assuming(wh_call_t *call) {
  wh_give_data(call, wh_run_region(call, wh_region_at(call, 0), (wh_data_t){0}));
}

// TOSA divides only what is not negative.
static bool can_divide(wh_int_args_t *args) {
  if (args->a < 0 || args->b <= 0)
    wh_undefined_at_zero(args, "divides by zero or has a negative size");
  return !args->undefined;
}

static int64_t divide_down(wh_int_args_t *args) {
  return can_divide(args) ? args->a / args->b : 0;
}

static int64_t divide_up(wh_int_args_t *args) {
  return can_divide(args) ? args->a / args->b + (args->a % args->b != 0) : 0;
}

static int64_t modulo(wh_int_args_t *args) {
  return can_divide(args) ? args->a % args->b : 0;
}

static int64_t power_of_two(wh_int_args_t *args) {
  if (args->a >= 0 && args->a < 63) return INT64_C(1) << args->a;
  args->undefined = "has an exponent out of range";
  return 0;
}

static int64_t log2_down(wh_int_args_t *args) {
  if (args->a > 0) return 63 - __builtin_clzll((uint64_t)args->a);
  args->undefined = "takes the logarithm of a size below one";
  return 0;
}

static int64_t log2_up(wh_int_args_t *args) {
  return log2_down(args) + (__builtin_popcountll((uint64_t)args->a) > 1);
}

static const wh_function_t fn_divide_down = {.ints = divide_down},
                           fn_divide_up = {.ints = divide_up}, fn_modulo = {.ints = modulo},
                           fn_power_of_two = {.ints = power_of_two},
                           fn_log2_down = {.ints = log2_down}, fn_log2_up = {.ints = log2_up};

static void eval_arithmetic(wh_call_t *call) {
  wh_give_datum(call, wh_datum_of(call, wh_apply(call, call->row->function, wh_operand(call, 0),
                                                 wh_operand_optional(call, 1))));
}

// clang-format off
const wh_op_row_t wh_extent_ops[] = {
    {"shape.assuming", .kernel = eval_assuming},
    {"shape.assuming_all", .kernel = eval_witness},
    {"shape.broadcast", .kernel = eval_broadcast},
    {"shape.concat", .kernel = eval_concat},
    {"shape.const_shape", .kernel = eval_given,
     .arguments = WH_ARGUMENTS({"shape", WH_ROLE_VALUE})},
    {"shape.const_size", .kernel = eval_given_size,
     .arguments = WH_ARGUMENTS({"value", WH_ROLE_VALUE})},
    {"shape.const_witness", .kernel = eval_require,
     .arguments = WH_ARGUMENTS({"passing", WH_ROLE_VALUE})},
    {"shape.cstr_broadcastable", .kernel = eval_require_broadcastable},
    {"shape.cstr_eq", .kernel = eval_require_equal},
    {"shape.cstr_require", .kernel = eval_require,
     .arguments = WH_ARGUMENTS({"#0", WH_ROLE_VALUE})},
    {"shape.from_extent_tensor", .kernel = eval_given,
     .arguments = WH_ARGUMENTS({"#0", WH_ROLE_VALUE})},
    {"shape.from_extents", .kernel = eval_concat},
    {"shape.get_extent", .kernel = eval_extent},
    {"shape.index_to_size", .kernel = eval_given_size,
     .arguments = WH_ARGUMENTS({"#0", WH_ROLE_VALUE})},
    {"shape.num_elements", .kernel = eval_count},
    {"shape.rank", .kernel = eval_rank},
    {"shape.shape_of", .kernel = eval_shape_of},
    {"shape.size_to_index", .kernel = eval_given_size,
     .arguments = WH_ARGUMENTS({"#0", WH_ROLE_VALUE})},
    {"shape.to_extent_tensor", .kernel = eval_given,
     .arguments = WH_ARGUMENTS({"#0", WH_ROLE_VALUE})},
    {"shape.add", .kernel = eval_arithmetic, .function = &wh_fn_add},
    {"shape.mul", .kernel = eval_arithmetic, .function = &wh_fn_mul},

    {"tosa.assert_equal_shape", .kernel = eval_require_equal},
    {"tosa.concat_shape", .kernel = eval_concat},
    {"tosa.dim", .kernel = eval_tosa_dim},
    {"tosa.slice_shape", .kernel = eval_slice},
    {"tosa.add_shape", .kernel = eval_arithmetic, .function = &wh_fn_add},
    {"tosa.div_ceil_shape", .kernel = eval_arithmetic, .function = &fn_divide_up},
    {"tosa.div_floor_shape", .kernel = eval_arithmetic, .function = &fn_divide_down},
    {"tosa.exp2_shape", .kernel = eval_arithmetic, .function = &fn_power_of_two},
    {"tosa.log2_ceil_shape", .kernel = eval_arithmetic, .function = &fn_log2_up},
    {"tosa.log2_floor_shape", .kernel = eval_arithmetic, .function = &fn_log2_down},
    {"tosa.max_shape", .kernel = eval_arithmetic, .function = &wh_fn_max},
    {"tosa.min_shape", .kernel = eval_arithmetic, .function = &wh_fn_min},
    {"tosa.mod_shape", .kernel = eval_arithmetic, .function = &fn_modulo},
    {"tosa.mul_shape", .kernel = eval_arithmetic, .function = &wh_fn_mul},
    {"tosa.sub_shape", .kernel = eval_arithmetic, .function = &wh_fn_sub, .traits.subtracts = true},
    {0},
};
// clang-format on
