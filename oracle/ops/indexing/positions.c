// oracle/ops/indexing/positions.c: turns each dialect's indices into row-major positions.
#include "oracle/ops/indexing/positions.h"

#include "oracle/ops/common/sizes.h"
#include "oracle/ops/common/tensors.h"

wh_tensor_t *wh_index_copy(wh_call_t *call, wh_tensor_t *indices) {
  WH_REQUIRE(call, indices->element->kind == WH_INTEGER, "has indices of type %s",
             indices->element->name);
  wh_tensor_t *copy = wh_tensor_copy(call, indices);
  copy->element = WH_I64;
  for (int64_t i = 0; indices->element->is_unsigned && i < copy->count; i++) {
    if (copy->ints[i] < 0) copy->ints[i] = INT64_MAX;  // The upper half of ui64.
  }
  return copy;
}

wh_tensor_t *wh_index_wrap(wh_call_t *call, wh_tensor_t *indices, int64_t size) {
  wh_tensor_t *copy = wh_index_copy(call, indices);
  for (int64_t i = 0; i < copy->count; i++) {
    if (copy->ints[i] < 0) copy->ints[i] += size;
  }
  return copy;
}

wh_ints_t wh_axis_range(wh_call_t *call, size_t first, size_t count) {
  WH_REQUIRE(call, count <= WH_MAX_RANK, "indexes %zu axes", count);
  wh_ints_t axes = {0};
  for (size_t i = 0; i < count; i++) WH_PUSH(call->arena, axes, (int64_t)(first + i));
  return axes;
}

wh_tensor_t *wh_nonzero(wh_call_t *call, wh_tensor_t *x) {
  wh_tensor_t *mask = wh_decisive(call, wh_cast(call, x, WH_BOOL));
  int64_t count = 0;
  for (int64_t i = 0; i < mask->count; i++) count += mask->ints[i];
  wh_tensor_t *rows = wh_tensor_blank(call, WH_I64, WH_SHAPE(count, (int64_t)x->shape.rank));
  int64_t index[WH_MAX_RANK] = {0};
  int64_t next = 0;
  for (int64_t i = 0; i < mask->count; i++, wh_shape_next(&x->shape, index)) {
    for (size_t axis = 0; mask->ints[i] && axis < x->shape.rank; axis++)
      rows->ints[next++] = index[axis];
  }
  return rows;
}

wh_tensor_t *wh_element_positions(wh_call_t *call, wh_shape_t shape, size_t axis,
                                  wh_tensor_t *indices) {
  // PyTorch checks nothing about indices that are empty.
  if (indices->count == 0) return wh_tensor_new(call, WH_I64, indices->shape);
  WH_REQUIRE(call, indices->shape.rank == shape.rank, "has indices of rank %zu for rank %zu",
             indices->shape.rank, shape.rank);
  wh_tensors_t along = wh_iotas(call, indices->shape);
  if (axis < along.count) along.items[axis] = wh_index_copy(call, indices);
  return wh_positions(call, shape, along);
}

static size_t count_axes(wh_axes_t axes) {
  return (size_t)__builtin_popcount(axes);
}

// Where the windows start along an indexed axis, in the shape of the batch.
static wh_tensor_t *window_starts(wh_call_t *call, const wh_windows_t *windows, size_t axis) {
  wh_shape_t shape = windows->indices->shape;
  size_t last = shape.rank - 1;
  int64_t size = windows->indexed.dims[axis];
  for (size_t i = 0; i < windows->paired_axes.count; i++) {
    if (windows->paired_axes.items[i] != (int64_t)axis) continue;
    size_t batch_axis = (size_t)windows->paired_batch_axes.items[i];
    WH_REQUIRE(call, shape.dims[batch_axis] == size, "has batches of two sizes");
    return wh_iota(call, last, batch_axis, size);
  }
  for (size_t i = 0; i < windows->start_axes.count; i++) {
    if (windows->start_axes.items[i] != (int64_t)axis) continue;
    wh_tensor_t *starts = wh_slice(call, windows->indices, last, (int64_t)i, 1, 1);
    starts = wh_squeeze(call, starts, WH_AXIS(last));
    starts = wh_index_wrap(call, starts, windows->starts == WH_STARTS_WRAP ? size : 0);
    if (windows->starts != WH_STARTS_CLAMP) return starts;
    wh_tensor_t *latest = wh_integer(call, size - windows->sizes.dims[axis]);
    return wh_max(call, wh_min(call, starts, latest), wh_integer(call, 0));
  }
  return wh_append_axes(call, wh_integer(call, 0), last);
}

// Checks that the parts fit together, and gives the rank of the positions.
static size_t check_windows(wh_call_t *call, const wh_windows_t *windows) {
  wh_shape_t indices = windows->indices->shape;
  size_t rank = windows->indexed.rank;
  WH_REQUIRE(call,
             indices.rank && indices.dims[indices.rank - 1] == (int64_t)windows->start_axes.count,
             "needs vectors of %zu indices", windows->start_axes.count);
  wh_distinct_axes(call, windows->start_axes, rank);
  wh_distinct_axes(call, windows->paired_batch_axes, indices.rank - 1);
  WH_REQUIRE(call, windows->paired_axes.count == windows->paired_batch_axes.count,
             "has batching axes without partners");
  size_t window_rank = count_axes(windows->window_axes);
  size_t result_rank = indices.rank - 1 + window_rank;
  WH_REQUIRE(call,
             windows->sizes.rank == rank && window_rank + count_axes(windows->collapsed) == rank &&
                 result_rank <= WH_MAX_RANK && windows->window_axes < WH_AXIS(result_rank),
             "has windows that do not fit rank %zu", rank);
  return result_rank;
}

wh_tensor_t *wh_window_positions(wh_call_t *call, const wh_windows_t *windows) {
  size_t rank = check_windows(call, windows);
  wh_shape_t shape = {rank};
  for (size_t i = 0, batch_axis = 0; i < rank; i++) {
    if (!(windows->window_axes & WH_AXIS(i)))
      shape.dims[i] = windows->indices->shape.dims[batch_axis++];
  }
  wh_tensor_t *along[WH_MAX_RANK];
  wh_axes_t unused = windows->window_axes;
  for (size_t axis = 0; axis < windows->indexed.rank; axis++) {
    along[axis] = wh_unsqueeze(call, window_starts(call, windows, axis), windows->window_axes);
    if (windows->collapsed & WH_AXIS(axis)) continue;
    size_t window_axis = (size_t)__builtin_ctz(unused);
    unused &= ~WH_AXIS(window_axis);
    shape.dims[window_axis] = windows->sizes.dims[axis];
    along[axis] =
        wh_add(call, along[axis], wh_iota(call, rank, window_axis, shape.dims[window_axis]));
  }
  wh_tensors_t indices = {along, windows->indexed.rank};
  return wh_broadcast(call, wh_positions(call, windows->indexed, indices), shape);
}

wh_windows_t wh_whole_slices(wh_call_t *call, wh_shape_t indexed, wh_tensor_t *indices,
                             wh_ints_t start_axes, size_t paired) {
  WH_REQUIRE(call, indices->shape.rank, "has a scalar for its indices");
  wh_windows_t windows = {indexed, indices, start_axes, .sizes = indexed};
  windows.paired_axes = windows.paired_batch_axes = wh_axis_range(call, 0, paired);
  windows.collapsed = wh_distinct_axes(call, start_axes, indexed.rank) |
                      wh_distinct_axes(call, windows.paired_axes, indexed.rank);
  size_t batch_rank = indices->shape.rank - 1;
  windows.window_axes =
      WH_AXES(batch_rank, batch_rank + indexed.rank - count_axes(windows.collapsed));
  return windows;
}
