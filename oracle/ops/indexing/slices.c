// oracle/ops/indexing/slices.c: gathers and scatters whose indices are vectors of coordinates.
#include "oracle/ops/common/reading.h"
#include "oracle/ops/common/tensors.h"
#include "oracle/ops/indexing/positions.h"
#include "oracle/ops/indexing/rules.h"
#include "oracle/ops/indexing/scatter.h"
#include "oracle/ops/indexing/update.h"

// Shape rules.

// The slices have the indices' batch, and end as the indexed tensor does. Where they are no
// operand, they are the result.
static void slices_rule(wh_site_t *site) {
  const wh_op_argument_t *arguments = site->row->arguments;
  size_t given = wh_arguments_position(arguments, WH_ROLE_SLICES);
  wh_dims_t indexed = wh_site_operand(site, wh_arguments_position(arguments, WH_ROLE_DATA));
  wh_dims_t indices = wh_site_operand(site, wh_arguments_position(arguments, WH_ROLE_INDICES));
  wh_dims_t slices = given == SIZE_MAX ? wh_site_result(site, 0) : wh_site_operand(site, given);
  int64_t depth = wh_dim_size(site, wh_dim_at(site, indices, -1));
  size_t whole = indexed.rank - (size_t)depth;
  bool is_plain = site->op->operands.count <= 3 && depth >= 0 && depth <= (int64_t)indexed.rank &&
                  slices.rank + 1 == indices.rank + whole;
  if (!wh_site_require(site, is_plain)) return;
  wh_dims_follow(site, indices, 0, slices, 0, indices.rank - 1);
  // MLIR's own ops may pick any axes, and the others pick the first.
  if (wh_string_starts_with(site->op->name, "tensor.")) return;
  wh_dims_follow(site, indexed, (size_t)depth, slices, indices.rank - 1, whole);
  if (given == SIZE_MAX) return;
  bool is_gather = wh_string_ends_with(site->op->name, "gather");
  wh_dims_t destination = is_gather ? slices : indexed;
  size_t first = is_gather ? 0 : (size_t)depth;
  wh_dims_follow(site, destination, first, wh_site_result(site, 0), first,
                 destination.rank - first);
}

// ONNX.

static wh_tensor_t *onnx_positions(wh_call_t *call, wh_shape_t shape, int64_t paired) {
  wh_tensor_t *indices = wh_operand(call, 1);
  size_t rank = indices->shape.rank;
  WH_REQUIRE(call, paired >= 0 && paired < (int64_t)rank, "has too few axes in its indices");
  wh_ints_t axes = wh_axis_range(call, (size_t)paired, (size_t)indices->shape.dims[rank - 1]);
  wh_windows_t windows = wh_whole_slices(call, shape, indices, axes, (size_t)paired);
  windows.starts = WH_STARTS_WRAP;
  return wh_window_positions(call, &windows);
}

static void gather_nd(wh_call_t *call) {
  wh_tensor_t *x = wh_operand_packed(call, 0);
  wh_tensor_t *positions = onnx_positions(call, x->shape, wh_int_from(call, "batch_dims", 0));
  wh_give(call, wh_take(call, x, positions, NULL));
}

static void scatter_nd(wh_call_t *call) {
  wh_tensor_t *positions = onnx_positions(call, wh_operand(call, 0)->shape, 0);
  wh_update_t update = {.name_place = "reduction"};
  wh_give(call, wh_update(call, &update, positions, wh_operand(call, 2)));
}

// TOSA: [N, W] indices pick rows of [N, K, C] values.

static wh_tensor_t *tosa_positions(wh_call_t *call, wh_tensor_t *indices) {
  wh_windows_t windows = wh_whole_slices(call, wh_operand_packed(call, 0)->shape,
                                         wh_append_axes(call, indices, 1), WH_INTS(1), 1);
  return wh_window_positions(call, &windows);
}

static void tosa_gather(wh_call_t *call) {
  wh_tensor_t *positions = tosa_positions(call, wh_operand(call, 1));
  wh_give(call, wh_take(call, wh_operand_packed(call, 0), positions, NULL));
}

// Each index picks several rows in a run.
static void tosa_row_gather(wh_call_t *call) {
  wh_tensor_t *starts = wh_index_copy(call, wh_operand(call, 1));
  int64_t run = wh_int_from(call, "#2", 1);
  WH_REQUIRE(call, starts->shape.rank == 2 && run > 0,
             "needs a matrix of indices, and rows to take");
  wh_tensor_t *rows = wh_add(call, wh_append_axes(call, starts, 1), wh_iota(call, 1, 0, run));
  rows = wh_reshape(call, rows, WH_SHAPE(starts->shape.dims[0], starts->shape.dims[1] * run));
  wh_give(call, wh_take(call, wh_operand_packed(call, 0), tosa_positions(call, rows), NULL));
}

static void tosa_scatter(wh_call_t *call) {
  wh_scatter_t scatter = {tosa_positions(call, wh_operand(call, 1)), .forbids_repeats = true};
  wh_give(call, wh_scatter(call, &scatter, wh_operand(call, 0), wh_operand(call, 2)));
}

// The tensor dialect.

// The operands from `first` on are an index each.
static wh_tensor_t *position_from_operands(wh_call_t *call, wh_shape_t shape, size_t first) {
  WH_REQUIRE(call, call->op->operands.count == first + shape.rank, "needs %zu indices", shape.rank);
  wh_tensor_t *indices[WH_MAX_RANK];
  for (size_t i = 0; i < shape.rank; i++) indices[i] = wh_operand(call, first + i);
  return wh_positions(call, shape, (wh_tensors_t){indices, shape.rank});
}

static void extract(wh_call_t *call) {
  wh_tensor_t *x = wh_operand_packed(call, 0);
  wh_give(call, wh_take(call, x, position_from_operands(call, x->shape, 1), NULL));
}

static void insert(wh_call_t *call) {
  wh_tensor_t *target = wh_operand(call, 1);
  wh_scatter_t scatter = {position_from_operands(call, target->shape, 2)};
  wh_give(call, wh_scatter(call, &scatter, target, wh_operand(call, 0)));
}

// The slices, of rank `rank`, may keep the picked axes with size one.
static wh_tensor_t *tensor_positions(wh_call_t *call, wh_shape_t shape, wh_tensor_t *indices,
                                     const char *place, size_t rank) {
  wh_ignore(call, "unique");
  wh_windows_t windows = wh_whole_slices(call, shape, indices, wh_ints_from(call, place), 0);
  wh_tensor_t *positions = wh_window_positions(call, &windows);
  if (positions->shape.rank == rank) return positions;
  return wh_unsqueeze(call, positions, windows.collapsed << (indices->shape.rank - 1));
}

static void tensor_gather(wh_call_t *call) {
  wh_tensor_t *x = wh_operand_packed(call, 0);
  wh_tensor_t *positions = tensor_positions(call, x->shape, wh_operand(call, 1), "gather_dims",
                                            wh_result_shape(call, 0).rank);
  wh_give(call, wh_take(call, x, positions, NULL));
}

static void tensor_scatter(wh_call_t *call) {
  wh_tensor_t *updates = wh_operand(call, 0);
  wh_tensor_t *target = wh_operand(call, 1);
  wh_scatter_t scatter = {tensor_positions(call, target->shape, wh_operand(call, 2), "scatter_dims",
                                           updates->shape.rank),
                          .forbids_repeats = true};
  wh_give(call, wh_scatter(call, &scatter, target, updates));
}

// iree_linalg_ext and tm_tensor. The operands are a source, indices, perhaps a mask, and a target.

// Whether the indices lack their last axis, as they may when each vector has one number.
static bool lacks_vector_axis(wh_shape_t indices, size_t depth, wh_shape_t indexed,
                              wh_shape_t slices) {
  if (depth != 1 || indices.rank + indexed.rank != slices.rank + 1) return false;
  return indices.rank == 0 || indices.dims[indices.rank - 1] == slices.dims[indices.rank - 1];
}

// The slices' last axes are the indexed tensor's last. In older releases they may be partial, and
// may include indexed axes.
static wh_tensor_t *ext_positions(wh_call_t *call, wh_shape_t indexed, wh_shape_t slices) {
  wh_windows_t windows = {indexed, wh_operand(call, 1), wh_ints_from(call, "dimension_map"),
                          .sizes = indexed};
  wh_shape_t indices = windows.indices->shape;
  if (!wh_has(call, "dimension_map") && indices.rank)
    windows.start_axes = wh_axis_range(call, 0, (size_t)indices.dims[indices.rank - 1]);
  if (lacks_vector_axis(indices, windows.start_axes.count, indexed, slices))
    windows.indices = wh_append_axes(call, windows.indices, 1);
  WH_REQUIRE(call, windows.indices->shape.rank, "has a scalar for its indices");
  size_t batch_rank = windows.indices->shape.rank - 1;
  WH_REQUIRE(call, batch_rank <= slices.rank && slices.rank - batch_rank <= indexed.rank,
             "has slices of the wrong rank");
  size_t collapsed = indexed.rank - (slices.rank - batch_rank);
  windows.collapsed = WH_AXES(0, collapsed);
  windows.window_axes = WH_AXES(batch_rank, slices.rank);
  for (size_t i = collapsed; i < indexed.rank; i++)
    windows.sizes.dims[i] = slices.dims[batch_rank + i - collapsed];
  return wh_window_positions(call, &windows);
}

static wh_tensor_t *ext_target(wh_call_t *call) {
  return wh_operand(call, call->op->operands.count - 1);
}

// It has an element for each slice. NULL if there is none.
static wh_tensor_t *ext_mask(wh_call_t *call, size_t rank) {
  if (call->op->operands.count < 4) return NULL;
  wh_tensor_t *mask = wh_cast(call, wh_operand(call, 2), WH_BOOL);
  return wh_append_axes(call, mask, rank - mask->shape.rank);
}

static void ext_gather(wh_call_t *call) {
  wh_tensor_t *x = wh_operand_packed(call, 0);
  wh_tensor_t *target = ext_target(call);
  wh_tensor_t *result = wh_take(call, x, ext_positions(call, x->shape, target->shape), NULL);
  if (call->op->regions.count)
    result = wh_broadcast(call, wh_run_body(call, WH_TENSORS(result, target)), target->shape);
  wh_tensor_t *mask = ext_mask(call, target->shape.rank);
  wh_give(call, mask ? wh_select(call, mask, result, target) : result);
}

static void ext_scatter(wh_call_t *call) {
  wh_tensor_t *updates = wh_operand(call, 0);
  wh_tensor_t *target = ext_target(call);
  wh_scatter_t scatter = {
      .positions = ext_positions(call, target->shape, updates->shape),
      .mask = ext_mask(call, updates->shape.rank),
      .region = wh_region_at(call, 0),
      .region_takes_updates_first = true,
      .forbids_repeats = wh_int_from(call, "unique_indices", 1),
  };
  wh_give(call, wh_scatter(call, &scatter, target, updates));
}

// clang-format off
static const wh_op_argument_t iree_linalg_ext_gather_arguments[] = {
    {"#0", WH_ROLE_DATA}, {"#1", WH_ROLE_INDICES}, {"#2", WH_ROLE_SLICES}, {0}};
static const wh_op_argument_t iree_linalg_ext_scatter_arguments[] = {
    {"#0", WH_ROLE_SLICES}, {"#1", WH_ROLE_INDICES}, {"#2", WH_ROLE_DATA}, {0}};
static const wh_op_argument_t onnx_gather_nd_arguments[] = {
    {"#0", WH_ROLE_DATA, WH_KIND_TENSOR}, {"#1", WH_ROLE_INDICES, WH_KIND_TENSOR},
    {"batch_dims", WH_ROLE_COUNT, WH_KIND_INT, .is_optional = true}, {0}};
static const wh_op_argument_t tensor_extract_arguments[] = {
    {"#0", WH_ROLE_DATA, WH_KIND_TENSOR},
    {"#1", WH_ROLE_INDICES, WH_KIND_TENSORS, .is_optional = true}, {0}};
static const wh_op_argument_t tensor_insert_arguments[] = {
    {"#0", WH_ROLE_VALUE, WH_KIND_TENSOR}, {"#1", WH_ROLE_DATA, WH_KIND_TENSOR},
    {"#2", WH_ROLE_INDICES, WH_KIND_TENSORS, .is_optional = true}, {0}};
static const wh_op_argument_t tensor_scatter_arguments[] = {
    {"#0", WH_ROLE_SLICES}, {"#1", WH_ROLE_DATA}, {"#2", WH_ROLE_INDICES}, {0}};
static const wh_op_argument_t tosa_gather_arguments[] = {
    {"#0", WH_ROLE_DATA, WH_KIND_TENSOR}, {"#1", WH_ROLE_INDICES, WH_KIND_TENSOR}, {0}};
static const wh_op_argument_t tosa_scatter_arguments[] = {
    {"#0", WH_ROLE_DATA, WH_KIND_TENSOR}, {"#1", WH_ROLE_INDICES, WH_KIND_TENSOR},
    {"#2", WH_ROLE_SLICES, WH_KIND_TENSOR}, {0}};

const wh_op_row_t wh_index_slice_ops[] = {
    {"iree_linalg_ext.gather", .kernel = ext_gather, .shape_rule = slices_rule,
     .retyping = WH_TYPES_FLOATS, .arguments = iree_linalg_ext_gather_arguments},
    {"iree_linalg_ext.scatter", .kernel = ext_scatter, .error_model = WH_COMPOSITE,
     .shape_rule = slices_rule, .retyping = WH_TYPES_FLOATS,
     .arguments = iree_linalg_ext_scatter_arguments},
    {"onnx.GatherND", .kernel = gather_nd, .shape_rule = slices_rule, .retyping = WH_TYPES_FLOATS,
     .elements = WH_OF_ALL, .arguments = onnx_gather_nd_arguments},
    {"onnx.ScatterND", .kernel = scatter_nd, .error_model = WH_DOT_PRODUCT,
     .shape_rule = slices_rule, .retyping = WH_TYPES_FLOATS,
     .arguments = iree_linalg_ext_gather_arguments},
    // An index of an element could fall outside any smaller axis.
    {"tensor.extract", .kernel = extract, .retyping = WH_TYPES_FLOATS, .traits.takes_lanes = true,
     .traits.joins_any_loop = true, .elements = WH_OF_ALL | WH_OF_INDEX,
     .arguments = tensor_extract_arguments},
    {"tensor.gather", .kernel = tensor_gather, .shape_rule = slices_rule,
     .retyping = WH_TYPES_FLOATS, .traits.joins_any_loop = true,
     .arguments = WH_ARGUMENTS({"#0", WH_ROLE_DATA}, {"#1", WH_ROLE_INDICES})},
    {"tensor.insert", .kernel = insert, .retyping = WH_TYPES_FLOATS, .traits.joins_any_loop = true,
     .elements = WH_OF_ALL | WH_OF_INDEX, .arguments = tensor_insert_arguments},
    {"tensor.scatter", .kernel = tensor_scatter, .shape_rule = slices_rule,
     .retyping = WH_TYPES_FLOATS, .traits.joins_any_loop = true,
     .arguments = tensor_scatter_arguments},
    {"tm_tensor.scatter", .kernel = ext_scatter, .error_model = WH_COMPOSITE,
     .shape_rule = slices_rule, .retyping = WH_TYPES_FLOATS,
     .arguments = iree_linalg_ext_scatter_arguments},
    {"tosa.gather", .kernel = tosa_gather, WH_LETTERS("n.c,nw->nwc"), .retyping = WH_TYPES_FLOATS,
     .elements = WH_OF_TOSA_INTEGERS | WH_OF_TOSA_FLOATS, .arguments = tosa_gather_arguments},
    {"tosa.row_gather", .kernel = tosa_row_gather, WH_LETTERS("n.c,n.->n.c"),
     .retyping = WH_TYPES_FLOATS},
    {"tosa.scatter", .kernel = tosa_scatter, WH_LETTERS("n.c,nw,nwc->n.c"),
     .retyping = WH_TYPES_FLOATS, .elements = WH_OF_TOSA_INTEGERS | WH_OF_TOSA_FLOATS,
     .arguments = tosa_scatter_arguments},
    {0},
};
// clang-format on
