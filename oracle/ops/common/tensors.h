// oracle/ops/common/tensors.h: small tensors, and everyday changes of shape.
#ifndef WH_ORACLE_OPS_COMMON_TENSORS_H
#define WH_ORACLE_OPS_COMMON_TENSORS_H

#include "oracle/eval/kernel.h"

// Scalars.
wh_tensor_t *wh_zero_of(wh_call_t *call, const wh_element_t *element);
wh_tensor_t *wh_truth(wh_call_t *call, bool truth);
// A wh_iota for each axis. Together they broadcast to the index of each element.
wh_tensors_t wh_iotas(wh_call_t *call, wh_shape_t shape);

// Rejects `x` unless it has that rank, and gives it back.
wh_tensor_t *wh_of_rank(wh_call_t *call, wh_tensor_t *x, size_t rank);
// The one element of `x`, in rank zero. NULL is rejected.
wh_tensor_t *wh_scalar_of(wh_call_t *call, wh_tensor_t *x);
wh_tensor_t *wh_flatten(wh_call_t *call, wh_tensor_t *x);
// The axes before `cut` become the rows, and the others the columns.
wh_tensor_t *wh_as_matrix(wh_call_t *call, wh_tensor_t *x, size_t cut);
// Adds axes of size one in front, up to `rank`.
wh_tensor_t *wh_at_least_rank(wh_call_t *call, wh_tensor_t *x, size_t rank);
// Adds `count` axes of size one at the end.
wh_tensor_t *wh_append_axes(wh_call_t *call, wh_tensor_t *x, size_t count);
// Lays a vector along one axis of `rank`. One element becomes a scalar, and NULL stays.
wh_tensor_t *wh_per_axis(wh_call_t *call, wh_tensor_t *parameter, size_t rank, size_t axis);
// Swaps the last two axes.
wh_tensor_t *wh_transposed(wh_call_t *call, wh_tensor_t *x);
// What lies at `index` along `axis`, without that axis.
wh_tensor_t *wh_item_at(wh_call_t *call, wh_tensor_t *x, size_t axis, int64_t index);
wh_tensor_t *wh_flip(wh_call_t *call, wh_tensor_t *x, wh_axes_t axes);

#endif
