// oracle/ops/elementwise/scalar.c: Python's arithmetic on torch's scalars, and their conversions.
#include "oracle/ops/common/reading.h"
#include "oracle/ops/elementwise/family.h"

// A `!torch.number` is a float if an operand is, and else an integer.
static const wh_element_t *scalar_element(wh_call_t *call) {
  WH_REQUIRE(call, call->op->results.count == 1, "must have one result");
  if (!wh_string_equal(call->op->results.items[0]->type, "!torch.number"))
    return wh_result_element(call, 0);
  for (size_t i = 0; i < call->op->operands.count; i++) {
    wh_element_kind_t kind = wh_operand(call, i)->element->kind;
    if (kind != WH_INTEGER) return kind == WH_REAL ? &wh_f64 : wh_element_of_complex(&wh_f64);
  }
  return WH_I64;
}

static wh_tensor_t *scalar_at(wh_call_t *call, size_t position) {
  return wh_cast(call, wh_operand_scalar(call, position), scalar_element(call));
}

static void convert(wh_call_t *call) {
  wh_give(call, scalar_at(call, 0));
}

static void unary(wh_call_t *call) {
  wh_give(call, wh_apply(call, call->with, scalar_at(call, 0), NULL));
}

static void binary(wh_call_t *call) {
  wh_give(call, wh_apply(call, call->with, scalar_at(call, 0), scalar_at(call, 1)));
}

static void divide(wh_call_t *call) {
  wh_tensor_t *a = wh_cast(call, wh_operand_scalar(call, 0), &wh_f64);
  wh_give(call, wh_div(call, a, wh_cast(call, wh_operand_scalar(call, 1), &wh_f64)));
}

static void round_to_integer(wh_call_t *call) {
  wh_give(call,
          wh_cast(call, wh_apply(call, call->with, wh_operand_scalar(call, 0), NULL), WH_I64));
}

static void fold_list(wh_call_t *call) {
  wh_tensors_t items = wh_operand_tensors(call);
  bool is_logical = call->with == &wh_fn_and || call->with == &wh_fn_or;
  WH_REQUIRE(call, items.count || is_logical, "has an empty list");
  wh_tensor_t *result = items.count ? items.items[0] : wh_integer(call, call->with == &wh_fn_and);
  for (size_t i = 1; i < items.count; i++)
    result = wh_apply(call, call->with, result, items.items[i]);
  wh_give(call, result);
}

// len(range(start, stop, step)).
static void range_length(wh_call_t *call) {
  wh_tensor_t *back = wh_sub(call, scalar_at(call, 0), scalar_at(call, 1));
  wh_tensor_t *steps = wh_apply(call, &wh_fn_floor_div, back, scalar_at(call, 2));
  wh_give(call, wh_max(call, wh_unary(call, neg, steps), wh_integer(call, 0)));
}

// start + index * step.
static void range_item(wh_call_t *call) {
  wh_give(call,
          wh_add(call, scalar_at(call, 1), wh_mul(call, scalar_at(call, 0), scalar_at(call, 2))));
}

static void is_floating_point(wh_call_t *call) {
  wh_give(call, wh_integer(call, wh_operand_packed(call, 0)->element->kind == WH_REAL));
}

// `with` is what the answer is if the operands are the same.
static void give_sameness(wh_call_t *call, bool is_same) {
  wh_give(call, wh_integer(call, is_same == *(const bool *)call->with));
}

static void compare_identity(wh_call_t *call) {
  wh_datum_kind_t a = wh_operand_datum(call, 0)->kind, b = wh_operand_datum(call, 1)->kind;
  if (a != WH_DATUM_NONE && b != WH_DATUM_NONE) wh_unsupported(call, "identity, but with None");
  give_sameness(call, a == b);
}

static void compare_strings(wh_call_t *call) {
  give_sameness(call,
                wh_string_equal(wh_string_from(call, "#0", ""), wh_string_from(call, "#1", "")));
}

static void index_width(wh_call_t *call) {
  wh_give(call, wh_integer(call, 64));
}

// clang-format off
#define SCALAR(name, kernel, with) {"torch." name, NULL, WH_TYPES_FIXED, NULL, kernel, WH_ULPS, with}
#define CONVERT(name) {"torch." name, NULL, WH_TYPES_FIXED, NULL, convert, WH_DISCONTINUOUS}
#define NUMBERS(name, kernel, with) \
  SCALAR("aten." name, kernel, with), \
  SCALAR("aten." name ".int", kernel, with), SCALAR("aten." name ".float", kernel, with), \
  SCALAR("aten." name ".float_int", kernel, with), SCALAR("aten." name ".int_float", kernel, with)

const wh_op_row_t wh_scalar_ops[] = {
    NUMBERS("add", binary, &wh_fn_add),
    NUMBERS("sub", binary, &wh_fn_sub),
    NUMBERS("mul", binary, &wh_fn_mul),
    SCALAR("aten.div", divide, NULL), SCALAR("aten.div.int", divide, NULL),
    SCALAR("aten.div.float", divide, NULL),
    SCALAR("aten.floordiv.int", binary, &wh_fn_floor_div),
    SCALAR("aten.remainder.int", binary, &wh_fn_floor_mod),
    SCALAR("aten.pow.int_float", binary, &wh_fn_pow),
    SCALAR("aten.neg.int", unary, &wh_fn_neg), SCALAR("aten.neg.float", unary, &wh_fn_neg),
    SCALAR("aten.log.int", unary, &wh_fn_log), SCALAR("aten.sqrt.int", unary, &wh_fn_sqrt),
    SCALAR("prim.abs.Scalar", unary, &wh_fn_abs),
    SCALAR("aten.ceil.float", round_to_integer, &wh_fn_ceil),
    SCALAR("aten.ceil.Scalar", round_to_integer, &wh_fn_ceil),
    SCALAR("prim.max.int", binary, &wh_fn_max), SCALAR("prim.max.self_int", fold_list, &wh_fn_max),
    SCALAR("prim.min.int", binary, &wh_fn_min), SCALAR("prim.min.self_int", fold_list, &wh_fn_min),
    SCALAR("aten.__and__.bool", binary, &wh_fn_and), SCALAR("aten.all.bool", fold_list, &wh_fn_and),
    SCALAR("aten.__or__.bool", binary, &wh_fn_or), SCALAR("aten.any.bool", fold_list, &wh_fn_or),
    SCALAR("aten.__not__", unary, &wh_fn_not),
    SCALAR("aten.__is__", compare_identity, &(const bool){true}),
    SCALAR("aten.__isnot__", compare_identity, &(const bool){false}),
    SCALAR("aten.eq.str", compare_strings, &(const bool){true}),
    SCALAR("aten.ne.str", compare_strings, &(const bool){false}),
    SCALAR("aten.__range_length", range_length, NULL),
    SCALAR("aten.__derive_index", range_item, NULL),
    {"torch.aten.is_floating_point", NULL, WH_TYPES_FLOATS, NULL, is_floating_point, WH_EXACT},

    CONVERT("aten.Bool.Tensor"), CONVERT("aten.Bool.float"), CONVERT("aten.Bool.int"),
    CONVERT("aten.Float.Tensor"), CONVERT("aten.Float.Scalar"), CONVERT("aten.FloatImplicit"),
    CONVERT("aten.Int.Tensor"), CONVERT("aten.Int.Scalar"), CONVERT("aten.IntImplicit"),
    CONVERT("aten.Int.bool"), CONVERT("aten.Int.float"), CONVERT("aten.ScalarImplicit"),
    CONVERT("aten.item"), CONVERT("aten._local_scalar_dense"), CONVERT("prim.NumToTensor.Scalar"),

    WH_EACH("index.sizeof", FIXED, index_width, EXACT, NULL),
    {0},
};
// clang-format on
