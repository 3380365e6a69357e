// oracle/ops/indexing/windows.c: StableHLO's gathers and scatter: a window for each index.
#include <string.h>

#include "oracle/ops/common/reading.h"
#include "oracle/ops/common/sizes.h"
#include "oracle/ops/common/tensors.h"
#include "oracle/ops/indexing/positions.h"
#include "oracle/ops/indexing/rules.h"
#include "oracle/ops/indexing/scatter.h"

// The two ops have the same dimension numbers under different names.
typedef struct {
  const char *attr;
  const char *window_axes;
  const char *collapsed;
  const char *start_axes;
  const char *paired_axes;
  const char *paired_batch_axes;
} fields_t;

static const fields_t gather_fields = {"dimension_numbers",     "offset_dims",
                                       "collapsed_slice_dims",  "start_index_map",
                                       "operand_batching_dims", "start_indices_batching_dims"};
static const fields_t scatter_fields = {
    "scatter_dimension_numbers",    "update_window_dims",  "inserted_window_dims",
    "scatter_dims_to_operand_dims", "input_batching_dims", "scatter_indices_batching_dims"};

// Shape rules.

// The axes that a field lists, or the one that it names.
static wh_ints_t site_field(wh_site_t *site, const fields_t *fields, const char *field) {
  wh_ints_t ints = {0};
  const char *attr = wh_op_attr(site->op, fields->attr);
  const char *found = attr ? strstr(wh_module_resolve(site->system->module, attr), field) : NULL;
  if (!found || !(found = strchr(found, '='))) return ints;
  found += strspn(found, "= ");
  size_t length = *found == '[' ? strcspn(found, "]") + 1 : strspn(found, "0123456789");
  const char *text = wh_string_copy(site->arena, (wh_text_t){found, strnlen(found, length)});
  wh_site_require(site, wh_attr_read_ints(site->arena, text, &ints));
  return ints;
}

static wh_axes_t site_axes(wh_site_t *site, const fields_t *fields, const char *field) {
  wh_ints_t ints = site_field(site, fields, field);
  wh_axes_t axes = 0;
  for (size_t i = 0; i < ints.count; i++) {
    if (wh_site_require(site, ints.items[i] >= 0 && ints.items[i] <= WH_MAX_RANK))
      axes |= WH_AXIS(ints.items[i]);
  }
  return axes;
}

// The next axis that is not in `skipped`.
static wh_dim_t next_dim(wh_site_t *site, wh_dims_t dims, wh_axes_t skipped, int64_t *axis) {
  while (*axis < WH_MAX_RANK && (skipped & WH_AXIS(*axis))) ++*axis;
  return wh_dim_at(site, dims, (*axis)++);
}

// The batch is free, and so is an axis that the windows take whole.
static void tie_windows(wh_site_t *site, const fields_t *fields, wh_dims_t indexed,
                        wh_dims_t indices, wh_dims_t windows) {
  wh_ints_t paired = site_field(site, fields, fields->paired_axes);
  wh_ints_t batch = site_field(site, fields, fields->paired_batch_axes);
  if (!wh_site_require(site, paired.count == batch.count)) return;
  for (size_t i = 0; i < paired.count; i++)
    wh_dim_follow(site, wh_dim_at(site, indexed, paired.items[i]),
                  wh_dim_at(site, indices, batch.items[i]));
  wh_axes_t window_axes = site_axes(site, fields, fields->window_axes);
  wh_axes_t collapsed =
      site_axes(site, fields, fields->collapsed) | site_axes(site, fields, fields->paired_axes);
  wh_axes_t vector_axis = site_axes(site, fields, "index_vector_dim");
  wh_dims_keep_axes(site, indexed);
  int64_t in_indexed = 0;
  int64_t in_indices = 0;
  for (size_t i = 0; i < windows.rank; i++) {
    wh_dim_t source = window_axes & WH_AXIS(i)
                          ? next_dim(site, indexed, collapsed, &in_indexed)
                          : next_dim(site, indices, vector_axis ? vector_axis : 1, &in_indices);
    wh_dim_follow(site, source, windows.first + i);
  }
}

static void gather_rule(wh_site_t *site) {
  wh_dims_t indexed = wh_site_operand(site, 0);
  wh_site_spell_sizes(site, wh_site_place(site, WH_ROLE_SIZES), indexed);
  tie_windows(site, &gather_fields, indexed, wh_site_operand(site, 1), wh_site_result(site, 0));
}

static void scatter_rule(wh_site_t *site) {
  size_t count = site->op->results.count;
  for (size_t i = 0; i < count; i++) {
    wh_dims_equal(site, wh_site_operand(site, 0), wh_site_operand(site, i));
    wh_dims_equal(site, wh_site_operand(site, 0), wh_site_result(site, i));
    tie_windows(site, &scatter_fields, wh_site_operand(site, i), wh_site_operand(site, count),
                wh_site_operand(site, count + 1 + i));
  }
}

// The indices' own axes are free.
static void index_select_rule(wh_site_t *site) {
  wh_dims_t indices = wh_site_operand(site, 1);
  size_t paired = (size_t)wh_site_int(site, "batch_dims", 0);
  wh_dims_follow(site, indices, paired, wh_site_result(site, 0),
                 (size_t)wh_site_int(site, "dim", 0), indices.rank - paired);
}

// Kernels.

static wh_ints_t field_ints(wh_call_t *call, const fields_t *fields, const char *field) {
  return wh_ints_from(call, wh_string_format(call->arena, "%s.%s", fields->attr, field));
}

// Reads all but the windows' sizes.
static wh_windows_t read_windows(wh_call_t *call, const fields_t *fields, wh_shape_t indexed,
                                 wh_tensor_t *indices) {
  wh_ints_t named = field_ints(call, fields, "index_vector_dim");
  int64_t vector_axis = named.count ? named.items[0] : 0;
  // One past the last axis means that each index is a vector of its own.
  if (vector_axis == (int64_t)indices->shape.rank) indices = wh_append_axes(call, indices, 1);
  size_t rank = indices->shape.rank;
  wh_distinct_axes(call, WH_INTS(vector_axis), rank);
  wh_windows_t windows = {
      .indexed = indexed,
      .indices = wh_move_axis(call, indices, (size_t)vector_axis, rank - 1),
      .start_axes = field_ints(call, fields, fields->start_axes),
      .window_axes =
          wh_distinct_axes(call, field_ints(call, fields, fields->window_axes), WH_MAX_RANK),
      .paired_axes = field_ints(call, fields, fields->paired_axes),
      .paired_batch_axes = field_ints(call, fields, fields->paired_batch_axes),
  };
  windows.collapsed =
      wh_distinct_axes(call, field_ints(call, fields, fields->collapsed), indexed.rank) |
      wh_distinct_axes(call, windows.paired_axes, indexed.rank);
  for (size_t i = 0; i < windows.paired_batch_axes.count; i++)
    windows.paired_batch_axes.items[i] -= windows.paired_batch_axes.items[i] > vector_axis;
  return windows;
}

static void gather(wh_call_t *call) {
  wh_ignore(call, "indices_are_sorted");
  wh_tensor_t *x = wh_operand_packed(call, 0);
  wh_windows_t windows = read_windows(call, &gather_fields, x->shape, wh_operand(call, 1));
  windows.sizes = wh_shape_from(call, wh_place(call, WH_ROLE_SIZES));
  windows.starts = WH_STARTS_CLAMP;
  wh_give(call, wh_take(call, x, wh_window_positions(call, &windows), NULL));
}

// A window's size along each indexed axis is that of the updates, or one if it is collapsed.
static wh_shape_t update_sizes(const wh_windows_t *windows, wh_shape_t updates) {
  wh_shape_t window = wh_shape_without(updates, ~windows->window_axes);
  wh_shape_t sizes = {windows->indexed.rank};
  for (size_t axis = 0, next = 0; axis < sizes.rank; axis++) {
    bool is_collapsed = (windows->collapsed & WH_AXIS(axis)) || next == window.rank;
    sizes.dims[axis] = is_collapsed ? 1 : window.dims[next++];
  }
  return sizes;
}

// The specification skips each element that is out of range, and not its whole window as XLA does.
static void scatter(wh_call_t *call) {
  wh_ignore(call, "indices_are_sorted");
  wh_tensors_t operands = wh_operand_tensors(call);
  size_t count = operands.count / 2;
  WH_REQUIRE(call, count && operands.count % 2, "has %zu operands", operands.count);
  wh_tensors_t targets = {0};
  for (size_t i = 0; i < count; i++)
    WH_PUSH(call->arena, targets, wh_promote(call, operands.items[i], wh_result_element(call, i)));
  wh_tensors_t updates = {operands.items + count + 1, count};
  wh_windows_t windows =
      read_windows(call, &scatter_fields, targets.items[0]->shape, operands.items[count]);
  windows.sizes = update_sizes(&windows, updates.items[0]->shape);
  wh_scatter_t how = {wh_window_positions(call, &windows), .region = wh_region_at(call, 0),
                      .skips_out_of_range = true,
                      .forbids_repeats = wh_int_from(call, "unique_indices", 0)};
  wh_tensors_t results = wh_scatter_many(call, &how, targets, updates);
  for (size_t i = 0; i < count; i++) wh_give(call, results.items[i]);
}

// Takes along `dim`, with the first `batch_dims` axes of both operands running together.
static void torch_index_select(wh_call_t *call) {
  wh_tensor_t *x = wh_operand_packed(call, 0);
  wh_tensor_t *indices = wh_operand(call, 1);
  size_t axis = wh_axis_from(call, "dim", x->shape.rank, 0);
  size_t paired = wh_axis_from(call, "batch_dims", indices->shape.rank + 1, 0);
  WH_REQUIRE(call, paired <= axis, "has its axis among the batch axes");
  wh_windows_t windows = wh_whole_slices(call, x->shape, wh_append_axes(call, indices, 1),
                                         WH_INTS((int64_t)axis), paired);
  size_t after = axis + indices->shape.rank - paired;
  windows.window_axes = WH_AXES(paired, axis) | WH_AXES(after, after + x->shape.rank - axis - 1);
  wh_give(call, wh_take(call, x, wh_window_positions(call, &windows), NULL));
}

// clang-format off
const wh_op_row_t wh_index_window_ops[] = {
    {"stablehlo.dynamic_gather", .kernel = gather, .shape_rule = gather_rule,
     .retyping = WH_TYPES_FLOATS, .arguments = WH_ARGUMENTS({"#2", WH_ROLE_SIZES})},
    {"stablehlo.gather", .kernel = gather, .shape_rule = gather_rule, .retyping = WH_TYPES_FLOATS,
     .arguments = WH_ARGUMENTS({"slice_sizes", WH_ROLE_SIZES})},
    {"stablehlo.scatter", .kernel = scatter, .error_model = WH_COMPOSITE,
     .shape_rule = scatter_rule, .retyping = WH_TYPES_FLOATS},
    {"stablehlo.torch_index_select", .kernel = torch_index_select, .shape_rule = index_select_rule,
     .retyping = WH_TYPES_FLOATS},
    {0},
};
// clang-format on
