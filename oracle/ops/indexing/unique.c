// oracle/ops/indexing/unique.c: finds the distinct elements of a tensor, or its distinct slices.
#include <stdlib.h>

#include "oracle/ops/common/tensors.h"
#include "oracle/ops/indexing/order.h"
#include "oracle/ops/indexing/positions.h"
#include "oracle/ops/indexing/rules.h"

typedef enum { SORTED, AS_FIRST_SEEN, NEIGHBOURS_ONLY } grouping_t;

typedef struct {
  const uint64_t *keys;
  int64_t length;
  int64_t index;
} slice_t;

typedef struct {
  wh_tensor_t *values;
  wh_tensor_t *firsts;   // Where each group's first slice is.
  wh_tensor_t *inverse;  // The group of each slice.
  wh_tensor_t *counts;
} groups_t;

static int compare_contents(const slice_t *a, const slice_t *b) {
  for (int64_t i = 0; i < a->length; i++) {
    if (a->keys[i] != b->keys[i]) return a->keys[i] < b->keys[i] ? -1 : 1;
  }
  return 0;
}

static int compare_slices(const void *left, const void *right) {
  const slice_t *a = left;
  const slice_t *b = right;
  int sign = compare_contents(a, b);
  return sign ? sign : (a->index > b->index) - (a->index < b->index);
}

static bool holds_nan(const wh_tensor_t *rows, const slice_t *slice) {
  for (int64_t i = 0; i < slice->length; i++) {
    if (isnan(wh_real_at(rows, slice->index * slice->length + i))) return true;
  }
  return false;
}

// The slices of `rows` along its first axis, in the order in which equal ones are neighbours.
static slice_t *list_slices(wh_call_t *call, const wh_tensor_t *rows, grouping_t grouping) {
  int64_t count = rows->shape.dims[0];
  const uint64_t *keys = wh_order_keys(call, rows, (wh_order_t){.nans = WH_NANS_GREATEST});
  slice_t *slices = WH_NEW(call->arena, slice_t, (size_t)count);
  for (int64_t i = 0; i < count; i++)
    slices[i] = (slice_t){keys + i * (rows->count / count), rows->count / count, i};
  if (grouping != NEIGHBOURS_ONLY) qsort(slices, (size_t)count, sizeof *slices, compare_slices);
  return slices;
}

// A NaN equals nothing, so each is a group of its own.
static groups_t find_groups(wh_call_t *call, const char *axis_place, grouping_t grouping) {
  wh_tensor_t *x = wh_at_least_rank(call, wh_decisive(call, wh_operand(call, 0)), 1);
  if (!wh_has(call, axis_place)) x = wh_flatten(call, x);
  size_t axis = wh_axis_from(call, axis_place, x->shape.rank, 0);
  int64_t count = x->shape.dims[axis];
  int64_t *leaders = wh_tensor_blank(call, WH_I64, WH_SHAPE(count))->ints;
  wh_tensor_t *rows = wh_unpack(call, wh_move_axis(call, x, axis, 0));
  const slice_t *slices = list_slices(call, rows, grouping);
  for (int64_t i = 0; i < count; i++) {
    bool is_new = !i || compare_contents(&slices[i - 1], &slices[i]) || holds_nan(rows, &slices[i]);
    leaders[slices[i].index] = is_new ? slices[i].index : leaders[slices[i - 1].index];
  }

  groups_t groups = {.inverse = wh_tensor_blank(call, WH_I64, WH_SHAPE(count))};
  wh_ints_t firsts = {0};
  for (int64_t i = 0; i < count; i++) {
    int64_t index = grouping == SORTED ? slices[i].index : i;
    if (leaders[index] == index) WH_PUSH(call->arena, firsts, index);
    groups.inverse->ints[index] =
        leaders[index] == index ? (int64_t)firsts.count - 1 : groups.inverse->ints[leaders[index]];
  }
  groups.firsts = wh_integers(call, firsts.items, firsts.count);
  groups.counts = wh_tensor_new(call, WH_I64, groups.firsts->shape);
  for (int64_t i = 0; i < count; i++) groups.counts->ints[groups.inverse->ints[i]]++;
  groups.values = wh_take_along(call, x, axis, groups.firsts, NULL);
  return groups;
}

static void onnx_unique(wh_call_t *call) {
  groups_t groups =
      find_groups(call, "axis", wh_int_from(call, "sorted", 1) ? SORTED : AS_FIRST_SEEN);
  wh_give(call, groups.values);
  wh_give(call, groups.firsts);
  wh_give(call, groups.inverse);
  wh_give(call, groups.counts);
}

// Of an aten op. PyTorch sorts even when it is not asked to.
typedef struct wh_unique_form {
  grouping_t grouping;
  const char *inverse_place;
  const char *counts_place;
} unique_form_t;

// A result that is not asked for may be empty. Its type says so, or else the flag at `place`.
static void give_if_asked(wh_call_t *call, size_t position, const char *place, wh_tensor_t *x) {
  if (position >= call->op->results.count) return;
  wh_shape_t declared = wh_result_shape(call, position);
  bool is_wanted = wh_shape_fits(x->shape, declared) && (!place || wh_int_from(call, place, 0));
  bool is_empty = !is_wanted && wh_shape_fits(WH_SHAPE(0), declared);
  wh_give(call, is_empty ? wh_tensor_new(call, WH_I64, WH_SHAPE(0)) : x);
}

static void aten_unique(wh_call_t *call) {
  const unique_form_t *form = call->row->variant.unique;
  groups_t groups = find_groups(call, wh_place(call, WH_ROLE_AXES), form->grouping);
  // Along an axis, PyTorch gives every result whatever the flags say.
  bool has_axis = wh_has(call, wh_place(call, WH_ROLE_AXES));
  if (!has_axis) groups.inverse = wh_reshape(call, groups.inverse, wh_operand(call, 0)->shape);
  wh_give(call, groups.values);
  give_if_asked(call, 1, has_axis ? NULL : form->inverse_place, groups.inverse);
  give_if_asked(call, 2, has_axis ? NULL : form->counts_place, groups.counts);
}

static const unique_form_t whole = {SORTED, "#2", "#3"};
static const unique_form_t along_axis = {SORTED};
static const unique_form_t consecutive = {NEIGHBOURS_ONLY, "#1", "#2"};

// clang-format off
static const wh_op_argument_t onnx_unique_arguments[] = {
    {"#0", WH_ROLE_DATA, WH_KIND_TENSOR}, {"axis", WH_ROLE_AXES, WH_KIND_INT, .is_optional = true},
    {"sorted", WH_ROLE_OPTION, WH_KIND_BOOL, .is_optional = true}, {0}};
static const wh_op_argument_t aten_internal_unique_arguments[] = {
    {"#0", WH_ROLE_DATA, WH_KIND_TENSOR}, {"#1", WH_ROLE_OPTION, WH_KIND_BOOL},
    {"#2", WH_ROLE_OPTION, WH_KIND_BOOL}, {0}};
static const wh_op_argument_t aten_internal_unique2_arguments[] = {
    {"#0", WH_ROLE_DATA, WH_KIND_TENSOR}, {"#1", WH_ROLE_OPTION, WH_KIND_BOOL},
    {"#2", WH_ROLE_OPTION, WH_KIND_BOOL}, {"#3", WH_ROLE_OPTION, WH_KIND_BOOL}, {0}};
static const wh_op_argument_t aten_unique_consecutive_arguments[] = {
    {"#0", WH_ROLE_DATA, WH_KIND_TENSOR}, {"#1", WH_ROLE_OPTION, WH_KIND_BOOL},
    {"#2", WH_ROLE_OPTION, WH_KIND_BOOL}, {"#3", WH_ROLE_AXES, WH_KIND_INT, .is_optional = true},
    {0}};
static const wh_op_argument_t aten_unique_dim_arguments[] = {
    {"#0", WH_ROLE_DATA, WH_KIND_TENSOR}, {"#1", WH_ROLE_AXES, WH_KIND_INT},
    {"#2", WH_ROLE_OPTION, WH_KIND_BOOL}, {"#3", WH_ROLE_OPTION, WH_KIND_BOOL},
    {"#4", WH_ROLE_OPTION, WH_KIND_BOOL}, {0}};

const wh_op_row_t wh_unique_ops[] = {
    {"onnx.Unique", .kernel = onnx_unique, .error_model = WH_DISCONTINUOUS,
     .shape_rule = wh_rule_sized_by_data, .retyping = WH_TYPES_FLOATS, .elements = WH_OF_ALL,
     .arguments = onnx_unique_arguments},
    {"torch.aten._unique", .kernel = aten_unique, .variant.unique = &whole,
     .error_model = WH_DISCONTINUOUS, .shape_rule = wh_rule_sized_by_data,
     .retyping = WH_TYPES_FLOATS, .elements = WH_OF_BOOL | WH_OF_REALS,
     .arguments = aten_internal_unique_arguments},
    {"torch.aten._unique2", .kernel = aten_unique, .variant.unique = &whole,
     .error_model = WH_DISCONTINUOUS, .shape_rule = wh_rule_sized_by_data,
     .retyping = WH_TYPES_FLOATS, .elements = WH_OF_BOOL | WH_OF_REALS,
     .arguments = aten_internal_unique2_arguments},
    {"torch.aten.unique_consecutive", .kernel = aten_unique, .variant.unique = &consecutive,
     .error_model = WH_DISCONTINUOUS, .shape_rule = wh_rule_sized_by_data,
     .retyping = WH_TYPES_FLOATS, .elements = WH_OF_BOOL | WH_OF_REALS,
     .arguments = aten_unique_consecutive_arguments},
    {"torch.aten.unique_dim", .kernel = aten_unique, .variant.unique = &along_axis,
     .error_model = WH_DISCONTINUOUS, .shape_rule = wh_rule_sized_by_data,
     .retyping = WH_TYPES_FLOATS, .elements = WH_OF_BOOL | WH_OF_REALS,
     .arguments = aten_unique_dim_arguments},
    {0},
};
// clang-format on
