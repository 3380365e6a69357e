// oracle/ops/elementwise/scalar.c: Python's arithmetic on torch's scalars, and their conversions.
#include "oracle/ops/common/argument_lists.h"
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
  return wh_cast(call, wh_scalar_operand(call, position), scalar_element(call));
}

static void convert(wh_call_t *call) {
  wh_give(call, scalar_at(call, 0));
}

static void unary(wh_call_t *call) {
  wh_give(call, wh_apply(call, call->row->function, scalar_at(call, 0), NULL));
}

static void binary(wh_call_t *call) {
  wh_give(call, wh_apply(call, call->row->function, scalar_at(call, 0), scalar_at(call, 1)));
}

static void divide(wh_call_t *call) {
  wh_tensor_t *a = wh_cast(call, wh_scalar_operand(call, 0), &wh_f64);
  wh_give(call, wh_div(call, a, wh_cast(call, wh_scalar_operand(call, 1), &wh_f64)));
}

static void round_to_integer(wh_call_t *call) {
  wh_give(call, wh_cast(call, wh_apply(call, call->row->function, wh_scalar_operand(call, 0), NULL),
                        WH_I64));
}

static void fold_list(wh_call_t *call) {
  wh_tensors_t items = wh_operand_tensors(call);
  bool is_logical = call->row->function == &wh_fn_and || call->row->function == &wh_fn_or;
  WH_REQUIRE(call, items.count || is_logical, "has an empty list");
  wh_tensor_t *result =
      items.count ? items.items[0] : wh_integer(call, call->row->function == &wh_fn_and);
  for (size_t i = 1; i < items.count; i++)
    result = wh_apply(call, call->row->function, result, items.items[i]);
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

static void give_sameness(wh_call_t *call, bool is_same) {
  wh_give(call, wh_integer(call, is_same == call->row->variant.holds_if_same));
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
const wh_op_row_t wh_scalar_ops[] = {
    {"torch.aten.add", .kernel = binary, .function = &wh_fn_add, .error_model = WH_ULPS,
     .traits.defines_nan = true},
    {"torch.aten.add.int", .kernel = binary, .function = &wh_fn_add, .error_model = WH_ULPS},
    {"torch.aten.add.float", .kernel = binary, .function = &wh_fn_add, .error_model = WH_ULPS},
    {"torch.aten.add.float_int", .kernel = binary, .function = &wh_fn_add, .error_model = WH_ULPS},
    {"torch.aten.add.int_float", .kernel = binary, .function = &wh_fn_add, .error_model = WH_ULPS},
    {"torch.aten.sub", .kernel = binary, .function = &wh_fn_sub, .error_model = WH_ULPS,
     .traits.defines_nan = true, .traits.subtracts = true},
    {"torch.aten.sub.int", .kernel = binary, .function = &wh_fn_sub, .error_model = WH_ULPS,
     .traits.subtracts = true},
    {"torch.aten.sub.float", .kernel = binary, .function = &wh_fn_sub, .error_model = WH_ULPS,
     .traits.subtracts = true},
    {"torch.aten.sub.float_int", .kernel = binary, .function = &wh_fn_sub, .error_model = WH_ULPS,
     .traits.subtracts = true},
    {"torch.aten.sub.int_float", .kernel = binary, .function = &wh_fn_sub, .error_model = WH_ULPS,
     .traits.subtracts = true},
    {"torch.aten.mul", .kernel = binary, .function = &wh_fn_mul, .error_model = WH_ULPS,
     .traits.defines_nan = true},
    {"torch.aten.mul.int", .kernel = binary, .function = &wh_fn_mul, .error_model = WH_ULPS},
    {"torch.aten.mul.float", .kernel = binary, .function = &wh_fn_mul, .error_model = WH_ULPS},
    {"torch.aten.mul.float_int", .kernel = binary, .function = &wh_fn_mul, .error_model = WH_ULPS},
    {"torch.aten.mul.int_float", .kernel = binary, .function = &wh_fn_mul, .error_model = WH_ULPS},
    {"torch.aten.div", .kernel = divide, .error_model = WH_ULPS, .traits.defines_nan = true},
    {"torch.aten.div.int", .kernel = divide, .error_model = WH_ULPS},
    {"torch.aten.div.float", .kernel = divide, .error_model = WH_ULPS},
    {"torch.aten.floordiv.int", .kernel = binary, .function = &wh_fn_floor_div,
     .error_model = WH_ULPS},
    {"torch.aten.remainder.int", .kernel = binary, .function = &wh_fn_floor_mod,
     .error_model = WH_ULPS},
    {"torch.aten.pow.int_float", .kernel = binary, .function = &wh_fn_pow, .error_model = WH_ULPS},
    {"torch.aten.neg.int", .kernel = unary, .function = &wh_fn_neg, .error_model = WH_ULPS},
    {"torch.aten.neg.float", .kernel = unary, .function = &wh_fn_neg, .error_model = WH_ULPS},
    {"torch.aten.log.int", .kernel = unary, .function = &wh_fn_log, .error_model = WH_ULPS},
    {"torch.aten.sqrt.int", .kernel = unary, .function = &wh_fn_sqrt, .error_model = WH_ULPS},
    {"torch.prim.abs.Scalar", .kernel = unary, .function = &wh_fn_abs, .error_model = WH_ULPS},
    {"torch.aten.ceil.float", .kernel = round_to_integer, .function = &wh_fn_ceil,
     .error_model = WH_ULPS},
    {"torch.aten.ceil.Scalar", .kernel = round_to_integer, .function = &wh_fn_ceil,
     .error_model = WH_ULPS, .traits.defines_nan = true},
    {"torch.prim.max.int", .kernel = binary, .function = &wh_fn_max, .error_model = WH_ULPS},
    {"torch.prim.max.self_int", .kernel = fold_list, .function = &wh_fn_max,
     .error_model = WH_ULPS},
    {"torch.prim.min.int", .kernel = binary, .function = &wh_fn_min, .error_model = WH_ULPS},
    {"torch.prim.min.self_int", .kernel = fold_list, .function = &wh_fn_min,
     .error_model = WH_ULPS},
    {"torch.aten.__and__.bool", .kernel = binary, .function = &wh_fn_and, .error_model = WH_ULPS},
    {"torch.aten.all.bool", .kernel = fold_list, .function = &wh_fn_and, .error_model = WH_ULPS},
    {"torch.aten.__or__.bool", .kernel = binary, .function = &wh_fn_or, .error_model = WH_ULPS},
    {"torch.aten.any.bool", .kernel = fold_list, .function = &wh_fn_or, .error_model = WH_ULPS},
    {"torch.aten.__not__", .kernel = unary, .function = &wh_fn_not, .error_model = WH_ULPS},
    {"torch.aten.__is__", .kernel = compare_identity, .variant.holds_if_same = true,
     .error_model = WH_ULPS},
    {"torch.aten.__isnot__", .kernel = compare_identity, .variant.holds_if_same = false,
     .error_model = WH_ULPS},
    {"torch.aten.eq.str", .kernel = compare_strings, .variant.holds_if_same = true,
     .error_model = WH_ULPS},
    {"torch.aten.ne.str", .kernel = compare_strings, .variant.holds_if_same = false,
     .error_model = WH_ULPS},
    {"torch.aten.__range_length", .kernel = range_length, .error_model = WH_ULPS},
    {"torch.aten.__derive_index", .kernel = range_item, .error_model = WH_ULPS},
    {"torch.aten.is_floating_point", .kernel = is_floating_point, .retyping = WH_TYPES_FLOATS,
     .elements = WH_OF_ALL, .arguments = wh_unary_arguments},

    {"torch.aten.Bool.Tensor", .kernel = convert, .error_model = WH_DISCONTINUOUS,
     .elements = WH_OF_ALL, .arguments = wh_unary_arguments},
    {"torch.aten.Bool.float", .kernel = convert, .error_model = WH_DISCONTINUOUS},
    {"torch.aten.Bool.int", .kernel = convert, .error_model = WH_DISCONTINUOUS},
    {"torch.aten.Float.Tensor", .kernel = convert, .error_model = WH_DISCONTINUOUS,
     .elements = WH_OF_ALL, .arguments = wh_unary_arguments},
    {"torch.aten.Float.Scalar", .kernel = convert, .error_model = WH_DISCONTINUOUS},
    {"torch.aten.FloatImplicit", .kernel = convert, .error_model = WH_DISCONTINUOUS,
     .elements = WH_OF_ALL, .arguments = wh_unary_arguments},
    {"torch.aten.Int.Tensor", .kernel = convert, .error_model = WH_DISCONTINUOUS,
     .elements = WH_OF_ALL, .arguments = wh_unary_arguments},
    {"torch.aten.Int.Scalar", .kernel = convert, .error_model = WH_DISCONTINUOUS},
    {"torch.aten.IntImplicit", .kernel = convert, .error_model = WH_DISCONTINUOUS,
     .elements = WH_OF_INTEGERS, .arguments = wh_unary_arguments},
    {"torch.aten.Int.bool", .kernel = convert, .error_model = WH_DISCONTINUOUS},
    {"torch.aten.Int.float", .kernel = convert, .error_model = WH_DISCONTINUOUS},
    {"torch.aten.ScalarImplicit", .kernel = convert, .error_model = WH_DISCONTINUOUS,
     .elements = WH_OF_ALL, .arguments = wh_unary_arguments},
    {"torch.aten.item", .kernel = convert, .error_model = WH_DISCONTINUOUS, .elements = WH_OF_ALL,
     .arguments = wh_unary_arguments},
    {"torch.aten._local_scalar_dense", .kernel = convert, .error_model = WH_DISCONTINUOUS,
     .elements = WH_OF_ALL, .arguments = wh_unary_arguments},
    {"torch.prim.NumToTensor.Scalar", .kernel = convert, .error_model = WH_DISCONTINUOUS},

    {"index.sizeof", WH_EACH(index_width)},
    {0},
};
// clang-format on
