// oracle/ops/elementwise/choice.c: ops whose every element is one of their operands'.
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

wh_tensor_t *wh_clamp(wh_call_t *call, wh_tensor_t *x, wh_tensor_t *least, wh_tensor_t *greatest) {
  if (least) x = wh_max(call, x, least);
  return greatest ? wh_min(call, x, greatest) : x;
}

static void extreme_of_all(wh_call_t *call) {
  wh_tensor_t *result = wh_operand(call, 0);
  for (size_t i = 1; i < call->op->operands.count; i++)
    result = wh_apply(call, call->with, result, wh_operand(call, i));
  wh_give_checked(call, result);
}

static bool tosa_ignores_nan(wh_call_t *call) {
  return wh_choice_from(call, "nan_mode", "PROPAGATE|IGNORE");
}

static void tosa_extreme(wh_call_t *call) {
  if (tosa_ignores_nan(call))
    call->with = call->with == &wh_fn_max ? &wh_fn_max_number : &wh_fn_min_number;
  wh_kernel_binary(call);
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

// `with` is the places of the two bounds.
static void clamp(wh_call_t *call) {
  const char *const *places = call->with;
  wh_tensor_t *x = wh_argument(call, 0);
  wh_tensor_t *least = places[0] ? bound_from(call, places[0], x) : NULL;
  wh_give_checked(call,
                  wh_clamp(call, x, least, places[1] ? bound_from(call, places[1], x) : NULL));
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
#define CLAMP(name, least, greatest) \
  WH_EACH(name, FLOATS, clamp, EXACT, (const char *const[]){least, greatest})
#define SELECT(name, types) WH_EACH(name, types, choose, EXACT, NULL)

const wh_op_row_t wh_choice_ops[] = {
    WH_BINARY("torch.aten.maximum", FLOATS, EXACT, wh_fn_max),
    WH_BINARY("torch.aten.minimum", FLOATS, EXACT, wh_fn_min),
    WH_BINARY("torch.aten.max.other", FLOATS, EXACT, wh_fn_max),
    WH_BINARY("torch.aten.min.other", FLOATS, EXACT, wh_fn_min),
    WH_BINARY("torch.aten.fmax", FLOATS, EXACT, wh_fn_max_number),
    WH_BINARY("torch.aten.fmin", FLOATS, EXACT, wh_fn_min_number),
    CLAMP("torch.aten.clamp", "#1", "#2"), CLAMP("torch.aten.clamp.Tensor", "#1", "#2"),
    CLAMP("torch.aten.clamp_min", "#1", NULL), CLAMP("torch.aten.clamp_min.Tensor", "#1", NULL),
    CLAMP("torch.aten.clamp_max", NULL, "#1"), CLAMP("torch.aten.clamp_max.Tensor", NULL, "#1"),
    WH_EACH("torch.aten.hardtanh", FLOATS, hard_tanh, EXACT, NULL),
    SELECT("torch.aten.where.self", FLOATS), SELECT("torch.aten.where.Scalar", FLOATS),
    SELECT("torch.aten.where.ScalarOther", FLOATS), SELECT("torch.aten.where.ScalarSelf", FLOATS),
    WH_ATEN_PAIR("masked_fill", masked_fill, EXACT, NULL),
    WH_EACH("torch.aten.nan_to_num", FLOATS, replace_specials, EXACT, NULL),
    WH_EACH("torch.aten.heaviside", FLOATS, heaviside, DISCONTINUOUS, NULL),

    WH_EACH("onnx.Max", FLOATS, extreme_of_all, EXACT, &wh_fn_max),
    WH_EACH("onnx.Min", FLOATS, extreme_of_all, EXACT, &wh_fn_min),
    CLAMP("onnx.Clip", "min|#1", "max|#2"),
    SELECT("onnx.Where", FLOATS),

    WH_HLO("maximum", wh_kernel_binary, EXACT, &wh_fn_max),
    WH_HLO("minimum", wh_kernel_binary, EXACT, &wh_fn_min),
    WH_HLO("select", choose, EXACT, NULL),
    WH_EACH("stablehlo.clamp", ANY, hlo_clamp, EXACT, NULL),

    WH_EACH("tosa.maximum", FLOATS, tosa_extreme, EXACT, &wh_fn_max),
    WH_EACH("tosa.minimum", FLOATS, tosa_extreme, EXACT, &wh_fn_min),
    WH_EACH("tosa.clamp", FIXED, tosa_clamp, EXACT, NULL),
    SELECT("tosa.select", FLOATS),

    WH_BINARY("arith.maximumf", ANY, EXACT, wh_fn_max),
    WH_BINARY("arith.minimumf", ANY, EXACT, wh_fn_min),
    WH_BINARY("arith.maxnumf", ANY, EXACT, wh_fn_max_number),
    WH_BINARY("arith.minnumf", ANY, EXACT, wh_fn_min_number),
    WH_BINARY("arith.maximumnumf", ANY, EXACT, wh_fn_max_number),
    WH_BINARY("arith.minimumnumf", ANY, EXACT, wh_fn_min_number),
    WH_SIGNLESS("maxsi", "maxs", wh_kernel_signed, wh_fn_max),
    WH_SIGNLESS("minsi", "mins", wh_kernel_signed, wh_fn_min),
    WH_SIGNLESS("maxui", "maxu", wh_kernel_unsigned, wh_fn_max),
    WH_SIGNLESS("minui", "minu", wh_kernel_unsigned, wh_fn_min),
    WH_EACH("arith.select", ANY, arith_select, EXACT, NULL),
    CLAMP("math.clampf", "#1", "#2"),
    {0},
};
// clang-format on
