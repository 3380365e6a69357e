// oracle/ops/indexing/comparator.c: sorts and searches whose order is a region.
//
// A sorting network fixes its pairs in advance, so one run of the region compares a whole layer of
// pairs in every row. Two elements tie when the region says the same of them both ways round.
#include "oracle/ops/common/reading.h"
#include "oracle/ops/common/tensors.h"
#include "oracle/ops/indexing/choice.h"
#include "oracle/ops/indexing/positions.h"
#include "oracle/ops/indexing/rules.h"
#include "oracle/ops/reduction/rules.h"

typedef struct {
  wh_tensors_t rows;  // Sorted together, along their last axis.
  size_t compared;    // How many of them the region sees.
  // Orders ties. If it is NULL they may come in any order.
  const wh_tensor_t *tie_keys;
  int64_t size;
  wh_tensor_t *order;      // The position that each element of the results comes from.
  wh_doubt_t *row_doubts;  // Not zero once a comparison in that row has been in doubt.
} sorter_t;

static wh_tensors_t new_tensors(wh_call_t *call, size_t count) {
  WH_REQUIRE(call, count, "has nothing to sort");
  return (wh_tensors_t){WH_NEW(call->arena, wh_tensor_t *, count), count};
}

static wh_tensor_t *run_predicate(wh_call_t *call, wh_tensors_t arguments) {
  wh_tensor_t *given = wh_run_body(call, arguments);
  WH_REQUIRE(call, given->element == WH_BOOL, "needs a region that gives a boolean");
  return wh_unpack(call, wh_broadcast(call, given, arguments.items[0]->shape));
}

// Whether the element at each of `a` goes before that at `b`.
static const int64_t *goes_before(wh_call_t *call, const sorter_t *sorter, wh_tensor_t *a,
                                  wh_tensor_t *b) {
  wh_tensors_t arguments = new_tensors(call, 2 * sorter->compared);
  for (size_t i = 0; i < arguments.count; i++)
    arguments.items[i] = wh_take(call, sorter->rows.items[i / 2], i % 2 ? b : a, NULL);
  wh_tensor_t *answers = run_predicate(call, arguments);
  for (int64_t i = 0; answers->doubts && i < answers->count; i++) {
    wh_doubt_t *doubt = &sorter->row_doubts[a->ints[i] / sorter->size];
    *doubt = wh_doubt_wider(*doubt, answers->doubts[i]);
  }
  return answers->ints;
}

// Compares each of `count` places in `order` with the one `gap` later. Negative if they are in
// order, positive if they are not, and zero for a tie.
static const int64_t *compare_pairs(wh_call_t *call, const sorter_t *sorter, const int64_t *places,
                                    int64_t count, int64_t gap) {
  wh_tensor_t *a = wh_tensor_blank(call, WH_I64, WH_SHAPE(count));
  wh_tensor_t *b = wh_tensor_blank(call, WH_I64, WH_SHAPE(count));
  for (int64_t i = 0; i < count; i++) {
    a->ints[i] = sorter->order->ints[places[i]];
    b->ints[i] = sorter->order->ints[places[i] + gap];
  }
  const int64_t *forwards = goes_before(call, sorter, a, b);
  const int64_t *backwards = goes_before(call, sorter, b, a);
  int64_t *signs = wh_tensor_blank(call, WH_I64, WH_SHAPE(count))->ints;
  for (int64_t i = 0; i < count; i++) signs[i] = backwards[i] - forwards[i];
  return signs;
}

static bool tie_is_reversed(const sorter_t *sorter, int64_t a, int64_t b) {
  const int64_t *keys = sorter->tie_keys ? sorter->tie_keys->ints : NULL;
  return keys && keys[a] != keys[b] ? keys[a] > keys[b] : a > b;
}

// One layer of Batcher's odd-even merge of sorted runs of length `run`.
static void merge_layer(wh_call_t *call, const sorter_t *sorter, int64_t run, int64_t gap) {
  size_t scope = wh_scope_open(call);
  int64_t *order = sorter->order->ints;
  int64_t *places = wh_tensor_blank(call, WH_I64, sorter->order->shape)->ints;
  int64_t count = 0;
  for (int64_t place = 0; place < sorter->order->count; place++) {
    int64_t i = place % sorter->size;
    bool leads = (i & gap) == (gap == run ? 0 : gap);
    if (leads && i + gap < sorter->size && i / (2 * run) == (i + gap) / (2 * run))
      places[count++] = place;
  }
  const int64_t *signs = compare_pairs(call, sorter, places, count, gap);
  for (int64_t i = 0; i < count; i++) {
    int64_t a = order[places[i]];
    int64_t b = order[places[i] + gap];
    if (signs[i] ? signs[i] < 0 : !tie_is_reversed(sorter, a, b)) continue;
    order[places[i]] = b;
    order[places[i] + gap] = a;
  }
  wh_scope_close(call, scope, (wh_tensors_t){0});
}

// A NaN that ties with a number ties with them all, which is no order.
static bool is_nan_beside_number(wh_tensors_t sorted, size_t compared, int64_t place) {
  for (size_t t = 0; t < compared; t++) {
    const wh_tensor_t *x = sorted.items[t];
    if (!isnan(wh_real_at(x, place)) != !isnan(wh_real_at(x, place + 1))) return true;
  }
  return false;
}

static void doubt_places(wh_call_t *call, wh_tensors_t sorted, int64_t first, int64_t count) {
  for (size_t t = 0; t < sorted.count; t++) wh_doubt_order(call, sorted.items[t], first, count);
}

// Runs of ties are open if nothing orders them. So is a whole row whose order is not a sure one.
static void doubt_sorted(wh_call_t *call, const sorter_t *sorter, wh_tensors_t sorted) {
  int64_t size = sorter->size;
  int64_t row_count = sorter->order->count / size;
  int64_t *places = wh_tensor_blank(call, WH_I64, sorter->order->shape)->ints;
  for (int64_t i = 0; i < row_count * (size - 1); i++) places[i] = i + i / (size - 1);
  const int64_t *signs = compare_pairs(call, sorter, places, row_count * (size - 1), 1);
  for (int64_t row = 0; row < row_count; row++, signs += size - 1) {
    int64_t first = row * size;
    bool is_open = sorter->row_doubts[row] != 0;
    for (int64_t i = 0, start = 0; i < size; i++) {
      int64_t sign = i + 1 < size ? signs[i] : -1;
      is_open |= sign > 0 || (!sign && is_nan_beside_number(sorted, sorter->compared, first + i));
      if (!sign) continue;
      if (!sorter->tie_keys) doubt_places(call, sorted, first + start, i + 1 - start);
      start = i + 1;
    }
    if (is_open) doubt_places(call, sorted, first, size);
    for (size_t t = 0; sorter->row_doubts[row] < 0 && t < sorted.count; t++) {
      for (int64_t i = first; i < first + size; i++)
        wh_doubt_raise(call, sorted.items[t], i, sorter->row_doubts[row]);
    }
  }
}

// Gives fresh tensors.
static wh_tensors_t sort_rows(wh_call_t *call, sorter_t *sorter) {
  wh_tensor_t *like = sorter->rows.items[0];
  sorter->size = like->shape.dims[like->shape.rank - 1];
  sorter->order = wh_tensor_blank(call, WH_I64, like->shape);
  for (int64_t i = 0; i < like->count; i++) sorter->order->ints[i] = i;
  bool has_pairs = like->count && sorter->size > 1;
  if (has_pairs)
    sorter->row_doubts = wh_tensor_new(call, &wh_f64, WH_SHAPE(like->count / sorter->size))->reals;
  for (int64_t run = 1; has_pairs && run < sorter->size; run *= 2) {
    for (int64_t gap = run; gap; gap /= 2) merge_layer(call, sorter, run, gap);
  }
  wh_tensors_t sorted = new_tensors(call, sorter->rows.count);
  for (size_t t = 0; t < sorter->rows.count; t++) {
    wh_tensor_t *taken = wh_take(call, sorter->rows.items[t], sorter->order, NULL);
    sorted.items[t] = wh_tensor_copy(call, taken);
  }
  if (has_pairs) doubt_sorted(call, sorter, sorted);
  return sorted;
}

static wh_tensors_t as_rows(wh_call_t *call, wh_tensors_t tensors, size_t axis) {
  wh_tensors_t rows = new_tensors(call, tensors.count);
  for (size_t t = 0; t < tensors.count; t++) {
    wh_shape_t shape = tensors.items[t]->shape;
    WH_REQUIRE(call, shape.rank && wh_shape_equal(shape, tensors.items[0]->shape),
               "needs operands of one shape, with an axis");
    rows.items[t] = wh_unpack(call, wh_move_axis(call, tensors.items[t], axis, shape.rank - 1));
  }
  return rows;
}

// Gives the first `count` elements of each row.
static void give_rows(wh_call_t *call, wh_tensors_t rows, size_t axis, int64_t count) {
  for (size_t t = 0; t < rows.count; t++) {
    size_t last = rows.items[t]->shape.rank - 1;
    wh_give(call, wh_move_axis(call, wh_slice(call, rows.items[t], last, 0, count, 1), last, axis));
  }
}

static size_t read_axis(wh_call_t *call) {
  return wh_axis_from(call, "dimension", wh_operand(call, 0)->shape.rank, -1);
}

// iree_linalg_ext.sort once sorted its targets in place, and now has inputs before them.
static void sort(wh_call_t *call) {
  size_t axis = read_axis(call);
  wh_tensors_t operands = wh_operand_tensors(call);
  if (operands.count == 2 * call->op->results.count) operands.count /= 2;
  sorter_t sorter = {as_rows(call, operands, axis), operands.count};
  // With equal keys, the elements' own positions order the ties.
  if (wh_int_from(call, "is_stable", 0))
    sorter.tie_keys = wh_tensor_new(call, WH_I64, operands.items[0]->shape);
  wh_tensors_t sorted = sort_rows(call, &sorter);
  give_rows(call, sorted, axis, sorter.size);
}

// The operands are values, perhaps their indices, and then a target for each result.
static wh_tensor_t *target_at(wh_call_t *call, size_t result) {
  size_t count = call->op->operands.count;
  size_t results = call->op->results.count;
  if (results == 0) wh_unsupported(call, "buffers");
  count -= wh_element_find(call->op->operands.items[count - 1]->type) != NULL;  // `index_base`.
  WH_REQUIRE(call, result < results && results < count, "lacks a result or its target");
  return wh_operand(call, count - results + result);
}

static wh_tensor_t *read_indices(wh_call_t *call, size_t axis) {
  wh_tensor_t *values = wh_operand(call, 0);
  const wh_element_t *element = target_at(call, 1)->element;
  WH_REQUIRE(call, element->kind == WH_INTEGER && values->shape.rank, "needs an axis to index");
  wh_tensor_t *indices = wh_iota(call, values->shape.rank, axis, values->shape.dims[axis]);
  if (call->op->operands.count > 3) {
    wh_tensor_t *last = wh_operand(call, call->op->operands.count - 1);
    bool is_base = wh_element_find(call->op->operands.items[call->op->operands.count - 1]->type);
    indices = is_base ? wh_add(call, indices, last) : wh_operand(call, 1);
  }
  return wh_broadcast(call, wh_cast(call, indices, element), values->shape);
}

// What the targets hold competes with the values. Gives fresh rows, of all those together.
static wh_tensors_t sort_with_targets(wh_call_t *call, size_t axis, bool lower_index_wins) {
  bool has_indices = call->op->results.count > 1 || lower_index_wins;
  wh_tensors_t operands = new_tensors(call, has_indices ? 2 : 1);
  for (size_t i = 0; i < operands.count; i++) {
    wh_tensor_t *input = i ? read_indices(call, axis) : wh_operand(call, 0);
    operands.items[i] = wh_concat(call, WH_TENSORS(target_at(call, i), input), axis);
  }
  sorter_t sorter = {as_rows(call, operands, axis), 1};
  if (lower_index_wins) sorter.tie_keys = sorter.rows.items[1];
  return sort_rows(call, &sorter);
}

static void top_k(wh_call_t *call) {
  size_t axis = read_axis(call);
  give_rows(call, sort_with_targets(call, axis, true), axis, target_at(call, 0)->shape.dims[axis]);
}

// It leaves ties open, and the order too unless it is sorted.
static void top_k_v2(wh_call_t *call) {
  size_t axis = read_axis(call);
  wh_tensors_t sorted = sort_with_targets(call, axis, false);
  int64_t k = target_at(call, 0)->shape.dims[axis];
  int64_t size = k + wh_operand(call, 0)->shape.dims[axis];
  bool is_sorted = wh_int_from(call, "is_sorted", 0);
  for (int64_t first = 0; !is_sorted && first < sorted.items[0]->count; first += size)
    doubt_places(call, sorted, first, k);
  give_rows(call, sorted, axis, k);
}

// Starting from the targets, each element replaces the best so far if the region prefers it.
static void arg_compare(wh_call_t *call) {
  size_t axis = read_axis(call);
  wh_tensor_t *inputs[] = {wh_operand(call, 0), read_indices(call, axis)};
  wh_tensor_t *best[] = {target_at(call, 0), target_at(call, 1)};
  size_t scope = wh_scope_open(call);
  for (int64_t i = 0; i < inputs[0]->shape.dims[axis]; i++) {
    wh_tensor_t *next[2];
    for (size_t t = 0; t < 2; t++) next[t] = wh_item_at(call, inputs[t], axis, i);
    wh_tensor_t *wins = run_predicate(call, WH_TENSORS(next[0], best[0]));
    for (size_t t = 0; t < 2; t++) best[t] = wh_select(call, wins, next[t], best[t]);
    wh_scope_close(call, scope, (wh_tensors_t){best, 2});
  }
  wh_give(call, best[0]);
  wh_give(call, best[1]);
}

// Every operand and result shares all axes but the one that is searched.
static void top_k_rule(wh_site_t *site) {
  wh_dims_t input = wh_site_operand(site, 0);
  wh_rule_other_axes(site);
  size_t inputs = site->op->operands.count - site->op->results.count;
  for (size_t i = 1; i < site->op->operands.count; i++) {
    wh_dims_equal(site, wh_site_operand(site, i),
                  i < inputs ? input : wh_site_result(site, i - inputs));
  }
  wh_dims_t result = wh_site_result(site, 0);
  int64_t axis = wh_site_int(site, wh_site_place(site, WH_ROLE_AXES), 0);
  for (size_t r = 0; r < site->op->results.count; r++)
    wh_dims_equal(site, result, wh_site_result(site, r));
  wh_dim_freeze(site, wh_dim_at(site, result, axis));
}

// clang-format off
const wh_op_row_t wh_comparator_ops[] = {
    {"iree_linalg_ext.arg_compare", .kernel = arg_compare, .error_model = WH_DISCONTINUOUS,
     .shape_rule = wh_rule_reduce, .retyping = WH_TYPES_FLOATS,
     .arguments = WH_ARGUMENTS({"dimension", WH_ROLE_AXES})},
    {"iree_linalg_ext.sort", .kernel = sort, .error_model = WH_DISCONTINUOUS,
     .shape_rule = wh_rule_along_axes, .retyping = WH_TYPES_ANY,
     .arguments = WH_ARGUMENTS({"dimension", WH_ROLE_AXES})},
    {"iree_linalg_ext.topk", .kernel = top_k, .error_model = WH_DISCONTINUOUS,
     .shape_rule = top_k_rule, .retyping = WH_TYPES_FLOATS,
     .arguments = WH_ARGUMENTS({"dimension", WH_ROLE_AXES})},
    {"iree_linalg_ext.topk_v2", .kernel = top_k_v2, .error_model = WH_DISCONTINUOUS,
     .shape_rule = top_k_rule, .retyping = WH_TYPES_FLOATS,
     .arguments = WH_ARGUMENTS({"dimension", WH_ROLE_AXES})},
    {"stablehlo.sort", .kernel = sort, .error_model = WH_DISCONTINUOUS,
     .shape_rule = wh_rule_along_axes, .retyping = WH_TYPES_ANY,
     .arguments = WH_ARGUMENTS({"dimension", WH_ROLE_AXES})},
    {"tm_tensor.sort", .kernel = sort, .error_model = WH_DISCONTINUOUS,
     .shape_rule = wh_rule_along_axes, .retyping = WH_TYPES_ANY,
     .arguments = WH_ARGUMENTS({"dimension", WH_ROLE_AXES})},
    {"tm_tensor.topk", .kernel = top_k, .error_model = WH_DISCONTINUOUS, .shape_rule = top_k_rule,
     .retyping = WH_TYPES_FLOATS, .arguments = WH_ARGUMENTS({"dimension", WH_ROLE_AXES})},
    {0},
};
// clang-format on
