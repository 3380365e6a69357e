// oracle/ops/layout/list.c: torch's lists and tuples, and ONNX's sequences and optionals.
//
// Lists are values here, so the ops that change one in place have no row.
#include "oracle/ops/common/reading.h"
#include "oracle/ops/common/sizes.h"
#include "oracle/ops/common/tensors.h"
#include "oracle/ops/layout/rules.h"
#include "oracle/ops/layout/span.h"

enum { MOST_REPEATED_ITEMS = 1 << 20 };

static wh_data_t items_at(wh_call_t *call, size_t position) {
  const wh_datum_t *list = wh_operand_datum(call, position);
  WH_REQUIRE(call, list && list->kind == WH_DATUM_LIST, "needs a list as operand %zu", position);
  return list->items;
}

static void append_span(wh_call_t *call, wh_data_t *list, wh_data_t items, wh_span_t span) {
  for (int64_t i = 0; i < span.size; i++)
    WH_PUSH(call->arena, *list, items.items[span.start + i * span.step]);
}

static void append_between(wh_call_t *call, wh_data_t *list, wh_data_t items, int64_t start,
                           int64_t end) {
  append_span(call, list, items, wh_span_between(call, start, end, 1, (int64_t)items.count));
}

static void give_items(wh_call_t *call, wh_data_t items) {
  wh_give_datum(call, wh_datum_list(call, items));
}

static void eval_construct(wh_call_t *call) {
  wh_ignore(call, "dtype");
  give_items(call, wh_operand_data(call));
}

static void eval_unpack(wh_call_t *call) {
  wh_data_t items = items_at(call, 0);
  WH_REQUIRE(call, items.count == call->op->results.count, "has %zu result%s for %zu item%s",
             call->op->results.count, wh_plural(call->op->results.count), items.count,
             wh_plural(items.count));
  wh_give_data(call, items);
}

static void eval_item(wh_call_t *call) {
  wh_data_t items = items_at(call, 0);
  wh_give_datum(
      call, items.items[wh_position_among(call, wh_int_needed(call, "#1"), (int64_t)items.count)]);
}

static void eval_length(wh_call_t *call) {
  wh_give(call, wh_integer(call, (int64_t)items_at(call, 0).count));
}

static void eval_join(wh_call_t *call) {
  wh_data_t joined = {0};
  for (size_t i = 0; i < call->op->operands.count; i++)
    append_between(call, &joined, items_at(call, i), 0, INT64_MAX);
  give_items(call, joined);
}

static void eval_repeat(wh_call_t *call) {
  wh_data_t items = items_at(call, 0);
  int64_t count = wh_size_mul(call, (int64_t)items.count, wh_int_needed(call, "#1"));
  if (count > MOST_REPEATED_ITEMS) wh_unsupported(call, "so long a list");
  wh_data_t repeated = {0};
  while ((int64_t)repeated.count < count) append_between(call, &repeated, items, 0, INT64_MAX);
  give_items(call, repeated);
}

static void eval_slice(wh_call_t *call) {
  wh_data_t items = items_at(call, 0);
  int64_t count = (int64_t)items.count;
  int64_t step = wh_int_from(call, "#3", 1);
  int64_t start = wh_int_from(call, "#1", step < 0 ? INT64_MAX : 0);
  int64_t end = wh_int_from(call, "#2", step < 0 ? INT64_MIN : INT64_MAX);
  wh_data_t slice = {0};
  // Unlike ONNX, Python finds nothing going back from before the first item.
  if (step >= 0 || start >= -count)
    append_span(call, &slice, items, wh_span_between(call, start, end, step, count));
  give_items(call, slice);
}

static void eval_insert(wh_call_t *call) {
  wh_data_t items = items_at(call, 0);
  int64_t count = (int64_t)items.count;
  int64_t position = wh_int_from(call, "#2", count);
  if (position != count) position = wh_position_among(call, position, count);
  wh_data_t longer = {0};
  append_between(call, &longer, items, 0, position);
  WH_PUSH(call->arena, longer, wh_datum_of(call, wh_operand_packed(call, 1)));
  append_between(call, &longer, items, position, count);
  give_items(call, longer);
}

static void eval_erase(wh_call_t *call) {
  wh_data_t items = items_at(call, 0);
  int64_t position = wh_position_among(call, wh_int_from(call, "#1", -1), (int64_t)items.count);
  wh_data_t shorter = {0};
  append_between(call, &shorter, items, 0, position);
  append_between(call, &shorter, items, position + 1, INT64_MAX);
  give_items(call, shorter);
}

static bool lists_are_equal(wh_call_t *call) {
  wh_ints_t a = wh_ints_from(call, "#0");
  wh_ints_t b = wh_ints_from(call, "#1");
  for (size_t i = 0; i < a.count && i < b.count; i++) {
    if (a.items[i] != b.items[i]) return false;
  }
  return a.count == b.count;
}

static void eval_equal(wh_call_t *call) {
  wh_give(call, wh_truth(call, lists_are_equal(call)));
}

static void eval_unequal(wh_call_t *call) {
  wh_give(call, wh_truth(call, !lists_are_equal(call)));
}

static void eval_contains(wh_call_t *call) {
  wh_ints_t items = wh_ints_from(call, "#0");
  int64_t sought = wh_int_needed(call, "#1");
  bool is_found = false;
  for (size_t i = 0; i < items.count; i++) is_found |= items.items[i] == sought;
  wh_give(call, wh_truth(call, is_found));
}

static wh_datum_t *nested_lists(wh_call_t *call, wh_tensor_t *x) {
  if (x->shape.rank == 0) {
    if (x->element->kind == WH_COMPLEX) wh_unsupported(call, "complex numbers");
    const wh_element_t *scalar = x->element->kind == WH_REAL ? &wh_f64 : WH_I64;
    return wh_datum_of(call, x->element == WH_BOOL ? x : wh_cast(call, x, scalar));
  }
  wh_data_t rows = {0};
  for (int64_t i = 0; i < x->shape.dims[0]; i++) {
    WH_PUSH(call->arena, rows, nested_lists(call, wh_item_at(call, x, 0, i)));
  }
  return wh_datum_list(call, rows);
}

static void eval_to_list(wh_call_t *call) {
  wh_give_datum(call, nested_lists(call, wh_operand(call, 0)));
}

// An optional is what it holds, or none.
static void eval_optional(wh_call_t *call) {
  wh_ignore(call, "type");
  wh_give_datum(call, wh_has(call, "#0") ? wh_operand_datum(call, 0) : NULL);
}

static void eval_optional_has(wh_call_t *call) {
  wh_give(call, wh_truth(call, wh_has(call, "#0")));
}

static void eval_optional_get(wh_call_t *call) {
  if (!wh_has(call, "#0")) wh_trap(call, "is given an empty optional");
  wh_give_datum(call, wh_operand_datum(call, 0));
}

// clang-format off
const wh_op_row_t wh_list_ops[] = {
    {"onnx.Optional", .kernel = eval_optional},
    {"onnx.OptionalGetElement", .kernel = eval_optional_get},
    {"onnx.OptionalHasElement", .kernel = eval_optional_has},
    {"onnx.SequenceAt", .kernel = eval_item},
    {"onnx.SequenceConstruct", .kernel = eval_construct},
    {"onnx.SequenceEmpty", .kernel = eval_construct},
    {"onnx.SequenceErase", .kernel = eval_erase},
    {"onnx.SequenceInsert", .kernel = eval_insert},
    {"onnx.SequenceLength", .kernel = eval_length},
    {"torch.aten.__contains__.int_list", .kernel = eval_contains},
    {"torch.aten.__getitem__.t", .kernel = eval_item},
    {"torch.aten.add.t", .kernel = eval_join},
    {"torch.aten.eq.int_list", .kernel = eval_equal},
    {"torch.aten.len.t", .kernel = eval_length},
    {"torch.aten.list.t", .kernel = eval_join},
    {"torch.aten.mul.left_t", .kernel = eval_repeat},
    {"torch.aten.ne.int_list", .kernel = eval_unequal},
    {"torch.aten.slice.t", .kernel = eval_slice, .traits.passes_values_on = true},
    {"torch.prim.ListConstruct", .kernel = eval_construct},
    {"torch.prim.TupleConstruct", .kernel = eval_construct},
    {"torch.prim.TupleIndex", .kernel = eval_item},
    {"torch.prim.TupleUnpack", .kernel = eval_unpack},
    {"torch.prim.tolist", .kernel = eval_to_list, .traits.passes_values_on = true},
    {"torch.prim.ListUnpack", .kernel = eval_unpack, .shape_rule = wh_rule_unpacked},
    {0},
};
// clang-format on
