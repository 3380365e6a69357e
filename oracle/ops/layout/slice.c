// oracle/ops/layout/slice.c: ops that read or replace a box, given by numbers for every axis.
#include "oracle/ops/layout/slice.h"

#include "oracle/ops/common/reading.h"
#include "oracle/ops/common/sizes.h"
#include "oracle/ops/layout/rules.h"
#include "oracle/ops/layout/span.h"

// An axis that is taken whole can change. Any other stays as it is.
static void tie_whole_axes(wh_site_t *site, wh_dims_t whole, wh_dims_t part) {
  if (!wh_site_require(site, whole.rank == part.rank)) return;
  for (size_t i = 0; i < whole.rank; i++) {
    int64_t size = wh_dim_size(site, part.first + i);
    if (size == wh_dim_size(site, whole.first + i) && size != WH_DYNAMIC) {
      wh_dim_equal(site, whole.first + i, part.first + i);
    } else {
      wh_dim_freeze(site, whole.first + i);
      wh_dim_freeze(site, part.first + i);
    }
  }
}

// The op's sizes are the part's, and each of `other_places` has an item for each axis.
static void spell_box(wh_site_t *site, wh_dims_t whole, wh_dims_t part, wh_strings_t other_places) {
  wh_site_spell_sizes(site, wh_site_place(site, WH_ROLE_SIZES), part);
  for (size_t i = 0; i < other_places.count; i++)
    wh_site_spell_each(site, other_places.items[i], part);
  tie_whole_axes(site, whole, part);
}

static void stablehlo_slice(wh_site_t *site) {
  spell_box(site, wh_site_operand(site, 0), wh_site_result(site, 0),
            WH_STRINGS("start_indices", "strides"));
}

static void extract_slice(wh_site_t *site) {
  if (!wh_site_require(site, site->op->operands.count == 1)) return;
  spell_box(site, wh_site_operand(site, 0), wh_site_result(site, 0),
            WH_STRINGS("static_offsets", "static_strides"));
}

static void insert_slice(wh_site_t *site) {
  if (!wh_site_require(site, site->op->operands.count == 2)) return;
  wh_dims_equal(site, wh_site_operand(site, 1), wh_site_result(site, 0));
  spell_box(site, wh_site_operand(site, 1), wh_site_operand(site, 0),
            WH_STRINGS("static_offsets", "static_strides"));
}

// Its starts are in operands, so every axis stays.
static void slice_at_operands(wh_site_t *site) {
  wh_dims_t result = wh_site_result(site, 0);
  wh_site_spell_sizes(site, wh_site_place(site, WH_ROLE_SIZES), result);
  wh_dims_keep_axes(site, result);
  tie_whole_axes(site, wh_site_operand(site, 0), result);
}

static void update_slice(wh_site_t *site) {
  wh_rule_same_axes(site);
  tie_whole_axes(site, wh_site_operand(site, 0), wh_site_operand(site, 1));
}

// If every size is static, the operands are the tensor, its starts, and then the sizes or the
// update.
static void flow_slice(wh_site_t *site) {
  wh_dims_t result = wh_site_result(site, 0);
  if (!wh_site_require(site, site->op->operands.count == 1 + 2 * result.rank)) return;
  for (size_t i = 0; i < result.rank; i++) {
    wh_site_spell_sizes(site, wh_string_format(site->arena, "#%zu", 1 + result.rank + i),
                        (wh_dims_t){result.first + i, 1});
  }
  wh_dims_keep_axes(site, result);
  tie_whole_axes(site, wh_site_operand(site, 0), result);
}

static void flow_update(wh_site_t *site) {
  wh_dims_t whole = wh_site_operand(site, 0);
  if (!wh_site_require(site, site->op->operands.count == 2 + whole.rank)) return;
  wh_rule_same_axes(site);
  tie_whole_axes(site, whole, wh_site_operand(site, 1 + whole.rank));
}

// An item for each axis.
typedef struct {
  const int64_t *starts;
  const int64_t *sizes;
  const int64_t *strides;  // May be NULL.
} box_t;

static wh_span_t span_of(box_t box, size_t axis) {
  return (wh_span_t){box.starts[axis], box.sizes[axis], box.strides ? box.strides[axis] : 1};
}

static wh_layout_t layout_of(wh_call_t *call, wh_shape_t whole, box_t box) {
  wh_layout_t layout = wh_layout_row_major(whole);
  bool is_empty = false;
  for (size_t axis = 0; axis < whole.rank; axis++) is_empty |= box.sizes[axis] == 0;
  for (size_t axis = 0; axis < whole.rank; axis++) {
    if (!wh_layout_narrow(&layout, axis, span_of(box, axis)) && (!is_empty || box.sizes[axis] < 0))
      wh_trap(call, "reaches outside its tensor along axis %zu", axis);
  }
  return layout;
}

// Axis by axis, weights stay packed even if they are transposed.
static wh_tensor_t *taken(wh_call_t *call, wh_tensor_t *x, box_t box) {
  wh_layout_t layout = layout_of(call, x->shape, box);
  if (!x->packed || wh_shape_count(layout.shape) == 0) return wh_view(call, x, layout);
  for (size_t axis = 0; axis < x->shape.rank; axis++) {
    wh_span_t span = span_of(box, axis);
    x = wh_slice(call, x, axis, span.start, span.size, span.step);
  }
  return x;
}

static box_t read_strided(wh_call_t *call, size_t rank) {
  static const char *const places[] = {"static_offsets", "static_sizes", "static_strides"};
  size_t next = call->op->operands.count;
  for (size_t p = 0; p < WH_COUNT_OF(places); p++) {
    wh_ints_t ints = wh_ints_needed(call, places[p], rank);
    for (size_t i = 0; i < ints.count; i++) next -= ints.items[i] == INT64_MIN;
  }
  wh_ints_t lists[WH_COUNT_OF(places)];
  for (size_t p = 0; p < WH_COUNT_OF(places); p++) lists[p] = wh_mixed_ints(call, places[p], &next);
  return (box_t){lists[0].items, lists[1].items, lists[2].items};
}

wh_layout_t wh_strided_layout(wh_call_t *call, wh_shape_t whole) {
  return layout_of(call, whole, read_strided(call, whole.rank));
}

static wh_axes_t dropped_axes(wh_call_t *call) {
  wh_shape_t declared = wh_result_shape(call, 0);
  wh_ints_t sizes = wh_ints_from(call, "static_sizes");
  wh_axes_t dropped = 0;
  for (size_t axis = 0, kept = 0; axis < sizes.count; axis++) {
    bool is_spare = sizes.count - axis + kept > declared.rank;
    if (is_spare && sizes.items[axis] == 1 && (kept >= declared.rank || declared.dims[kept] != 1)) {
      dropped |= WH_AXIS(axis);
    } else {
      kept++;
    }
  }
  return dropped;
}

wh_tensor_t *wh_strided_extract(wh_call_t *call, wh_tensor_t *whole) {
  wh_tensor_t *part = taken(call, whole, read_strided(call, whole->shape.rank));
  return wh_squeeze(call, part, dropped_axes(call));
}

// Unsigned, since the numbers may be any.
wh_layout_t wh_strided_view(wh_call_t *call, wh_layout_t whole) {
  box_t box = read_strided(call, whole.shape.rank);
  wh_axes_t dropped = call->op->results.count ? dropped_axes(call) : 0;
  wh_layout_t part = {.offset = whole.offset};
  for (size_t axis = 0; axis < whole.shape.rank; axis++) {
    uint64_t stride = (uint64_t)whole.strides[axis];
    part.offset = (int64_t)((uint64_t)part.offset + (uint64_t)box.starts[axis] * stride);
    if (dropped & WH_AXIS(axis)) continue;
    if (box.sizes[axis] < 0) wh_trap(call, "has a negative size");
    part.strides[part.shape.rank] = (int64_t)((uint64_t)box.strides[axis] * stride);
    wh_shape_append(call, &part.shape, box.sizes[axis]);
  }
  return part;
}

wh_tensor_t *wh_strided_insert(wh_call_t *call, wh_tensor_t *whole, wh_tensor_t *part) {
  wh_layout_t layout = wh_strided_layout(call, whole->shape);
  if (wh_shape_count(layout.shape) != part->count)
    wh_trap(call, "is given sizes that do not fit what it inserts");
  return wh_overwrite(call, whole, layout, wh_reshape(call, part, layout.shape));
}

static void eval_extract_slice(wh_call_t *call) {
  wh_give(call, wh_strided_extract(call, wh_operand_packed(call, 0)));
}

static void eval_insert_slice(wh_call_t *call) {
  wh_give(call, wh_strided_insert(call, wh_operand(call, 1), wh_operand(call, 0)));
}

static void eval_stablehlo_slice(wh_call_t *call) {
  wh_tensor_t *x = wh_operand_packed(call, 0);
  size_t rank = x->shape.rank;
  wh_ints_t starts = wh_ints_needed(call, "start_indices|#1", rank);
  wh_ints_t limits = wh_ints_needed(call, "limit_indices|#2", rank);
  wh_ints_t strides = wh_ints_needed(call, "strides|#3", rank);
  int64_t sizes[WH_MAX_RANK] = {0};
  for (size_t i = 0; i < rank; i++) {
    if (starts.items[i] < 0 || limits.items[i] < starts.items[i] ||
        limits.items[i] > x->shape.dims[i])
      wh_trap(call, "reaches outside its tensor along axis %zu", i);
    sizes[i] = wh_size_div_up(call, limits.items[i] - starts.items[i], strides.items[i]);
  }
  wh_give(call, taken(call, x, (box_t){starts.items, sizes, strides.items}));
}

// StableHLO moves a box that would stick out until it fits. Its starts are operands from `first`
// on.
static box_t clamped_box(wh_call_t *call, wh_shape_t whole, const wh_shape_t *part, size_t first) {
  WH_REQUIRE(call, part->rank == whole.rank, "has %zu sizes for %zu axes", part->rank, whole.rank);
  wh_ints_t starts = wh_operand_ints(call, first, whole.rank);
  for (size_t i = 0; i < whole.rank; i++) {
    int64_t greatest = whole.dims[i] - part->dims[i];
    bool is_huge = starts.items[i] < 0 && wh_operand(call, first + i)->element->is_unsigned;
    starts.items[i] = is_huge ? greatest : WH_MIN(WH_MAX(starts.items[i], 0), greatest);
  }
  return (box_t){starts.items, part->dims};
}

static void eval_dynamic_slice(wh_call_t *call) {
  wh_tensor_t *x = wh_operand_packed(call, 0);
  wh_shape_t sizes = wh_shape_from(call, "slice_sizes");
  wh_give(call, taken(call, x, clamped_box(call, x->shape, &sizes, 1)));
}

static void eval_dynamic_update_slice(wh_call_t *call) {
  wh_tensor_t *x = wh_operand(call, 0);
  wh_tensor_t *update = wh_operand(call, 1);
  box_t box = clamped_box(call, x->shape, &update->shape, 2);
  wh_give(call, wh_overwrite(call, x, layout_of(call, x->shape, box), update));
}

// A size of -1 takes the rest.
static void eval_tosa_slice(wh_call_t *call) {
  wh_tensor_t *x = wh_operand_packed(call, 0);
  wh_ints_t starts = wh_ints_needed(call, "start|#1", x->shape.rank);
  wh_ints_t sizes = wh_ints_needed(call, "size|#2", x->shape.rank);
  for (size_t i = 0; i < sizes.count; i++) {
    if (sizes.items[i] == -1 && starts.items[i] >= 0)
      sizes.items[i] = x->shape.dims[i] - starts.items[i];
  }
  wh_give(call, taken(call, x, (box_t){starts.items, sizes.items}));
}

// The indices in one of the op's segments, one for each axis of `x`.
static const int64_t *segment_indices(wh_call_t *call, size_t segment, const wh_tensor_t *x) {
  wh_data_t data = wh_operand_segment(call, segment);
  WH_REQUIRE(call, data.count == x->shape.rank, "has %zu indices for %zu axes", data.count,
             x->shape.rank);
  int64_t *indices = WH_NEW(call->arena, int64_t, data.count);
  for (size_t i = 0; i < data.count; i++)
    indices[i] = wh_int_of(call, wh_datum_tensor(call, data.items[i]));
  return indices;
}

static void eval_flow_slice(wh_call_t *call) {
  wh_tensor_t *x = wh_operand_packed(call, 0);
  const int64_t *starts = segment_indices(call, 2, x);
  const int64_t *sizes = segment_indices(call, 3, x);
  wh_give(call, taken(call, x, (box_t){starts, sizes}));
}

static void eval_flow_update(wh_call_t *call) {
  wh_tensor_t *x = wh_operand(call, 0);
  wh_data_t updates = wh_operand_segment(call, 3);
  WH_REQUIRE(call, updates.count == 1, "lacks its update");
  wh_tensor_t *update = wh_datum_tensor(call, updates.items[0]);
  WH_REQUIRE(call, update->shape.rank == x->shape.rank, "has an update of another rank");
  box_t box = {segment_indices(call, 2, x), update->shape.dims};
  wh_give(call, wh_overwrite(call, x, layout_of(call, x->shape, box), update));
}

static wh_layout_t one_element(wh_call_t *call, const wh_tensor_t *x, size_t segment) {
  int64_t ones[WH_MAX_RANK];
  for (size_t i = 0; i < WH_MAX_RANK; i++) ones[i] = 1;
  box_t box = {segment_indices(call, segment, x), ones};
  return (wh_layout_t){.offset = layout_of(call, x->shape, box).offset};
}

static void eval_flow_load(wh_call_t *call) {
  wh_tensor_t *x = wh_operand_packed(call, 0);
  wh_give(call, wh_view(call, x, one_element(call, x, 2)));
}

static void eval_flow_store(wh_call_t *call) {
  wh_tensor_t *x = wh_operand(call, 1);
  wh_give(call, wh_overwrite(call, x, one_element(call, x, 3), wh_operand(call, 0)));
}

// clang-format off
static const wh_op_argument_t stablehlo_dynamic_slice_arguments[] = {
    {"#0", WH_ROLE_DATA, WH_KIND_TENSOR},
    {"#1", WH_ROLE_INDICES, WH_KIND_TENSORS, .is_optional = true},
    {"slice_sizes", WH_ROLE_SIZES, WH_KIND_INTS}, {0}};
static const wh_op_argument_t stablehlo_dynamic_update_slice_arguments[] = {
    {"#0", WH_ROLE_DATA, WH_KIND_TENSOR}, {"#1", WH_ROLE_SLICES, WH_KIND_TENSOR},
    {"#2", WH_ROLE_INDICES, WH_KIND_TENSORS, .is_optional = true}, {0}};
static const wh_op_argument_t stablehlo_slice_arguments[] = {
    {"#0", WH_ROLE_DATA, WH_KIND_TENSOR}, {"start_indices", WH_ROLE_OFFSETS, WH_KIND_INTS},
    {"limit_indices", WH_ROLE_SIZES, WH_KIND_INTS}, {"strides", WH_ROLE_STRIDES, WH_KIND_INTS},
    {0}};
static const wh_op_argument_t tosa_slice_arguments[] = {
    {"#0", WH_ROLE_DATA, WH_KIND_TENSOR}, {"#1", WH_ROLE_OFFSETS, WH_KIND_INTS},
    {"size|#2", WH_ROLE_SIZES, WH_KIND_INTS}, {0}};

const wh_op_row_t wh_slice_ops[] = {
    {"flow.tensor.load", .kernel = eval_flow_load, .retyping = WH_TYPES_ANY},
    {"flow.tensor.slice", .kernel = eval_flow_slice, .shape_rule = flow_slice,
     .retyping = WH_TYPES_ANY, .traits.passes_values_on = true},
    {"flow.tensor.store", .kernel = eval_flow_store, .retyping = WH_TYPES_ANY},
    {"flow.tensor.update", .kernel = eval_flow_update, .shape_rule = flow_update,
     .retyping = WH_TYPES_ANY},
    {"stablehlo.dynamic_slice", .kernel = eval_dynamic_slice, .shape_rule = slice_at_operands,
     .retyping = WH_TYPES_FLOATS, .traits.passes_values_on = true, .elements = WH_OF_ALL,
     .arguments = stablehlo_dynamic_slice_arguments},
    {"stablehlo.dynamic_update_slice", .kernel = eval_dynamic_update_slice,
     .shape_rule = update_slice, .retyping = WH_TYPES_FLOATS, .traits.passes_values_on = true,
     .elements = WH_OF_ALL, .arguments = stablehlo_dynamic_update_slice_arguments},
    {"stablehlo.real_dynamic_slice", .kernel = eval_stablehlo_slice, .retyping = WH_TYPES_FLOATS,
     .traits.passes_values_on = true},
    {"stablehlo.slice", .kernel = eval_stablehlo_slice, .shape_rule = stablehlo_slice,
     .retyping = WH_TYPES_ANY, .traits.passes_values_on = true, .elements = WH_OF_ALL,
     .arguments = stablehlo_slice_arguments},
    {"tensor.extract_slice", .kernel = eval_extract_slice, .shape_rule = extract_slice,
     .retyping = WH_TYPES_ANY, .traits.passes_values_on = true, .traits.joins_any_loop = true,
     .arguments = WH_ARGUMENTS({"static_sizes", WH_ROLE_SIZES})},
    {"tensor.insert_slice", .kernel = eval_insert_slice, .shape_rule = insert_slice,
     .retyping = WH_TYPES_ANY, .traits.passes_values_on = true, .traits.joins_any_loop = true,
     .arguments = WH_ARGUMENTS({"static_sizes", WH_ROLE_SIZES})},
    {"tosa.slice", .kernel = eval_tosa_slice, .shape_rule = slice_at_operands,
     .retyping = WH_TYPES_FLOATS, .traits.passes_values_on = true,
     .elements = WH_OF_BOOL | WH_OF_TOSA_INTEGERS | WH_OF_TOSA_FLOATS,
     .arguments = tosa_slice_arguments},
    {0},
};
// clang-format on
