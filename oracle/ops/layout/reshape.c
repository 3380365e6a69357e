// oracle/ops/layout/reshape.c: ops that regroup the elements, in order, under another shape.
#include "ir/text/scan.h"
#include "oracle/ops/common/argument_lists.h"
#include "oracle/ops/common/reading.h"
#include "oracle/ops/common/sizes.h"
#include "oracle/ops/common/tensors.h"
#include "oracle/ops/layout/rules.h"

// The dimensions of one shape that are not matched yet. Those of size one take no part.
typedef struct {
  wh_dim_t *items;
  size_t count;
} run_t;

static run_t run_of(wh_site_t *site, wh_dims_t dims) {
  run_t run = {WH_NEW(site->arena, wh_dim_t, dims.rank)};
  for (wh_dim_t dim = dims.first; dim < dims.first + dims.rank; dim++) {
    if (wh_dim_size(site, dim) != 1) run.items[run.count++] = dim;
  }
  return run;
}

static wh_dim_t *end_of(const run_t *run, bool is_front) {
  return is_front ? run->items : run->items + run->count - 1;
}

static void drop_end(run_t *run, bool is_front) {
  run->items += is_front;
  run->count--;
}

// Matches static dimensions from one end. The larger of two is the smaller times a hidden factor,
// which takes its place.
static void match_from_end(wh_site_t *site, run_t *runs, bool is_front) {
  while (runs[0].count && runs[1].count) {
    int64_t sizes[] = {wh_dim_size(site, *end_of(&runs[0], is_front)),
                       wh_dim_size(site, *end_of(&runs[1], is_front))};
    size_t larger = sizes[1] > sizes[0];
    if (sizes[!larger] <= 0 || sizes[larger] % sizes[!larger] != 0) return;
    wh_dim_t *whole = end_of(&runs[larger], is_front);
    wh_dim_t part = *end_of(&runs[!larger], is_front);
    drop_end(&runs[!larger], is_front);
    if (sizes[0] == sizes[1]) {
      wh_dim_equal(site, *whole, part);
      drop_end(&runs[larger], is_front);
    } else {
      wh_dim_t rest = wh_dim_hidden(site, sizes[larger] / sizes[!larger]);
      wh_dim_multiply(site, *whole, part, rest);
      *whole = rest;
    }
  }
}

static void match_middle(wh_site_t *site, const run_t *runs) {
  if (runs[0].count == 1 && runs[1].count == 1) {
    wh_dim_equal(site, runs[0].items[0], runs[1].items[0]);
    return;
  }
  size_t single = runs[1].count == 1;
  bool is_product = runs[single].count == 1 && runs[!single].count > 1;
  wh_formula_t product = {is_product ? runs[single].items[0] : 0, .is_product = true};
  for (size_t side = 0; side < 2; side++) {
    for (size_t i = 0; i < runs[side].count; i++) {
      if (!is_product) wh_dim_freeze(site, runs[side].items[i]);
      if (side != single) WH_PUSH(site->arena, product.terms, (wh_term_t){runs[side].items[i]});
    }
  }
  if (is_product) wh_dim_derive(site, product);
}

// A new shape that is an argument is the caller's to give.
static void reshape(wh_site_t *site) {
  wh_dims_t shapes[] = {wh_site_operand(site, 0), wh_site_result(site, 0)};
  run_t runs[] = {run_of(site, shapes[0]), run_of(site, shapes[1])};
  match_from_end(site, runs, false);
  match_from_end(site, runs, true);
  match_middle(site, runs);
  wh_dims_keep_axes(site, shapes[0]);
  wh_dims_keep_axes(site, shapes[1]);
  const char *sizes = wh_site_find(site, wh_site_place(site, WH_ROLE_SIZES));
  wh_value_t **operand = sizes ? wh_place_operand(site->op, sizes) : NULL;
  if (sizes && (!operand || (*operand)->producer)) wh_site_spell_sizes(site, sizes, shapes[1]);
}

// Its dynamic sizes are operands, which would have to follow.
static void expand_shape(wh_site_t *site) {
  if (wh_site_require(site, site->op->operands.count == 1)) reshape(site);
}

// The result is the input with axes of size one, which the op names, added or removed.
static void squeeze(wh_site_t *site) {
  wh_dims_t input = wh_site_operand(site, 0);
  wh_dims_t result = wh_site_result(site, 0);
  bool adds = result.rank > input.rank;
  wh_dims_t wide = adds ? result : input;
  wh_dims_t narrow = adds ? input : result;
  wh_indices_t named = wh_site_spell_axes(site, "axes|#1", wide);
  if (wh_site_require(site, narrow.rank + named.count == wide.rank))
    wh_dims_equal_but(site, wide, named, narrow);
}

static void reshape_like(wh_site_t *site) {
  reshape(site);
  wh_dims_equal(site, wh_site_operand(site, 1), wh_site_result(site, 0));
}

// The axis that is divided stays as it is.
static void unflatten(wh_site_t *site) {
  wh_dims_t input = wh_site_operand(site, 0);
  wh_dims_t result = wh_site_result(site, 0);
  wh_dim_t divided = wh_site_spell_axis(site, "#1", input, 0);
  wh_dim_freeze(site, divided);
  if (!wh_site_require(site, result.rank >= input.rank)) return;
  for (size_t i = 0; i < input.rank; i++) {
    size_t shift = input.first + i > divided ? result.rank - input.rank : 0;
    if (input.first + i != divided) wh_dim_equal(site, input.first + i, result.first + i + shift);
  }
}

// One size may be -1.
static void give_reshaped(wh_call_t *call, wh_tensor_t *x, wh_ints_t sizes) {
  WH_REQUIRE(call, sizes.count <= WH_MAX_RANK, "has more than %d dimensions", WH_MAX_RANK);
  wh_shape_t shape = {sizes.count};
  for (size_t i = 0; i < sizes.count; i++) shape.dims[i] = sizes.items[i];
  wh_give(call, wh_reshape(call, x, shape));
}

static void eval_reshape(wh_call_t *call) {
  WH_REQUIRE(call, wh_has(call, wh_place(call, WH_ROLE_SIZES)), "lacks its shape");
  give_reshaped(call, wh_operand_packed(call, 0),
                wh_ints_from(call, wh_place(call, WH_ROLE_SIZES)));
}

static void eval_onnx_reshape(wh_call_t *call) {
  wh_tensor_t *x = wh_operand_packed(call, 0);
  WH_REQUIRE(call, wh_has(call, "shape|#1"), "lacks its shape");
  wh_ints_t sizes = wh_ints_from(call, "shape|#1");
  bool zero_copies = !wh_int_from(call, "allowzero", 0);
  wh_ignore(call, "consumed_inputs");
  for (size_t i = 0; i < sizes.count; i++) {
    if (sizes.items[i] != 0 || !zero_copies) continue;
    WH_REQUIRE(call, i < x->shape.rank, "copies a size that its input lacks");
    sizes.items[i] = x->shape.dims[i];
  }
  give_reshaped(call, x, sizes);
}

static void eval_reshape_as_declared(wh_call_t *call) {
  wh_give(call, wh_reshape(call, wh_operand_packed(call, 0), wh_static_result_shape(call)));
}

static void eval_reshape_as_sized(wh_call_t *call) {
  wh_give(call, wh_reshape(call, wh_operand_packed(call, 0), wh_sized_result_shape(call)));
}

static void eval_reshape_as(wh_call_t *call) {
  wh_give(call, wh_reshape(call, wh_operand_packed(call, 0), wh_operand_packed(call, 1)->shape));
}

// The groups of axes that `reassociation` lists. They are consecutive, and cover `rank` axes.
static size_t read_groups(wh_call_t *call, size_t rank, wh_axes_t *out_groups) {
  wh_strings_t groups = wh_attr_items(call, "reassociation");
  size_t first = 0;
  for (size_t i = 0; i < groups.count; i++) {
    size_t end = first + wh_scan_items(call->arena, groups.items[i]).count;
    WH_REQUIRE(call, first < end && end <= rank, "groups axes that are not there");
    out_groups[i] = WH_AXES(first, end);
    first = end;
  }
  return groups.count;
}

static void eval_collapse_shape(wh_call_t *call) {
  wh_tensor_t *x = wh_operand_packed(call, 0);
  wh_axes_t groups[WH_MAX_RANK];
  wh_shape_t shape = {read_groups(call, x->shape.rank, groups)};
  for (size_t i = 0; i < shape.rank; i++) shape.dims[i] = wh_shape_count_along(x->shape, groups[i]);
  wh_give(call, wh_reshape(call, x, shape));
}

// Before it had `static_output_shape`, each group had at most one dynamic size.
static wh_shape_t infer_expanded(wh_call_t *call, wh_shape_t narrow) {
  wh_shape_t shape = wh_result_shape(call, 0);
  wh_axes_t groups[WH_MAX_RANK];
  size_t count = read_groups(call, shape.rank, groups);
  WH_REQUIRE(call, count == narrow.rank, "has %zu groups for %zu axes", count, narrow.rank);
  for (size_t i = 0; i < count; i++) {
    for (size_t axis = 0; axis < shape.rank; axis++) {
      if (!(groups[i] & WH_AXIS(axis)) || shape.dims[axis] != WH_DYNAMIC) continue;
      shape.dims[axis] = 1;
      shape.dims[axis] =
          wh_size_div_up(call, narrow.dims[i], wh_shape_count_along(shape, groups[i]));
    }
  }
  return shape;
}

static void eval_expand_shape(wh_call_t *call) {
  wh_tensor_t *x = wh_operand_packed(call, 0);
  size_t next = 1;
  wh_ignore(call, "reassociation");
  wh_shape_t shape = wh_has(call, "static_output_shape")
                         ? wh_shape_of_ints(call, wh_mixed_ints(call, "static_output_shape", &next))
                         : infer_expanded(call, x->shape);
  if (wh_shape_count(shape) != x->count) wh_trap(call, "is given sizes that do not fit its input");
  wh_give(call, wh_reshape(call, x, shape));
}

static void eval_onnx_flatten(wh_call_t *call) {
  wh_tensor_t *x = wh_operand_packed(call, 0);
  size_t rank = x->shape.rank;
  int64_t axis = wh_int_from(call, "axis", 1);
  size_t cut = axis == (int64_t)rank ? rank : wh_axis_within(call, "axis", rank, 1);
  wh_give(call, wh_as_matrix(call, x, cut));
}

static void eval_flatten(wh_call_t *call) {
  wh_tensor_t *x = wh_at_least_rank(call, wh_operand_packed(call, 0), 1);
  size_t first = wh_axis_from(call, "#1", x->shape.rank, 0);
  size_t last = wh_axis_from(call, "#2", x->shape.rank, -1);
  WH_REQUIRE(call, first <= last, "ends before it starts");
  wh_shape_t shape = wh_shape_without(x->shape, WH_AXES(first, last));
  shape.dims[first] = wh_shape_count_along(x->shape, WH_AXES(first, last + 1));
  wh_give(call, wh_reshape(call, x, shape));
}

// One of `parts` may be -1, even in an empty tensor.
static void give_unflattened(wh_call_t *call, wh_ints_t parts) {
  wh_tensor_t *x = wh_operand_packed(call, 0);
  size_t axis = wh_axis_within(call, "#1", x->shape.rank, 0);
  int64_t known = 1;
  for (size_t i = 0; i < parts.count; i++)
    known = wh_size_mul(call, known, parts.items[i] == -1 ? 1 : parts.items[i]);
  wh_shape_t shape = wh_shape_without(x->shape, WH_AXIS(axis));
  for (size_t i = 0; i < parts.count; i++) {
    int64_t size =
        parts.items[i] == -1 ? wh_size_div_up(call, x->shape.dims[axis], known) : parts.items[i];
    shape = wh_shape_with(call, shape, axis + i, size);
  }
  wh_give(call, wh_reshape(call, x, shape));
}

static void eval_unflatten(wh_call_t *call) {
  give_unflattened(call, wh_ints_from(call, "#2"));
}

static void eval_split_dim(wh_call_t *call) {
  give_unflattened(call, WH_INTS(wh_int_needed(call, "#2"), -1));
}

static wh_axes_t unit_axes(wh_shape_t shape) {
  wh_axes_t axes = 0;
  for (size_t axis = 0; axis < shape.rank; axis++)
    axes |= shape.dims[axis] == 1 ? WH_AXIS(axis) : 0;
  return axes;
}

// PyTorch leaves a named axis alone if its size is not one.
static void eval_squeeze(wh_call_t *call) {
  wh_tensor_t *x = wh_operand_packed(call, 0);
  wh_axes_t axes = unit_axes(x->shape);
  if (wh_has(call, "#1")) axes &= wh_axes_from(call, "#1", x->shape.rank);
  wh_give(call, wh_squeeze(call, x, axes));
}

// Runtimes differ on whether an empty list means none or all, so the declared rank decides.
static void eval_onnx_squeeze(wh_call_t *call) {
  wh_tensor_t *x = wh_operand_packed(call, 0);
  wh_axes_t axes = wh_axes_from(call, "axes|#1", x->shape.rank);
  if (!axes && (!wh_has(call, "axes|#1") || wh_result_shape(call, 0).rank != x->shape.rank))
    axes = unit_axes(x->shape);
  wh_give(call, wh_squeeze(call, x, axes));
}

static void eval_unsqueeze(wh_call_t *call) {
  wh_tensor_t *x = wh_operand_packed(call, 0);
  WH_REQUIRE(call, wh_has(call, "axes|#1"), "lacks its axes");
  size_t rank = x->shape.rank + wh_ints_from(call, "axes|#1").count;
  WH_REQUIRE(call, rank <= WH_MAX_RANK, "has more than %d dimensions", WH_MAX_RANK);
  x = wh_unsqueeze(call, x, wh_axes_from(call, "axes|#1", rank));
  WH_REQUIRE(call, x->shape.rank == rank, "names an axis twice");
  wh_give(call, x);
}

static void eval_at_least_1d(wh_call_t *call) {
  wh_give(call, wh_at_least_rank(call, wh_operand_packed(call, 0), 1));
}

static void eval_at_least_2d(wh_call_t *call) {
  wh_give(call, wh_at_least_rank(call, wh_operand_packed(call, 0), 2));
}

// clang-format off
static const wh_op_argument_t onnx_reshape_arguments[] = {
    {"#0", WH_ROLE_DATA, WH_KIND_TENSOR}, {"#1", WH_ROLE_SIZES, WH_KIND_INTS},
    {"allowzero", WH_ROLE_OPTION, WH_KIND_BOOL, .is_optional = true}, {0}};
static const wh_op_argument_t onnx_squeeze_arguments[] = {
    {"#0", WH_ROLE_DATA, WH_KIND_TENSOR}, {"#1", WH_ROLE_AXES, WH_KIND_INTS, .is_optional = true},
    {0}};
static const wh_op_argument_t aten_flatten_using_ints_arguments[] = {
    {"#0", WH_ROLE_DATA, WH_KIND_TENSOR}, {"#1", WH_ROLE_AXES, WH_KIND_INT},
    {"#2", WH_ROLE_AXES, WH_KIND_INT}, {0}};
static const wh_op_argument_t aten_unflatten_int_arguments[] = {
    {"#0", WH_ROLE_DATA, WH_KIND_TENSOR}, {"#1", WH_ROLE_AXES, WH_KIND_INT},
    {"#2", WH_ROLE_SIZES, WH_KIND_INTS}, {0}};
static const wh_op_argument_t tosa_reshape_arguments[] = {
    {"#0", WH_ROLE_DATA, WH_KIND_TENSOR}, {"new_shape|#1", WH_ROLE_SIZES, WH_KIND_INTS}, {0}};

const wh_op_row_t wh_reshape_ops[] = {
    {"flow.tensor.reshape", .kernel = eval_reshape_as_sized, .shape_rule = expand_shape,
     .retyping = WH_TYPES_ANY, .traits.passes_values_on = true},
    {"onnx.Flatten", .kernel = eval_onnx_flatten, .shape_rule = reshape,
     .retyping = WH_TYPES_FLOATS, .elements = WH_OF_ALL, .arguments = wh_onnx_axis_arguments},
    {"onnx.Reshape", .kernel = eval_onnx_reshape, .shape_rule = reshape,
     .retyping = WH_TYPES_FLOATS, .traits.passes_values_on = true, .traits.ends_with_shape = true,
     .elements = WH_OF_ALL, .arguments = onnx_reshape_arguments},
    {"onnx.Squeeze", .kernel = eval_onnx_squeeze, .shape_rule = squeeze,
     .retyping = WH_TYPES_FLOATS, .traits.passes_values_on = true, .elements = WH_OF_ALL,
     .arguments = onnx_squeeze_arguments},
    {"onnx.Unsqueeze", .kernel = eval_unsqueeze, .shape_rule = squeeze, .retyping = WH_TYPES_FLOATS,
     .traits.passes_values_on = true, .elements = WH_OF_ALL, .arguments = wh_axes_arguments},
    {"stablehlo.dynamic_reshape", .kernel = eval_reshape, .shape_rule = reshape,
     .retyping = WH_TYPES_FLOATS, .traits.passes_values_on = true, .traits.ends_with_shape = true,
     .elements = WH_OF_ALL, .arguments = wh_sizes_arguments},
    {"stablehlo.reshape", .kernel = eval_reshape_as_declared, .shape_rule = reshape,
     .retyping = WH_TYPES_ANY, .traits.passes_values_on = true, .elements = WH_OF_ALL,
     .arguments = wh_unary_arguments},
    {"tensor.collapse_shape", .kernel = eval_collapse_shape, .shape_rule = reshape,
     .retyping = WH_TYPES_ANY, .traits.joins_any_loop = true},
    {"tensor.expand_shape", .kernel = eval_expand_shape, .shape_rule = expand_shape,
     .retyping = WH_TYPES_ANY, .traits.passes_values_on = true, .traits.joins_any_loop = true,
     .arguments = WH_ARGUMENTS({"static_output_shape", WH_ROLE_SIZES})},
    {"tensor.reshape", .kernel = eval_reshape, .shape_rule = reshape, .retyping = WH_TYPES_FLOATS,
     .traits.passes_values_on = true, .traits.ends_with_shape = true, .traits.joins_any_loop = true,
     .elements = WH_OF_ALL | WH_OF_INDEX, .arguments = wh_sizes_arguments},
    {"torch.aten._reshape_alias", .kernel = eval_reshape, .shape_rule = reshape,
     .retyping = WH_TYPES_FLOATS, .traits.passes_values_on = true,
     .arguments = WH_ARGUMENTS({"#1", WH_ROLE_SIZES})},
    {"torch.aten._reshape_alias_copy", .kernel = eval_reshape, .shape_rule = reshape,
     .retyping = WH_TYPES_FLOATS, .traits.passes_values_on = true,
     .arguments = WH_ARGUMENTS({"#1", WH_ROLE_SIZES})},
    {"torch.aten._unsafe_view", .kernel = eval_reshape, .shape_rule = reshape,
     .retyping = WH_TYPES_FLOATS, .traits.passes_values_on = true,
     .traits.keeps_storage_order = true, .elements = WH_OF_ALL, .arguments = wh_sizes_arguments},
    {"torch.aten.atleast_1d", .kernel = eval_at_least_1d, .shape_rule = reshape,
     .retyping = WH_TYPES_FLOATS, .elements = WH_OF_ALL, .arguments = wh_unary_arguments},
    {"torch.aten.atleast_2d", .kernel = eval_at_least_2d, .shape_rule = reshape,
     .retyping = WH_TYPES_FLOATS, .elements = WH_OF_ALL, .arguments = wh_unary_arguments},
    {"torch.aten.flatten.using_ints", .kernel = eval_flatten, .shape_rule = reshape,
     .retyping = WH_TYPES_FLOATS, .traits.keeps_storage_order = true, .elements = WH_OF_ALL,
     .arguments = aten_flatten_using_ints_arguments},
    {"torch.aten.reshape", .kernel = eval_reshape, .shape_rule = reshape,
     .retyping = WH_TYPES_FLOATS, .traits.passes_values_on = true, .traits.ends_with_shape = true,
     .traits.keeps_storage_order = true, .elements = WH_OF_ALL, .arguments = wh_sizes_arguments},
    {"torch.aten.reshape_as", .kernel = eval_reshape_as, .shape_rule = reshape_like,
     .retyping = WH_TYPES_FLOATS, .traits.passes_values_on = true, .elements = WH_OF_ALL,
     .arguments = wh_binary_arguments},
    {"torch.aten.squeeze", .kernel = eval_squeeze, .shape_rule = reshape,
     .retyping = WH_TYPES_FLOATS, .traits.passes_values_on = true, .elements = WH_OF_ALL,
     .arguments = wh_unary_arguments},
    {"torch.aten.squeeze.dim", .kernel = eval_squeeze, .shape_rule = squeeze,
     .retyping = WH_TYPES_FLOATS, .traits.passes_values_on = true,
     .traits.keeps_storage_order = true, .elements = WH_OF_ALL, .arguments = wh_axis_arguments},
    {"torch.aten.squeeze.dims", .kernel = eval_squeeze, .shape_rule = squeeze,
     .retyping = WH_TYPES_FLOATS, .traits.passes_values_on = true, .elements = WH_OF_ALL,
     .arguments = wh_axes_arguments},
    {"torch.aten.squeeze_copy", .kernel = eval_squeeze, .shape_rule = reshape,
     .retyping = WH_TYPES_FLOATS, .traits.passes_values_on = true, .elements = WH_OF_ALL,
     .arguments = wh_unary_arguments},
    {"torch.aten.squeeze_copy.dim", .kernel = eval_squeeze, .shape_rule = squeeze,
     .retyping = WH_TYPES_FLOATS, .traits.passes_values_on = true, .elements = WH_OF_ALL,
     .arguments = wh_axis_arguments},
    {"torch.aten.squeeze_copy.dims", .kernel = eval_squeeze, .shape_rule = squeeze,
     .retyping = WH_TYPES_FLOATS, .traits.passes_values_on = true, .elements = WH_OF_ALL,
     .arguments = wh_axes_arguments},
    {"torch.aten.unflatten.int", .kernel = eval_unflatten, .shape_rule = unflatten,
     .retyping = WH_TYPES_FLOATS, .traits.keeps_storage_order = true, .elements = WH_OF_ALL,
     .arguments = aten_unflatten_int_arguments},
    {"torch.aten.unsqueeze", .kernel = eval_unsqueeze, .shape_rule = squeeze,
     .retyping = WH_TYPES_FLOATS, .traits.passes_values_on = true,
     .traits.keeps_storage_order = true, .elements = WH_OF_ALL, .arguments = wh_axis_arguments},
    {"torch.aten.unsqueeze_copy", .kernel = eval_unsqueeze, .shape_rule = squeeze,
     .retyping = WH_TYPES_FLOATS, .traits.passes_values_on = true, .elements = WH_OF_ALL,
     .arguments = wh_axis_arguments},
    {"torch.aten.view", .kernel = eval_reshape, .shape_rule = reshape, .retyping = WH_TYPES_FLOATS,
     .traits.passes_values_on = true, .traits.keeps_storage_order = true, .elements = WH_OF_ALL,
     .arguments = wh_sizes_arguments},
    {"torch.aten.view_copy", .kernel = eval_reshape, .shape_rule = reshape,
     .retyping = WH_TYPES_FLOATS, .traits.passes_values_on = true, .elements = WH_OF_ALL,
     .arguments = wh_sizes_arguments},
    {"torch.prims.collapse", .kernel = eval_flatten, .shape_rule = reshape,
     .retyping = WH_TYPES_FLOATS},
    {"torch.prims.split_dim", .kernel = eval_split_dim, .shape_rule = unflatten,
     .retyping = WH_TYPES_FLOATS},
    {"torch.prims.squeeze", .kernel = eval_squeeze, .shape_rule = squeeze,
     .retyping = WH_TYPES_FLOATS, .traits.passes_values_on = true},
    {"tosa.reshape", .kernel = eval_reshape, .shape_rule = reshape, .retyping = WH_TYPES_FLOATS,
     .traits.passes_values_on = true, .traits.ends_with_shape = true,
     .elements = WH_OF_BOOL | WH_OF_TOSA_INTEGERS | WH_OF_TOSA_FLOATS,
     .arguments = tosa_reshape_arguments},
    {0},
};
// clang-format on
