// oracle/eval/movement.h: moves a tensor's elements, with their doubts, and computes nothing.
#ifndef WH_ORACLE_EVAL_MOVEMENT_H
#define WH_ORACLE_EVAL_MOVEMENT_H

#include "oracle/eval/call.h"

// Patterns that a shape fixes. One that does not fit rejects the module.

// One dimension may be -1.
wh_tensor_t *wh_reshape(wh_call_t *call, wh_tensor_t *x, wh_shape_t shape);
// `axes` are those of the result.
wh_tensor_t *wh_unsqueeze(wh_call_t *call, wh_tensor_t *x, wh_axes_t axes);
wh_tensor_t *wh_squeeze(wh_call_t *call, wh_tensor_t *x, wh_axes_t axes);
wh_tensor_t *wh_broadcast(wh_call_t *call, wh_tensor_t *x, wh_shape_t shape);
// The result's axis i is axis `sources[i]` of `x`. A negative one counts from the end.
wh_tensor_t *wh_permute(wh_call_t *call, wh_tensor_t *x, wh_ints_t sources);
wh_tensor_t *wh_move_axis(wh_call_t *call, wh_tensor_t *x, size_t from, size_t to);
// `size` elements from `start` on. `step` may be negative or zero.
wh_tensor_t *wh_slice(wh_call_t *call, wh_tensor_t *x, size_t axis, int64_t start, int64_t size,
                      int64_t step);
// Any strided view of the row-major elements: slices, diagonals, windows.
wh_tensor_t *wh_view(wh_call_t *call, wh_tensor_t *x, wh_layout_t layout);
// `base`, with `part` broadcast to that view of it.
wh_tensor_t *wh_overwrite(wh_call_t *call, wh_tensor_t *base, wh_layout_t layout,
                          wh_tensor_t *part);
// The parts must be of one kind.
wh_tensor_t *wh_concat(wh_call_t *call, wh_tensors_t parts, size_t axis);
// Each array has an amount for each axis, or is NULL. A negative `low` or `high` crops.
wh_tensor_t *wh_pad(wh_call_t *call, wh_tensor_t *x, const int64_t *low, const int64_t *high,
                    const int64_t *interior, wh_tensor_t *fill);

#define WH_INTS(...)                              \
  ((wh_ints_t){.items = (int64_t[]){__VA_ARGS__}, \
               .count = sizeof((int64_t[]){__VA_ARGS__}) / sizeof(int64_t)})

// Patterns that data decides. A position is row-major, and a negative one is out of range.

// For an integer tensor for each axis of `shape`. They broadcast against each other.
wh_tensor_t *wh_positions(wh_call_t *call, wh_shape_t shape, wh_tensors_t indices);
// The result has the shape of `positions`. Out of range it is the scalar `fill`, or undefined if
// that is NULL.
wh_tensor_t *wh_take(wh_call_t *call, wh_tensor_t *x, wh_tensor_t *positions, wh_tensor_t *fill);
// Replaces `axis` by the axes of `indices`, as NumPy's `take` does. Likewise out of range.
wh_tensor_t *wh_take_along(wh_call_t *call, wh_tensor_t *x, size_t axis, wh_tensor_t *indices,
                           wh_tensor_t *fill);

#endif
