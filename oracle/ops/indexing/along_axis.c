// oracle/ops/indexing/along_axis.c: gathers and scatters whose indices pick along one axis.
#include "oracle/ops/common/tensors.h"
#include "oracle/ops/indexing/positions.h"
#include "oracle/ops/indexing/rules.h"
#include "oracle/ops/indexing/scatter.h"
#include "oracle/ops/indexing/update.h"

static size_t indices_position(const wh_op_row_t *row) {
  return wh_arguments_position(row->arguments, WH_ROLE_INDICES);
}

// Shape rules.

// The indices' axes take the place of the indexed one.
static void take_rule(wh_site_t *site) {
  size_t position = indices_position(site->row);
  wh_dims_t table = wh_site_operand(site, 0);
  wh_dims_t indices = wh_site_operand(site, position);
  wh_dims_t result = wh_site_result(site, 0);
  if (position == 2) wh_dims_keep_axes(site, indices);
  wh_dim_t indexed = wh_site_spell_axis(site, wh_site_place(site, WH_ROLE_AXES), table, 0);
  wh_dim_indexed(site, indexed, position);
  if (!wh_site_require(site, result.rank + 1 == table.rank + indices.rank)) return;
  wh_dim_t next = result.first;
  for (wh_dim_t dim = table.first; dim < table.first + table.rank; dim++) {
    wh_dims_t source = dim == indexed ? indices : (wh_dims_t){dim, 1};
    wh_dims_equal(site, source, (wh_dims_t){next, source.rank});
    next += source.rank;
  }
}

// Ties all axes of `other` but the indexed one to the first operand's, and gives that one.
static wh_dim_t tie_other_axes(wh_site_t *site, wh_dims_t other) {
  wh_dims_t table = wh_site_operand(site, 0);
  wh_dim_t indexed = wh_site_spell_axis(site, wh_site_place(site, WH_ROLE_AXES), table, 0);
  wh_dim_indexed(site, indexed, indices_position(site->row));
  wh_dim_t along = 0;
  for (size_t i = 0; other.rank && i < table.rank; i++) {
    wh_dim_t dim = wh_dim_at(site, other, (int64_t)i);
    if (table.first + i == indexed) {
      wh_dim_keep_axis(site, along = dim);
    } else {
      wh_dim_equal(site, table.first + i, dim);
    }
  }
  return along;
}

static void gather_elements_rule(wh_site_t *site) {
  wh_dims_t result = wh_site_result(site, 0);
  wh_dims_equal(site, wh_site_operand(site, indices_position(site->row)), result);
  tie_other_axes(site, result);
}

static void scatter_elements_rule(wh_site_t *site) {
  size_t position = indices_position(site->row);
  wh_dims_t indices = wh_site_operand(site, position);
  wh_dims_t updates = wh_site_operand(site, position + 1);
  wh_rule_like_first(site);
  if (updates.is_shaped) wh_dims_equal(site, indices, updates);
  tie_other_axes(site, indices);
}

static void scatter_slices_rule(wh_site_t *site) {
  wh_dims_t indices = wh_site_operand(site, 2);
  wh_rule_like_first(site);
  wh_dim_t along = tie_other_axes(site, wh_site_operand(site, 3));
  if (along) wh_dim_equal(site, wh_dim_at(site, indices, 0), along);
}

// The table is read as one row.
static void take_flat_rule(wh_site_t *site) {
  wh_dims_equal(site, wh_site_operand(site, 1), wh_site_result(site, 0));
}

// Only the indices' size along the axis is free.
static void take_along_dim_rule(wh_site_t *site) {
  int64_t axis = wh_site_int(site, "#2", 0);
  if (!wh_site_require(site, wh_site_has(site, "#2"))) return;
  wh_dim_follow(site, wh_dim_at(site, wh_site_operand(site, 1), axis),
                wh_dim_at(site, wh_site_result(site, 0), axis));
}

static void put_rule(wh_site_t *site) {
  wh_dims_equal(site, wh_site_operand(site, 1), wh_site_operand(site, 2));
}

// Only the axes after the first two, which are the batch and the time, are free.
static void reverse_sequence_rule(wh_site_t *site) {
  wh_dims_t input = wh_site_operand(site, 0);
  wh_dims_follow(site, input, 2, wh_site_result(site, 0), 2, input.rank - 2);
}

// Only the batch is free.
static void tensor_scatter_rule(wh_site_t *site) {
  wh_dims_t result = wh_site_result(site, 0);
  for (size_t i = 0; i < site->op->operands.count; i++) {
    if (wh_site_operand(site, i).is_shaped)
      wh_dims_follow(site, wh_site_operand(site, i), 0, result, 0, 1);
  }
}

// Gathers.

typedef struct {
  wh_tensor_t *table;  // At least a vector, and perhaps packed.
  size_t axis;
  wh_tensor_t *indices;
} along_t;

// PyTorch takes a scalar for a vector of one element. ONNX does not.
static wh_tensor_t *as_vector(wh_call_t *call, wh_tensor_t *x) {
  WH_REQUIRE(call, x->shape.rank || !wh_is_onnx(call), "has a scalar where it needs an axis");
  return wh_at_least_rank(call, x, 1);
}

// Only ONNX lets these indices count from the end.
static along_t read_along(wh_call_t *call) {
  along_t along = {as_vector(call, wh_operand_packed(call, 0))};
  along.axis = wh_axis_from(call, wh_place(call, WH_ROLE_AXES), along.table->shape.rank, 0);
  along.indices = wh_index_wrap(call, wh_operand(call, indices_position(call->row)),
                                wh_is_onnx(call) ? along.table->shape.dims[along.axis] : 0);
  return along;
}

static void take(wh_call_t *call) {
  along_t along = read_along(call);
  wh_give(call, wh_take_along(call, along.table, along.axis, along.indices, NULL));
}

static void index_select(wh_call_t *call) {
  along_t along = read_along(call);
  wh_tensor_t *indices = wh_flatten(call, along.indices);
  wh_tensor_t *result = wh_take_along(call, along.table, along.axis, indices, NULL);
  bool is_scalar = wh_operand_packed(call, 0)->shape.rank == 0;
  wh_give(call, is_scalar ? wh_reshape(call, result, WH_SCALAR) : result);
}

static wh_tensor_t *element_positions(wh_call_t *call, along_t along) {
  return wh_element_positions(call, along.table->shape, along.axis, as_vector(call, along.indices));
}

static void gather_elements(wh_call_t *call) {
  along_t along = read_along(call);
  wh_tensor_t *result = wh_take(call, along.table, element_positions(call, along), NULL);
  wh_give(call, wh_reshape(call, result, along.indices->shape));
}

static void take_flat(wh_call_t *call) {
  wh_tensor_t *table = wh_operand_packed(call, 0);
  wh_give(call, wh_take(call, table, wh_index_wrap(call, wh_operand(call, 1), table->count), NULL));
}

// The two broadcast against each other along the other axes.
static void take_along_dim(wh_call_t *call) {
  wh_tensor_t *table = wh_operand(call, 0);
  wh_tensor_t *indices = wh_operand(call, 1);
  if (!wh_has(call, "#2") || table->shape.rank == 0) {
    table = wh_flatten(call, table);
    if (!wh_has(call, "#2")) indices = wh_flatten(call, indices);
  }
  size_t axis = wh_axis_from(call, "#2", table->shape.rank, 0);
  wh_tensors_t along = wh_iotas(call, table->shape);
  along.items[axis] = wh_index_wrap(call, indices, table->shape.dims[axis]);
  wh_give(call, wh_take(call, table, wh_positions(call, table->shape, along), NULL));
}

static void reverse_sequence(wh_call_t *call) {
  wh_tensor_t *x = wh_operand(call, 0);
  size_t rank = x->shape.rank;
  size_t batch = wh_axis_from(call, "batch_axis", rank, 1);
  size_t time = wh_axis_from(call, "time_axis", rank, 0);
  WH_REQUIRE(call, batch + time == 1, "needs its batch and time on the first two axes");
  wh_tensor_t *lengths = wh_index_copy(call, wh_operand(call, 1));
  lengths = wh_reshape(call, lengths, wh_iota(call, rank, batch, x->shape.dims[batch])->shape);
  wh_tensor_t *steps = wh_iota(call, rank, time, x->shape.dims[time]);
  wh_tensor_t *mirrored = wh_sub(call, wh_sub(call, lengths, steps), wh_integer(call, 1));
  wh_tensor_t *indices = wh_select(call, wh_less(call, steps, lengths), mirrored, steps);
  indices = wh_broadcast(call, indices, x->shape);
  wh_give(call, wh_take(call, x, wh_element_positions(call, x->shape, time, indices), NULL));
}

// Scatters. The row's variant says how updates combine.

static void scatter_elements(wh_call_t *call) {
  along_t along = read_along(call);
  wh_tensor_t *positions = element_positions(call, along);
  wh_tensor_t *updates = wh_operand(call, indices_position(call->row) + 1);
  WH_REQUIRE(call, !wh_is_onnx(call) || wh_shape_equal(updates->shape, positions->shape),
             "has updates and indices of different shapes");
  if (positions->count == 0) {
    updates = wh_integer(call, 0);
  } else if (updates->shape.rank == positions->shape.rank) {
    // aten's updates may be larger than the indices.
    for (size_t i = 0; i < positions->shape.rank; i++)
      updates = wh_slice(call, updates, i, 0, positions->shape.dims[i], 1);
  }
  wh_give(call, wh_update(call, call->row->variant.update, positions, updates));
}

static wh_tensor_t *slice_positions(wh_call_t *call, along_t along) {
  wh_shape_t shape = along.table->shape;
  wh_tensor_t *indices = wh_flatten(call, along.indices);
  indices = wh_append_axes(call, indices, shape.rank - 1 - along.axis);
  wh_shape_t updated = shape;
  updated.dims[along.axis] = indices->count;
  return wh_element_positions(call, shape, along.axis, wh_broadcast(call, indices, updated));
}

static void scatter_slices(wh_call_t *call) {
  wh_tensor_t *positions = slice_positions(call, read_along(call));
  wh_give(call, wh_update(call, call->row->variant.update, positions, wh_operand(call, 3)));
}

static void index_add(wh_call_t *call) {
  wh_tensor_t *updates = wh_operand(call, 3);
  updates = wh_mul(call, updates, wh_promote(call, wh_operand(call, 4), updates->element));
  wh_give(call, wh_update(call, call->row->variant.update, slice_positions(call, read_along(call)),
                          updates));
}

static void index_fill(wh_call_t *call) {
  along_t along = read_along(call);
  along.indices = wh_index_wrap(call, along.indices, along.table->shape.dims[along.axis]);
  wh_give(call, wh_update(call, call->row->variant.update, slice_positions(call, along),
                          wh_operand(call, 3)));
}

static void put(wh_call_t *call) {
  wh_tensor_t *target = wh_operand(call, 0);
  wh_scatter_t scatter = {wh_index_wrap(call, wh_operand(call, 1), target->count),
                          .function = wh_int_from(call, "#3", 0) ? &wh_fn_add : NULL};
  wh_tensor_t *updates = wh_reshape(call, wh_operand(call, 2), scatter.positions->shape);
  wh_give(call, wh_scatter(call, &scatter, target, updates));
}

// Writes each batch's update into a cache, from that batch's own index on.
static void tensor_scatter(wh_call_t *call) {
  wh_tensor_t *cache = wh_operand(call, 0);
  wh_tensor_t *updates = wh_operand(call, 1);
  size_t rank = updates->shape.rank;
  size_t axis = wh_axis_from(call, "axis", rank, -2);
  WH_REQUIRE(call, axis > 0 && cache->shape.rank == rank, "needs a batch axis and a sequence axis");
  wh_tensor_t *indices = wh_iota(call, rank, axis, updates->shape.dims[axis]);
  if (wh_has(call, "#2")) {
    wh_tensor_t *starts = wh_index_copy(call, wh_operand(call, 2));
    indices = wh_add(call, indices, wh_append_axes(call, starts, rank - 1));
  }
  if (wh_choice_from(call, "mode", "linear|circular")) {
    wh_tensor_t *size = wh_integer(call, cache->shape.dims[axis]);
    indices = wh_sub(call, indices, wh_mul(call, wh_div(call, indices, size), size));
  }
  indices = wh_broadcast(call, indices, updates->shape);
  wh_scatter_t scatter = {wh_element_positions(call, cache->shape, axis, indices)};
  wh_give(call, wh_scatter(call, &scatter, cache, updates));
}

static const wh_update_t replaces = {0};
static const wh_update_t adds = {.function = &wh_fn_add};
static const wh_update_t by_attribute = {.name_place = "reduction"};
static const wh_update_t by_operand = {.name_place = "#4", .includes_self_place = "#5"};

// clang-format off
static const wh_op_argument_t onnx_gather_arguments[] = {
    {"#0", WH_ROLE_DATA, WH_KIND_TENSOR}, {"#1", WH_ROLE_INDICES, WH_KIND_TENSOR},
    {"axis", WH_ROLE_AXES, WH_KIND_INT, .is_optional = true}, {0}};
static const wh_op_argument_t onnx_scatter_arguments[] = {
    {"#1", WH_ROLE_INDICES}, {"axis", WH_ROLE_AXES}, {0}};
static const wh_op_argument_t aten_gather_arguments[] = {
    {"#0", WH_ROLE_DATA, WH_KIND_TENSOR}, {"#1", WH_ROLE_AXES, WH_KIND_INT},
    {"#2", WH_ROLE_INDICES, WH_KIND_TENSOR}, {"#3", WH_ROLE_OPTION, WH_KIND_BOOL}, {0}};
static const wh_op_argument_t aten_index_add_arguments[] = {
    {"#0", WH_ROLE_DATA, WH_KIND_TENSOR}, {"#1", WH_ROLE_AXES, WH_KIND_INT},
    {"#2", WH_ROLE_INDICES, WH_KIND_TENSOR}, {"#3", WH_ROLE_DATA, WH_KIND_TENSOR},
    {"#4", WH_ROLE_COEFFICIENT, WH_KIND_NUMBER}, {0}};
static const wh_op_argument_t aten_index_copy_arguments[] = {
    {"#0", WH_ROLE_DATA, WH_KIND_TENSOR}, {"#1", WH_ROLE_AXES, WH_KIND_INT},
    {"#2", WH_ROLE_INDICES, WH_KIND_TENSOR}, {"#3", WH_ROLE_DATA, WH_KIND_TENSOR}, {0}};
static const wh_op_argument_t aten_index_fill_int_scalar_arguments[] = {
    {"#0", WH_ROLE_DATA, WH_KIND_TENSOR}, {"#1", WH_ROLE_AXES, WH_KIND_INT},
    {"#2", WH_ROLE_INDICES, WH_KIND_TENSOR}, {"#3", WH_ROLE_VALUE, WH_KIND_NUMBER}, {0}};
static const wh_op_argument_t aten_index_reduce_arguments[] = {
    {"#1", WH_ROLE_AXES}, {"#2", WH_ROLE_INDICES}, {0}};
static const wh_op_argument_t aten_index_select_arguments[] = {
    {"#0", WH_ROLE_DATA, WH_KIND_TENSOR}, {"#1", WH_ROLE_AXES, WH_KIND_INT},
    {"#2", WH_ROLE_INDICES, WH_KIND_TENSOR}, {0}};
static const wh_op_argument_t aten_put_arguments[] = {
    {"#0", WH_ROLE_DATA, WH_KIND_TENSOR}, {"#1", WH_ROLE_INDICES, WH_KIND_TENSOR},
    {"#2", WH_ROLE_DATA, WH_KIND_TENSOR}, {"#3", WH_ROLE_OPTION, WH_KIND_BOOL}, {0}};
static const wh_op_argument_t aten_take_arguments[] = {
    {"#0", WH_ROLE_DATA, WH_KIND_TENSOR}, {"#1", WH_ROLE_INDICES, WH_KIND_TENSOR}, {0}};
static const wh_op_argument_t aten_take_along_dim_arguments[] = {
    {"#0", WH_ROLE_DATA, WH_KIND_TENSOR}, {"#1", WH_ROLE_INDICES, WH_KIND_TENSOR},
    {"#2", WH_ROLE_AXES, WH_KIND_INT, .is_optional = true}, {0}};

const wh_op_row_t wh_along_axis_ops[] = {
    {"onnx.Gather", .kernel = take, .shape_rule = take_rule, .retyping = WH_TYPES_FLOATS,
     .elements = WH_OF_ALL, .arguments = onnx_gather_arguments},
    {"onnx.GatherElements", .kernel = gather_elements, .shape_rule = gather_elements_rule,
     .retyping = WH_TYPES_FLOATS, .elements = WH_OF_ALL, .arguments = onnx_gather_arguments},
    {"onnx.ReverseSequence", .kernel = reverse_sequence, .shape_rule = reverse_sequence_rule,
     .retyping = WH_TYPES_FLOATS},
    {"onnx.Scatter", .kernel = scatter_elements, .variant.update = &replaces,
     .shape_rule = scatter_elements_rule, .retyping = WH_TYPES_FLOATS,
     .arguments = onnx_scatter_arguments},
    {"onnx.ScatterElements", .kernel = scatter_elements, .variant.update = &by_attribute,
     .error_model = WH_DOT_PRODUCT, .shape_rule = scatter_elements_rule,
     .retyping = WH_TYPES_FLOATS, .arguments = onnx_scatter_arguments},
    {"onnx.TensorScatter", .kernel = tensor_scatter, .shape_rule = tensor_scatter_rule,
     .retyping = WH_TYPES_FLOATS},
    // An embedding has no axis to find, and its other operands only concern gradients.
    {"torch.aten.embedding", .kernel = take, .shape_rule = take_rule, .retyping = WH_TYPES_FLOATS,
     .arguments = WH_ARGUMENTS({"#1", WH_ROLE_INDICES})},
    {"torch.aten.gather", .kernel = gather_elements, .shape_rule = gather_elements_rule,
     .retyping = WH_TYPES_FLOATS, .elements = WH_OF_TORCH_ALL, .arguments = aten_gather_arguments},
    {"torch.aten.index_add", .kernel = index_add, .variant.update = &adds,
     .error_model = WH_DOT_PRODUCT, .shape_rule = scatter_slices_rule, .retyping = WH_TYPES_FLOATS,
     .elements = WH_OF_TORCH_ALL, .arguments = aten_index_add_arguments},
    {"torch.aten.index_copy", .kernel = scatter_slices, .variant.update = &replaces,
     .shape_rule = scatter_slices_rule, .retyping = WH_TYPES_FLOATS, .elements = WH_OF_TORCH_ALL,
     .arguments = aten_index_copy_arguments},
    {"torch.aten.index_fill.int_Scalar", .kernel = index_fill, .variant.update = &replaces,
     .shape_rule = scatter_slices_rule, .retyping = WH_TYPES_FLOATS, .elements = WH_OF_TORCH_ALL,
     .arguments = aten_index_fill_int_scalar_arguments},
    {"torch.aten.index_fill.int_Tensor", .kernel = index_fill, .variant.update = &replaces,
     .shape_rule = scatter_slices_rule, .retyping = WH_TYPES_FLOATS, .elements = WH_OF_TORCH_ALL,
     .arguments = aten_index_copy_arguments},
    {"torch.aten.index_reduce", .kernel = scatter_slices, .variant.update = &by_operand,
     .error_model = WH_DOT_PRODUCT, .shape_rule = scatter_slices_rule, .retyping = WH_TYPES_FLOATS,
     .arguments = aten_index_reduce_arguments},
    {"torch.aten.index_select", .kernel = index_select, .shape_rule = take_rule,
     .retyping = WH_TYPES_FLOATS, .elements = WH_OF_ALL, .arguments = aten_index_select_arguments},
    {"torch.aten.put", .kernel = put, .error_model = WH_DOT_PRODUCT, .shape_rule = put_rule,
     .retyping = WH_TYPES_FLOATS, .elements = WH_OF_TORCH_ALL, .arguments = aten_put_arguments},
    {"torch.aten.scatter.reduce", .kernel = scatter_elements, .variant.update = &by_operand,
     .error_model = WH_DOT_PRODUCT, .shape_rule = scatter_elements_rule,
     .retyping = WH_TYPES_FLOATS, .arguments = aten_index_reduce_arguments},
    {"torch.aten.scatter.src", .kernel = scatter_elements, .variant.update = &replaces,
     .shape_rule = scatter_elements_rule, .retyping = WH_TYPES_FLOATS, .elements = WH_OF_TORCH_ALL,
     .arguments = aten_index_copy_arguments},
    {"torch.aten.scatter.value", .kernel = scatter_elements, .variant.update = &replaces,
     .shape_rule = scatter_elements_rule, .retyping = WH_TYPES_FLOATS, .elements = WH_OF_TORCH_ALL,
     .arguments = aten_index_fill_int_scalar_arguments},
    {"torch.aten.scatter.value_reduce", .kernel = scatter_elements, .variant.update = &by_operand,
     .error_model = WH_DOT_PRODUCT, .shape_rule = scatter_elements_rule,
     .retyping = WH_TYPES_FLOATS, .arguments = aten_index_reduce_arguments},
    {"torch.aten.scatter_add", .kernel = scatter_elements, .variant.update = &adds,
     .error_model = WH_DOT_PRODUCT, .shape_rule = scatter_elements_rule,
     .retyping = WH_TYPES_FLOATS, .elements = WH_OF_TORCH_ALL,
     .arguments = aten_index_copy_arguments},
    {"torch.aten.scatter_reduce.two", .kernel = scatter_elements, .variant.update = &by_operand,
     .error_model = WH_DOT_PRODUCT, .shape_rule = scatter_elements_rule,
     .retyping = WH_TYPES_FLOATS, .arguments = aten_index_reduce_arguments},
    {"torch.aten.take", .kernel = take_flat, .shape_rule = take_flat_rule,
     .retyping = WH_TYPES_FLOATS, .elements = WH_OF_TORCH_ALL, .arguments = aten_take_arguments},
    {"torch.aten.take_along_dim", .kernel = take_along_dim, .shape_rule = take_along_dim_rule,
     .retyping = WH_TYPES_FLOATS, .elements = WH_OF_TORCH_ALL,
     .arguments = aten_take_along_dim_arguments},
    {0},
};
// clang-format on
