// oracle/ops/common/tensors.c: small tensors, and everyday changes of shape.
#include "oracle/ops/common/tensors.h"

wh_tensor_t *wh_zero_of(wh_call_t *call, const wh_element_t *element) {
  return wh_tensor_new(call, element, WH_SCALAR);
}

wh_tensor_t *wh_truth(wh_call_t *call, bool truth) {
  return wh_cast(call, wh_integer(call, truth), WH_BOOL);
}

wh_tensors_t wh_iotas(wh_call_t *call, wh_shape_t shape) {
  wh_tensors_t iotas = {0};
  for (size_t axis = 0; axis < shape.rank; axis++)
    WH_PUSH(call->arena, iotas, wh_iota(call, shape.rank, axis, shape.dims[axis]));
  return iotas;
}

wh_tensor_t *wh_of_rank(wh_call_t *call, wh_tensor_t *x, size_t rank) {
  WH_REQUIRE(call, x->shape.rank == rank, "has a tensor of rank %zu where it needs rank %zu",
             x->shape.rank, rank);
  return x;
}

wh_tensor_t *wh_scalar_of(wh_call_t *call, wh_tensor_t *x) {
  WH_REQUIRE(call, x && x->count == 1, "needs a value of one element");
  return wh_reshape(call, x, WH_SCALAR);
}

wh_tensor_t *wh_flatten(wh_call_t *call, wh_tensor_t *x) {
  return wh_reshape(call, x, WH_SHAPE(x->count));
}

wh_tensor_t *wh_as_matrix(wh_call_t *call, wh_tensor_t *x, size_t cut) {
  int64_t rows = wh_shape_count_along(x->shape, WH_AXES(0, cut));
  return wh_reshape(call, x, WH_SHAPE(rows, wh_shape_count_along(x->shape, ~WH_AXES(0, cut))));
}

wh_tensor_t *wh_at_least_rank(wh_call_t *call, wh_tensor_t *x, size_t rank) {
  WH_REQUIRE(call, rank <= WH_MAX_RANK, "has more than %d dimensions", WH_MAX_RANK);
  return rank > x->shape.rank ? wh_unsqueeze(call, x, WH_AXES(0, rank - x->shape.rank)) : x;
}

wh_tensor_t *wh_append_axes(wh_call_t *call, wh_tensor_t *x, size_t count) {
  wh_shape_t shape = x->shape;
  for (size_t i = 0; i < count; i++) wh_shape_append(call, &shape, 1);
  return wh_reshape(call, x, shape);
}

wh_tensor_t *wh_transposed(wh_call_t *call, wh_tensor_t *x) {
  WH_REQUIRE(call, x->shape.rank >= 2, "needs a matrix");
  return wh_move_axis(call, x, x->shape.rank - 1, x->shape.rank - 2);
}

wh_tensor_t *wh_item_at(wh_call_t *call, wh_tensor_t *x, size_t axis, int64_t index) {
  return wh_squeeze(call, wh_slice(call, x, axis, index, 1, 1), WH_AXIS(axis));
}

wh_tensor_t *wh_flip(wh_call_t *call, wh_tensor_t *x, wh_axes_t axes) {
  for (size_t axis = 0; axis < x->shape.rank; axis++) {
    int64_t size = x->shape.dims[axis];
    if ((axes & WH_AXIS(axis)) && size > 1) x = wh_slice(call, x, axis, size - 1, size, -1);
  }
  return x;
}

wh_tensor_t *wh_per_axis(wh_call_t *call, wh_tensor_t *parameter, size_t rank, size_t axis) {
  if (!parameter) return NULL;
  if (parameter->count == 1) return wh_reshape(call, parameter, WH_SCALAR);
  WH_REQUIRE(call, parameter->shape.rank == 1 && axis < rank,
             "needs one parameter, or a vector of them along an axis");
  return wh_unsqueeze(call, parameter, WH_AXES(0, rank) & ~WH_AXIS(axis));
}
