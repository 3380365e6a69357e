// oracle/ops/structured/nest.c: a loop nest's iterations, its operands' views, and its body.
#include "oracle/ops/structured/nest.h"

#include <inttypes.h>

wh_axes_t wh_tile_varying(const wh_tile_t *tile) {
  wh_axes_t varying = 0;
  for (size_t loop = 0; loop < tile->sizes.rank; loop++) {
    if (tile->sizes.dims[loop] > 1) varying |= WH_AXIS(loop);
  }
  return varying;
}

wh_tensor_t *wh_tile_counter(wh_call_t *call, const wh_tile_t *tile, size_t loop) {
  wh_tensor_t *steps = wh_iota(call, tile->sizes.rank, loop, tile->sizes.dims[loop]);
  return wh_add(call, steps, wh_integer(call, tile->starts[loop]));
}

// Operands.

wh_axes_t wh_nest_loops_of(const wh_nest_t *nest, size_t operand) {
  const wh_affine_map_t *map = &nest->maps[operand];
  wh_axes_t loops = 0;
  for (size_t i = 0; i < map->results.count; i++)
    loops |= wh_affine_variables(map->results.items[i]);
  return loops;
}

// Of the loops in one index, as in `d0 * 2 + d1`, only one can run at once: the longest.
static wh_axes_t longest_loop(const wh_tile_t *tile, const wh_affine_t *index) {
  wh_linear_t linear;
  if (!wh_affine_as_linear(index, tile->starts, wh_tile_varying(tile), &linear)) return 0;
  wh_axes_t longest = 0;
  int64_t size = 0;
  for (size_t loop = 0; loop < tile->sizes.rank; loop++) {
    if (!linear.factors[loop] || tile->sizes.dims[loop] <= size) continue;
    size = tile->sizes.dims[loop];
    longest = WH_AXIS(loop);
  }
  return longest;
}

wh_axes_t wh_nest_parallel_loops(const wh_nest_t *nest, size_t operand) {
  const wh_affine_map_t *map = &nest->maps[operand];
  wh_axes_t parallel = wh_nest_loops_of(nest, operand) & wh_tile_varying(&nest->whole);
  for (size_t i = 0; i < map->results.count; i++) {
    const wh_affine_t *index = map->results.items[i];
    parallel &= ~wh_affine_variables(index) | longest_loop(&nest->whole, index);
  }
  return parallel;
}

static void require_inside(const wh_nest_t *nest, size_t operand, size_t axis,
                           const wh_tile_t *tile, const wh_linear_t *index) {
  double least = (double)index->constant;
  double greatest = least;
  for (size_t loop = 0; loop < tile->sizes.rank; loop++) {
    double reach = (double)index->factors[loop] * (double)(tile->sizes.dims[loop] - 1);
    *(reach < 0 ? &least : &greatest) += reach;
  }
  int64_t size = nest->operands.items[operand]->shape.dims[axis];
  if (least >= 0 && greatest < (double)size) return;
  wh_trap_for(nest->call, WH_REASON_INDEX,
              "reaches index %.0f on axis %zu of operand %zu, whose size is %" PRId64,
              least < 0 ? least : greatest, axis, operand, size);
}

// False if the operand's map is not linear on `tile`.
static bool find_layout(const wh_nest_t *nest, size_t operand, const wh_tile_t *tile,
                        wh_layout_t *out_layout) {
  wh_layout_t stored = wh_layout_row_major(nest->operands.items[operand]->shape);
  *out_layout = (wh_layout_t){.shape.rank = tile->sizes.rank};
  for (size_t loop = 0; loop < tile->sizes.rank; loop++) out_layout->shape.dims[loop] = 1;
  for (size_t axis = 0; axis < stored.shape.rank; axis++) {
    wh_linear_t index;
    if (!wh_affine_as_linear(nest->maps[operand].results.items[axis], tile->starts,
                             wh_tile_varying(tile), &index))
      return false;
    require_inside(nest, operand, axis, tile, &index);
    out_layout->offset += index.constant * stored.strides[axis];
    for (size_t loop = 0; loop < tile->sizes.rank; loop++) {
      out_layout->strides[loop] += index.factors[loop] * stored.strides[axis];
      if (index.factors[loop]) out_layout->shape.dims[loop] = tile->sizes.dims[loop];
    }
  }
  return true;
}

// A value from outside the body is a scalar.
static wh_tensor_t *in_loop_space(const wh_nest_t *nest, wh_tensor_t *x) {
  size_t loops = nest->whole.sizes.rank;
  if (x->shape.rank == loops) return x;
  WH_REQUIRE(nest->call, !x->shape.rank, "yields a tensor from its body");
  return wh_unsqueeze(nest->call, x, WH_AXES(0, loops));
}

wh_tensor_t *wh_nest_read(const wh_nest_t *nest, size_t operand, const wh_tile_t *tile) {
  wh_call_t *call = nest->call;
  wh_tensor_t *x = nest->operands.items[operand];
  wh_layout_t layout;
  if (find_layout(nest, operand, tile, &layout)) return wh_view(call, x, layout);
  wh_tensors_t counters = {0};
  for (size_t loop = 0; loop < tile->sizes.rank; loop++)
    WH_PUSH(call->arena, counters, wh_tile_counter(call, tile, loop));
  wh_tensors_t indices = wh_affine_apply(call, nest->maps[operand], counters);
  return in_loop_space(nest, wh_take(call, x, wh_positions(call, x->shape, indices), NULL));
}

// The axes from the longest stride to the shortest. Empty if one runs backwards.
static wh_ints_t storage_order(wh_call_t *call, const wh_layout_t *layout) {
  wh_ints_t order = {0};
  for (size_t axis = 0; axis < layout->shape.rank; axis++) {
    if (layout->strides[axis] < 0) return (wh_ints_t){0};
    WH_PUSH(call->arena, order, 0);
    size_t at = axis;
    for (; at && layout->strides[order.items[at - 1]] < layout->strides[axis]; at--)
      order.items[at] = order.items[at - 1];
    order.items[at] = (int64_t)axis;
  }
  return order;
}

wh_tensor_t *wh_nest_write(const wh_nest_t *nest, size_t operand, const wh_tile_t *tile,
                           wh_tensor_t *value) {
  wh_call_t *call = nest->call;
  wh_tensor_t *output = nest->operands.items[operand];
  WH_REQUIRE(call, value->element == output->element, "yields %s for an output of %s",
             value->element->name, output->element->name);
  wh_layout_t layout;
  if (!find_layout(nest, operand, tile, &layout)) wh_trap(call, "has no place for an output");
  wh_ints_t order = storage_order(call, &layout);
  if (wh_shape_count(layout.shape) != output->count || order.count != layout.shape.rank)
    return wh_overwrite(call, output, layout, value);
  // Nothing of the old output is left, so it is never touched.
  value = wh_permute(call, wh_broadcast(call, value, layout.shape), order);
  return wh_reshape(call, value, output->shape);
}

// The body.

// `is_needed` has an entry for each op from the nest's own to its end.
static void note_use(const wh_nest_t *nest, const wh_value_t *value, bool *is_needed,
                     wh_nest_part_t *part) {
  const wh_block_t *block = nest->body->blocks.items[0];
  if (wh_value_block(value) != block) return;
  if (value->producer) is_needed[value->producer->index - nest->call->op->index] = true;
  for (size_t i = 0; i < block->arguments.count; i++) {
    if (block->arguments.items[i] != value) continue;
    part->reads[i] = true;
    part->loops |= wh_nest_loops_of(nest, i);
  }
}

static wh_axes_t loop_counted_by(const wh_nest_t *nest, const wh_op_t *op) {
  const char *attr = wh_string_equal(op->name, "linalg.index") ? wh_op_attr(op, "dim") : NULL;
  wh_ints_t loop;
  if (!attr || !wh_attr_read_ints(nest->call->arena, attr, &loop) || loop.count != 1) return 0;
  return WH_AXIS(wh_axis_of(nest->call, loop.items[0], nest->whole.sizes.rank));
}

wh_nest_part_t wh_nest_part(const wh_nest_t *nest, wh_values_t values) {
  wh_call_t *call = nest->call;
  wh_ops_t ops = nest->body->blocks.items[0]->ops;
  wh_nest_part_t part = {values, .reads = WH_NEW(call->arena, bool, nest->operands.count)};
  bool *is_needed = WH_NEW(call->arena, bool, call->op->end - call->op->index);
  for (size_t i = 0; i < values.count; i++) note_use(nest, values.items[i], is_needed, &part);
  for (size_t i = ops.count - 1; i-- > 0;) {
    const wh_op_t *op = ops.items[i];
    // One with no results, such as an assertion, is there for its effect.
    if (!op->results.count) is_needed[op->index - call->op->index] = true;
    if (!is_needed[op->index - call->op->index]) continue;
    for (size_t at = op->index; at < op->end; at++) {
      const wh_op_t *inner = call->module->ops.items[at];
      part.loops |= loop_counted_by(nest, inner);
      for (size_t j = 0; j < inner->operands.count; j++)
        note_use(nest, inner->operands.items[j], is_needed, &part);
    }
  }
  for (size_t i = 0; i < ops.count; i++) {
    if (is_needed[ops.items[i]->index - call->op->index])
      WH_PUSH(call->arena, part.ops, ops.items[i]);
  }
  return part;
}

wh_tensors_t wh_nest_run_part(const wh_nest_t *nest, const wh_nest_part_t *part,
                              const wh_tile_t *tile) {
  wh_call_t *call = nest->call;
  const wh_block_t *block = nest->body->blocks.items[0];
  wh_data_t arguments = {0};
  for (size_t i = 0; i < block->arguments.count; i++) {
    WH_PUSH(call->arena, arguments,
            part->reads[i] ? wh_datum_of(call, wh_nest_read(nest, i, tile)) : wh_datum_none(call));
  }
  const wh_tile_t *outer = call->tile;
  call->tile = tile;
  wh_tensors_t values = wh_run_some_lanes(call, block, arguments, part->ops, part->values);
  call->tile = outer;
  for (size_t i = 0; i < values.count; i++) values.items[i] = in_loop_space(nest, values.items[i]);
  return values;
}

// The whole nest.

// A loop is as long as each axis that it alone indexes.
static wh_shape_t find_loop_sizes(const wh_nest_t *nest) {
  wh_call_t *call = nest->call;
  wh_shape_t sizes = {0};
  while (sizes.rank < nest->maps[0].variable_count) wh_shape_append(call, &sizes, 0);
  wh_axes_t known = 0;
  for (size_t i = 0; i < nest->operands.count; i++) {
    const wh_affine_map_t *map = &nest->maps[i];
    wh_shape_t shape = nest->operands.items[i]->shape;
    WH_REQUIRE(call, map->variable_count == sizes.rank && map->results.count == shape.rank,
               "has a map that does not fit operand %zu", i);
    for (size_t axis = 0; axis < shape.rank; axis++) {
      if (map->results.items[axis]->kind != WH_AFFINE_VARIABLE) continue;
      int64_t loop = map->results.items[axis]->number;
      if (known & WH_AXIS(loop) && sizes.dims[loop] != shape.dims[axis]) {
        wh_trap(call, "has the sizes %" PRId64 " and %" PRId64 " for loop %" PRId64,
                sizes.dims[loop], shape.dims[axis], loop);
      }
      known |= WH_AXIS(loop);
      sizes.dims[loop] = shape.dims[axis];
    }
  }
  WH_REQUIRE(call, known == WH_AXES(0, sizes.rank), "has a loop that no operand gives a size");
  WH_REQUIRE(call, wh_shape_count(sizes) >= 0, "has too many iterations");
  return sizes;
}

// Weights only stay packed in a view if they are row-major, so a transposition of them moves into
// their map.
static wh_tensor_t *untranspose(wh_call_t *call, wh_tensor_t *x, wh_affine_map_t *map) {
  wh_ints_t order = x->packed ? storage_order(call, &x->packed->layout) : (wh_ints_t){0};
  if (!order.count) return x;
  wh_affine_map_t permuted = {map->variable_count};
  for (size_t i = 0; i < order.count; i++)
    WH_PUSH(call->arena, permuted.results, map->results.items[order.items[i]]);
  *map = permuted;
  x = wh_permute(call, x, order);
  return x->packed->array.is_splat || wh_layout_is_row_major(&x->packed->layout)
             ? x
             : wh_unpack(call, x);
}

wh_affine_map_t *wh_nest_spelled_maps(wh_call_t *call) {
  wh_strings_t attrs = wh_attr_items(call, WH_NEST_MAPS);
  WH_REQUIRE(call, attrs.count == call->op->operands.count, "has %zu maps for %zu operands",
             attrs.count, call->op->operands.count);
  wh_affine_map_t *maps = WH_NEW(call->arena, wh_affine_map_t, attrs.count);
  for (size_t i = 0; i < attrs.count; i++) maps[i] = wh_affine_read(call, attrs.items[i]);
  return maps;
}

wh_nest_t wh_nest_of(wh_call_t *call, wh_affine_map_t *maps) {
  const wh_op_t *op = call->op;
  WH_REQUIRE(call, op->operands.count >= WH_MAX(op->results.count, 1), "has too few operands");
  wh_nest_t nest = {call, .input_count = op->operands.count - op->results.count, .maps = maps};
  for (size_t i = 0; i < op->operands.count; i++)
    WH_PUSH(call->arena, nest.operands, wh_operand_packed(call, i));
  nest.whole.sizes = find_loop_sizes(&nest);
  for (size_t i = 0; i < nest.input_count; i++)
    nest.operands.items[i] = untranspose(call, nest.operands.items[i], &maps[i]);
  return nest;
}
