// oracle/eval/take.c: reads the elements of a tensor that indices name.
#include <math.h>
#include <string.h>

#include "oracle/eval/arithmetic.h"
#include "oracle/eval/machine.h"
#include "oracle/eval/movement.h"
#include "oracle/eval/walk.h"

static void add_axis(wh_call_t *call, wh_tensor_t *positions, const wh_tensor_t *indices,
                     int64_t size) {
  WH_REQUIRE(call, indices->element->kind == WH_INTEGER, "has indices of type %s",
             indices->element->name);
  wh_layout_t layout = wh_layout_broadcast(wh_layout_row_major(indices->shape), positions->shape);
  for (wh_walk_t walk = wh_walk_start(&layout, 1); walk.length; wh_walk_next(&walk)) {
    for (int64_t i = 0; i < walk.length; i++) {
      int64_t index = indices->ints[wh_walk_at(&walk, 0, i)];
      int64_t *position = &positions->ints[walk.done + i];
      *position = *position < 0 || index < 0 || index >= size ? -1 : *position * size + index;
      wh_doubt_t doubt = wh_doubt_at(indices, wh_walk_at(&walk, 0, i));
      if (doubt != 0) wh_doubt_add(call, positions, walk.done + i, doubt < 0 ? doubt : INFINITY);
    }
  }
}

wh_tensor_t *wh_positions(wh_call_t *call, wh_shape_t shape, wh_tensors_t indices) {
  WH_REQUIRE(call, indices.count == shape.rank, "has %zu indices for a tensor of rank %zu",
             indices.count, shape.rank);
  WH_REQUIRE(call, wh_shape_count(shape) >= 0, "has a size that overflows");
  wh_shape_t common = WH_SCALAR;
  for (size_t axis = 0; axis < shape.rank; axis++)
    common = wh_broadcast_shapes(call, common, indices.items[axis]->shape);
  wh_tensor_t *positions = wh_tensor_new(call, WH_I64, common);
  for (size_t axis = 0; axis < shape.rank; axis++)
    add_axis(call, positions, wh_unpack(call, indices.items[axis]), shape.dims[axis]);
  return positions;
}

static void take_packed(const wh_packed_t *packed, int64_t position, wh_tensor_t *fresh,
                        int64_t to) {
  const wh_layout_t *layout = &packed->layout;
  int64_t from = layout->offset;
  for (size_t axis = layout->shape.rank; axis-- > 0;) {
    from += position % layout->shape.dims[axis] * layout->strides[axis];
    position /= layout->shape.dims[axis];
  }
  if (fresh->element->kind == WH_INTEGER) {
    fresh->ints[to] = wh_array_int(&packed->array, from);
  } else {
    fresh->reals[to] = wh_array_real(&packed->array, from);
  }
}

wh_tensor_t *wh_take(wh_call_t *call, wh_tensor_t *x, wh_tensor_t *positions, wh_tensor_t *fill) {
  WH_REQUIRE(call, positions->element->kind == WH_INTEGER, "has indices of type %s",
             positions->element->name);
  positions = wh_unpack(call, positions);
  if (x->element->part || positions->count >= x->count) x = wh_unpack(call, x);
  fill = fill ? wh_unpack(call, wh_promote(call, wh_reshape(call, fill, WH_SCALAR), x->element))
              : wh_undefined_for(call, WH_REASON_INDEX, x->element, WH_SCALAR,
                                 "has an index that is out of range");
  wh_tensor_t *result = wh_tensor_blank(call, x->element, positions->shape);
  for (int64_t i = 0; i < result->count; i++) {
    int64_t position = positions->ints[i];
    if (position < 0 || position >= x->count) {
      wh_element_copy(call, result, i, fill, 0);
    } else if (x->packed) {
      take_packed(x->packed, position, result, i);
    } else {
      wh_element_copy(call, result, i, x, position);
    }
    wh_doubt_t doubt = wh_doubt_at(positions, i);
    if (doubt != 0) wh_tensor_doubts(call, result)[i] = doubt < 0 ? doubt : INFINITY;
  }
  return result;
}

// For the windows of a convolution, say: plain numbers, each row of which is read at `indices`.
static wh_tensor_t *take_from_rows(wh_call_t *call, const wh_tensor_t *x, int64_t size,
                                   const wh_tensor_t *indices, int64_t fill, wh_shape_t shape) {
  wh_tensor_t *result = wh_tensor_blank(call, x->element, shape);
  const int64_t *restrict at = indices->ints;
  int64_t count = indices->count;
  const int64_t *row = x->ints;
  for (int64_t *to = result->ints; to < result->ints + result->count; to += count, row += size) {
    for (int64_t i = 0; i < count; i++)
      memcpy(to + i, (uint64_t)at[i] < (uint64_t)size ? row + at[i] : &fill, sizeof fill);
  }
  return result;
}

static bool is_plain(const wh_tensor_t *x) {
  return x && !x->packed && !x->doubts && !x->element->part;
}

wh_tensor_t *wh_take_along(wh_call_t *call, wh_tensor_t *x, size_t axis, wh_tensor_t *indices,
                           wh_tensor_t *fill) {
  size_t rank = x->shape.rank;
  WH_REQUIRE(call, axis < rank, "indexes axis %zu of a tensor of rank %zu", axis, rank);
  wh_shape_t shape = {0};
  for (size_t i = 0; i < rank; i++) {
    if (i != axis) wh_shape_append(call, &shape, x->shape.dims[i]);
    for (size_t j = 0; i == axis && j < indices->shape.rank; j++)
      wh_shape_append(call, &shape, indices->shape.dims[j]);
  }
  int64_t outer = wh_shape_count_along(x->shape, WH_AXES(0, axis));
  int64_t inner = wh_shape_count_along(x->shape, WH_AXES(axis + 1, rank));
  if (wh_shape_count(shape) <= 0) return wh_tensor_new(call, x->element, shape);
  if (inner == 1 && is_plain(x) && is_plain(indices) && indices->element->kind == WH_INTEGER &&
      is_plain(fill) && fill->element == x->element && fill->count == 1)
    return take_from_rows(call, x, x->shape.dims[axis], indices, fill->ints[0], shape);
  wh_tensor_t *positions =
      wh_positions(call, WH_SHAPE(outer, x->shape.dims[axis], inner),
                   WH_TENSORS(wh_iota(call, 3, 0, outer),
                              wh_reshape(call, indices, WH_SHAPE(1, indices->count, 1)),
                              wh_iota(call, 3, 2, inner)));
  return wh_reshape(call, wh_take(call, x, positions, fill), shape);
}
