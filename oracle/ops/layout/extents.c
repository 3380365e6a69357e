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

// `detail` is its place.
static void eval_given(wh_call_t *call) {
  give_ints(call, wh_ints_from(call, call->detail));
}

// Likewise.
static void eval_given_size(wh_call_t *call) {
  give_size(call, wh_int_needed(call, call->detail));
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

// `detail` is the condition's place.
static void eval_require(wh_call_t *call) {
  wh_ignore(call, "msg");
  if (!wh_int_needed(call, call->detail)) wh_trap(call, "fails its assertion");
  eval_witness(call);
}

static void eval_assuming(wh_call_t *call) {
  wh_give_data(call, wh_run_region(call, wh_region_at(call, 0), (wh_data_t){0}));
}

// TOSA divides only what is not negative.
static bool can_divide(wh_int_args_t *args) {
  if (args->a < 0 || args->b <= 0) args->undefined = "divides by zero or has a negative size";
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

// `with` is the function.
static void eval_arithmetic(wh_call_t *call) {
  wh_give_datum(call, wh_datum_of(call, wh_apply(call, call->with, wh_operand(call, 0),
                                                 wh_operand_optional(call, 1))));
}

#define SHAPE(name, detail, kernel) \
  { name, NULL, WH_TYPES_FIXED, detail, kernel }
#define ARITHMETIC(name, function) \
  { name, NULL, WH_TYPES_FIXED, NULL, eval_arithmetic, WH_EXACT, &function }

// clang-format off
const wh_op_row_t wh_extent_ops[] = {
    SHAPE("shape.assuming", NULL, eval_assuming),
    SHAPE("shape.assuming_all", NULL, eval_witness),
    SHAPE("shape.broadcast", NULL, eval_broadcast),
    SHAPE("shape.concat", NULL, eval_concat),
    SHAPE("shape.const_shape", "shape", eval_given),
    SHAPE("shape.const_size", "value", eval_given_size),
    SHAPE("shape.const_witness", "passing", eval_require),
    SHAPE("shape.cstr_broadcastable", NULL, eval_require_broadcastable),
    SHAPE("shape.cstr_eq", NULL, eval_require_equal),
    SHAPE("shape.cstr_require", "#0", eval_require),
    SHAPE("shape.from_extent_tensor", "#0", eval_given),
    SHAPE("shape.from_extents", NULL, eval_concat),
    SHAPE("shape.get_extent", NULL, eval_extent),
    SHAPE("shape.index_to_size", "#0", eval_given_size),
    SHAPE("shape.num_elements", NULL, eval_count),
    SHAPE("shape.rank", NULL, eval_rank),
    SHAPE("shape.shape_of", NULL, eval_shape_of),
    SHAPE("shape.size_to_index", "#0", eval_given_size),
    SHAPE("shape.to_extent_tensor", "#0", eval_given),
    ARITHMETIC("shape.add", wh_fn_add),
    ARITHMETIC("shape.mul", wh_fn_mul),

    SHAPE("tosa.assert_equal_shape", NULL, eval_require_equal),
    SHAPE("tosa.concat_shape", NULL, eval_concat),
    SHAPE("tosa.dim", NULL, eval_tosa_dim),
    SHAPE("tosa.slice_shape", NULL, eval_slice),
    ARITHMETIC("tosa.add_shape", wh_fn_add),
    ARITHMETIC("tosa.div_ceil_shape", fn_divide_up),
    ARITHMETIC("tosa.div_floor_shape", fn_divide_down),
    ARITHMETIC("tosa.exp2_shape", fn_power_of_two),
    ARITHMETIC("tosa.log2_ceil_shape", fn_log2_up),
    ARITHMETIC("tosa.log2_floor_shape", fn_log2_down),
    ARITHMETIC("tosa.max_shape", wh_fn_max),
    ARITHMETIC("tosa.min_shape", wh_fn_min),
    ARITHMETIC("tosa.mod_shape", fn_modulo),
    ARITHMETIC("tosa.mul_shape", wh_fn_mul),
    ARITHMETIC("tosa.sub_shape", wh_fn_sub),
    {0},
};
// clang-format on
