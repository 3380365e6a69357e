// oracle/eval/axes.c: checks the axes and sizes that an op asks for.
#include <inttypes.h>

#include "oracle/eval/call.h"

size_t wh_axis_of(wh_call_t *call, int64_t axis, size_t rank) {
  int64_t count = (int64_t)WH_MAX(rank, 1);
  WH_REQUIRE(call, axis >= -count && axis < count && count <= WH_MAX_RANK,
             "names axis %" PRId64 " of a tensor of rank %zu", axis, rank);
  return (size_t)(axis < 0 ? axis + count : axis);
}

void wh_shape_append(wh_call_t *call, wh_shape_t *shape, int64_t size) {
  if (shape->rank == WH_MAX_RANK) wh_unsupported(call, "more than %d axes", WH_MAX_RANK);
  WH_REQUIRE(call, size >= 0, "makes a dimension of size %" PRId64, size);
  shape->dims[shape->rank++] = size;
}

wh_shape_t wh_shape_of_ints(wh_call_t *call, wh_ints_t dims) {
  wh_shape_t shape = {0};
  for (size_t i = 0; i < dims.count; i++) wh_shape_append(call, &shape, dims.items[i]);
  return shape;
}
