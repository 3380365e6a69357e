// oracle/ops/layout/broadcast.c: ops that repeat their operand's elements.
#include "oracle/ops/common/argument_lists.h"
#include "oracle/ops/common/choices.h"
#include "oracle/ops/common/reading.h"
#include "oracle/ops/common/sizes.h"
#include "oracle/ops/common/tensors.h"
#include "oracle/ops/layout/rules.h"

static void expand(wh_site_t *site) {
  wh_dims_t result = wh_site_result(site, 0);
  wh_dims_broadcast(site, wh_site_operand(site, 0), result);
  wh_site_spell_sizes(site, "#1", result);
}

static void broadcast_in_dim(wh_site_t *site) {
  wh_dims_t input = wh_site_operand(site, 0);
  wh_dims_free(site, wh_site_result(site, 0));
  wh_indices_t targets = wh_site_spell_axes(site, "broadcast_dimensions", wh_site_result(site, 0));
  if (!wh_site_require(site, targets.count == input.rank)) return;
  for (size_t i = 0; i < targets.count; i++)
    wh_dim_broadcast(site, input.first + i, targets.items[i]);
}

static void dynamic_broadcast_in_dim(wh_site_t *site) {
  wh_site_require(site, !wh_site_has(site, "known_expanding_dimensions") &&
                            !wh_site_has(site, "known_nonexpanding_dimensions"));
  broadcast_in_dim(site);
  wh_site_spell_sizes(site, "#1", wh_site_result(site, 0));
  wh_dims_keep_axes(site, wh_site_result(site, 0));
}

static void add_axes(wh_site_t *site) {
  wh_dims_t result = wh_site_destination(site);
  wh_indices_t added = wh_site_spell_axes(site, "dimensions", result);
  wh_dims_equal_but(site, result, added, wh_site_operand(site, 0));
}

static void add_leading_axes(wh_site_t *site) {
  wh_dims_t input = wh_site_operand(site, 0);
  wh_dims_t result = wh_site_result(site, 0);
  if (!wh_site_require(site, result.rank >= input.rank)) return;
  size_t added = result.rank - input.rank;
  wh_site_spell_sizes(site, "broadcast_sizes", (wh_dims_t){result.first, added});
  wh_dims_equal(site, input, (wh_dims_t){result.first + added, input.rank});
}

// A size of -1 keeps the input's.
static void eval_expand(wh_call_t *call) {
  wh_ints_t sizes = wh_ints_from(call, "#1");
  wh_tensor_t *x = wh_at_least_rank(call, wh_operand_packed(call, 0), sizes.count);
  for (size_t i = 0; i < sizes.count; i++) {
    if (sizes.items[i] == -1) sizes.items[i] = x->shape.dims[i];
  }
  wh_give(call, wh_broadcast(call, x, wh_shape_of_ints(call, sizes)));
}

// The shape broadcasts too.
static void eval_onnx_expand(wh_call_t *call) {
  wh_tensor_t *x = wh_operand_packed(call, 0);
  wh_give(call,
          wh_broadcast(call, x, wh_broadcast_shapes(call, x->shape, wh_shape_from(call, "#1"))));
}

static void eval_expand_as(wh_call_t *call) {
  wh_give(call, wh_broadcast(call, wh_operand_packed(call, 0), wh_operand_packed(call, 1)->shape));
}

// The axes that the operand's go to need not be in order.
static void eval_broadcast_in_dim(wh_call_t *call) {
  wh_tensor_t *x = wh_operand_packed(call, 0);
  wh_shape_t shape = wh_has(call, "#1") ? wh_shape_from(call, "#1") : wh_static_result_shape(call);
  wh_ints_t targets = wh_ints_needed(call, "broadcast_dimensions", x->shape.rank);
  wh_ignore(call, "known_expanding_dimensions|known_nonexpanding_dimensions");
  wh_ints_t sources = {0};
  wh_axes_t added = WH_AXES(0, shape.rank);
  for (size_t axis = 0; axis < shape.rank; axis++) {
    for (size_t i = 0; i < targets.count; i++) {
      if (targets.items[i] != (int64_t)axis) continue;
      WH_PUSH(call->arena, sources, (int64_t)i);
      added &= ~WH_AXIS(axis);
    }
  }
  wh_give(call, wh_broadcast(call, wh_unsqueeze(call, wh_permute(call, x, sources), added), shape));
}

static void eval_add_axes(wh_call_t *call) {
  wh_shape_t shape = wh_operand_packed(call, 1)->shape;
  wh_axes_t added = wh_axes_from(call, "dimensions", shape.rank);
  wh_give(call, wh_broadcast(call, wh_unsqueeze(call, wh_operand_packed(call, 0), added), shape));
}

static void eval_add_leading_axes(wh_call_t *call) {
  wh_tensor_t *x = wh_operand_packed(call, 0);
  wh_shape_t shape = wh_shape_from(call, "broadcast_sizes");
  for (size_t i = 0; i < x->shape.rank; i++) wh_shape_append(call, &shape, x->shape.dims[i]);
  wh_give(call, wh_broadcast(call, x, shape));
}

static void give_broadcast_together(wh_call_t *call, wh_tensors_t tensors) {
  wh_shape_t shape = WH_SCALAR;
  for (size_t i = 0; i < tensors.count; i++)
    shape = wh_broadcast_shapes(call, shape, tensors.items[i]->shape);
  wh_tensors_t results = {0};
  for (size_t i = 0; i < tensors.count; i++)
    WH_PUSH(call->arena, results, wh_broadcast(call, tensors.items[i], shape));
  wh_give_datum(call, wh_datum_list_of(call, results));
}

static void eval_broadcast_tensors(wh_call_t *call) {
  give_broadcast_together(call, wh_operand_tensors(call));
}

static void eval_meshgrid(wh_call_t *call) {
  wh_tensors_t lines = wh_operand_tensors(call);
  WH_REQUIRE(call, lines.count <= WH_MAX_RANK, "has more than %d dimensions", WH_MAX_RANK);
  bool swaps_first_two = wh_choice_from(call, "#1", WH_GRID_ORDERS) == 1 && lines.count > 1;
  wh_tensors_t turned = {0};
  for (size_t i = 0; i < lines.count; i++) {
    size_t axis = swaps_first_two && i < 2 ? 1 - i : i;
    WH_PUSH(call->arena, turned,
            wh_unsqueeze(call, wh_flatten(call, lines.items[i]),
                         WH_AXES(0, lines.count) & ~WH_AXIS(axis)));
  }
  give_broadcast_together(call, turned);
}

static wh_tensor_t *tiled(wh_call_t *call, wh_tensor_t *x, size_t axis, int64_t times) {
  WH_REQUIRE(call, times >= 0, "repeats a negative number of times");
  if (times == 1) return x;
  wh_shape_t shape = x->shape;
  int64_t outer = wh_shape_count_along(shape, WH_AXES(0, axis));
  int64_t inner = wh_shape_count_along(shape, WH_AXES(axis, shape.rank));
  shape.dims[axis] = wh_size_mul(call, shape.dims[axis], times);
  x = wh_broadcast(call, wh_reshape(call, x, WH_SHAPE(outer, 1, inner)),
                   WH_SHAPE(outer, times, inner));
  return wh_reshape(call, x, shape);
}

// The counts and the axes are aligned at their ends.
static void eval_tile(wh_call_t *call) {
  wh_ints_t times = wh_ints_from(call, "multiples|#1");
  wh_tensor_t *x = wh_at_least_rank(call, wh_operand(call, 0), times.count);
  for (size_t i = 0; i < times.count; i++)
    x = tiled(call, x, x->shape.rank - times.count + i, times.items[i]);
  wh_give(call, x);
}

// Before opset 6, it has one count and an axis.
static void eval_onnx_tile(wh_call_t *call) {
  wh_tensor_t *x = wh_operand(call, 0);
  if (wh_has(call, "#2")) {
    wh_give(call, tiled(call, x, wh_axis_within(call, "#2", x->shape.rank, 0),
                        wh_int_needed(call, "#1")));
  } else {
    wh_ints_needed(call, "#1", x->shape.rank);
    eval_tile(call);
  }
}

// clang-format off
static const wh_op_argument_t linalg_broadcast_arguments[] = {
    {"#0", WH_ROLE_DATA, WH_KIND_TENSOR}, {"#1", WH_ROLE_DESTINATION, WH_KIND_TENSOR},
    {"dimensions", WH_ROLE_AXES, WH_KIND_INTS}, {0}};
static const wh_op_argument_t onnx_tile_arguments[] = {
    {"#0", WH_ROLE_DATA, WH_KIND_TENSOR}, {"#1", WH_ROLE_COUNT, WH_KIND_INTS}, {0}};
static const wh_op_argument_t stablehlo_broadcast_arguments[] = {
    {"#0", WH_ROLE_DATA, WH_KIND_TENSOR}, {"broadcast_sizes", WH_ROLE_SIZES, WH_KIND_INTS}, {0}};
static const wh_op_argument_t stablehlo_broadcast_in_dim_arguments[] = {
    {"#0", WH_ROLE_DATA, WH_KIND_TENSOR}, {"broadcast_dimensions", WH_ROLE_AXES, WH_KIND_INTS},
    {0}};
static const wh_op_argument_t aten_expand_arguments[] = {
    {"#0", WH_ROLE_DATA, WH_KIND_TENSOR}, {"#1", WH_ROLE_SIZES, WH_KIND_INTS},
    {"#2", WH_ROLE_OPTION, WH_KIND_BOOL}, {0}};
static const wh_op_argument_t aten_meshgrid_indexing_arguments[] = {
    {"#0", WH_ROLE_DATA, WH_KIND_TENSORS},
    {"#1", WH_ROLE_OPTION, WH_KIND_STRING, .choices = WH_GRID_ORDERS}, {0}};

const wh_op_row_t wh_broadcast_ops[] = {
    {"linalg.broadcast", .kernel = eval_add_axes, .shape_rule = add_axes, .retyping = WH_TYPES_ANY,
     .traits.passes_values_on = true, .elements = WH_OF_SIGNLESS | WH_OF_FLOATS | WH_OF_COMPLEX,
     .arguments = linalg_broadcast_arguments},
    {"onnx.Expand", .kernel = eval_onnx_expand, .shape_rule = expand, .retyping = WH_TYPES_FLOATS,
     .traits.passes_values_on = true, .traits.ends_with_shape = true, .elements = WH_OF_ALL,
     .arguments = wh_sizes_arguments},
    {"onnx.Tile", .kernel = eval_onnx_tile, .shape_rule = wh_rule_in_proportion,
     .retyping = WH_TYPES_FLOATS, .elements = WH_OF_ALL, .arguments = onnx_tile_arguments},
    {"stablehlo.broadcast", .kernel = eval_add_leading_axes, .shape_rule = add_leading_axes,
     .retyping = WH_TYPES_ANY, .traits.passes_values_on = true, .elements = WH_OF_ALL,
     .arguments = stablehlo_broadcast_arguments},
    {"stablehlo.broadcast_in_dim", .kernel = eval_broadcast_in_dim, .shape_rule = broadcast_in_dim,
     .retyping = WH_TYPES_ANY, .traits.passes_values_on = true, .elements = WH_OF_ALL,
     .arguments = stablehlo_broadcast_in_dim_arguments},
    {"stablehlo.dynamic_broadcast_in_dim", .kernel = eval_broadcast_in_dim,
     .shape_rule = dynamic_broadcast_in_dim, .retyping = WH_TYPES_FLOATS,
     .traits.passes_values_on = true, .traits.ends_with_shape = true},
    {"torch.aten.broadcast_tensors", .kernel = eval_broadcast_tensors,
     .shape_rule = wh_rule_stretched_together, .traits.passes_values_on = true,
     .elements = WH_OF_ALL, .arguments = wh_variadic_arguments},
    {"torch.aten.broadcast_to", .kernel = eval_expand, .shape_rule = expand,
     .retyping = WH_TYPES_FLOATS, .traits.passes_values_on = true, .elements = WH_OF_ALL,
     .arguments = wh_sizes_arguments},
    {"torch.aten.expand", .kernel = eval_expand, .shape_rule = expand, .retyping = WH_TYPES_FLOATS,
     .traits.passes_values_on = true, .elements = WH_OF_ALL, .arguments = aten_expand_arguments},
    {"torch.aten.expand_as", .kernel = eval_expand_as, WH_LETTERS("*,*->*"),
     .retyping = WH_TYPES_FLOATS, .traits.passes_values_on = true, .elements = WH_OF_ALL,
     .arguments = wh_binary_arguments},
    {"torch.aten.expand_copy", .kernel = eval_expand, .shape_rule = expand,
     .retyping = WH_TYPES_FLOATS, .traits.passes_values_on = true, .elements = WH_OF_ALL,
     .arguments = aten_expand_arguments},
    {"torch.aten.meshgrid", .kernel = eval_meshgrid, .variant.is_grid = true,
     .shape_rule = wh_rule_stretched_together, .elements = WH_OF_ALL,
     .arguments = wh_variadic_arguments},
    {"torch.aten.meshgrid.indexing", .kernel = eval_meshgrid, .variant.is_grid = true,
     .shape_rule = wh_rule_stretched_together, .elements = WH_OF_ALL,
     .arguments = aten_meshgrid_indexing_arguments},
    {"torch.aten.repeat", .kernel = eval_tile, .shape_rule = wh_rule_in_proportion,
     .retyping = WH_TYPES_FLOATS, .elements = WH_OF_ALL, .arguments = onnx_tile_arguments},
    {"torch.aten.tile", .kernel = eval_tile, .shape_rule = wh_rule_in_proportion,
     .retyping = WH_TYPES_FLOATS, .elements = WH_OF_ALL, .arguments = onnx_tile_arguments},
    {"tosa.tile", .kernel = eval_tile, .shape_rule = wh_rule_in_proportion,
     .retyping = WH_TYPES_FLOATS, .elements = WH_OF_BOOL | WH_OF_TOSA_INTEGERS | WH_OF_TOSA_FLOATS,
     .arguments = onnx_tile_arguments},
    {0},
};
// clang-format on
